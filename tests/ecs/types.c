#include "support.h"

typedef enum {
    IDLE,
    WALKING
} gait;
typedef float metres;

TECS_STRUCT(Pair, (float, x), (float, y, 2));
TECS_HANDLE(texture);
TECS_COMPONENT(Mixed, (char, letter, 'a'), (metres, reach, 1.5F), (gait, gait, WALKING), (tecs_entity, owner),
               (tecs_string, title, "none"), TECS_ARRAY(Pair, corners, 2), (texture, skin), (void *, scratch),
               TECS_UNSAVED(int, cache), (bool, lit, true), TECS_REQUIRES(Health));

// Layouts that clash with those in support.h, under other names.
TECS_COMPONENT(OtherHealth, (float, points));
TECS_COMPONENT(SameHealth, (int, points, 100));

TEST(fields_left_out_take_their_defaults)
{
    const Mixed *mixed = tecs_get(world, tecs_spawn(world, TECS(Mixed, .reach = 0, .owner = 7)), Mixed);
    assert_int_equal(mixed->letter, 'a');
    assert_true(mixed->reach == 0 && mixed->gait == WALKING && mixed->lit && mixed->owner == 7);
    assert_string_equal(mixed->title, "none");
    const Transform2D *at = tecs_get(world, tecs_spawn(world, TECS(Transform2D, .x = 10)), Transform2D);
    assert_true(at->x == 10 && at->scale_x == 1 && at->scale_y == 1 && at->layer == 1 && at->rotation == 0);
}

TECS_COMPONENT(Aimed, (Pair, aim, {3, 4}), (Pair, rest, {.y = 5}), );

TEST(a_struct_takes_a_default_in_braces)
{
    const Aimed *aimed = tecs_get(world, tecs_spawn(world, TECS(Aimed)), Aimed);
    assert_true(aimed->aim.x == 3 && aimed->aim.y == 4 && aimed->rest.x == 0 && aimed->rest.y == 5);
    aimed = tecs_get(world, tecs_spawn(world, TECS(Aimed, .aim = {7, 8})), Aimed);
    assert_true(aimed->aim.x == 7 && aimed->aim.y == 8 && aimed->rest.y == 5);
}

TEST(a_declaration_describes_its_fields)
{
    const tecs_field *fields = tecs_type_find("Mixed")->fields;
    const tecs_field_kind kinds[] = {TECS_FIELD_INT,    TECS_FIELD_FLOAT,  TECS_FIELD_UINT,   TECS_FIELD_ENTITY,
                                     TECS_FIELD_STRING, TECS_FIELD_STRUCT, TECS_FIELD_HANDLE, TECS_FIELD_OPAQUE,
                                     TECS_FIELD_INT,    TECS_FIELD_BOOL};
    for (size_t i = 0; i < 10; i++)
        assert_int_equal(fields[i].kind, kinds[i]);
    assert_null(fields[10].name);
    assert_int_equal(fields[5].offset, offsetof(Mixed, corners));
    assert_int_equal(fields[5].count, 2);
    assert_ptr_equal(fields[5].nested, tecs_type_find("Pair"));
    assert_true(fields[8].unsaved);
}

TEST(identical_declarations_are_one_type)
{
    const tecs_type *twin = redeclare(SameHealth, "Health");
    assert_int_equal(twin->index, TECS_TYPE(Health)->index);
    tecs_entity entity = tecs_spawn(world, TECS(Health, .points = 5));
    assert_int_equal(*(const int *)tecs_get_raw(world, entity, twin), 5);
}

TEST(two_layouts_of_one_name_are_refused)
{
    tecs_entity entity = tecs_spawn(world, TECS(Health));
    assert_refused(tecs_get_raw(world, entity, redeclare(OtherHealth, "Health")), "Health is declared in two");
}

TEST(bad_descriptions_are_refused)
{
    const tecs_field outside[] = {{"x", "int", TECS_FIELD_INT, .offset = 2, .size = 4}, {0}};
    assert_null(tecs_type_register(&(tecs_type){.name = "Bad", .size = 4, .fields = outside}));
    assert_non_null(strstr(tecs_error(), "Bad.x"));
    assert_null(tecs_type_register(&(tecs_type){0}));
    tecs_type unregistered = {.name = "Loose"};
    assert_refused(tecs_spawn(world, (tecs_value){.type = &unregistered}), "tecs_type_register");
}

TEST(a_requirement_may_bring_a_value)
{
    const tecs_type *boss = tecs_type_register(&(tecs_type){
        .name = "Boss", .required = TECS_TYPES(Health), .required_values = (const void *[]){&(Health){900}}});
    tecs_value value = {.type = boss};
    assert_int_equal(tecs_get(world, tecs_spawn(world, value), Health)->points, 900);
    assert_int_equal(tecs_get(world, tecs_spawn(world, TECS(Health, .points = 1), value), Health)->points, 1);
    tecs_entity later = tecs_spawn(world, TECS(Enemy));
    tecs_set(world, later, value);
    assert_int_equal(tecs_get(world, later, Health)->points, 900);
}

TEST(there_is_no_cap_on_components_or_archetypes)
{
    enum {
        COUNT = 3000
    };
    static tecs_value values[COUNT];
    static tecs_entity ids[COUNT];
    for (int i = 0; i < COUNT; i++) {
        char name[32];
        snprintf(name, sizeof name, "Many%d", i);
        values[i].type = redeclare(Health, name);
        ids[i] = tecs_spawn(world, values[i], TECS(Position, .x = (float)i));
    }
    for (int i = 0; i < 2 * COUNT; i++)
        assert_true(tecs_get(world, ids[i % COUNT], Position)->x == (float)(i % COUNT));
    assert_int_equal(tecs_query_count(tecs_query_create(world, .include = TECS_TYPES(Position))), COUNT);
    tecs_entity wide = tecs_spawn_raw(world, values, 300);
    assert_int_equal(tecs_types_of(world, wide, NULL, 0), 300);
    assert_int_equal(*(const int *)tecs_get_raw(world, wide, values[299].type), 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(fields_left_out_take_their_defaults), CASE(a_struct_takes_a_default_in_braces),
        CASE(a_declaration_describes_its_fields),  CASE(identical_declarations_are_one_type),
        CASE(two_layouts_of_one_name_are_refused), CASE(bad_descriptions_are_refused),
        CASE(a_requirement_may_bring_a_value),     CASE(there_is_no_cap_on_components_or_archetypes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
