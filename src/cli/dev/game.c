// Starts and stops the game's process, and exchanges messages with it.
#include "cli/dev/game.h"

#include "base/assert.h"
#include "base/memory.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

// In milliseconds.
enum {
    TIME_TO_ANSWER = 3000,
    TIME_TO_STOP = 2000,
    TIME_TO_RESTART = 30000, // which includes saving a snapshot
};

// ---- Ending ----

// The game leads a process group, so this also reaches a LÖVE that a script has started.
static void signal_group(const tecs_game *game, int signal)
{
    uv_kill(-game->process.pid, signal);
}

static void kill_game(uv_timer_t *timer)
{
    signal_group(timer->data, SIGKILL);
}

static void expect_end(tecs_game *game, tecs_game_end end, uint64_t timeout)
{
    game->end = end;
    game->is_ending = true;
    uv_timer_start(&game->timeout, kill_game, timeout, 0);
}

static void on_closed(uv_handle_t *handle)
{
    tecs_game *game = handle->data;
    ASSERT(game->open_handles > 0);
    if (--game->open_handles)
        return;
    tecs_buffer_free(&game->received);
    if (game->is_running) {
        game->is_running = false;
        game->ended(game);
    }
}

static void close_handles(tecs_game *game)
{
    uv_close((uv_handle_t *)&game->process, on_closed);
    uv_close((uv_handle_t *)&game->socket, on_closed);
    uv_close((uv_handle_t *)&game->timeout, on_closed);
}

static bool has_exited(const tecs_game *game)
{
    return !game->is_running || uv_is_closing((const uv_handle_t *)&game->process);
}

bool tecs_game_listens(const tecs_game *game)
{
    return !has_exited(game) && game->is_connected && !game->is_ending;
}

static void free_request(uv_shutdown_t *request, int status)
{
    (void)status;
    tecs_free(request);
}

void tecs_game_stop(tecs_game *game)
{
    if (has_exited(game) || (game->is_ending && game->end == TECS_GAME_STOPPED)) {
        game->end = TECS_GAME_STOPPED;
        return;
    }
    uv_shutdown_t *request = tecs_malloc(sizeof *request);
    if (request && uv_shutdown(request, (uv_stream_t *)&game->socket, free_request))
        tecs_free(request);
    if (!game->is_connected || game->is_unresponsive)
        signal_group(game, game->is_unresponsive ? SIGKILL : SIGTERM);
    expect_end(game, TECS_GAME_STOPPED, TIME_TO_STOP);
}

// ---- Receiving ----

static void handle_message(tecs_game *game, const char *message)
{
    if (tecs_starts_with(message, "answer "))
        game->answered(game, message + strlen("answer "));
    if (game->is_ending)
        return;
    if (!strcmp(message, "hello")) {
        game->is_connected = true;
        game->connected(game);
    } else if (!strncmp(message, "done", 4)) {
        game->is_unresponsive = false;
        uv_timer_stop(&game->timeout);
    } else if (!strncmp(message, "restart ", 8)) {
        printf("dev: restarting the game: %s\n", message + 8);
        expect_end(game, TECS_GAME_RESTARTS, TIME_TO_RESTART);
    } else if (!strcmp(message, "quit")) {
        game->announced_quit = true;
    }
}

static void take_bytes(tecs_game *game, const char *bytes, ssize_t count)
{
    for (ssize_t at = 0; at < count; at++) {
        size_t length = strnlen(bytes + at, count - at);
        tecs_text_append(&game->received, bytes + at, length);
        at += (ssize_t)length;
        if (at < count) {
            handle_message(game, tecs_text_of(&game->received));
            game->received.size = 0;
        }
    }
}

static void alloc_read_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)handle;
    (void)suggested;
    static char memory[1 << 16];
    *buffer = uv_buf_init(memory, sizeof memory);
}

static void on_read(uv_stream_t *socket, ssize_t count, const uv_buf_t *buffer)
{
    take_bytes(socket->data, buffer->base, count);
}

// libuv may report the exit before it has delivered the game's last messages.
static void read_remaining_messages(tecs_game *game)
{
    uv_os_fd_t file;
    uv_buf_t buffer;
    alloc_read_buffer(NULL, 0, &buffer);
    for (int count = !uv_fileno((uv_handle_t *)&game->socket, &file); count > 0;) {
        uv_fs_t request;
        count = uv_fs_read(NULL, &request, file, &buffer, 1, -1, NULL);
        uv_fs_req_cleanup(&request);
        take_bytes(game, buffer.base, count);
    }
}

static void on_exit_of_game(uv_process_t *process, int64_t status, int signal)
{
    tecs_game *game = process->data;
    read_remaining_messages(game);
    game->status = (int)status;
    game->signal = signal;
    if (!game->is_ending)
        game->end =
            !game->announced_quit && (signal || (status && game->is_connected)) ? TECS_GAME_CRASHED : TECS_GAME_QUIT;
    if (game->end == TECS_GAME_STOPPED)
        signal_group(game, SIGKILL);
    close_handles(game);
}

// ---- Sending ----

typedef struct outgoing_message {
    uv_write_t request;
    tecs_buffer text;
} outgoing_message;

static void on_sent(uv_write_t *request, int status)
{
    (void)status; // a game that cannot be written to is exiting
    tecs_buffer_free(&((outgoing_message *)request)->text);
    tecs_free(request);
}

void tecs_game_send(tecs_game *game, const char *verb, const char *text)
{
    outgoing_message *message = has_exited(game) ? NULL : tecs_calloc(1, sizeof *message);
    if (!message)
        return;
    bool printed = tecs_text_print(&message->text, "%s %s", verb, text);
    uv_buf_t bytes = uv_buf_init((char *)message->text.data, message->text.size + 1);
    if (!printed || uv_write(&message->request, (uv_stream_t *)&game->socket, &bytes, 1, on_sent))
        on_sent(&message->request, 0);
}

static void give_up_waiting(uv_timer_t *timer)
{
    ((tecs_game *)timer->data)->is_unresponsive = true;
    puts("dev: the game is not answering; if it stays so, the next save restarts it");
}

void tecs_game_reload(tecs_game *game, int generation)
{
    char number[16];
    snprintf(number, sizeof number, "%d", generation);
    tecs_game_send(game, "reload", number);
    if (tecs_game_listens(game) && !uv_is_active((uv_handle_t *)&game->timeout)) {
        uv_update_time(game->timeout.loop); // the loop's clock stood still during the build
        uv_timer_start(&game->timeout, give_up_waiting, TIME_TO_ANSWER, 0);
    }
}

bool tecs_game_start(tecs_game *game, uv_loop_t *loop, tecs_command_line *command)
{
    ASSERT(!game->is_running);
    if (!tecs_command_set(command, "TECS_DEV", "3"))
        return false;
    *game = (tecs_game){game->connected, game->answered, game->ended, game->user, .open_handles = 3};
    uv_pipe_init(loop, &game->socket, false);
    uv_timer_init(loop, &game->timeout);
    game->process.data = game->socket.data = game->timeout.data = game;
    uv_stdio_container_t streams[] = {
        {UV_INHERIT_FD, .data.fd = 0},
        {UV_INHERIT_FD, .data.fd = 1},
        {UV_INHERIT_FD, .data.fd = 2},
        {UV_CREATE_PIPE | UV_READABLE_PIPE | UV_WRITABLE_PIPE, .data.stream = (uv_stream_t *)&game->socket},
    };
    uv_process_options_t options = {
        .exit_cb = on_exit_of_game, .flags = UV_PROCESS_DETACHED, .stdio = streams, .stdio_count = COUNT_OF(streams)};
    game->is_running = tecs_command_spawn(command, loop, &game->process, options);
    if (game->is_running)
        uv_read_start((uv_stream_t *)&game->socket, alloc_read_buffer, on_read);
    else
        close_handles(game);
    return game->is_running;
}
