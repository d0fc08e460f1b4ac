// `tecs map render`: draws a map into a PNG file.
#include "cli/map/map.h"
#include "tiled/maps.h"

#include <math.h>
#include <tecs/gfx/host.h>

enum {
    MAX_PIXELS = 1 << 30
};

typedef struct render_options {
    const char *map, *output;
    double region[4]; // x, y, width and height; without a width, all of the map
    double scale;
} render_options;

static bool parse_numbers(const char *text, double *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        if (end == text || *end != (i + 1 < count ? ',' : 0) || !isfinite(numbers[i]))
            return false;
        text = end + 1;
    }
    return true;
}

// Returns 0, or the exit status.
static int parse(int argc, char **argv, render_options *r)
{
    static const struct option options[] = {
        {"output", required_argument, NULL, 'o'},
        {"region", required_argument, NULL, 'r'},
        {"scale", required_argument, NULL, 's'},
        {0},
    };
    for (int option; (option = tecs_cli_option(argc, argv, "o:", options)) != -1;) {
        if (option == '?')
            return 2;
        if (option == 'o')
            r->output = optarg;
        if (option == 'r' && !(parse_numbers(optarg, r->region, 4) && r->region[2] > 0 && r->region[3] > 0))
            return tecs_cli_misuse("--region is \"%s\", but must be X,Y,W,H with W and H above 0", optarg);
        if (option == 's' && !(parse_numbers(optarg, &r->scale, 1) && r->scale > 0))
            return tecs_cli_misuse("--scale is \"%s\", but must be a number above 0", optarg);
    }
    if (!(r->map = tecs_map_argument(argc, argv)))
        return 2;
    return r->output ? 0 : tecs_cli_misuse("name the picture with -o");
}

// Old .world files do not say how large their maps are, and an infinite map does not start at its origin.
static tecs_rect bounds_of(tecs_world *world, const tecs_tiled_map *map)
{
    tecs_rect all = map->part_count ? (tecs_rect){0} : tecs_tiled_bounds(map);
    for (int i = 0; i < map->part_count; i++) {
        tecs_rect part = tecs_tiled_bounds(tecs_tiled_data(world, tecs_tiled_load(world, map->parts[i].path)));
        part.x += map->parts[i].rect.x;
        part.y += map->parts[i].rect.y;
        all = rect_union(all, part);
    }
    return all;
}

static bool choose_region(tecs_world *world, const render_options *r, const tecs_tiled_map *map, tecs_picture *picture)
{
    tecs_rect all = bounds_of(world, map);
    const double *region = r->region[2] > 0 ? r->region : (double[]){all.x, all.y, all.width, all.height};
    double width = fmax(round(region[2] * r->scale), 1), height = fmax(round(region[3] * r->scale), 1);
    if (width * height > MAX_PIXELS)
        return tecs_report(world, "%s: a picture of %.0f x %.0f has more than %d pixels; use --scale or --region",
                           r->map, width, height, MAX_PIXELS);
    *picture = (tecs_picture){region[0], region[1], r->scale, (int)width, (int)height};
    return true;
}

static bool draw(tecs_world *world, const tecs_picture *picture, const char *output)
{
    tecs_headless *headless = tecs_headless_open(1, 1);
    if (!headless)
        return tecs_report_error(world, NULL);
    tecs_target target = tecs_headless_target(headless);
    tecs_gfx_set_target(world, &target);
    bool drawn = tecs_gfx_save_picture(world, picture, output);
    tecs_gfx_release(world, false);
    tecs_headless_close(headless);
    return drawn;
}

static bool render(tecs_world *world, const render_options *r)
{
    tecs_maps *maps = tecs_gfx_install(world, NULL) ? tecs_maps_of(world) : NULL;
    if (!maps)
        return false;
    maps->as_rasterized = true;
    tecs_map map = tecs_tiled_load(world, r->map);
    tecs_picture picture = {0};
    return map.id && choose_region(world, r, tecs_tiled_data(world, map), &picture) &&
           tecs_tiled_spawn(world, map, NULL) && draw(world, &picture, r->output);
}

// A map with problems is still drawn, as far as it goes.
int tecs_map_render(int argc, char **argv)
{
    render_options r = {.scale = 1};
    int status = parse(argc, argv, &r);
    if (status)
        return status;
    tecs_world *world = tecs_world_create();
    if (!world)
        return tecs_cli_failure();
    bool succeeded = render(world, &r) && !tecs_stats(world).errors;
    tecs_world_destroy(world);
    return !succeeded;
}
