// A second view of the scene that the main view draws.
#include "fixture.h"

#include "render/renderer.h"

enum {
    AWAY = 100000 // where the second view looks
};

static tecs_view second;

static tecs_renderer *renderer(void)
{
    return tecs_gfx_of(world, NULL)->renderer;
}

static void aim_second(float x, float zoom)
{
    tecs_projection projection = tecs_projection_of(pipeline, &target, &(Camera){.x = x, .y = 48, .zoom = zoom});
    tecs_view_aim(&second, &projection);
}

static void open_second(void)
{
    frame();
    second = (tecs_view){.scene = &renderer()->scene, .target = &target};
    aim_second(AWAY, 1);
}

// Sorts and culls the second view, as a frame would after the main one.
static tecs_render_stats cull_second(void)
{
    tecs_render_stats stats = {0};
    tecs_cull_bounds bounds = tecs_cull_bounds_of(&second.projection);
    assert_non_null(tecs_renderer_enter(renderer()->gfx));
    assert_true(tecs_view_sort(&second, &(tecs_order_options){.scale = 1}, &stats));
    assert_true(tecs_view_cull(&second, &renderer()->programs, &bounds, &stats));
    assert_true(tecs_view_count_drawn(&second, &stats));
    tecs_renderer_leave(renderer());
    return stats;
}

static uint32_t instance_count(void)
{
    const tecs_scene *scene = &renderer()->scene;
    return scene->instances.count - 1 - scene->free_instances.count;
}

static void each_view_lists_only_its_own_region(void **state)
{
    (void)state;
    spawn_box(RED, 20, 20, 8);
    spawn_box(GREEN, AWAY, 40, 8);
    spawn_box(GREEN, AWAY + 10, 40, 8);
    tecs_entity between = spawn_box(BLUE, AWAY / 2.0F, 40, 8);
    open_second();
    assert_int_equal(frame().quads_drawn, 1);
    assert_int_equal(renderer()->view.draw_list.items.count, 1);
    assert_int_equal(cull_second().quads_drawn, 2);
    assert_int_equal(second.draw_list.items.count, 2);
    assert_pixel(20, 20, RED);

    tecs_get_mut(world, between, Transform2D)->x += 1;
    frame();
    assert_int_equal(instance_count(), 3);

    tecs_view_free(&second);
    frame();
    assert_int_equal(instance_count(), 1);
}

static void a_still_world_uploads_nothing_for_either_view(void **state)
{
    (void)state;
    spawn_box(RED, 20, 20, 8);
    spawn_box(GREEN, AWAY, 40, 8);
    open_second();
    assert_true(frame().instance_bytes > 0);
    assert_true(cull_second().order_bytes > 0);

    uint64_t revision = renderer()->scene.order_revision;
    aim_second(AWAY + 2, 1);
    tecs_render_stats stats = frame();
    assert_int_equal(stats.instance_bytes + stats.order_bytes + stats.grid_bytes + stats.image_bytes, 0);
    assert_int_equal(cull_second().order_bytes, 0);
    assert_int_equal(renderer()->scene.order_revision, revision);
    tecs_view_free(&second);
}

// Its sort key stays the same and it is near throughout, so only the regions tell the difference.
static void a_drawable_moves_from_one_view_to_the_other(void **state)
{
    (void)state;
    tecs_entity box = spawn_box(RED, 20, 20, 8);
    open_second();
    frame();
    assert_int_equal(cull_second().quads_drawn, 0);
    tecs_get_mut(world, box, Transform2D)->x = AWAY;
    assert_int_equal(frame().quads_drawn, 0);
    assert_int_equal(cull_second().quads_drawn, 1);
    tecs_view_free(&second);
}

static void a_view_moves_onto_what_the_other_shows(void **state)
{
    (void)state;
    spawn_box(RED, 20, 20, 8);
    open_second();
    frame();
    assert_int_equal(cull_second().quads_drawn, 0);
    aim_second(20, 2);
    assert_int_equal(frame().instance_bytes, 0);
    assert_int_equal(cull_second().quads_drawn, 1);
    assert_true(renderer()->sync.builder.detail.scale[TECS_SPACE_WORLD] == 2);
    tecs_view_free(&second);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_view_lists_only_its_own_region),
        TEST(a_still_world_uploads_nothing_for_either_view),
        TEST(a_drawable_moves_from_one_view_to_the_other),
        TEST(a_view_moves_onto_what_the_other_shows),
    };
    return RUN_TESTS(tests);
}
