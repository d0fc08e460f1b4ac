// What a hero walks into: coins, hearts, gems, signs, and the hatch that the last gem opens.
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
    const char *action = tecs_tiled_text(placement->object->properties, "action", NULL);
    return dressed(world, placement,
                   tecs_spawn(world, TECS(Sign, .text = text, .action = action),
                              TECS(Hitbox2D, .radius = 22, .groups = THING), TECS(Occluder2D, .height = 0.2F)));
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
    play_sound(world, "hatch", hero_of(world, 1));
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
    Mover *mover = tecs_column_mut(rows, Mover);
    for (int i = 0; i < rows->count; i++) {
        tecs_vec2 at = place_of(rows->world, rows->entities[i]);
        tecs_vec2 hero = place_of(rows->world, nearest_hero(rows->world, at));
        mover[i].pace = scaled(towards(at, hero), 5 * fmaxf(40 - distance(at, hero), 0));
    }
}

static void take(tecs_world *world, tecs_entity thing, const char *sound, int sparks, uint32_t rgb)
{
    play_sound(world, sound, thing);
    scatter(world, "sparks", place_of(world, thing), sparks, rgb);
    flash(world, place_of(world, thing), 6 * sparks, rgb);
    tecs_despawn(world, thing);
}

static void hold_up_gem(tecs_world *world, tecs_entity hero)
{
    Transform2D at = in_cave(world, place_of(world, hero));
    at.z++;
    tecs_entity prize = tecs_spawn(world, TECS_FROM(Transform2D, &at), TECS(Animation, .sheet = things, .tag = "gem"),
                                   TECS(Unlit), TECS(TTL, .remaining = 0.9F));
    tecs_entity rise = tecs_tween(world, prize, Transform2D, "y scale_x scale_y", .to = {-28, 0.5, 0.5},
                                  .relative = true, .seconds = 0.5F, .ease = TECS_EASE_OUT_BACK);
    tecs_tween(world, prize, Tint, "a", .to = {0}, .seconds = 0.4F, .after = rise);
}

static void touch(tecs_world *world, const void *event, void *user)
{
    (void)user;
    const OverlapEnter *enter = event;
    if (!tecs_has(world, enter->trigger, Hero) || !tecs_has(world, enter->other, Hitbox2D)) // the other hero was first
        return;
    Health *health = tecs_get_mut(world, enter->trigger, Health);
    if (tecs_has(world, enter->other, Coin)) {
        tecs_resource(world, Quest)->gold++;
        take(world, enter->other, "coin", 3, 0xffe060);
    } else if (tecs_has(world, enter->other, Gem)) {
        tecs_resource(world, Cave)->gems_found++;
        hold_up_gem(world, enter->trigger);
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
}
