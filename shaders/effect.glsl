// Runs a material over the whole picture.

uniform sampler2D backdrop_map;
uniform vec4 view_target;         // its size, 1 if it is top down or else -1, and the time
uniform vec4 view_axes, view_eye; // from pixels to the world
uniform vec4 pass_options;        // the material's parameters

in vec2 in_quad;
layout(location = 0) out vec4 out_color;

vec2 top_down(vec2 uv)
{
    return vec2(uv.x, 0.5 + (uv.y - 0.5) * view_target.z);
}

vec4 image(vec2 uv)
{
    return straight(textureLod(backdrop_map, top_down(uv), 0.0));
}

void main()
{
    vec2 uv = top_down(in_quad), world = mat2(view_axes) * (uv * view_target.xy - view_eye.xy) + view_eye.zw;
    Surface surface = Surface(image(uv), vec3(0, 0, 1), vec3(0), 1.0, 0.5, 0.0, false, uv, view_target.xy, world,
                              view_target.w, pass_options);
    material(surface);
    out_color = vec4(surface.color.rgb, 1) * clamp(surface.color.a, 0.0, 1.0);
}
