// Looks up a map's properties, layers, objects and tiles.
#include "tiled/model/model.h"

const tecs_tiled_property *tecs_tiled_find(tecs_tiled_properties properties, const char *name)
{
    for (int i = 0; name && i < properties.count; i++)
        if (strcmp(properties.at[i].name, name) == 0)
            return &properties.at[i];
    return NULL;
}

const char *tecs_tiled_text(tecs_tiled_properties properties, const char *name, const char *otherwise)
{
    const tecs_tiled_property *property = tecs_tiled_find(properties, name);
    return property ? property->text : otherwise;
}

// A number or a boolean is a string in old files, and wherever the author chose no type.
double tecs_tiled_number(tecs_tiled_properties properties, const char *name, double otherwise)
{
    const tecs_tiled_property *property = tecs_tiled_find(properties, name);
    if (!property || property->type != TECS_TILED_STRING)
        return property ? property->number : otherwise;
    char *end;
    double number = tecs_parse_number(property->text, &end);
    return end > property->text && !*end ? number : otherwise;
}

bool tecs_tiled_bool(tecs_tiled_properties properties, const char *name, bool otherwise)
{
    const char *text = tecs_tiled_text(properties, name, "");
    return strcmp(text, "true") == 0 ||
           (strcmp(text, "false") != 0 && tecs_tiled_number(properties, name, otherwise) != 0);
}

int tecs_tiled_layer_named(const tecs_tiled_map *map, const char *name)
{
    for (int i = 0; map && name && i < map->layer_count; i++)
        if (strcmp(map->layers[i].name, name) == 0)
            return i;
    return -1;
}

int tecs_tiled_tileset_named(const tecs_tiled_map *map, const char *name)
{
    for (int i = 0; map && name && i < map->tileset_count; i++)
        if (strcmp(map->tilesets[i].name, name) == 0)
            return i;
    return -1;
}

const tecs_tiled_object *tecs_tiled_object_named(const tecs_tiled_map *map, const char *name)
{
    for (int i = 0; map && name && i < map->layer_count; i++)
        for (int o = 0; o < map->layers[i].object_count; o++)
            if (strcmp(map->layers[i].objects[o].name, name) == 0)
                return &map->layers[i].objects[o];
    return NULL;
}

const tecs_listed_object *tecs_model_object(const tecs_model *model, int id)
{
    uint32_t found = tecs_index_find(&model->objects_by_id, (uint32_t)id);
    return found ? &model->objects.at[found - 1] : NULL;
}

const tecs_tiled_object *tecs_tiled_object_by_id(const tecs_tiled_map *map, int id)
{
    const tecs_listed_object *found = map ? tecs_model_object((const tecs_model *)map, id) : NULL;
    return found ? found->object : NULL;
}

uint32_t tecs_tiled_get_tile(const tecs_tiled_map *map, int layer, int x, int y)
{
    if (!map || layer < 0 || layer >= map->layer_count || !map->layers[layer].cells)
        return 0;
    const tecs_cell_block *block = tecs_block_find(map->layers[layer].cells, x, y);
    return block ? block->gids[tecs_block_slot(x, y)] : 0;
}

const tecs_tiled_tileset *tecs_tiled_tileset_of(const tecs_tiled_map *map, uint32_t gid)
{
    int below = 0; // how many tilesets start at the gid or before it
    for (int above = map ? map->tileset_count : 0; below < above;) {
        int middle = (below + above) / 2;
        if (map->tilesets[middle].first_gid <= (gid & TECS_TILED_GID_MASK))
            below = middle + 1;
        else
            above = middle;
    }
    return below ? &map->tilesets[below - 1] : NULL;
}

tecs_tiled_tile tecs_plain_tile(const tecs_tiled_tileset *tileset, int id)
{
    tecs_tiled_tile tile = {.id = id, .class_name = "", .image = tileset->image};
    if (tileset->columns)
        tile.rect = (tecs_rect){tileset->margin + id % tileset->columns * (tileset->tile_width + tileset->spacing),
                                tileset->margin + id / tileset->columns * (tileset->tile_height + tileset->spacing),
                                tileset->tile_width, tileset->tile_height};
    return tile;
}

static const tecs_tiled_tile no_tile = {.id = -1, .class_name = "", .image.path = ""};

static int compare_id(const void *id, const void *tile)
{
    return *(const int *)id - ((const tecs_tiled_tile *)tile)->id;
}

tecs_tiled_tile tecs_tileset_tile(const tecs_tiled_tileset *tileset, int id)
{
    if (id < 0)
        return no_tile;
    const tecs_tiled_tile *described =
        tileset->tile_count ? bsearch(&id, tileset->tiles, tileset->tile_count, sizeof *described, compare_id) : NULL;
    if (described)
        return *described;
    return tileset->columns && id < tileset->count ? tecs_plain_tile(tileset, id) : no_tile;
}

tecs_tiled_tile tecs_tiled_tile_of(const tecs_tiled_map *map, uint32_t gid)
{
    const tecs_tiled_tileset *tileset = tecs_tiled_tileset_of(map, gid);
    return tileset ? tecs_tileset_tile(tileset, (int)((gid & TECS_TILED_GID_MASK) - tileset->first_gid)) : no_tile;
}

uint32_t tecs_tiled_gid(const tecs_tiled_map *map, int tileset, int id)
{
    if (!map || tileset < 0 || tileset >= map->tileset_count || tecs_tileset_tile(&map->tilesets[tileset], id).id < 0)
        return 0;
    uint32_t gid = map->tilesets[tileset].first_gid + (uint32_t)id;
    return tecs_tiled_tileset_of(map, gid) == &map->tilesets[tileset] ? gid : 0;
}
