// Images that come from files, with their companions.
#include "assets/image.h"
#include "assets/sheet.h"
#include "assets/snapshot.h"
#include "base/hash.h"
#include "base/memory.h"

#include <stdio.h>
#include <string.h>
#include <tecs/ecs/embed.h>

// An image with a colour key is named "path#rrggbb".
#define KEY_FORMAT "#%06x"
enum {
    KEY_LENGTH = sizeof "#rrggbb" - 1,
};

bool tecs_image_read(tecs_world *world, void *record, const char *path)
{
    tecs_buffer file = {0};
    tecs_bitmap bitmap = {0};
    if (tecs_root_read_within(tecs_asset_root(world), path, MAX_IMAGE_MB, &file))
        bitmap = tecs_bitmap_decode(path, file.data, file.size);
    tecs_buffer_free(&file);
    if (bitmap.pixels)
        tecs_image_set_pixels(record, bitmap);
    return bitmap.pixels;
}

bool tecs_find_companion(const tecs_root *root, const char *path, tecs_plane plane, tecs_path *found)
{
    static const char *const suffixes[PLANE_COUNT] = {
        [PLANE_NORMAL] = "_n", [PLANE_EMISSION] = "_e", [PLANE_ORM] = "_orm"};
    const char *extensions[] = {tecs_path_extension(path), ".png"};
    int stem = (int)(extensions[0] - path);
    for (size_t i = strcmp(extensions[0], extensions[1]) == 0; i < COUNT_OF(extensions); i++) {
        int length = snprintf(found->text, sizeof found->text, "%.*s%s%s", stem, path, suffixes[plane], extensions[i]);
        if (length < (int)sizeof found->text && tecs_root_has(root, found->text))
            return true;
    }
    return false;
}

static bool load_companions(tecs_world *world, tecs_image_record *image, uint8_t absent)
{
    for (tecs_plane plane = PLANE_NORMAL; plane < PLANE_COUNT; plane++) {
        tecs_path path;
        if (absent >> plane & 1 || !tecs_find_companion(tecs_asset_root(world), image->asset.path, plane, &path))
            continue;
        tecs_image_record *map = tecs_asset_load(world, &tecs_images, path.text);
        if (!map)
            return false;
        uint32_t maps[PLANE_COUNT];
        memcpy(maps, image->maps, sizeof maps);
        maps[plane] = map->asset.id;
        if (!tecs_image_fits_map(image, map) || !tecs_image_put_maps(image, maps)) {
            tecs_asset_collect(&map->asset);
            return false;
        }
    }
    image->seeks_companions = true;
    return true;
}

static bool load_into(tecs_world *world, tecs_image_record *image, const char *path, bool keyed, uint32_t key)
{
    uint8_t absent = image->absent_companions;
    image->absent_companions = 0;
    if (!tecs_asset_came_from(&image->asset, world, path)) {
        image->keyed = keyed;
        image->key = key;
        if (!tecs_asset_read(world, &image->asset, path))
            return false;
        image->seeks_companions = false;
        if (!image->has_own_maps && !tecs_image_put_maps(image, (uint32_t[PLANE_COUNT]){0})) // another file's
            return false;
    }
    if (image->seeks_companions || load_companions(world, image, absent))
        return true;
    tecs_asset_collect(&image->asset);
    return false;
}

typedef struct image_name {
    char text[sizeof(tecs_path) + KEY_LENGTH];
} image_name;

static const char *name_of(image_name *room, const char *path, bool keyed, uint32_t key)
{
    if (!keyed)
        return path;
    snprintf(room->text, sizeof room->text, "%s" KEY_FORMAT, path, key & 0xffffff);
    return room->text;
}

// `name` may be NULL.
static tecs_image_record *load(tecs_world *world, const char *path, const char *name, bool keyed, uint32_t key)
{
    tecs_path normal;
    if (!(path ? tecs_path_normalise(&normal, path) : tecs_fail("tecs_image_load: no path was given")))
        return NULL;
    image_name room;
    const char *own_name = name_of(&room, normal.text, keyed, key);
    key &= 0xffffff;
    tecs_image_record *image = tecs_asset_at(&tecs_images, tecs_image_reserve(name ? name : own_name).id);
    if (image && name && image->uploaded) // the name now stands for the file
        tecs_asset_set_origin(&image->asset, NULL, NULL);
    return image && load_into(world, image, normal.text, keyed, key) ? image : NULL;
}

tecs_image_record *tecs_image_load_file(tecs_world *world, const char *path)
{
    return load(world, path, NULL, false, 0);
}

bool tecs_image_is_loaded(const tecs_world *world, const char *path, uint32_t color_key)
{
    image_name room;
    const tecs_asset *asset = tecs_asset_find(&tecs_images, name_of(&room, path, color_key, color_key));
    return asset && tecs_asset_came_from(asset, world, path);
}

// Takes the pixels, unless it fails.
static bool adopt(tecs_world *world, tecs_image_record *image, const char *path, uint32_t color_key,
                  tecs_bitmap *bitmap)
{
    if (!bitmap->pixels || !tecs_asset_set_origin(&image->asset, world, path))
        return false;
    image->keyed = color_key;
    image->key = color_key & 0xffffff;
    image->seeks_companions = false;
    tecs_image_set_pixels(image, *bitmap);
    bitmap->pixels = NULL;
    return true;
}

tecs_image_record *tecs_image_adopt(tecs_world *world, const char *path, uint32_t color_key,
                                    tecs_decoded_image *decoded)
{
    image_name room;
    tecs_image_record *image = tecs_asset_reserve(&tecs_images, name_of(&room, path, color_key, color_key));
    if (!image || tecs_asset_came_from(&image->asset, world, path) ||
        !adopt(world, image, path, color_key, &decoded->bitmap))
        return NULL;
    image->absent_companions = decoded->absent_companions;
    return image;
}

// ---- Decoding many at once. What fails here is left for `load` to try again, and to explain. ----

enum {
    BATCH_FILES = 256,
    BATCH_BYTES = 32 << 20,
    WORTH_THREADS = 8 << 10, // bytes of files
};

typedef struct decode_batch {
    tecs_world *world;
    size_t count, bytes;
    struct job {
        tecs_image_record *image;
        tecs_buffer file;
        tecs_bitmap bitmap;
    } jobs[BATCH_FILES];
} decode_batch;

static bool decode(size_t first, size_t end, void *user)
{
    for (struct job *jobs = user, *job = jobs + first; job < jobs + end; job++)
        job->bitmap = tecs_bitmap_decode(job->image->asset.name, job->file.data, job->file.size);
    return true;
}

static void finish(decode_batch *b)
{
    tecs_parallel(b->count, b->bytes < WORTH_THREADS ? BATCH_FILES : 1, decode, b->jobs);
    for (struct job *job = b->jobs; job < b->jobs + b->count; job++) {
        job->image->queued = false;
        if (!adopt(b->world, job->image, job->image->asset.name, 0, &job->bitmap))
            tecs_free(job->bitmap.pixels);
        tecs_buffer_free(&job->file);
    }
    b->count = b->bytes = 0;
}

// Returns NULL unless the image was still to be read.
static tecs_image_record *enqueue(decode_batch *b, const char *path)
{
    struct job job = {.image = tecs_asset_reserve(&tecs_images, path)};
    if (!job.image || job.image->queued || tecs_asset_came_from(&job.image->asset, b->world, path) ||
        !tecs_root_read_within(tecs_asset_root(b->world), path, MAX_IMAGE_MB, &job.file)) {
        tecs_buffer_free(&job.file);
        return NULL;
    }
    job.image->queued = true;
    b->jobs[b->count++] = job;
    b->bytes += job.file.size;
    if (b->count == BATCH_FILES || b->bytes >= BATCH_BYTES)
        finish(b);
    return job.image;
}

static void read_ahead(tecs_world *world, const char *const *paths, size_t count)
{
    decode_batch b; // large, and a load of what is there already should cost nothing
    b.world = world;
    b.count = b.bytes = 0;
    for (size_t i = 0; i < count; i++) {
        tecs_path path, companion;
        tecs_image_record *image = paths[i] && tecs_path_normalise(&path, paths[i]) ? enqueue(&b, path.text) : NULL;
        for (tecs_plane plane = PLANE_NORMAL; image && plane < PLANE_COUNT; plane++) {
            if (tecs_find_companion(tecs_asset_root(world), path.text, plane, &companion))
                enqueue(&b, companion.text);
            else
                image->absent_companions |= 1 << plane;
        }
    }
    finish(&b);
}

// ---- The interface ----

bool tecs_image_use_all(tecs_world *world, tecs_asset_uses *uses, const char *const *paths, size_t count,
                        tecs_image *images)
{
    read_ahead(world, paths, count);
    bool all = true;
    for (size_t i = 0; i < count; i++) {
        tecs_image image = tecs_image_use(world, uses, paths[i], false, 0);
        all = all && image.id;
        if (images)
            images[i] = image;
    }
    return all;
}

tecs_image tecs_image_use(tecs_world *world, tecs_asset_uses *uses, const char *path, bool keyed, uint32_t key)
{
    return tecs_image_acquire(world, uses, load(world, path, NULL, keyed, key));
}

bool tecs_image_load_all(tecs_world *world, const char *const *paths, size_t count, tecs_image *images)
{
    if (world && tecs_refuse_in_parallel(world, "tecs_image_load")) {
        if (images)
            memset(images, 0, count * sizeof *images);
        return false;
    }
    return tecs_image_use_all(world, NULL, paths, count, images);
}

tecs_image tecs_image_load(tecs_world *world, const char *path)
{
    tecs_image image;
    tecs_image_load_all(world, &path, 1, &image);
    return image;
}

tecs_image tecs_image_load_keyed(tecs_world *world, const char *path, uint32_t rgb)
{
    if (world && tecs_refuse_in_parallel(world, __func__))
        return (tecs_image){0};
    return tecs_image_use(world, NULL, path, true, rgb);
}

tecs_image tecs_image_load_as(tecs_world *world, const char *path, const char *name)
{
    if (world && tecs_refuse_in_parallel(world, __func__))
        return (tecs_image){0};
    tecs_image_record *image = load(world, path, name, false, 0);
    if (image)
        tecs_asset_define(world, &image->asset, tecs_hash_text(image->asset.path));
    return tecs_image_acquire(world, NULL, image);
}

// ---- Reloading, and restoring ----

static bool has_companion_at(tecs_world *world, const char *own_path, const char *path)
{
    tecs_path companion;
    if (strncmp(own_path, path, (size_t)(tecs_path_extension(own_path) - own_path)) != 0)
        return false;
    for (tecs_plane plane = PLANE_NORMAL; plane < PLANE_COUNT; plane++)
        if (tecs_find_companion(tecs_asset_root(world), own_path, plane, &companion) &&
            strcmp(companion.text, path) == 0)
            return true;
    return false;
}

// An atlas and its companions are resized one save at a time, so a mismatch is reported, but the new pixels stay.
int tecs_image_after_reload(tecs_world *world, void *record, const char *path)
{
    tecs_image_record *image = record;
    const char *own = image->asset.path;
    if (!image->seeks_companions || !own || (strcmp(own, path) != 0 && !has_companion_at(world, own, path)))
        return 0;
    uint32_t revision = image->asset.revision;
    return load_companions(world, image, 0) ? strcmp(own, path) != 0 && image->asset.revision != revision : -1;
}

bool tecs_image_recreate(tecs_world *world, void *record)
{
    tecs_image_record *image = record;
    const char *name = image->asset.name, *mark = strrchr(name, '#');
    if (image->asset.state == ASSET_LOADED && image->asset.path) // a save of its file was broken
        return tecs_asset_read(world, &image->asset, image->asset.path);
    if (image->asset.path)
        return load_into(world, image, image->asset.path, image->keyed, image->key);
    if (tecs_sheet_of_untrimmed(world, name) && image->pixels)
        return true;

    bool keyed = mark && strlen(mark) == KEY_LENGTH && strspn(mark + 1, "0123456789abcdef") == KEY_LENGTH - 1;
    tecs_path path;
    snprintf(path.text, sizeof path.text, "%.*s", (int)(strlen(name) - (keyed ? KEY_LENGTH : 0)), name);
    return load_into(world, image, path.text, keyed, keyed ? (uint32_t)strtoul(mark + 1, NULL, 16) : 0);
}
