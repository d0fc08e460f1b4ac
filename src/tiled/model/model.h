// A map in memory: the public view, and what owns it. Nothing in this folder knows of the ECS or of OpenGL.
#pragma once

#include "base/arena.h"
#include "base/span.h"
#include "files/root.h"
#include "tiled/model/cells.h"
#include "tiled/model/missing_images.h"

// In `owners`, beside the tileset's index plus one.
enum {
    TECS_OWNER_SPRITE = 0x8000, // no chunk can show the tile: it is animated, from a collection, or sorted by itself
    TECS_OWNER_BOXED = 0x4000,  // fitted into its cell with room to spare, which a chunk cannot flip diagonally
};

typedef struct tecs_listed_object {
    int layer;
    const tecs_tiled_object *object;
} tecs_listed_object;

enum {
    TECS_RECENT_EDITS = 256
};

typedef struct tecs_recent_edit {
    uint32_t revision; // of the map, after the edit
    tecs_tiled_cell cell;
} tecs_recent_edit;

typedef struct tecs_model {
    tecs_tiled_map map; // first, so that the model can be found from it
    ARRAY(tecs_tiled_tileset) tilesets;
    ARRAY(tecs_tiled_layer) layers;
    ARRAY(tecs_tiled_part) parts;
    ARRAY(const char *) problems;
    ARRAY(const char *) files; // every file that went into it, images included
    tecs_missing_images missing;

    // For each gid below `gid_end`, 0 if no tileset holds it. No cell holds such a gid.
    uint16_t *owners;
    uint32_t gid_end;
    uint32_t first_gap; // the lowest gid above 0 that no tileset holds
    bool *chunked;      // for each tileset: chunks show all of its tiles, however flipped

    ARRAY(tecs_listed_object) objects; // the first of each id
    tecs_index objects_by_id;

    tecs_index misstated_widths; // from the hash of an image's path to the width that the files wrongly give it
    tecs_arena arena;

    tecs_recent_edit recent_edits[TECS_RECENT_EDITS]; // by revision, for what catches up with the cells later
} tecs_model;

// NULL with "file:line: cause" if the map cannot be used.
tecs_model *tecs_model_read(const tecs_root *root, const char *path);
void tecs_model_free(tecs_model *model);

// The index plus one of the tileset whose chunk shows the gid; TECS_OWNER_SPRITE; or 0 if there is no such tile.
static inline uint16_t tecs_model_owner(const tecs_model *model, uint32_t gid)
{
    uint32_t id = gid & TECS_TILED_GID_MASK;
    uint16_t owner = id < model->gid_end ? model->owners[id] : 0;
    if (__builtin_expect(owner < TECS_OWNER_BOXED, 1))
        return owner;
    return owner & TECS_OWNER_SPRITE || gid & TECS_TILED_FLIP_D ? TECS_OWNER_SPRITE : owner & ~TECS_OWNER_BOXED;
}

const tecs_listed_object *tecs_model_object(const tecs_model *model, int id); // or NULL

// Both fail if too many cells would each be an entity.
typedef struct tecs_sprite_counter {
    const tecs_model *model;
    size_t sprites;
} tecs_sprite_counter;
tecs_gids_fn tecs_count_sprites;
bool tecs_check_sprites(const tecs_model *model);

bool tecs_all_chunked(const tecs_model *model); // no tile needs an entity of its own

// A tile by its id in the tileset: with all that the file says of it, or id -1; and with only its picture.
tecs_tiled_tile tecs_tileset_tile(const tecs_tiled_tileset *tileset, int id);
tecs_tiled_tile tecs_plain_tile(const tecs_tiled_tileset *tileset, int id);

int tecs_id_end(const tecs_tiled_tileset *tileset); // its ids lie below this

// The gids of the tileset of that index lie below this.
uint32_t tecs_tileset_end(const tecs_model *model, int index);

// Empties the cells whose gid no tileset holds or that lie at `gid_end` or above. Returns how many, and the first.
typedef struct tecs_invalid_gid {
    tecs_tiled_cell cell;
    uint32_t gid;
} tecs_invalid_gid;
size_t tecs_clear_invalid_gids(const tecs_model *model, tecs_tiled_cells *cells, uint32_t gid_end,
                               tecs_invalid_gid *first);

double tecs_parse_number(const char *text, char **end); // strtod, whatever the locale
