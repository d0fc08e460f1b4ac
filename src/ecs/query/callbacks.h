// Telling queries which entities entered and left them. The barrier records these events as it applies changes, and
// then queues the callbacks.
#pragma once

#include "ecs/commands/pending.h"
#include "ecs/query/query.h"

void tecs_query_mark_events(tecs_query *query); // puts it on the barrier's list
void tecs_leavers_free(tecs_query *query);

// For entities that go from one archetype to another. `from` is NULL for a spawn, and `to` for a despawn.
bool tecs_move_has_no_events(const tecs_table *from, const tecs_table *to); // no query has to hear of it
bool tecs_events_need_each_entity(const tecs_table *from,
                                  const tecs_table *to); // each entity needs tecs_events_record_move
void tecs_events_record_move(tecs_entity entity, const tecs_table *from, uint32_t row, const tecs_table *to);
void tecs_events_record_left(const tecs_table *from, const tecs_table *to, const tecs_entity *entities,
                             const uint32_t *rows,
                             uint32_t count); // for all of them, before their rows are dropped

void tecs_events_record_spawns(const tecs_table *table, uint32_t row, uint32_t count);
void tecs_events_record_reset(tecs_world *world); // before every entity goes

void tecs_query_callbacks_queue(tecs_world *world);
void tecs_query_events_clear(tecs_world *world); // once their calls are made; also frees destroyed queries
