// A world's emitters and presets.
#pragma once

#include "particles/emitter.h"

#include <tecs/ecs/query.h>

enum {
    TECS_SPARE_PARTICLE_ARRAYS = 64
};

typedef struct tecs_particle_preset {
    char *name, *tag;
    ParticleEmitter2D values;
} tecs_particle_preset;

typedef struct tecs_particles {
    tecs_world *world;
    tecs_query *query;
    ARRAY(tecs_emitter) emitters;
    ARRAY(uint32_t) by_slot; // the index of an entity's emitter plus one, or 0
    ARRAY(tecs_particle_preset) presets;
    uint32_t presets_revision; // counts from 1
    uint64_t updates;
    uint64_t seeds; // the generator that gives each new emitter the state of its own

    // The small arrays of emitters that are gone, so that an emitter for each hit allocates nothing.
    tecs_particle_array spares[TECS_SPARE_PARTICLE_ARRAYS];
    int spare_count;
} tecs_particles;

// For the renderer: the entity's emitter, with settings that are up to date. NULL if it has nothing to show.
const tecs_emitter *tecs_particles_to_draw(tecs_world *world, tecs_entity entity, const ParticleEmitter2D *component);

// Finds the entity's emitter, or adds a new one. It is valid until the next call. NULL if memory runs out.
tecs_emitter *tecs_particles_require(tecs_particles *particles, tecs_entity entity);
void tecs_particles_clear(tecs_particles *particles); // removes all emitters

bool tecs_particles_install_snapshots(tecs_particles *particles); // in snapshot.c
