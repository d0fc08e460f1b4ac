#pragma once

// If the environment has TECS_GL_DEBUG=1, a wrong use of the current OpenGL context, by anyone, is from now on printed
// and aborts the process inside the offending call, where a debugger shows it.
void tecs_gl_debug(void);
