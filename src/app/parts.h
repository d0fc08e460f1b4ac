// The parts of a game's engine. Whatever is done to all of them goes through here.
#pragma once

#include "ecs/part.h"

#include <tecs/app.h>

// Installs those of TECS_PARTS, in that order, which is also the order of their systems and snapshot handlers.
bool tecs_app_install_parts(tecs_app *app, const tecs_config *config);

// Installs one more, for a part that only one host has, as audio is the SDL host's.
bool tecs_app_install_part(tecs_app *app, const tecs_part *part, const tecs_config *config);

// Each calls that member of every part that has it. See ecs/part.h.
bool tecs_parts_name_handles(tecs_world *world);
void tecs_app_rebind_parts(tecs_app *app, void *(*moved)(void *pointer, void *user), void *user);
void tecs_app_print_stats(tecs_app *app, FILE *out);
