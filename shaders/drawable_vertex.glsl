uniform usamplerBuffer item_buffer; // the quads that culling has left
uniform sampler2D height_map;
uniform vec4 view_axes;
uniform vec4 view_target; // its width and height, and 1 if its first row is the top one or else -1
uniform vec4 page;        // the size of a texel
uniform vec4 ambient_light;

#if DETAILED
out vec2 spot; // in the quad's unit square
flat out vec4 region, measures;
flat out uvec2 flags_and_grid;
#else
out vec2 page_uv;
#if UNLIT
flat out float unlit;
#endif
#endif
#if TINTED
flat out vec4 tint;
#endif
#if NORMALS
flat out vec4 directions; // of the image's right and down on the screen
#endif
#if MASK
flat out float occluder;
#endif
#if MATERIAL
out vec2 world;
flat out vec4 params;
#endif

vec2 halves(uint word)
{
    return vec2(ivec2(word & 0xffffu, word >> 16));
}

// Stretches the unit square over as many repetitions as the target shows.
vec2 stretched(vec2 t, vec2 first_pixel, mat2 sides, uint flags)
{
    mat2 back = inverse(sides);
    vec2 middle = back * (view_target.xy * 0.5 - first_pixel);
    vec2 reach = (abs(back[0]) * view_target.x + abs(back[1]) * view_target.y) * 0.5;
    vec2 wide = mix(floor(middle - reach), ceil(middle + reach), t);
    return mix(t, wide, bvec2(has(flags, FORM_ENDLESS_X), has(flags, FORM_ENDLESS_Y)));
}

void main()
{
    uint name = texelFetch(item_buffer, gl_VertexID >> 2).x;
    Quad quad = quad_of(name, DISTANT == 1);
    uvec4 source = form_of(name, FORM_SOURCE), extra = form_of(name, FORM_FLAGS);
    uint flags = extra.x;
    mat2 sides = mat2(view_axes) * quad.axes * quad.sides;
    vec2 lengths = max(vec2(length(sides[0]), length(sides[1])), 1e-9);
    vec2 position = quad.tile ? tile_position(quad.cell) : halves(source.x), size = halves(source.y);

    vec2 t = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
#if WRAPPED
    t = stretched(t, mat2(view_axes) * from_eye(quad, vec2(0)) + view_eye.zw, sides, flags);
#endif
    bool shape = SHAPES == 1 && has(flags, FORM_SHAPE);
    if (shape)
        t += (t * 2.0 - 1.0) / lengths; // a pixel of room for antialiasing
    vec2 pixel = mat2(view_axes) * from_eye(quad, t) + view_eye.zw;

    // An upright quad is rounded to whole pixels, so no pixel's centre is near its edge. A turned one is rounded to what
    // every rasterizer can hold, and its texture drawn in a little. Either way, nothing bleeds in from next to it.
    vec2 slant = abs(vec2(sides[0].x * sides[0].y, sides[1].x * sides[1].y)) / (lengths * lengths);
    bool exact = DISTANT == 1 || shape || (SMOOTH == 1 && has(flags, FORM_SMOOTH));
    bool upright = !exact && max(slant.x, slant.y) < 1e-5;
    pixel = upright ? floor(pixel + (0.5 + 1.0 / 256.0)) : exact ? pixel : round(pixel * 16.0) / 16.0;
    gl_Position = vec4((pixel / view_target.xy * 2.0 - 1.0) * vec2(1, view_target.z), 0, 1);

    // A pixel whose centre lies between two texels always takes the later one.
    vec2 nudge = upright ? 1.0 / 128.0 / max(lengths, 1.0) : vec2(0);
#if DETAILED
    spot = t + nudge;
    region = vec4(position, size);
    measures = uintBitsToFloat(form_of(name, FORM_MEASURES));
    flags_and_grid = uvec2(flags, source.x);
#else
    vec2 inset = upright ? vec2(0) : min(max(size / lengths, 1.0) / 64.0, size * 0.5);
    page_uv = (position + (t + nudge) * size + (1.0 - t * 2.0) * inset) * page.xy;
#if UNLIT
    unlit = float(has(flags, FORM_UNLIT));
#endif
#endif
#if TINTED
    tint = vec4(halves(source.z), halves(source.w)) / 4096.0;
    tint.rgb *= tint.a * (LIGHTS == 1 && !has(flags, FORM_UNLIT) ? to_srgb(ambient_light.rgb) : vec3(1));
#endif
#if NORMALS
    directions = vec4(sides[0] / lengths.x, sides[1] / lengths.y);
#endif
#if MASK
    occluder = max(uintBitsToFloat(extra.y), quad.tile ? textureLod(height_map, (position + 0.5) * page.xy, 0.0).r : 0.0);
    if (occluder == 0.0 && DISTANT == 0)
        gl_Position = vec4(0, 0, 0, 1);
#endif
#if MATERIAL
    world = from_eye(quad, t) + view_eye.xy;
    params = uintBitsToFloat(form_of(name, FORM_PARAMS));
#endif
}
