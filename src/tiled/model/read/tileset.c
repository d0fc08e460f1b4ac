// Reads tilesets, with their tiles' properties, shapes and animations.
#include "tiled/model/read/reader.h"

#include <limits.h>
#include <stdio.h>

enum {
    GENEROUS_COUNT = 4096 // of the tiles in a tileset whose size is not known
};

typedef struct described_tile {
    int id, order;
    const tecs_node *node;
} described_tile;

bool tecs_is_atlas(const tecs_tiled_tileset *tileset)
{
    return *tileset->image.path;
}

int tecs_id_end(const tecs_tiled_tileset *tileset)
{
    return tecs_is_atlas(tileset) || !tileset->tile_count ? tileset->count
                                                          : tileset->tiles[tileset->tile_count - 1].id + 1;
}

static int tiles_along(const tecs_tiled_tileset *tileset, int image_length, int tile_length)
{
    int room = image_length - tileset->margin + tileset->spacing;
    return room > 0 ? room / (tile_length + tileset->spacing) : 0;
}

// Where neither the image nor its size is there, the tileset must still claim the cells that use it.
static int64_t guess_count(tecs_reader *reader, const tecs_node *node, tecs_tiled_tileset *tileset)
{
    int64_t stated = tecs_read_int(reader, node, "tilecount", 0, 0, INT_MAX);
    tileset->columns = tecs_read_int(reader, node, "columns", 1, 0, TECS_MAX_TILES);
    tileset->columns += !tileset->columns;
    return stated ? stated : GENEROUS_COUNT;
}

static void cut_atlas(tecs_reader *reader, const tecs_node *node, tecs_tiled_tileset *tileset)
{
    tileset->spacing = tecs_read_int(reader, node, "spacing", 0, 0, TECS_MAX_TILE_SIDE);
    tileset->margin = tecs_read_int(reader, node, "margin", 0, 0, TECS_MAX_TILE_SIDE);
    tileset->columns = tiles_along(tileset, tileset->image.width, tileset->tile_width);
    int64_t count = (int64_t)tileset->columns * tiles_along(tileset, tileset->image.height, tileset->tile_height);
    if (!count && tecs_image_is_missing(reader->model, tileset->image.path))
        count = guess_count(reader, node, tileset);
    if (count > TECS_MAX_TILES)
        tecs_refuse(reader, node, "the tileset has more than %d tiles", TECS_MAX_TILES);
    else
        tileset->count = (int)count;
}

static void read_picture(tecs_reader *reader, const tecs_node *node, tecs_tiled_tile *tile)
{
    tile->image = tecs_read_image(reader, tecs_node_child(node, "image"));
    int width = tecs_read_int(reader, node, "width", 0, 0, TECS_MAX_TILE_SIDE);
    int height = tecs_read_int(reader, node, "height", 0, 0, TECS_MAX_TILE_SIDE);
    tile->rect = (tecs_rect){tecs_read_int(reader, node, "x", 0, -TECS_MAX_TILE_SIDE, TECS_MAX_TILE_SIDE),
                             tecs_read_int(reader, node, "y", 0, -TECS_MAX_TILE_SIDE, TECS_MAX_TILE_SIDE),
                             width ? width : tile->image.width, height ? height : tile->image.height};
}

static void read_frames(tecs_reader *reader, const tecs_node *animation, const tecs_tiled_tileset *tileset,
                        tecs_tiled_tile *tile)
{
    tecs_tiled_frame *frames = tecs_keep_zeroed(reader, animation, tecs_node_count(animation, "frame"), sizeof *frames);
    tile->frames = frames;
    tile->frame_count = 0;
    for (const tecs_node *node = tecs_node_child(animation, "frame"); node && frames; node = tecs_node_sibling(node)) {
        int id = tecs_read_int(reader, node, "tileid", 0, INT_MIN, INT_MAX);
        double milliseconds = tecs_read_length(reader, node, "duration", 0);
        if (tecs_tileset_tile(tileset, id).id >= 0) // others are left over from a larger image
            frames[tile->frame_count++] = (tecs_tiled_frame){id, milliseconds / 1000};
    }
}

static double numbered(const tecs_tiled_tile *tile, const char *stem, int number)
{
    char name[32];
    snprintf(name, sizeof name, "%s%d", stem, number);
    return tecs_tiled_number(tile->properties, name, -1);
}

// Tiled still plays the animations that The Mana World wrote as properties, in hundredths of a second.
static void read_frames_from_properties(tecs_reader *reader, const tecs_node *node, const tecs_tiled_tileset *tileset,
                                        tecs_tiled_tile *tile)
{
    int count = 0;
    while (numbered(tile, "animation-frame", count) >= 0 && numbered(tile, "animation-delay", count) >= 0)
        count++;
    tecs_tiled_frame *frames = tecs_keep_zeroed(reader, node, (size_t)count, sizeof *frames);
    tile->frames = frames;
    for (int i = 0; frames && i < count; i++) {
        double id = numbered(tile, "animation-frame", i);
        if (id < INT_MAX && tecs_tileset_tile(tileset, (int)id).id >= 0)
            frames[tile->frame_count++] = (tecs_tiled_frame){(int)id, numbered(tile, "animation-delay", i) / 100};
    }
}

// Old JSON files describe a tile in two places, so this adds to what is there.
static void read_tile(tecs_reader *reader, const tecs_node *node, const tecs_tiled_tileset *tileset,
                      tecs_tiled_tile *tile)
{
    tile->class_name = tecs_keep_text(reader, node, tecs_class_of(node, tile->class_name));
    const tecs_node *shapes = tecs_node_child(node, "objectgroup"); // had properties of its own before Tiled 1.1
    tecs_tiled_properties properties =
        tecs_inherit(reader, node, tile->properties, tecs_read_properties(reader, node, ""));
    tile->properties = tecs_inherit(reader, node, properties, tecs_read_properties(reader, shapes, ""));
    if (!tecs_is_atlas(tileset) && tecs_node_child(node, "image"))
        read_picture(reader, node, tile);
    if (shapes)
        tile->shapes = tecs_read_objects(reader, shapes, false, &tile->shape_count);
    if (tecs_node_child(node, "animation"))
        read_frames(reader, tecs_node_child(node, "animation"), tileset, tile);
    else if (!tile->frame_count && tile->properties.count)
        read_frames_from_properties(reader, node, tileset, tile);
}

static int by_id(const void *a, const void *b)
{
    const described_tile *first = a, *second = b;
    return first->id != second->id ? first->id - second->id : first->order - second->order;
}

static void read_tiles(tecs_reader *reader, const tecs_node *parent, tecs_tiled_tileset *tileset)
{
    size_t capacity = tecs_node_count(parent, "tile"), count = 0;
    described_tile *described = tecs_keep_zeroed(reader, parent, capacity, sizeof *described);
    tecs_tiled_tile *tiles = tecs_keep_zeroed(reader, parent, capacity, sizeof *tiles);
    if (!described || !tiles)
        return;
    for (const tecs_node *node = tecs_node_child(parent, "tile"); node; node = tecs_node_sibling(node)) {
        int id = tecs_read_int(reader, node, "id", -1, 0, TECS_TILED_GID_MASK);
        described[count] = (described_tile){id, (int)count, node};
        count += !tecs_is_atlas(tileset) || id < tileset->count; // the rest are left over from a larger image
    }
    qsort(described, count, sizeof *described, by_id);

    // All the ids come first, since an animation may show a later tile.
    int distinct = 0;
    for (size_t i = 0; i < count; i++)
        if (!i || described[i].id != described[i - 1].id)
            tiles[distinct++] = tecs_plain_tile(tileset, described[i].id);
    tileset->tiles = tiles;
    tileset->tile_count = distinct;
    if (!tecs_is_atlas(tileset))
        tileset->count = distinct;
    for (size_t i = 0; i < count && !reader->failed; i++) {
        tiles += described[i].id != tiles->id;
        read_tile(reader, described[i].node, tileset, tiles);
        if (i + 1 == count || described[i + 1].id != tiles->id)
            tiles->properties = tecs_inherit(reader, described[i].node, tiles->properties,
                                             tecs_class_defaults(reader, tiles->class_name));
    }
}

static tecs_point read_anchor(const tecs_node *node, const tecs_tiled_map *map)
{
    static const char *const alignments[] = {"topleft", "top",        "topright", "left",        "center",
                                             "right",   "bottomleft", "bottom",   "bottomright", NULL};
    int alignment = tecs_read_choice(node, "objectalignment", alignments);
    if (alignment < 0)
        return (tecs_point){map->orientation == TECS_TILED_ISOMETRIC ? 0.5 : 0, 1};
    div_t place = div(alignment, 3);
    return (tecs_point){place.rem * 0.5, place.quot * 0.5};
}

static tecs_tiled_tileset read_tileset(tecs_reader *reader, const tecs_node *reference, const char *path)
{
    const tecs_node *node = *path ? tecs_open_document(reader, reference, path, "tileset") : reference;
    if (*path && tecs_node_child(node, "source"))
        tecs_refuse(reader, node, "a tileset file cannot refer to another");
    const tecs_node *offset = tecs_node_child(node, "tileoffset"), *grid = tecs_node_child(node, "grid");
    tecs_tiled_tileset tileset = {
        .name = tecs_read_text(reader, node, "name"),
        .class_name = tecs_read_text(reader, node, "class"),
        .path = tecs_keep_text(reader, reference, path),
        .image = tecs_read_image(reader, tecs_node_child(node, "image")),
        .offset_x = (int)tecs_read_length(reader, offset, "x", 0),
        .offset_y = (int)tecs_read_length(reader, offset, "y", 0),
        .anchor = read_anchor(node, &reader->model->map),
        .fit_grid = strcmp(tecs_node_text(node, "tilerendersize", ""), "grid") == 0,
        .keep_aspect = strcmp(tecs_node_text(node, "fillmode", ""), "preserve-aspect-fit") == 0,
    };
    tileset.tile_width = tecs_read_int(reader, node, "tilewidth", 0, tecs_is_atlas(&tileset), TECS_MAX_TILE_SIDE);
    tileset.tile_height = tecs_read_int(reader, node, "tileheight", 0, tecs_is_atlas(&tileset), TECS_MAX_TILE_SIDE);
    if (strcmp(tecs_node_text(grid, "orientation", ""), "isometric") == 0)
        tileset.shape_grid = (tecs_tiled_cell){tecs_read_int(reader, grid, "width", 0, 1, TECS_MAX_TILE_SIDE),
                                               tecs_read_int(reader, grid, "height", 0, 1, TECS_MAX_TILE_SIDE)};
    tileset.properties = tecs_read_properties(reader, node, tileset.class_name);
    if (tecs_is_atlas(&tileset))
        cut_atlas(reader, node, &tileset);
    read_tiles(reader, node, &tileset);
    return tileset;
}

static bool is_missing(const tecs_reader *reader, const char *path)
{
    if (!*path || reader->restoring)
        return false;
    tecs_stream stream;
    bool opened = tecs_stream_open(&stream, reader->root, path);
    tecs_stream_close(&stream);
    return !opened && tecs_error_code() == TECS_ERROR_NOT_FOUND;
}

// Tiled goes on naming a tileset after its last tile was erased. If the file is gone, this keeps its place in the list
// and claims its gids, as an atlas whose image is that missing file.
static tecs_tiled_tileset stand_in(tecs_reader *reader, const tecs_node *reference, const char *path)
{
    path = tecs_keep_text(reader, reference, path);
    tecs_check(reader, reference,
               !reader->failed && tecs_note_missing(reader, reference, path, true) &&
                   ARRAY_PUSH(reader->model->files, path));
    return (tecs_tiled_tileset){.name = "",
                                .class_name = "",
                                .path = path,
                                .image.path = path,
                                .tile_width = 1,
                                .tile_height = 1,
                                .columns = 1,
                                .count = GENEROUS_COUNT};
}

static void add_tileset(tecs_reader *reader, const tecs_node *reference, uint32_t first_gid)
{
    tecs_model *model = reader->model;
    tecs_path room;
    const char *path = tecs_resolve(reader, tecs_node_child(reference, "source"), &room);
    const tecs_tiled_tileset *known = tecs_catalog_find(&reader->tilesets, path);
    tecs_tiled_tileset tileset = known                      ? *known
                                 : is_missing(reader, path) ? stand_in(reader, reference, path)
                                                            : read_tileset(reader, reference, path);
    tileset.first_gid = first_gid;
    if (*path && !known)
        tecs_catalog_add(reader, reference, &reader->tilesets, tileset.path, &tileset, sizeof tileset);
    uint32_t end = first_gid + (uint32_t)tecs_id_end(&tileset);
    if (model->tilesets.count == TECS_MAX_TILESETS)
        tecs_refuse(reader, reference, "the map has more than %d tilesets", TECS_MAX_TILESETS);
    if (end > TECS_MAX_GID)
        tecs_refuse(reader, reference, "the tileset's gids reach %u, but must stay below %d", end - 1, TECS_MAX_GID);
    if (reader->failed || !tecs_check(reader, reference, ARRAY_PUSH(model->tilesets, tileset)))
        return;
    tecs_tiled_tileset *place = &model->tilesets.at[model->tilesets.count - 1];
    for (; place > model->tilesets.at && place[-1].first_gid > first_gid; place--)
        place[0] = place[-1];
    *place = tileset;
    model->gid_end = end > model->gid_end ? end : model->gid_end;
    model->map.tilesets = model->tilesets.at;
    model->map.tileset_count = (int)model->tilesets.count;
}

void tecs_read_tilesets(tecs_reader *reader, const tecs_node *map)
{
    for (const tecs_node *node = tecs_node_child(map, "tileset"); node && !reader->failed;
         node = tecs_node_sibling(node))
        add_tileset(reader, node, tecs_read_int(reader, node, "firstgid", 0, 1, TECS_TILED_GID_MASK));
    reader->listed_gid_end = reader->model->gid_end;
}

uint32_t tecs_template_first_gid(tecs_reader *reader, const tecs_node *reference)
{
    tecs_path room;
    const char *path = tecs_resolve(reader, tecs_node_child(reference, "source"), &room);
    if (!*path)
        tecs_refuse(reader, reference, "a template's tileset must be a file of its own");
    const tecs_tiled_tileset *known = tecs_catalog_find(&reader->tilesets, path);
    if (known)
        return known->first_gid;
    uint32_t first_gid = reader->model->gid_end;
    add_tileset(reader, reference, first_gid);
    return first_gid;
}
