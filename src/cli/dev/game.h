// The game's process under `tecs dev`, and the socket to it. devtools/channel.h lists the messages.
#pragma once

#include "cli/process.h"

typedef enum tecs_game_end {
    TECS_GAME_QUIT,
    TECS_GAME_CRASHED,
    TECS_GAME_RESTARTS, // it asked to
    TECS_GAME_STOPPED,  // by tecs_game_stop
} tecs_game_end;

// Starts as {0} with the first four fields set, and can be started again once it has ended.
typedef struct tecs_game {
    void (*connected)(struct tecs_game *game);
    void (*answered)(struct tecs_game *game, const char *text); // "N JSON"
    void (*ended)(struct tecs_game *game);
    void *user;

    bool is_running;      // from the start until just before `ended`
    bool is_unresponsive; // it has left a reload unanswered for some seconds
    tecs_game_end end;
    int status, signal;

    // private
    uv_process_t process;
    uv_pipe_t socket;
    uv_timer_t timeout;
    tecs_buffer received;
    int open_handles;
    bool is_connected, announced_quit, is_ending;
} tecs_game;

// If this fails, `ended` is not called, and the loop must run before the game is freed.
bool tecs_game_start(tecs_game *game, uv_loop_t *loop, tecs_command_line *command);
bool tecs_game_listens(const tecs_game *game);                            // it has said hello, and is not about to end
void tecs_game_send(tecs_game *game, const char *verb, const char *text); // if it is running
void tecs_game_reload(tecs_game *game, int generation);
void tecs_game_stop(tecs_game *game); // asks it to exit, and kills it if it does not
