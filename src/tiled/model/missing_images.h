// The images of a map that could not be read. As in Tiled, that is a fault only once something visible shows one.
// A tileset whose own file is missing counts as such an image, but no layer may use it, since its tiles may be solid.
#pragma once

#include "base/array.h"
#include "base/index.h"

#include <tecs/tiled/map.h>

typedef struct tecs_missing_image {
    const char *path;
    const char *error; // "file:line: path: cause"
    tecs_error_kind code;
    bool is_tileset;
} tecs_missing_image;

// Starts as {0}. It does not own the texts.
typedef struct tecs_missing_images {
    ARRAY(tecs_missing_image) list;
    tecs_index by_path;
    uint32_t *by_gid; // the place in the list plus one, or 0; NULL while the list is empty
} tecs_missing_images;

struct tecs_model;

bool tecs_missing_images_add(tecs_missing_images *missing, tecs_missing_image image);
bool tecs_missing_images_index_tiles(struct tecs_model *model); // once it has all its tilesets
void tecs_missing_images_free(tecs_missing_images *missing);

bool tecs_image_is_missing(const struct tecs_model *model, const char *path);

// These fail with the error of a missing image that the tile, or anything in the map, needs.
bool tecs_check_tile_image(const struct tecs_model *model, uint32_t gid, bool visible);
bool tecs_check_needed_images(const struct tecs_model *model);
