// Factories, and what becomes of their entities.
#include "support.h"

#include <tecs/ecs/embed.h>

TECS_COMPONENT(Chest, (int, gold));

#define ONE_CELL GRID "width='1' height='1'"
#define CHEST(attributes, gold) "<object type='Chest' " attributes ">" PROPERTY("gold", #gold) "</object>"

static tecs_entity make_chest(tecs_world *in, const tecs_tiled_placement *placement, void *user)
{
    (void)user;
    int gold = (int)tecs_tiled_number(placement->object->properties, "gold", 0);
    tecs_entity chest = gold ? tecs_spawn(in, TECS(Chest, .gold = gold)) : 0;
    if (chest && placement->object->gid)
        assert_true(tecs_tiled_dress(in, chest, placement));
    return chest;
}

#define chest_with(wanted) find_by(Chest, gold, wanted)

TEST(a_factorys_entity_stands_at_the_centre_of_its_object)
{
    tecs_tiled_register_object(world, .class_name = "Chest", .call = make_chest);
    write_map(ONE_CELL, "<layer/><objectgroup offsetx='1' visible='0'>" CHEST(
                            "id='7' x='10' y='20' width='8' height='4' rotation='90'", 5)
                            CHEST("id='8'", 0) "<object type='Other'/></objectgroup>");
    tecs_entity root = tecs_tiled_spawn(world, tecs_tiled_load(world, "map.tmx"),
                                        &(tecs_tiled_options){.x = 100, .z = 10, .layer = 3});
    tecs_entity chest = chest_with(5);
    const Transform2D *at = tecs_get(world, chest, Transform2D);
    assert_true(at->x == 109 && at->y == 24 && at->z == 12 && at->layer == 3);
    assert_float_equal(at->rotation, 1.5708, 1e-4);
    assert_int_equal(tecs_get(world, chest, TiledObject)->id, 7);
    assert_int_equal(count_of(TiledObject), 1);

    tecs_remove(world, root, Tilemap);
    assert_true(tecs_alive(world, chest));
    tecs_despawn(world, root);
    assert_false(tecs_alive(world, chest));
}

TEST(a_factorys_entity_joins_the_state_of_its_map)
{
    tecs_tiled_register_object(world, .class_name = "Chest", .call = make_chest);
    const tecs_type *level = tecs_create_state(world, .name = "Level", .on_blur.apply = TECS_STATE_PAUSE,
                                               .on_focus.apply = TECS_STATE_RESUME);
    tecs_create_state(world, .name = "Menu");
    write_map(ONE_CELL, "<objectgroup>" CHEST("id='1'", 1) "</objectgroup>");

    tecs_defer(world); // as in a system, so that the factory runs with the menu on top
    tecs_push_state(world, "Level");
    tecs_tiled_spawn(world, tecs_tiled_load(world, "map.tmx"), NULL);
    tecs_push_state(world, "Menu");
    tecs_commit(world);
    tecs_entity chest = chest_with(1);
    assert_true(tecs_has(world, chest, Paused));
    tecs_pop_state(world);
    assert_true(tecs_get_raw(world, chest, level) && !tecs_has(world, chest, Paused));
}

TEST(a_dressed_entity_takes_the_place_of_its_tile_object)
{
    tecs_tiled_register_object(world, .class_name = "Chest", .call = make_chest);
    show_map(ONE_CELL, ATLAS "<objectgroup>" CHEST("gid='2' y='16' width='16' height='16'", 5) "</objectgroup>");
    draw(0, 0, 16, 16);
    expect_pixel(15, 15, FROM(1, 15, 7));
    tecs_despawn(world, chest_with(5));
    draw(0, 0, 16, 16);
    expect_pixel(15, 15, 0);
}

TEST(a_snapshot_keeps_the_entities_and_runs_no_factory)
{
    tecs_tiled_register_object(world, .class_name = "Chest", .call = make_chest);
    show_map(ONE_CELL, "<objectgroup>" CHEST("id='1'", 1) CHEST("id='2'", 2) "</objectgroup>");
    tecs_despawn(world, chest_with(1));
    tecs_buffer snapshot = {0};
    assert_true(tecs_save(world, &snapshot, NULL) && tecs_restore(world, snapshot.data, snapshot.size));
    tecs_buffer_free(&snapshot);
    assert_true(count_of(Chest) == 1 && chest_with(2));
}

TEST(a_reload_touches_only_the_objects_that_changed)
{
    tecs_tiled_register_object(world, .class_name = "Chest", .call = make_chest);
    show_map(ONE_CELL, "<objectgroup>" CHEST("id='1'", 1) CHEST("id='2'", 2) CHEST("id='3'", 3) CHEST("id='4'", 4)
                           CHEST("id='5'", 5) "</objectgroup>");
    tecs_entity carried = chest_with(1), moved = chest_with(2);
    tecs_get_mut(world, carried, Transform2D)->x = 77;
    tecs_despawn(world, chest_with(5));

    write_map(ONE_CELL, "<layer/><objectgroup>" CHEST("id='1'", 1) CHEST("id='2' x='9'", 2) CHEST("id='3'", 30)
                            CHEST("id='5'", 5) CHEST("id='6'", 6) "</objectgroup>");
    assert_true(tecs_tiled_reload(world, "map.tmx"));
    assert_true(tecs_get(world, carried, Transform2D)->x == 77 && tecs_get(world, carried, Transform2D)->z == 2);
    assert_true(tecs_get(world, moved, Transform2D)->x == 9);
    assert_true(count_of(Chest) == 4 && chest_with(30) && chest_with(6));
}

TEST(objects_are_never_doubled_and_give_way_to_another_maps)
{
    tecs_tiled_register_object(world, .class_name = "Chest", .call = make_chest);
    shown s = show_map(ONE_CELL, "<objectgroup>" CHEST("id='1'", 1) "</objectgroup>");
    tecs_remove(world, s.root, Tilemap);
    tecs_set(world, s.root, TECS(Tilemap, .map = s.handle));
    assert_int_equal(count_of(Chest), 1);

    tecs_despawn(world, chest_with(1));
    tecs_set(world, s.root, TECS(Tilemap, .map = s.handle, .collision = true));
    tecs_update(world, 0);
    assert_true(tecs_get(world, s.root, Tilemap)->populated && !count_of(Chest));

    for (int level = 2; level <= 3; level++) {
        const char *name = level == 2 ? "two.tmx" : "three.tmx";
        write_file(name,
                   "<map " ONE_CELL "><objectgroup>"
                   "<object type='Chest'>" PROPERTY("gold", "%d") "</object>"
                                                                  "</objectgroup></map>",
                   level);
        tecs_get_mut(world, s.root, Tilemap)->map = tecs_tiled_load(world, name);
        tecs_update(world, 0);
        assert_true(count_of(Chest) == 1 && chest_with(level));
    }
}

static tecs_entity unload_the_map(tecs_world *in, const tecs_tiled_placement *placement, void *calls)
{
    ++*(int *)calls;
    tecs_tiled_unload(in, placement->map);
    return 0;
}

TEST(a_factory_may_unload_its_map)
{
    int calls = 0;
    tecs_tiled_register_object(world, .class_name = "Chest", .call = unload_the_map, .user = &calls);
    show_map(ONE_CELL, ATLAS LAYER("1") "<objectgroup>" CHEST("", 1) CHEST("", 2) "</objectgroup>");
    assert_int_equal(calls, 1);
    assert_int_equal(tecs_stats(world).entities, 0);
}

TEST(a_host_pulls_the_calls_of_its_factories)
{
    tecs_tiled_register_object(world, .class_name = "Chest", .host_callback = 9);
    shown s = show_map(ONE_CELL, "<objectgroup>" CHEST("x='3'", 1) CHEST("x='4'", 2) "</objectgroup>");
    tecs_call_iterator iterator;
    tecs_calls_begin_waiting(world, &iterator);
    while (tecs_calls_next(world, &iterator)) {
        assert_int_equal(iterator.host_callback, 9);
        assert_true(tecs_tiled_adopt(world, make_chest(world, iterator.event, NULL), iterator.event));
    }
    assert_true(tecs_get(world, chest_with(2), Transform2D)->x == 4 && tecs_parent(world, chest_with(1)) == s.root);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_factorys_entity_stands_at_the_centre_of_its_object),
        CASE(a_factorys_entity_joins_the_state_of_its_map),
        CASE(a_dressed_entity_takes_the_place_of_its_tile_object),
        CASE(a_snapshot_keeps_the_entities_and_runs_no_factory),
        CASE(a_reload_touches_only_the_objects_that_changed),
        CASE(objects_are_never_doubled_and_give_way_to_another_maps),
        CASE(a_factory_may_unload_its_map),
        CASE(a_host_pulls_the_calls_of_its_factories),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
