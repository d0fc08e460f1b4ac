// The tree of phases.
#pragma once

#include "ecs/world.h"

typedef struct tecs_phase_node {
    const char *name;
    tecs_phase parent, first_child, next_sibling;
    bool enabled;
    bool fixed; // it is the fixed group, or lies within it

    ARRAY(struct tecs_system *) systems; // in the order in which they run
    uint32_t before_children;            // how many of them run before the phase's children
    bool stale;                          // `systems` is to be made anew when the phase next begins
    int open_cursors;                    // how many cursors are inside the phase; `systems` must not change meanwhile
    uint32_t unnamed, unnamed_before_plugin; // how many unnamed systems it has had, for making up names
    uint32_t children_run, children_runs;    // see repeat.h; both are 0 unless a system has asked
} tecs_phase_node;

// NULL after tecs_fail.
static inline tecs_phase_node *tecs_phase_at(const tecs_world *world, tecs_phase phase)
{
    if (phase > TECS_NO_PHASE && phase < world->schedule.phases.count)
        return world->schedule.phases.at[phase];
    tecs_fail(phase ? "there is no phase %d" : "a `phase` is needed", (int)phase);
    return NULL;
}

bool tecs_phases_init(tecs_world *world);
void tecs_phases_free(tecs_world *world);
