// Finds where a quad lies, for culling and for drawing. A quad's id is its instance's number, shifted by 8, and its
// cell in a chunk. The records that are read here are those of src/render/scene/instance.h.

uniform BUFFER origin_buffer, transform_buffer;
uniform BUFFER style_buffer, grid_buffer;
uniform vec4 view_eye; // the eye, and the pixel that it is at

// The texels of a tecs_instance_style.
const int STYLE_SOURCE = 0, STYLE_MEASURES = 1, STYLE_TILE = 2, STYLE_FLAGS = 3, STYLE_PARAMS = 4;

uvec4 style_of(uint id, int part)
{
    return FETCH(style_buffer, int(id >> 8) * 5 + part);
}

// The point t of the unit square lies at origin + axes * (corner + sides * t). `eye` is the eye times the parallax.
struct Quad {
    vec2 origin, eye, corner;
    mat2 axes, sides;
    bool tile;
    uint cell; // of a tile
};

void place_tile(inout Quad quad, uint id, uint flags, float spill)
{
    vec4 steps = uintBitsToFloat(style_of(id, STYLE_MEASURES)), tile = uintBitsToFloat(style_of(id, STYLE_TILE));
    ivec2 at = ivec2(id & 15u, id >> 4 & 15u);
    quad.cell = FETCH(grid_buffer, int(style_of(id, STYLE_SOURCE).x << 8 | id & 255u)).x;

    bool hexagonal = has(flags, STYLE_HEXAGONAL), diagonal = has(quad.cell, TECS_TILE_FLIP_DIAGONAL) && !hexagonal;
    vec2 beyond = vec2(equal(at, ivec2(15))) * spill, size = (diagonal ? tile.yx : tile.xy) + beyond;
    int turns = int(has(quad.cell, TECS_TILE_FLIP_DIAGONAL)) + 2 * int(has(quad.cell, TECS_TILE_TURN_120));
    int sixths = hexagonal ? turns : 0;
    vec2 turn = sixths == 0 ? vec2(1, 0) : sixths == 3 ? vec2(-1, 0) : vec2(sixths == 1 ? 0.5 : -0.5, sqrt(0.75));
    quad.sides = mat2(turn, -turn.y, turn.x) * mat2(size.x, 0, 0, size.y) * tile_flips(quad.cell, diagonal);
    vec2 bottom_left = mat2(steps) * vec2(at) + tile.zw * vec2(at.yx & 1) + vec2(0, beyond.y);
    quad.corner = bottom_left + (vec2(size.x, -size.y) - quad.sides[0] - quad.sides[1]) * 0.5;
}

Quad quad_of(uint id, bool distant)
{
    vec2 origin = uintBitsToFloat(FETCH(origin_buffer, int(id >> 8)).xy);
    vec2 parallax = uintBitsToFloat(FETCH(transform_buffer, int(id >> 8) * 2).xy);
    mat2 axes = mat2(uintBitsToFloat(FETCH(transform_buffer, int(id >> 8) * 2 + 1)));
    Quad quad = Quad(origin, view_eye.xy * parallax, vec2(0), axes, mat2(1), false, 0u);
#if TILES
    uvec4 extra = style_of(id, STYLE_FLAGS);
    quad.tile = !distant && (SPRITES == 0 || has(extra.x, STYLE_CHUNK));
    if (quad.tile)
        place_tile(quad, id, extra.x, uintBitsToFloat(extra.z));
#endif
#if DISTANT
    if (distant) {
        vec2 size = uintBitsToFloat(style_of(id, STYLE_TILE).xy);
        quad.corner = vec2(0, -size.y);
        quad.sides = mat2(size.x * 16.0, 0, 0, size.y * 16.0);
    }
#endif
#if EXTENDED
    if (has(style_of(id, STYLE_FLAGS).x, STYLE_FREEFORM)) {
        vec4 box = uintBitsToFloat(style_of(id, STYLE_TILE));
        quad.corner = box.xy;
        quad.sides = mat2(box.z - box.x, 0, 0, box.w - box.y);
    }
#endif
    return quad;
}

// The eye is subtracted last, so that two neighbouring quads round their common edge alike.
vec2 from_eye(Quad quad, vec2 t)
{
    return (quad.origin + quad.axes * (quad.corner + quad.sides * t)) - quad.eye;
}
