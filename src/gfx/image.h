#pragma once

#include "gfx/asset.h"
#include "gfx/bitmap.h"

#include <tecs/gfx/image.h>

// An image's colours, and its material maps.
typedef enum tecs_plane {
    PLANE_COLOR,
    PLANE_NORMAL,
    PLANE_EMISSION,
    PLANE_ORM,
    PLANE_COUNT,
} tecs_plane;

typedef struct tecs_image_record {
    tecs_asset asset;
    int width, height;
    uint8_t *pixels;
    tecs_filter filter;
    tecs_address address;
    bool keyed;
    uint32_t key;
    bool seeks_companions, queued; // for decoding
    uint32_t maps[PLANE_COUNT];
    ARRAY(float) occluders;
    uint32_t form_revision; // of all but the pixels' values
} tecs_image_record;

extern tecs_assets tecs_images;

// The image that supplies a plane, or NULL if there is none of the right size.
const tecs_image_record *tecs_image_plane(const tecs_image_record *image, tecs_plane plane);

// The pixels become the image's, without its colour key if it has one.
void tecs_image_take(tecs_image_record *image, tecs_bitmap bitmap, tecs_filter filter, tecs_address address);
bool tecs_image_fits_map(const tecs_image_record *image, const tecs_image_record *map);
void tecs_image_reform(tecs_image_record *image); // notes a change of more than pixels

int tecs_images_reload(tecs_world *world, const char *path);
uint32_t tecs_image_named(const char *name, void *world); // for snapshots: loads it if need be
