// A quad is a tile of the scene and a few of the lights that reach it. See src/render/passes/light_tiles.h.
// With LISTED, there is one quad as large as the scene.

uniform BUFFER item_buffer; // eight words a quad: the tile, and its lights
uniform BUFFER light_buffer;
uniform vec4 view_target; // its size, 1 if it is top down or else -1, and the side of a tile

out vec2 pixel;
#if !LISTED
#if LIGHTS
flat out vec4 positions[LIGHTS_PER_QUAD], colors[LIGHTS_PER_QUAD];
#endif
#if SHADOWS || COOKIES
flat out vec4 numbers;
#endif
#if SPOTS
flat out vec4 cones[LIGHTS_PER_QUAD];
#endif
#endif

void main()
{
    int first = (gl_VertexID >> 2) * 8;
    uint tile = LISTED ? 0u : FETCH(item_buffer, first).x;
    ivec2 corner = ivec2(tile & 0xffffu, tile >> 16) + ivec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    pixel = min(vec2(corner) * view_target.w, view_target.xy);
    gl_Position = vec4((pixel / view_target.xy * 2.0 - 1.0) * vec2(1, view_target.z), 0, 1);
#if LIGHTS && !LISTED
    for (int i = 0; i < LIGHTS_PER_QUAD; i++) {
        int number = int(FETCH(item_buffer, first + 1 + i).x), light = number * LIGHT_TEXELS;
        positions[i] = uintBitsToFloat(FETCH(light_buffer, light));
        colors[i] = uintBitsToFloat(FETCH(light_buffer, light + 1));
#if SHADOWS || COOKIES
        numbers[i] = float(number);
#endif
#if SPOTS
        cones[i] = uintBitsToFloat(FETCH(light_buffer, light + 2));
#endif
    }
#endif
}
