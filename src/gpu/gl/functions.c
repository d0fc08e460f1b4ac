// Loads the table of OpenGL's functions, and asks the current context what it is.
#include "gpu/gl/functions.h"

#include "gpu/gl/context.h"

#include <stdlib.h>
#include <string.h>
#include <tecs/gfx/host.h>

tecs_gl_functions tecs_gl;

bool tecs_gfx_load_opengl(void *(*address_of)(const char *name))
{
#define LOAD(name) table.name = (__typeof__(table.name))address_of("gl" #name);
#define NOTE_MISSING(name) missing = table.name ? missing : "gl" #name;
    tecs_gl_functions table = {.address_of = address_of};
    const char *missing = NULL;
    GL_REQUIRED_FUNCTIONS(LOAD)
    GL_OPTIONAL_FUNCTIONS(LOAD)
    GL_REQUIRED_FUNCTIONS(NOTE_MISSING)
    if (missing)
        return tecs_fail("the renderer needs OpenGL 3.3, and the graphics driver lacks %s", missing);
    tecs_gl = table;
    return true;
}

static const char *driver_text(GLenum name)
{
    const char *text = (const char *)tecs_gl.GetString(name);
    return text ? text : "no context";
}

// Gives 33 for version 3.3. The text is parsed because a driver before 3.0 has no query for the numbers.
static long version(void)
{
    const char *text = driver_text(GL_VERSION);
    char *rest;
    long major = strtol(text + strcspn(text, "0123456789"), &rest, 10);
    return *rest == '.' ? major * 10 + strtol(rest + 1, NULL, 10) : 0;
}

bool tecs_gl_is_usable(void)
{
    if (!tecs_gl.address_of && !tecs_gl_load_from_platform())
        return false;
    return version() >= (tecs_gl_is_es() ? 30 : 33) ||
           tecs_fail("the renderer needs OpenGL 3.3, and this is %s", driver_text(GL_VERSION));
}

bool tecs_gl_is_es(void)
{
    return strstr(driver_text(GL_VERSION), "OpenGL ES") != NULL;
}

bool tecs_gl_is_software(void)
{
    return strstr(driver_text(GL_RENDERER), "llvmpipe") && !tecs_gl_option("TECS_GL_AS_HARDWARE");
}

bool tecs_gl_has_core_compute(void)
{
    return !tecs_gl_is_es() && version() >= 43;
}

bool tecs_gl_has_extension(const char *name)
{
    GLint count = 0;
    tecs_gl.GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++)
        if (strcmp((const char *)tecs_gl.GetStringi(GL_EXTENSIONS, (GLuint)i), name) == 0)
            return true;
    return false;
}

bool tecs_gl_option(const char *variable)
{
    const char *value = getenv(variable);
    return value && strcmp(value, "1") == 0;
}
