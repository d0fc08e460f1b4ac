// The barrier's part in a restore.
#pragma once

#include "ecs/world.h"

bool tecs_restore_staged(tecs_world *world);   // replaces the world by its staged snapshot; nothing else is staged
void tecs_restore_announce(tecs_world *world); // queues OnRestore
