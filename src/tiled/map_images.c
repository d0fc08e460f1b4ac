// Loads the images that a map uses, and steps its tile animations.
#include "tiled/map_images.h"

#include "assets/image.h"
#include "base/memory.h"

#include <math.h>

static bool is_there(const tecs_tiled_map *map, const tecs_tiled_image *image)
{
    return *image->path && !tecs_image_is_missing((const tecs_model *)map, image->path);
}

static bool load_image(tecs_map_images *images, const tecs_tiled_map *map, const tecs_tiled_image *image,
                       tecs_world *world, tecs_image *out)
{
    *out = (tecs_image){0};
    if (!is_there(map, image))
        return true;
    uint32_t key = image->color_key & 0xffffff;
    if (image->bytes)
        *out = tecs_image_use_upload(world, &images->uses,
                                     &(tecs_image_options){.name = image->path,
                                                           .file = image->bytes,
                                                           .file_size = image->size,
                                                           .keyed = image->color_key != 0,
                                                           .key = key});
    else
        *out = tecs_image_use(world, &images->uses, image->path, image->color_key != 0, key);
    return out->id;
}

static bool report_out_of_memory(tecs_world *world, const tecs_tiled_map *map)
{
    return tecs_out_of_memory(map->path) || tecs_report_error(world, NULL);
}

static bool add_animation(tecs_map_images *images, const tecs_tiled_tileset *tileset, const tecs_tiled_tile *tile,
                          uint32_t gid)
{
    tecs_tile_animation animation = {.tileset = tileset, .tile = tile, .frame = -1};
    for (int i = 0; i < tile->frame_count; i++)
        animation.period += tile->frames[i].duration > 0 ? tile->frames[i].duration : INFINITY;
    return ARRAY_PUSH(images->animations, animation) &&
           tecs_index_add(&images->animated, gid, images->animations.count);
}

// Keys hold the tileset too, since the ids of one whose image has grown reach into the next one's gids.
static uint64_t collection_key(const tecs_tiled_map *map, const tecs_tiled_tileset *tileset, int id)
{
    return (uint64_t)(tileset - map->tilesets) << 32 | (uint32_t)id;
}

static bool load_tileset(tecs_map_images *images, tecs_world *world, const tecs_tiled_map *map, int index)
{
    const tecs_tiled_tileset *tileset = &map->tilesets[index];
    tecs_image atlas, image;
    if (!load_image(images, map, &tileset->image, world, &atlas))
        return false;
    images->atlases.at[images->atlases.count++] = atlas;
    for (int i = 0; i < tileset->tile_count; i++) {
        const tecs_tiled_tile *tile = &tileset->tiles[i];
        uint32_t gid = tecs_tiled_gid(map, index, tile->id);
        if (gid && tile->frame_count && !add_animation(images, tileset, tile, gid))
            return report_out_of_memory(world, map);
        if (atlas.id || !is_there(map, &tile->image))
            continue;
        if (!load_image(images, map, &tile->image, world, &image))
            return false;
        if (!tecs_index_add(&images->collection_images, collection_key(map, tileset, tile->id), image.id))
            return report_out_of_memory(world, map);
    }
    return true;
}

typedef ARRAY(const char *) paths;

static bool list_plain(paths *plain, const tecs_tiled_map *map, const tecs_tiled_image *image)
{
    return !is_there(map, image) || image->bytes || image->color_key || ARRAY_PUSH(*plain, image->path);
}

// Decodes the plain image files side by side.
static bool preload(tecs_map_images *images, tecs_world *world, const tecs_tiled_map *map)
{
    paths plain = {0};
    bool listed = true;
    for (int i = 0; i < map->layer_count; i++)
        listed = listed && list_plain(&plain, map, &map->layers[i].image);
    for (int i = 0; i < map->tileset_count; i++) {
        const tecs_tiled_tileset *tileset = &map->tilesets[i];
        listed = listed && list_plain(&plain, map, &tileset->image);
        for (int t = 0; !*tileset->image.path && t < tileset->tile_count; t++)
            listed = listed && list_plain(&plain, map, &tileset->tiles[t].image);
    }
    bool loaded = listed ? !plain.count || tecs_image_use_all(world, &images->uses, plain.at, plain.count, NULL)
                         : report_out_of_memory(world, map);
    tecs_free(plain.at);
    return loaded;
}

bool tecs_map_images_load(tecs_map_images *images, tecs_world *world, const tecs_tiled_map *map)
{
    *images = (tecs_map_images){0};
    if (!ARRAY_RESERVE(images->atlases, (size_t)map->tileset_count) ||
        !ARRAY_RESERVE(images->layer_images, (size_t)map->layer_count))
        return report_out_of_memory(world, map);
    if (!preload(images, world, map))
        return false;
    for (int i = 0; i < map->tileset_count; i++)
        if (!load_tileset(images, world, map, i))
            return false;
    for (int i = 0; i < map->layer_count; i++)
        if (!load_image(images, map, &map->layers[i].image, world,
                        &images->layer_images.at[images->layer_images.count++]))
            return false;
    return true;
}

void tecs_map_images_free(tecs_map_images *images)
{
    tecs_asset_drop(&images->uses);
    tecs_free(images->atlases.at);
    tecs_free(images->layer_images.at);
    tecs_free(images->animations.at);
    tecs_index_free(&images->collection_images);
    tecs_index_free(&images->animated);
    *images = (tecs_map_images){0};
}

static bool set_occluders(tecs_world *world, tecs_image atlas, const tecs_tiled_tileset *tileset)
{
    size_t described = tileset->tile_count ? (size_t)tileset->tiles[tileset->tile_count - 1].id + 1 : 0;
    float *heights = tecs_calloc(described + 1, sizeof *heights);
    if (!heights)
        return tecs_out_of_memory(NULL) || tecs_report_error(world, NULL);
    size_t count = 0;
    for (const tecs_tiled_tile *tile = tileset->tiles; tile && tile < tileset->tiles + tileset->tile_count; tile++) {
        heights[tile->id] = (float)tecs_tiled_number(tile->properties, "occluderHeight", 0);
        count = heights[tile->id] > 0 ? (size_t)tile->id + 1 : count;
    }
    bool set = tecs_image_put_occluders(atlas, heights, count) || tecs_asset_report(world);
    tecs_free(heights);
    return set;
}

bool tecs_map_images_set_occluders(const tecs_map_images *images, tecs_world *world, const tecs_tiled_map *map)
{
    for (int i = 0; i < map->tileset_count; i++)
        if (images->atlases.at[i].id && !set_occluders(world, images->atlases.at[i], &map->tilesets[i]))
            return false;
    return true;
}

static Sprite sprite_of(const tecs_map_images *images, const tecs_tiled_map *map, const tecs_tiled_tileset *tileset,
                        int id)
{
    tecs_rect rect = tecs_tileset_tile(tileset, id).rect;
    tecs_image image = images->atlases.at[tileset - map->tilesets];
    if (!image.id)
        image.id = tecs_index_find(&images->collection_images, collection_key(map, tileset, id));
    return (Sprite){.image = image, .x = rect.x, .y = rect.y, .width = rect.width, .height = rect.height};
}

// As in Tiled, a frame is still shown at the instant when its time is up.
static int frame_at(const tecs_tile_animation *animation, double time)
{
    const tecs_tiled_tile *tile = animation->tile;
    double left = fmod(fmax(time - 1e-7, 0), animation->period);
    int frame = 0;
    while (frame + 1 < tile->frame_count && tile->frames[frame].duration > 0 && left >= tile->frames[frame].duration)
        left -= tile->frames[frame++].duration;
    return frame;
}

bool tecs_map_images_advance(tecs_map_images *images, const tecs_tiled_map *map, double time)
{
    bool changed = false;
    ARRAY_EACH (animation, images->animations) {
        int frame = frame_at(animation, time);
        if (frame == animation->frame)
            continue;
        animation->frame = frame;
        animation->sprite = sprite_of(images, map, animation->tileset, animation->tile->frames[frame].id);
        changed = true;
    }
    return changed;
}

Sprite tecs_map_images_sprite(const tecs_map_images *images, const tecs_tiled_map *map, uint32_t gid)
{
    gid &= TECS_TILED_GID_MASK;
    uint32_t animation = tecs_index_find(&images->animated, gid);
    if (animation)
        return images->animations.at[animation - 1].sprite;
    const tecs_tiled_tileset *tileset = tecs_tiled_tileset_of(map, gid);
    return sprite_of(images, map, tileset, (int)(gid - tileset->first_gid));
}
