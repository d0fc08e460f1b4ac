#include "render/scene/scene.h"

#include "base/hash.h"
#include "base/memory.h"

static const float MARGIN =
    0.125F; // of the view's size: how far the camera goes before the near pieces are chosen anew

enum {
    BRIDGED_GAP = 4 // so many unchanged pieces are sent along, if that joins two uploads
};

void tecs_scene_clear(tecs_scene *scene)
{
    scene->pieces.count = scene->marks.count = scene->chunks.count = scene->states.count = scene->near.count = 0;
    scene->free_pieces.count = scene->free_chunks.count = scene->free_grids.count = 0;
    scene->grid_count = scene->chunk_count = scene->features = 0;
    scene->reach = NO_BOUNDS;
    scene->parallax = (tecs_bounds){1, 1, 1, 1};
    scene->reorder = true;
    tecs_index_clear(&scene->states_by_hash);
}

void tecs_scene_free(tecs_scene *scene)
{
    void *arrays[] = {scene->pieces.at,      scene->outlines.at,     scene->places.at,     scene->forms.at,
                      scene->keys.at,        scene->marks.at,        scene->chunks.at,     scene->states.at,
                      scene->free_pieces.at, scene->free_chunks.at,  scene->free_grids.at, scene->near.at,
                      scene->spare.at,       scene->layout.glyphs.at};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        tecs_free(arrays[i]);
    tecs_index_free(&scene->states_by_hash);
}

// The lists that a piece may join have room for all, so moving and removing cannot fail.
static uint32_t append_piece(tecs_scene *scene)
{
    uint32_t id = scene->pieces.count ? scene->pieces.count : 1, count = id + 1;
    if (id >= MOST_PIECES)
        return tecs_fail("there are more than %d drawables and glyphs", MOST_PIECES - 1);
    if (!ARRAY_RESERVE(scene->pieces, count) || !ARRAY_RESERVE(scene->outlines, count) ||
        !ARRAY_RESERVE(scene->places, count) || !ARRAY_RESERVE(scene->forms, count) ||
        !ARRAY_RESERVE(scene->keys, count) || !ARRAY_RESERVE(scene->free_pieces, count) ||
        !ARRAY_RESERVE(scene->near, count) || !ARRAY_RESERVE(scene->spare, count) ||
        !ARRAY_COVER(scene->marks, id / 64))
        return 0;
    scene->pieces.count = count;
    return id;
}

uint32_t tecs_scene_add(tecs_scene *scene)
{
    uint32_t id = scene->free_pieces.count ? scene->free_pieces.at[--scene->free_pieces.count] : append_piece(scene);
    if (!id)
        return 0;
    scene->pieces.at[id] = (tecs_piece){0};
    scene->places.at[id] = (tecs_place){0};
    scene->forms.at[id] = (tecs_form){0};
    scene->keys.at[id] = (tecs_key){0};
    scene->marks.at[id / 64].place |= 1ULL << id % 64;
    scene->marks.at[id / 64].form |= 1ULL << id % 64;
    return id;
}

void tecs_scene_enlist(tecs_scene *scene, uint32_t id, bool near)
{
    tecs_piece *piece = &scene->pieces.at[id];
    uint64_t *marks = &scene->marks.at[id / 64].near;
    *marks = (*marks & ~(1ULL << id % 64)) | (uint64_t)near << id % 64;
    if (near && !piece->listed)
        scene->near.at[scene->near.count++] = (uint64_t)piece->rank << 32 | id;
    piece->listed |= near;
    scene->regroup = scene->stale = true;
}

void tecs_scene_remove(tecs_scene *scene, uint32_t chain)
{
    for (uint32_t id = chain; id; id = scene->pieces.at[id].next) {
        tecs_piece *piece = &scene->pieces.at[id];
        if (piece->chunk) {
            uint32_t grid = scene->chunks.at[piece->chunk].grid;
            if (grid)
                scene->free_grids.at[scene->free_grids.count++] = grid;
            scene->free_chunks.at[scene->free_chunks.count++] = piece->chunk;
            scene->chunk_count--;
        }
        piece->dead = true;
        piece->box = NO_BOUNDS;
        if (piece->listed)
            tecs_scene_enlist(scene, id, false);
        else
            scene->free_pieces.at[scene->free_pieces.count++] = id;
    }
}

bool tecs_scene_state(tecs_scene *scene, tecs_state state, uint32_t *index)
{
    if (*index < scene->states.count && memcmp(&scene->states.at[*index], &state, sizeof state) == 0)
        return true;
    uint64_t hash = tecs_hash(&state, sizeof state);
    for (uint32_t probe = 0, found; (found = tecs_index_next(&scene->states_by_hash, hash, &probe));) {
        *index = found - 1;
        if (memcmp(&scene->states.at[*index], &state, sizeof state) == 0)
            return true;
    }
    if (scene->states.count == 1 << STATE_BITS)
        return tecs_fail("there are more than %d combinations of material, blend mode and clip", 1 << STATE_BITS);
    *index = scene->states.count;
    return ARRAY_PUSH(scene->states, state) && tecs_index_add(&scene->states_by_hash, hash, scene->states.count);
}

// What is flat, or has a NaN or a huge side, would have no defined place on the GPU.
static bool can_be_drawn(tecs_axes axes)
{
    return fabsf(axes.x.x) + fabsf(axes.x.y) + fabsf(axes.y.x) + fabsf(axes.y.y) <= HUGE_AMOUNT &&
           axes.x.x * axes.y.y != axes.x.y * axes.y.x;
}

void tecs_scene_turn(tecs_scene *scene, uint32_t id, float rotation, float scale_x, float scale_y)
{
    tecs_piece *piece = &scene->pieces.at[id];
    const tecs_outline *outline = &scene->outlines.at[id];
    tecs_axes transform = axes_of(rotation, scale_x, scale_y), axes = axes_product(transform, outline->axes);
    tecs_vec2 corner = axes_apply(transform, outline->corner.x, outline->corner.y);
    piece->rotation = rotation;
    piece->scale_x = scale_x;
    piece->scale_y = scale_y;
    piece->corner = (tecs_vec2){corner.x + outline->shift.x, corner.y + outline->shift.y};
    piece->box = !can_be_drawn(axes)              ? NO_BOUNDS
                 : outline->box.right == INFINITY ? EVERYWHERE
                                                  : bounds_mapped(outline->box, axes, (tecs_vec2){0, 0});
    if (outline->stands)
        piece->anchor.y = corner.y + larger(axes.x.y, 0) + larger(axes.y.y, 0);

    tecs_axes *old = &scene->places.at[id].axes;
    if (old->x.x != axes.x.x || old->x.y != axes.x.y || old->y.x != axes.y.x || old->y.y != axes.y.y) {
        *old = axes;
        scene->marks.at[id / 64].place |= 1ULL << id % 64;
        scene->stale = true;
    }
}

static bool still_covers(const tecs_scene *scene, tecs_vec2 eye, tecs_bounds seen)
{
    float x = eye.x - scene->eye.x, y = eye.y - scene->eye.y;
    const tecs_bounds *range = &scene->parallax, *reach = &scene->reach;
    return bounds_contain(*reach, bounds_moved(seen, x * range->left, y * range->top)) &&
           bounds_contain(*reach, bounds_moved(seen, x * range->right, y * range->bottom)) &&
           reach->right - reach->left < 2 * (seen.right - seen.left);
}

static bool regroup(tecs_scene *scene)
{
    uint32_t kept = 0;
    ARRAY_EACH (entry, scene->near) {
        uint32_t id = (uint32_t)*entry;
        if (tecs_is_near(scene, id)) {
            scene->near.at[kept++] = *entry;
            continue;
        }
        scene->pieces.at[id].listed = false;
        if (scene->pieces.at[id].dead)
            scene->free_pieces.at[scene->free_pieces.count++] = id;
    }
    scene->near.count = kept;
    scene->regroup = false;
    scene->reorder = true;
    return tecs_sort_entries(&scene->near, &scene->spare);
}

bool tecs_scene_focus(tecs_scene *scene, tecs_vec2 eye, tecs_bounds seen)
{
    if (still_covers(scene, eye, seen))
        return false;
    scene->eye = eye;
    scene->reach = bounds_grown(seen, (seen.right - seen.left) * MARGIN, (seen.bottom - seen.top) * MARGIN);
    for (uint32_t id = 1; id < scene->pieces.count; id++) {
        bool near = tecs_scene_reaches(scene, &scene->pieces.at[id], &scene->places.at[id]);
        if (near != tecs_is_near(scene, id))
            tecs_scene_enlist(scene, id, near);
    }
    return true;
}

// Gathers neighbouring records into one upload.
typedef struct uploader {
    const tecs_gpu_buffer *list;
    const void *records;
    size_t record_size, *bytes;
    uint32_t first, end;
} uploader;

static void flush(uploader *run)
{
    size_t offset = run->first * run->record_size, size = (run->end - run->first) * run->record_size;
    if (size)
        tecs_gpu_buffer_write(run->list, offset, (const uint8_t *)run->records + offset, size);
    *run->bytes += size;
}

static void upload_marked(uploader *run, uint32_t base, uint64_t marked)
{
    while (marked) {
        uint64_t rest = marked & (marked + (marked & -marked)); // without the lowest run of ones
        uint32_t first = base + (uint32_t)__builtin_ctzll(marked);
        if (!run->end || first > run->end + BRIDGED_GAP) {
            flush(run);
            run->first = first;
        }
        run->end = base + 64 - (uint32_t)__builtin_clzll(marked ^ rest);
        marked = rest;
    }
}

static bool check_chunks(tecs_scene *scene, tecs_render_stats *stats)
{
    for (uint32_t word = 0; scene->chunk_count && word * 64 < scene->pieces.count; word++) {
        const tecs_marks *marks = &scene->marks.at[word];
        for (uint64_t marked = marks->near & marks->form; marked; marked &= marked - 1) {
            uint32_t id = word * 64 + (uint32_t)__builtin_ctzll(marked);
            if (scene->pieces.at[id].chunk && !tecs_chunk_check(scene, id, stats))
                return false;
        }
    }
    return true;
}

bool tecs_scene_upload(tecs_scene *scene, tecs_render_stats *stats)
{
    tecs_device *device = scene->atlas->device;
    if (scene->regroup && !regroup(scene))
        return false;
    if (!scene->stale || !scene->near.count)
        return true;
    if (!tecs_gpu_buffer_reserve(device, &scene->place_list, GL_RGBA32F, scene->pieces.count * sizeof(tecs_place)) ||
        !tecs_gpu_buffer_reserve(device, &scene->form_list, GL_RGBA32UI, scene->pieces.count * sizeof(tecs_form)) ||
        !check_chunks(scene, stats))
        return false;

    uploader places = {&scene->place_list, scene->places.at, sizeof(tecs_place), &stats->instance_bytes, 0, 0};
    uploader forms = {&scene->form_list, scene->forms.at, sizeof(tecs_form), &stats->instance_bytes, 0, 0};
    for (uint32_t word = 0; word * 64 < scene->pieces.count; word++) {
        tecs_marks *marks = &scene->marks.at[word];
        if (!marks->near)
            continue;
        upload_marked(&places, word * 64, marks->near & marks->place);
        upload_marked(&forms, word * 64, marks->near & marks->form);
        marks->place &= ~marks->near;
        marks->form &= ~marks->near;
    }
    flush(&places);
    flush(&forms);
    scene->stale = false;
    return true;
}
