// The world's copies of the text in tecs_string fields. Equal text is kept once, and freed when no field points to it.
#pragma once

#include "ecs/world.h"

// These give false or NULL after tecs_fail.
tecs_string tecs_text_keep(tecs_world *world, const char *bytes, size_t length);
bool tecs_adopt_text(tecs_world *world, const tecs_schema *schema, void *value); // repoints each string of the value

// Does nothing while changes are staged, or, unless forced, while there is little to gain.
void tecs_texts_collect(tecs_world *world, bool forced);
void tecs_texts_free(tecs_world *world);
