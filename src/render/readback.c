// Reads pixels back from the GPU: screenshots, and pictures of any size.
#include "render/renderer.h"

#include "assets/png.h"
#include "base/buffer.h"

#include <string.h>

enum {
    // A large picture is drawn in parts of this size.
    PART_WIDTH = 4096,
    PART_HEIGHT = 512,

    VECTOR_PIXELS = 16, // a fixed count, so that the compiler vectorises the conversion
    PIXELS_PER_THREAD = 1 << 18,
};

static const int64_t MOST_PIXELS = 1LL << 30;

static bool check_size(int width, int height)
{
    return (width > 0 && height > 0 && (int64_t)width * height <= MOST_PIXELS) ||
           tecs_fail("a picture of %dx%d cannot be made: it needs from 1 to %lld pixels", width, height,
                     (long long)MOST_PIXELS);
}

static bool make_room(tecs_buffer *pixels, int width, int height)
{
    pixels->size = 0;
    return check_size(width, height) && tecs_buffer_extend(pixels, (size_t)width * (size_t)height * 4);
}

// ---- From what the device gives to RGBA with straight alpha ----

typedef struct conversion {
    uint32_t *pixels;
    uint32_t least_alpha; // shifted to alpha's byte
    int red_shift;        // where red lies in what the device gave: 16 or 0
} conversion;

static inline __attribute__((always_inline)) void convert_run(uint32_t *pixels, size_t count, uint32_t least_alpha,
                                                              int red_shift)
{
    uint32_t translucent = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel = pixels[i] | least_alpha, alpha = pixel >> 24;
        pixels[i] = ((pixel & 0xff00ff00) | (pixel >> red_shift & 255) | (pixel >> (16 - red_shift) & 255) << 16) &
                    -(uint32_t)(alpha != 0);
        translucent |= (alpha + 1) & 254;
    }
    for (uint8_t *pixel = (uint8_t *)pixels; translucent && pixel < (uint8_t *)(pixels + count); pixel += 4)
        for (unsigned i = 0, alpha = pixel[3]; i < 3 && alpha % UINT8_MAX; i++)
            pixel[i] = (uint8_t)smaller_int((int)((pixel[i] * 255U + alpha / 2) / alpha), UINT8_MAX);
}

static bool convert_part(size_t first, size_t end, void *user)
{
    const conversion c = *(const conversion *)user;
    for (; end - first >= VECTOR_PIXELS; first += VECTOR_PIXELS)
        convert_run(c.pixels + first, VECTOR_PIXELS, c.least_alpha, c.red_shift);
    convert_run(c.pixels + first, end - first, c.least_alpha, c.red_shift);
    return true;
}

static void unpremultiply(const tecs_device *device, uint8_t *pixels, size_t count, bool opaque)
{
    conversion job = {(uint32_t *)pixels, opaque ? 0xff000000 : 0, device->reads_bgra ? 16 : 0};
    tecs_parallel(count, PIXELS_PER_THREAD, convert_part, &job);
}

// ---- What has been drawn ----

static void flip_rows(uint8_t *pixels, size_t row_size, size_t height)
{
    for (uint8_t *top = pixels, *bottom = pixels + (height - 1) * row_size; top < bottom; bottom -= row_size) {
        for (size_t i = 0; i < row_size; i++, top++) {
            uint8_t byte = *top;
            *top = bottom[i];
            bottom[i] = byte;
        }
    }
}

static tecs_renderer *enter(tecs_gfx *gfx, const char *caller)
{
    if (gfx->target.no_context)
        tecs_report(gfx->world, "%s: this world has no target", caller);
    return tecs_renderer_enter(gfx);
}

static bool read_target(tecs_renderer *renderer, uint8_t *pixels)
{
    tecs_pass pass = tecs_begin_target_pass(&renderer->context, tecs_aim_overlay(renderer), 0);
    return tecs_gpu_read_pixels(renderer->device, pass.width, pass.height, pass.width, pixels);
}

bool tecs_gfx_read_pixels(tecs_world *world, tecs_buffer *pixels)
{
    tecs_gfx *gfx = tecs_gfx_of(world, __func__);
    if (!gfx)
        return false;
    if (gfx->skipping)
        return tecs_report(world, "%s: this frame is skipped, so there is no picture", __func__);
    const tecs_target *target = &gfx->target;
    if (!make_room(pixels, target->width, target->height))
        return tecs_asset_report(world);
    tecs_gfx_draw_on_top(gfx);
    tecs_renderer *renderer = enter(gfx, __func__);
    if (!renderer)
        return false;
    bool ok = read_target(renderer, pixels->data);
    tecs_renderer_leave(renderer);
    if (!ok)
        return tecs_asset_report(world);
    if (!target->top_down)
        flip_rows(pixels->data, (size_t)target->width * 4, (size_t)target->height);
    unpremultiply(renderer->device, pixels->data, pixels->size / 4, !target->transparent);
    return true;
}

bool tecs_gfx_screenshot(tecs_world *world, const char *png_path)
{
    tecs_gfx *gfx = tecs_gfx_of(world, __func__);
    tecs_buffer pixels = {0};
    bool ok =
        gfx && tecs_gfx_read_pixels(world, &pixels) &&
        (tecs_png_write(png_path, pixels.data, gfx->target.width, gfx->target.height) || tecs_asset_report(world));
    tecs_buffer_free(&pixels);
    return ok;
}

// ---- Pictures of any size ----

// All parts have the same eye, so that they round alike.
static tecs_projection projection_of_part(const tecs_picture *picture, const tecs_gpu_texture *part, int left, int top)
{
    float scale = (float)picture->scale;
    tecs_projection projection = {.width = part->width,
                                  .height = part->height,
                                  .target_width = part->width,
                                  .target_height = part->height,
                                  .scale = {scale, scale, scale}};
    tecs_vec2 eye = {(float)picture->x, (float)picture->y};
    for (int space = 0; space < SPACE_COUNT; space++)
        projection.to_scene[space] = projection.to_target[space] =
            (tecs_mapping){.axes = axes_of(0, scale, scale), .centre = {(float)-left, (float)-top}};
    projection.to_scene[TECS_SPACE_WORLD].eye = eye;
    projection.to_scene[TECS_SPACE_WORLD].centre = (tecs_vec2){(float)((eye.x - picture->x) * picture->scale - left),
                                                               (float)((eye.y - picture->y) * picture->scale - top)};
    return projection;
}

// With a `png`, each band goes there, and `pixels` need only hold one.
static bool draw_parts(tecs_renderer *renderer, const tecs_picture *picture, uint8_t *pixels, tecs_png *png)
{
    tecs_gpu_texture *part = &renderer->picture_part;
    int widest = smaller_int(PART_WIDTH, renderer->device->largest_texture);
    if (!tecs_gpu_texture_fit(renderer->device, part, GPU_RGBA8, smaller_int(picture->width, widest),
                              smaller_int(picture->height, PART_HEIGHT)))
        return false;
    for (int top = 0; top < picture->height; top += part->height) {
        uint8_t *rows = pixels + (png ? 0 : (size_t)top * (size_t)picture->width * 4);
        int height = smaller_int(part->height, picture->height - top);
        for (int left = 0; left < picture->width; left += part->width) {
            tecs_projection projection = projection_of_part(picture, part, left, top);
            int width = smaller_int(part->width, picture->width - left);
            if (!tecs_draw_unlit(renderer, &projection, part) ||
                !tecs_gpu_read_pixels(renderer->device, width, height, picture->width, rows + (size_t)left * 4))
                return false;
        }
        unpremultiply(renderer->device, rows, (size_t)picture->width * (size_t)height, false);
        if (png && !tecs_png_add_rows(png, rows, height))
            return false;
    }
    return true;
}

static bool draw_picture(tecs_world *world, const tecs_picture *picture, tecs_buffer *pixels, tecs_png *png,
                         const char *caller)
{
    tecs_gfx *gfx = tecs_gfx_of(world, caller);
    if (!gfx)
        return false;
    if (!(picture->scale > 0) || !isfinite(picture->x + picture->y + picture->scale))
        return tecs_report(world, "%s: needs a finite position, and a scale above 0", caller);
    if (!check_size(picture->width, picture->height) ||
        !make_room(pixels, picture->width, png ? smaller_int(picture->height, PART_HEIGHT) : picture->height))
        return tecs_asset_report(world);
    tecs_renderer *renderer = enter(gfx, caller);
    if (!renderer)
        return false;
    size_t errors = tecs_stats(world).errors;
    tecs_gfx_consume_dirty_tags(gfx);
    bool ok = draw_parts(renderer, picture, pixels->data, png) || tecs_asset_report(world);
    tecs_renderer_leave(renderer);
    return ok && tecs_stats(world).errors == errors;
}

bool tecs_gfx_picture(tecs_world *world, const tecs_picture *picture, tecs_buffer *pixels)
{
    return draw_picture(world, picture, pixels, NULL, __func__);
}

bool tecs_gfx_save_picture(tecs_world *world, const tecs_picture *picture, const char *png_path)
{
    tecs_buffer band = {0};
    tecs_png png = {.width = picture->width, .height = picture->height};
    bool saved = draw_picture(world, picture, &band, &png, __func__) &&
                 (tecs_png_save(&png, png_path) || tecs_asset_report(world));
    tecs_png_free(&png);
    tecs_buffer_free(&band);
    return saved;
}
