// Systems and their conditions.
#pragma once

#include "ecs/schedule/phase.h"

// A term of a condition, with what it remembers.
typedef struct tecs_condition_term {
    struct tecs_term term;
    double elapsed;
    uint64_t passes;
} tecs_condition_term;

typedef enum tecs_system_status {
    SYSTEM_ACTIVE,
    SYSTEM_SPENT,   // its tecs_after has fired; restoring an earlier snapshot brings it back
    SYSTEM_REMOVED, // and freed when its phase next begins
} tecs_system_status;

// What a snapshot knows a system by, besides its name. The numbers are hashes.
typedef struct tecs_system_identity {
    bool unnamed, timed;
    uint64_t function;  // of its name, or 0
    uint64_t terms;     // of the kinds of its condition's terms
    uint64_t condition; // of those, and of their times and states
} tecs_system_identity;

typedef struct tecs_system {
    tecs_system_status status;
    bool switched_off; // by the inspector; its phase passes it over
    int host_callback;
    tecs_system_fn *run;
    tecs_rows_fn *each;
    tecs_query *query;
    void *user;
    float dt; // while it runs
    uint32_t test_count;
    tecs_condition_term *tests; // the condition, in postfix order

    const char *name, *label;
    uint64_t name_hash;
    tecs_system_identity identity;
    tecs_phase phase;
    int order;
    bool then_children, parallel;
    bool revivable;               // it was there before the first frame, as it is in any other run of the game
    const char **before, **after; // each ends at NULL
    int mark;                     // scratch, for sorting and restoring
    uint32_t plugin_run;
    tecs_arena memory;
    struct tecs_parallel_run *parallel_run;

    uint64_t runs;
    double seconds;
} tecs_system;

tecs_system *tecs_system_named(const tecs_world *world, const char *name); // an active one, or NULL
void tecs_system_set_status(tecs_world *world, tecs_system *system, tecs_system_status status);
uint32_t tecs_systems_prune(tecs_world *world, tecs_phase phase); // frees the removed ones, and counts the active
void tecs_systems_free(tecs_world *world);

// Whether it is active. While the plugin runs again, the systems of its earlier runs do not count.
bool tecs_system_is_current(const tecs_world *world, const tecs_system *system);

bool tecs_system_check_order(const tecs_world *world,
                             tecs_system *added); // false, after tecs_fail, if it closes a cycle
void tecs_systems_sort(tecs_world *world, tecs_phase phase);

bool tecs_condition_copy(tecs_system *system, const tecs_condition *condition); // false after tecs_fail
void tecs_condition_inherit(tecs_system *system, const tecs_system *old);       // copies timers, if the terms are alike
bool tecs_condition_runs_once(const tecs_system *system);
bool tecs_condition_fires_at(const tecs_system *system, double elapsed); // it is one tecs_after, of about that time
bool tecs_condition_passes(tecs_world *world, tecs_system *system, double dt, uint32_t answers);
