// The lines in which a restore says what it dropped or could not match.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/index.h"

#include <tecs/ecs/snapshot.h>

typedef struct tecs_notes {
    uint32_t version; // of the snapshot
    ARRAY(const char *) lines;
    tecs_index by_hash; // so that each line is there once
    tecs_arena text;
} tecs_notes;

// A world's part. The lines of a snapshot that is being checked are held back, since it may yet be refused.
typedef struct tecs_restore_log {
    tecs_notes latest;
    tecs_notes *held_back; // or NULL
    tecs_note_fn *on_note;
    void *user;
} tecs_restore_log;

void tecs_notes_print(tecs_world *world, const char *line, void *user); // the default `on_note`
void tecs_notes_publish(tecs_world *world, tecs_notes *notes);          // makes them the latest, and empties `notes`
void tecs_notes_free(tecs_notes *notes);
