// Playing sheets on sprites.
#include "gfx/sheet.h"

#include <math.h>
#include <string.h>
#include <tecs/ecs.h>

// Sums of frames' durations and of time steps round differently; this keeps a frame from showing one step too long.
static const double SLACK = 1e-6;

static int frame_at(const tecs_reel *reel, double time)
{
    int low = 0, high = reel->count - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (reel->steps[middle].end <= time + SLACK)
            low = middle + 1;
        else
            high = middle;
    }
    return reel->steps[low].frame;
}

// Returns whether it passed an end of the reel. One that runs backwards from the start begins at the end.
static bool advance(Animation *animation, const tecs_reel *reel, double dt)
{
    double length = reel->steps[reel->count - 1].end, step = dt * animation->speed;
    double time = (step < 0 && animation->time == 0 ? length : animation->time) + step;
    if (!animation->playing || step == 0 || !isfinite(time))
        return false;
    bool passed = step > 0 ? time + SLACK >= length : time <= 0;
    if (!passed)
        animation->time = time;
    else if (animation->loop)
        animation->time = time - floor((time + SLACK) / length) * length;
    else
        animation->time = step > 0 ? length : 0;
    animation->playing = !passed || animation->loop;
    return passed;
}

// Writes the sprite only if it differs, so that the renderer has nothing to do between frames.
static void show(tecs_world *world, tecs_entity entity, const Sprite *shown, Sprite frame)
{
    if (frame.image.id == shown->image.id && frame.x == shown->x && frame.y == shown->y &&
        frame.width == shown->width && frame.height == shown->height)
        return;
    frame.flip_x = shown->flip_x;
    frame.flip_y = shown->flip_y;
    frame.flip_diagonal = shown->flip_diagonal;
    Sprite *sprite = tecs_get_mut(world, entity, Sprite);
    if (sprite)
        *sprite = frame;
}

static void announce(tecs_world *world, tecs_entity entity, const Animation *animation)
{
    AnimationLooped looped = {entity, animation->tag};
    AnimationCompleted completed = {entity, animation->tag};
    tecs_value event =
        animation->loop ? TECS_FROM(AnimationLooped, &looped) : TECS_FROM(AnimationCompleted, &completed);
    tecs_emit(world, entity, event);
    tecs_emit(world, 0, event);
}

static void animate(tecs_rows *rows)
{
    Animation *animations = tecs_column_mut(rows, Animation);
    const Sprite *sprites = tecs_column(rows, Sprite);
    double dt = tecs_column(rows, Paused) ? 0 : rows->dt;
    for (int i = 0; i < rows->count; i++) {
        Animation *animation = &animations[i];
        const tecs_reel *reel = tecs_sheet_reel(tecs_asset_at(&tecs_sheets, animation->sheet.id), animation->tag);
        if (!reel) {
            if (animation->playing)
                tecs_report(rows->world, "the Animation of entity %llu cannot play: %s",
                            (unsigned long long)rows->entities[i], tecs_error());
            animation->playing = false;
            continue;
        }
        bool passed = advance(animation, reel, dt);
        animation->frame = frame_at(reel, animation->time);
        show(rows->world, rows->entities[i], &sprites[i], tecs_sheet_sprite(animation->sheet, animation->frame));
        if (passed)
            announce(rows->world, rows->entities[i], animation);
    }
}

bool tecs_play(tecs_world *world, tecs_entity entity, const char *tag)
{
    Animation *animation = tecs_get_mut(world, entity, Animation);
    if (!animation)
        return tecs_report(world, "tecs_play: entity %llu has no Animation", (unsigned long long)entity);
    const tecs_reel *reel = tecs_sheet_reel(tecs_asset_at(&tecs_sheets, animation->sheet.id), tag);
    if (!reel)
        return tecs_report(world, "tecs_play: %s", tecs_error());
    if (animation->playing && strcmp(reel->name, animation->tag ? animation->tag : "") == 0)
        return true;
    animation->tag = tecs_intern(world, reel->name);
    animation->time = 0;
    animation->playing = true;
    return animation->tag;
}

bool tecs_sheets_install(tecs_world *world)
{
    return tecs_add_system(world, .name = "gfx.animation", .phase = TECS_POST_UPDATE, .order = 1000, .each = animate,
                           .include = TECS_TYPES(Animation, Sprite));
}
