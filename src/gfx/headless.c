// An OpenGL context that needs no display.
#include "gfx/gpu.h"

#include <epoxy/egl.h>
#include <stdlib.h>
#include <tecs/gfx/host.h>

struct tecs_headless {
    EGLDisplay display;
    EGLContext context;
    GLuint framebuffer, texture;
    int width, height;
};

// Displays stay open: the driver shares each among all its users in the process.
static EGLDisplay open_display(void)
{
    EGLDisplay display = EGL_NO_DISPLAY;
    if (!epoxy_has_egl())
        return display;
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless"))
        display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    else
        display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    return display != EGL_NO_DISPLAY && eglInitialize(display, NULL, NULL) ? display : EGL_NO_DISPLAY;
}

// Drivers give their latest version that is compatible with the one asked for.
static bool open_context(tecs_headless *headless)
{
    static const EGLint wanted[] = {
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    if ((headless->display = open_display()) == EGL_NO_DISPLAY)
        return tecs_fail("cannot draw without a display: there is no EGL driver (Debian's is libegl-mesa0)");
    if (!eglBindAPI(EGL_OPENGL_API) ||
        !(headless->context = eglCreateContext(headless->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted)) ||
        !eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context))
        return tecs_fail("cannot draw without a display: EGL has no OpenGL 3.3 (error 0x%x)", (unsigned)eglGetError());
    glGenFramebuffers(1, &headless->framebuffer);
    glGenTextures(1, &headless->texture);
    return true;
}

tecs_headless *tecs_headless_open(int width, int height)
{
    tecs_headless *headless = calloc(1, sizeof *headless);
    if (!headless) {
        tecs_fail("out of memory");
    } else if (!open_context(headless) || !tecs_headless_resize(headless, width, height)) {
        tecs_headless_close(headless);
        return NULL;
    }
    return headless;
}

bool tecs_headless_resize(tecs_headless *headless, int width, int height)
{
    GLint largest;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (width <= 0 || height <= 0 || width > largest || height > largest)
        return tecs_fail("a target of %dx%d cannot be made: its sides must be from 1 to %d", width, height, largest);
    glBindTexture(GL_TEXTURE_2D, headless->texture);
    tecs_texture_allocate(GL_RGBA8, width, height);
    glBindTexture(GL_TEXTURE_2D, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, headless->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, headless->texture, 0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return tecs_fail("a target of %dx%d cannot be made: the GPU is out of memory", width, height);
    headless->width = width;
    headless->height = height;
    return true;
}

tecs_target tecs_headless_target(const tecs_headless *headless)
{
    return (tecs_target){.framebuffer = headless->framebuffer,
                         .width = headless->width,
                         .height = headless->height,
                         .density = 1,
                         .top_down = true};
}

void tecs_headless_close(tecs_headless *headless)
{
    if (headless && headless->context) {
        if (eglGetCurrentContext() == headless->context)
            eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(headless->display, headless->context);
    }
    free(headless);
}
