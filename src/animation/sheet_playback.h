// The system that plays each entity's Animation on its Sprite.
#pragma once

#include <tecs/ecs.h>

bool tecs_sheet_playback_install(tecs_world *world);
