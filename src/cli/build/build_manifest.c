// A record is "CHECK SOURCE DIGEST STAMP BORROWED PATH" and a zero byte, with the numbers in hexadecimal. CHECK is a
// hash of the rest. Records are appended, and a later one overrules an earlier.
#include "cli/build/build_manifest.h"

#include "base/hash.h"
#include "base/memory.h"
#include "os/os.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

tecs_record *tecs_ledger_find(const tecs_ledger *ledger, const char *path)
{
    uint64_t hash = tecs_hash_text(path);
    for (uint32_t probe = 0, found; (found = tecs_index_next(&ledger->by_path, hash, &probe));)
        if (!strcmp(ledger->records.at[found - 1].path, path))
            return &ledger->records.at[found - 1];
    return NULL;
}

tecs_record *tecs_ledger_enter(tecs_ledger *ledger, const char *path)
{
    tecs_record *known = tecs_ledger_find(ledger, path);
    if (known)
        return known;
    bool added = (path = tecs_arena_text(&ledger->memory, path)) &&
                 ARRAY_PUSH(ledger->records, (tecs_record){.path = path}) &&
                 tecs_index_add(&ledger->by_path, tecs_hash_text(path), ledger->records.count);
    return added ? &ledger->records.at[ledger->records.count - 1] : NULL;
}

void tecs_ledger_free(tecs_ledger *ledger)
{
    tecs_free(ledger->records.at);
    tecs_index_free(&ledger->by_path);
    tecs_arena_free(&ledger->memory);
    *ledger = (tecs_ledger){0};
}

// ---- Reading ----

static bool stays_inside(const char *path)
{
    for (size_t length;; path += length + 1) {
        length = strcspn(path, "/");
        if (length <= 2 && strspn(path, ".") == length) // "", "." or ".."
            return false;
        if (!path[length])
            return true;
    }
}

static bool parse(const char *text, tecs_record *record)
{
    uint64_t numbers[5];
    const char *checked = NULL;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        char *end;
        numbers[i] = strtoull(text, &end, 16);
        if (*end != ' ')
            return false;
        text = end + 1;
        checked = checked ? checked : text;
    }
    *record = (tecs_record){text, numbers[1], numbers[2], numbers[3], .is_borrowed = numbers[4]};
    return numbers[0] == tecs_hash_text(checked) && stays_inside(text);
}

static bool has_arrived(const char *folder, const tecs_record *record)
{
    tecs_path full;
    tecs_file file = {0};
    uint64_t digest;
    return tecs_path_in(&full, folder, record->path) && !tecs_file_itself(&file, full.text) &&
           file.kind == TECS_FILE_REGULAR && tecs_digest_file(full.text, &digest) && digest == record->digest;
}

static bool take_record(tecs_ledger *ledger, const char *folder, const char *text)
{
    tecs_record read;
    if (!parse(text, &read)) {
        ledger->is_damaged = true;
        return true;
    }
    tecs_record *record = tecs_ledger_enter(ledger, read.path);
    if (!record)
        return false;
    read.path = record->path;
    read.told = record->told;
    ledger->in_file++;
    if (record->digest && !read.stamp && !has_arrived(folder, &read))
        record->is_unsaved = true;
    else
        *record = read;
    return true;
}

static uint64_t version_on_disk(const tecs_ledger *ledger)
{
    tecs_file file = {0};
    return tecs_file_itself(&file, ledger->file.text) || file.kind != TECS_FILE_REGULAR ? 0 : file.version;
}

bool tecs_ledger_is_current(const tecs_ledger *ledger)
{
    return version_on_disk(ledger) == ledger->version;
}

bool tecs_ledger_read(tecs_ledger *ledger, const char *folder, const char *name)
{
    if (!tecs_path_in(&ledger->file, folder, name))
        return false;
    uint64_t version = version_on_disk(ledger);
    if (version && version == ledger->version)
        return true;
    ARRAY_EACH (record, ledger->records)
        *record = (tecs_record){record->path, .told = record->told};
    tecs_buffer text = {0};
    bool read = !version || tecs_os_read_file(ledger->file.text, &text);
    ledger->is_damaged = version && (!text.size || text.data[text.size - 1]);
    ledger->in_file = 0;
    for (size_t at = 0; read && at < text.size; at += strlen((char *)text.data + at) + 1)
        read = take_record(ledger, folder, (char *)text.data + at);
    ledger->version = read ? version : 0;
    tecs_buffer_free(&text);
    return read;
}

// ---- Writing ----

static bool print_record(tecs_ledger *ledger, tecs_buffer *text, const tecs_record *record)
{
    char rest[sizeof(tecs_path) + 64];
    snprintf(rest, sizeof rest, "%" PRIx64 " %" PRIx64 " %" PRIx64 " %d %s", ledger->is_portable ? 0 : record->source,
             record->digest, ledger->is_portable ? 0 : record->stamp, record->is_borrowed, record->path);
    ledger->in_file++;
    return tecs_text_print(text, "%" PRIx64 " %s%c", tecs_hash_text(rest), rest, 0);
}

static int by_path(const void *a, const void *b)
{
    return strcmp((*(const tecs_record *const *)a)->path, (*(const tecs_record *const *)b)->path);
}

// Writes the file anew with all that the ledger holds, or appends what is unsaved. Those that are coming follow.
static bool write_records(tecs_ledger *ledger, bool anew, const tecs_record *coming, size_t count)
{
    ARRAY(const tecs_record *) due = {0};
    tecs_buffer text = {0};
    bool written = true;
    ARRAY_EACH (record, ledger->records) {
        if (record->digest && (anew || record->is_unsaved))
            written = written && ARRAY_PUSH(due, record);
        record->is_unsaved = false;
    }
    if (due.count)
        qsort(due.at, due.count, sizeof(void *), by_path);
    if (anew)
        ledger->in_file = 0;
    ARRAY_EACH (record, due)
        written = written && print_record(ledger, &text, *record);
    for (size_t i = 0; i < count; i++)
        written = written && print_record(ledger, &text, &coming[i]);
    written = written && (anew ? tecs_update_file(ledger->file.text, &text)
                               : !text.size || tecs_append_to_file(ledger->file.text, text.data, text.size));
    ledger->version = written ? version_on_disk(ledger) : 0;
    ledger->is_damaged &= !written;
    tecs_free(due.at);
    tecs_buffer_free(&text);
    return written;
}

static bool can_append(const tecs_ledger *ledger)
{
    return ledger->version && !ledger->is_damaged && !ledger->is_portable;
}

bool tecs_ledger_announce(tecs_ledger *ledger, const tecs_record *coming, size_t count)
{
    return !count || write_records(ledger, !can_append(ledger), coming, count);
}

bool tecs_ledger_save(tecs_ledger *ledger)
{
    bool anew = !can_append(ledger) || ledger->in_file > ledger->records.count + ledger->records.count / 4 + 64;
    ARRAY_EACH (record, ledger->records)
        anew |= record->is_unsaved && !record->digest;
    return write_records(ledger, anew, NULL, 0);
}
