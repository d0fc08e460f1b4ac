// A Tiled map as plain data. Indices, cells and tile ids count from 0, lengths are pixels, and colours are 0xAARRGGBB.
// No text is ever NULL, and paths count from the game's root.
#pragma once

#include <tecs/base.h>

TECS_BEGIN_C

// A cell holds a gid: 0, or a tileset's `first_gid` plus a tile's id, and any of these flags.
#define TECS_TILED_FLIP_H 0x80000000U
#define TECS_TILED_FLIP_V 0x40000000U
#define TECS_TILED_FLIP_D 0x20000000U   // swaps the axes, before the other flips; on a hexagonal map, turns 60 degrees
#define TECS_TILED_TURN_120 0x10000000U // on a hexagonal map
#define TECS_TILED_GID_MASK 0x0fffffffU

typedef tecs_point tecs_tiled_point;
typedef tecs_rect tecs_tiled_rect;

typedef struct tecs_tiled_cell {
    int x, y;
} tecs_tiled_cell;

// ---- Properties ----

typedef enum tecs_tiled_type {
    TECS_TILED_STRING,
    TECS_TILED_INT,
    TECS_TILED_FLOAT,
    TECS_TILED_BOOL,
    TECS_TILED_COLOR,
    TECS_TILED_FILE,
    TECS_TILED_OBJECT,
    TECS_TILED_CLASS,
    TECS_TILED_LIST,
} tecs_tiled_type;

// What is set on a thing itself, then what it inherits from its template, its tile and its class.
typedef struct tecs_tiled_properties {
    const struct tecs_tiled_property *at;
    int count;
} tecs_tiled_properties;

typedef struct tecs_tiled_property {
    const char *name;
    tecs_tiled_type type;
    const char *type_name;         // of a class or an enum
    const char *text;              // the value as written; of a file, its path
    double number;                 // of an int, a float, a bool, a colour, or an object's id
    tecs_tiled_properties members; // of a class; of a list, its nameless items
} tecs_tiled_property;

const tecs_tiled_property *tecs_tiled_find(tecs_tiled_properties properties, const char *name); // or NULL
const char *tecs_tiled_text(tecs_tiled_properties properties, const char *name, const char *otherwise);
double tecs_tiled_number(tecs_tiled_properties properties, const char *name, double otherwise);
bool tecs_tiled_bool(tecs_tiled_properties properties, const char *name, bool otherwise);

// ---- Objects ----

typedef enum tecs_tiled_shape {
    TECS_TILED_RECTANGLE,
    TECS_TILED_ELLIPSE,
    TECS_TILED_CAPSULE,
    TECS_TILED_POINT,
    TECS_TILED_POLYGON,
    TECS_TILED_POLYLINE,
    TECS_TILED_TEXT,
    TECS_TILED_TILE,
} tecs_tiled_shape;

typedef struct tecs_tiled_label {
    const char *text, *font_family, *horizontal_align, *vertical_align;
    int pixel_size;
    uint32_t color;
    bool wrap, bold, italic, underline, strikeout, kerning;
} tecs_tiled_label;

typedef struct tecs_tiled_object {
    int id;
    const char *name, *class_name;
    tecs_tiled_shape shape;
    double x, y, width, height; // as Tiled shows them; see tecs_tiled_object_to_world
    double rotation;            // clockwise about x, y, in degrees
    float opacity;
    bool visible;
    uint32_t gid;             // of a tile object
    const tecs_point *points; // of a polygon or polyline, relative to x, y
    int point_count;
    const tecs_tiled_label *label; // of a text object; otherwise NULL
    tecs_tiled_properties properties;
} tecs_tiled_object;

// ---- Tilesets ----

typedef struct tecs_tiled_image {
    const char *path;     // empty if there is no image; of an embedded one, a name
    int width, height;    // of the picture itself, whatever the map says
    uint32_t color_key;   // drawn as transparent; 0 if there is none
    const uint8_t *bytes; // of an embedded image, its file
    size_t size;
} tecs_tiled_image;

typedef struct tecs_tiled_frame {
    int id;
    double duration; // seconds
} tecs_tiled_frame;

typedef struct tecs_tiled_tile {
    int id;
    const char *class_name;
    tecs_tiled_image image;          // the tileset's, unless that is a collection
    tecs_rect rect;                  // within the image
    const tecs_tiled_object *shapes; // for collision, from the tile's top-left corner
    const tecs_tiled_frame *frames;
    int shape_count, frame_count;
    tecs_tiled_properties properties;
} tecs_tiled_tile;

typedef struct tecs_tiled_tileset {
    const char *name, *class_name;
    const char *path; // empty if it is embedded
    uint32_t first_gid;
    tecs_tiled_image image; // without one, it is a collection, and its ids may have gaps
    int tile_width, tile_height, spacing, margin, columns, count;
    int offset_x, offset_y;
    tecs_point anchor;            // of its tile objects, as fractions of their size from the top left
    bool fit_grid, keep_aspect;   // tilerendersize="grid", fillmode="preserve-aspect-fit"
    tecs_tiled_cell shape_grid;   // if its collision shapes are drawn on an isometric grid, that grid's size
    const tecs_tiled_tile *tiles; // by rising id: those that the file describes
    int tile_count;
    tecs_tiled_properties properties;
} tecs_tiled_tileset;

// ---- Layers ----

typedef enum tecs_tiled_layer_kind {
    TECS_TILED_TILES,
    TECS_TILED_OBJECTS,
    TECS_TILED_IMAGE,
    TECS_TILED_GROUP,
} tecs_tiled_layer_kind;

typedef enum tecs_tiled_blend {
    TECS_TILED_NORMAL,
    TECS_TILED_ADD,
    TECS_TILED_MULTIPLY,
    TECS_TILED_SCREEN,
    TECS_TILED_OVERLAY,
    TECS_TILED_DARKEN,
    TECS_TILED_LIGHTEN,
    TECS_TILED_COLOR_DODGE,
    TECS_TILED_COLOR_BURN,
    TECS_TILED_HARD_LIGHT,
    TECS_TILED_SOFT_LIGHT,
    TECS_TILED_DIFFERENCE,
    TECS_TILED_EXCLUSION,
} tecs_tiled_blend;

// Visibility, offset, parallax, opacity and tint include those of the groups around the layer.
typedef struct tecs_tiled_layer {
    int id;
    const char *name, *class_name;
    tecs_tiled_layer_kind kind;
    const struct tecs_tiled_layer *group; // or NULL
    bool visible;
    tecs_point offset, parallax;
    float opacity, tint[4]; // red, green, blue and alpha, from 0 to 1
    tecs_tiled_blend blend;
    tecs_tiled_properties properties;
    bool y_sort; // by its `ySort` property: the tiles are ordered among whatever else has their z
    int z;       // above the map's: its index plus one, or with `y_sort` that of such a layer or the objects above it

    tecs_rect area;                 // in cells; on an infinite map, around the 16x16 regions that were ever used
    struct tecs_tiled_cells *cells; // private

    const tecs_tiled_object *objects;
    int object_count;
    bool top_down; // objects are drawn by rising y, not in their order

    tecs_tiled_image image;
    bool repeat_x, repeat_y;
} tecs_tiled_layer;

// ---- Maps ----

typedef enum tecs_tiled_orientation {
    TECS_TILED_ORTHOGONAL,
    TECS_TILED_ISOMETRIC,
    TECS_TILED_STAGGERED,
    TECS_TILED_HEXAGONAL,
    TECS_TILED_OBLIQUE,
} tecs_tiled_orientation;

// One of the maps of a .world file.
typedef struct tecs_tiled_part {
    const char *path;
    tecs_rect rect;
} tecs_tiled_part;

// A .world file is a map with parts and without layers.
typedef struct tecs_tiled_map {
    const char *path, *class_name;
    tecs_tiled_orientation orientation;
    int width, height; // in cells
    int tile_width, tile_height;
    bool infinite;
    bool draws_leftward, draws_upward; // the render order
    bool stagger_x, stagger_even;
    int hex_side, skew_x, skew_y;
    tecs_point parallax_origin;
    uint32_t background; // 0 if there is none
    tecs_tiled_properties properties;

    const tecs_tiled_tileset *tilesets; // by rising `first_gid`; after the map's own, those that only templates use
    const tecs_tiled_layer *layers;     // bottom first, without the groups
    const tecs_tiled_part *parts;
    const char *const *problems; // faults that did not keep it from loading, as "file:line: cause"
    int tileset_count, layer_count, part_count, problem_count;
    uint32_t revision; // rises with every edit, reload and restore
} tecs_tiled_map;

// Each finds the first of that name; an index is -1 if there is none, and a pointer NULL.
int tecs_tiled_layer_named(const tecs_tiled_map *map, const char *name);
int tecs_tiled_tileset_named(const tecs_tiled_map *map, const char *name);
const tecs_tiled_object *tecs_tiled_object_named(const tecs_tiled_map *map, const char *name);
const tecs_tiled_object *tecs_tiled_object_by_id(const tecs_tiled_map *map, int id);

uint32_t tecs_tiled_get_tile(const tecs_tiled_map *map, int layer, int x, int y);         // 0 also outside the map
uint32_t tecs_tiled_gid(const tecs_tiled_map *map, int tileset, int id);                  // 0 if there is no such tile
const tecs_tiled_tileset *tecs_tiled_tileset_of(const tecs_tiled_map *map, uint32_t gid); // or NULL
tecs_tiled_tile tecs_tiled_tile_of(const tecs_tiled_map *map, uint32_t gid); // with id -1 if there is no such tile

// ---- Coordinates: "world" is pixels from the map's origin, before any layer's offset ----

tecs_tiled_cell tecs_tiled_world_to_tile(const tecs_tiled_map *map, double x, double y);
tecs_point tecs_tiled_tile_to_world(const tecs_tiled_map *map, int x, int y); // the top left of the cell's box
tecs_point tecs_tiled_tile_center(const tecs_tiled_map *map, int x, int y);
tecs_point tecs_tiled_object_to_world(const tecs_tiled_map *map, double x, double y);
tecs_rect tecs_tiled_bounds(const tecs_tiled_map *map); // of the cells, image layers and parts, offsets included

TECS_END_C
