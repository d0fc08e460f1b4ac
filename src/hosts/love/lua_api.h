// Every declaration that Lua sees.

#include "devtools/ingame/tools.h"
#include "devtools/timeline/timeline.h"
#include "hosts/love/bridge.h"
#include "hosts/love/saved.h"

#include <tecs/app.h>
#include <tecs/ecs/order.h>
#include <tecs/ecs/replug.h>
#include <tecs/files.h>
#include <tecs/gfx.h>
#include <tecs/gfx/host.h>
#include <tecs/loading.h>
#include <tecs/math.h>
#include <tecs/overlap.h>
#include <tecs/physics.h>
#include <tecs/ui.h>

// Written by the build, from TECS_PARTS.
#include "part_headers.h"
