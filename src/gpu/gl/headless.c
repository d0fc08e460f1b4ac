// An OpenGL context that needs no display.
#include "base/memory.h"
#include "gpu/gl/debug.h"
#include "gpu/gl/objects.h"

#include <epoxy/egl.h>
#include <stdlib.h>
#include <tecs/gfx/host.h>

struct tecs_headless {
    EGLDisplay display;
    EGLContext context;
    GLuint framebuffer, texture;
    int width, height;
};

static EGLDisplay initialised(EGLDisplay display)
{
    return display != EGL_NO_DISPLAY && eglInitialize(display, NULL, NULL) ? display : EGL_NO_DISPLAY;
}

// Displays stay open: the driver shares each among all its users in the process.
static EGLDisplay open_display(void)
{
    EGLDisplay display = EGL_NO_DISPLAY;
    if (!epoxy_has_egl())
        return display;
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless"))
        display = initialised(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL));
    return display != EGL_NO_DISPLAY ? display : initialised(eglGetDisplay(EGL_DEFAULT_DISPLAY));
}

// A driver may give a later version than this, but need not.
static EGLContext create_context(EGLDisplay display, int major, int minor)
{
    const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION, major, EGL_CONTEXT_MINOR_VERSION, minor, EGL_NONE};
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted); // of the core profile, by default
}

static bool open_context(tecs_headless *headless)
{
    EGLDisplay display = headless->display = open_display();
    if (display == EGL_NO_DISPLAY)
        return tecs_fail("cannot draw without a display: there is no EGL driver (Debian's is libegl-mesa0)");
    if (eglBindAPI(EGL_OPENGL_API) && !(headless->context = create_context(display, 4, 3)))
        headless->context = create_context(display, 3, 3);
    if (!headless->context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context))
        return tecs_fail("cannot draw without a display: EGL has no OpenGL 3.3 (error 0x%x)", (unsigned)eglGetError());
    tecs_gl_debug();
    glGenFramebuffers(1, &headless->framebuffer);
    return true;
}

tecs_headless *tecs_headless_open(int width, int height)
{
    tecs_headless *headless = tecs_calloc(1, sizeof *headless);
    if (!headless) {
        tecs_out_of_memory(NULL);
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

    // The old texture stays until the new one is known to be good.
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    tecs_texture_allocate(GL_RGBA8, width, height);
    glBindTexture(GL_TEXTURE_2D, 0);
    if (!tecs_gl_had_memory()) {
        glDeleteTextures(1, &texture);
        return tecs_wrap_error("a target of %dx%d cannot be made", width, height);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, headless->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glDeleteTextures(1, &headless->texture);
    headless->texture = texture;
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
    tecs_free(headless);
}
