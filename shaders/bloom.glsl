// With EMISSION: shrinks the emission, and keeps what is above the threshold. Without: blurs that along one axis.

uniform sampler2D color_map;
uniform vec4 pass_options; // shrinking: the factor and the threshold; blurring: the axis, and the spread in texels

layout(location = 0) out vec4 out_color;

vec3 texel_at(ivec2 at)
{
    return texelFetch(color_map, clamp(at, ivec2(0), textureSize(color_map, 0) - 1), 0).rgb;
}

void main()
{
    ivec2 own = ivec2(gl_FragCoord.xy);
    vec4 sum = vec4(0);
#if EMISSION
    int factor = int(pass_options.x);
    for (int y = 0; y < factor; y++) {
        for (int x = 0; x < factor; x++) {
            vec3 emission = texel_at(own * factor + ivec2(x, y));
            float brightest = max(emission.r, max(emission.g, emission.b));
            sum += vec4(to_linear(emission) * clamp((brightest - pass_options.y) * 16.0, 0.0, 1.0), 1);
        }
    }
#else
    float variance = pass_options.z * pass_options.z;
    for (int i = -8; i <= 8; i++)
        sum += vec4(texel_at(own + i * ivec2(pass_options.xy)), 1) * exp(-0.5 * float(i * i) / variance);
#endif
    out_color = sum / sum.a;
}
