// Plays Glimmer to its end. It uses the keyboard and, in the last cave, a gamepad, and saves and loads in between.
// After a change of the game's rules or maps, `cmake --build build --target glimmer_record` has it make win.rec anew.
#include "glimmer.h"

#include <stdio.h>
#include <string.h>

enum {
    SIDE = 64, // cells, at most
    FAR = 10000,
    TAP_FRAMES = 6,
    PATIENCE = 240, // seconds
};

typedef enum control {
    LEFT,
    RIGHT,
    UP,
    DOWN,
    SWING,
    JUMP,
    CONTROLS
} control;

static const int steps[][2] = {[LEFT] = {-1, 0}, [RIGHT] = {1, 0}, [UP] = {0, -1}, [DOWN] = {0, 1}};
static tecs_query *hitboxes;

static void hold_key(tecs_world *world, const char *key, bool down)
{
    if (down != tecs_key_down(world, key))
        tecs_app_feed(tecs_attached(world, "tecs.app"), down ? TECS(KeyPressed, .key = key, .scancode = key)
                                                             : TECS(KeyReleased, .key = key, .scancode = key));
}

static void hold(tecs_world *world, control which, bool down)
{
    static const char *const keys[] = {"left", "right", "up", "down", "space", "lshift"};
    static const char *const buttons[] = {"dpleft", "dpright", "dpup", "dpdown", "a", "b"};
    tecs_app *app = tecs_attached(world, "tecs.app");
    const char *key = keys[which], *button = buttons[which];
    bool by_pad = strstr(cave_map(world)->path, "deep"), key_down = down && !by_pad, button_down = down && by_pad;
    hold_key(world, key, key_down);
    if (button_down != tecs_gamepad_down(world, 1, button))
        tecs_app_feed(app, button_down ? TECS(GamepadPressed, .joystick = 1, .button = button)
                                       : TECS(GamepadReleased, .joystick = 1, .button = button));
}

// CONTROLS stands for none.
static void hold_only(tecs_world *world, control which)
{
    for (control each = LEFT; each < CONTROLS; each++)
        hold(world, each, each == which);
}

static tecs_vec2 middle_of(int x, int y)
{
    return (tecs_vec2){x * 16 + 8, y * 16 + 8};
}

static int cost_of(tecs_world *world, int x, int y)
{
    const tecs_tiled_map *map = cave_map(world);
    uint32_t wall = tecs_tiled_get_tile(map, tecs_tiled_layer_named(map, "walls"), x, y);
    if (wall)
        return strcmp(tecs_tiled_tile_of(map, wall).class_name, "Earth") == 0 ? 3 : FAR;
    return ground_is(world, middle_of(x, y), "Lava") ? 50 : 1;
}

static bool is_wanted(tecs_world *world, tecs_entity entity)
{
    const TileSource *tile = tecs_get(world, entity, TileSource);
    bool ailing = tecs_get(world, hero_of(world, 1), Health)->points < 3;
    return tecs_has(world, entity, Gem) || entity == tecs_by_key(world, "hatch") ||
           (ailing && tile && strcmp(tile->class_name, "Heart") == 0);
}

// The first step of the cheapest way to anything that is wanted.
static control way_from(tecs_world *world, int from_x, int from_y)
{
    const tecs_tiled_map *map = cave_map(world);
    static int cost[SIDE][SIDE], left[SIDE][SIDE];
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++) {
            cost[y][x] = cost_of(world, x, y);
            left[y][x] = FAR;
        }
    tecs_each (rows, hitboxes)
        for (int i = 0; i < rows->count; i++) {
            tecs_vec2 at = place_of(world, rows->entities[i]);
            if (is_wanted(world, rows->entities[i]))
                left[(int)at.y / 16][(int)at.x / 16] = 0;
        }
    for (bool improved = true; improved;) {
        improved = false;
        for (int y = 1; y < map->height - 1; y++)
            for (int x = 1; x < map->width - 1; x++)
                for (control way = LEFT; way <= DOWN; way++) {
                    int through = left[y + steps[way][1]][x + steps[way][0]] + cost[y][x];
                    improved |= through < left[y][x];
                    left[y][x] = through < left[y][x] ? through : left[y][x];
                }
    }
    control best = LEFT;
    for (control way = RIGHT; way <= DOWN; way++)
        if (left[from_y + steps[way][1]][from_x + steps[way][0]] <
            left[from_y + steps[best][1]][from_x + steps[best][0]])
            best = way;
    return best;
}

static bool find_threat(tecs_world *world, tecs_vec2 hero, tecs_vec2 *threat)
{
    float nearest = 26;
    tecs_each (rows, hitboxes) {
        const Hitbox2D *box = tecs_column(rows, Hitbox2D);
        for (int i = 0; i < rows->count; i++) {
            tecs_vec2 at = place_of(world, rows->entities[i]);
            float gap = distance(hero, at) - box[i].radius;
            if (box[i].groups & (MONSTER | SHOT) && gap < nearest &&
                !tecs_raycast(world, hero.x, hero.y, at.x, at.y, NULL)) {
                nearest = gap;
                *threat = at;
            }
        }
    }
    return nearest < 18;
}

static void play_from_above(tecs_world *world)
{
    tecs_vec2 hero = place_of(world, hero_of(world, 1)), feet = {hero.x, hero.y + 2}, goal = hero;
    bool fighting = find_threat(world, hero, &goal), swing = fighting;
    if (!fighting) {
        int x = (int)feet.x / 16, y = (int)feet.y / 16;
        const int *step = steps[way_from(world, x, y)];
        tecs_vec2 middle = middle_of(x, y);
        bool in_line = step[0] ? fabsf(middle.y - feet.y) < 3 : fabsf(middle.x - feet.x) < 3;
        goal = in_line   ? (tecs_vec2){hero.x + step[0], hero.y + step[1]}
               : step[0] ? (tecs_vec2){hero.x, middle.y - 2}
                         : (tecs_vec2){middle.x, hero.y};
        swing = in_line && cost_of(world, x + step[0], y + step[1]) == 3;
        swing |= tecs_has(world, tecs_get(world, hero_of(world, 1), Body2D)->hit, RigidBody2D); // a crate
    }
    tecs_vec2 aim = towards(hero, goal), facing = tecs_get(world, hero_of(world, 1), Hero)->aim;
    bool stand = fighting && aim.x * facing.x + aim.y * facing.y > 0.8F;
    for (control way = LEFT; way <= DOWN; way++)
        hold(world, way, !stand && aim.x * steps[way][0] + aim.y * steps[way][1] > 0.38F);
    hold(world, SWING, swing);
}

// Goes right along the upper gallery and left along the lower one, and waits wherever a lift has yet to come.
static void play_from_the_side(tecs_world *world)
{
    const Body2D *body = tecs_get(world, hero_of(world, 1), Body2D);
    tecs_vec2 hero = place_of(world, hero_of(world, 1)), threat;
    bool below = hero.y > (hero.x < 440 ? 180 : 262); // the lift between the two is at the far right
    float front = hero.x + 7;
    bool has_footing = !body->on_floor || tecs_raycast(world, front, hero.y - 20, front, hero.y + 9, NULL);
    hold(world, RIGHT, !below && has_footing);
    hold(world, LEFT, below);
    hold(world, SWING, find_threat(world, hero, &threat) || (below && body->on_wall));

    tecs_entity overhead;
    bool under_gem =
        tecs_sense(world, hero.x + (below ? -14 : 14), hero.y - 32, &(Hitbox2D){.senses = THING}, &overhead, 1) &&
        tecs_has(world, overhead, Gem);
    hold(world, JUMP, under_gem);
}

// Taps each key in turn. Returns false once there are none left.
static bool save_and_load(tecs_world *world)
{
    static const char *const keys[] = {"escape", "down", "return", "return", "escape",
                                       "down",   "down", "return", "return"};
    static size_t frames;
    size_t tap = frames / TAP_FRAMES;
    if (tap == sizeof keys / sizeof *keys)
        return false;
    if (!frames)
        hold_only(world, CONTROLS);
    hold_key(world, keys[tap], frames++ % TAP_FRAMES == 1);
    return true;
}

static void steer(tecs_world *world, float dt)
{
    (void)dt;
    static bool in_menu;
    const char *state = tecs_peek_state(world);
    const tecs_timing *time = tecs_time(world);
    const Quest *quest = tecs_resource(world, Quest);
    if (time->frames == 1)
        tecs_app_feed(tecs_attached(world, "tecs.app"), TECS(JoystickAdded, .joystick = 1, .is_gamepad = true));
    if (cave_gravity(world) > 0 && gems_left() == 2 && save_and_load(world))
        return;
    if (strcmp(state, "Title") == 0 || strcmp(state, "Talk") == 0) {
        hold_only(world, time->frames % 20 == 19 ? SWING : CONTROLS);
        in_menu = true;
    } else if (in_menu) { // which has only just closed, and would still take a press for itself
        in_menu = false;
    } else if (strcmp(state, "Play") == 0 && time->time < PATIENCE) {
        (cave_gravity(world) > 0 ? play_from_the_side : play_from_above)(world);
    } else {
        tecs_vec2 at = place_of(world, hero_of(world, 1));
        printf("%s in %s at %.0f, %.0f after %.1f s, with %d gold and %d hearts\n", state, quest->cave, at.x, at.y,
               quest->seconds, quest->gold, tecs_get(world, hero_of(world, 1), Health)->points);
        tecs_quit(world, strcmp(state, "Won") != 0);
    }
}

// The recording holds no hashes, which would make it ten times as large. steady.c has one for the whole of it.
bool __wrap_tecs_checkpoint_due(void); // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
bool __wrap_tecs_checkpoint_due(void)  // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
{
    return false;
}

static void piloted(tecs_world *world)
{
    game(world);
    hitboxes = tecs_query_create(world, .include = TECS_TYPES(Hitbox2D));
    tecs_add_system(world, .phase = TECS_FIRST, .run = steer);
}

TECS_MAIN(.game = piloted, .root = TECS_SOURCE_DIR "/examples/glimmer");
