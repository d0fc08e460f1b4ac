// Functions that several shaders share. Before these files come the device's prologue, a macro for each feature in
// src/render/shader_features.h, and the constants that src/render/shader_source.c takes from C.

const float TAU = 6.28318530718;

// In pixels. An edge of a quad or a texel that runs through a pixel's centre then counts as just past it, as in Tiled.
const float BIAS = 1.0 / 256.0;

// Whether a drawable's fragments work out their texel themselves, instead of being handed it.
#define DETAILED (BOXED == 0 && (DISTANT == 1 || SHAPES == 1 || WRAPPED == 1 || SMOOTH == 1 || MATERIAL == 1))

// Whether a draw has nothing but shapes, and so needs no texel.
#define ONLY_SHAPES (SHAPES == 1 && SPRITES == 0 && TILES == 0)

// Whether a pixel reads its tile's lights from a list. Otherwise its quad is handed a fixed number of them.
#define LISTED (FEW == 1 && MANY == 1)
#define LIGHTS_PER_QUAD (FEW == 1 ? FEW_LIGHTS : MANY == 1 ? MANY_LIGHTS : SOME_LIGHTS)

#define STACK_LAYERS (1 + FEW + 2 * MANY)

// For a constant that must reach the fragments exactly. llvmpipe keeps it exact anyway, and is far quicker without `flat`.
#if SOFTWARE
#define EXACT noperspective
#else
#define EXACT flat
#endif

bool has(uint bits, uint flag)
{
    return (bits & flag) != 0u;
}

// Where a cell's tile lies in the page.
vec2 tile_position(uint cell)
{
    int position = int(cell & TECS_TILE_ID) - 1;
    return vec2(position & 0x3fff, position >> 14);
}

// Takes a tile's own directions to those of its cell.
mat2 tile_flips(uint cell, bool diagonal)
{
    float x = has(cell, TECS_TILE_FLIP_X) ? -1.0 : 1.0, y = has(cell, TECS_TILE_FLIP_Y) ? -1.0 : 1.0;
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
