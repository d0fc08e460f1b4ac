// The dev host's tecs_main, and what it does with the saves that come from `tecs dev`.
#include "hosts/sdl/dev/dev_host.h"

#include "app/main_loop.h"

#include <tecs/ecs.h>

// A global, because the game's main calls tecs_main and has no host to pass to it.
static dev_host the_host;

// ---- Saves and keys ----

static void reload_asset(dev_host *host, const char *path)
{
    int replaced = tecs_app_reload_asset(host->sdl.app, path);
    if (replaced > 0)
        printf("[tecs dev] reloaded %s\n", path);
    tecs_dev_loaded(host->session, path, replaced < 0 ? tecs_error() : NULL);
}

static void reload_code(void *user)
{
    dev_host *host = user;
    tecs_path library;
    const char *name = tecs_dev_library(host->session);
    if (host->condition == FRAME_FAULTED)
        tecs_dev_set_condition(host, RUNNING);
    if (host->condition == STARTUP_FAULTED)
        tecs_dev_restart(host->session, "it had stopped while starting");
    else if (name && tecs_path_join(&library, host->root.text, name))
        tecs_dev_replug(host, library.text);
}

// A replay hides the keyboard from the game's input, so these keys are taken from SDL.
static int watch_keys(void *user, SDL_Event *event)
{
    dev_host *host = user;
    if (event->type == SDL_KEYDOWN && !event->key.repeat)
        tecs_dev_press(host->session, tecs_keycode_name(event->key.keysym.sym));
    return 0;
}

// ---- The steps that may run the game's code ----

static void start_up(void *host)
{
    tecs_startup(((dev_host *)host)->sdl.world);
}

static void reload_assets(void *user)
{
    dev_host *host = user;
    for (const char *path; (path = tecs_dev_file(host->session, host->next_file++));)
        reload_asset(host, path);
}

static void answer_requests(void *user)
{
    dev_host *host = user;
    tecs_inspector_serve(host->sdl.app, tecs_dev_mailbox_of(host->session));
}

static void ask_to_quit(void *host)
{
    tecs_quit(((dev_host *)host)->sdl.world, 0);
}

static void shut_down(void *user)
{
    dev_host *host = user;
    if (host->task == TECS_DEV_RESTART_AFRESH)
        remove(tecs_app_snapshot_path(host->sdl.app));
    else if (tecs_dev_restarting(host->session) && host->condition != STARTUP_FAULTED)
        tecs_sdl_save(&host->sdl);
    if (host->condition == RUNNING)
        tecs_shutdown(host->sdl.world);
}

// ---- The hooks into a frame ----

static bool guard_step(void *user, void (*step)(void *sdl))
{
    dev_host *host = user;
    return tecs_dev_run_guarded_with(host, step, &host->sdl, FRAME_FAULTED);
}

static void apply_save(dev_host *host)
{
    // A map's factory may fault. The other files still count, so each attempt goes on from the next one.
    host->next_file = 0;
    while (!tecs_dev_run_guarded(host, reload_assets, FRAME_FAULTED))
        continue;
    if (host->task == TECS_DEV_RELOAD) {
        tecs_variables_begin_reload(&host->variables);
        tecs_dev_run_guarded(host, reload_code, FRAME_FAULTED);
        tecs_variables_end_reload(&host->variables, &host->library);
    }
    tecs_dev_done(host->session);
    if (host->timeline)
        tecs_timeline_note_reload(host->timeline);
}

static bool poll_session(void *user)
{
    dev_host *host = user;
    host->task = tecs_dev_poll(host->session);
    if (host->task == TECS_DEV_EXIT)
        tecs_dev_run_guarded(host, ask_to_quit, FRAME_FAULTED);
    else if (host->task == TECS_DEV_RELOAD || host->task == TECS_DEV_ASSETS)
        apply_save(host);
    return !tecs_dev_restarting(host->session);
}

// The session is polled here for the requests, and again after the frame's wait, so that a save shows a frame sooner.
static bool before_frame(void *user)
{
    dev_host *host = user;
    tecs_dev_run_timeline(host);
    if (!poll_session(host))
        return false;
    tecs_dev_run_guarded(host, answer_requests, FRAME_FAULTED);
    tecs_dev_run_timeline(host);
    tecs_dev_begin_timeline_frame(host);
    return true;
}

// ---- Init, frame and quit ----

static bool init(void *user)
{
    dev_host *host = user;
    if (!tecs_sdl_open(&host->sdl, &host->config, host->game_argc, host->game_argv))
        return false;
    host->session = tecs_dev_open();
    if (!host->session) {
        tecs_log("%s", tecs_error());
        tecs_sdl_close(&host->sdl);
        return false;
    }
    host->sdl.hooks = (tecs_frame_hooks){.guard = guard_step,
                                         .before_frame = before_frame,
                                         .after_input = poll_session,
                                         .draw_paused = tecs_dev_draw_paused,
                                         .user = host};
    tecs_dev_install_bar(host);
    if (host->sdl.window)
        SDL_AddEventWatch(watch_keys, host);
    tecs_inspector_install(host->sdl.app);
    tecs_overlay_install(host->sdl.app);
    tecs_dev_install_timeline(host);
    tecs_dev_plug(host);
    tecs_variables_end_reload(&host->variables, &host->library);
    if (host->condition == RUNNING)
        tecs_dev_run_guarded(host, start_up, STARTUP_FAULTED);
    return true;
}

static bool frame(void *user)
{
    dev_host *host = user;
    if (tecs_dev_restarting(host->session))
        return false;
    bool wants_another = tecs_sdl_frame(&host->sdl);
    if (host->sdl.status == TECS_APP_RESTART)
        tecs_dev_restart(host->session, "the stamp file changed");
    return wants_another;
}

static int quit(void *user)
{
    dev_host *host = user;
    tecs_dev_leave(host->session);
    tecs_dev_run_guarded(host, shut_down, FRAME_FAULTED);
    return tecs_sdl_close(&host->sdl);
}

int tecs_main(const tecs_config *config, int argc, char **argv)
{
    dev_host *host = &the_host;
    if (host->probed_library) { // a reload runs the new build's main only to learn its settings
        host->probed_settings = tecs_dev_settings(config);
        longjmp(host->probe_done, 1);
    }
    host->settings = tecs_dev_settings(config);
    host->game_argc = argc;
    host->game_argv = argv;
    host->config = *config;
    host->config.hot_reload.enabled = true; // every restart carries the world across
    if (!config->root)
        host->config.root = host->root.text;
    if (!config->identity)
        host->config.identity = tecs_path_name(host->argv[0]);
    return tecs_run_host(&(tecs_host){init, frame, quit, host});
}

// The game runs as if it were the executable that `tecs build` makes of it, which need not exist.
int tecs_dev_host(int argc, char **argv)
{
    if (argc < 3) {
        fputs("usage: tecs-dev-host LIBRARY EXECUTABLE [ARGUMENT...]\n", stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    dev_host *host = &the_host;
    if (!tecs_path_beside(&host->root, argv[2], ".") || !tecs_library_open(&host->library, argv[1])) {
        tecs_log("%s", tecs_error());
        return 1;
    }
    host->argc = argc - 2;
    host->argv = argv + 2;
    int code = host->library.main(host->argc, host->argv);
    tecs_variables_free(&host->variables);
    tecs_dev_close(host->session);
    tecs_library_close(&host->library);
    while (host->old_library_count)
        tecs_library_close(&host->old_libraries[--host->old_library_count]);
    return code;
}
