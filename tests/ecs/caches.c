// The inline calls and the spawn caches remember where things lie. This changes that under them, at random.
#include "base/hash.h"
#include "support.h"

TECS_COMPONENT(Four, (int, value, -4));
TECS_COMPONENT(Eight, (int, value, -8), (float, ballast));
TECS_COMPONENT(Odd, (short, value, -6), (short, second), (short, third));
TECS_COMPONENT(Long, (int, value, -100), TECS_ARRAY(int, ballast, 24));
TECS_TAG(Ghost);

enum {
    PLACES = 200,
    ABSENT = 0
};

typedef struct expected {
    tecs_entity id;
    int four, eight, odd, longer, ghost;
    bool written, in_state;
} expected;

static expected all[PLACES];
static uint64_t seed;
static tecs_query *watcher, *listener;
static const tecs_type *state_tag;
static int entered, spawns_seen, spawns_due;

static uint32_t roll(uint32_t sides)
{
    return (tecs_hash_word(tecs_hash_word(++seed)) >> 8) % sides;
}

static void respawn(expected *it, int number)
{
    tecs_despawn(world, it->id);
    *it = (expected){.eight = number, .written = true, .in_state = tecs_peek_state(world)};
    if (roll(2))
        it->id = tecs_spawn(world, TECS(Eight, .value = number), TECS(Four, .value = it->four = number + 1));
    else
        it->id = tecs_spawn(world, TECS(Eight, .value = number));
    spawns_due += tecs_observed(world, 0, OnSpawn);
}

#define SET_OR_REMOVE(T, field, ...)                                                                 \
    ((it->field = roll(2) ? number : ABSENT) ? (void)tecs_set(world, it->id, TECS(T, ##__VA_ARGS__)) \
                                             : tecs_remove(world, it->id, T))

// Neighbours get the same change, as they do in a game's loop, so that what one finds out serves the next.
static void change_some(void)
{
    uint32_t kind = roll(7);
    for (expected *it = &all[roll(PLACES - 20)], *end = it + roll(20); it < end; it++) {
        int number = 1 + (int)roll(30000);
        if (kind == 0 || !it->id)
            respawn(it, number);
        else if (kind == 1)
            SET_OR_REMOVE(Four, four, .value = number);
        else if (kind == 2)
            SET_OR_REMOVE(Ghost, ghost);
        else if (kind == 3 && seed % 4000 > 3000)
            SET_OR_REMOVE(Odd, odd, .value = (short)number);
        else if (kind == 4 && seed % 4000 > 3000)
            SET_OR_REMOVE(Long, longer, .value = number);
        else if (kind == 5)
            SET_OR_REMOVE(Eight, eight, .value = number), it->written = true;
        else if (it->eight)
            tecs_get_mut(world, it->id, Eight)->value = it->eight = number, it->written = true;
    }
}

static void count_entered(tecs_rows *rows)
{
    entered += rows->count;
}

static void count_spawn(tecs_world *in, const void *event, void *user)
{
    (void)in, (void)event, (void)user;
    spawns_seen++;
}

static void toggle(tecs_query **query, const tecs_query_options *options)
{
    tecs_query *old = *query;
    *query = old ? NULL : tecs_query_create_raw(world, options);
    tecs_query_destroy(old);
}

static void disturb(void)
{
    uint32_t kind = roll(60);
    if (kind == 0)
        toggle(&watcher, &(tecs_query_options){.include = TECS_TYPES(Eight), .changed = TECS_TYPES(Eight)});
    else if (kind == 1)
        toggle(&listener, &(tecs_query_options){.include = TECS_TYPES(Four), .entered = count_entered});
    else if (kind == 2)
        tecs_compact(world);
    else if (kind == 3)
        assert_true(tecs_peek_state(world) ? tecs_pop_state(world) : tecs_push_state(world, "Level"));
    else if (kind == 4 && !tecs_observed(world, 0, OnSpawn))
        tecs_observe(world, 0, OnSpawn, .call = count_spawn);
    else if (kind < 9)
        tecs_clear_observers(world, 0);
}

#define VALUE_OF(T) (tecs_has(world, it->id, T) ? tecs_get(world, it->id, T)->value : ABSENT)

static void check(void)
{
    bool visited[2 * PLACES + 200] = {0};
    tecs_each (rows, watcher)
        for (int i = 0; i < rows->count; i++)
            visited[tecs_slot_of(rows->entities[i])] = true;
    for (expected *it = all; it < all + PLACES; it++) {
        assert_true(VALUE_OF(Four) == it->four && VALUE_OF(Eight) == it->eight);
        assert_true(VALUE_OF(Odd) == it->odd && VALUE_OF(Long) == it->longer);
        assert_int_equal(tecs_has(world, it->id, Ghost), it->ghost != ABSENT);
        assert_int_equal(tecs_get_raw(world, it->id, state_tag) != NULL, it->in_state);
        assert_true(visited[tecs_slot_of(it->id)] || !(watcher && it->written && it->eight));
        it->written = false;
    }
    assert_int_equal(spawns_seen, spawns_due);
}

TEST(what_is_remembered_is_forgotten_in_time)
{
    state_tag = tecs_create_state(world, .name = "Level", .on_exit.apply = TECS_STATE_KEEP);
    for (int round = 0; round < 6000; round++) {
        bool staged = !roll(3);
        if (staged)
            tecs_defer(world);
        for (uint32_t i = roll(4); i--;)
            change_some();
        if (staged)
            tecs_commit(world);
        assert_valid(world);
        check();
        disturb();
        assert_valid(world);
    }
    assert_true(entered > 100 && spawns_seen > 100);
}

TEST(a_spawn_can_copy_from_the_table_that_it_makes_grow)
{
    tecs_entity model = tecs_spawn(world, TECS(Position, .x = 7, .y = 8)), copies[1000];
    for (int i = 0; i < 100; i++)
        copies[i] = tecs_spawn(world, TECS_FROM(Position, tecs_get(world, model, Position)));
    assert_true(tecs_spawn_batch(world, 100, copies + 100, TECS_EACH(Position, tecs_get(world, model, Position))));
    assert_true(tecs_spawn_batch(world, 800, copies + 200, TECS_FROM(Position, tecs_get(world, model, Position))));
    for (int i = 0; i < 1000; i++) {
        assert_near(tecs_get(world, copies[i], Position)->x, 7);
        assert_near(tecs_get(world, copies[i], Position)->y, 8);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {CASE(a_spawn_can_copy_from_the_table_that_it_makes_grow),
                                       CASE(what_is_remembered_is_forgotten_in_time)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
