// Restarting when the stamp file changes, and looking after the snapshot that carries the world across.
#pragma once

#include "files/path.h"

#include <tecs/app.h>

typedef struct tecs_stamp {
    bool enabled;
    tecs_path path, snapshot;
    uint64_t version;
    bool restoring; // the snapshot is being restored; it is deleted once the first frame has run
} tecs_stamp;

bool tecs_stamp_open(tecs_stamp *stamp, const tecs_hot_reload_config *config, const char *root);
bool tecs_stamp_changed(tecs_stamp *stamp);

bool tecs_stamp_begin_restore(tecs_stamp *stamp); // false if there is nothing to restore
void tecs_stamp_refuse(tecs_stamp *stamp, const char *cause);
void tecs_stamp_started(tecs_stamp *stamp);
