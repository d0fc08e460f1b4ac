// The order in which the barrier will leave the rows that pending changes disturb. A snapshot that is saved before the
// barrier has that order, so that the restored world's loops go as the original's will.
#pragma once

#include "ecs/storage/table.h"

typedef struct tecs_row_order {
    bool disturbed; // if not, the rows stay as they are, and staged spawns follow them
    tecs_entity_list entities;
} tecs_row_order;

typedef struct tecs_forecast {
    tecs_row_order *orders; // by the id of an archetype; NULL if nothing is pending
    uint32_t count;
} tecs_forecast;

bool tecs_forecast_make(tecs_forecast *forecast, const tecs_world *world); // false after tecs_fail; free it either way
void tecs_forecast_free(tecs_forecast *forecast);

// NULL if the archetype is not disturbed.
static inline const tecs_entity_list *tecs_forecast_of(const tecs_forecast *forecast, const tecs_table *archetype)
{
    return forecast->orders && forecast->orders[archetype->id].disturbed ? &forecast->orders[archetype->id].entities
                                                                         : NULL;
}
