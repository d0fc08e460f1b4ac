// What `tecs dev` knows of a C file without compiling it: what it includes, and what it defines at its top level.
// Macros are not expanded, so this serves for speed and for hints, and never decides what a program means.
#pragma once

#include "base/index.h"
#include "cli/project/listing.h"

typedef struct tecs_c_directive {
    enum {
        TECS_INCLUDE_QUOTED,
        TECS_INCLUDE_ANGLED,
        TECS_DEFINE_VALUE, // a macro without parameters
    } kind;
    const char *name;    // of the file or the macro
    const char *value;   // of the macro
    bool is_conditional; // an include guard is no condition
    bool is_guard;       // it follows a test of whether it is defined
} tecs_c_directive;

typedef struct tecs_c_reference {
    uint64_t name; // a hash
    bool is_call;
} tecs_c_reference;

// A function, a macro, or a variable or an enum's constant that is given a value.
typedef struct tecs_c_definition {
    const char *name;
    uint64_t digest; // of its tokens, so comments and layout do not count
    const tecs_c_reference *references;
    uint32_t reference_count;
    bool is_function, is_exported;
} tecs_c_definition;

typedef struct tecs_c_outline {
    const char *path;
    uint64_t version;
    ARRAY(tecs_c_directive) directives;
    ARRAY(tecs_c_definition) definitions;
    tecs_arena memory;
} tecs_c_outline;

// The outlines of a project's files, which last from one build to the next. Starts as {0}.
typedef struct tecs_c_outlines {
    ARRAY(tecs_c_outline *) files;
    tecs_index by_path;
} tecs_c_outlines;

// Reads the file only if it has changed. One that cannot be read has an empty outline. NULL after tecs_fail.
const tecs_c_outline *tecs_c_outline_of(tecs_c_outlines *outlines, const char *folder, const tecs_file *file);
void tecs_c_outlines_free(tecs_c_outlines *outlines);
