// What hosts and tools use: pictures, a shared context, and a canvas of their own.
#include "fixture.h"

#include "render/renderer.h"

#include "support/opengl.h"

#include <stdlib.h>

static void a_picture_may_be_larger_than_any_texture(void **state)
{
    (void)state;
    GLint largest;
    tecs_gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    const int width = largest + 100;
    pipeline->ambient_light = (tecs_color){0, 0, 0, 1};
    tecs_spawn(world, TECS(Pivot, .x = 0, .y = 0), TECS(Sprite, .image = gradient(7, 1)), TECS(Repeat, .x = true),
               TECS(Parallax, .x = 0.3F, .y = 0.3F));
    spawn_box(0xc8643280, 0, 2, 2);
    tecs_buffer picture = {0};
    assert_true(tecs_gfx_picture(world, &(tecs_picture){-14, -1, 2, width, 8}, &picture));
    for (int x = 0; x < width; x++)
        assert_int_equal(pixel_of(&picture, width, x, 3), gradient_at(x / 2 % 7, 0));
    assert_int_equal(pixel_of(&picture, width, 28, 0), 0);
    assert_near(pixel_of(&picture, width, 28, 6), 0xc8643280, 1);

    assert_true(tecs_gfx_picture(world, &(tecs_picture){0, -1500, 1, 3, 1501}, &picture));
    assert_int_equal(pixel_of(&picture, 3, 2, 1500), gradient_at(2, 0));
    assert_false(tecs_gfx_picture(world, &(tecs_picture){0, 0, 1, 100000, 100000}, &picture));
    assert_error("100000x100000");
    tecs_buffer_free(&picture);
}

static void multiplying_onto_nothing_keeps_the_colour(void **state)
{
    (void)state;
    tecs_set(world, spawn_box(GREY, 0, 0, 2), TECS(Blend, .mode = TECS_BLEND_MULTIPLY));
    tecs_buffer picture = {0};
    assert_true(tecs_gfx_picture(world, &(tecs_picture){0, 0, 1, 1, 1}, &picture));
    assert_int_equal(pixel_of(&picture, 1, 0, 0), GREY);
    tecs_buffer_free(&picture);
}

static void tileds_tint_whitens_translucent_pixels(void **state)
{
    (void)state;
    tecs_entity box = spawn_box(0xc864327f, 0, 0, 2);
    tecs_set(world, box, TECS(Tint, .g = 128 / 255.0F, .b = 128 / 255.0F));
    tecs_buffer picture = {0};
    assert_true(tecs_gfx_picture(world, &(tecs_picture){0, 0, 1, 1, 1}, &picture));
    assert_near(pixel_of(&picture, 1, 0, 0), 0xc832197f, 2);
    tecs_set(world, box, TECS(TiledTint));
    assert_true(tecs_gfx_picture(world, &(tecs_picture){0, 0, 1, 1, 1}, &picture));
    assert_near(pixel_of(&picture, 1, 0, 0), 0xe5584c7f, 2); // as tmxrasterizer draws it
    tecs_buffer_free(&picture);
}

static void a_screenshot_reads_back(void **state)
{
    (void)state;
    target.top_down = false;
    tecs_gfx_set_target(world, &target);
    spawn_box(RED, 1, 1, 2);
    frame();
    assert_true(tecs_gfx_screenshot(world, "shot.png"));
    tecs_image_info shot = tecs_image_describe(tecs_image_load(world, "shot.png"));
    assert_int_equal(shot.width, WIDTH);
    assert_memory_equal(shot.pixels + 4, "\xff\0\0\xff\0\0\0\xff", 8);
    assert_false(tecs_gfx_screenshot(world, "no/such/folder.png"));
    assert_error("no/such/folder.png");
}

static GLint integer(GLenum name)
{
    GLint values[4];
    tecs_gl.GetIntegerv(name, values);
    return values[0];
}

static void a_shared_target_keeps_its_pixels_and_its_state(void **state)
{
    (void)state;
    target.shared = true;
    tecs_gfx_set_target(world, &target);
    spawn_box(RED, 20, 20, 8);
    GLuint buffer;
    tecs_gl.GenBuffers(1, &buffer);
    for (int lit = 0; lit < 2; lit++) {
        tecs_gl.BindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
        tecs_gl.ClearBufferfv(GL_COLOR, 0, (float[]){0, 0, 1, 1});
        tecs_gl.BindFramebuffer(GL_FRAMEBUFFER, 0);
        tecs_gl.BindVertexArray(0);
        tecs_gl.UseProgram(0);
        tecs_gl.Enable(GL_CULL_FACE);
        tecs_gl.Enable(GL_RASTERIZER_DISCARD);
        tecs_gl.BindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
        tecs_gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
        tecs_gl.Enable(GL_SCISSOR_TEST);
        tecs_gl.Scissor(3, 3, 1, 1);
        GL_FUNCTION(BlendFunc)(GL_SRC_COLOR, GL_ZERO);
        tecs_gl.ActiveTexture(GL_TEXTURE0);
        tecs_gl.BindSampler(0, 0);
        assert_int_equal(frame().lit, lit);
        assert_int_equal(count_of(RED), 64);
        assert_int_equal(count_of(BLUE), WIDTH * HEIGHT - 64);
        assert_true(tecs_gl.IsEnabled(GL_CULL_FACE) && tecs_gl.IsEnabled(GL_SCISSOR_TEST));
        assert_int_equal(integer(GL_SCISSOR_BOX), 3);
        assert_int_equal(integer(GL_BLEND_SRC_RGB), GL_SRC_COLOR);
        assert_int_equal(integer(GL_CURRENT_PROGRAM) | integer(GL_VERTEX_ARRAY_BINDING) | integer(GL_SAMPLER_BINDING) |
                             integer(GL_DRAW_FRAMEBUFFER_BINDING),
                         0);
        assert_int_equal(integer(GL_PIXEL_UNPACK_BUFFER_BINDING), buffer);
        tecs_gl.Disable(GL_SCISSOR_TEST);
        tecs_gl.Disable(GL_RASTERIZER_DISCARD);
        tecs_spawn(world, TECS(Transform2D, .x = -900), TECS(PointLight2D));
    }
    tecs_gl.DeleteBuffers(1, &buffer);
}

static void draw_effect(tecs_world *from, float dt)
{
    (void)dt;
    tecs_draw_effect(from, .id = tecs_material_create(from, "swap",
                                                      "void material(inout Surface s) { s.color.rgb = s.color.brg; }"));
}

static void a_multisampled_target_can_be_read(void **state)
{
    (void)state;
    GLuint samples;
    GL_FUNCTION(GenRenderbuffers)(1, &samples);
    GL_FUNCTION(BindRenderbuffer)(GL_RENDERBUFFER, samples);
    GL_FUNCTION(RenderbufferStorageMultisample)(GL_RENDERBUFFER, 4, GL_RGBA8, WIDTH, HEIGHT);
    tecs_gl.GenFramebuffers(1, &target.framebuffer);
    tecs_gl.BindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    GL_FUNCTION(FramebufferRenderbuffer)(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, samples);
    tecs_gfx_set_target(world, &target);
    tecs_set_clip(world, 1, &(tecs_bounds){0, 0, 20, HEIGHT});
    spawn_box(WHITE, 20, 20, 8);
    tecs_set(world, spawn_box(WHITE, 20, 20, 8), TECS(Clip, .index = 1));
    tecs_set(world, spawn_box(0x00ffffff, 20, 20, 8), TECS(Blend, .mode = TECS_BLEND_DIFFERENCE));
    frame();
    assert_int_equal(count_of(RED), 64);
    in_phase(TECS_POST_RENDER, draw_effect);
    frame();
    assert_int_equal(count_of(GREEN), 64);
    tecs_gl.DeleteFramebuffers(1, &target.framebuffer);
    GL_FUNCTION(DeleteRenderbuffers)(1, &samples);
}

static void the_least_that_opengl_promises_is_enough_or_is_reported(void **state)
{
    (void)state;
    frame();
    tecs_device *device = tecs_gfx_of(world, NULL)->renderer->device;
    device->largest_texture = 1024;
    device->most_texels = 65536;
    for (int i = 0; i < 13000; i++)
        spawn_box(RED, 20, 20, 2);
    assert_int_equal(frame().quads_drawn, 13000);
    if (device->compute) {
        device->largest_storage = 13000 * sizeof(uint32_t);
        spawn_box(RED, 20, 20, 2);
        frame();
        assert_error("52000 bytes");
    }
    for (int i = 0; i < 200; i++)
        spawn_box(RED, 20, 20, 2);
    frame();
    assert_error("1048576 bytes");
}

// Otherwise the runs that tecs_test_again adds could pass on the usual driver, and prove nothing.
static void the_driver_is_the_one_that_was_asked_for(void **state)
{
    (void)state;
    const char *version = (const char *)tecs_gl.GetString(GL_VERSION);
    assert_int_equal(strstr(version, "OpenGL ES") != NULL, getenv("TECS_GL_ES") != NULL);
    if (getenv("MESA_GLES_VERSION_OVERRIDE") && strstr(version, "Mesa"))
        assert_non_null(strstr(version, "OpenGL ES 3.0"));
    if (getenv("TECS_GL_AS_HARDWARE"))
        assert_false(tecs_gl_is_software());
    if (getenv("MESA_GL_VERSION_OVERRIDE") && strstr(version, "Mesa")) {
        assert_false(tecs_gl_has_core_compute());
        spawn_box(RED, 20, 20, 8);
        assert_int_equal(frame().compute_culling, getenv("MESA_EXTENSION_OVERRIDE") == NULL);
        assert_int_equal(count_of(RED), 64);
    }
}

static void APIENTRY compile_nothing(GLuint shader)
{
    (void)shader;
}

static void compute_extensions_count_only_if_the_compiler_takes_them(void **state)
{
    (void)state;
    PFNGLCOMPILESHADERPROC compile = tecs_gl.CompileShader;
    tecs_gl.CompileShader = compile_nothing;
    bool has_compute = tecs_gl_has_compute();
    tecs_gl.CompileShader = compile;
    assert_int_equal(has_compute, tecs_gl_has_core_compute());
}

static void *address_of_all_but_one(const char *name)
{
    return strcmp(name, "glBindSampler") == 0 ? NULL : tecs_gl.address_of(name);
}

static void a_driver_that_lacks_a_function_is_refused(void **state)
{
    (void)state;
    assert_false(tecs_gfx_load_opengl(address_of_all_but_one));
    assert_non_null(strstr(tecs_error(), "glBindSampler"));
    spawn_box(RED, 20, 20, 8);
    frame(); // with the table that was loaded before
    assert_int_equal(count_of(RED), 64);
}

// The sprites fill several rows of a buffer that lies in a 2D texture, and the early ones are uploaded only once.
static void a_host_need_not_give_a_loader(void **state)
{
    (void)state;
    tecs_gl = (tecs_gl_functions){0};
    spawn_box(RED, 20, 20, 4);
    frame();
    assert_int_equal(count_of(RED), 16);
}

static void a_buffer_keeps_its_contents_as_it_grows(void **state)
{
    (void)state;
    tecs_image dot = solid(RED, 1, 1);
    for (int y = 0; y < 32; y++) {
        for (int x = 0; x < WIDTH; x++)
            tecs_spawn(world, TECS(Transform2D, .x = (float)x + 0.5F, .y = (float)y + 0.5F),
                       TECS(Sprite, .image = dot));
        frame();
        assert_int_equal(count_of(RED), (y + 1) * WIDTH);
    }
}

static void a_target_without_a_size_draws_nothing_and_recovers(void **state)
{
    (void)state;
    spawn_box(RED, 64, 48, 8);
    tecs_spawn(world, TECS(Transform2D, .y = 70), TECS(Text, .text = "small"), TECS(Occluder2D));
    for (int round = 0; round < 3; round++) {
        frame();
        uint64_t before = picture_hash();
        for (int sides = 0; sides < 3; sides++) {
            tecs_target none = target;
            none.width *= sides == 1;
            none.height *= sides == 2;
            tecs_gfx_set_target(world, &none);
            tecs_update(world, tecs_time(world)->timestep);
            assert_true(isfinite(tecs_camera(world)->x + tecs_to_world(world, 1, 1).x));
        }
        tecs_gfx_set_target(world, &target);
        frame();
        assert_true(picture_hash() == before);
        tecs_spawn(world, TECS(Transform2D, .x = 64), TECS(PointLight2D));
        pipeline->virtual_height = round * 48;
    }
}

static int places[3];

// Three upright stripes: before both entities, behind both, and between them.
static void place_stripes(tecs_world *drawn, float dt)
{
    (void)dt;
    places[0] = tecs_gfx_place(drawn, &(tecs_place){.layer = 1, .z = 0.5F});
    places[1] = tecs_gfx_place(drawn, &(tecs_place){.layer = 1, .bottom_y = 39});
    places[2] = tecs_gfx_place(drawn, &(tecs_place){.layer = 1, .bottom_y = 41});
}

static GLuint canvas, canvas_texture;

static void draw_stripes(tecs_world *drawn, float dt)
{
    (void)dt;
    tecs_host_step step;
    assert_true(tecs_gfx_host_step(drawn, &step));
    assert_true(step.task == TECS_HOST_LEND && step.textures == 1 && step.width == WIDTH && step.height == HEIGHT);
    tecs_gl.GenFramebuffers(1, &canvas);
    tecs_gl.BindFramebuffer(GL_FRAMEBUFFER, canvas);
    tecs_gl.GenTextures(1, &canvas_texture);
    tecs_gl.BindTexture(GL_TEXTURE_2D, canvas_texture);
    tecs_gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, WIDTH, HEIGHT, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    tecs_gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, canvas_texture, 0);

    const int order[] = {1, 2, 0};
    for (size_t i = 0; i < 3; i++) {
        assert_true(tecs_gfx_host_step(drawn, &step));
        assert_true(step.task == TECS_HOST_DRAW && step.number == places[order[i]]);
        tecs_gl.BindFramebuffer(GL_FRAMEBUFFER, canvas);
        tecs_gl.Enable(GL_SCISSOR_TEST);
        tecs_gl.Scissor(10 + order[i] * 10, 0, 4, HEIGHT);
        tecs_gl.ClearBufferfv(GL_COLOR, 0, (float[]){0, 1, 0, 1});
    }
    assert_false(tecs_gfx_host_step(drawn, &step));
}

static void a_hosts_drawing_takes_its_place_among_entities(void **state)
{
    (void)state;
    in_phase(TECS_DRAW, place_stripes);
    in_phase(TECS_RENDER, draw_stripes);
    spawn_box(RED, 20, 20, 40);
    tecs_spawn(world, TECS(Transform2D, .x = 20, .y = 40), TECS(Sprite, .image = solid(0x0000ff80, 40, 8)));
    frame();
    assert_pixel(12, 38, GREEN);
    assert_pixel(22, 20, RED);
    assert_pixel(22, 60, GREEN);
    assert_pixel(32, 20, GREEN);
    assert_near(pixel(32, 38), 0x007f80ff, 1);
    assert_near(pixel(5, 38), 0x7f0080ff, 1);
    tecs_gl.DeleteFramebuffers(1, &canvas);
    tecs_gl.DeleteTextures(1, &canvas_texture);
}

static PFNGLCOPYTEXSUBIMAGE2DPROC real_copy;
static int copies;

static void count_copy(GLenum kind, GLint level, GLint left, GLint top, GLint x, GLint y, GLsizei width, GLsizei height)
{
    copies++;
    real_copy(kind, level, left, top, x, y, width, height);
}

// They are sorted by y, and the jitter scatters each row's squares from left to right.
static void squares_that_do_not_overlap_share_copies_of_the_backdrop(void **state)
{
    (void)state;
    spawn_box(0x404040ff, 64, -52, 296);
    for (int i = 0; i <= 1000; i++) {
        int column = i % 40, row = i / 40 % 25; // the last lies on the first
        float jitter = (float)random_below(100) / 400;
        tecs_spawn(world, TECS(Transform2D, .x = (float)(column * 3 + 2), .y = (float)(row * 3 + 2) + jitter, .z = 1),
                   TECS(Sprite, .image = solid(WHITE, 2, 2)), TECS(Blend, .mode = TECS_BLEND_OVERLAY));
    }
    frame();
    real_copy = tecs_gl.CopyTexSubImage2D;
    tecs_gl.CopyTexSubImage2D = count_copy;
    frame();
    tecs_gl.CopyTexSubImage2D = real_copy;
    assert_in_range(copies, 2, 10);
    assert_int_equal(count_of(GREY), 999 * 4);
    assert_near(pixel(2, 2), WHITE, 1);
}

static void a_lost_context_is_rebuilt(void **state)
{
    spawn_box(RED, 20, 20, 8);
    tecs_spawn(world, TECS(Transform2D, .y = 40), TECS(Text, .text = "again"), TECS(Occluder2D));
    tecs_spawn(world, TECS(PointLight2D));
    frame();
    uint64_t before = picture_hash();
    close_context(state);
    tecs_gfx_release(world, true);
    assert_int_equal(open_context(state), 0);
    frame();
    assert_true(picture_hash() == before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_picture_may_be_larger_than_any_texture),
        TEST(multiplying_onto_nothing_keeps_the_colour),
        TEST(tileds_tint_whitens_translucent_pixels),
        TEST(a_screenshot_reads_back),
        TEST(a_shared_target_keeps_its_pixels_and_its_state),
        TEST(a_target_without_a_size_draws_nothing_and_recovers),
        TEST(a_hosts_drawing_takes_its_place_among_entities),
        TEST(squares_that_do_not_overlap_share_copies_of_the_backdrop),
        TEST(a_multisampled_target_can_be_read),
        TEST(the_least_that_opengl_promises_is_enough_or_is_reported),
        TEST(the_driver_is_the_one_that_was_asked_for),
        TEST(a_driver_that_lacks_a_function_is_refused),
        TEST(compute_extensions_count_only_if_the_compiler_takes_them),
        TEST(a_host_need_not_give_a_loader),
        TEST(a_buffer_keeps_its_contents_as_it_grows),
        TEST(a_lost_context_is_rebuilt),
    };
    return RUN_TESTS(tests);
}
