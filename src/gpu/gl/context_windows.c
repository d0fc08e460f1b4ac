// The context of a hidden window, since Windows has no OpenGL without one.
#include "gpu/gl/context.h"

#include <tecs/gfx/host.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

// From the extension WGL_ARB_create_context.
typedef HGLRC WINAPI create_context_fn(HDC device, HGLRC shared, const int *attributes);
enum {
    CONTEXT_MAJOR_VERSION = 0x2091,
    CONTEXT_MINOR_VERSION = 0x2092
};

// The driver gives only the functions that came after OpenGL 1.1.
static void *address_of(const char *name)
{
    void *address = (void *)GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
    return address ? address : (void *)wglGetProcAddress(name);
}

bool tecs_gl_load_from_platform(void)
{
    return wglGetCurrentContext() ? tecs_gfx_load_opengl(address_of) : tecs_fail("there is no current OpenGL context");
}

static HDC open_hidden_window(void)
{
    const PIXELFORMATDESCRIPTOR format = {.nSize = sizeof format,
                                          .nVersion = 1,
                                          .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
                                          .iPixelType = PFD_TYPE_RGBA,
                                          .cColorBits = 24};
    HWND window = CreateWindowW(L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL);
    HDC device = window ? GetDC(window) : NULL;
    if (device)
        SetPixelFormat(device, ChoosePixelFormat(device, &format), &format);
    return device;
}

// Only a context of the old kind can give the function that makes one of the core profile.
static HGLRC create_core_context(HDC device)
{
    HGLRC old = wglCreateContext(device), core = NULL;
    if (!old)
        return NULL;
    create_context_fn *create = wglMakeCurrent(device, old) ? address_of("wglCreateContextAttribsARB") : NULL;
    for (int major = 4; create && !core && major >= 3; major--)
        core = create(device, NULL, (const int[]){CONTEXT_MAJOR_VERSION, major, CONTEXT_MINOR_VERSION, 3, 0});
    wglDeleteContext(old);
    return core;
}

bool tecs_gl_context_open(tecs_gl_context *context)
{
    if (!(context->display = open_hidden_window()))
        return tecs_fail("cannot draw without a display: Windows refuses a hidden window");
    if (!(context->handle = create_core_context(context->display)) ||
        !wglMakeCurrent(context->display, context->handle))
        return tecs_fail("the game needs OpenGL 3.3 or later, which the graphics driver lacks");
    return tecs_gfx_load_opengl(address_of);
}

void tecs_gl_context_close(tecs_gl_context *context)
{
    if (context->handle)
        wglDeleteContext(context->handle);
    if (context->display)
        DestroyWindow(WindowFromDC(context->display));
}
