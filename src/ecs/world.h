// The state of a world, and the questions that every part of the ECS asks of it.
#pragma once

#include "base/arena.h"
#include "base/index.h"
#include "ecs/snapshot/notes.h"
#include "ecs/snapshot/pool.h"
#include "ecs/types/component.h"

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
    SLOT_MARKED = 1 << 3,             // scratch, clear between calls
    SLOT_CLEARED = 1 << 4,            // likewise
    SLOT_DERIVED = 1 << 5,            // its id is from `derived_ids`, and goes back there
    SLOT_TARGET = 1 << 6,             // may be the target of a link
    SLOT_FLAG_BITS = TECS_STAMP_SHIFT_,
    SLOT_FLAGS = (1 << SLOT_FLAG_BITS) - 1,

    MAX_GENERATION = (1 << 21) - 1, // keeps ids exact in a double
    MAX_SLOTS = 1 << 28,
    ROWS_IN_CACHE = 256, // which stay there from one column or field to the next
    ROWS_FOR_A_THREAD = 1 << 17,
};

// Both name a table without columns, so that a lookup there misses and takes the slow path.
enum {
    TABLE_NONE,
    TABLE_PENDING,
    TABLE_FIRST
};

typedef struct tecs_attachment {
    const char *name;
    void *object;
    void (*release)(void *object);
} tecs_attachment;

struct tecs_world {
    union {
        tecs_world_header_ header; // as the inline functions of the public headers see it
        struct {
            ARRAY(tecs_slot) slots; // slot 0 is never used
            int scopes, defers;     // changes are staged while a scope or a tecs_defer is open, or a call is queued
            ARRAY(struct tecs_call) calls;
        };
    };
    // Ids are reused from the end, already in their next generation.
    tecs_entity_list free_ids;
    // Derived entities are made anew after a restore, in any order. They have their own ids, so that this leaves no
    // trace in those of the others.
    tecs_entity_list derived_ids;
    uint32_t last_generation; // after which a slot is retired: MAX_GENERATION, or less after tecs_limit_ids

    ARRAY(uint32_t) spawn_numbers; // see tecs_spawn_numbers; as long as `slots` has room

    // Storage
    ARRAY(tecs_table *) tables; // archetypes and spawn buffers, with NULL for a vacant id
    ARRAY(uint32_t) vacant_tables, vacant_numbers;
    tecs_table *empty_table;
    tecs_table *root;                           // where a spawn starts: it has the tag of the state on top
    ARRAY(tecs_component *) components_by_type; // by a type's index, with gaps
    ARRAY(tecs_component *) components;
    ARRAY(tecs_component *) sparse; // by name, so that links and children go in the same order in any world
    ARRAY(tecs_table *) archetypes;
    tecs_index components_by_name, archetypes_by_signature;
    uint32_t archetype_numbers; // given out so far
    uint32_t next_sweep;        // the number of archetypes at which the empty ones are next looked for
    ARRAY(tecs_spawn_cache_ *) spawn_caches;
    tecs_index spawn_caches_by_types;
    tecs_block_list outgrown;           // memory that the game may still point to, until tecs_compact
    ARRAY(tecs_block_list) column_pool; // likewise, after tecs_keep_memory: a list for each type and capacity
    tecs_index column_pool_by_kind;
    bool keeps_memory;
    tecs_component *on_spawn, *on_despawn, *key;

    // Staging
    uint32_t stalled;   // one more than the position of the first call that waits for the host, or 0
    bool needs_barrier; // the barrier has work
    bool compact_wanted;
    bool refilling; // from a snapshot, all of whose entities will be new to every query
    int barrier_passes;
    ARRAY(struct tecs_pending) pending;
    tecs_entity_list despawned; // those that go without having had a pending change; their slots still name their rows
    ARRAY(tecs_table *) spawning; // the archetypes that have staged spawns
    ARRAY(tecs_table *) retagged; // those that have a staged change of all their rows; see batch.c
    const char *lost;             // what the barrier had no memory for, to be reported at its end
    tecs_arena staged;
    void *deferred_frees;
    struct tecs_plan *staged_restore;

    ARRAY(tecs_query *) queries;
    ARRAY(tecs_query *) queries_with_events;    // those with news for the barrier
    ARRAY(tecs_observer_list) entity_observers; // by slot
    uint64_t observers_added;
    tecs_entity_list scratch; // empty whenever the game's code runs
    tecs_query *moved;        // for RelativeTransform

    struct tecs_texts *texts;
    tecs_buffer draft;   // of a value whose text is being adopted
    tecs_index keys;     // from the hash of a Key to slots that have had it
    uint32_t keys_swept; // its size when it last held nothing stale

    ARRAY(struct tecs_phase_node *) phases;
    ARRAY(struct tecs_system *) systems;
    struct tecs_system *running;
    tecs_timing timing;
    int max_fixed_steps;
    bool profiling;

    ARRAY(struct tecs_game_state *) states;
    ARRAY(struct tecs_game_state *) state_stack;

    ARRAY(tecs_snapshot_handler) snapshot_handlers;
    tecs_restore_log restore_log;
    tecs_restore_pool restore_pool;
    ARRAY(tecs_attachment) attachments;
    tecs_arena lasting; // as long as the world

    struct tecs_reload_state *reload;
    bool in_parallel; // the jobs of a parallel system are running, and only read the world
    bool in_plugin_run, migrating, holds_errors;

    tecs_error_fn *on_error;
    void *on_error_user;
    char held_errors[2048];    // a line each, as far as they fit
    tecs_error_kind held_code; // of the first
    size_t errors, spawns, slow_spawns, slow_moves;
};

_Static_assert(offsetof(tecs_world, calls.count) == offsetof(tecs_world_header_, call_count), "the two views differ");

// NULL if the world has not met the type.
static inline tecs_component *tecs_component_known(const tecs_world *world, const tecs_type *type)
{
    return type->index < world->components_by_type.count ? world->components_by_type.at[type->index] : NULL;
}

// NULL after tecs_fail.
static inline tecs_component *tecs_component_of(tecs_world *world, const tecs_type *type)
{
    tecs_component *component = tecs_component_known(world, type);
    return LIKELY(component) ? component : tecs_component_register(world, type);
}

// For a call that only reads: NULL if the world has nothing of the type. A type that it cannot take is reported.
static inline tecs_component *tecs_component_to_read(tecs_world *world, const tecs_type *type, const char *call)
{
    tecs_component *component = tecs_component_known(world, type);
    if (!LIKELY(component) && !world->in_parallel && !(component = tecs_component_register(world, type)))
        tecs_report_error(world, call);
    return component;
}

static inline bool tecs_is_staging(const tecs_world *world)
{
    return world->header.open_scopes | world->calls.count;
}

// Whether rows may move at once. A fault, a replug or a migration may leave a barrier owed outside any scope.
static inline bool tecs_is_flushed(const tecs_world *world)
{
    return !(world->header.open_scopes | world->calls.count | world->needs_barrier);
}

// Lets the next lookup be done inline (lookup.h). Without `data`, it stops that.
static inline void tecs_column_cache_put(tecs_world *world, tecs_cache_kind_ kind, uint64_t key, uint8_t *data)
{
    if (world->in_parallel)
        return;
    world->header.cache_keys[kind][key % TECS_CACHE_ENTRIES_] = data ? key : 0;
    world->header.cached[kind][key % TECS_CACHE_ENTRIES_] = data;
}

void tecs_caches_clear(tecs_world *world); // every view and spawn cache

// The barrier: applies what is staged, unless staging goes on.
void tecs_barrier(tecs_world *world);
void tecs_apply_staged(tecs_world *world); // its first part, which calls no callback

static inline void tecs_flush_if_needed(tecs_world *world)
{
    if (world->needs_barrier && !tecs_is_staging(world))
        tecs_barrier(world);
}

// Frees a block at the next barrier, when nothing can refer to it any more. Its first word is overwritten.
static inline void tecs_defer_free(tecs_world *world, void *block)
{
    *(void **)block = world->deferred_frees;
    world->deferred_frees = block;
    world->needs_barrier = true;
}

void tecs_run_deferred_frees(tecs_world *world);

void tecs_visit_all(tecs_world *world, tecs_values_fn *visit, void *user); // as tecs_visit_values, staged ones too
