#include "tiled/look.h"

#include <math.h>

_Static_assert((int)TECS_TILED_EXCLUSION == (int)TECS_BLEND_EXCLUSION, "Tiled's blend modes are the renderer's");
_Static_assert((int)TECS_BLOCK_SIDE == (int)TECS_TILE_CHUNK_SIZE, "a block of cells makes a chunk");

tecs_stage tecs_stage_of(const tecs_map_record *record, tecs_entity root)
{
    const Transform2D *at = tecs_get(record->maps->world, root, Transform2D);
    const Tint *tint = tecs_get(record->maps->world, root, Tint);
    return (tecs_stage){record, at ? *at : (Transform2D){.layer = 1, .scale_x = 1, .scale_y = 1},
                        tint ? *tint : (Tint){1, 1, 1, 1}};
}

Transform2D tecs_stage_point(const tecs_stage *stage, double x, double y)
{
    Transform2D at = stage->at;
    tecs_tiled_point point = tecs_turned((tecs_tiled_point){at.x + x * at.scale_x, at.y + y * at.scale_y},
                                         (tecs_tiled_point){at.x, at.y}, at.rotation);
    at.x = (float)point.x;
    at.y = (float)point.y;
    return at;
}

Transform2D tecs_stage_place(const tecs_stage *stage, int index, tecs_tiled_point point)
{
    const tecs_tiled_layer *layer = &stage->record->model->map.layers[index];
    Transform2D at = tecs_stage_point(stage, point.x + layer->offset.x, point.y + layer->offset.y);
    at.z += (float)(stage->record->maps->as_rasterized ? index + 1 : layer->z);
    return at;
}

void tecs_stage_turn(const tecs_stage *stage, Transform2D *at, double radians)
{
    bool mirrored = (stage->at.scale_x < 0) != (stage->at.scale_y < 0);
    at->rotation += (float)(mirrored ? -radians : radians);
}

void tecs_look_add(tecs_tiled_look *look, tecs_value value)
{
    look->values[look->count++] = value;
}

bool tecs_look_apply(const tecs_tiled_look *look, tecs_world *world, tecs_entity entity)
{
    for (size_t i = 0; i < look->count; i++)
        if (!tecs_set(world, entity, look->values[i]))
            return false;
    return true;
}

// Rounds down to a step that floats hold exactly. So neighbours meet, and what Tiled rounds to one pixel is never near
// enough to the middle for the renderer to round it to the next.
static double settle(double position, double offset)
{
    return floor((position + offset) * 128) / 128 - offset;
}

// Tiled rounds an opacity down twice on its way to eight bits, and over a few faded layers that adds up.
static float as_alpha(double opacity)
{
    return (float)(floor(floor(opacity * 256) * 255 / 256) / 255);
}

// What everything on a layer has. `own` are the properties of the thing itself.
static void begin(tecs_tiled_look *look, const tecs_stage *stage, int index, tecs_tiled_point point,
                  tecs_tiled_properties own)
{
    const tecs_tiled_map *map = &stage->record->model->map;
    const tecs_tiled_layer *layer = &map->layers[index];
    look->count = 0;
    point = (tecs_tiled_point){settle(point.x, layer->offset.x), settle(point.y, layer->offset.y)};
    look->at = tecs_stage_place(stage, index, point);
    look->tint = (Tint){stage->tint.r * layer->tint[0], stage->tint.g * layer->tint[1], stage->tint.b * layer->tint[2],
                        stage->tint.a * layer->tint[3] * as_alpha(layer->opacity)};
    tecs_look_add(look, TECS_FROM(Transform2D, &look->at));
    tecs_look_add(look, TECS_FROM(Tint, &look->tint));
    if (layer->tint[0] != 1 || layer->tint[1] != 1 || layer->tint[2] != 1 || layer->tint[3] != 1)
        tecs_look_add(look, TECS_FROM(TiledTint, NULL));

    Transform2D origin = tecs_stage_point(stage, map->parallax_origin.x, map->parallax_origin.y);
    look->parallax = (Parallax){(float)layer->parallax.x, (float)layer->parallax.y, origin.x, origin.y};
    if (layer->parallax.x != 1 || layer->parallax.y != 1)
        tecs_look_add(look, TECS_FROM(Parallax, &look->parallax));
    look->blend.mode = (tecs_blend)layer->blend;
    if (layer->blend != TECS_TILED_NORMAL)
        tecs_look_add(look, TECS_FROM(Blend, &look->blend));
    double height = tecs_tiled_number(layer->properties, "occluderHeight", 0);
    look->occluder.height = (float)tecs_tiled_number(own, "occluderHeight", height);
    if (look->occluder.height > 0)
        tecs_look_add(look, TECS_FROM(Occluder2D, &look->occluder));
}

// The difference is taken between floats, so that things which stand on one line get the very same place in the order.
static void add_order(tecs_tiled_look *look, const tecs_stage *stage, int layer, tecs_order by, tecs_tiled_point point)
{
    Transform2D place = tecs_stage_place(stage, layer, point);
    look->order = (DrawOrder){by, place.x - look->at.x, place.y - look->at.y};
    tecs_look_add(look, TECS_FROM(DrawOrder, &look->order));
}

static bool sorts_by_y(const tecs_stage *stage, int layer)
{
    return stage->record->model->map.layers[layer].y_sort && !stage->record->maps->as_rasterized;
}

static tecs_order order_of_cells(const tecs_stage *stage, int layer)
{
    static const tecs_order orders[2][2] = {{TECS_RIGHT_DOWN, TECS_RIGHT_UP}, {TECS_LEFT_DOWN, TECS_LEFT_UP}};
    const tecs_tiled_map *map = &stage->record->model->map;
    return sorts_by_y(stage, layer) ? TECS_BY_Y : orders[map->draws_leftward][map->draws_upward];
}

// Tiled halves an isometric cell in whole pixels. Over a whole map that puts cells of odd height half a pixel lower,
// and mostly rounds those of odd width to the left. In its editor both vary with the view, so games stay exact.
static tecs_tiled_point corner_of(const tecs_stage *stage, tecs_tiled_cell cell)
{
    const tecs_tiled_map *map = &stage->record->model->map;
    tecs_tiled_point corner = tecs_tiled_tile_to_world(map, cell.x, cell.y);
    if (map->orientation != TECS_TILED_ISOMETRIC || !stage->record->maps->as_rasterized)
        return corner;
    return (tecs_tiled_point){corner.x - map->tile_width % 2 / 64.0, corner.y + map->tile_height % 2 / 2.0};
}

void tecs_look_of_chunk(tecs_tiled_look *look, const tecs_stage *stage, int layer, tecs_tiled_cell corner, bool ordered)
{
    tecs_tiled_point point = corner_of(stage, corner);
    begin(look, stage, layer, point, (tecs_tiled_properties){0});
    if (ordered || sorts_by_y(stage, layer))
        add_order(look, stage, layer, order_of_cells(stage, layer), point);
}

static tecs_tiled_rect choose_sprite(tecs_tiled_look *look, const tecs_stage *stage, uint32_t gid)
{
    look->sprite = tecs_art_sprite(&stage->record->art, &stage->record->model->map, gid);
    return (tecs_tiled_rect){look->sprite.x, look->sprite.y, look->sprite.width, look->sprite.height};
}

static void add_sprite(tecs_tiled_look *look, const tecs_stage *stage, int layer, uint32_t gid,
                       const tecs_tiled_tile *tile, const tecs_pose *pose)
{
    tecs_stage_turn(stage, &look->at, pose->rotation);
    look->at.scale_x *= (float)pose->scale.x;
    look->at.scale_y *= (float)pose->scale.y;
    look->sprite.flip_x = pose->flip_x;
    look->sprite.flip_y = pose->flip_y;
    look->sprite.flip_diagonal = pose->flip_diagonal;
    look->source = (TileSource){.map = stage->record->handle,
                                .gid = gid,
                                .local_id = tile->id,
                                .tileset_name = tecs_tiled_tileset_of(&stage->record->model->map, gid)->name,
                                .class_name = tile->class_name,
                                .layer = layer};
    tecs_look_add(look, TECS_FROM(TileSource, &look->source));
    if (look->sprite.image.id) // a collection's tile may have no picture
        tecs_look_add(look, TECS_FROM(Sprite, &look->sprite));
    if (tile->frame_count)
        tecs_look_add(look, (tecs_value){.type = TECS_TYPE(AnimatedTile)});
}

static double sort_offset(const tecs_stage *stage, tecs_tiled_properties properties)
{
    return stage->record->maps->as_rasterized ? 0 : tecs_tiled_number(properties, "ySortOffset", 0);
}

void tecs_look_of_cell(tecs_tiled_look *look, const tecs_stage *stage, int layer, tecs_tiled_cell cell, uint32_t gid)
{
    const tecs_tiled_map *map = &stage->record->model->map;
    tecs_tiled_point corner = corner_of(stage, cell), foot = {corner.x, corner.y + tecs_grid_of(map).height};
    tecs_tiled_tile tile = tecs_tiled_tile_of(map, gid);
    tecs_pose pose = tecs_pose_in_cell(map, gid, &tile, choose_sprite(look, stage, gid), corner);
    begin(look, stage, layer, pose.center, tile.properties);
    add_sprite(look, stage, layer, gid, &tile, &pose);
    look->source.x = cell.x;
    look->source.y = cell.y;
    if (sorts_by_y(stage, layer))
        foot.y += sort_offset(stage, tile.properties);
    add_order(look, stage, layer, order_of_cells(stage, layer), foot);
}

void tecs_look_of_object(tecs_tiled_look *look, const tecs_stage *stage, int layer, const tecs_tiled_object *object)
{
    const tecs_tiled_map *map = &stage->record->model->map;
    tecs_tiled_tile tile = tecs_tiled_tile_of(map, object->gid);
    tecs_pose pose = tecs_pose_of_object(map, object, choose_sprite(look, stage, object->gid));
    begin(look, stage, layer, pose.center, object->properties);
    add_sprite(look, stage, layer, object->gid, &tile, &pose);
    look->tint.a *= object->opacity;

    // Tiled's editor orders objects by where they appear, and its rasterizer by their y as it is written.
    tecs_tiled_point foot = tecs_tiled_object_to_world(map, object->x, object->y);
    foot.y = (stage->record->maps->as_rasterized ? object->y : foot.y) + sort_offset(stage, object->properties);
    bool by_y = map->layers[layer].top_down || (layer > 0 && sorts_by_y(stage, layer - 1));
    add_order(look, stage, layer, by_y ? TECS_BY_Y : TECS_BY_SPAWN, foot);
}

void tecs_look_of_image(tecs_tiled_look *look, const tecs_stage *stage, int index)
{
    static const Pivot top_left = {0, 0};
    const tecs_tiled_layer *layer = &stage->record->model->map.layers[index];
    begin(look, stage, index, (tecs_tiled_point){0}, (tecs_tiled_properties){0});
    look->sprite = (Sprite){.image = stage->record->art.layer_images.at[index]};
    look->repeat = (Repeat){layer->repeat_x, layer->repeat_y};
    tecs_look_add(look, TECS_FROM(Sprite, &look->sprite));
    tecs_look_add(look, TECS_FROM(Pivot, &top_left));
    if (layer->repeat_x || layer->repeat_y)
        tecs_look_add(look, TECS_FROM(Repeat, &look->repeat));
}

void tecs_describe_chunk(TileChunk *chunk, const tecs_map_record *record, int index)
{
    const tecs_tiled_map *map = &record->model->map;
    const tecs_tiled_tileset *tileset = &map->tilesets[index];
    tecs_grid grid = tecs_grid_of(map);
    tecs_tiled_tile tile = tecs_plain_tile(tileset, 0);
    tecs_pose pose = tecs_pose_in_cell(map, tileset->first_gid, &tile, tile.rect, (tecs_tiled_point){0});
    double width = pose.size.x * pose.scale.x, height = pose.size.y * pose.scale.y;
    *chunk = (TileChunk){
        .tileset = record->art.atlases.at[index],
        .tile_width = tileset->tile_width,
        .tile_height = tileset->tile_height,
        .columns = tileset->columns,
        .spacing = tileset->spacing,
        .margin = tileset->margin,
        .cell_width = (float)grid.width,
        .cell_height = (float)grid.height,
        .offset_x = (float)(pose.center.x - width / 2),
        .offset_y = (float)(pose.center.y + height / 2 - grid.height),
        .draw_width = (float)width,
        .draw_height = (float)height,
    };
    if (map->orientation != TECS_TILED_ORTHOGONAL)
        chunk->grid = (tecs_tile_grid){(float)grid.column.x,
                                       (float)grid.column.y,
                                       (float)grid.row.x,
                                       (float)grid.row.y,
                                       (float)grid.odd_row,
                                       (float)grid.odd_column,
                                       map->orientation == TECS_TILED_HEXAGONAL};
}

bool tecs_leaves_cell(const tecs_tiled_map *map, uint32_t gid)
{
    if (map->orientation != TECS_TILED_ORTHOGONAL)
        return true;
    tecs_tiled_tile tile = tecs_tiled_tile_of(map, gid);
    tecs_pose pose = tecs_pose_in_cell(map, gid, &tile, tile.rect, (tecs_tiled_point){0});
    tecs_box box = TECS_EMPTY_BOX;
    tecs_box_include(&box, tecs_pose_point(&pose, (tecs_tiled_point){0}));
    tecs_box_include(&box, tecs_pose_point(&pose, pose.size));
    const double slack = 1e-6;
    return fmin(box.left, box.top) < -slack || fmax(box.right - map->tile_width, box.bottom - map->tile_height) > slack;
}
