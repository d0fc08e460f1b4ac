// Making a draw list, from the order: cutting that into segments and batches, and uploading them.
#include "render/view/draw_list.h"

#include "base/assert.h"
#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

enum {
    LONG_RUN = 32, // of quads that are worth a draw of their own, if that has a shorter shader
    COVER_WORDS = SEGMENT_QUADS / 32,
    LARGE_BATCH = 16 * SEGMENT_QUADS, // such a batch ends where the features change, to keep its cheaper shader
    MOST_HASHED = 1 << 12, // items; a longer list seldom stays the same, and is uploaded as quickly as hashed
};

// ---- Cutting ----

static tecs_sort_key traits_at(const tecs_draw_list *draw_list, uint32_t position)
{
    return tecs_entry_traits(draw_list->entries[position]);
}

static uint32_t quad_at(const tecs_draw_list *draw_list, uint32_t position)
{
    return tecs_entry_quad(&draw_list->order, draw_list->entries[position]);
}

static tecs_segment_kind kind_of(uint32_t features)
{
    return (features & WHOLE_CHUNK) == WHOLE_CHUNK ? SEGMENT_CHUNK
           : features & FEATURE_DISTANT            ? SEGMENT_DISTANT
                                                   : SEGMENT_ITEMS;
}

static bool overlaps_any(tecs_bounds bounds, const tecs_bounds *others, uint32_t count)
{
    for (uint32_t i = count; i--;) // its neighbours in the order are the likeliest
        if (bounds_overlap(bounds, others[i]))
            return true;
    return false;
}

// Counts the entries from `start` on until one overlaps any before it. One copy of the backdrop serves them all.
static uint32_t count_disjoint(const tecs_draw_list *draw_list, const tecs_scene *scene, tecs_vec2 eye, uint32_t start,
                               uint32_t end)
{
    ASSERT(end - start <= SEGMENT_QUADS);
    tecs_vec2 parallax = scene->transforms.at[quad_at(draw_list, start) >> CELL_BITS].parallax;
    tecs_bounds covered[SEGMENT_QUADS];
    for (uint32_t count = 0; count < end - start; count++) {
        uint32_t quad = quad_at(draw_list, start + count);
        tecs_sort_key traits = traits_at(draw_list, start + count);
        if (!traits.features || traits.state != traits_at(draw_list, start).state)
            return count; // a divider, or the start of another batch
        const tecs_instance_transform *transform = &scene->transforms.at[quad >> CELL_BITS];
        covered[count] = tecs_quad_bounds(scene, quad, traits.features & FEATURE_TILES, eye);
        if (count && (transform->parallax.x != parallax.x || transform->parallax.y != parallax.y ||
                      overlaps_any(covered[count], covered, count)))
            return count;
    }
    return end - start;
}

static bool is_long_run(const tecs_draw_list *draw_list, uint32_t first)
{
    uint32_t end = first + LONG_RUN, position = first;
    if (first > end || end > draw_list->order.entries.count)
        return false;
    while (position < end &&
           tecs_shader_cost_of(traits_at(draw_list, position)) == tecs_shader_cost_of(traits_at(draw_list, first)))
        position++;
    return position == end;
}

// Whether a software renderer should begin another draw here, to spare the quads on one side the other's shader.
static bool changes_shader(const tecs_draw_list *draw_list, const tecs_scene *scene, uint32_t position)
{
    return scene->atlas->device->software &&
           tecs_shader_cost_of(traits_at(draw_list, position)) !=
               tecs_shader_cost_of(traits_at(draw_list, position - 1)) &&
           (is_long_run(draw_list, position) || is_long_run(draw_list, position - LONG_RUN));
}

// Lists the items of the segment that begins at `start`, and gives the batch their features. Returns their number.
static uint32_t take_items(tecs_draw_list *draw_list, const tecs_scene *scene, uint32_t start, uint32_t limit,
                           tecs_batch *batch)
{
    const uint64_t *entries = draw_list->entries + start;
    tecs_sort_key before = tecs_entry_traits(entries[0]);
    uint32_t *items = draw_list->items.at + draw_list->items.count, count = 0, any = before.features, all = any;
    for (; count < limit; count++) {
        tecs_sort_key own = tecs_entry_traits(entries[count]);
        if (own.traits != before.traits) {
            if (own.state != before.state || !own.features || kind_of(own.features) != kind_of(before.features) ||
                changes_shader(draw_list, scene, start + count))
                break;
            any |= own.features;
            all &= own.features;
            before = own;
        }
        items[count] = tecs_entry_quad(&draw_list->order, entries[count]);
    }
    draw_list->items.count += count;
    batch->features = any;
    batch->only_shapes = all & FEATURE_SHAPES;
    return count;
}

// Follows the item of a SEGMENT_CHUNK with the bits of its covered cells.
static void add_cover(tecs_draw_list *draw_list, const tecs_scene *scene)
{
    uint32_t quad = draw_list->items.at[draw_list->items.count - 1];
    const uint64_t *cells = tecs_covered_cells(&draw_list->covered, scene, quad >> CELL_BITS) + quad % CELLS / 64;
    for (int word = 0; word < COVER_WORDS; word++)
        draw_list->items.at[draw_list->items.count++] = (uint32_t)(cells[word / 2] >> word % 2 * 32);
}

static bool can_join(const tecs_draw_list *draw_list, const tecs_batch *batch, const tecs_batch *next, bool new_plane)
{
    uint32_t differing = (batch->features ^ next->features) & FEATURES_OF_DRAWING;
    if (batch->stack)
        return false;
    uint32_t size = draw_list->quad_count - draw_list->segments.at[batch->first_segment].first_quad;
    return batch->state == next->state && batch->dividers_behind == next->dividers_behind && !next->backdrop &&
           !(differing & FEATURE_DISTANT) && (!differing || (size < LARGE_BATCH && !new_plane));
}

// A layer of distant chunks has few quads but covers the screen, so a cheaper shader is worth a batch of its own.
static bool begins_plane(const tecs_draw_list *draw_list, const tecs_scene *scene, uint32_t position)
{
    if (!(traits_at(draw_list, position - 1).features & FEATURE_DISTANT))
        return false;
    const tecs_sort_key *key = tecs_entry_key(&draw_list->order, scene, draw_list->entries[position]),
                        *before = tecs_entry_key(&draw_list->order, scene, draw_list->entries[position - 1]);
    return key->z != before->z || key->layer != before->layer;
}

static bool add_segment(tecs_draw_list *draw_list, const tecs_scene *scene, tecs_vec2 eye, uint32_t *position,
                        uint32_t dividers_behind)
{
    uint32_t start = *position, left = draw_list->order.entries.count - start;
    const tecs_sort_key key = traits_at(draw_list, start);
    const tecs_draw_state *state = &scene->states.at[key.state];
    tecs_segment segment = {draw_list->items.count, draw_list->quad_count, 0, kind_of(key.features), state->space};
    tecs_batch next = {.first_segment = draw_list->segments.count,
                       .segment_count = 1,
                       .state = key.state,
                       .dividers_behind = dividers_behind,
                       .backdrop = tecs_needs_backdrop(state->blend, draw_list->order.options.transparent)};

    bool whole = segment.kind == SEGMENT_CHUNK;
    uint32_t limit = whole ? 1 : left < SEGMENT_QUADS ? left : SEGMENT_QUADS;
    if (next.backdrop)
        limit = count_disjoint(draw_list, scene, eye, start, start + limit);
    *position += take_items(draw_list, scene, start, limit, &next);
    if (whole) {
        next.features &= ~FEATURE_DISTANT;
        add_cover(draw_list, scene);
    }
    ASSERT(*position > start && *position - start <= SEGMENT_QUADS);
    segment.count = whole ? SEGMENT_QUADS : *position - start;

    uint32_t last = draw_list->batches.count - 1;
    if (draw_list->batches.count && !changes_shader(draw_list, scene, start) &&
        can_join(draw_list, &draw_list->batches.at[last], &next, begins_plane(draw_list, scene, start))) {
        draw_list->batches.at[last].segment_count++;
        draw_list->batches.at[last].features |= next.features;
        draw_list->batches.at[last].only_shapes &= next.only_shapes;
    } else if (!ARRAY_PUSH(draw_list->batches, next)) {
        return false;
    }
    draw_list->quad_count += segment.count;
    draw_list->features |= next.features;
    draw_list->reads_backdrop |= next.backdrop;
    return ARRAY_PUSH(draw_list->segments, segment);
}

// Draws the entries from `position` on as stacks if they suit that. If not, neither do those before `*next_try`.
static bool add_stacks(tecs_draw_list *draw_list, const tecs_scene *scene, uint32_t *position, uint32_t *next_try,
                       uint32_t dividers_behind)
{
    tecs_tile_stacks *stacks = &draw_list->stacks;
    tecs_sort_key key = traits_at(draw_list, *position);
    uint32_t before = stacks->all.count, count;
    if (!tecs_stack_chunks(stacks, &draw_list->order, scene, draw_list->entries + *position,
                           draw_list->order.entries.count - *position, &count))
        return false;
    *next_try = *position + count;
    for (uint32_t i = stacks->all.count; i > before; i--) {
        tecs_batch batch = {.first_segment = draw_list->segments.count,
                            .state = key.state,
                            .features = (key.features & ~FEATURE_TRANSLUCENT) |
                                        (stacks->all.at[i - 1].opaque ? 0 : FEATURE_TRANSLUCENT),
                            .stack = i,
                            .dividers_behind = dividers_behind};
        if (!ARRAY_PUSH(draw_list->batches, batch))
            return false;
        draw_list->features |= batch.features;
        *position = *next_try;
    }
    return true;
}

static bool cut(tecs_draw_list *draw_list, const tecs_scene *scene, tecs_vec2 eye)
{
    if (!ARRAY_RESERVE(draw_list->items,
                       draw_list->order.entries.count + (size_t)draw_list->order.extras.count * COVER_WORDS) ||
        !tecs_find_covered_tiles(&draw_list->covered, &draw_list->order, scene))
        return false;
    uint32_t dividers_behind = 0;
    for (uint32_t position = 0, next_try = 0; position < draw_list->order.entries.count;) {
        uint32_t features = traits_at(draw_list, position).features;
        if (!features) {
            dividers_behind++;
            position++;
            continue;
        }
        bool try_stacks = kind_of(features) == SEGMENT_DISTANT && position >= next_try;
        if (try_stacks ? !add_stacks(draw_list, scene, &position, &next_try, dividers_behind)
                       : !add_segment(draw_list, scene, eye, &position, dividers_behind))
            return false;
    }
    return true;
}

// ---- Uploading ----

// Only the compute shader reads the items and the segments.
static bool upload(tecs_draw_list *draw_list, tecs_device *device, tecs_render_stats *stats)
{
    if (!draw_list->segments.count || !device->compute)
        return true;
    size_t item_bytes = draw_list->items.count * sizeof(uint32_t);
    size_t segment_bytes = draw_list->segments.count * sizeof(tecs_segment);
    uint64_t hash = 0;
    if (draw_list->items.count <= MOST_HASHED)
        hash = tecs_hash_word(tecs_hash(draw_list->items.at, item_bytes)) ^
               tecs_hash(draw_list->segments.at, segment_bytes);
    if (hash && hash == draw_list->hash)
        return true;
    draw_list->hash = hash;
    stats->order_bytes += item_bytes + segment_bytes;
    return tecs_gpu_buffer_fill(device, &draw_list->item_buffer, GPU_R32UI, draw_list->items.at, item_bytes) &&
           tecs_gpu_buffer_fill(device, &draw_list->segment_buffer, GPU_RGBA32UI, draw_list->segments.at,
                                segment_bytes);
}

// ---- Updating ----

// Segments that read the backdrop depend on the eye too.
static bool fits_positions(const tecs_draw_list *draw_list, const tecs_scene *scene, const tecs_region *region)
{
    return !draw_list->reads_backdrop &&
           (!draw_list->positional ||
            (draw_list->scene_revision == scene->revision &&
             same_bits(draw_list->scale, region->request.detail.scale, sizeof draw_list->scale)));
}

bool tecs_draw_list_update(tecs_draw_list *draw_list, const tecs_scene *scene, const tecs_region *region,
                           const tecs_order_options *options, tecs_render_stats *stats)
{
    ASSERT(scene->order_revision && !scene->order_dirty && !scene->near_dirty); // the scene has been uploaded
    bool sorted = tecs_draw_order_is_current(&draw_list->order, scene, options);
    if (sorted && fits_positions(draw_list, scene, region))
        return true;
    draw_list->batches.count = draw_list->segments.count = draw_list->items.count = 0;
    draw_list->quad_count = draw_list->features = 0;
    draw_list->reads_backdrop = false;
    tecs_tile_stacks_clear(&draw_list->stacks);
    draw_list->scene_revision = scene->revision;
    memcpy(draw_list->scale, region->request.detail.scale, sizeof draw_list->scale);

    bool ok = (sorted || tecs_draw_order_update(&draw_list->order, scene, region, options)) &&
              tecs_regroup(&draw_list->regrouper, &draw_list->order, scene, draw_list->scale);
    draw_list->positional = draw_list->regrouper.entries.count != 0;
    draw_list->entries = draw_list->positional ? draw_list->regrouper.entries.at : draw_list->order.entries.at;
    ok = ok && cut(draw_list, scene, region->eye) && upload(draw_list, scene->atlas->device, stats) &&
         tecs_tile_stacks_upload(&draw_list->stacks, scene->atlas->device, stats);
    if (!ok)
        draw_list->order.revision = draw_list->hash = 0;
    return ok;
}

void tecs_draw_list_free(tecs_draw_list *draw_list)
{
    tecs_free(draw_list->batches.at);
    tecs_free(draw_list->segments.at);
    tecs_free(draw_list->items.at);
    tecs_draw_order_free(&draw_list->order);
    tecs_tile_stacks_free(&draw_list->stacks);
    tecs_covered_tiles_free(&draw_list->covered);
    tecs_regrouper_free(&draw_list->regrouper);
}
