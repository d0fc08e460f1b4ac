// What a C game is built from and how, as files for Ninja and for editors. Commands run in the project's folder.
#pragma once

#include "cli/project.h"

typedef struct tecs_c_plan {
    const tecs_project *project;
    bool dev;
    const char *work; // the folder of the objects
    tecs_words sources, headers;
    tecs_path include, lib; // the engine's
    tecs_path product;      // the executable, or for `tecs dev` the library
} tecs_c_plan;

bool tecs_c_plan_object(const tecs_c_plan *plan, const char *source, tecs_path *object);

bool tecs_c_plan_ninja(const tecs_c_plan *plan, tecs_buffer *text);
bool tecs_c_plan_database(const tecs_c_plan *plan, tecs_buffer *text); // compile_commands.json

// Ninja links the executable of a package only when it is asked for by name.
#define TECS_RELEASE_FOLDER "build/.tecs/release"
#define TECS_SHIPPED TECS_RELEASE_FOLDER "/shipped"
#define TECS_SHIPPED_OPTIONS TECS_SHIPPED ".options" // more for the linker, which the caller writes first

// Ninja describes the compiling of a source with a line that starts with this.
#define TECS_COMPILE_MARK "compile "
