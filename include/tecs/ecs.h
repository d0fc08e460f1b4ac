// The ECS. It needs nothing but libc, and can be used without the rest of the engine.
#pragma once

#include <tecs/ecs/builtin.h>
#include <tecs/ecs/entity.h>
#include <tecs/ecs/event.h>
#include <tecs/ecs/query.h>
#include <tecs/ecs/relation.h>
#include <tecs/ecs/snapshot.h>
#include <tecs/ecs/state.h>
#include <tecs/ecs/system.h>
#include <tecs/ecs/type.h>
#include <tecs/ecs/world.h>
