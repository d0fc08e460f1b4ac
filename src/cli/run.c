// `tecs build` and `tecs run`.
#include "cli/cli.h"
#include "cli/platform.h"

#include <stdio.h>
#include <string.h>

int tecs_cli_build(int argc, char **argv)
{
    tecs_project project;
    int status = tecs_cli_open_project(argc, argv, &project);
    if (status)
        return status;
    tecs_build build = {0};
    bool built = tecs_build_and_print(&project, &build);
    if (built)
        printf("built %d file(s)\n", build.built);
    tecs_build_free(&build);
    tecs_project_close(&project);
    return !built;
}

typedef struct run_options {
    tecs_launch launch;
    const tecs_platform *platform;
    const char *folder, *frames, *screenshot, *record, *replay, *profile;
    bool fast;
} run_options;

static bool is_count(const char *text)
{
    char *end;
    return strtoll(text, &end, 10) > 0 && !*end;
}

static bool read_options(run_options *run, int argc, char **argv)
{
    static const struct option options[] = {
        {"headless", no_argument, NULL, 'H'},      {"fast", no_argument, NULL, 'A'},
        {"frames", required_argument, NULL, 'F'},  {"screenshot", required_argument, NULL, 'S'},
        {"record", required_argument, NULL, 'R'},  {"replay", required_argument, NULL, 'P'},
        {"profile", required_argument, NULL, 'O'}, {"love", required_argument, NULL, 'L'},
        {"target", required_argument, NULL, 'T'},  {0}};
    run->launch.arguments = tecs_cli_game_arguments(&argc, argv);
    for (int option; (option = tecs_cli_option(argc, argv, "", options)) != -1;)
        if (option == 'H')
            run->launch.headless = true;
        else if (option == 'A')
            run->launch.headless = run->fast = true;
        else if (option == 'F')
            run->frames = optarg;
        else if (option == 'S')
            run->screenshot = optarg;
        else if (option == 'R')
            run->record = optarg;
        else if (option == 'P')
            run->replay = optarg;
        else if (option == 'O')
            run->profile = optarg;
        else if (option == 'L')
            run->launch.love = optarg;
        else if (option != 'T' || !(run->platform = tecs_platform_option(optarg)))
            return false;
    if (run->frames && !is_count(run->frames))
        return !tecs_cli_misuse("--frames needs a whole number above 0, not \"%s\"", run->frames);
    if (run->profile && (!*run->profile || tecs_platform_is_foreign(run->platform)))
        return !tecs_cli_misuse("--profile needs %s", *run->profile ? "--target linux" : "a file's name");
    run->folder = tecs_cli_folder(argc, argv);
    return run->folder;
}

static bool pass_path(tecs_command_line *command, const char *variable, const char *path)
{
    tecs_path full;
    return !path || (tecs_absolute_path(&full, path) && tecs_command_set(command, variable, full.text));
}

static int play(const tecs_project *project, tecs_build *build, const run_options *run)
{
    tecs_command_line command = {0};
    bool ready = (!run->fast || tecs_command_set(&command, "TECS_FAST", "1")) &&
                 (!run->frames || tecs_command_set(&command, "TECS_FRAMES", run->frames)) &&
                 pass_path(&command, "TECS_SCREENSHOT", run->screenshot) &&
                 pass_path(&command, "TECS_RECORD", run->record) && pass_path(&command, "TECS_REPLAY", run->replay) &&
                 pass_path(&command, "TECS_PROFILE", run->profile);
    int status = ready ? run->platform->play(project, build, &run->launch, &command) : tecs_cli_failure();
    tecs_command_free(&command);
    return status;
}

int tecs_cli_run(int argc, char **argv)
{
    run_options run = {.platform = tecs_platform_native()};
    tecs_project project;
    if (!read_options(&run, argc, argv))
        return 2;
    if (!tecs_project_open(&project, run.folder))
        return tecs_cli_failure();
    tecs_build build = {.for_run = true, .profiled = run.profile, .platform = run.platform};
    int status = 1;
    if (!tecs_platform_check(run.platform, &project))
        tecs_cli_failure();
    else if (tecs_build_and_print(&project, &build))
        status = play(&project, &build, &run);
    tecs_build_free(&build);
    tecs_project_close(&project);
    return status;
}
