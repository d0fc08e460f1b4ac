// Immediate drawing: the calls are kept until the scene, or what goes on top of it, is drawn.
#include "render/gfx.h"

#include <string.h>

void tecs_sketches_clear(tecs_gfx *gfx)
{
    gfx->sketches.looks.count = 0;
    gfx->sketches.frame = tecs_time(gfx->world)->frames;
    tecs_arena_reset(&gfx->sketches.values);
}

static const void *copy_value(tecs_arena *arena, const tecs_value *value, const void *defaults, size_t size)
{
    return tecs_arena_copy(arena, value->data && value->type->size ? value->data : defaults, size);
}

static bool add_to_look(tecs_look *look, const tecs_value *value, tecs_arena *arena)
{
    const char *name = value->type->name;
#define TAKE(T, member)                              \
    if (name[0] == (#T)[0] && strcmp(name, #T) == 0) \
        return (look->member = copy_value(arena, value, TECS_TYPE(T)->defaults, sizeof(T)));
    LOOK_COMPONENTS(TAKE)
    LOOK_TAGS(TAKE)
#undef TAKE
    return tecs_fail("%s is no part of how a drawable looks", name);
}

static bool keep_text(tecs_look *look, tecs_arena *arena)
{
    Text *text = (Text *)look->text; // the arena's copy
    return !text || !text->text || (text->text = tecs_arena_text(arena, text->text));
}

bool tecs_draw_raw(tecs_world *world, const tecs_value *values, size_t value_count)
{
    tecs_gfx *gfx = tecs_gfx_of(world, "tecs_draw");
    if (!gfx)
        return false;
    if (gfx->sketches.frame != tecs_time(world)->frames)
        tecs_sketches_clear(gfx);

    tecs_look look = {.at = TECS_TYPE(Transform2D)->defaults};
    bool ok = true;
    for (size_t i = 0; ok && i < value_count; i++)
        ok = add_to_look(&look, &values[i], &gfx->sketches.values);
    if (!ok || !keep_text(&look, &gfx->sketches.values) || !ARRAY_PUSH(gfx->sketches.looks, look))
        return tecs_report(world, "tecs_draw: %s", tecs_error());
    return true;
}
