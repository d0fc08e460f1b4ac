// What a material sees. Colours are sRGB, with straight alpha.

struct Surface {
    // To read and to write.
    vec4 color;
    vec3 normal; // x right, y up, z towards the viewer
    vec3 emission;
    float occlusion, roughness, metallic;
    bool lit;

    // To read.
    vec2 uv;    // from (0, 0) at the top left of the sprite, tile, glyph or shape to (1, 1)
    vec2 size;  // of that, in texels, or for a shape in units
    vec2 world; // the position in its layer's space
    float time; // in seconds
    vec4 params;
};

vec4 image(vec2 uv); // the untinted colour elsewhere on the drawable
void material(inout Surface surface);
