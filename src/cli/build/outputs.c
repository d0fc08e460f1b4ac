// Writes a command's output files atomically, without ever replacing or deleting a file of the user's.
#include "cli/build/outputs.h"

#include "base/assert.h"
#include "base/memory.h"
#include "os/os.h"

#include <stdio.h>
#include <string.h>

static const char temp_folder[] = ".tecs-drafts";

bool tecs_fail_file_exists(const char *path)
{
    return tecs_fail("%s: exists already, so nothing was written; move it away first", path);
}

// The command never writes through a link to a folder, since the files there are not its own.
static bool has_no_links_above(tecs_outputs *outputs, const char *path)
{
    tecs_path full;
    if (!tecs_path_in(&full, outputs->folder.text, path))
        return false;
    char *inner = full.text + strlen(full.text) - strlen(path), *last = strrchr(inner, '/');
    if (!last)
        return true;
    last[1] = 0;
    if (!strcmp(full.text, outputs->link_free_folder.text))
        return true;
    for (char *slash = inner; (slash = strchr(slash, '/')); *slash++ = '/') {
        tecs_file file = {0};
        *slash = 0;
        if (!tecs_file_lstat(&file, full.text) && file.kind == TECS_FILE_LINK)
            return tecs_fail("%s: is a link, so nothing was written; move it away first", full.text);
    }
    return tecs_path_in(&outputs->link_free_folder, full.text, "");
}

// ---- Opening and closing ----

bool tecs_outputs_open(tecs_outputs *outputs, const char *folder, tecs_build_manifest *manifest,
                       const char *manifest_name, tecs_buffer *warnings)
{
    *outputs = (tecs_outputs){.manifest = manifest, .warnings = warnings, .saves_manifest = manifest_name};
    tecs_path temp_files;
    if (!tecs_path_in(&outputs->folder, folder, "") || !tecs_make_folders(folder))
        return false;
    if (!tecs_os_lock(folder, false, &outputs->lock)) {
        fprintf(stderr, "%s: waiting for another tecs to finish here\n", folder);
        tecs_os_lock(folder, true, &outputs->lock);
    }
    outputs->is_open = true;
    ARRAY_EACH (entry, manifest->entries)
        entry->is_wanted = false;
    return tecs_path_in(&temp_files, folder, temp_folder) && tecs_delete_tree(temp_files.text) &&
           (!manifest_name ||
            (has_no_links_above(outputs, manifest_name) && tecs_manifest_read(manifest, folder, manifest_name)));
}

void tecs_outputs_close(tecs_outputs *outputs)
{
    tecs_path temp_files;
    if (outputs->has_temp_folder && tecs_path_in(&temp_files, outputs->folder.text, temp_folder))
        tecs_delete_tree(temp_files.text);
    if (outputs->is_open)
        tecs_os_unlock(outputs->lock);
    tecs_free(outputs->temp_files.at);
    tecs_free(outputs->needs_backup.at);
    *outputs = (tecs_outputs){0};
}

bool tecs_outputs_work_folder(tecs_outputs *outputs, const char *path, tecs_path *full)
{
    return tecs_path_in(full, path, "file") && has_no_links_above(outputs, full->text) &&
           tecs_path_in(full, outputs->folder.text, path) && tecs_make_folders(full->text);
}

bool tecs_outputs_temp_path(tecs_outputs *outputs, const char *name, tecs_path *full)
{
    if (!tecs_path_in(full, outputs->folder.text, temp_folder))
        return false;
    outputs->has_temp_folder = outputs->has_temp_folder || tecs_make_folders(full->text);
    return outputs->has_temp_folder && tecs_path_in(full, full->text, name);
}

static bool temp_file_path(tecs_outputs *outputs, uint32_t number, tecs_path *full)
{
    char name[16];
    snprintf(name, sizeof name, "%u", number);
    return tecs_outputs_temp_path(outputs, name, full);
}

// ---- Inspecting an output's destination ----

typedef struct destination {
    tecs_manifest_entry *entry;
    tecs_path full;
    tecs_file file;
    bool is_occupied; // by anything but a folder, which a rename would refuse to replace
    uint64_t digest;  // of a regular file that is there; otherwise 0
} destination;

static bool inspect(tecs_outputs *outputs, const char *path, destination *found)
{
    found->file = (tecs_file){0};
    found->digest = 0;
    if (!(found->entry = tecs_manifest_find_or_add(outputs->manifest, path)) || !has_no_links_above(outputs, path) ||
        !tecs_path_in(&found->full, outputs->folder.text, path))
        return false;
    int error = tecs_file_lstat(&found->file, found->full.text);
    found->is_occupied = !error && found->file.kind != TECS_FILE_FOLDER;
    if (error)
        return error == UV_ENOENT || error == UV_ENOTDIR || tecs_check_uv(error, found->full.text);
    if (found->file.version == found->entry->file_version)
        found->digest = found->entry->digest;
    return found->digest || found->file.kind != TECS_FILE_REGULAR || tecs_digest_file(found->full.text, &found->digest);
}

static bool is_ours(const destination *found)
{
    return found->digest && found->digest == found->entry->digest && !found->entry->is_foreign;
}

uint64_t tecs_outputs_source(tecs_outputs *outputs, const char *path)
{
    tecs_path full;
    tecs_file file = {0};
    tecs_manifest_entry *entry = tecs_manifest_find(outputs->manifest, path);
    if (!entry || !entry->digest)
        return 0;
    entry->is_wanted = true;
    entry->is_intact = entry->is_intact || (tecs_path_in(&full, outputs->folder.text, path) &&
                                            !tecs_file_lstat(&file, full.text) && file.version == entry->file_version);
    return entry->is_intact ? entry->source : 0;
}

// ---- Temporary files ----

static void update_entry(tecs_manifest_entry *entry, const tecs_manifest_entry *now)
{
    *entry = (tecs_manifest_entry){.path = entry->path,
                                   .source = now->source,
                                   .digest = now->digest,
                                   .file_version = now->file_version,
                                   .is_foreign = now->is_foreign,
                                   .is_intact = true,
                                   .is_wanted = true,
                                   .is_unsaved = true,
                                   .sent_digest = entry->sent_digest};
}

// Used when the destination has the right bytes already.
static bool keep_existing_file(const destination *found, uint64_t source)
{
    update_entry(found->entry, &(tecs_manifest_entry){.source = source,
                                                      .digest = found->digest,
                                                      .file_version = found->file.version,
                                                      .is_foreign = !is_ours(found)});
    return true;
}

// An output that somebody has changed is backed up at the commit. A file that never was an output stops the command.
static bool begin_temp_file(tecs_outputs *outputs, const destination *found, tecs_path *temp_file)
{
    bool needs_backup = found->is_occupied && !is_ours(found);
    if (needs_backup && !found->entry->digest && !outputs->manifest->is_damaged)
        return tecs_fail_file_exists(found->full.text);
    found->entry->is_wanted = true;
    return ARRAY_PUSH(outputs->needs_backup, needs_backup) &&
           temp_file_path(outputs, outputs->temp_files.count, temp_file);
}

static bool end_temp_file(tecs_outputs *outputs, const destination *found, bool written, uint64_t source,
                          uint64_t digest)
{
    return written ? ARRAY_PUSH(outputs->temp_files,
                                (tecs_manifest_entry){found->entry->path, .source = source, .digest = digest})
                   : tecs_wrap_error("%s: cannot be written", found->full.text);
}

bool tecs_outputs_write(tecs_outputs *outputs, const char *path, uint64_t source, const void *data, size_t size)
{
    destination found;
    tecs_path temp_file;
    uint64_t digest = tecs_digest(data, size);
    if (!inspect(outputs, path, &found))
        return false;
    if (found.digest == digest)
        return keep_existing_file(&found, source);
    return begin_temp_file(outputs, &found, &temp_file) &&
           end_temp_file(outputs, &found, tecs_create_file(temp_file.text, data, size), source, digest);
}

bool tecs_outputs_copy(tecs_outputs *outputs, const char *path, const char *folder, const tecs_file *original)
{
    if (tecs_outputs_source(outputs, path) == original->version)
        return true;
    destination found;
    tecs_path from, temp_file;
    uint64_t digest = 0;
    if (!tecs_path_in(&from, folder, original->path) || !inspect(outputs, path, &found) ||
        (found.digest && found.file.size == original->size && !tecs_digest_file(from.text, &digest)))
        return false;
    if (digest && found.digest == digest)
        return keep_existing_file(&found, original->version);
    if (!begin_temp_file(outputs, &found, &temp_file))
        return false;
    bool copied = tecs_create_copy(temp_file.text, from.text, &digest);
    return end_temp_file(outputs, &found, copied, original->version, digest);
}

// ---- Committing ----

// Deletes the file if it is the command's, and then the folders that this leaves empty.
static void delete_output(tecs_outputs *outputs, tecs_manifest_entry *entry)
{
    destination found;
    size_t top = strlen(outputs->folder.text);
    if (inspect(outputs, entry->path, &found) && is_ours(&found))
        while (strlen(found.full.text) > top && !remove(found.full.text))
            *strrchr(found.full.text, '/') = 0;
    *entry = (tecs_manifest_entry){entry->path, .is_unsaved = true, .sent_digest = entry->sent_digest};
}

static bool back_up(tecs_outputs *outputs, const char *path)
{
    char backup[sizeof(tecs_path) + 16];
    int number = 1;
    do
        snprintf(backup, sizeof backup, "%s.~%d~", path, number++);
    while (!tecs_file_lstat(&(tecs_file){0}, backup));
    return tecs_move_file(path, backup) &&
           tecs_text_print(outputs->warnings, "%s: was not as tecs left it, and is now %s\n", path,
                           strrchr(backup, '/') + 1);
}

static bool rename_temp_file(tecs_outputs *outputs, uint32_t number)
{
    tecs_manifest_entry now = outputs->temp_files.at[number];
    tecs_path temp_file, full;
    tecs_file file = {0};
    if (!temp_file_path(outputs, number, &temp_file) || !tecs_path_in(&full, outputs->folder.text, now.path) ||
        (outputs->needs_backup.at[number] && !back_up(outputs, full.text)) ||
        !tecs_move_file(temp_file.text, full.text))
        return false;
    now.file_version = tecs_file_lstat(&file, full.text) ? 0 : file.version;
    update_entry(tecs_manifest_find(outputs->manifest, now.path), &now);
    return true;
}

static bool write_manifest_ahead(tecs_outputs *outputs)
{
    return !outputs->saves_manifest ||
           tecs_manifest_write_ahead(outputs->manifest, outputs->temp_files.at, outputs->temp_files.count);
}

static bool rename_temp_files(tecs_outputs *outputs)
{
    ASSERT(outputs->is_open && outputs->needs_backup.count == outputs->temp_files.count);
    for (uint32_t number = 0; number < outputs->temp_files.count; number++)
        if (!rename_temp_file(outputs, number))
            return false;
    return !outputs->saves_manifest || tecs_manifest_save(outputs->manifest);
}

bool tecs_outputs_flush(tecs_outputs *outputs)
{
    if (outputs->temp_files.count && !(write_manifest_ahead(outputs) && rename_temp_files(outputs)))
        return false;
    outputs->temp_files.count = outputs->needs_backup.count = 0;
    return true;
}

bool tecs_outputs_commit(tecs_outputs *outputs)
{
    if (!write_manifest_ahead(outputs))
        return false;
    ARRAY_EACH (entry, outputs->manifest->entries)
        if (entry->digest && !entry->is_wanted)
            delete_output(outputs, entry);
    return rename_temp_files(outputs);
}
