// Matching a snapshot's timers to the world's systems, which an update may have changed.
#include "ecs/snapshot/timers.h"

#include "ecs/schedule/system.h"

// An unnamed system is called after its phase and its place there, as in "Update#2", and an update may change that
// place. So it is recognised by its function and its condition. The rules go from the surest to the least sure.
typedef enum rule {
    SAME_NAME,
    SAME_FUNCTION_AND_CONDITION,
    SAME_FUNCTION,  // whose times were tuned
    SAME_CONDITION, // whose function was renamed
    RULE_COUNT,
} rule;

static bool is_in_same_phase(const tecs_saved_timer *timer, const tecs_system *system)
{
    return !strncmp(timer->system, system->name, strrchr(system->name, '#') - system->name + 1);
}

static bool has_fired_like(const tecs_saved_timer *timer, const tecs_system *system)
{
    double elapsed;
    if (!timer->spent || timer->test_count != 1)
        return false;
    memcpy(&elapsed, timer->tests, sizeof elapsed);
    return tecs_condition_fires_at(system, elapsed);
}

// Format 1 has only a name, a count of terms and the time at which a system fired to go by.
static bool fits_in_format_1(const tecs_saved_timer *timer, const tecs_system *system, rule by)
{
    if (timer->spent && !tecs_condition_runs_once(system))
        return false;
    if (!system->identity.unnamed || by == SAME_CONDITION)
        return !strcmp(timer->system, system->name);
    return is_in_same_phase(timer, system) &&
           (by == SAME_FUNCTION_AND_CONDITION || (by == SAME_FUNCTION && has_fired_like(timer, system)));
}

static bool fits(const tecs_saved *saved, const tecs_saved_timer *timer, const tecs_system *system, rule by)
{
    if (timer->matched || system->mark || timer->test_count != system->test_count)
        return false;
    if (saved->version == 1)
        return fits_in_format_1(timer, system, by);

    const tecs_system_identity *then = &timer->identity, *now = &system->identity;
    bool same_function = then->function == now->function, same_condition = then->condition == now->condition;
    if (then->terms != now->terms)
        return false;
    if (by == SAME_NAME) // a system that was added during play may have twins, but keeps its name while it lasts
        return (!now->unnamed || (!system->revivable && same_function && same_condition)) &&
               !strcmp(timer->system, system->name);
    if (!then->unnamed || (now->unnamed && !is_in_same_phase(timer, system)))
        return false;
    // A system with another function may be a new one, which must not be marked as spent. A host's function may have
    // no name, though, so that any edit makes it look new. For those, the same place in the phase is proof enough.
    if (by == SAME_CONDITION)
        return same_condition && (!timer->spent || (system->host_callback && !strcmp(timer->system, system->name)));
    return same_function && (same_condition || (by == SAME_FUNCTION && now->function));
}

static void restore_timer(tecs_world *world, tecs_saved_timer *timer, tecs_system *system)
{
    for (size_t i = 0; i < timer->test_count; i++) {
        memcpy(&system->tests[i].elapsed, timer->tests + i * 16, sizeof(double));
        system->tests[i].passes = tecs_word_at(timer->tests, 2 * i + 1);
    }
    tecs_system_status status = timer->spent ? SYSTEM_SPENT : SYSTEM_ACTIVE;
    if (system->status != status)
        tecs_system_set_status(world, system, status);
    timer->matched = true;
    system->mark = true;
}

// Systems that the rule cannot tell apart take their timers in order, provided that there are as many of each.
static void match(tecs_world *world, tecs_saved *saved, tecs_system *system, rule by)
{
    tecs_saved_timer *first = NULL;
    uint32_t timers = 0, systems = 0;
    for (tecs_saved_timer *timer = saved->timers; timer < saved->timers + saved->timer_count; timer++)
        if (fits(saved, timer, system, by) && !timers++)
            first = timer;
    if (!first)
        return;
    ARRAY_EACH (other, world->schedule.systems) {
        if (!fits(saved, first, *other, by))
            continue;
        if (!systems++ && *other != system)
            return;
    }
    if (timers == systems)
        restore_timer(world, first, system);
}

// A system that the snapshot does not know starts afresh, since the restore has undone whatever it did.
static void reset(tecs_world *world, tecs_system *system)
{
    for (uint32_t i = 0; i < system->test_count; i++)
        system->tests[i] = (tecs_condition_term){.term = system->tests[i].term};
    if (system->status == SYSTEM_SPENT && !tecs_system_named(world, system->name))
        tecs_system_set_status(world, system, SYSTEM_ACTIVE);
}

static bool has_started(const tecs_saved_timer *timer)
{
    for (size_t i = 0; i < 2 * (size_t)timer->test_count; i++)
        if (tecs_word_at(timer->tests, i))
            return true;
    return false;
}

void tecs_restore_timers(tecs_world *world, tecs_saved *saved)
{
    // A marked system needs no timer, or has its own already.
    ARRAY_EACH (system, world->schedule.systems)
        (*system)->mark = (*system)->status == SYSTEM_REMOVED || !(*system)->identity.timed;
    for (rule by = 0; by < RULE_COUNT; by++)
        ARRAY_EACH (system, world->schedule.systems)
            if (!(*system)->mark)
                match(world, saved, *system, by);
    ARRAY_EACH (system, world->schedule.systems)
        if (!(*system)->mark && (*system)->revivable)
            reset(world, *system);
    for (const tecs_saved_timer *timer = saved->timers; timer < saved->timers + saved->timer_count; timer++)
        if (!timer->matched && has_started(timer))
            tecs_restore_note(world, "the timer of the system %s is dropped: no system matches it for certain",
                              timer->system);
}
