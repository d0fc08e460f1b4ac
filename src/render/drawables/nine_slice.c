// Nine-slice sprites: a quad for each corner and each edge, and one for the centre.
#include "render/drawables/sprite.h"

// Where the sprite is cut along one axis, from its start to its end.
typedef struct cuts {
    int texels[4];
    float units[4];
} cuts;

static cuts cut_axis(int texels, float length, int before, int after)
{
    before = smaller_int(larger_int(before, 0), texels);
    after = smaller_int(larger_int(after, 0), texels - before);
    float borders = (float)(before + after), shrink = length < borders ? length / borders : 1;
    cuts result = {{0, before, texels - after, texels},
                   {0, (float)before * shrink, length - (float)after * shrink, length}};
    // Borders that meet leave no centre to stretch, so the texel at the seam fills the gap.
    if (before + after == texels && length > borders) {
        int side = before ? 1 : 2, step = before ? -1 : 1;
        result.texels[side] += step;
        result.units[side] += (float)step;
    }
    return result;
}

static tecs_vec2 direction_of(tecs_vec2 side, float length)
{
    return (tecs_vec2){side.x / length, side.y / length};
}

bool tecs_emit_nine_slice(tecs_instance_writer *writer, const tecs_instance_desc *whole,
                          const tecs_sprite_region *region)
{
    const NineSlice *slice = writer->drawable->components->nine_slice;
    const tecs_instance_geometry *quad = &whole->geometry;
    tecs_vec2 size = {fabsf(quad->axes.x.x + quad->axes.x.y), fabsf(quad->axes.y.x + quad->axes.y.y)}; // it is upright
    tecs_axes flips = {direction_of(quad->axes.x, size.x), direction_of(quad->axes.y, size.y)};
    cuts across = cut_axis(region->rect.width, size.x, slice->left, slice->right);
    cuts down = cut_axis(region->rect.height, size.y, slice->top, slice->bottom);

    for (int piece = 0; piece < 9; piece++) {
        int column = piece % 3, row = piece / 3;
        tecs_vec2 drawn = {across.units[column + 1] - across.units[column], down.units[row + 1] - down.units[row]};
        tecs_atlas_rect rect = {region->rect.x + across.texels[column], region->rect.y + down.texels[row],
                                across.texels[column + 1] - across.texels[column],
                                down.texels[row + 1] - down.texels[row], region->rect.page};
        if (!(drawn.x > 0 && drawn.y > 0))
            continue;
        tecs_instance_desc desc = *whole;
        desc_anchor_at_box(&desc, writer->drawable->components, bounds_mapped(quad->box, quad->axes, quad->corner));
        tecs_vec2 offset = axes_apply(flips, across.units[column], down.units[row]);
        desc.geometry.corner = (tecs_vec2){quad->corner.x + offset.x, quad->corner.y + offset.y};
        desc.geometry.axes = axes_product(flips, axes_of(0, drawn.x, drawn.y));
        desc.style.flags |= STYLE_SLICED;
        desc_set_source(&desc, rect);
        if (slice->tiled && (column == 1 || row == 1))
            desc_set_wrapping(&desc, TECS_REPEAT, 0, 0, column == 1 ? drawn.x : (float)rect.width,
                              row == 1 ? drawn.y : (float)rect.height);
        if (!tecs_emit_instance(writer, &desc))
            return false;
    }
    return true;
}
