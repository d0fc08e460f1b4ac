// A checkpoint is a u32 slice and a u32 count of slices, and then each hash that differs from the checkpoint before:
// the u16 number of its name, the name itself if that number is new, and the u32 hash.
#include "app/checkpoints.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/span.h"
#include "ecs/snapshot/digest.h"

#include <stdio.h>

enum {
    SMALL_WORLD = 128 << 10, // bytes, which take about 30 microseconds to hash
    SLICE_BYTES = 2 << 20,
    LONG_RECORDING = 50 << 20, // bytes; a longer recording gets fewer hashes, to leave room for its input
};

bool tecs_checkpoint_due(const tecs_world *world, uint64_t frame, size_t recorded_bytes)
{
    if (recorded_bytes > LONG_RECORDING)
        return frame % 600 == 0;
    return frame % 10 == 0 || tecs_digest_bytes(world) <= SMALL_WORLD;
}

// Finds or adds the checksum of that name. Returns NULL after tecs_fail.
static tecs_checksum *sum_named(tecs_checkpoints *points, const char *name)
{
    uint64_t hash = tecs_hash_text(name);
    for (uint32_t probe = 0, found; (found = tecs_index_next(&points->by_name, hash, &probe));)
        if (!strcmp(points->sums.at[found - 1].name, name))
            return &points->sums.at[found - 1];
    const char *copy = tecs_arena_text(&points->names, name);
    if (!copy || !ARRAY_RESERVE(points->sums, (size_t)points->sums.count + 1) ||
        !tecs_index_add(&points->by_name, hash, points->sums.count + 1))
        return NULL;
    points->sums.at[points->sums.count] = (tecs_checksum){.name = copy};
    return &points->sums.at[points->sums.count++];
}

void tecs_checkpoint_add(tecs_checkpoints *points, const char *name, uint64_t hash)
{
    tecs_checksum *sum = sum_named(points, name);
    if (sum)
        sum->now += hash;
    else
        points->out_of_memory = true;
}

static void add_digest(const char *name, uint64_t hash, void *points)
{
    tecs_checkpoint_add(points, name, hash);
}

static bool add_world(tecs_checkpoints *points, const tecs_world *world, uint32_t slice, uint32_t slices)
{
    tecs_digest(world, slice, slices, add_digest, points);
    return !points->out_of_memory || tecs_out_of_memory(NULL);
}

static uint32_t finish_hash(tecs_checksum *sum)
{
    uint32_t hash = (uint32_t)tecs_hash_word(sum->now);
    sum->now = 0;
    return hash;
}

static bool assign_number(tecs_checkpoints *points, tecs_checksum *sum)
{
    if (!ARRAY_PUSH(points->by_number, (uint32_t)(sum - points->sums.at)))
        return false;
    sum->number = points->by_number.count;
    return true;
}

static bool write_change(tecs_checkpoints *points, tecs_checksum *sum, tecs_buffer *out)
{
    bool is_new = !sum->number;
    if (is_new && points->by_number.count == UINT16_MAX)
        return tecs_fail("the world has more than %d types", UINT16_MAX);
    return (!is_new || assign_number(points, sum)) && tecs_buffer_append(out, &(uint16_t){sum->number}, 2) &&
           (!is_new || tecs_buffer_append(out, sum->name, strlen(sum->name) + 1)) &&
           tecs_buffer_append(out, &sum->recorded, sizeof sum->recorded);
}

bool tecs_checkpoint_write(tecs_checkpoints *points, const tecs_world *world, tecs_buffer *out)
{
    uint32_t slices = 1 + tecs_digest_bytes(world) / SLICE_BYTES, slice = points->taken++ % slices;
    bool ok = add_world(points, world, slice, slices) && tecs_buffer_append(out, (uint32_t[]){slice, slices}, 8);
    ARRAY_EACH (sum, points->sums) {
        uint32_t before = sum->recorded;
        sum->recorded = finish_hash(sum);
        ok = ok && (sum->recorded == before || write_change(points, sum, out));
    }
    return ok;
}

static bool fail_damaged(void)
{
    return tecs_fail("its hashes are damaged");
}

static bool read_change(tecs_checkpoints *points, tecs_span *rest)
{
    uint16_t number;
    if (!tecs_span_read(rest, &number, sizeof number) || !number || number > points->by_number.count + 1)
        return fail_damaged();
    if (number > points->by_number.count) {
        const char *name = tecs_span_text(rest);
        if (!name)
            return fail_damaged();
        tecs_checksum *sum = sum_named(points, name);
        if (!sum || !assign_number(points, sum))
            return false;
    }
    tecs_checksum *sum = &points->sums.at[points->by_number.at[number - 1]];
    return tecs_span_read(rest, &sum->recorded, sizeof sum->recorded) || fail_damaged();
}

bool tecs_checkpoint_compare(tecs_checkpoints *points, const tecs_world *world, const uint8_t *data, size_t size,
                             char *different, size_t capacity)
{
    tecs_span rest = {data, size};
    uint32_t slice, slices;
    if (!tecs_span_read(&rest, &slice, 4) || !tecs_span_read(&rest, &slices, 4) || slice >= slices)
        return fail_damaged();
    while (rest.left)
        if (!read_change(points, &rest))
            return false;
    if (!add_world(points, world, slice, slices))
        return false;
    *different = 0;
    ARRAY_EACH (sum, points->sums) {
        size_t used = strlen(different);
        if (finish_hash(sum) != sum->recorded)
            snprintf(different + used, capacity - used, "%s%s", used ? ", " : "", sum->name);
    }
    return true;
}

void tecs_checkpoints_free(tecs_checkpoints *points)
{
    tecs_free(points->sums.at);
    tecs_free(points->by_number.at);
    tecs_index_free(&points->by_name);
    tecs_arena_free(&points->names);
    *points = (tecs_checkpoints){0};
}
