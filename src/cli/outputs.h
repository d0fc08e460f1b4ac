// The files that a build puts in build/. It remembers what each was made from, so that the next build makes only what
// has changed and deletes what is no longer made. Files that it did not make are left alone.
#pragma once

#include "base/index.h"
#include "cli/build.h"

typedef struct tecs_output {
    const char *path; // from build/
    uint64_t version; // of what it was made from
    bool wanted;      // by this build
} tecs_output;

typedef struct tecs_outputs {
    const tecs_project *project;
    tecs_build *build; // is told what changed
    ARRAY(tecs_output) all;
    tecs_index by_path;
    tecs_arena memory;
    bool changed;
} tecs_outputs;

bool tecs_outputs_open(tecs_outputs *outputs, const tecs_project *project, tecs_build *build);

// Needed even if opening failed. Only a `complete` build deletes the outputs that it did not ask about.
bool tecs_outputs_close(tecs_outputs *outputs, bool complete);

// Whether the output is there and was made from this version, such as a tecs_os_file_version or a hash.
bool tecs_outputs_current(tecs_outputs *outputs, const char *path, uint64_t version);

// Both write the output only if its bytes differ, and then count it as built and changed.
bool tecs_outputs_write(tecs_outputs *outputs, const char *path, uint64_t version, const void *data, size_t size);
bool tecs_outputs_copy(tecs_outputs *outputs, const char *path, const char *from); // unless it is current
