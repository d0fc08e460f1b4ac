#include "support.h"

TECS_RELATIONSHIP(Likes, (int, strength, 1));
TECS_RELATIONSHIP(Hunts, TECS_EXCLUSIVE);

static tecs_entity found[8];

static void note_found(size_t count)
{
    for (size_t i = 0; i < count; i++)
        note("%d", (int)found[i]);
}

static tecs_entity child_of(tecs_entity parent)
{
    return tecs_spawn(world, TECS(ChildOf, .target = parent));
}

TEST(links_are_followed_both_ways_and_go_with_either_end)
{
    tecs_spawn_batch(world, 4, NULL, TECS(Enemy));
    tecs_set(world, 1, TECS(Likes, .target = 3));
    tecs_set(world, 1, TECS(Likes, .target = 2));
    tecs_set(world, 4, TECS(Likes, .target = 2));
    tecs_set(world, 1, TECS(Likes, .target = 3, .strength = 9));
    note_found(tecs_targets(world, 1, Likes, found, 8));
    note_found(tecs_sources(world, 2, Likes, found, 8));
    assert_trail("3 2 1 4");
    assert_true(tecs_get(world, 1, Likes)->strength == 9 && tecs_link(world, 1, Likes, 2)->strength == 1);

    tecs_query *fond = tecs_query_create(world, .include = TECS_TYPES(Likes));
    tecs_despawn(world, 2);
    assert_true(tecs_alive(world, 4) && tecs_query_count(fond) == 1);
    tecs_unlink(world, 1, Likes, 3);
    assert_int_equal(tecs_query_count(fond), 0);
    assert_refused(tecs_set(world, 1, TECS(Likes, .target = 2)), "entity 2, is not alive");
    assert_refused(tecs_sources_raw(world, 1, TECS_TYPE(Enemy), NULL, 0), "not a relationship");
}

TEST(an_exclusive_link_is_replaced_and_may_form_a_ring)
{
    tecs_spawn_batch(world, 3, NULL, TECS(Enemy));
    tecs_set(world, 1, TECS(Hunts, .target = 3));
    tecs_set(world, 1, TECS(Hunts, .target = 2));
    tecs_set(world, 2, TECS(Hunts, .target = 1));
    tecs_set(world, 3, TECS(Hunts, .target = 1));
    assert_int_equal(tecs_sources(world, 3, Hunts, NULL, 0), 0);
    note_found(tecs_descendants(world, 1, Hunts, found, 8));
    assert_trail("2 3");
}

static void note_despawn(tecs_world *in, const void *event, void *user)
{
    (void)user;
    tecs_entity entity = ((const OnDespawn *)event)->entity;
    note("%d", (int)entity);
    if (entity == 1)
        tecs_spawn(in, TECS(ChildOf, .target = entity));
}

TEST(a_despawn_takes_the_descendants_first)
{
    tecs_entity root = tecs_spawn(world, TECS(Enemy)), a = child_of(root);
    child_of(root);
    tecs_entity leaf = child_of(a);
    note_found(tecs_descendants(world, root, ChildOf, found, 8));
    assert_trail("2 4 3");
    assert_refused(tecs_set(world, root, TECS(ChildOf, .target = leaf)), "its own ancestor");
    tecs_observe(world, 0, OnDespawn, .call = note_despawn);
    tecs_despawn(world, root);
    assert_trail("4 3 2 1 5");
    assert_int_equal(tecs_stats(world).entities, 0);
}

TEST(depth_needs_no_stack)
{
    tecs_entity root = tecs_spawn(world, TECS(Transform2D)), tip = root;
    for (int i = 0; i < 100000; i++)
        tip = tecs_spawn(world, TECS(ChildOf, .target = tip), TECS(RelativeTransform, .x = 1));
    tecs_update(world, 0);
    assert_true(tecs_get(world, tip, Transform2D)->x == 100000);
    tecs_despawn(world, root);
    assert_int_equal(tecs_stats(world).entities, 0);
}

TEST(an_offset_is_scaled_turned_and_moved_by_the_parent)
{
    tecs_entity hand = tecs_spawn(world, TECS(RelativeTransform, .y = 1, .z = 1, .rotation = 0.5F, .scale_x = 5));
    tecs_entity body =
        tecs_spawn(world, TECS(Transform2D, .x = 10, .y = 20, .z = 3, .layer = 4, .scale_x = 2, .scale_y = 3));
    tecs_entity arm = tecs_spawn(world, TECS(RelativeTransform, .x = 1), TECS(ChildOf, .target = body));
    tecs_set(world, hand, TECS(ChildOf, .target = arm));
    static const float turns[][3] = {
        {0, 12, 23}, {1.5707963F, 7, 22}, {-2.5F, 10.193129F, 16.399625F}, {100, 13.243735F, 21.574225F}};
    for (int i = 0; i < 4; i++) {
        tecs_get_mut(world, body, Transform2D)->rotation = turns[i][0];
        tecs_update(world, 0);
        const Transform2D *at = tecs_get(world, hand, Transform2D);
        assert_near(at->x, turns[i][1]);
        assert_near(at->y, turns[i][2]);
        assert_true(at->z == 4 && at->layer == 4 && at->scale_x == 10 && at->rotation == turns[i][0] + 0.5F);
    }

    tecs_query *moved = tecs_query_create(world, .changed = TECS_TYPES(Transform2D));
    tecs_query_forget_changes(moved);
    tecs_update(world, 0);
    tecs_each (rows, moved)
        fail_msg("a still tree was written to");
    tecs_set(world, hand, TECS(ChildOf, .target = tecs_spawn(world, TECS(Transform2D), TECS(Disabled))));
    tecs_update(world, 0);
    assert_true(tecs_get(world, hand, Transform2D)->y == 1);
}

TEST(every_tree_of_a_forest_follows_its_root)
{
    enum {
        TREES = 100,
        DEPTH = 3
    };
    tecs_entity trees[TREES][1 + DEPTH];
    for (int i = 0; i < TREES; i++) {
        trees[i][0] = tecs_spawn(world, TECS(Transform2D));
        for (int depth = 1; depth <= DEPTH; depth++)
            trees[i][depth] =
                tecs_spawn(world, TECS(ChildOf, .target = trees[i][depth - 1]), TECS(RelativeTransform, .x = 1));
    }
    tecs_update(world, 0);
    for (int i = 0; i < TREES; i++)
        tecs_get_mut(world, trees[i][0], Transform2D)->x = (float)(10 * i);
    tecs_update(world, 0);
    for (int i = 0; i < TREES; i++)
        for (int depth = 1; depth <= DEPTH; depth++)
            assert_near(tecs_get(world, trees[i][depth], Transform2D)->x, (float)(10 * i + depth));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(every_tree_of_a_forest_follows_its_root),
        CASE(links_are_followed_both_ways_and_go_with_either_end),
        CASE(an_exclusive_link_is_replaced_and_may_form_a_ring),
        CASE(a_despawn_takes_the_descendants_first),
        CASE(depth_needs_no_stack),
        CASE(an_offset_is_scaled_turned_and_moved_by_the_parent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
