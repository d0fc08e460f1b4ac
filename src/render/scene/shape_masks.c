// Painting the masks of shapes.
#include "render/scene/shape_masks.h"

#include "base/geometry.h"
#include "base/memory.h"

static uint32_t white_of(float coverage)
{
    return (uint32_t)(clamped(coverage, 0, 1) * UINT8_MAX + 0.5F) * 0x01010101U;
}

// The first texel's centre lies half a pixel outside the bar, so a bar on whole pixels has sharp edges.
static void paint_profile(uint32_t *texels, int number)
{
    const int last = number * PROFILE_STEPS / 2 + PROFILE_STEPS;
    for (int x = 0; x <= last; x++)
        texels[number * SHAPE_MASKS_WIDTH + x] = white_of((float)smaller_int(x, last - x) / PROFILE_STEPS);
}

static void paint_disc(uint32_t *texels, int number)
{
    const int side = SMALLEST_DISC_SIDE << number / DISCS_IN_OCTAVE;
    const int left = number % DISCS_IN_OCTAVE * side, top = PROFILES + side;
    const float reach = (exp2f((float)number / DISCS_IN_OCTAVE) + 1) / 2,
                pixels_to_texel = 2 * reach / (float)(side - 2);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            float across = (float)x - (float)(side - 1) / 2, down = (float)y - (float)(side - 1) / 2;
            texels[(top + y) * SHAPE_MASKS_WIDTH + left + x] =
                white_of(reach - sqrtf(across * across + down * down) * pixels_to_texel);
        }
    }
}

bool tecs_paint_shape_masks(tecs_atlas *atlas)
{
    if (atlas->shape_masks.format)
        return true;
    uint32_t *texels = tecs_calloc((size_t)SHAPE_MASKS_WIDTH * SHAPE_MASKS_HEIGHT, sizeof *texels);
    if (!texels)
        return tecs_out_of_memory(NULL);
    for (int number = 0; number < PROFILES; number++)
        paint_profile(texels, number);
    for (int number = 0; number < DISCS; number++)
        paint_disc(texels, number);
    bool ok =
        tecs_gpu_texture_fit(atlas->device, &atlas->shape_masks, GPU_RGBA8, SHAPE_MASKS_WIDTH, SHAPE_MASKS_HEIGHT);
    if (ok)
        tecs_gpu_texture_write(&atlas->shape_masks, (tecs_rect){0, 0, SHAPE_MASKS_WIDTH, SHAPE_MASKS_HEIGHT}, texels);
    tecs_free(texels);
    return ok;
}
