// The steps of restoring a world's maps, which both formats share.
#pragma once

#include "tiled/snapshot/changes.h"

typedef struct tecs_saved_map {
    tecs_map_record *record;
    tecs_changes changes;
    tecs_span instances;
} tecs_saved_map;

void tecs_restore_begin(tecs_maps *maps);
void tecs_restore_map(const tecs_saved_map *saved); // which has been read, if it can be; marks it `in_use`
void tecs_restore_end(tecs_maps *maps);
