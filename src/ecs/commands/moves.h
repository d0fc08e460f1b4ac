// Moving and dropping rows at the barrier.
//
// Copying a wide row cell by cell is slow: each cell has another size and lies in another cache line. So rows that move
// between the same two tables are gathered in a batch, and copied a column at a time. Batches that are open together
// share no table, which makes the result the same as if each row had moved at once.
#pragma once

#include "ecs/storage/table.h"

enum {
    MOST_OPEN_BATCHES = 8
};

typedef struct tecs_move_batch {
    tecs_table *from, *to; // `to` is NULL for despawns
    bool staged;           // the rows are those of staged spawns, which keep their order and so leave holes
    bool check_each;       // a query has to be asked about each entity
    uint32_t count;
    tecs_entity entities[MOST_LISTED_ROWS];
    uint32_t rows[MOST_LISTED_ROWS];
} tecs_move_batch;

typedef struct tecs_moves {
    tecs_world *world;
    uint32_t count;
    tecs_move_batch batches[MOST_OPEN_BATCHES];
} tecs_moves;

// Copies all that is gathered. Other entities' rows may change, so read those afterwards.
void tecs_moves_flush(tecs_moves *moves);
tecs_move_batch *tecs_moves_open(tecs_moves *moves, tecs_table *from, tecs_table *to, bool staged);

// Returns a batch between these tables that has room for a row. This may flush the others.
ALWAYS_INLINE tecs_move_batch *tecs_moves_batch(tecs_moves *moves, tecs_table *from, tecs_table *to, bool staged)
{
    tecs_move_batch *batch = from->batch;
    bool fits = batch && batch->from == from && batch->to == to && batch->staged == staged;
    return LIKELY(fits && batch->count < MOST_LISTED_ROWS) ? batch : tecs_moves_open(moves, from, to, staged);
}

// Until the flush, the id in a gathered row is replaced by this plus its position in the batch. No id is as large.
#define GATHERED ((tecs_entity)1 << 63)

// The caller has already given the entity its new row, if any, and pointed its slot there.
ALWAYS_INLINE void tecs_moves_add(tecs_move_batch *batch, tecs_entity entity, uint32_t row)
{
    ASSERT(batch->count < MOST_LISTED_ROWS && tecs_table_ids(batch->from)[row] == entity);
    tecs_table_ids(batch->from)[row] = batch->staged ? 0 : GATHERED + batch->count;
    batch->entities[batch->count] = entity;
    batch->rows[batch->count++] = row;
}
