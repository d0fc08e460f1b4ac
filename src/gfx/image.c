// Images in memory.
#include "gfx/image.h"

#include <stb_image.h>
#include <string.h>

tecs_assets tecs_images = {.record_size = sizeof(tecs_image_record)};

static void free_image(void *record)
{
    tecs_image_record *image = record;
    free(image->pixels);
    free(image->occluders.at);
}

__attribute__((destructor(101))) static void free_images(void)
{
    tecs_assets_free(&tecs_images, free_image);
}

void tecs_image_reform(tecs_image_record *image)
{
    tecs_asset_touch(&tecs_images, &image->asset);
    image->form_revision = image->asset.revision;
}

const tecs_image_record *tecs_image_plane(const tecs_image_record *image, tecs_plane plane)
{
    const tecs_image_record *map = plane == PLANE_COLOR ? image : tecs_asset_at(&tecs_images, image->maps[plane]);
    return map && map->pixels && map->width == image->width && map->height == image->height ? map : NULL;
}

// Decoders make up the pixels of a file that is cut short, so this notes whether one has asked for more than there is.
typedef struct reader {
    const uint8_t *next, *end;
    bool starved;
} reader;

static int read_bytes(void *user, char *out, int wanted)
{
    reader *from = user;
    int count = from->end - from->next < wanted ? (int)(from->end - from->next) : wanted;
    memcpy(out, from->next, (size_t)count);
    from->next += count;
    from->starved |= wanted && !count;
    return count;
}

static void skip_bytes(void *user, int count)
{
    reader *from = user;
    from->next = from->end - from->next < count ? from->end : from->next + count;
}

static int at_end(void *user)
{
    const reader *from = user;
    return from->next == from->end;
}

static bool is_within_limit(const char *name, int width, int height)
{
    return (width <= LARGEST_IMAGE && height <= LARGEST_IMAGE) ||
           tecs_fail("%s: is %dx%d, and an image may be at most %dx%d", name, width, height, LARGEST_IMAGE,
                     LARGEST_IMAGE);
}

static uint8_t *decode(const tecs_image_options *options, int *width, int *height)
{
    static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, at_end};
    reader from = {options->file, (const uint8_t *)options->file + options->file_size, false}, header = from;
    if (stbi_info_from_callbacks(&callbacks, &header, width, height, NULL) &&
        !is_within_limit(options->name, *width, *height))
        return NULL;
    uint8_t *pixels = stbi_load_from_callbacks(&callbacks, &from, width, height, NULL, 4);
    if (pixels && !from.starved)
        return pixels;
    tecs_fail("%s: cannot be read as a PNG, JPEG, BMP or GIF image (%s)", options->name,
              pixels ? "it is cut short" : stbi_failure_reason());
    free(pixels);
    return NULL;
}

static uint8_t *copy_pixels(const tecs_image_options *options)
{
    if (!options->pixels || options->width <= 0 || options->height <= 0) {
        tecs_fail("%s: an image needs pixels, and a width and height above 0", options->name);
        return NULL;
    }
    if (!is_within_limit(options->name, options->width, options->height))
        return NULL;
    size_t size = (size_t)options->width * (size_t)options->height * 4;
    uint8_t *pixels = malloc(size);
    if (!pixels) {
        tecs_fail("%s: out of memory", options->name);
        return NULL;
    }
    return memcpy(pixels, options->pixels, size);
}

static void apply_key(uint8_t *pixels, size_t count, uint32_t key)
{
    const uint8_t keyed[4] = {key >> 16, key >> 8, key, 255};
    for (uint8_t *pixel = pixels; pixel < pixels + count * 4; pixel += 4)
        if (memcmp(pixel, keyed, 4) == 0)
            memset(pixel, 0, 4);
}

bool tecs_image_store(tecs_image_record *image, const tecs_image_options *options)
{
    int width = options->width, height = options->height;
    uint8_t *pixels = options->file ? decode(options, &width, &height) : copy_pixels(options);
    if (!pixels)
        return false;
    if (options->keyed)
        apply_key(pixels, (size_t)width * (size_t)height, options->key);

    if (!image->pixels || width != image->width || height != image->height || options->filter != image->filter ||
        options->address != image->address)
        tecs_image_reform(image);
    tecs_asset_touch(&tecs_images, &image->asset);
    free(image->pixels);
    image->pixels = pixels;
    image->width = width;
    image->height = height;
    image->filter = options->filter;
    image->address = options->address;
    image->keyed = options->keyed;
    image->key = options->key;
    return true;
}

tecs_image tecs_image_upload_raw(tecs_world *world, const tecs_image_options *options)
{
    tecs_image handle = tecs_image_reserve(options->name);
    tecs_image_record *image = tecs_asset_at(&tecs_images, handle.id);
    if (image && tecs_image_store(image, options))
        return handle;
    tecs_asset_report(world);
    return (tecs_image){0};
}

static tecs_image_record *existing(tecs_world *world, tecs_image handle, const char *caller)
{
    tecs_image_record *image = tecs_asset_at(&tecs_images, handle.id);
    if (!image) {
        tecs_fail("%s: there is no image %u", caller, handle.id);
        tecs_asset_report(world);
    }
    return image;
}

bool tecs_image_fits_map(const tecs_image_record *image, const tecs_image_record *map)
{
    if (!image->pixels || !map->pixels || (map->width == image->width && map->height == image->height))
        return true;
    return tecs_fail("%s: is %dx%d, but as a material map of %s it must be %dx%d", map->asset.name, map->width,
                     map->height, image->asset.name, image->width, image->height);
}

bool tecs_image_set_material_maps(tecs_world *world, tecs_image handle, tecs_material_maps maps)
{
    const uint32_t ids[PLANE_COUNT] = {
        [PLANE_NORMAL] = maps.normal.id, [PLANE_EMISSION] = maps.emission.id, [PLANE_ORM] = maps.orm.id};
    tecs_image_record *image = existing(world, handle, __func__);
    if (!image)
        return false;
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
        if (!ids[plane])
            continue;
        const tecs_image_record *map = existing(world, (tecs_image){ids[plane]}, __func__);
        if (!map)
            return false;
        if (!tecs_image_fits_map(image, map))
            return tecs_asset_report(world);
    }
    if (memcmp(image->maps, ids, sizeof ids) != 0)
        tecs_image_reform(image);
    memcpy(image->maps, ids, sizeof ids);
    return true;
}

bool tecs_image_set_sampling(tecs_world *world, tecs_image handle, tecs_filter filter, tecs_address address)
{
    tecs_image_record *image = existing(world, handle, __func__);
    if (!image)
        return false;
    if (filter != image->filter || address != image->address)
        tecs_image_reform(image);
    image->filter = filter;
    image->address = address;
    return true;
}

bool tecs_image_set_occluders(tecs_world *world, tecs_image handle, const float *heights, size_t count)
{
    tecs_image_record *image = existing(world, handle, __func__);
    if (!image)
        return false;
    size_t size = count * sizeof *heights;
    if (count == image->occluders.count && (!count || memcmp(image->occluders.at, heights, size) == 0))
        return true;
    if (!ARRAY_RESERVE(image->occluders, count))
        return tecs_asset_report(world);
    if (count)
        memcpy(image->occluders.at, heights, size);
    image->occluders.count = (uint32_t)count;
    tecs_image_reform(image);
    return true;
}

tecs_image_info tecs_image_describe(tecs_image handle)
{
    const tecs_image_record *image = tecs_asset_at(&tecs_images, handle.id);
    if (!image)
        return (tecs_image_info){0};
    return (tecs_image_info){
        .name = image->asset.name,
        .width = image->width,
        .height = image->height,
        .pixels = image->pixels,
        .maps = {{image->maps[PLANE_NORMAL]}, {image->maps[PLANE_EMISSION]}, {image->maps[PLANE_ORM]}},
    };
}

tecs_image tecs_image_find(const char *name)
{
    return (tecs_image){name ? tecs_asset_find(&tecs_images, name) : 0};
}

tecs_image tecs_image_reserve(const char *name)
{
    return (tecs_image){name && *name ? tecs_asset_reserve(&tecs_images, name) : tecs_fail("an image needs a name")};
}

void tecs_image_release(tecs_image handle)
{
    tecs_image_record *image = tecs_asset_at(&tecs_images, handle.id);
    if (!image || !image->pixels)
        return;
    free(image->pixels);
    image->pixels = NULL;
    tecs_asset_set_origin(&image->asset, NULL, NULL);
    tecs_image_reform(image);
}
