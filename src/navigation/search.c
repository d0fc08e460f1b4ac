// Dijkstra's algorithm and A*, which differ only in the estimate that is added to a priority. Costs are small whole
// numbers, so the queue is a ring of buckets and needs no heap. A step costs its length times the cost of the cell
// that it enters.
#include "navigation/search.h"

#include <string.h>

_Static_assert(2 * NAV_DIAGONAL * UINT8_MAX < NAV_BUCKETS, "a step must not go round the ring");

static const uint32_t highest_priority = NAV_UNREACHED - NAV_BUCKETS;

bool tecs_nav_search_begin(tecs_nav_search *search, const tecs_nav_graph *graph, uint32_t goal)
{
    size_t count = (size_t)graph->terrain.lattice.width * graph->terrain.lattice.height;
    search->graph = NULL;
    if (!ARRAY_RESERVE(search->costs, count) || !ARRAY_RESERVE(search->queued, 1))
        return false;
    if (search->costs.count < count || search->queued.count > search->costs.count / 16) {
        search->costs.count = (uint32_t)count;
        memset(search->costs.at, 0xff, count * sizeof(uint32_t));
    } else {
        ARRAY_EACH (entry, search->queued)
            search->costs.at[entry->node] = NAV_UNREACHED;
    }
    if (search->waiting)
        memset(search->buckets, 0, sizeof search->buckets);
    search->graph = graph;
    search->stamp = graph->stamp;
    search->goal = goal;
    search->costs.at[goal] = search->priority = 0;
    search->queued.at[0] = (tecs_queued_node){goal, 0};
    search->queued.count = search->buckets[0] = search->waiting = 1;
    return true;
}

void tecs_nav_search_free(tecs_nav_search *search)
{
    tecs_free(search->costs.at);
    tecs_free(search->queued.at);
}

// The cost of the way over open ground of the cheapest kind.
static inline uint32_t estimate(const tecs_nav_graph *graph, int dx, int dy)
{
    int across = abs(dx), down = abs(dy), longer = across > down ? across : down, shorter = across + down - longer;
    int length = graph->terrain.lattice.is_hexagonal ? NAV_STRAIGHT * (across + down + abs(dx + dy)) / 2
                 : graph->no_diagonals               ? NAV_STRAIGHT * (across + down)
                                                     : NAV_STRAIGHT * longer + (NAV_DIAGONAL - NAV_STRAIGHT) * shorter;
    return (uint32_t)length * graph->least_cost;
}

__attribute__((always_inline)) static inline bool run(tecs_nav_search *search, uint32_t wanted, bool aims)
{
    const tecs_nav_graph *graph = search->graph;
    uint32_t *costs = search->costs.at, *buckets = search->buckets, width = (uint32_t)graph->terrain.lattice.width;
    uint32_t priority = search->priority, waiting = search->waiting;
    int wanted_x = (int)(wanted % width), wanted_y = (int)(wanted / width);
    bool has_memory = true;
    while (waiting && priority < costs[wanted] && priority < highest_priority &&
           (has_memory = ARRAY_RESERVE(search->queued, (size_t)search->queued.count + NAV_DIRECTIONS))) {
        while (!buckets[priority % NAV_BUCKETS])
            priority++;
        tecs_queued_node *queued = search->queued.at, entry = queued[buckets[priority % NAV_BUCKETS] - 1];
        buckets[priority % NAV_BUCKETS] = entry.next;
        waiting--;
        int dx = aims ? (int)(entry.node % width) - wanted_x : 0, dy = aims ? (int)(entry.node / width) - wanted_y : 0;
        uint32_t cost = costs[entry.node], ground = graph->costs[entry.node], count = search->queued.count;
        if (cost + (aims ? estimate(graph, dx, dy) : 0) != priority)
            continue; // it was queued again, by a cheaper way

        // Whether a way is better cannot be predicted, so all are compared before any is taken.
        unsigned better = 0;
#pragma GCC unroll 8
        for (int i = 0; i < NAV_DIRECTIONS; i++)
            better |= (unsigned)(cost + graph->lengths[i] * ground < costs[entry.node + graph->offsets[i]]) << i;
        for (better &= graph->exits[entry.node]; better; better &= better - 1) {
            int i = __builtin_ctz(better);
            uint32_t next = entry.node + graph->offsets[i], rank = costs[next] = cost + graph->lengths[i] * ground;
            rank += aims ? estimate(graph, dx + nav_steps[i].x, dy + nav_steps[i].y) : 0;
            queued[count] = (tecs_queued_node){next, buckets[rank % NAV_BUCKETS]};
            buckets[rank % NAV_BUCKETS] = ++count;
            waiting++;
        }
        search->queued.count = count;
    }
    search->priority = priority;
    search->waiting = waiting;
    return has_memory;
}

bool tecs_nav_search_spread(tecs_nav_search *search, uint32_t node)
{
    return run(search, node, false);
}

bool tecs_nav_search_aim(tecs_nav_search *search, uint32_t node)
{
    int width = search->graph->terrain.lattice.width, from = (int)search->goal, to = (int)node;
    search->buckets[0] = 0;
    search->priority = estimate(search->graph, from % width - to % width, from / width - to / width);
    search->buckets[search->priority % NAV_BUCKETS] = 1;
    return run(search, node, true);
}

int tecs_nav_search_step(const tecs_nav_search *search, uint32_t node, int preferred)
{
    const tecs_nav_graph *graph = search->graph;
    int best = preferred;
    uint64_t least = UINT64_MAX;
    for (unsigned exits = graph->exits[node]; exits; exits &= exits - 1) {
        int i = __builtin_ctz(exits);
        uint32_t next = node + graph->offsets[i];
        uint64_t cost = (uint64_t)search->costs.at[next] + (uint64_t)graph->lengths[i] * graph->costs[next];
        if (cost < least || (cost == least && i == preferred)) {
            least = cost;
            best = i;
        }
    }
    return best;
}
