#include "cli/c_ninja.h"

#include "os/os.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static bool in_work_folder(const tecs_c_plan *plan, const char *name, tecs_path *out)
{
    return tecs_path_join(out, plan->project->folder.text, plan->work) && tecs_path_join(out, out->text, name);
}

static bool write_if_changed(const char *path, const tecs_buffer *text)
{
    return tecs_file_holds(path, text->data, text->size) || tecs_write_file(path, text->data, text->size);
}

static bool write_plan(const tecs_c_plan *plan, const char *ninja_path)
{
    tecs_buffer ninja = {0}, database = {0};
    tecs_path database_path;
    bool written = tecs_c_plan_ninja(plan, &ninja) && write_if_changed(ninja_path, &ninja) &&
                   tecs_path_join(&database_path, plan->project->build.text, "compile_commands.json") &&
                   tecs_c_plan_database(plan, &database) && write_if_changed(database_path.text, &database);
    tecs_buffer_free(&ninja);
    tecs_buffer_free(&database);
    return written;
}

// ---- Changes that Ninja would miss ----
//
// Ninja takes a file that is older than its object to be unchanged. That is wrong for one that was saved while it was
// being compiled, or put back from a copy. So each build notes the versions that it began with, as "\nPATH\tVERSION".

typedef struct versions {
    tecs_path path;
    tecs_buffer before, now;
    double noted; // when the last build ended
} versions;

static bool note_version(const tecs_c_plan *plan, versions *seen, const char *file, bool *missed)
{
    tecs_path full;
    size_t start = seen->now.size;
    if (!tecs_path_join(&full, plan->project->folder.text, file) || !tecs_text_print(&seen->now, "\n%s\t", file))
        return false;
    const char *earlier = strstr(tecs_text_of(&seen->before), tecs_text_of(&seen->now) + start);
    if (!tecs_text_print(&seen->now, "%016" PRIx64, tecs_os_file_version(full.text)))
        return false;
    *missed = earlier && strncmp(earlier, tecs_text_of(&seen->now) + start, seen->now.size - start) != 0 &&
              tecs_os_file_time(full.text) <= seen->noted;
    return true;
}

static bool expose_changes(const tecs_c_plan *plan, versions *seen)
{
    tecs_path stale;
    bool missed;
    if (!in_work_folder(plan, "versions", &seen->path))
        return false;
    if (tecs_os_read_file(seen->path.text, &seen->before))
        seen->noted = tecs_os_file_time(seen->path.text);
    ARRAY_EACH (source, plan->sources) {
        if (!note_version(plan, seen, *source, &missed))
            return false;
        if (missed && tecs_c_plan_object(plan, *source, &stale) &&
            tecs_path_join(&stale, plan->project->folder.text, stale.text))
            remove(stale.text);
    }
    ARRAY_EACH (header, plan->headers) {
        if (!note_version(plan, seen, *header, &missed))
            return false;
        if (missed && in_work_folder(plan, ".ninja_log", &stale))
            remove(stale.text); // without it, everything is built again
    }
    return true;
}

// ---- Running ----

#define STATUS "\x01"

static bool starts_with(const char *text, const char *prefix)
{
    return !strncmp(text, prefix, strlen(prefix));
}

// Keeps what the compiler said. Ninja adds a status line for each step, and two lines before a step that failed.
static bool read_output(const char *output, tecs_build *build)
{
    bool is_command = false;
    for (size_t length; *output; output += length) {
        length = strcspn(output, "\n");
        length += output[length] != 0;
        bool own = is_command || starts_with(output, STATUS) || starts_with(output, "ninja: no work") ||
                   starts_with(output, "ninja: build stopped");
        is_command = starts_with(output, "FAILED: ");
        build->built += starts_with(output, STATUS TECS_COMPILE_MARK);
        if (!own && !is_command && !tecs_text_append(&build->diagnostics, output, length))
            return false;
    }
    return true;
}

static bool run_ninja(const tecs_c_plan *plan, const char *ninja_path, tecs_build *build)
{
    tecs_command command = {.folder = plan->project->folder.text};
    tecs_buffer output = {0};
    bool ready = tecs_command_add(&command, "ninja") && tecs_command_add(&command, "-k0") &&
                 tecs_command_add(&command, "-f") && tecs_command_add(&command, ninja_path) &&
                 tecs_command_set(&command, "NINJA_STATUS", STATUS);
    int status = ready ? tecs_command_run(&command, &output) : -1;
    bool built = status >= 0 && read_output(tecs_text_of(&output), build) &&
                 (!status || (build->diagnostics.size ? tecs_build_refuse() : tecs_fail("the build was interrupted")));
    tecs_buffer_free(&output);
    tecs_command_free(&command);
    return built;
}

bool tecs_c_ninja(const tecs_c_plan *plan, tecs_build *build)
{
    tecs_path ninja_path;
    versions seen = {0};
    bool built = false;
    if (in_work_folder(plan, "build.ninja", &ninja_path) && write_plan(plan, ninja_path.text) &&
        expose_changes(plan, &seen)) {
        built = run_ninja(plan, ninja_path.text, build);
        built &= tecs_write_file(seen.path.text, seen.now.data, seen.now.size);
    }
    tecs_buffer_free(&seen.before);
    tecs_buffer_free(&seen.now);
    return built;
}
