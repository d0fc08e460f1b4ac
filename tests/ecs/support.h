// A world for each test, which must report no error that the test does not ask for.
#pragma once

#include "ecs/validate.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdio.h>
#include <string.h>
#include <tecs/ecs.h>
#include <tecs/ecs/embed.h>

TECS_COMPONENT(Position, (float, x), (float, y));
TECS_COMPONENT(Health, (int, points, 100));
TECS_TAG(Enemy);

static tecs_world *world;
static size_t expected_errors;
static char last_error[2048];
static char trail[4096]; // what has happened, as words

static inline void keep_error(tecs_world *from, const char *message, void *user)
{
    (void)from, (void)user;
    snprintf(last_error, sizeof last_error, "%s", message);
}

static inline void assert_valid(const tecs_world *checked)
{
    if (!tecs_world_validate(checked))
        fail_msg("%s", tecs_error());
}

static inline int open_world(void **state)
{
    (void)state;
    world = tecs_world_create();
    tecs_on_error(world, keep_error, NULL);
    expected_errors = 0;
    *trail = *last_error = 0;
    return 0;
}

static inline int close_world(void **state)
{
    (void)state;
    if (!tecs_staging(world)) {
        tecs_scope_close(world, tecs_scope_open(world)); // a reload leaves its barrier to the next system
        assert_valid(world);
    }
    size_t errors = tecs_stats(world).errors;
    tecs_world_destroy(world);
    if (errors != expected_errors)
        print_error("%zu errors instead of %zu, the last being: %s\n", errors, expected_errors, last_error);
    return errors != expected_errors;
}

static inline void reopen_world(void)
{
    assert_false(close_world(NULL));
    open_world(NULL);
}

TECS_PRINTF(1) static inline void note(const char *format, ...)
{
    size_t length = strlen(trail);
    if (length)
        trail[length++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(trail + length, sizeof trail - length, format, arguments);
    va_end(arguments);
}

// A system that notes its `user`.
static inline void note_user(tecs_world *running, float dt)
{
    (void)dt;
    note("%s", (const char *)tecs_user(running));
}

#define TEST(name) static void name(__attribute__((unused)) void **state)
#define CASE(name) cmocka_unit_test_setup_teardown(name, open_world, close_world)

#define assert_trail(expected)                \
    do {                                      \
        assert_string_equal(trail, expected); \
        *trail = 0;                           \
    } while (0)

#define assert_reported(part)                                          \
    do {                                                               \
        assert_int_equal(tecs_stats(world).errors, ++expected_errors); \
        if (!strstr(last_error, part))                                 \
            fail_msg("\"%s\" does not say \"%s\"", last_error, part);  \
    } while (0)

#define assert_refused(call, part) \
    do {                           \
        assert_false(call);        \
        assert_reported(part);     \
    } while (0)

#define assert_near(actual, expected) assert_float_equal(actual, expected, 1e-4)

// A type as another build of the game might declare it.
#define redeclare(T, as) redeclare_raw(TECS_TYPE(T), as)
static inline const tecs_type *redeclare_raw(const tecs_type *type, const char *name)
{
    tecs_type copy = *type;
    copy.name = name;
    return tecs_type_register(&copy);
}
