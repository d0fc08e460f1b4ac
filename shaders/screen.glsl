// Places one quad over the whole viewport.

out vec2 in_quad; // (0, 0) at the start of its first row

void main()
{
    in_quad = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    gl_Position = vec4(in_quad * 2.0 - 1.0, 0, 1);
}
