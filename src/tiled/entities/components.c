// Works out the components of a chunk, a cell, a tile object or an image layer, as Tiled would draw it.
#include "tiled/entities/components.h"
#include "base/assert.h"

#include <math.h>

_Static_assert((int)TECS_TILED_EXCLUSION == (int)TECS_BLEND_EXCLUSION, "Tiled's blend modes are the renderer's");
_Static_assert((int)TECS_BLOCK_SIDE == (int)TECS_TILE_CHUNK_SIZE, "a block of cells makes a chunk");

tecs_map_space tecs_map_space_of(const tecs_map_record *record, tecs_entity root)
{
    const Transform2D *at = tecs_get(record->maps->world, root, Transform2D);
    const Tint *tint = tecs_get(record->maps->world, root, Tint);
    return (tecs_map_space){record, at ? *at : (Transform2D){.layer = 1, .scale_x = 1, .scale_y = 1},
                            tint ? *tint : (Tint){1, 1, 1, 1}};
}

Transform2D tecs_map_space_point(const tecs_map_space *space, double x, double y)
{
    Transform2D at = space->at;
    tecs_point point =
        tecs_rotated((tecs_point){at.x + x * at.scale_x, at.y + y * at.scale_y}, (tecs_point){at.x, at.y}, at.rotation);
    at.x = (float)point.x;
    at.y = (float)point.y;
    return at;
}

Transform2D tecs_map_space_layer_point(const tecs_map_space *space, int index, tecs_point point)
{
    const tecs_tiled_layer *layer = &space->record->model->map.layers[index];
    Transform2D at = tecs_map_space_point(space, point.x + layer->offset.x, point.y + layer->offset.y);
    at.z += (float)(space->record->maps->as_rasterized ? index + 1 : layer->z);
    return at;
}

void tecs_map_space_rotate(const tecs_map_space *space, Transform2D *at, double radians)
{
    bool mirrored = (space->at.scale_x < 0) != (space->at.scale_y < 0);
    at->rotation += (float)(mirrored ? -radians : radians);
}

void tecs_map_components_add(tecs_map_components *components, tecs_value value)
{
    ASSERT(components->count < COUNT_OF(components->values));
    components->values[components->count++] = value;
}

bool tecs_map_components_apply(const tecs_map_components *components, tecs_world *world, tecs_entity entity)
{
    for (size_t i = 0; i < components->count; i++)
        if (!tecs_set(world, entity, components->values[i]))
            return false;
    return true;
}

// Rounds down to 1/128 of a pixel, which a float holds exactly. So neighbouring tiles meet, and a position that Tiled
// rounds to one pixel is never so near a half that the renderer rounds it to the next.
static double snap(double position, double offset)
{
    return floor((position + offset) * 128) / 128 - offset;
}

// Tiled rounds an opacity down twice on its way to eight bits, and over a few faded layers that adds up.
static float as_alpha(double opacity)
{
    return (float)(floor(floor(opacity * 256) * 255 / 256) / 255);
}

// Starts the list with what every entity of the layer has. `own` are the properties of the tile or object itself.
static void begin(tecs_map_components *components, const tecs_map_space *space, int index, tecs_point point,
                  tecs_tiled_properties own)
{
    const tecs_tiled_map *map = &space->record->model->map;
    const tecs_tiled_layer *layer = &map->layers[index];
    components->count = 0;
    point = (tecs_point){snap(point.x, layer->offset.x), snap(point.y, layer->offset.y)};
    components->at = tecs_map_space_layer_point(space, index, point);
    components->tint =
        (Tint){space->tint.r * layer->tint[0], space->tint.g * layer->tint[1], space->tint.b * layer->tint[2],
               space->tint.a * layer->tint[3] * as_alpha(layer->opacity)};
    tecs_map_components_add(components, TECS_FROM(Transform2D, &components->at));
    tecs_map_components_add(components, TECS_FROM(Tint, &components->tint));
    if (layer->tint[0] != 1 || layer->tint[1] != 1 || layer->tint[2] != 1 || layer->tint[3] != 1)
        tecs_map_components_add(components, TECS_FROM(TiledTint, NULL));

    Transform2D origin = tecs_map_space_point(space, map->parallax_origin.x, map->parallax_origin.y);
    components->parallax = (Parallax){(float)layer->parallax.x, (float)layer->parallax.y, origin.x, origin.y};
    if (layer->parallax.x != 1 || layer->parallax.y != 1)
        tecs_map_components_add(components, TECS_FROM(Parallax, &components->parallax));
    components->blend.mode = (tecs_blend)layer->blend;
    if (layer->blend != TECS_TILED_NORMAL)
        tecs_map_components_add(components, TECS_FROM(Blend, &components->blend));
    double height = tecs_tiled_number(layer->properties, "occluderHeight", 0);
    components->occluder.height = (float)tecs_tiled_number(own, "occluderHeight", height);
    if (components->occluder.height > 0)
        tecs_map_components_add(components, TECS_FROM(Occluder2D, &components->occluder));
}

// The difference is taken between floats, so that things which stand on one line get the very same place in the order.
static void add_order(tecs_map_components *components, const tecs_map_space *space, int layer, tecs_order by,
                      tecs_point point)
{
    Transform2D place = tecs_map_space_layer_point(space, layer, point);
    components->order = (DrawOrder){by, place.x - components->at.x, place.y - components->at.y};
    tecs_map_components_add(components, TECS_FROM(DrawOrder, &components->order));
}

static bool sorts_by_y(const tecs_map_space *space, int layer)
{
    return space->record->model->map.layers[layer].y_sort && !space->record->maps->as_rasterized;
}

static tecs_order order_of_cells(const tecs_map_space *space, int layer)
{
    static const tecs_order orders[2][2] = {{TECS_RIGHT_DOWN, TECS_RIGHT_UP}, {TECS_LEFT_DOWN, TECS_LEFT_UP}};
    const tecs_tiled_map *map = &space->record->model->map;
    return sorts_by_y(space, layer) ? TECS_BY_Y : orders[map->draws_leftward][map->draws_upward];
}

// Tiled halves an isometric cell in whole pixels. Over a whole map that puts cells of odd height half a pixel lower,
// and mostly rounds those of odd width to the left. In its editor both vary with the view, so games stay exact.
static tecs_point corner_of(const tecs_map_space *space, tecs_tiled_cell cell)
{
    const tecs_tiled_map *map = &space->record->model->map;
    tecs_point corner = tecs_tiled_tile_to_world(map, cell.x, cell.y);
    if (map->orientation != TECS_TILED_ISOMETRIC || !space->record->maps->as_rasterized)
        return corner;
    return (tecs_point){corner.x - map->tile_width % 2 / 64.0, corner.y + map->tile_height % 2 / 2.0};
}

void tecs_chunk_components(tecs_map_components *components, const tecs_map_space *space, int layer,
                           tecs_tiled_cell corner, bool ordered)
{
    tecs_point point = corner_of(space, corner);
    begin(components, space, layer, point, (tecs_tiled_properties){0});
    if (ordered || sorts_by_y(space, layer))
        add_order(components, space, layer, order_of_cells(space, layer), point);
}

static tecs_rect choose_sprite(tecs_map_components *components, const tecs_map_space *space, uint32_t gid)
{
    components->sprite = tecs_map_images_sprite(&space->record->images, &space->record->model->map, gid);
    return (tecs_rect){components->sprite.x, components->sprite.y, components->sprite.width, components->sprite.height};
}

static void add_sprite(tecs_map_components *components, const tecs_map_space *space, int layer, uint32_t gid,
                       const tecs_tiled_tile *tile, const tecs_tile_transform *transform)
{
    tecs_map_space_rotate(space, &components->at, transform->rotation);
    components->at.scale_x *= (float)transform->scale.x;
    components->at.scale_y *= (float)transform->scale.y;
    components->sprite.flip_x = transform->flip_x;
    components->sprite.flip_y = transform->flip_y;
    components->sprite.flip_diagonal = transform->flip_diagonal;
    components->source = (TileSource){.map = space->record->handle,
                                      .gid = gid,
                                      .local_id = tile->id,
                                      .tileset_name = tecs_tiled_tileset_of(&space->record->model->map, gid)->name,
                                      .class_name = tile->class_name,
                                      .layer = layer};
    tecs_map_components_add(components, TECS_FROM(TileSource, &components->source));
    if (components->sprite.image.id) // a collection's tile may have no picture
        tecs_map_components_add(components, TECS_FROM(Sprite, &components->sprite));
    if (tile->frame_count)
        tecs_map_components_add(components, (tecs_value){.type = TECS_TYPE(AnimatedTile)});
}

static double sort_offset(const tecs_map_space *space, tecs_tiled_properties properties)
{
    return space->record->maps->as_rasterized ? 0 : tecs_tiled_number(properties, "ySortOffset", 0);
}

void tecs_cell_components(tecs_map_components *components, const tecs_map_space *space, int layer, tecs_tiled_cell cell,
                          uint32_t gid)
{
    const tecs_tiled_map *map = &space->record->model->map;
    tecs_point corner = corner_of(space, cell), baseline = {corner.x, corner.y + tecs_grid_of(map).height};
    tecs_tiled_tile tile = tecs_tiled_tile_of(map, gid);
    tecs_tile_transform transform =
        tecs_tile_transform_in_cell(map, gid, &tile, choose_sprite(components, space, gid), corner);
    begin(components, space, layer, transform.center, tile.properties);
    add_sprite(components, space, layer, gid, &tile, &transform);
    components->source.x = cell.x;
    components->source.y = cell.y;
    if (sorts_by_y(space, layer))
        baseline.y += sort_offset(space, tile.properties);
    add_order(components, space, layer, order_of_cells(space, layer), baseline);
}

void tecs_object_components(tecs_map_components *components, const tecs_map_space *space, int layer,
                            const tecs_tiled_object *object)
{
    const tecs_tiled_map *map = &space->record->model->map;
    tecs_tiled_tile tile = tecs_tiled_tile_of(map, object->gid);
    tecs_tile_transform transform =
        tecs_tile_transform_of_object(map, object, choose_sprite(components, space, object->gid));
    begin(components, space, layer, transform.center, object->properties);
    add_sprite(components, space, layer, object->gid, &tile, &transform);
    components->tint.a *= object->opacity;

    // Tiled's editor orders objects by where they appear, and its rasterizer by their y as it is written.
    tecs_point baseline = tecs_tiled_object_to_world(map, object->x, object->y);
    baseline.y = (space->record->maps->as_rasterized ? object->y : baseline.y) + sort_offset(space, object->properties);
    bool by_y = map->layers[layer].top_down || (layer > 0 && sorts_by_y(space, layer - 1));
    add_order(components, space, layer, by_y ? TECS_BY_Y : TECS_BY_SPAWN, baseline);
}

void tecs_image_layer_components(tecs_map_components *components, const tecs_map_space *space, int index)
{
    static const Pivot top_left = {0, 0};
    const tecs_tiled_layer *layer = &space->record->model->map.layers[index];
    begin(components, space, index, (tecs_point){0}, (tecs_tiled_properties){0});
    components->sprite = (Sprite){.image = space->record->images.layer_images.at[index],
                                  .width = (float)layer->image.width,
                                  .height = (float)layer->image.height};
    components->repeat = (Repeat){layer->repeat_x, layer->repeat_y};
    tecs_map_components_add(components, TECS_FROM(Sprite, &components->sprite));
    tecs_map_components_add(components, TECS_FROM(Pivot, &top_left));
    if (layer->repeat_x || layer->repeat_y)
        tecs_map_components_add(components, TECS_FROM(Repeat, &components->repeat));
}

void tecs_chunk_set_tileset(TileChunk *chunk, const tecs_map_record *record, int index)
{
    const tecs_tiled_map *map = &record->model->map;
    const tecs_tiled_tileset *tileset = &map->tilesets[index];
    tecs_grid grid = tecs_grid_of(map);
    tecs_tiled_tile tile = tecs_plain_tile(tileset, 0);
    tecs_tile_transform transform =
        tecs_tile_transform_in_cell(map, tileset->first_gid, &tile, tile.rect, (tecs_point){0});
    double width = transform.size.x * transform.scale.x, height = transform.size.y * transform.scale.y;
    *chunk = (TileChunk){
        .tileset = record->images.atlases.at[index],
        .tile_width = tileset->tile_width,
        .tile_height = tileset->tile_height,
        .columns = tileset->columns,
        .spacing = tileset->spacing,
        .margin = tileset->margin,
        .cell_width = (float)grid.width,
        .cell_height = (float)grid.height,
        .offset_x = (float)(transform.center.x - width / 2),
        .offset_y = (float)(transform.center.y + height / 2 - grid.height),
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

bool tecs_tile_overhangs(const tecs_tiled_map *map, uint32_t gid)
{
    if (map->orientation != TECS_TILED_ORTHOGONAL)
        return true;
    tecs_tiled_tile tile = tecs_tiled_tile_of(map, gid);
    tecs_tile_transform transform = tecs_tile_transform_in_cell(map, gid, &tile, tile.rect, (tecs_point){0});
    tecs_extent box = NO_EXTENT;
    extent_include(&box, tecs_tile_transform_point(&transform, (tecs_point){0}));
    extent_include(&box, tecs_tile_transform_point(&transform, transform.size));
    const double slack = 1e-6;
    return fmin(box.left, box.top) < -slack || fmax(box.right - map->tile_width, box.bottom - map->tile_height) > slack;
}
