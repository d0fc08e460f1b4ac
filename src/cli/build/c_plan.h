// What a C game is built from and how, as files for Ninja and for editors. Commands run in the project's folder.
#pragma once

#include "cli/build/c_outline.h"
#include "cli/build/c_tools.h"
#include "cli/project/project.h"

typedef struct tecs_c_plan {
    const tecs_project *project;
    bool dev, profiled;
    const struct tecs_platform *foreign; // NULL if the game is for this platform
    const tecs_c_tools *tools;
    const tecs_listing *files;
    ARRAY(const tecs_file *) sources, headers;
    ARRAY(uint64_t) preludes; // the hash of each source's prelude, or 0 if it has none
    tecs_path include, lib;   // the engine's
    tecs_path sdk;            // of a foreign platform
    char folder[32];          // of the objects, from build/
    uint64_t engine;          // the file version of the engine's library
} tecs_c_plan;

bool tecs_c_plan_is_first_use(const tecs_c_plan *plan, uint32_t source); // of that source's prelude
bool tecs_c_plan_ninja(const tecs_c_plan *plan, tecs_buffer *text);
bool tecs_c_plan_database(const tecs_c_plan *plan, tecs_buffer *text); // compile_commands.json

// The folders of the objects, from build/, and what is linked in them.
#define TECS_DEV_FOLDER ".tecs/dev"
#define TECS_DEV_LIBRARY TECS_DEV_FOLDER "/game.so"
#define TECS_PRELUDE_NAME "prelude-%016" PRIx64 ".h"
#define TECS_RELEASE_FOLDER ".tecs/release"
#define TECS_EXECUTABLE TECS_RELEASE_FOLDER "/game"
#define TECS_SHIPPED TECS_RELEASE_FOLDER "/shipped"  // for a package, and only when it is asked for by name
#define TECS_SHIPPED_OPTIONS TECS_SHIPPED ".options" // more for the linker, which the caller writes first
#define TECS_RESOURCES "resources.o"                 // among the objects, if the platform has such

// Ninja describes the compiling of a source with a line that starts with this.
#define TECS_COMPILE_MARK "compile"
