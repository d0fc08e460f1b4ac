// play.particles: one emitter over the whole picture, whose additive particles fall, shrink and fade. Its twin is
// love/particles.lua. Each side has its own random numbers, so their pictures agree only in large squares.
#include "bench.h"
#include "os/os.h"

#include <tecs/particles.h>

static double whole_frame(tecs_world *world, int frame, void *user)
{
    (void)frame, (void)user;
    return finish_frame(world, tecs_os_seconds());
}

void particles(const bench_case *c)
{
    tecs_world *world = open_world(NULL);
    require(tecs_particles_install(world));
    float alpha = c->size > 100000 ? 0.15F : 0.6F; // so that the picture does not turn white
    tecs_spawn(world, TECS(Blend, .mode = TECS_BLEND_ADD),
               TECS(ParticleEmitter2D, .image = tecs_image_load(world, write_sprite(0).text),
                    .rate = (float)c->size / 2, .lifetime = {1.5F, 2.5F}, .prewarm = 3, .area = {WIDTH, HEIGHT},
                    .speed = {10, 30}, .gravity = {0, 20}, .drag = 0.5F, .size_curve = {{0, 1.25F}, {1, 0.75F}},
                    .color_curve = {{0, 1, 1, 0.5F, alpha}, {1, 1, 0.5F, 1, 0}}));
    duel(c, world, whole_frame, NULL, (likeness){360, 7});
    require(abs(tecs_particles_count(world, 0) - c->size) < c->size / 50 || tecs_fail("the count of particles is off"));
    close_world(world);
}
