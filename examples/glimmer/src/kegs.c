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
                              TECS(Hitbox2D, .radius = 6, .groups = KEG), TECS(Occluder2D, .height = 0.2F)));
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
    play_sound(world, "fuse", place_of(world, entity));
}

static void explode(tecs_world *world, tecs_vec2 at)
{
    for (int y = -BLAST_RADIUS; y <= BLAST_RADIUS; y += 8)
        for (int x = -BLAST_RADIUS; x <= BLAST_RADIUS; x += 8)
            while (x * x + y * y < BLAST_RADIUS * BLAST_RADIUS && dig(world, (tecs_vec2){at.x + x, at.y + y}))
                continue;

    tecs_entity caught[32];
    Hitbox2D blast = {.radius = BLAST_RADIUS - 6, .senses = HERO | MONSTER | KEG};
    size_t count = tecs_sense(world, at.x, at.y, &blast, caught, 32);
    for (size_t i = 0; i < count && i < 32; i++)
        hurt(world, caught[i], tecs_has(world, caught[i], Hero) ? 1 : 5, at);

    scatter(world, at, 50, 260, 0xffc040);
    scatter(world, at, 40, 150, 0xf7581c);
    flash(world, at, 190, 0xffa050);
    play_sound(world, "blast", at);
    tecs_camera_shake(world, 0.9F);
}

static void burn(tecs_rows *rows)
{
    Keg *keg = tecs_column_mut(rows, Keg);
    for (int i = 0; i < rows->count; i++) {
        tecs_vec2 at = place_of(rows->world, rows->entities[i]);
        scatter(rows->world, (tecs_vec2){at.x, at.y - 6}, 1, 50, 0xffe060);
        keg[i].fuse -= rows->dt;
        if (keg[i].fuse <= 0) {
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
