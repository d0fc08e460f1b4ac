// Builds a tree of boxes from the leaves up.
#include "collision/box_tree.h"

bool tecs_tree_build(trees *out, const void *items, uint32_t count, item_box_fn *box_of)
{
    uint32_t leaves = tree_leaves(count);
    if (!leaves)
        return true;
    if (!ARRAY_RESERVE(*out, out->count + (size_t)2 * leaves))
        return false;
    fixed_bounds *boxes = out->at + out->count;
    out->count += 2 * leaves;
    for (uint32_t leaf = 0, item = 0; leaf < leaves; leaf++) {
        fixed_bounds box = {INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
        for (; item < count && item / TREE_RUN == leaf; item++)
            box = fixed_union(box, box_of(items, item, count));
        boxes[leaves + leaf] = box;
    }
    for (size_t node = leaves - 1; node; node--)
        boxes[node] = fixed_union(boxes[2 * node], boxes[2 * node + 1]);
    return true;
}
