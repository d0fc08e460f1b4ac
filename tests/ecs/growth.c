// Memory follows what a world or a snapshot holds, and not what it claims.
#include "base/array.h"
#include "base/buffer.h"
#include "base/hash.h"
#include "support.h"
#include "support/allocations.h"
#include "support/cap.h"

#include <stdlib.h>
#include <tecs/ecs/embed.h>

TECS_COMPONENT(Burning, (float, heat), TECS_SPARSE);
TECS_COMPONENT(Door, (bool, open));

static tecs_buffer bytes;

static void spawn_entities(int count)
{
    for (int i = 0; i < count; i++)
        tecs_spawn(world, TECS(Position), TECS(Burning), TECS(Name, .value = "one"));
}

static void spawn_archetypes(int count)
{
    for (int i = 0; i < 5; i++)
        tecs_query_create(world, .include = TECS_TYPES(Position), .changed = TECS_TYPES(Position));
    for (int i = 0; i < count; i++) {
        tecs_value values[16] = {TECS(Position)};
        size_t length = 1;
        for (int bit = 0; bit < 15; bit++)
            if (i >> bit & 1)
                values[length++].type = tecs_type_register(&(tecs_type){.name = (char[]){'A' + bit, 0}});
        tecs_spawn_raw(world, values, length);
    }
}

static void spawn_chain(int count)
{
    tecs_entity parent = tecs_spawn(world, TECS(Transform2D));
    for (int i = 1; i < count; i++)
        parent = tecs_spawn(world, TECS(ChildOf, .target = parent), TECS(RelativeTransform, .x = 1));
    tecs_update(world, 0);
    assert_true(tecs_get(world, parent, Transform2D)->x == count - 1);
}

static size_t bytes_for(void (*spawn)(int count), int count)
{
    reopen_world();
    tecs_buffer_free(&bytes);
    size_t before = live_bytes();
    spawn(count);
    assert_true(tecs_save(world, &bytes, NULL) && tecs_restore(world, bytes.data, bytes.size));
    assert_int_equal(tecs_stats(world).entities, count);
    size_t used = live_bytes() - before;
    tecs_despawn_all(world);
    return used;
}

// Arrays double, so ten times the content takes up to twenty times the memory.
TEST(ten_times_the_world_takes_ten_times_the_memory)
{
    assert_true(bytes_for(spawn_entities, 100000) < 20 * bytes_for(spawn_entities, 10000));
    assert_true(bytes_for(spawn_archetypes, 10000) < 20 * bytes_for(spawn_archetypes, 1000));
    assert_true(bytes_for(spawn_chain, 100000) < 20 * bytes_for(spawn_chain, 10000));
}

static void live_a_while(tecs_world *in, float dt)
{
    (void)dt;
    tecs_entity parent = tecs_spawn(in, TECS(Transform2D), TECS(TTL, .remaining = 0.2F), TECS(Name, .value = "same"));
    for (int i = 0; i < 20; i++) {
        tecs_entity child = tecs_spawn(in, TECS(ChildOf, .target = parent), TECS(RelativeTransform), TECS(Burning));
        tecs_set(in, child, TECS(Health));
    }
}

TEST(a_steady_world_stops_allocating)
{
    tecs_add_system(world, .phase = TECS_UPDATE, .run = live_a_while);
    size_t made = 0;
    for (int frame = 0; frame < 200; frame++) {
        made = frame == 100 ? allocations_made() : made;
        tecs_update(world, 1.0 / 60);
    }
    assert_int_equal(allocations_made(), made);
}

// ---- Snapshots made by hand ----

static void put(uint64_t number, size_t size)
{
    assert_true(tecs_buffer_append(&bytes, &number, size));
}

static void put_text(const char *text)
{
    assert_true(tecs_buffer_append(&bytes, text, strlen(text) + 1));
}

#define PUT_NUMBERS(...) \
    assert_true(tecs_buffer_append(&bytes, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__})))

// Up to the list of states.
static void begin(void)
{
    bytes.size = 0;
    assert_true(tecs_buffer_append(&bytes, "TECSSNAP", 8));
    PUT_NUMBERS(1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
}

// Within 256 MB more than the process has.
static bool restore(void)
{
    memcpy(bytes.data + 12, &(uint64_t){bytes.size}, 8);
    cap_memory(256 << 20);
    bool restored = tecs_restore(world, bytes.data, bytes.size);
    cap_memory(0);
    return restored;
}

TEST(slots_that_take_no_bytes_are_limited)
{
    const uint32_t most = 1 << 22, claims[] = {most, most + 1, (1 << 28) - 1};
    for (int i = 0; i < 3; i++) {
        begin();
        PUT_NUMBERS(0, 0, 0, claims[i] + 1, claims[i], 0, 0, 0, 0, 0, 0);
        if (claims[i] > most)
            assert_refused(restore(), "too many retired ids");
        else
            assert_true(restore() && tecs_spawn(world, TECS(Enemy)) == most + 1);
    }
}

TEST(a_list_cannot_claim_more_than_its_bytes_could_hold)
{
    const uint32_t size = 20 << 20;
    begin();
    PUT_NUMBERS(0, 0, size);
    memset(tecs_buffer_extend(&bytes, size), 0, size);
    assert_refused(restore(), "a list runs past its end");
}

TEST(unknown_states_are_limited_and_forgotten)
{
    tecs_buffer before = {0};
    assert_true(tecs_save(world, &before, NULL));
    begin();
    put(5000, 4);
    for (int i = 0; i < 5000; i++) {
        char name[24];
        snprintf(name, sizeof name, "Level%d", i);
        put_text(name);
    }
    PUT_NUMBERS(0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
    assert_refused(restore(), "more than 4096 states");
    assert_true(tecs_save(world, &bytes, NULL));
    assert_int_equal(bytes.size, before.size);
    tecs_buffer_free(&before);
}

// One entity, whose block has that many columns of Door, each holding 7.
static void write_doors(uint32_t columns)
{
    begin();
    PUT_NUMBERS(0, 0, 1);
    put_text("Door");
    PUT_NUMBERS(1, 1);
    put_text("open");
    put(TECS_FIELD_BOOL, 1);
    PUT_NUMBERS(0, 1, 1, 0, 2, 0, 0, 1, 1, 1, 0, columns);
    for (uint32_t i = 0; i < columns; i++) {
        put(0, 4);
        put(7, 1);
    }
    PUT_NUMBERS(0, 0, 0, 0);
}

TEST(a_bool_is_0_or_1_and_a_column_comes_once)
{
    write_doors(1);
    assert_true(restore());
    assert_memory_equal(tecs_get(world, 1, Door), &(bool){true}, 1);
    write_doors(2);
    assert_refused(restore(), "two columns of one type");
}

// Past the size at which the work is shared between cores.
TEST(large_batches_and_snapshots_keep_every_value)
{
    const size_t count = 300001;
    Health *healths = calloc(count, sizeof *healths);
    tecs_entity *ids = calloc(count, sizeof *ids);
    for (size_t i = 0; healths && i < count; i++)
        healths[i].points = (int)i;
    tecs_spawn_batch(world, count / 2, NULL, TECS(Enemy));
    tecs_despawn_all(world);
    assert_true(tecs_spawn_batch(world, count, ids, TECS_EACH(Health, healths), TECS(Name, .value = "many")));
    assert_true(tecs_save(world, &bytes, NULL));
    reopen_world();
    assert_true(tecs_restore(world, bytes.data, bytes.size));
    for (size_t i = 0; ids && i < count; i++)
        assert_true(tecs_get(world, ids[i], Health)->points == (int)i && *tecs_get(world, ids[i], Name)->value == 'm');
    free(healths);
    free(ids);
}

static tecs_entity crowd[1000];

// Each unit gains and loses effects at random, and so wanders through ever new archetypes.
static void shuffle_effects(tecs_world *in, float dt)
{
    static uint64_t seed;
    (void)dt;
    for (int i = 0; i < 200; i++) {
        uint64_t bits = tecs_hash_word(tecs_hash_word(++seed)) >> 8;
        const tecs_type *effect = tecs_type_register(&(tecs_type){.name = (char[]){'a' + bits % 24, 0}});
        tecs_entity unit = crowd[bits / 24 % COUNT_OF(crowd)];
        if (bits >> 40 & 1)
            tecs_set(in, unit, (tecs_value){.type = effect});
        else
            tecs_remove_raw(in, unit, effect);
    }
}

TEST(empty_archetypes_are_freed)
{
    for (int keeps_memory = 0; keeps_memory < 2; keeps_memory++) {
        reopen_world();
        if (keeps_memory)
            tecs_keep_memory(world);
        tecs_query *all = tecs_query_create(world, .include = TECS_TYPES(Health), .changed = TECS_TYPES(Health));
        for (size_t i = 0; i < COUNT_OF(crowd); i++)
            crowd[i] = tecs_spawn(world, TECS(Health, .points = (int)i));
        tecs_add_system(world, .phase = TECS_UPDATE, .run = shuffle_effects);
        size_t before = live_bytes(), early_peak = 0;
        for (int frame = 0; frame < 600; frame++) {
            tecs_update(world, 0);
            size_t used = live_bytes() - before;
            early_peak = frame < 200 && used > early_peak ? used : early_peak;
            assert_true(used <= early_peak + early_peak / 2);
        }
        assert_in_range(tecs_stats(world).archetypes, 900, 10000); // of some 50,000 that there have been
        assert_int_equal(tecs_query_count(all), COUNT_OF(crowd));
        for (size_t i = 0; i < COUNT_OF(crowd); i++)
            assert_int_equal(tecs_get(world, crowd[i], Health)->points, i);

        tecs_despawn_all(world);
        tecs_compact(world);
        assert_int_equal(tecs_stats(world).archetypes, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(ten_times_the_world_takes_ten_times_the_memory),
        CASE(a_steady_world_stops_allocating),
        CASE(slots_that_take_no_bytes_are_limited),
        CASE(a_list_cannot_claim_more_than_its_bytes_could_hold),
        CASE(unknown_states_are_limited_and_forgotten),
        CASE(a_bool_is_0_or_1_and_a_column_comes_once),
        CASE(empty_archetypes_are_freed),
        CASE(large_batches_and_snapshots_keep_every_value),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    tecs_buffer_free(&bytes);
    return failures;
}
