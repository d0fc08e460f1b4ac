// Compares the objects of two versions of a map, and spawns, moves, replaces or despawns their entities. Objects are
// matched by id. Those in files from before Tiled 0.11 have none, and are left alone.
#include "tiled/reload/reconcile.h"

#include "base/memory.h"
#include "ecs/commands/callback_queue.h"
#include "tiled/entities/instance.h"

// ---- Diffs ----

static void free_diff(tecs_map_diff *diff)
{
    tecs_object_list_free(&diff->objects);
    tecs_match_free(&diff->match);
    tecs_summary_free(&diff->summary);
    tecs_buffer_free(&diff->bytes);
    tecs_free(diff);
}

static tecs_map_diff *compare(tecs_map_record *record, tecs_changes changes, bool restoring)
{
    tecs_map_diff *diff = tecs_malloc(sizeof *diff);
    if (!diff) {
        tecs_out_of_memory(NULL);
        return NULL;
    }
    *diff = (tecs_map_diff){record, record->version, .restoring = restoring};
    if (tecs_changes_join((tecs_changes){.summary = changes.summary, .objects = changes.objects}, &diff->bytes)) {
        changes = tecs_changes_in(tecs_span_of(&diff->bytes));
        if (tecs_summary_read(&diff->summary, changes.summary) &&
            tecs_match_make(&diff->match, &diff->summary.map, &record->model->map) &&
            tecs_object_list_read(&diff->objects, changes.objects, &diff->summary.map))
            return diff;
    }
    free_diff(diff);
    return NULL;
}

// ---- One root's objects ----

typedef struct root_objects {
    const tecs_map_diff *diff;
    tecs_world *world;
    tecs_entity root;
    tecs_entity *children; // 0 for those that no factory made from this map
    size_t child_count;
    tecs_index children_by_id;
} root_objects;

static bool list_children(root_objects *r)
{
    r->children = tecs_children_of(r->world, r->root, &r->child_count);
    for (uint32_t i = 0; r->children && i < r->child_count; i++) {
        const TiledObject *source = tecs_get(r->world, r->children[i], TiledObject);
        if (!source || source->map.id != r->diff->record->handle.id || !source->id)
            r->children[i] = 0;
        else if (!tecs_index_find(&r->children_by_id, (uint32_t)source->id) &&
                 !tecs_index_add(&r->children_by_id, (uint32_t)source->id, i + 1))
            return false;
    }
    return r->children;
}

static tecs_tiled_placement old_placement(const root_objects *r, const tecs_saved_object *old, int layer)
{
    tecs_map_space space = tecs_map_space_of(r->diff->record, r->root);
    Transform2D at = tecs_map_space_point(&space, old->center.x, old->center.y);
    at.z += (float)r->diff->summary.map.layers[old->layer].z;
    tecs_map_space_rotate(&space, &at, tecs_radians(old->object.rotation));
    return (tecs_tiled_placement){r->root, r->diff->record->handle, layer, &old->object, at};
}

static bool is_near(float a, float b)
{
    return fabsf(a - b) <= 1e-3F + 1e-6F * fabsf(a); // the old place has been rounded twice
}

static bool has_moved(const tecs_saved_object *old, const tecs_saved_object *now)
{
    return old->center.x != now->center.x || old->center.y != now->center.y ||
           old->object.rotation != now->object.rotation;
}

// After a reload an entity follows its object in any case, since that is what whoever moved the object wants to see.
static void move_entity(const root_objects *r, tecs_entity entity, Transform2D before, Transform2D after, bool moved)
{
    const Transform2D *own = tecs_get(r->world, entity, Transform2D);
    if (!own || (!moved && before.z == after.z))
        return;
    Transform2D at = *own;
    if (moved && (!r->diff->restoring || (is_near(at.x, before.x) && is_near(at.y, before.y)))) {
        at.x = after.x;
        at.y = after.y;
    }
    if (moved && (!r->diff->restoring || is_near(at.rotation, before.rotation)))
        at.rotation = after.rotation;
    at.z += after.z - before.z;
    tecs_set(r->world, entity, TECS_FROM(Transform2D, &at));
}

void tecs_reconcile_note(const tecs_map_diff *diff, const tecs_tiled_object *object, const char *what)
{
    if (diff->restoring)
        tecs_restore_note(diff->record->maps->world, "%s: object %d (%s%s%s) %s", diff->record->path, object->id,
                          object->class_name, *object->name ? " " : "", object->name, what);
}

// The factory will be given the old object, so its gid is translated into today's tilesets.
static bool plan_merge(const root_objects *r, tecs_changed_object change, const tecs_saved_object *old, bool moved)
{
    const tecs_tiled_object *object = change.after.object;
    tecs_tiled_object *before =
        tecs_arena_copy(&r->diff->record->maps->reconciliation->memory, &old->object, sizeof *before);
    if (!before)
        return false;
    uint32_t gid = tecs_match_gid(&r->diff->match, before->gid);
    before->gid = gid || !before->gid ? gid : object->gid;
    if (!moved) { // and so not rounded
        before->x = object->x;
        before->y = object->y;
        before->rotation = object->rotation;
        change.before.at = change.after.at;
    }
    change.before.object = before;
    return ARRAY_PUSH(r->diff->record->maps->reconciliation->changed, change);
}

// Returns false if the map or the root has gone, or memory has run out.
static bool reconcile_object(const root_objects *r, const tecs_listed_object *listed)
{
    const tecs_map_diff *diff = r->diff;
    const tecs_tiled_object *object = listed->object;
    const tecs_saved_object *old = tecs_object_list_find(&diff->objects, object->id);
    bool has_factory = tecs_factory_for(diff->record->maps, object);
    if (!old && !has_factory)
        return true;
    uint32_t number = tecs_index_find(&r->children_by_id, (uint32_t)object->id);
    tecs_entity entity = number ? r->children[number - 1] : 0;
    tecs_tiled_placement placement = tecs_place_object(diff->record, r->root, listed->layer, object);
    if (!old)
        return entity || tecs_run_factory(diff->record, &placement);

    bool alike =
        tecs_objects_alike(&old->object, object) && tecs_match_gid(&diff->match, old->object.gid) == object->gid;
    if (!entity && (alike || diff->restoring)) // the game has despawned it
        return true;
    if (!alike && (!diff->restoring || strcmp(old->object.class_name, object->class_name) != 0)) {
        tecs_reconcile_note(diff, &old->object, "has another class now, so its entity is replaced");
        tecs_despawn(r->world, entity);
        return tecs_diff_is_current(diff) && tecs_alive(r->world, r->root) &&
               tecs_run_factory(diff->record, &placement);
    }

    tecs_saved_object now = tecs_object_as_saved(&diff->record->model->map, listed);
    tecs_changed_object change = {diff, entity, old_placement(r, old, listed->layer), placement};
    bool moved = has_moved(old, &now);
    move_entity(r, entity, change.before.at, placement.at, moved);
    if (object->gid && tecs_has(r->world, entity, TileSource))
        tecs_get_mut(r->world, entity, TileSource)->layer = listed->layer;
    if (!alike && !has_factory)
        tecs_reconcile_note(diff, object,
                            "has changed, but there is no factory for it, so its entity stays as it was saved");
    if (!diff->restoring || !has_factory || (alike && !moved))
        return true;
    return plan_merge(r, change, old, moved) || tecs_report_error(r->world, diff->record->path);
}

static void despawn_deleted(const root_objects *r)
{
    for (size_t i = 0; i < r->child_count && tecs_diff_is_current(r->diff); i++) {
        const TiledObject *source = tecs_get(r->world, r->children[i], TiledObject);
        const tecs_saved_object *old = source ? tecs_object_list_find(&r->diff->objects, source->id) : NULL;
        if (!old || tecs_model_object(r->diff->record->model, source->id))
            continue;
        tecs_reconcile_note(r->diff, &old->object, "is no longer in the map, so its entity is despawned");
        tecs_despawn(r->world, r->children[i]);
    }
}

// Deleted objects go first, since a new one may want the Key of one of them.
static void reconcile_root(const tecs_map_diff *diff, tecs_entity root)
{
    root_objects r = {diff, diff->record->maps->world, .root = root};
    bool going = list_children(&r) || tecs_report_error(r.world, diff->record->path);
    if (going)
        despawn_deleted(&r);
    for (uint32_t i = 0;
         going && tecs_diff_is_current(diff) && tecs_alive(r.world, root) && i < diff->record->model->objects.count;
         i++)
        going = reconcile_object(&r, &diff->record->model->objects.at[i]);
    tecs_free(r.children);
    tecs_index_free(&r.children_by_id);
}

// A root that was saved just after it got its Tilemap has the objects of another map, or has only now got today's.
static bool has_objects_of(const tecs_map_diff *diff, tecs_entity root)
{
    const tecs_map_record *record = diff->record;
    const tecs_maps *maps = record->maps;
    const Tilemap *tilemap = tecs_get(maps->world, root, Tilemap);
    const tecs_map_instance *instance = tecs_map_instance_of(maps, root);
    return tilemap && tilemap->map.id == record->handle.id && tilemap->populated &&
           (!instance || (instance->record == record && !(diff->restoring && instance->objects_are_new)));
}

static void reconcile_map(const tecs_map_diff *diff)
{
    tecs_each (rows, diff->record->maps->roots)
        for (int i = 0; i < rows->count; i++)
            if (tecs_diff_is_current(diff) && has_objects_of(diff, rows->entities[i]))
                reconcile_root(diff, rows->entities[i]);
}

bool tecs_reconcile_after_reload(tecs_map_record *record, tecs_changes changes)
{
    tecs_map_diff *diff = compare(record, changes, false);
    if (!diff)
        return false;
    tecs_reconcile_tiles(diff);
    reconcile_map(diff);
    free_diff(diff);
    return true;
}

// ---- A restore ----

bool tecs_reconcile_plan(tecs_map_record *record, tecs_changes changes)
{
    tecs_maps *maps = record->maps;
    if (!changes.summary.left || tecs_changes_fit(record, changes))
        return true;
    if (!maps->reconciliation && !(maps->reconciliation = tecs_calloc(1, sizeof *maps->reconciliation)))
        return tecs_out_of_memory(NULL);
    tecs_map_diff *diff = compare(record, changes, true);
    if (!diff)
        return false;
    if (!ARRAY_PUSH(maps->reconciliation->diffs, diff)) {
        free_diff(diff);
        return false;
    }
    if (!tecs_span_equal(changes.summary, tecs_span_of(&record->summary)))
        tecs_reconcile_tiles(diff);
    return true;
}

void tecs_reconcile_run(tecs_maps *maps)
{
    if (!maps->reconciliation)
        return;
    uint32_t mark = maps->world->calls.count;
    for (uint32_t i = 0; i < maps->reconciliation->diffs.count; i++)
        reconcile_map(maps->reconciliation->diffs.at[i]);
    tecs_reconcile_queue_merges(maps);
    tecs_calls_drain(maps->world, mark);
}

void tecs_reconcile_free(tecs_maps *maps)
{
    tecs_reconciliation *reconciliation = maps->reconciliation;
    if (!reconciliation)
        return;
    ARRAY_EACH (c, reconciliation->diffs)
        free_diff(*c);
    tecs_free(reconciliation->diffs.at);
    tecs_free(reconciliation->changed.at);
    tecs_arena_free(&reconciliation->memory);
    tecs_merging_free(&reconciliation->merging);
    tecs_free(reconciliation);
    maps->reconciliation = NULL;
}

// A fault in a factory drops the steps that were queued.
void tecs_reconcile_abandon(tecs_maps *maps)
{
    if (maps->reconciliation)
        tecs_merging_abandon(&maps->reconciliation->merging);
    tecs_reconcile_free(maps);
}
