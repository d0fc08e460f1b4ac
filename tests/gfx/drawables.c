// Sprites, shapes and text, and the components that change how they look.
#include "fixture.h"

static void a_sprite_is_its_region(void **state)
{
    (void)state;
    tecs_spawn(world, TECS(Transform2D, .x = 20, .y = 20),
               TECS(Sprite, .image = gradient(32, 32), .x = 4, .y = 8, .width = 7, .height = 5));
    frame();
    for (int y = 0; y < 5; y++)
        for (int x = 0; x < 7; x++)
            assert_pixel(17 + x, 18 + y, gradient_at(4 + x, 8 + y));
    assert_int_equal(count_of(BLACK), WIDTH * HEIGHT - 35);
}

// A centre that lies just between two texels takes the earlier, as in Tiled.
static void a_scaled_sprite_shows_the_texel_under_each_pixels_centre(void **state)
{
    (void)state;
    static const struct {
        float x, scale;
    } cases[] = {{10, 0.5F},    {10.5F, 1},  {10.25F, 0.375F}, {10.375F, 1.25F},
                 {9.75F, 2.5F}, {60, -0.5F}, {60.25F, -1.5F}};
    tecs_entity sprite = tecs_spawn(world, TECS(Pivot, .x = 0, .y = 0), TECS(Sprite, .image = gradient(16, 16)));
    for (size_t i = 0; i < 2 * sizeof cases / sizeof *cases; i++) {
        float left = cases[i / 2].x, scale = cases[i / 2].scale;
        tecs_set(world, sprite, TECS(Transform2D, .x = left, .scale_x = scale, .scale_y = i % 2 ? fabsf(scale) : 3));
        frame();
        for (int x = 0; x < WIDTH; x++) {
            int texel = (int)floor((x + 0.5 - left) / scale - 0.001);
            assert_int_equal(pixel(x, 0) & 0xff00ffff, texel < 0 || texel > 15 ? BLACK : gradient_at(texel, 0));
        }
    }
}

static void flips_keep_a_sprite_in_place(void **state)
{
    (void)state;
    tecs_entity sprite = tecs_spawn(world, TECS(Transform2D, .x = 10, .y = 10), TECS(Pivot, .x = 0, .y = 0));
    for (int flips = 0; flips < 8; flips++) {
        bool across = flips & 1, down = flips & 2, diagonal = flips & 4;
        tecs_set(world, sprite,
                 TECS(Sprite, .image = gradient(6, 4), .flip_x = across, .flip_y = down, .flip_diagonal = diagonal));
        frame();
        int right = diagonal ? 3 : 5, bottom = diagonal ? 5 : 3;
        assert_pixel(10 + (across ? right : 0), 10 + (down ? bottom : 0), gradient_at(0, 0));
        assert_pixel(10 + (across == diagonal ? right : 0), 10 + (down == diagonal ? 0 : bottom), gradient_at(5, 0));
    }
}

static void rotation_is_clockwise_about_the_pivot(void **state)
{
    (void)state;
    tecs_entity sprite = tecs_spawn(world, TECS(Transform2D, .x = 40, .y = 40), TECS(Pivot, .x = 0, .y = 1),
                                    TECS(Sprite, .image = gradient(8, 4)));
    frame();
    tecs_set(world, sprite, TECS(Transform2D, .x = 40, .y = 40, .rotation = (float)M_PI_2, .scale_x = 2));
    frame();
    assert_pixel(40, 40, gradient_at(0, 3));
    assert_pixel(43, 55, gradient_at(7, 0));
    assert_int_equal(count_of(BLACK), WIDTH * HEIGHT - 64);
}

static void sampling_modes(void **state)
{
    (void)state;
    tecs_image image = image_of("pair", 2, 1, (uint32_t[]){RED, BLUE});
    tecs_entity sprite =
        tecs_spawn(world, TECS(Pivot, .x = 0, .y = 0), TECS(Sprite, .image = image, .x = -1, .width = 6));
    static const uint32_t expected[][6] = {[TECS_CLAMP] = {RED, RED, BLUE, BLUE, BLUE, BLUE},
                                           [TECS_REPEAT] = {BLUE, RED, BLUE, RED, BLUE, RED},
                                           [TECS_MIRROR] = {RED, RED, BLUE, BLUE, RED, RED}};
    for (tecs_address address = TECS_CLAMP; address <= TECS_MIRROR; address++) {
        tecs_image_set_sampling(world, image, TECS_NEAREST, address);
        frame();
        for (int x = 0; x < 6; x++)
            assert_pixel(x, 0, expected[address][x]);
    }
    tecs_image_set_sampling(world, image, TECS_LINEAR, TECS_CLAMP);
    tecs_set(world, sprite, TECS(Sprite, .image = image));
    tecs_get_mut(world, sprite, Transform2D)->scale_x = 10;
    frame();
    assert_pixel(0, 0, RED);
    assert_near(pixel(7, 0), rgba(0.75, 0, 0.25, 1), 2);
    assert_pixel(19, 0, BLUE);
}

static void a_repeating_sprite_follows_parallax(void **state)
{
    (void)state;
    tecs_spawn(world, TECS(Transform2D, .y = 10), TECS(Pivot, .x = 0, .y = 0), TECS(Sprite, .image = gradient(10, 4)),
               TECS(Repeat, .x = true), TECS(Parallax, .x = 0.5F, .origin_x = 64));
    tecs_camera(world)->x = 64 - 10006; // so it lies at -5003, and the screen begins at -10006
    frame();
    for (int x = 0; x < WIDTH; x++)
        assert_pixel(x, 12, gradient_at((x + 7) % 10, 2));
    assert_int_equal(count_of(BLACK), WIDTH * (HEIGHT - 4));
}

static double blended(tecs_blend mode, double below, double above)
{
    double hard = above <= 0.5 ? 2 * below * above : 1 - 2 * (1 - below) * (1 - above);
    double overlay = below <= 0.5 ? 2 * below * above : 1 - 2 * (1 - below) * (1 - above);
    double lifted = below <= 0.25 ? ((16 * below - 12) * below + 4) * below : sqrt(below);
    double soft =
        above <= 0.5 ? below - (1 - 2 * above) * below * (1 - below) : below + (2 * above - 1) * (lifted - below);
    const double results[] = {above,
                              below + above,
                              below * above,
                              below + above - below * above,
                              overlay,
                              fmin(below, above),
                              fmax(below, above),
                              fmin(1, below / (1 - above)),
                              1 - fmin(1, (1 - below) / above),
                              hard,
                              soft,
                              fabs(below - above),
                              below + above - 2 * below * above,
                              below - above};
    return results[mode];
}

static void blend_modes(void **state)
{
    (void)state;
    const uint32_t below = 0x3399ccff, above = 0xcc6633ff;
    spawn_box(below, 20, 20, 20);
    for (int round = 0; round < 2; round++) {
        for (tecs_blend mode = TECS_BLEND_NORMAL; mode <= TECS_BLEND_SUBTRACT; mode++) {
            tecs_entity top = tecs_spawn(world, TECS(Transform2D, .x = 20, .y = 20, .z = 1), TECS(Blend, .mode = mode),
                                         TECS(Sprite, .image = solid(above, 4, 4)), TECS(Tint, .a = 0.5F));
            assert_int_equal(frame().lit, round);
            double mixed[3];
            for (int i = 0; i < 3; i++)
                mixed[i] =
                    (channel(below, i) / 255.0 + blended(mode, channel(below, i) / 255.0, channel(above, i) / 255.0)) /
                    2;
            assert_near(pixel(20, 20), rgba(mixed[0], mixed[1], mixed[2], 1), 2);
            tecs_despawn(world, top);
        }
        tecs_spawn(world, TECS(Transform2D, .x = -900), TECS(PointLight2D)); // again, by way of the G-buffer
    }
}

static void overlapping_drawables_of_one_blend_mode_see_each_other(void **state)
{
    (void)state;
    target.top_down = false;
    tecs_gfx_set_target(world, &target);
    for (int i = 0; i < 2; i++)
        tecs_set(world, spawn_box(WHITE, 20 + (float)i * 4, 20, 8), TECS(Blend, .mode = TECS_BLEND_DIFFERENCE));
    frame();
    assert_pixel(17, 20, WHITE);
    assert_pixel(22, 20, BLACK);
    assert_pixel(26, 20, WHITE);
}

static double coverage(void)
{
    double sum = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        sum += channel(pixel(i % WIDTH, i / WIDTH), 0) / 255.0;
    return sum;
}

static void check_area(tecs_value shape, double area)
{
    tecs_despawn_all(world);
    tecs_entity entity = tecs_spawn(world, TECS(Transform2D, .x = 60.3F, .y = 45.6F, .rotation = 0.4F), shape);
    frame();
    assert_float_equal(coverage(), area, area / 50);
    tecs_get_mut(world, entity, Transform2D)->scale_x = 1.5F;
    frame();
    assert_float_equal(coverage(), area * 1.5, area / 30);
}

static void shapes_cover_their_area(void **state)
{
    (void)state;
    check_area(TECS(Circle, .radius = 20), M_PI * 400);
    check_area(TECS(Circle, .radius = 20, .line_width = 3), M_PI * (400 - 289));
    check_area(TECS(Rectangle, .width = 40, .height = 30), 1200);
    check_area(TECS(Rectangle, .width = 40, .height = 30, .line_width = 2), 1200 - 36 * 26);
    check_area(TECS(Rectangle, .width = 40, .height = 30, .corner_radius = 10), 1200 - (4 - M_PI) * 100);
    check_area(TECS(Line, .x1 = -18, .y1 = 24, .x2 = 18, .y2 = -24, .width = 3), 180);
    check_area(TECS(Line, .x1 = -30, .x2 = 30, .width = 0.5F), 30);
}

static void edges_are_antialiased_unless_rough(void **state)
{
    (void)state;
    tecs_spawn(world, TECS(Transform2D, .x = 20.25F, .y = 20), TECS(Rectangle, .width = 10, .height = 10));
    frame();
    assert_near(pixel(15, 20), rgba(0.75, 0.75, 0.75, 1), 2);
    assert_near(pixel(25, 20), rgba(0.25, 0.25, 0.25, 1), 2);
    assert_int_equal(count_of(WHITE), 90);
    pipeline->rough_geometry = true;
    frame();
    assert_int_equal(count_of(WHITE), 100);
    assert_int_equal(count_of(BLACK), WIDTH * HEIGHT - 100);
}

static tecs_bounds ink(void)
{
    tecs_bounds box = {WIDTH, HEIGHT, 0, 0};
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (pixel(x, y) != BLACK)
                box = (tecs_bounds){fminf(box.left, x), fminf(box.top, y), fmaxf(box.right, x + 1),
                                    fmaxf(box.bottom, y + 1)};
    return box;
}

static void text_wraps_and_aligns(void **state)
{
    (void)state;
    Text text = {.text = "HHH HH\nH", .size = 20, .wrap_width = 60};
    tecs_text_size size = tecs_text_measure(&text);
    assert_int_equal(size.lines, 3);
    assert_float_equal(size.height, 3 * 20 * 2384 / 2048.0, 0.01); // the font's own measures
    assert_float_equal(tecs_text_measure(&(Text){.text = "H\xc3\xa9", .size = 20}).width, 20 * (1540 + 1260) / 2048.0,
                       0.01);

    tecs_entity label = tecs_spawn(world, TECS(Transform2D, .x = 10, .y = 10), TECS_FROM(Text, &text));
    frame();
    assert_float_equal(ink().left, 12, 1);
    assert_float_equal(ink().right, 53, 1);
    assert_float_equal(ink().bottom, 10 + 2 * 23.3 + 18.6, 1);
    assert_true(count_of(WHITE) > 100);
    tecs_get_mut(world, label, Text)->align = TECS_ALIGN_RIGHT;
    frame();
    assert_float_equal(ink().right, 68, 1);
    tecs_set(world, label, TECS(Text, .text = "\xff\xe2\x82")); // broken UTF-8 shows as replacement characters
    assert_int_equal(frame().quads_drawn, 2);
}

static void text_is_drawn_anew_for_the_zoom(void **state)
{
    (void)state;
    tecs_entity label =
        tecs_spawn(world, TECS(Transform2D, .x = 64, .y = 48), TECS(Pivot), TECS(Text, .text = "Ag", .size = 48));
    frame();
    uint64_t large = picture_hash();
    tecs_get_mut(world, label, Text)->size = 12;
    frame();
    assert_true(picture_hash() != large);
    tecs_camera(world)->zoom = 4;
    frame();
    assert_true(picture_hash() == large);
}

static void clips_hold_every_kind(void **state)
{
    (void)state;
    const tecs_value kinds[] = {TECS(Sprite, .image = solid(WHITE, 64, 64)), TECS(Circle, .radius = 40),
                                TECS(Text, .text = "\xe2\x96\x88", .size = 80),
                                TECS(TileChunk, .tileset = solid(WHITE, 32, 32), .tiles = {0, 1})};
    tecs_set_clip(world, 7, &(tecs_bounds){25, 30, 35, 35});
    for (size_t i = 0; i < 4; i++) {
        target.top_down = i % 2;
        tecs_gfx_set_target(world, &target);
        tecs_despawn_all(world);
        tecs_spawn(world, TECS(Transform2D, .x = 20, .y = 20), kinds[i], TECS(Clip, .index = 7),
                   TECS(Tint, .r = 0, .g = 0));
        frame();
        assert_pixel(25, 30, BLUE);
        assert_int_equal(count_of(BLUE), 50);
    }
    tecs_set_clip(world, 7, NULL);
    frame();
    assert_int_equal(count_of(BLUE), 32 * 32);
    assert_false(tecs_set_clip(world, 0, NULL));
    assert_error("from 1 to 255");
}

static void a_material_gets_its_parameters_exactly(void **state)
{
    (void)state;
    tecs_material exact = tecs_material_create(world, "exact",
                                               "void material(inout Surface s) { s.color.rgb = s.params == vec4(15, 3, "
                                               "0.1, 1234567) ? vec3(0, 1, 0) : vec3(1, 0, 0); }");
    for (int i = 0; i < 20; i++)
        tecs_spawn(world, TECS(Transform2D, .x = 6.3F * i, .y = 4.7F * i, .rotation = i % 2 * 0.3F * i),
                   TECS(Rectangle, .width = 9.1F * i, .height = 7),
                   TECS(Material, .id = exact, .p0 = 15, .p1 = 3, .p2 = 0.1F, .p3 = 1234567));
    frame();
    assert_true(count_of(GREEN) > 1000);
    assert_int_equal(count_of(RED), 0);
}

static void materials_work_on_every_kind(void **state)
{
    (void)state;
    tecs_material stripes = tecs_material_create(
        world, "stripes",
        "void material(inout Surface s) { s.color.rgb = s.world.x < 30.0 ? s.params.rgb : vec3(0, 0, 1); }");
    const tecs_value kinds[] = {TECS(Sprite, .image = solid(WHITE, 64, 64)), TECS(Circle, .radius = 40),
                                TECS(Text, .text = "\xe2\x96\x88", .size = 80),
                                TECS(TileChunk, .tileset = solid(WHITE, 32, 32), .tiles = {0, 1})};
    for (size_t i = 0; i < 4; i++) {
        tecs_despawn_all(world);
        tecs_spawn(world, TECS(Transform2D, .x = 20, .y = 20), kinds[i], TECS(Material, .id = stripes, .p1 = 1));
        frame();
        assert_pixel(29, 30, GREEN);
        assert_pixel(30, 30, BLUE);
        assert_pixel(120, 90, BLACK);
    }
}

static void draw_between(tecs_world *drawn, float dt)
{
    (void)dt;
    tecs_draw(drawn, TECS(Transform2D, .x = 20, .y = 22), TECS(Rectangle, .width = 8, .height = 8),
              TECS(Tint, .r = 0, .b = 0));
}

static void the_draw_phase_is_sorted_and_lit_among_entities(void **state)
{
    (void)state;
    spawn_box(BLUE, 20, 24, 8);
    spawn_box(RED, 20, 20, 8);
    const char *system = tecs_add_system(world, .phase = TECS_DRAW, .run = draw_between);
    frame();
    assert_pixel(20, 17, RED);
    assert_pixel(20, 19, GREEN);
    assert_pixel(20, 21, BLUE);
    pipeline->ambient_light = (tecs_color){0, 0, 0, 1};
    assert_int_equal(frame().instance_bytes, 0);
    assert_pixel(20, 19, BLACK);
    pipeline->ambient_light = (tecs_color){1, 1, 1, 1};
    tecs_remove_system(world, system);
    frame();
    assert_pixel(20, 19, RED);
}

static void draw_on_top(tecs_world *drawn, float dt)
{
    (void)dt;
    const char *code = "void material(inout Surface s) { s.color = image(s.uv + vec2(0, s.params.x) / s.size).bgra; }";
    tecs_draw(drawn, TECS(Transform2D, .x = 10, .y = 12, .z = 5), TECS(Sprite, .image = solid(GREEN, 4, 4)));
    tecs_draw(drawn, TECS(Transform2D, .x = 10, .y = 10), TECS(Sprite, .image = solid(RED, 4, 4)));
    tecs_draw_effect(drawn, .id = tecs_material_create(drawn, "shift", code), .p0 = 2);
    tecs_draw(drawn, TECS(Transform2D, .x = 30, .y = 10), TECS(Sprite, .image = solid(RED, 4, 4)));
}

static void post_render_draws_on_top_unlit_and_in_call_order(void **state)
{
    (void)state;
    pipeline->ambient_light = (tecs_color){0, 0, 0, 1};
    tecs_camera(world)->zoom = 3;
    in_phase(TECS_POST_RENDER, draw_on_top);
    for (int top_down = 0; top_down < 2; top_down++) {
        target.top_down = top_down;
        tecs_gfx_set_target(world, &target);
        frame();
        assert_pixel(10, 6, BLUE);
        assert_pixel(10, 9, BLUE);
        assert_pixel(10, 10, GREEN);
        assert_pixel(30, 11, RED);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_sprite_is_its_region),
        TEST(a_scaled_sprite_shows_the_texel_under_each_pixels_centre),
        TEST(flips_keep_a_sprite_in_place),
        TEST(rotation_is_clockwise_about_the_pivot),
        TEST(sampling_modes),
        TEST(a_repeating_sprite_follows_parallax),
        TEST(blend_modes),
        TEST(overlapping_drawables_of_one_blend_mode_see_each_other),
        TEST(shapes_cover_their_area),
        TEST(edges_are_antialiased_unless_rough),
        TEST(text_wraps_and_aligns),
        TEST(text_is_drawn_anew_for_the_zoom),
        TEST(clips_hold_every_kind),
        TEST(a_material_gets_its_parameters_exactly),
        TEST(materials_work_on_every_kind),
        TEST(the_draw_phase_is_sorted_and_lit_among_entities),
        TEST(post_render_draws_on_top_unlit_and_in_call_order),
    };
    return RUN_TESTS(tests);
}
