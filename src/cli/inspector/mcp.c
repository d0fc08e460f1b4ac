// `tecs mcp`: reads the client's messages from standard input, and has the game answer its calls of tools. The game
// gets those one at a time, so that they take effect in their order. Other messages do not wait for them.
#include "base/bom.h"
#include "cli/cli.h"
#include "cli/inspector/client.h"
#include "cli/inspector/mcp_protocol.h"
#include "cli/inspector/server.h"
#include "os/os.h"

#include <event2/buffer.h>
#include <unistd.h>

enum {
    LONGEST_LINE = 4 * TECS_MAX_REQUEST_SIZE // so that a request which is just too large gets its own error
};

typedef struct mcp_command {
    const char *folder;
    double seconds;
    tecs_mcp_session session;
    struct event_base *events;
    struct event *input;
    struct evbuffer *received;
    bool skips_line, has_input_ended;
} mcp_command;

// ---- Standard input ----

static void take_lines(mcp_command *command)
{
    size_t size;
    for (char *line; (line = evbuffer_readln(command->received, &size, EVBUFFER_EOL_CRLF)); free(line)) {
        size_t mark = tecs_bom_length(line);
        if (command->skips_line || size > LONGEST_LINE)
            tecs_mcp_receive(&command->session, NULL, 0);
        else if (size > mark)
            tecs_mcp_receive(&command->session, line + mark, size - mark);
        command->skips_line = false;
    }
    if (evbuffer_get_length(command->received) > LONGEST_LINE) {
        evbuffer_drain(command->received, SIZE_MAX);
        command->skips_line = true;
    }
}

static void on_input(evutil_socket_t file, short what, void *user)
{
    (void)what;
    mcp_command *command = user;
    int count = evbuffer_read(command->received, file, -1);
    if (!count || (count < 0 && errno != EINTR && errno != EAGAIN)) {
        command->has_input_ended = true;
        event_del(command->input);
        evbuffer_add(command->received, "\n", 1); // the last line may lack one
    }
    take_lines(command);
}

// Standard input may be a file, which the quicker ways of waiting cannot watch.
static bool watch_input(mcp_command *command)
{
    struct event_config *config = event_config_new();
    bool is_watched =
        config && !event_config_require_features(config, EV_FEATURE_FDS) &&
        (command->events = event_base_new_with_config(config)) && (command->received = evbuffer_new()) &&
        (command->input = event_new(command->events, STDIN_FILENO, EV_READ | EV_PERSIST, on_input, command)) &&
        !event_add(command->input, NULL);
    if (config)
        event_config_free(config);
    return is_watched || tecs_fail("standard input: %s", strerror(errno));
}

// ---- The command ----

// More calls may arrive meanwhile, and move the list.
static void run_oldest_call(mcp_command *command)
{
    tecs_mcp_session *session = &command->session;
    tecs_call call = {0};
    if (!session->calls.at->is_cancelled)
        tecs_call_start(&call, command->events, command->folder, session->calls.at->for_game, command->seconds);
    while (!call.answer && !session->calls.at->is_cancelled)
        event_base_loop(command->events, EVLOOP_ONCE);
    tecs_mcp_finish_call(session, call.answer);
    tecs_call_end(&call);
}

static bool serve(mcp_command *command)
{
    bool is_watched = watch_input(command);
    while (is_watched && (command->session.calls.count || !command->has_input_ended))
        if (command->session.calls.count)
            run_oldest_call(command);
        else
            event_base_loop(command->events, EVLOOP_ONCE);
    if (command->input)
        event_free(command->input);
    if (command->received)
        evbuffer_free(command->received);
    if (command->events)
        event_base_free(command->events);
    tecs_free(command->session.calls.at);
    return is_watched;
}

int tecs_cli_mcp(int argc, char **argv)
{
    static const struct option options[] = {{"wait", required_argument, NULL, 'W'}, {0}};
    mcp_command command = {.seconds = TECS_DEFAULT_WAIT};
    for (int option; (option = tecs_cli_option(argc, argv, "", options)) != -1;)
        if (option != 'W')
            return 2;
        else if (!tecs_inspector_parse_wait(optarg, &command.seconds))
            return tecs_cli_misuse("%s", tecs_error());
    if (!(command.folder = tecs_cli_folder(argc, argv)))
        return 2;
    bool served =
        (tecs_os_is_folder(command.folder) || tecs_fail("%s: no such folder", command.folder)) && serve(&command);
    return served ? 0 : tecs_cli_failure();
}
