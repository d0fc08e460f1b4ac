// A texel is one ray from one light. It walks over the occluders' heights, and notes the two stretches that lie in
// shadow, as fractions of the light's radius. A shadow begins where the ray leaves an occluder, which so stays lit.

uniform sampler2D height_map;
uniform BUFFER light_buffer;
uniform vec4 view_eye;     // from pixels of the scene to the height map: a scale and a shift
uniform vec4 pass_options; // angles a light, lights a row, pixels to a texel of the height map, and to a height of 1
uniform vec4 view_target;  // the size of the scene, and the number of lights

layout(location = 0) out vec4 stretches;

const float BEYOND = 8.0; // any light's reach

void add_stretch(float start, float end)
{
    if (stretches.x == BEYOND)
        stretches.xy = vec2(start, end);
    else if (stretches.z == BEYOND && start <= stretches.y)
        stretches.y = max(stretches.y, end);
    else if (stretches.z == BEYOND)
        stretches.zw = vec2(start, end);
    else if (start - stretches.w <= stretches.z - stretches.y) // a third closes the narrower gap
        stretches.w = max(stretches.w, end);
    else
        stretches.yzw = vec3(stretches.w, start, end);
}

void main()
{
    vec2 texel = floor(gl_FragCoord.xy);
    float column = floor((texel.x + 0.5) / pass_options.x);
    float angle = (texel.x - column * pass_options.x) / pass_options.x * TAU;
    int number = int(min(texel.y * pass_options.y + column, view_target.z - 1.0));
    vec4 light = uintBitsToFloat(FETCH(light_buffer, number * LIGHT_TEXELS));
    vec2 direction = vec2(cos(angle), sin(angle));
    float radius = inversesqrt(light.w);
    float reach = light.w > 0.0 ? min(radius, length(max(light.xy, view_target.xy - light.xy))) : 0.0;
    float stride = max(pass_options.z, reach / 1024.0);

    stretches = vec4(BEYOND);
    float previous = 0.0;
    bool within = true; // the occluder that holds the light casts no shadow of it
    for (float along = 0.0; along < reach; along += stride) {
        vec2 in_map = (light.xy + direction * along) * view_eye.xy + view_eye.zw;
        float height = textureLod(height_map, in_map, 0.0).r * pass_options.w;
        if (height < previous && !within) {
            float start = (along - stride * 0.5) / radius;
            float end = light.z > previous ? min(start * light.z / (light.z - previous), BEYOND) : BEYOND;
            add_stretch(start, end);
            if (end == BEYOND)
                break;
        }
        within = within && height > 0.0;
        previous = height;
    }
}
