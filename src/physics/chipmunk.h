// Chipmunk as the engine uses it. The build also puts this in front of each of Chipmunk's own sources.
#pragma once

#include <stdint.h>
#include <tecs/math.h>

#ifndef NDEBUG
#define NDEBUG
#endif
#define CP_HASH_VALUE_TYPE uint32_t // snapshots hold these, so they have one size everywhere

#include <chipmunk/chipmunk_types.h>

#undef cpfsin
#undef cpfcos
#undef cpfacos
#undef cpfatan2
#undef cpfexp
#undef cpfpow
#define cpfsin tecs_sin
#define cpfcos tecs_cos
#define cpfacos tecs_acos
#define cpfatan2 tecs_atan2
#define cpfexp tecs_exp
#define cpfpow tecs_pow

#ifdef _WIN32 // there its header would export every function from the game, and keep the linker from dropping any
#include <malloc.h>
#include <stdlib.h>
#define dllexport
#endif

#include <chipmunk/chipmunk_private.h>

#undef dllexport
