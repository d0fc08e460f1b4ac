// A restored world goes on as the original would have, though it has none of the original's history: its tables are
// smaller, it has met its types in another order, and its entities never had what they have since lost.
#include "base/hash.h"
#include "support.h"

TECS_COMPONENT(Stunned, (int, turns), TECS_SPARSE);
TECS_RELATIONSHIP(OwnedBy, TECS_CASCADE);
TECS_RELATIONSHIP(Aims);

enum {
    MOST = 2000
};

typedef struct player {
    tecs_world *world;
    tecs_query *everyone, *placed;
    uint64_t seed;
    uint64_t seen; // a hash of each id that a loop or a callback has given, in their order
} player;

static uint32_t roll(player *p, uint32_t sides)
{
    return (tecs_hash_word(tecs_hash_word(++p->seed)) >> 8) % sides;
}

static void see(tecs_rows *rows)
{
    player *p = rows->user;
    for (int i = 0; i < rows->count; i++)
        p->seen = tecs_hash_word(p->seen + rows->entities[i]);
}

static void sit_down(player *p, tecs_world *at, bool listening)
{
    *p = (player){.world = at};
    p->everyone = tecs_query_create(at, .user = p);
    p->placed = tecs_query_create(at, .include = TECS_TYPES(Position));
    if (listening)
        tecs_query_create(at, .include = TECS_TYPES(Health), .entered = see, .left = see, .user = p);
}

static tecs_entity anyone(player *p)
{
    static tecs_entity ids[MOST];
    uint32_t count = 0;
    tecs_each (rows, p->everyone)
        for (int i = 0; i < rows->count && count < MOST; i++)
            ids[count++] = rows->entities[i];
    tecs_entity chosen = count ? ids[roll(p, count)] : 0;
    return tecs_alive(p->world, chosen) ? chosen : tecs_spawn(p->world, TECS(Position));
}

static void spawn_some(player *p)
{
    for (uint32_t left = roll(p, 24); left--;) {
        tecs_value values[] = {TECS(Health), TECS(Position), TECS(Enemy)};
        uint32_t first = roll(p, 2);
        tecs_spawn_raw(p->world, values + first, 1 + roll(p, 2));
    }
}

static void spawn_family(player *p)
{
    tecs_entity parent = anyone(p);
    tecs_spawn(p->world, TECS(Health), TECS(OwnedBy, .target = parent));
    tecs_spawn(p->world, TECS(Health), TECS(ChildOf, .target = parent));
}

static void act(player *p)
{
    uint32_t kind = roll(p, 40);
    tecs_entity entity = anyone(p);
    if (kind < 3) {
        spawn_some(p);
    } else if (kind < 5) {
        spawn_family(p);
    } else if (kind < 9) {
        tecs_set(p->world, entity, TECS(Stunned));
        tecs_remove(p->world, kind == 5 ? anyone(p) : entity, Stunned);
    } else if (kind == 9) {
        tecs_entity target = anyone(p);
        tecs_set(p->world, entity, TECS(Aims, .target = target));
    } else if (kind < 14) {
        tecs_set(p->world, entity, TECS(Health));
    } else if (kind < 18) {
        tecs_remove(p->world, entity, Health);
    } else if (kind == 18) {
        tecs_despawn_batch(p->placed);
    } else if (kind == 19) {
        tecs_set_batch(p->placed, TECS(Enemy));
    } else {
        tecs_despawn(p->world, entity);
    }
}

static void play(player *p, uint64_t seed, tecs_buffer *outcome)
{
    p->seed = seed;
    p->seen = 0;
    for (int turn = 0; turn < 6; turn++) {
        uint32_t staged = roll(p, 2) * 8;
        tecs_defer(p->world);
        while (staged--)
            act(p);
        tecs_commit(p->world);
        act(p);
        tecs_each (rows, p->everyone)
            see(rows);
    }
    assert_true(tecs_save(p->world, outcome, NULL));
}

static void play_beside_restored_worlds(bool listening)
{
    player original, restored;
    tecs_buffer saved = {0}, again = {0};
    sit_down(&original, world, listening);
    play(&original, 0, &saved);
    for (uint64_t round = 1; round < 400; round++) {
        sit_down(&restored, tecs_world_create(), listening);
        assert_true(tecs_restore(restored.world, saved.data, saved.size));
        play(&original, round << 32, &saved);
        play(&restored, round << 32, &again);
        assert_int_equal(restored.seen, original.seen);
        assert_int_equal(again.size, saved.size);
        assert_true(!memcmp(again.data, saved.data, saved.size));
        tecs_world_destroy(restored.world);
    }
    tecs_buffer_free(&saved);
    tecs_buffer_free(&again);
}

TEST(a_restored_world_gives_the_same_ids_loops_and_bytes)
{
    play_beside_restored_worlds(false);
}

TEST(a_restored_world_calls_back_in_the_same_order)
{
    play_beside_restored_worlds(true);
}

TEST(a_save_before_the_barrier_has_the_bytes_of_one_after_it)
{
    player p;
    tecs_buffer before = {0}, after = {0};
    sit_down(&p, world, false);
    for (int round = 0; round < 3000; round++) {
        tecs_defer(world);
        for (uint32_t staged = roll(&p, 12); staged--;)
            act(&p);
        assert_true(tecs_save(world, &before, NULL));
        tecs_commit(world);
        assert_true(tecs_save(world, &after, NULL));
        assert_int_equal(before.size, after.size);
        assert_memory_equal(before.data, after.data, after.size);
    }
    tecs_buffer_free(&before);
    tecs_buffer_free(&after);
}

TECS_TAG(Scenery, TECS_DERIVED);

// Makes the same scenery in either order, as a map does when it is edited or restored.
static void make_scenery(tecs_world *in, tecs_entity level, bool reversed)
{
    tecs_entity pieces[5];
    tecs_spawn_batch(in, 5, pieces, TECS(Scenery));
    for (int i = 0; i < 5; i++)
        tecs_set(in, pieces[reversed ? 4 - i : i], TECS(ChildOf, .target = level));
}

TEST(derived_entities_leave_no_trace_in_other_ids)
{
    tecs_buffer saved = {0};
    tecs_entity level = tecs_spawn(world, TECS(Position)), piece = tecs_spawn(world, TECS(Scenery)), later[2][8];
    make_scenery(world, level, false);
    tecs_despawn(world, tecs_spawn(world, TECS(Enemy)));
    assert_true(tecs_save(world, &saved, NULL));
    for (int restored = 0; restored < 2; restored++) {
        if (restored) {
            assert_true(tecs_restore(world, saved.data, saved.size));
            make_scenery(world, level, true);
            tecs_spawn(world, TECS(Scenery));
            assert_false(tecs_alive(world, piece));
        }
        tecs_despawn(world, level);
        tecs_spawn_batch(world, 8, later[restored], TECS(Health));
    }
    assert_memory_equal(later[0], later[1], sizeof later[0]);
    tecs_buffer_free(&saved);
}

int main(void)
{
    const struct CMUnitTest tests[] = {CASE(a_restored_world_gives_the_same_ids_loops_and_bytes),
                                       CASE(a_restored_world_calls_back_in_the_same_order),
                                       CASE(a_save_before_the_barrier_has_the_bytes_of_one_after_it),
                                       CASE(derived_entities_leave_no_trace_in_other_ids)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
