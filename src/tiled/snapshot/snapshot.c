// A snapshot lists the maps that an entity refers to or that the game has changed: for each its path, and then the
// game's changes and its instances, both after their 64-bit size. All else comes from today's files.
#include "tiled/snapshot/snapshot.h"

#include "base/memory.h"
#include "tiled/reload/reconcile.h"
#include "tiled/snapshot/rollback.h"
#include "tiled/snapshot/saved_instances.h"

// ---- Saving ----

// Each of these components begins with its map.
static void mark_in_use(const tecs_maps *maps, tecs_query *query, const tecs_type *type)
{
    tecs_each (rows, query) {
        const uint8_t *values = tecs_column_raw(rows, type);
        for (int i = 0; i < rows->count; i++) {
            tecs_map_record *record = tecs_map_known(maps, *(const tecs_map *)(values + (size_t)i * type->size));
            if (record)
                record->in_use = true;
        }
    }
}

static void find_maps_in_use(const tecs_maps *maps)
{
    ARRAY_EACH (record, maps->records)
        (*record)->in_use = (*record)->instances.count;
    mark_in_use(maps, maps->roots, TECS_TYPE(Tilemap));
    mark_in_use(maps, maps->objects, TECS_TYPE(TiledObject));
    mark_in_use(maps, maps->tile_sprites, TECS_TYPE(TileSource));
}

// A map turns out to be worth saving only once its edits have been compared with the file.
static bool save_map(tecs_map_record *record, tecs_buffer *out)
{
    size_t entry = out->size, start = tecs_named_part_begin(out, record->path);
    if (!start || !(record->model ? tecs_changes_write(record, record->in_use, out)
                                  : tecs_append_span(out, tecs_span_of(&record->unapplied))))
        return false;
    tecs_part_end(out, start);
    tecs_changes changes = tecs_changes_in((tecs_span){out->data + start, out->size - start});
    if (!record->in_use && !changes.edits.left && !changes.filter.left) {
        out->size = entry;
        return true;
    }
    return (start = tecs_part_begin(out)) && tecs_map_instances_write(record, out) && tecs_part_end(out, start);
}

static int by_path(const void *a, const void *b)
{
    return strcmp((*(tecs_map_record *const *)a)->path, (*(tecs_map_record *const *)b)->path);
}

// By path, so that the bytes do not depend on the order in which the maps were first loaded.
static bool save(tecs_world *world, tecs_buffer *out, void *user)
{
    (void)world;
    const tecs_maps *maps = user;
    if (!maps->records.count)
        return true;
    find_maps_in_use(maps);
    ARRAY(tecs_map_record *) sorted = {0};
    bool saved = true;
    ARRAY_EACH (record, maps->records)
        saved = saved && (!((*record)->model || (*record)->unapplied.size) || ARRAY_PUSH(sorted, *record));
    if (sorted.at)
        qsort(sorted.at, sorted.count, sizeof(tecs_map_record *), by_path);
    ARRAY_EACH (record, sorted)
        saved = saved && save_map(*record, out);
    tecs_free(sorted.at);
    return saved;
}

// ---- Checking ----

static bool read_entry(tecs_maps *maps, tecs_span *bytes, tecs_saved_map *saved)
{
    const char *path = tecs_span_text(bytes);
    tecs_span changes;
    if (!path || !tecs_span_part(bytes, &changes) || !tecs_span_part(bytes, &saved->instances))
        return tecs_fail("the maps in the snapshot are cut short");
    saved->changes = tecs_changes_in(changes);
    return (saved->record = tecs_map_named(maps, path));
}

// Only damage refuses a snapshot. Whatever has become of the files is a line in the restore's report.
static bool check(tecs_world *world, const void *data, size_t size, void *user)
{
    (void)world;
    const char *previous = "";
    for (tecs_span rest = {data, size}; rest.left;) {
        tecs_saved_map saved = {0};
        if (!read_entry(user, &rest, &saved))
            return false;
        if (strcmp(previous, saved.record->path) >= 0)
            return tecs_fail("%s: the snapshot holds it twice, or out of order", saved.record->path);
        if (!tecs_changes_check(saved.record, saved.changes) || !tecs_map_instances_check(saved.instances))
            return tecs_wrap_error("%s", saved.record->path);
        previous = saved.record->path;
    }
    return true;
}

// ---- Restoring ----

static void report(const tecs_map_record *record)
{
    tecs_wrap_error("%s: cannot be restored", record->path);
    tecs_report_error(record->maps->world, NULL);
}

static const tecs_type *keeps(tecs_world *world, const void *data, size_t size, void *user)
{
    (void)world;
    tecs_maps *maps = user;
    size_t shown = 0;
    ARRAY_EACH (record, maps->records)
        shown += (*record)->instances.count > 0;
    if (!shown)
        return NULL;
    tecs_saved_map saved;
    for (tecs_span rest = {data, size}; rest.left && read_entry(maps, &rest, &saved);) {
        if (!tecs_rollback_fits(&saved))
            return NULL;
        shown -= saved.instances.left > 0;
    }
    return !shown && tecs_rollback_untouched(maps) ? TECS_TYPE(MapPiece) : NULL;
}

static bool entities_stayed(const tecs_maps *maps)
{
    return maps->changed_layer_entities && tecs_query_count(maps->changed_layer_entities);
}

void tecs_restore_begin(tecs_maps *maps)
{
    tecs_reconcile_abandon(maps);
    if (!entities_stayed(maps))
        tecs_map_instances_drop(maps);
    tecs_animation_rewind(maps);
    ARRAY_EACH (record, maps->records) {
        tecs_changes_free_unapplied(*record);
        (*record)->in_use = false;
    }
    maps->restoring = true;
}

// The changes to a map that cannot be read stay for later saves, since its file may come back.
void tecs_restore_map(const tecs_saved_map *saved)
{
    tecs_map_record *record = saved->record;
    record->in_use = true;
    if (record->model) {
        if (!tecs_changes_apply(record, saved->changes) || !tecs_reconcile_plan(record, saved->changes))
            report(record);
        return;
    }
    record->missing = true;
    tecs_restore_note(record->maps->world, "%s: the map cannot be read, so it is neither shown nor solid",
                      record->path);
    if (saved->changes.summary.left && !tecs_changes_join(saved->changes, &record->unapplied)) {
        record->unapplied.size = 0;
        report(record);
    }
}

void tecs_restore_end(tecs_maps *maps)
{
    ARRAY_EACH (record, maps->records)
        (*record)->named = false;
    maps->restoring = false;
}

// A map that the snapshot does not list had no changes. If it holds its handle, the game expects it to be loaded.
static void restore_unlisted(tecs_maps *maps)
{
    for (uint32_t i = 0; i < maps->records.count; i++) {
        tecs_map_record *record = maps->records.at[i];
        if (record->in_use || !(record->model || record->named))
            continue;
        if (!record->model)
            tecs_map_read(record);
        tecs_restore_map(&(tecs_saved_map){.record = record});
    }
}

// The maps of a .world are entities in the snapshot, so they need updating only if the file has changed.
static void update_world_maps(const tecs_saved_map *saved)
{
    tecs_map_record *record = saved->record;
    if (!record->model || tecs_span_equal(saved->changes.summary, tecs_span_of(&record->summary)))
        return;
    if (!tecs_filter_new_world_maps(record) || !tecs_world_maps_sync_disabled(record))
        report(record);
    for (uint32_t i = 0; i < record->instances.count; i++)
        if (!tecs_world_maps_sync(record->instances.at[i]))
            report(record);
}

static void load(tecs_world *world, const void *data, size_t size, void *user)
{
    if (tecs_restore_version(world) == 1)
        return;
    tecs_maps *maps = user;
    bool stayed = entities_stayed(maps);
    tecs_restore_begin(maps);
    tecs_pending_spawns pending = {0};
    tecs_saved_map saved;
    for (tecs_span rest = {data, size}; rest.left && read_entry(maps, &rest, &saved);) {
        if (!saved.record->model)
            tecs_map_read(saved.record);
        tecs_restore_map(&saved);
        if (saved.record->model &&
            !(stayed ? tecs_rollback_refresh(saved.record)
                     : tecs_map_instances_read(saved.record, saved.instances, saved.changes.summary, &pending)))
            report(saved.record);
    }
    restore_unlisted(maps);
    if (!tecs_spawn_pending(world, &pending))
        tecs_report_error(world, "the maps cannot be shown");
    tecs_map_instances_resume(maps);
    for (tecs_span rest = {data, size}; rest.left && read_entry(maps, &rest, &saved);)
        update_world_maps(&saved);
    tecs_restore_end(maps);
}

// Factories are the game's code, so they wait until all handlers have loaded.
static void finish(tecs_world *world, const void *event, void *user)
{
    (void)world, (void)event;
    tecs_map_instances_finish_restore(user);
    tecs_reconcile_run(user);
}

bool tecs_map_snapshots_install(tecs_maps *maps)
{
    tecs_world *world = maps->world;
    if (!maps->roots)
        maps->roots = tecs_query_create(world, .include = TECS_TYPES(Tilemap), .any = TECS_TYPES(Tilemap, Disabled));
    if (maps->roots && !maps->objects)
        maps->objects =
            tecs_query_create(world, .include = TECS_TYPES(TiledObject), .any = TECS_TYPES(TiledObject, Disabled));
    if (maps->objects && !maps->tile_sprites)
        maps->tile_sprites =
            tecs_query_create(world, .include = TECS_TYPES(TileSource), .exclude = TECS_TYPES(MapPiece),
                              .any = TECS_TYPES(TileSource, Disabled));
    return maps->tile_sprites && tecs_add_snapshot_handler(world, .name = "tecs.maps", .save = save, .check = check,
                                                           .keeps = keeps, .load = load, .user = maps);
}

// ---- Handles ----

static const char *name_of(uint32_t id, void *user)
{
    const tecs_map_record *record = tecs_map_known(user, (tecs_map){id});
    if (!record)
        return NULL;
    return record->model || record->missing ? record->path : record->unloaded_name;
}

static uint32_t id_of(const char *name, void *user)
{
    size_t length = strlen(TECS_UNLOADED_PREFIX);
    bool unloaded = strncmp(name, TECS_UNLOADED_PREFIX, length) == 0;
    tecs_map_record *record = tecs_map_named(user, unloaded ? name + length : name);
    if (!record)
        return 0;
    record->named |= !unloaded;
    return record->handle.id;
}

bool tecs_map_handles_install(tecs_maps *maps)
{
    return tecs_name_handles(maps->world, tecs_map, .name_of = name_of, .id_of = id_of, .user = maps) &&
           tecs_observe(maps->world, 0, OnRestore, .call = finish, .user = maps);
}
