// What the hero walks into: coins, hearts, gems, signs, and the hatch that the last gem opens.
#include "glimmer.h"

TECS_TAG(Coin);
TECS_TAG(Heart);

static tecs_query *gems;

int gems_left(void)
{
    return tecs_query_count(gems);
}

tecs_entity drop_gem(tecs_world *world, tecs_vec2 from)
{
    Transform2D at = in_cave(world, from);
    PointLight2D glow = light_of(0xff30b0, 56, 2.2F);
    return tecs_spawn(world, TECS_FROM(Transform2D, &at), TECS(Gem),
                      TECS(Animation, .sheet = things, .tag = "gem", .speed = 0.6F),
                      TECS(Hitbox2D, .radius = 6, .groups = THING), TECS_FROM(PointLight2D, &glow));
}

static tecs_entity make_gem(tecs_world *world, const tecs_tiled_placement *placement, void *user)
{
    (void)user;
    return drop_gem(world, (tecs_vec2){placement->at.x, placement->at.y});
}

static tecs_entity make_heart(tecs_world *world, const tecs_tiled_placement *placement, void *user)
{
    (void)user;
    return dressed(world, placement, tecs_spawn(world, TECS(Heart), TECS(Hitbox2D, .radius = 6, .groups = THING)));
}

static tecs_entity make_sign(tecs_world *world, const tecs_tiled_placement *placement, void *user)
{
    (void)user;
    const char *text = tecs_tiled_text(placement->object->properties, "text", "");
    return dressed(world, placement,
                   tecs_spawn(world, TECS(Sign, .text = text), TECS(Hitbox2D, .radius = 22, .groups = THING),
                              TECS(Occluder2D, .height = 0.2F)));
}

static tecs_entity make_hatch(tecs_world *world, const tecs_tiled_placement *placement, void *user)
{
    (void)user;
    tecs_entity hatch = dressed(world, placement, tecs_spawn(world, TECS(Key, .value = "hatch")));
    tecs_set(world, hatch, TECS(DrawOrder, .by = TECS_BY_Y, .y = -32)); // under whoever stands on it
    return hatch;
}

static void open_hatch(tecs_world *world)
{
    tecs_entity hatch = tecs_by_key(world, "hatch");
    if (gems_left() || tecs_has(world, hatch, Hitbox2D))
        return;
    Sprite open = tecs_sheet_sprite(things, OPEN_HATCH_FRAME);
    PointLight2D glow = light_of(0x48e8d8, 110, 4);
    tecs_set(world, hatch, TECS_FROM(Sprite, &open));
    tecs_set(world, hatch, TECS_FROM(PointLight2D, &glow));
    tecs_set(world, hatch, TECS(Hitbox2D, .radius = 3, .groups = THING));
    play_sound(world, "hatch", place_of(world, tecs_by_key(world, "hero")));
    announce(world, "The hatch is open");
}

void drop_coins(tecs_world *world, tecs_vec2 from, int count)
{
    static const tecs_vec2 ways[] = {{0, -1}, {0.9F, 0.5F}, {-0.9F, 0.5F}, {0, 1}, {0.9F, -0.5F}, {-0.9F, -0.5F}};
    Transform2D at = in_cave(world, from);
    for (int i = 0; i < count; i++)
        tecs_spawn(world, TECS_FROM(Transform2D, &at), TECS(Coin), TECS(Animation, .sheet = things, .tag = "coin"),
                   TECS(Mover, .push = scaled(ways[i % 6], 60 + 10 * i)), TECS(Body2D, .width = 4, .height = 4),
                   TECS(Hitbox2D, .radius = 2, .groups = THING));
}

static void attract_coins(tecs_rows *rows)
{
    tecs_vec2 hero = place_of(rows->world, tecs_by_key(rows->world, "hero"));
    Mover *mover = tecs_column_mut(rows, Mover);
    for (int i = 0; i < rows->count; i++) {
        tecs_vec2 at = place_of(rows->world, rows->entities[i]);
        mover[i].pace = scaled(towards(at, hero), 5 * fmaxf(40 - distance(at, hero), 0));
    }
}

static void take(tecs_world *world, tecs_entity thing, const char *sound, int sparks, uint32_t rgb)
{
    play_sound(world, sound, place_of(world, thing));
    scatter(world, place_of(world, thing), sparks, 90, rgb);
    flash(world, place_of(world, thing), 6 * sparks, rgb);
    tecs_despawn(world, thing);
}

static void touch(tecs_world *world, const void *event, void *user)
{
    (void)user;
    const OverlapEnter *enter = event;
    if (!tecs_has(world, enter->trigger, Hero))
        return;
    Health *health = tecs_get_mut(world, enter->trigger, Health);
    if (tecs_has(world, enter->other, Coin)) {
        tecs_resource(world, Quest)->gold++;
        take(world, enter->other, "coin", 3, 0xffe060);
    } else if (tecs_has(world, enter->other, Gem)) {
        tecs_resource(world, Cave)->gems_found++;
        take(world, enter->other, "gem", 20, 0xff60d0);
    } else if (tecs_has(world, enter->other, Heart) && health->points < FULL_HEALTH) {
        health->points = FULL_HEALTH;
        take(world, enter->other, "heart", 12, 0xff5060);
    } else if (enter->other == tecs_by_key(world, "hatch")) {
        finish_cave(world);
    }
}

static void keep_track(tecs_world *world, float dt)
{
    tecs_resource(world, Quest)->seconds += dt;
    open_hatch(world);
}

// A mote floats beside the hero, on the way to the nearest gem or else to the hatch.
static void draw_guide(tecs_world *world, float dt)
{
    (void)dt;
    tecs_vec2 hero = place_of(world, tecs_by_key(world, "hero")), goal = place_of(world, tecs_by_key(world, "hatch"));
    float nearest = INFINITY;
    tecs_each (rows, gems)
        for (int i = 0; i < rows->count; i++) {
            tecs_vec2 gem = place_of(world, rows->entities[i]);
            if (distance(hero, gem) < nearest) {
                nearest = distance(hero, gem);
                goal = gem;
            }
        }
    if (distance(hero, goal) < 64)
        return;
    Transform2D at = in_cave(world, ahead(hero, towards(hero, goal), 26 + 2 * tecs_sin(tecs_time(world)->time * 4)));
    Tint tint = tint_of(gems_left() ? 0xff90e0 : 0x48e8d8);
    tecs_draw(world, TECS_FROM(Transform2D, &at), TECS(Circle, .radius = 1.8F), TECS_FROM(Tint, &tint), TECS(Unlit));
}

void things_plugin(tecs_world *world)
{
    gems = tecs_query_create(world, .include = TECS_TYPES(Gem));
    tecs_tiled_register_object(world, .class_name = "Gem", .call = make_gem);
    tecs_tiled_register_object(world, .class_name = "Heart", .call = make_heart);
    tecs_tiled_register_object(world, .class_name = "Sign", .call = make_sign);
    tecs_tiled_register_object(world, .class_name = "Hatch", .call = make_hatch);
    tecs_observe(world, 0, OverlapEnter, .call = touch);
    tecs_add_system(world, .name = "attract_coins", .phase = TECS_FIXED_UPDATE, .each = attract_coins,
                    .include = TECS_TYPES(Coin, Mover), .run_if = tecs_in_state("Play"));
    tecs_add_system(world, .name = "keep_track", .phase = TECS_FIXED_UPDATE, .run = keep_track,
                    .run_if = tecs_in_state("Play"));
    tecs_add_system(world, .name = "draw_guide", .phase = TECS_DRAW, .run = draw_guide,
                    .run_if = tecs_in_state("Play"));
}
