// Creating, finding and removing cameras.
#include "assets/image.h"
#include "base/memory.h"
#include "render/gfx.h"

#include <string.h>
#include <tecs/ecs/replug.h>

static tecs_camera_state *find_in(const tecs_cameras *cameras, const char *name)
{
    ARRAY_EACH (state, *cameras)
        if (strcmp((*state)->name, name) == 0)
            return *state;
    return NULL;
}

// A plugin that runs again still finds a camera that the game has removed since, so that it can set that up as before.
tecs_camera_state *tecs_camera_find(const tecs_gfx *gfx, const char *name)
{
    if (!name)
        return gfx->cameras.all.at[0];
    return find_in(tecs_replugging(gfx->world) ? &gfx->cameras.all : &gfx->cameras.live, name);
}

bool tecs_camera_name_is_valid(const char *name)
{
    if (!name || !*name)
        return tecs_fail("a camera needs a name");
    if (strcmp(name, MAIN_CAMERA) == 0)
        return tecs_fail("the main camera is always there");
    if (strchr(name, ',') || name[0] == ' ' || name[strlen(name) - 1] == ' ')
        return tecs_fail("the name \"%s\" has a comma, or a space at one end, so a CameraTarget could not list it",
                         name);
    return true;
}

// Prefers the state that had this name, so that a pointer which the game has kept works again after a restore.
static tecs_camera_state *unused_state(tecs_camera_list *cameras, const char *name)
{
    tecs_camera_state *state = find_in(&cameras->all, name);
    for (uint32_t i = 0; !state && i < cameras->all.count; i++)
        state = cameras->all.at[i]->removed ? cameras->all.at[i] : NULL;
    if (state)
        return state;
    if (cameras->all.count == MOST_CAMERAS) {
        tecs_fail("there are more than %d cameras", MOST_CAMERAS);
        return NULL;
    }
    if (!ARRAY_RESERVE(cameras->all, cameras->all.count + 1) || !(state = tecs_calloc(1, sizeof *state))) {
        tecs_out_of_memory(NULL);
        return NULL;
    }
    state->number = (uint16_t)(MAIN_VIEW + cameras->all.count);
    return cameras->all.at[cameras->all.count++] = state;
}

tecs_camera_state *tecs_camera_add(tecs_camera_list *cameras, const char *name)
{
    char *copy = tecs_strdup(name);
    bool has_room = (copy || tecs_out_of_memory(NULL)) && ARRAY_RESERVE(cameras->live, cameras->live.count + 1);
    tecs_camera_state *state = has_room ? unused_state(cameras, name) : NULL;
    if (!state) {
        tecs_free(copy);
        return NULL;
    }
    bool same_name = state->name && strcmp(state->name, copy) == 0;
    tecs_free(state->name);
    *state = (tecs_camera_state){.name = copy,
                                 .number = state->number,
                                 .camera = &state->settings.camera,
                                 .settings = tecs_default_camera_settings(),
                                 .created_with = same_name ? state->created_with : tecs_default_camera_settings(),
                                 .last_finite.zoom = 1};
    return cameras->live.at[cameras->live.count++] = state;
}

bool tecs_cameras_install(tecs_gfx *gfx)
{
    tecs_camera_state *state = tecs_camera_add(&gfx->cameras, MAIN_CAMERA);
    if (!state)
        return tecs_asset_report(gfx->world);
    state->camera = tecs_set_resource(gfx->world, TECS(Camera));
    return state->camera && tecs_camera_motion_install(gfx) && tecs_camera_snapshots_install(gfx);
}

void tecs_cameras_free(tecs_camera_list *cameras)
{
    ARRAY_EACH (state, cameras->all) {
        tecs_free((*state)->name);
        tecs_free(*state);
    }
    tecs_free(cameras->all.at);
    tecs_free(cameras->live.at);
    tecs_free(cameras->shown.at);
    tecs_free(cameras->with_draw_phase.at);
}

// ---- The game's calls ----

static bool check_options(const tecs_camera_options *options)
{
    tecs_viewport port = options->viewport;
    int width = options->image_width, height = options->image_height;
    if (!tecs_camera_name_is_valid(options->name))
        return false;
    if (!isfinite(port.x + port.y + port.width + port.height) || port.width < 0 || port.height < 0)
        return tecs_fail("the viewport of \"%s\" needs finite numbers, and a size that is not negative", options->name);
    if (options->image.id && !tecs_asset_at(&tecs_images, options->image.id))
        return tecs_fail("there is no image %u for \"%s\" to draw into", options->image.id, options->name);
    if ((width || height) &&
        (options->image.id || smaller_int(width, height) < 1 || larger_int(width, height) > LARGEST_IMAGE))
        return tecs_fail("\"%s\" needs either an image, or a size for one from 1x1 to %dx%d", options->name,
                         LARGEST_IMAGE, LARGEST_IMAGE);
    return true;
}

// Reports a failure.
static tecs_image make_blank_image(tecs_world *world, const char *name, int width, int height)
{
    void *pixels = tecs_calloc((size_t)width * (size_t)height, 4);
    if (!pixels)
        return (tecs_image){tecs_out_of_memory(name) || tecs_asset_report(world)};
    tecs_image image = tecs_image_upload(world, .name = name, .width = width, .height = height, .pixels = pixels);
    tecs_free(pixels);
    return image;
}

static tecs_camera_settings settings_of(const tecs_camera_options *options)
{
    tecs_camera_settings settings = tecs_default_camera_settings();
    settings.camera.x = options->x;
    settings.camera.y = options->y;
    settings.camera.zoom = or_default(options->zoom, 1);
    settings.view = (tecs_camera_view){.viewport = options->viewport,
                                       .layers = options->layers ? options->layers : TECS_ALL_LAYERS,
                                       .image = options->image,
                                       .virtual_width = options->virtual_width,
                                       .virtual_height = options->virtual_height,
                                       .order = options->order,
                                       .inactive = options->inactive,
                                       .transparent = options->transparent,
                                       .disable_draw_phase = options->disable_draw_phase};
    return settings;
}

Camera *tecs_camera_create_raw(tecs_world *world, const tecs_camera_options *options)
{
    tecs_gfx *gfx = tecs_gfx_of(world, "tecs_camera_create");
    if (!gfx || (!check_options(options) && !tecs_report_error(world, "tecs_camera_create")))
        return NULL;
    tecs_camera_settings settings = settings_of(options);
    if (options->image_width) {
        settings.view.image = make_blank_image(world, options->name, options->image_width, options->image_height);
        if (!settings.view.image.id)
            return NULL;
    }
    tecs_camera_state *state = tecs_camera_find(gfx, options->name);
    if (state && tecs_replugging(world)) {
        tecs_camera_merge_edit(state, &settings);
        return state->camera;
    }
    if (!state && !(state = tecs_camera_add(&gfx->cameras, options->name))) {
        tecs_report_error(world, "tecs_camera_create");
        return NULL;
    }
    state->settings = state->created_with = settings;
    return state->camera;
}

bool tecs_camera_remove(tecs_world *world, const char *name)
{
    tecs_gfx *gfx = tecs_gfx_of(world, __func__);
    if (!gfx)
        return false;
    tecs_camera_state *state = tecs_camera_find(gfx, name);
    if (!state)
        return tecs_report(world, "%s: there is no camera called \"%s\"", __func__, name);
    if (state->number == MAIN_VIEW)
        return tecs_report(world, "%s: the main camera cannot be removed, but its view can be made inactive", __func__);
    tecs_image image = state->settings.view.image;
    if (image.id && image.id == tecs_image_find(name).id)
        tecs_image_unload(image);
    state->removed = true;
    ARRAY_DROP(gfx->cameras.live, state);
    return true;
}

Camera *tecs_camera_named(tecs_world *world, const char *name)
{
    const tecs_gfx *gfx = tecs_gfx_of(world, NULL);
    tecs_camera_state *state = gfx ? tecs_camera_find(gfx, name) : NULL;
    return state ? state->camera : NULL;
}

Camera *tecs_camera(tecs_world *world)
{
    return tecs_camera_named(world, NULL);
}

tecs_camera_view *tecs_camera_view_of(tecs_world *world, const char *name)
{
    const tecs_gfx *gfx = tecs_gfx_of(world, NULL);
    tecs_camera_state *state = gfx ? tecs_camera_find(gfx, name) : NULL;
    return state ? &state->settings.view : NULL;
}

const char *tecs_camera_name_at(tecs_world *world, int index)
{
    const tecs_gfx *gfx = tecs_gfx_to_read(world, __func__);
    return gfx && (uint32_t)index < gfx->cameras.live.count ? gfx->cameras.live.at[index]->name : NULL;
}
