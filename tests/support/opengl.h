// OpenGL for tests and benchmarks. What the engine calls is in its table, tecs_gl, where a test may also replace it.
#pragma once

#include "gpu/gl/functions.h"

// Any other function, from the loader that filled the table, as in GL_FUNCTION(IsTexture)(id).
#define GL_FUNCTION(name) ((__typeof__(&gl##name))tecs_gl.address_of("gl" #name))
