// Compiles a source file to Lua, checks its syntax, and finds the modules that it names.
#include "cli/build/lua_source.h"

#include "os/os.h"

#include <lauxlib.h>
#include <stdio.h>
#include <string.h>

enum {
    SHELL_FOUND_NO_PROGRAM = 127
};

// A command without {input} gets the file as its last argument, and one without {output} prints the Lua.
static bool fill_in(tecs_buffer *line, const char *command, const char *input, const char *output)
{
    bool filled = true;
    for (const char *at = command; filled && *at;)
        if (tecs_starts_with(at, "{input}") || tecs_starts_with(at, "{output}")) {
            filled = tecs_text_quote(line, at[1] == 'i' ? input : output);
            at = strchr(at, '}') + 1;
        } else {
            filled = tecs_text_append(line, at++, 1);
        }
    return filled && (strstr(command, "{input}") || (tecs_text_print(line, " ") && tecs_text_quote(line, input))) &&
           (strstr(command, "{output}") || (tecs_text_print(line, " > ") && tecs_text_quote(line, output)));
}

static bool compile(const tecs_project *project, tecs_build *build, const char *path, tecs_buffer *lua)
{
    const char *compiler = tecs_project_compiler(project, path);
    tecs_command_line command = {.folder = project->folder.text};
    tecs_buffer input = {0}, line = {0}, said = {0};
    tecs_path output;
    bool ready = tecs_outputs_temp_path(&build->outputs, "compiled.lua", &output) &&
                 tecs_text_print(&input, "%s%s", *path == '-' ? "./" : "", path) &&
                 fill_in(&line, compiler, tecs_text_of(&input), output.text) &&
                 tecs_command_shell(&command, tecs_text_of(&line));
    if (ready)
        remove(output.text);
    int status = ready ? tecs_command_run(&command, &said) : -1;
    bool compiled = !status && tecs_os_read_file(output.text, lua);
    int name_length = (int)strcspn(compiler, " \t");
    if (status == SHELL_FOUND_NO_PROGRAM) {
        tecs_fail("%s: its compiler \"%.*s\" was not found; install it, or set another under [compilers] in tecs.ini",
                  path, name_length, compiler);
    } else if (status >= 0 && !compiled) {
        tecs_text_print(&build->diagnostics, "%s", tecs_text_of(&said));
        if (!said.size || !status)
            tecs_text_print(&build->diagnostics, "%s: \"%.*s\" gave no Lua, and ended with status %d\n", path,
                            name_length, compiler, status);
        tecs_build_fail_with_diagnostics(build);
    }
    tecs_command_free(&command);
    tecs_buffer_free(&input);
    tecs_buffer_free(&line);
    tecs_buffer_free(&said);
    return compiled;
}

bool tecs_lua_translate(const tecs_project *project, tecs_build *build, const char *path, tecs_buffer *lua)
{
    tecs_path full;
    if (tecs_project_compiler(project, path))
        return compile(project, build, path, lua);
    return tecs_path_in(&full, project->folder.text, path) && tecs_os_read_file(full.text, lua);
}

bool tecs_lua_parses(const tecs_buffer *lua, const char *path, tecs_buffer *diagnostics)
{
    // The chunk has no name, since LuaJIT would shorten a long one.
    lua_State *state = luaL_newstate();
    bool parses = state && !luaL_loadbuffer(state, tecs_text_of(lua), lua->size, "=");
    if (!parses && diagnostics) {
        const char *message = state ? lua_tostring(state, -1) : "out of memory";
        tecs_text_print(diagnostics, "%s%s%s\n", path, *message == ':' ? "" : ": ", message);
    }
    if (state)
        lua_close(state);
    return parses;
}

static bool finds_module(const tecs_buffer *lua, const char *path, bool is_quoted)
{
    size_t length = tecs_path_extension(path) - path;
    if (!strcmp(tecs_path_name(path), "init.lua") && length > strlen("init"))
        length -= strlen("/init");
    for (const char *at = tecs_text_of(lua); *at; at++) {
        size_t same = 0;
        while (same < length && (at[same] == path[same] || (at[same] == '.' && path[same] == '/')))
            same++;
        if (same == length && (!is_quoted || at[same] == '"' || at[same] == '\''))
            return true;
    }
    return false;
}

bool tecs_lua_mentions_module(const tecs_buffer *lua, const char *path)
{
    return finds_module(lua, path, false);
}

bool tecs_lua_requires(const tecs_buffer *lua, const char *path)
{
    return finds_module(lua, path, true);
}

bool tecs_lua_mentions_tecs(const tecs_buffer *lua)
{
    const char *text = tecs_text_of(lua);
    for (const char *at = text; (at = strstr(at, "tecs")); at++)
        if (at > text && strchr("\"'[", at[-1]) && at[4] && strchr("\"']./2", at[4]))
            return true;
    return false;
}
