// Finding the chunks that can be stacked, and listing them by their places.
#include "render/view/tile_stacks.h"

#include "base/hash.h"

#include <string.h>

enum {
    FEWEST_CHUNKS = 4,
    PLACES_FOR_CHUNK = 4, // a chunk's own quad costs about as much as so many places of a stack
    FARTHEST_PLACE = 1 << 12,
    HIDDEN = UINT32_MAX >> 1, // as the depth of a place: a solid chunk has been listed there
};

static const float LATTICE_TOLERANCE = 1.0F / 4096; // of a chunk's side

// From the cells of a chunk to the world.
static tecs_axes cell_axes(const tecs_scene *scene, uint32_t id)
{
    const float *tile = scene->styles.at[id].tile;
    return axes_product(scene->transforms.at[id].axes, (tecs_axes){{tile[0], 0}, {0, tile[1]}});
}

// The stack's shader knows only colours.
static bool is_plain(const tecs_scene *scene, tecs_sort_key traits)
{
    const tecs_draw_state *state = &scene->states.at[traits.state];
    return (traits.features & ~(FEATURE_TRANSLUCENT | FEATURE_UNLIT)) == FEATURE_DISTANT && !state->material &&
           state->blend == TECS_BLEND_NORMAL;
}

static bool are_alike(const tecs_scene *scene, uint32_t a, uint32_t b)
{
    const tecs_instance_style *one = &scene->styles.at[a], *other = &scene->styles.at[b];
    return one->size == other->size && one->flags == other->flags &&
           same_bits(one->tile, other->tile, sizeof one->tile) &&
           same_bits(&scene->transforms.at[a], &scene->transforms.at[b], sizeof(tecs_instance_transform));
}

static bool find_on_lattice(float position, int *place)
{
    if (!(fabsf(position) < FARTHEST_PLACE))
        return false;
    *place = (int)(position + (position < 0 ? -0.5F : 0.5F));
    return fabsf(position - (float)*place) < LATTICE_TOLERANCE;
}

// Appends the chunks up to the first that does not belong with the first one.
static bool take_chunks(tecs_tile_stacks *stacks, const tecs_draw_order *order, const tecs_scene *scene,
                        const uint64_t *entries, uint32_t count)
{
    uint32_t first = tecs_entry_quad(order, entries[0]) >> CELL_BITS, state = tecs_entry_traits(entries[0]).state;
    tecs_axes to_cells = axes_inverse(cell_axes(scene, first));
    tecs_vec2 origin = scene->origins.at[first];
    for (const uint64_t *entry = entries; entry < entries + count; entry++) {
        tecs_sort_key traits = tecs_entry_traits(*entry);
        tecs_stacked_chunk chunk = {.id = tecs_entry_quad(order, *entry) >> CELL_BITS,
                                    .solid = !(traits.features & FEATURE_TRANSLUCENT)};
        if (traits.state != state || !is_plain(scene, traits) || !are_alike(scene, first, chunk.id))
            break;
        tecs_vec2 own = scene->origins.at[chunk.id], cell = axes_apply(to_cells, own.x - origin.x, own.y - origin.y);
        if (!find_on_lattice(cell.x / TECS_TILE_CHUNK_SIZE, &chunk.column) ||
            !find_on_lattice(cell.y / TECS_TILE_CHUNK_SIZE, &chunk.row))
            break;
        if (!ARRAY_PUSH(stacks->chunks, chunk))
            return false;
    }
    return true;
}

static tecs_tile_stack stack_around(const tecs_stacked_chunk *chunks, uint32_t count)
{
    int left = 0, top = 0, right = 0, bottom = 0;
    for (const tecs_stacked_chunk *chunk = chunks; chunk < chunks + count; chunk++) {
        left = smaller_int(left, chunk->column);
        top = smaller_int(top, chunk->row);
        right = larger_int(right, chunk->column);
        bottom = larger_int(bottom, chunk->row);
    }
    return (tecs_tile_stack){.first_chunk = chunks[0].id,
                             .left = left,
                             .top = top,
                             .columns = (uint32_t)(right - left + 1),
                             .rows = (uint32_t)(bottom - top + 1)};
}

// Lists the chunks from the top down, and adds no stacks if they would have too many places.
static bool add_stacks(tecs_tile_stacks *stacks, const tecs_scene *scene, const tecs_stacked_chunk *chunks,
                       uint32_t count)
{
    tecs_tile_stack stack = stack_around(chunks, count);
    const uint32_t area = stack.columns * stack.rows, first_place = stacks->places.count;
    const uint32_t most_levels = count * PLACES_FOR_CHUNK / area;
    uint32_t levels = 0, deepest = 0, solid_places = 0;
    stacks->depths.count = 0;
    if (!most_levels || !ARRAY_COVER(stacks->depths, area - 1))
        return !most_levels;
    for (const tecs_stacked_chunk *chunk = chunks + count; chunk-- > chunks;) {
        uint32_t place = (uint32_t)(chunk->row - stack.top) * stack.columns + (uint32_t)(chunk->column - stack.left);
        uint32_t depth = stacks->depths.at[place], level = depth / STACK_DEPTH;
        if (depth == HIDDEN)
            continue;
        if (level == most_levels) {
            stacks->places.count = first_place;
            return true;
        }
        if (level == levels && (levels++, !ARRAY_COVER(stacks->places, first_place + levels * area - 1)))
            return false;
        const tecs_chunk *cells = &scene->chunks.at[scene->instances.at[chunk->id].chunk];
        uint32_t *grids = stacks->places.at[first_place + level * area + place].grids;
        memmove(grids + 1, grids, (STACK_DEPTH - 1) * sizeof *grids);
        grids[0] = cells->grid;
        deepest = depth < deepest ? deepest : depth + 1;
        stack.flipped |= cells->flipped;
        stacks->depths.at[place] = chunk->solid ? HIDDEN : depth + 1;
        solid_places += chunk->solid;
    }
    stack.opaque = levels == 1 && solid_places == area;
    for (uint32_t level = 0; level < levels; level++) {
        stack.first_place = first_place + level * area;
        stack.depth = level + 1 < levels ? STACK_DEPTH : deepest - level * STACK_DEPTH;
        if (!ARRAY_PUSH(stacks->all, stack))
            return false;
    }
    return true;
}

bool tecs_stack_chunks(tecs_tile_stacks *stacks, const tecs_draw_order *order, const tecs_scene *scene,
                       const uint64_t *entries, uint32_t count, uint32_t *taken)
{
    uint32_t first = stacks->chunks.count, stacks_before = stacks->all.count;
    if (!take_chunks(stacks, order, scene, entries, count))
        return false;
    count = stacks->chunks.count - first;
    *taken = count ? count : 1;
    if (count >= FEWEST_CHUNKS && !add_stacks(stacks, scene, stacks->chunks.at + first, count))
        return false;
    if (stacks->all.count == stacks_before)
        stacks->chunks.count = first;
    return true;
}

// A chunk's origin is the bottom left of its first cell.
tecs_mapping tecs_stack_mapping(const tecs_tile_stack *stack, const tecs_scene *scene, const tecs_mapping *world)
{
    tecs_vec2 origin = scene->origins.at[stack->first_chunk],
              parallax = scene->transforms.at[stack->first_chunk].parallax;
    tecs_vec2 offset =
        axes_apply(world->axes, origin.x - world->eye.x * parallax.x, origin.y - world->eye.y * parallax.y);
    return (tecs_mapping){
        .axes = axes_product(world->axes, cell_axes(scene, stack->first_chunk)),
        .eye = {(float)(-stack->left * TECS_TILE_CHUNK_SIZE), (float)(1 - stack->top * TECS_TILE_CHUNK_SIZE)},
        .centre = {world->centre.x + offset.x, world->centre.y + offset.y}};
}

bool tecs_tile_stacks_upload(tecs_tile_stacks *stacks, tecs_device *device, tecs_render_stats *stats)
{
    size_t size = stacks->places.count * sizeof(tecs_stack_place);
    uint64_t hash = size ? tecs_hash(stacks->places.at, size) : stacks->hash;
    if (hash == stacks->hash)
        return true;
    bool ok = tecs_gpu_buffer_fill(device, &stacks->buffer, GPU_RGBA32UI, stacks->places.at, size);
    stacks->hash = ok ? hash : 0;
    stats->order_bytes += size;
    return ok;
}

void tecs_tile_stacks_clear(tecs_tile_stacks *stacks)
{
    stacks->all.count = stacks->places.count = stacks->chunks.count = 0;
}

void tecs_tile_stacks_free(tecs_tile_stacks *stacks)
{
    tecs_free(stacks->all.at);
    tecs_free(stacks->places.at);
    tecs_free(stacks->chunks.at);
    tecs_free(stacks->depths.at);
}
