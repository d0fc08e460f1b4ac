// A game that plays itself at random, in two versions. See random.c.
//
// usage: game FOLDER SEED          plays, saves to FOLDER/save, and plays on
//        game FOLDER SEED load     plays a little, restores that save, and plays on
//
// From the save on it prints a journal. Lines that start with "=" hold ids, orders and bytes, which only the same
// version with the same files has to repeat. Those with "!" are the restore's notes.
#include "app/app.h"
#include "base/hash.h"
#include "levels.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <tecs/collision.h>
#include <tecs/ecs.h>
#include <tecs/gfx.h>
#include <tecs/overlap.h>
#include <tecs/tiled.h>

#if VERSION == 1
TECS_COMPONENT(Unit, (int, serial), (int16_t, hp), (float, cache), (tecs_vec2, heading), (tecs_color, color),
               (tecs_string, title));
TECS_COMPONENT(Burning, (int, turns), TECS_SPARSE);
#define UNIT Unit
#define HEALTH hp
#else
TECS_COMPONENT(Creature, (tecs_string, title), (double, health), (int, armour, 3), (tecs_color, color),
               (int64_t, serial), (tecs_vec2, heading), TECS_FORMERLY(Unit), TECS_FORMERLY(health, hp));
TECS_COMPONENT(Burning, (float, heat, 1), (uint8_t, turns));
#define UNIT Creature
#define HEALTH health
#endif

// Expands UNIT, which the engine's macros would paste as it is.
#define WITH(macro, ...) macro(__VA_ARGS__)

TECS_COMPONENT(Coin, (int, number));
TECS_RELATIONSHIP(Follows, TECS_EXCLUSIVE);
TECS_RESOURCE(Progress, (tecs_entity, root), (int, level), (int, serials), (int, menus), (int, touches), (int, gifts),
              TECS_PERSISTENT);
TECS_RESOURCE(Boss, (int, beaten), TECS_PERSISTENT);

enum {
    MOST = 4096,
    FRAMES_AFTER = 60
};

static FILE *journal; // NULL before the save
static tecs_query *units, *hidden_units, *coins, *everything;

static int roll(tecs_world *world, int sides)
{
    return (int)(tecs_random(world) * sides);
}

static Progress *progress(tecs_world *world)
{
    return tecs_resource(world, Progress);
}

// ---- Finding entities by the game's own numbers, which no update changes ----

typedef struct numbered {
    int number;
    tecs_entity entity;
} numbered;

static numbered listed[MOST];

static int compare_numbers(const void *a, const void *b)
{
    return ((const numbered *)a)->number - ((const numbered *)b)->number;
}

static int number_of(tecs_world *world, tecs_entity entity)
{
    const UNIT *unit = WITH(tecs_get, world, entity, UNIT);
    const Coin *coin = tecs_get(world, entity, Coin);
    return unit ? (int)unit->serial : coin ? coin->number : 0;
}

static int list(tecs_world *world, tecs_query *query)
{
    int count = 0;
    tecs_each (rows, query)
        for (int i = 0; i < rows->count && count < MOST; i++)
            if (tecs_alive(world, rows->entities[i]))
                listed[count++] = (numbered){number_of(world, rows->entities[i]), rows->entities[i]};
    qsort(listed, count, sizeof *listed, compare_numbers);
    return count;
}

static tecs_entity any(tecs_world *world, tecs_query *query)
{
    int count = list(world, query), pick = roll(world, count);
    return count ? listed[pick].entity : 0;
}

// ---- Levels ----

static tecs_map level_map(tecs_world *world)
{
    char path[32];
    snprintf(path, sizeof path, "level%d.tmx", progress(world)->level);
    return tecs_tiled_load(world, path);
}

static tecs_entity make_coin(tecs_world *world, const tecs_tiled_placement *placement, void *user)
{
    (void)user;
    return tecs_spawn(world, TECS(Coin, .number = placement->object->id), TECS(Hitbox2D, .radius = 20, .groups = 2));
}

static void enter_level(tecs_world *world)
{
    progress(world)->level = roll(world, LEVELS);
    tecs_push_state(world, "Level");
    progress(world)->root = tecs_tiled_spawn(world, level_map(world), &(tecs_tiled_options){.collision = true});
}

static void change_level(tecs_world *world)
{
    while (tecs_peek_state(world))
        tecs_pop_state(world);
    progress(world)->menus = 0;
    if (roll(world, 2))
        tecs_tiled_unload(world, level_map(world));
    enter_level(world);
}

static void edit_tile(tecs_world *world)
{
    tecs_map handle = level_map(world);
    const tecs_tiled_map *map = tecs_tiled_data(world, handle);
    bool is_wall = roll(world, 2), clears = !roll(world, 4), flipped = roll(world, 2);
    int tileset = tecs_tiled_tileset_named(map, is_wall ? "stone" : "grass");
    int column = roll(world, 3), row = roll(world, 2), x = roll(world, WIDTH), y = roll(world, PATCHED_ROW);
    uint32_t gid = tecs_tiled_gid(map, tileset, row * map->tilesets[tileset].columns + column);
    tecs_tiled_set_tile(world, handle, tecs_tiled_layer_named(map, is_wall ? "walls" : "decor"), x, y,
                        clears ? 0 : gid | (flipped ? TECS_TILED_FLIP_H : 0));
}

// ---- Playing ----

static void spawn_unit(tecs_world *world)
{
    static const char *titles[] = {"knight", "héroïne", NULL};
    UNIT unit = {.serial = ++progress(world)->serials, .HEALTH = 50, .title = titles[roll(world, 3)]};
    unit.heading.x = (float)roll(world, 7) - 3;
    unit.heading.y = (float)roll(world, 7) - 3;
    unit.color.g = (float)tecs_random(world);
    float x = (float)roll(world, WIDTH * CELL), y = (float)roll(world, HEIGHT * CELL);
    tecs_entity entity = tecs_spawn(world, WITH(TECS_FROM, UNIT, &unit), TECS(Transform2D, .x = x, .y = y),
                                    TECS(Body2D, .width = 4, .height = 4), TECS(Hitbox2D, .radius = 9, .senses = 3));
    int kind = roll(world, 4);
    if (kind == 0)
        tecs_set(world, entity, TECS(TTL, .remaining = (float)tecs_random(world)));
    if (kind == 1) {
        tecs_sheet sheet = tecs_sheet_grid(world, .image = tecs_image_load(world, "hero.png"), .frame_width = CELL,
                                           .frame_height = CELL);
        tecs_set(world, entity, TECS(Animation, .sheet = sheet));
    }
    if (kind == 2)
        tecs_spawn(world, TECS(ChildOf, .target = entity), TECS(RelativeTransform, .x = 2), TECS(Circle, .radius = 1));
}

static void change_unit(tecs_world *world)
{
    tecs_entity unit = any(world, units), other = any(world, units);
    int kind = roll(world, 8);
    if (!unit)
        return;
    if (kind < 2)
        tecs_set(world, unit, TECS(Burning, .turns = 9));
    else if (kind == 2)
        tecs_set(world, unit, TECS(Paused));
    else if (kind == 3)
        tecs_set(world, unit, TECS(Disabled));
    else if (kind < 6 && other != unit)
        tecs_set(world, unit, TECS(Follows, .target = other));
    else
        tecs_despawn(world, unit);
}

static void open_or_close_menu(tecs_world *world)
{
    bool opens = !progress(world)->menus || !roll(world, 3);
    progress(world)->menus += opens ? 1 : -1;
    if (opens)
        tecs_push_state(world, "Menu");
    else
        tecs_pop_state(world);
}

static void act(tecs_world *world, float dt)
{
    (void)dt;
    if (!roll(world, 40)) {
        change_level(world);
        return;
    }
    for (int left = roll(world, 5); left--;) {
        int kind = roll(world, 40);
        if (kind < 14)
            spawn_unit(world);
        else if (kind < 24)
            change_unit(world);
        else if (kind < 34)
            edit_tile(world);
        else if (kind < 37)
            open_or_close_menu(world);
        else if (kind < 39)
            tecs_despawn(world, any(world, coins));
        else if (!roll(world, 4))
            tecs_set_resource(world, TECS(Boss, .beaten = 1 + progress(world)->level));
    }
}

static void walk(tecs_rows *rows)
{
    const UNIT *unit = WITH(tecs_column, rows, UNIT);
    Transform2D *at = tecs_column_mut(rows, Transform2D);
    Body2D *body = tecs_column_mut(rows, Body2D);
    for (int i = 0; i < rows->count; i++)
        tecs_move_and_slide(rows->world, &at[i], &body[i], unit[i].heading.x, unit[i].heading.y);
}

static void burn(tecs_rows *rows)
{
    UNIT *unit = WITH(tecs_column_mut, rows, UNIT);
    Burning *burning = tecs_column_mut(rows, Burning);
    for (int i = 0; i < rows->count; i++) {
        unit[i].HEALTH--;
        if (!--burning[i].turns)
            tecs_remove(rows->world, rows->entities[i], Burning);
    }
}

static void touch(tecs_world *world, const void *event, void *user)
{
    (void)user;
    const OverlapEnter *enter = event;
    progress(world)->touches += number_of(world, enter->trigger) + number_of(world, enter->other);
    if (journal)
        fprintf(journal, "= %" PRIu64 " touches %" PRIu64 "\n", enter->trigger, enter->other);
}

static void send_wave(tecs_world *world, float dt)
{
    (void)dt;
    spawn_unit(world);
}

static void give_gift(tecs_world *world, float dt)
{
    (void)dt;
    progress(world)->gifts++;
}

static int hints;

static void show_hint(tecs_world *world, float dt)
{
    (void)world, (void)dt;
    hints++;
}

static void plugin(tecs_world *world)
{
    units = tecs_query_create(world, .include = TECS_TYPES(UNIT));
    hidden_units = tecs_query_create(world, .include = TECS_TYPES(UNIT, Disabled));
    coins = tecs_query_create(world, .include = TECS_TYPES(Coin));
    everything = tecs_query_create(world, .include = TECS_TYPES(Transform2D));
    tecs_set_resource(world, TECS(Progress, .serials = 1000));
    tecs_tiled_register_object(world, .class_name = "coin", .call = make_coin);
    tecs_observe(world, 0, OverlapEnter, .call = touch);
    tecs_create_state(world, .name = "Level", .on_blur.apply = TECS_STATE_PAUSE, .on_focus.apply = TECS_STATE_RESUME);
    tecs_create_state(world, .name = "Menu", .on_blur.apply = TECS_STATE_DISABLE, .on_focus.apply = TECS_STATE_ENABLE);

    tecs_add_system(world, .phase = TECS_FIXED_UPDATE, .each = walk, .include = TECS_TYPES(UNIT, Transform2D, Body2D),
                    .exclude = TECS_TYPES(Paused));
    tecs_add_system(world, .phase = TECS_FIXED_UPDATE, .each = burn, .include = TECS_TYPES(UNIT, Burning));
    if (VERSION == 2)
        tecs_add_system(world, .phase = TECS_UPDATE, .run = show_hint, .run_if = tecs_after(0.5));
    tecs_add_system(world, .phase = TECS_UPDATE, .run = give_gift, .run_if = tecs_after(0.5));
    tecs_add_system(world, .phase = TECS_UPDATE, .run = send_wave, .run_if = tecs_every(0.11, 0));
    tecs_add_system(world, .phase = TECS_UPDATE, .run = act);
    enter_level(world);
}

// ---- The journal ----

static void print_units(tecs_world *world, tecs_query *query)
{
    for (int i = 0, count = list(world, query); i < count; i++) {
        tecs_entity entity = listed[i].entity;
        const UNIT *unit = WITH(tecs_get, world, entity, UNIT);
        const Transform2D *at = tecs_get(world, entity, Transform2D);
        const Follows *follows = tecs_get(world, entity, Follows);
        const Sprite *sprite = tecs_get(world, entity, Sprite);
        fprintf(journal, "unit %d %s: health %g at %a %a, green %a, follows %d, frame at %d, paused %d, hidden %d\n",
                listed[i].number, unit->title ? unit->title : "-", (double)unit->HEALTH, at->x, at->y, unit->color.g,
                follows ? number_of(world, follows->target) : 0, sprite ? sprite->x : -1,
                tecs_has(world, entity, Paused), tecs_has(world, entity, Disabled));
    }
}

// A tile is told by its tileset and its place in the image, since the update changes the gids.
static uint64_t hash_cells(const tecs_tiled_map *map, const char *layer)
{
    uint64_t hash = 0;
    for (int cell = 0; cell < WIDTH * PATCHED_ROW; cell++) {
        uint32_t gid = tecs_tiled_get_tile(map, tecs_tiled_layer_named(map, layer), cell % WIDTH, cell / WIDTH);
        tecs_tiled_rect rect = tecs_tiled_tile_of(map, gid).rect;
        uint64_t facts[] = {hash, gid ? tecs_hash_text(tecs_tiled_tileset_of(map, gid)->name) : 0, gid ? rect.x : 0,
                            gid ? rect.y : 0, gid & ~TECS_TILED_GID_MASK};
        hash = tecs_hash(facts, sizeof facts);
    }
    return hash;
}

static void print_frame(tecs_world *world)
{
    const Progress *so_far = progress(world);
    const tecs_tiled_map *map = tecs_tiled_data(world, level_map(world));
    uint32_t patched = tecs_tiled_get_tile(map, tecs_tiled_layer_named(map, "decor"), 5, PATCHED_ROW);
    fprintf(journal, "frame %" PRIu64 " in %s: level %d, touches %d, gifts %d, boss %d, patch is today's %d\n",
            tecs_time(world)->frames, tecs_peek_state(world), so_far->level, so_far->touches, so_far->gifts,
            tecs_resource(world, Boss) ? tecs_resource(world, Boss)->beaten : 0,
            tecs_tiled_tile_of(map, patched).rect.x == patched_column(VERSION) * CELL);
    fprintf(journal, "walls %" PRIx64 ", decor %" PRIx64 ", coins", hash_cells(map, "walls"), hash_cells(map, "decor"));
    for (int i = 0, count = list(world, coins); i < count; i++)
        fprintf(journal, " %d", listed[i].number);
    fprintf(journal, "\n= ids");
    tecs_each (rows, everything)
        for (int i = 0; i < rows->count; i++)
            fprintf(journal, " %" PRIx64, rows->entities[i]);
    fprintf(journal, "\n");
    print_units(world, units);
    print_units(world, hidden_units);
}

static void print_note(tecs_world *world, const char *line, void *user)
{
    (void)world, (void)user;
    printf("! %s\n", line);
}

static void play(tecs_world *world, int frames)
{
    while (frames--) {
        tecs_update(world, 0.01 + 0.004 * roll(world, 4));
        if (journal)
            print_frame(world);
    }
}

int main(int count, char **arguments)
{
    tecs_app *app = count >= 3 ? tecs_app_create(&(tecs_config){.root = arguments[1]}) : NULL;
    if (!app)
        return 2;
    char path[4096];
    snprintf(path, sizeof path, "%s/save", arguments[1]);
    bool loads = count > 3;
    app->random = tecs_hash_text(arguments[2]) + loads; // so that what comes before the restore is another game
    tecs_world *world = app->world;
    tecs_on_restore_note(world, print_note, NULL);
    tecs_add_plugin(world, plugin);
    play(world, roll(world, 120));

    bool ok = loads ? tecs_restore_file(world, path) : tecs_save_file(world, path, NULL);
    journal = stdout;
    hints = 0;
    play(world, FRAMES_AFTER);
    tecs_buffer bytes = {0};
    ok = ok && tecs_save(world, &bytes, NULL) && !tecs_stats(world).errors && hints == (VERSION == 2);
    printf("= %zu bytes, hash %" PRIx64 "\n", bytes.size, tecs_hash(bytes.data, bytes.size));
    tecs_buffer_free(&bytes);
    tecs_app_destroy(app);
    return !ok;
}
