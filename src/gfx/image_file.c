// Images that come from files, with their companions.
#include "gfx/image.h"

#include <stdio.h>
#include <string.h>

// An image with a colour key is named "path#rrggbb".
#define KEY_FORMAT "#%06x"
enum {
    KEY_LENGTH = sizeof "#rrggbb" - 1,
    LARGEST_FILE = 200, // megabytes
};

static void take_from(tecs_world *world, tecs_image_record *image, const char *path, tecs_bitmap bitmap)
{
    tecs_image_take(image, bitmap, image->filter, image->address);
    tecs_asset_set_origin(&image->asset, world, path);
}

static bool read_into(tecs_world *world, tecs_image_record *image, const char *path)
{
    tecs_buffer file = {0};
    tecs_bitmap bitmap = {0};
    if (tecs_root_read_within(tecs_asset_root(world), path, LARGEST_FILE, &file))
        bitmap = tecs_bitmap_decode(path, file.data, file.size);
    tecs_buffer_free(&file);
    if (bitmap.pixels)
        take_from(world, image, path, bitmap);
    return bitmap.pixels;
}

static uint32_t load_alone(tecs_world *world, const char *path, bool keyed, uint32_t key)
{
    char name[sizeof(tecs_path) + KEY_LENGTH];
    snprintf(name, sizeof name, keyed ? "%s" KEY_FORMAT : "%s", path, key);
    uint32_t id = tecs_asset_reserve(&tecs_images, name);
    tecs_image_record *image = tecs_asset_at(&tecs_images, id);
    if (!image || tecs_asset_came_from(&image->asset, world, path))
        return id;
    image->keyed = keyed;
    image->key = key;
    image->seeks_companions = false;
    return read_into(world, image, path) ? id : 0;
}

static bool find_companion(tecs_world *world, const char *path, tecs_plane plane, tecs_path *found)
{
    static const char *const suffixes[PLANE_COUNT] = {
        [PLANE_NORMAL] = "_n", [PLANE_EMISSION] = "_e", [PLANE_ORM] = "_orm"};
    const char *extensions[] = {tecs_path_extension(path), ".png"};
    int stem = (int)(extensions[0] - path);
    for (size_t i = strcmp(extensions[0], extensions[1]) == 0; i < COUNT_OF(extensions); i++) {
        int length = snprintf(found->text, sizeof found->text, "%.*s%s%s", stem, path, suffixes[plane], extensions[i]);
        if (length < (int)sizeof found->text && tecs_root_has(tecs_asset_root(world), found->text))
            return true;
    }
    return false;
}

static bool load_companions(tecs_world *world, tecs_image_record *image, const char *own_path)
{
    for (tecs_plane plane = PLANE_NORMAL; plane < PLANE_COUNT; plane++) {
        tecs_path path;
        if (!find_companion(world, own_path, plane, &path))
            continue;
        uint32_t id = load_alone(world, path.text, false, 0);
        if (!id || !tecs_image_fits_map(image, tecs_asset_at(&tecs_images, id)))
            return false;
        if (image->maps[plane] != id)
            tecs_image_reform(image);
        image->maps[plane] = id;
    }
    image->seeks_companions = true;
    return true;
}

static uint32_t load(tecs_world *world, const char *path, bool keyed, uint32_t key)
{
    tecs_path normal;
    if (!path)
        return tecs_fail("tecs_image_load: no path was given");
    uint32_t id = tecs_path_normalise(&normal, path) ? load_alone(world, normal.text, keyed, key & 0xffffff) : 0;
    tecs_image_record *image = tecs_asset_at(&tecs_images, id);
    return image && (image->seeks_companions || load_companions(world, image, normal.text)) ? id : 0;
}

// ---- Decoding many at once. What fails here is left for `load` to try again, and to explain. ----

enum {
    BATCH_FILES = 256,
    BATCH_BYTES = 32 << 20,
    WORTH_THREADS = 8 << 10, // bytes of files
};

typedef struct batch {
    tecs_world *world;
    size_t count, bytes;
    struct job {
        tecs_image_record *image;
        tecs_buffer file;
        tecs_bitmap bitmap;
    } jobs[BATCH_FILES];
} batch;

static bool decode(size_t first, size_t end, void *user)
{
    for (struct job *jobs = user, *job = jobs + first; job < jobs + end; job++)
        job->bitmap = tecs_bitmap_decode(job->image->asset.name, job->file.data, job->file.size);
    return true;
}

static void finish(batch *b)
{
    tecs_parallel(b->count, b->bytes < WORTH_THREADS ? BATCH_FILES : 1, decode, b->jobs);
    for (struct job *job = b->jobs; job < b->jobs + b->count; job++) {
        job->image->queued = job->image->keyed = job->image->seeks_companions = false;
        if (job->bitmap.pixels)
            take_from(b->world, job->image, job->image->asset.name, job->bitmap);
        tecs_buffer_free(&job->file);
    }
    b->count = b->bytes = 0;
}

// Files are read on this thread, since an archive cannot be shared. Returns whether the image was still to be read.
static bool enqueue(batch *b, const char *path)
{
    struct job job = {.image = tecs_asset_at(&tecs_images, tecs_asset_reserve(&tecs_images, path))};
    if (!job.image || job.image->queued || tecs_asset_came_from(&job.image->asset, b->world, path) ||
        !tecs_root_read_within(tecs_asset_root(b->world), path, LARGEST_FILE, &job.file)) {
        tecs_buffer_free(&job.file);
        return false;
    }
    job.image->queued = true;
    b->jobs[b->count++] = job;
    b->bytes += job.file.size;
    if (b->count == BATCH_FILES || b->bytes >= BATCH_BYTES)
        finish(b);
    return true;
}

static void read_ahead(tecs_world *world, const char *const *paths, size_t count)
{
    batch b; // large, and a load of what is there already should cost nothing
    b.world = world;
    b.count = b.bytes = 0;
    for (size_t i = 0; i < count; i++) {
        tecs_path path, companion;
        if (!paths[i] || !tecs_path_normalise(&path, paths[i]) || !enqueue(&b, path.text))
            continue;
        for (tecs_plane plane = PLANE_NORMAL; plane < PLANE_COUNT; plane++)
            if (find_companion(world, path.text, plane, &companion))
                enqueue(&b, companion.text);
    }
    finish(&b);
}

bool tecs_image_load_all(tecs_world *world, const char *const *paths, size_t count, tecs_image *images)
{
    read_ahead(world, paths, count);
    bool all = true;
    for (size_t i = 0; i < count; i++) {
        uint32_t id = load(world, paths[i], false, 0);
        if (!id)
            all = tecs_asset_report(world);
        if (images)
            images[i].id = id;
    }
    return all;
}

tecs_image tecs_image_load(tecs_world *world, const char *path)
{
    tecs_image image;
    tecs_image_load_all(world, &path, 1, &image);
    return image;
}

tecs_image tecs_image_load_keyed(tecs_world *world, const char *path, uint32_t rgb)
{
    uint32_t id = load(world, path, true, rgb);
    return (tecs_image){id ? id : tecs_asset_report(world)};
}

// ---- Reloading, and restoring ----

static bool has_companion_at(tecs_world *world, const char *own_path, const char *path)
{
    tecs_path companion;
    if (strncmp(own_path, path, (size_t)(tecs_path_extension(own_path) - own_path)) != 0)
        return false;
    for (tecs_plane plane = PLANE_NORMAL; plane < PLANE_COUNT; plane++)
        if (find_companion(world, own_path, plane, &companion) && strcmp(companion.text, path) == 0)
            return true;
    return false;
}

// An atlas and its companions are resized one save at a time, so a mismatch is reported, but the new pixels stay.
int tecs_images_reload(tecs_world *world, const char *path)
{
    int reloaded = 0;
    tecs_image_record *image;
    for (uint32_t id = 1; (image = tecs_asset_at(&tecs_images, id)); id++) {
        if (!tecs_asset_came_from(&image->asset, world, path))
            continue;
        if (!read_into(world, image, path))
            return -1;
        reloaded++;
    }
    for (uint32_t id = 1; (image = tecs_asset_at(&tecs_images, id)); id++) {
        tecs_path own;
        snprintf(own.text, sizeof own.text, "%.*s", (int)image->asset.path_length, image->asset.name);
        if (!image->seeks_companions || !*own.text ||
            (strcmp(own.text, path) != 0 && !has_companion_at(world, own.text, path)))
            continue;
        if (!load_companions(world, image, own.text))
            return -1;
        reloaded += !reloaded;
    }
    return reloaded;
}

uint32_t tecs_image_named(const char *name, void *world)
{
    uint32_t id = tecs_image_find(name).id;
    const tecs_image_record *known = tecs_asset_at(&tecs_images, id);
    if (known && known->pixels && (known->seeks_companions || !known->asset.path_length))
        return id;

    const char *mark = strrchr(name, '#');
    bool keyed = mark && strlen(mark) == KEY_LENGTH && strspn(mark + 1, "0123456789abcdef") == KEY_LENGTH - 1;
    tecs_path path;
    snprintf(path.text, sizeof path.text, "%.*s", (int)(strlen(name) - (keyed ? KEY_LENGTH : 0)), name);
    if (tecs_root_has(tecs_asset_root(world), path.text))
        return load(world, path.text, keyed, keyed ? (uint32_t)strtoul(mark + 1, NULL, 16) : 0);
    return tecs_image_reserve(name).id; // the game may upload it later
}
