#include "level.h"

#include <stdio.h>
#include <string.h>

// Such as "solid(0,0 16,0 16,16)" for a loop, and "wall[8,0 8,32]" for an open chain.
static void assert_outlines(level *l, const char *expected)
{
    static const char *const kinds[] = {"solid", "wall", "one-way"};
    char text[1024] = "";
    FILE *out = fmemopen(text, sizeof text, "w");
    const tecs_outlines *outlines = tecs_collision_outlines(l->world, NULL);
    for (const tecs_chain *c = outlines->chains; c && c < outlines->chains + outlines->count; c++) {
        fprintf(out, "%s%c", kinds[c->kind], c->closed ? '(' : '[');
        for (uint32_t i = 0; i < c->count; i++)
            fprintf(out, "%s%g,%g", i ? " " : "", c->points[i].x, c->points[i].y);
        fputc(c->closed ? ')' : ']', out);
    }
    fclose(out);
    assert_string_equal(text, expected);
}

static void assert_picture_gives(const char *rows, const char *expected)
{
    level *l = level_create(rows);
    assert_outlines(l, expected);
    level_destroy(l);
}

static void tiles_merge_across_regions(void **state)
{
    (void)state;
    assert_picture_gives("", "");
    assert_picture_gives("##########\n##########\n", "solid(0,0 160,0 160,32 0,32)");
    assert_picture_gives("   #_\n", "solid(48,0 64,0 64,8 80,8 80,16 48,16)");
    assert_picture_gives("    /\n   /#\n", "solid(48,32 80,0 80,32)");
    assert_picture_gives("###\n# #\n###\n", "solid(0,0 48,0 48,48 0,48)solid(16,16 16,32 32,32 32,16)");
    assert_picture_gives("#\n #\n", "solid(0,0 16,0 16,16 0,16)solid(16,16 32,16 32,32 16,32)");
}

static void lines_merge_and_end_at_solids(void **state)
{
    (void)state;
    assert_picture_gives("======\n", "one-way[0,0 96,0]");
    assert_picture_gives("   ,==\n  ,\n", "one-way[32,32 64,0 96,0]");
    assert_picture_gives("|\n|\n|\n|\n|\n", "wall[8,0 8,80]");

    level *l = level_create(" #\n");
    level_set(l, 0, 0, (piece){.count = 2, .points = {{0, 8}, {24, 8}}, .open = true});
    level_set(l, 3, 0, (piece){.count = 4, .points = {{0, 2}, {20, 2}, {20, 2}, {0, 2}}, .open = false});
    level_set(l, 4, 0, (piece){.count = 2, .points = {{16, 2}, {-4, 2}}, .open = true});
    assert_outlines(l, "wall[0,8 16,8]wall[48,2 80,2]solid(16,0 32,0 32,16 16,16)");
    level_destroy(l);
}

static void overlapping_shapes_give_one_rim(void **state)
{
    (void)state;
    level *l = level_create("   #\n");
    level_set(l, 4, 0, (piece){.count = 4, .points = {{-16, 0}, {0, 0}, {0, 16}, {-16, 16}}, .open = false});
    assert_outlines(l, "solid(48,0 64,0 64,16 48,16)");
    level_set(l, 4, 0, (piece){.count = 4, .points = {{-5, 0}, {9, 0}, {9, 20}, {-5, 20}}, .open = false});
    assert_outlines(l, "solid(48,0 73,0 73,20 59,20 59,16 48,16)");
    level_destroy(l);
}

static int winding_number(const tecs_outlines *outlines, double x, double y)
{
    int winding = 0;
    for (const tecs_chain *c = outlines->chains; c < outlines->chains + outlines->count; c++)
        for (uint32_t i = 0; i < c->count && c->kind == TECS_BOUNDARY_SOLID; i++) {
            tecs_point a = c->points[i], b = c->points[(i + 1) % c->count];
            if ((a.y > y) != (b.y > y) && x < a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x))
                winding += b.y > a.y ? 1 : -1;
        }
    return winding;
}

static void rims_enclose_the_union_of_any_polygons(void **state)
{
    (void)state;
    for (int seed = 1; seed <= 12; seed++) {
        seed_random(seed);
        level *l = level_create("");
        level_fill(l, "   ##/\\_ab");
        for (int i = 0; i < 40 * seed; i++)
            level_set(l, (int)random_between(0, SIDE), (int)random_between(0, SIDE), random_polygon());
        const tecs_outlines *outlines = tecs_collision_outlines(l->world, NULL);
        for (uint32_t i = 0; i < outlines->count; i++)
            assert_true(outlines->chains[i].closed || outlines->chains[i].kind != TECS_BOUNDARY_SOLID);
        for (int i = 0; i < 1000; i++) {
            double x = random_between(0, SIDE * CELL), y = random_between(0, SIDE * CELL);
            if (level_edge_distance(l, x, y) < 0.01)
                continue;
            assert_int_equal(winding_number(outlines, x, y), level_holds(l, x, y));
            assert_int_equal(tecs_overlaps(l->world, x, y, 0, 0), level_holds(l, x, y));
        }
        level_destroy(l);
    }
}

static void any_edits_give_what_a_fresh_level_gives(void **state)
{
    (void)state;
    seed_random(7);
    level *edited = level_create("");
    for (int round = 0; round < 30; round++) {
        for (int i = 0; i < 25; i++) {
            piece p = i % 5 ? piece_for("  ###/\\_=,|"[(int)random_between(0, 11)]) : random_polygon();
            level_set(edited, (int)random_between(0, 12), (int)random_between(0, 12), p);
            tecs_raycast(edited->world, 0, random_between(0, 200), 200, random_between(0, 200), NULL);
        }
        level *fresh = level_create("");
        for (int i = SIDE * SIDE - 1; i >= 0; i--)
            level_set(fresh, i % SIDE, i / SIDE, edited->cells[i / SIDE][i % SIDE]);

        const tecs_outlines *a = tecs_collision_outlines(edited->world, NULL);
        const tecs_outlines *b = tecs_collision_outlines(fresh->world, NULL);
        assert_int_equal(a->count, b->count);
        for (uint32_t i = 0; i < a->count; i++) {
            assert_int_equal(a->chains[i].count, b->chains[i].count);
            assert_memory_equal(a->chains[i].points, b->chains[i].points, a->chains[i].count * sizeof(tecs_point));
        }
        level_destroy(fresh);
    }
    level_destroy(edited);
}

static void only_what_is_touched_is_asked_for(void **state)
{
    (void)state;
    seed_random(1);
    level *l = level_create("");
    level_fill(l, "#");
    assert_int_equal(l->supplied, 0);
    assert_true(tecs_raycast(l->world, -100, 20, 1000, 20, NULL));
    assert_int_equal(l->supplied, 6); // of 36: the two that its first stretch touches, and their neighbours

    const tecs_outlines *outlines = tecs_collision_outlines(l->world, NULL);
    uint64_t rim = outlines->chains[0].hash;
    uint32_t revision = outlines->revision;
    assert_int_equal(tecs_collision_outlines(l->world, NULL)->revision, revision);

    l->supplied = 0;
    l->cells[9][9] = piece_for(' ');
    tecs_boundaries_edit(l->boundaries, (tecs_extent){9 * CELL + 1, 9 * CELL + 1, 10 * CELL, 10 * CELL});
    outlines = tecs_collision_outlines(l->world, NULL);
    assert_int_equal(l->supplied, 1);
    assert_int_not_equal(outlines->revision, revision);
    assert_int_equal(outlines->count, 2);
    assert_int_equal(outlines->chains[0].hash, rim);
    level_destroy(l);
}

static void an_area_limits_the_outlines(void **state)
{
    (void)state;
    level *l = level_create("############        #\n");
    const tecs_outlines *outlines = tecs_collision_outlines(l->world, &(tecs_extent){0, 0, 10, 10});
    assert_int_equal(outlines->count, 1);
    assert_false(outlines->chains[0].closed);
    uint32_t revision = outlines->revision;
    assert_int_equal(tecs_collision_outlines(l->world, &(tecs_extent){3, 0, 13, 10})->revision, revision);
    assert_int_equal(tecs_collision_outlines(l->world, NULL)->count, 2);
    level_destroy(l);
}

static void outlines_follow_their_entity(void **state)
{
    (void)state;
    level *l = level_create("/\n");
    assert_outlines(l, "solid(0,16 16,0 16,16)");
    tecs_set(l->world, l->root, TECS(Transform2D, .x = 100, .y = -50, .scale_x = -2));
    assert_outlines(l, "solid(68,-34 68,-50 100,-34)");
    tecs_despawn(l->world, l->root);
    assert_outlines(l, "");
    level_destroy(l);
}

static void a_bad_shape_is_reported(void **state)
{
    (void)state;
    level *l = level_create("");
    tecs_on_error(l->world, NULL, NULL);
    level_set(l, 0, 0, (piece){.count = 3, .points = {{0, 0}, {500, 0}, {0, 9}}, .open = false});
    assert_null(tecs_collision_outlines(l->world, NULL));
    assert_string_equal(tecs_error(),
                        "tecs_collision_outlines: the collision shape at 0, 0 reaches outside its region");
    level_set(l, 0, 0, (piece){.count = 3, .points = {{0, 0}, {1e9, 0}, {0, 9}}, .open = false});
    assert_false(tecs_overlaps(l->world, 1, 1, 1, 1));
    assert_non_null(strstr(tecs_error(), "is more than 4000000 across"));
    level_set(l, 0, 0, piece_for('#'));
    assert_outlines(l, "solid(0,0 16,0 16,16 0,16)");
    level_destroy(l);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_merge_across_regions),
        cmocka_unit_test(lines_merge_and_end_at_solids),
        cmocka_unit_test(overlapping_shapes_give_one_rim),
        cmocka_unit_test(rims_enclose_the_union_of_any_polygons),
        cmocka_unit_test(any_edits_give_what_a_fresh_level_gives),
        cmocka_unit_test(only_what_is_touched_is_asked_for),
        cmocka_unit_test(an_area_limits_the_outlines),
        cmocka_unit_test(outlines_follow_their_entity),
        cmocka_unit_test(a_bad_shape_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
