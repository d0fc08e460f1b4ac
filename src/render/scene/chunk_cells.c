// The cells of chunks: where they lie, and uploading them. On the GPU, a cell holds its flips and its tile's position
// in the atlas page plus one. An empty cell holds 0.
#include "render/scene/scene.h"

#include "base/hash.h"

#include <string.h>

enum {
    STAGED_GRIDS = 128
};

tecs_vec2 tecs_cell_corner(const tecs_instance_style *style, uint32_t cell)
{
    uint32_t column = cell % TECS_TILE_CHUNK_SIZE, row = cell / TECS_TILE_CHUNK_SIZE;
    const float *steps = style->measures;
    return (tecs_vec2){(float)column * steps[0] + (float)row * steps[2] + (row & 1 ? style->tile[2] : 0),
                       (float)column * steps[1] + (float)row * steps[3] + (column & 1 ? style->tile[3] : 0)};
}

tecs_bounds tecs_tile_box(const tecs_instance_style *style)
{
    float width = style->tile[0], height = style->tile[1], side = larger(width, height);
    if (!(style->flags & STYLE_HEXAGONAL))
        return (tecs_bounds){0, -side, side, 0};
    float radius = sqrtf(width * width + height * height) / 2;
    return bounds_grown((tecs_bounds){width / 2, -height / 2, width / 2, -height / 2}, radius, radius);
}

tecs_bounds tecs_quad_bounds(const tecs_scene *scene, uint32_t quad, bool tile, tecs_vec2 eye)
{
    uint32_t id = quad >> CELL_BITS;
    const tecs_instance_transform *transform = &scene->transforms.at[id];
    tecs_vec2 origin = {scene->origins.at[id].x - eye.x * transform->parallax.x,
                        scene->origins.at[id].y - eye.y * transform->parallax.y};
    if (!tile)
        return bounds_moved(scene->instances.at[id].box, origin.x, origin.y);
    const tecs_instance_style *style = &scene->styles.at[id];
    tecs_vec2 corner = tecs_cell_corner(style, quad % CELLS);
    return bounds_mapped(bounds_moved(tecs_tile_box(style), corner.x, corner.y), transform->axes, origin);
}

static bool allocate_grid(tecs_scene *scene, tecs_chunk *chunk)
{
    if (scene->free_grids.count) {
        chunk->grid = scene->free_grids.at[--scene->free_grids.count];
        return true;
    }
    size_t count = (size_t)scene->grid_count + 1;
    if (!ARRAY_RESERVE(scene->free_grids, count) ||
        !tecs_gpu_buffer_reserve(scene->atlas->device, &scene->grid_buffer, GPU_R32UI,
                                 count * CELLS * sizeof(uint32_t)))
        return false;
    chunk->grid = ++scene->grid_count;
    return true;
}

// Fills in `cells`, and the members of `chunk` that sum them up. Without a tileset, every tile is white.
static void encode_cells(const TileChunk *source, const tecs_tileset *tileset, const tecs_instance_style *style,
                         uint32_t *cells, tecs_chunk *chunk)
{
    const uint32_t white = TILE_OPAQUE | ((WHITE_TEXEL.y << POSITION_BITS | WHITE_TEXEL.x) + 1);
    uint32_t flips = 0, count = 0;
    chunk->opaque = true;
    for (uint32_t word = 0; word < CELLS / 64; word++) {
        uint64_t filled = 0, solid = 0;
        for (uint32_t bit = 0; bit < 64; bit++) {
            uint32_t cell = source->tiles[1 + word * 64 + bit], id = cell & TECS_TILE_ID;
            uint32_t tile = tileset ? tileset->tiles[id < tileset->count ? id : 0] : id ? white : 0;
            cells[word * 64 + bit] = tile ? (cell & ~TECS_TILE_ID) | (tile & TECS_TILE_ID) : 0;
            solid |= (uint64_t)((tile & TILE_OPAQUE) != 0) << bit;
            flips |= cell;
            filled |= (uint64_t)(tile != 0) << bit;
        }
        chunk->filled[word] = filled;
        chunk->solid[word] = solid;
        chunk->opaque &= solid == filled;
        count += (uint32_t)__builtin_popcountll(filled);
    }
    chunk->tile_count = (uint16_t)count;
    chunk->flipped = flips & ~TECS_TILE_ID;
    chunk->overlaps = !chunk->regular || (flips & TECS_TILE_FLIP_DIAGONAL && style->tile[0] != style->tile[1]);
}

void tecs_chunk_flush_cells(tecs_scene *scene)
{
    if (scene->staged_cells.count)
        tecs_gpu_buffer_write(&scene->grid_buffer, (size_t)scene->first_staged_grid * CELLS * sizeof(uint32_t),
                              scene->staged_cells.at, scene->staged_cells.count * sizeof(uint32_t));
    scene->staged_cells.count = 0;
}

static void stage_cells(tecs_scene *scene, uint32_t grid, const uint32_t cells[CELLS])
{
    uint32_t staged = scene->staged_cells.count / CELLS;
    if (!staged || staged == STAGED_GRIDS || grid != scene->first_staged_grid + staged) {
        tecs_chunk_flush_cells(scene);
        scene->first_staged_grid = grid;
    }
    memcpy(scene->staged_cells.at + scene->staged_cells.count, cells, CELLS * sizeof *cells);
    scene->staged_cells.count += CELLS;
}

bool tecs_chunk_upload_cells(tecs_scene *scene, uint32_t id, tecs_render_stats *stats)
{
    tecs_chunk *chunk = &scene->chunks.at[scene->instances.at[id].chunk], old = *chunk;
    tecs_instance_style *style = &scene->styles.at[id];
    const TileChunk *source = chunk->immediate_source
                                  ? chunk->immediate_source
                                  : tecs_get(scene->world, scene->geometries.at[id].entity, TileChunk);
    if (!source)
        return true; // the component's removal is staged
    const tecs_tileset *tileset = style->size ? tecs_atlas_find_tileset(scene->atlas, source) : NULL;
    if ((style->size && !tileset) || !ARRAY_RESERVE(scene->staged_cells, (size_t)STAGED_GRIDS * CELLS) ||
        (!chunk->grid && !allocate_grid(scene, chunk)))
        return false;
    style->source = chunk->grid - 1;

    uint32_t cells[CELLS];
    encode_cells(source, tileset, style, cells, chunk);
    chunk->hash = tecs_hash(cells, sizeof cells);
    scene->order_dirty |= chunk->opaque != old.opaque || chunk->overlaps != old.overlaps ||
                          chunk->flipped != old.flipped || !same_bits(chunk->solid, old.solid, sizeof old.solid) ||
                          (chunk->tile_count == CELLS) != (old.tile_count == CELLS);
    if (old.grid && chunk->hash == old.hash)
        return true;
    stage_cells(scene, style->source, cells);
    scene->cells_revision++;
    stats->grid_bytes += sizeof cells;
    scene->order_dirty |=
        chunk->overlaps || chunk->ordered || chunk->tile_count <= FEW_TILES || old.tile_count <= FEW_TILES;
    return true;
}
