// Finding rows for spawns that wait for the barrier, and committing those rows there.
#include "ecs/commands/staged_spawns.h"

#include "ecs/commands/pending.h"
#include "ecs/query/callbacks.h"
#include "ecs/storage/archetype.h"

enum {
    MIN_BUFFER_ROWS = 16
};

static size_t count_staged(const tecs_table *archetype)
{
    size_t count = 0;
    for (const tecs_table *table = archetype; table; table = table->next_buffer)
        count += table->staged_end - table->staged_first;
    return count;
}

// Buffers grow fourfold, since memory that is never written costs little.
static tecs_table *add_buffer(tecs_world *world, tecs_table *archetype, size_t rows)
{
    size_t grown = MIN_BUFFER_ROWS + 3 * count_staged(archetype);
    tecs_table *buffer = tecs_table_create_like(archetype);
    if (!buffer || !tecs_table_register(world, buffer)) {
        tecs_table_free(buffer);
        return NULL;
    }
    while (grown & (grown - 1)) // down to a power of two, a size that the column pool is likely to have
        grown &= grown - 1;
    if (!tecs_table_reserve(buffer, rows > grown || grown > MAX_SLOTS ? rows : grown)) {
        tecs_table_destroy(world, buffer);
        return NULL;
    }
    archetype->spawn_target = archetype->spawn_target->next_buffer = buffer;
    return buffer;
}

bool tecs_staged_would_move_rows(const tecs_world *world, const tecs_table *archetype, size_t rows)
{
    return rows > archetype->capacity - archetype->count && archetype->count && !archetype->staged_end &&
           archetype->spawn_target == archetype && !tecs_is_staging(world);
}

tecs_table *tecs_staged_reserve(tecs_world *world, tecs_table *archetype, size_t rows, bool may_move_rows)
{
    if (!archetype->spawning && !ARRAY_PUSH(world->commands.spawning, archetype))
        return NULL;
    archetype->spawning = world->commands.needs_barrier = true;

    tecs_table *table = archetype->spawn_target;
    uint32_t used = tecs_table_used(table);
    if (rows > table->capacity - used) {
        if (!used || may_move_rows ? !tecs_table_reserve(table, rows) : !(table = add_buffer(world, archetype, rows)))
            return NULL;
    }
    if (!table->staged_end)
        table->staged_first = table->staged_end = table->count;
    return table;
}

// ---- At the barrier ----

static void shift_staged_rows(tecs_world *world, tecs_table *table, uint32_t distance)
{
    uint32_t first = table->staged_first, count = table->staged_end - first;
    ASSERT(distance <= table->capacity - table->staged_end);
    memmove(tecs_table_ids(table) + first + distance, tecs_table_ids(table) + first, count * sizeof(tecs_entity));
    for (const tecs_column *column = table->columns; column < table->columns + table->data_count; column++)
        memmove(tecs_cell(column, first + distance), tecs_cell(column, first), (size_t)count * column->size);
    table->staged_first += distance;
    table->staged_end += distance;
    for (uint32_t row = table->staged_first; row < table->staged_end; row++)
        tecs_note_row(world, tecs_table_ids(table)[row], row);
}

// Entities that move into an archetype come before its spawns, whether or not those found room in it.
void tecs_staged_make_room(tecs_world *world)
{
    if (!world->commands.spawning.count)
        return;
    ARRAY_EACH (pending, world->commands.pending)
        if (pending->to && pending->to->staged_end && pending->to != pending->from->archetype)
            pending->to->arrivals++;
    ARRAY_EACH (each, world->commands.spawning) {
        tecs_table *archetype = *each;
        size_t rows = (size_t)archetype->arrivals + archetype->staged_end - archetype->staged_first;
        if (archetype->arrivals && tecs_archetype_reserve(world, archetype, rows))
            shift_staged_rows(world, archetype, archetype->arrivals);
        archetype->arrivals = 0;
    }
}

static void commit_run(tecs_world *world, const tecs_table *from, uint32_t row, uint32_t count)
{
    tecs_table *archetype = from->archetype;
    uint32_t first = archetype->count;
    if (!archetype->published || count > archetype->capacity - first) {
        for (uint32_t i = row; i < row + count; i++)
            tecs_pending_cancel_spawn(world, tecs_table_ids(from)[i]);
        world->commands.lost = "tecs_spawn";
        return;
    }
    world->stats.spawns += count;
    tecs_events_record_spawns(from, row, count);
    if (from == archetype && row == first) {
        tecs_table_extend(archetype, count);
    } else {
        tecs_table_append(archetype, from, row, count);
        tecs_archetype_note_rows(world, archetype, first);
    }
}

static void commit_rows(tecs_world *world, tecs_table *from, bool may_have_holes)
{
    for (uint32_t row = from->staged_first, end; row < from->staged_end; row = end + 1) {
        for (end = may_have_holes ? row : from->staged_end; end < from->staged_end && tecs_table_ids(from)[end];)
            end++;
        if (end > row)
            commit_run(world, from, row, end - row);
    }
    from->staged_first = from->staged_end = 0;
}

void tecs_staged_commit(tecs_world *world, bool may_have_holes)
{
    ARRAY_EACH (each, world->commands.spawning) {
        tecs_table *archetype = *each;
        (void)tecs_archetype_reserve(world, archetype, count_staged(archetype)); // commit_run checks the room
        commit_rows(world, archetype, may_have_holes);
        for (tecs_table *buffer; (buffer = archetype->next_buffer); tecs_table_destroy(world, buffer)) {
            commit_rows(world, buffer, may_have_holes);
            archetype->next_buffer = buffer->next_buffer;
        }
        archetype->spawn_target = archetype;
        archetype->spawning = false;
    }
    world->commands.spawning.count = 0;
}
