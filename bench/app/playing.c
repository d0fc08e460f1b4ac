// What each frame costs: nanoseconds for an animated sprite, and for an event that is recorded or replayed.
#include "bench.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <tecs/gfx/host.h>
#include <unistd.h>

enum {
    SPRITES = 100000,
    SHEETS = 4,
    TAGS = 12,
    TAG_LENGTH = 8,
    STEPS = 30,

    FRAMES = 5000,
    EVENTS = 4, // in each frame
};

// ---- Animation, against a loop that knows that all frames and tags are equally long ----

typedef struct crowd {
    tecs_world *world;
    Animation animations[SPRITES];
    Sprite sprites[SPRITES];
} crowd;

static double animate(void *user)
{
    tecs_world *world = ((crowd *)user)->world;
    double started = tecs_os_seconds();
    for (int step = 0; step < STEPS; step++)
        require(tecs_run_system(world, "gfx.animation", 1 / 60.0F));
    return tecs_os_seconds() - started;
}

static double animate_plainly(void *user)
{
    crowd *all = user;
    double started = tecs_os_seconds();
    for (int step = 0; step < STEPS; step++) {
        for (int i = 0; i < SPRITES; i++) {
            Animation *animation = &all->animations[i];
            animation->time += animation->speed / 60.0;
            animation->time -= animation->time >= TAG_LENGTH * 0.1 ? TAG_LENGTH * 0.1 : 0;
            int frame = (int)(animation->time * 10);
            if (frame != animation->frame)
                all->sprites[i].x = (animation->frame = frame) * 2;
        }
    }
    return tecs_os_seconds() - started;
}

static tecs_sheet make_sheet(tecs_world *world, int number, char tags[TAGS][16])
{
    static const uint8_t pixels[TAG_LENGTH * 2 * TAGS * 2 * 4];
    tecs_sheet_options grid = {.frame_width = 2, .frame_height = 2};
    grid.image = tecs_image_upload(world, .name = (char[]){(char)('a' + number), 0}, .width = TAG_LENGTH * 2,
                                   .height = TAGS * 2, .pixels = pixels);
    for (int i = 0; i < TAGS; i++) {
        snprintf(tags[i], sizeof tags[i], "walk_%d", i);
        grid.tags[i] = (tecs_sheet_tag){tags[i], i * TAG_LENGTH, TAG_LENGTH, TECS_FORWARD};
    }
    return tecs_sheet_grid_raw(world, &grid);
}

void time_animation(void)
{
    static crowd all;
    tecs_world *world = all.world = tecs_world_create();
    require(world && tecs_gfx_install(world, NULL));
    char tags[TAGS][16];
    tecs_sheet sheets[SHEETS];
    for (int i = 0; i < SHEETS; i++)
        sheets[i] = make_sheet(world, i, tags);
    for (int i = 0; i < SPRITES; i++) {
        all.animations[i] =
            (Animation){sheets[rand() % SHEETS], tags[rand() % TAGS], 1, true, true, rand() % 800 / 1e3, 0};
        tecs_spawn(world, TECS_FROM(Animation, &all.animations[i]));
    }
    compare((comparison){"app.animation", "100k", "floor", animate, animate_plainly, &all, 7, 1e9 / SPRITES / STEPS});
    require(!tecs_stats(world).errors);
    tecs_world_destroy(world);
}

// ---- A game's input, recorded and then replayed, against writing as many records alone ----

static double play(const char *option)
{
    setenv("TECS_HEADLESS", "1", true);
    setenv("TECS_FRAMES", "1000000", true);
    setenv(option, "run.rec", true);
    double started = tecs_os_seconds();
    tecs_app *app = tecs_app_create(&(tecs_config){0});
    require(app && !unsetenv(option));
    tecs_world *world = tecs_app_world(app);
    for (int i = 0; i < 12; i++)
        tecs_bind_action(world, (char[]){(char)('a' + i), 0}, "key:space scancode:w gamepad:a axis:leftx-");
    for (int frame = 0; frame < FRAMES; frame++) {
        tecs_app_begin_frame(app, false);
        for (tecs_value event; tecs_app_next_replayed(app, &event);)
            tecs_app_feed(app, event);
        for (int i = 0; i < EVENTS && !tecs_app_replaying(app); i++)
            tecs_app_feed(app, i ? TECS(MouseMoved, .x = frame, .y = i)
                                 : TECS(GamepadAxis, .joystick = 1, .axis = "leftx", .value = frame % 3 - 1));
    }
    double seconds = tecs_os_seconds() - started;
    require(tecs_mouse_x(world) == FRAMES - 1 && !tecs_stats(world).errors);
    tecs_app_destroy(app);
    return seconds;
}

static double record(void *unused)
{
    (void)unused;
    return play("TECS_RECORD");
}

static double replay(void *unused)
{
    (void)unused;
    return play("TECS_REPLAY");
}

static double write_plainly(void *unused)
{
    (void)unused;
    double started = tecs_os_seconds();
    int file = open("plain.rec", O_WRONLY | O_CREAT | O_TRUNC, 0666);
    for (int i = 0; i < FRAMES * (EVENTS + 1); i++)
        require(write(file, (char[16]){0}, 16) == 16);
    close(file);
    return tecs_os_seconds() - started;
}

void time_recording(void)
{
    compare((comparison){"app.recording", "20k", "write", record, write_plainly, NULL, 5, 1e9 / FRAMES / EVENTS});
    compare((comparison){"app.recording_replay", "20k", NULL, replay, NULL, NULL, 5, 1e9 / FRAMES / EVENTS});
}
