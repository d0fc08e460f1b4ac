// Makes an instance's chunks and sprites from its map, and keeps them in step with the map and the root.
#include "base/hash.h"
#include "base/memory.h"
#include "ecs/snapshot/kept.h"
#include "tiled/instance.h"

static const tecs_types inheritable = TECS_TYPES(TECS_INHERITABLE);

static tecs_world *world_of(const tecs_instance *instance)
{
    return instance->record->maps->world;
}

static const tecs_tiled_layer *layer_of(const tecs_instance *instance, int layer)
{
    return &instance->record->model->map.layers[layer];
}

static const tecs_block *block_of(const tecs_instance *instance, const tecs_piece *piece)
{
    return &layer_of(instance, piece->layer)->cells->blocks.at[piece->index];
}

// ---- The list of pieces ----

static uint64_t place_of(const tecs_piece *piece)
{
    return (uint64_t)piece->kind << 62 | (uint64_t)piece->layer << 48 | (uint64_t)piece->detail << 32 | piece->index;
}

// A piece's number is its index plus one; 0 if there is none.
static uint32_t find_piece(const tecs_instance *instance, const tecs_piece *wanted)
{
    return tecs_index_find(&instance->pieces_by_place, place_of(wanted));
}

static void describe(tecs_tiled_look *look, const tecs_instance *instance, const tecs_piece *piece)
{
    const tecs_stage *stage = &instance->stage;
    int layer = piece->layer;
    if (piece->kind == TECS_PIECE_CHUNK)
        tecs_look_of_chunk(look, stage, layer, block_of(instance, piece)->corner, instance->overlapping[layer]);
    else if (piece->kind == TECS_PIECE_CELL)
        tecs_look_of_cell(look, stage, layer, tecs_block_cell(block_of(instance, piece), piece->detail),
                          block_of(instance, piece)->gids[piece->detail]);
    else if (piece->kind == TECS_PIECE_OBJECT)
        tecs_look_of_object(look, stage, layer, &layer_of(instance, layer)->objects[piece->index]);
    else
        tecs_look_of_image(look, stage, layer);
    for (int i = 0; inheritable.at[i]; i++)
        if (instance->inherited >> i & 1)
            tecs_look_add(look,
                          (tecs_value){.type = inheritable.at[i],
                                       .data = tecs_get_raw(world_of(instance), instance->root, inheritable.at[i])});
}

tecs_piece *tecs_piece_at(const tecs_instance *instance, const tecs_piece *place)
{
    uint32_t number = find_piece(instance, place);
    return number ? &instance->pieces.at[number - 1] : NULL;
}

static void describe_whole(tecs_tiled_look *look, const tecs_instance *instance, const tecs_piece *piece,
                           const TileChunk *chunk)
{
    describe(look, instance, piece);
    tecs_look_add(look, (tecs_value){.type = TECS_TYPE(MapPiece)});
    if (chunk)
        tecs_look_add(look, TECS_FROM(TileChunk, chunk));
}

static tecs_entity spawn_piece(const tecs_instance *instance, const tecs_piece *piece, const TileChunk *chunk)
{
    tecs_tiled_look look;
    describe_whole(&look, instance, piece, chunk);
    return tecs_spawn_raw(world_of(instance), look.values, look.count);
}

static bool add_piece(tecs_instance *instance, tecs_piece piece, const TileChunk *chunk)
{
    uint32_t number = instance->pieces.count + 1;
    if (!ARRAY_RESERVE(instance->pieces, number) ||
        !tecs_index_add(&instance->pieces_by_place, place_of(&piece), number))
        return false;
    bool added = instance->listing || (piece.entity = spawn_piece(instance, &piece, chunk));
    if (added)
        instance->pieces.at[instance->pieces.count++] = piece;
    else
        tecs_index_remove(&instance->pieces_by_place, place_of(&piece), number);
    return added;
}

// The last piece takes its place. The index cannot fail to take an entry where it has just lost one.
static void remove_piece(tecs_instance *instance, uint32_t number)
{
    tecs_piece *piece = &instance->pieces.at[number - 1];
    tecs_entity entity = piece->entity;
    uint32_t last = instance->pieces.count--;
    tecs_index_remove(&instance->pieces_by_place, place_of(piece), number);
    if (number != last) {
        *piece = instance->pieces.at[last - 1];
        tecs_index_remove(&instance->pieces_by_place, place_of(piece), last);
        tecs_index_add(&instance->pieces_by_place, place_of(piece), number);
    }
    tecs_despawn(world_of(instance), entity);
}

void tecs_pieces_forget(tecs_instance *instance)
{
    tecs_free(instance->pieces.at);
    tecs_free(instance->overlapping);
    tecs_buffer_free(&instance->saved);
    tecs_index_free(&instance->pieces_by_place);
    *instance = (tecs_instance){.root = instance->root, .record = instance->record, .index = instance->index};
}

static int by_slot(const void *a, const void *b)
{
    uint32_t first = tecs_slot_of(((const tecs_piece *)a)->entity),
             second = tecs_slot_of(((const tecs_piece *)b)->entity);
    return (first > second) - (first < second);
}

// The order of the list depends on the edits so far, and a restore does not bring it back. So it must not decide in
// which order entities move or go. The index cannot fail to take as many entries as it had.
static void sort_pieces(tecs_instance *instance)
{
    if (instance->pieces.count < 2)
        return;
    qsort(instance->pieces.at, instance->pieces.count, sizeof(tecs_piece), by_slot);
    tecs_index_clear(&instance->pieces_by_place);
    for (uint32_t i = 0; i < instance->pieces.count; i++)
        tecs_index_add(&instance->pieces_by_place, place_of(&instance->pieces.at[i]), i + 1);
}

// From the last, so that the next map gets rising ids again, which a snapshot holds in few bytes.
void tecs_pieces_despawn(tecs_instance *instance)
{
    sort_pieces(instance);
    for (uint32_t i = instance->pieces.count; i--;)
        tecs_despawn(world_of(instance), instance->pieces.at[i].entity);
    tecs_pieces_forget(instance);
}

// ---- Following the root ----

// `lost` has a bit for each inheritable component to remove. A piece that the game has despawned stays gone.
static bool restyle(const tecs_instance *instance, const tecs_piece *piece, uint32_t lost)
{
    tecs_world *world = world_of(instance);
    if (!tecs_alive(world, piece->entity))
        return true;
    for (int i = 0; lost >> i && inheritable.at[i]; i++)
        if (lost >> i & 1)
            tecs_remove_raw(world, piece->entity, inheritable.at[i]);
    tecs_tiled_look look;
    describe(&look, instance, piece);
    return tecs_look_apply(&look, world, piece->entity);
}

static void read_style(tecs_instance *instance)
{
    instance->stage = tecs_stage_of(instance->record, instance->root);
    instance->style = tecs_hash(&instance->stage.at, sizeof(Transform2D));
    instance->style = tecs_hash_word(instance->style) + tecs_hash(&instance->stage.tint, sizeof(Tint));
    instance->inherited = 0;
    for (int i = 0; inheritable.at[i]; i++) {
        const void *value = tecs_get_raw(world_of(instance), instance->root, inheritable.at[i]);
        instance->inherited |= (value != NULL) << i;
        instance->style = tecs_hash_word(instance->style) + (value ? tecs_hash(value, inheritable.at[i]->size) + 1 : 0);
    }
}

uint64_t tecs_style_of(const tecs_instance *instance)
{
    tecs_instance now = {.root = instance->root, .record = instance->record};
    read_style(&now);
    return now.style;
}

bool tecs_pieces_follow(tecs_instance *instance)
{
    uint64_t style = instance->style;
    uint32_t inherited = instance->inherited;
    read_style(instance);
    if (instance->inherited != inherited)
        sort_pieces(instance);
    for (uint32_t i = 0; instance->style != style && i < instance->pieces.count; i++)
        if (!restyle(instance, &instance->pieces.at[i], inherited & ~instance->inherited))
            return false;
    return true;
}

// ---- Cells ----

// Chunks are drawn fastest without an order, so a layer gets one only once a tile of it reaches out of its cell.
static bool check_overlap(tecs_instance *instance, int layer, uint32_t gid)
{
    if (instance->overlapping[layer] || !tecs_leaves_cell(&instance->record->model->map, gid))
        return true;
    instance->overlapping[layer] = true;
    if (!instance->building)
        sort_pieces(instance);
    for (uint32_t i = instance->first_of_layer; i < instance->pieces.count; i++) {
        const tecs_piece *piece = &instance->pieces.at[i];
        if (piece->layer == layer && piece->kind == TECS_PIECE_CHUNK && !restyle(instance, piece, 0))
            return false;
    }
    return true;
}

static uint32_t chunk_cell(uint32_t first_gid, uint32_t gid)
{
    return gid - (first_gid - 1);
}

typedef struct sifting {
    uint32_t flags;       // of all tiles that were taken
    uint32_t taken, left; // tiles
} sifting;

static inline void sift_cell(sifting *s, uint32_t *gid, uint32_t *cell, uint32_t first_gid, bool held)
{
    s->flags |= *cell = chunk_cell(first_gid, *gid) & -(uint32_t)held;
    *gid &= (uint32_t)held - 1;
    s->taken += held;
    s->left += *gid != 0;
}

// Moves the tiles that a chunk of that tileset shows from `gids` to `cells`. The first loop compiles to vectors.
static sifting sift(const tecs_model *model, int index, uint32_t *restrict gids, uint32_t *restrict cells)
{
    uint32_t first = model->map.tilesets[index].first_gid, count = tecs_tileset_end(model, index) - first;
    sifting s = {0};
    if (model->chunked[index])
        for (int slot = 0; slot < TECS_BLOCK_CELLS; slot++)
            sift_cell(&s, &gids[slot], &cells[slot], first, (gids[slot] & TECS_TILED_GID_MASK) - first < count);
    else
        for (int slot = 0; slot < TECS_BLOCK_CELLS; slot++)
            sift_cell(&s, &gids[slot], &cells[slot], first, tecs_model_owner(model, gids[slot]) == index + 1);
    return s;
}

// Goes through the blocks of one layer. Neighbours mostly share a tileset, so its chunk is described once.
typedef struct builder {
    uint32_t gids[TECS_BLOCK_CELLS]; // of the block in hand, that no piece shows yet
    bool any_left;
    uint16_t described; // the owner that `chunk` is for
    TileChunk chunk;
} builder;

static bool add_chunk(tecs_instance *instance, tecs_piece piece, builder *b)
{
    const tecs_model *model = instance->record->model;
    uint32_t first_gid = model->map.tilesets[piece.detail].first_gid;
    if (b->described != piece.detail + 1) {
        b->described = piece.detail + 1;
        tecs_describe_chunk(&b->chunk, instance->record, piece.detail);
        if (!check_overlap(instance, piece.layer, first_gid))
            return false;
    }
    sifting s = sift(model, piece.detail, b->gids, b->chunk.tiles + 1);
    piece.tiles = (uint16_t)s.taken;
    b->any_left = s.left;
    return (!(s.flags & TECS_TILED_FLIP_D) || check_overlap(instance, piece.layer, first_gid | TECS_TILED_FLIP_D)) &&
           add_piece(instance, piece, &b->chunk);
}

static tecs_piece piece_for(const tecs_instance *instance, int layer, const tecs_block *block, int slot, uint16_t owner)
{
    bool sprite = owner == TECS_OWNER_SPRITE;
    return (tecs_piece){.kind = sprite ? TECS_PIECE_CELL : TECS_PIECE_CHUNK,
                        .layer = (uint16_t)layer,
                        .detail = (uint16_t)(sprite ? slot : owner - 1),
                        .index = (uint32_t)(block - layer_of(instance, layer)->cells->blocks.at)};
}

// Adds the sprite of a cell, or the whole chunk that it belongs to.
static bool add_cell(tecs_instance *instance, tecs_piece piece, builder *b)
{
    if (piece.kind == TECS_PIECE_CHUNK)
        return add_chunk(instance, piece, b);
    return check_overlap(instance, piece.layer, b->gids[piece.detail]) && add_piece(instance, piece, NULL);
}

static void begin_block(builder *b, const tecs_block *block)
{
    memcpy(b->gids, block->gids, sizeof b->gids);
    b->any_left = true;
}

static bool add_block(tecs_instance *instance, int layer, const tecs_block *block, builder *b)
{
    begin_block(b, block);
    for (int slot = 0; b->any_left && slot < TECS_BLOCK_CELLS; slot++) {
        uint16_t owner = b->gids[slot] ? tecs_model_owner(instance->record->model, b->gids[slot]) : 0;
        if (owner && !add_cell(instance, piece_for(instance, layer, block, slot, owner), b))
            return false;
    }
    return true;
}

// Writes a cell of a chunk. Any other piece is removed, and the result false: a sprite, a chunk that is left empty, or
// one that the game has despawned.
static bool patch_or_remove(tecs_instance *instance, tecs_piece wanted, int slot, uint32_t cell)
{
    uint32_t number = find_piece(instance, &wanted);
    if (!number)
        return false;
    tecs_piece *piece = &instance->pieces.at[number - 1];
    TileChunk *chunk =
        piece->kind == TECS_PIECE_CHUNK ? tecs_get_mut(world_of(instance), piece->entity, TileChunk) : NULL;
    if (chunk) {
        piece->tiles += (cell != 0) - (chunk->tiles[1 + slot] != 0);
        chunk->tiles[1 + slot] = cell;
    }
    if (chunk && piece->tiles)
        return true;
    remove_piece(instance, number);
    return false;
}

bool tecs_pieces_edit(tecs_instance *instance, int layer, const tecs_block *block, int slot, uint32_t before)
{
    const tecs_model *model = instance->record->model;
    uint32_t gid = block->gids[slot];
    uint16_t old_owner = tecs_model_owner(model, before), owner = tecs_model_owner(model, gid);
    if (!instance->overlapping || !layer_of(instance, layer)->visible)
        return true;
    if (old_owner && old_owner != owner)
        patch_or_remove(instance, piece_for(instance, layer, block, slot, old_owner), slot, 0);
    if (!owner)
        return true;
    tecs_piece piece = piece_for(instance, layer, block, slot, owner);
    uint32_t cell = piece.kind == TECS_PIECE_CHUNK ? chunk_cell(model->map.tilesets[piece.detail].first_gid, gid) : 0;
    if (patch_or_remove(instance, piece, slot, cell))
        return !(gid & TECS_TILED_FLIP_D) || check_overlap(instance, layer, gid);
    builder b = {0};
    begin_block(&b, block);
    return add_cell(instance, piece, &b);
}

// ---- Building ----

// The blocks that the game has added lie after the file's, in the order of its edits, which must leave no trace.
static bool add_cells(tecs_instance *instance, int layer, tecs_tiled_cells *cells)
{
    builder b = {0};
    for (uint32_t i = 0; i < cells->blocks.count; i++) {
        const tecs_block *block = &cells->blocks.at[i];
        if (!(block->original && block->original->added) && !add_block(instance, layer, block, &b))
            return false;
    }
    tecs_sort_originals(cells);
    for (uint32_t i = 0; i < cells->originals.count; i++) {
        const tecs_original *original = cells->originals.at[i];
        if (original->added && !add_block(instance, layer, &cells->blocks.at[original->block], &b))
            return false;
    }
    return true;
}

static bool add_layer(tecs_instance *instance, int index)
{
    const tecs_tiled_layer *layer = layer_of(instance, index);
    if (layer->cells && !add_cells(instance, index, layer->cells))
        return false;
    for (int i = 0; i < layer->object_count; i++) {
        const tecs_tiled_object *object = &layer->objects[i];
        tecs_piece piece = {.kind = TECS_PIECE_OBJECT, .layer = (uint16_t)index, .index = (uint32_t)i};
        bool drawn = object->gid && object->visible && !tecs_factory_for(instance->record->maps, object);
        if (drawn && !add_piece(instance, piece, NULL))
            return false;
    }
    return !*layer->image.path ||
           add_piece(instance, (tecs_piece){.kind = TECS_PIECE_IMAGE, .layer = (uint16_t)index}, NULL);
}

bool tecs_pieces_build(tecs_instance *instance)
{
    const tecs_tiled_map *map = &instance->record->model->map;
    instance->overlapping = tecs_calloc((size_t)map->layer_count + 1, sizeof *instance->overlapping);
    if (!instance->overlapping)
        return tecs_out_of_memory(NULL);
    read_style(instance);
    bool built = instance->building = true;
    for (int i = 0; built && i < map->layer_count; i++) {
        instance->first_of_layer = instance->pieces.count;
        built = !map->layers[i].visible || add_layer(instance, i);
    }
    instance->first_of_layer = 0;
    instance->building = false;
    return built;
}

// ---- Restoring ----

bool tecs_pieces_list(tecs_instance *instance)
{
    instance->listing = true;
    bool listed = tecs_pieces_build(instance);
    instance->listing = false;
    return listed;
}

// NULL if the piece is no chunk.
static const TileChunk *chunk_of(const tecs_instance *instance, const tecs_piece *piece, builder *b)
{
    if (piece->kind != TECS_PIECE_CHUNK)
        return NULL;
    begin_block(b, block_of(instance, piece));
    tecs_describe_chunk(&b->chunk, instance->record, piece->detail);
    sift(instance->record->model, piece->detail, b->gids, b->chunk.tiles + 1);
    return &b->chunk;
}

bool tecs_piece_spawn(tecs_instance *instance, tecs_piece *piece)
{
    builder b;
    return (piece->entity = spawn_piece(instance, piece, chunk_of(instance, piece, &b)));
}

bool tecs_piece_is_untouched(const tecs_instance *instance, const tecs_piece *piece)
{
    builder b;
    tecs_tiled_look look;
    describe_whole(&look, instance, piece, chunk_of(instance, piece, &b));
    return tecs_is_as_spawned(world_of(instance), piece->entity, look.values, look.count);
}

bool tecs_pieces_refresh(tecs_instance *instance, int layer, const tecs_block *block)
{
    const tecs_model *model = instance->record->model;
    uint32_t gids[TECS_BLOCK_CELLS], unshown[TECS_BLOCK_CELLS];
    memcpy(gids, block->gids, sizeof gids);
    for (int slot = 0; slot < TECS_BLOCK_CELLS; slot++) {
        uint16_t owner = gids[slot] ? tecs_model_owner(model, gids[slot]) : 0;
        if (!owner)
            continue;
        tecs_piece place = piece_for(instance, layer, block, slot, owner), *piece = tecs_piece_at(instance, &place);
        if (place.kind == TECS_PIECE_CELL) {
            if (piece && !restyle(instance, piece, 0))
                return false;
            continue;
        }
        TileChunk *chunk = piece ? tecs_get_mut(world_of(instance), piece->entity, TileChunk) : NULL;
        sifting s = sift(model, place.detail, gids, chunk ? chunk->tiles + 1 : unshown);
        if (piece)
            piece->tiles = (uint16_t)s.taken;
    }
    return true;
}
