#include "cli/outputs.h"

#include "base/hash.h"
#include "os/os.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

// Holds "VERSION PATH" and a zero byte for each output.
static const char ledger[] = ".tecs/outputs";

static tecs_output *find(const tecs_outputs *outputs, const char *path)
{
    uint64_t hash = tecs_hash_text(path);
    for (uint32_t probe = 0, found; (found = tecs_index_next(&outputs->by_path, hash, &probe));)
        if (!strcmp(outputs->all.at[found - 1].path, path))
            return &outputs->all.at[found - 1];
    return NULL;
}

static bool remember(tecs_outputs *outputs, tecs_output output)
{
    tecs_output *known = find(outputs, output.path);
    if (known) {
        *known = (tecs_output){known->path, output.version, output.wanted};
        return true;
    }
    return (output.path = tecs_arena_text(&outputs->memory, output.path)) && ARRAY_PUSH(outputs->all, output) &&
           tecs_index_add(&outputs->by_path, tecs_hash_text(output.path), outputs->all.count);
}

static bool is_inside(const char *path)
{
    tecs_path normal;
    return tecs_path_normalise(&normal, path) && *normal.text != '/' && strncmp(normal.text, "../", 3) != 0;
}

bool tecs_outputs_open(tecs_outputs *outputs, const tecs_project *project, tecs_build *build)
{
    *outputs = (tecs_outputs){.project = project, .build = build};
    tecs_path path;
    tecs_buffer text = {0};
    bool read = tecs_path_join(&path, project->build.text, ledger) &&
                (!tecs_os_file_version(path.text) || tecs_os_read_file(path.text, &text));
    for (size_t at = 0; read && at < text.size; at += strlen((char *)text.data + at) + 1) {
        char *rest;
        uint64_t version = strtoull((char *)text.data + at, &rest, 16);
        if (*rest == ' ' && is_inside(rest + 1))
            read = remember(outputs, (tecs_output){rest + 1, version, false});
    }
    tecs_buffer_free(&text);
    return read;
}

bool tecs_outputs_current(tecs_outputs *outputs, const char *path, uint64_t version)
{
    tecs_path full;
    tecs_output *known = find(outputs, path);
    if (known)
        known->wanted = true;
    return known && known->version == version && tecs_path_join(&full, outputs->project->build.text, path) &&
           tecs_os_file_version(full.text);
}

bool tecs_outputs_write(tecs_outputs *outputs, const char *path, uint64_t version, const void *data, size_t size)
{
    tecs_path full;
    if (!tecs_path_join(&full, outputs->project->build.text, path))
        return false;
    if (!tecs_file_holds(full.text, data, size)) {
        if (!tecs_write_file(full.text, data, size) || !tecs_build_changed(outputs->build, path))
            return false;
        outputs->build->built++;
    }
    outputs->changed = true;
    return remember(outputs, (tecs_output){path, version, true});
}

bool tecs_outputs_copy(tecs_outputs *outputs, const char *path, const char *from)
{
    uint64_t version = tecs_os_file_version(from);
    if (tecs_outputs_current(outputs, path, version))
        return true;
    tecs_buffer bytes = {0};
    bool copied = tecs_os_read_file(from, &bytes) && tecs_outputs_write(outputs, path, version, bytes.data, bytes.size);
    tecs_buffer_free(&bytes);
    return copied;
}

// Deletes the file, and the folders that this leaves empty.
static bool delete_output(tecs_outputs *outputs, const char *path)
{
    tecs_path full;
    if (!tecs_path_join(&full, outputs->project->build.text, path))
        return false;
    size_t top = strlen(outputs->project->build.text);
    while (strlen(full.text) > top && !remove(full.text))
        tecs_path_beside(&full, full.text, ".");
    outputs->changed = true;
    return tecs_build_changed(outputs->build, path);
}

bool tecs_outputs_close(tecs_outputs *outputs, bool complete)
{
    tecs_buffer text = {0};
    tecs_path path;
    bool saved = tecs_path_join(&path, outputs->project->build.text, ledger);
    ARRAY_EACH (output, outputs->all)
        if (complete && !output->wanted)
            saved = saved && delete_output(outputs, output->path);
        else
            saved = saved && tecs_text_print(&text, "%" PRIx64 " %s%c", output->version, output->path, 0);
    saved = saved && (!outputs->changed || tecs_write_file(path.text, text.data, text.size));
    tecs_buffer_free(&text);
    free(outputs->all.at);
    tecs_index_free(&outputs->by_path);
    tecs_arena_free(&outputs->memory);
    return saved;
}
