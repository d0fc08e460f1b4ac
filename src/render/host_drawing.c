// Orders a host's own drawing among the drawables. The host draws in any order, so each of its calls gets a depth that
// agrees with the order of drawables. The call is also sorted among those as a divider, and a batch takes the depth of
// the divider behind it. passes/canvas.c then merges the two by that depth.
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

uint32_t tecs_gfx_bound_framebuffer(void)
{
    return tecs_gpu_host_framebuffer();
}

static bool adopt_textures(tecs_host_canvas *canvas)
{
    canvas->nearest = 1;
    return tecs_gpu_host_attachments(canvas->colors, CANVAS_COLORS, &canvas->depth) ||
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
    if (!tecs_renderer_of(gfx))
        return false;
    tecs_host_canvas *canvas = &gfx->renderer->canvas;
    tecs_projection projection = tecs_camera_projection(gfx);
    tecs_divider divider = {.key = tecs_sort_key_of(&gfx->config, layer, x, bottom_y, z)};
    divider.depth = depth_of(gfx, &projection, layer, &divider.key);
    if ((!canvas->dividers.count && !adopt_textures(canvas)) || !ARRAY_PUSH(canvas->dividers, divider))
        return tecs_asset_report(world);
    canvas->nearest = smaller(canvas->nearest, divider.depth);
    tecs_gpu_set_depth_range(gfx->renderer->device, divider.depth, divider.depth);
    return true;
}
