// Starts and stops browsers.
#include "cli/web/browser.h"

#include "base/error.h"
#include "cli/process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

// The browser outlives the command, so it gets a session of its own and none of the command's streams.
bool tecs_browser_show(const char *address)
{
    static const char line[] =
        "command -v \"$0\" >/dev/null || exit; setsid \"$0\" \"$1\" </dev/null >/dev/null 2>&1 &";
    const char *chosen = getenv("BROWSER"), *browser = chosen && *chosen ? chosen : "xdg-open";
    tecs_buffer output = {0};
    bool shown = tecs_run_tool((const char *[]){"/bin/sh", "-c", line, browser, address, NULL}, &output) ||
                 tecs_fail("%s: cannot be run: no such program", browser);
    tecs_buffer_free(&output);
    return shown;
}

static bool find_chromium(tecs_command_line *command)
{
    static const char line[] = "command -v chromium || command -v chromium-browser || command -v google-chrome";
    const char *chosen = getenv("TECS_CHROMIUM");
    if (chosen && *chosen)
        return tecs_command_add(command, chosen);
    tecs_buffer output = {0};
    bool found = tecs_run_tool((const char *[]){"/bin/sh", "-c", line, NULL}, &output) ||
                 tecs_fail("--target web --headless needs Chromium: install it, or name it in TECS_CHROMIUM");
    if (found)
        output.data[output.size - 1] = 0; // the line's end
    found = found && tecs_command_add(command, tecs_text_of(&output));
    tecs_buffer_free(&output);
    return found;
}

static bool add_arguments(tecs_command_line *command, const tecs_browser *browser, const char *address)
{
    static const char *const flags[] = {
        "--headless",
        "--remote-debugging-pipe", // Chromium ends when that pipe closes
        "--use-angle=swiftshader", // draws the same with any GPU, or none
        "--enable-unsafe-swiftshader",
        "--disable-gpu-watchdog",
        "--disable-crash-reporter",
        "--no-first-run",
        "--no-proxy-server",
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    };
    char profile[sizeof browser->profile.text + 32];
    snprintf(profile, sizeof profile, "--user-data-dir=%s", browser->profile.text);
    bool added = geteuid() != 0 || tecs_command_add(command, "--no-sandbox"); // it will not start as root otherwise
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        added = added && tecs_command_add(command, flags[i]);
    return added && tecs_command_add(command, profile) && tecs_command_add(command, address) &&
           tecs_command_set(command, "TMPDIR", browser->profile.text) &&
           tecs_command_set(command, "XDG_CONFIG_HOME", browser->profile.text);
}

// Its path is short, since Chromium makes a socket there.
static bool make_profile(tecs_browser *browser)
{
    tecs_path folder;
    if (!tecs_check_uv(uv_os_tmpdir(folder.text, &(size_t){sizeof folder.text}), "the temporary folder") ||
        !tecs_path_in(&folder, folder.text, "tecs-XXXXXX"))
        return false;
    if (!mkdtemp(folder.text))
        return tecs_fail_errno(folder.text);
    browser->profile = folder;
    return true;
}

// Chromium reads commands from its file 3, and answers on 4.
static bool spawn(tecs_browser *browser, const tecs_command_line *command, uv_file log)
{
    uv_file commands[2], answers[2];
    if (!tecs_check_uv(uv_pipe(commands, 0, 0), "a pipe") || !tecs_check_uv(uv_pipe(answers, 0, 0), "a pipe"))
        return false;
    browser->commands = commands[1];
    browser->lifeline = answers[0];
    browser->has_pipes = true;
    uv_stdio_container_t streams[] = {{.flags = UV_IGNORE},
                                      {UV_INHERIT_FD, .data.fd = log},
                                      {UV_INHERIT_FD, .data.fd = log},
                                      {UV_INHERIT_FD, .data.fd = commands[0]},
                                      {UV_INHERIT_FD, .data.fd = answers[1]}};
    uv_process_options_t options = {.flags = UV_PROCESS_DETACHED, .stdio = streams, .stdio_count = COUNT_OF(streams)};
    bool spawned = (browser->has_loop = tecs_check_uv(uv_loop_init(&browser->loop), "an event loop")) &&
                   tecs_command_spawn(command, &browser->loop, &browser->process, options);
    close(commands[0]);
    close(answers[1]);
    return spawned;
}

bool tecs_browser_start_headless(tecs_browser *browser, const char *address, const char *log)
{
    int log_file = open(log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (log_file < 0)
        return tecs_fail_errno(log);
    tecs_command_line command = {0};
    bool started = find_chromium(&command) && make_profile(browser) && add_arguments(&command, browser, address) &&
                   spawn(browser, &command, log_file);
    tecs_command_free(&command);
    close(log_file);
    return started;
}

void tecs_browser_stop(tecs_browser *browser)
{
    if (browser->has_loop) {
        if (uv_is_active((uv_handle_t *)&browser->process))
            uv_kill(-browser->process.pid, SIGKILL); // its whole group: the profile is not worth an orderly end
        uv_run(&browser->loop, UV_RUN_DEFAULT);
        uv_close((uv_handle_t *)&browser->process, NULL);
        uv_run(&browser->loop, UV_RUN_DEFAULT);
        uv_loop_close(&browser->loop);
    }
    if (browser->has_pipes) {
        close(browser->commands);
        close(browser->lifeline);
    }
    if (*browser->profile.text)
        tecs_delete_tree(browser->profile.text);
}
