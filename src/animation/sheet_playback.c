// Playing sprite sheets: advancing each Animation, and showing its frame on the entity's Sprite.
#include "animation/sheet_playback.h"

#include "assets/sheet.h"
#include "base/hash.h"

#include <math.h>
#include <string.h>
#include <tecs/ecs.h>
#include <tecs/ecs/embed.h>
#include <tecs/ecs/order.h>

enum {
    MAX_CACHED_CLIPS = UINT8_MAX
};

// Sums of frames' durations and of time steps round differently; this keeps a frame from showing one step too long.
static const double TIME_TOLERANCE = 1e-6;

// The answer is usually the frame that was `shown` or a neighbour of it, so those are tried before the binary search.
static int frame_at(const tecs_frame *frames, const tecs_clip *clip, double time, int shown)
{
    time += TIME_TOLERANCE;
    bool returning = time >= clip->turn && clip->length > clip->turn;
    int low = clip->first + returning, high = clip->last - returning;
    time -= returning ? clip->turn : 0;
    time = clip->backwards != returning ? frames[high].end - time : frames[low].start + time;
    int guess = shown < low || shown > high ? low : shown;
    guess += (guess < high) & (frames[guess].end <= time);
    guess -= (guess > low) & (time < frames[guess].start);
    if (frames[guess].start <= time && time < frames[guess].end)
        return guess;
    while (low < high) {
        int middle = (low + high) / 2;
        if (frames[middle].end <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// The time within one pass of a clip that has a count of repeats. At its end, that is just inside its last frame.
static double time_in_pass(const tecs_clip *clip, double time)
{
    time = fmin(fmax(time, 0) + TIME_TOLERANCE, clip->duration - TIME_TOLERANCE);
    return fmod(time, clip->length) - TIME_TOLERANCE;
}

// Returns whether the animation passed an end of the clip. At time 0, a negative speed starts from the end.
static bool advance(Animation *animation, const tecs_clip *clip, double dt)
{
    bool loops = animation->loop && clip->duration == 0;
    double length = clip->duration > 0 ? clip->duration : clip->length, step = dt * animation->speed;
    double time = (step < 0 && animation->time == 0 ? length : animation->time) + step;
    if (!animation->playing || step == 0 || !isfinite(time))
        return false;
    bool passed = step > 0 ? time + TIME_TOLERANCE >= length : time <= 0;
    if (!passed)
        animation->time = time;
    else if (loops)
        animation->time = time - floor((time + TIME_TOLERANCE) / length) * length;
    else
        animation->time = step > 0 ? length : 0;
    animation->playing = !passed || loops;
    return passed;
}

// Writes the sprite only if it differs, so that the renderer has nothing to do between frames.
static void show_frame(const tecs_rows *rows, int row, const Sprite *shown, tecs_image image, const tecs_frame *frame)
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

// In a frame that lacks the slice, the pivot stays where it was.
static void follow_slice(const tecs_rows *rows, int row, const Animation *animation, const Sprite *sprite,
                         const char *name)
{
    const tecs_sheet_record *sheet = tecs_asset_at(&tecs_sheets, animation->sheet.id);
    const tecs_slice_keys *slice = tecs_sheet_slice_keys(&sheet->content, name);
    tecs_entity entity = rows->entities[row];
    if (!slice) {
        tecs_report(rows->world, "the AnimationPivot of entity %llu is removed: %s has no slice \"%s\"",
                    (unsigned long long)entity, sheet->asset.name, name ? name : "");
        tecs_remove(rows->world, entity, AnimationPivot);
        return;
    }
    const tecs_slice_key *key = tecs_slice_key_at(&sheet->content, slice, animation->frame);
    if (!key)
        return;
    Pivot pivot = tecs_slice_pivot_in(key, (tecs_rect){0, 0, sprite->width, sprite->height});
    if (sprite->flip_diagonal)
        pivot = (Pivot){pivot.y, pivot.x};
    pivot = (Pivot){sprite->flip_x ? 1 - pivot.x : pivot.x, sprite->flip_y ? 1 - pivot.y : pivot.y};
    const Pivot *shown = tecs_get(rows->world, entity, Pivot);
    if (shown && (shown->x != pivot.x || shown->y != pivot.y))
        *tecs_get_mut(rows->world, entity, Pivot) = pivot;
}

static void emit_end_event(tecs_world *world, tecs_entity entity, const Animation *animation)
{
    AnimationLooped looped = {entity, animation->tag};
    AnimationCompleted completed = {entity, animation->tag};
    tecs_value event =
        animation->playing ? TECS_FROM(AnimationLooped, &looped) : TECS_FROM(AnimationCompleted, &completed);
    tecs_emit(world, entity, event);
    tecs_emit(world, 0, event);
}

// The clip that a sheet and a tag name. Tags are interned, so they are compared by address.
typedef struct cached_clip {
    tecs_string tag;
    uint32_t sheet;
    tecs_image image;
    const tecs_frame *frames;
    const tecs_clip *clip;
} cached_clip;

// A hash table that lasts for one run of rows. It is cleared when it is full, or when an observer has replaced a sheet.
typedef struct clip_cache {
    uint32_t count, revision;
    uint8_t slots[1024]; // the index of an entry plus one, or 0
    cached_clip entries[MAX_CACHED_CLIPS];
} clip_cache;

static void clear_cache(clip_cache *cache)
{
    memset(cache->slots, 0, sizeof cache->slots);
    cache->count = 0;
    cache->revision = tecs_sheets.revision;
}

static const cached_clip *find_clip(clip_cache *cache, const Animation *animation)
{
    if (cache->count == MAX_CACHED_CLIPS || cache->revision != tecs_sheets.revision)
        clear_cache(cache);
    uint32_t id = animation->sheet.id;
    size_t slot = tecs_hash_word((uintptr_t)animation->tag + id) % sizeof cache->slots;
    for (; cache->slots[slot]; slot = (slot + 1) % sizeof cache->slots) {
        const cached_clip *known = &cache->entries[cache->slots[slot] - 1];
        if (known->tag == animation->tag && known->sheet == id)
            return known;
    }
    const tecs_sheet_record *sheet = tecs_asset_at(&tecs_sheets, id);
    const tecs_clip *clip = tecs_sheet_clip(sheet, animation->tag);
    if (!clip)
        return NULL;
    cache->entries[cache->count] =
        (cached_clip){animation->tag, id, sheet->content.image, sheet->content.frames.at, clip};
    cache->slots[slot] = (uint8_t)++cache->count;
    return &cache->entries[cache->count - 1];
}

// Whether a restore failed to load the sheet. The restore has reported that, so its animations wait in silence.
static bool is_missing(tecs_sheet sheet)
{
    const tecs_asset *asset = tecs_asset_at(&tecs_sheets, sheet.id);
    return asset && asset->failed && asset->state != ASSET_LOADED;
}

static void animate(tecs_rows *rows)
{
    Animation *animations = tecs_column_mut(rows, Animation);
    const Sprite *sprites = tecs_column(rows, Sprite);
    const AnimationPivot *pivots = tecs_column(rows, AnimationPivot);
    double dt = tecs_column(rows, Paused) ? 0 : rows->dt;
    clip_cache cache;
    clear_cache(&cache);
    for (int i = 0; i < rows->count; i++) {
        Animation *animation = &animations[i];
        const cached_clip *played = find_clip(&cache, animation);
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
        double time = played->clip->duration > 0 ? time_in_pass(played->clip, animation->time) : animation->time;
        animation->frame = frame_at(played->frames, played->clip, time, animation->frame);
        show_frame(rows, i, &sprites[i], played->image, &played->frames[animation->frame]);
        if (pivots)
            follow_slice(rows, i, animation, &sprites[i], pivots[i].slice);
        if (passed)
            emit_end_event(rows->world, rows->entities[i], animation);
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

bool tecs_sheet_playback_install(tecs_world *world)
{
    return tecs_add_system(world, .name = "gfx.animation", .phase = TECS_POST_UPDATE,
                           .order = TECS_ORDER_SHEET_ANIMATION, .each = animate,
                           .include = TECS_TYPES(Animation, Sprite));
}
