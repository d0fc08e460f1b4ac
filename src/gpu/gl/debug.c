// Stops the process at a wrong use of OpenGL, for tests.
#include "gpu/gl/backend.h"

#include <stdlib.h>

static void APIENTRY stop(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length, const GLchar *message,
                          const void *user)
{
    (void)source, (void)type, (void)id, (void)severity, (void)length, (void)user;
    tecs_log("OpenGL error: %s", message);
    abort();
}

// What the shader compiler says is left out, since a game's broken material is reported in the usual way.
void tecs_gl_debug(void)
{
    static const GLenum faults[] = {GL_DEBUG_TYPE_ERROR, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR,
                                    GL_DEBUG_TYPE_DEPRECATED_BEHAVIOR, GL_DEBUG_TYPE_PORTABILITY};
    if (!tecs_gl_option("TECS_GL_DEBUG"))
        return;
    if (!tecs_gl_has_extension("GL_KHR_debug")) {
        tecs_log("TECS_GL_DEBUG: the driver lacks GL_KHR_debug, so nothing is checked");
        return;
    }
    if (tecs_gl.GetError() != GL_NO_ERROR)
        stop(0, 0, 0, 0, 0, "one came before the renderer started", NULL);
    tecs_gl.DebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_FALSE);
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        tecs_gl.DebugMessageControl(GL_DEBUG_SOURCE_API, faults[i], GL_DONT_CARE, 0, NULL, GL_TRUE);
    tecs_gl.DebugMessageCallback(stop, NULL);
    tecs_gl.Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    tecs_gl.Enable(GL_DEBUG_OUTPUT);
}
