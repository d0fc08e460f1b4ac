#include "tiled/art.h"

#include "assets/image.h"
#include "base/memory.h"

#include <math.h>

static bool load_image(tecs_art *art, const tecs_tiled_image *image, tecs_world *world, tecs_image *out)
{
    uint32_t key = image->color_key & 0xffffff;
    if (!*image->path)
        *out = (tecs_image){0};
    else if (image->bytes)
        *out = tecs_image_use_upload(world, &art->uses,
                                     &(tecs_image_options){.name = image->path,
                                                           .file = image->bytes,
                                                           .file_size = image->size,
                                                           .keyed = image->color_key != 0,
                                                           .key = key});
    else
        *out = tecs_image_use(world, &art->uses, image->path, image->color_key != 0, key);
    return out->id || !*image->path;
}

static bool run_out(tecs_world *world, const tecs_tiled_map *map)
{
    return tecs_out_of_memory(map->path) || tecs_report_error(world, NULL);
}

static bool add_animation(tecs_art *art, const tecs_tiled_tileset *tileset, const tecs_tiled_tile *tile, uint32_t gid)
{
    tecs_tile_animation animation = {.tileset = tileset, .tile = tile, .frame = -1};
    for (int i = 0; i < tile->frame_count; i++)
        animation.period += tile->frames[i].duration > 0 ? tile->frames[i].duration : INFINITY;
    return ARRAY_PUSH(art->animations, animation) && tecs_index_add(&art->animated, gid, art->animations.count);
}

// Keys hold the tileset too, since the ids of one whose image has grown reach into the next one's gids.
static uint64_t collected_key(const tecs_tiled_map *map, const tecs_tiled_tileset *tileset, int id)
{
    return (uint64_t)(tileset - map->tilesets) << 32 | (uint32_t)id;
}

static bool load_tileset(tecs_art *art, tecs_world *world, const tecs_tiled_map *map, int index)
{
    const tecs_tiled_tileset *tileset = &map->tilesets[index];
    tecs_image atlas, image;
    if (!load_image(art, &tileset->image, world, &atlas))
        return false;
    art->atlases.at[art->atlases.count++] = atlas;
    for (int i = 0; i < tileset->tile_count; i++) {
        const tecs_tiled_tile *tile = &tileset->tiles[i];
        uint32_t gid = tecs_tiled_gid(map, index, tile->id);
        if (gid && tile->frame_count && !add_animation(art, tileset, tile, gid))
            return run_out(world, map);
        if (atlas.id || !*tile->image.path)
            continue;
        if (!load_image(art, &tile->image, world, &image))
            return false;
        if (!tecs_index_add(&art->collected, collected_key(map, tileset, tile->id), image.id))
            return run_out(world, map);
    }
    return true;
}

typedef ARRAY(const char *) paths;

static bool list_plain(paths *plain, const tecs_tiled_image *image)
{
    return !*image->path || image->bytes || image->color_key || ARRAY_PUSH(*plain, image->path);
}

// Decodes the plain image files side by side.
static bool preload(tecs_art *art, tecs_world *world, const tecs_tiled_map *map)
{
    paths plain = {0};
    bool listed = true;
    for (int i = 0; i < map->layer_count; i++)
        listed = listed && list_plain(&plain, &map->layers[i].image);
    for (int i = 0; i < map->tileset_count; i++) {
        const tecs_tiled_tileset *tileset = &map->tilesets[i];
        listed = listed && list_plain(&plain, &tileset->image);
        for (int t = 0; !*tileset->image.path && t < tileset->tile_count; t++)
            listed = listed && list_plain(&plain, &tileset->tiles[t].image);
    }
    bool loaded = listed ? !plain.count || tecs_image_use_all(world, &art->uses, plain.at, plain.count, NULL)
                         : run_out(world, map);
    tecs_free(plain.at);
    return loaded;
}

bool tecs_art_load(tecs_art *art, tecs_world *world, const tecs_tiled_map *map)
{
    *art = (tecs_art){0};
    if (!ARRAY_RESERVE(art->atlases, (size_t)map->tileset_count) ||
        !ARRAY_RESERVE(art->layer_images, (size_t)map->layer_count))
        return run_out(world, map);
    if (!preload(art, world, map))
        return false;
    for (int i = 0; i < map->tileset_count; i++)
        if (!load_tileset(art, world, map, i))
            return false;
    for (int i = 0; i < map->layer_count; i++)
        if (!load_image(art, &map->layers[i].image, world, &art->layer_images.at[art->layer_images.count++]))
            return false;
    return true;
}

void tecs_art_free(tecs_art *art)
{
    tecs_asset_drop(&art->uses);
    tecs_free(art->atlases.at);
    tecs_free(art->layer_images.at);
    tecs_free(art->animations.at);
    tecs_index_free(&art->collected);
    tecs_index_free(&art->animated);
    *art = (tecs_art){0};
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

bool tecs_art_set_occluders(const tecs_art *art, tecs_world *world, const tecs_tiled_map *map)
{
    for (int i = 0; i < map->tileset_count; i++)
        if (art->atlases.at[i].id && !set_occluders(world, art->atlases.at[i], &map->tilesets[i]))
            return false;
    return true;
}

static Sprite sprite_of(const tecs_art *art, const tecs_tiled_map *map, const tecs_tiled_tileset *tileset, int id)
{
    tecs_tiled_rect rect = tecs_tileset_tile(tileset, id).rect;
    tecs_image image = art->atlases.at[tileset - map->tilesets];
    if (!image.id)
        image.id = tecs_index_find(&art->collected, collected_key(map, tileset, id));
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

bool tecs_art_advance(tecs_art *art, const tecs_tiled_map *map, double time)
{
    bool changed = false;
    ARRAY_EACH (animation, art->animations) {
        int frame = frame_at(animation, time);
        if (frame == animation->frame)
            continue;
        animation->frame = frame;
        animation->sprite = sprite_of(art, map, animation->tileset, animation->tile->frames[frame].id);
        changed = true;
    }
    return changed;
}

Sprite tecs_art_sprite(const tecs_art *art, const tecs_tiled_map *map, uint32_t gid)
{
    gid &= TECS_TILED_GID_MASK;
    uint32_t animation = tecs_index_find(&art->animated, gid);
    if (animation)
        return art->animations.at[animation - 1].sprite;
    const tecs_tiled_tileset *tileset = tecs_tiled_tileset_of(map, gid);
    return sprite_of(art, map, tileset, (int)(gid - tileset->first_gid));
}
