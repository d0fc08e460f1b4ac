// Picks sample cells from a map, and searches a resized map for them.
#include "tiled/model/cell_samples.h"

#include "base/assert.h"
#include "base/hash.h"

enum {
    MAX_SHIFTS = 1 << 20 // that are tried
};

// ---- Picking ----

// The blocks that the game has added come last.
static uint32_t count_file_blocks(const tecs_tiled_cells *cells)
{
    uint32_t count = cells ? cells->blocks.count : 0;
    while (count && cells->blocks.at[count - 1].original && cells->blocks.at[count - 1].original->added)
        count--;
    return count;
}

static bool is_picked(const tecs_cell_samples *samples, tecs_cell_sample sample)
{
    for (uint32_t i = 0; i < samples->count; i++)
        if (memcmp(&samples->at[i], &sample, sizeof sample) == 0)
            return true;
    return false;
}

// Prefers a cell that differs from its left or upper neighbour, since a cell in a uniform area would match at any
// shift.
static void pick_in_block(tecs_cell_samples *samples, const tecs_cell_block *block, uint32_t layer, uint32_t start)
{
    const uint32_t *gids = block->original ? block->original->gids : block->gids;
    for (uint32_t step = 0; step < TECS_BLOCK_CELLS; step++) {
        int slot = (int)((start + step) % TECS_BLOCK_CELLS);
        tecs_cell_sample sample = {layer, gids[slot], tecs_block_cell(block, slot)};
        bool left = slot % TECS_BLOCK_SIDE ? gids[slot - 1] != gids[slot] : !sample.cell.x;
        bool above = slot >= TECS_BLOCK_SIDE ? gids[slot - TECS_BLOCK_SIDE] != gids[slot] : !sample.cell.y;
        if (gids[slot] && (left || above) && !is_picked(samples, sample)) {
            ASSERT(samples->count < TECS_MAX_CELL_SAMPLES);
            samples->at[samples->count++] = sample;
            return;
        }
    }
}

void tecs_cell_samples_pick(tecs_cell_samples *samples, const tecs_model *model)
{
    samples->count = 0;
    uint32_t layers[TECS_MAX_CELL_SAMPLES], blocks[TECS_MAX_CELL_SAMPLES], count = 0;
    for (uint32_t i = 0; !model->map.infinite && i < model->layers.count && count < TECS_MAX_CELL_SAMPLES; i++)
        if ((blocks[count] = count_file_blocks(model->layers.at[i].cells)))
            layers[count++] = i;
    for (uint32_t i = 0; count && i < TECS_MAX_CELL_SAMPLES; i++) {
        uint64_t scattered = tecs_hash_word(tecs_hash_word(i + 1));
        const tecs_tiled_cells *cells = model->layers.at[layers[i % count]].cells;
        pick_in_block(samples, &cells->blocks.at[(scattered >> 32) % blocks[i % count]], layers[i % count],
                      (uint32_t)scattered % TECS_BLOCK_CELLS);
    }
}

// ---- Finding ----

// How many are in place, or 0 if more than a quarter are not. Those that were cut off count neither way.
static uint32_t count_found(const tecs_cell_samples *samples, const tecs_tiled_map *map, tecs_tiled_cell shift)
{
    uint32_t found = 0, missed = 0;
    for (uint32_t i = 0; i < samples->count && 4 * missed <= samples->count; i++) {
        const tecs_cell_sample *sample = &samples->at[i];
        int layer = (int)sample->layer, x = sample->cell.x + shift.x, y = sample->cell.y + shift.y;
        if (!rect_contains(map->layers[layer].area, x, y))
            continue;
        bool in_place = tecs_tiled_get_tile(map, layer, x, y) == sample->gid;
        found += in_place;
        missed += !in_place;
    }
    return 3 * missed <= found ? found : 0;
}

static tecs_cell_samples translate_samples(const tecs_cell_samples *samples, const tecs_map_match *match)
{
    tecs_cell_samples kept = {0};
    for (uint32_t i = 0; i < samples->count; i++) {
        int layer = tecs_match_layer(match, samples->at[i].layer);
        uint32_t gid = tecs_match_gid(match, samples->at[i].gid);
        if (layer >= 0 && gid)
            kept.at[kept.count++] = (tecs_cell_sample){(uint32_t)layer, gid, samples->at[i].cell};
    }
    return kept;
}

// A shift of zero wins whenever it fits. Otherwise the smallest of the shifts that match most samples wins.
bool tecs_cell_samples_find(const tecs_cell_samples *samples, const tecs_map_match *match, tecs_tiled_cell *shift)
{
    *shift = (tecs_tiled_cell){0};
    int wider = match->to->width - match->from->width, taller = match->to->height - match->from->height;
    if (!samples->count || match->to->infinite || (!wider && !taller))
        return true;
    tecs_cell_samples wanted = translate_samples(samples, match);
    if (count_found(&wanted, match->to, *shift))
        return true;
    if ((int64_t)(abs(wider) + 1) * (abs(taller) + 1) > MAX_SHIFTS)
        return false;
    uint32_t best = wanted.count / 4;
    for (int down = 0; down <= abs(taller); down++) {
        for (int across = 0; across <= abs(wider); across++) {
            tecs_tiled_cell tried = {wider < 0 ? -across : across, taller < 0 ? -down : down};
            uint32_t found = count_found(&wanted, match->to, tried);
            if (found > best) {
                best = found;
                *shift = tried;
            }
        }
    }
    return shift->x || shift->y;
}
