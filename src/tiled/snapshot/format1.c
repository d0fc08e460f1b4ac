// A snapshot of format 1 holds every loaded map whole: its path, a 64-bit size, and what model/format1.h reads. The
// game's changes are picked out of that, and applied to today's file like any others. The layer entities are made anew.
#include "tiled/model/format1.h"
#include "files/assets.h"
#include "tiled/model/object_list.h"
#include "tiled/snapshot/snapshot.h"

// What the parts of a tecs_changes point to.
typedef struct converted {
    tecs_buffer summary, objects, edits, filter;
} converted;

static void free_converted(converted *c)
{
    tecs_buffer_free(&c->summary);
    tecs_buffer_free(&c->objects);
    tecs_buffer_free(&c->edits);
    tecs_buffer_free(&c->filter);
}

// The snapshot does not say which objects had a factory.
static bool any_object(const tecs_tiled_object *object, const void *user)
{
    (void)object, (void)user;
    return true;
}

// Format 1 has no filters, so the map keeps the one that it has.
static bool convert(tecs_map_record *record, tecs_span saved, converted *out)
{
    *out = (converted){0};
    tecs_model *then = tecs_format1_describe(tecs_root_of(record->maps->world), record->path, saved, record->model);
    if (!then)
        return false;
    bool done = tecs_summary_write(&then->map, &out->summary) &&
                tecs_object_list_write(then, any_object, NULL, &out->objects) &&
                tecs_format1_edits(then, saved, &out->edits) && tecs_filter_write(record, &out->filter);
    tecs_model_free(then);
    return done || tecs_wrap_error("%s", record->path);
}

static tecs_map_record *read_entry(tecs_maps *maps, tecs_span *bytes, tecs_span *saved)
{
    const char *path = tecs_span_text(bytes);
    if (path && tecs_span_part(bytes, saved))
        return tecs_map_named(maps, path);
    tecs_fail("the maps in the snapshot are cut short");
    return NULL;
}

static bool check(tecs_world *world, const void *data, size_t size, void *user)
{
    (void)world;
    bool valid = true;
    for (tecs_span rest = {data, size}, saved; valid && rest.left;) {
        tecs_map_record *record = read_entry(user, &rest, &saved);
        converted c = {0};
        valid = record && convert(record, saved, &c);
        free_converted(&c);
    }
    return valid;
}

// A snapshot of format 1 must open even if the map's file is gone, so its own copy is the fallback.
static void read_map(tecs_map_record *record, tecs_span saved)
{
    tecs_maps *maps = record->maps;
    tecs_map_contents contents;
    if (tecs_map_read(record) ||
        !tecs_map_contents_prepare(maps, &contents, tecs_format1_model(tecs_root_of(maps->world), record->path, saved)))
        return;
    tecs_map_swap(record, &contents);
    tecs_map_contents_free(&contents);
    tecs_restore_note(maps->world, "%s: the snapshot's own copy stands in for the file, but new snapshots hold none",
                      record->path);
}

// A map that the game had only seen is left to be loaded when it is wanted.
static bool restore_map(tecs_map_record *record, tecs_span saved)
{
    converted c;
    bool done = convert(record, saved, &c), wanted = record->named || c.edits.size;
    if (done && wanted && !record->model) {
        read_map(record, saved);
        free_converted(&c);
        done = convert(record, saved, &c);
    }
    if (done && (wanted || record->model))
        tecs_restore_map(&(tecs_saved_map){record, .changes = {tecs_span_of(&c.summary), tecs_span_of(&c.objects),
                                                               tecs_span_of(&c.edits), tecs_span_of(&c.filter)}});
    free_converted(&c);
    return done;
}

static void load(tecs_world *world, const void *data, size_t size, void *user)
{
    if (tecs_restore_version(world) != 1)
        return;
    tecs_maps *maps = user;
    tecs_restore_begin(maps);
    for (tecs_span rest = {data, size}, saved; rest.left;) {
        tecs_map_record *record = read_entry(maps, &rest, &saved);
        if (!record)
            break;
        if (!record->in_use && !restore_map(record, saved))
            tecs_report_error(world, NULL);
    }
    for (uint32_t i = 0; i < maps->records.count; i++)
        if (maps->records.at[i]->model && !maps->records.at[i]->in_use) // loaded since, and so edited since
            tecs_restore_map(&(tecs_saved_map){.record = maps->records.at[i]});
    tecs_restore_end(maps);
}

bool tecs_format1_install(tecs_maps *maps)
{
    return tecs_add_snapshot_handler(maps->world, .name = "tecs.tiled", .check = check, .load = load, .user = maps);
}
