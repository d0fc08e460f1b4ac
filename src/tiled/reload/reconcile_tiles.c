// The game's entities that have a TileSource name a tile by its gid, and show it from an image that may be renamed.
#include "assets/image.h"
#include "tiled/reload/reconcile.h"

// The name of an image with a colour key is its path, followed by '#' and the key.
static bool is_image_of(tecs_image image, const tecs_tiled_tileset *tileset)
{
    const tecs_asset *asset = tecs_asset_at(&tecs_images, image.id);
    size_t length = strlen(tileset->image.path);
    if (asset && !length) // a collection's images are not saved, but a missing one is of no use
        return asset->state == ASSET_EMPTY;
    return asset && strncmp(asset->name, tileset->image.path, length) == 0 &&
           (!asset->name[length] || asset->name[length] == '#');
}

static bool shows_tile(const Sprite *sprite, const tecs_tiled_tileset *tileset, int64_t id)
{
    if (!tileset->columns)
        return true;
    int64_t x = tileset->margin + id % tileset->columns * (tileset->tile_width + tileset->spacing);
    int64_t y = tileset->margin + id / tileset->columns * (tileset->tile_height + tileset->spacing);
    return sprite->x == x && sprite->y == y && sprite->width == tileset->tile_width &&
           sprite->height == tileset->tile_height;
}

// A picture that the game has chosen stays, and so does a part of the atlas that it has chosen.
static void reconcile_sprite(const tecs_map_diff *diff, tecs_entity entity, uint32_t old_gid, uint32_t gid)
{
    tecs_world *world = diff->record->maps->world;
    const tecs_tiled_tileset *old = tecs_tiled_tileset_of(&diff->summary.map, old_gid);
    const Sprite *shown = tecs_get(world, entity, Sprite);
    if (!shown || !is_image_of(shown->image, old))
        return;
    Sprite picture = tecs_map_images_sprite(&diff->record->images, &diff->record->model->map, gid);
    bool is_tile = tecs_has(world, entity, AnimatedTile) ||
                   shows_tile(shown, old, (old_gid & TECS_TILED_GID_MASK) - old->first_gid);
    if (is_tile && tecs_has(world, entity, Transform2D))
        tecs_show_frame(world, entity, &picture);
    else
        tecs_get_mut(world, entity, Sprite)->image = picture.image;
}

static void reconcile_source(const tecs_map_diff *diff, tecs_entity entity, TileSource source)
{
    const tecs_map_record *record = diff->record;
    const tecs_tiled_map *map = &record->model->map;
    uint32_t old_gid = source.gid;
    source.gid = tecs_match_gid(&diff->match, old_gid);
    source.layer = tecs_match_layer(&diff->match, source.layer);
    if (source.gid) {
        tecs_tiled_tile tile = tecs_tiled_tile_of(map, source.gid);
        source.local_id = tile.id;
        source.class_name = tile.class_name;
        source.tileset_name = tecs_tiled_tileset_of(map, source.gid)->name;
        reconcile_sprite(diff, entity, old_gid, source.gid);
    } else if (old_gid && diff->restoring) {
        tecs_restore_note(record->maps->world, "%s: tile %d of tileset \"%s\" is gone, but an entity still shows it",
                          record->path, source.local_id, source.tileset_name ? source.tileset_name : "");
    }
    tecs_set(record->maps->world, entity, TECS_FROM(TileSource, &source));
}

void tecs_reconcile_tiles(const tecs_map_diff *diff)
{
    const tecs_map_record *record = diff->record;
    tecs_each (rows, record->maps->tile_sprites) {
        for (int i = 0; i < rows->count; i++) {
            const TileSource *source = tecs_get(rows->world, rows->entities[i], TileSource);
            if (source && source->map.id == record->handle.id)
                reconcile_source(diff, rows->entities[i], *source);
        }
    }
}
