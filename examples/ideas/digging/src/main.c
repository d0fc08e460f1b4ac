// Editing a map changes its picture and its collision at once. Click to dig the ground from under the box.
#include <tecs/tecs.h>

static void dig(tecs_world *world, const void *event, void *user)
{
    (void)user;
    const MousePressed *click = event;
    tecs_map hill = tecs_tiled_load(world, "assets/hill.tmx"); // the one that is loaded already
    const tecs_tiled_map *map = tecs_tiled_data(world, hill);
    tecs_vec2 at = tecs_to_world(world, click->x, click->y);
    tecs_tiled_cell cell = tecs_tiled_world_to_tile(map, at.x, at.y);
    tecs_tiled_set_tile(world, hill, tecs_tiled_layer_named(map, "ground"), cell.x, cell.y, 0);
}

static void fall(tecs_rows *rows)
{
    Transform2D *at = tecs_column_mut(rows, Transform2D);
    Body2D *body = tecs_column_mut(rows, Body2D);
    for (int i = 0; i < rows->count; i++)
        tecs_move_and_slide(rows->world, &at[i], &body[i], 0, 120 * rows->dt);
}

static void game(tecs_world *world)
{
    tecs_tiled_spawn(world, tecs_tiled_load(world, "assets/hill.tmx"), &(tecs_tiled_options){.collision = true});
    tecs_spawn(world, TECS(Transform2D, .x = 248, .y = 140, .z = 9), TECS(Rectangle, .width = 12, .height = 12),
               TECS(Body2D, .width = 12, .height = 12));
    tecs_camera(world)->x = 248;
    tecs_camera(world)->y = 150;
    tecs_observe(world, 0, MousePressed, .call = dig);
    tecs_add_system(world, .phase = TECS_FIXED_UPDATE, .each = fall, .include = TECS_TYPES(Transform2D, Body2D));
}

TECS_MAIN(.game = game, .render.virtual_height = 180);
