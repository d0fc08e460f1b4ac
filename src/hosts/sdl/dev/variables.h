// A C game's static variables in the timeline's snapshots.
//
// What a pointer leads to is not kept. So a variable goes back only if each of its pointers is as it was then, or leads
// into the game's own code and constants.
#pragma once

#include "hosts/sdl/dev/library.h"

typedef struct tecs_variable {
    uint64_t key; // its symbol's, and a hash of its type: the same in every build in which it means the same
    uint8_t *address;
    size_t size;
    uint8_t *marks; // for each byte: whether a field or a pointer starts there
} tecs_variable;

// Starts as {0}.
typedef struct tecs_variables {
    const tecs_library *library;
    ARRAY(tecs_variable) all;
    tecs_index by_key;
    size_t bytes;

    tecs_buffer before_reload;
    tecs_buffer edits; // each variable that a reload has changed: its key, and its bytes before and after
} tecs_variables;

// Around each run of the plugin. What it changes is an edit, and applies to earlier snapshots too.
void tecs_variables_begin_reload(tecs_variables *variables);
void tecs_variables_end_reload(tecs_variables *variables, const tecs_library *library);

bool tecs_variables_save(const tecs_variables *variables, tecs_buffer *out); // false after tecs_fail
void tecs_variables_restore(const tecs_variables *variables, const tecs_buffer *saved);
void tecs_variables_free(tecs_variables *variables);
