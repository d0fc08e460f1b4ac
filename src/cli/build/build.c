// The steps that every build takes, whatever the game's language.
#include "cli/build/build.h"

#include "os/os.h"

#include <stdio.h>

static const char manifest_name[] = ".tecs/outputs";

bool tecs_build_fail_with_diagnostics(tecs_build *build)
{
    build->cause_in_diagnostics = true;
    return false;
}

static bool run_own_command(const tecs_project *project, tecs_build *build)
{
    tecs_command_line command = {.folder = project->folder.text};
    bool ready = tecs_command_shell(&command, project->build_command);
    int status = ready ? tecs_command_run(&command, &build->diagnostics) : -1;
    tecs_command_free(&command);
    if (status > 0)
        tecs_fail("tecs.ini: the command \"%s\" failed with status %d", project->build_command, status);
    return !status &&
           tecs_manifest_read(&build->manifest, project->build.text, manifest_name); // it may have emptied build/
}

// File times advance in ticks, so a file that is written twice within one tick keeps its version. Waiting for the tick
// to end ensures that any write after we have read a file gives it a new version.
static void let_tick_pass(const tecs_listing *files)
{
    static const double tick = 0.004;
    double now = tecs_disk_now(), wait = 0;
    ARRAY_EACH (file, files->files) {
        double age = now - file->changed;
        if (age >= 0 && tick - age > wait)
            wait = tick - age;
    }
    tecs_os_sleep(wait);
}

static bool build_files(const tecs_project *project, tecs_build *build)
{
    tecs_listing own = {0};
    const tecs_listing *files = build->files && !project->build_command ? build->files : &own;
    bool built = files != &own || tecs_project_files(project->folder.text, &own);
    let_tick_pass(files);
    built = built && (project->language == TECS_LANGUAGE_C ? tecs_c_build : tecs_lua_build)(project, files, build);
    tecs_listing_free(&own);
    return built;
}

bool tecs_build_project(const tecs_project *project, tecs_build *build)
{
    build->built = 0;
    build->diagnostics.size = 0;
    build->cause_in_diagnostics = false;
    if (tecs_check_output_folder(project, project->build.text) &&
        tecs_outputs_open(&build->outputs, project->build.text, &build->manifest, manifest_name, &build->diagnostics) &&
        (!project->build_command || run_own_command(project, build)) && build_files(project, build))
        return true;
    if (!build->cause_in_diagnostics)
        tecs_text_print(&build->diagnostics, "%s\n", tecs_error());
    return false;
}

bool tecs_build_and_print(const tecs_project *project, tecs_build *build)
{
    bool built = tecs_build_project(project, build);
    fputs(tecs_text_of(&build->diagnostics), stderr);
    return built;
}

void tecs_build_end(tecs_build *build)
{
    tecs_outputs_close(&build->outputs);
}

void tecs_build_free(tecs_build *build)
{
    tecs_build_end(build);
    tecs_c_outlines_free(&build->outlines);
    tecs_c_edits_free(&build->edits);
    tecs_manifest_free(&build->manifest);
    tecs_buffer_free(&build->diagnostics);
}

bool tecs_game_command(const tecs_project *project, const tecs_launch *launch, tecs_command_line *command)
{
    bool ready = (!launch->headless || tecs_command_set(command, "TECS_HEADLESS", "1")) &&
                 (project->language == TECS_LANGUAGE_C ? tecs_c_command : tecs_lua_command)(project, launch, command);
    for (char **argument = launch->arguments; ready && *argument; argument++)
        ready = tecs_command_add(command, *argument);
    return ready;
}
