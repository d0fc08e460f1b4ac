// The cells of tile layers. All areas are listed first, so that a map that is too large is refused before anything is
// inflated, and so that layers can be filled side by side.
#include "tiled/model/compression.h"
#include "tiled/model/reader.h"

#include <stdio.h>

enum {
    REACH = TECS_MAX_CELL / 4, // of a place or a size, so that a layer's and a chunk's add up to less than the limit
    BLOCKS_WORTH_THREADS = 512,
    MANY_BLOCKS = 1 << 17, // about 140 MB
};

// ---- Planning ----

static tecs_tiled_rect read_rect(tecs_reader *reader, const tecs_node *node, int width, int height)
{
    return (tecs_tiled_rect){
        tecs_read_int(reader, node, "x", 0, -REACH, REACH), tecs_read_int(reader, node, "y", 0, -REACH, REACH),
        tecs_read_int(reader, node, "width", width, 0, REACH), tecs_read_int(reader, node, "height", height, 0, REACH)};
}

static size_t blocks_along(int length)
{
    return ((size_t)length + TECS_BLOCK_SIDE - 1) / TECS_BLOCK_SIDE;
}

static void plan_area(tecs_reader *reader, const tecs_node *node, tecs_tiled_rect rect, const tecs_tiled_layer *layer)
{
    if (reader->failed || !node->payload || !(node->payload->bytes.size || node->payload->pourer.poured))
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
    tecs_filling filling = {.node = node,
                            .compression = binary ? tecs_node_text(data, "compression", "") : "",
                            .layer = (uint32_t)(layer - reader->model->layers.at),
                            .first_area = reader->areas.count};
    if (data) {
        tecs_tiled_rect whole = layer->area; // the first infinite maps had no chunks, but a start
        whole.x += (int)tecs_read_int(reader, data, "startx", 0, -REACH, REACH);
        whole.y += (int)tecs_read_int(reader, data, "starty", 0, -REACH, REACH);
        plan_area(reader, data, whole, layer);
    }
    for (const tecs_node *chunk = tecs_node_child(data, "chunk"); chunk; chunk = tecs_node_sibling(chunk)) {
        tecs_tiled_rect rect = read_rect(reader, chunk, -1, -1);
        rect.x += layer->area.x;
        rect.y += layer->area.y;
        plan_area(reader, chunk, rect, layer);
    }
    filling.area_count = reader->areas.count - filling.first_area;
    tecs_check(reader, node, ARRAY_PUSH(reader->fillings, filling));
}

// Counts the sprites of a large map before its cells take memory. Damaged data is left for the filling to report.
static void foresee_sprites(tecs_reader *reader, const tecs_node *map)
{
    tecs_census census = {reader->model, 0};
    tecs_inflater inflater = {0};
    ARRAY_EACH (filling, reader->fillings) {
        bool counts = *filling->compression && reader->model->layers.at[filling->layer].visible;
        for (uint32_t i = 0; counts && i < filling->area_count && !reader->failed; i++) {
            const tecs_area *area = &reader->areas.at[filling->first_area + i];
            tecs_pourer counter = {.area = area->rect, .look = tecs_count_sprites, .user = &census};
            tecs_inflate(&inflater, filling->compression, &area->node->payload->bytes, &counter);
            tecs_check(reader, map, census.sprites <= TECS_MAX_SPRITES);
        }
    }
    tecs_inflater_free(&inflater);
}

// ---- Filling ----

static bool fill_area(const tecs_area *area, const char *compression, tecs_inflater *inflater, tecs_tiled_cells *cells)
{
    tecs_payload *payload = area->node->payload;
    tecs_pourer pourer = {
        .cells = cells, .area = area->rect, .poured = payload->pourer.poured, .shares = cells->blocks.count > 0};
    if (pourer.poured) { // which only a layer's first area can be
        *cells = payload->cells;
        payload->cells = (tecs_tiled_cells){0};
    }
    bool poured = *compression ? tecs_inflate(inflater, compression, &payload->bytes, &pourer)
                               : tecs_pour(&pourer, payload->bytes.data, payload->bytes.size);
    tecs_buffer_free(&payload->bytes);
    return poured && tecs_pour_end(&pourer);
}

// Runs on any thread, so it changes nothing but its own layer and filling.
static void fill_layer(const tecs_reader *reader, tecs_filling *filling)
{
    tecs_tiled_layer *layer = &reader->model->layers.at[filling->layer];
    tecs_inflater inflater = {0};
    for (uint32_t i = 0; i < filling->area_count && !filling->faulty; i++) {
        const tecs_area *area = &reader->areas.at[filling->first_area + i];
        if (!fill_area(area, filling->compression, &inflater, layer->cells)) {
            filling->faulty = area->node;
            filling->error_code = tecs_error_code();
            snprintf(filling->error, sizeof filling->error, "%s", tecs_error());
        }
    }
    tecs_inflater_free(&inflater);
    filling->strays = tecs_clear_strays(reader->model, layer->cells, reader->listed_gid_end, &filling->first_stray);
    if (reader->model->map.infinite)
        layer->area = tecs_cells_area(layer->cells);
}

static bool fill_layers(size_t first, size_t end, void *user)
{
    const tecs_reader *reader = user;
    for (size_t i = first; i < end; i++)
        fill_layer(reader, &reader->fillings.at[i]);
    return true;
}

static void report(tecs_reader *reader, const tecs_filling *filling)
{
    const char *name = reader->model->layers.at[filling->layer].name;
    const tecs_stray *first = &filling->first_stray;
    if (filling->faulty)
        tecs_check(reader, filling->faulty,
                   tecs_fail_with(filling->error_code, "layer \"%s\": %s", name, filling->error));
    if (filling->strays)
        tecs_note_problem(reader, filling->node, "layer \"%s\", cell %d,%d: no tileset holds tile %u (%zu such cell%s)",
                          name, first->cell.x, first->cell.y, first->gid, filling->strays,
                          filling->strays == 1 ? "" : "s");
}

void tecs_fill_cells(tecs_reader *reader, const tecs_node *map)
{
    if (!reader->failed && reader->blocks > MANY_BLOCKS && !tecs_all_chunked(reader->model))
        foresee_sprites(reader, map);
    if (reader->failed)
        return;
    tecs_parallel(reader->fillings.count, reader->blocks < BLOCKS_WORTH_THREADS ? TECS_MAX_LAYERS : 1, fill_layers,
                  reader);
    ARRAY_EACH (filling, reader->fillings)
        report(reader, filling);
    tecs_check(reader, map, tecs_check_sprites(reader->model));
}
