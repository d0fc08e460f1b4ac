// Reads a material's own textures. They lie in the atlas among other images, so wrapping and filtering are done here.

uniform sampler2D extra_map0, extra_map1, extra_map2, extra_map3;
uniform vec4 texture_regions[8]; // for each texture: its rectangle in the page, and then its address and its filter

vec4 texture_texel(sampler2D page, vec4 rectangle, int address, vec2 at)
{
    vec2 size = rectangle.zw, middle = at + 0.5;
    middle = address == TECS_REPEAT ? mod(middle, size) : middle;
    middle = address == TECS_MIRROR ? size - abs(mod(middle, 2.0 * size) - size) : middle;
    return texelFetch(page, ivec2(rectangle.xy + clamp(middle, vec2(0.5), size - 0.5)), 0);
}

vec4 texture_sample(sampler2D page, int index, vec2 uv)
{
    vec4 rectangle = texture_regions[2 * index];
    ivec2 sampling = ivec2(texture_regions[2 * index + 1]);
    vec2 at = uv * rectangle.zw;
    if (sampling.y == TECS_NEAREST)
        return texture_texel(page, rectangle, sampling.x, floor(at));
    vec2 first = floor(at - 0.5), share = at - 0.5 - first;
    return mix(mix(texture_texel(page, rectangle, sampling.x, first),
                   texture_texel(page, rectangle, sampling.x, first + vec2(1, 0)), share.x),
               mix(texture_texel(page, rectangle, sampling.x, first + vec2(0, 1)),
                   texture_texel(page, rectangle, sampling.x, first + vec2(1, 1)), share.x),
               share.y);
}

vec4 material_texture(int index, vec2 uv)
{
    return straight(index == 0   ? texture_sample(extra_map0, 0, uv)
                    : index == 1 ? texture_sample(extra_map1, 1, uv)
                    : index == 2 ? texture_sample(extra_map2, 2, uv)
                                 : texture_sample(extra_map3, 3, uv));
}
