// The state of a world, grouped by the folder that keeps it, and the questions that every folder asks of it.
//
// Each folder builds on those before it: types, storage, commands and query, schedule, snapshot, reload. Calls go the
// other way where something must be told of a change: storage tells commands and queries of new archetypes and sparse
// components, the barrier carries out a staged restore, and reload/hooks.h is open to all.
#pragma once

#include "base/arena.h"
#include "base/assert.h"
#include "base/index.h"
#include "ecs/snapshot/notes.h"
#include "ecs/snapshot/pool.h"
#include "ecs/storage/component.h"

#include <tecs/ecs/embed.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NOINLINE __attribute__((noinline)) // so that its caller's other paths need no stack frame

typedef struct tecs_table tecs_table;
typedef ARRAY(tecs_entity) tecs_entity_list;
typedef ARRAY(void *) tecs_block_list;

// An id is alive if its generation is that of its slot, and the slot is not SLOT_DEAD. A slot's `table` is an index
// into the world's tables; for TABLE_PENDING, its `row` is an index into the world's pending changes.
typedef tecs_slot_ tecs_slot;

enum {
    SLOT_DEAD = INT32_MIN,
    SLOT_SPARSE = TECS_STAMP_SPARSE_, // may have sparse components, or be the target of a link
    SLOT_OBSERVED = 1 << 1,           // may have observers
    SLOT_DYING = 1 << 2,              // its despawn has begun
    SLOT_MARKED = 1 << 3,             // a temporary mark, which is clear between calls
    SLOT_CLEARED = 1 << 4,            // a second such mark
    SLOT_DERIVED = 1 << 5,            // its id is from `derived_ids`, and goes back there
    SLOT_TARGET = 1 << 6,             // may be the target of a link
    SLOT_FLAG_BITS = TECS_STAMP_SHIFT_,
    SLOT_FLAGS = (1 << SLOT_FLAG_BITS) - 1,

    MAX_GENERATION = (1 << 21) - 1, // keeps ids exact in a double
    MAX_SLOTS = 1 << 28,
    ROWS_IN_CACHE = 256, // so many rows stay in the CPU's cache while one field after another is handled
    ROWS_FOR_A_THREAD = 1 << 17,
};

// The first two ids are those of tables without columns, so that a lookup there misses and takes the slow path.
enum {
    TABLE_NONE,
    TABLE_PENDING,
    TABLE_FIRST
};

typedef struct tecs_attachment {
    const char *name;
    void *object;
    void (*release)(void *object);
    uint32_t ending; // of the name; see ending_of
} tecs_attachment;

// storage/component.c: what the world knows of each type.
typedef struct tecs_world_components {
    ARRAY(tecs_component *) all;
    ARRAY(tecs_component *) by_type; // by a type's index, with gaps
    ARRAY(tecs_component *) sparse;  // sorted by name, so that links and children go in the same order in any world
    tecs_index by_name;
    tecs_component *on_spawn, *on_despawn, *key;
} tecs_world_components;

// storage/: ids, tables and their memory.
typedef struct tecs_world_storage {
    tecs_entity_list free_ids; // reused from the end, and already in their next generation
    // Derived entities are made anew after a restore, in any order. They have a pool of their own, so that this does
    // not change the ids that other entities get.
    tecs_entity_list derived_ids;
    uint32_t last_generation;      // a slot is retired after it: MAX_GENERATION, or less after tecs_limit_ids
    ARRAY(uint32_t) spawn_numbers; // see tecs_spawn_numbers; as long as the capacity of `slots`

    ARRAY(tecs_table *) tables; // archetypes and spawn buffers by id, with NULL for a vacant id
    ARRAY(tecs_table *) archetypes;
    tecs_index archetypes_by_signature;
    tecs_table *empty_table;
    tecs_table *root; // where a spawn starts: it has the tag of the state on top
    ARRAY(uint32_t) vacant_tables, vacant_numbers;
    uint32_t archetype_numbers; // how many have been given out
    uint32_t next_sweep;        // the number of archetypes at which the empty ones are next looked for

    bool keeps_memory;                  // see tecs_keep_memory
    tecs_block_list outgrown;           // memory that the game may still point to, kept until tecs_compact
    ARRAY(tecs_block_list) column_pool; // columns that are kept likewise: a list for each type and capacity
    tecs_index column_pool_by_kind;

    struct tecs_texts *texts;
} tecs_world_storage;

// commands/: the changes that wait for the barrier, and what making a change needs.
typedef struct tecs_world_commands {
    bool needs_barrier;
    bool compact_wanted;
    int barrier_passes; // in a row that have queued query callbacks
    uint32_t stalled;   // one more than the position of the first call that waits for the host, or 0
    ARRAY(struct tecs_pending) pending;
    tecs_entity_list despawned;   // those without a pending change; their slots still name their rows
    ARRAY(tecs_table *) spawning; // the archetypes that have staged spawns
    ARRAY(tecs_table *) retagged; // the archetypes whose rows all move to another; see batch.c
    tecs_arena arena;             // staged values and queued events; the barrier resets it
    void *deferred_frees;         // a list, linked through the first word of each block
    const char *lost;             // what the barrier had no memory for, to be reported at its end

    ARRAY(tecs_spawn_cache_ *) spawn_caches;
    tecs_index spawn_caches_by_types;
    ARRAY(tecs_observer_list) entity_observers; // by slot
    uint64_t observers_added;
    tecs_index keys;        // from the hash of a Key to the slots that have had it
    uint32_t keys_swept;    // the size of `keys` when it last held nothing stale
    tecs_buffer value_copy; // holds a value while its strings are replaced by the world's own
} tecs_world_commands;

// query/
typedef struct tecs_world_queries {
    ARRAY(tecs_query *) all;
    ARRAY(tecs_query *) with_events; // the barrier has to call their callbacks, or to free them
    tecs_query *moved_transforms;    // of the RelativeTransform system
} tecs_world_queries;

// schedule/
typedef struct tecs_world_schedule {
    ARRAY(struct tecs_phase_node *) phases;
    ARRAY(struct tecs_system *) systems;
    struct tecs_system *running;
    uint64_t epoch; // grows when a system begins or ends, after which no pointer that it was given is in use
    tecs_timing timing;
    double next_unscaled_dt; // 0 unless the host has given one for the next update
    int max_fixed_steps;
    bool profiling;
    bool is_timed; // for profiling, or for the tracer: one flag, so that a system that is not timed pays for one test
    ARRAY(struct tecs_game_state *) states;
    ARRAY(struct tecs_game_state *) state_stack;
} tecs_world_schedule;

// snapshot/
typedef struct tecs_world_snapshot {
    ARRAY(tecs_snapshot_handler) handlers;
    struct tecs_plan *staged_restore; // carried out at the next barrier
    bool refilling;                   // a restore is adding its entities, all of which will be new to every query
    bool whole;                       // see whole.h; cleared before the game's own code can save or restore
    tecs_restore_log log;
    tecs_restore_pool pool;
} tecs_world_snapshot;

struct tecs_world {
    // The inline functions of the public headers see the first fields as `header`.
    union {
        tecs_world_header_ header;
        struct {
            ARRAY(tecs_slot) slots; // slot 0 is never used
            // Changes are staged while a scope or a tecs_defer is open, or a call is queued. The header reads both
            // counts as one word.
            _Alignas(uint64_t) int scopes;
            int defers;
            ARRAY(struct tecs_call) calls;
        };
    };

    // Either flag shuts the gate (commands/gate.h). The fast paths test both at once, as `gate_flags`.
    union {
        struct {
            bool in_parallel;   // the jobs of a parallel system are running, and only read the world
            bool in_plugin_run; // between tecs_replug_begin and tecs_replug_end
        };
        uint16_t gate_flags;
    };

    tecs_world_components components;
    tecs_world_storage storage;
    tecs_world_commands commands;
    tecs_world_queries queries;
    tecs_world_schedule schedule;
    tecs_world_snapshot snapshot;
    struct tecs_reload_state *reload; // NULL until tecs_replug_begin
    bool migrating;                   // tecs_migrate is running

    ARRAY(tecs_attachment) attachments;
    tecs_arena lasting;       // memory that lives as long as the world
    tecs_entity_list scratch; // empty whenever the game's code runs
    struct {
        size_t spawns, slow_spawns, slow_moves;
    } stats;

    tecs_error_fn *on_error;
    void *on_error_user;
    char held_errors[2048];    // a line each, as far as they fit
    tecs_error_kind held_code; // of the first
    bool holds_errors;
    size_t errors; // reported so far
};

_Static_assert(offsetof(tecs_world, calls.count) == offsetof(tecs_world_header_, call_count),
               "the header must mirror the world's first fields");

// Returns NULL if the type is not registered with this world.
static inline tecs_component *tecs_component_known(const tecs_world *world, const tecs_type *type)
{
    return type->index < world->components.by_type.count ? world->components.by_type.at[type->index] : NULL;
}

// Registers the type if need be. Returns NULL after tecs_fail.
static inline tecs_component *tecs_component_of(tecs_world *world, const tecs_type *type)
{
    tecs_component *component = tecs_component_known(world, type);
    return LIKELY(component) ? component : tecs_component_register(world, type);
}

// For a call that a parallel system may make, where nothing can be registered. Returns NULL if the world lacks the
// type. A type that cannot be registered is reported as an error of `call`.
static inline tecs_component *tecs_component_to_read(tecs_world *world, const tecs_type *type, const char *call)
{
    tecs_component *component = tecs_component_known(world, type);
    if (!LIKELY(component) && !world->in_parallel && !(component = tecs_component_register(world, type)))
        tecs_report_error(world, call);
    return component;
}

// Whether changes go straight to the world. See commands/gate.h.
static inline bool tecs_gate_is_open(const tecs_world *world)
{
    return !world->gate_flags;
}

static inline bool tecs_is_staging(const tecs_world *world)
{
    return world->header.open_scopes | world->calls.count;
}

// Whether rows may move at once. Even outside any scope, a crash, a reload or a migration may have left staged changes.
static inline bool tecs_is_flushed(const tecs_world *world)
{
    return !(world->header.open_scopes | world->calls.count | world->commands.needs_barrier);
}

// Enters a column or a page in the cache of the inline functions (lookup.h). A NULL `data` empties the entry.
static inline void tecs_column_cache_put(tecs_world *world, tecs_cache_kind_ kind, uint64_t key, uint8_t *data)
{
    if (world->in_parallel)
        return;
    ASSERT(!data || kind == TECS_READ_CACHE_ || tecs_gate_is_open(world));
    world->header.cache_keys[kind][key % TECS_CACHE_ENTRIES_] = data ? key : 0;
    world->header.cached[kind][key % TECS_CACHE_ENTRIES_] = data;
}

void tecs_caches_clear(tecs_world *world); // the column caches and the spawn caches

// The barrier: applies the staged changes and calls the queries' callbacks. It does nothing while a scope is open.
void tecs_barrier(tecs_world *world);
void tecs_apply_staged(tecs_world *world); // only applies the changes, and calls no callback

static inline void tecs_flush_if_needed(tecs_world *world)
{
    if (world->commands.needs_barrier && !tecs_is_staging(world))
        tecs_barrier(world);
}

// Frees a block at the next barrier, when nothing can refer to it any more. Its first word is overwritten.
static inline void tecs_defer_free(tecs_world *world, void *block)
{
    *(void **)block = world->commands.deferred_frees;
    world->commands.deferred_frees = block;
    world->commands.needs_barrier = true;
}

void tecs_run_deferred_frees(tecs_world *world);

// As tecs_visit_values, with the staged values too.
void tecs_visit_all(tecs_world *world, tecs_values_fn *visit, void *user);
