// A game's folder: its language, its layout and its settings.
#pragma once

#include "cli/project/listing.h"

typedef enum tecs_language {
    TECS_LANGUAGE_C,
    TECS_LANGUAGE_LUA,
} tecs_language;

typedef struct tecs_compiler {
    const char *extension; // without its dot
    const char *command;   // for the shell; empty if there is none after all
} tecs_compiler;

typedef struct tecs_project {
    tecs_language language;
    tecs_path folder, build; // absolute
    const char *name;        // of the folder
    const char *main;        // from the folder: "src/main.c", "main.lua", "src/main.tl"
    const char *sources;     // where that lies: "src/" or ""

    const char *flags, *libraries; // for the shell; never NULL
    const char *build_command;     // runs in the folder before each build; NULL if there is none
    bool fresh_locals;             // a reload starts the top-level locals of a Lua module afresh
    tecs_words excluded;           // patterns for the files that packages leave out
    ARRAY(tecs_compiler) compilers;
    tecs_arena memory;
} tecs_project;

bool tecs_project_open(tecs_project *project, const char *folder); // needs closing only if it succeeds
void tecs_project_close(tecs_project *project);

// The command that turns this file into Lua, with {input} and {output} still in it. NULL if it needs none.
const char *tecs_project_compiler(const tecs_project *project, const char *path);

// Whether a file or folder, named from the project's folder, is part of the game: not build/ or dist/, and nothing
// hidden or left behind by an editor.
bool tecs_is_project_file(const char *path);
bool tecs_project_files(const char *folder, tecs_listing *listing); // all of those

// Fails if build/ or dist/, given in full, is a link to the project, to a folder above it or to one of its own.
bool tecs_check_output_folder(const tecs_project *project, const char *path);
