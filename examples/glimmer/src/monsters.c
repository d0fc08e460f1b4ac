// Slimes hop, bats swoop and imps spit fire, each whenever it is rested. Bats go only for what they see. The others,
// once they have seen a hero, find their way round walls and lava, and through whatever has been dug.
#include "glimmer.h"

typedef enum species {
    SLIME,
    BAT,
    IMP,
} species;

typedef struct traits {
    const char *class_name;
    int health;
    float sight;      // pixels
    float speed;      // of a move, in pixels a second
    float move, rest; // seconds
    uint32_t rgb;
} traits;

static traits all_traits[] = {
    [SLIME] = {"Slime", .health = 2, .sight = 100, .speed = 72, .move = 0.35F, .rest = 0.45F, .rgb = 0x72d858},
    [BAT] = {"Bat", .health = 1, .sight = 110, .speed = 125, .move = 0.8F, .rest = 0.9F, .rgb = 0x9a64d8},
    [IMP] = {"Imp", .health = 3, .sight = 125, .speed = 20, .move = 0.6F, .rest = 1.3F, .rgb = 0xff5030},
};

TECS_COMPONENT(Monster, (species, species), (int, shots), (int, gold), (float, next_move, 0.5F));
TECS_COMPONENT(Shot, (tecs_vec2, velocity));

static tecs_query *roused_bosses;

// An object's size, and its properties `health`, `shots`, `gem`, `title` and `music`, make a king of an imp.
static tecs_entity make_monster(tecs_world *world, const tecs_tiled_placement *placement, void *user)
{
    const traits *own = user;
    species kind = own - all_traits;
    tecs_tiled_properties properties = placement->object->properties;
    int health = tecs_tiled_number(properties, "health", own->health);
    int shots = tecs_tiled_number(properties, "shots", kind == IMP);
    float size = placement->object->width / 16;
    PointLight2D glow = light_of(own->rgb, 30 * size, 1);
    tecs_entity monster =
        tecs_spawn(world, TECS(Monster, .species = kind, .shots = shots, .gold = health),
                   TECS(Health, .points = health), TECS(Mover, .weight = size * size, .flying = kind != SLIME),
                   TECS(Body2D, .width = 10 * size, .height = 8 * size, .offset_y = 2 * size),
                   TECS(Hitbox2D, .radius = 5 * size, .groups = MONSTER, .senses = HERO),
                   TECS_FROM(PointLight2D, &glow), TECS(Occluder2D, .height = 0.15F));
    if (tecs_tiled_bool(properties, "gem", false))
        tecs_set(world, monster, TECS(Gem));
    const char *title = tecs_tiled_text(properties, "title", NULL);
    if (title)
        tecs_set(world, monster,
                 TECS(Boss, .name = title, .music = tecs_tiled_text(properties, "music", NULL), .full_health = health));
    return dressed(world, placement, monster);
}

tecs_entity roused_boss(void)
{
    tecs_entity boss = 0;
    tecs_each (rows, roused_bosses)
        boss = rows->entities[0];
    return boss;
}

// ---- Fireballs ----

static void spit(tecs_world *world, tecs_entity imp, tecs_vec2 way, int shots)
{
    Transform2D at = in_cave(world, place_of(world, imp));
    PointLight2D glow = light_of(0xff7020, 64, 2.5F);
    for (int i = 0; i < shots; i++) {
        tecs_vec2 fanned = ahead(way, (tecs_vec2){-way.y, way.x}, 0.2F * (2 * i - shots + 1));
        tecs_spawn(world, TECS_FROM(Transform2D, &at), TECS(Shot, .velocity = scaled(fanned, 90)),
                   TECS(Hitbox2D, .radius = 3, .groups = SHOT, .senses = HERO | CARGO), TECS_FROM(PointLight2D, &glow),
                   TECS(Animation, .sheet = things, .tag = "fireball"),
                   TECS(ParticleEmitter2D, .preset = "embers", .rate = 30));
    }
    play_sound(world, "fire", imp);
}

void return_shot(tecs_world *world, tecs_entity entity)
{
    Shot *shot = tecs_get_mut(world, entity, Shot);
    if (!shot)
        return;
    shot->velocity = scaled(shot->velocity, -2);
    tecs_set(world, entity, TECS(Hitbox2D, .radius = 6, .groups = 0, .senses = MONSTER | CARGO));
    play_sound(world, "clink", entity);
}

static void fly(tecs_rows *rows)
{
    tecs_world *world = rows->world;
    Transform2D *at = tecs_column_mut(rows, Transform2D);
    const Shot *shot = tecs_column(rows, Shot);
    for (int i = 0; i < rows->count; i++) {
        tecs_vec2 from = {at[i].x, at[i].y}, to = ahead(from, shot[i].velocity, rows->dt);
        at[i].x = to.x;
        at[i].y = to.y;
        tecs_entity victim = 0;
        if (tecs_sensed(world, rows->entities[i], &victim, 1) || tecs_overlaps(world, to.x, to.y, 0, 0)) {
            hurt(world, victim, 1, ahead(from, shot[i].velocity, -1));
            scatter(world, "sparks", from, 8, 0xffc040);
            tecs_despawn(world, rows->entities[i]);
        }
    }
}

// ---- Hunting and dying ----

static void make_move(tecs_world *world, tecs_entity entity, Monster *monster, Mover *mover)
{
    const traits *own = &all_traits[monster->species];
    tecs_vec2 at = place_of(world, entity);
    tecs_entity hero = nearest_hero(world, at);
    tecs_vec2 prey = place_of(world, hero);
    bool sees = distance(at, prey) < own->sight && !tecs_raycast(world, at.x, at.y, prey.x, prey.y, NULL);
    bool moves = sees || tecs_has(world, entity, NavAgent2D);
    monster->next_move = moves ? own->move + own->rest : own->rest / 2;
    if (moves && monster->species == BAT)
        mover->pace = scaled(towards(at, prey), own->speed);
    else if (moves)
        tecs_set(world, entity,
                 TECS(NavAgent2D, .target = hero, .speed = own->speed, .spacing = 11,
                      .size = tecs_get(world, entity, Body2D)->width));
    if (sees && monster->shots)
        spit(world, entity, towards(at, prey), monster->shots);
}

static void hunt(tecs_rows *rows)
{
    tecs_world *world = rows->world;
    Monster *monster = tecs_column_mut(rows, Monster);
    Mover *mover = tecs_column_mut(rows, Mover);
    NavAgent2D *agent = tecs_column_mut(rows, NavAgent2D); // only the roused have one
    for (int i = 0; i < rows->count; i++) {
        tecs_entity entity = rows->entities[i], touched[MOST_PLAYERS];
        for (size_t n = tecs_sensed(world, entity, touched, MOST_PLAYERS); n > 0; n--)
            hurt(world, touched[n - 1], 1, place_of(world, entity));

        monster[i].next_move -= rows->dt;
        if (monster[i].next_move <= 0) {
            make_move(world, entity, &monster[i], &mover[i]);
        } else if (monster[i].next_move < all_traits[monster[i].species].rest) {
            mover[i].pace = (tecs_vec2){0};
            if (agent)
                agent[i].speed = 0;
        }
    }
}

static void perish(tecs_world *world, const void *event, void *user)
{
    (void)user;
    tecs_entity entity = ((const Died *)event)->entity;
    const Monster *monster = tecs_get(world, entity, Monster);
    if (!monster)
        return;
    tecs_vec2 at = place_of(world, entity);
    scatter(world, "sparks", at, 18, all_traits[monster->species].rgb);
    flash(world, at, 56, all_traits[monster->species].rgb);
    drop_coins(world, at, monster->gold);
    if (tecs_has(world, entity, Gem))
        drop_gem(world, at);
    tecs_despawn(world, entity);
}

void monsters_plugin(tecs_world *world)
{
    roused_bosses = tecs_query_create(world, .include = TECS_TYPES(Boss, NavAgent2D));
    for (traits *own = all_traits; own <= &all_traits[IMP]; own++)
        tecs_tiled_register_object(world, .class_name = own->class_name, .call = make_monster, .user = own);
    tecs_observe(world, 0, Died, .call = perish);
    tecs_add_system(world, .name = "hunt", .phase = TECS_FIXED_UPDATE, .each = hunt,
                    .include = TECS_TYPES(Monster, Mover), .run_if = tecs_in_state("Play"));
    tecs_add_system(world, .name = "fly", .phase = TECS_FIXED_UPDATE, .each = fly,
                    .include = TECS_TYPES(Transform2D, Shot), .run_if = tecs_in_state("Play"));
}
