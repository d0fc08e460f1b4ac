// Writes build.ninja for a C game, runs Ninja, and collects the compiler's messages.
#include "cli/build/c_ninja.h"

#include "base/hash.h"
#include "cli/build/c_mistakes.h"
#include "cli/build/c_prelude.h"
#include "os/os.h"

#include <stdio.h>
#include <string.h>

// ---- Changes that Ninja would miss ----
//
// Ninja takes a header that is older than an object to be unchanged. That is wrong for one that was put back from a
// copy, or saved during a build. So each build notes the versions that it began with.

typedef struct header_version {
    uint64_t name, version; // the first is a hash
} header_version;

static bool read_header_versions(const char *path, tecs_index *names, tecs_index *versions)
{
    tecs_buffer bytes = {0};
    bool read = true;
    tecs_os_read_file(path, &bytes);
    const header_version *notes = (const header_version *)bytes.data;
    for (size_t i = 0; read && i < bytes.size / sizeof *notes; i++)
        read = tecs_index_add(names, notes[i].name, 1) && tecs_index_add(versions, notes[i].version, 1);
    tecs_buffer_free(&bytes);
    return read;
}

static bool rebuild_if_header_is_backdated(const tecs_c_plan *plan, const char *folder, const char *versions_path,
                                           tecs_buffer *notes)
{
    tecs_index names = {0}, versions = {0};
    tecs_path path;
    double last_build = tecs_os_file_time(versions_path);
    bool noted = read_header_versions(versions_path, &names, &versions);
    ARRAY_EACH (header, plan->headers) {
        header_version now = {tecs_hash_text((*header)->path), (*header)->version};
        noted = noted && tecs_buffer_append(notes, &now, sizeof now);
        bool is_missed = tecs_index_find(&names, now.name) && !tecs_index_find(&versions, now.version) &&
                         tecs_path_in(&path, plan->project->folder.text, (*header)->path) &&
                         tecs_os_file_time(path.text) <= last_build;
        if (is_missed && tecs_path_in(&path, folder, ".ninja_log"))
            remove(path.text); // without it, everything is built again
    }
    tecs_index_free(&names);
    tecs_index_free(&versions);
    return noted;
}

static void touch(const char *path)
{
    double now = tecs_disk_now();
    uv_fs_utime(NULL, &(uv_fs_t){0}, path, now, now, NULL);
}

// ---- Running ----

#define STATUS "\x01"

// Keeps what the compiler said. Ninja adds a status line for each step, and two lines before a step that failed.
static bool read_output(const tecs_c_plan *plan, const char *output, tecs_build *build)
{
    tecs_buffer of_step = {0};
    bool is_command = false, read = true;
    for (size_t length; read && *output; output += length) {
        length = strcspn(output, "\n");
        length += output[length] != 0;
        bool own = is_command || tecs_starts_with(output, STATUS) || tecs_starts_with(output, "ninja: no work") ||
                   tecs_starts_with(output, "ninja: build stopped");
        is_command = tecs_starts_with(output, "FAILED: ");
        build->built += tecs_starts_with(output, STATUS TECS_COMPILE_MARK);
        read = own || is_command || tecs_text_append(&of_step, output, length);
        if (read && of_step.size && (own || !output[length])) {
            read = tecs_c_add_diagnostics(plan, tecs_text_of(&of_step), &build->diagnostics);
            of_step.size = 0;
        }
    }
    tecs_buffer_free(&of_step);
    return read;
}

static bool run_ninja(const tecs_c_plan *plan, const char *ninja_path, tecs_build *build)
{
    tecs_command_line command = {.folder = plan->project->folder.text};
    tecs_buffer output = {0};
    bool ready = tecs_command_add(&command, "ninja") && tecs_command_add(&command, "-k0") &&
                 tecs_command_add(&command, "-f") && tecs_command_add(&command, ninja_path) &&
                 tecs_command_set(&command, "NINJA_STATUS", STATUS);
    int status = ready ? tecs_command_run(&command, &output) : -1;
    bool built = status >= 0 && read_output(plan, tecs_text_of(&output), build) &&
                 (!status || (build->diagnostics.size ? tecs_build_fail_with_diagnostics(build)
                                                      : tecs_fail("the build was interrupted")));
    tecs_buffer_free(&output);
    tecs_command_free(&command);
    return built;
}

bool tecs_c_ninja(tecs_c_plan *plan, tecs_build *build)
{
    tecs_path folder, ninja_path, versions_path;
    tecs_buffer text = {0}, notes = {0};
    bool ready = tecs_outputs_work_folder(&build->outputs, plan->folder, &folder) &&
                 (!plan->dev || tecs_c_write_preludes(plan, &build->outlines, folder.text)) &&
                 tecs_path_in(&ninja_path, folder.text, "build.ninja") && tecs_c_plan_ninja(plan, &text) &&
                 tecs_update_file(ninja_path.text, &text) && tecs_path_in(&versions_path, folder.text, "headers") &&
                 rebuild_if_header_is_backdated(plan, folder.text, versions_path.text, &notes) &&
                 tecs_update_file(versions_path.text, &notes);
    bool built = ready && run_ninja(plan, ninja_path.text, build);
    if (ready)
        touch(versions_path.text);
    tecs_buffer_free(&text);
    tecs_buffer_free(&notes);
    return built;
}
