// Making, chaining and cancelling tweens, and tweens as a part of the engine.
#include "ecs/part.h"
#include "tween/state.h"

#include <math.h>
#include <tecs/ecs/embed.h>
#include <tecs/ecs/order.h>
#include <tecs/ecs/replug.h>

static const char state_name[] = "tecs.tweens";

static tecs_tweens *state_for(tecs_world *world, const char *call)
{
    tecs_tweens *tweens = tecs_attached(world, state_name);
    bool is_installed = tweens && tweens->all;
    if (!is_installed)
        tecs_report(world, "%s: this world needs tecs_tween_install", call);
    return is_installed && !tecs_refuse_in_parallel(world, call) ? tweens : NULL;
}

static bool check_count(int count, const char *name)
{
    return count > 0 || count == TECS_FOREVER ||
           tecs_fail("`%s` is %d, and must be above 0 or TECS_FOREVER", name, count);
}

static bool check_time(double seconds, const char *name)
{
    return (seconds >= 0 && isfinite(seconds)) || tecs_fail("`%s` is %g, and must be 0 or more", name, seconds);
}

bool tecs_tween_check(const FieldTween *tween)
{
    for (int i = 0; i < TECS_MAX_TWEENED_FIELDS; i++)
        if (!isfinite(tween->to[i]) || (tween->has_from && !isfinite(tween->from[i])))
            return tecs_fail("value %d of `%s` is not a finite number", i + 1, isfinite(tween->to[i]) ? "from" : "to");
    return check_time(tween->seconds, "seconds") && check_time(tween->delay, "delay") &&
           check_count(tween->loops, "loops") &&
           ((unsigned)tween->ease <= TECS_EASE_IN_OUT_BOUNCE || tecs_fail("`ease` is no tecs_ease"));
}

// ---- Sequences ----

static double time_left(const FieldTween *tween)
{
    return tween->delay + tecs_tween_length(tween) - tween->time;
}

// One that has ended already is no reason to wait.
static bool wait_for_earlier(tecs_world *world, FieldTween *tween)
{
    const FieldTween *earlier = tecs_get(world, tween->after, FieldTween);
    if (!earlier)
        return !tecs_alive(world, tween->after) || tecs_fail("`after` is not a tween");
    bool is_reload = tecs_replugging(world); // which asks for the delay that the plugin's first run gave
    if (isinf(time_left(earlier)) || (earlier->rounds != 1 && !is_reload))
        return tecs_fail("`after` is a tween that repeats");
    tween->first = earlier->first ? earlier->first : tween->after;
    tween->delay += (float)fmax(time_left(earlier) + (is_reload ? earlier->time : 0), 0);
    return true;
}

static bool check_target(tecs_tweens *tweens, tecs_world *world, FieldTween *tween)
{
    if (tween->target && !tecs_alive(world, tween->target))
        return tecs_fail("its target, entity %llu, does not exist", (unsigned long long)tween->target);
    return tecs_tween_bind(&tweens->bindings, world, tween);
}

tecs_entity tecs_tween_start(tecs_world *world, const FieldTween *tween)
{
    tecs_tweens *tweens = state_for(world, "tecs_tween");
    if (!tweens)
        return 0;
    FieldTween own = *tween;
    own.serial = tweens->made.count;
    // When a reload runs the plugin again, the spawn is dropped, and its target may have changed or gone long ago.
    if (!tecs_tween_check(&own) || !(tecs_replugging(world) || check_target(tweens, world, &own)) ||
        !wait_for_earlier(world, &own) || !ARRAY_PUSH(tweens->made, 0)) {
        tecs_report_error(world, "tecs_tween");
        return 0;
    }
    own.binding = 0; // it binds again when it starts, and a reload compares the values of spawns
    tecs_entity entity = tecs_spawn(world, TECS_FROM(FieldTween, &own));
    if (own.serial < tweens->made.count) // an observer may have run a step
        tweens->made.at[own.serial] = entity;
    return entity;
}

bool tecs_tween_repeat(tecs_world *world, tecs_entity last, int rounds)
{
    if (!state_for(world, __func__))
        return false;
    const FieldTween *end = tecs_get(world, last, FieldTween), *first = end;
    if (tecs_replugging(world) && (!end || end->time != 0)) // the plugin's first run has done this
        return true;
    size_t count = 1, most = tecs_stats(world).entities + 1; // a game could link tweens into a ring
    while (first && first->after && count++ < most)
        first = tecs_get(world, first->after, FieldTween);
    if (!first)
        return tecs_report(world, "tecs_tween_repeat: the sequence has a tween that has ended, or is none");
    double period = first->time + time_left(end);
    if (!check_count(rounds, "rounds") || (isinf(period) && !tecs_fail("the last tween loops forever")))
        return tecs_report_error(world, __func__);
    for (FieldTween *tween; count-- && (tween = tecs_get_mut(world, last, FieldTween)); last = tween->after) {
        tween->period = period;
        tween->rounds = rounds;
    }
    return true;
}

// ---- Cancelling ----

typedef bool choice_fn(const FieldTween *tween, tecs_entity key);

static void despawn_chosen(tecs_world *world, const char *call, choice_fn *is_chosen, tecs_entity key)
{
    tecs_tweens *tweens = state_for(world, call);
    if (!tweens || !key)
        return;
    tecs_defer(world);
    tecs_each (rows, tweens->all) {
        const FieldTween *column = tecs_column(rows, FieldTween);
        for (int i = 0; i < rows->count; i++)
            if (is_chosen(&column[i], key))
                tecs_despawn(world, rows->entities[i]);
    }
    for (uint32_t i = 0; i < tweens->made.count; i++) { // which the query may not see yet
        const FieldTween *tween = tecs_get(world, tweens->made.at[i], FieldTween);
        if (tween && is_chosen(tween, key))
            tecs_despawn(world, tweens->made.at[i]);
    }
    tecs_commit(world);
}

static bool is_in_sequence(const FieldTween *tween, tecs_entity first)
{
    return tween->first == first;
}

static bool has_target(const FieldTween *tween, tecs_entity target)
{
    return tween->target == target;
}

void tecs_tween_cancel(tecs_world *world, tecs_entity tween)
{
    const FieldTween *member = tecs_get(world, tween, FieldTween);
    tecs_entity first = member && member->first ? member->first : tween;
    despawn_chosen(world, __func__, is_in_sequence, first);
    if (tecs_has(world, first, FieldTween))
        tecs_despawn(world, first);
}

void tecs_tween_cancel_all(tecs_world *world, tecs_entity target)
{
    despawn_chosen(world, __func__, has_target, target);
}

// ---- The part ----

static void advance_by_frame(tecs_world *world, float dt)
{
    tecs_tweens *tweens = tecs_user(world);
    tecs_tweens_advance(tweens, world, tweens->in_frames, dt, tecs_time(world)->unscaled_dt);
}

static void advance_by_fixed_step(tecs_world *world, float dt)
{
    tecs_tweens *tweens = tecs_user(world);
    tecs_tweens_advance(tweens, world, tweens->in_fixed_steps, dt, dt);
}

static void finish(tecs_world *world, float dt)
{
    (void)dt;
    tecs_tweens_finish(tecs_user(world), world);
}

static void release(void *object)
{
    tecs_tweens *tweens = object;
    tecs_tween_bindings_free(&tweens->bindings);
    tecs_free(tweens->made.at);
    tecs_free(tweens->starting.at);
    tecs_free(tweens->latest_start.at);
    tecs_free(tweens->finished.at);
    tecs_free(tweens);
}

static bool add_step(tecs_world *world, tecs_tweens *tweens, tecs_phase phase, tecs_system_fn *advance,
                     const char *name, const char *finish_name)
{
    return tecs_add_system(world, .name = name, .phase = phase, .order = TECS_ORDER_TWEENS, .run = advance,
                           .user = tweens) &&
           tecs_add_system(world, .name = finish_name, .phase = phase, .order = TECS_ORDER_TWEENS, .run = finish,
                           .user = tweens);
}

bool tecs_tween_install(tecs_world *world)
{
    if (tecs_attached(world, state_name))
        return true;
    tecs_tweens *tweens = tecs_calloc(1, sizeof *tweens);
    if (!tweens || !tecs_attach(world, state_name, tweens, release)) {
        tecs_free(tweens);
        tecs_out_of_memory(NULL);
        return tecs_report_error(world, __func__);
    }
    tweens->all = tecs_query_create(world, .include = TECS_TYPES(FieldTween), .any = TECS_TYPES(FieldTween, Disabled));
    tweens->in_frames =
        tecs_query_create(world, .include = TECS_TYPES(FieldTween), .exclude = TECS_TYPES(Paused, FixedTween));
    tweens->in_fixed_steps =
        tecs_query_create(world, .include = TECS_TYPES(FieldTween, FixedTween), .exclude = TECS_TYPES(Paused));
    return tweens->all && tweens->in_frames && tweens->in_fixed_steps &&
           add_step(world, tweens, TECS_UPDATE, advance_by_frame, "tween", "tween.finish") &&
           add_step(world, tweens, TECS_FIXED_UPDATE, advance_by_fixed_step, "tween.fixed", "tween.fixed_finish");
}

static bool install(tecs_world *world, const struct tecs_config *config)
{
    (void)config;
    return tecs_tween_install(world);
}

const tecs_part tecs_part_tween = {.install = install};
