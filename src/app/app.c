// Creating and destroying the app, and what a game may ask of it.
#include "app/app.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/random.h"
#include "os/os.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <tecs/ecs.h>
#include <tecs/ecs/embed.h>
#include <tecs/ecs/order.h>
#include <tecs/ecs/replug.h>
#include <tecs/files.h>
#include <tecs/gfx/host.h>

static const char attachment[] = "tecs.app";

// ---- Set-up ----

static const char *run_option(const char *name)
{
    const char *value = tecs_os_getenv(name);
    return value && *value ? value : NULL;
}

static bool run_flag(const char *name)
{
    return run_option(name) && strcmp(run_option(name), "0") != 0;
}

bool tecs_app_headless(void)
{
    return run_flag("TECS_HEADLESS");
}

static bool open_recordings(tecs_app *app)
{
    const char *replay = run_option("TECS_REPLAY"), *record = run_option("TECS_RECORD");
    if (replay && !tecs_recording_open(&app->replay, replay))
        return false;
    if (replay && (!app->frame_limit || app->frame_limit > app->replay.frames))
        app->frame_limit = app->replay.frames;
    app->seed = replay ? app->replay.seed : app->frame_limit ? 1 : tecs_hash_word((uint64_t)(tecs_os_seconds() * 1e9));
    app->random = app->seed;
    return !record || tecs_recorder_start(&app->recorder, record, app->seed);
}

static bool read_run_options(tecs_app *app)
{
    const char *frames = run_option("TECS_FRAMES"), *screenshot = run_option("TECS_SCREENSHOT");
    app->fast = run_flag("TECS_FAST") && tecs_app_headless();
    if (frames) {
        char *end;
        long long limit = strtoll(frames, &end, 10);
        if (*end || limit < 1)
            return tecs_fail("TECS_FRAMES: \"%s\" is not a whole number above 0", frames);
        app->frame_limit = limit;
    }
    return (!screenshot || tecs_path_normalise(&app->screenshot, screenshot)) && open_recordings(app);
}

// This runs just before the scene is drawn, since the game may quit in this frame and so make it the last.
static void skip_all_but_last(tecs_world *world, float dt)
{
    (void)dt;
    tecs_app *app = tecs_user(world);
    app->skipping = !tecs_app_is_last_frame(app);
    tecs_gfx_skip(world, app->skipping);
}

static bool save_random(tecs_world *world, tecs_buffer *out, void *user)
{
    (void)world;
    const tecs_app *app = user;
    return tecs_buffer_append(out, &app->random, sizeof app->random);
}

static void load_random(tecs_world *world, const void *data, size_t size, void *user)
{
    (void)world;
    tecs_app *app = user;
    if (size == sizeof app->random)
        memcpy(&app->random, data, size);
}

static bool create_world(tecs_app *app, const tecs_config *config, const char *root)
{
    double fps = config->fps ? config->fps : 60;
    if (!(fps >= 1 && fps <= 10000))
        return tecs_fail("fps must be between 1 and 10000, not %g", fps);
    app->pacer.interval = 1 / fps;

    // Whatever the rate, a frame may catch up on a sixth of a second.
    app->world = tecs_world_create(.timestep = 1 / fps, .max_fixed_steps = (int)fmax(10, ceil(fps / 6)));
    return app->world && tecs_attach(app->world, attachment, app, NULL) && tecs_set_root(app->world, root) &&
           tecs_app_install_parts(app, config) && tecs_app_install_clipboard(app) &&
           tecs_add_snapshot_handler(app->world, .name = "tecs.random", .save = save_random, .load = load_random,
                                     .user = app) &&
           (!app->fast || tecs_add_system(app->world, .name = "app.skip", .phase = TECS_RENDER,
                                          .order = TECS_ORDER_SKIP_FRAME, .run = skip_all_but_last, .user = app));
}

tecs_app *tecs_app_create(const tecs_config *config)
{
    tecs_app *app = tecs_calloc(1, sizeof *app);
    if (!app) {
        tecs_out_of_memory(NULL);
        return NULL;
    }
    app->time_scale = app->speed = 1;
    const char *root = config->root ? config->root : ".";
    if (read_run_options(app) && tecs_stamp_open(&app->stamp, &config->hot_reload, root) &&
        create_world(app, config, root))
        return app;
    tecs_app_destroy(app);
    return NULL;
}

void tecs_app_destroy(tecs_app *app)
{
    if (!app)
        return;
    if (app->world)
        tecs_world_destroy(app->world);
    tecs_recorder_stop(&app->recorder);
    tecs_recording_close(&app->replay);
    tecs_free(app->parts.at);
    tecs_checkpoints_free(&app->recorded_hashes);
    tecs_checkpoints_free(&app->replayed_hashes);
    tecs_buffer_free(&app->checkpoint);
    tecs_free(app);
}

tecs_world *tecs_app_world(const tecs_app *app)
{
    return app->world;
}

// ---- What a game may ask for ----

tecs_app *tecs_app_of(tecs_world *world, const char *caller)
{
    tecs_app *app = tecs_attached(world, attachment);
    if (!app)
        tecs_report(world, "%s: the world is not that of a running game", caller);
    return app;
}

void tecs_quit(tecs_world *world, int code)
{
    if (tecs_refuse_in_parallel(world, __func__))
        return;
    tecs_app *app = tecs_app_of(world, __func__);
    if (!app || app->quitting)
        return;
    app->quitting = true;
    app->exit_code = code;
    if (!app->suspended)
        tecs_emit(world, 0, TECS(Quit, .code = code));
}

bool tecs_set_time_scale(tecs_world *world, double scale)
{
    if (tecs_refuse_in_parallel(world, __func__))
        return false;
    tecs_app *app = tecs_app_of(world, __func__);
    if (!app)
        return false;
    if (!isfinite(scale) || scale < 0)
        return tecs_report(world, "%s: the scale must be 0 or more, not %g", __func__, scale);
    app->time_scale = scale;
    return true;
}

double tecs_time_scale(tecs_world *world)
{
    const tecs_app *app = tecs_app_of(world, __func__);
    return app ? app->time_scale : 1;
}

bool tecs_freeze(tecs_world *world, double seconds)
{
    if (tecs_refuse_in_parallel(world, __func__))
        return false;
    tecs_app *app = tecs_app_of(world, __func__);
    if (!app)
        return false;
    if (!isfinite(seconds) || seconds < 0)
        return tecs_report(world, "%s: the seconds must be 0 or more, not %g", __func__, seconds);
    app->freeze_left = fmax(app->freeze_left, seconds);
    return true;
}

double tecs_freeze_left(tecs_world *world)
{
    const tecs_app *app = tecs_app_of(world, __func__);
    return app ? app->freeze_left : 0;
}

// SplitMix64.
double tecs_random(tecs_world *world)
{
    tecs_app *app = tecs_app_of(world, __func__);
    return app ? (double)(tecs_next_random_bits(tecs_random_state(world, &app->random)) >> 11) * 0x1p-53 : 0;
}

uint32_t tecs_seed(tecs_world *world)
{
    const tecs_app *app = tecs_app_of(world, __func__);
    return app ? (uint32_t)app->seed : 0;
}

// ---- Pausing and restarting ----

void tecs_app_suspend(tecs_app *app, bool suspended)
{
    app->suspended = suspended;
}

const char *tecs_app_snapshot_path(const tecs_app *app)
{
    return app->stamp.snapshot.text;
}

bool tecs_app_has_snapshot(tecs_app *app)
{
    return tecs_stamp_begin_restore(&app->stamp);
}

void tecs_app_refuse_snapshot(tecs_app *app, const char *cause)
{
    tecs_stamp_refuse(&app->stamp, cause);
}
