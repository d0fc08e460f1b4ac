#include "cli/dev/watch.h"

#include "base/hash.h"
#include "base/memory.h"
#include "os/os.h"

#include <stdio.h>
#include <string.h>

// In milliseconds.
enum {
    QUIET = 4,           // without events, after which a save is taken to be over
    LONGEST_BURST = 500, // after which we look even though events keep coming
    GRACE = 400,         // for a file that has gone or is empty to come back: some editors save that way
    POLL = 200,
    WRITER_POLL = 10,      // for a file to be closed, of which libuv tells nothing
    SLOWEST_WRITER = 5000, // after which a file that stays open, and as it is, counts as saved
};

// libuv does not pass on that the system's queue of events, of 16384 by default, has overflowed.
enum {
    MOST_EVENTS = 1024
};

typedef struct tecs_folder_watch {
    uv_fs_event_t handle;
    char folder[]; // from the project's
} folder_watch;

static void look(uv_timer_t *timer);

// ---- Comparing ----

// The command's own output may be going into the project, and must not count as a save.
static bool is_log(const tecs_watch *watch, const tecs_file *file)
{
    for (size_t i = 0; i < COUNT_OF(watch->outputs); i++)
        if (file->inode == watch->outputs[i].inode && file->device == watch->outputs[i].device)
            return true;
    return !strcmp(tecs_path_extension(file->path), ".log");
}

static bool is_being_written(const tecs_file *file, const char *full_path)
{
    return (tecs_disk_now() - file->changed) * 1000 < SLOWEST_WRITER && tecs_os_is_being_written(full_path);
}

// A file that is still being written is not saved yet. It keeps its old version, so a later look finds it changed.
static bool is_saved(tecs_watch *watch, const tecs_file *was, tecs_file *now)
{
    if ((was && now->version == was->version) || is_log(watch, now))
        return false;
    tecs_path full;
    if (!tecs_path_in(&full, watch->folder, now->path))
        return true;
    if (is_being_written(now, full.text)) {
        now->version = was ? was->version : 1;
        watch->awaits_writer = true;
        return false;
    }
    uint64_t digest, key = tecs_hash_text(now->path);
    if (!watch->by_contents || !tecs_digest_file(full.text, &digest))
        return true;
    uint32_t before = tecs_index_find(&watch->contents, key), crc = digest >> 32 ? digest >> 32 : 1;
    if (before)
        tecs_index_remove(&watch->contents, key, before);
    tecs_index_add(&watch->contents, key, crc);
    return !was || crc != before;
}

// Whether a file looks as it would in the middle of a save.
static bool is_in_doubt(const tecs_watch *watch, const tecs_file *was, const tecs_file *now)
{
    return (!now || (was->size && !now->size)) && !is_log(watch, was);
}

// ---- Events ----

// False if only a new listing can tell what has happened.
static bool note_name(tecs_watch *watch, const char *path)
{
    tecs_file *file = tecs_listing_find(&watch->listing, path);
    for (uint32_t i = 0; i < watch->named_count; i++)
        if (watch->named[i] == file)
            return true;
    if (file && watch->named_count < TECS_MOST_NAMED)
        return (watch->named[watch->named_count++] = file);
    ARRAY_EACH (folder, watch->listing.folders)
        if (!strcmp(*folder, path))
            return false;
    tecs_path full; // an editor's own file may have come and gone
    return !file && tecs_path_in(&full, watch->folder, path) &&
           tecs_file_itself(&(tecs_file){0}, full.text) == UV_ENOENT;
}

static void on_event(uv_fs_event_t *handle, const char *name, int events, int status)
{
    (void)events;
    tecs_watch *watch = handle->data;
    const char *folder = ((folder_watch *)handle)->folder;
    tecs_path path;

    // An event about what is watched, and not about something in it, comes with the name of that.
    watch->must_list |= status || !name || ++watch->event_count > MOST_EVENTS ||
                        !strcmp(name, tecs_path_name(*folder ? folder : watch->folder)) ||
                        !tecs_path_in(&path, folder, name);
    if (!watch->must_list && !tecs_project_holds(path.text))
        return;
    watch->must_list = watch->must_list || !note_name(watch, path.text);
    uint64_t now = uv_now(handle->loop);
    watch->first_event = watch->first_event ? watch->first_event : now;
    uv_timer_start(&watch->timer, look, now - watch->first_event < LONGEST_BURST ? QUIET : 0, 0);
}

static void free_handle(uv_handle_t *handle)
{
    tecs_free(handle);
}

static void unwatch(tecs_watch *watch)
{
    ARRAY_EACH (each, watch->watches)
        uv_close((uv_handle_t *)&(*each)->handle, free_handle);
    watch->watches.count = 0;
}

static int watch_folder(tecs_watch *watch, const char *folder)
{
    tecs_path full;
    folder_watch *added = tecs_malloc(sizeof *added + strlen(folder) + 1);
    if (!added || !tecs_path_in(&full, watch->folder, folder) || !ARRAY_PUSH(watch->watches, added)) {
        tecs_free(added);
        return UV_ENOMEM;
    }
    memcpy(added->folder, folder, strlen(folder) + 1);
    uv_fs_event_init(watch->timer.loop, &added->handle);
    added->handle.data = watch;
    int error = uv_fs_event_start(&added->handle, on_event, full.text, 0);
    return error == UV_ENOENT || error == UV_ENOTDIR ? 0 : error; // it has gone, which the next listing shows
}

// All watches are made anew, since one on a folder that was deleted and made again is dead.
static void watch_folders(tecs_watch *watch, const tecs_listing *listing)
{
    unwatch(watch);
    int error = 0;
    ARRAY_EACH (folder, listing->folders)
        error = error || watch->polls ? error : watch_folder(watch, *folder);
    if (!error)
        return;
    fprintf(stderr, "dev: the system cannot watch the project (%s); looking for changes every %d ms instead\n",
            error == UV_ENOSPC   ? "its limit fs.inotify.max_user_watches is reached"
            : error == UV_EMFILE ? "its limit fs.inotify.max_user_instances is reached"
                                 : uv_strerror(error),
            POLL);
    watch->polls = true;
    unwatch(watch);
}

// ---- Looking ----

// A file that is a link is watched as if it were a folder, since its own folder's watch does not see what it leads to.
static bool list(const tecs_watch *watch, tecs_listing *listing)
{
    bool listed = tecs_project_files(watch->folder, listing);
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

// Each folder is watched before the listing that counts, so that no save falls between the two.
static bool watch_and_list(tecs_watch *watch, tecs_listing *listing)
{
    watch_folders(watch, &watch->listing);
    if (!list(watch, listing))
        return false;
    watch->must_list = false;
    if (have_same_folders(&watch->listing, listing))
        return true;
    watch_folders(watch, listing);
    tecs_listing first = *listing;
    *listing = (tecs_listing){0};
    bool listed = list(watch, listing);
    if ((watch->must_list = !have_same_folders(&first, listing)))
        uv_timer_start(&watch->timer, look, QUIET, 0);
    tecs_listing_free(&first);
    return listed;
}

// Whether to look again in a while, since a save may be under way.
static bool must_wait(tecs_watch *watch, const tecs_listing *listing)
{
    bool doubtful = false;
    ARRAY_EACH (was, watch->listing.files)
        doubtful = doubtful || is_in_doubt(watch, was, tecs_listing_find(listing, was->path));
    uint64_t now = uv_now(watch->timer.loop), since = watch->first_doubt ? watch->first_doubt : now;
    watch->first_doubt = doubtful && now - since < GRACE ? since : 0;
    if (watch->first_doubt)
        uv_timer_start(&watch->timer, look, GRACE - (now - since), 0);
    return watch->first_doubt;
}

// These two count the files that are new, changed or gone.
static int look_at_all(tecs_watch *watch)
{
    tecs_listing listing = {0};
    watch->named_count = 0; // they point into the listing that this replaces
    bool listed = watch_and_list(watch, &listing);
    if (!listed)
        fprintf(stderr, "%s\n", tecs_error());
    if (watch->polls)
        uv_timer_start(&watch->timer, look, POLL, 0);
    if (!listed || must_wait(watch, &listing)) {
        watch->must_list = true;
        tecs_listing_free(&listing);
        return 0;
    }
    int count = 0;
    ARRAY_EACH (now, listing.files)
        count += is_saved(watch, tecs_listing_find(&watch->listing, now->path), now);
    ARRAY_EACH (was, watch->listing.files)
        count += !tecs_listing_find(&listing, was->path) && !is_log(watch, was);
    tecs_listing_free(&watch->listing);
    watch->listing = listing;
    watch->must_list |= watch->awaits_writer;
    return count;
}

static int look_at_named(tecs_watch *watch)
{
    tecs_file now[TECS_MOST_NAMED];
    for (uint32_t i = 0; i < watch->named_count; i++) {
        tecs_path full;
        const tecs_file *was = watch->named[i];
        now[i] = *was;
        if (!tecs_path_in(&full, watch->folder, was->path) || tecs_file_itself(&now[i], full.text) ||
            now[i].kind != TECS_FILE_REGULAR || was->kind != TECS_FILE_REGULAR || is_in_doubt(watch, was, &now[i]))
            return look_at_all(watch);
    }
    int count = 0;
    for (uint32_t i = 0; i < watch->named_count; i++) {
        count += is_saved(watch, watch->named[i], &now[i]);
        *watch->named[i] = now[i];
    }
    return count;
}

static void look(uv_timer_t *timer)
{
    tecs_watch *watch = timer->data;
    watch->awaits_writer = false;
    int count = watch->must_list || watch->polls ? look_at_all(watch) : look_at_named(watch);
    watch->first_event = watch->event_count = 0;
    if (!watch->awaits_writer)
        watch->named_count = 0;
    else if (!watch->polls)
        uv_timer_start(&watch->timer, look, watch->named_count ? WRITER_POLL : 5 * WRITER_POLL, 0);
    if (count)
        watch->changed(watch, count);
}

bool tecs_watch_start(tecs_watch *watch, uv_loop_t *loop)
{
    for (int i = 0; i < (int)COUNT_OF(watch->outputs); i++) {
        uv_fs_t request;
        if (!uv_fs_fstat(NULL, &request, i + 1, NULL))
            watch->outputs[i] = (tecs_file){.device = request.statbuf.st_dev, .inode = request.statbuf.st_ino};
    }
    tecs_listing listing = {0};
    uv_timer_init(loop, &watch->timer);
    watch->timer.data = watch;
    bool listed = watch_and_list(watch, &listing);
    watch->listing = listing;
    if (watch->polls)
        uv_timer_start(&watch->timer, look, POLL, 0);
    return listed;
}

void tecs_watch_stop(tecs_watch *watch)
{
    unwatch(watch);
    tecs_free(watch->watches.at);
    tecs_listing_free(&watch->listing);
    tecs_index_free(&watch->contents);
    uv_close((uv_handle_t *)&watch->timer, NULL);
}
