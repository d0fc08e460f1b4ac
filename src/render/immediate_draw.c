// Immediate drawing. Calls to tecs_draw are kept until the scene, or the overlay on top of it, is built.
#include "render/drawables/build_instances.h"
#include "render/gfx.h"

#include <string.h>

void tecs_immediate_clear(tecs_gfx *gfx)
{
    gfx->immediate.calls.count = 0;
    gfx->immediate.frame = tecs_time(gfx->world)->frames;
    tecs_arena_reset(&gfx->immediate.values);
}

static const void *copy_value(tecs_arena *arena, const tecs_value *value, const void *defaults, size_t size)
{
    return tecs_arena_copy(arena, value->data && value->type->size ? value->data : defaults, size);
}

// Types are compared by name, because each source file has its own description of a type.
static bool add_component(tecs_drawable_components *components, const tecs_value *value, tecs_arena *arena)
{
    const char *name = value->type->name;
#define TAKE(T, member)                              \
    if (name[0] == (#T)[0] && strcmp(name, #T) == 0) \
        return (components->member = copy_value(arena, value, TECS_TYPE(T)->defaults, sizeof(T)));
    DRAWABLE_COMPONENTS(TAKE)
    DRAWABLE_TAGS(TAKE)
#undef TAKE
    return tecs_fail("%s is no part of how a drawable looks", name);
}

// The components are the arena's copies by now, so they may be written.
static bool copy_pointers(const tecs_drawable_components *components, tecs_arena *arena)
{
#define COPY(T, name)                                                       \
    if (components->name && tecs_##name##_kind.copy_pointers &&             \
        !tecs_##name##_kind.copy_pointers((void *)components->name, arena)) \
        return false;
    DRAWABLE_KINDS(COPY)
#undef COPY
    return true;
}

bool tecs_draw_raw(tecs_world *world, const tecs_value *values, size_t value_count)
{
    tecs_gfx *gfx = tecs_gfx_of(world, "tecs_draw");
    if (!gfx)
        return false;
    if (gfx->immediate.frame != tecs_time(world)->frames)
        tecs_immediate_clear(gfx);

    tecs_drawable_components components = {.at = TECS_TYPE(Transform2D)->defaults};
    bool ok = true;
    for (size_t i = 0; ok && i < value_count; i++)
        ok = add_component(&components, &values[i], &gfx->immediate.values);
    if (ok && !tecs_choose_view(gfx, components.at->layer, &components.only_view))
        return true;
    if (!ok || !copy_pointers(&components, &gfx->immediate.values) || !ARRAY_PUSH(gfx->immediate.calls, components))
        return tecs_report_error(world, "tecs_draw");
    return true;
}

void tecs_immediate_build_overlay(tecs_gfx *gfx, tecs_scene *scene)
{
    tecs_instance_builder builder = {.scene = scene};
    tecs_instance_builder_configure(&builder, &gfx->config);
    builder.settings.layers[1] = (struct tecs_layer_settings){.space = TECS_SPACE_SCREEN, .sort_mode = TECS_SORT_Z};
    tecs_scene_clear(scene);
    tecs_scene_fit_regions(scene);

    uint32_t spawn_order = 0;
    ARRAY_EACH (call, gfx->immediate.calls) {
        // With one layer, one z and no DrawOrder, only the order of the calls is left to sort by.
        Transform2D at = *call->at;
        at.layer = 1;
        at.z = 0;
        tecs_drawable_components components = *call;
        components.at = &at;
        components.order = NULL;
        tecs_drawable drawable = {&components, 0, spawn_order++, {at.x, at.y, at.rotation}};
        uint32_t chain = 0;
        if (!tecs_build_instances(&builder, &drawable, &chain))
            tecs_gfx_report_once(gfx);
    }
}
