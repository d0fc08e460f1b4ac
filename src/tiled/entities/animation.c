// All animated tiles follow the world's clock, so those of one kind are in step, whenever they were placed.
#include "tiled/maps.h"

static void keep_size(tecs_world *world, tecs_entity entity, const Sprite *before, const Sprite *after)
{
    if ((before->width == after->width && before->height == after->height) || !before->width || !after->width)
        return;
    Transform2D *at = tecs_get_mut(world, entity, Transform2D);
    float across = (float)before->width / (float)after->width, down = (float)before->height / (float)after->height;
    at->scale_x *= before->flip_diagonal ? down : across;
    at->scale_y *= before->flip_diagonal ? across : down;
}

void tecs_show_frame(tecs_world *world, tecs_entity entity, const Sprite *frame)
{
    Sprite *sprite = tecs_get_mut(world, entity, Sprite);
    keep_size(world, entity, sprite, frame);
    *sprite = (Sprite){frame->image,  frame->x,       frame->y,       frame->width,
                       frame->height, sprite->flip_x, sprite->flip_y, sprite->flip_diagonal};
}

static void show_frames(tecs_maps *maps, tecs_rows *rows)
{
    const TileSource *source = tecs_column(rows, TileSource);
    const Sprite *shown = tecs_column(rows, Sprite);
    for (int i = 0; i < rows->count; i++) {
        const tecs_map_record *record = tecs_map_loaded(maps, source[i].map);
        uint32_t found = record ? tecs_index_find(&record->images.animated, source[i].gid & TECS_TILED_GID_MASK) : 0;
        const Sprite *frame = found ? &record->images.animations.at[found - 1].sprite : NULL;
        if (!frame || (frame->image.id == shown[i].image.id && frame->x == shown[i].x && frame->y == shown[i].y &&
                       frame->width == shown[i].width && frame->height == shown[i].height))
            continue;
        tecs_show_frame(maps->world, rows->entities[i], frame);
    }
}

static bool advance(const tecs_maps *maps)
{
    bool changed = false;
    ARRAY_EACH (record, maps->records)
        if ((*record)->model)
            changed |=
                tecs_map_images_advance(&(*record)->images, &(*record)->model->map, tecs_time(maps->world)->time);
    return changed;
}

static void animate(tecs_world *world, float dt)
{
    (void)dt;
    tecs_maps *maps = tecs_user(world);
    if (advance(maps))
        tecs_each (rows, maps->animated)
            show_frames(maps, rows);
}

void tecs_animation_rewind(tecs_maps *maps)
{
    if (advance(maps))
        tecs_each (rows, maps->animated)
            if (tecs_has(maps->world, rows->entities[0], MapPiece))
                show_frames(maps, rows);
}

bool tecs_animation_install(tecs_maps *maps)
{
    if (!maps->animated)
        maps->animated =
            tecs_query_create(maps->world, .include = TECS_TYPES(AnimatedTile, TileSource, Sprite, Transform2D),
                              .exclude = TECS_TYPES(Paused));
    return maps->animated &&
           tecs_add_system(maps->world, .name = "tiled.animate", .phase = TECS_UPDATE, .run = animate, .user = maps);
}
