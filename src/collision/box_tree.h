// A tree of boxes over a list whose neighbours lie near each other, such as the sides of a polygon. It is a heap whose
// root is at 1, and each leaf holds a run of items. A short list has no tree.
#pragma once

#include "base/array.h"
#include "collision/fixed_point.h"

enum {
    TREE_RUN = 8
};

typedef ARRAY(fixed_bounds) trees; // one after another

// Appends the tree of `count` items.
typedef fixed_bounds item_box_fn(const void *items, uint32_t index, uint32_t count);
bool tecs_tree_build(trees *out, const void *items, uint32_t count, item_box_fn *box_of);

static inline uint32_t tree_leaves(uint32_t count)
{
    return count > 2 * TREE_RUN ? 2U << (31 - __builtin_clz((count - 1) / TREE_RUN)) : 0;
}

typedef struct tree_walk {
    const fixed_bounds *boxes;
    uint32_t count, leaves, node;
    uint32_t first, end; // the run that has been reached
} tree_walk;

static inline tree_walk tree_walk_of(const trees *all, uint32_t start, uint32_t count)
{
    uint32_t leaves = tree_leaves(count);
    return (tree_walk){leaves ? all->at + start : NULL, count, leaves, 1, 0, 0};
}

// Advances to the next run of items whose boxes are all `wanted`, from the root down. Returns false at the end.
static inline __attribute__((always_inline)) bool
tree_walk_next(tree_walk *walk, bool (*wanted)(fixed_bounds box, const void *context), const void *context)
{
    if (!walk->leaves) {
        walk->first = walk->end;
        walk->end = walk->count;
        return walk->first < walk->end;
    }
    for (uint32_t node; (node = walk->node);) {
        bool enters = walk->boxes[node].left <= walk->boxes[node].right && wanted(walk->boxes[node], context);
        if (enters && node < walk->leaves) {
            walk->node = 2 * node;
            continue;
        }
        uint32_t next = (node + 1) >> __builtin_ctz(node + 1); // climbs out of every subtree that this node ends
        walk->node = next > 1 ? next : 0;
        if (enters) {
            walk->first = (node - walk->leaves) * TREE_RUN;
            walk->end = walk->first + TREE_RUN < walk->count ? walk->first + TREE_RUN : walk->count;
            return true;
        }
    }
    return false;
}

static inline bool touches_bounds(fixed_bounds box, const void *other)
{
    return fixed_touch(box, *(const fixed_bounds *)other);
}
