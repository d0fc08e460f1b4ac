// Whatever hurts a powder keg lights its fuse, another keg's blast too.
#include "glimmer.h"

enum {
    BLAST_RADIUS = 40
};

TECS_COMPONENT(Keg, (float, fuse, 1.1F)); // seconds
TECS_TAG(Lit);

static tecs_entity make_keg(tecs_world *world, const tecs_tiled_placement *placement, void *user)
{
    (void)user;
    return dressed(world, placement,
                   tecs_spawn(world, TECS(Keg), TECS(Health), TECS(Mover, .weight = 0.7F),
                              TECS(Body2D, .width = 10, .height = 8, .offset_y = 2),
                              TECS(Hitbox2D, .radius = 6, .groups = CARGO), TECS(Occluder2D, .height = 0.2F)));
}

static void light_fuse(tecs_world *world, const void *event, void *user)
{
    (void)user;
    tecs_entity entity = ((const Died *)event)->entity;
    if (!tecs_has(world, entity, Keg))
        return;
    PointLight2D glow = light_of(0xff3010, BLAST_RADIUS * 1.5F, 4);
    tecs_set(world, entity, TECS(Lit));
    tecs_set(world, entity, TECS_FROM(PointLight2D, &glow));
    tecs_set(world, entity, TECS(ParticleEmitter2D, .preset = "embers", .rate = 60, .speed = {20, 60}));
    tecs_tween(world, entity, Transform2D, "scale_x scale_y", .to = {1.25, 1.25}, .seconds = 0.09F, .yoyo = true,
               .loops = TECS_FOREVER);
    play_sound(world, "fuse", entity);
}

static void explode(tecs_world *world, tecs_vec2 at)
{
    for (int y = -BLAST_RADIUS; y <= BLAST_RADIUS; y += 8)
        for (int x = -BLAST_RADIUS; x <= BLAST_RADIUS; x += 8)
            while (x * x + y * y < BLAST_RADIUS * BLAST_RADIUS && dig(world, (tecs_vec2){at.x + x, at.y + y}))
                continue;

    tecs_entity caught[32];
    Hitbox2D blast = {.radius = BLAST_RADIUS - 6, .senses = HERO | MONSTER | CARGO};
    size_t count = tecs_sense(world, at.x, at.y, &blast, caught, 32);
    for (size_t i = 0; i < count && i < 32; i++)
        hurt(world, caught[i], tecs_get(world, caught[i], Hitbox2D)->groups == MONSTER ? 5 : 1, at);

    scatter(world, "smoke", at, 24, 0x84797e);
    scatter(world, "fire", at, 90, 0xffffff);
    flash(world, at, 190, 0xffa050);
    shake(world, at, 0.9F);
}

static void burn(tecs_rows *rows)
{
    Keg *keg = tecs_column_mut(rows, Keg);
    for (int i = 0; i < rows->count; i++) {
        tecs_vec2 at = place_of(rows->world, rows->entities[i]);
        keg[i].fuse -= rows->dt;
        if (keg[i].fuse <= 0) {
            play_sound(rows->world, "blast", rows->entities[i]);
            tecs_despawn(rows->world, rows->entities[i]);
            explode(rows->world, at);
        }
    }
}

void kegs_plugin(tecs_world *world)
{
    tecs_tiled_register_object(world, .class_name = "Keg", .call = make_keg);
    tecs_observe(world, 0, Died, .call = light_fuse);
    tecs_add_system(world, .name = "burn", .phase = TECS_FIXED_UPDATE, .each = burn, .include = TECS_TYPES(Keg, Lit),
                    .run_if = tecs_in_state("Play"));
}
