// Places a corner of the upright box around a turned sprite or a shape. See src/render/passes/boxes.h.

struct Box {
    vec2 first, size; // in whole pixels
};

// The pixels of the target whose centres lie within `reach` of `middle`.
Box box_around(vec2 middle, vec2 reach)
{
    vec2 first = clamp(floor(middle - reach + 0.5), vec2(0), view_target.xy);
    return Box(first, clamp(ceil(middle + reach - 0.5), first, view_target.xy) - first);
}

// llvmpipe sees a rectangle only where the corners' values lie exactly in a plane. Sums of these are never rounded.
vec2 on_grid(vec2 uv)
{
    return round(uv * 4194304.0) / 4194304.0;
}

// This corner's value of a texture coordinate that is `uv` at `pixel`, and changes by `steps` with each pixel.
vec2 at_corner(Box box, vec2 pixel, vec2 uv, mat2 steps)
{
    return on_grid(uv + steps * (box.first - pixel)) +
           mat2(on_grid(steps[0] * box.size.x), on_grid(steps[1] * box.size.y)) * corner_of_vertex();
}

mat2 scaling(vec2 factors)
{
    return mat2(factors.x, 0, 0, factors.y);
}

#if SHAPES
// A pixel's coverage is the product of two texels of the masks; src/render/scene/shape_masks.h has their layout.
out vec4 mask_uvs;

// A rectangle's coverage is that across it times that down it. Each is looked up in the row for the nearest width.
Box place_rectangle(vec2 middle, mat2 sides, vec2 lengths)
{
    vec2 rows = round(2.0 * abs(determinant(sides)) / lengths.yx), widths = rows * 0.5;
    vec2 grown = 0.5 + 0.5 / widths;
    Box box = box_around(middle, abs(sides[0]) * grown.x + abs(sides[1]) * grown.y);
    vec2 texels = widths * float(PROFILE_STEPS), centres = (texels + float(PROFILE_STEPS + 1)) * 0.5;
    vec2 along = at_corner(box, middle, centres * page_texel.x, scaling(texels * page_texel.x) * inverse(sides));
    mask_uvs = vec4(along, (rows + 0.5) * page_texel.y).xzyw;
    return box;
}

// The picture for the nearest diameter is stretched to fit.
Box place_disc(vec2 middle, float diameter)
{
    int number = int(round(log2(diameter) * float(DISCS_IN_OCTAVE)));
    float side = float(SMALLEST_DISC_SIDE << number / DISCS_IN_OCTAVE);
    float pictured = exp2(float(number) / float(DISCS_IN_OCTAVE));
    float span = (pictured + 1.0) * diameter / pictured;
    Box box = box_around(middle, vec2(span * 0.5));
    vec2 centre = vec2(number % DISCS_IN_OCTAVE, 1) * side + vec2(0, PROFILES) + side * 0.5;
    mask_uvs.xy = vec2(0.5, (float(PROFILES) - 0.5) * page_texel.y); // within the widest profile, which is white
    mask_uvs.zw = at_corner(box, middle, centre * page_texel.xy, scaling((side - 2.0) / span * page_texel.xy));
    return box;
}

void place_in_box(Quad quad, uint id, mat2 sides, vec2 lengths, vec2 size, uint flags)
{
    vec2 middle = pixel_at(quad, vec2(0.5));
    bool round_corners = uintBitsToFloat(style_of(id, STYLE_MEASURES).w) > 0.0;
    Box box = round_corners ? place_disc(middle, lengths.x) : place_rectangle(middle, sides, lengths);
    gl_Position = position_of(box.first + box.size * corner_of_vertex());
}
#else
uniform BUFFER padded_buffer; // by instance: where the copy of its sprite lies

// A turned sprite is drawn larger by a 256th of a texel all round, so that rounding opens no gap between neighbours.
void place_in_box(Quad quad, uint id, mat2 sides, vec2 lengths, vec2 size, uint flags)
{
    vec2 position = halves(FETCH(padded_buffer, int(id >> 8)).x);
    if (is_upright(sides, lengths)) {
        place_corner(quad, sides, lengths, position, size, flags);
        return;
    }
    vec2 middle = pixel_at(quad, vec2(0.5)), grown = 1.0 + 1.0 / 128.0 / size;
    Box box = box_around(middle, (abs(sides[0]) * grown.x + abs(sides[1]) * grown.y) * 0.5);
    mat2 steps = scaling(size / grown * page_texel.xy) * inverse(sides);
    page_uv = at_corner(box, middle, (position + size * 0.5) * page_texel.xy, steps);
    gl_Position = position_of(box.first + box.size * corner_of_vertex());
}
#endif
