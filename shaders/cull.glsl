// Culls segments: lists the quads of each that can be seen, in their order, and writes their draw command.

uniform BUFFER item_buffer, segment_buffer;
uniform vec4 seen[3];      // in each space, relative to the eye
uniform vec4 pass_options; // the number of segments

struct Command {
    uint count, instances, first_index, base_vertex, base_instance;
};

layout(std430, binding = 0) writeonly buffer Quads { uint quads[]; };
layout(std430, binding = 1) writeonly buffer Commands { Command commands[]; };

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

// A segment holds its first item, its first quad, its count, and the rest.
bool shows(uvec4 segment, uint own, out uint id)
{
    uint kind = segment.w & 0xffffu;
    id = FETCH(item_buffer, int(segment.x + (kind == SEGMENT_CHUNK ? 0u : min(own, segment.z - 1u)))).x;
    id |= kind == SEGMENT_CHUNK ? own : 0u;
#if TILES
    if (kind == SEGMENT_CHUNK && has(FETCH(item_buffer, int(segment.x + 1u + (own >> 5))).x, 1u << (own & 31u)))
        return false; // the cell is covered
#endif
    return own < segment.z && can_be_seen(id, kind == SEGMENT_DISTANT, seen[segment.w >> 16]);
}

void write_command(uint index, uvec4 segment, uint count)
{
    commands[index] = Command(count * 6u, 1u, 0u, segment.y * 4u, 0u);
}

uint group_number()
{
    return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

#if SOFTWARE
// Barriers and shared memory take llvmpipe longer than the culling does, so each invocation has a segment to itself.
layout(local_size_x = SEGMENTS_IN_GROUP) in;

void main()
{
    uint index = group_number() * gl_WorkGroupSize.x + gl_LocalInvocationIndex, listed = 0u, id;
    if (index >= uint(pass_options.x))
        return;
    uvec4 segment = FETCH(segment_buffer, int(index));
    for (uint own = 0u; own < segment.z; own++)
        if (shows(segment, own, id))
            quads[segment.y + listed++] = id;
    write_command(index, segment, listed);
}
#else
// A group culls one segment.
layout(local_size_x = SEGMENT_QUADS) in;

const uint WORDS = gl_WorkGroupSize.x / 32u;

shared uint visible[WORDS]; // a bit for each quad

void main()
{
    uint index = group_number(), own = gl_LocalInvocationIndex, id;
    bool exists = index < uint(pass_options.x);
    uvec4 segment = FETCH(segment_buffer, exists ? int(index) : 0);
    if (own < WORDS)
        visible[own] = 0u;
    memoryBarrierShared();
    barrier();

    bool shown = shows(segment, own, id) && exists;
    if (shown)
        atomicOr(visible[own >> 5], 1u << (own & 31u));
    memoryBarrierShared();
    barrier();

    uint before = 0u;
    for (uint word = 0u; word < WORDS; word++) {
        uint earlier = word < own >> 5 ? ~0u : word == own >> 5 ? (1u << (own & 31u)) - 1u : 0u;
        before += uint(bitCount(visible[word] & earlier));
    }
    if (shown)
        quads[segment.y + before] = id;
    if (exists && own == gl_WorkGroupSize.x - 1u)
        write_command(index, segment, before + uint(shown));
}
#endif
