// An OpenGL context that needs no display. EGL is opened at run time, so a game with a window runs without it.
#include "gpu/gl/context.h"
#include "gpu/gl/functions.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <string.h>
#include <tecs/gfx/host.h>

// clang-format off
#define EGL_FUNCTIONS(X)                                                                                              \
    X(BindAPI) X(CreateContext) X(DestroyContext) X(GetCurrentContext) X(GetDisplay) X(GetError) X(GetProcAddress)    \
    X(Initialize) X(MakeCurrent) X(QueryString)
// clang-format on

#define EGL_FUNCTION_POINTER(name) __typeof__(&egl##name) name; // NOLINT(bugprone-macro-parentheses)

enum {
    MOST_DEVICES = 16
};

static struct {
    EGL_FUNCTIONS(EGL_FUNCTION_POINTER)
} egl;

// The library stays open, since drivers keep threads running in it.
static bool load_egl(void)
{
#define LOAD(name) ok = ok && (egl.name = (__typeof__(egl.name))dlsym(library, "egl" #name));
    void *library = dlopen("libEGL.so.1", RTLD_LAZY | RTLD_LOCAL);
    bool ok = library != NULL;
    EGL_FUNCTIONS(LOAD)
    return ok;
}

static void *address_of(const char *name)
{
    return (void *)egl.GetProcAddress(name);
}

bool tecs_gl_load_from_platform(void)
{
    return load_egl() ? tecs_gfx_load_opengl(address_of)
                      : tecs_fail("there is no libEGL.so.1, and the host has not called tecs_gfx_load_opengl");
}

static bool has_platform(const char *extension)
{
    const char *extensions = egl.QueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    return extensions && strstr(extensions, extension);
}

// Displays stay open: the driver shares each among all its users in the process.
static EGLDisplay initialised(EGLDisplay display)
{
    return display != EGL_NO_DISPLAY && egl.Initialize(display, NULL, NULL) ? display : EGL_NO_DISPLAY;
}

static EGLDisplay open_platform(EGLenum platform, void *native)
{
    PFNEGLGETPLATFORMDISPLAYEXTPROC get = (PFNEGLGETPLATFORMDISPLAYEXTPROC)address_of("eglGetPlatformDisplayEXT");
    return get ? initialised(get(platform, native, NULL)) : EGL_NO_DISPLAY;
}

// Without a display, NVIDIA's driver is reached through its devices. Mesa's devices are passed over, since its own
// platform picks the best of them and heeds its environment variables.
static EGLDisplay open_nvidia(void)
{
    PFNEGLQUERYDEVICESEXTPROC list = (PFNEGLQUERYDEVICESEXTPROC)address_of("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC describe = (PFNEGLQUERYDEVICESTRINGEXTPROC)address_of("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (!has_platform("EGL_EXT_platform_device") || !list || !describe || !list(MOST_DEVICES, devices, &count))
        return EGL_NO_DISPLAY;
    EGLDisplay display = EGL_NO_DISPLAY;
    for (EGLint i = 0; i < count && display == EGL_NO_DISPLAY; i++) {
        const char *extensions = describe(devices[i], EGL_EXTENSIONS);
        if (extensions && strstr(extensions, "EGL_NV_"))
            display = open_platform(EGL_PLATFORM_DEVICE_EXT, devices[i]);
    }
    return display;
}

// NVIDIA comes first, since Mesa would succeed beside it, and draw in software.
static EGLDisplay open_display(void)
{
    EGLDisplay display = tecs_gl_option("LIBGL_ALWAYS_SOFTWARE") ? EGL_NO_DISPLAY : open_nvidia();
    if (display == EGL_NO_DISPLAY && has_platform("EGL_MESA_platform_surfaceless"))
        display = open_platform(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY);
    return display != EGL_NO_DISPLAY ? display : initialised(egl.GetDisplay(EGL_DEFAULT_DISPLAY));
}

// A driver may give a later version than this, but need not. Desktop OpenGL's is of the core profile, by default.
static EGLContext create_context(EGLDisplay display, EGLenum api, int major, int minor)
{
    const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION, major, EGL_CONTEXT_MINOR_VERSION, minor, EGL_NONE};
    return egl.BindAPI(api) ? egl.CreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted) : EGL_NO_CONTEXT;
}

bool tecs_gl_context_open(tecs_gl_context *context)
{
    EGLDisplay display = context->display = load_egl() ? open_display() : EGL_NO_DISPLAY;
    if (display == EGL_NO_DISPLAY)
        return tecs_fail("cannot draw without a display: there is no EGL driver (Debian's is libegl-mesa0)");
    bool es = tecs_gl_option("TECS_GL_ES");
    context->handle =
        es ? create_context(display, EGL_OPENGL_ES_API, 3, 0) : create_context(display, EGL_OPENGL_API, 4, 3);
    if (!context->handle && !es)
        context->handle = create_context(display, EGL_OPENGL_API, 3, 3);
    if (!context->handle || !egl.MakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->handle))
        return tecs_fail("cannot draw without a display: EGL has no OpenGL %s (error 0x%x)", es ? "ES 3.0" : "3.3",
                         (unsigned)egl.GetError());
    return tecs_gfx_load_opengl(address_of);
}

void tecs_gl_context_close(tecs_gl_context *context)
{
    if (!context->handle)
        return;
    if (egl.GetCurrentContext() == context->handle)
        egl.MakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    egl.DestroyContext(context->display, context->handle);
}
