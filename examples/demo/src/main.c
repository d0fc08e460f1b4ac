// A walk through a Tiled map, by day and by night. The arrows, WASD or a gamepad walk, and N turns the light.
// usage: demo [MAP]
#include <float.h>
#include <math.h>
#include <tecs/tecs.h>

enum {
    ART_TILE = 16 // the hero is drawn for tiles of this size
};

typedef enum facing {
    DOWN,
    LEFT,
    RIGHT,
    UP,
} facing;

TECS_COMPONENT(Walker, (float, speed, 80), (facing, facing));
TECS_COMPONENT(Lamp, (float, intensity, 1), (float, flicker), TECS_REQUIRES(PointLight2D));
TECS_RESOURCE(Sky, (bool, night), (float, darkness), TECS_PERSISTENT); // darkness follows night, from 0 to 1

static float clamp(float value, float low, float high)
{
    return fminf(fmaxf(value, low), high);
}

// ---- Walking ----

static bool held(tecs_world *world, const char *arrow, const char *letter)
{
    return tecs_scancode_down(world, arrow) || tecs_scancode_down(world, letter);
}

static float stick(tecs_world *world, const char *axis)
{
    float tilt = tecs_gamepad_axis(world, TECS_ANY_JOYSTICK, axis);
    return fabsf(tilt) > 0.25F ? tilt : 0;
}

static void walk(tecs_rows *rows)
{
    static const char *const walking[] = {"walk_down", "walk_left", "walk_right", "walk_up"};
    static const char *const standing[] = {"stand_down", "stand_left", "stand_right", "stand_up"};
    tecs_world *world = rows->world;
    float x = held(world, "right", "d") - held(world, "left", "a") + stick(world, "leftx");
    float y = held(world, "down", "s") - held(world, "up", "w") + stick(world, "lefty");
    float length = tecs_hypot(x, y);
    tecs_bounds edge = tecs_camera(world)->bounds;

    Transform2D *at = tecs_column_mut(rows, Transform2D);
    Body2D *body = tecs_column_mut(rows, Body2D);
    Walker *walker = tecs_column_mut(rows, Walker);
    for (int i = 0; i < rows->count; i++) {
        float step = walker[i].speed * rows->dt / fmaxf(length, 1);
        tecs_move_and_slide(world, &at[i], &body[i], x * step, y * step);
        at[i].x = clamp(at[i].x, edge.left + body[i].width, edge.right - body[i].width);
        at[i].y = clamp(at[i].y, edge.top + body[i].height, edge.bottom);
        if (length > 0)
            walker[i].facing = fabsf(x) >= fabsf(y) ? (x < 0 ? LEFT : RIGHT) : (y < 0 ? UP : DOWN);
        tecs_play(world, rows->entities[i], (length > 0 ? walking : standing)[walker[i].facing]);
    }
}

// ---- Day and night ----

static void turn_sky(tecs_world *world, float dt)
{
    Sky *sky = tecs_resource(world, Sky);
    if (tecs_key_pressed(world, "n") || tecs_gamepad_pressed(world, TECS_ANY_JOYSTICK, "a"))
        sky->night = !sky->night;
    sky->darkness = clamp(sky->darkness + (sky->night ? dt : -dt), 0, 1);

    // Ambient light is linear, so a power of the night's colour fades evenly to the eye.
    tecs_render_config *pipeline = tecs_pipeline(world);
    pipeline->ambient_light =
        (tecs_color){tecs_pow(0.05F, sky->darkness), tecs_pow(0.075F, sky->darkness), tecs_pow(0.3F, sky->darkness), 1};
    pipeline->bloom.enabled = sky->darkness > 0;
    pipeline->bloom.intensity = 0.6F * sky->darkness;
}

static void burn(tecs_rows *rows)
{
    float darkness = tecs_resource(rows->world, Sky)->darkness;
    const Transform2D *at = tecs_column(rows, Transform2D);
    const Lamp *lamp = tecs_column(rows, Lamp);
    PointLight2D *light = tecs_column_mut(rows, PointLight2D);
    for (int i = 0; i < rows->count; i++) {
        double time = tecs_time(rows->world)->time + at[i].x; // so that no two flicker in step
        light[i].intensity =
            lamp[i].intensity * darkness * (1 + lamp[i].flicker * tecs_sin(time * 11) * tecs_sin(time * 6.3));
    }
}

// Each object of the class Lamp in the map becomes a light, which its properties describe.
static tecs_entity make_lamp(tecs_world *world, const tecs_tiled_placement *placement, void *user)
{
    (void)user;
    tecs_tiled_properties p = placement->object->properties;
    uint32_t color = (uint32_t)tecs_tiled_number(p, "color", 0xffffff);
    return tecs_spawn(
        world,
        TECS(Lamp, .intensity = tecs_tiled_number(p, "intensity", 1), .flicker = tecs_tiled_number(p, "flicker", 0)),
        TECS(PointLight2D, .radius = tecs_tiled_number(p, "radius", 64), .height = tecs_tiled_number(p, "height", 16),
             .r = (color >> 16 & 255) / 255.0F, .g = (color >> 8 & 255) / 255.0F, .b = (color & 255) / 255.0F));
}

// ---- Setting out ----

// The object named "start", or else the middle of the map.
static tecs_tiled_point starting_point(const tecs_tiled_map *map)
{
    const tecs_tiled_object *marker = tecs_tiled_object_named(map, "start");
    tecs_tiled_rect area = tecs_tiled_bounds(map);
    return marker ? tecs_tiled_object_to_world(map, marker->x, marker->y)
                  : (tecs_tiled_point){area.x + area.width / 2.0, area.y + area.height / 2.0};
}

// Among the tiles of a layer that has the property ySort, or else in front of everything.
static float walking_z(const tecs_tiled_map *map)
{
    for (int i = 0; i < map->layer_count; i++)
        if (map->layers[i].y_sort)
            return map->layers[i].z;
    return FLT_MAX;
}

// Once the map's boundaries are there: moves whoever stands in a wall along a spiral to the first free spot.
static void step_clear(tecs_rows *rows)
{
    Transform2D *at = tecs_column_mut(rows, Transform2D);
    const Body2D *body = tecs_column(rows, Body2D);
    for (int i = 0; i < rows->count; i++)
        for (int turn = 0; turn < 1000; turn++) {
            float x = at[i].x + round(tecs_cos(turn) * sqrt(turn) * body[i].width);
            float y = at[i].y + round(tecs_sin(turn) * sqrt(turn) * body[i].width);
            if (!tecs_overlaps(rows->world, x, y + body[i].offset_y, body[i].width, body[i].height)) {
                at[i].x = x;
                at[i].y = y;
                break;
            }
        }
}

static void start(tecs_world *world, float dt)
{
    (void)dt;
    const char *path = tecs_argument(world, 1);
    tecs_map handle = tecs_tiled_load(world, path ? path : "assets/town.tmx");
    const tecs_tiled_map *map = tecs_tiled_data(world, handle);
    if (!map) {
        tecs_quit(world, 1);
        return;
    }
    tecs_tiled_spawn(world, handle, &(tecs_tiled_options){.collision = true});

    tecs_tiled_rect area = tecs_tiled_bounds(map);
    tecs_camera(world)->bounds = (tecs_bounds){area.x, area.y, area.x + area.width, area.y + area.height};
    bool night = tecs_tiled_bool(map->properties, "night", false);
    tecs_set_resource(world, TECS(Sky, .night = night, .darkness = night));

    // On a map of larger tiles, the view and the hero grow with them.
    float size = fmaxf(floorf((float)map->tile_height / ART_TILE), 1);
    tecs_pipeline(world)->virtual_height *= size;
    tecs_pipeline(world)->pixel_mode = size == 1;
    tecs_tiled_point at = starting_point(map);
    tecs_spawn(world, TECS(Transform2D, .x = at.x, .y = at.y, .z = walking_z(map), .scale_x = size, .scale_y = size),
               TECS(Animation, .sheet = tecs_sheet_load(world, "assets/hero.json"), .tag = "stand_down"),
               TECS(Pivot, .y = 22 / 24.0F), TECS(Occluder2D, .height = 0.25F), TECS(Walker, .speed = 80 * size),
               TECS(Body2D, .width = 10 * size, .height = 6 * size, .offset_y = -3 * size),
               TECS(CameraTarget, .offset_y = -28 * size));
}

static void show_keys(tecs_world *world, float dt)
{
    (void)dt;
    tecs_draw(world, TECS(Transform2D, .x = 136, .y = 26), TECS(Tint, .r = 0, .g = 0, .b = 0.1F, .a = 0.6F),
              TECS(Rectangle, .width = 248, .height = 28, .corner_radius = 14));
    tecs_draw(world, TECS(Transform2D, .x = 136, .y = 26), TECS(Pivot),
              TECS(Text, .text = "Arrows: walk    N: day and night", .size = 14));
}

static void game(tecs_world *world)
{
    tecs_set_resource(world, TECS(Sky));
    tecs_tiled_register_object(world, .class_name = "Lamp", .call = make_lamp);
    tecs_add_system(world, .phase = TECS_STARTUP, .run = start);
    tecs_add_system(world, .phase = TECS_POST_STARTUP, .each = step_clear, .include = TECS_TYPES(Transform2D, Body2D));
    tecs_add_system(world, .phase = TECS_FIXED_UPDATE, .each = walk,
                    .include = TECS_TYPES(Transform2D, Body2D, Walker));
    tecs_add_system(world, .phase = TECS_UPDATE, .run = turn_sky);
    tecs_add_system(world, .phase = TECS_UPDATE, .each = burn, .include = TECS_TYPES(Transform2D, Lamp, PointLight2D));
    tecs_add_system(world, .phase = TECS_POST_RENDER, .run = show_keys);
}

TECS_MAIN(.game = game, .window.title = "Tecs", .render.virtual_height = 360);
