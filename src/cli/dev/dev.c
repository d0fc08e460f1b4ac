// `tecs dev`: builds the game, runs it, and hands it each save.
#include "cli/build/build.h"
#include "cli/cli.h"
#include "cli/dev/game.h"
#include "cli/dev/watch.h"
#include "cli/inspector/server.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP};

typedef struct dev_command {
    tecs_project project;
    tecs_launch launch;
    tecs_path folder;
    uv_loop_t loop;
    uv_signal_t signals[COUNT_OF(ending_signals)];
    tecs_file_watcher watcher;
    tecs_game game;
    tecs_inspector_server inspector;
    tecs_build build;
    int generation;
    char library[sizeof(tecs_build){0}.library]; // the one that the running C game has
    bool has_failed, is_ending;
    int status;
} dev_command;

static void end(dev_command *dev, int status)
{
    if (dev->is_ending)
        return;
    dev->is_ending = true;
    dev->status = status;
    tecs_file_watcher_stop(&dev->watcher);
    tecs_game_stop(&dev->game);
    for (size_t i = 0; i < COUNT_OF(dev->signals); i++) // still caught, so that a second Ctrl-C leaves no game behind
        uv_unref((uv_handle_t *)&dev->signals[i]);
}

static void on_signal(uv_signal_t *handle, int number)
{
    end(handle->data, 128 + number);
}

// ---- The game ----

static void start_game(dev_command *dev)
{
    tecs_command_line command = {0};
    if (!tecs_game_command(&dev->project, &dev->launch, &command) ||
        !tecs_command_set(&command, "TECS_DEV_BUILD", dev->project.build.text) ||
        !tecs_game_start(&dev->game, &dev->loop, &command))
        end(dev, tecs_cli_failure());
    else if (dev->project.language == TECS_LANGUAGE_LUA)
        printf("dev: started %s build\n", tecs_path_name(command.arguments.at[0]));
    else
        printf("dev: started %s\n", dev->project.name);
    if (dev->has_failed)
        tecs_game_send(&dev->game, "error", tecs_text_of(&dev->build.diagnostics));
    tecs_command_free(&command);
}

static void build_and_reload(dev_command *dev, const char *label, const char *verb);

static void on_game_connected(tecs_game *game)
{
    tecs_relay_send_waiting(&((dev_command *)game->user)->inspector.relay);
}

static void on_game_answered(tecs_game *game, const char *text)
{
    tecs_relay_take_answer(&((dev_command *)game->user)->inspector.relay, text);
}

static void report_crash(dev_command *dev)
{
    char status[32], why[160];
    snprintf(status, sizeof status, "status %d", dev->game.status);
    snprintf(why, sizeof why, "the game crashed (%s); the next save starts it again",
             dev->game.signal ? strsignal(dev->game.signal) : status);
    tecs_relay_game_gone(&dev->inspector.relay, why, "");
    printf("dev: %s\n", why);
}

static void on_game_ended(tecs_game *game)
{
    dev_command *dev = game->user;
    tecs_relay_game_ended(&dev->inspector.relay);
    if (dev->is_ending)
        return;
    if (game->end == TECS_GAME_QUIT)
        end(dev, game->signal ? 128 + game->signal : game->status);
    else if (game->end != TECS_GAME_CRASHED && !tecs_manifest_is_current(&dev->build.manifest))
        build_and_reload(dev, "rebuild", "rebuilt"); // another command has built, and taken the hook away
    else if (game->end != TECS_GAME_CRASHED)
        start_game(dev);
    else
        report_crash(dev);
}

static void send_library_and_edits(dev_command *dev)
{
    const tecs_buffer *lists = &dev->build.edits.lists;
    tecs_game_send(&dev->game, "library", dev->library);
    for (size_t at = 0; at < lists->size; at += strlen((const char *)lists->data + at) + 1)
        tecs_game_send(&dev->game, "edit", (const char *)lists->data + at);
}

static void reload_or_start_game(dev_command *dev)
{
    bool is_new = strcmp(dev->build.library, dev->library) != 0;
    memcpy(dev->library, dev->build.library, sizeof dev->library);
    if (!dev->game.is_running) {
        start_game(dev);
    } else if (dev->game.is_unresponsive) {
        puts("dev: restarting the game: it was not answering");
        tecs_game_stop(&dev->game);
    } else {
        printf("dev: sent reload %d to the game\n", ++dev->generation);
        if (is_new)
            send_library_and_edits(dev);
        tecs_game_reload(&dev->game, dev->generation);
    }
}

// ---- Building ----

// tecs.ini may have changed, or main.lua have become main.tl.
static bool reopen_project(dev_command *dev)
{
    tecs_project project;
    if (!tecs_project_open(&project, dev->folder.text)) {
        dev->build.diagnostics.size = 0;
        tecs_text_print(&dev->build.diagnostics, "%s\n", tecs_error());
        return false;
    }
    tecs_project_close(&dev->project);
    dev->project = project;
    dev->watcher.by_contents = project.build_command; // or the files that it writes would start the next build
    return true;
}

// Another command may have built a save before we did. So the game is sent each file that differs from what it was last
// sent, whether or not this build wrote it.
static void send_changed_files(dev_command *dev)
{
    ARRAY_EACH (entry, dev->build.manifest.entries) {
        if (entry->digest != entry->sent_digest && strcmp(entry->path, TECS_C_DATABASE) != 0)
            tecs_game_send(&dev->game, "file", entry->path);
        entry->sent_digest = entry->digest;
    }
}

// The inspector's address is published again, in case somebody has emptied build/.
static void build_project(dev_command *dev)
{
    tecs_relay *relay = &dev->inspector.relay;
    tecs_relay_set_building(relay, true);
    dev->has_failed = !reopen_project(dev) || !tecs_build_project(&dev->project, &dev->build);
    tecs_build_end(&dev->build);
    const char *diagnostics = tecs_text_of(&dev->build.diagnostics);
    fputs(diagnostics, stderr);
    if (!tecs_inspector_server_publish(&dev->inspector, &dev->project) && !dev->has_failed)
        fprintf(stderr, "%s; `tecs inspect` and `tecs mcp` will not find this game\n", tecs_error());
    if (dev->has_failed && !dev->game.is_running)
        tecs_relay_game_gone(relay, "no game is running, since the build has failed:", diagnostics);
    tecs_relay_set_building(relay, false);
}

static void build_and_reload(dev_command *dev, const char *label, const char *verb)
{
    tecs_build *build = &dev->build;
    build_project(dev);
    if (!dev->has_failed || dev->project.language == TECS_LANGUAGE_C)
        send_changed_files(dev);
    if (dev->has_failed) {
        printf("%s: failed; %s\n", label, dev->game.is_running ? "the last good build keeps running" : "save a fix");
        tecs_game_send(&dev->game, "error", tecs_text_of(&build->diagnostics));
    } else {
        printf("%s: %s %d file(s)\n", label, verb, build->built);
        reload_or_start_game(dev);
    }
}

static void on_saved(tecs_file_watcher *watcher, int count)
{
    printf("changed %d file(s)\n", count);
    build_and_reload(watcher->user, "rebuild", "rebuilt");
}

// ---- The command ----

static void run(dev_command *dev)
{
    signal(SIGPIPE, SIG_IGN); // the game may exit while it is being written to
    for (size_t i = 0; i < COUNT_OF(dev->signals); i++) {
        uv_signal_init(&dev->loop, &dev->signals[i]);
        dev->signals[i].data = dev;
        uv_signal_start(&dev->signals[i], on_signal, ending_signals[i]);
    }
    dev->folder = dev->project.folder;
    dev->launch.library = dev->library;
    dev->build = (tecs_build){.dev = true, .files = &dev->watcher.listing};
    dev->game =
        (tecs_game){.connected = on_game_connected, .answered = on_game_answered, .ended = on_game_ended, .user = dev};
    dev->watcher = (tecs_file_watcher){.folder = dev->folder.text, .changed = on_saved, .user = dev};
    if (tecs_file_watcher_start(&dev->watcher, &dev->loop) &&
        tecs_inspector_server_open(&dev->inspector, &dev->game, &dev->loop)) {
        tecs_inspector_server_publish(&dev->inspector, &dev->project); // the build tries again, and reports a failure
        printf("inspector: %s\n", dev->inspector.http.address);
        printf("watching %s**/*\n", dev->project.sources);
        build_and_reload(dev, "initial build", "built");
    } else {
        end(dev, tecs_cli_failure());
    }
    uv_run(&dev->loop, UV_RUN_DEFAULT);
    tecs_inspector_server_close(&dev->inspector);
    for (size_t i = 0; i < COUNT_OF(dev->signals); i++)
        uv_close((uv_handle_t *)&dev->signals[i], NULL);
    uv_run(&dev->loop, UV_RUN_DEFAULT);
}

int tecs_cli_dev(int argc, char **argv)
{
    static const struct option options[] = {
        {"headless", no_argument, NULL, 'H'}, {"love", required_argument, NULL, 'L'}, {0}};
    dev_command dev = {.launch.dev = true, .generation = 1};
    dev.launch.arguments = tecs_cli_game_arguments(&argc, argv);
    for (int option; (option = tecs_cli_option(argc, argv, "", options)) != -1;)
        if (option == 'H')
            dev.launch.headless = true;
        else if (option == 'L')
            dev.launch.love = optarg;
        else
            return 2;
    const char *folder = tecs_cli_folder(argc, argv);
    if (!folder)
        return 2;
    if (!tecs_project_open(&dev.project, folder))
        return tecs_cli_failure();
    int error = uv_loop_init(&dev.loop);
    if (error) {
        tecs_fail("tecs dev cannot start: %s", uv_strerror(error));
        dev.status = tecs_cli_failure();
    } else {
        run(&dev);
        uv_loop_close(&dev.loop);
    }
    tecs_build_free(&dev.build);
    tecs_project_close(&dev.project);
    return dev.status;
}
