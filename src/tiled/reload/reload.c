// For hosts: taking over a saved file, another world's edits, and the functions of reloaded code.
#include "files/path.h"
#include "tiled/collision/solids.h"
#include "tiled/entities/instance.h"
#include "tiled/reload/reconcile.h"

#include <tecs/ecs/embed.h>

static void hide_instances(const tecs_map_record *record)
{
    ARRAY_EACH (instance, record->instances)
        tecs_map_instance_hide(*instance);
}

static void show_instances(const tecs_map_record *record)
{
    ARRAY_EACH (instance, record->instances)
        tecs_map_instance_show(*instance);
}

bool tecs_tiled_copy_edits(tecs_world *world, tecs_map map, const tecs_tiled_map *from)
{
    tecs_map_record *record = tecs_map_required(world, map, __func__);
    if (!record)
        return false;
    tecs_defer(world);
    hide_instances(record);
    tecs_solids_free(record);
    bool copied =
        tecs_changes_copy_edits(record, record->model, (const tecs_model *)from) || tecs_report_error(world, __func__);
    show_instances(record);
    tecs_commit(world);
    return copied;
}

// A map whose last reload failed depends on every file, since any of them may be the one that it lacked.
static bool is_made_from(const tecs_map_record *record, const char *path)
{
    if (record->model && record->outdated)
        return true;
    for (uint32_t i = 0; record->model && i < record->model->files.count; i++)
        if (strcmp(record->model->files.at[i], path) == 0)
            return true;
    return false;
}

static void reload(tecs_map_record *record)
{
    tecs_world *world = record->maps->world;
    tecs_map_contents contents;
    record->outdated = !tecs_map_contents_read(record, &contents);
    if (record->outdated)
        return;
    tecs_buffer bytes = {0};
    bool reloaded =
        tecs_changes_write(record, true, &bytes) && tecs_changes_copy_edits(record, contents.model, record->model);
    tecs_defer(world);
    if (reloaded) {
        tecs_changes changes = tecs_changes_in(tecs_span_of(&bytes));
        hide_instances(record);
        tecs_map_swap(record, &contents);
        reloaded =
            tecs_filter_restore(record, changes.filter, &contents.model->map) && tecs_filter_new_world_maps(record);
        show_instances(record);
        reloaded = reloaded && tecs_reconcile_after_reload(record, changes);
    }
    if (!reloaded)
        tecs_report_error(world, record->path);
    tecs_commit(world);
    tecs_buffer_free(&bytes);
    tecs_map_contents_free(&contents);
}

bool tecs_tiled_reload(tecs_world *world, const char *path)
{
    if (tecs_refuse_in_parallel(world, __func__))
        return false;
    const tecs_maps *maps = tecs_maps_if_any(world);
    tecs_path normal;
    if (!maps || !path || !tecs_path_normalise(&normal, path))
        return false;
    bool found = false;
    for (uint32_t i = 0, count = maps->records.count; i < count; i++) {
        if (!is_made_from(maps->records.at[i], normal.text))
            continue;
        reload(maps->records.at[i]);
        found = true;
    }
    return found;
}

// `field` holds a pointer to data or to a function.
static void move(void *field, void *(*moved)(void *pointer, void *user), void *user)
{
    void *pointer;
    memcpy(&pointer, field, sizeof pointer);
    if (pointer && (pointer = moved(pointer, user)))
        memcpy(field, &pointer, sizeof pointer);
}

void tecs_tiled_rebind(tecs_world *world, void *(*moved)(void *pointer, void *user), void *user)
{
    const tecs_maps *maps = tecs_maps_if_any(world);
    if (!maps)
        return;
    ARRAY_EACH (factory, maps->factories) {
        move(&factory->call, moved, user);
        move(&factory->user, moved, user);
    }
    ARRAY_EACH (record, maps->records) {
        move(&(*record)->filter.function.call, moved, user);
        move(&(*record)->filter.function.user, moved, user);
    }
}
