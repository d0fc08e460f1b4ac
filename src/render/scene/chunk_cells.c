// The cells of chunks. On the GPU a cell holds its flips and its tile's position in the page plus one, or 0.
#include "render/scene/scene.h"

#include "base/hash.h"

tecs_vec2 tecs_cell_corner(const tecs_form *form, uint32_t cell)
{
    uint32_t column = cell % TECS_TILE_CHUNK_SIZE, row = cell / TECS_TILE_CHUNK_SIZE;
    const float *steps = form->measures;
    return (tecs_vec2){(float)column * steps[0] + (float)row * steps[2] + (row & 1 ? form->tile[2] : 0),
                       (float)column * steps[1] + (float)row * steps[3] + (column & 1 ? form->tile[3] : 0)};
}

tecs_bounds tecs_tile_box(const tecs_form *form)
{
    float width = form->tile[0], height = form->tile[1], side = larger(width, height);
    if (!(form->flags & FORM_HEXAGONAL))
        return (tecs_bounds){0, -side, side, 0};
    float radius = sqrtf(width * width + height * height) / 2;
    return bounds_grown((tecs_bounds){width / 2, -height / 2, width / 2, -height / 2}, radius, radius);
}

tecs_bounds tecs_quad_bounds(const tecs_scene *scene, uint32_t quad, bool tile, tecs_vec2 eye)
{
    uint32_t id = quad >> CELL_BITS;
    const tecs_place *place = &scene->places.at[id];
    tecs_vec2 origin = {place->origin.x - eye.x * place->parallax.x, place->origin.y - eye.y * place->parallax.y};
    if (!tile)
        return bounds_moved(scene->pieces.at[id].box, origin.x, origin.y);
    const tecs_form *form = &scene->forms.at[id];
    tecs_vec2 corner = tecs_cell_corner(form, quad % CELLS);
    return bounds_mapped(bounds_moved(tecs_tile_box(form), corner.x, corner.y), place->axes, origin);
}

static bool allot_grid(tecs_scene *scene, tecs_chunk *chunk)
{
    if (scene->free_grids.count) {
        chunk->grid = scene->free_grids.at[--scene->free_grids.count];
        return true;
    }
    size_t count = (size_t)scene->grid_count + 1;
    if (!ARRAY_RESERVE(scene->free_grids, count) ||
        !tecs_gpu_buffer_reserve(scene->atlas->device, &scene->grid_list, GL_R32UI, count * CELLS * sizeof(uint32_t)))
        return false;
    chunk->grid = ++scene->grid_count;
    return true;
}

// Fills in `cells`, and what `chunk` says of them.
static void translate(const TileChunk *source, const tecs_tileset *tileset, const tecs_form *form, uint32_t *cells,
                      tecs_chunk *chunk)
{
    const uint32_t white = TILE_OPAQUE | ((WHITE_PATCH.y << POSITION_BITS | WHITE_PATCH.x) + 1);
    uint32_t opaque = TILE_OPAQUE, flips = 0, count = 0;
    for (uint32_t word = 0; word < CELLS / 64; word++) {
        uint64_t filled = 0;
        for (uint32_t bit = 0; bit < 64; bit++) {
            uint32_t cell = source->tiles[1 + word * 64 + bit], id = cell & TECS_TILE_ID;
            uint32_t tile = tileset ? tileset->tiles[id < tileset->count ? id : 0] : id ? white : 0;
            cells[word * 64 + bit] = tile ? (cell & ~TECS_TILE_ID) | (tile & TECS_TILE_ID) : 0;
            opaque &= tile ? tile : TILE_OPAQUE;
            flips |= cell;
            filled |= (uint64_t)(tile != 0) << bit;
        }
        chunk->filled[word] = filled;
        count += (uint32_t)__builtin_popcountll(filled);
    }
    chunk->tile_count = (uint16_t)count;
    chunk->opaque = opaque;
    chunk->overlaps = !chunk->regular || (flips & TECS_TILE_FLIP_DIAGONAL && form->tile[0] != form->tile[1]);
}

bool tecs_chunk_check(tecs_scene *scene, uint32_t id, tecs_render_stats *stats)
{
    tecs_chunk *chunk = &scene->chunks.at[scene->pieces.at[id].chunk], old = *chunk;
    tecs_form *form = &scene->forms.at[id];
    const TileChunk *source =
        chunk->sketch ? chunk->sketch : tecs_get(scene->world, scene->outlines.at[id].entity, TileChunk);
    if (!source)
        return true; // its removal is staged
    const tecs_tileset *tileset = form->size ? tecs_atlas_tileset(scene->atlas, source) : NULL;
    if ((form->size && !tileset) || (!chunk->grid && !allot_grid(scene, chunk)))
        return false;
    form->source = chunk->grid - 1;

    uint32_t cells[CELLS];
    translate(source, tileset, form, cells, chunk);
    chunk->hash = tecs_hash(cells, sizeof cells);
    scene->reorder |= chunk->opaque != old.opaque || chunk->overlaps != old.overlaps ||
                      (chunk->tile_count == CELLS) != (old.tile_count == CELLS);
    if (old.grid && chunk->hash == old.hash)
        return true;
    tecs_gpu_buffer_write(&scene->grid_list, form->source * sizeof cells, cells, sizeof cells);
    stats->grid_bytes += sizeof cells;
    scene->reorder |=
        chunk->overlaps || chunk->ordered || chunk->tile_count <= FEW_TILES || old.tile_count <= FEW_TILES;
    return true;
}
