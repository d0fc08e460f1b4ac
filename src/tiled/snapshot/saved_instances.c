// Saves and restores a map's instances. Each is a header, a byte for each layer that says whether its tiles overlap, a
// hash of the keys of its layer entities, the keys of those that are despawned, and the ids of the others in the order
// of their keys.
#include "tiled/snapshot/saved_instances.h"

#include "base/hash.h"
#include "base/memory.h"
#include "ecs/snapshot/reclaim.h"
#include "ecs/world.h"

typedef struct instance_header {
    tecs_entity root;
    uint32_t layer_count;

    // The root's state that the layer entities last copied, and whether the root has changed since.
    Transform2D at;
    Tint tint;
    uint32_t inherited, stale;
} instance_header;

// Identifies a layer entity. Unlike the index of its block, this is the same in every process.
typedef struct saved_key {
    uint16_t layer, kind;
    uint32_t tileset;     // of a chunk
    tecs_tiled_cell cell; // of a cell; of a chunk, its corner; of an object, its id and its index
} saved_key;

typedef struct __attribute__((packed)) id_run {
    tecs_entity first;
    int32_t count; // negative if the ids fall
} id_run;

typedef struct saved_instance {
    instance_header header;
    const uint8_t *overlapping;
    uint64_t keys_hash;
    tecs_span gone, runs;
} saved_instance;

// ---- Keys ----

typedef struct keyed_entry {
    saved_key key;
    uint32_t index;
} keyed_entry;

typedef ARRAY(keyed_entry) keyed_entries;

static saved_key saved_key_of(const tecs_map_instance *instance, const tecs_layer_entity *entry)
{
    const tecs_tiled_layer *layer = &instance->record->model->map.layers[entry->layer];
    saved_key key = {.layer = entry->layer, .kind = entry->kind};
    if (entry->kind == TECS_ENTITY_CHUNK) {
        key.tileset = entry->detail;
        key.cell = layer->cells->blocks.at[entry->index].corner;
    } else if (entry->kind == TECS_ENTITY_CELL) {
        key.cell = tecs_block_cell(&layer->cells->blocks.at[entry->index], entry->detail);
    } else if (entry->kind == TECS_ENTITY_OBJECT) {
        key.cell = (tecs_tiled_cell){layer->objects[entry->index].id, (int)entry->index};
    }
    return key;
}

// Sorts block by block, much as the entities are built, so that their ids make long runs.
static int by_key(const void *first, const void *second)
{
    const saved_key *a = first, *b = second;
    if (a->layer != b->layer)
        return a->layer - b->layer;
    int order = a->kind == TECS_ENTITY_OBJECT ? 0
                                              : tecs_compare_cells(tecs_block_corner(a->cell.x, a->cell.y),
                                                                   tecs_block_corner(b->cell.x, b->cell.y));
    if (!order)
        order = tecs_compare_cells(a->cell, b->cell);
    if (!order)
        order = a->kind - b->kind;
    return order ? order : (int)a->tileset - (int)b->tileset;
}

static bool list_keys(const tecs_map_instance *instance, keyed_entries *list)
{
    if (!ARRAY_RESERVE(*list, instance->entities.count))
        return false;
    bool sorted = true;
    for (uint32_t i = 0; i < instance->entities.count; i++) {
        list->at[list->count++] = (keyed_entry){saved_key_of(instance, &instance->entities.at[i]), i};
        sorted = sorted && (!i || by_key(&list->at[i - 1], &list->at[i]) < 0);
    }
    if (!sorted)
        qsort(list->at, list->count, sizeof *list->at, by_key);
    return true;
}

static uint64_t hash_keys(keyed_entries list)
{
    uint64_t hash = 0;
    ARRAY_EACH (entry, list)
        hash = tecs_hash_word(hash) + tecs_hash(&entry->key, sizeof entry->key);
    return hash;
}

// ---- Writing ----

static tecs_entity living_entity(const tecs_map_instance *instance, uint32_t index)
{
    tecs_entity entity = instance->entities.at[index].entity;
    return tecs_alive(instance->record->maps->world, entity) ? entity : 0;
}

static bool extend_run(id_run *run, tecs_entity id)
{
    if (run->count > 0 && id == run->first + (tecs_entity)run->count)
        run->count++;
    else if (run->count == 1 && id == run->first - 1)
        run->count = -2;
    else if (run->count < 0 && id == run->first - (tecs_entity)-run->count)
        run->count--;
    else
        return false;
    return true;
}

static bool write_ids(const tecs_map_instance *instance, keyed_entries list, tecs_buffer *out)
{
    id_run run = {0};
    ARRAY_EACH (entry, list) {
        tecs_entity id = living_entity(instance, entry->index);
        if (!id || extend_run(&run, id))
            continue;
        if (run.count && !tecs_buffer_append(out, &run, sizeof run))
            return false;
        run = (id_run){id, 1};
    }
    return !run.count || tecs_buffer_append(out, &run, sizeof run);
}

static bool write_entries(const tecs_map_instance *instance, keyed_entries list, tecs_buffer *out)
{
    uint64_t hash = hash_keys(list);
    size_t start = tecs_buffer_append(out, &hash, sizeof hash) ? tecs_part_begin(out) : 0;
    ARRAY_EACH (entry, list)
        if (start && !living_entity(instance, entry->index) && !tecs_buffer_append(out, &entry->key, sizeof entry->key))
            return false;
    return start && tecs_part_end(out, start) && (start = tecs_part_begin(out)) && write_ids(instance, list, out) &&
           tecs_part_end(out, start);
}

// Between two saves the layer entities mostly stay the same. An id is never used again, so the ids tell whether they
// have.
static bool update_saved(tecs_map_instance *instance)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < instance->entities.count; i++)
        hash += tecs_hash_word(living_entity(instance, i) + 1);
    if (instance->saved.size && hash == instance->saved_hash)
        return true;
    keyed_entries list = {0};
    instance->saved.size = 0;
    instance->saved_hash = hash;
    bool written = list_keys(instance, &list) && write_entries(instance, list, &instance->saved);
    if (!written)
        instance->saved.size = 0;
    tecs_free(list.at);
    return written;
}

bool tecs_map_instances_write(const tecs_map_record *record, tecs_buffer *out)
{
    ARRAY_EACH (each, record->instances) {
        tecs_map_instance *instance = *each;
        instance_header header = {instance->root,      instance->overlapping ? record->model->layers.count : 0,
                                  instance->space.at,  instance->space.tint,
                                  instance->inherited, instance->style != tecs_style_of(instance)};
        if (!update_saved(instance) || !tecs_buffer_append(out, &header, sizeof header) ||
            !tecs_buffer_append(out, instance->overlapping, header.layer_count) ||
            !tecs_append_span(out, tecs_span_of(&instance->saved)))
            return false;
    }
    return true;
}

// ---- Reading ----

static bool read_instance(tecs_span *bytes, saved_instance *saved)
{
    return tecs_span_read(bytes, &saved->header, sizeof saved->header) &&
           (saved->overlapping = tecs_span_take(bytes, saved->header.layer_count)) &&
           tecs_span_read(bytes, &saved->keys_hash, sizeof saved->keys_hash) && tecs_span_part(bytes, &saved->gone) &&
           saved->gone.left % sizeof(saved_key) == 0 && tecs_span_part(bytes, &saved->runs) &&
           saved->runs.left % sizeof(id_run) == 0;
}

bool tecs_map_instances_check(tecs_span saved)
{
    for (saved_instance instance; saved.left;)
        if (!read_instance(&saved, &instance))
            return tecs_span_damaged();
    return true;
}

static tecs_layer_entity *find_object_entry(const tecs_map_instance *instance, int layer, const saved_key *key)
{
    const tecs_model *model = instance->record->model;
    const tecs_listed_object *listed = tecs_model_object(model, key->cell.x);
    const tecs_tiled_layer *layers = model->map.layers;
    uint32_t index = (uint32_t)key->cell.y;
    bool in_place =
        layer >= 0 && index < (uint32_t)layers[layer].object_count && layers[layer].objects[index].id == key->cell.x;
    if (!in_place && !listed)
        return NULL;
    if (!in_place) {
        layer = listed->layer;
        index = (uint32_t)(listed->object - layers[layer].objects);
    }
    return tecs_layer_entity_find(
        instance, &(tecs_layer_entity){.kind = TECS_ENTITY_OBJECT, .layer = (uint16_t)layer, .index = index});
}

// Returns today's entry for a key from the file as it was, or NULL.
static tecs_layer_entity *find_entry(const tecs_map_instance *instance, const tecs_map_match *match,
                                     const saved_key *key)
{
    int layer = tecs_match_layer(match, key->layer);
    if (key->kind == TECS_ENTITY_OBJECT)
        return find_object_entry(instance, layer, key);
    if (layer < 0)
        return NULL;
    tecs_layer_entity wanted = {.kind = TECS_ENTITY_IMAGE, .layer = (uint16_t)layer};
    if (key->kind == TECS_ENTITY_IMAGE)
        return tecs_layer_entity_find(instance, &wanted);

    const tecs_tiled_cells *cells = match->to->layers[layer].cells;
    const tecs_cell_block *block = cells ? tecs_block_find(cells, key->cell.x, key->cell.y) : NULL;
    int tileset = key->tileset < (uint32_t)match->from->tileset_count ? match->tilesets[key->tileset] : -1;
    bool chunk = key->kind == TECS_ENTITY_CHUNK;
    if (!block || (chunk && tileset < 0))
        return NULL;
    wanted.kind = chunk ? TECS_ENTITY_CHUNK : TECS_ENTITY_CELL;
    wanted.detail = (uint16_t)(chunk ? tileset : tecs_block_slot(key->cell.x, key->cell.y));
    wanted.index = (uint32_t)(block - cells->blocks.at);
    return tecs_layer_entity_find(instance, &wanted);
}

// Takes the next id off the runs; 0 if there is none.
static tecs_entity next_id(tecs_span *runs, id_run *run)
{
    if (!run->count && (!tecs_span_read(runs, run, sizeof *run) || !run->count))
        return 0;
    int step = run->count > 0 ? 1 : -1;
    tecs_entity id = run->first;
    *run = (id_run){id + (tecs_entity)step, run->count - step};
    return id;
}

// If the file now makes other layer entities, the old ids would mean other things, so all get new ones.
static bool queue_spawns(tecs_map_instance *instance, saved_instance *saved, const bool *gone,
                         tecs_pending_spawns *pending)
{
    keyed_entries list = {0};
    bool listed = list_keys(instance, &list), same = listed && hash_keys(list) == saved->keys_hash;
    for (uint32_t i = 0; same && i < saved->header.layer_count && i < instance->record->model->layers.count; i++)
        instance->overlapping[i] |= saved->overlapping[i] != 0;
    id_run run = {0};
    for (uint32_t i = 0; listed && i < list.count; i++) {
        tecs_layer_entity_ref entry = {instance, same ? list.at[i].index : i};
        if (gone[entry.index])
            continue;
        listed = same ? ARRAY_PUSH(pending->ids, next_id(&saved->runs, &run)) && ARRAY_PUSH(pending->known, entry)
                      : ARRAY_PUSH(pending->fresh, entry);
    }
    pending->ids.count = pending->known.count;
    tecs_free(list.at);
    return listed;
}

static bool add_instance(tecs_map_record *record, saved_instance *saved, const tecs_map_match *match,
                         tecs_pending_spawns *pending)
{
    const tecs_maps *maps = record->maps;
    uint32_t slot = tecs_slot_of(saved->header.root);
    if (slot >= maps->world->slots.count || (slot < maps->instances.count && maps->instances.at[slot]))
        return true; // no save holds such a root
    tecs_map_instance *instance = tecs_map_instance_add(record, saved->header.root);
    if (!instance)
        return false;
    instance->restored = true;
    if (!tecs_layer_entities_list(instance))
        return false;
    if (saved->header.stale) {
        instance->space.at = saved->header.at;
        instance->space.tint = saved->header.tint;
        instance->inherited = saved->header.inherited;
        instance->style = 0;
    }

    bool *gone = tecs_calloc((size_t)instance->entities.count + 1, sizeof *gone);
    if (!gone)
        return tecs_out_of_memory(NULL);
    for (saved_key key; tecs_span_read(&saved->gone, &key, sizeof key);) {
        const tecs_layer_entity *entry = find_entry(instance, match, &key);
        if (entry)
            gone[entry - instance->entities.at] = true;
    }
    bool added = queue_spawns(instance, saved, gone, pending);
    tecs_free(gone);
    return added;
}

bool tecs_map_instances_read(tecs_map_record *record, tecs_span saved, tecs_span summary, tecs_pending_spawns *pending)
{
    if (!saved.left)
        return true;
    tecs_summary then;
    tecs_map_match match = {0};
    bool read = tecs_summary_read(&then, summary) && tecs_match_make(&match, &then.map, &record->model->map);
    for (saved_instance instance; read && saved.left && read_instance(&saved, &instance);)
        read = add_instance(record, &instance, &match, pending);
    tecs_match_free(&match);
    tecs_summary_free(&then);
    return read;
}

// ---- Spawning ----

static bool spawn_once(tecs_layer_entity_ref ref)
{
    tecs_layer_entity *entry = &ref.instance->entities.at[ref.index];
    return entry->entity || tecs_layer_entity_spawn(ref.instance, entry);
}

static void respawn(size_t position, void *user)
{
    const tecs_pending_spawns *pending = user;
    spawn_once(pending->known.at[position]);
}

bool tecs_spawn_pending(tecs_world *world, tecs_pending_spawns *pending)
{
    bool spawned = tecs_reclaim_ids(world, pending->ids.at, pending->ids.count, respawn, pending);
    ARRAY_EACH (entry, pending->known)
        spawned = spawned && spawn_once(*entry);
    ARRAY_EACH (entry, pending->fresh)
        spawned = spawned && spawn_once(*entry);
    tecs_free(pending->known.at);
    tecs_free(pending->ids.at);
    tecs_free(pending->fresh.at);
    return spawned;
}
