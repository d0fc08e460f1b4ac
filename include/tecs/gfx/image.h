// Images. Like fonts and materials they belong to the process, are known by name, and need no OpenGL context.
// Where a function here takes a world, that is only to report a failure to, and may be NULL.
#pragma once

#include <tecs/ecs/world.h>

TECS_BEGIN_C

TECS_HANDLE(tecs_image);

typedef enum tecs_filter {
    TECS_NEAREST,
    TECS_LINEAR,
} tecs_filter;

// What a sprite shows where its region reaches past the image.
typedef enum tecs_address {
    TECS_CLAMP,
    TECS_REPEAT,
    TECS_MIRROR,
} tecs_address;

// Reads a PNG, JPEG, BMP or GIF, once for each path. For art.png it also reads the material maps art_n.png, art_e.png
// and art_orm.png, where they exist.
tecs_image tecs_image_load(tecs_world *world, const char *path);
tecs_image tecs_image_load_keyed(tecs_world *world, const char *path, uint32_t rgb);  // 0xRRGGBB becomes transparent
tecs_image tecs_image_load_as(tecs_world *world, const char *path, const char *name); // known by `name`, not its path

// Loads many, decoding them on all cores. `images` gets their handles, and may be NULL. False if any failed.
bool tecs_image_load_all(tecs_world *world, const char *const *paths, size_t count, tecs_image *images);

typedef struct tecs_image_options {
    const char *name; // a name in use keeps its handle, and gets the new pixels
    int width, height;
    const void *pixels; // RGBA with straight alpha, top row first; copied

    const void *file; // in place of those three: the bytes of an image file
    size_t file_size;

    bool keyed;
    uint32_t key; // 0xRRGGBB
    tecs_filter filter;
    tecs_address address;
} tecs_image_options;

#define tecs_image_upload(world, ...) tecs_image_upload_raw(world, TECS_OPTIONS_(tecs_image_options, __VA_ARGS__))
tecs_image tecs_image_upload_raw(tecs_world *world, const tecs_image_options *options);

typedef struct tecs_material_maps {
    tecs_image normal;   // tangent space, green up
    tecs_image emission; // colour, and strength in alpha
    tecs_image orm;      // occlusion, roughness, metallic
} tecs_material_maps;

// Each map is as large as the image, or zero for the neutral one.
bool tecs_image_set_material_maps(tecs_world *world, tecs_image image, tecs_material_maps maps);
bool tecs_image_set_sampling(tecs_world *world, tecs_image image, tecs_filter filter, tecs_address address);

// For a tileset: the Occluder2D height of each tile, from the first. 0 casts no shadow.
bool tecs_image_set_occluders(tecs_world *world, tecs_image image, const float *heights, size_t count);

typedef struct tecs_image_info {
    const char *name; // NULL if there is no such image
    int width, height;
    const uint8_t *pixels; // NULL while it has none; it then draws white
    tecs_material_maps maps;
} tecs_image_info;

tecs_image_info tecs_image_describe(tecs_image handle);
tecs_image tecs_image_find(const char *name);    // zero if the name is unknown
tecs_image tecs_image_reserve(const char *name); // the name's handle, whether or not it has pixels yet

// Frees the image, however often it was loaded, as soon as no sheet, map or other image uses it. The handle stays its
// own, and draws white until the image is loaded again.
void tecs_image_unload(tecs_image handle);
void tecs_image_release(tecs_image handle); // the same at once, whatever uses it

// Reads a saved file again into every image, sheet, font and material that came from it, and returns how many did. If
// the file is broken they stay as they were, and the result is -1.
int tecs_gfx_reload(tecs_world *world, const char *path);

// RGBA with straight alpha, top row first.
bool tecs_png_write(const char *path, const uint8_t *pixels, int width, int height);

TECS_END_C
