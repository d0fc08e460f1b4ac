// A hashed grid at many scales. Each box is filed once, by its centre, at a level whose cells are wider than it. So
// neither the mix of sizes nor the extent of the world matters.
#include "collision/hitgrid.h"

#include "base/hash.h"

#include <string.h>

enum {
    LEVELS = 64,
    FINEST = -16, // the cells of level n are 2^(n + FINEST) wide
};

typedef struct filed_hitbox {
    hitbox box;
    int32_t column, row;
    uint32_t level, bucket;
} filed_hitbox;

typedef struct survey {
    uint32_t sensed;      // groups
    uint32_t least_level; // finer cells would only make the usual trigger look at more of them
    uint64_t levels;      // a bit for each that is in use
    double reach[LEVELS]; // the most that a box of the level extends from its centre
    uint32_t mask;        // of a bucket's number
} survey;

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
static uint32_t bucket_of(const survey *s, uint32_t level, int32_t column, int32_t row)
{
    return ((uint32_t)tecs_hash_word((uint64_t)row * LEVELS + level) + column) & s->mask;
}

static survey survey_triggers(const hitboxes *boxes)
{
    survey s = {0};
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
static bool file_boxes(hitgrid *grid, survey *s, const hitboxes *boxes)
{
    grid->unsorted.count = 0;
    ARRAY_EACH (box, *boxes)
        if ((box->groups & s->sensed) && !ARRAY_PUSH(grid->unsorted, (filed_hitbox){.box = *box}))
            return false;
    size_t buckets = 16;
    while (buckets < (size_t)grid->unsorted.count * 4)
        buckets *= 2;
    if (!ARRAY_RESERVE(grid->starts, buckets + 1) || !ARRAY_RESERVE(grid->sorted, grid->unsorted.count))
        return false;
    s->mask = buckets - 1;
    uint32_t *starts = memset(grid->starts.at, 0, (buckets + 1) * sizeof *starts);

    ARRAY_EACH (filed, grid->unsorted) {
        uint32_t level = level_of(&filed->box);
        filed->level = level = level > s->least_level ? level : s->least_level;
        filed->column = cell_of(filed->box.x * cells_per_unit(level));
        filed->row = cell_of(filed->box.y * cells_per_unit(level));
        filed->bucket = bucket_of(s, level, filed->column, filed->row);
        starts[filed->bucket]++;
        s->levels |= (uint64_t)1 << level;
        if (s->reach[level] < reach_of(&filed->box))
            s->reach[level] = reach_of(&filed->box);
    }
    for (size_t i = 1; i <= buckets; i++)
        starts[i] += starts[i - 1];
    ARRAY_EACH (filed, grid->unsorted)
        grid->sorted.at[--starts[filed->bucket]] = *filed;
    grid->sorted.count = grid->unsorted.count;
    return true;
}

static bool try_pair(const hitbox *trigger, const hitbox *other, contacts *found)
{
    return !hitboxes_meet(trigger, other) || !(trigger->senses & other->groups) || trigger->entity == other->entity ||
           ARRAY_PUSH(*found, (contact){trigger->entity, other->entity});
}

static bool search_level(const hitgrid *grid, const survey *s, uint32_t level, const hitbox *trigger, contacts *found)
{
    double scale = cells_per_unit(level), margin = s->reach[level] + trigger->radius;
    double across = trigger->half_width + margin, down = trigger->half_height + margin;
    int32_t left = cell_of((trigger->x - across) * scale), right = cell_of((trigger->x + across) * scale);
    int32_t top = cell_of((trigger->y - down) * scale), bottom = cell_of((trigger->y + down) * scale);

    bool more_cells_than_boxes = (int64_t)(right - left + 1) * (bottom - top + 1) > grid->sorted.count;
    if (more_cells_than_boxes) {
        ARRAY_EACH (filed, grid->sorted)
            if (filed->level == level && !try_pair(trigger, &filed->box, found))
                return false;
        return true;
    }
    for (int32_t row = top; row <= bottom; row++) {
        for (int32_t column = left; column <= right; column++) {
            const uint32_t *start = &grid->starts.at[bucket_of(s, level, column, row)];
            for (uint32_t i = start[0]; i < start[1]; i++) {
                const filed_hitbox *filed = &grid->sorted.at[i];
                bool in_cell = filed->column == column && filed->row == row && filed->level == level;
                if (in_cell && !try_pair(trigger, &filed->box, found))
                    return false;
            }
        }
    }
    return true;
}

bool tecs_hitgrid_pair(hitgrid *grid, const hitboxes *boxes, contacts *found)
{
    survey s = survey_triggers(boxes);
    if (!file_boxes(grid, &s, boxes))
        return false;
    ARRAY_EACH (box, *boxes)
        for (uint64_t levels = box->senses ? s.levels : 0; levels; levels &= levels - 1)
            if (!search_level(grid, &s, __builtin_ctzll(levels), box, found))
                return false;
    return true;
}

void tecs_hitgrid_free(hitgrid *grid)
{
    free(grid->unsorted.at);
    free(grid->sorted.at);
    free(grid->starts.at);
}
