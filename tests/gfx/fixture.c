#include "fixture.h"
#include "os/os.h"

#include "base/hash.h"
#include "support/opengl.h"

#include <stdio.h>
#include <stdlib.h>

tecs_world *world;
tecs_target target;
tecs_render_config *pipeline;

static tecs_headless *headless;
static tecs_buffer pixels;
static char last_error[1024];
static int errors;
static uint64_t seed;

int open_context(void **state)
{
    (void)state;
    if (!(headless = tecs_headless_open(WIDTH, HEIGHT)))
        print_error("%s\n", tecs_error());
    return !headless;
}

int close_context(void **state)
{
    (void)state;
    tecs_headless_close(headless);
    tecs_buffer_free(&pixels);
    return 0;
}

static void note_error(tecs_world *from, const char *message, void *user)
{
    (void)from, (void)user;
    snprintf(last_error, sizeof last_error, "%s", message);
    errors++;
}

int open_world(void **state)
{
    (void)state;
    errors = 0;
    seed = 1;
    world = tecs_world_create();
    tecs_on_error(world, note_error, NULL);
    if (!tecs_gfx_install(world, NULL))
        return 1;
    target = tecs_headless_target(headless);
    tecs_gfx_set_target(world, &target);
    pipeline = tecs_pipeline(world);
    tecs_camera(world)->x = WIDTH / 2.0F;
    tecs_camera(world)->y = HEIGHT / 2.0F;
    return 0;
}

int close_world(void **state)
{
    (void)state;
    tecs_world_destroy(world);
    if (errors)
        print_error("unexpected: %s\n", last_error);
    return errors;
}

tecs_render_stats frame_of(double dt)
{
    tecs_update(world, dt);
    assert_true(tecs_gfx_read_pixels(world, &pixels));
    tecs_render_stats stats = tecs_gfx_stats(world);
    assert_int_equal(tecs_gl.GetError(), GL_NO_ERROR);
    return stats;
}

tecs_render_stats frame(void)
{
    return frame_of(tecs_time(world)->timestep);
}

uint32_t pixel_of(const tecs_buffer *picture, int width, int x, int y)
{
    const uint8_t *at = picture->data + ((size_t)y * (size_t)width + (size_t)x) * 4;
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

uint32_t pixel(int x, int y)
{
    return pixel_of(&pixels, WIDTH, x, y);
}

int count_of(uint32_t color)
{
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        count += pixel(i % WIDTH, i / WIDTH) == color;
    return count;
}

uint64_t picture_hash(void)
{
    return tecs_hash(pixels.data, pixels.size);
}

int channel(uint32_t color, int index)
{
    return (int)(color >> (24 - 8 * index) & 0xff);
}

uint32_t rgba(double r, double g, double b, double a)
{
    const double channels[] = {r, g, b, a};
    uint32_t color = 0;
    for (int i = 0; i < 4; i++)
        color = color << 8 | (uint32_t)lround(fmin(fmax(channels[i], 0), 1) * 255);
    return color;
}

void check_color(uint32_t color, uint32_t expected, int slack, const char *file, int line)
{
    for (int i = 0; i < 4; i++) {
        if (abs(channel(color, i) - channel(expected, i)) > slack) {
            print_error("%08x is not within %d of %08x\n", color, slack, expected);
            _fail(file, line);
        }
    }
}

void check_error(const char *part, const char *file, int line)
{
    int count = errors;
    errors = 0;
    if (count != 1 || !strstr(last_error, part)) {
        print_error("wanted one error with \"%s\"; got %d, the last \"%s\"\n", part, count, last_error);
        _fail(file, line);
    }
}

tecs_image image_of(const char *name, int width, int height, const uint32_t *colors)
{
    size_t size = (size_t)width * (size_t)height * 4;
    uint8_t *bytes = test_malloc(size);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)channel(colors[i / 4], (int)(i % 4));
    tecs_image image = tecs_image_upload(world, .name = name, .width = width, .height = height, .pixels = bytes);
    test_free(bytes);
    return image;
}

// Without a colour, it is the gradient.
static tecs_image generated(uint32_t color, int width, int height)
{
    char name[64];
    snprintf(name, sizeof name, "%08x %dx%d", color, width, height);
    if (tecs_image_find(name).id)
        return tecs_image_find(name);
    uint32_t *colors = test_malloc((size_t)width * (size_t)height * sizeof *colors);
    for (int i = 0; i < width * height; i++)
        colors[i] = color ? color : gradient_at(i % width, i / width);
    tecs_image image = image_of(name, width, height, colors);
    test_free(colors);
    return image;
}

tecs_image solid(uint32_t color, int width, int height)
{
    return generated(color, width, height);
}

tecs_image gradient(int width, int height)
{
    return generated(0, width, height);
}

uint32_t gradient_at(int x, int y)
{
    return (uint32_t)(x * 4 & 0xff) << 24 | (uint32_t)(y * 4 & 0xff) << 16 | 0x80ffU;
}

void write_png(const char *path, uint32_t color, int width, int height)
{
    assert_true(tecs_png_write(path, tecs_image_describe(solid(color, width, height)).pixels, width, height));
}

// A copy and not a link, through which another test could overwrite the system's font.
void write_font(const char *path)
{
    tecs_buffer font = {0};
    assert_true(tecs_os_read_file(TECS_FONT, &font) && tecs_os_replace_file(path, font.data, font.size));
    tecs_buffer_free(&font);
}

void write_text(const char *path, const char *text)
{
    remove(path); // which may be a link
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

tecs_entity spawn_box(uint32_t color, float x, float y, int side)
{
    return tecs_spawn(world, TECS(Transform2D, .x = x, .y = y), TECS(Sprite, .image = solid(color, side, side)));
}

void in_phase(tecs_phase phase, tecs_system_fn *run)
{
    assert_non_null(tecs_add_system(world, .phase = phase, .run = run));
}

uint32_t random_below(uint32_t limit)
{
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(seed >> 33) % limit;
}
