// `tecs package`: what players get, in dist/.
#include "cli/cli.h"
#include "cli/package/contents.h"
#include "cli/package/path_case.h"
#include "cli/platform.h"

#include <stdio.h>
#include <string.h>

static bool is_apart_from_build(const tecs_project *project, const char *dist)
{
    tecs_path a, b;
    return !tecs_real_path(&a, dist) || !tecs_real_path(&b, project->build.text) || strcmp(a.text, b.text) != 0 ||
           tecs_fail("%s: is the same folder as build/, so nothing was written", dist);
}

// On this platform, playing the game has shown which of them matter.
static bool check_letter_case(const tecs_project *project, tecs_build *build)
{
    size_t count;
    return tecs_find_wrong_case(project, build, &count) &&
           (!count || !tecs_platform_is_foreign(build->platform) ||
            tecs_fail("%zu path(s) have other capitals than their files, so nothing was packaged", count));
}

static bool pack(const tecs_project *project, tecs_build *build, tecs_path *name)
{
    const tecs_platform *platform = build->platform;
    tecs_path dist;
    build->diagnostics.size = 0;
    bool packed = tecs_path_in(&dist, project->folder.text, "dist") && tecs_check_output_folder(project, dist.text) &&
                  is_apart_from_build(project, dist.text) && tecs_leave_out_excluded(project, build) &&
                  check_letter_case(project, build) &&
                  (project->language == TECS_LANGUAGE_C ? platform->package_c : platform->package_lua)(project, build,
                                                                                                       dist.text, name);
    fputs(tecs_text_of(&build->diagnostics), stderr);
    if (packed)
        printf("packaged dist/%s\n", name->text);
    return packed && tecs_path_in(&dist, dist.text, name->text) && tecs_print_contents(project, build, dist.text);
}

// Returns the folder, or NULL after tecs_cli_misuse.
static const char *read_options(tecs_build *build, int argc, char **argv)
{
    static const struct option options[] = {
        {"target", required_argument, NULL, 'T'}, {"love", required_argument, NULL, 'L'}, {0}};
    for (int option; (option = tecs_cli_option(argc, argv, "", options)) != -1;)
        if (option == 'L')
            build->love = optarg;
        else if (option != 'T' || !(build->platform = tecs_platform_option(optarg)))
            return NULL;
    return tecs_cli_folder(argc, argv);
}

static int package(const tecs_project *project, tecs_build *build)
{
    tecs_path name;
    if (!tecs_platform_check(build->platform, project))
        return tecs_cli_failure();
    if (!tecs_build_and_print(project, build))
        return 1;
    return pack(project, build, &name) ? 0 : tecs_cli_failure();
}

int tecs_cli_package(int argc, char **argv)
{
    tecs_project project;
    tecs_build build = {.platform = tecs_platform_native()};
    const char *folder = read_options(&build, argc, argv);
    if (!folder)
        return 2;
    if (!tecs_project_open(&project, folder))
        return tecs_cli_failure();
    bool misused =
        build.love && (project.language != TECS_LANGUAGE_LUA || strcmp(build.platform->name, "windows") != 0);
    int status =
        misused ? tecs_cli_misuse("--love is for a Lua game with --target windows") : package(&project, &build);
    tecs_build_free(&build);
    tecs_project_close(&project);
    return status;
}
