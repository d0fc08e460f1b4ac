// A snapshot opens, and hashes alike, whichever size of pointer it was saved with.
#include "support.h"

#include "base/hash.h"
#include "ecs/snapshot/digest.h"

TECS_STRUCT(Line, (tecs_string, text), (float, seconds));
TECS_COMPONENT(Sign, (tecs_string, title), (float, weight), (tecs_entity, owner), TECS_ARRAY(tecs_string, words, 3),
               TECS_ARRAY(Line, lines, 2), (size_t, count), TECS_UNSAVED(void *, cache), (bool, lit));
TECS_COMPONENT(Note, (tecs_string, text), (int, page), TECS_SPARSE);
TECS_RESOURCE(Diary, (int, day), (tecs_string, entry), TECS_PERSISTENT);

// With pointers of 32 bits, `weight` and `owner` are neighbours, and with 64 they are not.
TECS_COMPONENT(Label, (tecs_string, text), (float, weight), (tecs_entity, owner));

static void populate(void)
{
    tecs_entity first =
        tecs_spawn(world, TECS(Key, .value = "first"), TECS(Sign), TECS(Note, .text = "in the margin", .page = 7));
    tecs_spawn(world, TECS(Key, .value = "second"),
               TECS(Sign, .title = "Ærø", .weight = 2.5f, .owner = first, .words = {"one", NULL, "three"},
                    .lines = {{"hello", 1}, {"goodbye", 2}}, .count = 4000000000U, .lit = true));
    tecs_set_resource(world, TECS(Diary, .day = 12, .entry = "rain"));
}

static void check_populated(void)
{
    tecs_entity first = tecs_by_key(world, "first");
    const Sign *blank = tecs_get(world, first, Sign), *sign = tecs_get(world, tecs_by_key(world, "second"), Sign);
    assert_non_null(blank);
    assert_null(blank->title);
    assert_string_equal(sign->title, "Ærø");
    assert_true(sign->weight == 2.5f && sign->owner == first && sign->count == 4000000000U && sign->lit);
    assert_string_equal(sign->words[0], "one");
    assert_null(sign->words[1]);
    assert_string_equal(sign->words[2], "three");
    assert_string_equal(sign->lines[1].text, "goodbye");
    assert_true(sign->lines[1].seconds == 2);
    assert_string_equal(tecs_get(world, first, Note)->text, "in the margin");
    assert_int_equal(tecs_get(world, first, Note)->page, 7);
    assert_string_equal(tecs_resource(world, Diary)->entry, "rain");
}

static void restore_and_check(const char *path)
{
    assert_true(tecs_restore_file(world, path));
    assert_null(tecs_restore_note_at(world, 0));
    check_populated();
}

// The two files beside this one are what this case writes, on Linux and on the web.
TEST(its_own_snapshot_opens)
{
    const char *path = sizeof(void *) == 4 ? "pointers32.snapshot" : "pointers64.snapshot";
    populate();
    assert_true(tecs_save_file(world, path, NULL));
    restore_and_check(path);
}

TEST(a_snapshot_with_narrow_pointers_opens)
{
    restore_and_check(TECS_SOURCE_DIR "/tests/ecs/pointers32.snapshot");
}

TEST(a_snapshot_with_wide_pointers_opens)
{
    restore_and_check(TECS_SOURCE_DIR "/tests/ecs/pointers64.snapshot");
}

static void add_hash(const char *name, uint64_t hash, void *sum)
{
    *(uint64_t *)sum += tecs_hash_word(tecs_hash_text(name) ^ hash);
}

TEST(the_hash_does_not_depend_on_the_layout)
{
    uint64_t sum = 0;
    tecs_entity owner = tecs_spawn(world, TECS(Enemy));
    tecs_spawn(world, TECS(Label, .text = "text", .weight = 1.5f, .owner = owner));
    tecs_digest(world, 0, 1, add_hash, &sum);
    assert_int_equal(sum, 0x46e75b29fd67b0f3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(its_own_snapshot_opens),
        CASE(a_snapshot_with_narrow_pointers_opens),
        CASE(a_snapshot_with_wide_pointers_opens),
        CASE(the_hash_does_not_depend_on_the_layout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
