// Taking a snapshot's bytes apart, with every count and offset checked.
#include "base/hash.h"
#include "ecs/schedule/state_members.h"
#include "ecs/snapshot/format.h"
#include "ecs/world.h"

#include <math.h>

// After the first failure every read gives zeros, so the code checks only where it matters.
typedef struct snapshot_reader {
    const uint8_t *at, *end;
    tecs_saved *saved;
    bool copying, failed;
} snapshot_reader;

static bool expect(snapshot_reader *in, bool condition, const char *cause)
{
    if (!condition && !in->failed)
        in->failed = !tecs_corrupt(cause);
    return !in->failed;
}

static const uint8_t *pass(snapshot_reader *in, uint64_t size)
{
    if (!expect(in, size <= (size_t)(in->end - in->at), "a part runs past its end"))
        return NULL;
    in->at += size;
    return in->at - size;
}

static const uint8_t *take(snapshot_reader *in, uint64_t size)
{
    const uint8_t *bytes = pass(in, size);
    if (!bytes || !in->copying)
        return bytes;
    uint8_t *copy = tecs_arena_alloc(&in->saved->memory, size, 1);
    in->failed = !copy;
    return copy ? memcpy(copy, bytes, size) : NULL;
}

static uint64_t take_number(snapshot_reader *in, size_t size)
{
    uint64_t number = 0;
    const uint8_t *bytes = pass(in, size);
    if (bytes)
        memcpy(&number, bytes, size);
    return number;
}

static double take_double(snapshot_reader *in)
{
    uint64_t bits = take_number(in, 8);
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static double take_seconds(snapshot_reader *in)
{
    double seconds = take_double(in);
    return expect(in, seconds >= 0 && seconds < 1e300, "a time is out of range") ? seconds : 0;
}

static const char *take_text(snapshot_reader *in)
{
    const uint8_t *zero = memchr(in->at, 0, in->end - in->at);
    const uint8_t *text = take(in, zero ? (uint64_t)(zero - in->at) + 1 : UINT64_MAX);
    return text ? (const char *)text : "";
}

static uint32_t take_below(snapshot_reader *in, uint32_t limit, const char *cause)
{
    uint32_t number = take_number(in, 4);
    return expect(in, number < limit, cause) ? number : 0;
}

// Reads a count, and makes room for that many items. Each takes up at least `least_bytes`, which bounds the memory.
static void *take_list(snapshot_reader *in, uint32_t *count, size_t item_size, size_t least_bytes)
{
    *count = take_number(in, 4);
    bool fits = expect(in, *count <= (size_t)(in->end - in->at) / least_bytes && *count <= SIZE_MAX / item_size,
                       "a list runs past its end");
    void *items = fits ? tecs_arena_alloc(&in->saved->memory, *count * item_size, _Alignof(max_align_t)) : NULL;
    if (items)
        return memset(items, 0, *count * item_size);
    in->failed = true;
    *count = 0;
    return NULL;
}

static const char **take_texts(snapshot_reader *in, uint32_t *count)
{
    const char **texts = take_list(in, count, sizeof *texts, 1);
    for (uint32_t i = 0; i < *count; i++)
        texts[i] = take_text(in);
    return texts;
}

static void take_clock(snapshot_reader *in, tecs_saved *saved)
{
    saved->accumulator = take_seconds(in);
    saved->time = take_seconds(in);
    saved->frames = take_number(in, 8);
    saved->fixed_steps = take_number(in, 8);
    saved->timers = take_list(in, &saved->timer_count, sizeof *saved->timers, 6);
    for (uint32_t i = 0; i < saved->timer_count; i++) {
        tecs_saved_timer *timer = &saved->timers[i];
        timer->system = take_text(in);
        timer->spent = take_number(in, 1);
        if (saved->version >= 2) {
            timer->identity.unnamed = take_number(in, 1);
            timer->identity.function = take_number(in, 8);
            timer->identity.terms = take_number(in, 8);
            timer->identity.condition = take_number(in, 8);
        }
        timer->test_count = take_number(in, 4);
        timer->tests = take(in, (uint64_t)timer->test_count * 16);
        for (size_t test = 0; !in->failed && test < timer->test_count; test++) {
            double elapsed;
            memcpy(&elapsed, timer->tests + test * 16, sizeof elapsed);
            expect(in, isfinite(elapsed), "a time is out of range");
        }
    }
}

static void take_states(snapshot_reader *in, tecs_saved *saved)
{
    saved->states = take_list(in, &saved->state_count, sizeof *saved->states, 1);
    for (uint32_t i = 0; i < saved->state_count; i++) {
        tecs_saved_state *state = &saved->states[i];
        state->name = take_text(in);
        state->member_count = saved->version >= 2 ? take_number(in, 4) : 0;
        state->members = take(in, (uint64_t)state->member_count * sizeof(tecs_state_member));
    }
    saved->stack = take_list(in, &saved->stack_depth, sizeof *saved->stack, 4);
    for (uint32_t i = 0; i < saved->stack_depth; i++)
        saved->stack[i] = take_below(in, saved->state_count, "the stack holds an unknown state");
}

// A string takes the room of a pointer, which is narrower on the web.
static bool has_suitable_size(const tecs_leaf *leaf)
{
    return leaf->kind == TECS_FIELD_STRING ? leaf->size == sizeof(uint32_t) || leaf->size == sizeof(uint64_t)
                                           : tecs_size_suits_kind(leaf->size, leaf->kind);
}

static void take_leaf(snapshot_reader *in, tecs_leaf *leaf, uint32_t type_size)
{
    leaf->path = take_text(in);
    leaf->kind = (tecs_field_kind)take_number(in, 1);
    leaf->offset = take_number(in, 4);
    leaf->size = take_number(in, 4);
    leaf->count = take_number(in, 4);
    expect(in,
           leaf->kind >= TECS_FIELD_BOOL && leaf->kind <= TECS_FIELD_HANDLE && has_suitable_size(leaf) &&
               leaf->offset + (uint64_t)leaf->size * leaf->count <= type_size,
           "a field does not fit its type");
    if (leaf->kind == TECS_FIELD_HANDLE && !in->failed) {
        leaf->handle = tecs_arena_copy(&in->saved->memory, &(tecs_type){.name = take_text(in)}, sizeof(tecs_type));
        in->failed |= !leaf->handle;
    }
}

static void take_types(snapshot_reader *in, tecs_saved *saved)
{
    saved->types = take_list(in, &saved->type_count, sizeof *saved->types, 13);
    for (uint32_t i = 0; i < saved->type_count; i++) {
        tecs_saved_type *type = &saved->types[i];
        type->name = take_text(in);
        type->name_reused = saved->version >= 2 && take_number(in, 1);
        type->size = take_number(in, 4);
        type->leaves = take_list(in, &type->leaf_count, sizeof *type->leaves, 14);
        for (uint32_t leaf = 0; leaf < type->leaf_count; leaf++)
            take_leaf(in, &type->leaves[leaf], type->size);
        type->required = take_texts(in, &type->required_count);
    }
}

static tecs_saved_column take_column(snapshot_reader *in, uint32_t count, const uint8_t *ids)
{
    uint32_t type = take_below(in, in->saved->type_count, "a column is of an unknown type");
    const uint8_t *values = in->failed ? NULL : take(in, (uint64_t)count * in->saved->types[type].size);
    return (tecs_saved_column){type, count, ids, values};
}

static const uint8_t *take_ids(snapshot_reader *in, uint32_t *count)
{
    *count = take_number(in, 4);
    return take(in, (uint64_t)*count * sizeof(tecs_entity));
}

// Each run is its first id and its length, which is negative if the ids fall.
static void take_derived_ids(snapshot_reader *in, tecs_saved *saved)
{
    const size_t run_size = sizeof(tecs_entity) + 1;
    uint64_t run_count = take_number(in, 4), count = 0;
    const uint8_t *runs = pass(in, run_count * run_size);
    for (size_t i = 0; runs && i < run_count; i++)
        count += abs((int8_t)runs[i * run_size + sizeof(tecs_entity)]);
    if (!runs || !expect(in, count < saved->slot_count, "its ids do not add up"))
        return;
    saved->derived_ids = tecs_arena_alloc(&saved->memory, count * sizeof(tecs_entity), _Alignof(tecs_entity));
    in->failed = !saved->derived_ids;
    for (const uint8_t *run = runs; saved->derived_ids && run < runs + run_count * run_size; run += run_size) {
        int8_t length = (int8_t)run[sizeof(tecs_entity)];
        for (int i = 0; i < abs(length); i++)
            saved->derived_ids[saved->derived_count++] = tecs_word_at(run, 0) + (length < 0 ? -i : i);
    }
}

static void take_entities(snapshot_reader *in, tecs_saved *saved)
{
    saved->slot_count = take_below(in, MAX_SLOTS + 1, "it has too many entities");
    saved->retired_count = take_below(in, MAX_RETIRED_SLOTS + 1, "it has too many retired ids");
    saved->free_ids = take_ids(in, &saved->free_count);
    if (saved->version >= 2)
        take_derived_ids(in, saved);
    uint64_t accounted_for = (uint64_t)saved->retired_count + saved->derived_count;
    bool copying = in->copying;
    in->copying = false;
    saved->blocks = take_list(in, &saved->block_count, sizeof *saved->blocks, 8);
    for (uint32_t i = 0; i < saved->block_count; i++) {
        tecs_saved_block *block = &saved->blocks[i];
        block->ids = take_ids(in, &block->count);
        block->columns = take_list(in, &block->column_count, sizeof *block->columns, 4);
        for (uint32_t column = 0; column < block->column_count; column++)
            block->columns[column] = take_column(in, block->count, block->ids);
        accounted_for += block->count;
    }
    in->copying = copying;
    expect(in, 1 + accounted_for + saved->free_count == saved->slot_count, "its ids do not add up");

    saved->sparse = take_list(in, &saved->sparse_count, sizeof *saved->sparse, 8);
    for (uint32_t i = 0; i < saved->sparse_count; i++) {
        uint32_t count;
        const uint8_t *ids = take_ids(in, &count);
        saved->sparse[i] = take_column(in, count, ids);
    }
}

static void take_the_rest(snapshot_reader *in, tecs_saved *saved)
{
    saved->resources = take_list(in, &saved->resource_count, sizeof *saved->resources, 4);
    for (uint32_t i = 0; i < saved->resource_count; i++)
        saved->resources[i] = take_column(in, 1, NULL);
    if (saved->version >= 2)
        saved->unset_resources = take_texts(in, &saved->unset_count);
    saved->texts = take_texts(in, &saved->text_count);
    saved->blobs = take_list(in, &saved->blob_count, sizeof *saved->blobs, 9);
    for (uint32_t i = 0; i < saved->blob_count; i++) {
        saved->blobs[i].name = take_text(in);
        uint64_t size = take_number(in, 8);
        saved->blobs[i].data = take(in, size);
        saved->blobs[i].size = size;
    }
    saved->first_handler_blob = saved->version >= 2 ? take_number(in, 4) : saved->blob_count;
    expect(in, in->at == in->end, "it has bytes left over");
}

bool tecs_snapshot_check(const uint8_t *bytes, size_t *size, bool needs_checksum)
{
    size_t magic_size = strlen(SNAPSHOT_MAGIC);
    if (!bytes || !*size)
        return tecs_fail("the snapshot is empty");
    if (memcmp(bytes, SNAPSHOT_MAGIC, *size < magic_size ? *size : magic_size) != 0)
        return tecs_fail("this is not a snapshot");
    if (*size < SNAPSHOT_HEADER_SIZE)
        return tecs_fail("the snapshot is truncated: it has only %zu bytes", *size);
    uint32_t version;
    memcpy(&version, bytes + magic_size, sizeof version);
    if (version > SNAPSHOT_VERSION)
        return tecs_fail("the snapshot is of version %u, newer than version %d, which this program reads", version,
                         SNAPSHOT_VERSION);

    uint64_t own = tecs_word_at(bytes + SNAPSHOT_SIZE_AT, 0), checksum_size = sizeof(uint64_t);
    if (own > *size || (needs_checksum && *size - own < checksum_size))
        return tecs_fail("the snapshot is truncated: it ends after %zu bytes", *size);
    if (!version || own < SNAPSHOT_HEADER_SIZE || (own != *size && own + checksum_size != *size))
        return tecs_corrupt("its header does not match its length");
    if (own != *size && tecs_hash(bytes, own) != tecs_word_at(bytes + own, 0))
        return tecs_corrupt("its checksum does not match");
    *size = own;
    return true;
}

bool tecs_snapshot_parse(tecs_saved *saved, const uint8_t *bytes, size_t size)
{
    *saved = (tecs_saved){0};
    return tecs_snapshot_parse_into(saved, bytes, size, false);
}

bool tecs_snapshot_parse_into(tecs_saved *saved, const uint8_t *bytes, size_t size, bool copying)
{
    if (!tecs_snapshot_check(bytes, &size, false))
        return false;
    memcpy(&saved->version, bytes + strlen(SNAPSHOT_MAGIC), sizeof saved->version);
    snapshot_reader in = {bytes + SNAPSHOT_HEADER_SIZE, bytes + size, saved, copying, false};
    take_clock(&in, saved);
    take_states(&in, saved);
    take_types(&in, saved);
    take_entities(&in, saved);
    take_the_rest(&in, saved);
    return !in.failed;
}

const tecs_blob *tecs_saved_blob(const tecs_saved *saved, const char *name)
{
    for (uint32_t i = 0; i < saved->blob_count; i++)
        if (!strcmp(saved->blobs[i].name, name))
            return &saved->blobs[i];
    return NULL;
}

bool tecs_snapshot_blob(const void *snapshot, size_t size, const char *name, tecs_blob *blob)
{
    tecs_saved saved;
    bool parsed = tecs_snapshot_parse(&saved, snapshot, size);
    const tecs_blob *found = parsed ? tecs_saved_blob(&saved, name) : NULL;
    if (found)
        *blob = *found;
    else if (parsed)
        tecs_fail("the snapshot has no blob called %s", name);
    tecs_arena_free(&saved.memory);
    return found != NULL;
}
