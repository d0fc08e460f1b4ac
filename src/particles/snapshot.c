// Saving emitters. The blob has the state of their seeds, and then for each its entity, its clock, a count, and that
// many particles. They go by slot, so that equal worlds give equal bytes. Settings are not saved here: they come from
// the component and today's presets.
#include "base/span.h"
#include "particles/particles.h"

#include <tecs/ecs.h>

typedef struct saved_emitter {
    tecs_entity entity;
    tecs_emitter_clock clock;
    uint32_t count;
    const uint8_t *particles;
} saved_emitter;

_Static_assert(sizeof(tecs_emitter_clock) == 40 && sizeof(tecs_particle) == 40, "snapshots hold these as they are");

static bool save(tecs_world *world, tecs_buffer *out, void *user)
{
    const tecs_particles *particles = user;
    if (!tecs_buffer_append(out, &particles->seeds, sizeof particles->seeds))
        return false;
    ARRAY_EACH (number, particles->by_slot) {
        const tecs_emitter *emitter = *number ? &particles->emitters.at[*number - 1] : NULL;
        if (!emitter || !tecs_has(world, emitter->entity, ParticleEmitter2D))
            continue;
        if (!tecs_buffer_append(out, &emitter->entity, sizeof emitter->entity) ||
            !tecs_buffer_append(out, &emitter->clock, sizeof emitter->clock) ||
            !tecs_append_u32(out, emitter->particles.count) ||
            !tecs_buffer_append(out, emitter->particles.at, emitter->particles.count * sizeof(tecs_particle)))
            return false;
    }
    return true;
}

static bool read_emitter(tecs_span *from, saved_emitter *saved)
{
    return tecs_span_read(from, &saved->entity, sizeof saved->entity) &&
           tecs_span_read(from, &saved->clock, sizeof saved->clock) &&
           tecs_span_count(from, sizeof(tecs_particle), &saved->count) &&
           (saved->particles = tecs_span_take(from, saved->count * sizeof(tecs_particle))) &&
           saved->count <= TECS_MAX_PARTICLES && isfinite(saved->clock.time) && saved->clock.time >= 0 &&
           saved->clock.owed >= 0 && saved->clock.owed < 1;
}

static bool check(tecs_world *world, const void *data, size_t size, void *user)
{
    (void)world, (void)user;
    saved_emitter saved;
    tecs_span from = {data, size};
    bool whole = tecs_span_take(&from, sizeof(uint64_t));
    while (whole && from.left)
        whole = read_emitter(&from, &saved);
    return whole || tecs_fail("its particles are damaged");
}

static bool restore_emitter(tecs_particles *particles, const saved_emitter *saved)
{
    tecs_emitter *emitter = tecs_particles_require(particles, saved->entity);
    if (!emitter)
        return false;
    emitter->clock = saved->clock;
    if (!ARRAY_RESERVE(emitter->particles, saved->count))
        return false;
    if (saved->count)
        memcpy(emitter->particles.at, saved->particles, saved->count * sizeof(tecs_particle));
    emitter->particles.count = saved->count;
    tecs_emitter_measure(emitter);
    return true;
}

static void load(tecs_world *world, const void *data, size_t size, void *user)
{
    tecs_particles *particles = user;
    tecs_particles_clear(particles);
    tecs_span from = {data, size};
    uint64_t seeds = 0;
    if (data)
        tecs_span_read(&from, &seeds, sizeof seeds);
    for (saved_emitter saved; from.left && read_emitter(&from, &saved);)
        if (tecs_has(world, saved.entity, ParticleEmitter2D) && !restore_emitter(particles, &saved))
            tecs_restore_note(world, "some particles are lost: %s", tecs_error());
    particles->seeds = seeds;
}

bool tecs_particles_install_snapshots(tecs_particles *particles)
{
    return tecs_add_snapshot_handler(particles->world, .name = "tecs.particles", .save = save, .check = check,
                                     .load = load, .user = particles);
}
