// Finds the cells of a stack of distant chunks. See src/render/view/tile_stacks.h.

uniform BUFFER segment_buffer; // the places
uniform BUFFER grid_buffer;
uniform vec4 pass_options; // the stack's columns and rows, its first place, and whether it is unlit

// The cells that lie on one another there, from the bottom up. They are read together, since each may miss the cache.
uvec4 stacked_cells(ivec2 cell)
{
    ivec2 chunk = cell >> 4;
    int in_chunk = (cell.y & 15) * 16 + (cell.x & 15);
    uvec4 grids = FETCH(segment_buffer, int(pass_options.z) + chunk.y * int(pass_options.x) + chunk.x);
    uvec4 cells = uvec4(0);
    for (int i = 0; i < STACK_LAYERS; i++)
        cells[i] = FETCH(grid_buffer, int(max(grids[i], 1u) - 1u) * 256 + in_chunk).x * min(grids[i], 1u);
    return cells;
}
