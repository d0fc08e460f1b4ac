// The images that lights shine through. See tecs_light in src/render/passes/lights.h.

uniform BUFFER light_buffer;

#if COOKIES
uniform sampler2D extra_map0, extra_map1, extra_map2, extra_map3;

vec3 cookie_texel(sampler2D page, vec2 at)
{
    return textureLod(page, at / vec2(textureSize(page, 0)), 0.0).rgb;
}

// The share of each colour that the light's cookie lets through, in linear colour.
vec3 cookie(int number, vec2 from_light)
{
    vec4 rectangle = uintBitsToFloat(FETCH(light_buffer, number * LIGHT_TEXELS + 3));
    vec4 placing = uintBitsToFloat(FETCH(light_buffer, number * LIGHT_TEXELS + 4));
    if (rectangle.z == 0.0)
        return vec3(1);
    vec2 uv = from_light * mat2(placing.xy, -placing.y, placing.x) + 0.5, at = uv * rectangle.zw;
    at = rectangle.xy + clamp(placing.w == 1.0 ? at : floor(at) + 0.5, vec2(0.5), rectangle.zw - 0.5);
    vec3 color = placing.z == 0.0   ? cookie_texel(extra_map0, at)
                 : placing.z == 1.0 ? cookie_texel(extra_map1, at)
                 : placing.z == 2.0 ? cookie_texel(extra_map2, at)
                                    : cookie_texel(extra_map3, at);
    return uv == clamp(uv, 0.0, 1.0) ? to_linear(color) : vec3(0);
}
#endif
