// What the app does with a part's descriptor.
#include "app/parts.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>
#include <tecs/ecs.h>

// cmocka needs the headers above.
#include <cmocka.h>

static int reloads;
static void *kept_pointer;

static bool install(tecs_world *world, const tecs_config *config)
{
    (void)world;
    return config->fps == 30 || tecs_fail("the wind needs 30 frames a second");
}

static int reload_asset(tecs_world *world, const char *path)
{
    (void)world;
    reloads++;
    if (strcmp(path, "broken.wind") != 0)
        return strcmp(path, "two.wind") ? 0 : 2;
    tecs_fail("%s: no air", path);
    return -1;
}

static void rebind(tecs_world *world, void *(*moved)(void *pointer, void *user), void *user)
{
    (void)world;
    kept_pointer = moved(kept_pointer, user);
}

static void print_stats(tecs_world *world, FILE *out)
{
    (void)world;
    fputs("3 gusts\n", out);
}

static const tecs_part wind = {
    .install = install, .reload_asset = reload_asset, .rebind = rebind, .print_stats = print_stats};
static const tecs_config config = {.fps = 30};

static int create_app(void **state)
{
    reloads = 0;
    *state = tecs_app_create(&config);
    return !*state || !tecs_app_install_part(*state, &wind, &config);
}

static int destroy_app(void **state)
{
    tecs_app_destroy(*state);
    return 0;
}

static void a_saved_file_reaches_each_part_until_one_finds_it_broken(void **state)
{
    assert_true(tecs_app_install_part(*state, &wind, &config));
    assert_int_equal(tecs_app_reload_asset(*state, "other.txt"), 0);
    assert_int_equal(tecs_app_reload_asset(*state, "two.wind"), 1);
    assert_int_equal(reloads, 4);
    assert_int_equal(tecs_app_reload_asset(*state, "broken.wind"), -1);
    assert_string_equal(tecs_error(), "broken.wind: no air");
    assert_int_equal(reloads, 5);
}

static void a_part_that_fails_to_install_is_left_out(void **state)
{
    assert_false(tecs_app_install_part(*state, &wind, &(tecs_config){.fps = 60}));
    tecs_app_reload_asset(*state, "other.txt");
    assert_int_equal(reloads, 1);
}

static void *move_to(void *pointer, void *target)
{
    (void)pointer;
    return target;
}

static void pointers_are_rebound(void **state)
{
    tecs_app_rebind_parts(*state, move_to, &reloads);
    assert_ptr_equal(kept_pointer, &reloads);
}

static void statistics_come_in_the_order_of_the_parts(void **state)
{
    char text[256] = "";
    FILE *out = fmemopen(text, sizeof text, "w");
    assert_non_null(out);
    tecs_app_print_stats(*state, out);
    fclose(out);
    assert_non_null(strstr(text, " bytes uploaded\n3 gusts\n"));
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, create_app, destroy_app)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_saved_file_reaches_each_part_until_one_finds_it_broken),
        TEST(a_part_that_fails_to_install_is_left_out),
        TEST(pointers_are_rebound),
        TEST(statistics_come_in_the_order_of_the_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
