#include "support.h"

#include <math.h>

static void watch(tecs_phase phase)
{
    tecs_add_system(world, .phase = phase, .run = note_user, .user = (void *)tecs_phase_name(world, phase));
}

static void watch_all_leaves(void)
{
    for (int phase = TECS_POST_SHUTDOWN; phase > TECS_NO_PHASE; phase--)
        if (!strstr(tecs_phase_name(world, phase), "Group"))
            watch(phase);
}

TEST(the_tree_runs_in_order)
{
    watch_all_leaves();
    tecs_startup(world);
    assert_trail("PreStartup Startup PostStartup");
    tecs_update(world, 1.0 / 60);
    assert_trail("First PreUpdate FixedFirst FixedPreUpdate FixedUpdate FixedPostUpdate FixedLast Update PostUpdate "
                 "RenderFirst PreRender Render Draw PostRender RenderLast Last");
    tecs_shutdown(world);
    assert_trail("PreShutdown Shutdown PostShutdown");
}

static void note_dt(tecs_world *in, float dt)
{
    note("%s%.0f", tecs_time(in)->in_fixed_step ? "fixed" : "frame", dt * 600);
}

TEST(the_fixed_group_runs_for_each_whole_step)
{
    tecs_add_system(world, .phase = TECS_FIXED_UPDATE, .run = note_dt);
    tecs_add_system(world, .phase = TECS_UPDATE, .run = note_dt);
    tecs_update(world, 4.0 / 600);
    assert_trail("frame4");
    assert_near(tecs_time(world)->alpha, 0.4);
    tecs_update(world, 21.0 / 600);
    assert_trail("fixed10 fixed10 frame21");
    assert_near(tecs_time(world)->alpha, 0.5);
    tecs_run_phase(world, TECS_FIXED_UPDATE_GROUP, 3.0 / 600);
    assert_trail("fixed3");
    assert_false(tecs_time(world)->in_fixed_step);
}

TEST(rounding_costs_no_step_and_a_stall_is_not_caught_up)
{
    for (int frame = 0; frame < 144 * 100; frame++)
        tecs_update(world, 1.0 / 144);
    assert_int_equal(tecs_time(world)->fixed_steps, 6000);
    tecs_update(world, 5);
    tecs_update(world, 0);
    assert_int_equal(tecs_time(world)->fixed_steps, 6010);
    tecs_update(world, NAN);
    assert_reported("tecs_update: dt");
}

TEST(time_passes_while_the_fixed_group_is_disabled)
{
    watch(TECS_FIXED_UPDATE);
    tecs_disable_phase(world, TECS_FIXED_UPDATE_GROUP);
    tecs_update(world, 5.0 / 60);
    tecs_enable_phase(world, TECS_FIXED_UPDATE_GROUP);
    tecs_update(world, 1.0 / 60);
    assert_trail("FixedUpdate");
}

TEST(run_phase_forces_the_phase_but_not_its_children)
{
    watch(TECS_RENDER_GROUP);
    watch(TECS_PRE_RENDER);
    watch(TECS_RENDER);
    watch(TECS_DRAW);
    tecs_run_phase(world, TECS_RENDER, 0);
    assert_trail("Render Draw");
    tecs_disable_phase(world, TECS_RENDER_GROUP);
    assert_false(tecs_phase_enabled(world, TECS_DRAW));
    tecs_update(world, 0);
    assert_trail("");
    tecs_run_phase(world, TECS_RENDER_GROUP, 0);
    assert_trail("RenderGroup");
    tecs_run_phase(world, TECS_RENDER, 0);
    assert_trail("Render");
    tecs_enable_phase(world, TECS_PRE_RENDER);
    tecs_update(world, 0);
    assert_trail("PreRender");
    tecs_enable_phase(world, TECS_RENDER_GROUP);
    tecs_update(world, 0);
    assert_trail("RenderGroup PreRender Render Draw");
}

TEST(children_may_run_amid_their_parent)
{
    watch(TECS_RENDER);
    watch(TECS_DRAW);
    tecs_add_system(world, .phase = TECS_RENDER, .run = note_user, .user = "begin", .order = -1, .then_children = true);
    tecs_update(world, 0);
    assert_trail("begin Draw Render");
}

TEST(custom_phases_have_a_place_or_none)
{
    watch(TECS_UPDATE);
    watch(TECS_FIXED_LAST);
    tecs_phase loose = tecs_register_phase(world, .name = "Loose");
    watch(loose);
    watch(tecs_register_phase(world, .name = "Early", .before = TECS_UPDATE));
    watch(tecs_register_phase(world, .name = "Late", .after = TECS_UPDATE));
    watch(tecs_register_phase(world, .name = "Physics", .parent = TECS_FIXED_UPDATE_GROUP));
    tecs_update(world, 2.0 / 60);
    assert_trail("FixedLast Physics FixedLast Physics Early Update Late");
    tecs_disable_phase(world, TECS_MAIN_GROUP);
    tecs_update(world, 1.0 / 60);
    tecs_run_phase(world, loose, 0);
    assert_trail("Loose");
    assert_refused(tecs_register_phase(world, .name = "Loose"), "Loose already");
    assert_refused(tecs_run_phase(world, 999, 0), "no phase 999");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(the_tree_runs_in_order),
        CASE(the_fixed_group_runs_for_each_whole_step),
        CASE(rounding_costs_no_step_and_a_stall_is_not_caught_up),
        CASE(time_passes_while_the_fixed_group_is_disabled),
        CASE(run_phase_forces_the_phase_but_not_its_children),
        CASE(children_may_run_amid_their_parent),
        CASE(custom_phases_have_a_place_or_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
