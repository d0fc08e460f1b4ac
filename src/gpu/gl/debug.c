#include "gpu/gl/debug.h"

#include "base/array.h"

#include <epoxy/gl.h>
#include <string.h>
#include <tecs/base.h>

static void GLAPIENTRY stop(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                            const GLchar *message, const void *user)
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
    const char *wanted = getenv("TECS_GL_DEBUG");
    if (!wanted || strcmp(wanted, "1") != 0)
        return;
    if (epoxy_gl_version() < 43 && !epoxy_has_gl_extension("GL_KHR_debug")) {
        tecs_log("TECS_GL_DEBUG: the driver lacks GL_KHR_debug, so nothing is checked");
        return;
    }
    if (glGetError() != GL_NO_ERROR)
        stop(0, 0, 0, 0, 0, "one came before the renderer started", NULL);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_FALSE);
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        glDebugMessageControl(GL_DEBUG_SOURCE_API, faults[i], GL_DONT_CARE, 0, NULL, GL_TRUE);
    glDebugMessageCallback(stop, NULL);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glEnable(GL_DEBUG_OUTPUT);
}
