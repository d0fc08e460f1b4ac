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

static void create_level_and_menu(tecs_state_action on_blur, tecs_state_action on_focus)
{
    tecs_create_state(world, .name = "Level", .on_blur.apply = on_blur, .on_focus.apply = on_focus);
    tecs_create_state(world, .name = "Menu", .on_blur.apply = on_blur, .on_focus.apply = on_focus);
}

static void go_on_in_another_world(tecs_state_action on_blur, tecs_state_action on_focus)
{
    tecs_buffer bytes = {0};
    assert_true(tecs_save(world, &bytes, NULL));
    reopen_world();
    create_level_and_menu(on_blur, on_focus);
    assert_true(tecs_restore(world, bytes.data, bytes.size));
    tecs_buffer_free(&bytes);
}

static void check_that_own_tags_stay(const tecs_type *tag, tecs_state_action on_blur, tecs_state_action on_focus)
{
    create_level_and_menu(on_blur, on_focus);
    tecs_push_state(world, "Level");
    tecs_entity hero = tecs_spawn(world, TECS(Health)), trap = tecs_spawn(world, (tecs_value){.type = tag});
    tecs_push_state(world, "Menu");
    tecs_entity gift = tecs_spawn(world, TECS(Health)), spare = tecs_spawn(world, (tecs_value){.type = tag});
    assert_true(tecs_share_state(world, gift, hero) && tecs_share_state(world, spare, hero));
    assert_true(tecs_get_raw(world, hero, tag) && tecs_get_raw(world, gift, tag));
    go_on_in_another_world(on_blur, on_focus);
    tecs_pop_state(world);
    assert_true(tecs_get_raw(world, trap, tag) && tecs_get_raw(world, spare, tag));
    assert_true(tecs_alive(world, gift) && !tecs_get_raw(world, gift, tag) && !tecs_get_raw(world, hero, tag));

    tecs_set(world, hero, (tecs_value){.type = tag});
    tecs_push_state(world, "Menu");
    tecs_pop_state(world);
    assert_non_null(tecs_get_raw(world, hero, tag));
}

TEST(a_pop_leaves_what_the_game_paused_or_disabled)
{
    check_that_own_tags_stay(TECS_TYPE(Paused), TECS_STATE_PAUSE, TECS_STATE_RESUME);
    reopen_world();
    check_that_own_tags_stay(TECS_TYPE(Disabled), TECS_STATE_DISABLE, TECS_STATE_ENABLE);
}

TEST(a_state_that_never_pauses_resumes_all)
{
    create_level_and_menu(TECS_STATE_KEEP, TECS_STATE_RESUME);
    tecs_push_state(world, "Level");
    tecs_entity hero = tecs_spawn(world, TECS(Paused));
    tecs_push_state(world, "Menu");
    tecs_pop_state(world);
    assert_false(tecs_has(world, hero, Paused));
}

TEST(each_push_of_a_state_has_its_own_entities)
{
    create_level_and_menu(TECS_STATE_PAUSE, TECS_STATE_RESUME);
    tecs_entity buttons[3];
    for (int i = 0; i < 3; i++) {
        tecs_push_state(world, "Menu");
        buttons[i] = tecs_spawn(world, TECS(Health));
    }
    go_on_in_another_world(TECS_STATE_PAUSE, TECS_STATE_RESUME);
    for (int top = 2; top >= 0; top--) {
        assert_int_equal(tecs_stats(world).entities, top + 1);
        for (int i = 0; i <= top; i++)
            assert_true(tecs_alive(world, buttons[i]) && tecs_has(world, buttons[i], Paused) == (i < top));
        tecs_pop_state(world);
    }
    assert_int_equal(tecs_stats(world).entities, 0);
}

TEST(a_menu_that_was_saved_in_format_1_can_be_closed)
{
    create_level_and_menu(TECS_STATE_PAUSE, TECS_STATE_RESUME);
    assert_true(tecs_restore_file(world, TECS_SOURCE_DIR "/tests/ecs/version1_menu.snapshot"));
    tecs_entity hero = tecs_by_key(world, "hero");
    assert_true(tecs_has(world, hero, Paused));
    tecs_pop_state(world);
    assert_true(tecs_alive(world, hero) && !tecs_has(world, hero, Paused));
}

TEST(a_menu_that_was_saved_under_other_policies_can_be_closed)
{
    create_level_and_menu(TECS_STATE_DISABLE, TECS_STATE_ENABLE);
    tecs_push_state(world, "Level");
    tecs_entity walker = tecs_spawn(world, TECS(Transform2D)), hidden = tecs_spawn(world, TECS(Disabled));
    tecs_push_state(world, "Menu");
    tecs_buffer bytes = {0};
    assert_true(tecs_save(world, &bytes, NULL));

    reopen_world();
    create_level_and_menu(TECS_STATE_PAUSE, TECS_STATE_RESUME);
    assert_true(tecs_restore(world, bytes.data, bytes.size));
    assert_true(tecs_has(world, walker, Disabled));
    tecs_pop_state(world);
    assert_true(!tecs_has(world, walker, Disabled) && tecs_has(world, hidden, Disabled));
    tecs_buffer_free(&bytes);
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
        CASE(a_pop_leaves_what_the_game_paused_or_disabled),
        CASE(a_state_that_never_pauses_resumes_all),
        CASE(each_push_of_a_state_has_its_own_entities),
        CASE(a_menu_that_was_saved_in_format_1_can_be_closed),
        CASE(a_menu_that_was_saved_under_other_policies_can_be_closed),
        CASE(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
