// Carrying one static variable into a new build of the game, in which its type may have other fields.
#pragma once

#include "hosts/sdl/dev/static_migration.h"

typedef struct tecs_static {
    const tecs_static_migration *migration;
    const tecs_symbol *old, *match;
    const uint8_t *initial, *live; // the old variable, or copies of it
} tecs_static;

// Writes the fields that the game has changed to `edited`, which is the new variable or a copy of it. Fields match by
// name, numbers convert to each other, and enums go by the names of their constants.
void tecs_static_keep(const tecs_static *variable, uint8_t *edited);

// Prints the fields that tecs_static_keep cannot keep.
void tecs_static_report(const tecs_static *variable);
