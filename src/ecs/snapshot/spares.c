#include "ecs/snapshot/spares.h"

#include "base/memory.h"
#include "ecs/storage/table.h"

enum {
    FRAMES_TO_KEEP = 120,
    MOST_TABLES = 256,
};

// A hot reload may have changed the size of a component since the spare was made.
static bool has_same_columns(const tecs_table *spare, const tecs_table *archetype)
{
    bool same = spare->signature == archetype->signature && spare->column_count == archetype->column_count;
    for (uint32_t i = 0; same && i < spare->column_count; i++)
        same = spare->columns[i].type == archetype->columns[i].type;
    return same;
}

tecs_table *tecs_spare_table_take(tecs_world *world, const tecs_table *archetype, uint32_t rows)
{
    tecs_restore_spares *spares = &world->restore_spares;
    tecs_table *table = NULL;
    for (uint32_t i = 0; !table && i < spares->tables.count; i++) {
        if (has_same_columns(spares->tables.at[i], archetype)) {
            table = spares->tables.at[i];
            spares->tables.at[i] = spares->tables.at[--spares->tables.count];
        }
    }
    if (!table && !(table = tecs_table_create_like(archetype)))
        return NULL;
    table->archetype = NULL; // which may be freed before the spare is
    table->world = world;    // since it gets columns that a script may still have a view of
    if (tecs_table_reserve(table, rows))
        return table;
    tecs_table_free(table);
    return NULL;
}

void tecs_spare_table_keep(tecs_world *world, tecs_table *table)
{
    tecs_restore_spares *spares = &world->restore_spares;
    if (table && spares->tables.count < MOST_TABLES && ARRAY_PUSH(spares->tables, table))
        tecs_table_clear(table);
    else
        tecs_table_free(table);
}

tecs_slot *tecs_spare_slots_take(tecs_world *world, uint32_t count, uint32_t *capacity)
{
    tecs_restore_spares *spares = &world->restore_spares;
    tecs_slot *slots = spares->slots;
    if (count <= spares->slot_capacity) {
        *capacity = spares->slot_capacity;
        spares->slots = NULL;
        spares->slot_capacity = 0;
        return slots;
    }
    *capacity = count;
    if (!(slots = tecs_malloc(count * sizeof *slots)))
        tecs_fail("out of memory");
    return slots;
}

void tecs_spare_slots_keep(tecs_world *world, tecs_slot *slots, uint32_t capacity)
{
    tecs_restore_spares *spares = &world->restore_spares;
    if (!slots)
        return;
    tecs_free(spares->slots);
    spares->slots = slots;
    spares->slot_capacity = capacity;
}

tecs_arena tecs_spare_arena_take(tecs_world *world)
{
    tecs_arena arena = world->restore_spares.memory;
    world->restore_spares.memory = (tecs_arena){0};
    return arena;
}

// Every plan ends here, so this also renews the time.
void tecs_spare_arena_keep(tecs_world *world, tecs_arena *arena)
{
    tecs_restore_spares *spares = &world->restore_spares;
    tecs_arena_free(&spares->memory);
    tecs_arena_reset(arena);
    spares->memory = *arena;
    spares->frames_left = FRAMES_TO_KEEP;
}

void tecs_restore_spares_age(tecs_world *world)
{
    if (world->restore_spares.frames_left && !--world->restore_spares.frames_left)
        tecs_restore_spares_free(world);
}

void tecs_restore_spares_free(tecs_world *world)
{
    tecs_restore_spares *spares = &world->restore_spares;
    ARRAY_EACH (table, spares->tables)
        tecs_table_free(*table);
    tecs_free(spares->tables.at);
    tecs_free(spares->slots);
    tecs_arena_free(&spares->memory);
    *spares = (tecs_restore_spares){0};
}
