// Building a project and starting its game, in either language.
#pragma once

#include "cli/process.h"
#include "cli/project.h"

// Starts as {0} or {.dev = true}, and serves one build.
typedef struct tecs_build {
    bool dev;     // for `tecs dev`: with the hook, or as a library for the dev host
    bool for_run; // for `tecs run`, which has a small hook of its own in a Lua game

    int built;               // files that were compiled or copied
    tecs_words changed;      // outputs that were written or deleted, from build/; also after a failure
    const char *library;     // a C game's code for the dev host, from build/; each new one has a new name
    tecs_buffer diagnostics; // text: warnings, and after a failure its cause
    tecs_arena memory;
} tecs_build;

bool tecs_build_project(const tecs_project *project, tecs_build *build); // prints nothing
int tecs_build_aloud(const tecs_project *project, bool for_run);         // prints diagnostics; gives `built`, or -1
bool tecs_build_changed(tecs_build *build, const char *path);
void tecs_build_free(tecs_build *build);

typedef struct tecs_launch {
    bool dev, headless;
    const char *love; // from --love, or NULL
} tecs_launch;

// Fills in the command that starts the game that was built.
bool tecs_game_command(const tecs_project *project, const tecs_launch *launch, tecs_command *command);

// Each language's side of those two. A build that fails with no diagnostics gives its cause to tecs_fail; one that has
// put its cause among the diagnostics calls tecs_build_refuse.
bool tecs_build_refuse(void); // false
bool tecs_c_build(const tecs_project *project, tecs_build *build);
bool tecs_c_command(const tecs_project *project, const tecs_launch *launch, tecs_command *command);
bool tecs_lua_build(const tecs_project *project, tecs_build *build);
bool tecs_lua_command(const tecs_project *project, const tecs_launch *launch, tecs_command *command);
