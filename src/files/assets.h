// The root that a world reads its files from.
#pragma once

#include "files/root.h"

#include <tecs/files.h>

const tecs_root *tecs_root_of(const tecs_world *world); // good until the next tecs_set_root
void tecs_pin_root(tecs_world *world, bool pinned);     // tecs_set_root is refused meanwhile
