// Rows move in batches and whole tables, but end up where they would if each had moved by itself.
#include "base/array.h"
#include "base/hash.h"
#include "support.h"

TECS_COMPONENT(Burning, (int, frames));
TECS_COMPONENT(Mark, (uint8_t, value));
TECS_TAG(Chosen);

static uint64_t seed, heard;
static tecs_query *units, *enemies, *hurt;

static uint32_t roll(uint32_t sides)
{
    return (tecs_hash_word(tecs_hash_word(++seed)) >> 8) % sides;
}

// A sum, since a barrier after each change also calls back in another order.
static void hear(tecs_rows *rows)
{
    for (int i = 0; i < rows->count; i++)
        heard += tecs_hash_word(rows->entities[i] + (uintptr_t)rows->user);
}

static void open_battle(uint64_t first_seed)
{
    reopen_world();
    seed = first_seed;
    units = tecs_query_create(world, .include = TECS_TYPES(Health));
    enemies = tecs_query_create(world, .include = TECS_TYPES(Enemy));
    hurt = tecs_query_create(world, .include = TECS_TYPES(Health), .changed = TECS_TYPES(Health));
    if (first_seed % 2)
        tecs_query_create(world, .include = TECS_TYPES(Chosen), .entered = hear, .left = hear, .user = (void *)1);
    tecs_query_create(world, .include = TECS_TYPES(Health), .left = hear, .left_ids_only = true);
    for (int i = 0; i < 700; i++) {
        tecs_entity unit = tecs_spawn(world, TECS(Health, .points = i), TECS(Mark, .value = (uint8_t)i));
        if (roll(3) == 0)
            tecs_set(world, unit, TECS(Enemy));
    }
    heard = 0;
}

static size_t list(tecs_query *query, tecs_entity *ids)
{
    size_t count = 0;
    tecs_each (rows, query)
        for (int i = 0; i < rows->count; i++)
            ids[count++] = rows->entities[i];
    return count;
}

static void change(tecs_entity unit, uint32_t kind)
{
    if (kind == 0)
        tecs_set(world, unit, TECS(Chosen));
    else if (kind == 1)
        tecs_remove(world, unit, Chosen);
    else if (kind == 2)
        tecs_set(world, unit, TECS(Burning, .frames = (int)tecs_slot_of(unit)));
    else if (kind == 3)
        tecs_remove(world, unit, Burning);
    else
        tecs_despawn(world, unit);
}

// Each entity is changed at most once, so a barrier after each comes to the same.
static void play_round(bool staged)
{
    static tecs_entity ids[700];
    tecs_query *query = roll(2) ? units : enemies;
    size_t count = list(query, ids);
    uint32_t style = roll(4), kind = roll(style == 0 ? 2 : 4);
    for (size_t i = count; style == 3 && i > 1; i--) {
        size_t other = roll(i);
        tecs_entity swapped = ids[i - 1];
        ids[i - 1] = ids[other];
        ids[other] = swapped;
    }

    if (staged)
        tecs_defer(world);
    if (style == 0 && staged && kind == 0)
        tecs_set_batch(query, TECS(Chosen));
    else if (style == 0 && staged)
        tecs_remove_batch(query, Chosen);
    for (size_t i = 0; i < count; i++) {
        if (style == 0 && staged)
            assert_int_equal(tecs_has(world, ids[i], Chosen), kind == 0);
        else if (style < 2)
            change(ids[i], kind);
        else if (roll(3))
            change(ids[i], roll(40) ? roll(4) : 4);
    }
    if (staged)
        tecs_commit(world);
}

static uint64_t play(uint64_t first_seed, bool staged, tecs_buffer *snapshot)
{
    uint64_t digest = 0;
    open_battle(first_seed);
    for (int round = 0; round < 30; round++) {
        play_round(staged);
        assert_valid(world);
        tecs_each (rows, hurt)
            for (int i = 0; i < rows->count; i++)
                digest = tecs_hash_word(digest + rows->entities[i]);
    }
    assert_true(tecs_save(world, snapshot, NULL));
    return digest + heard;
}

TEST(staged_changes_leave_the_rows_as_single_ones_do)
{
    tecs_buffer single = {0}, staged = {0};
    for (uint64_t game = 0; game < 20; game++) {
        assert_int_equal(play(game * 1000003, false, &single), play(game * 1000003, true, &staged));
        assert_int_equal(single.size, staged.size);
        assert_memory_equal(single.data, staged.data, single.size);
    }
    tecs_buffer_free(&single);
    tecs_buffer_free(&staged);
}

TEST(a_batch_of_tags_mixes_with_other_changes)
{
    static tecs_entity ids[700];
    open_battle(0);
    size_t count = list(units, ids);
    tecs_defer(world);
    tecs_set_batch(units, TECS(Chosen));
    tecs_entity late = tecs_spawn(world, TECS(Health), TECS(Mark));
    assert_false(tecs_has(world, late, Chosen));
    tecs_remove(world, ids[1], Chosen);
    tecs_despawn(world, ids[2]);
    tecs_commit(world);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(tecs_has(world, ids[i], Chosen), i != 1 && i != 2);
    assert_false(tecs_has(world, late, Chosen));
    assert_int_equal(tecs_query_count(units), count);
}

int main(void)
{
    const struct CMUnitTest tests[] = {CASE(staged_changes_leave_the_rows_as_single_ones_do),
                                       CASE(a_batch_of_tags_mixes_with_other_changes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
