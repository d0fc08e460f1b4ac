// Every public header compiles as C++, and the ECS's macros work there.
#include <tecs/ecs/embed.h>
#include <tecs/ecs/replug.h>
#include <tecs/tecs.h>

#include <csetjmp>
#include <cstdarg>

extern "C" {
#include <cmocka.h>
}

TECS_COMPONENT(Velocity, (float, x, 2), (float, y), TECS_REQUIRES(Transform2D));

static void move(tecs_rows *rows)
{
    Transform2D *at = tecs_column_mut(rows, Transform2D);
    for (int i = 0; i < rows->count; i++)
        at[i].x += tecs_column(rows, Velocity)[i].x * rows->dt;
}

static void a_system_moves_an_entity(void ** /*state*/)
{
    tecs_world *world = tecs_world_create();
    tecs_entity entity = tecs_spawn(world, TECS(Velocity, .y = 1));
    tecs_set(world, entity, TECS(Name, .value = "ball"));
    tecs_add_system(world, .phase = TECS_UPDATE, .each = move, .include = TECS_TYPES(Transform2D, Velocity));
    tecs_update(world, 0.5);
    tecs_each (rows, tecs_query_create(world, .include = TECS_TYPES(Name)))
        assert_string_equal(tecs_column(rows, Name)->value, "ball");
    assert_true(tecs_get(world, entity, Transform2D)->x == 1 && tecs_get(world, entity, Transform2D)->scale_x == 1);
    assert_int_equal(tecs_stats(world).errors, 0);
    tecs_world_destroy(world);
}

int main()
{
    const CMUnitTest tests[] = {cmocka_unit_test(a_system_moves_an_entity)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
