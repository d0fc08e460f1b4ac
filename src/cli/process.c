// Builds command lines and runs them, on libuv.
#include "cli/process.h"

#include "base/memory.h"
#include "os/os.h"

#include <string.h>

static bool push(tecs_command_line *command, tecs_words *words, const char *word)
{
    const char *copy = tecs_arena_text(&command->memory, word);
    if (!copy || !ARRAY_RESERVE(*words, words->count + 2))
        return false;
    words->at[words->count++] = copy;
    words->at[words->count] = NULL;
    return true;
}

bool tecs_command_add(tecs_command_line *command, const char *argument)
{
    return push(command, &command->arguments, argument);
}

bool tecs_command_set(tecs_command_line *command, const char *name, const char *value)
{
    return push(command, &command->environment, name) && push(command, &command->environment, value);
}

bool tecs_command_shell(tecs_command_line *command, const char *line)
{
    return tecs_command_add(command, "/bin/sh") && tecs_command_add(command, "-c") && tecs_command_add(command, line);
}

void tecs_command_free(tecs_command_line *command)
{
    tecs_free(command->arguments.at);
    tecs_free(command->environment.at);
    tecs_arena_free(&command->memory);
    *command = (tecs_command_line){0};
}

static bool fail_to_start(const tecs_command_line *command, int error)
{
    return tecs_fail("%s: cannot be run: %s", command->arguments.at[0],
                     error == UV_ENOENT ? "no such program" : uv_strerror(error));
}

static bool overrides(const tecs_command_line *command, const char *name)
{
    for (uint32_t i = 0; i < command->environment.count; i += 2)
        if (!strcmp(command->environment.at[i], name))
            return true;
    return false;
}

static bool add_variable(tecs_command_line *list, tecs_buffer *scratch, const char *name, const char *value)
{
    scratch->size = 0;
    return tecs_text_print(scratch, "%s=%s", name, value) && tecs_command_add(list, tecs_text_of(scratch));
}

// Gives the program's whole environment as the arguments of `list`, each "name=value".
static bool list_environment(const tecs_command_line *command, tecs_command_line *list)
{
    uv_env_item_t *own;
    int count;
    if (uv_os_environ(&own, &count))
        return tecs_out_of_memory(NULL);
    tecs_buffer scratch = {0};
    bool listed = true;
    for (int i = 0; listed && i < count; i++)
        listed = overrides(command, own[i].name) || add_variable(list, &scratch, own[i].name, own[i].value);
    for (uint32_t i = 0; listed && i < command->environment.count; i += 2)
        listed = add_variable(list, &scratch, command->environment.at[i], command->environment.at[i + 1]);
    tecs_buffer_free(&scratch);
    uv_os_free_environ(own, count);
    return listed;
}

bool tecs_command_spawn(const tecs_command_line *command, uv_loop_t *loop, uv_process_t *process,
                        uv_process_options_t options)
{
    tecs_command_line environment = {0};
    bool listed = list_environment(command, &environment);
    options.file = listed ? command->arguments.at[0] : ""; // uv_spawn must see `process` even so
    options.args = (char **)command->arguments.at;
    options.env = (char **)environment.arguments.at;
    options.cwd = command->folder;
    int error = uv_spawn(loop, process, &options);
    tecs_command_free(&environment);
    return listed && (!error || fail_to_start(command, error));
}

static void keep_status(uv_process_t *process, int64_t status, int signal)
{
    *(int *)process->data = signal ? 128 + signal : (int)status;
}

static void read_to_end(uv_file file, tecs_buffer *output)
{
    char chunk[4096];
    for (int length = 1; length > 0;) {
        uv_fs_t request;
        length = uv_fs_read(NULL, &request, file, &(uv_buf_t){.base = chunk, .len = sizeof chunk}, 1, -1, NULL);
        uv_fs_req_cleanup(&request);
        if (length > 0)
            tecs_text_append(output, chunk, length);
        else if (length == UV_EINTR)
            length = 1;
    }
}

static void close_file(uv_file file)
{
    uv_fs_t request;
    uv_fs_close(NULL, &request, file, NULL);
}

int tecs_command_run(const tecs_command_line *command, tecs_buffer *output)
{
    uv_loop_t loop;
    uv_file ends[2];
    int status = -1, error = uv_loop_init(&loop);
    if (!error && (error = uv_pipe(ends, 0, 0)))
        uv_loop_close(&loop);
    if (error) {
        fail_to_start(command, error);
        return -1;
    }
    uv_stdio_container_t piped = {UV_INHERIT_FD, .data.fd = ends[1]}, streams[] = {{.flags = UV_IGNORE}, piped, piped};
    uv_process_t process = {.data = &status};
    tecs_command_spawn(command, &loop, &process,
                       (uv_process_options_t){.exit_cb = keep_status, .stdio = streams, .stdio_count = 3});
    close_file(ends[1]);
    read_to_end(ends[0], output);
    close_file(ends[0]);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_close((uv_handle_t *)&process, NULL);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return status;
}

bool tecs_run_tool(const char *const *arguments, tecs_buffer *output)
{
    int status = tecs_command_run(&(tecs_command_line){.arguments.at = (const char **)arguments}, output);
    return !status || (status > 0 && tecs_fail("%s failed: %s", arguments[0], tecs_text_of(output)));
}

bool tecs_command_exec(const tecs_command_line *command)
{
    int error = command->folder ? uv_chdir(command->folder) : 0;
    for (uint32_t i = 0; !error && i < command->environment.count; i += 2)
        error = uv_os_setenv(command->environment.at[i], command->environment.at[i + 1]);
    return error ? fail_to_start(command, error)
                 : tecs_os_exec(command->arguments.at[0], (char *const *)command->arguments.at);
}
