// A file of the engine that declares types of its own includes this after all other headers. Without it, the file
// would import their descriptions as it does those of the public headers, and fail to link.
#pragma once

#include <tecs/ecs/type.h>

#undef TECS_DESCRIPTION_
#define TECS_DESCRIPTION_ TECS_PRIVATE_
