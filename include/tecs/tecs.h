// The whole engine, for a C game.
#pragma once

#include <tecs/app.h>
#include <tecs/audio.h>
#include <tecs/collision.h>
#include <tecs/ecs.h>
#include <tecs/files.h>
#include <tecs/gfx.h>
#include <tecs/input.h>
#include <tecs/loading.h>
#include <tecs/math.h>
#include <tecs/native.h>
#include <tecs/navigation.h>
#include <tecs/overlap.h>
#include <tecs/particles.h>
#include <tecs/tiled.h>
#include <tecs/tween.h>
