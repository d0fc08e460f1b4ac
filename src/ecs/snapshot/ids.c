// Building the restored world's slots from a snapshot's ids, and checking those.
#include "ecs/snapshot/plan.h"
#include "ecs/storage/slots.h"
#include "ecs/storage/table.h"

// A list of ids that either take consecutive rows of one table, or are free.
typedef struct claims {
    const tecs_plan *plan;
    uint8_t *claimed; // by slot
    const uint8_t *ids;
    uint32_t table, first_row; // TABLE_NONE for free ids
} claims;

_Static_assert(offsetof(tecs_slot, row) == offsetof(tecs_slot, table) + 4, "claim_part writes both at once");

static bool claim_part(size_t first, size_t end, void *user)
{
    const claims ids = *(const claims *)user;
    tecs_slot *slots = ids.plan->slots;
    const uint32_t slot_count = ids.plan->saved.slot_count;
    uint64_t all_bits = 0, table_and_row = (uint64_t)(ids.first_row + first) << 32 | ids.table;
#pragma GCC unroll 4
    for (size_t i = first; i < end; i++, table_and_row += (uint64_t)1 << 32) {
        tecs_entity entity = tecs_word_at(ids.ids, i);
        uint32_t slot = tecs_slot_of(entity);
        if (!LIKELY(slot < slot_count))
            return tecs_corrupt("an id is out of range");
        all_bits |= entity;
        ids.claimed[slot] = 1;
        slots[slot].stamp = (int32_t)tecs_stamp_of(entity);
        memcpy((uint8_t *)&slots[slot] + offsetof(tecs_slot, table), &table_and_row, 8); // one store is quicker
    }
    for (size_t i = first; ids.table == TABLE_NONE && i < end; i++)
        slots[tecs_slot_of(tecs_word_at(ids.ids, i))] = (tecs_slot){SLOT_DEAD, TABLE_NONE, 0};
    return all_bits >> 32 <= MAX_GENERATION || tecs_corrupt("an id is out of range");
}

static bool claim(claims ids, uint32_t count)
{
    return tecs_parallel(count, ROWS_FOR_A_THREAD, claim_part, &ids);
}

// `claimed` has a multiple of eight bytes.
static size_t count_claimed(const uint8_t *claimed, size_t size)
{
    size_t count = 0;
    for (size_t i = 0; i < size / 8; i++)
        count += tecs_word_at(claimed, i) * (UINT64_MAX / 0xff) >> 56; // adds the bytes up
    return count;
}

// The counts of the ids add up to that of the slots, so an id that comes twice leaves a slot too many unclaimed.
bool tecs_plan_slots(tecs_world *world, tecs_plan *plan)
{
    const tecs_saved *saved = &plan->saved;
    size_t map_size = ((size_t)saved->slot_count + 7) / 8 * 8;
    uint32_t *rows = tecs_plan_allocate(plan, world->storage.tables.count, sizeof *rows); // by table
    uint8_t *claimed = tecs_plan_allocate(plan, map_size, 1);
    bool ok = rows && claimed && (plan->slots = tecs_pool_take_slots(world, saved->slot_count, &plan->slot_capacity));
    for (uint32_t i = 0; ok && i < saved->block_count; i++) {
        uint32_t table = plan->blocks[i].table_id = plan->blocks[i].archetype->id;
        ok = claim((claims){plan, claimed, saved->blocks[i].ids, table, rows[table]}, saved->blocks[i].count);
        rows[table] += saved->blocks[i].count;
    }
    if (!ok || !claim((claims){plan, claimed, saved->free_ids, TABLE_NONE, 0}, saved->free_count) ||
        !claim((claims){plan, claimed, (const uint8_t *)saved->derived_ids, TABLE_NONE, 0}, saved->derived_count))
        return false;
    if (claimed[0] || count_claimed(claimed, map_size) != saved->slot_count - 1 - saved->retired_count)
        return tecs_corrupt("an id is used twice");
    for (uint32_t slot = 0; slot < (saved->retired_count ? saved->slot_count : 1); slot++)
        if (!claimed[slot])
            plan->slots[slot] = (tecs_slot){SLOT_DEAD, TABLE_NONE, 0};
    return true;
}
