// The commit barrier: scopes, and applying what was staged in them.
#include "ecs/archetype.h"
#include "ecs/calls.h"
#include "ecs/notice.h"
#include "ecs/relation.h"
#include "ecs/slots.h"
#include "ecs/snapshot/restore.h"
#include "ecs/sparse.h"
#include "ecs/text.h"

enum {
    MAX_WAVES = 64,
    MAX_IDLE_NURSERY = 1 << 20, // bytes
};

// A nursery keeps the order of its spawns, so a row that goes leaves a hole.
static void vacate(tecs_world *world, tecs_table *table, uint32_t row)
{
    if (table != table->archetype) {
        tecs_table_ids(table)[row] = 0;
        return;
    }
    tecs_entity moved = tecs_table_drop(table, row);
    if (moved)
        tecs_note_row(world, moved, row);
}

// Each of these takes changes that all lead from one table to one archetype, so that each column is looked up once.

static void vacate_all(tecs_world *world, const tecs_pending *first, uint32_t count)
{
    tecs_table *from = first->from;
    if (count == from->count && from == from->archetype) {
        tecs_table_clear(from);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        vacate(world, from, first[i].row);
}

// The slots come last: until then, the entities that take over vacated rows are found through their pending records.
static void move_all(tecs_world *world, const tecs_pending *first, uint32_t count, tecs_table *to)
{
    for (uint32_t done = 0; done < count; done += ROWS_IN_CACHE)
        tecs_pending_copy(to, first + done, count - done < ROWS_IN_CACHE ? count - done : ROWS_IN_CACHE);
    vacate_all(world, first, count);
    tecs_archetype_note_rows(world, to, to->count - count);
}

static void discard_all(tecs_world *world, const tecs_pending *first, uint32_t count)
{
    vacate_all(world, first, count);
    for (uint32_t i = 0; i < count; i++)
        tecs_id_release(world, first[i].entity);
}

static void leave_in_place(tecs_world *world, const tecs_pending *first, uint32_t count)
{
    for (const tecs_pending *pending = first; pending < first + count; pending++) {
        tecs_slot *slot = &world->slots.at[tecs_slot_of(pending->entity)];
        *slot = (tecs_slot){slot->stamp, pending->from->id, pending->row};
    }
}

static void apply_pending(tecs_world *world, const tecs_pending *first, uint32_t count)
{
    tecs_table *from = first->from, *to = first->to;
    if (to && to != from->archetype && count > to->capacity - to->count && !tecs_archetype_reserve(world, to, count)) {
        tecs_blame(world, "adding or removing a component");
        to = from->archetype;
    }
    bool spawns_stay = from != from->archetype && to == from->archetype; // they enter with the rest of their nursery
    if (!spawns_stay && (from->noticers.count || (to && to->noticers.count)))
        for (uint32_t i = 0; i < count; i++)
            tecs_notice_pending(&first[i], to);

    if (!to)
        discard_all(world, first, count);
    else if (to == from->archetype)
        leave_in_place(world, first, count);
    else
        move_all(world, first, count, to);
}

// Out of memory: the spawns are lost, but the world stays sound.
static void abandon(tecs_world *world, const tecs_table *nursery, uint32_t row, uint32_t count)
{
    for (uint32_t i = row; i < row + count; i++)
        tecs_stage_abandon(world, tecs_table_ids(nursery)[i]);
    tecs_blame(world, "tecs_spawn");
}

static void apply_nursery(tecs_world *world, tecs_table *nursery, bool may_have_holes)
{
    tecs_table *archetype = nursery->archetype;
    if (!tecs_archetype_reserve(world, archetype, 0))
        tecs_blame(world, "tecs_spawn");
    for (uint32_t row = 0, end; row < nursery->count; row = end + 1) {
        for (end = may_have_holes ? row : nursery->count; end < nursery->count && tecs_table_ids(nursery)[end];)
            end++;
        if (end == row)
            continue;
        tecs_notice_spawns(nursery, row, end - row);
        if (!(end - row == nursery->count ? tecs_archetype_take_all(world, archetype, nursery)
                                          : tecs_archetype_take(world, archetype, nursery, row, end - row)))
            abandon(world, nursery, row, end - row);
    }
    nursery->count = 0;
    tecs_ways_forget(world, nursery);
    if (archetype->nursery == nursery && !world->keeps_memory && tecs_table_bytes(nursery) > MAX_IDLE_NURSERY)
        archetype->nursery = NULL;
}

// An archetype's spawns go together, since where one of its nurseries ends depends on the world's history.
static void apply_nurseries(tecs_world *world, bool may_have_holes)
{
    for (uint32_t i = 0; i < world->nurseries.count; i++) {
        tecs_table *nursery = world->nurseries.at[i];
        while (nursery->count) {
            apply_nursery(world, nursery, may_have_holes);
            if (nursery->sequel)
                nursery = nursery->sequel;
        }
    }
    ARRAY_EACH (nursery, world->nurseries)
        if ((*nursery)->archetype->nursery != *nursery)
            tecs_table_destroy(world, *nursery);
    world->nurseries.count = 0;
}

void tecs_apply_staged(tecs_world *world)
{
    world->scopes++; // an error handler may be called
    do {
        uint32_t applied = 0;
        for (uint32_t count; applied < world->pending.count; applied += count) {
            tecs_pending *first = &world->pending.at[applied];
            for (count = 1; applied + count < world->pending.count && first[count].from == first->from &&
                            first[count].to == first->to;)
                count++;
            apply_pending(world, first, count);
        }
        world->pending.count = 0;
        apply_nurseries(world, applied > 0);
    } while (world->pending.count); // links to spawns that were abandoned
    ARRAY_EACH (component, world->sparse) {
        tecs_sparse_show(world, *component);
        tecs_edges_recycle(*component);
    }
    world->scopes--;
}

void tecs_graveyard_free(tecs_world *world)
{
    for (void *block; (block = world->graveyard); free(block))
        world->graveyard = *(void **)block;
}

#define RELEASE(array) (free((array).at), memset(&(array), 0, sizeof(array)))

static void compact(tecs_world *world)
{
    ARRAY_EACH (each, world->archetypes) {
        tecs_table *archetype = *each;
        tecs_table_shrink(archetype);
        if (archetype->nursery)
            tecs_table_destroy(world, archetype->nursery);
        archetype->nursery = NULL;
    }
    ARRAY_EACH (component, world->sparse)
        tecs_spare_edges_free(*component);
    tecs_outgrown_free(world);
    RELEASE(world->pending);
    RELEASE(world->calls);
    RELEASE(world->scratch);
    tecs_arena_free(&world->staged);
    world->compact_wanted = false;
}

static void wave(tecs_world *world)
{
    tecs_notices_forget(world);
    tecs_apply_staged(world);
    tecs_graveyard_free(world);
    tecs_arena_reset(&world->staged);
    if (world->compact_wanted)
        compact(world);
    world->unsettled = false;

    // What the snapshot's handlers spawn is in place before any query hears of the restore.
    bool restored = world->staged_restore && tecs_restore_staged(world);
    if (restored && !world->calls.count)
        tecs_apply_staged(world);

    uint32_t mark = world->calls.count;
    tecs_notices_queue(world);
    if (world->calls.count > mark && ++world->waves > MAX_WAVES) {
        world->calls.count = mark;
        world->scopes++;
        tecs_report(world, "query callbacks went on changing entities for %d rounds, and were not called again",
                    MAX_WAVES);
        world->scopes--;
    }
    if (restored)
        tecs_restore_announce(world);
    tecs_calls_drain(world, 0);
}

void tecs_barrier(tecs_world *world)
{
    while (world->unsettled && !tecs_is_staging(world))
        wave(world);
    if (!world->unsettled)
        world->waves = 0;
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
    tecs_settle(world);
}

void tecs_defer(tecs_world *world)
{
    world->defers++;
}

void tecs_commit(tecs_world *world)
{
    if (!world->defers) {
        tecs_report(world, "tecs_commit: there is no tecs_defer to end");
        return;
    }
    world->defers--;
    tecs_settle(world);
}

void tecs_compact(tecs_world *world)
{
    world->compact_wanted = world->unsettled = true;
    tecs_settle(world);
    tecs_texts_collect(world, true);
}
