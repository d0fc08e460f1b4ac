// A picture to draw into without a window: a context of its own, and a framebuffer.
#include "base/memory.h"
#include "gpu/gl/backend.h"
#include "gpu/gl/context.h"

#include <tecs/gfx/host.h>

struct tecs_headless {
    tecs_gl_context context;
    GLuint framebuffer, texture;
    int width, height;
};

static bool open_context(tecs_headless *headless)
{
    if (!tecs_gl_context_open(&headless->context))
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
    if (headless)
        tecs_gl_context_close(&headless->context);
    tecs_free(headless);
}
