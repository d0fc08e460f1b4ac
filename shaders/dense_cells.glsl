// Reads the cells of a stack from its dense copy, in place of stack_cells.glsl.

uniform usampler2D dense_map;
uniform vec4 pass_options;

uvec4 stacked_cells(ivec2 cell)
{
    return texelFetch(dense_map, cell, 0);
}
