#include "cli/disk.h"

#include "os/os.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <uv.h>

// Finishes a request, and turns its result into tecs_error().
static bool succeeded(uv_fs_t *request, int result, const char *path)
{
    uv_fs_req_cleanup(request);
    return result >= 0 || tecs_fail("%s: %s", path, uv_strerror(result));
}

// ---- Listing ----

// The folders that a walk is inside, by which it knows a link that leads back up.
typedef struct ancestor {
    uint64_t device, inode;
    const struct ancestor *parent;
} ancestor;

typedef struct folder_walk {
    tecs_listing *listing;
    const char *top;
    tecs_wanted_fn *wanted;
} folder_walk;

static bool visit(const folder_walk *walk, const char *path, const ancestor *parent);

static bool add_file(const folder_walk *walk, const char *path)
{
    const char *copy = tecs_arena_text(&walk->listing->memory, path);
    return copy && ARRAY_PUSH(walk->listing->paths, copy);
}

static bool visit_children(const folder_walk *walk, const char *folder, const char *full, const ancestor *self)
{
    const char *copy = tecs_arena_text(&walk->listing->memory, folder);
    if (!copy || !ARRAY_PUSH(walk->listing->folders, copy))
        return false;
    uv_fs_t request;
    int count = uv_fs_scandir(NULL, &request, full, 0, NULL);
    tecs_buffer child = {0};
    bool listed = true;
    for (uv_dirent_t entry; listed && count > 0 && !uv_fs_scandir_next(&request, &entry);) {
        child.size = 0;
        listed = tecs_text_print(&child, "%s%s%s", folder, *folder ? "/" : "", entry.name);
        if (listed && (!walk->wanted || walk->wanted(tecs_text_of(&child))))
            listed = entry.type == UV_DIRENT_FILE ? add_file(walk, tecs_text_of(&child))
                                                  : visit(walk, tecs_text_of(&child), self);
    }
    tecs_buffer_free(&child);
    return succeeded(&request, count == UV_ENOENT ? 0 : count, full) && listed;
}

static bool visit(const folder_walk *walk, const char *path, const ancestor *parent)
{
    tecs_path full;
    uv_fs_t request;
    if (!tecs_path_join(&full, walk->top, path))
        return false;
    int error = uv_fs_stat(NULL, &request, full.text, NULL);
    uv_stat_t status = request.statbuf;
    if (!succeeded(&request, error, full.text))
        return parent && (error == UV_ENOENT || error == UV_ELOOP); // a broken link, or a file that has just gone
    if (S_ISREG(status.st_mode))
        return add_file(walk, path);
    for (const ancestor *above = parent; above; above = above->parent)
        if (above->device == status.st_dev && above->inode == status.st_ino)
            return true;
    return !S_ISDIR(status.st_mode) ||
           visit_children(walk, path, full.text, &(ancestor){status.st_dev, status.st_ino, parent});
}

bool tecs_list_files(tecs_listing *listing, const char *folder, tecs_wanted_fn *wanted)
{
    return visit(&(folder_walk){listing, folder, wanted}, "", NULL);
}

void tecs_listing_free(tecs_listing *listing)
{
    free(listing->paths.at);
    free(listing->folders.at);
    tecs_arena_free(&listing->memory);
    *listing = (tecs_listing){0};
}

// ---- Writing ----

bool tecs_file_holds(const char *path, const void *data, size_t size)
{
    tecs_buffer old = {0};
    bool same = tecs_os_read_file(path, &old) && old.size == size && (!size || !memcmp(old.data, data, size));
    tecs_buffer_free(&old);
    return same;
}

static bool make_folders_above(const char *path)
{
    tecs_path folder;
    return tecs_path_beside(&folder, path, ".") && tecs_make_folders(folder.text);
}

bool tecs_make_folders(const char *path)
{
    if (tecs_os_is_folder(path))
        return true;
    uv_fs_t request;
    return make_folders_above(path) &&
           (succeeded(&request, uv_fs_mkdir(NULL, &request, path, 0777, NULL), path) || tecs_os_is_folder(path));
}

bool tecs_delete_tree(const char *path)
{
    if (!remove(path) || errno == ENOENT)
        return true;
    if (errno != ENOTEMPTY)
        return tecs_fail("%s: %s", path, strerror(errno));
    uv_fs_t request;
    tecs_path child;
    int count = uv_fs_scandir(NULL, &request, path, 0, NULL);
    bool emptied = true;
    for (uv_dirent_t entry; emptied && count > 0 && !uv_fs_scandir_next(&request, &entry);)
        emptied = (snprintf(child.text, sizeof child.text, "%s/%s", path, entry.name) < (int)sizeof child.text ||
                   tecs_fail("%s: the path is too long", path)) &&
                  tecs_delete_tree(child.text);
    return succeeded(&request, count, path) && emptied && (!remove(path) || tecs_fail("%s: %s", path, strerror(errno)));
}

static bool begin_draft(tecs_path *draft, const char *path)
{
    char name[32];
    snprintf(name, sizeof name, ".draft-%d", (int)uv_os_getpid());
    return make_folders_above(path) && tecs_path_beside(draft, path, name);
}

static bool end_draft(const tecs_path *draft, const char *path, bool written)
{
    uv_fs_t request;
    if (written && succeeded(&request, uv_fs_rename(NULL, &request, draft->text, path, NULL), path))
        return true;
    remove(draft->text);
    return false;
}

bool tecs_write_file(const char *path, const void *data, size_t size)
{
    tecs_path draft;
    if (!begin_draft(&draft, path))
        return false;
    FILE *file = fopen(draft.text, "wb");
    bool written = file && (!size || fwrite(data, 1, size, file) == size);
    if (file && fclose(file))
        written = false;
    return end_draft(&draft, path, written || tecs_fail("%s: %s", path, strerror(errno)));
}

bool tecs_copy_file(const char *from, const char *to)
{
    tecs_path draft;
    uv_fs_t request;
    if (!begin_draft(&draft, to))
        return false;
    int error = uv_fs_copyfile(NULL, &request, from, draft.text, UV_FS_COPYFILE_FICLONE, NULL);
    bool copied = succeeded(&request, error, to) || tecs_fail("%s: cannot be copied to %s", from, tecs_error());
    return end_draft(&draft, to, copied);
}
