// The costs of the ways to one goal. The search spreads out from there, and only as far as it is asked to.
#pragma once

#include "navigation/graph.h"

enum {
    NAV_BUCKETS = 4096, // more than one step can add to a priority
};

#define NAV_UNREACHED UINT32_MAX

typedef struct tecs_queued_node {
    uint32_t node, next; // `next` is a position in `queued`, plus one
} tecs_queued_node;

// Starts as {0}.
typedef struct tecs_nav_search {
    const tecs_nav_graph *graph;
    uint32_t stamp, goal;
    ARRAY(uint32_t) costs; // by node: the best so far

    // A bucket queue: each bucket is a stack of the nodes of one priority.
    ARRAY(tecs_queued_node) queued; // all that ever were, so it also lists the costs to clear
    uint32_t buckets[NAV_BUCKETS];
    uint32_t priority, waiting;
} tecs_nav_search;

bool tecs_nav_search_begin(tecs_nav_search *search, const tecs_nav_graph *graph, uint32_t goal);
void tecs_nav_search_free(tecs_nav_search *search);

// Both go on until the cost of `node` is final, or all ways have been tried. They fail only without memory.
bool tecs_nav_search_spread(tecs_nav_search *search, uint32_t node); // in all directions, and may be called again
bool tecs_nav_search_aim(tecs_nav_search *search, uint32_t node);    // A*, and only once after the beginning

// The direction of the next step from a node whose cost is final, and which is not the goal. Of equal ones,
// `preferred`.
int tecs_nav_search_step(const tecs_nav_search *search, uint32_t node, int preferred);
