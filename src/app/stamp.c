// The stamp file, and the snapshot that a restart leaves for the next process.
#include "app/stamp.h"

#include "os/os.h"

#include <stdio.h>
#include <time.h>

// A snapshot that is older than this many seconds was not left by the restart that started this process.
static const double stale_after = 3600;

bool tecs_stamp_open(tecs_stamp *stamp, const tecs_hot_reload_config *config, const char *root)
{
    const char *snapshot = config->snapshot_path ? config->snapshot_path : ".tecs-hot-reload.snapshot";
    const char *path = config->stamp_path ? config->stamp_path : ".tecs-reload-stamp";
    if (!tecs_path_join(&stamp->snapshot, root, snapshot) || !tecs_path_join(&stamp->path, root, path))
        return false;
    stamp->enabled = config->enabled;
    stamp->version = tecs_os_file_version(stamp->path.text);
    return true;
}

bool tecs_stamp_changed(tecs_stamp *stamp)
{
    uint64_t version = stamp->enabled ? tecs_os_file_version(stamp->path.text) : 0;
    if (!version || version == stamp->version)
        return false;
    stamp->version = version;
    return true;
}

bool tecs_stamp_begin_restore(tecs_stamp *stamp)
{
    stamp->restoring = stamp->enabled && tecs_os_file_version(stamp->snapshot.text);
    if (stamp->restoring && (double)time(NULL) - tecs_os_file_time(stamp->snapshot.text) > stale_after)
        tecs_stamp_refuse(stamp, "it is more than an hour old");
    return stamp->restoring;
}

void tecs_stamp_refuse(tecs_stamp *stamp, const char *cause)
{
    char aside[sizeof stamp->snapshot.text + 16];
    snprintf(aside, sizeof aside, "%s.refused", stamp->snapshot.text);
    const char *kept = tecs_os_rename(stamp->snapshot.text, aside) ? aside : stamp->snapshot.text;
    tecs_log("%s: not restored, so the game starts afresh: %s", kept, cause);
    stamp->restoring = false;
}

void tecs_stamp_started(tecs_stamp *stamp)
{
    if (stamp->restoring)
        tecs_os_remove(stamp->snapshot.text);
    stamp->restoring = false;
}
