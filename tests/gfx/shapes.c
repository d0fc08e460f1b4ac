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

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(ellipses_cover_their_area),
        TEST(arcs_cover_their_sweep),
    };
    return RUN_TESTS(tests);
}
