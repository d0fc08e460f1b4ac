// A pixel of any drawable. Every output is premultiplied, and is blended in the order of drawing, so that translucent
// pixels are lit as the others are.

uniform sampler2D color_map, normal_map, emission_map, orm_map, height_map, unlit_map, backdrop_map;
uniform BUFFER grid_buffer;
uniform vec4 page_texel;
uniform vec4 pass_options; // the blend mode, and the time

#if DETAILED
noperspective in vec2 in_quad, flags_and_grid;
noperspective in vec4 region, measures;
#else
in vec2 page_uv;
#if UNLIT
flat in float unlit;
#endif
#endif
#if TINTED
noperspective in vec4 tint;
#endif
#if BRIGHT
noperspective in vec2 whitening; // and what the alpha is multiplied by in the end
#endif
#if NORMALS
flat in vec4 directions;
#else
const vec4 directions = vec4(1, 0, 0, 1);
#endif
#if MASK
flat in float occluder;
#endif
#if MATERIAL
in vec2 surface_world;
EXACT in vec4 surface_params;
#endif
#if EXTENDED
noperspective in vec4 clip_margins, arc;
#endif

#if DETAILED
vec2 first_texel; // of the region, or of the tile that this pixel shows

vec2 uv_in_page(vec2 t)
{
    uint flags = uint(flags_and_grid.x);
    vec2 size = region.zw, at = t * size;
#if WRAPPED
    if (has(flags, STYLE_WRAPPED)) {
        at = measures.xy + t * measures.zw;
        at = has(flags, STYLE_REPEATED) ? mod(at, size) : at;
        at = has(flags, STYLE_MIRRORED) ? size - abs(mod(at, 2.0 * size) - size) : at;
    }
#endif
    at = SMOOTH == 1 && has(flags, STYLE_SMOOTH) ? at : floor(at) + 0.5;
    return (first_texel + max(min(at, size - 0.5), 0.5)) * page_texel.xy;
}

// A material may call it in a branch, where there are no derivatives to choose a level by.
vec4 image(vec2 uv)
{
    return straight(textureLod(color_map, uv_in_page(uv), 0.0));
}

// The size of a pixel along a direction of the shape. `steps` has the shape's units to a pixel across and down.
float pixel_along(vec2 direction, mat2 steps)
{
    return max(length(direction * steps), 1e-9);
}

// How much of the pixel lies in the band along the edge of a rectangle with round corners.
float box_coverage(vec2 at, mat2 steps)
{
    vec2 beyond = abs(at) - measures.xy * 0.5 + measures.w, outside = max(beyond, 0.0);
    float corner = length(outside), distance = corner + min(max(beyond.x, beyond.y), 0.0) - measures.w;
    vec2 outward = corner > 0.0 ? outside : beyond.x > beyond.y ? vec2(1, 0) : vec2(0, 1);
    vec2 slope = vec2(at.x * at.y < 0.0 ? -outward.x : outward.x, outward.y) * steps;
    float to_pixels = (corner > 0.0 ? corner : 1.0) * inversesqrt(dot(slope, slope) + 1e-30);
    vec2 inside = clamp(0.5 - vec2(distance, distance + measures.z) * to_pixels, 0.0, 1.0);
    return inside.x - inside.y;
}

#if EXTENDED
// Near the edge, the ellipse's equation over its slope is the distance, which is all that antialiasing needs.
float ellipse_coverage(vec2 at, vec2 radii, mat2 steps)
{
    float reach = max(length(at / radii), 1e-6);
    return clamp(0.5 - (reach - 1.0) * reach / pixel_along(at / (radii * radii), steps), 0.0, 1.0);
}

// A wedge is two half planes: what they share if it is narrower than a half turn, and otherwise both.
float wedge_coverage(vec2 at, mat2 steps)
{
    mat2 from_middle = mat2(arc.xy, -arc.y, arc.x);
    vec2 one = from_middle * vec2(-arc.w, arc.z), other = from_middle * vec2(-arc.w, -arc.z);
    vec2 distances = vec2(dot(at, one) / pixel_along(one, steps), dot(at, other) / pixel_along(other, steps));
    vec2 inside = clamp(0.5 - distances, 0.0, 1.0);
    bool narrow = arc.z > 0.0;
    // In a thin wedge or a thin gap, one pixel can hold both edges.
    float facing = clamp(inside.x + inside.y - float(narrow), 0.0, 1.0);
    return abs(arc.z) > 0.7 ? facing : narrow ? min(inside.x, inside.y) : max(inside.x, inside.y);
}

float arc_coverage(vec2 at, mat2 steps)
{
    vec2 radii = measures.xy * 0.5, inner = radii - measures.z;
    float hole = min(inner.x, inner.y) > 0.0 ? ellipse_coverage(at, inner, steps) : 0.0;
    return (ellipse_coverage(at, radii, steps) - hole) * (arc.zw == vec2(0) ? 1.0 : wedge_coverage(at, steps));
}
#endif

float shape_coverage(uint flags)
{
    vec2 at = (in_quad - 0.5) * measures.xy;
    mat2 steps = mat2(dFdx(at), dFdy(at));
    float coverage = ONLY_SHAPES || has(flags, STYLE_SHAPE) ? box_coverage(at, steps) : 1.0;
#if EXTENDED
    if (has(flags, STYLE_ELLIPSE))
        coverage = arc_coverage(at, steps);
#endif
    return has(flags, STYLE_ROUGH) ? step(0.5, coverage) : coverage;
}
#endif

void main()
{
    int blend_mode = int(pass_options.x);
    float coverage = 1.0;
    mat2 turn = mat2(directions);
#if DETAILED
    uint flags = uint(flags_and_grid.x);
    bool lit = !has(flags, STYLE_UNLIT);
    vec2 t = in_quad;
    first_texel = region.xy;
#if DISTANT
    vec2 in_grid = clamp(in_quad * 16.0, 0.0, 15.9999);
    uint cell = FETCH(grid_buffer, int(flags_and_grid.y) * 256 + int(in_grid.y) * 16 + int(in_grid.x)).x;
    mat2 flips = tile_flips(cell, has(cell, TECS_TILE_FLIP_DIAGONAL));
    t = (fract(in_grid) - 0.5) * flips + 0.5;
    turn *= flips;
    first_texel = tile_position(cell);
    coverage = float(cell != 0u);
#endif
#if WRAPPED
    t = mix(t, fract(t), bvec2(has(flags, STYLE_ENDLESS_X), has(flags, STYLE_ENDLESS_Y)));
#endif
#if SHAPES
    coverage = shape_coverage(flags);
#endif
    vec2 uv = uv_in_page(t);
#else
    vec2 uv = page_uv;
#if UNLIT
    bool lit = unlit == 0.0;
#else
    const bool lit = true;
#endif
#endif

    vec4 color = ONLY_SHAPES ? vec4(1) : texture(color_map, uv);
#if BRIGHT
    color.rgb += whitening.x * (1.0 - color.a) * (color.a - color.rgb);
#endif
#if TINTED
    color *= tint; // llvmpipe has a quick path for a shader that does no more than this
#endif
#if GBUFFER || MATERIAL
    vec3 normal = decode_normal(texture(normal_map, uv).rgb);
    normal.xy = turn * (normal.xy * vec2(1, -1)) * vec2(1, -1);
    vec3 emission = texture(emission_map, uv).rgb, orm = texture(orm_map, uv).rgb;
#endif
#if MATERIAL
    vec2 size = has(flags, STYLE_SHAPE) ? measures.xy : has(flags, STYLE_WRAPPED) ? measures.zw : round(region.zw);
    Surface surface = Surface(straight(color), normal, emission, orm.r, orm.g, orm.b, lit, t,
                              size, surface_world, pass_options.y, surface_params);
    material(surface);
    color = vec4(surface.color.rgb, 1) * clamp(surface.color.a, 0.0, 1.0);
    normal = surface.normal * inversesqrt(max(dot(surface.normal, surface.normal), 1e-12));
    emission = surface.emission;
    orm = vec3(surface.occlusion, surface.roughness, surface.metallic);
    lit = surface.lit;
#endif
    color *= coverage;
#if EXTENDED
    if (any(lessThanEqual(clip_margins, vec4(0))))
        discard;
#endif
#if BRIGHT || MATERIAL
    color.rgb = min(color.rgb, color.a);
#endif
#if BRIGHT
    color.a *= whitening.y;
#endif

#if BACKDROP
    vec4 below = texelFetch(backdrop_map, ivec2(gl_FragCoord.xy), 0);
#if GBUFFER && UNLIT
    below.rgb += texelFetch(unlit_map, ivec2(gl_FragCoord.xy), 0).rgb;
#endif
    color = blended(blend_mode, below, color);
#endif

#if MASK
    float height = occluder;
#if DISTANT
    height = max(height, texture(height_map, (first_texel + 0.5) * page_texel.xy).r);
#endif
    out_color = vec4(color.a >= 0.5 ? height : 0.0);
#elif GBUFFER
    // The other blend modes change colours only, and those that darken do so whether these are lit or not.
    float share = BLENDED == 1 ? 0.0 : color.a;
#if EXTENDED && SHAPES
    if (has(flags, STYLE_SHADOW)) {
        share = 0.0;
        emission = vec3(0);
    }
#endif
    bool darkens = BLENDED == 1 && BACKDROP == 0 &&
                   (blend_mode == TECS_BLEND_MULTIPLY || blend_mode == TECS_BLEND_SUBTRACT);
    out_color = vec4(lit || darkens || UNLIT == 0 ? color.rgb : vec3(0), color.a);
#if NORMALS
    out_normal = vec4((normal * 127.0 + 128.0) / 255.0, 1) * share;
#endif
#if EMISSION
    out_emission = vec4(darkens ? vec3(0) : emission * color.a, share);
#endif
#if ORM
    out_orm = vec4(orm, 1) * share;
#endif
#if UNLIT
    out_unlit = vec4(!lit || darkens ? color.rgb : vec3(0), color.a);
#endif
#else
    out_color = color;
#endif
}
