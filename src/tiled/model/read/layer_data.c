// The cells of tile layers. All areas are listed first, so that a map that is too large is refused before anything is
// inflated, and so that layers can be filled side by side.
#include "tiled/model/parse/compression.h"
#include "tiled/model/read/reader.h"

#include <stdio.h>

enum {
    MAX_COORDINATE = TECS_MAX_CELL / 4, // so that a layer's position plus a chunk's stays within the limit
    BLOCKS_WORTH_THREADS = 512,
    MANY_BLOCKS = 1 << 17, // about 140 MB
};

// ---- Planning ----

static tecs_rect read_rect(tecs_reader *reader, const tecs_node *node, int width, int height)
{
    return (tecs_rect){tecs_read_int(reader, node, "x", 0, -MAX_COORDINATE, MAX_COORDINATE),
                       tecs_read_int(reader, node, "y", 0, -MAX_COORDINATE, MAX_COORDINATE),
                       tecs_read_int(reader, node, "width", width, 0, MAX_COORDINATE),
                       tecs_read_int(reader, node, "height", height, 0, MAX_COORDINATE)};
}

static size_t blocks_along(int length)
{
    return ((size_t)length + TECS_BLOCK_SIDE - 1) / TECS_BLOCK_SIDE;
}

static void plan_area(tecs_reader *reader, const tecs_node *node, tecs_rect rect, const tecs_tiled_layer *layer)
{
    if (reader->failed || !node->payload || !(node->payload->bytes.size || node->payload->writer.written))
        return;
    reader->blocks += blocks_along(rect.width) * blocks_along(rect.height);
    if (!tecs_check_area(rect))
        tecs_check(reader, node, tecs_wrap_error("layer \"%s\"", layer->name));
    if (reader->blocks > TECS_MAX_BLOCKS)
        tecs_refuse(reader, node, "the map has more than %d regions of 16 x 16 cells", TECS_MAX_BLOCKS);
    tecs_check(reader, node, ARRAY_PUSH(reader->areas, (tecs_area){node, rect}));
}

void tecs_plan_cells(tecs_reader *reader, const tecs_node *node, tecs_tiled_layer *layer)
{
    const tecs_tiled_map *map = &reader->model->map;
    const tecs_node *data = tecs_node_child(node, "data");
    layer->area = read_rect(reader, node, map->width, map->height);
    layer->cells = tecs_keep_zeroed(reader, node, 1, sizeof *layer->cells);
    bool binary = strcmp(tecs_node_text(data, "encoding", ""), "base64") == 0;
    tecs_layer_data layer_data = {.node = node,
                                  .compression = binary ? tecs_node_text(data, "compression", "") : "",
                                  .layer = (uint32_t)(layer - reader->model->layers.at),
                                  .first_area = reader->areas.count};
    if (data) {
        tecs_rect whole = layer->area; // the first infinite maps had no chunks, but a start
        whole.x += (int)tecs_read_int(reader, data, "startx", 0, -MAX_COORDINATE, MAX_COORDINATE);
        whole.y += (int)tecs_read_int(reader, data, "starty", 0, -MAX_COORDINATE, MAX_COORDINATE);
        plan_area(reader, data, whole, layer);
    }
    for (const tecs_node *chunk = tecs_node_child(data, "chunk"); chunk; chunk = tecs_node_sibling(chunk)) {
        tecs_rect rect = read_rect(reader, chunk, -1, -1);
        rect.x += layer->area.x;
        rect.y += layer->area.y;
        plan_area(reader, chunk, rect, layer);
    }
    layer_data.area_count = reader->areas.count - layer_data.first_area;
    tecs_check(reader, node, ARRAY_PUSH(reader->pending_layers, layer_data));
}

// Counts the sprites of a large map before its cells take memory. Damaged data is reported later, when the cells are
// filled.
static void count_sprites_early(tecs_reader *reader, const tecs_node *map)
{
    tecs_sprite_counter sprite_count = {reader->model, 0};
    tecs_inflater inflater = {0};
    ARRAY_EACH (layer_data, reader->pending_layers) {
        bool counts = *layer_data->compression && reader->model->layers.at[layer_data->layer].visible;
        for (uint32_t i = 0; counts && i < layer_data->area_count && !reader->failed; i++) {
            const tecs_area *area = &reader->areas.at[layer_data->first_area + i];
            tecs_cell_writer counter = {.area = area->rect, .inspect = tecs_count_sprites, .user = &sprite_count};
            tecs_inflate(&inflater, layer_data->compression, &area->node->payload->bytes, &counter);
            tecs_check(reader, map, sprite_count.sprites <= TECS_MAX_SPRITES);
        }
    }
    tecs_inflater_free(&inflater);
}

// ---- Filling ----

static bool fill_area(const tecs_area *area, const char *compression, tecs_inflater *inflater, tecs_tiled_cells *cells)
{
    tecs_payload *payload = area->node->payload;
    tecs_cell_writer writer = {
        .cells = cells, .area = area->rect, .written = payload->writer.written, .shares = cells->blocks.count > 0};
    if (writer.written) { // which only a layer's first area can be
        *cells = payload->cells;
        payload->cells = (tecs_tiled_cells){0};
    }
    bool written = *compression ? tecs_inflate(inflater, compression, &payload->bytes, &writer)
                                : tecs_write_cells(&writer, payload->bytes.data, payload->bytes.size);
    tecs_buffer_free(&payload->bytes);
    return written && tecs_write_cells_end(&writer);
}

// Runs on any thread, so it changes only its own layer and `layer_data`.
static void fill_layer(const tecs_reader *reader, tecs_layer_data *layer_data)
{
    tecs_tiled_layer *layer = &reader->model->layers.at[layer_data->layer];
    tecs_inflater inflater = {0};
    for (uint32_t i = 0; i < layer_data->area_count && !layer_data->faulty; i++) {
        const tecs_area *area = &reader->areas.at[layer_data->first_area + i];
        if (!fill_area(area, layer_data->compression, &inflater, layer->cells)) {
            layer_data->faulty = area->node;
            layer_data->error_code = tecs_error_code();
            snprintf(layer_data->error, sizeof layer_data->error, "%s", tecs_error());
        }
    }
    tecs_inflater_free(&inflater);
    layer_data->invalid_count =
        tecs_clear_invalid_gids(reader->model, layer->cells, reader->listed_gid_end, &layer_data->first_invalid);
    if (reader->model->map.infinite)
        layer->area = tecs_cells_area(layer->cells);
}

static bool fill_layers(size_t first, size_t end, void *user)
{
    const tecs_reader *reader = user;
    for (size_t i = first; i < end; i++)
        fill_layer(reader, &reader->pending_layers.at[i]);
    return true;
}

static void report(tecs_reader *reader, const tecs_layer_data *layer_data)
{
    const char *name = reader->model->layers.at[layer_data->layer].name;
    const tecs_invalid_gid *first = &layer_data->first_invalid;
    if (layer_data->faulty)
        tecs_check(reader, layer_data->faulty,
                   tecs_fail_with(layer_data->error_code, "layer \"%s\": %s", name, layer_data->error));
    if (layer_data->invalid_count)
        tecs_note_problem(reader, layer_data->node,
                          "layer \"%s\", cell %d,%d: no tileset holds tile %u (%zu such cell%s)", name, first->cell.x,
                          first->cell.y, first->gid, layer_data->invalid_count,
                          layer_data->invalid_count == 1 ? "" : "s");
}

void tecs_fill_cells(tecs_reader *reader, const tecs_node *map)
{
    if (!reader->failed && reader->blocks > MANY_BLOCKS && !tecs_all_chunked(reader->model))
        count_sprites_early(reader, map);
    if (reader->failed)
        return;
    tecs_parallel(reader->pending_layers.count, reader->blocks < BLOCKS_WORTH_THREADS ? TECS_MAX_LAYERS : 1,
                  fill_layers, reader);
    ARRAY_EACH (layer_data, reader->pending_layers)
        report(reader, layer_data);
    tecs_check(reader, map, tecs_check_sprites(reader->model));
}
