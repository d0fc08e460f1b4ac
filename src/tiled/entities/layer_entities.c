// Makes an instance's chunks and sprites from its map, and keeps them in step with the map and the root.
#include "base/assert.h"
#include "base/hash.h"
#include "base/memory.h"
#include "ecs/snapshot/kept.h"
#include "tiled/entities/instance.h"

static const tecs_types inheritable = TECS_TYPES(TECS_INHERITABLE);

static tecs_world *world_of(const tecs_map_instance *instance)
{
    return instance->record->maps->world;
}

static const tecs_tiled_layer *layer_of(const tecs_map_instance *instance, int layer)
{
    return &instance->record->model->map.layers[layer];
}

static const tecs_cell_block *block_of(const tecs_map_instance *instance, const tecs_layer_entity *entry)
{
    return &layer_of(instance, entry->layer)->cells->blocks.at[entry->index];
}

// ---- The list of entries ----

static uint64_t key_of(const tecs_layer_entity *entry)
{
    return (uint64_t)entry->kind << 62 | (uint64_t)entry->layer << 48 | (uint64_t)entry->detail << 32 | entry->index;
}

// Returns the entry's index plus one, or 0 if there is none.
static uint32_t find_entry(const tecs_map_instance *instance, const tecs_layer_entity *wanted)
{
    return tecs_index_find(&instance->entities_by_key, key_of(wanted));
}

static void list_components(tecs_map_components *components, const tecs_map_instance *instance,
                            const tecs_layer_entity *entry)
{
    const tecs_map_space *space = &instance->space;
    int layer = entry->layer;
    if (entry->kind == TECS_ENTITY_CHUNK)
        tecs_chunk_components(components, space, layer, block_of(instance, entry)->corner,
                              instance->overlapping[layer]);
    else if (entry->kind == TECS_ENTITY_CELL)
        tecs_cell_components(components, space, layer, tecs_block_cell(block_of(instance, entry), entry->detail),
                             block_of(instance, entry)->gids[entry->detail]);
    else if (entry->kind == TECS_ENTITY_OBJECT)
        tecs_object_components(components, space, layer, &layer_of(instance, layer)->objects[entry->index]);
    else
        tecs_image_layer_components(components, space, layer);
    for (int i = 0; inheritable.at[i]; i++)
        if (instance->inherited >> i & 1)
            tecs_map_components_add(
                components, (tecs_value){.type = inheritable.at[i],
                                         .data = tecs_get_raw(world_of(instance), instance->root, inheritable.at[i])});
}

tecs_layer_entity *tecs_layer_entity_find(const tecs_map_instance *instance, const tecs_layer_entity *key)
{
    uint32_t number = find_entry(instance, key);
    return number ? &instance->entities.at[number - 1] : NULL;
}

static void list_all_components(tecs_map_components *components, const tecs_map_instance *instance,
                                const tecs_layer_entity *entry, const TileChunk *chunk)
{
    list_components(components, instance, entry);
    tecs_map_components_add(components, (tecs_value){.type = TECS_TYPE(MapPiece)});
    if (chunk)
        tecs_map_components_add(components, TECS_FROM(TileChunk, chunk));
}

static tecs_entity spawn_entry(const tecs_map_instance *instance, const tecs_layer_entity *entry,
                               const TileChunk *chunk)
{
    tecs_map_components components;
    list_all_components(&components, instance, entry, chunk);
    return tecs_spawn_raw(world_of(instance), components.values, components.count);
}

static bool add_entry(tecs_map_instance *instance, tecs_layer_entity entry, const TileChunk *chunk)
{
    ASSERT(instance->entities_by_key.count == instance->entities.count);
    uint32_t number = instance->entities.count + 1;
    if (!ARRAY_RESERVE(instance->entities, number) ||
        !tecs_index_add(&instance->entities_by_key, key_of(&entry), number))
        return false;
    bool added = instance->listing || (entry.entity = spawn_entry(instance, &entry, chunk));
    if (added)
        instance->entities.at[instance->entities.count++] = entry;
    else
        tecs_index_remove(&instance->entities_by_key, key_of(&entry), number);
    return added;
}

// The last entry moves into the gap. Adding to the index cannot fail, since it has just lost an entry.
static void remove_entry(tecs_map_instance *instance, uint32_t number)
{
    tecs_layer_entity *entry = &instance->entities.at[number - 1];
    ASSERT(find_entry(instance, entry) == number);
    tecs_entity entity = entry->entity;
    uint32_t last = instance->entities.count--;
    tecs_index_remove(&instance->entities_by_key, key_of(entry), number);
    if (number != last) {
        *entry = instance->entities.at[last - 1];
        tecs_index_remove(&instance->entities_by_key, key_of(entry), last);
        tecs_index_add(&instance->entities_by_key, key_of(entry), number);
    }
    tecs_despawn(world_of(instance), entity);
}

void tecs_layer_entities_free(tecs_map_instance *instance)
{
    tecs_free(instance->entities.at);
    tecs_free(instance->overlapping);
    tecs_buffer_free(&instance->saved);
    tecs_index_free(&instance->entities_by_key);
    *instance = (tecs_map_instance){.root = instance->root, .record = instance->record, .index = instance->index};
}

static int by_slot(const void *a, const void *b)
{
    uint32_t first = tecs_slot_of(((const tecs_layer_entity *)a)->entity),
             second = tecs_slot_of(((const tecs_layer_entity *)b)->entity);
    return (first > second) - (first < second);
}

// The order of the list depends on the edits so far, and a restore does not bring it back. So it must not decide in
// which order entities move or go. The index cannot fail to take as many entries as it had.
static void sort_entries(tecs_map_instance *instance)
{
    if (instance->entities.count < 2)
        return;
    qsort(instance->entities.at, instance->entities.count, sizeof(tecs_layer_entity), by_slot);
    tecs_index_clear(&instance->entities_by_key);
    for (uint32_t i = 0; i < instance->entities.count; i++)
        tecs_index_add(&instance->entities_by_key, key_of(&instance->entities.at[i]), i + 1);
}

// Despawns from the last to the first, so that the next map gets rising ids again, which a snapshot holds in few bytes.
void tecs_layer_entities_despawn(tecs_map_instance *instance)
{
    sort_entries(instance);
    for (uint32_t i = instance->entities.count; i--;)
        tecs_despawn(world_of(instance), instance->entities.at[i].entity);
    tecs_layer_entities_free(instance);
}

// ---- Following the root ----

// `lost` has a bit for each inheritable component to remove. A layer entity that the game has despawned stays gone.
static bool restyle(const tecs_map_instance *instance, const tecs_layer_entity *entry, uint32_t lost)
{
    tecs_world *world = world_of(instance);
    if (!tecs_alive(world, entry->entity))
        return true;
    for (int i = 0; lost >> i && inheritable.at[i]; i++)
        if (lost >> i & 1)
            tecs_remove_raw(world, entry->entity, inheritable.at[i]);
    tecs_map_components components;
    list_components(&components, instance, entry);
    return tecs_map_components_apply(&components, world, entry->entity);
}

static void read_style(tecs_map_instance *instance)
{
    instance->space = tecs_map_space_of(instance->record, instance->root);
    instance->style = tecs_hash(&instance->space.at, sizeof(Transform2D));
    instance->style = tecs_hash_word(instance->style) + tecs_hash(&instance->space.tint, sizeof(Tint));
    instance->inherited = 0;
    for (int i = 0; inheritable.at[i]; i++) {
        const void *value = tecs_get_raw(world_of(instance), instance->root, inheritable.at[i]);
        instance->inherited |= (value != NULL) << i;
        instance->style = tecs_hash_word(instance->style) + (value ? tecs_hash(value, inheritable.at[i]->size) + 1 : 0);
    }
}

uint64_t tecs_style_of(const tecs_map_instance *instance)
{
    tecs_map_instance now = {.root = instance->root, .record = instance->record};
    read_style(&now);
    return now.style;
}

bool tecs_layer_entities_sync(tecs_map_instance *instance)
{
    uint64_t style = instance->style;
    uint32_t inherited = instance->inherited;
    read_style(instance);
    if (instance->inherited != inherited)
        sort_entries(instance);
    for (uint32_t i = 0; instance->style != style && i < instance->entities.count; i++)
        if (!restyle(instance, &instance->entities.at[i], inherited & ~instance->inherited))
            return false;
    return true;
}

// ---- Cells ----

// Chunks are drawn fastest without an order, so a layer gets one only once a tile of it reaches out of its cell.
static bool check_overlap(tecs_map_instance *instance, int layer, uint32_t gid)
{
    if (instance->overlapping[layer] || !tecs_tile_overhangs(&instance->record->model->map, gid))
        return true;
    instance->overlapping[layer] = true;
    if (!instance->building)
        sort_entries(instance);
    for (uint32_t i = instance->first_of_layer; i < instance->entities.count; i++) {
        const tecs_layer_entity *entry = &instance->entities.at[i];
        if (entry->layer == layer && entry->kind == TECS_ENTITY_CHUNK && !restyle(instance, entry, 0))
            return false;
    }
    return true;
}

static uint32_t chunk_cell(uint32_t first_gid, uint32_t gid)
{
    return gid - (first_gid - 1);
}

typedef struct extraction {
    uint32_t flags;       // of all tiles that were taken
    uint32_t taken, left; // tiles
} extraction;

static inline void extract_cell(extraction *s, uint32_t gid, uint32_t *cell, uint32_t first_gid, bool held)
{
    s->flags |= *cell = chunk_cell(first_gid, gid) & -(uint32_t)held;
    s->taken += held;
    s->left += (gid != 0) & !held;
}

// Gives `cells` those of the tiles that a chunk of that tileset shows. The first loop compiles to vectors.
static extraction extract_tiles(const tecs_model *model, int index, const uint32_t *restrict gids,
                                uint32_t *restrict cells)
{
    uint32_t first = model->map.tilesets[index].first_gid, count = tecs_tileset_end(model, index) - first;
    extraction s = {0};
    if (model->chunked[index])
        for (int slot = 0; slot < TECS_BLOCK_CELLS; slot++)
            extract_cell(&s, gids[slot], &cells[slot], first, (gids[slot] & TECS_TILED_GID_MASK) - first < count);
    else
        for (int slot = 0; slot < TECS_BLOCK_CELLS; slot++)
            extract_cell(&s, gids[slot], &cells[slot], first, tecs_model_owner(model, gids[slot]) == index + 1);
    return s;
}

static void empty_extracted(uint32_t *restrict gids, const uint32_t *restrict cells)
{
    for (int slot = 0; slot < TECS_BLOCK_CELLS; slot++)
        gids[slot] = cells[slot] ? 0 : gids[slot];
}

// Goes through the blocks of one layer. Neighbours mostly share a tileset, so its chunk is described once.
typedef struct builder {
    const uint32_t *gids;            // the current block's tiles that no entity shows yet
    uint32_t rest[TECS_BLOCK_CELLS]; // which `gids` points to once a chunk has taken some of them but not all
    bool any_left;
    uint16_t described; // the owner that `chunk` is for
    TileChunk chunk;
} builder;

static bool add_chunk(tecs_map_instance *instance, tecs_layer_entity entry, builder *b)
{
    const tecs_model *model = instance->record->model;
    uint32_t first_gid = model->map.tilesets[entry.detail].first_gid;
    tecs_index_prefetch(&instance->entities_by_key, key_of(&entry));
    if (b->described != entry.detail + 1) {
        b->described = entry.detail + 1;
        tecs_chunk_set_tileset(&b->chunk, instance->record, entry.detail);
        if (!check_overlap(instance, entry.layer, first_gid))
            return false;
    }
    extraction s = extract_tiles(model, entry.detail, b->gids, b->chunk.tiles + 1);
    entry.tiles = (uint16_t)s.taken;
    b->any_left = s.left;
    if (s.left && b->gids != b->rest)
        b->gids = memcpy(b->rest, b->gids, sizeof b->rest);
    if (s.left)
        empty_extracted(b->rest, b->chunk.tiles + 1);
    return (!(s.flags & TECS_TILED_FLIP_D) || check_overlap(instance, entry.layer, first_gid | TECS_TILED_FLIP_D)) &&
           add_entry(instance, entry, &b->chunk);
}

static tecs_layer_entity entry_for(const tecs_map_instance *instance, int layer, const tecs_cell_block *block, int slot,
                                   uint16_t owner)
{
    bool sprite = owner == TECS_OWNER_SPRITE;
    return (tecs_layer_entity){.kind = sprite ? TECS_ENTITY_CELL : TECS_ENTITY_CHUNK,
                               .layer = (uint16_t)layer,
                               .detail = (uint16_t)(sprite ? slot : owner - 1),
                               .index = (uint32_t)(block - layer_of(instance, layer)->cells->blocks.at)};
}

// Adds the sprite of a cell, or the whole chunk that it belongs to.
static bool add_cell(tecs_map_instance *instance, tecs_layer_entity entry, builder *b)
{
    if (entry.kind == TECS_ENTITY_CHUNK)
        return add_chunk(instance, entry, b);
    return check_overlap(instance, entry.layer, b->gids[entry.detail]) && add_entry(instance, entry, NULL);
}

static void begin_block(builder *b, const tecs_cell_block *block)
{
    b->gids = block->gids;
    b->any_left = true;
}

static bool add_block(tecs_map_instance *instance, int layer, const tecs_cell_block *block, builder *b)
{
    begin_block(b, block);
    for (int slot = 0; b->any_left && slot < TECS_BLOCK_CELLS; slot++) {
        uint16_t owner = b->gids[slot] ? tecs_model_owner(instance->record->model, b->gids[slot]) : 0;
        if (owner && !add_cell(instance, entry_for(instance, layer, block, slot, owner), b))
            return false;
    }
    return true;
}

// Writes a cell of a chunk and returns true. Otherwise it removes the entry and returns false: for a sprite, for a
// chunk that is now empty, and for one that the game has despawned.
static bool patch_or_remove(tecs_map_instance *instance, tecs_layer_entity wanted, int slot, uint32_t cell)
{
    uint32_t number = find_entry(instance, &wanted);
    if (!number)
        return false;
    tecs_layer_entity *entry = &instance->entities.at[number - 1];
    TileChunk *chunk =
        entry->kind == TECS_ENTITY_CHUNK ? tecs_get_mut(world_of(instance), entry->entity, TileChunk) : NULL;
    if (chunk) {
        entry->tiles += (cell != 0) - (chunk->tiles[1 + slot] != 0);
        chunk->tiles[1 + slot] = cell;
    }
    if (chunk && entry->tiles)
        return true;
    remove_entry(instance, number);
    return false;
}

bool tecs_layer_entities_edit(tecs_map_instance *instance, int layer, const tecs_cell_block *block, int slot,
                              uint32_t before)
{
    const tecs_model *model = instance->record->model;
    uint32_t gid = block->gids[slot];
    uint16_t old_owner = tecs_model_owner(model, before), owner = tecs_model_owner(model, gid);
    if (!instance->overlapping || !layer_of(instance, layer)->visible)
        return true;
    if (old_owner && old_owner != owner)
        patch_or_remove(instance, entry_for(instance, layer, block, slot, old_owner), slot, 0);
    if (!owner)
        return true;
    tecs_layer_entity entry = entry_for(instance, layer, block, slot, owner);
    uint32_t cell = entry.kind == TECS_ENTITY_CHUNK ? chunk_cell(model->map.tilesets[entry.detail].first_gid, gid) : 0;
    if (patch_or_remove(instance, entry, slot, cell))
        return !(gid & TECS_TILED_FLIP_D) || check_overlap(instance, layer, gid);
    builder b = {0};
    begin_block(&b, block);
    return add_cell(instance, entry, &b);
}

// ---- Building ----

// The blocks that the game has added lie after the file's, in the order of its edits. They are built row by row
// instead, so that entity ids do not depend on that order.
static bool add_cells(tecs_map_instance *instance, int layer, tecs_tiled_cells *cells)
{
    builder b = {0};
    for (uint32_t i = 0; i < cells->blocks.count; i++) {
        const tecs_cell_block *block = &cells->blocks.at[i];
        if (i + 2 < cells->blocks.count)
            tecs_block_prefetch(block + 2);
        if (!(block->original && block->original->added) && !add_block(instance, layer, block, &b))
            return false;
    }
    tecs_sort_originals(cells);
    for (uint32_t i = 0; i < cells->originals.count; i++) {
        const tecs_original_block *original = cells->originals.at[i];
        if (original->added && !add_block(instance, layer, &cells->blocks.at[original->block], &b))
            return false;
    }
    return true;
}

static bool add_layer(tecs_map_instance *instance, int index)
{
    const tecs_tiled_layer *layer = layer_of(instance, index);
    if (layer->cells && !add_cells(instance, index, layer->cells))
        return false;
    for (int i = 0; i < layer->object_count; i++) {
        const tecs_tiled_object *object = &layer->objects[i];
        tecs_layer_entity entry = {.kind = TECS_ENTITY_OBJECT, .layer = (uint16_t)index, .index = (uint32_t)i};
        bool drawn = object->gid && object->visible && !tecs_factory_for(instance->record->maps, object);
        if (drawn && !add_entry(instance, entry, NULL))
            return false;
    }
    return !*layer->image.path ||
           add_entry(instance, (tecs_layer_entity){.kind = TECS_ENTITY_IMAGE, .layer = (uint16_t)index}, NULL);
}

// Most blocks make one chunk.
static bool reserve_entries(tecs_map_instance *instance)
{
    size_t count = 0;
    ARRAY_EACH (layer, instance->record->model->layers)
        count += layer->visible && layer->cells ? layer->cells->blocks.count : 0;
    return ARRAY_RESERVE(instance->entities, count) && tecs_index_reserve(&instance->entities_by_key, count);
}

bool tecs_layer_entities_build(tecs_map_instance *instance)
{
    const tecs_tiled_map *map = &instance->record->model->map;
    instance->overlapping = tecs_calloc((size_t)map->layer_count + 1, sizeof *instance->overlapping);
    if (!instance->overlapping)
        return tecs_out_of_memory(NULL);
    read_style(instance);
    instance->building = true;
    bool built = reserve_entries(instance);
    for (int i = 0; built && i < map->layer_count; i++) {
        instance->first_of_layer = instance->entities.count;
        built = !map->layers[i].visible || add_layer(instance, i);
    }
    instance->first_of_layer = 0;
    instance->building = false;
    return built;
}

// ---- Restoring ----

bool tecs_layer_entities_list(tecs_map_instance *instance)
{
    instance->listing = true;
    bool listed = tecs_layer_entities_build(instance);
    instance->listing = false;
    return listed;
}

// Returns NULL if the entry is not a chunk.
static const TileChunk *chunk_of(const tecs_map_instance *instance, const tecs_layer_entity *entry, builder *b)
{
    if (entry->kind != TECS_ENTITY_CHUNK)
        return NULL;
    begin_block(b, block_of(instance, entry));
    tecs_chunk_set_tileset(&b->chunk, instance->record, entry->detail);
    extract_tiles(instance->record->model, entry->detail, b->gids, b->chunk.tiles + 1);
    return &b->chunk;
}

bool tecs_layer_entity_spawn(tecs_map_instance *instance, tecs_layer_entity *entry)
{
    builder b;
    return (entry->entity = spawn_entry(instance, entry, chunk_of(instance, entry, &b)));
}

bool tecs_layer_entity_is_untouched(const tecs_map_instance *instance, const tecs_layer_entity *entry)
{
    builder b;
    tecs_map_components components;
    list_all_components(&components, instance, entry, chunk_of(instance, entry, &b));
    return tecs_is_as_spawned(world_of(instance), entry->entity, components.values, components.count);
}

bool tecs_layer_entities_refresh(tecs_map_instance *instance, int layer, const tecs_cell_block *block)
{
    const tecs_model *model = instance->record->model;
    uint32_t gids[TECS_BLOCK_CELLS], unshown[TECS_BLOCK_CELLS];
    memcpy(gids, block->gids, sizeof gids);
    for (int slot = 0; slot < TECS_BLOCK_CELLS; slot++) {
        uint16_t owner = gids[slot] ? tecs_model_owner(model, gids[slot]) : 0;
        if (!owner)
            continue;
        tecs_layer_entity key = entry_for(instance, layer, block, slot, owner),
                          *entry = tecs_layer_entity_find(instance, &key);
        if (key.kind == TECS_ENTITY_CELL) {
            if (entry && !restyle(instance, entry, 0))
                return false;
            continue;
        }
        TileChunk *chunk = entry ? tecs_get_mut(world_of(instance), entry->entity, TileChunk) : NULL;
        uint32_t *cells = chunk ? chunk->tiles + 1 : unshown;
        extraction s = extract_tiles(model, key.detail, gids, cells);
        empty_extracted(gids, cells);
        if (entry)
            entry->tiles = (uint16_t)s.taken;
    }
    return true;
}
