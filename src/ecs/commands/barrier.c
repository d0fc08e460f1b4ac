// The commit barrier: scopes, and applying what was staged in them.
#include "base/memory.h"
#include "ecs/commands/callback_queue.h"
#include "ecs/commands/moves.h"
#include "ecs/commands/staged_spawns.h"
#include "ecs/compact.h"
#include "ecs/query/callbacks.h"
#include "ecs/snapshot/restore.h"
#include "ecs/storage/archetype.h"
#include "ecs/storage/relation.h"
#include "ecs/storage/slots.h"
#include "ecs/storage/sparse.h"
#include "ecs/storage/text.h"

enum {
    MAX_BARRIER_PASSES = 64,
};

// ---- One entity at a time ----

NOINLINE static bool grow_for_row(tecs_moves *moves, tecs_table *archetype)
{
    tecs_moves_flush(moves);
    if (archetype->staged_end) // tecs_staged_make_room has done what it could
        return archetype->count < archetype->staged_first;
    return tecs_archetype_reserve(moves->world, archetype, 1);
}

ALWAYS_INLINE bool make_room_for_row(tecs_moves *moves, tecs_table *archetype)
{
    uint32_t limit = archetype->staged_end ? archetype->staged_first : archetype->capacity;
    return LIKELY(archetype->published && archetype->count < limit) || grow_for_row(moves, archetype);
}

// `row` points into the entity's slot or pending change, because a flush in here may move the entity.
ALWAYS_INLINE void despawn_row(tecs_moves *moves, tecs_entity entity, tecs_table *table, const uint32_t *row)
{
    tecs_move_batch *batch = tecs_moves_batch(moves, table, NULL, tecs_row_is_staged(table, *row));
    if (batch->check_each)
        tecs_events_record_move(entity, table, *row, NULL);
    tecs_moves_add(batch, entity, *row);
    tecs_id_release(moves->world, entity);
}

// For an entity that keeps its archetype: only its sparse components have changed, or its changes cancel out.
static void leave_in_place(tecs_moves *moves, const tecs_pending *pending)
{
    tecs_table *from = pending->from;
    if (!tecs_row_is_staged(from, pending->row) && tecs_events_need_each_entity(from, from)) {
        tecs_moves_flush(moves);
        tecs_events_record_move(pending->entity, from, pending->row, from);
    }
    tecs_slot *slot = &moves->world->slots.at[tecs_slot_of(pending->entity)];
    *slot = (tecs_slot){slot->stamp, from->id, pending->row};
}

ALWAYS_INLINE void apply_pending(tecs_moves *moves, const tecs_pending *pending)
{
    tecs_world *world = moves->world;
    tecs_table *from = pending->from, *to = pending->to;
    if (!to) {
        despawn_row(moves, pending->entity, from, &pending->row);
        return;
    }
    if (to != from->archetype && !make_room_for_row(moves, to)) {
        world->commands.lost = "adding or removing a component";
        to = from->archetype;
    }
    if (to == from->archetype) {
        leave_in_place(moves, pending);
        return;
    }

    tecs_move_batch *batch = tecs_moves_batch(moves, from, to, tecs_row_is_staged(from, pending->row));
    if (batch->check_each)
        tecs_events_record_move(pending->entity, batch->staged ? NULL : from, pending->row, to);
    tecs_slot *slot = &world->slots.at[tecs_slot_of(pending->entity)];
    *slot = (tecs_slot){slot->stamp, to->id, to->count++};
    tecs_pending_write(pending, to, slot->row);
    tecs_moves_add(batch, pending->entity, pending->row);
}

static void apply_despawns(tecs_moves *moves, uint32_t first, uint32_t end)
{
    const tecs_world *world = moves->world;
    for (uint32_t i = first; i < end; i++) {
        tecs_entity entity = world->commands.despawned.at[i];
        const tecs_slot *slot = &world->slots.at[tecs_slot_of(entity)];
        despawn_row(moves, entity, world->storage.tables.at[slot->table], &slot->row);
    }
}

// ---- A whole table at a time ----

static bool can_move_whole(tecs_world *world, tecs_table *from, tecs_table *to)
{
    return to && to != from && !from->staged_end && !to->staged_end && tecs_archetype_reserve(world, to, 0) &&
           tecs_move_has_no_events(from, to);
}

// Whether the pending changes from `first` on move every row of one table to the same archetype, as a loop's often do.
static bool covers_table(const tecs_pending *first, const tecs_pending *end)
{
    uint32_t count = first->from->count;
    if (count > (size_t)(end - first))
        return false;
    for (uint32_t row = count; row--;)
        if (first[row].from != first->from || first[row].to != first->to || first[row].row != row ||
            first[row].despawns_before != first->despawns_before)
            return false;
    return true;
}

// Returns how many pending changes that took care of.
NOINLINE static uint32_t move_whole(tecs_moves *moves, const tecs_pending *first, const tecs_pending *end)
{
    tecs_world *world = moves->world;
    if (first->from->batch || !covers_table(first, end))
        return 0;
    tecs_moves_flush(moves);
    tecs_table *to = first->to;
    uint32_t count = first->from->count, row = to->count;
    if (!can_move_whole(world, first->from, to) || !tecs_archetype_take_all(world, to, first->from))
        return 0;
    for (uint32_t i = 0; i < count; i++)
        tecs_pending_write(&first[i], to, row + i);
    tecs_archetype_note_rows(world, to, row);
    return count;
}

// If one of the tables cannot move whole, it and those after it become pending changes, which keeps their order.
static void move_retagged(tecs_world *world)
{
    uint32_t moved = 0;
    for (; moved < world->commands.retagged.count; moved++) {
        tecs_table *from = world->commands.retagged.at[moved];
        if (!can_move_whole(world, from, from->retagged) || !tecs_archetype_take_all(world, from->retagged, from))
            break;
        from->retagged = NULL;
    }
    world->commands.retagged.count -= moved;
    memmove(world->commands.retagged.at, world->commands.retagged.at + moved,
            world->commands.retagged.count * sizeof(tecs_table *));
    tecs_retagged_expand(world);
}

// ---- The barrier ----

// Applies the changes in the order in which they were staged, since the order of the rows depends on that.
static void apply_all_pending(tecs_world *world)
{
    tecs_moves moves;
    moves.world = world;
    moves.count = 0;
    uint32_t despawns = 0;
    for (uint32_t at = 0; at < world->commands.pending.count;) {
        const tecs_pending *pending = &world->commands.pending.at[at],
                           *end = world->commands.pending.at + world->commands.pending.count;
        if (despawns < pending->despawns_before)
            apply_despawns(&moves, despawns, pending->despawns_before);
        despawns = pending->despawns_before;
        uint32_t moved =
            !pending->row && pending->to && pending->from->count > 1 ? move_whole(&moves, pending, end) : 0;
        if (!moved)
            apply_pending(&moves, pending);
        at += moved ? moved : 1;
    }
    if (despawns < world->commands.despawned.count)
        apply_despawns(&moves, despawns, world->commands.despawned.count);
    tecs_moves_flush(&moves);
    world->commands.pending.count = world->commands.despawned.count = 0;
}

void tecs_apply_staged(tecs_world *world)
{
    ASSERT(!world->in_parallel);
    if (world->commands.retagged.count)
        move_retagged(world);
    do {
        bool has_pending = world->commands.pending.count || world->commands.despawned.count;
        if (has_pending) {
            tecs_staged_make_room(world);
            apply_all_pending(world);
        }
        if (world->commands.spawning.count)
            tecs_staged_commit(world, has_pending);
    } while (world->commands.pending.count); // cancelling a spawn cuts links to it, which stages more changes
    ASSERT(!world->commands.despawned.count && !world->commands.spawning.count && !world->commands.retagged.count);
    ARRAY_EACH (component, world->components.sparse) {
        if ((*component)->first_flipped)
            tecs_sparse_show(world, *component);
        if ((*component)->cut_edges)
            tecs_edges_recycle(*component);
    }
}

// The error handler is the game's code, so it must not run while rows are moving.
static void report_loss(tecs_world *world)
{
    const char *what = world->commands.lost;
    world->commands.lost = NULL;
    world->scopes++;
    tecs_out_of_memory(what);
    tecs_report_error(world, NULL);
    world->scopes--;
}

void tecs_run_deferred_frees(tecs_world *world)
{
    for (void *block; (block = world->commands.deferred_frees); tecs_free(block))
        world->commands.deferred_frees = *(void **)block;
}

static void run_barrier_pass(tecs_world *world)
{
    if (world->queries.with_events.count)
        tecs_query_events_clear(world);
    tecs_apply_staged(world);
    tecs_run_deferred_frees(world);
    tecs_arena_reset(&world->commands.arena);
    if (world->commands.compact_wanted)
        tecs_compact_now(world);
    world->commands.needs_barrier = false;

    // What the snapshot's handlers spawn is in place before any query hears of the restore.
    bool restored = world->snapshot.staged_restore && tecs_restore_staged(world);
    if (restored && !world->calls.count)
        tecs_apply_staged(world);

    uint32_t mark = world->calls.count;
    tecs_query_callbacks_queue(world);
    if (world->calls.count > mark && ++world->commands.barrier_passes > MAX_BARRIER_PASSES) {
        world->calls.count = mark;
        world->scopes++;
        tecs_report(world, "query callbacks went on changing entities for %d rounds, and were not called again",
                    MAX_BARRIER_PASSES);
        world->scopes--;
    }
    if (restored)
        tecs_restore_announce(world);
    if (world->commands.lost)
        report_loss(world);
    if (world->calls.count)
        tecs_calls_drain(world, 0);
}

void tecs_barrier(tecs_world *world)
{
    while (world->commands.needs_barrier && !tecs_is_staging(world))
        run_barrier_pass(world);
    if (!world->commands.needs_barrier)
        world->commands.barrier_passes = 0;
}

bool tecs_staging(const tecs_world *world)
{
    return tecs_is_staging(world);
}

int tecs_scope_open(tecs_world *world)
{
    return ++world->scopes;
}

void tecs_scope_close(tecs_world *world, int scope)
{
    if (scope > 0 && scope <= world->scopes)
        world->scopes = scope - 1;
    tecs_flush_if_needed(world);
}

void tecs_defer(tecs_world *world)
{
    if (tecs_refuse_in_parallel(world, "tecs_defer"))
        return;
    world->defers++;
}

void tecs_commit(tecs_world *world)
{
    if (tecs_refuse_in_parallel(world, "tecs_commit"))
        return;
    if (!world->defers) {
        tecs_report(world, "tecs_commit: there is no tecs_defer to end");
        return;
    }
    world->defers--;
    tecs_flush_if_needed(world);
}

void tecs_compact(tecs_world *world)
{
    if (tecs_refuse_in_parallel(world, "tecs_compact"))
        return;
    world->commands.compact_wanted = world->commands.needs_barrier = true;
    tecs_flush_if_needed(world);
    tecs_texts_collect(world, true);
}
