// Reads a whole map into a model, and frees it.
#include "base/memory.h"
#include "tiled/model/read/reader.h"

static void read_grid(tecs_reader *reader, const tecs_node *node, tecs_tiled_map *map)
{
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal", "oblique", NULL};
    static const char *const orders[] = {"right-down", "right-up", "left-down", "left-up", NULL};
    int orientation = tecs_read_choice(node, "orientation", orientations);
    int order = tecs_read_choice(node, "renderorder", orders);
    if (!tecs_node_child(node, "orientation"))
        tecs_refuse(reader, node, "this is no Tiled map: it has no orientation");
    else if (orientation < 0)
        tecs_refuse(reader, node, "unknown orientation \"%s\"", tecs_node_text(node, "orientation", ""));
    else
        map->orientation = (tecs_tiled_orientation)orientation;

    map->infinite = tecs_read_bool(reader, node, "infinite", false);
    map->width = tecs_read_int(reader, node, "width", map->infinite ? 0 : -1, 0, TECS_MAX_CELL / 4);
    map->height = tecs_read_int(reader, node, "height", map->infinite ? 0 : -1, 0, TECS_MAX_CELL / 4);
    map->tile_width = tecs_read_int(reader, node, "tilewidth", 0, 1, TECS_MAX_TILE_SIDE);
    map->tile_height = tecs_read_int(reader, node, "tileheight", 0, 1, TECS_MAX_TILE_SIDE);
    map->stagger_x = strcmp(tecs_node_text(node, "staggeraxis", ""), "x") == 0;
    map->stagger_even = strcmp(tecs_node_text(node, "staggerindex", ""), "even") == 0;
    if (map->orientation == TECS_TILED_ORTHOGONAL || map->orientation == TECS_TILED_OBLIQUE) {
        map->draws_upward = order == 1 || order == 3;
        map->draws_leftward = order >= 2;
    }
    if (map->orientation == TECS_TILED_HEXAGONAL)
        map->hex_side = tecs_read_int(reader, node, "hexsidelength", 0, -TECS_MAX_TILE_SIDE, TECS_MAX_TILE_SIDE);
    if (map->orientation == TECS_TILED_OBLIQUE) {
        map->skew_x = tecs_read_int(reader, node, "skewx", 0, -TECS_MAX_TILE_SIDE, TECS_MAX_TILE_SIDE);
        map->skew_y = tecs_read_int(reader, node, "skewy", 0, -TECS_MAX_TILE_SIDE, TECS_MAX_TILE_SIDE);
    }
}

static void read_map(tecs_reader *reader, const tecs_node *node, tecs_tiled_map *map)
{
    read_grid(reader, node, map);
    map->parallax_origin = (tecs_point){tecs_read_length(reader, node, "parallaxoriginx", 0),
                                        tecs_read_length(reader, node, "parallaxoriginy", 0)};
    map->background = tecs_read_color(reader, node, "backgroundcolor", 0);
    tecs_read_tilesets(reader, node);
    tecs_read_layers(reader, node);
    if (!reader->failed)
        tecs_check(reader, NULL,
                   tecs_missing_images_index_tiles(reader->model) && tecs_check_needed_images(reader->model));
}

static void read_file(tecs_reader *reader, const char *path)
{
    tecs_model *model = reader->model;
    tecs_tiled_map *map = &model->map;
    bool is_world = tecs_is_world(path);
    *map = (tecs_tiled_map){.path = tecs_keep_text(reader, NULL, path), .tile_width = 1, .tile_height = 1};
    const tecs_node *node = tecs_open_document(reader, NULL, path, is_world ? "world" : "map");
    if (!node)
        return;
    map->class_name = tecs_read_text(reader, node, "class");
    map->properties = tecs_read_properties(reader, node, map->class_name);
    if (is_world)
        tecs_read_world_maps(reader, node);
    else
        read_map(reader, node, map);

    map->layers = model->layers.at;
    map->layer_count = (int)model->layers.count;
    map->parts = model->parts.at;
    map->part_count = (int)model->parts.count;
    map->problems = model->problems.at;
    map->problem_count = (int)model->problems.count;
}

tecs_model *tecs_model_read_saved(const tecs_root *root, const char *path, tecs_span sources, bool sizes_stated)
{
    tecs_reader reader = {.root = root, .sizes_stated = sizes_stated, .model = tecs_calloc(1, sizeof *reader.model)};
    if (!reader.model) {
        tecs_out_of_memory(path);
        return NULL;
    }
    reader.model->gid_end = 1;
    if (sources.at)
        tecs_list_saved(&reader, sources);
    read_file(&reader, path);
    tecs_reader_free(&reader);
    if (!reader.failed)
        return reader.model;
    tecs_model_free(reader.model);
    tecs_fail_with(reader.error_code, "%s", reader.error);
    if (reader.error_code == TECS_ERROR_OUT_OF_MEMORY && !reader.error_has_place)
        tecs_wrap_error("%s", path);
    return NULL;
}

tecs_model *tecs_model_read(const tecs_root *root, const char *path)
{
    return tecs_model_read_saved(root, path, (tecs_span){0}, false);
}

void tecs_model_free(tecs_model *model)
{
    if (!model)
        return;
    ARRAY_EACH (layer, model->layers)
        if (layer->cells)
            tecs_cells_free(layer->cells);
    tecs_free(model->tilesets.at);
    tecs_free(model->layers.at);
    tecs_free(model->parts.at);
    tecs_free(model->problems.at);
    tecs_free(model->files.at);
    tecs_missing_images_free(&model->missing);
    tecs_free(model->owners);
    tecs_free(model->objects.at);
    tecs_index_free(&model->objects_by_id);
    tecs_index_free(&model->misstated_widths);
    tecs_arena_free(&model->arena);
    tecs_free(model);
}
