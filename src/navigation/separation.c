// Sorts a crowd into a grid, and works out how neighbours push each other.
#include "navigation/separation.h"

#include "base/geometry.h"

#include <string.h>

enum {
    MOST_IN_A_ROW = 16, // of three cells; the rest of a heap are not looked at, so that it takes linear time
};

static uint32_t coordinate_of(const tecs_crowd *crowd, float position)
{
    return (uint32_t)(int64_t)(clamped(position * crowd->cells_per_unit, -1e9F, 1e9F) + 0x1p30) &
           ((1U << crowd->side_bits) - 1);
}

static uint32_t cell_of(const tecs_crowd *crowd, const tecs_crowd_member *member)
{
    return coordinate_of(crowd, member->y) << crowd->side_bits | coordinate_of(crowd, member->x);
}

bool tecs_crowd_sort(tecs_crowd *crowd)
{
    float widest = 0;
    ARRAY_EACH (member, crowd->members)
        widest = larger(widest, member->spacing);
    crowd->cells_per_unit = 1 / larger(widest, 1e-6F);
    for (crowd->side_bits = 2; crowd->side_bits < 12 && 1U << 2 * crowd->side_bits < 2 * crowd->members.count;)
        crowd->side_bits++;
    uint32_t cells = 1U << 2 * crowd->side_bits;
    if (!ARRAY_RESERVE(crowd->ends, cells + 1) || !ARRAY_RESERVE(crowd->sorted, crowd->members.count))
        return false;
    uint32_t *ends = memset(crowd->ends.at, 0, (cells + 1) * sizeof *ends);
    ARRAY_EACH (member, crowd->members)
        ends[cell_of(crowd, member) + 1]++;
    for (uint32_t cell = 1; cell < cells; cell++)
        ends[cell] += ends[cell - 1];
    ARRAY_EACH (member, crowd->members)
        crowd->sorted.at[ends[cell_of(crowd, member)]++] = *member;
    return true;
}

void tecs_crowd_free(tecs_crowd *crowd)
{
    tecs_free(crowd->members.at);
    tecs_free(crowd->sorted.at);
    tecs_free(crowd->ends.at);
}

typedef struct meeting {
    tecs_crowd_member member;
    tecs_vec2 heading;
    tecs_jostle sum;
    int in_same_place; // the member itself is one
} meeting;

// Each of a pair gives way by a quarter of their overlap, since it is mostly pushed by several at once.
static inline void meet(meeting *m, const tecs_crowd *crowd, uint32_t first_cell, uint32_t last_cell)
{
    uint32_t first = first_cell ? crowd->ends.at[first_cell - 1] : 0, end = crowd->ends.at[last_cell];
    for (uint32_t i = first, stride = 1 + (end - first) / MOST_IN_A_ROW; i < end; i += stride) {
        const tecs_crowd_member *other = &crowd->sorted.at[i];
        float dx = m->member.x - other->x, dy = m->member.y - other->y, square = dx * dx + dy * dy;
        float spacing = (m->member.spacing + other->spacing) / 2, per_distance = 1 / sqrtf(square + 1e-12F);
        float overlap = larger(spacing * per_distance - 1, 0); // for each unit of distance
        m->sum.push.x += dx * overlap / 4;
        m->sum.push.y += dy * overlap / 4;
        m->sum.blocked += larger(-(dx * m->heading.x + dy * m->heading.y) * overlap, 0);
        m->in_same_place += square == 0;
    }
}

tecs_jostle tecs_crowd_jostle(const tecs_crowd *crowd, tecs_crowd_member member, tecs_vec2 heading, uint32_t seed)
{
    meeting m = {member, heading, {{0, 0}, 0}, 0};
    uint32_t last = (1U << crowd->side_bits) - 1, x = coordinate_of(crowd, member.x),
             y = coordinate_of(crowd, member.y);
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t row = ((y + i - 1) & last) << crowd->side_bits;
        meet(&m, crowd, row + x - (x > 0), row + x + (x < last));
        if (x == 0 || x == last)
            meet(&m, crowd, row + last - x, row + last - x);
    }
    if (m.in_same_place > 1) {
        tecs_point way = tecs_unit_vector(seed * 2.399963229728653); // the golden angle, so no two are alike
        m.sum.push.x += (float)way.x * member.spacing / 4;
        m.sum.push.y += (float)way.y * member.spacing / 4;
    }
    m.sum.blocked = smaller(m.sum.blocked * 5 / member.spacing, 1); // it stops at an overlap of a fifth
    return m.sum;
}
