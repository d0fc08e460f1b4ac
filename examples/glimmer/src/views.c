// The cameras: one for each player, side by side, and one that draws the whole cave into the minimap.
#include "glimmer.h"

#include <string.h>

enum {
    MINIMAP_WIDTH = 198, // pixels
    MINIMAP_HEIGHT = 138,
    MARKS = 2, // the layer
};

const char *camera_of(int player)
{
    return player == 1 ? "main" : "second";
}

void shake(tecs_world *world, tecs_vec2 at, float trauma)
{
    for (int player = 1; player <= MOST_PLAYERS; player++) {
        Camera *camera = tecs_camera_named(world, camera_of(player));
        if (distance(at, (tecs_vec2){camera->x, camera->y}) < 240 && tecs_ui_own_setting(world, "shake", true))
            camera->trauma = fminf(camera->trauma + trauma, 1);
    }
}

static void arrange(tecs_world *world, float dt)
{
    (void)dt;
    if (!cave_map(world))
        return;
    int players = tecs_resource(world, Quest)->players;
    tecs_camera_view_of(world, "main")->viewport = players > 1 ? (tecs_viewport){0, 0, 0.496F, 1} : (tecs_viewport){0};
    tecs_camera_view_of(world, "second")->inactive = players < 2;
    tecs_camera_view_of(world, "minimap")->inactive = players < 1;

    tecs_tiled_rect cave = tecs_tiled_bounds(cave_map(world));
    for (int player = 1; player <= MOST_PLAYERS; player++)
        tecs_camera_named(world, camera_of(player))->bounds =
            (tecs_bounds){cave.x, cave.y, cave.x + cave.width, cave.y + cave.height};
    Camera *minimap = tecs_camera_named(world, "minimap");
    minimap->x = cave.x + cave.width / 2.0F;
    minimap->y = cave.y + cave.height / 2.0F;
    minimap->zoom = fmaxf(MINIMAP_WIDTH / (float)cave.width, MINIMAP_HEIGHT / (float)cave.height);
}

static void mark(tecs_world *world, tecs_entity entity, uint32_t rgb)
{
    if (!entity || strcmp(tecs_drawing_camera(world), "minimap") != 0)
        return;
    tecs_vec2 at = place_of(world, entity);
    float pixel = 1 / tecs_camera_named(world, "minimap")->zoom;
    Transform2D place = {.x = at.x, .y = at.y, .layer = MARKS, .scale_x = pixel, .scale_y = pixel};
    Tint rim = tint_of(0x120e20), tint = tint_of(rgb);
    tecs_draw(world, TECS_FROM(Transform2D, &place), TECS(Circle, .radius = 5), TECS_FROM(Tint, &rim));
    tecs_draw(world, TECS_FROM(Transform2D, &place), TECS(Circle, .radius = 3.5F), TECS_FROM(Tint, &tint));
}

static void mark_gems(tecs_rows *rows)
{
    for (int i = 0; i < rows->count; i++)
        mark(rows->world, rows->entities[i], 0xff50d0);
}

static void mark_heroes(tecs_world *world, float dt)
{
    (void)dt;
    mark(world, tecs_by_key(world, "hatch"), gems_left() ? 0x6c7690 : 0x48e8d8);
    mark(world, hero_of(world, 2), 0x72f070);
    mark(world, hero_of(world, 1), 0xffffff);
}

void views_plugin(tecs_world *world)
{
    tecs_pipeline(world)->layers[MARKS].unlit = true;
    tecs_pipeline(world)->layers[MARKS].sort_mode = TECS_SORT_Z;
    tecs_camera_create(world, .name = "second", .viewport = {0.504F, 0, 0.496F, 1});
    tecs_camera_create(world, .name = "minimap", .image_width = MINIMAP_WIDTH, .image_height = MINIMAP_HEIGHT);
    tecs_add_system(world, .name = "arrange", .phase = TECS_POST_UPDATE, .run = arrange);
    tecs_add_system(world, .name = "mark_gems", .phase = TECS_DRAW, .each = mark_gems, .include = TECS_TYPES(Gem));
    tecs_add_system(world, .name = "mark_heroes", .phase = TECS_DRAW, .run = mark_heroes);
}
