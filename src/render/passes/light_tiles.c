// Shares the lights out among the tiles of the scene.
#include "render/passes/light_tiles.h"

#include "base/assert.h"
#include "base/memory.h"

static uint32_t tiles_in(int pixels)
{
    return (uint32_t)(pixels + LIGHT_TILE_SIDE - 1) / LIGHT_TILE_SIDE;
}

static uint32_t tile_at(float pixel, uint32_t count)
{
    return (uint32_t)clamped(pixel / LIGHT_TILE_SIDE, 0, (float)count - 1);
}

static bool find_overlaps(tecs_light_tiles *grid, const tecs_light_list *lights, uint32_t columns, uint32_t rows)
{
    grid->overlaps.count = grid->tiles.count = 0;
    if (!ARRAY_COVER(grid->tiles, columns * rows - 1))
        return false;
    for (uint32_t i = 1; i < lights->visible.count; i++) {
        const tecs_light *light = &lights->visible.at[i];
        float squared = 1 / light->falloff, radius = sqrtf(squared);
        for (uint32_t row = tile_at(light->y - radius, rows); row <= tile_at(light->y + radius, rows); row++) {
            float gap = light->y - clamped(light->y, (float)row * LIGHT_TILE_SIDE, (float)(row + 1) * LIGHT_TILE_SIDE);
            float half = sqrtf(larger(squared - gap * gap, 0));
            for (uint32_t column = tile_at(light->x - half, columns); column <= tile_at(light->x + half, columns);
                 column++) {
                if (!ARRAY_PUSH(grid->overlaps, (tecs_light_overlap){row * columns + column, i}))
                    return false;
                grid->tiles.at[row * columns + column].lights++;
            }
        }
    }
    return true;
}

static uint32_t summed_quads(uint32_t lights, uint32_t per_quad)
{
    return lights > 2 * per_quad ? (lights - 1) / per_quad - 1 : 0;
}

static tecs_light_group last_group(uint32_t lights, uint32_t per_quad)
{
    return lights > per_quad      ? QUADS_CROWDED
           : lights > SOME_LIGHTS ? QUADS_MANY
           : lights > FEW_LIGHTS  ? QUADS_SOME
           : lights               ? QUADS_FEW
                                  : QUADS_DARK;
}

// Gives each tile its quads, as yet without lights.
static bool lay_out_quads(tecs_light_tiles *grid, uint32_t columns)
{
    uint32_t per_quad = grid->per_quad, next[QUAD_GROUPS + 1] = {0};
    ARRAY_EACH (tile, grid->tiles) {
        next[QUADS_FIRST + 1] += tile->lights > per_quad;
        next[QUADS_SUMMED + 1] += summed_quads(tile->lights, per_quad);
        next[last_group(tile->lights, per_quad) + 1]++;
    }
    for (int group = 0; group < QUAD_GROUPS; group++)
        grid->group_ends[group] = next[group + 1] += next[group];
    if (!ARRAY_RESERVE(grid->quads, next[QUAD_GROUPS]))
        return false;
    grid->quads.count = next[QUAD_GROUPS];

    tecs_light_quad *quads = grid->quads.at;
    for (uint32_t i = 0; i < grid->tiles.count; i++) {
        tecs_light_tile *tile = &grid->tiles.at[i];
        tecs_light_quad empty = {.tile = i / columns << 16 | i % columns};
        tile->first = next[QUADS_FIRST];
        tile->summed = next[QUADS_SUMMED];
        tile->last = next[last_group(tile->lights, per_quad)]++;
        if (tile->lights > per_quad)
            quads[next[QUADS_FIRST]++] = empty;
        for (uint32_t left = summed_quads(tile->lights, per_quad); left; left--)
            quads[next[QUADS_SUMMED]++] = empty;
        quads[tile->last] = empty;
    }
    return true;
}

bool tecs_light_tiles_build(tecs_light_tiles *grid, const tecs_light_list *lights, int width, int height,
                            uint32_t per_quad)
{
    ASSERT(per_quad <= MANY_LIGHTS);
    uint32_t columns = tiles_in(width), rows = tiles_in(height);
    grid->per_quad = per_quad;
    if (!find_overlaps(grid, lights, columns, rows) || !lay_out_quads(grid, columns))
        return false;
    ARRAY_EACH (overlap, grid->overlaps) {
        tecs_light_tile *tile = &grid->tiles.at[overlap->tile];
        uint32_t number = --tile->lights, nth_quad = number / per_quad;
        uint32_t quad = nth_quad == 0 ? tile->last : nth_quad == 1 ? tile->first : tile->summed + nth_quad - 2;
        grid->quads.at[quad].lights[number % per_quad] = overlap->light;
    }
    return true;
}

bool tecs_light_tiles_list(tecs_light_tiles *grid, const tecs_light_list *lights, int width, int height)
{
    if (!find_overlaps(grid, lights, tiles_in(width), tiles_in(height)) ||
        !ARRAY_RESERVE(grid->lists, (size_t)grid->tiles.count + 1 + grid->overlaps.count))
        return false;
    uint32_t *lists = grid->lists.at;
    lists[0] = grid->tiles.count + 1;
    for (uint32_t i = 0; i < grid->tiles.count; i++)
        lists[i + 1] = lists[i] + grid->tiles.at[i].lights;
    ARRAY_EACH (overlap, grid->overlaps)
        lists[lists[overlap->tile] + --grid->tiles.at[overlap->tile].lights] = overlap->light;
    grid->lists.count = lists[grid->tiles.count];
    return true;
}

void tecs_light_tiles_free(tecs_light_tiles *grid)
{
    tecs_free(grid->lists.at);
    tecs_free(grid->tiles.at);
    tecs_free(grid->overlaps.at);
    tecs_free(grid->quads.at);
}
