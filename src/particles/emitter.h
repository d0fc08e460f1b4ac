// The running state of one emitter: its particles, its clock, and its checked settings.
#pragma once

#include "base/array.h"
#include "base/geometry.h"

#include <tecs/particles.h>

// Positions and velocities are in the world, or for a local emitter in its entity's space.
typedef struct tecs_particle {
    tecs_vec2 position, velocity;
    float age, ageing; // from 0 to 1, and how much of that passes in a second
    float size, rotation, spin;
    float frame; // from 0 to 1, for an emitter with `random_frame`
} tecs_particle;

typedef ARRAY(tecs_particle) tecs_particle_array;

// What snapshots save besides the particles. It has no padding.
typedef struct tecs_emitter_clock {
    uint64_t random;
    double time;        // spent emitting
    double owed;        // the part of a particle that the rate has earned, and that is not born yet
    tecs_vec2 position; // of the entity, at the latest update
    uint32_t started;   // it has had an update
    uint32_t emitted;   // it has had a particle
} tecs_emitter_clock;

// An emitter's component together with its preset, checked and ready for use.
typedef struct tecs_emitter_settings {
    ParticleEmitter2D values;
    int speed_keys, size_keys, color_keys;
    int first_frame, frame_count; // of the sheet
    bool backwards;
    bool valid; // if not, the emitter stands still and shows nothing
} tecs_emitter_settings;

typedef struct tecs_emitter {
    tecs_entity entity;
    tecs_emitter_clock clock;
    tecs_particle_array particles; // the oldest first
    tecs_bounds bounds;            // of their positions
    float largest_size;

    tecs_emitter_settings settings;
    ParticleEmitter2D component; // that the settings were made from
    uint32_t presets_revision, sheets_revision;
    uint64_t reported; // the hash of the latest error, so that a fault is reported once
    uint64_t visited;  // the number of the latest update that has seen it
} tecs_emitter;

// ---- In settings.c ----

// `preset` may be NULL. Returns false after tecs_fail, which names the field.
bool tecs_emitter_settings_make(tecs_emitter_settings *settings, const ParticleEmitter2D *component,
                                const ParticleEmitter2D *preset);

// ---- In simulate.c. These need valid settings and a finite transform, and give false if memory runs out. ----

bool tecs_emitter_update(tecs_emitter *emitter, const Transform2D *at, float dt);
bool tecs_emitter_burst(tecs_emitter *emitter, const Transform2D *at, int count);
bool tecs_emitter_is_done(const tecs_emitter *emitter);
void tecs_emitter_measure(tecs_emitter *emitter); // finds its bounds anew

// ---- Curves ----

static inline float tecs_curve_share(float age, float from, float to)
{
    return clamped((age - from) / (to - from), 0, 1);
}

static inline float tecs_curve_at(const tecs_particle_key *keys, int count, float age)
{
    if (count < 2)
        return count ? keys->value : 1;
    for (; count > 2 && age > keys[1].time; count--)
        keys++;
    return keys[0].value + (keys[1].value - keys[0].value) * tecs_curve_share(age, keys[0].time, keys[1].time);
}

static inline tecs_color tecs_color_curve_at(const tecs_particle_color *keys, int count, float age)
{
    if (count < 2)
        return count ? (tecs_color){keys->r, keys->g, keys->b, keys->a} : (tecs_color){1, 1, 1, 1};
    for (; count > 2 && age > keys[1].time; count--)
        keys++;
    const tecs_particle_color *from = &keys[0], *to = &keys[1];
    float share = tecs_curve_share(age, from->time, to->time);
    return (tecs_color){from->r + (to->r - from->r) * share, from->g + (to->g - from->g) * share,
                        from->b + (to->b - from->b) * share, from->a + (to->a - from->a) * share};
}
