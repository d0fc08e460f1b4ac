// Keeps an instance for each entity that has a Tilemap.
#include "tiled/entities/instance.h"

#include "base/assert.h"
#include "base/memory.h"
#include "tiled/collision/solids.h"

#include "ecs/own_types.h"

// On a root that has its map's Boundaries2D. Unlike those it is saved, so a restore moves whole tables to add them, and
// the roots keep their order.
TECS_TAG(SolidMap);

// ---- The root's background and collision ----

static bool same_color(tecs_color a, tecs_color b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

static tecs_color background_of(const tecs_map_instance *instance)
{
    uint32_t color = instance->record->model->map.background;
    return (tecs_color){(float)(color >> 16 & 255) / 255, (float)(color >> 8 & 255) / 255, (float)(color & 255) / 255,
                        color ? 1 : 0};
}

// A background that the game has chosen stays.
static void set_background(tecs_maps *maps, tecs_color color)
{
    tecs_render_config *pipeline = tecs_pipeline(maps->world);
    if (pipeline && same_color(pipeline->background, maps->background))
        pipeline->background = maps->background = color;
}

// Queries see a removed component until the barrier, so it is emptied first.
static void remove_boundaries(const tecs_map_instance *instance)
{
    tecs_world *world = instance->record->maps->world;
    Boundaries2D *placed = instance->collides ? tecs_get_mut(world, instance->root, Boundaries2D) : NULL;
    if (!placed)
        return;
    placed->boundaries = NULL;
    tecs_remove(world, instance->root, Boundaries2D);
    tecs_remove(world, instance->root, SolidMap);
}

static bool set_collision(tecs_map_instance *instance, bool collides)
{
    if (!collides)
        remove_boundaries(instance);
    if (collides && !instance->collides) {
        tecs_boundaries *boundaries = tecs_solids_boundaries(instance->record);
        tecs_world *world = instance->record->maps->world;
        if (!boundaries || !tecs_set(world, instance->root, TECS(SolidMap)) ||
            !tecs_set(world, instance->root, TECS(Boundaries2D, .boundaries = boundaries)))
            return false;
    }
    instance->collides = collides;
    return true;
}

// ---- Showing and hiding ----

static void report(const tecs_map_record *record)
{
    tecs_wrap_error("%s: cannot be shown", record->path);
    tecs_report_error(record->maps->world, NULL);
}

void tecs_map_instance_show(tecs_map_instance *instance)
{
    const tecs_map_record *record = instance->record;
    const Tilemap *tilemap = tecs_get(record->maps->world, instance->root, Tilemap);
    if (!tilemap)
        return;
    if (record->model->map.background)
        set_background(record->maps, background_of(instance));
    if (!tecs_layer_entities_build(instance) || !set_collision(instance, tilemap->collision) ||
        !tecs_world_maps_sync(instance))
        report(record);
}

void tecs_map_instance_hide(tecs_map_instance *instance)
{
    tecs_maps *maps = instance->record->maps;
    if (instance->record->instances.count == 1 && same_color(background_of(instance), maps->background))
        set_background(maps, (tecs_color){0});
    remove_boundaries(instance);
    tecs_layer_entities_despawn(instance);
}

// ---- The list of instances ----

tecs_map_instance *tecs_map_instance_of(const tecs_maps *maps, tecs_entity root)
{
    uint32_t slot = tecs_slot_of(root);
    tecs_map_instance *instance = slot < maps->instances.count ? maps->instances.at[slot] : NULL;
    return instance && instance->root == root ? instance : NULL;
}

static void free_instance(tecs_map_instance *instance)
{
    tecs_map_record *record = instance->record;
    ASSERT(record->instances.at[instance->index] == instance);
    record->maps->instances.at[tecs_slot_of(instance->root)] = NULL;
    tecs_map_instance *last = record->instances.at[--record->instances.count];
    record->instances.at[last->index = instance->index] = last;
    tecs_layer_entities_free(instance);
    tecs_free(instance);
}

void tecs_map_instance_destroy(tecs_map_instance *instance)
{
    tecs_map_instance_hide(instance);
    free_instance(instance);
}

void tecs_map_instances_free(tecs_map_record *record)
{
    while (record->instances.count)
        free_instance(record->instances.at[record->instances.count - 1]);
}

tecs_map_instance *tecs_map_instance_add(tecs_map_record *record, tecs_entity root)
{
    tecs_maps *maps = record->maps;
    if (!ARRAY_COVER(maps->instances, tecs_slot_of(root)))
        return NULL;
    tecs_map_instance *instance = tecs_malloc(sizeof *instance);
    if (!instance || !ARRAY_PUSH(record->instances, instance)) {
        tecs_free(instance);
        tecs_out_of_memory(NULL);
        return NULL;
    }
    *instance = (tecs_map_instance){.root = root, .record = record, .index = record->instances.count - 1};
    return maps->instances.at[tecs_slot_of(root)] = instance;
}

static void mark_populated(tecs_world *world, tecs_entity root)
{
    Tilemap *tilemap = tecs_get_mut(world, root, Tilemap);
    if (tilemap)
        tilemap->populated = true;
}

static void begin_showing(tecs_maps *maps, tecs_entity root, Tilemap tilemap, bool replaces)
{
    if (tilemap.map.id > maps->records.count) {
        tecs_report(maps->world, "Tilemap: there is no map %u", tilemap.map.id);
        return;
    }
    tecs_map_record *record = maps->records.at[tilemap.map.id - 1];
    if (!record->model && (record->missing || !tecs_map_read(record)))
        return;
    tecs_map_instance *instance = tecs_map_instance_add(record, root);
    if (!instance) {
        report(record);
        return;
    }
    tecs_map_instance_show(instance);
    // Objects outlast a Tilemap that is removed, but give way to those of another map.
    bool found = tecs_despawn_objects(maps, root, tilemap.map);
    if (!tilemap.populated)
        mark_populated(maps->world, root);
    if (found || (tilemap.populated && !replaces))
        return;
    instance = tecs_map_instance_of(maps, root);
    if (!instance) // an observer has unloaded the map
        return;
    instance->objects_are_new = true;
    tecs_spawn_objects(record, root);
}

static void sync_with_root(tecs_map_instance *instance, Tilemap tilemap)
{
    if (!tilemap.populated) // the game has set the component anew
        mark_populated(instance->record->maps->world, instance->root);
    bool world_maps_changed = instance->record->model->map.part_count &&
                              (instance->style != tecs_style_of(instance) || instance->collides != tilemap.collision);
    if (!tecs_layer_entities_sync(instance) || !set_collision(instance, tilemap.collision) ||
        (world_maps_changed && !tecs_world_maps_sync(instance)))
        report(instance->record);
}

static const Tilemap *shown_by(tecs_world *world, tecs_entity root)
{
    return tecs_has(world, root, Disabled) ? NULL : tecs_get(world, root, Tilemap);
}

// Brings the instance in line with what the root is now. So one function handles every kind of change, in whatever
// order the changes are reported.
static void update(tecs_maps *maps, tecs_entity root, bool may_show)
{
    const Tilemap *tilemap = shown_by(maps->world, root);
    uint32_t slot = tecs_slot_of(root);
    tecs_map_instance *instance = slot < maps->instances.count ? maps->instances.at[slot] : NULL;
    if (instance && instance->restored)
        return;
    if (instance && instance->root != root && tecs_alive(maps->world, instance->root))
        return; // `root` is dead, and its slot in use again
    if (instance && instance->root == root && tilemap && tilemap->map.id == instance->record->handle.id) {
        sync_with_root(instance, *tilemap);
        return;
    }
    bool replaces = instance && instance->root == root && tilemap;
    if (replaces && !may_show)
        return;
    if (instance) {
        if (!tecs_world_maps_sync(instance))
            report(instance->record);
        tecs_map_instance_destroy(instance);
    }
    if (may_show && tilemap && tilemap->map.id)
        begin_showing(maps, root, *tilemap, replaces);
}

void tecs_map_instance_sync(tecs_maps *maps, tecs_entity root)
{
    if (tecs_map_instance_of(maps, root))
        update(maps, root, false);
}

// A root may have been despawned just before a save, so that the snapshot still has its instance. As in the run that
// was saved, that instance is destroyed before the next map is shown.
static void destroy_orphaned(tecs_maps *maps)
{
    for (uint32_t i = 0; maps->roots_need_check && i < maps->records.count; i++) {
        const tecs_map_record *record = maps->records.at[i];
        for (uint32_t at = 0; at < record->instances.count; at++) {
            tecs_entity root = record->instances.at[at]->root;
            if (shown_by(maps->world, root))
                continue;
            record->instances.at[at--]->restored = false; // another takes its place
            tecs_remove(maps->world, root, SolidMap);
            update(maps, root, false);
        }
    }
    maps->roots_need_check = false;
}

// A root that has gone meanwhile is left to the barrier. That must not depend on whether it had changed, since after a
// restore every root counts as changed.
static void update_rows(tecs_rows *rows)
{
    destroy_orphaned(rows->user);
    for (int i = 0; i < rows->count; i++)
        if (shown_by(rows->world, rows->entities[i]))
            update(rows->user, rows->entities[i], true);
}

static void release_rows(tecs_rows *rows)
{
    for (int i = 0; i < rows->count; i++)
        update(rows->user, rows->entities[i], false);
}

// ---- Restoring ----

// Frees the instances without despawning anything: the restore has removed their entities, and the ids may belong to
// others now.
void tecs_map_instances_drop(tecs_maps *maps)
{
    ARRAY_EACH (record, maps->records) {
        if ((*record)->instances.count)
            set_background(maps, (tecs_color){0});
        tecs_map_instances_free(*record);
    }
}

void tecs_map_instances_resume(tecs_maps *maps)
{
    maps->roots_need_check = true;
    tecs_each (rows, maps->shown) {
        for (int i = 0; i < rows->count; i++) {
            tecs_map_instance *instance = tecs_map_instance_of(maps, rows->entities[i]);
            if (!instance)
                continue;
            if (instance->record->model->map.background)
                set_background(maps, background_of(instance));
            if (!set_collision(instance, tecs_has(maps->world, instance->root, SolidMap)))
                report(instance->record);
        }
    }
}

void tecs_map_instances_finish_restore(tecs_maps *maps)
{
    destroy_orphaned(maps);
    ARRAY_EACH (record, maps->records)
        ARRAY_EACH (instance, (*record)->instances)
            (*instance)->restored = false;
}

bool tecs_map_instances_install(tecs_maps *maps)
{
    if (!maps->shown)
        maps->shown = tecs_query_create(maps->world, .include = TECS_TYPES(Tilemap), .entered = update_rows,
                                        .left = release_rows, .user = maps);
    return maps->shown &&
           tecs_add_system(maps->world, .name = "tiled.follow", .phase = TECS_RENDER_FIRST, .each = update_rows,
                           .include = TECS_TYPES(Tilemap),
                           .changed = TECS_TYPES(Tilemap, Transform2D, Tint, Material, Clip), .user = maps);
}
