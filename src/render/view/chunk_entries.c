// How a chunk enters a view's order: as single tiles, as runs of cells, or as one quad.
#include "render/view/draw_order.h"

static const float DISTANT_TILE = 6; // pixels; below this, finding the tile of each pixel is quicker than a quad for it
static const float TINY_TILE = 2;    // pixels; below this, the order of single tiles does not show

bool tecs_add_extra_entry(tecs_draw_order *order, tecs_sort_key key, uint32_t quad)
{
    return ARRAY_PUSH(order->entries, (uint64_t)tecs_sortable(key.major) << 32 | order->extras.count << 1 | 1) &&
           ARRAY_PUSH(order->extras, (tecs_order_extra){key, quad});
}

// Adds an entry for each tile. Unless `one_by_one`, all of them have their chunk's key.
static bool add_tiles(tecs_draw_order *order, const tecs_scene *scene, uint32_t id, tecs_sort_key key, bool one_by_one)
{
    const tecs_instance *instance = &scene->instances.at[id];
    const tecs_chunk *chunk = &scene->chunks.at[instance->chunk];
    const tecs_instance_transform *transform = &scene->transforms.at[id];
    tecs_vec2 first = {scene->origins.at[id].x - instance->corner.x + instance->anchor.x + chunk->first_anchor.x,
                       scene->origins.at[id].y - instance->corner.y + instance->anchor.y + chunk->first_anchor.y};
    int by = chunk->ordered ? instance->order : instance->order == BENEATH_DIAGONALS ? BY_DIAGONAL : TECS_RIGHT_DOWN;
    key.features |= FEATURE_TILES;
    for (uint32_t word = 0; word < CELLS / 64; word++) {
        for (uint64_t filled = chunk->filled[word]; filled; filled &= filled - 1) {
            uint32_t cell = word * 64 + (uint32_t)__builtin_ctzll(filled);
            if (one_by_one) {
                tecs_vec2 corner = tecs_cell_corner(&scene->styles.at[id], cell);
                corner = axes_apply(transform->axes, corner.x, corner.y);
                tecs_sort_key_set(&key, by, first.x + corner.x, first.y + corner.y, chunk->z);
            }
            if (!tecs_add_extra_entry(order, key, id << CELL_BITS | cell))
                return false;
        }
    }
    return true;
}

bool tecs_add_chunk_entries(tecs_draw_order *order, const tecs_scene *scene, uint32_t id)
{
    tecs_sort_key key = scene->keys.at[id];
    const tecs_chunk *chunk = &scene->chunks.at[scene->instances.at[id].chunk];
    const tecs_instance_style *style = &scene->styles.at[id];
    if (!chunk->tile_count)
        return true;
    tecs_axes axes = scene->transforms.at[id].axes;
    float area = fabsf(axes.x.x * axes.y.y - axes.x.y * axes.y.x) * style->tile[0] * style->tile[1];
    float side = scene->states.at[key.state].space == TECS_SPACE_WORLD ? sqrtf(area) * order->options.scale : INFINITY;
    key.features |= chunk->opaque ? 0 : FEATURE_TRANSLUCENT;
    if (chunk->overlaps || (chunk->ordered && side >= TINY_TILE))
        return add_tiles(order, scene, id, key, true);
    if (side < DISTANT_TILE) {
        key.features |= FEATURE_DISTANT | (chunk->tile_count == CELLS ? 0 : FEATURE_TRANSLUCENT);
        return tecs_add_extra_entry(order, key, id << CELL_BITS);
    }
    if (chunk->tile_count <= FEW_TILES)
        return add_tiles(order, scene, id, key, false);
    key.features |= WHOLE_CHUNK;
    for (uint32_t cell = 0; cell < CELLS; cell += SEGMENT_QUADS)
        if (!tecs_add_extra_entry(order, key, id << CELL_BITS | cell))
            return false;
    return true;
}
