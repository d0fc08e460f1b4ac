// Sums a few lights, or with LISTED all of its tile, in linear colour. With RESOLVE it adds those that earlier passes have summed, and the ambient
// light, emission, bloom and what is unlit, and gives the final colour. Lengths are in pixels of the scene.

uniform sampler2D color_map, normal_map, emission_map, orm_map, unlit_map, backdrop_map, shadow_map, bloom_map;
uniform vec4 ambient_light; // and the strength of bloom
uniform vec4 pass_options;  // of the shadow map: angles a light, and lights a row; then bloom's texels to a pixel

in vec2 pixel;
#if LISTED
uniform BUFFER item_buffer; // see tecs_light_tiles.lists
uniform vec4 view_target;   // its size
#else
#if LIGHTS
flat in vec4 positions[LIGHTS_PER_QUAD]; // x, y, height, 1 / radius^2
flat in vec4 colors[LIGHTS_PER_QUAD]; // and height^2, which is never 0
#endif
#if SHADOWS || COOKIES
flat in vec4 numbers;
#endif
#if SPOTS
flat in vec4 cones[LIGHTS_PER_QUAD]; // the direction, the angle's cosine, and 1 / (the inner angle's cosine - that)
#endif
#endif

layout(location = 0) out vec4 out_color;

#if SHADOWS
// The two stretches of a ray that lie in shadow. Each begins sharply and fades out.
float in_shadow(vec4 stretches, float along)
{
    vec2 fade = (stretches.yw - stretches.xz) * 0.3 + 1e-4;
    vec2 inside = step(stretches.xz, vec2(along)) * clamp((stretches.yw - along) / fade + 0.5, 0.0, 1.0);
    return max(inside.x, inside.y);
}

// Blurs across four rays, so that a shadow's edge softens as it leaves the light.
float shadow(float number, vec2 from_light, float along)
{
    int angles = int(pass_options.x);
    float row = floor((number + 0.5) / pass_options.y);
    float ray = atan(from_light.y, from_light.x + 1e-6) / TAU * pass_options.x;
    ivec2 first = ivec2((number - row * pass_options.y) * pass_options.x, row);
    float f = fract(ray), g = 1.0 - f, sum = 0.0;
    vec4 weights = vec4(g * g * g, 4.0 - 3.0 * f * f * (1.0 + g), 4.0 - 3.0 * g * g * (1.0 + f), f * f * f) / 6.0;
    for (int i = 0; i < 4; i++) {
        int angle = int(floor(ray)) - 1 + i;
        vec4 stretches = texelFetch(shadow_map, first + ivec2(angle < 0 ? angle + angles : angle, 0), 0);
        sum += weights[i] * in_shadow(stretches, along);
    }
    return sum;
}
#endif

void main()
{
    ivec2 texel = ivec2(pixel);
    vec4 color = texelFetch(color_map, texel, 0);
    vec3 albedo = to_linear(color.rgb);
    vec3 orm = ORM == 1 ? texelFetch(orm_map, texel, 0).rgb : vec3(1, 0.5, 0);
    vec3 diffuse = vec3(0), specular = vec3(0);

#if LIGHTS
    vec3 normal = NORMALS == 1 ? decode_normal(texelFetch(normal_map, texel, 0).rgb) : vec3(0, 0, 1);
    normal.y = -normal.y;
    float to_unit = inversesqrt(dot(normal, normal) + 1e-9); // applied late, so that little waits for it

    // At the neutral roughness a surface is Lambert's. A smoother one gains a highlight; a rougher one looks flatter.
    float gloss = max(1.0 - orm.g * (255.0 / 128.0), 0.0), matte = max(orm.g * (255.0 / 127.0) - 128.0 / 127.0, 0.0);
    float sharpness = exp2(8.0 - 7.0 * orm.g);
#if LISTED
    int columns = (int(view_target.x) + LIGHT_TILE_SIDE - 1) / LIGHT_TILE_SIDE;
    int tile = texel.y / LIGHT_TILE_SIDE * columns + texel.x / LIGHT_TILE_SIDE;
    for (int i = int(FETCH(item_buffer, tile).x), end = int(FETCH(item_buffer, tile + 1).x); i < end; i++) {
        int listed = int(FETCH(item_buffer, i).x);
        float number = float(listed);
        vec4 position = uintBitsToFloat(FETCH(light_buffer, listed * LIGHT_TEXELS));
        vec4 tone = uintBitsToFloat(FETCH(light_buffer, listed * LIGHT_TEXELS + 1));
        vec4 cone = uintBitsToFloat(FETCH(light_buffer, listed * LIGHT_TEXELS + 2));
#else
    for (int i = 0; i < LIGHTS_PER_QUAD; i++) {
        vec4 position = positions[i], tone = colors[i];
#if SHADOWS || COOKIES
        float number = numbers[i];
#endif
#if SPOTS
        vec4 cone = cones[i];
#endif
#endif
        vec2 from_light = pixel - position.xy;
        float squared = dot(from_light, from_light), strength = max(1.0 - squared * position.w, 0.0);
        strength *= strength;
        vec3 to_light = vec3(-from_light, position.z);
        float nearness = inversesqrt(squared + tone.a), facing = max(dot(normal, to_light), 0.0) * nearness;
#if SPOTS
        float cosine = dot(from_light, cone.xy) * inversesqrt(squared + 1e-9);
        strength *= smoothstep(0.0, 1.0, (cosine - cone.z) * cone.w);
#endif
#if SHADOWS
        strength *= 1.0 - shadow(number, from_light, sqrt(squared * position.w));
#endif
        vec3 shine = tone.rgb;
#if COOKIES
        shine *= cookie(int(number), from_light);
#endif
#if ORM
        vec3 halfway = to_light * nearness + vec3(0, 0, 1);
        float mirrored = clamp(dot(normal, halfway) * to_unit * inversesqrt(dot(halfway, halfway) + 1e-9), 0.0, 1.0);
        facing *= to_unit;
        specular += shine * (strength * facing * pow(mirrored, sharpness));
        facing = mix(facing, sqrt(facing), matte);
#endif
        diffuse += shine * (strength * facing);
    }
#if ORM
    // Metal trades most of its diffuse light for a highlight of its own colour.
    diffuse = albedo * diffuse * (1.0 - 0.75 * orm.b) + specular * mix(vec3(gloss * color.a), albedo * 2.0, orm.b);
#else
    diffuse *= to_unit;
#endif
#endif

    // Without ORM the sums leave out the albedo, so that only the last pass reads it.
#if RESOLVE
#if BACKDROP
    diffuse += texelFetch(backdrop_map, texel, 0).rgb;
#endif
    vec3 light = (ORM == 1 ? diffuse : albedo * diffuse) + albedo * ambient_light.rgb * orm.r;
#if EMISSION
    light += to_linear(texelFetch(emission_map, texel, 0).rgb);
#endif
#if BLOOM
    light += texture(bloom_map, pixel * pass_options.zw).rgb * ambient_light.a;
#endif
    out_color = vec4(to_srgb(clamp(light, 0.0, 1.0)), color.a);
#if UNLIT
    out_color.rgb += texelFetch(unlit_map, texel, 0).rgb;
#endif
#else
    out_color = vec4(diffuse, 0);
#endif
}
