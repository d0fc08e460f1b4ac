#include "cli/build/outputs.h"

#include "base/memory.h"
#include "os/os.h"

#include <stdio.h>
#include <string.h>

static const char drafts_folder[] = ".tecs-drafts";

bool tecs_outputs_refuse(const char *path)
{
    return tecs_fail("%s: exists already, so nothing was written; move it away first", path);
}

// A folder that is a link leads to files that are not the command's to touch.
static bool has_no_links_above(tecs_outputs *outputs, const char *path)
{
    tecs_path full;
    if (!tecs_path_in(&full, outputs->folder.text, path))
        return false;
    char *inner = full.text + strlen(full.text) - strlen(path), *last = strrchr(inner, '/');
    if (!last)
        return true;
    last[1] = 0;
    if (!strcmp(full.text, outputs->unlinked.text))
        return true;
    for (char *slash = inner; (slash = strchr(slash, '/')); *slash++ = '/') {
        tecs_file file = {0};
        *slash = 0;
        if (!tecs_file_itself(&file, full.text) && file.kind == TECS_FILE_LINK)
            return tecs_fail("%s: is a link, so nothing was written; move it away first", full.text);
    }
    return tecs_path_in(&outputs->unlinked, full.text, "");
}

// ---- Opening and closing ----

bool tecs_outputs_open(tecs_outputs *outputs, const char *folder, tecs_ledger *ledger, const char *ledger_name,
                       tecs_buffer *warnings)
{
    *outputs = (tecs_outputs){.ledger = ledger, .warnings = warnings, .is_kept = ledger_name};
    tecs_path drafts;
    if (!tecs_path_in(&outputs->folder, folder, "") || !tecs_make_folders(folder))
        return false;
    if (!tecs_os_lock(folder, false, &outputs->lock)) {
        fprintf(stderr, "%s: waiting for another tecs to finish here\n", folder);
        tecs_os_lock(folder, true, &outputs->lock);
    }
    outputs->is_open = true;
    ARRAY_EACH (record, ledger->records)
        record->is_wanted = false;
    return tecs_path_in(&drafts, folder, drafts_folder) && tecs_delete_tree(drafts.text) &&
           (!ledger_name ||
            (has_no_links_above(outputs, ledger_name) && tecs_ledger_read(ledger, folder, ledger_name)));
}

void tecs_outputs_close(tecs_outputs *outputs)
{
    tecs_path drafts;
    if (outputs->has_drafts && tecs_path_in(&drafts, outputs->folder.text, drafts_folder))
        tecs_delete_tree(drafts.text);
    if (outputs->is_open)
        tecs_os_unlock(outputs->lock);
    tecs_free(outputs->drafts.at);
    tecs_free(outputs->displaces.at);
    *outputs = (tecs_outputs){0};
}

bool tecs_outputs_work_folder(tecs_outputs *outputs, const char *path, tecs_path *full)
{
    return tecs_path_in(full, path, "file") && has_no_links_above(outputs, full->text) &&
           tecs_path_in(full, outputs->folder.text, path) && tecs_make_folders(full->text);
}

bool tecs_outputs_scratch(tecs_outputs *outputs, const char *name, tecs_path *full)
{
    if (!tecs_path_in(full, outputs->folder.text, drafts_folder))
        return false;
    outputs->has_drafts = outputs->has_drafts || tecs_make_folders(full->text);
    return outputs->has_drafts && tecs_path_in(full, full->text, name);
}

static bool draft_path(tecs_outputs *outputs, uint32_t number, tecs_path *full)
{
    char name[16];
    snprintf(name, sizeof name, "%u", number);
    return tecs_outputs_scratch(outputs, name, full);
}

// ---- What lies in an output's place ----

typedef struct place {
    tecs_record *record;
    tecs_path full;
    tecs_file file;
    bool is_taken;   // by anything but a folder, which no rename of a file replaces
    uint64_t digest; // if by a regular file
} place;

static bool inspect(tecs_outputs *outputs, const char *path, place *found)
{
    found->file = (tecs_file){0};
    found->digest = 0;
    if (!(found->record = tecs_ledger_enter(outputs->ledger, path)) || !has_no_links_above(outputs, path) ||
        !tecs_path_in(&found->full, outputs->folder.text, path))
        return false;
    int error = tecs_file_itself(&found->file, found->full.text);
    found->is_taken = !error && found->file.kind != TECS_FILE_FOLDER;
    if (error)
        return error == UV_ENOENT || error == UV_ENOTDIR || tecs_disk_did(error, found->full.text);
    if (found->file.version == found->record->stamp)
        found->digest = found->record->digest;
    return found->digest || found->file.kind != TECS_FILE_REGULAR || tecs_digest_file(found->full.text, &found->digest);
}

static bool is_ours(const place *found)
{
    return found->digest && found->digest == found->record->digest && !found->record->is_borrowed;
}

uint64_t tecs_outputs_source(tecs_outputs *outputs, const char *path)
{
    tecs_path full;
    tecs_file file = {0};
    tecs_record *record = tecs_ledger_find(outputs->ledger, path);
    if (!record || !record->digest)
        return 0;
    record->is_wanted = true;
    record->is_intact = record->is_intact || (tecs_path_in(&full, outputs->folder.text, path) &&
                                              !tecs_file_itself(&file, full.text) && file.version == record->stamp);
    return record->is_intact ? record->source : 0;
}

// ---- Drafts ----

static void settle(tecs_record *record, const tecs_record *now)
{
    *record = (tecs_record){.path = record->path,
                            .source = now->source,
                            .digest = now->digest,
                            .stamp = now->stamp,
                            .is_borrowed = now->is_borrowed,
                            .is_intact = true,
                            .is_wanted = true,
                            .is_unsaved = true,
                            .told = record->told};
}

// The place has the right bytes already.
static bool leave_in_place(const place *found, uint64_t source)
{
    settle(found->record, &(tecs_record){.source = source,
                                         .digest = found->digest,
                                         .stamp = found->file.version,
                                         .is_borrowed = !is_ours(found)});
    return true;
}

// An output that somebody has changed will be set aside. A file that never was one stops the command.
static bool begin_draft(tecs_outputs *outputs, const place *found, tecs_path *draft)
{
    bool displaces = found->is_taken && !is_ours(found);
    if (displaces && !found->record->digest && !outputs->ledger->is_damaged)
        return tecs_outputs_refuse(found->full.text);
    found->record->is_wanted = true;
    return ARRAY_PUSH(outputs->displaces, displaces) && draft_path(outputs, outputs->drafts.count, draft);
}

static bool end_draft(tecs_outputs *outputs, const place *found, bool written, uint64_t source, uint64_t digest)
{
    return written ? ARRAY_PUSH(outputs->drafts, (tecs_record){found->record->path, .source = source, .digest = digest})
                   : tecs_fail("%s: cannot be written: %s", found->full.text, tecs_error());
}

bool tecs_outputs_write(tecs_outputs *outputs, const char *path, uint64_t source, const void *data, size_t size)
{
    place found;
    tecs_path draft;
    uint64_t digest = tecs_digest(data, size);
    if (!inspect(outputs, path, &found))
        return false;
    if (found.digest == digest)
        return leave_in_place(&found, source);
    return begin_draft(outputs, &found, &draft) &&
           end_draft(outputs, &found, tecs_create_file(draft.text, data, size), source, digest);
}

bool tecs_outputs_copy(tecs_outputs *outputs, const char *path, const char *folder, const tecs_file *original)
{
    if (tecs_outputs_source(outputs, path) == original->version)
        return true;
    place found;
    tecs_path from, draft;
    uint64_t digest = 0;
    if (!tecs_path_in(&from, folder, original->path) || !inspect(outputs, path, &found) ||
        (found.digest && found.file.size == original->size && !tecs_digest_file(from.text, &digest)))
        return false;
    if (digest && found.digest == digest)
        return leave_in_place(&found, original->version);
    if (!begin_draft(outputs, &found, &draft))
        return false;
    bool copied = tecs_create_copy(draft.text, from.text, &digest);
    return end_draft(outputs, &found, copied, original->version, digest);
}

// ---- Committing ----

// Deletes the file if it is the command's, and then the folders that this leaves empty.
static void drop(tecs_outputs *outputs, tecs_record *record)
{
    place found;
    size_t top = strlen(outputs->folder.text);
    if (inspect(outputs, record->path, &found) && is_ours(&found))
        while (strlen(found.full.text) > top && !remove(found.full.text))
            *strrchr(found.full.text, '/') = 0;
    *record = (tecs_record){record->path, .is_unsaved = true, .told = record->told};
}

static bool set_aside(tecs_outputs *outputs, const char *path)
{
    char aside[sizeof(tecs_path) + 16];
    int number = 1;
    do
        snprintf(aside, sizeof aside, "%s.~%d~", path, number++);
    while (!tecs_file_itself(&(tecs_file){0}, aside));
    return tecs_move_file(path, aside) &&
           tecs_text_print(outputs->warnings, "%s: was not as tecs left it, and is now %s\n", path,
                           strrchr(aside, '/') + 1);
}

static bool put_in_place(tecs_outputs *outputs, uint32_t number)
{
    tecs_record now = outputs->drafts.at[number];
    tecs_path draft, full;
    tecs_file file = {0};
    if (!draft_path(outputs, number, &draft) || !tecs_path_in(&full, outputs->folder.text, now.path) ||
        (outputs->displaces.at[number] && !set_aside(outputs, full.text)) || !tecs_move_file(draft.text, full.text))
        return false;
    now.stamp = tecs_file_itself(&file, full.text) ? 0 : file.version;
    settle(tecs_ledger_find(outputs->ledger, now.path), &now);
    return true;
}

static bool announce_drafts(tecs_outputs *outputs)
{
    return !outputs->is_kept || tecs_ledger_announce(outputs->ledger, outputs->drafts.at, outputs->drafts.count);
}

static bool put_drafts_in_place(tecs_outputs *outputs)
{
    for (uint32_t number = 0; number < outputs->drafts.count; number++)
        if (!put_in_place(outputs, number))
            return false;
    return !outputs->is_kept || tecs_ledger_save(outputs->ledger);
}

bool tecs_outputs_flush(tecs_outputs *outputs)
{
    if (outputs->drafts.count && !(announce_drafts(outputs) && put_drafts_in_place(outputs)))
        return false;
    outputs->drafts.count = outputs->displaces.count = 0;
    return true;
}

bool tecs_outputs_commit(tecs_outputs *outputs)
{
    if (!announce_drafts(outputs))
        return false;
    ARRAY_EACH (record, outputs->ledger->records)
        if (record->digest && !record->is_wanted)
            drop(outputs, record);
    return put_drafts_in_place(outputs);
}
