// Reads and writes a manifest's file. An entry is "CHECK SOURCE DIGEST FILE_VERSION IS_FOREIGN PATH" and a zero byte,
// with the numbers in hexadecimal. CHECK is a hash of the rest. Entries are appended, and a later one replaces an
// earlier one of the same path.
#include "cli/build/build_manifest.h"

#include "base/hash.h"
#include "base/memory.h"
#include "os/os.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

tecs_manifest_entry *tecs_manifest_find(const tecs_build_manifest *manifest, const char *path)
{
    uint64_t hash = tecs_hash_text(path);
    for (uint32_t probe = 0, found; (found = tecs_index_next(&manifest->by_path, hash, &probe));)
        if (!strcmp(manifest->entries.at[found - 1].path, path))
            return &manifest->entries.at[found - 1];
    return NULL;
}

tecs_manifest_entry *tecs_manifest_find_or_add(tecs_build_manifest *manifest, const char *path)
{
    tecs_manifest_entry *known = tecs_manifest_find(manifest, path);
    if (known)
        return known;
    bool added = (path = tecs_arena_text(&manifest->memory, path)) &&
                 ARRAY_PUSH(manifest->entries, (tecs_manifest_entry){.path = path}) &&
                 tecs_index_add(&manifest->by_path, tecs_hash_text(path), manifest->entries.count);
    return added ? &manifest->entries.at[manifest->entries.count - 1] : NULL;
}

void tecs_manifest_free(tecs_build_manifest *manifest)
{
    tecs_free(manifest->entries.at);
    tecs_index_free(&manifest->by_path);
    tecs_arena_free(&manifest->memory);
    *manifest = (tecs_build_manifest){0};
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

static bool parse(const char *text, tecs_manifest_entry *entry)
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
    *entry = (tecs_manifest_entry){text, numbers[1], numbers[2], numbers[3], .is_foreign = numbers[4]};
    return numbers[0] == tecs_hash_text(checked) && stays_inside(text);
}

static bool is_on_disk(const char *folder, const tecs_manifest_entry *entry)
{
    tecs_path full;
    tecs_file file = {0};
    uint64_t digest;
    return tecs_path_in(&full, folder, entry->path) && !tecs_file_lstat(&file, full.text) &&
           file.kind == TECS_FILE_REGULAR && tecs_digest_file(full.text, &digest) && digest == entry->digest;
}

static bool read_entry(tecs_build_manifest *manifest, const char *folder, const char *text)
{
    tecs_manifest_entry read;
    if (!parse(text, &read)) {
        manifest->is_damaged = true;
        return true;
    }
    tecs_manifest_entry *entry = tecs_manifest_find_or_add(manifest, read.path);
    if (!entry)
        return false;
    read.path = entry->path;
    read.sent_digest = entry->sent_digest;
    manifest->entries_in_file++;
    if (entry->digest && !read.file_version && !is_on_disk(folder, &read))
        entry->is_unsaved = true;
    else
        *entry = read;
    return true;
}

static uint64_t version_on_disk(const tecs_build_manifest *manifest)
{
    tecs_file file = {0};
    return tecs_file_lstat(&file, manifest->file.text) || file.kind != TECS_FILE_REGULAR ? 0 : file.version;
}

bool tecs_manifest_is_current(const tecs_build_manifest *manifest)
{
    return version_on_disk(manifest) == manifest->version;
}

bool tecs_manifest_read(tecs_build_manifest *manifest, const char *folder, const char *name)
{
    if (!tecs_path_in(&manifest->file, folder, name))
        return false;
    uint64_t version = version_on_disk(manifest);
    if (version && version == manifest->version)
        return true;
    ARRAY_EACH (entry, manifest->entries)
        *entry = (tecs_manifest_entry){entry->path, .sent_digest = entry->sent_digest};
    tecs_buffer text = {0};
    bool read = !version || tecs_os_read_file(manifest->file.text, &text);
    manifest->is_damaged = version && (!text.size || text.data[text.size - 1]);
    manifest->entries_in_file = 0;
    for (size_t at = 0; read && at < text.size; at += strlen((char *)text.data + at) + 1)
        read = read_entry(manifest, folder, (char *)text.data + at);
    manifest->version = read ? version : 0;
    tecs_buffer_free(&text);
    return read;
}

// ---- Writing ----

static bool print_entry(tecs_build_manifest *manifest, tecs_buffer *text, const tecs_manifest_entry *entry)
{
    char rest[sizeof(tecs_path) + 64];
    snprintf(rest, sizeof rest, "%" PRIx64 " %" PRIx64 " %" PRIx64 " %d %s", manifest->is_portable ? 0 : entry->source,
             entry->digest, manifest->is_portable ? 0 : entry->file_version, entry->is_foreign, entry->path);
    manifest->entries_in_file++;
    return tecs_text_print(text, "%" PRIx64 " %s%c", tecs_hash_text(rest), rest, 0);
}

static int by_path(const void *a, const void *b)
{
    return strcmp((*(const tecs_manifest_entry *const *)a)->path, (*(const tecs_manifest_entry *const *)b)->path);
}

// Rewrites the whole file, or appends the unsaved entries to it. The `pending` entries are written last.
static bool write_entries(tecs_build_manifest *manifest, bool rewrite, const tecs_manifest_entry *pending, size_t count)
{
    ARRAY(const tecs_manifest_entry *) due = {0};
    tecs_buffer text = {0};
    bool written = true;
    ARRAY_EACH (entry, manifest->entries) {
        if (entry->digest && (rewrite || entry->is_unsaved))
            written = written && ARRAY_PUSH(due, entry);
        entry->is_unsaved = false;
    }
    if (due.count)
        qsort(due.at, due.count, sizeof(void *), by_path);
    if (rewrite)
        manifest->entries_in_file = 0;
    ARRAY_EACH (entry, due)
        written = written && print_entry(manifest, &text, *entry);
    for (size_t i = 0; i < count; i++)
        written = written && print_entry(manifest, &text, &pending[i]);
    written = written && (rewrite ? tecs_update_file(manifest->file.text, &text)
                                  : !text.size || tecs_append_to_file(manifest->file.text, text.data, text.size));
    manifest->version = written ? version_on_disk(manifest) : 0;
    manifest->is_damaged &= !written;
    tecs_free(due.at);
    tecs_buffer_free(&text);
    return written;
}

static bool can_append(const tecs_build_manifest *manifest)
{
    return manifest->version && !manifest->is_damaged && !manifest->is_portable;
}

bool tecs_manifest_write_ahead(tecs_build_manifest *manifest, const tecs_manifest_entry *pending, size_t count)
{
    return !count || write_entries(manifest, !can_append(manifest), pending, count);
}

bool tecs_manifest_save(tecs_build_manifest *manifest)
{
    bool rewrite =
        !can_append(manifest) || manifest->entries_in_file > manifest->entries.count + manifest->entries.count / 4 + 64;
    ARRAY_EACH (entry, manifest->entries)
        rewrite |= entry->is_unsaved && !entry->digest;
    return write_entries(manifest, rewrite, NULL, 0);
}
