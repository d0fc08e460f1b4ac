// A quad is a square of the scene and a few of the lights that reach it. See src/render/passes/lighting.c.

uniform usamplerBuffer item_buffer; // eight words a quad: the square, and its lights
uniform samplerBuffer light_buffer;
uniform vec4 view_target; // its size, 1 if it is top down or else -1, and the side of a square

out vec2 pixel;
#if LIGHTS
flat out vec4 places[LIGHTS_PER_QUAD], colors[LIGHTS_PER_QUAD];
#endif
#if SHADOWS
flat out vec4 numbers;
#endif
#if SPOTS
flat out vec4 cones[LIGHTS_PER_QUAD];
#endif

void main()
{
    int first = (gl_VertexID >> 2) * 8;
    uint square = texelFetch(item_buffer, first).x;
    ivec2 corner = ivec2(square & 0xffffu, square >> 16) + ivec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    pixel = min(vec2(corner) * view_target.w, view_target.xy);
    gl_Position = vec4((pixel / view_target.xy * 2.0 - 1.0) * vec2(1, view_target.z), 0, 1);
#if LIGHTS
    for (int i = 0; i < LIGHTS_PER_QUAD; i++) {
        int number = int(texelFetch(item_buffer, first + 1 + i).x), light = number * 3;
        places[i] = texelFetch(light_buffer, light);
        colors[i] = texelFetch(light_buffer, light + 1);
#if SHADOWS
        numbers[i] = float(number);
#endif
#if SPOTS
        cones[i] = texelFetch(light_buffer, light + 2);
#endif
    }
#endif
}
