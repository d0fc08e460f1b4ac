#include "render/view/draw_list.h"

#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

static const float DISTANT_TILE = 6; // pixels; below this, finding the tile of each pixel is quicker than a quad for it
static const float SPECK = 2;        // pixels; below this, the order of single tiles does not show

enum {
    LOOK_AHEAD = 24,                  // near pieces lie scattered among the others
    LARGE_BATCH = 16 * SEGMENT_QUADS, // worth a draw of its own, to be spared the features of the next segment
    WHOLE_CHUNK = FEATURE_TILES | FEATURE_DISTANT, // as a candidate's features: a segment of its cells
};

// Unless `one_by_one`, they all keep their chunk's place in the order.
static bool add_tiles(tecs_sequence *sequence, const tecs_scene *scene, uint32_t id, tecs_key key, bool one_by_one)
{
    const tecs_piece *piece = &scene->pieces.at[id];
    const tecs_chunk *chunk = &scene->chunks.at[piece->chunk];
    const tecs_place *place = &scene->places.at[id];
    tecs_vec2 first = {place->origin.x - piece->corner.x + piece->anchor.x + chunk->first_anchor.x,
                       place->origin.y - piece->corner.y + piece->anchor.y + chunk->first_anchor.y};
    int order = chunk->ordered ? piece->order : piece->order == BENEATH_DIAGONALS ? BY_DIAGONAL : TECS_RIGHT_DOWN;
    if (!ARRAY_RESERVE(sequence->candidates, (size_t)sequence->candidates.count + CELLS))
        return false;
    key.features |= FEATURE_TILES;
    for (uint32_t word = 0; word < CELLS / 64; word++) {
        for (uint64_t filled = chunk->filled[word]; filled; filled &= filled - 1) {
            uint32_t cell = word * 64 + (uint32_t)__builtin_ctzll(filled);
            if (one_by_one) {
                tecs_vec2 corner = tecs_cell_corner(&scene->forms.at[id], cell);
                corner = axes_apply(place->axes, corner.x, corner.y);
                tecs_key_place(&key, order, first.x + corner.x, first.y + corner.y, chunk->z);
            }
            sequence->candidates.at[sequence->candidates.count++] = (tecs_candidate){key, id << CELL_BITS | cell};
        }
    }
    return true;
}

static bool add_chunk(tecs_sequence *sequence, const tecs_scene *scene, uint32_t id, tecs_key key)
{
    const tecs_chunk *chunk = &scene->chunks.at[scene->pieces.at[id].chunk];
    const tecs_form *form = &scene->forms.at[id];
    if (!chunk->tile_count)
        return true;
    tecs_axes axes = scene->places.at[id].axes;
    float area = fabsf(axes.x.x * axes.y.y - axes.x.y * axes.y.x) * form->tile[0] * form->tile[1];
    float side =
        scene->states.at[key.state].space == TECS_SPACE_WORLD ? sqrtf(area) * sequence->options.scale : INFINITY;
    key.features |= chunk->opaque ? 0 : FEATURE_TRANSLUCENT;
    if (chunk->overlaps || (chunk->ordered && side >= SPECK))
        return add_tiles(sequence, scene, id, key, true);
    if (side < DISTANT_TILE) {
        key.features |= FEATURE_DISTANT | (chunk->tile_count == CELLS ? 0 : FEATURE_TRANSLUCENT);
        return ARRAY_PUSH(sequence->candidates, (tecs_candidate){key, id << CELL_BITS});
    }
    if (chunk->tile_count <= FEW_TILES)
        return add_tiles(sequence, scene, id, key, false);
    key.features |= WHOLE_CHUNK;
    for (uint32_t cell = 0; cell < CELLS; cell += SEGMENT_QUADS)
        if (!ARRAY_PUSH(sequence->candidates, (tecs_candidate){key, id << CELL_BITS | cell}))
            return false;
    return true;
}

static bool gather(tecs_sequence *sequence, const tecs_scene *scene)
{
    const tecs_order_options *options = &sequence->options;
    sequence->candidates.count = 0;
    ARRAY_EACH (entry, scene->near) {
        uint32_t id = (uint32_t)*entry;
        if (entry - scene->near.at + LOOK_AHEAD < scene->near.count)
            __builtin_prefetch(&scene->keys.at[(uint32_t)entry[LOOK_AHEAD]]);
        tecs_key key = scene->keys.at[id];
        if (options->hidden_layers >> key.layer & 1)
            continue;
        if (key.features & FEATURE_SPRITES ? !ARRAY_PUSH(sequence->candidates, (tecs_candidate){key, id << CELL_BITS})
                                           : !add_chunk(sequence, scene, id, key))
            return false;
    }
    for (uint32_t i = 0; i < options->divider_count; i++)
        if (!ARRAY_PUSH(sequence->candidates, (tecs_candidate){options->dividers[i].key, i}))
            return false;
    return true;
}

enum {
    KEY_WORDS = 4
};

// From the least significant.
static inline uint32_t word_of(const tecs_key *key, int word)
{
    return word == 3 ? key->layer : tecs_sortable(word == 0 ? key->minor : word == 1 ? key->major : key->z);
}

// The candidates come by rank, which a stable sort keeps among equals.
static bool sort(tecs_sequence *sequence)
{
    const tecs_candidate *candidates = sequence->candidates.at;
    uint32_t count = sequence->candidates.count;
    if (!ARRAY_RESERVE(sequence->entries, count))
        return false;
    sequence->entries.count = count;
    bool varies[KEY_WORDS] = {false};
    for (uint32_t i = 0; i < count; i++) {
        const tecs_key *key = &candidates[i].key, *first = &candidates[0].key;
        sequence->entries.at[i] = i;
        varies[0] |= key->minor != first->minor;
        varies[1] |= key->major != first->major;
        varies[2] |= key->z != first->z;
        varies[3] |= key->layer != first->layer;
    }
    for (int word = 0; word < KEY_WORDS; word++) {
        if (!varies[word])
            continue;
        ARRAY_EACH (entry, sequence->entries)
            *entry = (uint64_t)word_of(&candidates[(uint32_t)*entry].key, word) << 32 | (uint32_t)*entry;
        if (!tecs_sort_entries(&sequence->entries, &sequence->spare))
            return false;
    }
    return true;
}

static const tecs_candidate *candidate_at(const tecs_sequence *sequence, uint32_t position)
{
    return &sequence->candidates.at[(uint32_t)sequence->entries.at[position]];
}

static tecs_segment_kind kind_of(uint32_t features)
{
    return (features & WHOLE_CHUNK) == WHOLE_CHUNK ? SEGMENT_CHUNK
           : features & FEATURE_DISTANT            ? SEGMENT_DISTANT
                                                   : SEGMENT_ITEMS;
}

// The blending hardware does the other modes.
static bool needs_backdrop(tecs_blend blend, bool transparent)
{
    return blend == TECS_BLEND_MULTIPLY ? transparent : blend >= TECS_BLEND_OVERLAY && blend != TECS_BLEND_SUBTRACT;
}

// How many of the candidates from `start` to `end` lie clear of those before them.
static uint32_t count_apart(const tecs_sequence *sequence, const tecs_scene *scene, uint32_t start, uint32_t end)
{
    tecs_vec2 parallax = scene->places.at[candidate_at(sequence, start)->quad >> CELL_BITS].parallax;
    tecs_bounds covered = NO_BOUNDS;
    for (uint32_t position = start; position < end; position++) {
        const tecs_candidate *candidate = candidate_at(sequence, position);
        const tecs_place *place = &scene->places.at[candidate->quad >> CELL_BITS];
        tecs_bounds bounds =
            tecs_quad_bounds(scene, candidate->quad, candidate->key.features & FEATURE_TILES, scene->eye);
        if (position > start &&
            (bounds_overlap(covered, bounds) || place->parallax.x != parallax.x || place->parallax.y != parallax.y))
            return position - start;
        covered = bounds_union(covered, bounds);
    }
    return end - start;
}

// Lists the items of the segment that begins at `start`. Returns their features.
static uint32_t take_items(tecs_sequence *sequence, uint32_t start, uint32_t limit)
{
    const tecs_key first = candidate_at(sequence, start)->key;
    uint32_t *items = sequence->items.at + sequence->items.count, count = 0, features = 0;
    for (; count < limit; count++) {
        const tecs_candidate *candidate = candidate_at(sequence, start + count);
        uint32_t own = candidate->key.features;
        if (candidate->key.state != first.state || !own || kind_of(own) != kind_of(first.features))
            break;
        items[count] = candidate->quad;
        features |= own;
    }
    sequence->items.count += count;
    return features;
}

static bool can_join(const tecs_sequence *sequence, const tecs_batch *batch, const tecs_batch *next, bool new_plane)
{
    uint32_t differing = (batch->features ^ next->features) & FEATURES_OF_DRAWING;
    uint32_t size = sequence->quad_count - sequence->segments.at[batch->first_segment].first_quad;
    return batch->state == next->state && batch->depth == next->depth && !next->backdrop &&
           !(differing & FEATURE_DISTANT) && (!differing || (size < LARGE_BATCH && !new_plane));
}

static bool add_segment(tecs_sequence *sequence, const tecs_scene *scene, uint32_t *position, float depth)
{
    uint32_t start = *position, left = sequence->entries.count - start;
    const tecs_key *key = &candidate_at(sequence, start)->key,
                   *before = &candidate_at(sequence, start - (start > 0))->key;
    const tecs_state *state = &scene->states.at[key->state];
    tecs_segment segment = {sequence->items.count, sequence->quad_count, 0, kind_of(key->features), state->space};
    tecs_batch next = {.first_segment = sequence->segments.count,
                       .segment_count = 1,
                       .state = key->state,
                       .depth = depth,
                       .backdrop = needs_backdrop(state->blend, sequence->options.transparent)};

    bool whole = segment.kind == SEGMENT_CHUNK;
    uint32_t limit = whole ? 1 : left < SEGMENT_QUADS ? left : SEGMENT_QUADS;
    if (next.backdrop)
        limit = count_apart(sequence, scene, start, start + limit);
    next.features = take_items(sequence, start, limit) & ~(whole ? FEATURE_DISTANT : 0);
    *position += sequence->items.count - segment.first_item;
    segment.count = whole ? SEGMENT_QUADS : *position - start;

    // A plane of chunks covers the screen, so what it is spared counts even if it has few quads.
    bool new_plane = before->features & FEATURE_DISTANT && (key->z != before->z || key->layer != before->layer);
    uint32_t last = sequence->batches.count - 1;
    if (sequence->batches.count && can_join(sequence, &sequence->batches.at[last], &next, new_plane)) {
        sequence->batches.at[last].segment_count++;
        sequence->batches.at[last].features |= next.features;
    } else if (!ARRAY_PUSH(sequence->batches, next)) {
        return false;
    }
    sequence->quad_count += segment.count;
    sequence->features |= next.features;
    sequence->reads_backdrop |= next.backdrop;
    return ARRAY_PUSH(sequence->segments, segment);
}

static bool cut(tecs_sequence *sequence, const tecs_scene *scene)
{
    if (!ARRAY_RESERVE(sequence->items, sequence->entries.count))
        return false;
    float depth = 1;
    for (uint32_t position = 0; position < sequence->entries.count;) {
        const tecs_candidate *candidate = candidate_at(sequence, position);
        if (!candidate->key.features) {
            depth = sequence->options.dividers[candidate->quad].depth;
            position++;
        } else if (!add_segment(sequence, scene, &position, depth)) {
            return false;
        }
    }
    return true;
}

static bool upload(tecs_sequence *sequence, tecs_device *device, tecs_render_stats *stats)
{
    if (!sequence->segments.count)
        return true;
    size_t item_bytes = sequence->items.count * sizeof(uint32_t);
    size_t segment_bytes = sequence->segments.count * sizeof(tecs_segment);
    uint64_t hash =
        tecs_hash_word(tecs_hash(sequence->items.at, item_bytes)) ^ tecs_hash(sequence->segments.at, segment_bytes);
    if (!device->compute || hash == sequence->hash)
        return true;
    sequence->hash = hash;
    stats->order_bytes += item_bytes + segment_bytes;
    return tecs_gpu_buffer_fill(device, &sequence->item_list, GL_R32UI, sequence->items.at, item_bytes) &&
           tecs_gpu_buffer_fill(device, &sequence->segment_list, GL_RGBA32UI, sequence->segments.at, segment_bytes);
}

bool tecs_sequence_update(tecs_sequence *sequence, tecs_scene *scene, const tecs_order_options *options,
                          tecs_render_stats *stats)
{
    const tecs_order_options *old = &sequence->options;
    if (!scene->reorder && !sequence->reads_backdrop && !options->divider_count && !old->divider_count &&
        options->hidden_layers == old->hidden_layers && options->transparent == old->transparent &&
        (options->scale == old->scale || !scene->chunk_count))
        return true;
    sequence->options = *options;
    sequence->batches.count = sequence->segments.count = sequence->items.count = 0;
    sequence->quad_count = sequence->features = 0;
    sequence->reads_backdrop = false;
    scene->reorder = !(gather(sequence, scene) && sort(sequence) && cut(sequence, scene) &&
                       upload(sequence, scene->atlas->device, stats));
    return !scene->reorder;
}

void tecs_sequence_free(tecs_sequence *sequence)
{
    tecs_free(sequence->batches.at);
    tecs_free(sequence->segments.at);
    tecs_free(sequence->items.at);
    tecs_free(sequence->candidates.at);
    tecs_free(sequence->entries.at);
    tecs_free(sequence->spare.at);
}
