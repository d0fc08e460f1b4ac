// Each entry is a path with a final zero, a u64 size and that many bytes. A folder's path ends with a slash, and comes
// before its contents.
#include "app/save_folder.h"

#include "base/arena.h"
#include "base/array.h"
#include "base/hash.h"
#include "base/span.h"
#include "files/root.h"
#include "os/os.h"

#include "base/error.h"
#include <errno.h>
#include <stdio.h>

enum {
    MAX_LISTED = 1000 * 1000 // ends the search where links lead in a circle
};

// ---- Listing ----

typedef struct listing {
    const char *root, *folder; // `folder` is being read, and is relative to `root`
    bool deleting;             // files and empty folders are deleted at once, and only the rest is listed
    uint32_t limit;
    ARRAY(const char *) paths;
    tecs_arena text;
} listing;

static bool is_folder(const char *path)
{
    return !*path || path[strlen(path) - 1] == '/';
}

// A packaged LÖVE game unpacks the engine's library into the save folder, as tecs-SHA1/.
static bool is_engine_library(const char *name)
{
    return !strncmp(name, "tecs-", 5) && strlen(name + 5) == 40 && strspn(name + 5, "0123456789abcdef") == 40;
}

// Joins the path by hand, since a save's name may hold a backslash, which tecs_path would take for a separator.
static bool locate(tecs_path *out, const char *root, const char *folder, const char *name)
{
    return snprintf(out->text, sizeof out->text, "%s/%s%s", root, folder, name) < (int)sizeof out->text - 1 ||
           tecs_fail("%.200s: a path in it is too long", root);
}

static bool add_entry(const char *name, void *user)
{
    listing *list = user;
    tecs_path path;
    if (!*list->folder && is_engine_library(name))
        return true;
    if (!locate(&path, list->root, list->folder, name))
        return false;
    if (list->deleting && tecs_os_remove(path.text)) // this deletes a link too, so its target is never entered
        return true;
    if (list->deleting && errno != ENOTEMPTY)
        return tecs_fail_errno(path.text);
    if (!tecs_os_file_version(path.text)) // a broken link
        return true;
    if (list->paths.count > list->limit)
        return tecs_fail("%s has more than %u files", list->root, list->limit);
    if (tecs_os_is_folder(path.text))
        memcpy(path.text + strlen(path.text), "/", 2);
    const char *relative = tecs_arena_text(&list->text, path.text + strlen(list->root) + 1);
    return relative && ARRAY_PUSH(list->paths, relative);
}

// The first path is "", for the root. The caller frees the listing, even after a failure.
static bool list_all(listing *list)
{
    bool ok = ARRAY_PUSH(list->paths, "");
    for (uint32_t i = 0; ok && i < list->paths.count && tecs_os_is_folder(list->root); i++) {
        tecs_path path;
        list->folder = list->paths.at[i];
        if (is_folder(list->folder))
            ok = locate(&path, list->root, list->folder, "") && tecs_os_list_folder(path.text, add_entry, list);
    }
    return ok;
}

static void free_listing(listing *list)
{
    tecs_free(list->paths.at);
    tecs_arena_free(&list->text);
}

static bool read_entry(const char *root, const char *relative, tecs_buffer *contents)
{
    tecs_path path;
    contents->size = 0;
    return is_folder(relative) || (locate(&path, root, relative, "") && tecs_os_read_file(path.text, contents));
}

static bool write_entry(const char *root, const char *relative, const void *data, size_t size)
{
    tecs_path path;
    return locate(&path, root, relative, "") &&
           (is_folder(relative) ? tecs_os_make_folder(path.text) : tecs_os_replace_file(path.text, data, size));
}

static bool make_empty(const char *folder)
{
    listing list = {.root = folder, .deleting = true, .limit = MAX_LISTED};
    bool ok = tecs_os_make_folder(folder) && list_all(&list);
    for (uint32_t i = list.paths.count; ok && --i;) {
        tecs_path path;
        ok = locate(&path, folder, list.paths.at[i], "") && (tecs_os_remove(path.text) || tecs_fail_errno(path.text));
    }
    free_listing(&list);
    return ok;
}

uint64_t tecs_save_folder_version(const char *folder, uint32_t *files, uint64_t *bytes)
{
    listing list = {.root = folder, .limit = MAX_PACKED_FILES};
    uint64_t version = list_all(&list);
    *files = list.paths.count;
    *bytes = 0;
    for (uint32_t i = 1; version && i < list.paths.count; i++) {
        tecs_path path;
        tecs_file_status status = {0};
        if (locate(&path, folder, list.paths.at[i], "") && tecs_os_stat(path.text, &status) && status.is_file)
            *bytes += status.size;
        version = tecs_hash_word(version + tecs_hash_text(list.paths.at[i]) + status.version) | 1;
    }
    free_listing(&list);
    return version;
}

// ---- Packing ----

static bool stays_inside(const char *relative)
{
    tecs_path normal;
    size_t length = strlen(relative) - (*relative && is_folder(relative));
    bool is_normal = tecs_path_normalise(&normal, relative) && strlen(normal.text) == length &&
                     !strncmp(normal.text, relative, length) && strcmp(normal.text, ".") != 0;
    return (is_normal && tecs_path_stays_inside(&normal)) ||
           tecs_fail("\"%.200s\" is no path within a save folder", relative);
}

static bool has_room(const char *folder, const char *relative, size_t used)
{
    tecs_path path;
    return locate(&path, folder, relative, "") &&
           (used + tecs_os_file_size(path.text) <= (size_t)MAX_PACKED_MEGABYTES * 1000 * 1000 ||
            tecs_fail("%s holds more than %d MB", folder, MAX_PACKED_MEGABYTES));
}

bool tecs_save_folder_pack(const char *folder, tecs_buffer *out)
{
    listing list = {.root = folder, .limit = MAX_PACKED_FILES};
    tecs_buffer contents = {0};
    bool ok = list_all(&list);
    for (uint32_t i = 1; ok && i < list.paths.count; i++) {
        const char *relative = list.paths.at[i];
        size_t start = 0;
        ok = stays_inside(relative) && has_room(folder, relative, out->size) &&
             read_entry(folder, relative, &contents) && (start = tecs_named_part_begin(out, relative)) &&
             tecs_buffer_append(out, contents.data, contents.size) && tecs_part_end(out, start);
    }
    tecs_buffer_free(&contents);
    free_listing(&list);
    return ok;
}

bool tecs_save_folder_check(const uint8_t *packed, size_t size)
{
    int count = 0;
    for (tecs_span rest = {packed, size}, contents; rest.left;) {
        const char *relative = tecs_span_text(&rest);
        if (!relative || !tecs_span_part(&rest, &contents))
            return tecs_fail("its save folder is cut short");
        if (++count > MAX_PACKED_FILES)
            return tecs_fail("its save folder has more than %d files", MAX_PACKED_FILES);
        if (!stays_inside(relative))
            return false;
    }
    return true;
}

bool tecs_save_folder_repair(const char *folder, const uint8_t *packed, size_t size)
{
    tecs_buffer found = {0};
    bool ok = true;
    for (tecs_span rest = {packed, size}, contents; ok && rest.left;) {
        const char *relative = tecs_span_text(&rest);
        ok = relative && tecs_span_part(&rest, &contents);
        if (ok && (is_folder(relative) || !read_entry(folder, relative, &found) ||
                   !tecs_span_equal(tecs_span_of(&found), contents)))
            ok = write_entry(folder, relative, contents.at, contents.left);
    }
    tecs_buffer_free(&found);
    return ok;
}

bool tecs_save_folder_unpack(const char *folder, const uint8_t *packed, size_t size)
{
    return make_empty(folder) && tecs_save_folder_repair(folder, packed, size);
}

bool tecs_save_folder_copy(const char *folder, const char *original)
{
    listing list = {.root = original, .limit = MAX_LISTED};
    tecs_buffer contents = {0};
    bool ok = list_all(&list) && make_empty(folder);
    for (uint32_t i = 1; ok && i < list.paths.count; i++)
        ok = read_entry(original, list.paths.at[i], &contents) &&
             write_entry(folder, list.paths.at[i], contents.data, contents.size);
    tecs_buffer_free(&contents);
    free_listing(&list);
    return ok;
}
