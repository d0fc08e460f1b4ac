// A world that draws into a headless target, and ways to look at the result.
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#include <tecs/ecs.h>
#include <tecs/gfx.h>

enum {
    WIDTH = 128,
    HEIGHT = 96
};

// Colours are 0xRRGGBBAA.
#define BLACK 0x000000ffU
#define WHITE 0xffffffffU
#define RED 0xff0000ffU
#define GREEN 0x00ff00ffU
#define BLUE 0x0000ffffU
#define GREY 0x808080ffU

// Fresh for each test. The camera makes a world unit a pixel, from the top left.
extern tecs_world *world;
extern tecs_target target;
extern tecs_render_config *pipeline;

int open_context(void **state);
int close_context(void **state);
int open_world(void **state);
int close_world(void **state); // fails if an error was reported and not taken
#define TEST(name) cmocka_unit_test_setup_teardown(name, open_world, close_world)
#define RUN_TESTS(tests) cmocka_run_group_tests(tests, open_context, close_context)

tecs_render_stats frame(void); // of one fixed step
tecs_render_stats frame_of(double dt);
uint32_t pixel(int x, int y); // of the latest frame
uint32_t pixel_of(const tecs_buffer *picture, int width, int x, int y);
int count_of(uint32_t color);
uint64_t picture_hash(void);
int channel(uint32_t color, int index);                // from red
uint32_t rgba(double r, double g, double b, double a); // from 0 to 1

#define assert_near(color, expected, slack) check_color(color, expected, slack, __FILE__, __LINE__)
#define assert_pixel(x, y, expected) assert_near(pixel(x, y), expected, 0)
void check_color(uint32_t color, uint32_t expected, int slack, const char *file, int line);

// Takes the one error that was reported since the last call.
#define assert_error(part) check_error(part, __FILE__, __LINE__)
void check_error(const char *part, const char *file, int line);

tecs_image image_of(const char *name, int width, int height, const uint32_t *colors);
tecs_image solid(uint32_t color, int width, int height);
tecs_image gradient(int width, int height); // whose texels are gradient_at
uint32_t gradient_at(int x, int y);
void write_png(const char *path, uint32_t color, int width, int height);
void write_text(const char *path, const char *text);
void write_font(const char *path);

tecs_entity spawn_box(uint32_t color, float x, float y, int side); // a sprite centred there
void in_phase(tecs_phase phase, tecs_system_fn *run);
uint32_t random_below(uint32_t limit); // seeded for each test
