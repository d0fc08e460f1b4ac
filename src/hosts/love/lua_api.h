// Every declaration that Lua sees.

#include "hosts/love/bridge.h"
#include "hosts/love/saved.h"

#include <tecs/app.h>
#include <tecs/collision.h>
#include <tecs/ecs/order.h>
#include <tecs/ecs/replug.h>
#include <tecs/files.h>
#include <tecs/gfx.h>
#include <tecs/gfx/host.h>
#include <tecs/input.h>
#include <tecs/overlap.h>
#include <tecs/tiled.h>
