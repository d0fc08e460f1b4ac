// What the model test leaves out: it checks matching, callbacks' bookkeeping and changes at random.
#include "support.h"

TECS_COMPONENT(Burning, (int, heat), TECS_SPARSE);

static void note_positions(tecs_query *query)
{
    tecs_each (rows, query)
        for (int i = 0; i < rows->count; i++)
            note("%g", tecs_column(rows, Position)[i].x);
}

static void spawn_row(int count)
{
    for (int i = 0; i < count; i++)
        tecs_spawn(world, TECS(Position, .x = (float)i));
}

TEST(an_optional_column_is_null_where_it_is_lacking)
{
    tecs_spawn(world, TECS(Position));
    tecs_spawn(world, TECS(Position), TECS(Health));
    int points = 0, without = 0;
    tecs_each (rows, tecs_query_create(world, .include = TECS_TYPES(Position))) {
        const Health *health = tecs_column(rows, Health);
        points += health ? health->points : 0;
        without += !health;
        assert_refused(tecs_column(rows, Burning), "Burning is sparse");
    }
    assert_true(points == 100 && without == 1);
}

static tecs_entity first_of(tecs_query *query)
{
    tecs_each (outer, query)
        tecs_each (inner, query) {
            tecs_despawn(world, inner->entities[0]);
            return outer->entities[0];
        }
    return 0;
}

TEST(leaving_nested_loops_early_is_a_barrier)
{
    spawn_row(3);
    tecs_query *all = tecs_query_create(world, .include = TECS_TYPES(Position));
    assert_int_equal(first_of(all), 1);
    assert_int_equal(tecs_query_count(all), 2);
    tecs_each (rows, all)
        tecs_query_destroy(all);
}

TEST(scattered_changes_are_all_that_is_visited)
{
    spawn_row(10000);
    tecs_query *moved = tecs_query_create(world, .include = TECS_TYPES(Position), .changed = TECS_TYPES(Position));
    tecs_query_forget_changes(moved);
    note_positions(moved);
    assert_trail("");
    tecs_get_mut(world, 9001, Position);
    tecs_set(world, 65, TECS(Position, .x = -1));
    assert_non_null(tecs_get(world, 7, Position));
    tecs_despawn(world, 3);
    tecs_each (rows, moved)
        break;
    note_positions(moved);
    assert_trail("9000");
}

TEST(a_query_does_not_see_its_own_writes_as_changes)
{
    spawn_row(2);
    tecs_query *writer = tecs_query_create(world, .changed = TECS_TYPES(Position));
    tecs_get_mut(world, 1, Position);
    tecs_query *reader = tecs_query_create(world, .changed = TECS_TYPES(Position));
    tecs_query_forget_changes(reader);
    tecs_each (rows, writer)
        tecs_column_mut(rows, Position)[0].x = 5;
    note_positions(writer);
    assert_trail("");
    note_positions(reader);
    assert_trail("5 1");
}

TEST(a_write_is_seen_by_a_query_made_after_earlier_writes)
{
    spawn_row(2);
    tecs_get_mut(world, 1, Position);
    tecs_query *reader = tecs_query_create(world, .changed = TECS_TYPES(Position));
    tecs_query_forget_changes(reader);
    tecs_get_mut(world, 2, Position);
    note_positions(reader);
    assert_trail("1");
}

static void note_left(tecs_rows *rows)
{
    for (int i = 0; i < rows->count; i++)
        note("left:%g:%d:%d", tecs_column(rows, Position)[i].x, tecs_column(rows, Burning)[i].heat,
             tecs_alive(rows->world, rows->entities[i]));
}

static void note_entered(tecs_rows *rows)
{
    note("entered:%d", rows->count);
}

TEST(callbacks_get_rows_as_they_were)
{
    tecs_spawn_batch(world, 2, NULL, TECS(Position, .x = 3), TECS(Burning, .heat = 8));
    tecs_query_create(world, .include = TECS_TYPES(Position, Burning), .entered = note_entered, .left = note_left);
    assert_trail("entered:2");
    tecs_set(world, 1, TECS(Enemy));
    tecs_defer(world);
    tecs_remove(world, 2, Burning);
    tecs_set(world, 2, TECS(Burning, .heat = 9));
    tecs_commit(world);
    assert_trail("");
    tecs_despawn(world, 1);
    tecs_remove(world, 2, Burning);
    assert_trail("left:3:8:0 left:3:9:1");
}

static void breed(tecs_rows *rows)
{
    tecs_spawn(rows->world, TECS(Enemy));
}

TEST(callbacks_that_never_settle_are_cut_off)
{
    tecs_query_create(world, .include = TECS_TYPES(Enemy), .entered = breed);
    tecs_spawn(world, TECS(Enemy));
    assert_reported("64 rounds");
    assert_int_equal(tecs_stats(world).entities, 65);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(an_optional_column_is_null_where_it_is_lacking),
        CASE(leaving_nested_loops_early_is_a_barrier),
        CASE(scattered_changes_are_all_that_is_visited),
        CASE(a_query_does_not_see_its_own_writes_as_changes),
        CASE(a_write_is_seen_by_a_query_made_after_earlier_writes),
        CASE(callbacks_get_rows_as_they_were),
        CASE(callbacks_that_never_settle_are_cut_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
