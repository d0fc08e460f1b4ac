// Making a draw list, in four steps: gather, sort, cut into segments and batches, and upload.
#include "render/view/draw_list.h"

#include "base/assert.h"
#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

static const float DISTANT_TILE = 6; // pixels; below this, finding the tile of each pixel is quicker than a quad for it
static const float TINY_TILE = 2;    // pixels; below this, the order of single tiles does not show

enum {
    PREFETCH_DISTANCE = 24,           // in entries of the near list, whose instances lie scattered in memory
    LARGE_BATCH = 16 * SEGMENT_QUADS, // such a batch ends where the features change, to keep its cheaper shader
    WHOLE_CHUNK = FEATURE_TILES | FEATURE_DISTANT, // marks a candidate that stands for a SEGMENT_CHUNK
};

// ---- Gathering ----

// Adds a candidate for each tile. Unless `one_by_one`, all of them have their chunk's key.
static bool add_tiles(tecs_draw_list *draw_list, const tecs_scene *scene, uint32_t id, tecs_sort_key key,
                      bool one_by_one)
{
    const tecs_instance *instance = &scene->instances.at[id];
    const tecs_chunk *chunk = &scene->chunks.at[instance->chunk];
    const tecs_instance_transform *transform = &scene->transforms.at[id];
    tecs_vec2 first = {transform->origin.x - instance->corner.x + instance->anchor.x + chunk->first_anchor.x,
                       transform->origin.y - instance->corner.y + instance->anchor.y + chunk->first_anchor.y};
    int order = chunk->ordered ? instance->order : instance->order == BENEATH_DIAGONALS ? BY_DIAGONAL : TECS_RIGHT_DOWN;
    if (!ARRAY_RESERVE(draw_list->candidates, (size_t)draw_list->candidates.count + CELLS))
        return false;
    key.features |= FEATURE_TILES;
    for (uint32_t word = 0; word < CELLS / 64; word++) {
        for (uint64_t filled = chunk->filled[word]; filled; filled &= filled - 1) {
            uint32_t cell = word * 64 + (uint32_t)__builtin_ctzll(filled);
            if (one_by_one) {
                tecs_vec2 corner = tecs_cell_corner(&scene->styles.at[id], cell);
                corner = axes_apply(transform->axes, corner.x, corner.y);
                tecs_sort_key_set(&key, order, first.x + corner.x, first.y + corner.y, chunk->z);
            }
            draw_list->candidates.at[draw_list->candidates.count++] = (tecs_candidate){key, id << CELL_BITS | cell};
        }
    }
    return true;
}

static bool add_chunk(tecs_draw_list *draw_list, const tecs_scene *scene, uint32_t id, tecs_sort_key key)
{
    const tecs_chunk *chunk = &scene->chunks.at[scene->instances.at[id].chunk];
    const tecs_instance_style *style = &scene->styles.at[id];
    if (!chunk->tile_count)
        return true;
    tecs_axes axes = scene->transforms.at[id].axes;
    float area = fabsf(axes.x.x * axes.y.y - axes.x.y * axes.y.x) * style->tile[0] * style->tile[1];
    float side =
        scene->states.at[key.state].space == TECS_SPACE_WORLD ? sqrtf(area) * draw_list->options.scale : INFINITY;
    key.features |= chunk->opaque ? 0 : FEATURE_TRANSLUCENT;
    if (chunk->overlaps || (chunk->ordered && side >= TINY_TILE))
        return add_tiles(draw_list, scene, id, key, true);
    if (side < DISTANT_TILE) {
        key.features |= FEATURE_DISTANT | (chunk->tile_count == CELLS ? 0 : FEATURE_TRANSLUCENT);
        return ARRAY_PUSH(draw_list->candidates, (tecs_candidate){key, id << CELL_BITS});
    }
    if (chunk->tile_count <= FEW_TILES)
        return add_tiles(draw_list, scene, id, key, false);
    key.features |= WHOLE_CHUNK;
    for (uint32_t cell = 0; cell < CELLS; cell += SEGMENT_QUADS)
        if (!ARRAY_PUSH(draw_list->candidates, (tecs_candidate){key, id << CELL_BITS | cell}))
            return false;
    return true;
}

static bool gather(tecs_draw_list *draw_list, const tecs_scene *scene, const tecs_region *region)
{
    bool shared = tecs_has_several_regions(scene); // otherwise every near instance is in this region

    const tecs_order_options *options = &draw_list->options;
    draw_list->candidates.count = 0;
    ARRAY_EACH (entry, scene->near) {
        uint32_t id = (uint32_t)*entry;
        if (entry - scene->near.at + PREFETCH_DISTANCE < scene->near.count)
            __builtin_prefetch(&scene->keys.at[(uint32_t)entry[PREFETCH_DISTANCE]]);
        tecs_sort_key key = scene->keys.at[id];
        if (options->hidden_layers >> key.layer & 1 ||
            (shared && !tecs_region_overlaps(region, &scene->instances.at[id], &scene->transforms.at[id])))
            continue;
        if (shared && scene->states.at[key.state].only_view &&
            scene->states.at[key.state].only_view != region->request.view)
            continue;
        if (key.features & FEATURE_SPRITES ? !ARRAY_PUSH(draw_list->candidates, (tecs_candidate){key, id << CELL_BITS})
                                           : !add_chunk(draw_list, scene, id, key))
            return false;
    }
    for (uint32_t i = 0; i < options->divider_count; i++)
        if (!ARRAY_PUSH(draw_list->candidates, (tecs_candidate){options->dividers[i].key, i}))
            return false;
    return true;
}

// ---- Sorting ----

enum {
    KEY_WORDS = 4
};

// The words count from the least significant one.
static inline uint32_t word_of(const tecs_sort_key *key, int word)
{
    return word == 3 ? key->layer : tecs_sortable(word == 0 ? key->minor : word == 1 ? key->major : key->z);
}

// The candidates come in spawn order, which the stable sort keeps among equal keys. Words that never vary are skipped.
static bool sort(tecs_draw_list *draw_list)
{
    const tecs_candidate *candidates = draw_list->candidates.at;
    uint32_t count = draw_list->candidates.count;
    if (!ARRAY_RESERVE(draw_list->entries, count))
        return false;
    draw_list->entries.count = count;
    bool varies[KEY_WORDS] = {false};
    for (uint32_t i = 0; i < count; i++) {
        const tecs_sort_key *key = &candidates[i].key, *first = &candidates[0].key;
        draw_list->entries.at[i] = i;
        varies[0] |= key->minor != first->minor;
        varies[1] |= key->major != first->major;
        varies[2] |= key->z != first->z;
        varies[3] |= key->layer != first->layer;
    }
    for (int word = 0; word < KEY_WORDS; word++) {
        if (!varies[word])
            continue;
        ARRAY_EACH (entry, draw_list->entries)
            *entry = (uint64_t)word_of(&candidates[(uint32_t)*entry].key, word) << 32 | (uint32_t)*entry;
        if (!tecs_radix_sort(&draw_list->entries, &draw_list->spare))
            return false;
    }
    return true;
}

// ---- Cutting ----

static const tecs_candidate *candidate_at(const tecs_draw_list *draw_list, uint32_t position)
{
    return &draw_list->candidates.at[(uint32_t)draw_list->entries.at[position]];
}

static tecs_segment_kind kind_of(uint32_t features)
{
    return (features & WHOLE_CHUNK) == WHOLE_CHUNK ? SEGMENT_CHUNK
           : features & FEATURE_DISTANT            ? SEGMENT_DISTANT
                                                   : SEGMENT_ITEMS;
}

// Whether the mode is beyond the blending hardware, so that the shader has to read what is behind.
static bool needs_backdrop(tecs_blend blend, bool transparent)
{
    return blend == TECS_BLEND_MULTIPLY ? transparent : blend >= TECS_BLEND_OVERLAY && blend != TECS_BLEND_SUBTRACT;
}

// Counts the candidates from `start` on until one overlaps those before it. One copy of the backdrop serves them all.
static uint32_t count_disjoint(const tecs_draw_list *draw_list, const tecs_scene *scene, tecs_vec2 eye, uint32_t start,
                               uint32_t end)
{
    tecs_vec2 parallax = scene->transforms.at[candidate_at(draw_list, start)->quad >> CELL_BITS].parallax;
    tecs_bounds covered = NO_BOUNDS;
    for (uint32_t position = start; position < end; position++) {
        const tecs_candidate *candidate = candidate_at(draw_list, position);
        const tecs_instance_transform *transform = &scene->transforms.at[candidate->quad >> CELL_BITS];
        tecs_bounds bounds = tecs_quad_bounds(scene, candidate->quad, candidate->key.features & FEATURE_TILES, eye);
        if (position > start && (bounds_overlap(covered, bounds) || transform->parallax.x != parallax.x ||
                                 transform->parallax.y != parallax.y))
            return position - start;
        covered = bounds_union(covered, bounds);
    }
    return end - start;
}

// Lists the items of the segment that begins at `start`. Returns their features.
static uint32_t take_items(tecs_draw_list *draw_list, uint32_t start, uint32_t limit)
{
    const tecs_sort_key first = candidate_at(draw_list, start)->key;
    uint32_t *items = draw_list->items.at + draw_list->items.count, count = 0, features = 0;
    for (; count < limit; count++) {
        const tecs_candidate *candidate = candidate_at(draw_list, start + count);
        uint32_t own = candidate->key.features;
        bool same_kind = own == first.features || (own && kind_of(own) == kind_of(first.features));
        if (candidate->key.state != first.state || !same_kind)
            break;
        items[count] = candidate->quad;
        features |= own;
    }
    draw_list->items.count += count;
    return features;
}

static bool can_join(const tecs_draw_list *draw_list, const tecs_batch *batch, const tecs_batch *next, bool new_plane)
{
    uint32_t differing = (batch->features ^ next->features) & FEATURES_OF_DRAWING;
    uint32_t size = draw_list->quad_count - draw_list->segments.at[batch->first_segment].first_quad;
    return batch->state == next->state && batch->depth == next->depth && !next->backdrop &&
           !(differing & FEATURE_DISTANT) && (!differing || (size < LARGE_BATCH && !new_plane));
}

static bool add_segment(tecs_draw_list *draw_list, const tecs_scene *scene, tecs_vec2 eye, uint32_t *position,
                        float depth)
{
    uint32_t start = *position, left = draw_list->entries.count - start;
    const tecs_sort_key *key = &candidate_at(draw_list, start)->key,
                        *before = &candidate_at(draw_list, start - (start > 0))->key;
    const tecs_draw_state *state = &scene->states.at[key->state];
    tecs_segment segment = {draw_list->items.count, draw_list->quad_count, 0, kind_of(key->features), state->space};
    tecs_batch next = {.first_segment = draw_list->segments.count,
                       .segment_count = 1,
                       .state = key->state,
                       .depth = depth,
                       .backdrop = needs_backdrop(state->blend, draw_list->options.transparent)};

    bool whole = segment.kind == SEGMENT_CHUNK;
    uint32_t limit = whole ? 1 : left < SEGMENT_QUADS ? left : SEGMENT_QUADS;
    if (next.backdrop)
        limit = count_disjoint(draw_list, scene, eye, start, start + limit);
    next.features = take_items(draw_list, start, limit) & ~(whole ? FEATURE_DISTANT : 0);
    *position += draw_list->items.count - segment.first_item;
    ASSERT(*position > start && *position - start <= SEGMENT_QUADS);
    segment.count = whole ? SEGMENT_QUADS : *position - start;

    // A layer of distant chunks has few quads but covers the screen, so a cheaper shader is worth a batch of its own.
    bool new_plane = before->features & FEATURE_DISTANT && (key->z != before->z || key->layer != before->layer);
    uint32_t last = draw_list->batches.count - 1;
    if (draw_list->batches.count && can_join(draw_list, &draw_list->batches.at[last], &next, new_plane)) {
        draw_list->batches.at[last].segment_count++;
        draw_list->batches.at[last].features |= next.features;
    } else if (!ARRAY_PUSH(draw_list->batches, next)) {
        return false;
    }
    draw_list->quad_count += segment.count;
    draw_list->features |= next.features;
    draw_list->reads_backdrop |= next.backdrop;
    return ARRAY_PUSH(draw_list->segments, segment);
}

static bool cut(tecs_draw_list *draw_list, const tecs_scene *scene, tecs_vec2 eye)
{
    if (!ARRAY_RESERVE(draw_list->items, draw_list->entries.count))
        return false;
    float depth = 1;
    for (uint32_t position = 0; position < draw_list->entries.count;) {
        const tecs_candidate *candidate = candidate_at(draw_list, position);
        if (!candidate->key.features) {
            depth = draw_list->options.dividers[candidate->quad].depth;
            position++;
        } else if (!add_segment(draw_list, scene, eye, &position, depth)) {
            return false;
        }
    }
    return true;
}

// ---- Uploading ----

// Only the compute shader reads the items and the segments.
static bool upload(tecs_draw_list *draw_list, tecs_device *device, tecs_render_stats *stats)
{
    if (!draw_list->segments.count)
        return true;
    size_t item_bytes = draw_list->items.count * sizeof(uint32_t);
    size_t segment_bytes = draw_list->segments.count * sizeof(tecs_segment);
    uint64_t hash =
        tecs_hash_word(tecs_hash(draw_list->items.at, item_bytes)) ^ tecs_hash(draw_list->segments.at, segment_bytes);
    if (!device->compute || hash == draw_list->hash)
        return true;
    draw_list->hash = hash;
    stats->order_bytes += item_bytes + segment_bytes;
    return tecs_gpu_buffer_fill(device, &draw_list->item_buffer, GPU_R32UI, draw_list->items.at, item_bytes) &&
           tecs_gpu_buffer_fill(device, &draw_list->segment_buffer, GPU_RGBA32UI, draw_list->segments.at,
                                segment_bytes);
}

// Segments that read the backdrop depend on exact positions, and the host gives new dividers in each frame.
static bool is_current(const tecs_draw_list *draw_list, const tecs_scene *scene, const tecs_order_options *options)
{
    const tecs_order_options *old = &draw_list->options;
    return draw_list->order_revision == scene->order_revision && !draw_list->reads_backdrop &&
           !options->divider_count && !old->divider_count && options->hidden_layers == old->hidden_layers &&
           options->transparent == old->transparent && (options->scale == old->scale || !scene->chunk_count);
}

bool tecs_draw_list_update(tecs_draw_list *draw_list, const tecs_scene *scene, const tecs_region *region,
                           const tecs_order_options *options, tecs_render_stats *stats)
{
    ASSERT(scene->order_revision && !scene->order_dirty && !scene->near_dirty); // the scene has been uploaded
    if (is_current(draw_list, scene, options))
        return true;
    draw_list->options = *options;
    draw_list->batches.count = draw_list->segments.count = draw_list->items.count = 0;
    draw_list->quad_count = draw_list->features = 0;
    draw_list->reads_backdrop = false;
    bool ok = gather(draw_list, scene, region) && sort(draw_list) && cut(draw_list, scene, region->eye) &&
              upload(draw_list, scene->atlas->device, stats);
    draw_list->order_revision = ok ? scene->order_revision : 0;
    return ok;
}

void tecs_draw_list_free(tecs_draw_list *draw_list)
{
    tecs_free(draw_list->batches.at);
    tecs_free(draw_list->segments.at);
    tecs_free(draw_list->items.at);
    tecs_free(draw_list->candidates.at);
    tecs_free(draw_list->entries.at);
    tecs_free(draw_list->spare.at);
}
