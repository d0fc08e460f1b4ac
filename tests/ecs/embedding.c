// A host that pulls its callbacks, as Lua does.
#include "support.h"

#include <tecs/ecs/embed.h>

TECS_EVENT(Said, (tecs_string, words));

enum {
    DESPAWNER = 1,
    MOURNER,
    LISTENER,
    COUNTER,
    POLICY
};

static void serve(tecs_call_iterator *iterator);

static void serve_stalled(void)
{
    tecs_call_iterator iterator;
    assert_true(*tecs_stalled(world));
    tecs_calls_begin_waiting(world, &iterator);
    serve(&iterator);
    assert_false(*tecs_stalled(world));
}

static void serve(tecs_call_iterator *iterator)
{
    while (tecs_calls_next(world, iterator)) {
        if (iterator->host_callback == DESPAWNER && tecs_calls_system_passes(world, iterator, 1)) {
            tecs_despawn(world, 1);
            serve_stalled();
            note("system:%d", tecs_alive(world, 1));
            tecs_scope_open(world); // and never closed
        } else if (iterator->host_callback == MOURNER) {
            note("gone:%d", tecs_get(world, ((const OnDespawn *)iterator->event)->entity, Health)->points);
        } else if (iterator->host_callback == LISTENER) {
            note("%s", ((const Said *)iterator->event)->words);
        } else if (iterator->host_callback == COUNTER) {
            note("rows:%d", iterator->rows.count);
        } else if (iterator->host_callback == POLICY) {
            note("in:%s", tecs_peek_state(world));
        }
    }
}

TEST(an_operation_stops_for_the_host_and_goes_on)
{
    tecs_spawn(world, TECS(Health, .points = 1));
    tecs_spawn(world, TECS(Health, .points = 2), TECS(ChildOf, .target = 1));
    tecs_observe(world, 0, OnDespawn, .host_callback = MOURNER);
    tecs_query_create(world, .include = TECS_TYPES(Health), .host_left = COUNTER);
    tecs_add_system(world, .phase = TECS_UPDATE, .host_callback = DESPAWNER, .run_if = tecs_when_host(0));
    tecs_add_system(world, .phase = TECS_UPDATE, .run = note_user, .user = "c");
    tecs_call_iterator iterator;
    assert_true(tecs_calls_begin_update(world, &iterator, 0));
    serve(&iterator);
    assert_trail("gone:2 gone:1 system:0 rows:2 c");
    assert_false(tecs_staging(world));
}

TEST(an_event_outlives_its_sender)
{
    char words[] = "hello";
    tecs_observe(world, 0, Said, .host_callback = LISTENER);
    tecs_emit(world, 0, TECS(Said, .words = words));
    *words = 'j';
    tecs_emit(world, 0, TECS(Said, .words = words));
    serve_stalled();
    assert_trail("hello jello");
}

TEST(a_push_waits_for_the_policy_before_it)
{
    tecs_create_state(world, .name = "A", .on_blur.host_callback = POLICY);
    tecs_create_state(world, .name = "B", .on_enter.host_callback = POLICY);
    tecs_push_state(world, "A");
    tecs_push_state(world, "B");
    serve_stalled();
    assert_trail("in:A in:B");
}

TEST(systems_can_be_skipped_after_an_error)
{
    tecs_add_system(world, .phase = TECS_FIXED_UPDATE, .host_callback = POLICY);
    tecs_add_system(world, .phase = TECS_LAST, .run = note_user, .user = "last");
    tecs_call_iterator iterator;
    assert_true(tecs_calls_begin_update(world, &iterator, 0.1) && tecs_calls_next(world, &iterator));
    tecs_calls_skip_systems(world, &iterator);
    assert_false(tecs_calls_next(world, &iterator) || tecs_time(world)->in_fixed_step || tecs_staging(world));
    assert_trail("");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(an_operation_stops_for_the_host_and_goes_on),
        CASE(an_event_outlives_its_sender),
        CASE(a_push_waits_for_the_policy_before_it),
        CASE(systems_can_be_skipped_after_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
