// Playing sheets on sprites.
#include "assets/sheet.h"
#include "base/hash.h"

#include <math.h>
#include <string.h>
#include <tecs/ecs.h>
#include <tecs/ecs/embed.h>
#include <tecs/ecs/order.h>

enum {
    MOST_CUES = UINT8_MAX
};

// Sums of frames' durations and of time steps round differently; this keeps a frame from showing one step too long.
static const double SLACK = 1e-6;

// Mostly it is the frame that was `shown`, or one beside that.
static int frame_at(const tecs_frame *frames, const tecs_clip *clip, double time, int shown)
{
    time += SLACK;
    bool returning = time >= clip->turn && clip->length > clip->turn;
    int low = clip->first + returning, high = clip->last - returning;
    time -= returning ? clip->turn : 0;
    time = clip->backwards != returning ? frames[high].end - time : frames[low].start + time;
    int near = shown < low || shown > high ? low : shown;
    near += (near < high) & (frames[near].end <= time);
    near -= (near > low) & (time < frames[near].start);
    if (frames[near].start <= time && time < frames[near].end)
        return near;
    while (low < high) {
        int middle = (low + high) / 2;
        if (frames[middle].end <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Returns whether it passed an end of the clip. One that runs backwards from the start begins at the end.
static bool advance(Animation *animation, const tecs_clip *clip, double dt)
{
    double length = clip->length, step = dt * animation->speed;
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
static void show(const tecs_rows *rows, int row, const Sprite *shown, tecs_image image, const tecs_frame *frame)
{
    if (image.id == shown->image.id && frame->x == shown->x && frame->y == shown->y && frame->width == shown->width &&
        frame->height == shown->height)
        return;
    Sprite *sprite = tecs_get_mut(rows->world, rows->entities[row], Sprite);
    if (!sprite)
        return;
    sprite->image = image;
    sprite->x = frame->x;
    sprite->y = frame->y;
    sprite->width = frame->width;
    sprite->height = frame->height;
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

// What a sheet and a tag mean. Tags are interned, so their addresses tell them apart.
typedef struct cue {
    tecs_string tag;
    uint32_t sheet;
    tecs_image image;
    const tecs_frame *frames;
    const tecs_clip *clip;
} cue;

// A hash table for one run of rows, which starts afresh when it is full, or an observer has replaced a sheet.
typedef struct cue_table {
    uint32_t count, revision;
    uint8_t slots[1024]; // a cue's place plus one
    cue cues[MOST_CUES];
} cue_table;

static void clear_cues(cue_table *table)
{
    memset(table->slots, 0, sizeof table->slots);
    table->count = 0;
    table->revision = tecs_sheets.revision;
}

static const cue *cue_of(cue_table *table, const Animation *animation)
{
    if (table->count == MOST_CUES || table->revision != tecs_sheets.revision)
        clear_cues(table);
    uint32_t id = animation->sheet.id;
    size_t slot = tecs_hash_word((uintptr_t)animation->tag + id) % sizeof table->slots;
    for (; table->slots[slot]; slot = (slot + 1) % sizeof table->slots) {
        const cue *known = &table->cues[table->slots[slot] - 1];
        if (known->tag == animation->tag && known->sheet == id)
            return known;
    }
    const tecs_sheet_record *sheet = tecs_asset_at(&tecs_sheets, id);
    const tecs_clip *clip = tecs_sheet_clip(sheet, animation->tag);
    if (!clip)
        return NULL;
    table->cues[table->count] = (cue){animation->tag, id, sheet->content.image, sheet->content.frames.at, clip};
    table->slots[slot] = (uint8_t)++table->count;
    return &table->cues[table->count - 1];
}

// A restore has reported such a sheet already. Its animations wait for it, unchanged.
static bool is_missing(tecs_sheet sheet)
{
    const tecs_asset *asset = tecs_asset_at(&tecs_sheets, sheet.id);
    return asset && asset->failed && asset->state != ASSET_LOADED;
}

static void animate(tecs_rows *rows)
{
    Animation *animations = tecs_column_mut(rows, Animation);
    const Sprite *sprites = tecs_column(rows, Sprite);
    double dt = tecs_column(rows, Paused) ? 0 : rows->dt;
    cue_table cues;
    clear_cues(&cues);
    for (int i = 0; i < rows->count; i++) {
        Animation *animation = &animations[i];
        const cue *played = cue_of(&cues, animation);
        if (!played) {
            if (is_missing(animation->sheet))
                continue;
            if (animation->playing) {
                tecs_wrap_error("the Animation of entity %llu cannot play", (unsigned long long)rows->entities[i]);
                tecs_report_error(rows->world, NULL);
            }
            animation->playing = false;
            continue;
        }
        bool passed = advance(animation, played->clip, dt);
        animation->frame = frame_at(played->frames, played->clip, animation->time, animation->frame);
        show(rows, i, &sprites[i], played->image, &played->frames[animation->frame]);
        if (passed)
            announce(rows->world, rows->entities[i], animation);
    }
}

bool tecs_play(tecs_world *world, tecs_entity entity, const char *tag)
{
    if (tecs_refuse_in_parallel(world, __func__))
        return false;
    Animation *animation = tecs_get_mut(world, entity, Animation);
    if (!animation)
        return tecs_report(world, "tecs_play: entity %llu has no Animation", (unsigned long long)entity);
    const tecs_clip *clip = tecs_sheet_clip(tecs_asset_at(&tecs_sheets, animation->sheet.id), tag);
    if (!clip)
        return !is_missing(animation->sheet) && tecs_report_error(world, "tecs_play");
    if (animation->playing && strcmp(clip->name, animation->tag ? animation->tag : "") == 0)
        return true;
    animation->tag = tecs_intern(world, clip->name);
    animation->time = 0;
    animation->playing = true;
    return animation->tag;
}

bool tecs_sheets_install(tecs_world *world)
{
    return tecs_add_system(world, .name = "gfx.animation", .phase = TECS_POST_UPDATE,
                           .order = TECS_ORDER_SHEET_ANIMATION, .each = animate,
                           .include = TECS_TYPES(Animation, Sprite));
}
