// Turns the system's file events into scans of the project, and scans into saves.
#include "cli/dev/watch.h"

#include "base/assert.h"
#include "base/hash.h"
#include "base/memory.h"
#include "os/os.h"

#include <stdio.h>
#include <string.h>

// In milliseconds.
enum {
    QUIET = 4,           // a save is over after this long without events
    LONGEST_BURST = 500, // scan after this long even if events keep coming
    GRACE = 400,         // wait this long for a deleted or emptied file to return: some editors save so
    POLL = 200,
    WRITER_POLL = 10,      // libuv has no event for the closing of a file, so we ask this often
    SLOWEST_WRITER = 5000, // a file that stays open and unchanged for this long counts as saved
};

// libuv does not report an overflow of the system's event queue, which holds 16384 by default. So after this many
// events the whole project is scanned.
enum {
    MAX_EVENTS = 1024
};

typedef struct tecs_folder_watch {
    uv_fs_event_t handle;
    char folder[]; // from the project's
} folder_watch;

static void scan(uv_timer_t *timer);

// ---- Comparing ----

// The command's own output may be going into the project, and must not count as a save.
static bool is_log(const tecs_file_watcher *watcher, const tecs_file *file)
{
    for (size_t i = 0; i < COUNT_OF(watcher->outputs); i++)
        if (file->inode == watcher->outputs[i].inode && file->device == watcher->outputs[i].device)
            return true;
    return !strcmp(tecs_path_extension(file->path), ".log");
}

static bool is_being_written(const tecs_file *file, const char *full_path)
{
    return (tecs_disk_now() - file->changed) * 1000 < SLOWEST_WRITER && tecs_os_is_being_written(full_path);
}

// A file that is still being written is not saved yet. It keeps its old version, so a later scan finds it changed.
static bool is_saved(tecs_file_watcher *watcher, const tecs_file *was, tecs_file *now)
{
    if ((was && now->version == was->version) || is_log(watcher, now))
        return false;
    tecs_path full;
    if (!tecs_path_in(&full, watcher->folder, now->path))
        return true;
    if (is_being_written(now, full.text)) {
        now->version = was ? was->version : 1;
        watcher->awaits_writer = true;
        return false;
    }
    uint64_t digest, key = tecs_hash_text(now->path);
    if (!watcher->by_contents || !tecs_digest_file(full.text, &digest))
        return true;
    uint32_t before = tecs_index_find(&watcher->contents, key), crc = digest >> 32 ? digest >> 32 : 1;
    if (before)
        tecs_index_remove(&watcher->contents, key, before);
    tecs_index_add(&watcher->contents, key, crc);
    return !was || crc != before;
}

// Whether a file looks as it would in the middle of a save.
static bool may_be_mid_save(const tecs_file_watcher *watcher, const tecs_file *was, const tecs_file *now)
{
    return (!now || (was->size && !now->size)) && !is_log(watcher, was);
}

// ---- Events ----

// Returns false if only a full scan can tell what has happened.
static bool add_event_file(tecs_file_watcher *watcher, const char *path)
{
    tecs_file *file = tecs_listing_find(&watcher->listing, path);
    for (uint32_t i = 0; i < watcher->event_file_count; i++)
        if (watcher->event_files[i] == file)
            return true;
    if (file && watcher->event_file_count < TECS_MAX_EVENT_FILES)
        return (watcher->event_files[watcher->event_file_count++] = file);
    ARRAY_EACH (folder, watcher->listing.folders)
        if (!strcmp(*folder, path))
            return false;
    tecs_path full; // an editor's own file may have come and gone
    return !file && tecs_path_in(&full, watcher->folder, path) &&
           tecs_file_lstat(&(tecs_file){0}, full.text) == UV_ENOENT;
}

static void on_event(uv_fs_event_t *handle, const char *name, int events, int status)
{
    (void)events;
    tecs_file_watcher *watcher = handle->data;
    const char *folder = ((folder_watch *)handle)->folder;
    tecs_path path;

    // An event about the watched folder itself carries that folder's name.
    watcher->must_list |= status || !name || ++watcher->event_count > MAX_EVENTS ||
                          !strcmp(name, tecs_path_name(*folder ? folder : watcher->folder)) ||
                          !tecs_path_in(&path, folder, name);
    if (!watcher->must_list && !tecs_is_project_file(path.text))
        return;
    watcher->must_list = watcher->must_list || !add_event_file(watcher, path.text);
    uint64_t now = uv_now(handle->loop);
    watcher->first_event = watcher->first_event ? watcher->first_event : now;
    uv_timer_start(&watcher->timer, scan, now - watcher->first_event < LONGEST_BURST ? QUIET : 0, 0);
}

static void free_handle(uv_handle_t *handle)
{
    tecs_free(handle);
}

static void unwatch(tecs_file_watcher *watcher)
{
    ARRAY_EACH (each, watcher->watches)
        uv_close((uv_handle_t *)&(*each)->handle, free_handle);
    watcher->watches.count = 0;
}

static int watch_folder(tecs_file_watcher *watcher, const char *folder)
{
    tecs_path full;
    folder_watch *added = tecs_malloc(sizeof *added + strlen(folder) + 1);
    if (!added || !tecs_path_in(&full, watcher->folder, folder) || !ARRAY_PUSH(watcher->watches, added)) {
        tecs_free(added);
        return UV_ENOMEM;
    }
    memcpy(added->folder, folder, strlen(folder) + 1);
    uv_fs_event_init(watcher->timer.loop, &added->handle);
    added->handle.data = watcher;
    int error = uv_fs_event_start(&added->handle, on_event, full.text, 0);
    return error == UV_ENOENT || error == UV_ENOTDIR ? 0 : error; // it has gone, which the next listing shows
}

// All watches are made anew, since one on a folder that was deleted and made again is dead.
static void watch_folders(tecs_file_watcher *watcher, const tecs_listing *listing)
{
    unwatch(watcher);
    int error = 0;
    ARRAY_EACH (folder, listing->folders)
        error = error || watcher->polls ? error : watch_folder(watcher, *folder);
    if (!error)
        return;
    fprintf(stderr, "dev: the system cannot watch the project (%s); looking for changes every %d ms instead\n",
            error == UV_ENOSPC   ? "its limit fs.inotify.max_user_watches is reached"
            : error == UV_EMFILE ? "its limit fs.inotify.max_user_instances is reached"
                                 : uv_strerror(error),
            POLL);
    watcher->polls = true;
    unwatch(watcher);
}

// ---- Scanning ----

// A file that is a link is watched as if it were a folder, since its own folder's watch does not see what it leads to.
static bool list(const tecs_file_watcher *watcher, tecs_listing *listing)
{
    bool listed = tecs_project_files(watcher->folder, listing);
    ARRAY_EACH (file, listing->files)
        listed = listed && (file->kind != TECS_FILE_LINK || ARRAY_PUSH(listing->folders, file->path));
    return listed;
}

static bool have_same_folders(const tecs_listing *a, const tecs_listing *b)
{
    bool same = a->folders.count == b->folders.count;
    for (uint32_t i = 0; same && i < a->folders.count; i++)
        same = !strcmp(a->folders.at[i], b->folders.at[i]);
    return same;
}

// New folders are watched first and then listed again, so that no save falls between the listing and the watch.
static bool watch_and_list(tecs_file_watcher *watcher, tecs_listing *listing)
{
    watch_folders(watcher, &watcher->listing);
    if (!list(watcher, listing))
        return false;
    watcher->must_list = false;
    if (have_same_folders(&watcher->listing, listing))
        return true;
    watch_folders(watcher, listing);
    tecs_listing first = *listing;
    *listing = (tecs_listing){0};
    bool listed = list(watcher, listing);
    if ((watcher->must_list = !have_same_folders(&first, listing)))
        uv_timer_start(&watcher->timer, scan, QUIET, 0);
    tecs_listing_free(&first);
    return listed;
}

// Whether to scan again in a while, since a save may be under way.
static bool must_wait(tecs_file_watcher *watcher, const tecs_listing *listing)
{
    bool is_mid_save = false;
    ARRAY_EACH (was, watcher->listing.files)
        is_mid_save = is_mid_save || may_be_mid_save(watcher, was, tecs_listing_find(listing, was->path));
    uint64_t now = uv_now(watcher->timer.loop), since = watcher->mid_save_since ? watcher->mid_save_since : now;
    watcher->mid_save_since = is_mid_save && now - since < GRACE ? since : 0;
    if (watcher->mid_save_since)
        uv_timer_start(&watcher->timer, scan, GRACE - (now - since), 0);
    return watcher->mid_save_since;
}

// scan_all and scan_event_files return how many files are new, changed or gone.
static int scan_all(tecs_file_watcher *watcher)
{
    tecs_listing listing = {0};
    watcher->event_file_count = 0; // they point into the listing that this replaces
    bool listed = watch_and_list(watcher, &listing);
    if (!listed)
        fprintf(stderr, "%s\n", tecs_error());
    if (watcher->polls)
        uv_timer_start(&watcher->timer, scan, POLL, 0);
    if (!listed || must_wait(watcher, &listing)) {
        watcher->must_list = true;
        tecs_listing_free(&listing);
        return 0;
    }
    int count = 0;
    ARRAY_EACH (now, listing.files)
        count += is_saved(watcher, tecs_listing_find(&watcher->listing, now->path), now);
    ARRAY_EACH (was, watcher->listing.files)
        count += !tecs_listing_find(&listing, was->path) && !is_log(watcher, was);
    tecs_listing_free(&watcher->listing);
    watcher->listing = listing;
    watcher->must_list |= watcher->awaits_writer;
    return count;
}

static int scan_event_files(tecs_file_watcher *watcher)
{
    ASSERT(watcher->event_file_count <= TECS_MAX_EVENT_FILES);
    tecs_file now[TECS_MAX_EVENT_FILES];
    for (uint32_t i = 0; i < watcher->event_file_count; i++) {
        tecs_path full;
        const tecs_file *was = watcher->event_files[i];
        now[i] = *was;
        if (!tecs_path_in(&full, watcher->folder, was->path) || tecs_file_lstat(&now[i], full.text) ||
            now[i].kind != TECS_FILE_REGULAR || was->kind != TECS_FILE_REGULAR ||
            may_be_mid_save(watcher, was, &now[i]))
            return scan_all(watcher);
    }
    int count = 0;
    for (uint32_t i = 0; i < watcher->event_file_count; i++) {
        count += is_saved(watcher, watcher->event_files[i], &now[i]);
        *watcher->event_files[i] = now[i];
    }
    return count;
}

static void scan(uv_timer_t *timer)
{
    tecs_file_watcher *watcher = timer->data;
    watcher->awaits_writer = false;
    int count = watcher->must_list || watcher->polls ? scan_all(watcher) : scan_event_files(watcher);
    watcher->first_event = watcher->event_count = 0;
    if (!watcher->awaits_writer)
        watcher->event_file_count = 0;
    else if (!watcher->polls)
        uv_timer_start(&watcher->timer, scan, watcher->event_file_count ? WRITER_POLL : 5 * WRITER_POLL, 0);
    if (count)
        watcher->changed(watcher, count);
}

bool tecs_file_watcher_start(tecs_file_watcher *watcher, uv_loop_t *loop)
{
    for (int i = 0; i < (int)COUNT_OF(watcher->outputs); i++) {
        uv_fs_t request;
        if (!uv_fs_fstat(NULL, &request, i + 1, NULL))
            watcher->outputs[i] = (tecs_file){.device = request.statbuf.st_dev, .inode = request.statbuf.st_ino};
    }
    tecs_listing listing = {0};
    uv_timer_init(loop, &watcher->timer);
    watcher->timer.data = watcher;
    bool listed = watch_and_list(watcher, &listing);
    watcher->listing = listing;
    if (watcher->polls)
        uv_timer_start(&watcher->timer, scan, POLL, 0);
    return listed;
}

void tecs_file_watcher_stop(tecs_file_watcher *watcher)
{
    unwatch(watcher);
    tecs_free(watcher->watches.at);
    tecs_listing_free(&watcher->listing);
    tecs_index_free(&watcher->contents);
    uv_close((uv_handle_t *)&watcher->timer, NULL);
}
