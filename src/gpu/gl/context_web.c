// A WebGL2 context on a canvas that is not on the page.
#include "gpu/gl/context.h"

#include <emscripten/em_js.h>
#include <emscripten/html5.h>
#include <tecs/gfx/host.h>

// Emscripten finds a canvas by a selector, or by a name in this list.
EM_JS_DEPS(tecs_gl_context, "$specialHTMLTargets");
EM_JS(void, tecs_gl_add_hidden_canvas, (void), { specialHTMLTargets["!hidden"] = document.createElement("canvas"); });

static void *address_of(const char *name)
{
    return emscripten_webgl_get_proc_address(name);
}

bool tecs_gl_load_from_platform(void)
{
    return tecs_gfx_load_opengl(address_of);
}

bool tecs_gl_context_open(tecs_gl_context *context)
{
    EmscriptenWebGLContextAttributes wanted;
    emscripten_webgl_init_context_attributes(&wanted);
    wanted.majorVersion = 2;
    tecs_gl_add_hidden_canvas();
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE handle = emscripten_webgl_create_context("!hidden", &wanted);
    context->handle = (void *)handle;
    if (!handle || emscripten_webgl_make_context_current(handle) != EMSCRIPTEN_RESULT_SUCCESS)
        return tecs_fail("cannot draw: the browser has no WebGL2");
    return tecs_gl_load_from_platform();
}

void tecs_gl_context_close(tecs_gl_context *context)
{
    if (context->handle)
        emscripten_webgl_destroy_context((EMSCRIPTEN_WEBGL_CONTEXT_HANDLE)context->handle);
}
