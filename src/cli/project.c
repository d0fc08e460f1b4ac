#include "cli/project.h"

#include "os/os.h"

#include <ini.h>
#include <stdio.h>
#include <string.h>
#include <uv.h>

static const tecs_compiler teal = {"tl", "tl gen --gen-target 5.1 --gen-compat off -o {output} {input}"};

// ---- tecs.ini ----

static bool set_compiler(tecs_project *project, const char *extension, const char *command)
{
    extension = tecs_arena_text(&project->memory, extension + (*extension == '.'));
    return extension && ARRAY_PUSH(project->compilers, (tecs_compiler){extension, command});
}

// A setting that is given again, or goes on in an indented line, grows.
static bool extend(tecs_project *project, const char **setting, const char *separator, const char *value)
{
    tecs_buffer text = {0};
    bool first = !*setting || !**setting;
    bool joined = tecs_text_print(&text, "%s%s%s", first ? "" : *setting, first ? "" : separator, value);
    *setting = joined ? tecs_arena_text(&project->memory, tecs_text_of(&text)) : NULL;
    tecs_buffer_free(&text);
    return *setting;
}

static bool set(tecs_project *project, const char *section, const char *name, const char *value)
{
    if (!strcmp(section, "c") && !strcmp(name, "flags"))
        return extend(project, &project->flags, " ", value);
    if (!strcmp(section, "c") && !strcmp(name, "libraries"))
        return extend(project, &project->libraries, " ", value);
    if (!strcmp(section, "build") && !strcmp(name, "command"))
        return extend(project, &project->build_command, " && ", value);
    if (!strcmp(section, "compilers"))
        return (value = tecs_arena_text(&project->memory, value)) && set_compiler(project, name, value);
    return tecs_fail("unknown setting \"%s\" in [%s]; there are [c] flags, [c] libraries, [build] command and "
                     "[compilers] EXTENSION",
                     name, section);
}

typedef struct ini_reading {
    tecs_project *project;
    bool refused; // a setting, whose cause tecs_error() holds
} ini_reading;

static int read_setting(void *user, const char *section, const char *name, const char *value)
{
    ini_reading *reading = user;
    reading->refused = !set(reading->project, section, name, value);
    return !reading->refused;
}

static bool read_settings(tecs_project *project, const char *folder)
{
    tecs_path path;
    if (!tecs_path_join(&path, folder, "tecs.ini"))
        return false;
    if (!tecs_os_file_version(path.text))
        return true;

    // Debian's inih takes its options at run time. A semicolon in a command is the shell's, and lines may be long.
    ini_allow_inline_comments = false;
    ini_stop_on_first_error = true;
    ini_max_line = 1 << 16;

    tecs_buffer text = {0};
    ini_reading reading = {project, false};
    bool read = tecs_os_read_file(path.text, &text);
    int line = read ? ini_parse_string(tecs_text_of(&text), read_setting, &reading) : 0;
    tecs_buffer_free(&text);
    if (line)
        return tecs_fail("%s:%d: %s", path.text, line,
                         reading.refused ? tecs_error() : "expected [section] or name = value");
    return read;
}

// ---- Layout ----

static bool try_main(tecs_project *project, const char *sources, const char *extension)
{
    char name[128];
    tecs_path path;
    snprintf(name, sizeof name, "%smain.%s", sources, extension);
    if (!tecs_path_join(&path, project->folder.text, name) || !tecs_os_file_version(path.text))
        return false;
    project->sources = sources;
    project->main = tecs_arena_text(&project->memory, name);
    return project->main;
}

static bool try_lua_main(tecs_project *project, const char *sources)
{
    ARRAY_EACH (compiler, project->compilers)
        if (try_main(project, sources, compiler->extension))
            return true;
    return try_main(project, sources, "lua");
}

static bool find_main(tecs_project *project, const char *folder)
{
    if (try_main(project, "src/", "c"))
        return true;
    project->language = TECS_LANGUAGE_LUA;
    if (try_lua_main(project, "") || try_lua_main(project, "src/"))
        return true;
    if (try_main(project, "", "tua") || try_main(project, "src/", "tua"))
        return tecs_fail("%s: no compiler is set for .tua; give its command under [compilers] in tecs.ini",
                         project->main);
    return tecs_fail("%s: not a game, since it has no src/main.c, main.lua or src/main.lua (`tecs new` makes one)",
                     folder);
}

static bool locate(tecs_project *project, const char *folder)
{
    uv_fs_t request;
    int error = uv_fs_realpath(NULL, &request, folder, NULL);
    bool found =
        error ? tecs_fail("%s: %s", folder, uv_strerror(error)) : tecs_path_normalise(&project->folder, request.ptr);
    uv_fs_req_cleanup(&request);
    return found && (tecs_os_is_folder(folder) || tecs_fail("%s: not a folder", folder)) &&
           tecs_path_join(&project->build, project->folder.text, "build") &&
           (project->name = tecs_arena_text(&project->memory, tecs_path_name(project->folder.text)));
}

bool tecs_project_open(tecs_project *project, const char *folder)
{
    *project = (tecs_project){.flags = "", .libraries = ""};
    if (locate(project, folder) && ARRAY_PUSH(project->compilers, teal) && read_settings(project, folder) &&
        find_main(project, folder))
        return true;
    tecs_project_close(project);
    return false;
}

void tecs_project_close(tecs_project *project)
{
    free(project->compilers.at);
    tecs_arena_free(&project->memory);
    *project = (tecs_project){0};
}

const char *tecs_project_compiler(const tecs_project *project, const char *path)
{
    const char *extension = tecs_path_extension(path), *command = NULL;
    ARRAY_EACH (compiler, project->compilers)
        if (*extension && !strcmp(extension + 1, compiler->extension))
            command = compiler->command;
    return command;
}

bool tecs_project_holds(const char *path)
{
    const char *name = tecs_path_name(path), *extension = tecs_path_extension(name);
    if (!*name || !strcmp(path, "build") || !strcmp(path, "dist"))
        return false;
    char last = name[strlen(name) - 1];
    return *name != '.' && last != '~' && !(*name == '#' && last == '#') && strcmp(extension, ".swp") != 0 &&
           strcmp(extension, ".tmp") != 0 && !strstr(name, "___jb_");
}

bool tecs_project_files(const tecs_project *project, tecs_listing *listing)
{
    return tecs_list_files(listing, project->folder.text, tecs_project_holds);
}
