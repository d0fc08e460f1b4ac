// Pairs the layers and tilesets of two versions of a map. Rules are tried from the surest to the weakest, each on what
// the earlier ones have left unpaired.
#include "base/memory.h"
#include "tiled/model/summary.h"

typedef bool rule_fn(const tecs_map_match *match, int rule, int from, int to);

static bool same_text(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

enum {
    LAYER_RULES = 4,
    TILESET_RULES = 5,
};

// Tiled has given layers ids since 1.2, and never uses one again.
static bool is_same_layer(const tecs_map_match *match, int rule, int from, int to)
{
    const tecs_tiled_layer *a = &match->from->layers[from], *b = &match->to->layers[to];
    if (a->kind != b->kind)
        return false;
    switch (rule) {
    case 0:
        return a->id == b->id && same_text(a->name, b->name);
    case 1:
        return a->id && a->id == b->id;
    case 2:
        return same_text(a->name, b->name);
    default:
        return !a->id && from == to;
    }
}

static bool is_same_tileset(const tecs_map_match *match, int rule, int from, int to)
{
    const tecs_tiled_tileset *a = &match->from->tilesets[from], *b = &match->to->tilesets[to];
    switch (rule) {
    case 0:
        return same_text(a->path, b->path) && same_text(a->name, b->name) && same_text(a->image.path, b->image.path);
    case 1:
        return *a->path && same_text(a->path, b->path);
    case 2:
        return *a->image.path && same_text(a->image.path, b->image.path);
    case 3:
        return *a->name && same_text(a->name, b->name);
    default:
        return !*a->name && !*b->name && !*a->path && !*b->path;
    }
}

// The search starts at the same index, so that what has stayed in place is found at once.
static int *pair_up(const tecs_map_match *match, int from_count, int to_count, rule_fn *is_same, int rules)
{
    int *pairs = tecs_malloc(((size_t)from_count + 1) * sizeof *pairs);
    bool *taken = tecs_calloc((size_t)to_count + 1, sizeof *taken);
    if (!pairs || !taken) {
        tecs_free(pairs);
        tecs_free(taken);
        tecs_out_of_memory(NULL);
        return NULL;
    }
    for (int from = 0; from < from_count; from++)
        pairs[from] = -1;
    for (int rule = 0; rule < rules; rule++) {
        for (int from = 0; from < from_count; from++) {
            for (int step = 0; pairs[from] < 0 && step < to_count; step++) {
                int to = (from + step) % to_count;
                if (taken[to] || !is_same(match, rule, from, to))
                    continue;
                pairs[from] = to;
                taken[to] = true;
            }
        }
    }
    tecs_free(taken);
    return pairs;
}

bool tecs_match_make(tecs_map_match *match, const tecs_tiled_map *from, const tecs_tiled_map *to)
{
    *match = (tecs_map_match){.from = from, .to = to};
    match->layers = pair_up(match, from->layer_count, to->layer_count, is_same_layer, LAYER_RULES);
    match->tilesets = pair_up(match, from->tileset_count, to->tileset_count, is_same_tileset, TILESET_RULES);
    return match->layers && match->tilesets;
}

void tecs_match_free(tecs_map_match *match)
{
    tecs_free(match->layers);
    tecs_free(match->tilesets);
}

int tecs_match_layer(const tecs_map_match *match, int64_t layer)
{
    return layer >= 0 && layer < match->from->layer_count ? match->layers[layer] : -1;
}

// In an atlas that has gained or lost columns, a tile keeps its row and column, as it does in Tiled.
uint32_t tecs_match_gid(const tecs_map_match *match, uint32_t gid)
{
    const tecs_tiled_tileset *from = tecs_tiled_tileset_of(match->from, gid);
    int index = from && gid & TECS_TILED_GID_MASK ? match->tilesets[from - match->from->tilesets] : -1;
    if (index < 0)
        return 0;
    const tecs_tiled_tileset *to = &match->to->tilesets[index];
    int64_t id = (gid & TECS_TILED_GID_MASK) - from->first_gid;
    if (from->columns && to->columns) {
        if (id % from->columns >= to->columns)
            return 0;
        id = id / from->columns * to->columns + id % from->columns;
    }
    if (id >= tecs_id_end(to))
        return 0;
    uint32_t found = to->first_gid + (uint32_t)id;
    bool exists = !to->tile_count || tecs_tileset_tile(to, (int)id).id >= 0; // a collection's ids may have gaps
    return exists && tecs_tiled_tileset_of(match->to, found) == to ? found | (gid & ~TECS_TILED_GID_MASK) : 0;
}
