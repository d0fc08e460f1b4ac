// The dev host's tecs_main, and what it does with the messages of `tecs dev`.
#include "native/dev/host.h"

#include <tecs/ecs.h>

// The game calls tecs_main, and knows of no host to pass on.
static dev_host the_host;

// ---- Messages ----

static void reload_asset(dev_host *host, const char *path)
{
    int replaced = tecs_app_reload_asset(host->native.app, path);
    if (!replaced)
        replaced = tecs_audio_reload(&host->native.audio, path);
    if (replaced > 0)
        printf("[tecs dev] reloaded %s\n", path);
    if (replaced < 0) {
        snprintf(host->broken.path.text, sizeof host->broken.path.text, "%s", path);
        snprintf(host->broken.cause, sizeof host->broken.cause, "%s", tecs_error());
    } else if (!strcmp(path, host->broken.path.text)) {
        host->broken.cause[0] = 0;
    }
}

static void reload(dev_host *host, const char *generation)
{
    if (host->condition == FAULTED)
        tecs_dev_set_condition(host, RUNNING);
    if (host->condition == UNSTARTED)
        tecs_dev_restart(host, "it had stopped while starting");
    else if (*host->next_library.text)
        tecs_dev_replug(host, host->next_library.text);
    host->next_library.text[0] = 0;
    host->receiving = false;
    tecs_channel_say(&host->channel, "done", generation);
}

static void obey(dev_host *host, tecs_message message)
{
    if (!strcmp(message.verb, "error")) {
        tecs_dev_complain(host, message.text);
        host->receiving = false;
        return;
    }
    if (!host->receiving)
        host->trouble[0] = 0;
    host->receiving = true;
    if (!strcmp(message.verb, "file"))
        reload_asset(host, message.text);
    else if (!strcmp(message.verb, "library"))
        tecs_path_join(&host->next_library, host->root.text, message.text);
    else if (!strcmp(message.verb, "reload"))
        reload(host, message.text);
}

// ---- The steps that may run the game's code ----

static void start_up(void *host)
{
    tecs_startup(((dev_host *)host)->native.world);
}

static void take_messages(void *user)
{
    dev_host *host = user;
    for (tecs_message message; !*host->restart && tecs_channel_take(&host->channel, &message);)
        obey(host, message);
    if (host->channel.closed)
        tecs_quit(host->native.world, 0);
}

static void begin_frame(void *user)
{
    dev_host *host = user;
    host->dt = tecs_native_begin_frame(&host->native);
}

static void update(void *user)
{
    dev_host *host = user;
    tecs_update(host->native.world, host->dt);
}

static void end_frame(void *user)
{
    dev_host *host = user;
    tecs_dev_follow_loop(host);
    host->status = tecs_app_end_frame(host->native.app);
}

static void shut_down(void *user)
{
    dev_host *host = user;
    if (*host->restart && host->condition != UNSTARTED)
        tecs_native_save(&host->native);
    if (host->condition == RUNNING)
        tecs_shutdown(host->native.world);
}

// ---- From start to end ----

static void run_frame(dev_host *host)
{
    tecs_dev_attempt(host, begin_frame, FAULTED);
    tecs_dev_attempt(host, take_messages, FAULTED);
    if (*host->restart)
        return;
    if (host->condition != RUNNING || !tecs_dev_attempt(host, update, FAULTED))
        tecs_dev_draw_paused(host);
    tecs_dev_attempt(host, end_frame, FAULTED);
    if (host->status == TECS_APP_RESTART)
        tecs_dev_restart(host, "the stamp file changed");
}

static int run_game(dev_host *host)
{
    tecs_channel_say(&host->channel, "hello", "");
    tecs_dev_install_bar(host);
    tecs_dev_install_loop(host);
    tecs_overlay_install(host->native.world);
    tecs_dev_plug(host);
    if (host->condition == RUNNING)
        tecs_dev_attempt(host, start_up, UNSTARTED);
    while (host->status == TECS_APP_RUNNING && !*host->restart)
        run_frame(host);
    tecs_channel_say(&host->channel, *host->restart ? "restart" : "quit", host->restart);
    tecs_dev_attempt(host, shut_down, FAULTED);
    return tecs_native_close(&host->native);
}

int tecs_main(const tecs_config *config, int argc, char **argv)
{
    dev_host *host = &the_host;
    if (host->asking) {
        host->answer = tecs_dev_settings(config);
        longjmp(host->answered, 1);
    }
    host->settings = tecs_dev_settings(config);
    tecs_config own = *config;
    own.hot_reload.enabled = true; // every restart carries the world across
    if (!own.root)
        own.root = host->root.text;
    if (!own.identity)
        own.identity = tecs_path_name(host->argv[0]);
    return tecs_native_open(&host->native, &own, argc, argv) ? run_game(host) : 1;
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
        fprintf(stderr, "%s\n", tecs_error());
        return 1;
    }
    host->argc = argc - 2;
    host->argv = argv + 2;
    tecs_channel_open(&host->channel);
    int code = host->library.main(host->argc, host->argv);
    tecs_buffer_free(&host->loop.snapshot);
    tecs_channel_close(&host->channel);
    tecs_library_close(&host->library);
    while (host->elder_count)
        tecs_library_close(&host->elders[--host->elder_count]);
    return code;
}
