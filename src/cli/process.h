// Running other programs.
#pragma once

#include "base/arena.h"
#include "cli/text.h"

#include <uv.h>

// Starts as {0}, and keeps copies of what it is given.
typedef struct tecs_command_line {
    tecs_words arguments;   // the program first; a NULL follows the last
    tecs_words environment; // a name, its value, the next name...; on top of this process's own
    const char *folder;     // to run in; NULL is the current one
    tecs_arena memory;
} tecs_command_line;

bool tecs_command_add(tecs_command_line *command, const char *argument);
bool tecs_command_set(tecs_command_line *command, const char *name, const char *value);
bool tecs_command_shell(tecs_command_line *command, const char *line); // see tecs_text_quote
void tecs_command_free(tecs_command_line *command);

// uv_spawn, with the program, its arguments, environment and folder added to `options`. Close `process` either way.
bool tecs_command_spawn(const tecs_command_line *command, uv_loop_t *loop, uv_process_t *process,
                        uv_process_options_t options);

// Waits for the program, and appends all that it prints to `output`. Returns its exit status, 128 plus the signal that
// ended it, or -1 if it could not be started.
int tecs_command_run(const tecs_command_line *command, tecs_buffer *output);
bool tecs_run_tool(const char *const *arguments, tecs_buffer *output); // up to a NULL; fails unless the status is 0

bool tecs_command_exec(const tecs_command_line *command); // in place of this process; returns only if that fails
