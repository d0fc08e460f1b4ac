// A C game as a folder: its executable, its assets, and in lib/ the libraries that a player may lack.
#include "cli/build/c_plan.h"
#include "cli/package/package.h"
#include "cli/project/engine.h"

#include <stdio.h>
#include <string.h>

// A library with a search path of its own, such as PulseAudio's, would not look in lib/ for what it needs. So the
// executable asks for every library itself.
static bool link_shipped(const tecs_project *project, const tecs_listing *libraries)
{
    static const char plan[] = "build/" TECS_RELEASE_FOLDER "/build.ninja", target[] = "build/" TECS_SHIPPED;
    tecs_buffer options = {0}, output = {0};
    tecs_path path;
    bool linked = tecs_text_print(&options, "-Wl,--no-as-needed");
    ARRAY_EACH (library, libraries->files)
        linked = linked && tecs_path_beside(&path, library->path, ".") && tecs_text_print(&options, " -L") &&
                 tecs_text_quote(&options, path.text) && tecs_text_print(&options, " -l:") &&
                 tecs_text_quote(&options, tecs_path_name(library->path));
    linked = linked && tecs_path_in(&path, project->build.text, TECS_SHIPPED_OPTIONS) &&
             tecs_update_file(path.text, &options) &&
             tecs_run_tool((const char *[]){"ninja", "-C", project->folder.text, "-f", plan, target, NULL}, &output);
    tecs_buffer_free(&options);
    tecs_buffer_free(&output);
    return linked;
}

typedef struct package {
    const tecs_project *project;
    tecs_outputs outputs; // dist/
} package;

// `from` is absolute, or relative to build/. If two files have one destination, the first is kept: this happens when
// the game has a library in its own lib/.
static bool add(package *out, const char *folder, const char *name, const char *from)
{
    tecs_path to, full;
    tecs_file original = {.path = full.text};
    if (!tecs_path_in(&to, out->project->name, folder) || !tecs_path_in(&to, to.text, name))
        return false;
    const tecs_manifest_entry *earlier = tecs_manifest_find(out->outputs.manifest, to.text);
    return (earlier && earlier->is_wanted) ||
           (tecs_path_in(&full, *from == '/' ? "" : out->project->build.text, from) &&
            tecs_check_uv(tecs_file_stat(&original, full.text), full.text) &&
            tecs_outputs_copy(&out->outputs, to.text, "", &original));
}

// Only what the build itself put in build/ is packed, so nothing that a game or a person left there.
static bool gather_notices(tecs_build *build, const tecs_listing *shared, tecs_path *notices)
{
    static const char *const linked_in[] = {TECS_STATIC_LIBRARIES};
    tecs_listing all = {0};
    bool listed = true;
    for (size_t i = 0; listed && i < COUNT_OF(linked_in); i++) {
        tecs_file file = {.path = linked_in[i]};
        listed = tecs_check_uv(tecs_file_stat(&file, file.path), file.path) && ARRAY_PUSH(all.files, file);
    }
    ARRAY_EACH (library, shared->files)
        listed = listed && (tecs_is_stand_in(library->path) || ARRAY_PUSH(all.files, *library));
    bool gathered = listed && tecs_gather_notices(build, &all, notices);
    tecs_listing_free(&all);
    return gathered;
}

static bool add_all(package *out, tecs_build *build, const tecs_listing *libraries, const char *executable)
{
    tecs_path notices;
    tecs_listing assets = {0};
    bool added = tecs_c_list_assets(out->project, build, &assets);
    ARRAY_EACH (asset, assets.files)
        added = added && add(out, "", asset->path, asset->path);
    tecs_listing_free(&assets);
    ARRAY_EACH (library, libraries->files)
        added = added && add(out, tecs_is_fallback_library(library->path) ? "lib/spare" : "lib",
                             tecs_path_name(library->path), library->path);
    return added && gather_notices(build, libraries, &notices) && add(out, "lib", "NOTICES.txt", notices.text) &&
           add(out, "", executable, TECS_SHIPPED);
}

bool tecs_c_package(const tecs_project *project, tecs_build *build, const char *dist, tecs_path *name)
{
    package out = {.project = project};
    tecs_build_manifest manifest = {.is_portable = true};
    tecs_listing libraries = {0};
    tecs_path executable, stand_ins, path;
    bool packed = tecs_c_executable(project, &executable) &&
                  tecs_path_in(&path, project->build.text, executable.text) &&
                  tecs_engine_path(&stand_ins, "lib/tecs/stand-ins") &&
                  tecs_list_libraries(&libraries, path.text, stand_ins.text) && link_shipped(project, &libraries) &&
                  tecs_path_in(name, project->name, "") && tecs_path_in(&path, project->name, "lib/tecs-manifest") &&
                  tecs_outputs_open(&out.outputs, dist, &manifest, path.text, &build->diagnostics) &&
                  add_all(&out, build, &libraries, executable.text) && tecs_outputs_commit(&out.outputs);
    tecs_outputs_close(&out.outputs);
    tecs_manifest_free(&manifest);
    tecs_listing_free(&libraries);
    return packed;
}
