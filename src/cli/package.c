// `tecs package`: what players get, in dist/.
#include "cli/package.h"

#include "cli/cli.h"
#include "cli/outputs.h"

#include <stdio.h>
#include <string.h>

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// Only what the build itself put in build/ is packed, so nothing that a game or a person left there.
static bool pack(const tecs_project *project, tecs_path *package)
{
    tecs_build unused = {0};
    tecs_outputs outputs;
    tecs_words files = {0};
    bool packed = tecs_outputs_open(&outputs, project, &unused);
    ARRAY_EACH (output, outputs.all)
        packed = packed && ARRAY_PUSH(files, output->path);
    if (files.count)
        qsort(files.at, files.count, sizeof *files.at, compare_paths);
    packed = packed && tecs_path_join(package, project->folder.text, "dist") && tecs_make_folders(package->text) &&
             (project->language == TECS_LANGUAGE_C ? tecs_c_package : tecs_lua_package)(project, &files, package);
    free(files.at);
    tecs_outputs_close(&outputs, false);
    return packed;
}

int tecs_cli_package(int argc, char **argv)
{
    tecs_project project;
    tecs_path package;
    int status = tecs_cli_open_project(argc, argv, &project);
    if (status)
        return status;
    if (tecs_build_aloud(&project, false) < 0)
        status = 1;
    else if (pack(&project, &package))
        printf("packaged dist/%s\n", tecs_path_name(package.text));
    else
        status = tecs_cli_failure();
    tecs_project_close(&project);
    return status;
}
