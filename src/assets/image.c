// Images in memory.
#include "assets/image.h"

#include "assets/sheet.h"
#include "assets/snapshot.h"
#include "base/assert.h"
#include "base/memory.h"
#include "os/os.h"

#include <string.h>
#include <tecs/ecs/embed.h>

// Small blocks end up between large ones, so the heap would keep the pages of a freed image this large unless it is
// trimmed.
enum {
    WORTH_TRIMMING = 512 * 512 // pixels
};

// Its size, colour key and sampling stay, for when it is loaded again.
static void clear_image(void *record)
{
    tecs_image_record *image = record;
    tecs_free(image->pixels);
    tecs_free(image->occluders.at);
    tecs_buffer_free(&image->png);
    if (image->pixels && image->width * image->height >= WORTH_TRIMMING)
        tecs_os_trim_heap();
    image->pixels = NULL;
    memset(&image->occluders, 0, sizeof image->occluders);
    memset(image->maps, 0, sizeof image->maps);
    image->seeks_companions = image->uploaded = image->embedded = false;
    image->has_own_maps = image->has_own_occluders = false;
    image->form_revision = image->asset.revision;
}

static size_t bytes_of(const void *record)
{
    const tecs_image_record *image = record;
    return (image->pixels ? (size_t)image->width * (size_t)image->height * 4 : 0) + image->png.size;
}

static const tecs_asset_kind image_kind = {
    .noun = "image",
    .record_size = sizeof(tecs_image_record),
    .read = tecs_image_read,
    .clear = clear_image,
    .recreate = tecs_image_recreate,
    .after_reload = tecs_image_after_reload,
    .write_definition = tecs_image_write_definition,
    .read_definition = tecs_image_read_definition,
    .bytes = bytes_of,
};
tecs_assets tecs_images = {.kind = &image_kind};

__attribute__((destructor(101))) static void free_images(void)
{
    tecs_assets_free(&tecs_images);
}

// Notes a change of the image's size, sampling, maps or occluders, after which the atlas must place it again.
static void touch_layout(tecs_image_record *image)
{
    tecs_asset_touch(&image->asset);
    image->form_revision = image->asset.revision;
}

const tecs_image_record *tecs_image_plane(const tecs_image_record *image, tecs_plane plane)
{
    const tecs_image_record *map = plane == PLANE_COLOR ? image : tecs_asset_at(&tecs_images, image->maps[plane]);
    return map && map->pixels && map->width == image->width && map->height == image->height ? map : NULL;
}

void tecs_image_put_sampling(tecs_image_record *image, tecs_filter filter, tecs_address address)
{
    if (filter != image->filter || address != image->address)
        touch_layout(image);
    image->filter = filter;
    image->address = address;
}

void tecs_image_set_pixels(tecs_image_record *image, tecs_bitmap bitmap)
{
    ASSERT(bitmap.pixels && bitmap.pixels != image->pixels);
    if (image->keyed)
        tecs_bitmap_cut_out(&bitmap, image->key);
    if (!image->pixels || bitmap.width != image->width || bitmap.height != image->height) {
        touch_layout(image);
        image->resized = true;
    }
    tecs_asset_set_loaded(&image->asset);
    tecs_buffer_free(&image->png);
    tecs_free(image->pixels);
    image->pixels = bitmap.pixels;
    image->width = bitmap.width;
    image->height = bitmap.height;
    image->uploaded = image->embedded = false;
}

void tecs_image_set_uploaded_pixels(tecs_image_record *image, tecs_bitmap bitmap, bool embedded)
{
    if (image->asset.state != ASSET_LOADED) // or else it stays with its file, and takes the next save of that
        tecs_asset_set_origin(&image->asset, NULL, NULL);
    tecs_image_set_pixels(image, bitmap);
    image->uploaded = true;
    image->embedded = embedded;
}

tecs_image tecs_image_acquire(tecs_world *world, tecs_asset_uses *uses, tecs_image_record *image)
{
    if (!image)
        return (tecs_image){tecs_asset_report(world)};
    if (image->resized && image->asset.users && !tecs_grids_recut((tecs_image){image->asset.id}))
        tecs_asset_report(world); // the image itself is fine
    image->resized = false;
    if (!uses)
        return (tecs_image){tecs_asset_hold(world, image)};
    return (tecs_image){tecs_asset_use(uses, &image->asset) ? image->asset.id : tecs_asset_report(world)};
}

// What the game does to an image in play is part of its state, which a restore brings back.
static void note_setting(const tecs_world *world, tecs_image_record *image)
{
    image->asset.changed |= tecs_asset_in_play(world);
    tecs_buffer_free(&image->asset.saved_name);
}

tecs_image tecs_image_use_upload(tecs_world *world, tecs_asset_uses *uses, const tecs_image_options *options)
{
    tecs_image_record *image = tecs_asset_at(&tecs_images, tecs_image_reserve(options->name).id);
    if (!image)
        return (tecs_image){tecs_asset_report(world)};
    tecs_bitmap bitmap = options->file
                             ? tecs_bitmap_decode(options->name, options->file, options->file_size)
                             : tecs_bitmap_copy(options->name, options->pixels, options->width, options->height);
    if (!bitmap.pixels)
        return (tecs_image){tecs_asset_report(world)};
    image->keyed = options->keyed;
    image->key = options->key;
    tecs_image_set_uploaded_pixels(image, bitmap, uses != NULL);
    tecs_image_put_sampling(image, options->filter, options->address);
    if (!uses) {
        tecs_asset_define(world, &image->asset, image->asset.revision); // each upload counts as different
        note_setting(world, image);
    }
    return tecs_image_acquire(world, uses, image);
}

tecs_image tecs_image_upload_raw(tecs_world *world, const tecs_image_options *options)
{
    if (world && tecs_refuse_in_parallel(world, "tecs_image_upload"))
        return (tecs_image){0};
    return tecs_image_use_upload(world, NULL, options);
}

static tecs_image_record *existing(tecs_world *world, tecs_image handle, const char *caller)
{
    if (world && tecs_refuse_in_parallel(world, caller))
        return NULL;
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

bool tecs_image_put_maps(tecs_image_record *image, const uint32_t maps[PLANE_COUNT])
{
    if (memcmp(image->maps, maps, sizeof image->maps) == 0)
        return true;
    tecs_asset_uses uses = {0};
    for (tecs_plane plane = PLANE_NORMAL; plane < PLANE_COUNT; plane++) {
        tecs_asset *map = tecs_asset_at(&tecs_images, maps[plane]);
        if (map && map != &image->asset && !tecs_asset_use(&uses, map)) { // an image may be its own emission
            tecs_asset_drop(&uses);
            return false;
        }
    }
    memcpy(image->maps, maps, sizeof image->maps);
    touch_layout(image);
    tecs_asset_set_uses(&image->asset, &uses);
    return true;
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
    if (!tecs_image_put_maps(image, ids))
        return tecs_asset_report(world);
    image->has_own_maps = true;
    note_setting(world, image);
    return true;
}

bool tecs_image_set_sampling(tecs_world *world, tecs_image handle, tecs_filter filter, tecs_address address)
{
    tecs_image_record *image = existing(world, handle, __func__);
    if (!image)
        return false;
    tecs_image_put_sampling(image, filter, address);
    note_setting(world, image);
    return true;
}

bool tecs_image_put_occluders(tecs_image handle, const float *heights, size_t count)
{
    tecs_image_record *image = tecs_asset_at(&tecs_images, handle.id);
    size_t size = count * sizeof *heights;
    if (count == image->occluders.count && (!count || memcmp(image->occluders.at, heights, size) == 0))
        return true;
    if (!ARRAY_RESERVE(image->occluders, count))
        return false;
    if (count)
        memcpy(image->occluders.at, heights, size);
    image->occluders.count = (uint32_t)count;
    image->has_own_occluders = false;
    touch_layout(image);
    return true;
}

bool tecs_image_set_occluders(tecs_world *world, tecs_image handle, const float *heights, size_t count)
{
    tecs_image_record *image = existing(world, handle, __func__);
    if (!image)
        return false;
    if (!tecs_image_put_occluders(handle, heights, count))
        return tecs_asset_report(world);
    image->has_own_occluders = true;
    note_setting(world, image);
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

static uint64_t pixels_uploaded_ahead;

void tecs_image_upload_ahead(tecs_image handle)
{
    tecs_image_record *image = tecs_asset_at(&tecs_images, handle.id);
    if (!image || image->wanted_on_gpu >= image->form_revision)
        return;
    tecs_asset_touch(&image->asset);
    image->wanted_on_gpu = image->asset.revision;
    for (tecs_plane plane = 0; plane < PLANE_COUNT; plane++)
        pixels_uploaded_ahead += tecs_image_plane(image, plane) ? (uint64_t)image->width * (uint64_t)image->height : 0;
}

uint64_t tecs_pixels_uploaded_ahead(void)
{
    return pixels_uploaded_ahead;
}

static tecs_image handle_of(const tecs_asset *asset)
{
    return (tecs_image){asset ? asset->id : 0};
}

tecs_image tecs_image_find(const char *name)
{
    return handle_of(name ? tecs_asset_find(&tecs_images, name) : NULL);
}

tecs_image tecs_image_reserve(const char *name)
{
    return name && *name ? handle_of(tecs_asset_reserve(&tecs_images, name))
                         : (tecs_image){tecs_fail("an image needs a name")};
}

void tecs_image_unload(tecs_image handle)
{
    tecs_asset_unload(&tecs_images, handle.id);
}

void tecs_image_release(tecs_image handle)
{
    tecs_asset *asset = tecs_asset_at(&tecs_images, handle.id);
    if (asset)
        tecs_asset_clear(asset);
}
