// Building a C game: the files below src/ are compiled, and everything that is not code is copied beside the product.
#include "base/memory.h"
#include "cli/build/c_ninja.h"
#include "cli/platform.h"
#include "cli/project/engine.h"
#include "os/os.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static bool is_among(const char *text, const char *const *list)
{
    while (*list && strcmp(text, *list) != 0)
        list++;
    return *list;
}

static bool take_file(tecs_c_plan *plan, tecs_outputs *outputs, const tecs_file *file)
{
    static const char *const included[] = {".c", ".h", ".inc", ".def", NULL}, *const linked[] = {".o", ".a", NULL};
    static const char *const build_files[] = {"tecs.ini", TECS_C_DATABASE, "CMakeLists.txt", "Makefile", NULL};
    const char *extension = tecs_path_extension(file->path);
    if (!strcmp(extension, ".c") && tecs_starts_with(file->path, "src/"))
        return ARRAY_PUSH(plan->sources, file);
    if (is_among(extension, included))
        return ARRAY_PUSH(plan->headers, file);
    return is_among(extension, linked) || is_among(tecs_path_name(file->path), build_files) ||
           tecs_outputs_copy(outputs, file->path, plan->project->folder.text, file);
}

// The executable is named after the project, with ".bin" added if a copied file or folder has that name.
bool tecs_c_executable(const tecs_project *project, tecs_path *name)
{
    if (!tecs_path_in(name, project->folder.text, project->name))
        return false;
    bool is_taken = tecs_is_project_file(project->name) && tecs_os_file_version(name->text);
    snprintf(name->text, sizeof name->text, "%s%s", project->name, is_taken ? ".bin" : "");
    return true;
}

static bool find_product(const tecs_project *project, tecs_file *product, tecs_path *full)
{
    return tecs_path_in(full, project->build.text, product->path) &&
           tecs_check_uv(tecs_file_stat(product, full->text), full->text);
}

// ---- Libraries for the dev host ----

// dlopen does not load a path twice, so each newly linked library gets a name of its own.
static bool publish_library(const tecs_project *project, tecs_build *build)
{
    tecs_path linked, published;
    tecs_file library = {.path = TECS_DEV_LIBRARY};
    if (!find_product(project, &library, &linked))
        return false;
    char name[sizeof build->library];
    snprintf(name, sizeof name, TECS_DEV_FOLDER "/game-%" PRIx64 ".so",
             (uint64_t)(tecs_os_file_time(linked.text) * 1e6));
    if (!tecs_path_in(&published, project->build.text, name))
        return false;
    int error = uv_fs_link(NULL, &(uv_fs_t){0}, linked.text, published.text, NULL);
    tecs_buffer bytes = {0};
    bool is_there = !error || error == UV_EEXIST ||
                    (tecs_os_read_file(linked.text, &bytes) && tecs_update_file(published.text, &bytes)); // as on FAT
    tecs_buffer_free(&bytes);
    if (is_there)
        memcpy(build->library, name, sizeof name);
    return is_there;
}

static bool is_published(const char *path)
{
    return tecs_starts_with(path, "game-");
}

// Earlier libraries stay for as long as their game runs, since backtraces and debuggers read them.
static bool delete_libraries_before(const tecs_project *project, const char *kept)
{
    tecs_listing libraries = {0};
    tecs_path folder, path;
    bool listed = tecs_path_in(&folder, project->build.text, TECS_DEV_FOLDER) &&
                  tecs_list_files(&libraries, folder.text, is_published, NULL);
    ARRAY_EACH (library, libraries.files)
        if (strcmp(library->path, tecs_path_name(kept)) < 0 && tecs_path_in(&path, folder.text, library->path))
            remove(path.text);
    tecs_listing_free(&libraries);
    return listed;
}

// ---- The two steps ----

static bool find_engine(tecs_c_plan *plan)
{
    tecs_path library;
    bool found = plan->foreign ? tecs_platform_sdk_path(plan->foreign, "", &plan->sdk) &&
                                     tecs_platform_sdk_path(plan->foreign, "lib", &plan->lib) &&
                                     tecs_platform_sdk_path(plan->foreign, "lib/libtecs.a", &library)
                               : tecs_engine_path(&plan->lib, "lib") &&
                                     tecs_engine_path(&library, plan->dev ? "lib/libtecs-dev.so" : "lib/libtecs.a");
    return found && tecs_engine_path(&plan->include, "include") && (plan->engine = tecs_os_file_version(library.text));
}

static void name_folder(tecs_c_plan *plan)
{
    if (plan->foreign)
        snprintf(plan->folder, sizeof plan->folder, ".tecs/%s", plan->foreign->name);
    else
        snprintf(plan->folder, sizeof plan->folder, "%s", plan->dev ? TECS_DEV_FOLDER : TECS_RELEASE_FOLDER);
}

// Editors keep the commands for this platform.
static bool write_database(const tecs_c_plan *plan, tecs_outputs *outputs)
{
    if (plan->foreign) {
        tecs_outputs_source(outputs, TECS_C_DATABASE);
        return true;
    }
    tecs_buffer text = {0};
    bool written =
        tecs_c_plan_database(plan, &text) && tecs_outputs_write(outputs, TECS_C_DATABASE, 1, text.data, text.size);
    tecs_buffer_free(&text);
    return written;
}

// The file is left as it is unless it changes, so that the game is not linked again.
static bool write_resources(const tecs_c_plan *plan, tecs_outputs *outputs)
{
    if (!plan->foreign || !plan->foreign->resources)
        return true;
    tecs_path path;
    tecs_buffer object = {0};
    bool written = tecs_outputs_work_folder(outputs, plan->folder, &path) &&
                   plan->foreign->resources(plan->foreign, plan->project, path.text, &object) &&
                   tecs_path_in(&path, path.text, TECS_RESOURCES) && tecs_update_file(path.text, &object);
    tecs_buffer_free(&object);
    return written;
}

// After an error in the code, the other files are still put in place, beside the last good executable.
static bool compile_and_commit(tecs_c_plan *plan, tecs_build *build)
{
    const tecs_project *project = plan->project;
    tecs_path name, linked;
    tecs_file executable = {.path = TECS_EXECUTABLE};
    if (!tecs_c_executable(project, &name))
        return false;
    tecs_outputs_source(&build->outputs, name.text);
    bool compiled = tecs_c_ninja(plan, build);
    if (!compiled && !build->cause_in_diagnostics)
        return false;
    build->cause_in_diagnostics = false;
    if (compiled && plan->dev &&
        !(publish_library(project, build) && tecs_c_find_edits(&build->edits, plan, &build->outlines)))
        return false;
    if (compiled && !plan->dev && !plan->foreign &&
        !(find_product(project, &executable, &linked) &&
          tecs_outputs_copy(&build->outputs, name.text, project->build.text, &executable)))
        return false;
    return tecs_outputs_commit(&build->outputs) && (compiled || tecs_build_fail_with_diagnostics(build));
}

bool tecs_c_build(const tecs_project *project, const tecs_listing *files, tecs_build *build)
{
    static const tecs_c_tools sdk_tools = {"", "", ""}; // the plan names the SDK's compiler
    tecs_c_plan plan = {
        .project = project, .dev = build->dev, .profiled = build->profiled, .tools = &build->tools, .files = files};
    if (tecs_platform_is_foreign(build->platform)) {
        plan.foreign = build->platform;
        plan.tools = &sdk_tools;
    } else if (!build->tools.compiler) {
        build->tools = tecs_c_find_tools(build->dev);
    }
    name_folder(&plan);
    bool built = find_engine(&plan);
    ARRAY_EACH (file, files->files)
        built = built && take_file(&plan, &build->outputs, file);
    build->built = (int)build->outputs.temp_files.count;
    built = built && write_database(&plan, &build->outputs) && write_resources(&plan, &build->outputs) &&
            compile_and_commit(&plan, build);
    tecs_free(plan.sources.at);
    tecs_free(plan.headers.at);
    tecs_free(plan.preludes.at);
    return built;
}

bool tecs_c_command(const tecs_project *project, const tecs_launch *launch, tecs_command_line *command)
{
    tecs_path name, executable, host, library;
    bool hosted = !launch->dev || (tecs_engine_path(&host, "lib/tecs-dev-host") &&
                                   tecs_path_in(&library, project->build.text, launch->library) &&
                                   delete_libraries_before(project, launch->library) &&
                                   tecs_command_add(command, host.text) && tecs_command_add(command, library.text));
    return hosted && tecs_c_executable(project, &name) && tecs_path_in(&executable, project->build.text, name.text) &&
           tecs_command_add(command, executable.text);
}
