// A pixel of a stack of distant chunks. See src/render/view/tile_stacks.h.

uniform sampler2D color_map;
uniform vec4 page_texel; // the size of a texel, and that of a tile in texels

noperspective in vec2 in_stack;

vec4 tile_color(uint cell, vec2 in_cell)
{
#if FLIPS
    in_cell = mix(in_cell, 0.9999 - in_cell, bvec2(has(cell, TECS_TILE_FLIP_X), has(cell, TECS_TILE_FLIP_Y)));
    in_cell = has(cell, TECS_TILE_FLIP_DIAGONAL) ? in_cell.yx : in_cell;
#endif
    int position = max(int(cell & TECS_TILE_ID) - 1, 0);
    return texelFetch(color_map, ivec2(position & 0x3fff, position >> 14) + ivec2(in_cell * page_texel.zw), 0);
}

// Without TRANSLUCENT, the scissor keeps every pixel within the stack, and the lowest chunk is solid.
void main()
{
    vec2 at = clamp(in_stack, vec2(0), pass_options.xy * 16.0 - 0.01);
    ivec2 cell = ivec2(at);
    vec2 in_cell = min(at - vec2(cell), 0.9999);

    uvec4 cells = stacked_cells(cell);
    vec4 color = vec4(0);
    for (int i = 0; i < STACK_LAYERS; i++) {
        vec4 own = tile_color(cells[i], in_cell);
        bool solid = TRANSLUCENT == 0 && i == 0;
        own = solid || cells[i] != 0u ? own : vec4(0);
        color = solid ? own : own + color * (1.0 - own.a);
    }
#if TRANSLUCENT
    color *= float(all(greaterThanEqual(in_stack, vec2(0))) && all(lessThan(in_stack, pass_options.xy * 16.0)));
#else
    color.a = 1.0;
#endif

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
