#include "support.h"

TECS_TAG(LevelState);

static void note_state(tecs_world *in, const void *event, void *user)
{
    (void)in;
    note("%s:%s", (const char *)user, ((const StateEnter *)event)->state);
}

static void furnish(tecs_world *in)
{
    note("furnish");
    tecs_spawn(in, TECS(Enemy), TECS(Disabled));
}

TEST(policies_come_before_their_events)
{
    tecs_observe(world, 0, StateEnter, .call = note_state, .user = "enter");
    tecs_observe(world, 0, StateExit, .call = note_state, .user = "exit");
    tecs_observe(world, 0, StateBlur, .call = note_state, .user = "blur");
    tecs_observe(world, 0, StateFocus, .call = note_state, .user = "focus");
    tecs_create_state(world, .name = "Level", .on_enter.call = furnish, .on_blur.apply = TECS_STATE_PAUSE,
                      .on_focus.apply = TECS_STATE_RESUME);
    tecs_create_state(world, .name = "Menu");
    tecs_add_system(world, .phase = TECS_UPDATE, .run = note_user, .user = "menu", .run_if = tecs_in_state("Menu"));

    tecs_entity lasting = tecs_spawn(world, TECS(Health));
    tecs_push_state(world, "Level");
    tecs_entity hero = tecs_spawn(world, TECS(Health));
    tecs_update(world, 0);
    tecs_push_state(world, "Menu");
    tecs_entity button = tecs_spawn(world, TECS(Health));
    tecs_update(world, 0);
    assert_trail("furnish enter:Level blur:Level enter:Menu menu");
    assert_true(tecs_has(world, hero, LevelState) && tecs_has(world, hero, Paused));
    assert_false(tecs_has(world, lasting, Paused) || tecs_has(world, button, LevelState));

    tecs_pop_state(world);
    assert_trail("exit:Menu focus:Level");
    assert_false(tecs_alive(world, button) || tecs_has(world, hero, Paused));
    assert_string_equal(tecs_peek_state(world), "Level");
    tecs_pop_state(world);
    assert_int_equal(tecs_stats(world).entities, 1);
}

TEST(a_policy_reaches_staged_spawns)
{
    tecs_create_state(world, .name = "Level");
    tecs_defer(world);
    tecs_push_state(world, "Level");
    tecs_spawn(world, TECS(Enemy));
    tecs_pop_state(world);
    tecs_entity after = tecs_spawn(world, TECS(Enemy));
    tecs_commit(world);
    assert_true(tecs_stats(world).entities == 1 && tecs_alive(world, after));
}

TEST(mistakes_are_named)
{
    tecs_create_state(world, .name = "Level");
    assert_refused(tecs_create_state(world, .name = "Level"), "Level already");
    assert_refused(tecs_push_state(world, "Levle"), "no state called Levle");
    assert_refused(tecs_pop_state(world), "empty");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(policies_come_before_their_events),
        CASE(a_policy_reaches_staged_spawns),
        CASE(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
