// Loading in the background: which kind a file is of, and how far each frame gets.
#include "app/app.h"
#include "app/preload_queue.h"
#include "assets/image.h"
#include "base/memory.h"
#include "files/letter_case.h"
#include "os/os.h"

#include <math.h>
#include <tecs/ecs/embed.h>

// A frame takes no further step once it has reached one of these.
static const double FRAME_SECONDS = 0.004;
static const double FRAME_SECONDS_WITHOUT_THREADS = 0.008;
enum {
    FRAME_SLICES = 32,      // in a run of fixed frames, which must not look at the clock
    FRAME_PIXELS = 1 << 20, // that the renderer then sends to the GPU
};

typedef struct tecs_preloads {
    tecs_preload_queue queue;
    tecs_app *app;
    uint32_t asset_saves; // the app's count, as of the latest frame
} tecs_preloads;

// ---- Frames ----

static bool has_fixed_frames(const tecs_app *app)
{
    return app->frame_limit || app->fast;
}

// Returns how many steps were taken.
static int take_steps(tecs_preload_queue *queue, bool fixed)
{
    double end = tecs_os_seconds() + (queue->thread_count ? FRAME_SECONDS : FRAME_SECONDS_WITHOUT_THREADS);
    uint64_t pixels = tecs_pixels_uploaded_ahead() + FRAME_PIXELS;
    int steps = 0, slices = 0;
    do {
        if (tecs_queue_is_ready(queue)) {
            tecs_queue_step(queue);
            steps++;
        } else if (!tecs_queue_work(queue)) {
            break;
        }
    } while (queue->first && tecs_pixels_uploaded_ahead() < pixels &&
             (fixed ? ++slices < FRAME_SLICES : tecs_os_seconds() < end));
    return steps;
}

// A replay takes as many steps as its recording did, however long it must wait for them.
static void advance(tecs_app *app)
{
    tecs_preloads *preloads = app->preloads;
    tecs_preload_queue *queue = &preloads->queue;
    if (preloads->asset_saves != app->asset_saves)
        tecs_queue_mark_stale(queue);
    preloads->asset_saves = app->asset_saves;
    if (!queue->first)
        return;

    int steps = 0;
    if (tecs_app_replaying(app))
        for (int recorded = tecs_recording_preload_steps(&app->replay); steps < recorded && queue->first; steps++)
            tecs_queue_step(queue);
    else
        steps = take_steps(queue, has_fixed_frames(app));
    tecs_pin_root(app->world, queue->first);
    if (steps && app->recorder.is_on && !tecs_recorder_put_event(&app->recorder, TECS(PreloadStepped, .steps = steps)))
        tecs_app_fail_recording(app);
}

// ---- Kinds ----

static bool takes(const tecs_preloader *preloader, const tecs_root *root, const char *path)
{
    for (const char *const *extension = preloader->extensions; *extension; extension++)
        if (tecs_same_but_for_case(*extension, tecs_path_extension(path)))
            return !preloader->claims || preloader->claims(root, path);
    return false;
}

static const tecs_preloader *preloader_for(const tecs_app *app, const char *path)
{
    const tecs_root *root = tecs_root_of(app->world);
    ARRAY_EACH (part, app->parts)
        if ((*part)->preloader && takes((*part)->preloader, root, path))
            return (*part)->preloader;
    return takes(&tecs_sheet_preloader, root, path)  ? &tecs_sheet_preloader
           : takes(&tecs_font_preloader, root, path) ? &tecs_font_preloader
                                                     : &tecs_image_preloader;
}

// ---- The interface ----

static void release(void *object)
{
    tecs_preloads *preloads = object;
    preloads->app->preloads = NULL;
    tecs_queue_free(&preloads->queue);
    tecs_free(preloads);
}

// They are attached after the root and the parts, so a world that is destroyed stops the threads before it frees those.
static bool attach_preloads(tecs_app *app)
{
    tecs_preloads *preloads = tecs_malloc(sizeof *preloads);
    if (!preloads)
        return tecs_out_of_memory("tecs_preload") || tecs_report_error(app->world, NULL);
    *preloads = (tecs_preloads){.app = app, .asset_saves = app->asset_saves};
    tecs_queue_init(&preloads->queue, app->world);
    if (!tecs_attach(app->world, "tecs.preloads", preloads, release)) {
        release(preloads);
        return false;
    }
    app->preloads = preloads;
    app->advance_preloads = advance;
    return true;
}

static bool request(tecs_world *world, const char *path, bool by_host)
{
    tecs_app *app = tecs_refuse_in_parallel(world, "tecs_preload") ? NULL : tecs_app_of(world, "tecs_preload");
    if (!app || (!app->preloads && !attach_preloads(app)))
        return false;
    if (!path || !*path)
        return tecs_report(world, "tecs_preload: no path was given");
    tecs_preload_queue *queue = &app->preloads->queue;
    tecs_path normal;
    if (!tecs_path_normalise(&normal, path) ||
        !tecs_queue_request(queue, (tecs_preload_file){.preloader = by_host ? NULL : preloader_for(app, normal.text),
                                                       .path = normal.text}))
        return tecs_report_error(world, NULL);
    tecs_pin_root(world, true);
    if (tecs_app_replaying(app) || !has_fixed_frames(app))
        tecs_queue_start_threads(queue);
    return true;
}

bool tecs_preload(tecs_world *world, const char *path)
{
    return request(world, path, false);
}

bool tecs_preload_by_host(tecs_world *world, const char *path)
{
    return request(world, path, true);
}

// NULL if the game has never preloaded anything.
static tecs_preload_queue *queue_of(tecs_world *world, const char *caller)
{
    const tecs_app *app = tecs_app_of(world, caller);
    return app && app->preloads ? &app->preloads->queue : NULL;
}

void tecs_preload_host_done(tecs_world *world, const char *path, const char *error)
{
    tecs_preload_queue *queue = queue_of(world, __func__);
    tecs_path normal;
    if (queue && path && tecs_path_normalise(&normal, path))
        tecs_queue_host_done(queue, normal.text, error);
}

bool tecs_preload_is_scripted(tecs_world *world)
{
    const tecs_app *app = tecs_app_of(world, __func__);
    return app && (tecs_app_replaying(app) || has_fixed_frames(app));
}

void tecs_preload_cancel(tecs_world *world)
{
    tecs_preload_queue *queue = tecs_refuse_in_parallel(world, __func__) ? NULL : queue_of(world, __func__);
    if (!queue)
        return;
    tecs_queue_clear(queue);
    tecs_pin_root(world, false);
}

tecs_progress tecs_preload_progress(tecs_world *world)
{
    const tecs_preload_queue *queue = queue_of(world, __func__);
    if (!queue)
        return (tecs_progress){.done = true, .share = 1, .errors = ""};
    return (tecs_progress){
        .done = !queue->first,
        .share = queue->first ? (float)fmin(queue->weight_done / queue->requested, 1) : 1,
        .requested = queue->requested,
        .loaded = queue->loaded,
        .failed = queue->failed,
        .errors = queue->errors.size ? (const char *)queue->errors.data : "",
    };
}
