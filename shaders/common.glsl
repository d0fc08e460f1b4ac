// Every shader begins with a #version, and with a macro for each feature in src/render/shader_features.h.

// As tecs_style_flag.
const uint STYLE_CHUNK = 1u, STYLE_HEXAGONAL = 2u, STYLE_SHAPE = 4u, STYLE_WRAPPED = 8u, STYLE_SMOOTH = 16u;
const uint STYLE_REPEATED = 32u, STYLE_MIRRORED = 64u, STYLE_ENDLESS_X = 128u, STYLE_ENDLESS_Y = 256u;
const uint STYLE_UNLIT = 512u, STYLE_ROUGH = 1024u, STYLE_TILED_TINT = 2048u;

const uint FLIP_X = 0x80000000u, FLIP_Y = 0x40000000u, FLIP_DIAGONAL = 0x20000000u, TURN_120 = 0x10000000u;

const float TAU = 6.28318530718;

// Whether a drawable's fragments work out their texel themselves, instead of being handed it.
#define DETAILED (DISTANT == 1 || SHAPES == 1 || WRAPPED == 1 || SMOOTH == 1 || MATERIAL == 1)

// The lights in a quad.
#define LIGHTS_PER_QUAD (FEW == 1 ? 2 : MANY == 1 ? 7 : 4)

bool has(uint bits, uint flag)
{
    return (bits & flag) != 0u;
}

// Where a cell's tile lies in the page.
vec2 tile_position(uint cell)
{
    int position = int(cell & 0x0fffffffu) - 1;
    return vec2(position & 0x3fff, position >> 14);
}

// Takes a tile's own directions to those of its cell.
mat2 tile_flips(uint cell, bool diagonal)
{
    float x = has(cell, FLIP_X) ? -1.0 : 1.0, y = has(cell, FLIP_Y) ? -1.0 : 1.0;
    return diagonal ? mat2(0, y, x, 0) : mat2(x, 0, 0, y);
}

// These two stand in for sRGB's powers with polynomials, which are within a tenth of an 8-bit level of them.
vec3 to_linear(vec3 srgb)
{
    vec3 curve = (((-0.1167784 * srgb + 0.5265044) * srgb + 0.5603666) * srgb + 0.0284069) * srgb + 0.0010461;
    return mix(curve, srgb * (1.0 / 12.92), lessThan(srgb, vec3(0.04045)));
}

vec3 to_srgb(vec3 linear)
{
    vec3 root = sqrt(linear), curve = 0.8337731 * root + 0.2980844 * sqrt(root) - 0.0553178 * linear - 0.076897;
    return mix(curve, linear * 12.92, lessThan(linear, vec3(0.0031308)));
}

vec3 decode_normal(vec3 texel)
{
    return texel * (255.0 / 127.0) - 128.0 / 127.0;
}

vec4 straight(vec4 premultiplied)
{
    return vec4(premultiplied.rgb / max(premultiplied.a, 1e-6), premultiplied.a);
}
