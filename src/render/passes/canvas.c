// A host's own drawing in the Draw phase. Its calls come in any order, so each gets a depth, which never contradicts
// the order of drawables. Each is also sorted among those as a divider, and a batch takes the depth of the divider
// behind it.
#include "render/renderer.h"

#include <string.h>

enum {
    FINE_BITS = 14,
    PLANE_BITS = 10,
    LOWEST_Z = -127,
    HIGHEST_Z = LOWEST_Z + (1 << (PLANE_BITS - 1)) - 2,
    STEPS_IN_PIXEL = 4,
};

tecs_canvas tecs_gfx_canvas(tecs_world *world, int layer)
{
    tecs_gfx *gfx = tecs_gfx_of(world, __func__);
    if (!gfx)
        return (tecs_canvas){0};
    tecs_projection projection = tecs_camera_projection(gfx);
    tecs_mapping mapping = tecs_layer_mapping(&projection, &gfx->config.layers[tecs_layer_number(layer)], NULL);
    tecs_vec2 origin = tecs_map_point(&mapping, 0, 0);
    tecs_axes axes = mapping.axes;
    return (tecs_canvas){
        projection.width, projection.height, {axes.x.x, axes.x.y, axes.y.x, axes.y.y, origin.x, origin.y}};
}

// `offset` is rounded to `bits` bits, of which 0 takes the middle value.
static uint32_t centred(float offset, int bits)
{
    float half = (float)(1 << (bits - 1));
    return (uint32_t)clamped(offset + half, 0, 2 * half - 1);
}

// A whole z has a plane in which y counts. What lies between two of them, or beyond all, is ordered by z alone.
static uint32_t rank_in_layer(float z, float y_offset)
{
    if (!(z >= LOWEST_Z && z <= HIGHEST_Z))
        return (z > 0 ? (1U << PLANE_BITS) - 1 : 0) << FINE_BITS | tecs_sortable(z) << 1 >> (32 - FINE_BITS);
    float whole = floorf(z);
    uint32_t plane = 2 * (uint32_t)(whole - LOWEST_Z) + 1 + (z != whole);
    return plane << FINE_BITS | centred(z == whole ? y_offset : (z - whole - 0.5F) * (1 << FINE_BITS), FINE_BITS);
}

// Floats are ordered as their bits are, so those below 1 hold far more depths than a fixed-point number would.
static float depth_of(const tecs_gfx *gfx, const tecs_projection *projection, int layer, const tecs_sort_key *key)
{
    const tecs_layer *settings = &gfx->config.layers[tecs_layer_number(layer)];
    tecs_vec2 eye = tecs_layer_mapping(projection, settings, NULL).eye;
    float steps = projection->scale[tecs_space_of(settings)] * STEPS_IN_PIXEL;
    uint32_t rank = settings->sort_mode == TECS_SORT_ISOMETRIC
                        ? centred((key->z - eye.x - eye.y) * steps, PLANE_BITS + FINE_BITS)
                        : rank_in_layer(key->z, (key->major - eye.y) * steps);
    const uint32_t below_one = 0x3f7fffff;
    uint32_t bits = below_one - ((uint32_t)key->layer << (PLANE_BITS + FINE_BITS) | rank);
    float depth;
    memcpy(&depth, &bits, sizeof depth);
    return depth;
}

static GLuint attached_texture(GLenum attachment)
{
    GLint type, name = 0;
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE,
                                          &type);
    if (type == GL_TEXTURE)
        glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME,
                                              &name);
    return (GLuint)name;
}

uint32_t tecs_gfx_bound_framebuffer(void)
{
    GLint framebuffer;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    return (uint32_t)framebuffer;
}

static bool adopt_textures(tecs_host_canvas *canvas)
{
    canvas->nearest = 1;
    return (tecs_gfx_bound_framebuffer() && (canvas->lit = attached_texture(GL_COLOR_ATTACHMENT0)) &&
            (canvas->normal = attached_texture(GL_COLOR_ATTACHMENT1)) &&
            (canvas->unlit = attached_texture(GL_COLOR_ATTACHMENT2)) &&
            (canvas->depth = attached_texture(GL_DEPTH_ATTACHMENT))) ||
           tecs_fail("tecs_gfx_place: the bound framebuffer needs three colour textures and a depth texture");
}

void tecs_gfx_forget_canvas(tecs_world *world)
{
    tecs_gfx *gfx = tecs_gfx_of(world, __func__);
    if (gfx && gfx->renderer)
        gfx->renderer->canvas.dividers.count = 0;
}

bool tecs_gfx_place(tecs_world *world, int layer, float z, float x, float bottom_y)
{
    tecs_gfx *gfx = tecs_gfx_of(world, __func__);
    if (!gfx)
        return false;
    if (gfx->target.no_context)
        return tecs_report(world, "tecs_gfx_place: this world has no target");
    if (!gfx->renderer) {
        tecs_gl_state state;
        tecs_gl_state_save(&state);
        if (!tecs_renderer_enter(gfx))
            return false;
        tecs_gl_state_restore(&state);
    }
    tecs_host_canvas *canvas = &gfx->renderer->canvas;
    tecs_instance_builder builder = {.scene = &gfx->renderer->scene};
    tecs_projection projection = tecs_camera_projection(gfx);
    tecs_instance_builder_configure(&builder, &gfx->config, &projection);
    tecs_divider divider = {.key = tecs_sort_key_of(&builder.settings, layer, x, bottom_y, z)};
    divider.depth = depth_of(gfx, &projection, layer, &divider.key);
    if ((!canvas->dividers.count && !adopt_textures(canvas)) || !ARRAY_PUSH(canvas->dividers, divider))
        return tecs_asset_report(world);
    canvas->nearest = smaller(canvas->nearest, divider.depth);
    glDepthRange(divider.depth, divider.depth);
    return true;
}

static bool lay_canvas(tecs_renderer *renderer, const tecs_pass *pass)
{
    const tecs_host_canvas *canvas = &renderer->canvas;
    if (!tecs_program_use(&renderer->programs, SHADER_CANVAS, pass->features & FEATURE_GBUFFER, 0))
        return false;
    tecs_gpu_texture_bind(&renderer->device, SAMPLER_COLOR, canvas->lit, false);
    tecs_gpu_texture_bind(&renderer->device, SAMPLER_NORMAL, canvas->normal, false);
    tecs_gpu_texture_bind(&renderer->device, SAMPLER_UNLIT, canvas->unlit, false);
    tecs_gpu_blend(GL_FUNC_ADD, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    tecs_gpu_draw_quads(0, 1);
    return true;
}

static void paint_by_depth(tecs_renderer *renderer, tecs_pass pass, GLenum test, uint32_t first, uint32_t end)
{
    pass.by_depth = true;
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(test);
    tecs_paint(renderer, &renderer->view, &pass, first, end);
    glDisable(GL_DEPTH_TEST);
    glDepthRange(0, 1);
}

// The batches that lie among the dividers are drawn twice: where they are behind the host's pixels, and everywhere
// else.
bool tecs_paint_with_canvas(tecs_renderer *renderer, tecs_pass pass, uint32_t end)
{
    const tecs_batch *batches = renderer->view.draw_list.batches.at;
    uint32_t among = 0, before = end;
    while (among < end && batches[among].depth == 1)
        among++;
    while (before > among && batches[before - 1].depth <= renderer->canvas.nearest)
        before--;
    tecs_paint(renderer, &renderer->view, &pass, 0, among);
    paint_by_depth(renderer, pass, GL_GREATER, among, before);
    if (!lay_canvas(renderer, &pass))
        return false;
    paint_by_depth(renderer, pass, GL_LEQUAL, among, before);
    tecs_paint(renderer, &renderer->view, &pass, before, end);
    return true;
}
