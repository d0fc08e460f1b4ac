// Building a project and starting its game, in either language.
#pragma once

#include "cli/build/c_edits.h"
#include "cli/build/outputs.h"
#include "cli/process.h"
#include "cli/project/project.h"

// Set the first six fields and leave the rest zero. One of these serves any number of builds of one project.
typedef struct tecs_build {
    bool dev;                  // for `tecs dev`: with the hook, or as a library for the dev host
    bool for_run;              // for `tecs run`, which has a small hook of its own in a Lua game
    bool profiled;             // for `tecs run --profile`, which links the profiler into a C game
    const tecs_listing *files; // the project's files, or NULL to have each build list them

    const struct tecs_platform *platform; // what to build for; NULL is this one
    const char *love;                     // LÖVE for that platform, which a package is to hold; or NULL

    int built;                 // how many of the game's own files were compiled or copied
    char library[64];          // a C game's library for the dev host, relative to build/; unique to each link
    tecs_buffer diagnostics;   // text: warnings, and after a failure its cause
    bool cause_in_diagnostics; // see tecs_build_fail_with_diagnostics
    tecs_build_manifest manifest;
    tecs_outputs outputs; // build/

    // Of a C game.
    tecs_c_tools tools;
    tecs_c_outlines outlines;
    tecs_c_edits edits;
} tecs_build;

// A build locks build/ against other commands until tecs_build_end, which must be called even after a failure.
bool tecs_build_project(const tecs_project *project, tecs_build *build);
bool tecs_build_and_print(const tecs_project *project, tecs_build *build); // also prints the diagnostics
void tecs_build_end(tecs_build *build);
void tecs_build_free(tecs_build *build); // ends it too

typedef struct tecs_launch {
    bool dev, headless;
    const char *love;    // from --love, or NULL
    const char *library; // of a C game for `tecs dev`, as its build named it
    char **arguments;    // for the game; they end at a NULL
} tecs_launch;

// Fills in the command that starts the game that was built.
bool tecs_game_command(const tecs_project *project, const tecs_launch *launch, tecs_command_line *command);

// The parts of tecs_build_project and tecs_game_command for each language. A build that fails either calls tecs_fail,
// or puts the cause into `diagnostics` and calls tecs_build_fail_with_diagnostics.
bool tecs_build_fail_with_diagnostics(tecs_build *build); // returns false
bool tecs_c_build(const tecs_project *project, const tecs_listing *files, tecs_build *build);
bool tecs_c_command(const tecs_project *project, const tecs_launch *launch, tecs_command_line *command);
bool tecs_lua_build(const tecs_project *project, const tecs_listing *files, tecs_build *build);
bool tecs_lua_command(const tecs_project *project, const tecs_launch *launch, tecs_command_line *command);
bool tecs_lua_set_hook(const tecs_launch *launch, tecs_command_line *command); // a part of that

// The outputs of a C game that are not copies of its files.
#define TECS_C_DATABASE "compile_commands.json"
bool tecs_c_executable(const tecs_project *project, tecs_path *name);
