// Order, layers, the camera, and keeping up with a world that changes.
#include "fixture.h"

static Transform2D *place_of(tecs_entity entity)
{
    return tecs_get_mut(world, entity, Transform2D);
}

static uint32_t front(void)
{
    frame();
    return pixel(20, 20);
}

static void layer_then_z_then_bottom_edge_then_age(void **state)
{
    (void)state;
    tecs_entity gone = spawn_box(WHITE, 0, 0, 2), red = spawn_box(RED, 20, 20, 8);
    tecs_despawn(world, gone);
    tecs_entity blue = spawn_box(BLUE, 20, 20, 8); // in the earlier slot
    assert_int_equal(front(), BLUE);
    place_of(red)->y += 0.01F;
    assert_int_equal(front(), RED);
    tecs_set(world, blue, TECS(Sprite, .image = solid(BLUE, 12, 12)));
    assert_int_equal(front(), BLUE);
    place_of(red)->z = 0.001F;
    assert_int_equal(front(), RED);
    *place_of(blue) = (Transform2D){20, 20, -1000, 2, 0, 1, 1};
    assert_int_equal(front(), BLUE);
    pipeline->layers[2].hidden = true;
    assert_int_equal(front(), RED);
}

static void the_parts_of_one_entity_stay_together(void **state)
{
    (void)state;
    tecs_entity button = spawn_box(BLUE, 20, 20, 16);
    frame();
    tecs_set(world, button, TECS(Circle, .radius = 3));
    assert_int_equal(front(), WHITE);
    spawn_box(RED, 20, 20, 12); // its bottom edge is between theirs
    assert_int_equal(front(), WHITE);
    assert_int_equal(count_of(RED), 0);
}

static void sort_modes(void **state)
{
    (void)state;
    spawn_box(RED, 20, 22, 12);
    spawn_box(GREEN, 24, 20, 12);
    spawn_box(BLUE, 20, 20, 12);
    assert_int_equal(front(), RED);
    pipeline->layers[1].sort_mode = TECS_SORT_ISOMETRIC;
    assert_int_equal(front(), GREEN);
    pipeline->layers[1].sort_mode = TECS_SORT_Z;
    assert_int_equal(front(), BLUE);
}

static void spaces_and_parallax(void **state)
{
    (void)state;
    pipeline->virtual_height = HEIGHT / 2.0F;
    pipeline->layers[1].space = TECS_SPACE_SCREEN;
    pipeline->layers[2].space = TECS_SPACE_VIRTUAL;
    pipeline->layers[3].parallax_x = 0.25F;
    *tecs_camera(world) = (Camera){.x = 4000, .zoom = 2};
    place_of(spawn_box(RED, 10, 10, 4))->layer = 1;
    place_of(spawn_box(GREEN, 5, 5, 4))->layer = 2;
    place_of(spawn_box(BLUE, 1002, 2, 4))->layer = 3;
    frame();
    assert_int_equal(count_of(RED), 16);
    assert_int_equal(count_of(GREEN), 64 - 16);
    assert_int_equal(count_of(BLUE), 256);
    assert_pixel(6, 6, GREEN);
    assert_pixel(64, 48, BLUE);
    assert_pixel(79, 63, BLUE);
}

static void the_camera_converts_both_ways(void **state)
{
    (void)state;
    target.density = 2;
    tecs_gfx_set_target(world, &target);
    *tecs_camera(world) = (Camera){.x = 300, .y = -70, .zoom = 1.5F, .rotation = (float)M_PI_2};
    spawn_box(RED, 310, -70, 2);
    frame();
    tecs_vec2 screen = tecs_to_screen(world, 310, -70), back = tecs_to_world(world, screen.x, screen.y);
    assert_float_equal(screen.x, 32, 1e-3);
    assert_float_equal(screen.y, 24 - 15, 1e-3);
    assert_float_equal(back.x, 310, 1e-3);
    assert_float_equal(back.y, -70, 1e-3);
    assert_pixel(64, 18, RED);
    assert_float_equal(tecs_visible_bounds(world).left, 300 - 16, 1e-3);
}

static void the_camera_follows_within_bounds_and_shakes(void **state)
{
    (void)state;
    Camera *camera = tecs_camera(world);
    tecs_entity hero = tecs_spawn(world, TECS(Transform2D, .x = 500, .y = 500), TECS(CameraTarget, .dead_zone_w = 10));
    frame();
    assert_float_equal(camera->x, 500, 0);
    place_of(hero)->x = 530;
    frame();
    assert_float_equal(camera->x, 500 + 20 * (1 - exp(-8 / 60.0)), 1e-3);
    camera->bounds = (tecs_bounds){0, 0, 540, 50};
    frame();
    assert_float_equal(camera->x, 540 - 64, 1e-3);
    assert_float_equal(camera->y, 25, 1e-3);

    float rest = tecs_to_world(world, 64, 48).x;
    tecs_camera_shake(world, 5);
    frame();
    assert_in_range(fabsf(tecs_to_world(world, 64, 48).x - rest) * 100, 1, 800);
    frame_of(1);
    frame();
    assert_float_equal(tecs_to_world(world, 64, 48).x, rest, 1e-3);
}

static void pixel_mode_enlarges_by_whole_numbers_and_scrolls_smoothly(void **state)
{
    (void)state;
    pipeline->pixel_mode = true;
    pipeline->virtual_height = 22; // four times, with bars of 4
    pipeline->background = (tecs_color){0, 0, 1, 1};
    pipeline->layers[2].space = TECS_SPACE_VIRTUAL;
    tecs_spawn(world, TECS(Transform2D, .x = 1.3F, .y = 1), TECS(Sprite, .image = solid(RED, 2, 2)));
    place_of(spawn_box(GREEN, 1, 1, 2))->layer = 2;
    for (int step = 0; step < 8; step++) {
        target.top_down = step % 2;
        tecs_gfx_set_target(world, &target);
        if (step == 4)
            tecs_spawn(world, TECS(Transform2D, .x = -900), TECS(PointLight2D));
        *tecs_camera(world) = (Camera){.x = (float)step / 4, .zoom = 1};
        frame();
        assert_int_equal(count_of(BLACK), WIDTH * 8);
        assert_int_equal(count_of(RED), 64);
        assert_pixel(64 - step, 48, RED);
        assert_pixel(63 - step, 48, BLUE);
        assert_int_equal(count_of(GREEN), 64);
        assert_pixel(0, 4, GREEN);
    }
}

static void walk(tecs_rows *rows)
{
    Transform2D *at = tecs_column_mut(rows, Transform2D);
    at->x += 0.37F;
    at->y -= 0.61F;
}

static int first_red_pixel(void)
{
    int at = 0;
    while (at < WIDTH * HEIGHT && pixel(at % WIDTH, at / WIDTH) != RED)
        at++;
    assert_true(at < WIDTH * HEIGHT);
    return at;
}

static void pixel_mode_keeps_a_followed_sprite_steady(void **state)
{
    (void)state;
    pipeline->pixel_mode = true;
    pipeline->virtual_height = 24;
    tecs_add_system(world, .phase = TECS_FIXED_UPDATE, .each = walk, .include = TECS_TYPES(CameraTarget));
    for (int variant = 0; variant < 4; variant++) {
        *tecs_camera(world) = (Camera){.zoom = variant == 2 ? 2 : 1, .lerp_speed = variant ? 30 : 0};
        tecs_entity hero = tecs_spawn(world, TECS(CameraTarget)), body = hero;
        if (variant == 3)
            body = tecs_spawn(world, TECS(RelativeTransform, .x = 0.3F), TECS(ChildOf, .target = hero));
        tecs_set(world, body, TECS(Sprite, .image = solid(RED, 2 + variant, 3)));
        int settled = 0;
        float left = -INFINITY;
        for (int i = 0; i < 50; i++) {
            frame();
            if (i == 35)
                settled = first_red_pixel();
            if (i > 35)
                assert_int_equal(first_red_pixel(), settled);
            assert_true(tecs_visible_bounds(world).left >= left - 1e-3F);
            left = tecs_visible_bounds(world).left;
        }
        tecs_despawn(world, hero);
        frame();
    }
}

static void pixel_mode_keeps_the_world_still_under_a_resting_camera(void **state)
{
    (void)state;
    pipeline->pixel_mode = true;
    pipeline->virtual_height = 24;
    tecs_add_system(world, .phase = TECS_FIXED_UPDATE, .each = walk, .include = TECS_TYPES(CameraTarget));
    tecs_spawn(world, TECS(CameraTarget, .dead_zone_w = 50), TECS(Sprite, .image = solid(RED, 2, 2)));
    tecs_camera(world)->bounds = (tecs_bounds){-100, 0, 100, 100};
    frame();
    tecs_bounds first = tecs_visible_bounds(world);
    for (int i = 0; i < 10; i++) {
        frame();
        assert_float_equal(tecs_visible_bounds(world).left, first.left, 0);
        assert_float_equal(tecs_visible_bounds(world).top, 0, 0);
    }
}

static void stride(tecs_rows *rows)
{
    Transform2D *at = tecs_column_mut(rows, Transform2D);
    for (int i = 0; i < rows->count; i++)
        at[i].x += 16;
}

static int left_edge(double steps)
{
    frame_of(steps * tecs_time(world)->timestep);
    int x = 0;
    while (x < WIDTH - 1 && pixel(x, 20) != RED)
        x++;
    return x;
}

static void fixed_steps_are_interpolated(void **state)
{
    (void)state;
    tecs_entity box = spawn_box(RED, 2, 20, 4);
    const char *system =
        tecs_add_system(world, .phase = TECS_FIXED_UPDATE, .each = stride, .include = TECS_TYPES(Transform2D));
    assert_int_equal(left_edge(1.25), 4);
    assert_int_equal(left_edge(0.5), 12);
    assert_int_equal(left_edge(0.5), 20);
    tecs_skip_interpolation(world, box);
    assert_int_equal(left_edge(0.25), 32);
    assert_int_equal(left_edge(1), 40);
    pipeline->disable_interpolation = true;
    assert_int_equal(left_edge(0.25), 48);
    pipeline->disable_interpolation = false;
    assert_int_equal(left_edge(0.5), 52);
    tecs_remove_system(world, system);
    assert_int_equal(left_edge(1), 64);
    place_of(box)->x = 102; // outside a step, so at once
    assert_int_equal(left_edge(0.25), 100);
}

static void turn_upright(tecs_rows *rows)
{
    tecs_column_mut(rows, Transform2D)->rotation = 0;
}

static void a_text_that_has_turned_upright_is_sharp(void **state)
{
    (void)state;
    tecs_spawn(world, TECS(Transform2D, .x = 20.4F, .y = 20.4F, .rotation = 1), TECS(Text, .text = "sharp"));
    frame();
    const char *system =
        tecs_add_system(world, .phase = TECS_FIXED_UPDATE, .each = turn_upright, .include = TECS_TYPES(Transform2D));
    frame_of(1.5 * tecs_time(world)->timestep);
    tecs_remove_system(world, system);
    frame();
    uint64_t kept = picture_hash();
    tecs_gfx_release(world, false);
    frame();
    assert_true(picture_hash() == kept);
}

static void a_move_uploads_that_drawable_alone(void **state)
{
    (void)state;
    tecs_entity boxes[3000];
    for (int i = 0; i < 3000; i++)
        boxes[i] = spawn_box(i % 2 ? RED : BLUE, (float)(i % 1000), (float)random_below(90), 4);
    tecs_render_stats stats = frame();
    assert_int_equal(stats.draws, 1);
    assert_in_range(stats.quads_drawn, 3 * 130, 3 * 131);
    place_of(boxes[20])->x += 1;
    place_of(boxes[2900])->x += 1;
    assert_int_equal(frame().instance_bytes, 8);
}

static void what_is_far_away_comes_back_by_any_change(void **state)
{
    (void)state;
    pipeline->layers[2].space = TECS_SPACE_SCREEN;
    pipeline->layers[3].parallax_x = 0;
    const Transform2D away = {-5000, 20, 0, 1, 0, 1, 1};
    const Transform2D back[] = {
        {20, 20, 0, 1, 0, 1, 1}, {-5000, 20, 0, 1, 0, -2000, 1}, {-5000, 20, 0, 1, 1.5708F, 1, 2000}};
    tecs_entity box = spawn_box(RED, 20, 20, 8);
    for (size_t i = 0; i < 3; i++) {
        *place_of(box) = away;
        assert_int_equal(front(), BLACK);
        *place_of(box) = back[i];
        assert_int_equal(front(), RED);
    }

    tecs_camera(world)->x = 9000;
    for (int layer = 2; layer <= 3; layer++) {
        *place_of(box) = back[0];
        assert_int_equal(frame().quads_drawn, 0);
        place_of(box)->layer = layer;
        assert_int_equal(frame().quads_drawn, 1);
    }

    *place_of(box) = away;
    frame();
    tecs_set(world, box, TECS(Tint, .r = 0));
    tecs_set(world, box, TECS(Sprite, .image = solid(WHITE, 8, 8)));
    tecs_entity gone = spawn_box(RED, away.x, away.y, 12);
    frame();
    tecs_despawn(world, gone);
    tecs_camera(world)->x = away.x + 44;
    assert_int_equal(front(), 0x00ffffff);
    assert_int_equal(count_of(RED), 0);
}

static void a_fast_mover_shows_on_its_way_out_of_reach(void **state)
{
    (void)state;
    spawn_box(RED, 2, 20, 4);
    for (int i = 0; i < 15; i++)
        tecs_add_system(world, .phase = TECS_FIXED_UPDATE, .each = stride, .include = TECS_TYPES(Transform2D));
    assert_int_equal(left_edge(1.25), 60);
    assert_int_equal(left_edge(0.25), 120);
}

static void forty_thousand_changes_of_state_keep_their_order(void **state)
{
    (void)state;
    for (int i = 0; i < 40000; i++)
        tecs_set(world, spawn_box(i < 39999 ? RED : BLUE, 20, 20, 2), TECS(Clip, .index = i % 2));
    assert_int_equal(frame().quads_drawn, 40000);
    assert_pixel(20, 20, BLUE);
}

static tecs_value random_look(void *storage)
{
    static const char *const words[] = {"", "a", "seven", "two\nlines"};
    tecs_image image = solid(random_below(8) << 29 | random_below(2) << 23 | 0x40c0, 8, 8);
    TileChunk *chunk = storage;
    switch (random_below(9)) {
    case 0:
        *(Circle *)storage = (Circle){.radius = (float)random_below(9)};
        return TECS_FROM(Circle, storage);
    case 1:
        *(Text *)storage = (Text){.text = words[random_below(4)], .size = 12};
        return TECS_FROM(Text, storage);
    case 2:
        *chunk = (TileChunk){
            .tileset = image, .tile_width = 8, .tile_height = 8, .columns = 1, .cell_height = random_below(2) ? 4 : 8};
        for (uint32_t count = random_below(30); count; count--)
            chunk->tiles[1 + random_below(256)] = 1;
        return TECS_FROM(TileChunk, chunk);
    case 3:
        *(Tint *)storage = (Tint){1, (float)random_below(3) / 2, 1, random_below(2) ? 1 : 0.5F};
        return TECS_FROM(Tint, storage);
    case 4:
        *(Parallax *)storage = (Parallax){.x = (float)random_below(4) / 2, .y = 1};
        return TECS_FROM(Parallax, storage);
    case 5:
        *(DrawOrder *)storage = (DrawOrder){.by = random_below(6)};
        return TECS_FROM(DrawOrder, storage);
    default:
        *(Sprite *)storage = (Sprite){.image = image};
        return TECS_FROM(Sprite, storage);
    }
}

static void change_at_random(tecs_entity *entity)
{
    const tecs_type *removable[] = {TECS_TYPE(Sprite), TECS_TYPE(TileChunk), TECS_TYPE(Text), TECS_TYPE(Disabled),
                                    TECS_TYPE(DrawOrder)};
    TileChunk storage;
    if (!tecs_alive(world, *entity))
        *entity =
            tecs_spawn(world, TECS(Transform2D, .x = (float)random_below(300) - 100, .y = (float)random_below(100)));
    uint32_t choice = random_below(20);
    if (choice == 0)
        tecs_despawn(world, *entity);
    else if (choice == 1)
        tecs_set(world, *entity, TECS(Disabled));
    else if (choice < 6)
        tecs_remove_raw(world, *entity, removable[random_below(5)]);
    else if (choice < 9)
        place_of(*entity)->y += (float)random_below(21) - 10;
    else if (choice < 11)
        place_of(*entity)->x = (float)random_below(400) - 150;
    else if (choice == 11)
        place_of(*entity)->layer = 1 + (int)random_below(2);
    else if (choice == 12)
        place_of(*entity)->scale_y = (float)random_below(4) - 1;
    else
        tecs_set(world, *entity, random_look(&storage));
}

static void any_changes_give_the_picture_of_a_fresh_renderer(void **state)
{
    (void)state;
    tecs_entity entities[80] = {0};
    for (int round = 0; round < 120; round++) {
        for (int step = 0; step < 6; step++) {
            for (uint32_t count = round ? random_below(4) : 60; count; count--)
                change_at_random(&entities[random_below(80)]);
            tecs_camera(world)->x = fmodf(tecs_camera(world)->x + (float)random_below(8), 200);
            frame();
        }
        uint64_t kept = picture_hash();
        assert_true(count_of(BLACK) < WIDTH * HEIGHT);
        tecs_gfx_release(world, false);
        frame();
        assert_true(picture_hash() == kept);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(layer_then_z_then_bottom_edge_then_age),
        TEST(the_parts_of_one_entity_stay_together),
        TEST(sort_modes),
        TEST(spaces_and_parallax),
        TEST(the_camera_converts_both_ways),
        TEST(the_camera_follows_within_bounds_and_shakes),
        TEST(pixel_mode_enlarges_by_whole_numbers_and_scrolls_smoothly),
        TEST(pixel_mode_keeps_a_followed_sprite_steady),
        TEST(pixel_mode_keeps_the_world_still_under_a_resting_camera),
        TEST(fixed_steps_are_interpolated),
        TEST(a_text_that_has_turned_upright_is_sharp),
        TEST(a_move_uploads_that_drawable_alone),
        TEST(what_is_far_away_comes_back_by_any_change),
        TEST(a_fast_mover_shows_on_its_way_out_of_reach),
        TEST(forty_thousand_changes_of_state_keep_their_order),
        TEST(any_changes_give_the_picture_of_a_fresh_renderer),
    };
    return RUN_TESTS(tests);
}
