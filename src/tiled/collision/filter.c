// Asks a collision filter about every tile, and saves its answers: a hash of the layers and tiles that it was asked
// about, and then the runs of solid gids, ordered by layer and gid.
#include "tiled/collision/filter.h"

#include "base/hash.h"
#include "base/memory.h"
#include "tiled/collision/solids.h"
#include "tiled/model/object_list.h"

#include <tecs/ecs/embed.h>

typedef struct solid_run {
    uint32_t layer, first, count;
} solid_run;

static uint64_t key_of(uint32_t layer, uint32_t gid)
{
    return (uint64_t)layer << 32 | (gid & TECS_TILED_GID_MASK);
}

static bool has_function(tecs_tiled_filter filter)
{
    return filter.call || filter.host_callback;
}

bool tecs_filter_is_solid(const tecs_tile_filter *filter, int layer, uint32_t gid)
{
    return tecs_index_find(&filter->solid, key_of(layer, gid));
}

void tecs_filter_free(tecs_tile_filter *filter)
{
    tecs_index_free(&filter->solid);
    tecs_buffer_free(&filter->saved);
    *filter = (tecs_tile_filter){0};
}

// ---- Asking ----

static bool mark_solid(tecs_tile_filter *filter, int layer, uint32_t gid)
{
    filter->saved.size = 0;
    return tecs_filter_is_solid(filter, layer, gid) || tecs_index_add(&filter->solid, key_of(layer, gid), 1);
}

typedef bool question_fn(tecs_map_record *record, int layer, uint32_t gid, void *user);

static bool ask_of_layer(tecs_map_record *record, int layer, question_fn *ask, void *user)
{
    const tecs_model *model = record->model;
    for (int set = 0; set < model->map.tileset_count; set++)
        for (uint32_t gid = model->map.tilesets[set].first_gid, end = tecs_tileset_end(model, set); gid < end; gid++)
            if (model->owners[gid] && !ask(record, layer, gid, user))
                return false;
    return true;
}

// Starts the answers afresh. Without `ask`, the map has no filter.
static bool rebuild(tecs_map_record *record, tecs_tiled_filter function, question_fn *ask, void *user)
{
    tecs_filter_free(&record->filter);
    record->filter = (tecs_tile_filter){.enabled = ask != NULL, .function = function, .version = record->version};
    const tecs_tiled_map *map = &record->model->map;
    for (int layer = 0; ask && layer < map->layer_count; layer++)
        if (map->layers[layer].kind != TECS_TILED_IMAGE && !ask_of_layer(record, layer, ask, user))
            return false;
    return tecs_solids_refilter(record);
}

static bool ask_function(tecs_map_record *record, int layer, uint32_t gid, void *user)
{
    (void)user;
    const tecs_tiled_map *map = &record->model->map;
    tecs_tiled_filter function = record->filter.function;
    tecs_tiled_question question = {record->handle, layer, gid};
    if (!function.call)
        return tecs_request(record->maps->world, function.host_callback, &question, sizeof question);
    tecs_tiled_tile tile = tecs_tiled_tile_of(map, gid);
    return !function.call(&map->layers[layer], &tile, gid, function.user) || mark_solid(&record->filter, layer, gid);
}

static bool set_for_world_maps(const tecs_map_record *record, tecs_tiled_filter filter, bool replaces)
{
    const tecs_tiled_map *map = &record->model->map;
    for (int i = 0; i < map->part_count; i++) {
        tecs_map_record *part = tecs_map_named(record->maps, map->parts[i].path);
        if (!part || !(part->model || tecs_map_read(part)))
            return false;
        if ((replaces || !part->filter.enabled) && !tecs_filter_set(part, filter))
            return false;
    }
    return true;
}

bool tecs_filter_set(tecs_map_record *record, tecs_tiled_filter filter)
{
    return set_for_world_maps(record, filter, true) &&
           rebuild(record, filter, has_function(filter) ? ask_function : NULL, NULL);
}

bool tecs_filter_new_world_maps(const tecs_map_record *record)
{
    return !has_function(record->filter.function) || set_for_world_maps(record, record->filter.function, false);
}

void tecs_tiled_affirm(tecs_world *world, const tecs_tiled_question *question)
{
    tecs_map_record *record = tecs_map_loaded(tecs_maps_of(world), question->map);
    if (!record || !record->filter.enabled)
        return;
    if (!mark_solid(&record->filter, question->layer, question->gid))
        tecs_report_error(world, __func__);
    tecs_solids_edit_all(record);
}

bool tecs_tiled_asks(tecs_world *world, int host_callback)
{
    const tecs_maps *maps = tecs_maps_of(world);
    for (uint32_t i = 0; maps && i < maps->records.count; i++)
        if (maps->records.at[i]->filter.function.host_callback == host_callback)
            return true;
    return false;
}

// ---- Writing ----

static bool describe_tileset(const tecs_tiled_tileset *tileset, tecs_buffer *out)
{
    bool described = tecs_properties_write(tileset->properties, out);
    for (int i = 0; described && i < tileset->tile_count; i++) {
        const tecs_tiled_tile *tile = &tileset->tiles[i];
        described = tecs_append_u32(out, tile->id) && tecs_append_u32(out, tile->shape_count) &&
                    tecs_append_u32(out, tile->frame_count) && tecs_append_text(out, tile->class_name) &&
                    tecs_properties_write(tile->properties, out);
    }
    return described;
}

// Hashes all that a filter can see: the layers and the tiles, but not the cells.
static bool hash_questions(const tecs_map_record *record, uint64_t *hash)
{
    const tecs_tiled_map *map = &record->model->map;
    tecs_buffer all = {0};
    bool described = tecs_append_span(&all, tecs_span_of(&record->summary));
    for (int i = 0; described && i < map->layer_count; i++)
        described = tecs_append_u32(&all, map->layers[i].visible) &&
                    tecs_append_text(&all, map->layers[i].class_name) &&
                    tecs_properties_write(map->layers[i].properties, &all);
    for (int i = 0; described && i < map->tileset_count; i++)
        described = describe_tileset(&map->tilesets[i], &all);
    *hash = tecs_hash(all.data, all.size);
    tecs_buffer_free(&all);
    return described;
}

typedef ARRAY(solid_run) solid_runs;

static bool add_to_runs(tecs_map_record *record, int layer, uint32_t gid, void *user)
{
    solid_runs *runs = user;
    if (!tecs_filter_is_solid(&record->filter, layer, gid))
        return true;
    uint32_t last = runs->count - 1;
    if (runs->count && runs->at[last].layer == (uint32_t)layer && runs->at[last].first + runs->at[last].count == gid)
        return ++runs->at[last].count;
    return ARRAY_PUSH(*runs, (solid_run){layer, gid, 1});
}

static bool update_saved(tecs_map_record *record)
{
    tecs_buffer *saved = &record->filter.saved;
    if (saved->size || !record->filter.enabled)
        return true;
    uint64_t hash;
    solid_runs runs = {0};
    bool written = hash_questions(record, &hash);
    for (int layer = 0; written && layer < record->model->map.layer_count; layer++)
        written = ask_of_layer(record, layer, add_to_runs, &runs);
    written = written && tecs_buffer_append(saved, &hash, sizeof hash) &&
              tecs_buffer_append(saved, runs.at, runs.count * sizeof *runs.at);
    if (!written)
        saved->size = 0;
    tecs_free(runs.at);
    return written;
}

bool tecs_filter_write(tecs_map_record *record, tecs_buffer *out)
{
    return update_saved(record) && tecs_append_span(out, tecs_span_of(&record->filter.saved));
}

// ---- Restoring ----

bool tecs_filter_check(tecs_span saved)
{
    return !saved.left || (tecs_span_take(&saved, sizeof(uint64_t)) && saved.left % sizeof(solid_run) == 0) ||
           tecs_span_damaged();
}

typedef struct saved_answers {
    tecs_map_match match; // from today's map to the summary
    tecs_span runs;
} saved_answers;

static int compare_with_run(const void *key, const void *bytes)
{
    solid_run run;
    memcpy(&run, bytes, sizeof run);
    uint64_t wanted = *(const uint64_t *)key, first = key_of(run.layer, run.first);
    return wanted < first ? -1 : wanted - first >= run.count;
}

static bool ask_snapshot(tecs_map_record *record, int layer, uint32_t gid, void *user)
{
    const saved_answers *answers = user;
    int old_layer = tecs_match_layer(&answers->match, layer);
    uint32_t old_gid = tecs_match_gid(&answers->match, gid);
    uint64_t key = key_of(old_layer, old_gid);
    bool solid = old_layer < 0 || !old_gid ? tecs_solid_unfiltered(&record->model->map, layer, gid)
                                           : bsearch(&key, answers->runs.at, answers->runs.left / sizeof(solid_run),
                                                     sizeof(solid_run), compare_with_run) != NULL;
    return !solid || mark_solid(&record->filter, layer, gid);
}

bool tecs_filter_restore(tecs_map_record *record, tecs_span saved, const tecs_tiled_map *summary)
{
    tecs_tile_filter *filter = &record->filter;
    if (!saved.left)
        return !filter->enabled || rebuild(record, (tecs_tiled_filter){0}, NULL, NULL);
    bool current = filter->enabled && filter->version == record->version;
    if (current && update_saved(record) && tecs_span_equal(saved, tecs_span_of(&filter->saved)))
        return true;

    uint64_t then, now;
    if (!tecs_span_read(&saved, &then, sizeof then) || !hash_questions(record, &now))
        return false;
    // If the questions are the same and the answers differ, the game has set another filter since the save, and the
    // saved answers win.
    bool same_function = !current || then != now;
    if (has_function(filter->function) && same_function)
        return rebuild(record, filter->function, ask_function, NULL);
    if (then != now)
        tecs_maps_report(record->maps,
                         "%s: its layers or tiles have changed, but its collision filter is not there to be asked "
                         "again: the saved answers hold, and what is new collides as without a filter",
                         record->path);
    saved_answers answers = {.runs = saved};
    bool decided = tecs_match_make(&answers.match, &record->model->map, summary) &&
                   rebuild(record, (tecs_tiled_filter){0}, ask_snapshot, &answers);
    tecs_match_free(&answers.match);
    return decided;
}
