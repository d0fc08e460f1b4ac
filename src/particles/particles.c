// Particles as a part of the engine: keeping an emitter for each entity with the component, and the public functions.
#include "particles/particles.h"

#include "assets/sheet.h"
#include "base/hash.h"
#include "base/random.h"
#include "ecs/part.h"

#include <tecs/ecs.h>
#include <tecs/ecs/embed.h>
#include <tecs/ecs/order.h>
#include <tecs/ecs/replug.h>

enum {
    LARGEST_SPARE = 256 // particles
};

static const char attachment[] = "tecs.particles";

// ---- The list of emitters ----

static tecs_emitter *in_slot_of(const tecs_particles *particles, tecs_entity entity)
{
    uint32_t slot = tecs_slot_of(entity), number = slot < particles->by_slot.count ? particles->by_slot.at[slot] : 0;
    return number ? &particles->emitters.at[number - 1] : NULL;
}

static tecs_emitter *find(const tecs_particles *particles, tecs_entity entity)
{
    tecs_emitter *emitter = in_slot_of(particles, entity);
    return emitter && emitter->entity == entity ? emitter : NULL;
}

static tecs_emitter *add_emitter(tecs_particles *particles, uint32_t slot)
{
    if (!ARRAY_COVER(particles->by_slot, slot) || !ARRAY_COVER(particles->emitters, particles->emitters.count))
        return NULL;
    particles->by_slot.at[slot] = particles->emitters.count;
    return &particles->emitters.at[particles->emitters.count - 1];
}

static void release_array(tecs_particles *particles, tecs_particle_array array)
{
    if (array.at && array.capacity <= LARGEST_SPARE && particles->spare_count < TECS_SPARE_PARTICLE_ARRAYS)
        particles->spares[particles->spare_count++] = (tecs_particle_array){array.at, 0, array.capacity};
    else
        tecs_free(array.at);
}

// The emitter of an entity that has died passes to the next one in its slot.
tecs_emitter *tecs_particles_require(tecs_particles *particles, tecs_entity entity)
{
    tecs_emitter *emitter = in_slot_of(particles, entity);
    if (emitter && emitter->entity == entity)
        return emitter;
    if (!emitter && !(emitter = add_emitter(particles, tecs_slot_of(entity))))
        return NULL;
    release_array(particles, emitter->particles);
    *emitter =
        (tecs_emitter){.entity = entity, .clock.random = tecs_next_random_bits(&particles->seeds), .bounds = NO_BOUNDS};
    if (particles->spare_count)
        emitter->particles = particles->spares[--particles->spare_count];
    return emitter;
}

static void remove_emitter(tecs_particles *particles, uint32_t index)
{
    tecs_emitter *emitter = &particles->emitters.at[index],
                 *last = &particles->emitters.at[--particles->emitters.count];
    release_array(particles, emitter->particles);
    particles->by_slot.at[tecs_slot_of(last->entity)] = index + 1;
    particles->by_slot.at[tecs_slot_of(emitter->entity)] = 0;
    *emitter = *last;
}

void tecs_particles_clear(tecs_particles *particles)
{
    while (particles->emitters.count)
        remove_emitter(particles, particles->emitters.count - 1);
}

// An emitter that the update has not seen may be only Disabled, and then keeps its particles.
static void remove_orphans(tecs_particles *particles)
{
    for (uint32_t index = particles->emitters.count; index--;) {
        const tecs_emitter *emitter = &particles->emitters.at[index];
        if (emitter->visited != particles->updates && !tecs_has(particles->world, emitter->entity, ParticleEmitter2D))
            remove_emitter(particles, index);
    }
}

// ---- Settings ----

static tecs_particle_preset *find_preset(const tecs_particles *particles, const char *name)
{
    ARRAY_EACH (preset, particles->presets)
        if (strcmp(preset->name, name) == 0)
            return preset;
    return NULL;
}

static bool make_settings(const tecs_particles *particles, tecs_emitter *emitter, const ParticleEmitter2D *component)
{
    memcpy(&emitter->component, component, sizeof *component);
    emitter->presets_revision = particles->presets_revision;
    emitter->sheets_revision = tecs_sheets.revision;
    emitter->settings.valid = false;
    bool named = component->preset && *component->preset;
    const tecs_particle_preset *preset = named ? find_preset(particles, component->preset) : NULL;
    return named && !preset
               ? tecs_fail("there is no preset \"%s\"", component->preset)
               : tecs_emitter_settings_make(&emitter->settings, component, preset ? &preset->values : NULL);
}

static bool are_current(const tecs_particles *particles, const tecs_emitter *emitter,
                        const ParticleEmitter2D *component)
{
    return emitter->presets_revision == particles->presets_revision &&
           emitter->sheets_revision == tecs_sheets.revision &&
           same_bits(&emitter->component, component, sizeof *component);
}

static bool check_transform(const Transform2D *at)
{
    const float numbers[] = {at->x, at->y, at->rotation, at->scale_x, at->scale_y};
    const char *const names[] = {"x", "y", "rotation", "scale_x", "scale_y"};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (!isfinite(numbers[i]))
            return tecs_fail("the %s of its Transform2D is %s", names[i], isnan(numbers[i]) ? "NaN" : "infinite");
    return true;
}

// Wrong settings are made again each time, so that the error is there to be reported.
static bool prepare(const tecs_particles *particles, tecs_emitter *emitter, const ParticleEmitter2D *component,
                    const Transform2D *at)
{
    return ((emitter->settings.valid && are_current(particles, emitter, component)) ||
            make_settings(particles, emitter, component)) &&
           check_transform(at);
}

static bool report(tecs_world *world, tecs_entity entity)
{
    const Key *key = tecs_get(world, entity, Key);
    const Name *name = tecs_get(world, entity, Name);
    const char *label = name && name->value ? name->value : key ? key->value : NULL;
    if (label)
        tecs_wrap_error("the ParticleEmitter2D of \"%s\" (entity %llu)", label, (unsigned long long)entity);
    else
        tecs_wrap_error("the ParticleEmitter2D of entity %llu", (unsigned long long)entity);
    return tecs_report_error(world, NULL);
}

static bool report_once(tecs_world *world, tecs_emitter *emitter)
{
    uint64_t hash = tecs_hash_text(tecs_error());
    if (hash == emitter->reported)
        return false;
    emitter->reported = hash;
    return report(world, emitter->entity);
}

const tecs_emitter *tecs_particles_to_draw(tecs_world *world, tecs_entity entity, const ParticleEmitter2D *component)
{
    const tecs_particles *particles = tecs_attached(world, attachment);
    tecs_emitter *emitter = particles ? find(particles, entity) : NULL;
    if (!emitter || !emitter->particles.count)
        return NULL;
    bool valid = are_current(particles, emitter, component) ? emitter->settings.valid
                                                            : make_settings(particles, emitter, component);
    return valid ? emitter : NULL;
}

// ---- The system ----

static void update_row(tecs_particles *particles, tecs_entity entity, const ParticleEmitter2D *component,
                       const Transform2D *at, float dt)
{
    tecs_emitter *emitter = tecs_particles_require(particles, entity);
    if (!emitter) {
        report(particles->world, entity);
        return;
    }
    emitter->visited = particles->updates;
    if (!prepare(particles, emitter, component, at) || !tecs_emitter_update(emitter, at, dt)) {
        report_once(particles->world, emitter);
        return;
    }
    emitter->reported = 0;
    if (dt > 0 && emitter->settings.values.despawn && tecs_emitter_is_done(emitter))
        tecs_despawn(particles->world, entity);
}

static void update(tecs_world *world, float dt)
{
    tecs_particles *particles = tecs_user(world);
    particles->updates++;
    tecs_each (rows, particles->query) {
        const ParticleEmitter2D *components = tecs_column(rows, ParticleEmitter2D);
        const Transform2D *at = tecs_column(rows, Transform2D);
        float own_dt = tecs_column(rows, Paused) ? 0 : dt;
        for (int i = 0; i < rows->count; i++)
            update_row(particles, rows->entities[i], &components[i], &at[i], own_dt);
    }
    remove_orphans(particles);
}

// ---- The public functions ----

static tecs_particles *particles_of(tecs_world *world, const char *caller)
{
    tecs_particles *particles = tecs_attached(world, attachment);
    if (!particles)
        tecs_report(world, "%s: this world has no particles; see tecs_particles_install", caller);
    return particles && !tecs_refuse_in_parallel(world, caller) ? particles : NULL;
}

static tecs_emitter *emitter_of(tecs_particles *particles, tecs_entity entity, const char *caller)
{
    tecs_world *world = particles->world;
    if (!tecs_has(world, entity, ParticleEmitter2D) || !tecs_has(world, entity, Transform2D)) {
        tecs_report(world, "%s: entity %llu has no ParticleEmitter2D", caller, (unsigned long long)entity);
        return NULL;
    }
    tecs_emitter *emitter = tecs_particles_require(particles, entity);
    if (!emitter)
        tecs_report_error(world, caller);
    return emitter;
}

bool tecs_particles_emit(tecs_world *world, tecs_entity emitter, int count)
{
    tecs_particles *particles = particles_of(world, __func__);
    tecs_emitter *state = particles ? emitter_of(particles, emitter, __func__) : NULL;
    if (!state)
        return false;
    if (count < 0)
        return tecs_report(world, "tecs_particles_emit: the count is negative");
    if (tecs_replugging(world)) // the plugin's first run has emitted them
        return true;
    const Transform2D *at = tecs_get(world, emitter, Transform2D);
    return (prepare(particles, state, tecs_get(world, emitter, ParticleEmitter2D), at) &&
            tecs_emitter_burst(state, at, count)) ||
           report_once(world, state);
}

// The generator goes on, so that the next burst looks different.
bool tecs_particles_restart(tecs_world *world, tecs_entity emitter)
{
    tecs_particles *particles = particles_of(world, __func__);
    tecs_emitter *state = particles ? emitter_of(particles, emitter, __func__) : NULL;
    if (!state)
        return false;
    state->particles.count = 0;
    state->clock = (tecs_emitter_clock){.random = state->clock.random};
    return true;
}

static int count_of(const tecs_particles *particles, const tecs_emitter *emitter)
{
    return emitter && tecs_has(particles->world, emitter->entity, ParticleEmitter2D) ? (int)emitter->particles.count
                                                                                     : 0;
}

int tecs_particles_count(tecs_world *world, tecs_entity emitter)
{
    const tecs_particles *particles = particles_of(world, __func__);
    if (!particles || emitter)
        return particles ? count_of(particles, find(particles, emitter)) : 0;
    int total = 0;
    ARRAY_EACH (state, particles->emitters)
        total += count_of(particles, state);
    return total;
}

static void free_preset(tecs_particle_preset *preset)
{
    tecs_free(preset->name);
    tecs_free(preset->tag);
}

static bool store_preset(tecs_particles *particles, const char *name, const ParticleEmitter2D *values)
{
    tecs_particle_preset preset = {tecs_strdup(name), tecs_strdup(values->tag ? values->tag : ""), *values};
    preset.values.tag = preset.tag;
    preset.values.preset = NULL;
    tecs_particle_preset *old = find_preset(particles, name);
    if (!preset.name || !preset.tag || (!old && !ARRAY_PUSH(particles->presets, preset))) {
        free_preset(&preset);
        return tecs_out_of_memory(NULL);
    }
    if (old) {
        free_preset(old);
        *old = preset;
    }
    particles->presets_revision++;
    return true;
}

// Wrong settings leave the preset as it was.
bool tecs_particles_define_raw(tecs_world *world, const char *name, const ParticleEmitter2D *settings)
{
    tecs_particles *particles = particles_of(world, "tecs_particles_define");
    if (!particles)
        return false;
    if (!name || !*name || !settings)
        return tecs_report(world, "tecs_particles_define: needs a name and settings");
    tecs_emitter_settings checked;
    bool based = settings->preset && *settings->preset;
    const tecs_particle_preset *base = based ? find_preset(particles, settings->preset) : NULL;
    if (based && !base)
        return tecs_report(world, "tecs_particles_define: there is no preset \"%s\"", settings->preset);
    if (tecs_emitter_settings_make(&checked, settings, base ? &base->values : NULL) &&
        store_preset(particles, name, &checked.values))
        return true;
    tecs_wrap_error("the particle preset \"%s\"", name);
    return tecs_report_error(world, NULL);
}

// ---- The part ----

static void uninstall(void *object)
{
    tecs_particles *particles = object;
    tecs_particles_clear(particles);
    ARRAY_EACH (preset, particles->presets)
        free_preset(preset);
    while (particles->spare_count)
        tecs_free(particles->spares[--particles->spare_count].at);
    tecs_free(particles->presets.at);
    tecs_free(particles->emitters.at);
    tecs_free(particles->by_slot.at);
    tecs_free(particles);
}

bool tecs_particles_install(tecs_world *world)
{
    if (tecs_attached(world, attachment))
        return true;
    tecs_particles *particles = tecs_calloc(1, sizeof *particles);
    if (!particles)
        return tecs_out_of_memory(__func__) || tecs_report_error(world, NULL);
    *particles = (tecs_particles){.world = world, .presets_revision = 1};
    if (!tecs_attach(world, attachment, particles, uninstall)) {
        tecs_free(particles);
        return false;
    }
    particles->query = tecs_query_create(world, .include = TECS_TYPES(Transform2D, ParticleEmitter2D));
    return particles->query && tecs_particles_install_snapshots(particles) &&
           tecs_add_system(world, .name = "particles", .phase = TECS_POST_UPDATE, .order = TECS_ORDER_PARTICLES,
                           .run = update, .user = particles);
}

static bool install(tecs_world *world, const struct tecs_config *config)
{
    (void)config;
    return tecs_particles_install(world);
}

static void print_stats(tecs_world *world, FILE *out)
{
    const tecs_particles *particles = tecs_attached(world, attachment);
    if (particles->emitters.count)
        fprintf(out, "%d particles of %u emitters\n", tecs_particles_count(world, 0), particles->emitters.count);
}

const tecs_part tecs_part_particles = {.install = install, .print_stats = print_stats};
