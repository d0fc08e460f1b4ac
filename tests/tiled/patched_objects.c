// A game is saved, the objects of its map are patched, and another run restores the save.
#include "support.h"

TECS_COMPONENT(Guard, (int, health), (int, speed), (float, home), (tecs_string, motto), (tecs_entity, torch));
TECS_COMPONENT(Glow, (int, radius));
TECS_TAG(Boss);
TECS_RESOURCE(Census, (int, guards), (tecs_entity, latest), TECS_PERSISTENT);

#define ONE_CELL GRID "width='1' height='1'"
#define VALUE(name, value) "<property name='" #name "' value='" #value "'/>"
#define GUARD(attributes, values) "<object type='Guard' " attributes "><properties>" values "</properties></object>"
#define OBJECTS(objects) "<objectgroup name='things'>" objects "</objectgroup>"

static int calls;

static tecs_entity make_guard(tecs_world *in, const tecs_tiled_placement *placement, void *user)
{
    (void)user;
    calls++;
    const tecs_tiled_object *object = placement->object;
    tecs_tiled_properties values = object->properties;
    int glow = (int)tecs_tiled_number(values, "glow", 0);
    tecs_entity guard = tecs_spawn(in, TECS(Guard, .health = (int)tecs_tiled_number(values, "health", 10),
                                            .speed = (int)tecs_tiled_number(values, "speed", 1),
                                            .home = placement->at.x, .motto = tecs_tiled_text(values, "motto", NULL),
                                            .torch = glow ? tecs_spawn(in, TECS(Glow, .radius = glow)) : 0));
    if (*object->name)
        tecs_set(in, guard, TECS(Key, .value = object->name));
    if (tecs_tiled_bool(values, "boss", false))
        tecs_set(in, guard, TECS(Boss));
    for (int i = 0; i < tecs_tiled_number(values, "lamps", 0); i++)
        tecs_spawn(in, TECS(Glow, .radius = 2 * glow), TECS(ChildOf, .target = guard));
    if (object->gid)
        assert_true(tecs_tiled_dress(in, guard, placement));
    const Census *census = tecs_resource(in, Census);
    tecs_set_resource(in, TECS(Census, .guards = census ? census->guards + 1 : 1, .latest = guard));
    return guard;
}

static void register_guards(void)
{
    tecs_tiled_register_object(world, .class_name = "Guard", .call = make_guard);
}

#define play(...) (register_guards(), show_map(ONE_CELL, __VA_ARGS__))

static void next_run(void)
{
    renew_world();
    register_guards();
    calls = 0;
    restore();
}

#define of_object(wanted) find_by(TiledObject, id, wanted)

TEST(the_collected_stay_so_and_the_added_appear_once)
{
    play(OBJECTS(GUARD("id='1'", "") GUARD("id='2'", "") GUARD("id='3' name='old'", "") GUARD("id='4'", "")));
    tecs_entity kept = of_object(4);
    tecs_despawn(world, of_object(1));
    tecs_despawn(world, of_object(2));
    save();
    write_map(ONE_CELL, OBJECTS(GUARD("id='1'", "") GUARD("id='2' x='5'", VALUE(speed, 2)) GUARD("id='4'", "")
                                    GUARD("id='5' name='old'", "")));
    next_run();
    expect_notes("map.tmx: object 3 (Guard old) is no longer in the map, so its entity is despawned\n");
    assert_true(count_of(Guard) == 2 && of_object(4) == kept && of_object(5) && calls == 1);

    tecs_despawn(world, of_object(5));
    save();
    next_run();
    expect_notes("");
    assert_true(count_of(Guard) == 1 && calls == 0);
}

TEST(an_entity_follows_its_object_unless_the_game_has_moved_it)
{
    play(OBJECTS(GUARD("id='1' x='0.1'", "") GUARD("id='2'", "")));
    tecs_get_mut(world, of_object(2), Transform2D)->x = 77;
    save();
    write_map(ONE_CELL, "<layer/>" OBJECTS(GUARD("id='1' x='20' y='30'", "") GUARD("id='2' x='40' y='50'", "")));
    next_run();
    expect_notes("");
    const Transform2D *first = tecs_get(world, of_object(1), Transform2D),
                      *second = tecs_get(world, of_object(2), Transform2D);
    assert_true(first->x == 20 && first->y == 30 && first->z == 2);
    assert_true(second->x == 77 && second->y == 0 && second->z == 2);
    assert_true(tecs_get(world, of_object(2), Guard)->home == 40);
}

TEST(a_value_that_the_game_never_changed_takes_the_edit)
{
    play(OBJECTS(GUARD("id='1' name='gate'", VALUE(health, 20) VALUE(motto, halt) VALUE(glow, 3) VALUE(lamps, 1))
                     GUARD("id='2' name='twin'", VALUE(boss, true))));
    tecs_entity guard = of_object(1), twin = of_object(2), torch = tecs_get(world, guard, Guard)->torch, lamp;
    tecs_get_mut(world, guard, Guard)->health = 7;
    size_t entities = tecs_stats(world).entities;
    save();
    write_map(ONE_CELL, OBJECTS(GUARD("id='1' name='gate'", VALUE(health, 30) VALUE(speed, 4) VALUE(motto, pass)
                                                                VALUE(glow, 5) VALUE(lamps, 1) VALUE(boss, true))
                                    GUARD("id='2' name='other'", "")));
    next_run();
    expect_notes("");
    const Guard *values = tecs_get(world, guard, Guard);
    assert_true(values->health == 7 && values->speed == 4 && values->torch == torch);
    assert_string_equal(values->motto, "pass");
    assert_true(tecs_has(world, guard, Boss) && !tecs_has(world, twin, Boss));
    assert_int_equal(tecs_get(world, torch, Glow)->radius, 5);
    assert_int_equal(tecs_sources(world, guard, ChildOf, &lamp, 1), 1);
    assert_int_equal(tecs_get(world, lamp, Glow)->radius, 10);
    assert_true(tecs_by_key(world, "gate") == guard && tecs_by_key(world, "other") == twin &&
                !tecs_by_key(world, "twin"));

    assert_int_equal(tecs_stats(world).entities, entities);
    assert_true(tecs_resource(world, Census)->guards == 2 && tecs_resource(world, Census)->latest == twin);
}

TEST(what_cannot_be_merged_is_named)
{
    play(OBJECTS(GUARD("id='1'", VALUE(lamps, 1)) GUARD("id='2'", "")));
    save();
    write_map(ONE_CELL, OBJECTS(GUARD("id='1'", VALUE(lamps, 2)) "<object id='2' type='Rock'/>"));
    next_run();
    expect_notes("map.tmx: object 2 (Guard) has another class now, so its entity is replaced\n"
                 "map.tmx: object 1 (Guard) has changed, and some entities that its factory made with it may not have "
                 "followed\n");
    assert_true(count_of(Guard) == 1 && count_of(Glow) == 1);

    renew_world();
    restore();
    assert_non_null(strstr(notes, "object 1 (Guard) has changed, but there is no factory for it"));
    assert_int_equal(count_of(Guard), 1);
}

TEST(an_object_whose_class_has_only_now_got_a_factory_appears)
{
    show_map(ONE_CELL, OBJECTS(GUARD("id='1'", "")));
    save();
    next_run();
    assert_int_equal(count_of(Guard), 1);
}

TEST(a_disabled_map_is_revised_too)
{
    tecs_set(world, play(OBJECTS(GUARD("id='1'", ""))).root, TECS(Disabled));
    save();
    write_map(ONE_CELL, OBJECTS(GUARD("id='2'", "")));
    next_run();
    assert_true(of_object(2) && !of_object(1));
}

TEST(a_map_that_was_spawned_just_before_the_save_gets_todays_objects_once)
{
    tecs_defer(world);
    play(OBJECTS(GUARD("id='1'", "")));
    save();
    tecs_commit(world);
    write_map(ONE_CELL, OBJECTS(GUARD("id='1'", VALUE(speed, 2)) GUARD("id='2'", "")));
    next_run();
    assert_true(count_of(Guard) == 2 && calls == 2);
}

TEST(a_dressed_entity_keeps_its_tile_in_a_renamed_and_widened_image)
{
    play(ATLAS_WITH("<tile id='5'><animation><frame tileid='5' duration='100'/><frame tileid='6' duration='100'/>"
                    "</animation></tile>") OBJECTS(GUARD("id='1' gid='6' y='8'", "")));
    save();
    assert_false(remove(path_of("a.png")));
    write_sheet("wider.png", 48, 32, 2);
    write_map(ONE_CELL,
              "<tileset firstgid='11' name='a' tilewidth='8' tileheight='8'><image source='wider.png'/><tile id='7'>"
              "<animation><frame tileid='7' duration='100'/><frame tileid='8' duration='100'/></animation></tile>"
              "</tileset>" OBJECTS(GUARD("id='1' gid='18' y='8'", "")));
    next_run();
    assert_int_equal(calls, 0);
    const TileSource *source = tecs_get(world, of_object(1), TileSource);
    assert_true(source->gid == 18 && source->local_id == 7);
    draw(0, 0, 8, 8);
    expect_pixel(0, 0, FROM(2, 8, 8));
    tecs_update(world, 0.15);
    draw(0, 0, 8, 8);
    expect_pixel(0, 0, FROM(2, 16, 8));
}

TEST(a_dressed_entity_keeps_an_image_that_lies_in_the_map)
{
    play("<tileset firstgid='1' tilewidth='8' tileheight='8'><image format='png'><data encoding='base64'>"
         "iVBORw0KGgoAAAANSUhEUgAAAAgAAAAIAQAAAADsdIMmAAAAC0lEQVR42mNgQAUAABAAAaoZ+IIAAAAASUVORK5CYII="
         "</data></image></tileset>" OBJECTS(GUARD("id='1' gid='1' y='8'", "")));
    save();
    next_run();
    expect_notes("");
    draw(0, 0, 8, 8);
    expect_pixel(0, 0, 0x000000ff);
}

TEST(a_dressed_entity_takes_the_new_tile_of_its_object)
{
    play(ATLAS OBJECTS(GUARD("id='1' gid='1' y='8'", "")));
    tecs_entity guard = of_object(1);
    save();
    write_map(ONE_CELL, ATLAS OBJECTS(GUARD("id='1' gid='6' y='8'", "")));
    next_run();
    assert_int_equal(tecs_get(world, guard, TileSource)->gid, 6);
    draw(0, 0, 8, 8);
    expect_pixel(0, 0, FROM(1, 8, 8));
}

TEST(all_that_a_factory_spawns_under_a_menu_belongs_to_the_level)
{
    const char *first = GUARD("id='1'", VALUE(glow, 1) VALUE(lamps, 1));
    write_map(ONE_CELL, OBJECTS("%s"), first);
    register_guards();
    tecs_create_state(world, .name = "Level", .on_blur.apply = TECS_STATE_PAUSE, .on_focus.apply = TECS_STATE_RESUME);
    tecs_create_state(world, .name = "Menu");
    tecs_defer(world);
    tecs_push_state(world, "Level");
    show_file("map.tmx");
    tecs_push_state(world, "Menu");
    tecs_commit(world);
    save();

    write_map(ONE_CELL, OBJECTS("%s" GUARD("id='2'", VALUE(glow, 1) VALUE(lamps, 1))), first);
    tecs_tiled_unload(world, tecs_tiled_load(world, "map.tmx"));
    restore();
    tecs_entity torch = tecs_get(world, of_object(2), Guard)->torch, button = tecs_spawn(world, TECS(Boss));
    assert_true(tecs_has(world, torch, Paused));
    tecs_pop_state(world);
    assert_int_equal(count_of(Glow), 4);
    assert_false(tecs_has(world, torch, Paused) || tecs_alive(world, button));
    tecs_pop_state(world);
    assert_int_equal(tecs_stats(world).entities, 0);
}

static void move_a_map_of_a_world(bool disabled)
{
    register_guards();
    write_map(ONE_CELL, OBJECTS(GUARD("id='1' x='2'", "") GUARD("id='2' x='4'", "")));
    write_file("other.tmx", "<map " ONE_CELL "/>");
    write_json("all.world", "{'maps':[{'fileName':'map.tmx','x':8},{'fileName':'other.tmx'}]}");
    tecs_entity root = show_file("all.world").root;
    tecs_entity still = of_object(1), walker = of_object(2);
    tecs_get_mut(world, walker, Transform2D)->x += 1;
    if (disabled)
        tecs_set(world, root, TECS(Disabled));
    save();

    write_map(ONE_CELL, OBJECTS(GUARD("id='1' x='3'", "") GUARD("id='2' x='4'", "") GUARD("id='3' x='6'", "")));
    write_json("all.world", "{'maps':[{'fileName':'map.tmx','x':100,'y':50}]}");
    next_run();
    expect_notes("all.world: other.tmx is no longer among its maps, and is despawned with its objects\n");
    tecs_remove(world, root, Disabled);
    tecs_update(world, 0);
    const Transform2D *at = tecs_get(world, still, Transform2D);
    assert_true(at->x == 103 && at->y == 50);
    assert_true(tecs_get(world, walker, Transform2D)->x == 105);
    assert_true(tecs_get(world, of_object(3), Transform2D)->x == 106);
}

TEST(objects_move_with_their_map_in_a_world)
{
    move_a_map_of_a_world(false);
}

TEST(a_disabled_world_is_revised_too)
{
    move_a_map_of_a_world(true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(the_collected_stay_so_and_the_added_appear_once),
        CASE(an_entity_follows_its_object_unless_the_game_has_moved_it),
        CASE(a_value_that_the_game_never_changed_takes_the_edit),
        CASE(what_cannot_be_merged_is_named),
        CASE(an_object_whose_class_has_only_now_got_a_factory_appears),
        CASE(a_disabled_map_is_revised_too),
        CASE(a_map_that_was_spawned_just_before_the_save_gets_todays_objects_once),
        CASE(a_dressed_entity_keeps_its_tile_in_a_renamed_and_widened_image),
        CASE(a_dressed_entity_keeps_an_image_that_lies_in_the_map),
        CASE(a_dressed_entity_takes_the_new_tile_of_its_object),
        CASE(all_that_a_factory_spawns_under_a_menu_belongs_to_the_level),
        CASE(objects_move_with_their_map_in_a_world),
        CASE(a_disabled_world_is_revised_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
