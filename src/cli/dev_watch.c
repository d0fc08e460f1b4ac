#include "cli/dev_watch.h"

#include "base/hash.h"
#include "os/os.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

// In milliseconds.
enum {
    QUIET = 4,           // without events, after which a save is taken to be over
    LONGEST_BURST = 500, // after which we look even though events keep coming
    GRACE = 400,         // for a file that has gone or is empty to come back: some editors save that way
    POLL = 200,
};

static void look(uv_timer_t *timer);

// ---- Listings ----

// The command's own output may be going into the project, and must not count as a save.
static bool is_output(const char *path, const uv_stat_t *status, const uv_stat_t outputs[2])
{
    for (int i = 0; i < 2; i++)
        if (status->st_ino == outputs[i].st_ino && status->st_dev == outputs[i].st_dev)
            return true;
    return !strcmp(tecs_path_extension(path), ".log");
}

static int by_path(const void *a, const void *b)
{
    return strcmp(((const tecs_seen_file *)a)->path, ((const tecs_seen_file *)b)->path);
}

static bool sight(const tecs_watch *watch, tecs_sighting *sighting)
{
    uv_fs_t request;
    uv_stat_t outputs[2] = {0};
    for (int i = 0; i < 2; i++)
        if (!uv_fs_fstat(NULL, &request, i + 1, NULL))
            outputs[i] = request.statbuf;
    bool listed = tecs_list_files(&sighting->listing, watch->folder, tecs_project_holds);
    ARRAY_EACH (path, sighting->listing.paths) {
        tecs_path full;
        if (!listed || !tecs_path_join(&full, watch->folder, *path))
            return false;
        const uv_stat_t *status = &request.statbuf;
        int error = uv_fs_lstat(NULL, &request, full.text, NULL);
        if (!error && S_ISLNK(status->st_mode)) { // its folder's watch does not see what it leads to
            error = uv_fs_stat(NULL, &request, full.text, NULL);
            listed = ARRAY_PUSH(sighting->listing.folders, *path);
        }
        if (listed && !error && !is_output(*path, status, outputs)) {
            uint64_t facts[] = {status->st_ino, status->st_size, status->st_ctim.tv_sec, status->st_ctim.tv_nsec};
            listed = ARRAY_PUSH(sighting->files,
                                (tecs_seen_file){*path, tecs_hash(facts, sizeof facts), 0, !status->st_size});
        }
        uv_fs_req_cleanup(&request);
    }
    if (sighting->files.count)
        qsort(sighting->files.at, sighting->files.count, sizeof *sighting->files.at, by_path);
    return listed;
}

static void forget(tecs_sighting *sighting)
{
    tecs_listing_free(&sighting->listing);
    free(sighting->files.at);
    *sighting = (tecs_sighting){0};
}

static bool differs(const tecs_watch *watch, const tecs_seen_file *was, tecs_seen_file *now)
{
    now->contents = was->contents;
    if (now->version == was->version || !watch->by_contents)
        return now->version != was->version;
    tecs_path full;
    tecs_buffer bytes = {0};
    bool read = tecs_path_join(&full, watch->folder, now->path) && tecs_os_read_file(full.text, &bytes);
    now->contents = read ? tecs_hash(bytes.data, bytes.size) : 0;
    tecs_buffer_free(&bytes);
    return !read || now->contents != was->contents;
}

// Counts the files that are new, changed or gone. `doubtful` is set if one looks as it would in the middle of a save.
static int compare(const tecs_watch *watch, tecs_sighting *sighting, bool *doubtful)
{
    uint32_t kept = 0;
    int count = 0;
    ARRAY_EACH (now, sighting->files) {
        const tecs_seen_file *was =
            watch->seen.files.count ? bsearch(now, watch->seen.files.at, watch->seen.files.count, sizeof *now, by_path)
                                    : NULL;
        kept += was != NULL;
        count += !was || differs(watch, was, now);
        *doubtful |= was && now->is_empty && !was->is_empty;
    }
    *doubtful |= kept < watch->seen.files.count;
    return count + (int)(watch->seen.files.count - kept);
}

// ---- Events ----

static void on_event(uv_fs_event_t *handle, const char *name, int events, int status)
{
    (void)events;
    (void)status;
    tecs_watch *watch = handle->data;
    if (name && *name == '.')
        return;
    uint64_t now = uv_now(handle->loop);
    watch->first_event = watch->first_event ? watch->first_event : now;
    uv_timer_start(&watch->timer, look, now - watch->first_event < LONGEST_BURST ? QUIET : 0, 0);
}

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

static void unwatch(tecs_watch *watch)
{
    ARRAY_EACH (handle, watch->watches)
        uv_close((uv_handle_t *)*handle, free_handle);
    watch->watches.count = 0;
}

static int watch_folder(tecs_watch *watch, const char *folder)
{
    tecs_path full;
    uv_fs_event_t *handle = malloc(sizeof *handle);
    if (!handle || !tecs_path_join(&full, watch->folder, folder) || !ARRAY_PUSH(watch->watches, handle)) {
        free(handle);
        return UV_ENOMEM;
    }
    uv_fs_event_init(watch->timer.loop, handle);
    handle->data = watch;
    int error = uv_fs_event_start(handle, on_event, full.text, 0);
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

static bool have_same_folders(const tecs_listing *a, const tecs_listing *b)
{
    bool same = a->folders.count == b->folders.count;
    for (uint32_t i = 0; same && i < a->folders.count; i++)
        same = !strcmp(a->folders.at[i], b->folders.at[i]);
    return same;
}

// Each folder is watched before the listing that counts, so that no save falls between the two.
static bool watch_and_sight(tecs_watch *watch, tecs_sighting *sighting)
{
    watch_folders(watch, &watch->seen.listing);
    if (!sight(watch, sighting))
        return false;
    if (have_same_folders(&watch->seen.listing, &sighting->listing))
        return true;
    watch_folders(watch, &sighting->listing);
    tecs_sighting first = *sighting;
    *sighting = (tecs_sighting){0};
    bool listed = sight(watch, sighting);
    if (!have_same_folders(&first.listing, &sighting->listing))
        uv_timer_start(&watch->timer, look, QUIET, 0);
    forget(&first);
    return listed;
}

static void look(uv_timer_t *timer)
{
    tecs_watch *watch = timer->data;
    tecs_sighting sighting = {0};
    bool doubtful = false;
    uint64_t now = uv_now(timer->loop);
    watch->first_event = 0;
    bool listed = watch_and_sight(watch, &sighting);
    int count = listed ? compare(watch, &sighting, &doubtful) : 0;
    if (!listed)
        fprintf(stderr, "%s\n", tecs_error());
    if (watch->polls)
        uv_timer_start(timer, look, POLL, 0);

    watch->first_doubt = !doubtful ? 0 : watch->first_doubt ? watch->first_doubt : now;
    if (doubtful && now - watch->first_doubt < GRACE) {
        uv_timer_start(timer, look, GRACE - (now - watch->first_doubt), 0);
        listed = false;
    }
    forget(listed ? &watch->seen : &sighting);
    if (!listed)
        return;
    watch->seen = sighting;
    watch->first_doubt = 0;
    if (count)
        watch->changed(watch, count);
}

bool tecs_watch_start(tecs_watch *watch, uv_loop_t *loop)
{
    tecs_sighting sighting = {0};
    uv_timer_init(loop, &watch->timer);
    watch->timer.data = watch;
    bool listed = watch_and_sight(watch, &sighting);
    watch->seen = sighting;
    if (watch->polls)
        uv_timer_start(&watch->timer, look, POLL, 0);
    return listed;
}

void tecs_watch_stop(tecs_watch *watch)
{
    unwatch(watch);
    free(watch->watches.at);
    forget(&watch->seen);
    uv_close((uv_handle_t *)&watch->timer, NULL);
}
