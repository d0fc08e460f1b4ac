// A snapshot holds every loaded map: its path, a 64-bit size, and its model. The pieces are made anew from that.
#include "files/assets.h"
#include "tiled/instance.h"

static bool save_map(const tecs_map_record *record, tecs_buffer *out)
{
    size_t start = tecs_named_part_begin(out, record->path);
    return start && tecs_model_save(record->model, out) && tecs_part_end(out, start);
}

static bool save(tecs_world *world, tecs_buffer *out, void *user)
{
    (void)world;
    const tecs_maps *maps = user;
    ARRAY_EACH (record, maps->records)
        if ((*record)->model && !save_map(*record, out))
            return false;
    return true;
}

static void forget_restored(tecs_maps *maps)
{
    ARRAY_EACH (record, maps->records)
        tecs_reading_free(&(*record)->restored);
}

// All that can fail happens here, so that a snapshot loads whole or not at all.
static bool check(tecs_world *world, const void *data, size_t size, void *user)
{
    tecs_maps *maps = user;
    forget_restored(maps);
    for (tecs_span rest = {data, size}, saved; rest.left;) {
        const char *path = tecs_span_text(&rest);
        if (!path || !tecs_span_part(&rest, &saved))
            return tecs_fail("the maps in the snapshot are cut short");
        tecs_map_record *record = tecs_map_named(maps, path);
        if (!record)
            return false;
        if (record->restored.model)
            return tecs_fail("%s: the snapshot holds it twice", record->path);
        tecs_model *model = tecs_model_restore(tecs_root_of(world), record->path, saved);
        if (!model || !tecs_reading_prepare(maps, &record->restored, model))
            return false;
    }
    return true;
}

static void load(tecs_world *world, const void *data, size_t size, void *user)
{
    (void)world;
    (void)size;
    tecs_maps *maps = user;
    if (!data)
        forget_restored(maps);
    for (uint32_t i = 0; i < maps->records.count; i++) {
        tecs_map_record *record = maps->records.at[i];
        tecs_instances_forget(record); // their entities are gone, and the ids may be those of others now
        if (record->restored.model) {
            tecs_map_exchange(record, &record->restored);
            record->edited = true;
        } else if (record->model && record->edited) { // it was loaded after the snapshot, so its edits came later too
            tecs_map_read(record);
        }
    }
    forget_restored(maps);
}

static const char *name_of(uint32_t id, void *user)
{
    const tecs_maps *maps = user;
    return id <= maps->records.count ? maps->records.at[id - 1]->path : NULL;
}

static uint32_t id_of(const char *name, void *user)
{
    const tecs_map_record *record = tecs_map_named(user, name);
    return record ? record->handle.id : 0;
}

bool tecs_map_snapshots_install(tecs_maps *maps)
{
    return tecs_name_handles(maps->world, tecs_map, .name_of = name_of, .id_of = id_of, .user = maps) &&
           tecs_add_snapshot_handler(maps->world, .name = "tecs.tiled", .save = save, .check = check, .load = load,
                                     .user = maps);
}
