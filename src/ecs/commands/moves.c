// Opening and flushing the batches in which the barrier moves rows.
#include "ecs/commands/moves.h"

#include "ecs/commands/pending.h"
#include "ecs/query/callbacks.h"

// Each row in turn takes the table's last, which may be one that is itself still to be dropped.
static void drop_rows(tecs_world *world, tecs_move_batch *batch)
{
    tecs_table *table = batch->from;
    tecs_entity *ids = tecs_table_ids(table);
    uint32_t lasts[MOST_LISTED_ROWS], *rows = batch->rows, count = batch->count, last = table->count;
    for (uint32_t i = 0; i < count; i++) {
        tecs_entity moved = ids[lasts[i] = --last];
        ids[rows[i]] = moved;
        if (moved & GATHERED)
            rows[moved - GATHERED] = rows[i];
        else
            tecs_note_row(world, moved, rows[i]);
    }
    table->count = last;
    tecs_table_copy_rows(table, rows, lasts, count);
}

static void flush(tecs_world *world, tecs_move_batch *batch)
{
    tecs_table *from = batch->from, *to = batch->to;
    if (from->callback_queries.count && !batch->staged)
        tecs_events_record_left(from, to, batch->entities, batch->rows, batch->count);
    if (to) {
        to->count -= batch->count;
        tecs_table_gather(to, from, batch->entities, batch->rows, batch->count);
        to->batch = NULL;
    }
    if (!batch->staged)
        drop_rows(world, batch);
    from->batch = NULL;
}

void tecs_moves_flush(tecs_moves *moves)
{
    for (uint32_t i = 0; i < moves->count; i++)
        flush(moves->world, &moves->batches[i]);
    moves->count = 0;
}

tecs_move_batch *tecs_moves_open(tecs_moves *moves, tecs_table *from, tecs_table *to, bool staged)
{
    if (from->batch || (to && to->batch) || moves->count == MOST_OPEN_BATCHES)
        tecs_moves_flush(moves);
    tecs_move_batch *batch = from->batch = &moves->batches[moves->count++];
    if (to)
        to->batch = batch;
    batch->from = from;
    batch->to = to;
    batch->staged = staged;
    batch->check_each = tecs_events_need_each_entity(staged ? NULL : from, to);
    batch->count = 0;
    return batch;
}
