// A hashed grid at many scales. Each box is inserted once, by its centre, at a level whose cells are wider than it. So
// neither the mix of sizes nor the extent of the world matters.
#include "collision/hitbox_grid.h"

#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

enum {
    LEVELS = 64,
    FINEST = -16, // the cells of level n are 2^(n + FINEST) wide
    ANY_ROW = -1,
    BATCH = 64,
};

typedef struct grid_entry {
    hitbox box;
    int32_t row;
    uint32_t level, bucket;
} grid_entry;

typedef struct grid_layout {
    uint32_t sensed;      // groups
    uint32_t least_level; // finer cells would only make the usual trigger look at more of them
    uint64_t levels;      // a bit for each that is in use
    double reach[LEVELS]; // the most that a box of the level extends from its centre
    uint32_t mask;        // of a bucket's number
} grid_layout;

static double reach_of(const hitbox *box)
{
    return (double)(box->half_width > box->half_height ? box->half_width : box->half_height) + box->radius;
}

static uint32_t level_of(const hitbox *box)
{
    double reach = reach_of(box);
    int level = reach > 0 ? ilogb(reach) + 3 - FINEST : 0;
    return level < 0 ? 0 : level < LEVELS ? level : LEVELS - 1;
}

static double cells_per_unit(uint32_t level)
{
    return (double)(1 << -FINEST) / (double)((uint64_t)1 << level);
}

static int32_t cell_of(double cells)
{
    const double limit = 1 << 29;
    return (int32_t)((cells < -limit ? -limit : cells > limit ? limit : cells) + limit);
}

// Neighbours in a row have neighbouring buckets.
static uint32_t bucket_of(const grid_layout *s, uint32_t level, int32_t column, int32_t row)
{
    return ((uint32_t)tecs_hash_word((uint64_t)row * LEVELS + level) + column) & s->mask;
}

static grid_layout plan_layout(const hitboxes *boxes)
{
    grid_layout s = {0};
    uint64_t triggers = 0, levels = 0;
    ARRAY_EACH (box, *boxes) {
        if (box->senses) {
            s.sensed |= box->senses;
            levels += level_of(box);
            triggers++;
        }
    }
    s.least_level = triggers ? levels / triggers : 0;
    return s;
}

// A counting sort by bucket.
static bool insert_boxes(hitbox_grid *grid, grid_layout *s, const hitboxes *boxes)
{
    grid->unsorted.count = 0;
    ARRAY_EACH (box, *boxes)
        if ((box->groups & s->sensed) && !ARRAY_PUSH(grid->unsorted, (grid_entry){.box = *box}))
            return false;
    size_t buckets = 16;
    while (buckets < (size_t)grid->unsorted.count * 4)
        buckets *= 2;
    if (!ARRAY_RESERVE(grid->starts, buckets + 1) || !ARRAY_RESERVE(grid->sorted, grid->unsorted.count))
        return false;
    s->mask = buckets - 1;
    uint32_t *starts = memset(grid->starts.at, 0, (buckets + 1) * sizeof *starts);

    ARRAY_EACH (entry, grid->unsorted) {
        uint32_t level = level_of(&entry->box);
        entry->level = level = level > s->least_level ? level : s->least_level;
        entry->row = cell_of(entry->box.y * cells_per_unit(level));
        entry->bucket = bucket_of(s, level, cell_of(entry->box.x * cells_per_unit(level)), entry->row);
        starts[entry->bucket]++;
        s->levels |= (uint64_t)1 << level;
        if (s->reach[level] < reach_of(&entry->box))
            s->reach[level] = reach_of(&entry->box);
    }
    for (size_t i = 1; i <= buckets; i++)
        starts[i] += starts[i - 1];
    ARRAY_EACH (entry, grid->unsorted)
        grid->sorted.at[--starts[entry->bucket]] = *entry;
    grid->sorted.count = grid->unsorted.count;
    return true;
}

typedef struct pair_search {
    const hitbox *trigger;
    uint32_t level;
    int32_t row; // or ANY_ROW
    overlap_pairs *found;
} pair_search;

// Most boxes are not near, and which ones are is unforeseeable, so those are picked out without a branch.
static bool search_boxes(const pair_search *s, const grid_entry *first, const grid_entry *end)
{
    const hitbox *trigger = s->trigger;
    while (first < end) {
        const hitbox *near[BATCH];
        size_t count = 0;
        for (const grid_entry *stop = end - first > BATCH ? first + BATCH : end; first < stop; first++) {
            near[count] = &first->box;
            count += (first->level == s->level) & ((first->row == s->row) | (s->row == ANY_ROW)) &
                     hitboxes_are_near(trigger, &first->box) & (first->box.entity != trigger->entity);
        }
        for (size_t i = 0; i < count; i++)
            if (trigger->senses & near[i]->groups && hitboxes_meet(trigger, near[i]) &&
                !ARRAY_PUSH(*s->found, (overlap_pair){trigger->entity, near[i]->entity}))
                return false;
    }
    return true;
}

static bool search_level(const hitbox_grid *grid, const grid_layout *s, uint32_t level, const hitbox *trigger,
                         overlap_pairs *found)
{
    double scale = cells_per_unit(level), margin = s->reach[level] + trigger->radius;
    double across = trigger->half_width + margin, down = trigger->half_height + margin;
    int32_t left = cell_of((trigger->x - across) * scale), right = cell_of((trigger->x + across) * scale);
    int32_t top = cell_of((trigger->y - down) * scale), bottom = cell_of((trigger->y + down) * scale);
    const grid_entry *sorted = grid->sorted.at;
    pair_search wanted = {trigger, level, ANY_ROW, found};
    if ((int64_t)(right - left + 1) * (bottom - top + 1) > grid->sorted.count) // more cells than boxes
        return search_boxes(&wanted, sorted, sorted + grid->sorted.count);

    for (wanted.row = top; wanted.row <= bottom; wanted.row++) {
        uint32_t first = bucket_of(s, level, left, wanted.row), end = bucket_of(s, level, right, wanted.row) + 1;
        bool wraps = end <= first;
        if (!search_boxes(&wanted, sorted + grid->starts.at[first],
                          sorted + grid->starts.at[wraps ? s->mask + 1 : end]) ||
            (wraps && !search_boxes(&wanted, sorted, sorted + grid->starts.at[end])))
            return false;
    }
    return true;
}

// From the least significant on.
static uint8_t byte_of(const overlap_pair *c, int byte)
{
    return (uint8_t)((byte < 8 ? c->other : c->trigger) >> byte % 8 * 8);
}

// A radix sort, by only those bytes of the ids in which they differ.
static bool sort_pairs(hitbox_grid *grid, overlap_pairs *found)
{
    if (!ARRAY_RESERVE(grid->spare, found->count))
        return false;
    overlap_pair differing = {0};
    ARRAY_EACH (c, *found)
        differing = (overlap_pair){differing.trigger | (c->trigger ^ found->at->trigger),
                                   differing.other | (c->other ^ found->at->other)};
    for (int byte = 0; byte < 16; byte++) {
        if (!byte_of(&differing, byte))
            continue;
        uint32_t starts[257] = {0};
        ARRAY_EACH (c, *found)
            starts[byte_of(c, byte) + 1]++;
        for (int i = 1; i < 256; i++)
            starts[i] += starts[i - 1];
        ARRAY_EACH (c, *found)
            grid->spare.at[starts[byte_of(c, byte)]++] = *c;
        overlap_pairs sorted = {grid->spare.at, found->count, grid->spare.capacity};
        grid->spare = *found;
        *found = sorted;
    }
    return true;
}

static void drop_repeats(overlap_pairs *sorted)
{
    uint32_t kept = 1;
    for (uint32_t i = 1; i < sorted->count; i++)
        if (memcmp(&sorted->at[i], &sorted->at[kept - 1], sizeof(overlap_pair)) != 0)
            sorted->at[kept++] = sorted->at[i];
    sorted->count = kept;
}

bool tecs_hitbox_grid_pair(hitbox_grid *grid, const hitboxes *boxes, overlap_pairs *found)
{
    bool may_repeat = found->count;
    grid_layout s = plan_layout(boxes);
    if (!insert_boxes(grid, &s, boxes))
        return false;
    ARRAY_EACH (box, *boxes)
        for (uint64_t levels = box->senses ? s.levels : 0; levels; levels &= levels - 1)
            if (!search_level(grid, &s, __builtin_ctzll(levels), box, found))
                return false;
    if (!sort_pairs(grid, found))
        return false;
    if (may_repeat)
        drop_repeats(found);
    return true;
}

void tecs_hitbox_grid_free(hitbox_grid *grid)
{
    tecs_free(grid->unsorted.at);
    tecs_free(grid->sorted.at);
    tecs_free(grid->starts.at);
    tecs_free(grid->spare.at);
}
