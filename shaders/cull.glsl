// A group culls one segment: it lists the quads that can be seen, in their order, and writes their draw command.

layout(local_size_x = SEGMENT_QUADS) in;

uniform BUFFER item_buffer, segment_buffer;
uniform vec4 seen[3];      // in each space, relative to the eye
uniform vec4 pass_options; // the full rows of groups, and the groups of the next row

struct Command {
    uint count, instances, first_index, base_vertex, base_instance;
};

layout(std430, binding = 0) writeonly buffer Quads { uint quads[]; };
layout(std430, binding = 1) writeonly buffer Commands { Command commands[]; };

const uint WORDS = gl_WorkGroupSize.x / 32u;

shared uint visible[WORDS]; // a bit for each quad

bool can_be_seen(uint id, bool distant, vec4 view)
{
    Quad quad = quad_of(id, distant);
    mat2 sides = quad.axes * quad.sides;
    vec2 middle = from_eye(quad, vec2(0.5)), reach = (abs(sides[0]) + abs(sides[1])) * 0.5;
#if WRAPPED
    if (has(style_of(id, STYLE_FLAGS).x, STYLE_ENDLESS_X | STYLE_ENDLESS_Y))
        return true;
#endif
    return (!quad.tile || quad.cell != 0u) && all(greaterThan(middle + reach, view.xy)) &&
           all(lessThan(middle - reach, view.zw));
}

void main()
{
    uint index = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x, own = gl_LocalInvocationIndex;
    bool exists = gl_WorkGroupID.y < uint(pass_options.x) || gl_WorkGroupID.x < uint(pass_options.y);
    uvec4 segment = FETCH(segment_buffer, exists ? int(index) : 0); // first item, first quad, count, and the rest
    uint kind = segment.w & 0xffffu;
    if (own < WORDS)
        visible[own] = 0u;
    memoryBarrierShared();
    barrier();

    uint id = kind == SEGMENT_CHUNK ? FETCH(item_buffer, int(segment.x)).x | own
                                      : FETCH(item_buffer, int(segment.x + min(own, segment.z - 1u))).x;
#if TILES
    if (kind == SEGMENT_CHUNK && has(FETCH(item_buffer, int(segment.x + 1u + (own >> 5))).x, 1u << (own & 31u)))
        segment.z = 0u; // the cell is covered
#endif
    bool shows = exists && own < segment.z && can_be_seen(id, kind == SEGMENT_DISTANT, seen[segment.w >> 16]);
    if (shows)
        atomicOr(visible[own >> 5], 1u << (own & 31u));
    memoryBarrierShared();
    barrier();

    uint before = 0u;
    for (uint word = 0u; word < WORDS; word++) {
        uint earlier = word < own >> 5 ? ~0u : word == own >> 5 ? (1u << (own & 31u)) - 1u : 0u;
        before += uint(bitCount(visible[word] & earlier));
    }
    if (shows)
        quads[segment.y + before] = id;
    if (exists && own == gl_WorkGroupSize.x - 1u)
        commands[index] = Command((before + uint(shows)) * 6u, 1u, 0u, segment.y * 4u, 0u);
}
