// `tecs run --target windows`: makes the package's folder in build/, and runs it in Wine.
#include "cli/cli.h"
#include "cli/windows/windows.h"

#include <stdio.h>

// Wine shows the whole of Linux's file system as the drive Z:.
static bool translate_paths(tecs_command_line *command)
{
    tecs_words *words = &command->environment;
    tecs_buffer path = {0};
    bool translated = true;
    for (uint32_t i = 1; translated && i < words->count; i += 2) {
        path.size = 0;
        if (*words->at[i] == '/')
            translated = tecs_text_print(&path, "Z:%s", words->at[i]) &&
                         (words->at[i] = tecs_arena_text(&command->memory, tecs_text_of(&path)));
    }
    tecs_buffer_free(&path);
    return translated;
}

static bool write_game(const tecs_project *project, tecs_build *build, const char *love, tecs_path *program)
{
    tecs_package_folder folder = {0};
    tecs_path parent, name;
    snprintf(name.text, sizeof name.text, "%s.exe", project->name);
    bool written = (love || project->language == TECS_LANGUAGE_C ||
                    tecs_fail("a Lua game needs LÖVE for Windows: name its zip or its folder with --love")) &&
                   tecs_outputs_work_folder(&build->outputs, ".tecs/windows", &parent) &&
                   tecs_windows_write_folder(&folder, project, build, parent.text, love) &&
                   tecs_path_in(program, parent.text, folder.name.text) &&
                   tecs_path_in(program, program->text, name.text);
    tecs_package_folder_close(&folder);
    return written;
}

int tecs_windows_play(const tecs_project *project, tecs_build *build, const tecs_launch *launch,
                      tecs_command_line *command)
{
    tecs_path wine, program;
    bool ready =
        write_game(project, build, launch->love, &program) && tecs_platform_sdk_path(build->platform, "wine", &wine) &&
        tecs_command_add(command, wine.text) && tecs_command_add(command, program.text) &&
        (!launch->headless || tecs_command_set(command, "TECS_HEADLESS", "1")) &&
        (project->language == TECS_LANGUAGE_C || tecs_lua_set_hook(launch, command)) && translate_paths(command);
    for (char **argument = launch->arguments; ready && *argument; argument++)
        ready = tecs_command_add(command, *argument);
    tecs_build_end(build);
    if (ready)
        tecs_command_exec(command);
    return tecs_cli_failure();
}
