// Loading, replacing and editing a world's maps.
#include "base/hash.h"
#include "base/memory.h"
#include "ecs/world.h"
#include "files/assets.h"
#include "tiled/collision/solids.h"
#include "tiled/entities/instance.h"
#include "tiled/reload/reconcile.h"
#include "tiled/snapshot/changes.h"

#include <stdarg.h>
#include <stdio.h>
#include <tecs/ecs/embed.h>
#include <tecs/ecs/replug.h>

static const char attachment[] = "tecs.tiled";

bool tecs_maps_report(const tecs_maps *maps, const char *format, ...)
{
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    tecs_fail("%s", line);
    return tecs_maps_report_error(maps, NULL);
}

bool tecs_maps_report_error(const tecs_maps *maps, const char *context)
{
    if (context)
        tecs_wrap_error("%s", context);
    if (!maps->restoring || tecs_error_code() == TECS_ERROR_OUT_OF_MEMORY)
        return tecs_report_error(maps->world, NULL);
    char line[2048];
    snprintf(line, sizeof line, "%s", tecs_error());
    tecs_restore_note(maps->world, "%s", line);
    return false;
}

// ---- Contents ----

void tecs_map_contents_free(tecs_map_contents *contents)
{
    tecs_map_images_free(&contents->images);
    tecs_model_free(contents->model);
    tecs_buffer_free(&contents->summary);
    contents->model = NULL;
}

static void note_error(tecs_world *world, const char *message, void *user)
{
    (void)user;
    tecs_restore_note(world, "%s", message);
}

// Images report to the world. In a restore, a broken one is a line of its report instead.
static bool load_images(const tecs_maps *maps, tecs_map_contents *contents)
{
    tecs_world *world = maps->world;
    if (!maps->restoring)
        return tecs_map_images_load(&contents->images, world, &contents->model->map);
    tecs_error_fn *on_error = world->on_error;
    size_t errors = world->errors;
    world->on_error = note_error;
    bool loaded = tecs_map_images_load(&contents->images, world, &contents->model->map);
    world->on_error = on_error;
    world->errors = errors;
    return loaded;
}

bool tecs_map_contents_prepare(tecs_maps *maps, tecs_map_contents *contents, tecs_model *model)
{
    *contents = (tecs_map_contents){.model = model};
    if (!model)
        return tecs_maps_report_error(maps, NULL);
    if (!tecs_summary_write(&model->map, &contents->summary))
        tecs_maps_report_error(maps, model->map.path);
    else if (load_images(maps, contents))
        return true;
    tecs_map_contents_free(contents);
    return false;
}

static bool load_world_maps(tecs_maps *maps, const tecs_tiled_map *map)
{
    for (int i = 0; i < map->part_count; i++)
        if (!tecs_tiled_load(maps->world, map->parts[i].path).id)
            return false;
    return true;
}

static tecs_model *read_model(const tecs_map_record *record)
{
    return tecs_model_read(tecs_root_of(record->maps->world), record->path);
}

static bool load_contents(tecs_maps *maps, tecs_map_contents *contents, tecs_model *model)
{
    if (!tecs_map_contents_prepare(maps, contents, model))
        return false;
    const tecs_tiled_map *map = &contents->model->map;
    for (int i = 0; i < map->problem_count; i++)
        tecs_maps_report(maps, "%s", map->problems[i]);
    ARRAY_EACH (image, contents->model->missing.list)
        tecs_log("warning: %s (nothing visible in %s uses it)", image->error, map->path);
    if (load_world_maps(maps, map))
        return true;
    tecs_map_contents_free(contents);
    return false;
}

bool tecs_map_contents_read(const tecs_map_record *record, tecs_map_contents *contents)
{
    return load_contents(record->maps, contents, read_model(record));
}

void tecs_map_swap(tecs_map_record *record, tecs_map_contents *contents)
{
    tecs_map_contents incoming = *contents;
    *contents = (tecs_map_contents){record->model, record->images, record->summary};
    if (record->model && incoming.model) { // the model keeps its address
        tecs_model old = *record->model;
        *record->model = *incoming.model;
        record->model->map.revision = old.map.revision + 1;
        *incoming.model = old;
        contents->model = incoming.model;
    } else {
        record->model = incoming.model;
    }
    record->images = incoming.images;
    record->summary = incoming.summary;
    record->objects_for = 0;
    record->version++;
    tecs_solids_free(record);
    if (!record->model)
        return;
    tecs_map_images_advance(&record->images, &record->model->map, tecs_time(record->maps->world)->time);
    tecs_map_images_set_occluders(&record->images, record->maps->world, &record->model->map);
}

bool tecs_map_read(tecs_map_record *record)
{
    return tecs_map_adopt(record, read_model(record));
}

bool tecs_map_adopt(tecs_map_record *record, tecs_model *model)
{
    tecs_map_contents contents;
    if (!load_contents(record->maps, &contents, model))
        return false;
    tecs_map_swap(record, &contents);
    tecs_map_contents_free(&contents);
    if (record->unapplied.size && !tecs_changes_apply(record, tecs_changes_in(tecs_span_of(&record->unapplied))))
        tecs_maps_report_error(record->maps, record->path);
    tecs_changes_free_unapplied(record);
    return true;
}

static void empty(tecs_map_record *record)
{
    tecs_map_contents none = {0};
    tecs_map_instances_free(record);
    tecs_map_swap(record, &none);
    tecs_map_contents_free(&none);
    tecs_filter_free(&record->filter);
    tecs_buffer_free(&record->objects);
    tecs_changes_free_unapplied(record);
}

// ---- The list of maps ----

static void release(void *object)
{
    tecs_maps *maps = object;
    tecs_reconcile_free(maps);
    ARRAY_EACH (record, maps->records) {
        empty(*record);
        tecs_free((*record)->instances.at);
        tecs_free(*record);
    }
    ARRAY_EACH (factory, maps->factories)
        tecs_free((char *)factory->class_name);
    tecs_free(maps->records.at);
    tecs_free(maps->factories.at);
    tecs_free(maps->instances.at);
    tecs_index_free(&maps->records_by_path);
    tecs_free(maps);
}

static tecs_maps *attach_maps(tecs_world *world)
{
    tecs_maps *maps = tecs_calloc(1, sizeof *maps);
    if (!maps) {
        tecs_out_of_memory("tecs_tiled_install");
        tecs_report_error(world, NULL);
        return NULL;
    }
    maps->world = world;
    if (!tecs_attach(world, attachment, maps, release)) {
        tecs_free(maps);
        return NULL;
    }
    return maps;
}

// After a failure, the next call goes on from that step.
tecs_maps *tecs_maps_of(tecs_world *world)
{
    static bool (*const steps[])(tecs_maps *) = {tecs_map_handles_install, tecs_map_snapshots_install,
                                                 tecs_format1_install, tecs_animation_install,
                                                 tecs_map_instances_install};
    if (tecs_refuse_in_parallel(world, "loading or editing a map"))
        return NULL;
    tecs_maps *maps = tecs_attached(world, attachment);
    if (!maps && !(maps = attach_maps(world)))
        return NULL;
    while (maps->installed < COUNT_OF(steps)) {
        if (!steps[maps->installed++](maps)) { // counted first, since a step may show a map
            maps->installed--;
            return NULL;
        }
    }
    return maps;
}

tecs_maps *tecs_maps_if_any(const tecs_world *world)
{
    return tecs_attached(world, attachment);
}

bool tecs_tiled_install(tecs_world *world)
{
    return tecs_maps_of(world) != NULL;
}

tecs_map_record *tecs_map_named(tecs_maps *maps, const char *path)
{
    tecs_path normal;
    if (!tecs_path_normalise(&normal, path))
        return NULL;
    uint64_t hash = tecs_hash_text(normal.text);
    for (uint32_t probe = 0, found; (found = tecs_index_next(&maps->records_by_path, hash, &probe));)
        if (strcmp(maps->records.at[found - 1]->path, normal.text) == 0)
            return maps->records.at[found - 1];
    size_t size = sizeof TECS_UNLOADED_PREFIX + strlen(normal.text);
    tecs_map_record *record = tecs_calloc(1, sizeof *record + size);
    uint32_t id = maps->records.count + 1;
    if (!record || !ARRAY_RESERVE(maps->records, id) || !tecs_index_add(&maps->records_by_path, hash, id)) {
        tecs_free(record);
        tecs_out_of_memory(path);
        return NULL;
    }
    record->maps = maps;
    record->handle.id = id;
    maps->records.at[maps->records.count++] = record;
    snprintf(record->unloaded_name, size, TECS_UNLOADED_PREFIX "%s", normal.text);
    record->path = record->unloaded_name + strlen(TECS_UNLOADED_PREFIX);
    return record;
}

tecs_map_record *tecs_map_known(const tecs_maps *maps, tecs_map map)
{
    return maps && map.id && map.id <= maps->records.count ? maps->records.at[map.id - 1] : NULL;
}

tecs_map_record *tecs_map_loaded(const tecs_maps *maps, tecs_map map)
{
    tecs_map_record *record = tecs_map_known(maps, map);
    return record && record->model ? record : NULL;
}

tecs_map_record *tecs_map_required(tecs_world *world, tecs_map map, const char *caller)
{
    if (tecs_refuse_in_parallel(world, caller))
        return NULL;
    tecs_map_record *record = tecs_map_loaded(tecs_attached(world, attachment), map);
    if (!record)
        tecs_report(world, "%s: the map is not loaded", caller);
    return record;
}

tecs_entity *tecs_children_of(tecs_world *world, tecs_entity root, size_t *count)
{
    *count = tecs_sources(world, root, ChildOf, NULL, 0);
    tecs_entity *children = tecs_calloc(*count + 1, sizeof *children);
    if (children)
        tecs_sources(world, root, ChildOf, children, *count);
    else
        *count = tecs_out_of_memory(NULL);
    return children;
}

// ---- The interface ----

// A reloaded plugin repeats its edits and unloads. On a map that is being shown they are ignored, since the game has
// gone on from their first run.
static bool is_repeated(const tecs_map_record *record)
{
    return tecs_replugging(record->maps->world) && record->instances.count;
}

tecs_map tecs_tiled_load(tecs_world *world, const char *path)
{
    tecs_maps *maps = tecs_maps_of(world);
    if (!maps)
        return (tecs_map){0};
    if (!path || !*path)
        return (tecs_map){tecs_report(world, "tecs_tiled_load: no path was given")};
    tecs_map_record *record = tecs_map_named(maps, path);
    if (!record)
        return (tecs_map){tecs_report_error(world, NULL)};
    return record->model || tecs_map_read(record) ? record->handle : (tecs_map){0};
}

void tecs_tiled_unload(tecs_world *world, tecs_map map)
{
    if (tecs_refuse_in_parallel(world, __func__))
        return;
    tecs_map_record *record = tecs_map_known(tecs_attached(world, attachment), map);
    if (!record || is_repeated(record))
        return;
    tecs_defer(world);
    while (record->instances.count) {
        tecs_map_instance *last = record->instances.at[record->instances.count - 1];
        tecs_entity root = last->root;
        tecs_map_instance_destroy(last);
        tecs_despawn(world, root);
    }
    tecs_world_maps_unload(record);
    empty(record);
    tecs_commit(world);
}

const tecs_tiled_map *tecs_tiled_data(tecs_world *world, tecs_map map)
{
    const tecs_map_record *record = tecs_map_loaded(tecs_attached(world, attachment), map);
    return record ? &record->model->map : NULL;
}

tecs_entity tecs_tiled_spawn(tecs_world *world, tecs_map map, const tecs_tiled_options *options)
{
    static const tecs_tiled_options defaults;
    tecs_map_record *record = tecs_map_required(world, map, __func__);
    if (!record)
        return 0;
    options = options ? options : &defaults;
    bool filtered = options->filter.call || options->filter.host_callback;
    if (filtered && !tecs_filter_set(record, options->filter))
        return tecs_report_error(world, __func__);
    return tecs_spawn(world, TECS(Tilemap, .map = map, .collision = options->collision || filtered),
                      TECS(Transform2D, .x = options->x, .y = options->y, .z = options->z,
                           .layer = options->layer ? options->layer : 1));
}

bool tecs_tiled_set_filter(tecs_world *world, tecs_map map, tecs_tiled_filter filter)
{
    tecs_map_record *record = tecs_map_required(world, map, __func__);
    return record && (tecs_filter_set(record, filter) || tecs_report_error(world, __func__));
}

static bool show_edit(tecs_map_record *record, int layer, const tecs_cell_block *block, tecs_tiled_cell cell,
                      uint32_t before)
{
    bool shown = tecs_solids_edit(record, layer, cell, before);
    ARRAY_EACH (instance, record->instances)
        shown = shown && tecs_layer_entities_edit(*instance, layer, block, tecs_block_slot(cell.x, cell.y), before);
    return shown;
}

bool tecs_tiled_set_tile(tecs_world *world, tecs_map map, int layer, int x, int y, uint32_t gid)
{
    tecs_map_record *record = tecs_map_required(world, map, __func__);
    if (!record || is_repeated(record))
        return record != NULL;
    const tecs_model *model = record->model;
    if (model->missing.by_gid && (uint32_t)layer < model->layers.count &&
        !tecs_check_tile_image(model, gid, model->layers.at[layer].visible))
        return tecs_report_error(world, __func__);
    uint32_t before;
    tecs_cell_block *block = tecs_model_edit(record->model, layer, x, y, gid, &before);
    if (!block)
        return tecs_report_error(world, __func__);
    if (gid == before)
        return true;

    tecs_defer(world); // observers may edit too, and must find this edit complete
    bool edited = show_edit(record, layer, block, (tecs_tiled_cell){x, y}, before);
    if (!edited) {
        tecs_report_error(world, __func__);
        block->gids[tecs_block_slot(x, y)] = before;
        show_edit(record, layer, block, (tecs_tiled_cell){x, y}, gid);
    }
    tecs_commit(world);
    return edited;
}
