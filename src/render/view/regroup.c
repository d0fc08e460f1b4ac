// Regrouping the entries of an order by their states.
#include "render/view/regroup.h"

#include <string.h>

enum {
    GRID_SIDE = 128,      // squares; the grid repeats beyond that, which at worst keeps an order that does not matter
    SQUARE_PIXELS = 10,   // on a side
    MOST_SQUARES = 1024,  // a larger quad is taken to overlap everything
    FEWEST_CHANGES = 12,  // of state, that are worth regrouping
    QUADS_FOR_DRAW = 128, // a draw call costs at least as much as regrouping so many
    SEARCHED_GROUPS = 16,
};

static const float FARTHEST_SQUARE = 1 << 22;

// A span is the single quads of one layer, with no divider or chunk among them.
static bool can_regroup(tecs_sort_key traits, tecs_sort_key first)
{
    return traits.layer == first.layer && traits.features && !(traits.features & FEATURE_DISTANT);
}

// On a software renderer, quads that need a longer shader count as being of another state.
static inline uint32_t state_of(tecs_sort_key traits, bool software)
{
    return traits.state * SHADER_COSTS + (software ? tecs_shader_cost_of(traits) : 0);
}

typedef struct squares {
    uint32_t left, top, right, bottom; // all included
} squares;

static uint32_t square_at(float position)
{
    return (uint32_t)((int)clamped(position, -FARTHEST_SQUARE, FARTHEST_SQUARE) - (position < 0) + (1 << 23));
}

// Rounding and antialiasing can add a pixel to a quad.
static squares squares_of(tecs_bounds bounds, float scale)
{
    const float factor = scale / SQUARE_PIXELS, margin = 1.0F / SQUARE_PIXELS;
    return (squares){square_at(bounds.left * factor - margin), square_at(bounds.top * factor - margin),
                     square_at(bounds.right * factor + margin), square_at(bounds.bottom * factor + margin)};
}

static uint32_t latest_in(const uint32_t *cells, squares area, uint32_t latest)
{
    for (uint32_t y = area.top; y <= area.bottom; y++) {
        for (uint32_t x = area.left; x <= area.right; x++) {
            uint32_t group = cells[y % GRID_SIDE * GRID_SIDE + x % GRID_SIDE];
            latest = group > latest ? group : latest;
        }
    }
    return latest;
}

static void draw_in(uint32_t *cells, squares area, uint32_t group)
{
    for (uint32_t y = area.top; y <= area.bottom; y++)
        for (uint32_t x = area.left; x <= area.right; x++)
            cells[y % GRID_SIDE * GRID_SIDE + x % GRID_SIDE] = group;
}

// Returns a group of the state from `earliest` on, which may be a new one. There is room for that.
static uint32_t join_group(tecs_regrouper *regrouper, uint32_t state, uint32_t earliest)
{
    uint32_t *latest = &regrouper->latest_group.at[state], group = earliest;
    if (*latest < earliest) {
        *latest = regrouper->groups.count++;
        regrouper->groups.at[*latest] = (tecs_quad_group){.state = state};
    }
    while (regrouper->groups.at[group].state != state)
        group = group - earliest < SEARCHED_GROUPS ? group + 1 : *latest;
    regrouper->groups.at[group].size++;
    return group;
}

// Groups count from 1, and go on counting from span to span, so that the grid is cleared only once.
static void assign_groups(tecs_regrouper *regrouper, const tecs_draw_order *order, const tecs_scene *scene,
                          uint32_t first, uint32_t end, float scale)
{
    uint32_t earliest = regrouper->groups.count;
    tecs_vec2 parallax = {0};
    for (uint32_t i = first; i < end; i++) {
        tecs_sort_key traits = tecs_entry_traits(order->entries.at[i]);
        uint32_t quad = tecs_entry_quad(order, order->entries.at[i]);
        tecs_vec2 origin = scene->origins.at[quad >> CELL_BITS];
        squares area = squares_of(traits.features & FEATURE_TILES
                                      ? tecs_quad_bounds(scene, quad, true, (tecs_vec2){0})
                                      : bounds_moved(scene->instances.at[quad >> CELL_BITS].box, origin.x, origin.y),
                                  scale);
        bool large = (uint64_t)(area.right - area.left + 1) * (area.bottom - area.top + 1) > MOST_SQUARES;

        // Quads of another parallax slide over those before them as the eye moves.
        const tecs_vec2 *own_parallax = &scene->transforms.at[quad >> CELL_BITS].parallax;
        if (i > first && (large || !same_bits(own_parallax, &parallax, sizeof parallax)))
            earliest = regrouper->groups.count - 1;
        parallax = *own_parallax;

        uint32_t group = join_group(regrouper, state_of(traits, scene->atlas->device->software),
                                    large ? earliest : latest_in(regrouper->cells.at, area, earliest));
        if (large)
            earliest = group;
        else
            draw_in(regrouper->cells.at, area, group);
        regrouper->group_of.at[i] = group;
    }
}

static void regroup_span(tecs_regrouper *regrouper, const tecs_draw_order *order, const tecs_scene *scene,
                         uint32_t first, uint32_t end, float scale)
{
    tecs_quad_group *group = regrouper->groups.at + regrouper->groups.count;
    assign_groups(regrouper, order, scene, first, end, scale);
    for (uint32_t place = first; place < end; group++) { // each size becomes the place of the group's next entry
        uint32_t size = group->size;
        group->size = place;
        place += size;
    }
    for (uint32_t i = first; i < end; i++)
        regrouper->entries.at[regrouper->groups.at[regrouper->group_of.at[i]].size++] = order->entries.at[i];
}

static bool begin(tecs_regrouper *regrouper, const tecs_draw_order *order, const tecs_scene *scene)
{
    uint32_t count = order->entries.count;
    regrouper->cells.count = regrouper->latest_group.count = 0;
    if (!ARRAY_RESERVE(regrouper->entries, count) || !ARRAY_RESERVE(regrouper->groups, count + 1) ||
        !ARRAY_RESERVE(regrouper->group_of, count) ||
        !ARRAY_COVER(regrouper->latest_group, (size_t)scene->states.count * SHADER_COSTS) ||
        !ARRAY_COVER(regrouper->cells, GRID_SIDE * GRID_SIDE - 1))
        return false;
    memcpy(regrouper->entries.at, order->entries.at, count * sizeof *order->entries.at);
    regrouper->entries.count = count;
    regrouper->groups.count = 1;
    return true;
}

bool tecs_regroup(tecs_regrouper *regrouper, const tecs_draw_order *order, const tecs_scene *scene, const float *scale)
{
    const uint64_t *entries = order->entries.at;
    const bool software = scene->atlas->device->software;
    const bool mixed = scene->states.count > 1 || (software && scene->features & FEATURES_OF_DETAIL);
    regrouper->entries.count = 0;
    for (uint32_t first = 0, end = 1; mixed && first < order->entries.count; first = end++) {
        tecs_sort_key traits = tecs_entry_traits(entries[first]);
        if (!can_regroup(traits, traits))
            continue;
        uint32_t changes = 0;
        for (; end < order->entries.count && can_regroup(tecs_entry_traits(entries[end]), traits); end++)
            changes += state_of(tecs_entry_traits(entries[end]), software) !=
                       state_of(tecs_entry_traits(entries[end - 1]), software);
        if (changes < FEWEST_CHANGES || changes < (end - first) / QUADS_FOR_DRAW)
            continue;
        if (!regrouper->entries.count && !begin(regrouper, order, scene))
            return false;
        regroup_span(regrouper, order, scene, first, end, scale[scene->states.at[traits.state].space]);
    }
    return true;
}

void tecs_regrouper_free(tecs_regrouper *regrouper)
{
    tecs_free(regrouper->entries.at);
    tecs_free(regrouper->groups.at);
    tecs_free(regrouper->group_of.at);
    tecs_free(regrouper->latest_group.at);
    tecs_free(regrouper->cells.at);
}
