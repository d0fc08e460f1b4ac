#include "support.h"

TECS_RESOURCE(Score, (int, points), (tecs_string, holder));
TECS_COMPONENT(Shape, (Position, centre), (float, radius));

TEST(a_reused_slot_gives_a_new_id)
{
    tecs_entity old = tecs_spawn(world, TECS(Health));
    assert_non_null(tecs_get(world, old, Health));
    tecs_despawn(world, old);
    tecs_entity reborn = tecs_spawn(world, TECS(Health));
    assert_true(reborn != old && tecs_slot_of(reborn) == tecs_slot_of(old));
    tecs_despawn(world, old);
    tecs_remove(world, old, Health);
    assert_true(tecs_has(world, reborn, Health) && !tecs_alive(world, old) && !tecs_get_mut(world, old, Health));
    assert_refused(tecs_set(world, old, TECS(Health)), "tecs_set: Health: entity 1 is not alive");
    const tecs_entity nonsense[] = {0, 99, UINT64_MAX, 1 + ((tecs_entity)1 << 56)};
    for (int i = 0; i < 4; i++)
        assert_false(tecs_alive(world, nonsense[i]) || tecs_has(world, nonsense[i], Health));
}

TEST(ids_stay_exact_in_a_double_and_never_come_back)
{
    tecs_entity last = 0, entity;
    while (tecs_slot_of(entity = tecs_spawn(world, TECS(Enemy))) == 1) {
        assert_true(entity > last && entity < (tecs_entity)1 << 53);
        tecs_despawn(world, last = entity);
    }
    tecs_buffer bytes = {0};
    assert_true(tecs_save(world, &bytes, NULL) && tecs_restore(world, bytes.data, bytes.size));
    assert_int_equal(tecs_spawn(world, TECS(Enemy)), 3);
    tecs_buffer_free(&bytes);
}

static void keep_the_promises(tecs_world *in)
{
    tecs_query *all = tecs_query_create(in, .include = TECS_TYPES(Position));
    tecs_entity first = tecs_by_key(in, "first"), born = tecs_spawn(in, TECS(Position, .x = 2));
    Position *held = tecs_get_mut(in, first, Position), *young = tecs_get_mut(in, born, Position);
    tecs_set(in, first, TECS(Health, .points = 3));
    Health *added = tecs_get_mut(in, first, Health);
    for (int i = 0; i < 5000; i++)
        tecs_set(in, tecs_spawn(in, TECS(Position)), TECS(Health));
    assert_true(held->x == 1 && young->x == 2 && added->points == 3);
    assert_int_equal(tecs_query_count(all), 1);
    held->y = young->y = 7;
    added->points = 8;
}

TEST(the_barrier_keeps_its_three_promises)
{
    tecs_entity first = tecs_spawn(world, TECS(Position, .x = 1), TECS(Key, .value = "first"));
    tecs_add_plugin(world, keep_the_promises);
    assert_true(tecs_get(world, first, Position)->y == 7 && tecs_get(world, first + 1, Position)->y == 7);
    assert_int_equal(tecs_get(world, first, Health)->points, 8);
    assert_int_equal(tecs_query_count(tecs_query_create(world, .include = TECS_TYPES(Position))), 5002);
    tecs_commit(world);
    assert_reported("no tecs_defer");
}

TEST(a_value_may_come_from_a_table_that_grows_or_moves)
{
    tecs_entity entity = tecs_spawn(world, TECS(Position, .x = 4));
    for (int i = 0; i < 1000; i++)
        entity = tecs_spawn(world, TECS_FROM(Position, tecs_get(world, entity, Position)));
    assert_true(tecs_get(world, entity, Position)->x == 4);
    tecs_entity shapes[20];
    for (int i = 0; i < 20; i++)
        shapes[i] = tecs_spawn(world, TECS(Shape, .centre.x = (float)i));
    for (int i = 0; i < 20; i++) {
        tecs_set(world, shapes[i], TECS_FROM(Position, &tecs_get(world, shapes[i], Shape)->centre));
        assert_true(tecs_get(world, shapes[i], Position)->x == (float)i);
    }
}

TEST(a_batch_takes_arrays_and_is_all_or_none)
{
    tecs_entity ids[3];
    const Position places[] = {{1, 0}, {2, 0}, {3, 0}};
    assert_true(tecs_spawn_batch(world, 3, ids, TECS_EACH(Position, places), TECS(Health, .points = 9)));
    assert_true(tecs_get(world, ids[2], Position)->x == 3 && tecs_get(world, ids[2], Health)->points == 9);
    assert_refused(tecs_spawn_batch(world, 2, NULL, TECS(Key, .value = "twin")), "\"twin\" belongs to");
    assert_refused(tecs_spawn_batch(world, SIZE_MAX, NULL, TECS(Health)), "at most");
    assert_int_equal(tecs_stats(world).entities, 3);
    assert_int_equal(tecs_by_key(world, "twin"), 0);
}

TEST(a_key_has_one_living_owner)
{
    tecs_entity hero = tecs_spawn(world, TECS(Key, .value = "hero")), other = tecs_spawn(world, TECS(Enemy));
    assert_refused(tecs_set(world, other, TECS(Key, .value = "hero")), "belongs to entity 1");
    assert_refused(tecs_get_mut(world, hero, Key), "tecs_set alone");
    assert_true(tecs_set(world, hero, TECS(Key, .value = "hero")) &&
                tecs_set(world, hero, TECS(Key, .value = "ghost")));
    assert_true(tecs_set(world, other, TECS(Key, .value = "hero")));
    for (int i = 0; i < 1000; i++) {
        char key[32];
        snprintf(key, sizeof key, "brief%d", i);
        tecs_despawn(world, tecs_spawn(world, TECS(Key, .value = key)));
    }
    assert_true(tecs_by_key(world, "hero") == other && tecs_by_key(world, "ghost") == hero);
    tecs_despawn(world, other);
    assert_int_equal(tecs_by_key(world, "hero"), 0);
}

TEST(text_is_copied_and_outlives_collections)
{
    char text[32] = "Zoë";
    tecs_entity kept = tecs_spawn(world, TECS(Name, .value = text)), busy = tecs_spawn(world, TECS(Name));
    tecs_set_resource(world, TECS(Score, .holder = "Åsa"));
    for (int i = 0; i < 5000; i++) {
        snprintf(text, sizeof text, "name %d", i);
        tecs_get_mut(world, busy, Name)->value = tecs_intern(world, text);
        tecs_update(world, 0);
    }
    tecs_compact(world);
    assert_string_equal(tecs_get(world, kept, Name)->value, "Zoë");
    assert_string_equal(tecs_get(world, busy, Name)->value, "name 4999");
    assert_string_equal(tecs_resource(world, Score)->holder, "Åsa");
}

TEST(a_ttl_ends_on_its_step_unless_paused)
{
    tecs_entity brief = tecs_spawn(world, TECS(TTL, .remaining = 0.5F));
    tecs_entity paused = tecs_spawn(world, TECS(TTL, .remaining = 0.1F), TECS(Paused));
    for (int step = 0; step < 29; step++)
        tecs_update(world, 1.0 / 60);
    assert_true(tecs_get(world, brief, TTL)->starting_time == 0.5F);
    tecs_update(world, 1.0 / 60);
    assert_true(!tecs_alive(world, brief) && tecs_alive(world, paused));
}

static void release(void *object)
{
    note("%s", (const char *)object);
}

TEST(resources_and_attachments_last_as_long_as_the_world)
{
    assert_null(tecs_resource(world, Score));
    Score *score = tecs_set_resource(world, TECS(Score, .points = 1));
    tecs_set_resource(world, TECS(Score, .points = 2));
    tecs_spawn(world, TECS(Enemy));
    tecs_despawn_all(world);
    assert_true(tecs_resource(world, Score) == score && score->points == 2 && !tecs_stats(world).entities);

    tecs_world *other = tecs_world_create();
    assert_true(tecs_attach(other, "a", "first", release) && tecs_attach(other, "b", "second", release));
    assert_string_equal(tecs_attached(other, "a"), "first");
    assert_null(tecs_attached(world, "a"));
    tecs_world_destroy(other);
    assert_trail("second first");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_reused_slot_gives_a_new_id),
        CASE(ids_stay_exact_in_a_double_and_never_come_back),
        CASE(the_barrier_keeps_its_three_promises),
        CASE(a_value_may_come_from_a_table_that_grows_or_moves),
        CASE(a_batch_takes_arrays_and_is_all_or_none),
        CASE(a_key_has_one_living_owner),
        CASE(text_is_copied_and_outlives_collections),
        CASE(a_ttl_ends_on_its_step_unless_paused),
        CASE(resources_and_attachments_last_as_long_as_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
