// Arithmetic on tecs_rect.
#pragma once

#include "base/geometry.h"

static inline bool rect_contains(tecs_rect rect, int x, int y)
{
    return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

// An empty rectangle adds nothing.
static inline tecs_rect rect_union(tecs_rect a, tecs_rect b)
{
    if (b.width <= 0 || b.height <= 0)
        return a;
    if (a.width <= 0 || a.height <= 0)
        return b;
    int x = smaller_int(a.x, b.x), y = smaller_int(a.y, b.y);
    return (tecs_rect){x, y, larger_int(a.x + a.width, b.x + b.width) - x,
                       larger_int(a.y + a.height, b.y + b.height) - y};
}
