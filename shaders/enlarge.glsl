// Puts the scene on the target.

uniform sampler2D color_map;
uniform vec4 pass_options; // a scale and a shift

in vec2 in_quad;
layout(location = 0) out vec4 out_color;

void main()
{
    out_color = texture(color_map, in_quad * pass_options.xy + pass_options.zw);
}
