// The conditions for `run_if`.
#include "base/hash.h"
#include "ecs/schedule/system.h"

#include <math.h>

enum {
    AFTER = 1,
    EVERY,
    COOLDOWN,
    IN_STATE,
    WHEN,
    WHEN_HOST, // `seconds` holds the bit
    NEGATE,
    BOTH,
    EITHER,
};

// Sums of dt fall just short of round numbers: sixty sixtieths must make a second.
static const double tolerance = 1e-6;

static tecs_condition single(struct tecs_term term)
{
    return (tecs_condition){1, {term}};
}

// A condition that is too long keeps counting, and is refused by tecs_add_system.
static tecs_condition extend(tecs_condition condition, struct tecs_term term)
{
    if (condition.count++ < TECS_MAX_TERMS)
        condition.terms[condition.count - 1] = term;
    return condition;
}

static tecs_condition join(tecs_condition a, tecs_condition b, int kind)
{
    for (int i = 0; i < b.count && i < TECS_MAX_TERMS; i++)
        a = extend(a, b.terms[i]);
    return extend(a, (struct tecs_term){.kind = kind});
}

tecs_condition tecs_after(double seconds)
{
    return single((struct tecs_term){AFTER, .seconds = seconds});
}

tecs_condition tecs_every(double seconds, double jitter)
{
    return single((struct tecs_term){EVERY, .seconds = seconds, .jitter = jitter});
}

tecs_condition tecs_cooldown(double seconds)
{
    return single((struct tecs_term){COOLDOWN, .seconds = seconds});
}

tecs_condition tecs_in_state(const char *state)
{
    return single((struct tecs_term){IN_STATE, .state = state});
}

tecs_condition tecs_when(tecs_predicate_fn *predicate)
{
    return single((struct tecs_term){WHEN, .predicate = predicate});
}

tecs_condition tecs_when_host(int bit)
{
    return single((struct tecs_term){WHEN_HOST, .seconds = bit & 31});
}

tecs_condition tecs_both(tecs_condition a, tecs_condition b)
{
    return join(a, b, BOTH);
}

tecs_condition tecs_either(tecs_condition a, tecs_condition b)
{
    return join(a, b, EITHER);
}

tecs_condition tecs_negate(tecs_condition a)
{
    return extend(a, (struct tecs_term){.kind = NEGATE});
}

static void identify(tecs_system_identity *identity, const struct tecs_term *term)
{
    identity->timed |= term->kind <= COOLDOWN;
    identity->terms = tecs_hash_word(identity->terms + term->kind);
    uint64_t times = tecs_hash((double[]){term->seconds, term->jitter}, 2 * sizeof(double));
    identity->condition = tecs_hash_word(identity->condition + times + tecs_hash_text(term->state ? term->state : ""));
}

bool tecs_condition_copy(tecs_system *system, const tecs_condition *condition)
{
    if (condition->count < 0 || condition->count > TECS_MAX_TERMS)
        return tecs_fail("`run_if` may have %d terms", TECS_MAX_TERMS);
    system->tests = tecs_arena_alloc(&system->memory, condition->count * sizeof(tecs_condition_term),
                                     _Alignof(tecs_condition_term));
    if (!system->tests)
        return false;

    int depth = 0;
    for (int i = 0; i < condition->count; i++) {
        struct tecs_term term = condition->terms[i];
        depth += term.kind < NEGATE ? 1 : term.kind == NEGATE ? 0 : -1;
        if (depth < 1 || (term.kind == IN_STATE && !term.state) || (term.kind == WHEN && !term.predicate))
            return tecs_fail("`run_if` lacks an operand");
        if (!(term.seconds >= 0 && term.jitter >= 0 && isfinite(term.seconds + term.jitter)))
            return tecs_fail("the times in `run_if` must be finite and not negative");
        if (term.state && !(term.state = tecs_arena_text(&system->memory, term.state)))
            return false;
        system->tests[system->test_count++] = (tecs_condition_term){.term = term};
        identify(&system->identity, &term);
    }
    return true;
}

bool tecs_condition_runs_once(const tecs_system *system)
{
    for (uint32_t i = 0; i < system->test_count; i++)
        if (system->tests[i].term.kind == AFTER)
            return true;
    return false;
}

bool tecs_condition_fires_at(const tecs_system *system, double elapsed)
{
    const double longest_frame = 0.25;
    if (system->test_count != 1 || system->tests[0].term.kind != AFTER)
        return false;
    double late = elapsed - system->tests[0].term.seconds;
    return late >= -tolerance && late <= longest_frame;
}

void tecs_condition_inherit(tecs_system *system, const tecs_system *old)
{
    bool same = system->test_count == old->test_count;
    for (uint32_t i = 0; same && i < system->test_count; i++)
        same = system->tests[i].term.kind == old->tests[i].term.kind;
    for (uint32_t i = 0; same && i < system->test_count; i++) {
        system->tests[i].elapsed = old->tests[i].elapsed;
        system->tests[i].passes = old->tests[i].passes;
    }
    if (same)
        system->status = old->status;
}

// Jitter comes from the system's name and the count of passes, so that it repeats from run to run.
static double next_wait(const tecs_system *system, const tecs_condition_term *test)
{
    if (!test->term.jitter)
        return test->term.seconds;
    uint64_t random = tecs_hash_word(tecs_hash_word(tecs_hash_text(system->name) + test->passes));
    double wait = test->term.seconds + test->term.jitter * ((double)(random >> 11) * 0x1p-52 - 1);
    return wait > 0 ? wait : 0;
}

static bool test_passes(tecs_world *world, const tecs_system *system, tecs_condition_term *test, double dt,
                        uint32_t answers)
{
    switch (test->term.kind) {
    case IN_STATE:
        return tecs_peek_state(world) && !strcmp(tecs_peek_state(world), test->term.state);
    case WHEN:
        return test->term.predicate(world, (float)dt);
    case WHEN_HOST:
        return answers >> (int)test->term.seconds & 1;
    default:
        break;
    }

    double wait = next_wait(system, test);
    test->elapsed += dt;
    if (test->elapsed + tolerance < wait && (test->term.kind != COOLDOWN || test->passes))
        return false;
    test->passes++;
    if (test->term.kind == EVERY) // the remainder carries over, but a long stall is not made up for in a burst
        test->elapsed = test->elapsed - wait < wait ? test->elapsed - wait : 0;
    if (test->term.kind == COOLDOWN)
        test->elapsed = 0;
    return true;
}

bool tecs_condition_passes(tecs_world *world, tecs_system *system, double dt, uint32_t answers)
{
    uint32_t stack = 1; // of bits, with the top in bit 0; no terms means true
    bool time_is_up = false;
    for (tecs_condition_term *test = system->tests; test < system->tests + system->test_count; test++) {
        if (test->term.kind == NEGATE) {
            stack ^= 1;
        } else if (test->term.kind == BOTH) {
            stack = stack >> 1 & (stack | ~1U);
        } else if (test->term.kind == EITHER) {
            stack = stack >> 1 | (stack & 1);
        } else {
            stack = stack << 1 | test_passes(world, system, test, dt, answers);
            time_is_up |= test->term.kind == AFTER && (stack & 1);
        }
    }
    if (system->status != SYSTEM_ACTIVE || !(stack & 1))
        return false;
    if (time_is_up)
        tecs_system_set_status(world, system, system->revivable ? SYSTEM_SPENT : SYSTEM_REMOVED);
    return true;
}
