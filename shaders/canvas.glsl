// Lays what the host has drawn in the Draw phase over the scene so far.

uniform sampler2D color_map, normal_map, unlit_map;

layout(location = 0) out vec4 out_color;
#if GBUFFER
layout(location = 1) out vec4 out_normal;
layout(location = 2) out vec4 out_emission;
#if ORM
layout(location = 3) out vec4 out_orm;
layout(location = 4) out vec4 out_unlit;
#else
layout(location = 3) out vec4 out_unlit;
#endif
#endif

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 lit = texelFetch(color_map, pixel, 0), unlit = texelFetch(unlit_map, pixel, 0);
#if GBUFFER
    out_color = lit;
    out_normal = texelFetch(normal_map, pixel, 0);
    out_emission = vec4(0, 0, 0, lit.a);
#if ORM
    out_orm = vec4(1, 128.0 / 255.0, 0, 1) * lit.a;
#endif
    out_unlit = unlit;
#else
    out_color = vec4(lit.rgb + unlit.rgb, lit.a);
#endif
}
