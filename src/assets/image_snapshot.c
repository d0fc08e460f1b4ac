// What a snapshot holds of an image that is more than a file under its own path.
#include "assets/image.h"
#include "assets/png.h"
#include "assets/sheet.h"
#include "assets/snapshot.h"
#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

// The plugin makes its images again in every process, so the pixels of large ones would only swell the saves.
enum {
    MAX_ALWAYS_SAVED_PIXELS = 256 * 256
};

typedef enum image_source {
    FROM_FILE,
    FROM_GAME,
    FROM_MAP,
} image_source;

// The header is followed by the file's path or "", the saved names of its own maps, its own occluders, and a PNG if the
// pixels are saved.
typedef struct image_header {
    uint8_t source, filter, address, keyed;
    uint32_t key;
    uint16_t has_own_maps, has_own_occluders;
    uint32_t occluder_count;
} image_header;

// ---- Saving ----

static bool has_definition(const tecs_image_record *image)
{
    const char *path = image->asset.path;
    if (image->uploaded)
        return true;
    if (!path) // not loaded yet, or pieced together for a sheet
        return false;
    bool has_own_name =
        strncmp(image->asset.name, path, strlen(path)) != 0 || (image->asset.name[strlen(path)] && !image->keyed);
    return has_own_name || image->asset.changed || image->has_own_maps || image->has_own_occluders || image->filter ||
           image->address;
}

static bool put_pixels(tecs_image_record *image, tecs_buffer *out)
{
    if (!image->png.size && !tecs_png_encode(&image->png, image->pixels, image->width, image->height))
        return false;
    return tecs_buffer_append(out, image->png.data, image->png.size);
}

bool tecs_image_write_definition(void *record, tecs_buffer *out)
{
    tecs_image_record *image = record;
    if (!has_definition(image))
        return true;
    image_header header = {
        .source = image->embedded   ? FROM_MAP
                  : image->uploaded ? FROM_GAME
                                    : FROM_FILE,
        .filter = image->filter,
        .address = image->address,
        .keyed = image->keyed,
        .key = image->key,
        .has_own_maps = image->has_own_maps,
        .has_own_occluders = image->has_own_occluders,
        .occluder_count = image->has_own_occluders ? image->occluders.count : 0,
    };
    bool ok = tecs_buffer_append(out, &header, sizeof header) &&
              tecs_append_text(out, image->uploaded ? "" : image->asset.path);
    for (tecs_plane plane = PLANE_NORMAL; ok && image->has_own_maps && plane < PLANE_COUNT; plane++)
        ok = tecs_definition_put_asset(out, tecs_asset_at(&tecs_images, image->maps[plane]));
    if (ok && header.occluder_count)
        ok = tecs_buffer_append(out, image->occluders.at, header.occluder_count * sizeof(float));
    bool needs_pixels =
        image->asset.changed || image->embedded || image->width * image->height <= MAX_ALWAYS_SAVED_PIXELS;
    return ok && (!image->uploaded || !needs_pixels || put_pixels(image, out));
}

// ---- Restoring ----

static bool take_maps(tecs_world *world, tecs_image_record *image, tecs_span *from)
{
    uint32_t maps[PLANE_COUNT] = {0};
    for (tecs_plane plane = PLANE_NORMAL; plane < PLANE_COUNT; plane++) {
        const char *name;
        if (!tecs_definition_take_text(from, &name))
            return false;
        const tecs_asset *map = *name ? tecs_asset_restore(world, &tecs_images, name) : NULL;
        if (*name && !map)
            return false;
        maps[plane] = map ? map->id : 0;
    }
    image->has_own_maps = true;
    return tecs_image_put_maps(image, maps);
}

static bool take_occluders(tecs_image_record *image, tecs_span *from, size_t count)
{
    size_t size = count * sizeof(float), left = from->left;
    float *heights = tecs_malloc((size < left ? size : left) + 1);
    bool taken = (heights || tecs_out_of_memory(NULL)) && tecs_definition_take(from, heights, size) &&
                 tecs_image_put_occluders((tecs_image){image->asset.id}, heights, count);
    tecs_free(heights);
    image->has_own_occluders = taken;
    return taken;
}

static bool take_file(tecs_world *world, tecs_image_record *image, const char *path)
{
    if (!image->uploaded && tecs_asset_came_from(&image->asset, world, path))
        return true;
    if (!tecs_asset_set_origin(&image->asset, world, path) || !tecs_asset_recreate(world, &image->asset))
        return false;
    image->seeks_companions = true;
    return tecs_image_after_reload(world, image, path) >= 0;
}

static bool take_pixels(tecs_image_record *image, const tecs_span *from, image_source source)
{
    if (!from->left)
        return tecs_fail("its pixels were left for the game's plugin to upload");
    tecs_bitmap bitmap = tecs_bitmap_decode(image->asset.name, from->at, from->left);
    if (!bitmap.pixels)
        return false;
    tecs_image_set_uploaded_pixels(image, bitmap, source == FROM_MAP);
    image->asset.held |= source == FROM_GAME; // there is no file to revive it from
    return true;
}

bool tecs_image_read_definition(tecs_world *world, void *record, tecs_span *from)
{
    tecs_image_record *image = record;
    image_header header;
    const char *path;
    if (!tecs_definition_take(from, &header, sizeof header) || !tecs_definition_take_text(from, &path) ||
        (header.has_own_maps && !take_maps(world, image, from)) ||
        (header.has_own_occluders && !take_occluders(image, from, header.occluder_count)))
        return false;
    image->asset.digest = tecs_hash_text(path);
    image->keyed = header.keyed;
    image->key = header.key;
    tecs_image_put_sampling(image, header.filter == TECS_LINEAR ? TECS_LINEAR : TECS_NEAREST,
                            header.address <= TECS_MIRROR ? header.address : TECS_CLAMP);
    bool taken = header.source == FROM_FILE ? take_file(world, image, path) : take_pixels(image, from, header.source);
    return taken && tecs_grids_recut((tecs_image){image->asset.id});
}
