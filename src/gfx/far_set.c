#include "gfx/far_set.h"

tecs_far_test tecs_far_test_of(const tecs_describer *describer)
{
    tecs_bounds reach = describer->scene->reach;
    tecs_far_test test = {.eye = describer->scene->eye,
                          .middle = {(reach.left + reach.right) / 2, (reach.top + reach.bottom) / 2},
                          .half_size = {(reach.right - reach.left) / 2, (reach.bottom - reach.top) / 2}};
    for (int number = 0; number <= TECS_LAYERS; number++) {
        const struct tecs_layer_setting *layer = &describer->setting.layers[tecs_layer_number(number)];
        if (layer->space == TECS_SPACE_WORLD && layer->parallax.x == 1 && layer->parallax.y == 1)
            test.layers |= 1U << number;
    }
    return test;
}

float tecs_extent_of_chain(const tecs_scene *scene, uint32_t chain)
{
    float squared = 0;
    for (uint32_t id = chain; id; id = scene->pieces.at[id].next) {
        const tecs_outline *outline = &scene->outlines.at[id];
        tecs_vec2 parallax = scene->places.at[id].parallax;
        if (outline->box.right == INFINITY || parallax.x != 1 || parallax.y != 1)
            return NOT_FAR;
        tecs_bounds box = bounds_mapped(outline->box, outline->axes, outline->corner);
        tecs_vec2 corner = {larger(-box.left, box.right), larger(-box.top, box.bottom)};
        squared = larger(corner.x * corner.x + corner.y * corner.y, squared);
    }
    return sqrtf(squared);
}

bool tecs_can_estimate_extents(const tecs_look *look)
{
    return !look->chunk && !look->text && !look->repeat && !look->parallax && !look->material;
}

// Its image is made ready, and its traits known, so that nothing is loaded or compiled when it comes near.
static bool measure_sprite(tecs_scene *scene, const Sprite *sprite, float *span)
{
    const tecs_resident *resident = tecs_atlas_image(scene->atlas, sprite->image);
    if (!resident)
        return false;
    scene->traits |= resident->traits;
    float width = sprite->width ? (float)sprite->width : (float)resident->patch.width - (float)sprite->x;
    float height = sprite->height ? (float)sprite->height : (float)resident->patch.height - (float)sprite->y;
    *span = larger(width, 1) + larger(height, 1);
    return true;
}

bool tecs_estimate_extent(tecs_scene *scene, const tecs_look *look, size_t row, float *extent)
{
    float span = 0; // a width plus a height
    if (look->sprite && !measure_sprite(scene, &look->sprite[row], &span))
        return false;
    if (look->rectangle)
        span = larger(look->rectangle[row].width + look->rectangle[row].height, span);
    if (look->circle)
        span = larger(4 * look->circle[row].radius, span);
    float off_centre = look->pivot ? larger(fabsf(look->pivot[row].x - 0.5F), fabsf(look->pivot[row].y - 0.5F)) : 0;
    *extent = span * (0.5F + off_centre);
    if (look->line) {
        const Line *line = &look->line[row];
        *extent += larger(fabsf(line->x1) + fabsf(line->y1), fabsf(line->x2) + fabsf(line->y2)) + fabsf(line->width);
    }
    scene->traits |= (look->unlit ? TRAIT_UNLIT : 0) | (look->occluder ? TRAIT_OCCLUDER : 0);
    return true;
}
