// A snapshot's bytes, taken apart without reference to any world. docs/snapshots.md describes the format.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "ecs/schedule/system.h"
#include "ecs/types/schema.h"

#include <string.h>
#include <tecs/ecs/snapshot.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Snapshots are little-endian, and their columns are copied as they lie in memory"
#endif

#define SNAPSHOT_MAGIC "TECSSNAP"

enum {
    SNAPSHOT_VERSION = 2,
    SNAPSHOT_SIZE_AT = 12,
    SNAPSHOT_HEADER_SIZE = 20,
    MAX_ID_RUN = 127, // its length is a signed byte
    MAX_UNKNOWN_STATES = 4096,
    MAX_RETIRED_SLOTS = 1 << 22, // they take memory and no bytes; each stands for two million despawns
};

typedef struct tecs_saved_type {
    const char *name;
    bool name_reused; // it was another type's former name already, so the values are not that type's
    uint32_t size;
    uint32_t leaf_count, required_count;
    tecs_leaf *leaves;
    const char **required; // what it required when it was saved
} tecs_saved_type;

// The values of one type for some entities, or a resource.
typedef struct tecs_saved_column {
    uint32_t type, count;
    const uint8_t *ids, *values;
} tecs_saved_column;

typedef struct tecs_saved_block {
    uint32_t count, column_count;
    const uint8_t *ids;
    tecs_saved_column *columns;
} tecs_saved_block;

typedef struct tecs_saved_timer {
    const char *system;
    bool spent;
    bool matched;                  // scratch, for the restore
    tecs_system_identity identity; // not in format 1
    uint32_t test_count;
    const uint8_t *tests; // for each: the elapsed seconds, and the count of passes
} tecs_saved_timer;

typedef struct tecs_saved_state {
    const char *name;
    uint32_t member_count;
    const uint8_t *members; // each is a tecs_state_member
} tecs_saved_state;

// Points into the bytes. Every count, number of a type and extent of a field has been checked; ids and values have not.
typedef struct tecs_saved {
    tecs_arena memory;
    uint32_t version;
    double accumulator, time;
    uint64_t frames, fixed_steps;
    uint32_t timer_count, state_count, stack_depth, type_count, block_count, sparse_count, resource_count;
    uint32_t slot_count, retired_count, free_count, derived_count, unset_count, text_count, blob_count;
    uint32_t first_handler_blob; // those before it are the caller's; format 1 does not tell
    tecs_saved_timer *timers;
    tecs_saved_state *states;
    uint32_t *stack; // positions among the states
    tecs_saved_type *types;
    tecs_saved_block *blocks;
    tecs_saved_column *sparse, *resources;
    const uint8_t *free_ids;
    tecs_entity *derived_ids;
    const char **unset_resources; // the persistent ones that the game declared and had not set
    const char **texts;
    tecs_blob *blobs;
} tecs_saved;

static inline uint64_t tecs_word_at(const uint8_t *bytes, size_t index)
{
    uint64_t word;
    memcpy(&word, bytes + index * sizeof word, sizeof word);
    return word;
}

// Whether a snapshot holds the field as a position among its texts.
static inline bool tecs_saved_by_name(const tecs_leaf *leaf)
{
    return !leaf->unsaved && (leaf->kind == TECS_FIELD_STRING || leaf->kind == TECS_FIELD_HANDLE);
}

// These give false after tecs_fail.

static inline bool tecs_corrupt(const char *cause)
{
    return tecs_fail("the snapshot is corrupt: %s", cause);
}

// Checks the header, and the checksum if one follows. `size` becomes the snapshot's own.
bool tecs_snapshot_check(const uint8_t *bytes, size_t *size, bool needs_checksum);
bool tecs_snapshot_parse(tecs_saved *saved, const uint8_t *bytes, size_t size); // either way, free its memory

// For a `saved` that is zero but for its memory. With `copying`, only the ids and values of blocks point into the
// bytes.
bool tecs_snapshot_parse_into(tecs_saved *saved, const uint8_t *bytes, size_t size, bool copying);

const tecs_blob *tecs_saved_blob(const tecs_saved *saved, const char *name); // or NULL
