#include "support.h"
#include "support/allocations.h"

TECS_COMPONENT(Velocity, (float, x), (float, y));

static void spawn_a_million(tecs_world *in)
{
    for (int i = 0; i < 1000000; i++)
        tecs_spawn(in, TECS(Position), TECS(Velocity));
}

TEST(an_entity_with_16_bytes_takes_at_most_44)
{
    for (int staged = 0; staged < 2; staged++) {
        reopen_world();
        size_t before = live_bytes();
        if (staged)
            tecs_add_plugin(world, spawn_a_million);
        else
            spawn_a_million(world);
        print_message("%.1f bytes an entity\n", (double)(live_bytes() - before) / 1e6);
        assert_in_range(live_bytes() - before, 16000000, 44000000);
    }
}

TEST(a_world_holds_17_million_entities)
{
    assert_true(tecs_spawn_batch(world, 17000000, NULL, TECS(Health)));
    tecs_entity last = tecs_spawn(world, TECS(Health, .points = 5));
    tecs_despawn(world, 1);
    assert_true(last == 17000001 && tecs_get(world, last, Health)->points == 5);
    tecs_query *all = tecs_query_create(world, .include = TECS_TYPES(Health));
    assert_int_equal(tecs_query_count(all), 17000000);

    tecs_despawn_batch(all);
    size_t before = live_bytes();
    tecs_compact(world);
    assert_true(before - live_bytes() >= (size_t)17000000 * 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(an_entity_with_16_bytes_takes_at_most_44),
        CASE(a_world_holds_17_million_entities),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
