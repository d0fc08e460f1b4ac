// Images as assets: their pixels, their material maps, and what snapshots keep of them.
#pragma once

#include "assets/bitmap.h"
#include "assets/registry.h"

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
    uint8_t absent_companions;     // a bit for each plane whose file was just looked for in vain
    uint32_t wanted_on_gpu; // the revision at which it was preloaded, so that no frame has to upload a whole level
    bool resized;           // since it was last acquired, so the grids that are cut from it must be cut again
    uint32_t maps[PLANE_COUNT];
    ARRAY(float) occluders;
    uint32_t form_revision; // when its size, sampling, maps or occluders last changed

    // What did not come from its file, and so goes into snapshots.
    bool uploaded; // the pixels
    bool embedded; // the pixels, which a map uploaded
    bool has_own_maps, has_own_occluders;
    tecs_buffer png; // the pixels as they were last saved; empty once they change
} tecs_image_record;

extern tecs_assets tecs_images;

// The image that supplies a plane, or NULL if there is none of the right size.
const tecs_image_record *tecs_image_plane(const tecs_image_record *image, tecs_plane plane);

// The image takes ownership of the pixels, and makes its colour key transparent if it has one.
void tecs_image_set_pixels(tecs_image_record *image, tecs_bitmap bitmap);
void tecs_image_set_uploaded_pixels(tecs_image_record *image, tecs_bitmap bitmap, bool embedded);
bool tecs_image_fits_map(const tecs_image_record *image, const tecs_image_record *map);
bool tecs_image_put_maps(tecs_image_record *image, const uint32_t maps[PLANE_COUNT]); // and keeps them loaded
bool tecs_image_put_occluders(tecs_image handle, const float *heights, size_t count); // from a map, and not saved
void tecs_image_put_sampling(tecs_image_record *image, tecs_filter filter, tecs_address address);

// As the public functions, but the images stay loaded for as long as `uses` does. If that is NULL the game holds them.
tecs_image tecs_image_use(tecs_world *world, tecs_asset_uses *uses, const char *path, bool keyed, uint32_t key);
bool tecs_image_use_all(tecs_world *world, tecs_asset_uses *uses, const char *const *paths, size_t count,
                        tecs_image *images);
tecs_image tecs_image_use_upload(tecs_world *world, tecs_asset_uses *uses, const tecs_image_options *options);
tecs_image tecs_image_acquire(tecs_world *world, tecs_asset_uses *uses, tecs_image_record *image); // reports a NULL

tecs_image_record *tecs_image_load_file(tecs_world *world, const char *path); // with no user yet; NULL after tecs_fail

// ---- For loading in the background. A colour key is 0xffrrggbb, or 0 if there is none. ----

typedef struct tecs_decoded_image {
    tecs_bitmap bitmap;
    uint8_t absent_companions;
} tecs_decoded_image;

bool tecs_find_companion(const tecs_root *root, const char *path, tecs_plane plane, tecs_path *found); // on any thread
bool tecs_image_is_loaded(const tecs_world *world, const char *path, uint32_t color_key);

// Gives the file's image these pixels. NULL if there are none, or if it is loaded already.
tecs_image_record *tecs_image_adopt(tecs_world *world, const char *path, uint32_t color_key,
                                    tecs_decoded_image *decoded);

void tecs_image_upload_ahead(tecs_image handle); // in the next frame, whether or not it is drawn
uint64_t tecs_pixels_uploaded_ahead(void);       // by all such calls

// The functions of the kind, in image_file.c and image_snapshot.c.
bool tecs_image_read(tecs_world *world, void *record, const char *path);
bool tecs_image_recreate(tecs_world *world, void *record);
int tecs_image_after_reload(tecs_world *world, void *record, const char *path);
bool tecs_image_write_definition(void *record, tecs_buffer *out);
bool tecs_image_read_definition(tecs_world *world, void *record, tecs_span *from);
