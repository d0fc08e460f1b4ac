// Each allocation of a game that uses all parts fails in turn. The world stays sound, and the game goes on afterwards.
#include <setjmp.h>
#include <stdarg.h>

#include "ecs/validate.h"
#include "support/allocations.h"
#include "support/fair.h"

#include <cmocka.h>

static void play(tecs_world *world, int frames)
{
    for (int frame = 0; frame < frames; frame++)
        tecs_update(world, 1.0 / 60);
}

static bool play_save_and_restore(tecs_world *world, tecs_buffer *save)
{
    bool spawned = fair_spawn(world, (tecs_vec2){16, 8}, 0.1F);
    play(world, 2);
    bool restored = tecs_save(world, save, NULL) && tecs_restore(world, save->data, save->size);
    play(world, 2);
    return spawned && restored;
}

// Returns whether an allocation has failed.
static bool starve(void (*start_failing)(size_t n), size_t n)
{
    tecs_app *app = tecs_app_create(&(tecs_config){.root = TECS_SOURCE_DIR "/tests/lua/assets"});
    assert_non_null(app);
    tecs_world *world = tecs_app_world(app);
    tecs_buffer save = {0};
    tecs_on_error(world, NULL, NULL);
    tecs_on_restore_note(world, NULL, NULL);
    assert_true(fair_install(world));
    assert_true(tecs_tiled_spawn(world, tecs_tiled_load(world, "room.tmx"), &(tecs_tiled_options){.collision = true}));

    start_failing(n);
    bool done = play_save_and_restore(world, &save), failed = stop_failing();
    assert_true(failed || (done && !tecs_stats(world).errors));

    play(world, 10); // until what was spawned in part is gone
    uint64_t errors = tecs_stats(world).errors;
    if (!tecs_world_validate(world) || !play_save_and_restore(world, &save) || tecs_stats(world).errors != errors)
        fail_msg("after allocation %zu: %s", n, tecs_error());
    tecs_buffer_free(&save);
    tecs_app_destroy(app);
    return failed;
}

static void each_allocation_fails(void **state)
{
    (void)state;
    size_t once = 1, lasting = 1;
    while (starve(fail_allocation, once))
        once++;
    while (starve(fail_allocations_from, lasting))
        lasting++;
    assert_true(once > 100 && lasting > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_allocation_fails)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
