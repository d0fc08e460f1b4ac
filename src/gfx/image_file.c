// Images that come from files, with their companions.
#include "gfx/image.h"

#include <stdio.h>
#include <string.h>

// An image with a colour key is named "path#rrggbb".
#define KEY_FORMAT "#%06x"
enum {
    KEY_LENGTH = sizeof "#rrggbb" - 1
};

static bool read_into(tecs_world *world, tecs_image_record *image, const char *path)
{
    tecs_buffer file = {0};
    bool ok = tecs_root_read(tecs_asset_root(world), path, &file) &&
              tecs_image_store(image, &(tecs_image_options){.name = path,
                                                            .file = file.data,
                                                            .file_size = file.size,
                                                            .keyed = image->keyed,
                                                            .key = image->key,
                                                            .filter = image->filter,
                                                            .address = image->address}) &&
              tecs_asset_set_origin(&image->asset, world, path);
    tecs_buffer_free(&file);
    return ok;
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
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        int length = snprintf(found->text, sizeof found->text, "%.*s%s%s", stem, path, suffixes[plane], extensions[i]);
        if (length < (int)sizeof found->text && tecs_root_has(tecs_asset_root(world), found->text))
            return true;
    }
    return false;
}

static bool load_companions(tecs_world *world, tecs_image_record *image)
{
    for (tecs_plane plane = PLANE_NORMAL; plane < PLANE_COUNT; plane++) {
        tecs_path path;
        if (!find_companion(world, image->asset.path, plane, &path))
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
    return image && (image->seeks_companions || load_companions(world, image)) ? id : 0;
}

tecs_image tecs_image_load(tecs_world *world, const char *path)
{
    uint32_t id = load(world, path, false, 0);
    return (tecs_image){id ? id : tecs_asset_report(world)};
}

tecs_image tecs_image_load_keyed(tecs_world *world, const char *path, uint32_t rgb)
{
    uint32_t id = load(world, path, true, rgb);
    return (tecs_image){id ? id : tecs_asset_report(world)};
}

static bool has_companion_at(tecs_world *world, const tecs_image_record *image, const char *path)
{
    tecs_path companion;
    for (tecs_plane plane = PLANE_NORMAL; plane < PLANE_COUNT; plane++)
        if (find_companion(world, image->asset.path, plane, &companion) && strcmp(companion.text, path) == 0)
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
        if (!image->seeks_companions || !image->asset.path ||
            (strcmp(image->asset.path, path) != 0 && !has_companion_at(world, image, path)))
            continue;
        if (!load_companions(world, image))
            return -1;
        reloaded += !reloaded;
    }
    return reloaded;
}

uint32_t tecs_image_named(const char *name, void *world)
{
    tecs_image known = tecs_image_find(name);
    if (tecs_image_describe(known).pixels)
        return known.id;

    const char *mark = strrchr(name, '#');
    bool keyed = mark && strlen(mark) == KEY_LENGTH && strspn(mark + 1, "0123456789abcdef") == KEY_LENGTH - 1;
    tecs_path path;
    snprintf(path.text, sizeof path.text, "%.*s", (int)(strlen(name) - (keyed ? KEY_LENGTH : 0)), name);
    if (tecs_root_has(tecs_asset_root(world), path.text))
        return load(world, path.text, keyed, keyed ? (uint32_t)strtoul(mark + 1, NULL, 16) : 0);
    return tecs_image_reserve(name).id; // the game may upload it later
}
