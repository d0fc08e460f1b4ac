// `tecs run --target web`: serves the game's page, with run.js added, until the game ends.
#include "app/recording.h"
#include "base/hash.h"
#include "cli/cli.h"
#include "cli/http.h"
#include "cli/web/browser.h"
#include "cli/web/web.h"
#include "os/os.h"

#include <event2/event.h>
#include <signal.h>
#include <stdio.h>
#include <yajl/yajl_gen.h>

enum {
    LARGEST_UPLOAD = 1 << 30, // bytes, of a screenshot or a recording
    FIRST_PORT = 20000,       // these ports lie below those that the system hands out
    PORT_COUNT = 10000,
};

static const char site_name[] = "site";

typedef struct session {
    const tecs_command_line *options; // its environment
    tecs_path folder;                 // holds the site
    tecs_buffer script, replay;
    tecs_http http;
    bool has_failed; // to write what the game has sent
    int status;      // -1 until the game has ended
} session;

static const char *option(const session *run, const char *name)
{
    const tecs_words *words = &run->options->environment;
    for (uint32_t i = 0; i < words->count; i += 2)
        if (!strcmp(words->at[i], name))
            return words->at[i + 1];
    return NULL;
}

static bool is_output(const char *name)
{
    return !strcmp(name, "TECS_SCREENSHOT") || !strcmp(name, "TECS_RECORD");
}

// ---- run.js ----

static bool put_text(yajl_gen json, const char *text)
{
    return yajl_gen_string(json, (const unsigned char *)text, strlen(text)) == yajl_gen_status_ok;
}

// A file that an option names has a stand-in among the page's own files.
static bool put_option(yajl_gen json, const char *name, const char *value)
{
    char stand_in[64];
    snprintf(stand_in, sizeof stand_in, "/run/%s", name);
    return put_text(json, name) && put_text(json, is_output(name) || !strcmp(name, "TECS_REPLAY") ? stand_in : value);
}

static bool write_script(session *run, char **arguments)
{
    static const char script[] = {
#include "run.js.inc"
    };
    const tecs_words *options = &run->options->environment;
    yajl_gen json = yajl_gen_alloc(NULL);
    bool put = json && !yajl_gen_map_open(json) && put_text(json, "environment") && !yajl_gen_map_open(json);
    for (uint32_t i = 0; i < options->count; i += 2)
        put = put && put_option(json, options->at[i], options->at[i + 1]);
    put = put && !yajl_gen_map_close(json) && put_text(json, "arguments") && !yajl_gen_array_open(json);
    for (; put && *arguments; arguments++)
        put = put_text(json, *arguments);

    const unsigned char *text;
    size_t length;
    put = put && !yajl_gen_array_close(json) && !yajl_gen_map_close(json) && !yajl_gen_get_buf(json, &text, &length);
    bool written = put ? tecs_text_print(&run->script, "const run = %s;\n%s", text, script) : tecs_out_of_memory(NULL);
    if (json)
        yajl_gen_free(json);
    return written;
}

// ---- Requests ----

static void stop(session *run, int status)
{
    run->status = status;
    event_base_loopbreak(run->http.events);
}

// The site has no folders. The page's own scripts are deferred, so one at its end still runs before them.
static bool read_site_file(const session *run, const char *name, tecs_buffer *bytes)
{
    tecs_path path;
    return *name != '.' && !strchr(name, '/') && tecs_path_in(&path, run->folder.text, site_name) &&
           tecs_path_in(&path, path.text, name) && tecs_os_read_file(path.text, bytes) &&
           (strcmp(name, "index.html") != 0 || tecs_text_print(bytes, "<script src=\"run.js\"></script>\n"));
}

static void answer_get(const session *run, struct evhttp_request *request, const char *name)
{
    tecs_buffer file = {0};
    const tecs_buffer *bytes = !strcmp(name, "run.js")            ? &run->script
                               : !strcmp(name, "TECS_REPLAY")     ? &run->replay
                               : read_site_file(run, name, &file) ? &file
                                                                  : NULL;
    if (bytes)
        tecs_http_reply(request, tecs_http_content_type(name), bytes->data, bytes->size);
    else
        evhttp_send_error(request, HTTP_NOTFOUND, NULL);
    tecs_buffer_free(&file);
}

static void answer_post(session *run, struct evhttp_request *request, const char *name)
{
    size_t size;
    const char *data = tecs_http_body(request, &size);
    if (!data) {
        evhttp_send_error(request, HTTP_INTERNAL, NULL);
        return;
    }
    if (!strcmp(name, "out") || !strcmp(name, "error")) {
        fwrite(data, 1, size, !strcmp(name, "out") ? stdout : stderr);
    } else if (!strcmp(name, "ended")) {
        int code = (int)strtol(data, NULL, 10) & 0xff;
        stop(run, code ? code : run->has_failed);
    } else if (is_output(name) && option(run, name) && !tecs_os_replace_file(option(run, name), data, size)) {
        run->has_failed = tecs_cli_failure();
    }
    tecs_http_reply(request, "text/plain", NULL, 0);
}

static void answer(struct evhttp_request *request, const char *path, void *run)
{
    if (evhttp_request_get_command(request) == EVHTTP_REQ_POST)
        answer_post(run, request, path);
    else
        answer_get(run, request, *path ? path : "index.html");
}

// ---- Serving ----

static void on_signal(evutil_socket_t number, short what, void *run)
{
    (void)what;
    stop(run, 128 + (int)number);
}

static void on_browser_end(evutil_socket_t file, short what, void *run)
{
    (void)file, (void)what;
    stop(run, -1);
}

// Signals end the loop, so that the browser is stopped and its profile deleted.
static void serve(session *run)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    struct event *watches[COUNT_OF(signals)];
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        if ((watches[i] = evsignal_new(run->http.events, signals[i], on_signal, run)))
            event_add(watches[i], NULL);
    event_base_dispatch(run->http.events);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        if (watches[i])
            event_free(watches[i]);
}

static bool play_headless(session *run)
{
    tecs_browser browser = {0};
    tecs_path log;
    bool started = tecs_path_in(&log, run->folder.text, "chromium.log") &&
                   tecs_browser_start_headless(&browser, run->http.address, log.text) &&
                   (!event_base_once(run->http.events, browser.lifeline, EV_READ, on_browser_end, run, NULL) ||
                    tecs_out_of_memory(NULL));
    if (started)
        serve(run);
    tecs_browser_stop(&browser);
    return started && (run->status >= 0 || tecs_fail("Chromium ended before the game did; see %s", log.text));
}

static bool play_in_window(session *run)
{
    fprintf(stderr, "The game is at %s until it ends, or until Ctrl-C.\n", run->http.address);
    if (!tecs_browser_show(run->http.address))
        fprintf(stderr, "Open that address in a browser. %s\n", tecs_error());
    serve(run);
    return true;
}

// The recording is checked here, where a message can name the user's file.
static bool read_replay(session *run)
{
    const char *path = option(run, "TECS_REPLAY");
    tecs_recording recording = {0};
    bool read = !path || (tecs_recording_open(&recording, path) && tecs_os_read_file(path, &run->replay));
    tecs_recording_close(&recording);
    return read;
}

// A browser keeps saves by the port, so a project asks for the same one in each run.
static uint16_t port_of(const tecs_project *project)
{
    return (uint16_t)(FIRST_PORT + tecs_hash_text(project->folder.text) % PORT_COUNT);
}

int tecs_web_play(const tecs_project *project, tecs_build *build, const tecs_launch *launch, tecs_command_line *command)
{
    tecs_package_folder site = {0};
    session run = {.options = command, .status = -1};
    run.http = (tecs_http){answer, &run, LARGEST_UPLOAD, .port = launch->headless ? 0 : port_of(project)};
    bool ready = (!launch->headless || tecs_command_set(command, "TECS_HEADLESS", "1")) &&
                 tecs_outputs_work_folder(&build->outputs, ".tecs/web", &run.folder) &&
                 tecs_package_folder_open(&site, run.folder.text, site_name, &build->diagnostics) &&
                 tecs_web_write_site(project, build, &site);
    tecs_package_folder_close(&site);
    tecs_build_end(build);
    bool played = ready && read_replay(&run) && write_script(&run, launch->arguments) && tecs_http_open(&run.http) &&
                  (launch->headless ? play_headless(&run) : play_in_window(&run));
    tecs_http_close(&run.http);
    tecs_buffer_free(&run.script);
    tecs_buffer_free(&run.replay);
    return played ? run.status : tecs_cli_failure();
}
