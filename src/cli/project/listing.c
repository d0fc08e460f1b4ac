// Walks a folder, following symbolic links but no cycle of them.
#include "cli/project/listing.h"

#include "base/hash.h"
#include "base/index.h"
#include "base/memory.h"

#include <string.h>

// Folders that all link to each other would be listed by a factorial number of paths, so the visits to each are
// limited.
enum {
    MAX_VISITS = 64
};

typedef struct folder_walk {
    tecs_listing *listing;
    tecs_wanted_fn *wanted;
    tecs_path full;      // of what is being visited
    size_t top;          // the length of the listed folder's part of that, with its slash
    tecs_index excluded; // the folders that the walk is inside or must avoid
    tecs_index visits;   // a folder, once for each time that a link has led to it
} folder_walk;

static uint64_t identity_of(const tecs_file *file)
{
    return tecs_hash_word(file->device) ^ file->inode;
}

static bool visit(folder_walk *walk);

static bool visit_children(folder_walk *walk, const char *path, uint64_t identity)
{
    if (!ARRAY_PUSH(walk->listing->folders, path) || !tecs_index_add(&walk->excluded, identity, 1))
        return false;
    uv_fs_t request;
    size_t length = strlen(walk->full.text);
    int count = uv_fs_scandir(NULL, &request, walk->full.text, 0, NULL);
    bool listed = count == UV_ENOENT || tecs_check_uv(count, walk->full.text);
    for (uv_dirent_t entry; listed && count > 0 && !uv_fs_scandir_next(&request, &entry);) {
        listed = tecs_path_in(&walk->full, walk->full.text, entry.name) && visit(walk);
        walk->full.text[length] = 0;
    }
    uv_fs_req_cleanup(&request);
    tecs_index_remove(&walk->excluded, identity, 1);
    return listed;
}

static bool count_visit(folder_walk *walk, uint64_t identity)
{
    int count = 0;
    for (uint32_t probe = 0; tecs_index_next(&walk->visits, identity, &probe);)
        count++;
    return count < MAX_VISITS
               ? tecs_index_add(&walk->visits, identity, 1)
               : tecs_fail("%s: links lead to this folder in more than %d ways", walk->full.text, MAX_VISITS);
}

static bool visit(folder_walk *walk)
{
    tecs_file file = {.path = walk->full.text + walk->top};
    if (walk->wanted && !walk->wanted(file.path))
        return true;
    int error = tecs_file_lstat(&file, walk->full.text);
    bool is_link = !error && file.kind == TECS_FILE_LINK;
    if (is_link)
        error = tecs_file_stat(&file, walk->full.text);
    if (error) // may be a broken link, or a file that has just gone
        return error == UV_ENOENT || error == UV_ENOTDIR || error == UV_ELOOP || tecs_check_uv(error, walk->full.text);

    uint64_t identity = identity_of(&file);
    if (file.kind == TECS_FILE_OTHER || (file.kind == TECS_FILE_FOLDER && tecs_index_find(&walk->excluded, identity)))
        return true;
    if (!(file.path = tecs_arena_text(&walk->listing->memory, file.path)))
        return false;
    if (file.kind == TECS_FILE_FOLDER)
        return (!is_link || count_visit(walk, identity)) && visit_children(walk, file.path, identity);
    file.kind = is_link ? TECS_FILE_LINK : TECS_FILE_REGULAR;
    return ARRAY_PUSH(walk->listing->files, file);
}

// Keeps links from leading the walk into this folder or one above it.
static bool exclude_ancestors(folder_walk *walk, const char *folder)
{
    tecs_path path;
    tecs_file file = {0};
    bool excluded = tecs_path_in(&path, folder, "");
    while (excluded && !tecs_file_stat(&file, path.text) && !tecs_index_find(&walk->excluded, identity_of(&file)))
        excluded = tecs_index_add(&walk->excluded, identity_of(&file), 2) && tecs_path_in(&path, path.text, "..");
    return excluded;
}

static bool exclude_folder(folder_walk *walk, const char *folder, const char *name)
{
    tecs_path path;
    tecs_file file = {0};
    return tecs_path_in(&path, folder, name) &&
           (tecs_file_stat(&file, path.text) || tecs_index_add(&walk->excluded, identity_of(&file), 2));
}

static int by_path(const void *a, const void *b)
{
    return strcmp(((const tecs_file *)a)->path, ((const tecs_file *)b)->path);
}

bool tecs_list_files(tecs_listing *listing, const char *folder, tecs_wanted_fn *wanted, const char *const *avoided)
{
    folder_walk walk = {.listing = listing, .wanted = wanted};
    tecs_file top = {0};
    bool listed = tecs_check_uv(tecs_file_stat(&top, folder), folder) && exclude_ancestors(&walk, folder) &&
                  tecs_path_in(&walk.full, folder, "");
    for (; listed && avoided && *avoided; avoided++)
        listed = exclude_folder(&walk, folder, *avoided);
    walk.top = strlen(folder) + (*folder && folder[strlen(folder) - 1] != '/');
    listed = listed && visit_children(&walk, "", identity_of(&top));
    tecs_listing_sort(listing);
    tecs_index_free(&walk.excluded);
    tecs_index_free(&walk.visits);
    return listed;
}

void tecs_listing_sort(tecs_listing *listing)
{
    if (listing->files.count)
        qsort(listing->files.at, listing->files.count, sizeof(tecs_file), by_path);
}

tecs_file *tecs_listing_find(const tecs_listing *listing, const char *path)
{
    return listing->files.count ? bsearch(&(tecs_file){.path = path}, listing->files.at, listing->files.count,
                                          sizeof(tecs_file), by_path)
                                : NULL;
}

void tecs_listing_free(tecs_listing *listing)
{
    tecs_free(listing->files.at);
    tecs_free(listing->folders.at);
    tecs_arena_free(&listing->memory);
    *listing = (tecs_listing){0};
}
