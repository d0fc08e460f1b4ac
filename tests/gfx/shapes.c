// Ellipses, arcs, polygons and meshes.
#include "fixture.h"

#define MIDDLE TECS(Transform2D, .x = 64, .y = 48)

// Of what is white, with each pixel counted by its coverage.
static double area(void)
{
    double sum = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            sum += channel(pixel(x, y), 0) / 255.0;
    return sum;
}

#define assert_area(expected) assert_float_equal(area(), (expected), (expected)*0.01 + 0.5)

static void ellipses_cover_their_area(void **state)
{
    (void)state;
    tecs_entity shape = tecs_spawn(world, MIDDLE, TECS(Ellipse2D, .radius_x = 50, .radius_y = 20));
    frame();
    assert_area(M_PI * 50 * 20);
    assert_pixel(64 + 47, 48, WHITE);
    assert_pixel(64, 48 + 21, BLACK);

    tecs_set(world, shape, TECS(Ellipse2D, .radius_x = 50, .radius_y = 20, .line_width = 3));
    frame();
    assert_area(M_PI * (50 * 20 - 47 * 17));
    assert_pixel(64, 48, BLACK);
}

static void arcs_cover_their_sweep(void **state)
{
    (void)state;
    static const float sweeps[] = {0.02F, 0.5F, (float)M_PI_2, (float)M_PI, 5, 6.27F, 2 * (float)M_PI, 9, -1, 0};
    tecs_entity shape = tecs_spawn(world, MIDDLE);
    for (size_t i = 0; i < sizeof sweeps / sizeof *sweeps; i++) {
        tecs_set(world, shape,
                 TECS(Arc2D, .radius_x = 40, .radius_y = 40, .start_angle = 1, .end_angle = 1 + sweeps[i]));
        frame();
        assert_area(fmin(fabsf(sweeps[i]), 2 * M_PI) * 800);
    }
    tecs_set(world, shape, TECS(Arc2D, .radius_x = 40, .radius_y = 40, .end_angle = (float)M_PI_2, .line_width = 4));
    frame();
    assert_area(M_PI / 4 * (40 * 40 - 36 * 36));
    assert_pixel(64 + 26, 48 + 26, WHITE); // clockwise from the right
    assert_pixel(64 + 26, 48 - 27, BLACK);
}

// A U, whose gap spans x from -10 to 10 above y = 10.
#define U_POINTS                                                                              \
    {                                                                                         \
        {-30, -30}, {-10, -30}, {-10, 10}, {10, 10}, {10, -30}, {30, -30}, {30, 30}, {0, 30}, \
        {                                                                                     \
            -30, 30                                                                           \
        }                                                                                     \
    }

static void a_concave_polygon_is_filled_or_outlined_either_way_round(void **state)
{
    (void)state;
    tecs_entity shape = tecs_spawn(world, MIDDLE, TECS(Polygon2D, .count = 9, .points = U_POINTS));
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        tecs_get_mut(world, shape, Polygon2D)->line_width = 0;
        assert_int_equal(frame().draws, 1);
        assert_area(3600 - 800);
        assert_pixel(64, 48, BLACK);
        assert_pixel(64 - 30, 48, WHITE);

        tecs_get_mut(world, shape, Polygon2D)->line_width = 2;
        frame();
        assert_area(320 * 2 - 4 * 4);
        assert_pixel(64 - 29, 48, WHITE);
        assert_pixel(64 - 28, 48, BLACK);

        Polygon2D *polygon = tecs_get_mut(world, shape, Polygon2D);
        for (int i = 0; i < 9; i++)
            polygon->points[i].x *= -1;
    }
}

// A gap or an overlap between two triangles would show in a translucent one.
static void random_polygons_are_covered_exactly_once(void **state)
{
    (void)state;
    tecs_entity shape = tecs_spawn(world, TECS(Tint, .a = 0.5F));
    pipeline->rough_geometry = true;
    for (int round = 0; round < 20; round++) {
        tecs_vec2 points[100];
        double expected = 0, turn = 2 * M_PI / 100;
        for (int i = 0; i < 100; i++) {
            double radius = 20 + random_below(25);
            points[i] = (tecs_vec2){(float)(cos(i * turn) * radius), (float)(sin(i * turn) * radius)};
        }
        for (int i = 0; i < 100; i++)
            expected += (points[i].x * points[(i + 1) % 100].y - points[i].y * points[(i + 1) % 100].x) / 2;
        tecs_mesh star = tecs_mesh_create(world, "star", points, .count = 100, .mode = TECS_MESH_OUTLINE);
        tecs_set(world, shape, TECS(Transform2D, .x = 64.3F, .y = 48, .rotation = (float)round));
        tecs_set(world, shape, TECS(Polygon2D, .outline = {round % 2 ? star.id : 0}));
        tecs_set(world, shape, TECS(Mesh2D, .mesh = {round % 2 ? 0 : star.id}));
        frame();
        assert_float_equal(WIDTH * HEIGHT - count_of(BLACK), expected, expected * 0.02);
        assert_int_equal(count_of(BLACK) + count_of(pixel(64, 48)), WIDTH * HEIGHT);
    }
}

static void a_polygons_edge_is_a_pixel_soft_at_any_zoom(void **state)
{
    (void)state;
    tecs_spawn(world, MIDDLE, TECS(Polygon2D, .count = 4, .points = {{-4, -4}, {4.0625F, -4}, {4.0625F, 4}, {-4, 4}}));
    frame();
    tecs_camera(world)->zoom = 8;
    frame();
    assert_pixel(64 + 31, 48, WHITE);
    assert_near(pixel(64 + 32, 48), GREY, 3);
    assert_pixel(64 + 33, 48, BLACK);
}

static void a_wrong_polygon_or_mesh_is_reported(void **state)
{
    (void)state;
    tecs_entity shape =
        tecs_spawn(world, MIDDLE, TECS(Polygon2D, .count = 4, .points = {{0, 0}, {9, 9}, {9, 0}, {0, 9}}));
    frame();
    assert_error("two edges of the polygon cross");
    tecs_set(world, shape, TECS(Polygon2D, .points = {{0, 0}, {9, 9}, {9, 0}}));
    frame();
    assert_error("points, but no count");
    tecs_set(world, shape, TECS(Polygon2D, .count = -1));
    frame();
    assert_error("must be from 0 to 32");
    tecs_set(world, shape, TECS(Polygon2D, .count = 3, .points = {{0, 0}, {NAN, 9}, {9, 0}}));
    assert_int_equal(frame().quads_drawn, 0);

    tecs_vec2 points[] = {{0, 0}, {9, 9}, {9, 0}, {INFINITY, 0}};
    assert_false(tecs_mesh_create(world, "wrong", points, .count = 2).id);
    assert_error("\"wrong\": it has 2 points");
    assert_false(tecs_mesh_create(world, "wrong", points, .count = 4, .mode = TECS_MESH_FAN).id);
    assert_error("index 3 is no finite number");
    assert_false(
        tecs_mesh_create(world, "wrong", points, .count = 3, .indices = (uint32_t[]){0, 1, 3}, .index_count = 3).id);
    assert_error("an index is 3");
}

static tecs_mesh square_mesh(float side, const tecs_color *colors)
{
    tecs_vec2 points[] = {{0, 0}, {side, 0}, {0, side}, {side, side}};
    return tecs_mesh_create(world, "square", points, .colors = colors, .count = 4, .mode = TECS_MESH_STRIP);
}

static void a_mesh_has_an_image_and_colours(void **state)
{
    (void)state;
    tecs_entity mesh = tecs_spawn(world, TECS(Transform2D, .x = 10, .y = 10),
                                  TECS(Mesh2D, .mesh = square_mesh(32, NULL), .image = gradient(16, 16)));
    frame();
    for (int i = 0; i < 32 * 32; i++)
        assert_pixel(10 + i % 32, 10 + i / 32, gradient_at(i % 32 / 2, i / 64));
    assert_int_equal(count_of(BLACK), WIDTH * HEIGHT - 32 * 32);

    tecs_get_mut(world, mesh, Mesh2D)->image.id = 0;
    frame();
    square_mesh(41, (tecs_color[]){{1, 0, 0, 1}, {0, 0, 1, 1}, {1, 0, 0, 1}, {0, 0, 1, 1}}); // and the entity follows
    frame();
    assert_near(pixel(30, 30), rgba(0.5, 0, 0.5, 1), 2);
    assert_int_equal(count_of(BLACK), WIDTH * HEIGHT - 41 * 41);
    assert_int_equal(frame().instance_bytes, 0);
}

static void later_triangles_stay_in_front_whichever_came_near_first(void **state)
{
    (void)state;
    tecs_vec2 points[] = {{0, 0}, {40, 0}, {0, 40}, {-2000, 0}, {50, 0}, {0, 50}};
    tecs_color colors[6];
    for (int i = 0; i < 6; i++)
        colors[i] = i < 3 ? (tecs_color){1, 0, 0, 1} : (tecs_color){0, 0, 1, 1};
    tecs_mesh mesh = tecs_mesh_create(world, "two", points, .colors = colors, .count = 6);
    tecs_entity entity =
        tecs_spawn(world, TECS(Transform2D, .x = 1000), TECS(Parallax, .y = 0.5F), TECS(Mesh2D, .mesh = mesh));
    tecs_camera(world)->y = 0;
    assert_int_equal(frame().quads_drawn, 1);
    tecs_get_mut(world, entity, Transform2D)->x = 10;
    assert_int_equal(frame().quads_drawn, 2);
    assert_int_equal(count_of(RED), 0);
}

static void a_snapshot_brings_a_mesh_back(void **state)
{
    (void)state;
    tecs_mesh square = square_mesh(20, NULL);
    tecs_spawn(world, TECS(Mesh2D, .mesh = square));
    tecs_buffer saved = {0};
    assert_true(tecs_save(world, &saved, NULL));
    tecs_mesh_unload(square);
    frame();
    assert_int_equal(count_of(WHITE), 0);
    assert_true(tecs_restore(world, saved.data, saved.size));
    frame();
    assert_int_equal(count_of(WHITE), 400);
    tecs_buffer_free(&saved);
}

static void draw_each_kind(tecs_world *drawn, float dt)
{
    (void)dt;
    tecs_draw(drawn, TECS(Mesh2D, .mesh = square_mesh(10, NULL)));
    tecs_draw(drawn, MIDDLE, TECS(Polygon2D, .count = 9, .points = U_POINTS),
              TECS(ClipBounds, .max_x = 64, .max_y = HEIGHT));
    tecs_draw(drawn, TECS(Transform2D, .x = 110, .y = 20), TECS(Ellipse2D, .radius_x = 10, .radius_y = 5));
}

static void they_work_without_entities(void **state)
{
    (void)state;
    in_phase(TECS_POST_RENDER, draw_each_kind);
    frame();
    assert_area(100 + 1400 + M_PI * 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(ellipses_cover_their_area),
        TEST(arcs_cover_their_sweep),
        TEST(a_concave_polygon_is_filled_or_outlined_either_way_round),
        TEST(random_polygons_are_covered_exactly_once),
        TEST(a_polygons_edge_is_a_pixel_soft_at_any_zoom),
        TEST(a_wrong_polygon_or_mesh_is_reported),
        TEST(a_mesh_has_an_image_and_colours),
        TEST(later_triangles_stay_in_front_whichever_came_near_first),
        TEST(a_snapshot_brings_a_mesh_back),
        TEST(they_work_without_entities),
    };
    return RUN_TESTS(tests);
}
