// Writes one texel of a stack's dense copy. See src/render/passes/dense_stacks.h.

layout(location = 0) out uvec4 out_cells;

void main()
{
    out_cells = stacked_cells(ivec2(gl_FragCoord.xy));
}
