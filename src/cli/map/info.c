// `tecs map info`. It spawns the map in a world without a display, so that it counts what a game would get, and finds
// broken images.
#include "base/hash.h"
#include "base/memory.h"
#include "cli/map/map.h"
#include "tiled/entities/instance.h"

#include <stdio.h>
#include <yajl/yajl_gen.h>

static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"};
static const char *const layer_kinds[] = {"tiles", "objects", "image"};
static const char *const shapes[] = {"rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text", "tile"};

typedef struct layer_counts {
    size_t tiles, objects, chunks, sprites;
    size_t cell_bytes;
} layer_counts;

// Returns the counts of each layer, followed by their sum. The next call overwrites them.
static const layer_counts *count(const tecs_map_record *record)
{
    static layer_counts counts[TECS_MAX_LAYERS + 1];
    const tecs_tiled_map *map = &record->model->map;
    memset(counts, 0, ((size_t)map->layer_count + 1) * sizeof *counts);
    if (record->instances.count)
        ARRAY_EACH (entry, record->instances.at[0]->entities)
            ++*(entry->kind == TECS_ENTITY_CHUNK ? &counts[entry->layer].chunks : &counts[entry->layer].sprites);
    layer_counts *all = &counts[map->layer_count];
    for (layer_counts *sum = counts; sum < all; sum++) {
        const tecs_tiled_layer *layer = &map->layers[sum - counts];
        sum->objects = (size_t)layer->object_count;
        for (uint32_t b = 0; layer->cells && b < layer->cells->blocks.count;
             b++, sum->cell_bytes += sizeof(tecs_cell_block))
            for (int slot = 0; slot < TECS_BLOCK_CELLS; slot++)
                sum->tiles += layer->cells->blocks.at[b].gids[slot] != 0;
        *all = (layer_counts){all->tiles + sum->tiles, all->objects + sum->objects, all->chunks + sum->chunks,
                              all->sprites + sum->sprites, all->cell_bytes + sum->cell_bytes};
    }
    return counts;
}

static size_t image_bytes(const tecs_tiled_map *map)
{
    size_t pixels = 0;
    for (int i = 0; i < map->layer_count; i++)
        pixels += (size_t)map->layers[i].image.width * (size_t)map->layers[i].image.height;
    for (const tecs_tiled_tileset *set = map->tilesets; set && set < map->tilesets + map->tileset_count; set++) {
        pixels += (size_t)set->image.width * (size_t)set->image.height;
        for (int i = 0; !*set->image.path && i < set->tile_count; i++)
            pixels += (size_t)set->tiles[i].rect.width * (size_t)set->tiles[i].rect.height;
    }
    return pixels * 4;
}

static const tecs_map_record *part_of(const tecs_map_record *record, int index)
{
    return tecs_map_named(record->maps, record->model->map.parts[index].path);
}

// ---- As text ----

static void print_layer(const tecs_tiled_layer *layer, int index, layer_counts sum)
{
    printf("  %2d  %-20s  ", index, layer->name);
    if (layer->kind == TECS_TILED_TILES)
        printf("tiles: %zu, chunks: %zu, sprites: %zu", sum.tiles, sum.chunks, sum.sprites);
    else if (layer->kind == TECS_TILED_OBJECTS)
        printf("objects: %zu, sprites: %zu", sum.objects, sum.sprites);
    else
        printf("image: %s", *layer->image.path ? layer->image.path : "none");
    puts(layer->visible ? "" : " (hidden)");
}

// Each class is counted where it first appears, and is known by the hash of its name.
static void print_classes(const tecs_tiled_map *map)
{
    ARRAY(struct class_count {
        const char *name;
        size_t objects;
    })
    classes = {0};
    tecs_index by_name = {0};
    for (int i = 0; i < map->layer_count; i++) {
        for (int o = 0; o < map->layers[i].object_count; o++) {
            const char *name = map->layers[i].objects[o].class_name;
            uint32_t found = tecs_index_find(&by_name, tecs_hash_text(name));
            if (found)
                classes.at[found - 1].objects++;
            else if (ARRAY_PUSH(classes, (struct class_count){name, 1}))
                tecs_index_add(&by_name, tecs_hash_text(name), classes.count);
        }
    }
    ARRAY_EACH (class, classes)
        printf("      %-20s  %zu\n", *class->name ? class->name : "(no class)", class->objects);
    tecs_free(classes.at);
    tecs_index_free(&by_name);
}

static void print_map(const tecs_map_record *record)
{
    const tecs_tiled_map *map = &record->model->map;
    if (map->part_count) {
        printf("%s: a world; maps: %d\n", map->path, map->part_count);
        for (int i = 0; i < map->part_count; i++) {
            printf("\nat %d,%d: ", map->parts[i].rect.x, map->parts[i].rect.y);
            print_map(part_of(record, i));
        }
        return;
    }
    tecs_rect bounds = tecs_tiled_bounds(map);
    printf("%s: %s, ", map->path, orientations[map->orientation]);
    if (map->infinite)
        printf("infinite, with");
    else
        printf("%d x %d", map->width, map->height);
    printf(" cells of %d x %d; %d x %d pixels from %d,%d\n", map->tile_width, map->tile_height, bounds.width,
           bounds.height, bounds.x, bounds.y);
    printf("layers: %d\n", map->layer_count);
    const layer_counts *counts = count(record), sum = counts[map->layer_count];
    for (int i = 0; i < map->layer_count; i++)
        print_layer(&map->layers[i], i, counts[i]);
    printf("tilesets: %d\n", map->tileset_count);
    for (const tecs_tiled_tileset *set = map->tilesets; set && set < map->tilesets + map->tileset_count; set++)
        printf("      %-20s  tiles: %d from gid %u, %d x %d, %s\n", set->name, set->count, set->first_gid,
               set->tile_width, set->tile_height, *set->image.path ? set->image.path : "a collection of images");
    printf("objects: %zu\n", sum.objects);
    print_classes(map);
    printf("chunks: %zu, sprites: %zu\n", sum.chunks, sum.sprites);
    printf("memory: cells %.1f KiB, chunks %.1f KiB, images %.1f KiB\n", (double)sum.cell_bytes / 1024,
           (double)(sum.chunks * sizeof(TileChunk)) / 1024, (double)image_bytes(map) / 1024);
}

// ---- As JSON ----

static void put_key(yajl_gen out, const char *text)
{
    yajl_gen_string(out, (const unsigned char *)text, strlen(text));
}

static void put_text(yajl_gen out, const char *key, const char *text)
{
    put_key(out, key);
    put_key(out, text);
}

static void put_number(yajl_gen out, const char *key, double number)
{
    char text[32];
    put_key(out, key);
    yajl_gen_number(out, text, (size_t)snprintf(text, sizeof text, "%.15g", number));
}

static void put_bool(yajl_gen out, const char *key, bool value)
{
    put_key(out, key);
    yajl_gen_bool(out, value);
}

static void open_list(yajl_gen out, const char *key)
{
    put_key(out, key);
    yajl_gen_array_open(out);
}

static void put_counts(yajl_gen out, layer_counts sum)
{
    put_number(out, "tiles", (double)sum.tiles);
    put_number(out, "chunks", (double)sum.chunks);
    put_number(out, "sprites", (double)sum.sprites);
}

static void put_layer(yajl_gen out, const tecs_tiled_layer *layer, layer_counts sum)
{
    yajl_gen_map_open(out);
    put_text(out, "name", layer->name);
    put_text(out, "kind", layer_kinds[layer->kind]);
    put_bool(out, "visible", layer->visible);
    put_number(out, "objects", layer->object_count);
    put_counts(out, sum);
    yajl_gen_map_close(out);
}

static void put_tileset(yajl_gen out, const tecs_tiled_tileset *tileset)
{
    yajl_gen_map_open(out);
    put_text(out, "name", tileset->name);
    put_text(out, "path", tileset->path);
    put_text(out, "image", tileset->image.path);
    put_number(out, "firstGid", tileset->first_gid);
    put_number(out, "tiles", tileset->count);
    put_number(out, "tileWidth", tileset->tile_width);
    put_number(out, "tileHeight", tileset->tile_height);
    yajl_gen_map_close(out);
}

static void put_object(yajl_gen out, const tecs_tiled_layer *layer, const tecs_tiled_object *object)
{
    yajl_gen_map_open(out);
    put_number(out, "id", object->id);
    put_text(out, "name", object->name);
    put_text(out, "class", object->class_name);
    put_text(out, "shape", shapes[object->shape]);
    put_text(out, "layer", layer->name);
    put_number(out, "x", object->x);
    put_number(out, "y", object->y);
    put_number(out, "width", object->width);
    put_number(out, "height", object->height);
    yajl_gen_map_close(out);
}

static void put_contents(yajl_gen out, const tecs_tiled_map *map, const layer_counts *counts)
{
    open_list(out, "layers");
    for (int i = 0; i < map->layer_count; i++)
        put_layer(out, &map->layers[i], counts[i]);
    yajl_gen_array_close(out);
    open_list(out, "tilesets");
    for (int i = 0; i < map->tileset_count; i++)
        put_tileset(out, &map->tilesets[i]);
    yajl_gen_array_close(out);
    open_list(out, "objects");
    for (int i = 0; i < map->layer_count; i++)
        for (int o = 0; o < map->layers[i].object_count; o++)
            put_object(out, &map->layers[i], &map->layers[i].objects[o]);
    yajl_gen_array_close(out);
}

static void put_map(yajl_gen out, const tecs_map_record *record)
{
    const tecs_tiled_map *map = &record->model->map;
    put_text(out, "path", map->path);
    if (map->part_count) {
        open_list(out, "maps");
        for (int i = 0; i < map->part_count; i++) {
            yajl_gen_map_open(out);
            put_number(out, "x", map->parts[i].rect.x);
            put_number(out, "y", map->parts[i].rect.y);
            put_map(out, part_of(record, i));
            yajl_gen_map_close(out);
        }
        yajl_gen_array_close(out);
        return;
    }
    const layer_counts *counts = count(record), sum = counts[map->layer_count];
    put_text(out, "orientation", orientations[map->orientation]);
    put_bool(out, "infinite", map->infinite);
    put_number(out, "width", map->width);
    put_number(out, "height", map->height);
    put_number(out, "tileWidth", map->tile_width);
    put_number(out, "tileHeight", map->tile_height);
    put_contents(out, map, counts);
    put_counts(out, sum);
    put_key(out, "memory");
    yajl_gen_map_open(out);
    put_number(out, "cells", (double)sum.cell_bytes);
    put_number(out, "chunks", (double)(sum.chunks * sizeof(TileChunk)));
    put_number(out, "images", (double)image_bytes(map));
    yajl_gen_map_close(out);
}

static void write_out(void *user, const char *text, size_t length)
{
    fwrite(text, 1, length, user);
}

// `record` is NULL if the map did not load. `problems` are texts, one after another.
static bool print_json(const tecs_map_record *record, const tecs_buffer *problems)
{
    yajl_gen out = yajl_gen_alloc(NULL);
    if (!out)
        return tecs_out_of_memory(NULL);
    yajl_gen_config(out, yajl_gen_beautify, 1);
    yajl_gen_config(out, yajl_gen_print_callback, write_out, stdout);
    yajl_gen_map_open(out);
    if (record)
        put_map(out, record);
    open_list(out, "problems");
    for (size_t at = 0; at < problems->size; at += strlen((const char *)problems->data + at) + 1)
        put_key(out, (const char *)problems->data + at);
    yajl_gen_array_close(out);
    yajl_gen_map_close(out);
    yajl_gen_free(out);
    return true;
}

// ---- The command ----

static void note_problem(tecs_world *world, const char *message, void *problems)
{
    (void)world;
    fprintf(stderr, "%s\n", message);
    tecs_buffer_append(problems, message, strlen(message) + 1);
}

int tecs_map_info(int argc, char **argv)
{
    static const struct option options[] = {{"json", no_argument, NULL, 'j'}, {0}};
    bool json = false;
    for (int option; (option = tecs_cli_option(argc, argv, "", options)) != -1; json = true)
        if (option == '?')
            return 2;
    const char *path = tecs_map_argument(argc, argv);
    if (!path)
        return 2;
    tecs_world *world = tecs_world_create();
    if (!world)
        return tecs_cli_failure();

    tecs_buffer problems = {0};
    tecs_on_error(world, note_problem, &problems);
    tecs_map map = tecs_tiled_load(world, path);
    bool shown = map.id && tecs_tiled_spawn(world, map, &(tecs_tiled_options){.collision = true});
    const tecs_map_record *record = shown ? tecs_map_loaded(tecs_maps_of(world), map) : NULL;
    size_t errors = tecs_stats(world).errors;
    int status = errors || !record;
    if (json && !print_json(record, &problems)) {
        status = tecs_cli_failure();
    } else if (!json && record) {
        print_map(record);
        printf("problems: %zu\n", errors);
    }
    tecs_buffer_free(&problems);
    tecs_world_destroy(world);
    return status;
}
