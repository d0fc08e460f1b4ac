// Telling queries which entities entered and left them. The barrier gathers the news as it applies changes, and then
// queues the callbacks.
#pragma once

#include "ecs/query.h"
#include "ecs/stage.h"

void tecs_make_loud(tecs_query *query); // the barrier has something to do about it
void tecs_leavers_free(tecs_query *query);

void tecs_notice_pending(const tecs_pending *pending, const tecs_table *to); // before it is applied
bool tecs_notice_needed(const tecs_table *from, const tecs_table *to);       // of a move between these archetypes
void tecs_notice_spawns(const tecs_table *table, uint32_t row, uint32_t count);
void tecs_notice_all_replaced(tecs_world *world); // before every entity goes

void tecs_notices_queue(tecs_world *world);
void tecs_notices_forget(tecs_world *world); // once their calls are made; also frees destroyed queries
