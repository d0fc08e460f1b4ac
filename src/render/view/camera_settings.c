// Carrying the cameras' settings through snapshots and reloads, field by field.
//
// The blob is a count of cameras, from the main one. Each is its name, its image's saved name, and a part with a named
// part for each field. The main one's Camera is left at its defaults there, since it is saved as a resource.
#include "assets/image.h"
#include "assets/snapshot.h"
#include "render/gfx.h"

#include <string.h>

#define FIELD(path)                                                                               \
    {                                                                                             \
#path, offsetof(tecs_camera_settings, path), sizeof(((tecs_camera_settings *)NULL)->path) \
    }

// The only ones of one byte are bools. The image is not among them, because its id may differ in the next process.
static const struct field {
    const char *name;
    size_t offset, size;
} fields[] = {
    FIELD(camera.x),
    FIELD(camera.y),
    FIELD(camera.zoom),
    FIELD(camera.rotation),
    FIELD(camera.lerp_speed),
    FIELD(camera.bounds),
    FIELD(camera.trauma),
    FIELD(camera.trauma_decay),
    FIELD(camera.shake_intensity),
    FIELD(camera.shake_rotation),
    FIELD(camera.glide),
    FIELD(camera.following),
    FIELD(view.viewport),
    FIELD(view.layers),
    FIELD(view.virtual_width),
    FIELD(view.virtual_height),
    FIELD(view.order),
    FIELD(view.inactive),
    FIELD(view.transparent),
    FIELD(view.disable_draw_phase),
};

#define EACH_FIELD(field) for (const struct field *field = fields; field < fields + COUNT_OF(fields); field++) // NOLINT

static uint8_t *value_of(const tecs_camera_settings *settings, const struct field *field)
{
    return (uint8_t *)settings + field->offset;
}

tecs_camera_settings tecs_default_camera_settings(void)
{
    return (tecs_camera_settings){*(const Camera *)TECS_TYPE(Camera)->defaults, {.layers = TECS_ALL_LAYERS}};
}

void tecs_camera_merge_edit(tecs_camera_state *state, const tecs_camera_settings *edited)
{
    tecs_camera_settings *live = &state->settings;
    EACH_FIELD(field)
    {
        if (same_bits(value_of(live, field), value_of(&state->created_with, field), field->size))
            memcpy(value_of(live, field), value_of(edited, field), field->size);
    }
    if (live->view.image.id == state->created_with.view.image.id)
        live->view.image = edited->view.image;
    state->created_with = *edited;
}

// ---- Saving ----

static bool save_camera(const tecs_camera_state *state, tecs_buffer *out)
{
    const tecs_camera_settings *settings = &state->settings, defaults = tecs_default_camera_settings();
    bool ok = tecs_append_text(out, state->name) &&
              tecs_definition_put_asset(out, tecs_asset_at(&tecs_images, settings->view.image.id));
    size_t start = ok ? tecs_part_begin(out) : 0;
    ok = start != 0;
    EACH_FIELD(field)
    {
        tecs_span value = {value_of(settings, field), field->size};
        if (!same_bits(value.at, value_of(&defaults, field), field->size))
            ok = ok && tecs_append_text(out, field->name) && tecs_append_part(out, value);
    }
    return ok && tecs_part_end(out, start);
}

static bool save(tecs_world *world, tecs_buffer *out, void *user)
{
    (void)world;
    const tecs_cameras *live = &((tecs_gfx *)user)->cameras.live;
    bool ok = tecs_append_u32(out, live->count);
    ARRAY_EACH (state, *live)
        ok = ok && save_camera(*state, out);
    return ok;
}

// ---- Restoring ----

typedef struct saved_camera {
    const char *name, *image;
    tecs_camera_settings settings;
} saved_camera;

// A field that this version does not know is skipped.
static bool read_field(tecs_span *from, tecs_camera_settings *settings)
{
    const char *name = tecs_span_text(from);
    tecs_span value;
    if (!name || !tecs_span_part(from, &value))
        return false;
    EACH_FIELD(field)
    {
        if (strcmp(field->name, name) == 0)
            return value.left == field->size && (field->size > 1 || *value.at <= 1) &&
                   tecs_span_read(&value, value_of(settings, field), field->size);
    }
    return true;
}

static bool read_camera(tecs_span *from, saved_camera *saved)
{
    tecs_span values;
    saved->settings = tecs_default_camera_settings();
    bool ok =
        (saved->name = tecs_span_text(from)) && (saved->image = tecs_span_text(from)) && tecs_span_part(from, &values);
    while (ok && values.left)
        ok = read_field(&values, &saved->settings);
    return ok;
}

static bool check(tecs_world *world, const void *data, size_t size, void *user)
{
    (void)world, (void)user;
    tecs_span from = {data, size};
    uint32_t count;
    saved_camera saved;
    bool ok = tecs_span_count(&from, 1, &count) && count <= MOST_CAMERAS;
    for (uint32_t i = 0; ok && i < count; i++)
        ok = read_camera(&from, &saved) &&
             (i ? tecs_camera_name_is_valid(saved.name) : strcmp(saved.name, MAIN_CAMERA) == 0);
    return ok || tecs_span_damaged();
}

static void restore_camera(tecs_gfx *gfx, saved_camera *saved)
{
    tecs_camera_state *state = tecs_camera_find(gfx, saved->name);
    if (!state && !(state = tecs_camera_add(&gfx->cameras, saved->name))) {
        tecs_restore_note(gfx->world, "the camera \"%s\" is missing: %s", saved->name, tecs_error());
        return;
    }
    const tecs_asset *image = *saved->image ? tecs_asset_restore(gfx->world, &tecs_images, saved->image) : NULL;
    saved->settings.view.image.id = image ? image->id : 0;
    state->settings = saved->settings;
}

// A snapshot from before there were several cameras leaves them as they are.
static void load(tecs_world *world, const void *data, size_t size, void *user)
{
    (void)world;
    tecs_gfx *gfx = user;
    tecs_span from = {data, size};
    uint32_t count;
    if (!data || !tecs_span_count(&from, 1, &count))
        return;
    while (gfx->cameras.live.count > 1)
        gfx->cameras.live.at[--gfx->cameras.live.count]->removed = true;
    for (saved_camera saved; count && read_camera(&from, &saved); count--)
        restore_camera(gfx, &saved);
}

bool tecs_camera_snapshots_install(tecs_gfx *gfx)
{
    return tecs_add_snapshot_handler(gfx->world, .name = "tecs.cameras", .save = save, .check = check, .load = load,
                                     .user = gfx);
}
