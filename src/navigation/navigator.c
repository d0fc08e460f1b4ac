// Keeps graphs and flow fields, and answers a game's questions from them.
#include "navigation/navigator.h"

#include "base/geometry_double.h"
#include "base/memory.h"

#include <string.h>
#include <tecs/ecs/embed.h>
#include <tecs/math.h>

static const char attachment[] = "tecs.navigation";

// Flow fields together keep the costs of at most this many nodes, unless one alone has more.
static const size_t most_field_nodes = 1 << 23;

static void free_graph(tecs_nav_graph *graph)
{
    tecs_nav_graph_free(graph);
    tecs_free((char *)graph->terrain.property);
    graph->terrain = (tecs_terrain){0};
}

static void release(void *object)
{
    tecs_navigator *navigator = object;
    for (int i = 0; i < NAV_GRAPHS; i++)
        free_graph(&navigator->graphs[i].graph);
    for (int i = 0; i < NAV_FIELDS && navigator->fields[i].search; i++) {
        tecs_nav_search_free(navigator->fields[i].search);
        tecs_free(navigator->fields[i].search);
    }
    tecs_nav_search_free(&navigator->path_search);
    tecs_crowd_free(&navigator->crowd);
    tecs_free(navigator->points.at);
    tecs_free(navigator->arrivals.at);
    tecs_free(navigator);
}

tecs_navigator *tecs_navigator_of(tecs_world *world)
{
    tecs_navigator *navigator = tecs_attached(world, attachment);
    if (navigator ||
        ((navigator = tecs_calloc(1, sizeof *navigator)) && tecs_attach(world, attachment, navigator, release)))
        return navigator;
    tecs_free(navigator);
    tecs_out_of_memory(NULL);
    return NULL;
}

// ---- Graphs and fields ----

static tecs_nav_graph *graph_for(tecs_navigator *navigator, tecs_map_record *record, int span,
                                 const tecs_nav_options *options)
{
    const char *property = options->cost && *options->cost ? options->cost : "cost";
    struct tecs_kept_graph *chosen = navigator->graphs;
    bool is_kept = false;
    for (struct tecs_kept_graph *kept = navigator->graphs; !is_kept && kept < navigator->graphs + NAV_GRAPHS; kept++) {
        tecs_nav_graph *graph = &kept->graph;
        is_kept = graph->terrain.record == record && graph->span == span &&
                  graph->no_diagonals == options->no_diagonals && strcmp(graph->terrain.property, property) == 0;
        if (graph->terrain.record && !graph->terrain.record->model)
            free_graph(graph); // of a level that is over
        chosen = is_kept || kept->used < chosen->used ? kept : chosen;
    }
    tecs_nav_graph *graph = &chosen->graph;
    chosen->used = ++navigator->clock;
    if (!is_kept) {
        free_graph(graph);
        if (!(graph->terrain.property = tecs_strdup(property)))
            return tecs_out_of_memory(NULL), NULL;
        graph->terrain.record = record;
        graph->span = span;
        graph->no_diagonals = options->no_diagonals;
    }
    return tecs_nav_graph_sync(graph) ? graph : NULL;
}

// `turn` is the unit vector of the transform's rotation.
static tecs_point turned(const Transform2D *at, tecs_point turn, tecs_point point)
{
    tecs_point scaled = {point.x * at->scale_x, point.y * at->scale_y};
    return (tecs_point){scaled.x * turn.x - scaled.y * turn.y, scaled.x * turn.y + scaled.y * turn.x};
}

// The width of a corridor of one cell, in the world.
static double cell_width(const tecs_lattice *lattice, const Transform2D *at, tecs_point turn)
{
    tecs_point u = turned(at, turn, lattice->u), v = turned(at, turn, lattice->v);
    return fabs(u.x * v.y - u.y * v.x) / sqrt(fmax(u.x * u.x + u.y * u.y, v.x * v.x + v.y * v.y));
}

bool tecs_navigator_place(tecs_navigator *navigator, tecs_world *world, tecs_entity map,
                          const tecs_nav_options *options, tecs_placed_graph *placed)
{
    const Tilemap *tilemap = tecs_get(world, map, Tilemap);
    const Transform2D *at = tecs_get(world, map, Transform2D);
    const tecs_maps *maps = tecs_maps_if_any(world);
    tecs_map_record *record = tilemap && at && maps ? tecs_map_loaded(maps, tilemap->map) : NULL;
    tecs_lattice lattice;
    if (!record || record->model->map.part_count)
        return tecs_fail("entity %llu shows no map%s", (unsigned long long)map,
                         record ? ", but a .world; name one of its maps" : "");
    if (!tecs_lattice_init(&lattice, &record->model->map, 0))
        return false;
    tecs_point turn = tecs_unit_vector(at->rotation);
    double width = cell_width(&lattice, at, turn), span = ceil(options->size / width - 1e-4);
    if (!(width > 0 && isfinite(width + at->x + at->y)))
        return tecs_fail("the Transform2D of the map, entity %llu, has no size or is not finite",
                         (unsigned long long)map);
    if (!(options->size >= 0 && span <= NAV_WIDEST))
        return tecs_fail("`size` is %g, and must be from 0 to %d cells", options->size, NAV_WIDEST);
    const tecs_nav_graph *graph = graph_for(navigator, record, span < 1 ? 1 : (int)span, options);
    if (!graph)
        return false;

    const tecs_lattice *nodes = &graph->terrain.lattice;
    double to_middle = nodes->is_hexagonal ? 0 : (graph->span - 1) / 2.0;
    tecs_point origin =
        turned(at, turn, point_add(nodes->origin, point_scale(point_add(nodes->u, nodes->v), to_middle)));
    tecs_point u = turned(at, turn, nodes->u), v = turned(at, turn, nodes->v);
    double area = u.x * v.y - u.y * v.x;
    *placed = (tecs_placed_graph){
        graph, {origin.x + at->x, origin.y + at->y}, u, v, {v.y / area, -v.x / area}, {-u.y / area, u.x / area}};
    return true;
}

tecs_nav_search *tecs_navigator_field(tecs_navigator *navigator, const tecs_nav_graph *graph, uint32_t goal)
{
    size_t nodes = (size_t)graph->terrain.lattice.width * graph->terrain.lattice.height;
    struct tecs_kept_field *oldest = navigator->fields;
    for (size_t i = 0; i < NAV_FIELDS && i * nodes < most_field_nodes && oldest->search; i++) {
        struct tecs_kept_field *kept = &navigator->fields[i];
        bool is_of_graph = kept->search && kept->search->graph == graph;
        if (is_of_graph && kept->search->stamp != graph->stamp) {
            kept->used = 0; // an edit has outdated it, so its memory is taken before any new
        } else if (is_of_graph && kept->search->goal == goal) {
            kept->used = ++navigator->clock;
            return kept->search;
        }
        oldest = kept->used < oldest->used ? kept : oldest;
    }
    if (!oldest->search && !(oldest->search = tecs_calloc(1, sizeof *oldest->search)))
        return tecs_out_of_memory(NULL), NULL;
    oldest->used = ++navigator->clock;
    return tecs_nav_search_begin(oldest->search, graph, goal) ? oldest->search : NULL;
}

static tecs_vec2 middle_of(const tecs_placed_graph *placed, uint32_t node)
{
    uint32_t width = (uint32_t)placed->graph->terrain.lattice.width, row = node / width;
    return tecs_placed_to_world(placed, (tecs_point){node % width, row});
}

// A goal in a wall, or too near one, is replaced by the middle of the open node beside it.
static tecs_vec2 end_of_way(const tecs_placed_graph *placed, uint32_t node, tecs_vec2 goal)
{
    bool is_inside = tecs_lattice_round(&placed->graph->terrain.lattice, tecs_placed_to_lattice(placed, goal)) == node;
    return is_inside ? goal : middle_of(placed, node);
}

bool tecs_navigator_steer(const tecs_placed_graph *placed, tecs_nav_search *field, tecs_vec2 from, tecs_vec2 goal,
                          tecs_vec2 *waypoint, uint32_t *cost)
{
    uint32_t node = tecs_placed_nearest(placed, from);
    if (node && field->costs.at[node] > field->priority && !tecs_nav_search_spread(field, node))
        return false;
    if ((*cost = field->costs.at[node]) == NAV_UNREACHED)
        return true;
    uint32_t next = node == field->goal ? node : node + placed->graph->offsets[tecs_nav_search_step(field, node, 0)];
    *waypoint = next == field->goal ? end_of_way(placed, next, goal) : middle_of(placed, next);
    return true;
}

// ---- Questions ----

// Reports a failure.
static tecs_navigator *prepare(tecs_world *world, const char *call, tecs_entity map, const tecs_nav_options *options,
                               float sum_of_coordinates, tecs_placed_graph *placed)
{
    if (tecs_refuse_in_parallel(world, call))
        return NULL;
    tecs_navigator *navigator = tecs_navigator_of(world);
    if (navigator && (isfinite(sum_of_coordinates) || tecs_fail("a coordinate is not a finite number")) &&
        tecs_navigator_place(navigator, world, map, options ? options : &(tecs_nav_options){0}, placed))
        return navigator;
    tecs_report_error(world, call);
    return NULL;
}

static float in_cells(uint32_t cost)
{
    return (float)cost / (NAV_STRAIGHT * NAV_UNIT_COST);
}

bool tecs_is_walkable(tecs_world *world, tecs_entity map, float x, float y, const tecs_nav_options *options)
{
    tecs_placed_graph placed;
    return prepare(world, __func__, map, options, x + y, &placed) &&
           placed.graph->costs[tecs_lattice_round(&placed.graph->terrain.lattice,
                                                  tecs_placed_to_lattice(&placed, (tecs_vec2){x, y}))];
}

static bool trace_route(tecs_navigator *navigator, const tecs_placed_graph *placed, uint32_t node, tecs_vec2 goal)
{
    const tecs_nav_search *search = &navigator->path_search;
    navigator->route.cost = in_cells(search->costs.at[node]);
    navigator->points.count = 0;
    for (int heading = -1; node != search->goal; node += placed->graph->offsets[heading]) {
        int next = tecs_nav_search_step(search, node, heading);
        if (heading >= 0 && next != heading && !ARRAY_PUSH(navigator->points, middle_of(placed, node)))
            return false;
        heading = next;
    }
    if (!ARRAY_PUSH(navigator->points, end_of_way(placed, node, goal)))
        return false;
    navigator->route.points = navigator->points.at;
    navigator->route.count = navigator->points.count;
    return true;
}

const tecs_route *tecs_find_path(tecs_world *world, tecs_entity map, float x, float y, float to_x, float to_y,
                                 const tecs_nav_options *options)
{
    tecs_placed_graph placed;
    tecs_navigator *navigator = prepare(world, __func__, map, options, x + y + to_x + to_y, &placed);
    if (!navigator)
        return NULL;
    tecs_nav_search *search = &navigator->path_search;
    tecs_vec2 to = {to_x, to_y};
    uint32_t start = tecs_placed_nearest(&placed, (tecs_vec2){x, y}), goal = tecs_placed_nearest(&placed, to);
    if (!start || !goal)
        return NULL;
    bool searched = tecs_nav_search_begin(search, placed.graph, goal) && tecs_nav_search_aim(search, start);
    if (searched && search->costs.at[start] == NAV_UNREACHED)
        return NULL;
    if (searched && trace_route(navigator, &placed, start, to))
        return &navigator->route;
    tecs_report_error(world, __func__);
    return NULL;
}

bool tecs_flow_at(tecs_world *world, tecs_entity map, float x, float y, float to_x, float to_y,
                  const tecs_nav_options *options, tecs_flow *flow)
{
    tecs_placed_graph placed;
    tecs_navigator *navigator = prepare(world, __func__, map, options, x + y + to_x + to_y, &placed);
    tecs_vec2 to = {to_x, to_y}, waypoint;
    uint32_t goal = navigator ? tecs_placed_nearest(&placed, to) : 0, cost;
    if (!goal)
        return false;
    tecs_nav_search *field = tecs_navigator_field(navigator, placed.graph, goal);
    if (!field || !tecs_navigator_steer(&placed, field, (tecs_vec2){x, y}, to, &waypoint, &cost))
        return tecs_report_error(world, __func__);
    if (cost == NAV_UNREACHED)
        return false;
    float dx = waypoint.x - x, dy = waypoint.y - y, length = sqrtf(dx * dx + dy * dy);
    *flow = (tecs_flow){length > 0 ? dx / length : 0, length > 0 ? dy / length : 0, in_cells(cost)};
    return true;
}
