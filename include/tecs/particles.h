// Particles: sparks, smoke and rain. They are drawn like sprites, and are not entities. See docs/particles.md.
//
//     tecs_spawn(world, TECS(ParticleEmitter2D, .rate = 50, .speed = {20, 40}, .size_curve = {{0, 1}, {1, 0}}));
#pragma once

#include <tecs/gfx/sheet.h>

TECS_BEGIN_C

enum {
    TECS_PARTICLE_KEYS = 8,       // of a curve
    TECS_MAX_PARTICLES = 1 << 20, // of an emitter
};

// Each particle gets a random value between the two. A `max` below `min` counts as `min`, so {2} is exactly 2.
TECS_STRUCT(tecs_particle_range, (float, min), (float, max));

// The keys of a curve, at rising times from 0 (birth) to 1 (death). The curve ends where the time stops rising.
TECS_STRUCT(tecs_particle_key, (float, time), (float, value));
TECS_STRUCT(tecs_particle_color, (float, time), (float, r), (float, g), (float, b), (float, a));

// Where particles are born. The emitter's `area` is the width and the height of that shape.
typedef enum tecs_emitter_shape {
    TECS_EMIT_BOX, // with no height a line, and with no area a point
    TECS_EMIT_DISC,
    TECS_EMIT_RING,
    TECS_EMIT_FRAME, // the edge of a box
} tecs_emitter_shape;

// Times are in seconds, lengths in world units, and angles in radians, clockwise from the right.
// clang-format off
TECS_COMPONENT(ParticleEmitter2D,
    (tecs_string, preset),           // of tecs_particles_define; it supplies each field that has its default here

    // When they are born.
    (bool, emitting, true),          // while it is false, the emitter's clock stands still and its particles live on
    (float, rate),                   // in a second
    (int32_t, burst),                // so many at once, at the start
    (float, burst_interval),         // and again after each of these; 0 for only once
    (float, duration),               // after which it emits no more; 0 for never
    (float, prewarm),                // it starts as if it had run for so long
    (int32_t, max_particles, TECS_MAX_PARTICLES),
    (bool, despawn),                 // despawns the entity once it has stopped emitting and its particles are gone

    // How they are born.
    (tecs_particle_range, lifetime, {1, 0}),
    (tecs_emitter_shape, shape),
    (tecs_vec2, area),
    (float, direction),
    (float, spread, 6.2831855F),     // the whole angle around `direction`
    (bool, outward),                 // `direction` counts from the line that leads away from the emitter
    (tecs_particle_range, speed),
    (tecs_particle_range, size, {1, 0}), // times that of the image; without an image, the side of a square
    (tecs_particle_range, rotation),
    (tecs_particle_range, spin),

    // How they move.
    (bool, local_space),             // they move, turn and scale with the entity, instead of staying in the world
    (tecs_vec2, gravity),
    (float, drag),                   // their speed falls to 37% in 1 / drag seconds
    (bool, align),                   // their rotation counts from their direction of travel
    TECS_ARRAY(tecs_particle_key, speed_curve, TECS_PARTICLE_KEYS), // each curve multiplies; without keys, by 1

    // How they look.
    TECS_ARRAY(tecs_particle_key, size_curve, TECS_PARTICLE_KEYS),
    TECS_ARRAY(tecs_particle_color, color_curve, TECS_PARTICLE_KEYS),
    (tecs_image, image),
    (tecs_sheet, sheet),             // in place of the image: its frames play once over each particle's life
    (tecs_string, tag),              // of the sheet; by default all frames
    (bool, random_frame),            // each particle keeps one of those frames instead

    TECS_REQUIRES(Transform2D, Tint, Renderable2D), TECS_TUNABLE);
// clang-format on

// Gives settings a name, for the `preset` of emitters. Defining a name again changes all of those at once.
//
//     tecs_particles_define(world, "sparks", .burst = 30, .speed = {50, 200}, .despawn = true);
#define tecs_particles_define(world, name, ...) \
    tecs_particles_define_raw(world, name, (const ParticleEmitter2D *)TECS(ParticleEmitter2D, __VA_ARGS__).data)
bool tecs_particles_define_raw(tecs_world *world, const char *name, const ParticleEmitter2D *settings);

bool tecs_particles_emit(tecs_world *world, tecs_entity emitter, int count); // now, from where the entity is
bool tecs_particles_restart(tecs_world *world, tecs_entity emitter); // removes its particles, and sets its clock to 0
int tecs_particles_count(tecs_world *world, tecs_entity emitter);    // that are alive; of all emitters for entity 0

bool tecs_particles_install(tecs_world *world); // a game's world has them already

TECS_END_C
