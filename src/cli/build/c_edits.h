// Which functions of a C game a save has changed, so that the game can tell which edits it cannot show.
#pragma once

#include "cli/build/c_plan.h"

// Starts as {0}, and serves all builds of one project.
typedef struct tecs_c_edits {
    tecs_index known; // the definitions of the last good build

    // For each function that has changed, or that names a macro or a variable that has: its name, and after spaces
    // those of the functions that call it, directly or not. Each such list ends at a zero byte.
    tecs_buffer lists;
} tecs_c_edits;

bool tecs_c_find_edits(tecs_c_edits *edits, const tecs_c_plan *plan, tecs_c_outlines *outlines); // after a good build
void tecs_c_edits_free(tecs_c_edits *edits);
