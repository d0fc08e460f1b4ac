// The overlay of `tecs dev`: where a frame's time goes, what is drawn, and the outlines of chunks and of collision.
#include "app/parts.h"
#include "base/array.h"
#include "devtools/ingame/tools.h"
#include "os/os.h"
#include "physics/outlines.h"

#include <math.h>
#include <stdio.h>
#include <tecs/collision.h>
#include <tecs/ecs.h>
#include <tecs/ecs/order.h>
#include <tecs/gfx.h>
#include <tecs/input.h>

enum {
    SLOWEST_SHOWN = 8,
    MAX_LINES = 20000 // in a frame, for a view of a whole large map
};

static const double period = 0.5; // seconds that the figures are the mean of

typedef struct overlay_state {
    tecs_app *app;
    bool shown;
    double since;
    int frames, lines;
    ARRAY(tecs_system_info) systems;
    tecs_query *chunks;
    char text[4096];
} overlay_state;

// ---- Figures ----

static int slower_first(const void *a, const void *b)
{
    double first = ((const tecs_system_info *)a)->seconds, second = ((const tecs_system_info *)b)->seconds;
    return (first < second) - (first > second);
}

static void print_times(FILE *out, tecs_world *world, overlay_state *overlay)
{
    if (!ARRAY_RESERVE(overlay->systems, tecs_list_systems(world, NULL, 0)))
        return;
    overlay->systems.count = tecs_list_systems(world, overlay->systems.at, overlay->systems.capacity);
    double to_milliseconds = 1000.0 / overlay->frames;
    for (tecs_phase phase = TECS_MAIN_GROUP; tecs_phase_name(world, phase); phase++) {
        double seconds = 0;
        ARRAY_EACH (system, overlay->systems)
            seconds += system->phase == phase ? system->seconds : 0;
        if (seconds > 0)
            fprintf(out, "\n%.2f ms  %s", seconds * to_milliseconds, tecs_phase_name(world, phase));
    }
    fputs("\n", out);
    qsort(overlay->systems.at, overlay->systems.count, sizeof *overlay->systems.at, slower_first);
    for (uint32_t i = 0; i < overlay->systems.count && i < SLOWEST_SHOWN; i++)
        fprintf(out, "\n%.2f ms  %s", overlay->systems.at[i].seconds * to_milliseconds, overlay->systems.at[i].label);
}

static void write_figures(tecs_world *world, overlay_state *overlay, double seconds)
{
    FILE *out = fmemopen(overlay->text, sizeof overlay->text, "w");
    if (!out)
        return;
    fprintf(out, "%.1f ms a frame, %zu entities\n", seconds * 1000 / overlay->frames, tecs_stats(world).entities);
    tecs_app_print_stats(overlay->app, out);
    print_times(out, world, overlay);
    fclose(out);
}

static void begin_period(tecs_world *world, overlay_state *overlay)
{
    tecs_profile(world, overlay->shown);
    overlay->since = tecs_os_seconds();
    overlay->frames = 0;
}

static void draw_figures(tecs_world *world, const overlay_state *overlay)
{
    Text text = {.text = overlay->text, .size = 14};
    tecs_text_size size = tecs_text_measure(&text);
    tecs_draw(world, TECS(Transform2D), TECS(Pivot, .x = 0, .y = 0), TECS(Tint, .r = 0, .g = 0, .b = 0, .a = 0.75F),
              TECS(Rectangle, .width = size.width + 16, .height = size.height + 16));
    tecs_draw(world, TECS(Transform2D, .x = 8, .y = 8), TECS_FROM(Text, &text));
}

// ---- Outlines ----

static void draw_outline(tecs_world *world, overlay_state *overlay, const tecs_chain *chain, const Tint *tint)
{
    for (uint32_t i = 0; i + !chain->closed < chain->count && overlay->lines++ < MAX_LINES; i++) {
        tecs_point a = chain->points[i], b = chain->points[(i + 1) % chain->count];
        tecs_vec2 from = tecs_to_screen(world, a.x, a.y), to = tecs_to_screen(world, b.x, b.y);
        tecs_draw(world, TECS(Line, .x1 = from.x, .y1 = from.y, .x2 = to.x, .y2 = to.y, .width = 2),
                  TECS_FROM(Tint, tint));
    }
}

static void draw_chunk(tecs_world *world, overlay_state *overlay, const Transform2D *at, const TileChunk *chunk)
{
    tecs_tile_grid grid = chunk->grid;
    if (!grid.column_x && !grid.column_y) {
        grid.column_x = chunk->cell_width ? chunk->cell_width : chunk->tile_width;
        grid.row_y = chunk->cell_height ? chunk->cell_height : chunk->tile_height;
    }
    tecs_point corners[4];
    tecs_bounds view = tecs_visible_bounds(world);
    int sides_out = 0xf; // a bit for each side of the view that all corners lie beyond
    for (int i = 0; i < 4; i++) {
        int column = (i == 1 || i == 2) * TECS_TILE_CHUNK_SIZE, row = (i >= 2) * TECS_TILE_CHUNK_SIZE;
        float x = (column * grid.column_x + row * grid.row_x) * at->scale_x;
        float y = (column * grid.column_y + row * grid.row_y) * at->scale_y;
        tecs_point corner = corners[i] = (tecs_point){at->x + x * cosf(at->rotation) - y * sinf(at->rotation),
                                                      at->y + x * sinf(at->rotation) + y * cosf(at->rotation)};
        sides_out &= (corner.x < view.left) | (corner.x > view.right) << 1 | (corner.y < view.top) << 2 |
                     (corner.y > view.bottom) << 3;
    }
    if (!sides_out)
        draw_outline(world, overlay, &(tecs_chain){.points = corners, .count = 4, .closed = true}, &(Tint){0, 1, 1, 1});
}

static void draw_collider(const tecs_chain *chain, tecs_color color, void *user)
{
    overlay_state *overlay = user;
    draw_outline(tecs_app_world(overlay->app), overlay, chain, &(Tint){color.r, color.g, color.b, color.a});
}

static void draw_outlines(tecs_world *world, overlay_state *overlay)
{
    overlay->lines = 0;
    tecs_each (rows, overlay->chunks)
        for (int i = 0; i < rows->count; i++)
            draw_chunk(world, overlay, &tecs_column(rows, Transform2D)[i], &tecs_column(rows, TileChunk)[i]);
    tecs_bounds view = tecs_visible_bounds(world);
    tecs_extent area = {view.left, view.top, view.right, view.bottom};
    const tecs_outlines *outlines = tecs_collision_outlines(world, &area);
    for (uint32_t i = 0; outlines && i < outlines->count; i++)
        draw_outline(world, overlay, &outlines->chains[i], &(Tint){1, 0, 1, 1});
    tecs_physics_outline(world, area, draw_collider, overlay);
}

// ---- The system ----

static void run(tecs_world *world, float dt)
{
    (void)dt;
    overlay_state *overlay = tecs_user(world);
    if (tecs_key_pressed(world, "f3")) {
        overlay->shown = !overlay->shown;
        begin_period(world, overlay);
    }
    if (!overlay->shown)
        return;
    overlay->frames++;
    double seconds = tecs_os_seconds() - overlay->since;
    if (seconds >= period) {
        write_figures(world, overlay, seconds);
        begin_period(world, overlay);
    }
    draw_outlines(world, overlay);
    draw_figures(world, overlay);
}

static void release(void *overlay)
{
    tecs_free(((overlay_state *)overlay)->systems.at);
    tecs_free(overlay);
}

bool tecs_overlay_install(tecs_app *app)
{
    tecs_world *world = tecs_app_world(app);
    overlay_state *overlay = tecs_calloc(1, sizeof *overlay);
    if (!overlay || !tecs_attach(world, "tecs.overlay", overlay, release)) {
        tecs_free(overlay);
        return tecs_out_of_memory(__func__) || tecs_report_error(world, NULL);
    }
    overlay->app = app;
    overlay->chunks = tecs_query_create(world, .include = TECS_TYPES(Transform2D, TileChunk));
    return overlay->chunks && tecs_add_system(world, .name = "dev.overlay", .phase = TECS_POST_RENDER,
                                              .order = TECS_ORDER_DEV_OVERLAY, .run = run, .user = overlay);
}
