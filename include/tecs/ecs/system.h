// Phases, and the systems that run in them.
#pragma once

#include <tecs/ecs/query.h>

TECS_BEGIN_C

// ---- Phases ----

// clang-format off
typedef enum tecs_phase {
    TECS_NO_PHASE,
    TECS_STARTUP_GROUP,
        TECS_PRE_STARTUP, TECS_STARTUP, TECS_POST_STARTUP,
    TECS_MAIN_GROUP,
        TECS_FIRST,
        TECS_PRE_UPDATE,
        TECS_FIXED_UPDATE_GROUP, // runs once for each whole timestep that has passed
            TECS_FIXED_FIRST, TECS_FIXED_PRE_UPDATE, TECS_FIXED_UPDATE, TECS_FIXED_POST_UPDATE, TECS_FIXED_LAST,
        TECS_UPDATE,
        TECS_POST_UPDATE,
        TECS_RENDER_GROUP,
            TECS_RENDER_FIRST,
            TECS_PRE_RENDER,
            TECS_RENDER,
                TECS_DRAW,
            TECS_POST_RENDER,
            TECS_RENDER_LAST,
        TECS_LAST,
    TECS_SHUTDOWN_GROUP,
        TECS_PRE_SHUTDOWN, TECS_SHUTDOWN, TECS_POST_SHUTDOWN,
    TECS_FIRST_CUSTOM_PHASE,
    TECS_MAX_PHASE = 0xffff,
} tecs_phase;
// clang-format on

void tecs_startup(tecs_world *world);
void tecs_update(tecs_world *world, double dt); // one frame: the main group
void tecs_shutdown(tecs_world *world);

// Runs the phase even if it is disabled, and those of its descendants that are enabled.
bool tecs_run_phase(tecs_world *world, tecs_phase phase, double dt);

// Both apply to the phase and to all its descendants.
bool tecs_enable_phase(tecs_world *world, tecs_phase phase);
bool tecs_disable_phase(tecs_world *world, tecs_phase phase);
bool tecs_phase_enabled(const tecs_world *world, tecs_phase phase);
const char *tecs_phase_name(const tecs_world *world, tecs_phase phase); // "FixedUpdate"; NULL if there is none such

// Give at most one place. Without any, the phase runs only by tecs_run_phase.
typedef struct tecs_phase_options {
    const char *name;
    tecs_phase parent;        // as its last child
    tecs_phase before, after; // as its neighbour
} tecs_phase_options;

#define tecs_register_phase(world, ...) tecs_register_phase_raw(world, TECS_OPTIONS_(tecs_phase_options, __VA_ARGS__))
tecs_phase tecs_register_phase_raw(tecs_world *world, const tecs_phase_options *options);

typedef struct tecs_timing {
    double timestep, accumulator; // seconds
    double alpha;                 // how far this frame lies between the last fixed step and the next, from 0 to 1
    double time;                  // the sum of all updates' dt
    uint64_t frames, fixed_steps; // begun so far
    bool in_fixed_step;           // a phase of the fixed group is running

    // This frame's dt and the sum so far, whatever the time scale or a freeze: for menus. Snapshots leave them alone.
    double unscaled_dt, unscaled_time;
} tecs_timing;

const tecs_timing *tecs_time(const tecs_world *world);
void tecs_set_unscaled_dt(tecs_world *world, double dt); // for hosts: that of the next update, if it is not its dt

// ---- Conditions, for `run_if` ----

enum {
    TECS_MAX_TERMS = 16,
    TECS_MAX_NEIGHBOURS = 16
};

typedef bool tecs_predicate_fn(tecs_world *world, float dt);

typedef struct tecs_condition { // private
    int count;
    struct tecs_term {
        int kind;
        double seconds, jitter;
        const char *state;
        tecs_predicate_fn *predicate;
    } terms[TECS_MAX_TERMS];
} tecs_condition;

tecs_condition tecs_after(double seconds);                // once, and then the system is removed
tecs_condition tecs_every(double seconds, double jitter); // each wait is up to `jitter` seconds longer or shorter
tecs_condition tecs_cooldown(double seconds);             // at once, then whenever that long has passed since
tecs_condition tecs_in_state(const char *state);
tecs_condition tecs_when(tecs_predicate_fn *predicate);
tecs_condition tecs_both(tecs_condition a, tecs_condition b); // both sides are always evaluated, so timers keep time
tecs_condition tecs_either(tecs_condition a, tecs_condition b);
tecs_condition tecs_negate(tecs_condition a);

// ---- Systems ----

typedef void tecs_system_fn(tecs_world *world, float dt);

typedef struct tecs_system_options {
    const char *name; // unique in the world; optional
    tecs_phase phase;

    // Either `run`, or `each` with the lists of a query.
    tecs_system_fn *run;
    tecs_rows_fn *each;
    tecs_types include, exclude, any, changed;
    void *user; // comes back as rows->user, or from tecs_user
    tecs_condition run_if;

    // Runs `each` on all cores, with the same result on any number of them. It reads the world as it was when the
    // system began. It may write its columns, and set, remove, spawn, despawn and emit; all of that shows when it ends.
    bool parallel;

    // Systems of a phase run by rising `order`, then as they were added, except where these names say otherwise.
    const char *before[TECS_MAX_NEIGHBOURS], *after[TECS_MAX_NEIGHBOURS];
    int order;
    bool then_children; // the phase's children run right after this system, not after all of the phase's systems

    int host_callback;         // see embed.h
    const char *function_name; // by which snapshots recognise a system without a name; tecs_add_system fills it in
    const char *label;         // what tools show for a system without a name; by default `function_name`
} tecs_system_options;

// Returns the system's name, made up if none was given. The system first runs when its phase next begins.
#define tecs_add_system(world, ...) \
    tecs_add_written_system_(world, TECS_OPTIONS_(tecs_system_options, __VA_ARGS__), #__VA_ARGS__)
const char *tecs_add_system_raw(tecs_world *world, const tecs_system_options *options);
const char *tecs_add_written_system_(tecs_world *world, const tecs_system_options *options, const char *source);
bool tecs_remove_system(tecs_world *world, const char *name);         // at once; a system may remove itself
bool tecs_run_system(tecs_world *world, const char *name, double dt); // out of turn; obeys its condition
void *tecs_user(const tecs_world *world);                             // of the running system

typedef struct tecs_system_info {
    const char *name;
    tecs_phase phase;
    uint64_t runs;     // while profiling
    double seconds;    // all those runs together
    const char *label; // for people: its name, or if that is made up, its function's name or place
} tecs_system_info;

void tecs_profile(tecs_world *world, bool on); // turning it on starts the figures from zero

// Describes up to `capacity` systems, in the order in which they were added, and returns how many there are.
size_t tecs_list_systems(const tecs_world *world, tecs_system_info *systems, size_t capacity);

TECS_END_C
