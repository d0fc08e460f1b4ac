#include "cli/build.h"

#include <stdio.h>

bool tecs_build_changed(tecs_build *build, const char *path)
{
    const char *copy = tecs_arena_text(&build->memory, path);
    return copy && ARRAY_PUSH(build->changed, copy);
}

bool tecs_build_refuse(void)
{
    return tecs_fail("%s", "");
}

static bool run_own_command(const tecs_project *project, tecs_build *build)
{
    tecs_command command = {.folder = project->folder.text};
    bool ready = tecs_command_shell(&command, project->build_command);
    int status = ready ? tecs_command_run(&command, &build->diagnostics) : -1;
    tecs_command_free(&command);
    if (status > 0)
        tecs_fail("tecs.ini: the command \"%s\" failed with status %d", project->build_command, status);
    return !status;
}

bool tecs_build_project(const tecs_project *project, tecs_build *build)
{
    if ((!project->build_command || run_own_command(project, build)) && tecs_make_folders(project->build.text) &&
        (project->language == TECS_LANGUAGE_C ? tecs_c_build : tecs_lua_build)(project, build))
        return true;
    if (*tecs_error())
        tecs_text_print(&build->diagnostics, "%s\n", tecs_error());
    return false;
}

int tecs_build_aloud(const tecs_project *project, bool for_run)
{
    tecs_build build = {.for_run = for_run};
    int built = tecs_build_project(project, &build) ? build.built : -1;
    fputs(tecs_text_of(&build.diagnostics), stderr);
    tecs_build_free(&build);
    return built;
}

void tecs_build_free(tecs_build *build)
{
    free(build->changed.at);
    tecs_buffer_free(&build->diagnostics);
    tecs_arena_free(&build->memory);
    *build = (tecs_build){0};
}

bool tecs_game_command(const tecs_project *project, const tecs_launch *launch, tecs_command *command)
{
    return (!launch->headless || tecs_command_set(command, "TECS_HEADLESS", "1")) &&
           (project->language == TECS_LANGUAGE_C ? tecs_c_command : tecs_lua_command)(project, launch, command);
}
