// Places one quad over the whole viewport, and finds where its corners lie in a stack of distant chunks.

uniform vec4 view_axes, view_eye; // from pixels to the stack's cells
uniform vec4 view_target;         // its size, and 1 if it is top down or else -1

noperspective out vec2 in_stack; // in cells

void main()
{
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2.0 - 1.0;
    vec2 pixel = (corner * vec2(1, view_target.z) + 1.0) * 0.5 * view_target.xy - BIAS;
    in_stack = mat2(view_axes) * (pixel - view_eye.xy) + view_eye.zw;
    gl_Position = vec4(corner, 0, 1);
}
