#include "support.h"

TECS_EVENT(Hit, (int, damage, 1));

static void note_hit(tecs_world *in, const void *event, void *user)
{
    (void)in;
    note("%s%d", (const char *)user, ((const Hit *)event)->damage);
}

TEST(an_event_reaches_its_address_alone)
{
    tecs_entity target = tecs_spawn(world, TECS(Enemy));
    tecs_observe(world, 0, Hit, .call = note_hit, .user = "world");
    tecs_observe(world, target, Hit, .call = note_hit, .user = "a");
    tecs_observe(world, target, Hit, .call = note_hit, .user = "b");
    tecs_emit(world, target, TECS(Hit, .damage = 5));
    tecs_emit(world, 0, TECS(Hit));
    assert_trail("a5 b5 world1");

    tecs_despawn(world, target);
    tecs_entity successor = tecs_spawn(world, TECS(Enemy));
    tecs_emit(world, target, TECS(Hit));
    tecs_emit(world, successor, TECS(Hit));
    assert_trail("");
    assert_true(tecs_observed(world, 0, Hit) && !tecs_observed(world, successor, Hit));
    assert_refused(tecs_observe(world, target, Hit, .call = note_hit), "not alive");
}

static char doomed[] = "doomed";

static void meddle(tecs_world *in, const void *event, void *user)
{
    (void)event, (void)user;
    tecs_stop_observing(in, 0, Hit, .call = meddle);
    tecs_stop_observing(in, 0, Hit, .call = note_hit, .user = doomed);
    tecs_observe(in, 0, Hit, .call = note_hit, .user = "new");
    tecs_emit(in, 0, TECS(Hit, .damage = 2));
}

TEST(observers_may_change_observers)
{
    tecs_observe(world, 0, Hit, .call = meddle);
    tecs_observe(world, 0, Hit, .call = note_hit, .user = doomed);
    tecs_observe(world, 0, Hit, .call = note_hit, .user = "old");
    tecs_emit(world, 0, TECS(Hit));
    assert_trail("old2 new2 old1");
    tecs_clear_observers(world, 0);
    assert_false(tecs_observed(world, 0, Hit));
}

static void note_health(tecs_world *in, const void *event, void *user)
{
    note("%s%d", (const char *)user, tecs_get(in, ((const OnSpawn *)event)->entity, Health)->points);
}

static void despawn_it(tecs_world *in, const void *event, void *user)
{
    (void)user;
    tecs_despawn(in, ((const OnSpawn *)event)->entity);
}

TEST(spawns_and_despawns_are_announced_while_readable)
{
    tecs_observe(world, 0, OnSpawn, .call = note_health, .user = "born");
    tecs_observe(world, 0, OnDespawn, .call = despawn_it);
    tecs_observe(world, 0, OnDespawn, .call = note_health, .user = "gone");
    tecs_entity entity = tecs_spawn(world, TECS(Health, .points = 7));
    tecs_observe(world, entity, OnDespawn, .call = note_health, .user = "mine");
    tecs_despawn(world, entity);
    assert_trail("born7 mine7 gone7");

    tecs_observe(world, 0, OnSpawn, .call = despawn_it);
    tecs_spawn_batch(world, 2, NULL, TECS(Health, .points = 1));
    assert_trail("born1 gone1 born1 gone1");
    assert_int_equal(tecs_stats(world).entities, 0);
}

static void count_call(tecs_world *in, const void *event, void *calls)
{
    (void)in, (void)event;
    ++*(int *)calls;
}

// With a search for each, this would take minutes.
TEST(any_of_very_many_observers_is_removed_at_once)
{
    static int calls[300000];
    const int count = sizeof calls / sizeof *calls;
    for (int i = 0; i < count; i++) {
        tecs_observe(world, 0, Enemy, .call = count_call, .user = &calls[i]);
        if (i % 3 == 2)
            tecs_stop_observing(world, 0, Enemy, .call = count_call, .user = &calls[i - 1]);
    }
    tecs_emit(world, 0, TECS(Enemy));
    for (int i = count; i--;)
        tecs_stop_observing(world, 0, Enemy, .call = count_call, .user = &calls[i]);
    assert_false(tecs_observed(world, 0, Enemy));
    for (int i = 0; i < count; i++)
        assert_int_equal(calls[i], i % 3 != 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(an_event_reaches_its_address_alone),
        CASE(observers_may_change_observers),
        CASE(any_of_very_many_observers_is_removed_at_once),
        CASE(spawns_and_despawns_are_announced_while_readable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
