// Aseprite's own files, .aseprite and .ase. Such a file is an image, which holds its frames in rows with their layers
// flattened, and also the sheet that describes that image. All of this may run on any thread.
#pragma once

#include "assets/aseprite.h"
#include "assets/aseprite_blend.h"
#include "assets/bitmap.h"

enum {
    MAX_DOCUMENT_PIXELS = 60 * 1000 * 1000, // in all frames together, in one cel, and in all tilesets together
    MAX_GROUP_DEPTH = 32,
    NO_GROUP = -1,
};

typedef struct tecs_ase_layer {
    bool shown; // it is no reference layer, and is visible, as are the groups around it
    bool is_background, is_group, is_tilemap;
    int group;    // the layer that it is blended into first, or NO_GROUP
    int position; // among the layers that are blended into the same thing
    int children;
    tecs_layer_blend blend;
    uint8_t opacity;
    uint32_t tileset_id;
} tecs_ase_layer;

// Pixels or tiles, as they lie in the file.
typedef struct tecs_ase_image {
    tecs_span data;
    int width, height;
    bool compressed;
    bool linked;                                       // several cels show it
    uint32_t tile_mask, flip_x, flip_y, flip_diagonal; // the bits of a tilemap's cells
} tecs_ase_image;

typedef struct tecs_ase_cel {
    int layer, x, y, z_index;
    uint8_t opacity;
    uint32_t image;
} tecs_ase_cel;

typedef struct tecs_ase_tileset {
    tecs_span data; // compressed; the tiles lie one below the other
    uint32_t count;
    int width, height;
    bool first_is_empty, is_external;
} tecs_ase_tileset;

typedef struct tecs_ase_palette {
    tecs_rgba colors[256];
} tecs_ase_palette;

typedef struct tecs_ase_frame {
    uint32_t first_cel, end_cel, palette;
    int milliseconds;
} tecs_ase_frame;

// It points into the file's bytes, and has only the cels of layers that are shown.
typedef struct tecs_ase {
    int width, height, columns, rows;
    int pixel_size; // in bytes: 4 for RGBA, 2 for grayscale, 1 for indexed
    uint8_t transparent_index;
    bool blends_groups; // a group has an opacity and a blend mode of its own
    ARRAY(tecs_ase_layer) layers;
    ARRAY(tecs_ase_frame) frames;
    ARRAY(tecs_ase_cel) cels;
    ARRAY(tecs_ase_image) images;
    ARRAY(tecs_ase_tileset) tilesets; // by id
    ARRAY(tecs_ase_palette) palettes;
    tecs_aseprite sheet; // tags and slices
} tecs_ase;

bool tecs_is_ase(const void *file, size_t size);
bool tecs_ase_parse(tecs_ase *document, const void *file, size_t size); // into a {0}; inflates nothing
void tecs_ase_free(tecs_ase *document);

// The errors of these begin with the path.
bool tecs_ase_describe(tecs_aseprite *sheet, const char *path, const tecs_buffer *file); // into a {0}
tecs_bitmap tecs_ase_flatten(const char *path, const void *file, size_t size);           // in aseprite_flatten.c
