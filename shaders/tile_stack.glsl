// A pixel of a stack of distant chunks. See src/render/view/tile_stacks.h.

uniform sampler2D color_map;
uniform BUFFER segment_buffer; // the places
uniform BUFFER grid_buffer;
uniform vec4 view_axes, view_eye; // from pixels to the stack's cells
uniform vec4 view_target;         // its size, and 1 if it is top down or else -1
uniform vec4 page_texel;          // the size of a tile, in texels
uniform vec4 pass_options;        // the stack's columns and rows, its first place, and whether it is unlit

in vec2 in_quad;

// `ahead` is the way into the cell, and `back` what is left of it; both are below 1.
vec4 tile_color(uint cell, vec2 ahead, vec2 back)
{
    vec2 t = vec2(has(cell, TECS_TILE_FLIP_X) ? back.x : ahead.x, has(cell, TECS_TILE_FLIP_Y) ? back.y : ahead.y);
    t = has(cell, TECS_TILE_FLIP_DIAGONAL) ? t.yx : t;
    int position = max(int(cell & TECS_TILE_ID) - 1, 0);
    return texelFetch(color_map, ivec2(position & 0x3fff, position >> 14) + ivec2(t * page_texel.xy), 0);
}

void main()
{
    vec2 pixel = (in_quad * vec2(1, view_target.z) + vec2(0, 0.5 - view_target.z * 0.5)) * view_target.xy - BIAS;
    vec2 at = mat2(view_axes) * (pixel - view_eye.xy) + view_eye.zw;
    ivec2 cell = ivec2(floor(at)), chunk = cell >> 4;
    if (any(greaterThanEqual(uvec2(chunk), uvec2(pass_options.xy))))
        discard;
    vec2 ahead = min(at - floor(at), 0.9999), back = 0.9999 - ahead;
    int in_chunk = (cell.y & 15) * 16 + (cell.x & 15);

    uvec4 grids = FETCH(segment_buffer, int(pass_options.z) + chunk.y * int(pass_options.x) + chunk.x);
    vec4 color = vec4(0);
    do {
        uint tile = FETCH(grid_buffer, max(int(grids.x) - 1, 0) * 256 + in_chunk).x;
        color += tile_color(tile, ahead, back) * (grids.x != 0u && tile != 0u ? 1.0 - color.a : 0.0);
        grids = uvec4(grids.yzw, 0);
    } while (grids.x != 0u && color.a < 1.0);

    bool unlit = GBUFFER == 1 && UNLIT == 1 && pass_options.w != 0.0;
    out_color = vec4(unlit ? vec3(0) : color.rgb, color.a);
#if GBUFFER && NORMALS
    out_normal = vec4(128, 128, 255, 255) / 255.0 * color.a;
#endif
#if GBUFFER && EMISSION
    out_emission = vec4(0, 0, 0, color.a);
#endif
#if GBUFFER && ORM
    out_orm = vec4(255, 128, 0, 255) / 255.0 * color.a;
#endif
#if GBUFFER && UNLIT
    out_unlit = vec4(unlit ? color.rgb : vec3(0), color.a);
#endif
}
