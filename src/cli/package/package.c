// `tecs package`: what players get, in dist/.
#include "cli/package/package.h"

#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

static bool is_apart_from_build(const tecs_project *project, const char *dist)
{
    tecs_path a, b;
    return !tecs_real_path(&a, dist) || !tecs_real_path(&b, project->build.text) || strcmp(a.text, b.text) != 0 ||
           tecs_fail("%s: is the same folder as build/, so nothing was written", dist);
}

static bool pack(const tecs_project *project, tecs_build *build, tecs_path *name)
{
    tecs_path dist;
    build->diagnostics.size = 0;
    bool packed =
        tecs_path_in(&dist, project->folder.text, "dist") && tecs_check_output_folder(project, dist.text) &&
        is_apart_from_build(project, dist.text) &&
        (project->language == TECS_LANGUAGE_C ? tecs_c_package : tecs_lua_package)(project, build, dist.text, name);
    fputs(tecs_text_of(&build->diagnostics), stderr);
    return packed;
}

int tecs_cli_package(int argc, char **argv)
{
    tecs_project project;
    tecs_build build = {0};
    tecs_path name;
    int status = tecs_cli_open_project(argc, argv, &project);
    if (status)
        return status;
    if (!tecs_build_and_print(&project, &build))
        status = 1;
    else if (pack(&project, &build, &name))
        printf("packaged dist/%s\n", name.text);
    else
        status = tecs_cli_failure();
    tecs_build_free(&build);
    tecs_project_close(&project);
    return status;
}
