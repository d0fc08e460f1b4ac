// Builds a walker's graph from the terrain, and patches it around edited cells.
#include "navigation/graph.h"

#include "base/geometry_double.h"
#include "base/memory.h"

#include <string.h>

// The nodes under a walker are within this of its own.
static tecs_rect footprint_of(const tecs_nav_graph *graph)
{
    int radius = graph->span / 2;
    return graph->terrain.lattice.is_hexagonal ? (tecs_rect){-radius, -radius, 2 * radius + 1, 2 * radius + 1}
                                               : (tecs_rect){0, 0, graph->span, graph->span};
}

static uint8_t cost_under(const tecs_nav_graph *graph, tecs_rect footprint, int node)
{
    const tecs_lattice *lattice = &graph->terrain.lattice;
    const uint8_t *costs = graph->terrain.costs;
    uint8_t highest = costs[node];
    for (int y = footprint.y; highest && y < footprint.y + footprint.height; y++)
        for (int x = footprint.x; x < footprint.x + footprint.width; x++) {
            if (lattice->is_hexagonal && abs(x + y) > -footprint.x)
                continue;
            uint8_t cost = costs[node + y * lattice->width + x];
            if (!cost)
                return NAV_CLOSED;
            highest = cost > highest ? cost : highest;
        }
    return highest;
}

static uint8_t exits_of(const tecs_nav_graph *graph, int node)
{
    if (!graph->costs[node])
        return 0;
    unsigned open = 0;
    for (int i = 0; i < NAV_DIRECTIONS; i++)
        open |= (unsigned)(graph->costs[node + graph->offsets[i]] != NAV_CLOSED) << i;
    if (graph->terrain.lattice.is_hexagonal)
        return open & 0x3f;
    // A diagonal needs both of the cells that it passes between.
    unsigned east = open & 1, south = open >> 1 & 1, west = open >> 2 & 1, north = open >> 3 & 1;
    unsigned diagonals = (east & north) | (west & south) << 1 | (east & south) << 2 | (west & north) << 3;
    return open & (graph->no_diagonals ? 0x0f : 0x0f | diagonals << 4);
}

// The terrain's border keeps all of this within the lattice, since closed nodes look at no others.
static void refresh(tecs_nav_graph *graph, tecs_rect nodes)
{
    int width = graph->terrain.lattice.width;
    tecs_rect footprint = footprint_of(graph);
    for (int y = nodes.y; y < nodes.y + nodes.height; y++)
        for (int node = y * width + nodes.x; node < y * width + nodes.x + nodes.width; node++) {
            uint8_t cost = graph->costs[node] = cost_under(graph, footprint, node);
            graph->least_cost = cost && cost < graph->least_cost ? cost : graph->least_cost;
        }
    for (int y = nodes.y; y < nodes.y + nodes.height; y++)
        for (int node = y * width + nodes.x; node < y * width + nodes.x + nodes.width; node++)
            graph->exits[node] = exits_of(graph, node);
}

static bool rebuild(tecs_nav_graph *graph)
{
    const tecs_lattice *lattice = &graph->terrain.lattice;
    tecs_nav_graph_free(graph);
    if (!tecs_terrain_read(&graph->terrain, graph->span))
        return false;
    size_t count = (size_t)lattice->width * lattice->height;
    if (!(graph->costs = tecs_malloc(count)) || !(graph->exits = tecs_malloc(count)))
        return tecs_out_of_memory(graph->terrain.record->path);
    for (int i = 0; i < NAV_DIRECTIONS; i++) {
        graph->offsets[i] = tecs_lattice_offset(lattice, nav_steps[i]);
        graph->lengths[i] = i < 4 || lattice->is_hexagonal ? NAV_STRAIGHT : NAV_DIAGONAL;
    }
    graph->least_cost = UINT8_MAX;
    refresh(graph, (tecs_rect){0, 0, lattice->width, lattice->height});
    return true;
}

static bool patch_cell(tecs_nav_graph *graph, tecs_tiled_cell cell)
{
    const tecs_lattice *lattice = &graph->terrain.lattice;
    if (!tecs_terrain_update(&graph->terrain, cell))
        return false;
    int node = (int)tecs_lattice_node_of(lattice, cell), reach = graph->span;
    refresh(graph,
            (tecs_rect){node % lattice->width - reach, node / lattice->width - reach, 2 * reach + 1, 2 * reach + 1});
    return true;
}

static bool patch(tecs_nav_graph *graph, const tecs_model *model)
{
    const tecs_lattice *lattice = &graph->terrain.lattice;
    tecs_rect cells = tecs_lattice_cells_of(&model->map);
    if (cells.width != lattice->cells.width || cells.height != lattice->cells.height || cells.x != lattice->cells.x ||
        cells.y != lattice->cells.y)
        return false;
    for (uint32_t revision = graph->revision; revision != model->map.revision;) {
        const tecs_recent_edit *edit = &model->recent_edits[++revision % TECS_RECENT_EDITS];
        if (edit->revision != revision || !patch_cell(graph, edit->cell))
            return false;
    }
    // A search breaks its ties by the least cost. So that must be as in a new graph, or a restored game would take
    // other ways. Mostly the first open nodes have it still.
    size_t count = (size_t)lattice->width * lattice->height;
    while (graph->least_cost < UINT8_MAX && !memchr(graph->costs, graph->least_cost, count))
        graph->least_cost++;
    return true;
}

bool tecs_nav_graph_sync(tecs_nav_graph *graph)
{
    const tecs_map_record *record = graph->terrain.record;
    bool is_same_map =
        graph->is_read && graph->version == record->version && graph->filter_changes == record->filter_changes;
    if (is_same_map && graph->revision == record->model->map.revision)
        return true;
    graph->stamp++;
    graph->is_read = (is_same_map && patch(graph, record->model)) || rebuild(graph);
    graph->version = record->version;
    graph->revision = record->model->map.revision;
    graph->filter_changes = record->filter_changes;
    return graph->is_read;
}

void tecs_nav_graph_free(tecs_nav_graph *graph)
{
    tecs_terrain_free(&graph->terrain);
    tecs_free(graph->costs);
    tecs_free(graph->exits);
    graph->costs = graph->exits = NULL;
    graph->is_read = false;
}

uint32_t tecs_nav_graph_nearest(const tecs_nav_graph *graph, tecs_point at)
{
    const tecs_lattice *lattice = &graph->terrain.lattice;
    uint32_t nearest = tecs_lattice_round(lattice, at);
    if (graph->costs[nearest])
        return nearest;
    nearest = 0;
    double least = INFINITY;
    for (int y = -graph->span; y <= graph->span; y++)
        for (int x = -graph->span; x <= graph->span; x++) {
            tecs_point there = {round(at.x) + x, round(at.y) + y}, way = point_sub(there, at);
            uint32_t node = tecs_lattice_round(lattice, there);
            if (graph->costs[node] && way.x * way.x + way.y * way.y < least) {
                least = way.x * way.x + way.y * way.y;
                nearest = node;
            }
        }
    return nearest;
}
