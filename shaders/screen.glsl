// One quad over the whole viewport.

out vec2 spot; // (0, 0) at the start of its first row

void main()
{
    spot = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    gl_Position = vec4(spot * 2.0 - 1.0, 0, 1);
}
