// Moving an emitter's particles, and giving birth to new ones. It uses only arithmetic that is exact on every platform.
#include "base/random.h"
#include "particles/emitter.h"

#include <tecs/math.h>

static const float LONGEST_TRAIL = 256; // an emitter that moves further in one frame has jumped, and leaves no trail
static const double PREWARM_STEP = 1.0 / 30;
static const double MOST_PREWARM_STEPS = 120;

// ---- Moving ----

// What a span of time does to any particle of the emitter.
typedef struct step {
    float seconds;
    float kept;     // the share of its velocity that drag leaves
    tecs_vec2 gain; // the velocity that gravity adds
} step;

// The series stands in for the exponential decay, and stays stable however strong the drag is.
static inline step step_of(float seconds, float drag, tecs_vec2 gravity)
{
    float decay = drag * seconds, rest = 1 + decay * (0.5F + decay / 6), kept = 1 / (1 + decay * rest);
    float pull = seconds * rest * kept;
    return (step){seconds, kept, {gravity.x * pull, gravity.y * pull}};
}

// Returns whether the particle is still alive.
static inline bool move(tecs_particle *particle, const step *by, const tecs_emitter_settings *settings)
{
    float ageing = particle->ageing * by->seconds;
    float pace = tecs_curve_at(settings->values.speed_curve, settings->speed_keys, particle->age + ageing / 2);
    tecs_vec2 old = particle->velocity, now = {old.x * by->kept + by->gain.x, old.y * by->kept + by->gain.y};
    particle->position.x += (old.x + now.x) * (pace * by->seconds / 2);
    particle->position.y += (old.y + now.y) * (pace * by->seconds / 2);
    particle->velocity = now;
    particle->rotation += particle->spin * by->seconds;
    particle->age += ageing;
    return particle->age < 1;
}

static void move_all(tecs_emitter *emitter, step by)
{
    tecs_particle *kept = emitter->particles.at;
    ARRAY_EACH (particle, emitter->particles) {
        tecs_particle moved = *particle;
        bool alive = move(&moved, &by, &emitter->settings);
        *kept = moved;
        kept += alive;
    }
    emitter->particles.count = emitter->particles.count ? (uint32_t)(kept - emitter->particles.at) : 0;
}

static void measure_from(tecs_emitter *emitter, uint32_t first)
{
    tecs_bounds bounds = emitter->bounds;
    float largest = emitter->largest_size;
    for (uint32_t i = first; i < emitter->particles.count; i++) {
        const tecs_particle *particle = &emitter->particles.at[i];
        tecs_vec2 at = particle->position;
        bounds = bounds_union((tecs_bounds){at.x, at.y, at.x, at.y}, bounds);
        largest = larger(particle->size, largest);
    }
    emitter->bounds = bounds;
    emitter->largest_size = largest;
}

void tecs_emitter_measure(tecs_emitter *emitter)
{
    emitter->bounds = NO_BOUNDS;
    emitter->largest_size = 0;
    measure_from(emitter, 0);
}

// ---- Birth ----

// From 0 up to 1. Each emitter has a generator of its own, so effects leave the game's random numbers alone.
static float random_share(tecs_emitter_clock *clock)
{
    return (float)(tecs_next_random_bits(&clock->random) >> 40) / (1 << 24);
}

static float random_in(tecs_emitter_clock *clock, tecs_particle_range range)
{
    return range.min + larger(range.max - range.min, 0) * random_share(clock);
}

static tecs_vec2 random_position(tecs_emitter_clock *clock, tecs_emitter_shape shape, tecs_vec2 area)
{
    float first = random_share(clock), second = random_share(clock);
    if (shape == TECS_EMIT_BOX)
        return (tecs_vec2){(first - 0.5F) * area.x, (second - 0.5F) * area.y};
    if (shape == TECS_EMIT_FRAME) {
        float along = first * (area.x + area.y), side = second < 0.5F ? -0.5F : 0.5F;
        return along < area.x ? (tecs_vec2){along - area.x / 2, side * area.y}
                              : (tecs_vec2){side * area.x, along - area.x - area.y / 2};
    }
    tecs_point direction = tecs_unit_vector(first * 2 * TECS_PI);
    float reach = (shape == TECS_EMIT_RING ? 1 : sqrtf(second)) / 2;
    return (tecs_vec2){(float)direction.x * reach * area.x, (float)direction.y * reach * area.y};
}

// In the entity's space. The random numbers are drawn in statements of their own, whose order no compiler may change.
static tecs_particle new_particle(tecs_emitter_clock *clock, const ParticleEmitter2D *values)
{
    tecs_particle particle = {.position = random_position(clock, values->shape, values->area)};
    double angle = values->direction + (random_share(clock) - 0.5F) * values->spread;
    angle += values->outward ? tecs_atan2(particle.position.y, particle.position.x) : 0;
    tecs_point direction = tecs_unit_vector(angle);
    float speed = random_in(clock, values->speed);
    particle.velocity = (tecs_vec2){(float)direction.x * speed, (float)direction.y * speed};
    particle.ageing = smaller(1 / random_in(clock, values->lifetime), HUGE_AMOUNT);
    particle.size = random_in(clock, values->size);
    particle.rotation = random_in(clock, values->rotation);
    particle.spin = random_in(clock, values->spin);
    particle.frame = random_share(clock);
    return particle;
}

// An emitter over one span of time.
typedef struct source {
    tecs_emitter *emitter;
    const Transform2D *at;
    tecs_axes axes;    // the entity's rotation and scale
    tecs_vec2 gravity; // in the particles' space
    tecs_vec2 back;    // from the entity to where it was a second ago, at its speed in this span
} source;

static source source_of(tecs_emitter *emitter, const Transform2D *at)
{
    const ParticleEmitter2D *values = &emitter->settings.values;
    source from = {emitter, at, axes_of(at->rotation, at->scale_x, at->scale_y), values->gravity, {0, 0}};
    if (values->local_space) {
        tecs_vec2 turned = axes_apply(axes_inverse(from.axes), values->gravity.x, values->gravity.y);
        from.gravity = (tecs_vec2){finite_or(turned.x, 0), finite_or(turned.y, 0)};
    }
    return from;
}

static void put_into_world(tecs_particle *particle, const source *from, float seconds_ago)
{
    const Transform2D *at = from->at;
    tecs_vec2 offset = axes_apply(from->axes, particle->position.x, particle->position.y);
    particle->position =
        (tecs_vec2){at->x + from->back.x * seconds_ago + offset.x, at->y + from->back.y * seconds_ago + offset.y};
    particle->velocity = axes_apply(from->axes, particle->velocity.x, particle->velocity.y);
    particle->size *= (fabsf(at->scale_x) + fabsf(at->scale_y)) / 2;
    particle->rotation += from->emitter->settings.values.align ? 0 : at->rotation;
}

// Adds `wanted` particles, as far as there is room. The first was born `oldest` seconds ago, and the others followed it
// `interval` seconds apart. Spreading them so makes a stream equally smooth at any frame rate.
static bool give_birth(const source *from, double wanted, double oldest, double interval)
{
    tecs_emitter *emitter = from->emitter;
    const ParticleEmitter2D *values = &emitter->settings.values;
    double room = fmax((double)values->max_particles - emitter->particles.count, 0);
    uint32_t count = (uint32_t)fmin(wanted, room);
    if (!ARRAY_RESERVE(emitter->particles, emitter->particles.count + count))
        return false;
    interval *= wanted / fmax(count, 1);
    for (uint32_t i = 0; i < count; i++) {
        float seconds = (float)fmax(oldest - i * interval, 0);
        tecs_particle particle = new_particle(&emitter->clock, values);
        if (!values->local_space)
            put_into_world(&particle, from, seconds);
        step since = step_of(seconds, values->drag, from->gravity);
        if (move(&particle, &since, &emitter->settings))
            emitter->particles.at[emitter->particles.count++] = particle;
    }
    emitter->clock.emitted |= count > 0;
    return true;
}

// The bursts that are due from `start` up to `end`, on the emitter's clock. `now` is the end of the span.
static bool emit_bursts(const source *from, double start, double end, double now)
{
    const ParticleEmitter2D *values = &from->emitter->settings.values;
    double interval = values->burst_interval;
    if (interval == 0)
        return start > 0 || give_birth(from, values->burst, now, 0);
    double first = ceil(start / interval), count = ceil(end / interval) - first;
    return give_birth(from, count * values->burst, now - first * interval, count > 1 ? interval / values->burst : 0);
}

static bool emit_stream(const source *from, double start, double end, double now)
{
    tecs_emitter_clock *clock = &from->emitter->clock;
    double rate = from->emitter->settings.values.rate;
    double earned = clock->owed + rate * (end - start), count = floor(earned);
    double first = start + (1 - clock->owed) / rate;
    clock->owed = earned - count;
    return give_birth(from, count, now - first, 1 / rate);
}

static bool advance(const source *from, double seconds)
{
    tecs_emitter *emitter = from->emitter;
    const ParticleEmitter2D *values = &emitter->settings.values;
    move_all(emitter, step_of((float)seconds, values->drag, from->gravity));
    if (!values->emitting)
        return true;
    double start = emitter->clock.time, now = start + seconds;
    double end = values->duration > 0 ? fmin(now, values->duration) : now;
    emitter->clock.time = now;
    return end <= start || ((!values->burst || emit_bursts(from, start, end, now)) &&
                            (values->rate == 0 || emit_stream(from, start, end, now)));
}

// What was born more than a lifetime ago is dead by now, so that time is skipped.
static bool prewarm(const source *from)
{
    tecs_emitter *emitter = from->emitter;
    const ParticleEmitter2D *values = &emitter->settings.values;
    double seconds = smaller(values->prewarm, larger(values->lifetime.min, values->lifetime.max));
    if (seconds == 0 || !values->emitting)
        return true;
    emitter->clock.time = values->prewarm - seconds;
    int steps = (int)fmin(ceil(seconds / PREWARM_STEP), MOST_PREWARM_STEPS);
    for (int i = 0; i < steps; i++)
        if (!advance(from, seconds / steps))
            return false;
    return true;
}

bool tecs_emitter_update(tecs_emitter *emitter, const Transform2D *at, float dt)
{
    tecs_emitter_clock *clock = &emitter->clock;
    source from = source_of(emitter, at);
    bool ok = clock->started || prewarm(&from);
    tecs_vec2 back = {clock->position.x - at->x, clock->position.y - at->y};
    if (clock->started && dt > 0 && larger(fabsf(back.x), fabsf(back.y)) <= LONGEST_TRAIL)
        from.back = (tecs_vec2){back.x / dt, back.y / dt};
    clock->started = true;
    clock->position = (tecs_vec2){at->x, at->y};
    ok = ok && (!(dt > 0) || advance(&from, dt));
    tecs_emitter_measure(emitter);
    return ok;
}

bool tecs_emitter_burst(tecs_emitter *emitter, const Transform2D *at, int count)
{
    source from = source_of(emitter, at);
    uint32_t first = emitter->particles.count;
    bool ok = give_birth(&from, count, 0, 0);
    measure_from(emitter, first);
    return ok;
}

bool tecs_emitter_is_done(const tecs_emitter *emitter)
{
    const ParticleEmitter2D *values = &emitter->settings.values;
    const tecs_emitter_clock *clock = &emitter->clock;
    bool endless = values->rate > 0 || (values->burst && values->burst_interval > 0);
    bool expired = values->duration > 0 && clock->time >= values->duration;
    return !emitter->particles.count && (expired || (clock->emitted && !(endless && values->emitting)));
}
