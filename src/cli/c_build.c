// Building a C game: the files below src/ are compiled, and everything that is not code is copied beside the product.
#include "cli/c_ninja.h"
#include "cli/engine.h"
#include "cli/outputs.h"
#include "os/os.h"

#include <stdio.h>
#include <string.h>

#define DEV_FOLDER ".tecs/dev"

static bool is_among(const char *text, const char *const *list)
{
    while (*list && strcmp(text, *list) != 0)
        list++;
    return *list;
}

static bool take_file(tecs_c_plan *plan, tecs_outputs *outputs, const char *path)
{
    static const char *const included[] = {".c", ".h", ".inc", ".def", NULL}, *const linked[] = {".o", ".a", NULL};
    static const char *const recipes[] = {"tecs.ini", "compile_commands.json", "CMakeLists.txt", "Makefile", NULL};
    const char *extension = tecs_path_extension(path);
    if (!strcmp(extension, ".c") && !strncmp(path, "src/", 4))
        return ARRAY_PUSH(plan->sources, path);
    if (is_among(extension, included))
        return ARRAY_PUSH(plan->headers, path);
    if (is_among(extension, linked) || is_among(tecs_path_name(path), recipes))
        return true;
    tecs_path from;
    return tecs_path_join(&from, plan->project->folder.text, path) && tecs_outputs_copy(outputs, path, from.text);
}

// The executable is named after the project, unless a file or folder that is copied has that name.
static bool executable_path(const tecs_project *project, const char *build_folder, tecs_path *out)
{
    char name[sizeof out->text];
    bool taken = !*project->name ||
                 (tecs_path_join(out, project->folder.text, project->name) && tecs_os_file_version(out->text));
    snprintf(name, sizeof name, "%s%s", project->name, taken ? ".bin" : "");
    return tecs_path_join(out, build_folder, name);
}

// ---- Libraries for the dev host ----

// A loader knows a library by its path, so each that is linked gets a name of its own.
static bool library_name(const tecs_project *project, tecs_path *linked, char name[static 64])
{
    uv_fs_t request;
    if (!tecs_path_join(linked, project->build.text, DEV_FOLDER "/game.so"))
        return false;
    int error = uv_fs_stat(NULL, &request, linked->text, NULL);
    snprintf(name, 64, DEV_FOLDER "/game-%lx%08lx.so", request.statbuf.st_mtim.tv_sec, request.statbuf.st_mtim.tv_nsec);
    uv_fs_req_cleanup(&request);
    return !error || tecs_fail("%s: %s", linked->text, uv_strerror(error));
}

static bool publish_library(const tecs_project *project, tecs_build *build)
{
    tecs_path linked, published;
    char name[64];
    uv_fs_t request;
    if (!library_name(project, &linked, name) || !tecs_path_join(&published, project->build.text, name))
        return false;
    int error = uv_fs_link(NULL, &request, linked.text, published.text, NULL);
    uv_fs_req_cleanup(&request);
    bool there = !error || error == UV_EEXIST || tecs_copy_file(linked.text, published.text); // FAT has no links
    return there && (build->library = tecs_arena_text(&build->memory, name));
}

static bool is_published(const char *path)
{
    return !strncmp(path, "game-", 5);
}

// Earlier libraries stay for as long as their game runs, since backtraces and debuggers read them.
static bool delete_libraries_but(const tecs_path *kept)
{
    tecs_listing libraries = {0};
    tecs_path path;
    bool listed = tecs_path_beside(&path, kept->text, ".") && tecs_list_files(&libraries, path.text, is_published);
    ARRAY_EACH (library, libraries.paths)
        if (strcmp(*library, tecs_path_name(kept->text)) != 0 && tecs_path_beside(&path, kept->text, *library))
            remove(path.text);
    tecs_listing_free(&libraries);
    return listed;
}

// ---- The two steps ----

static bool make_plan(tecs_c_plan *plan)
{
    plan->work = plan->dev ? "build/" DEV_FOLDER : TECS_RELEASE_FOLDER;
    return tecs_engine_path(&plan->include, "include") && tecs_engine_path(&plan->lib, "lib") &&
           (plan->dev ? tecs_path_join(&plan->product, plan->work, "game.so")
                      : executable_path(plan->project, "build", &plan->product));
}

bool tecs_c_build(const tecs_project *project, tecs_build *build)
{
    tecs_c_plan plan = {.project = project, .dev = build->dev};
    tecs_listing files = {0};
    tecs_outputs outputs;
    bool copied = tecs_outputs_open(&outputs, project, build) && tecs_project_files(project, &files);
    ARRAY_EACH (file, files.paths)
        copied = copied && take_file(&plan, &outputs, *file);
    bool built = tecs_outputs_close(&outputs, copied) && copied && make_plan(&plan) && tecs_c_ninja(&plan, build) &&
                 (!build->dev || publish_library(project, build));
    free(plan.sources.at);
    free(plan.headers.at);
    tecs_listing_free(&files);
    return built;
}

bool tecs_c_command(const tecs_project *project, const tecs_launch *launch, tecs_command *command)
{
    tecs_path executable, host, library;
    char name[64];
    bool hosted =
        !launch->dev || (tecs_engine_path(&host, "lib/tecs-dev-host") && library_name(project, &library, name) &&
                         tecs_path_join(&library, project->build.text, name) && delete_libraries_but(&library) &&
                         tecs_command_add(command, host.text) && tecs_command_add(command, library.text));
    return hosted && executable_path(project, project->build.text, &executable) &&
           tecs_command_add(command, executable.text);
}
