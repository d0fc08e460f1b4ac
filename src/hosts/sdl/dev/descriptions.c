// The descriptions of the engine's types, which a game's files import under `tecs dev`.
#include <tecs/ecs/macros.h>

#undef TECS_DESCRIPTION_
#define TECS_DESCRIPTION_ TECS_EXPORTED_

#include <tecs/tecs.h>
