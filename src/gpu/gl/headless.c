// An OpenGL context that needs no display. EGL is opened at run time, so a game with a window runs without it.
#include "base/memory.h"
#include "gpu/gl/backend.h"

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

struct tecs_headless {
    EGLDisplay display;
    EGLContext context;
    GLuint framebuffer, texture;
    int width, height;
};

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

bool tecs_gl_load_from_egl(void)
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

static bool open_context(tecs_headless *headless)
{
    EGLDisplay display = headless->display = load_egl() ? open_display() : EGL_NO_DISPLAY;
    if (display == EGL_NO_DISPLAY)
        return tecs_fail("cannot draw without a display: there is no EGL driver (Debian's is libegl-mesa0)");
    bool es = tecs_gl_option("TECS_GL_ES");
    headless->context =
        es ? create_context(display, EGL_OPENGL_ES_API, 3, 0) : create_context(display, EGL_OPENGL_API, 4, 3);
    if (!headless->context && !es)
        headless->context = create_context(display, EGL_OPENGL_API, 3, 3);
    if (!headless->context || !egl.MakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context))
        return tecs_fail("cannot draw without a display: EGL has no OpenGL %s (error 0x%x)", es ? "ES 3.0" : "3.3",
                         (unsigned)egl.GetError());
    if (!tecs_gfx_load_opengl(address_of))
        return false;
    tecs_gl_debug();
    tecs_gl.GenFramebuffers(1, &headless->framebuffer);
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
    tecs_gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (width <= 0 || height <= 0 || width > largest || height > largest)
        return tecs_fail("a target of %dx%d cannot be made: its sides must be from 1 to %d", width, height, largest);

    // The old texture stays until the new one is known to be good.
    GLuint texture;
    tecs_gl.GenTextures(1, &texture);
    tecs_gl_allocate_texture(texture, GPU_RGBA8, width, height);
    tecs_gl.BindTexture(GL_TEXTURE_2D, 0);
    if (!tecs_gl_had_memory()) {
        tecs_gl.DeleteTextures(1, &texture);
        return tecs_fail("a target of %dx%d cannot be made: %s", width, height, tecs_error());
    }
    tecs_gl.BindFramebuffer(GL_FRAMEBUFFER, headless->framebuffer);
    tecs_gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    tecs_gl.DeleteTextures(1, &headless->texture);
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
        if (egl.GetCurrentContext() == headless->context)
            egl.MakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        egl.DestroyContext(headless->display, headless->context);
    }
    tecs_free(headless);
}
