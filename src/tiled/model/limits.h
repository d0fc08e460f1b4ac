// What a map may hold; docs/limits.md has the same. Whatever would take much memory is checked before it does.
#pragma once

enum {
    TECS_MAX_FILE_MIB = 512,
    TECS_MAX_NODES = 1 << 24,       // elements and attributes of one file
    TECS_MAX_DEPTH = 200,           // of nested elements
    TECS_MAX_PAYLOAD_MIB = 128,     // of data that must be held whole before it is used
    TECS_MAX_LAYER_CELLS = 1 << 26, // 8192 x 8192
    TECS_MAX_BLOCKS = 1 << 20,      // of 16x16 cells, in all layers
    TECS_MAX_SPRITES = 1 << 22,     // cells that no chunk can show
    TECS_MAX_CELL = 1 << 24,        // cells lie within this distance of the origin
    TECS_MAX_PIXELS = 1 << 28,      // for any length or position
    TECS_MAX_TILE_SIDE = 1 << 16,
    TECS_MAX_IMAGE_SIDE = 1 << 14,
    TECS_MAX_LAYERS = 4096,
    TECS_MAX_TILESETS = 4096,
    TECS_MAX_TILES = 1 << 20, // in one tileset
    TECS_MAX_GID = 1 << 24,
    TECS_MAX_PROPERTIES = 10000, // of one thing; of a class, with those of the classes in it
    TECS_MAX_CLASS_DEPTH = 32,
    TECS_MAX_PARTS = 1 << 16, // maps in a world
};
