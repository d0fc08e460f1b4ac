// Places one corner of a drawable's quad, and hands its fragments what they need.

uniform BUFFER item_buffer; // the quads that culling has left
uniform sampler2D height_map;
uniform vec4 view_axes;
uniform vec4 view_target; // its size, and 1 if it is top down or else -1
uniform vec4 page_texel;  // the size of a texel
uniform vec4 ambient_light;
uniform vec4 pass_options; // the blend mode

invariant gl_Position; // neighbours may be drawn by different variants, and must meet

// llvmpipe fills a quad much faster if none of its outputs is flat. So a constant is flat only if it must be exact, or
// if the pass is lit and so has no such quick path.
#if DETAILED
noperspective out vec2 in_quad;        // in the quad's unit square
noperspective out vec2 flags_and_grid; // each plus a half, so that no rounding changes them
noperspective out vec4 region, measures;
#elif BOXED && SHAPES
vec2 page_uv;
#else
out vec2 page_uv;
#if UNLIT
flat out float unlit;
#endif
#endif
#if TINTED
noperspective out vec4 tint;
#endif
#if BRIGHT
noperspective out vec2 whitening;
#endif
#if NORMALS
flat out vec4 directions; // of the image's right and down on the screen
#endif
#if MASK
flat out float occluder;
#endif
#if MATERIAL
out vec2 surface_world;
EXACT out vec4 surface_params;
#endif
#if EXTENDED
uniform BUFFER extension_buffer;
noperspective out vec4 clip_margins; // how far within each edge of the clip the pixel lies
noperspective out vec4 arc;

// The texels of a tecs_instance_extension.
const int EXTENSION_CLIP = 0, EXTENSION_CORNERS = 1, EXTENSION_COLORS = 5;

uvec4 extension_of(uint number, int part)
{
    return FETCH(extension_buffer, int(number - 1u) * 6 + part);
}
#endif

vec2 halves(uint word)
{
    return vec2(ivec2(word & 0xffffu, word >> 16));
}

vec2 corner_of_vertex()
{
    return vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
}

// Stretches the unit square over as many repetitions as the target shows.
vec2 stretched(vec2 t, vec2 first_pixel, mat2 sides, uint flags)
{
    mat2 back = inverse(sides);
    vec2 middle = back * (view_target.xy * 0.5 - first_pixel);
    vec2 reach = (abs(back[0]) * view_target.x + abs(back[1]) * view_target.y) * 0.5;
    vec2 wide = mix(floor(middle - reach), ceil(middle + reach), t);
    return mix(t, wide, bvec2(has(flags, STYLE_ENDLESS_X), has(flags, STYLE_ENDLESS_Y)));
}

vec2 pixel_at(Quad quad, vec2 t)
{
    return mat2(view_axes) * from_eye(quad, t) + view_eye.zw;
}

vec2 rounded(vec2 pixel)
{
    return floor(pixel + (0.5 + BIAS));
}

// How far the texture coordinate follows a corner that is rounded to a whole pixel. The shift is limited, so that no
// pixel's centre comes near the edge of the image's region.
vec2 texture_shift(vec2 pixel, vec2 magnification)
{
    float most = 0.5 - clamp(max(magnification.x, magnification.y) / 256.0, 1.0 / 64.0, 0.5);
    return clamp(rounded(pixel) - pixel, -most, most);
}

vec4 position_of(vec2 pixel)
{
    return vec4((pixel * 2.0 - view_target.xy) / view_target.xy * vec2(1, view_target.z), 0, 1);
}

bool is_upright(mat2 sides, vec2 lengths)
{
    vec2 slant = abs(vec2(sides[0].x * sides[0].y, sides[1].x * sides[1].y)) / (lengths * lengths);
    return max(slant.x, slant.y) < 1e-5;
}

// An upright quad is rounded to whole pixels, and cropped to the target so that it stays a rectangle. A rotated one is
// rounded to sixteenths of a pixel, which every rasterizer can hold, and its texture coordinates are inset a little.
// Both keep the neighbouring texels of the atlas from bleeding in.
void place_corner(Quad quad, mat2 sides, vec2 lengths, vec2 position, vec2 size, uint flags)
{
    vec2 t = corner_of_vertex();
#if WRAPPED
    t = stretched(t, pixel_at(quad, vec2(0)), sides, flags);
#endif
    bool shape = SHAPES == 1 && has(flags, STYLE_SHAPE);
    if (shape)
        t += (t * 2.0 - 1.0) / lengths; // a pixel of room for antialiasing

    bool exact = DISTANT == 1 || shape || (SMOOTH == 1 && has(flags, STYLE_SMOOTH));
    bool upright = !exact && is_upright(sides, lengths);
    vec2 pixel = pixel_at(quad, t), cropped = clamp(rounded(pixel), vec2(0), view_target.xy);
    gl_Position = position_of(upright ? cropped : exact ? pixel : round(pixel * 16.0) / 16.0);

    vec2 shift = cropped - rounded(pixel) + texture_shift(pixel, lengths / max(size, 1.0));
    vec2 shifted = upright ? t + (shift * sides / lengths - BIAS) / lengths : t;
#if DETAILED
    in_quad = shifted;
#else
    vec2 inset = upright ? vec2(0) : min(max(size / lengths, 1.0) / 64.0, size * 0.5);
    page_uv = (position + shifted * size + (1.0 - t * 2.0) * inset) * page_texel.xy;
#endif
#if MATERIAL
    surface_world = from_eye(quad, shifted) + view_eye.xy;
#endif
}

#if EXTENDED
// Places the corner anew, and returns its colour. Neighbouring quads give a common corner the same numbers, so they meet.
vec4 place_free_corner(Quad quad, uint extension, float bias)
{
    int index = gl_VertexID & 3;
    vec4 corner = uintBitsToFloat(extension_of(extension, EXTENSION_CORNERS + index));
    vec2 point = quad.origin + quad.axes * corner.xy - quad.eye;
    gl_Position = position_of(mat2(view_axes) * point + view_eye.zw + bias);
#if DETAILED
    in_quad = corner.zw;
#endif
#if MATERIAL
    surface_world = point + view_eye.xy;
#endif
    vec4 color = vec4(uvec4(extension_of(extension, EXTENSION_COLORS)[index]) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
    return vec4(color.rgb * color.a, color.a);
}

// They are measured from where the corner has ended up, after rounding and cropping.
vec4 margins_within(vec4 clip, vec2 eye)
{
    vec2 pixel = (gl_Position.xy * vec2(1, view_target.z) + 1.0) * 0.5 * view_target.xy;
    vec2 point = inverse(mat2(view_axes)) * (pixel - BIAS - view_eye.zw);
    return vec4(point - (clip.xy - eye), (clip.zw - eye) - point);
}
#endif

// In boxed_vertex.glsl.
void place_in_box(Quad quad, uint id, mat2 sides, vec2 lengths, vec2 size, uint flags);

void main()
{
    uint id = FETCH(item_buffer, gl_VertexID >> 2).x;
    Quad quad = quad_of(id, DISTANT == 1);
    uvec4 source = style_of(id, STYLE_SOURCE), extra = style_of(id, STYLE_FLAGS);
    uint flags = extra.x;
    mat2 sides = mat2(view_axes) * quad.axes * quad.sides;
    vec2 lengths = max(vec2(length(sides[0]), length(sides[1])), 1e-9);
    vec2 position = quad.tile ? tile_position(quad.cell) : halves(source.x), size = halves(source.y);
#if BOXED
    place_in_box(quad, id, sides, lengths, size, flags);
#else
    place_corner(quad, sides, lengths, position, size, flags);
#endif

#if DETAILED
    region = vec4(position, size);
    measures = uintBitsToFloat(style_of(id, STYLE_MEASURES));
    flags_and_grid = vec2(flags, source.x) + 0.5;
#elif UNLIT
    unlit = float(has(flags, STYLE_UNLIT));
#endif
#if TINTED
    tint = vec4(halves(source.z), halves(source.w)) / 4096.0;
    tint.rgb *= tint.a * (LIGHTS == 1 && !has(flags, STYLE_UNLIT) ? to_srgb(ambient_light.rgb) : vec3(1));
    // Among normal quads, an additive one has its colour and no alpha.
    float covers = float(!has(flags, STYLE_ADDITIVE) || pass_options.x != 0.0);
#if BRIGHT
    whitening = vec2(has(flags, STYLE_TILED_TINT), covers);
#else
    tint.a *= covers;
#endif
#endif
#if EXTENDED
    float bias = has(flags, STYLE_ROUGH) ? BIAS : 0.0; // a soft edge has no ties to break
    vec4 corner_color = has(flags, STYLE_FREEFORM) ? place_free_corner(quad, extra.w, bias) : vec4(1);
#if TINTED
    tint *= corner_color;
#endif
    clip_margins = has(flags, STYLE_CLIPPED)
                       ? margins_within(uintBitsToFloat(extension_of(extra.w, EXTENSION_CLIP)), quad.eye)
                       : vec4(1);
    arc = uintBitsToFloat(style_of(id, STYLE_TILE));
#endif
#if NORMALS
    directions = vec4(sides[0] / lengths.x, sides[1] / lengths.y);
#endif
#if MASK
    float tile_height = quad.tile ? textureLod(height_map, (position + 0.5) * page_texel.xy, 0.0).r : 0.0;
    occluder = max(uintBitsToFloat(extra.y), tile_height);
    if (occluder == 0.0 && DISTANT == 0)
        gl_Position = vec4(2, 2, 2, 1);
#endif
#if MATERIAL
    surface_params = uintBitsToFloat(style_of(id, STYLE_PARAMS));
#endif
}
