// Bounds on what a frame asks of the driver. llvmpipe forgives many small writes, late links and large targets, and a
// GPU's driver does not.
#include "fixture.h"

#include "support/opengl.h"

static tecs_gl_functions real;
static struct counts {
    int writes, orphanings, links, draws, float_targets;
} counts;

static void count_write(GLenum kind, GLintptr offset, GLsizeiptr size, const void *data)
{
    counts.writes++;
    real.BufferSubData(kind, offset, size, data);
}

static void count_texture_write(GLenum kind, GLint level, GLint x, GLint y, GLsizei width, GLsizei height,
                                GLenum layout, GLenum type, const void *data)
{
    counts.writes++;
    real.TexSubImage2D(kind, level, x, y, width, height, layout, type, data);
}

static void count_orphaning(GLenum kind, GLsizeiptr size, const void *data, GLenum usage)
{
    counts.orphanings += !data;
    real.BufferData(kind, size, data, usage);
}

static void count_link(GLuint program)
{
    counts.links++;
    real.LinkProgram(program);
}

static void count_draw(GLenum mode, GLsizei count, GLenum type, const void *indices)
{
    counts.draws++;
    real.DrawElements(mode, count, type, indices);
}

static void count_texture(GLenum kind, GLint level, GLint format, GLsizei width, GLsizei height, GLint border,
                          GLenum layout, GLenum type, const void *data)
{
    counts.float_targets += type == GL_FLOAT && width > 1024 && height > 1024;
    real.TexImage2D(kind, level, format, width, height, border, layout, type, data);
}

static tecs_render_stats counted_frame(void)
{
    real = tecs_gl;
    counts = (struct counts){0};
    tecs_gl.BufferSubData = count_write;
    tecs_gl.TexSubImage2D = count_texture_write;
    tecs_gl.BufferData = count_orphaning;
    tecs_gl.LinkProgram = count_link;
    tecs_gl.DrawElements = count_draw;
    tecs_gl.TexImage2D = count_texture;
    tecs_render_stats stats = frame();
    tecs_gl = real;
    return stats;
}

enum {
    DOTS = WIDTH * HEIGHT / 2
};

static tecs_entity dots[DOTS];

// One in every other column.
static void spawn_dots(void)
{
    for (int i = 0; i < DOTS; i++) {
        int x = i * 2 % WIDTH, y = i * 2 / WIDTH;
        dots[i] = spawn_box(RED, (float)x + 0.5F, (float)y + 0.5F, 1);
    }
    frame();
}

static void scattered_movers_make_few_writes(void **state)
{
    (void)state;
    spawn_dots();
    static bool shifted[DOTS];
    for (uint32_t rarity = 2; rarity < 2000; rarity *= 3) {
        for (int i = 0; i < DOTS; i++) {
            if (random_below(rarity) == 0) {
                shifted[i] = !shifted[i];
                tecs_get_mut(world, dots[i], Transform2D)->x += shifted[i] ? 1 : -1;
            }
        }
        counted_frame();
        assert_in_range(counts.writes, 1, 24);
        for (int i = 0; i < DOTS; i++) {
            assert_pixel(i * 2 % WIDTH + shifted[i], i * 2 / WIDTH, RED);
            assert_pixel(i * 2 % WIDTH + !shifted[i], i * 2 / WIDTH, BLACK);
        }
    }
}

static void a_few_movers_upload_only_themselves(void **state)
{
    (void)state;
    spawn_dots();
    for (int i = 0; i < DOTS; i += DOTS / 8)
        tecs_get_mut(world, dots[i], Transform2D)->x += 1;
    assert_int_equal(frame().instance_bytes, 8 * sizeof(tecs_vec2));
}

static void whatever_is_rewritten_whole_is_orphaned_first(void **state)
{
    (void)state;
    tecs_spawn(world, TECS(Transform2D), TECS(PointLight2D, .radius = 50));
    spawn_dots();
    frame();
    for (int i = 0; i < DOTS; i++)
        tecs_get_mut(world, dots[i], Transform2D)->y = (float)random_below(HEIGHT);
    if (!counted_frame().compute_culling)
        skip(); // the lists lie in textures
    assert_in_range(counts.writes, 4, 6);
    assert_int_equal(counts.orphanings, counts.writes);
}

static void neighbouring_chunks_are_uploaded_together(void **state)
{
    (void)state;
    TileChunk chunk = {.tile_width = 1, .tile_height = 1, .columns = 1, .tiles = {0, 1}};
    tecs_entity chunks[48];
    for (int i = 0; i < 48; i++)
        chunks[i] =
            tecs_spawn(world, TECS(Transform2D, .x = i % 8 * 16, .y = (i - i % 8) * 2), TECS_FROM(TileChunk, &chunk));
    frame();
    for (int i = 0; i < 48; i++)
        tecs_get_mut(world, chunks[i], TileChunk)->tiles[2] = 1;
    counted_frame();
    assert_in_range(counts.writes, 1, 8);
    assert_int_equal(count_of(WHITE), 96);
}

// Each place has something that none before it has.
static void wander(void)
{
    tecs_material nothing = tecs_material_create(world, "nothing", "void material(inout Surface s) {}");
    const tecs_entity things[] = {
        spawn_box(RED, 0, 0, 8),
        tecs_spawn(world, TECS(Sprite, .image = solid(WHITE, 8, 8)), TECS(Tint, .g = 0.5F)),
        tecs_spawn(world, TECS(Circle, .radius = 9)),
        tecs_spawn(world, TECS(Ellipse2D, .radius_x = 9, .radius_y = 4)),
        tecs_spawn(world, TECS(Sprite, .image = solid(WHITE, 8, 8)), TECS(Occluder2D)),
        tecs_spawn(world, TECS(Sprite, .image = solid(WHITE, 8, 8)), TECS(Unlit)),
        tecs_spawn(world, TECS(Sprite, .image = solid(WHITE, 8, 8)), TECS(Blend, .mode = TECS_BLEND_OVERLAY)),
        tecs_spawn(world, TECS(Sprite, .image = solid(WHITE, 8, 8)), TECS(Material, .id = nothing)),
        tecs_spawn(world, TECS(TileChunk, .tile_width = 8, .tile_height = 8, .columns = 1, .tiles = {0, 1})),
    };
    const int count = sizeof things / sizeof *things;
    for (int i = 0; i < count; i++)
        tecs_set(world, things[i], TECS(Transform2D, .x = (float)i * 5000, .scale_x = 2));
    tecs_camera(world)->x = tecs_camera(world)->y = 0;
    frame();
    frame();
    for (int i = 1; i < count; i++) {
        tecs_camera(world)->x = (float)i * 5000;
        assert_true(counted_frame().quads_drawn);
        assert_int_equal(counts.links, 0);
    }
}

static void wandering_links_no_program(void **state)
{
    (void)state;
    wander();
}

static void wandering_among_lights_links_no_program(void **state)
{
    (void)state;
    for (int i = 0; i < 9; i++) {
        tecs_entity light = tecs_spawn(world, TECS(Transform2D, .x = i * 5000 + 30), TECS(PointLight2D, .radius = 90));
        if (i % 3 == 1)
            tecs_set(world, light, TECS(SpotLight2D));
    }
    wander();
}

static void lights_at_4k_take_one_draw_and_no_float_target(void **state)
{
    (void)state;
    tecs_target large = {.width = 3840, .height = 2160};
    GLuint texture;
    tecs_gl.GenTextures(1, &texture);
    tecs_gl.BindTexture(GL_TEXTURE_2D, texture);
    tecs_gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, large.width, large.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    tecs_gl.GenFramebuffers(1, &large.framebuffer);
    tecs_gl.BindFramebuffer(GL_FRAMEBUFFER, large.framebuffer);
    tecs_gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    tecs_gfx_set_target(world, &large);

    pipeline->ambient_light = (tecs_color){0, 0, 0, 1};
    tecs_spawn(world, TECS(Transform2D), TECS(Rectangle, .width = 600, .height = 600));
    for (int i = 0; i < 40; i++)
        tecs_spawn(world, TECS(Transform2D, .x = WIDTH / 2.0F, .y = HEIGHT / 2.0F),
                   TECS(PointLight2D, .radius = 100, .height = 1000, .intensity = 0.2159F / 40));
    assert_int_equal(counted_frame().lights_drawn, 40);
    assert_in_range(counts.draws, 1, 2);
    assert_int_equal(counts.float_targets, 0);

    tecs_buffer picture = {0};
    assert_true(tecs_gfx_read_pixels(world, &picture));
    assert_near(pixel_of(&picture, large.width, 1920, 1080), GREY, 1);
    assert_near(pixel_of(&picture, large.width, 1920, 1190), BLACK, 0);
    tecs_buffer_free(&picture);
    tecs_gl.DeleteFramebuffers(1, &large.framebuffer);
    tecs_gl.DeleteTextures(1, &texture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(scattered_movers_make_few_writes),
        TEST(a_few_movers_upload_only_themselves),
        TEST(whatever_is_rewritten_whole_is_orphaned_first),
        TEST(neighbouring_chunks_are_uploaded_together),
        TEST(wandering_links_no_program),
        TEST(wandering_among_lights_links_no_program),
        TEST(lights_at_4k_take_one_draw_and_no_float_target),
    };
    return RUN_TESTS(tests);
}
