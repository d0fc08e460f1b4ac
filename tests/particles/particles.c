// Emitters: when and where particles are born, how they move and look, and what saves and reloads do to them.
#include "particles/particles.h"
#include "../gfx/fixture.h"
#include "support/allocations.h"

#include <tecs/ecs/replug.h>

#define MIDDLE TECS(Transform2D, .x = 64, .y = 48)
#define EMITTER(...) TECS(ParticleEmitter2D, __VA_ARGS__)

static int open_with_particles(void **state)
{
    return open_world(state) || !tecs_particles_install(world);
}

static void run(int frames, double dt)
{
    tecs_gfx_skip(world, true);
    for (int i = 0; i < frames; i++)
        tecs_update(world, dt);
    tecs_gfx_skip(world, false);
}

static const tecs_emitter *state_of(tecs_entity entity)
{
    const tecs_emitter *emitter = tecs_particles_to_draw(world, entity, tecs_get(world, entity, ParticleEmitter2D));
    assert_non_null(emitter);
    return emitter;
}

static void a_rate_is_the_same_at_any_frame_rate(void **state)
{
    (void)state;
    for (int fps = 8; fps <= 512; fps *= 4) {
        tecs_entity stream =
            tecs_spawn(world, EMITTER(.rate = 20, .lifetime = {10, 10}, .speed = {100, 100}, .spread = 0));
        run(fps, 1.0 / fps);
        assert_int_equal(tecs_particles_count(world, stream), 20);
        for (int i = 0; i < 20; i++)
            assert_float_equal(state_of(stream)->particles.at[i].position.x, 95 - 5 * i, 0.01);
    }
}

static void bursts_repeat_until_the_duration_and_then_despawn(void **state)
{
    (void)state;
    tecs_entity once = tecs_spawn(world, EMITTER(.burst = 7, .despawn = true));
    tecs_entity thrice =
        tecs_spawn(world, EMITTER(.burst = 5, .burst_interval = 0.25F, .duration = 0.6F, .despawn = true));
    tecs_entity capped = tecs_spawn(world, EMITTER(.rate = 1e9F, .max_particles = 30));
    tecs_entity waiting = tecs_spawn(world, EMITTER(.burst = 3, .emitting = false, .despawn = true));
    run(15, 1.0 / 16);
    assert_int_equal(tecs_particles_count(world, once), 7);
    assert_int_equal(tecs_particles_count(world, thrice), 15);
    assert_int_equal(tecs_particles_count(world, capped), 30);
    assert_int_equal(tecs_particles_count(world, 0), 52);
    run(2, 1.0 / 16);
    assert_false(tecs_alive(world, once));
    assert_int_equal(tecs_particles_count(world, thrice), 10);
    run(8, 1.0 / 16);
    assert_false(tecs_alive(world, thrice));

    tecs_get_mut(world, waiting, ParticleEmitter2D)->emitting = true;
    assert_true(tecs_particles_emit(world, waiting, 4));
    run(1, 1.0 / 16);
    assert_int_equal(tecs_particles_count(world, waiting), 7);
    assert_true(tecs_particles_restart(world, waiting));
    run(1, 1.0 / 16);
    assert_int_equal(tecs_particles_count(world, waiting), 3);
}

static void an_emitter_for_each_hit_allocates_nothing(void **state)
{
    (void)state;
    size_t made = 0;
    for (int hit = 0; hit < 60; hit++) {
        made = hit == 30 ? allocations_made() : made;
        tecs_entity sparks = tecs_spawn(world, EMITTER(.burst = 20, .despawn = true));
        run(2, 1.0 / 8);
        assert_int_equal(tecs_particles_count(world, sparks), 20);
    }
    assert_int_equal(allocations_made(), made);
}

static void prewarming_fills_the_first_frame(void **state)
{
    (void)state;
    tecs_entity snow = tecs_spawn(world, EMITTER(.rate = 100, .lifetime = {2, 2}, .prewarm = 30));
    run(1, 1.0 / 60);
    assert_in_range(tecs_particles_count(world, snow), 199, 201);
}

static void shapes_hold_their_particles(void **state)
{
    (void)state;
    for (tecs_emitter_shape shape = 0; shape <= TECS_EMIT_FRAME; shape++) {
        tecs_entity entity =
            tecs_spawn(world, EMITTER(.shape = shape, .area = {40, 20}, .speed = {1, 1}, .outward = true, .spread = 0));
        tecs_particles_emit(world, entity, 2000);
        int inner = 0, right = 0;
        ARRAY_EACH (particle, state_of(entity)->particles) {
            tecs_vec2 at = particle->position;
            bool round = shape == TECS_EMIT_DISC || shape == TECS_EMIT_RING;
            float reach = round ? hypotf(at.x / 20, at.y / 10) : fmaxf(fabsf(at.x / 20), fabsf(at.y / 10));
            assert_true(reach < 1.001 && (shape < TECS_EMIT_RING || reach > 0.999));
            assert_float_equal(particle->velocity.x, at.x / hypotf(at.x, at.y), 1e-4);
            inner += reach < 0.5;
            right += at.x > 0;
        }
        assert_in_range(right, 900, 1100);
        assert_true(shape >= TECS_EMIT_RING || abs(inner - 500) < 80);
    }
}

static void gravity_drag_spin_and_the_speed_curve_move_them(void **state)
{
    (void)state;
#define THROWN .burst = 1, .lifetime = {2, 2}, .speed = {100, 100}, .spread = 0
    tecs_entity falling = tecs_spawn(world, EMITTER(THROWN, .gravity = {0, 50}, .spin = {3, 3}));
    tecs_entity slowing = tecs_spawn(world, EMITTER(THROWN, .drag = 2));
    tecs_entity curved = tecs_spawn(world, EMITTER(THROWN, .speed_curve = {{0, 1}, {0.25F, 0}, {1, 0}}));
    run(64, 1.0 / 64);
    assert_float_equal(state_of(falling)->particles.at->position.y, 25, 0.01);
    assert_float_equal(state_of(falling)->particles.at->rotation, 3, 0.001);
    assert_float_equal(state_of(slowing)->particles.at->position.x, 50 * (1 - exp(-2)), 0.05);
    assert_float_equal(state_of(curved)->particles.at->position.x, 25, 0.01);
}

static void curves_give_size_and_colour(void **state)
{
    (void)state;
    tecs_spawn(world, MIDDLE, TECS(Tint, .g = 0),
               EMITTER(.burst = 1, .size = {4, 4}, .size_curve = {{0, 1}, {1, 9}},
                       .color_curve = {{0, 1, 1, 0, 1}, {0.25F, 1, 1, 0, 1}, {0.75F, 0, 1, 1, 1}}));
    frame_of(0.25);
    assert_int_equal(count_of(RED), 12 * 12);
    frame_of(0.25);
    assert_near(pixel(64, 48), rgba(0.5, 0, 0.5, 1), 1);
    frame_of(0.25);
    assert_int_equal(count_of(BLUE), 28 * 28);
    frame_of(0.25);
    assert_int_equal(count_of(BLACK), WIDTH * HEIGHT);
}

static void a_sheets_frames_play_over_their_lives(void **state)
{
    (void)state;
    tecs_image strip = image_of("strip", 3, 1, (uint32_t[]){RED, GREEN, BLUE});
    tecs_sheet sheet = tecs_sheet_grid(world, .image = strip, .frame_width = 1, .frame_height = 1,
                                       .tags = {{"cool", .first = 1, .count = 2}});
    tecs_entity entity = tecs_spawn(world, MIDDLE, EMITTER(.burst = 1, .size = {4, 4}, .sheet = sheet, .tag = "cool"));
    frame_of(0.25);
    assert_int_equal(count_of(GREEN), 16);
    frame_of(0.25);
    assert_int_equal(count_of(BLUE), 16);

    tecs_set(world, entity, EMITTER(.area = {100, 80}, .sheet = sheet, .random_frame = true));
    tecs_particles_emit(world, entity, 300);
    frame();
    assert_true(count_of(RED) > 60 && count_of(GREEN) > 60 && count_of(BLUE) > 60);
}

static void they_stay_in_the_world_or_follow_their_entity(void **state)
{
    (void)state;
    for (int local = 0; local < 2; local++) {
        tecs_entity entity = tecs_spawn(
            world, MIDDLE, EMITTER(.burst = 1, .size = {4, 4}, .speed = {40, 40}, .spread = 0, .local_space = local));
        frame_of(0.25);
        tecs_set(world, entity, TECS(Paused));
        tecs_set(world, entity,
                 TECS(Transform2D, .x = 20, .y = 20, .rotation = (float)M_PI_2, .scale_x = 2, .scale_y = 2));
        frame_of(0.25);
        assert_pixel(local ? 20 : 74, local ? 40 : 48, WHITE);
        assert_int_equal(count_of(WHITE), local ? 64 : 16);
        assert_int_equal(frame().instance_bytes, 0);
        tecs_despawn(world, entity);
    }
}

static void they_show_while_their_emitter_is_far_away(void **state)
{
    (void)state;
    tecs_entity entity = tecs_spawn(world, MIDDLE, EMITTER(.size = {4, 4}, .lifetime = {9, 9}));
    tecs_particles_emit(world, entity, 1);
    tecs_set(world, entity, TECS(Transform2D, .x = 9000));
    tecs_particles_emit(world, entity, 50);
    assert_int_equal(frame().quads_drawn, 1);
    assert_int_equal(count_of(WHITE), 16);
    tecs_camera(world)->x = 9000;
    assert_int_equal(frame().quads_drawn, 50);
}

static void each_is_sorted_lit_and_emissive_like_a_sprite(void **state)
{
    (void)state;
    tecs_image ember = solid(RED, 4, 4);
    tecs_entity entity = tecs_spawn(world, TECS(Transform2D, .x = 64, .y = 42), EMITTER(.image = ember));
    tecs_particles_emit(world, entity, 1);
    tecs_set(world, entity, TECS(Transform2D, .x = 64, .y = 58));
    tecs_particles_emit(world, entity, 1);
    spawn_box(BLUE, 64, 48, 20);
    frame();
    assert_pixel(64, 42, BLUE);
    assert_pixel(64, 57, RED);

    tecs_set(world, entity, TECS(DrawOrder, .by = TECS_BY_Y, .y = 5)); // all as one
    frame();
    assert_pixel(64, 42, RED);

    pipeline->ambient_light = (tecs_color){0, 0, 0, 1};
    frame();
    assert_pixel(64, 42, BLACK);
    tecs_image_set_material_maps(world, ember, (tecs_material_maps){.emission = solid(GREEN, 4, 4)});
    frame();
    assert_int_equal(count_of(GREEN), 32);
}

static void an_additive_crowd_looks_the_same_after_changes_of_order_and_clip(void **state)
{
    (void)state;
    tecs_entity crowd = tecs_spawn(world, MIDDLE, TECS(Blend, .mode = TECS_BLEND_ADD), TECS(Tint, .a = 4.0F / 255),
                                   EMITTER(.burst = 10000, .area = {200, 150}, .size = {1, 4}));
    frame();
    uint64_t sorted = picture_hash();
    assert_true(count_of(BLACK) < WIDTH * HEIGHT / 4);
    tecs_set(world, crowd, TECS(DrawOrder, .by = TECS_BY_SPAWN));
    frame();
    assert_int_equal(picture_hash(), sorted);

    tecs_set(world, crowd, TECS(ClipBounds, .max_x = 64, .max_y = HEIGHT));
    frame();
    assert_true(count_of(BLACK) > WIDTH * HEIGHT / 2);
    tecs_remove(world, crowd, ClipBounds);
    frame();
    assert_int_equal(picture_hash(), sorted);
}

static void a_restore_goes_on_as_the_saved_world_did(void **state)
{
    (void)state;
    tecs_spawn(world, MIDDLE, EMITTER(.rate = 333, .speed = {10, 50}, .size = {1, 5}, .spin = {-3, 3}, .drag = 1));
    tecs_entity hidden = tecs_spawn(world, MIDDLE, EMITTER(.burst = 9, .lifetime = {9, 9}));
    run(20, 1.0 / 60);
    tecs_set(world, hidden, TECS(Disabled));
    tecs_buffer saved = {0};
    assert_true(tecs_save(world, &saved, NULL));
    uint64_t hashes[2][2];
    for (int round = 0; round < 2; round++) {
        frame_of(0);
        hashes[round][0] = picture_hash();
        tecs_spawn(world, MIDDLE, EMITTER(.burst = 20, .speed = {10, 90}));
        run(30, 1.0 / 60);
        frame();
        hashes[round][1] = picture_hash();
        assert_true(tecs_restore(world, saved.data, saved.size));
    }
    assert_memory_equal(hashes[0], hashes[1], sizeof hashes[0]);
    assert_int_not_equal(hashes[0][0], hashes[0][1]);
    assert_int_equal(tecs_particles_count(world, hidden), 9);
    tecs_buffer_free(&saved);
}

static float edited_size;
static tecs_entity tuned, with_preset;

static void plugin(tecs_world *plugged)
{
    tecs_particles_define(plugged, "dot", .burst = 1, .size = {9, 9}, .size_curve = {{0, edited_size}});
    tuned = tecs_spawn(plugged, MIDDLE, EMITTER(.burst = 1, .size_curve = {{0, edited_size}}, .drag = edited_size));
}

static void load_plugin(float size)
{
    edited_size = size;
    assert_true(tecs_replug_begin(world));
    tecs_add_plugin(world, plugin);
    assert_true(tecs_replug_end(world, true));
}

static void an_edit_shows_on_the_living_particles(void **state)
{
    (void)state;
    load_plugin(2);
    with_preset = tecs_spawn(world, TECS(Transform2D, .x = 20, .y = 20), EMITTER(.preset = "dot", .size = {2, 2}));
    frame();
    assert_int_equal(count_of(WHITE), 4 + 16);

    tecs_get_mut(world, tuned, ParticleEmitter2D)->drag = 7;
    load_plugin(4);
    frame();
    assert_int_equal(count_of(WHITE), 16 + 64);
    assert_float_equal(tecs_get(world, tuned, ParticleEmitter2D)->drag, 7, 0); // what the game has changed is kept
    assert_false(tecs_replug_take_miss(world, &(tecs_replug_miss){0}));
}

static void a_wrong_value_is_named_once_and_harms_no_other_emitter(void **state)
{
    (void)state;
    const struct {
        tecs_value value;
        const char *error;
    } cases[] = {
        {EMITTER(.rate = NAN), "\"torch\" (entity"},
        {EMITTER(.gravity = {0, NAN}), "gravity is NaN"},
        {EMITTER(.color_curve = {{0, INFINITY, 1, 1, 1}}), "color_curve is infinite"},
        {EMITTER(.size = {0, 0}), "size is 0"},
        {EMITTER(.lifetime = {0, 0}), "lifetime is 0"},
        {EMITTER(.shape = TECS_EMIT_RING), "area is 0"},
        {EMITTER(.size_curve = {{0.5F, 1}, {0.2F, 1}}), "times of its size_curve must rise"},
        {EMITTER(.preset = "none"), "no preset \"none\""},
        {EMITTER(.tag = "walk"), "no sheet"},
        {TECS(Transform2D, .y = NAN), "y of its Transform2D is NaN"},
    };
    tecs_spawn(world, MIDDLE, EMITTER(.burst = 1, .size = {4, 4}, .lifetime = {99, 99}));
    tecs_entity wrong = tecs_spawn(world, TECS(Name, .value = "torch"));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        tecs_set(world, wrong, EMITTER(.burst = 1));
        tecs_set(world, wrong, cases[i].value);
        frame();
        frame();
        assert_error(cases[i].error);
        assert_int_equal(count_of(WHITE), 16);
    }
    tecs_set(world, wrong, TECS(Transform2D));
    frame();
    assert_int_equal(tecs_particles_count(world, wrong), 1);

    assert_false(tecs_particles_define(world, "bad", .drag = -1));
    assert_error("preset \"bad\": its drag is negative");
    assert_false(tecs_particles_emit(world, tecs_spawn(world, MIDDLE), 1));
    assert_error("has no ParticleEmitter2D");
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, open_with_particles, close_world)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_rate_is_the_same_at_any_frame_rate),
        CASE(bursts_repeat_until_the_duration_and_then_despawn),
        CASE(an_emitter_for_each_hit_allocates_nothing),
        CASE(prewarming_fills_the_first_frame),
        CASE(shapes_hold_their_particles),
        CASE(gravity_drag_spin_and_the_speed_curve_move_them),
        CASE(curves_give_size_and_colour),
        CASE(a_sheets_frames_play_over_their_lives),
        CASE(they_stay_in_the_world_or_follow_their_entity),
        CASE(they_show_while_their_emitter_is_far_away),
        CASE(each_is_sorted_lit_and_emissive_like_a_sprite),
        CASE(an_additive_crowd_looks_the_same_after_changes_of_order_and_clip),
        CASE(a_restore_goes_on_as_the_saved_world_did),
        CASE(an_edit_shows_on_the_living_particles),
        CASE(a_wrong_value_is_named_once_and_harms_no_other_emitter),
    };
    return RUN_TESTS(tests);
}
