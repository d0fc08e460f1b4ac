#include "support.h"

#include "base/hash.h"
#include "os/os.h"

#include <math.h>
#include <stdlib.h>

TECS_HANDLE(picture);
TECS_COMPONENT(Cache, (void *, memory), (int, size, 7), TECS_TRANSIENT);
TECS_COMPONENT(Look, (char, mood), (picture, skin), (tecs_string, caption), TECS_UNSAVED(void *, buffer),
               TECS_REQUIRES(Cache));
TECS_COMPONENT(Burning, (double, heat), TECS_SPARSE);
TECS_RELATIONSHIP(Likes, (int, strength));
TECS_RESOURCE(Score, (int, points), TECS_PERSISTENT);
TECS_RESOURCE(Volume, (float, level));
TECS_TAG(Generated, TECS_DERIVED);
TECS_COMPONENT(Raw, (int, length), (char *, bytes));

static tecs_buffer bytes;

static void save(void)
{
    assert_true(tecs_save(world, &bytes, NULL));
}

static bool restore(void)
{
    return tecs_restore(world, bytes.data, bytes.size);
}

static const char *name_of(uint32_t id, void *names)
{
    return id <= 2 ? ((const char **)names)[id - 1] : NULL;
}

static uint32_t id_of(const char *name, void *names)
{
    for (uint32_t id = 1; id <= 2; id++)
        if (!strcmp(name_of(id, names), name))
            return id;
    return tecs_fail("%s: no such picture", name);
}

static void name_pictures(const char **names)
{
    tecs_name_handles(world, picture, name_of, id_of, names);
}

static const char *in_order[] = {"grass.png", "héro.png"}, *reversed[] = {"héro.png", "grass.png"};

static void add_timers(void)
{
    tecs_add_system(world, .phase = TECS_UPDATE, .run = note_user, .user = "early", .run_if = tecs_after(0.1));
    tecs_add_system(world, .phase = TECS_UPDATE, .run = note_user, .user = "tick", .run_if = tecs_every(0.3, 0));
}

// What version1.snapshot holds.
static void populate(void)
{
    name_pictures(in_order);
    add_timers();
    tecs_create_state(world, .name = "Level");
    tecs_despawn(world, tecs_spawn(world, TECS(Enemy)));
    tecs_entity hero = tecs_spawn(world, TECS(Position, .x = 1.5F), TECS(Key, .value = "hero"), TECS(Cache, .size = 1),
                                  TECS(Look, .mood = 'x', .skin = {2}, .caption = "Zoë", .buffer = &bytes));
    tecs_push_state(world, "Level");
    tecs_entity pet =
        tecs_spawn(world, TECS(Health, .points = 3), TECS(ChildOf, .target = hero), TECS(Burning, .heat = 0.25));
    tecs_set(world, hero, TECS(Likes, .target = pet, .strength = 9));
    tecs_despawn(world, tecs_spawn(world, TECS(Enemy)));
    tecs_set_resource(world, TECS(Score, .points = 42));
    tecs_update(world, 0.1);
    tecs_update(world, 0.105);
    assert_trail("early");
}

static void check_populated(void)
{
    tecs_entity hero = tecs_by_key(world, "hero"), pet = 2;
    assert_int_equal(hero, ((tecs_entity)1 << 32) + 1);
    const Look *look = tecs_get(world, hero, Look);
    assert_true(look->mood == 'x' && look->skin.id == 1 && !look->buffer);
    assert_string_equal(look->caption, "Zoë");
    assert_true(tecs_get(world, hero, Position)->x == 1.5F && tecs_get(world, hero, Cache)->size == 7);
    assert_true(tecs_get(world, pet, Burning)->heat == 0.25 && tecs_parent(world, pet) == hero);
    assert_int_equal(tecs_link(world, hero, Likes, pet)->strength, 9);
    assert_int_equal(tecs_resource(world, Score)->points, 42);
    assert_int_equal(tecs_time(world)->fixed_steps, 12);
    assert_near(tecs_time(world)->alpha, 0.3);
    tecs_update(world, 0.1);
    assert_trail("tick");
    assert_int_equal(tecs_spawn(world, TECS(Enemy)), ((tecs_entity)1 << 32) + 3);
    assert_string_equal(tecs_peek_state(world), "Level");
    tecs_pop_state(world);
    assert_int_equal(tecs_stats(world).entities, 1);
}

static void start_elsewhere(void)
{
    reopen_world();
    name_pictures(reversed);
    add_timers();
}

TEST(all_comes_back_in_another_world)
{
    populate();
    assert_true(tecs_save_file(world, "saved game é.snapshot", NULL));
    start_elsewhere();
    assert_true(tecs_restore_file(world, "saved game é.snapshot"));
    check_populated();
}

TEST(a_file_of_version_1_opens_whole)
{
    start_elsewhere();
    assert_true(tecs_restore_file(world, TECS_SOURCE_DIR "/tests/ecs/version1.snapshot"));
    assert_int_equal(tecs_restore_version(world), 1);
    check_populated();
}

static void note_event(tecs_world *in, const void *event, void *user)
{
    (void)in, (void)event;
    note("%s", (const char *)user);
}

TEST(a_restore_keeps_what_is_not_entity_data)
{
    add_timers();
    tecs_entity entity = tecs_spawn(world, TECS(Enemy));
    save();
    tecs_update(world, 0.2);
    tecs_set_resource(world, TECS(Volume, .level = 0.5F));
    tecs_observe(world, 0, OnRestore, .call = note_event, .user = "restored");
    tecs_observe(world, entity, OnDespawn, .call = note_event, .user = "despawned");
    assert_true(restore());
    tecs_despawn(world, entity);
    tecs_update(world, 0.2);
    assert_trail("early restored early");
    assert_true(tecs_resource(world, Volume)->level == 0.5F);
}

TEST(a_restore_in_a_system_waits_for_the_barrier)
{
    tecs_entity kept = tecs_spawn(world, TECS(Health));
    save();
    tecs_defer(world);
    Health *health = tecs_get_mut(world, kept, Health);
    assert_true(restore());
    memset(bytes.data, 0, bytes.size);
    health->points = 1;
    assert_refused(restore(), "not a snapshot");
    tecs_commit(world);
    assert_int_equal(tecs_get(world, kept, Health)->points, 100);
}

TECS_COMPONENT(MarkInTable, (int, number));
TECS_COMPONENT(MarkInPages, (int, number), TECS_SPARSE);

static void restore_in_a_system_from_bytes_that_go(void)
{
    tecs_buffer copy = {0};
    assert_true(tecs_buffer_append(&copy, bytes.data, bytes.size));
    tecs_defer(world);
    assert_true(tecs_restore(world, copy.data, copy.size));
    memset(copy.data, 0xee, copy.size);
    tecs_buffer_free(&copy);
    tecs_spawn(world, TECS(Health));
    tecs_commit(world);
}

// Large tables change hands, and their memory serves again in the next restore.
TEST(large_restores_in_a_system_equal_those_outside)
{
    tecs_entity ids[3000];
    name_pictures(in_order);
    const tecs_type *mark = redeclare(MarkInTable, "Mark");
    tecs_spawn_batch(world, 3000, ids, TECS(Health), TECS(Look, .skin = {1}, .caption = "many"));
    for (int i = 0; i < 3000; i++) {
        tecs_get_mut(world, ids[i], Health)->points = i;
        if (i % 3 == 0)
            tecs_set(world, ids[i], (tecs_value){mark, .data = &i});
        if (i % 5 == 0)
            tecs_set(world, ids[i], TECS(Burning, .heat = i));
    }
    for (int round = 0; round < 6; round++) {
        save();
        if (round % 2) {
            reopen_world();
            name_pictures(in_order);
            mark = round == 3 ? redeclare(MarkInTable, "Mark") : redeclare(MarkInPages, "Mark");
        }
        tecs_query *hurt = tecs_query_create(world, .changed = TECS_TYPES(Health));
        restore_in_a_system_from_bytes_that_go();
        tecs_spawn_batch(world, 5000, NULL, TECS(Health), TECS(Look));
        restore_in_a_system_from_bytes_that_go();
        size_t changed = 0;
        tecs_each (rows, hurt)
            changed += rows->count;
        assert_true(changed == 3000 && tecs_stats(world).entities == 3000);
        for (int i = 0; i < 3000; i++) {
            const int *number = tecs_get_raw(world, ids[i], mark);
            assert_true(tecs_get(world, ids[i], Health)->points == i && (i % 3 ? !number : *number == i));
            assert_true(i % 5 ? !tecs_has(world, ids[i], Burning) : tecs_get(world, ids[i], Burning)->heat == i);
            assert_string_equal(tecs_get(world, ids[i], Look)->caption, "many");
        }
    }
}

TEST(entities_can_be_left_out)
{
    tecs_entity derived = tecs_spawn(world, TECS(Generated), TECS(Health));
    tecs_entity wanted = tecs_spawn(world, TECS(Health), TECS(Likes, .target = derived));
    tecs_spawn(world, TECS(Health), TECS(Burning));
    tecs_spawn(world, TECS(Enemy));
    assert_true(tecs_save(world, &bytes, &(tecs_save_options){TECS_TYPES(Health), .exclude = TECS_TYPES(Burning)}));
    assert_true(restore());
    assert_true(tecs_stats(world).entities == 1 && tecs_alive(world, wanted) && !tecs_has(world, wanted, Likes));
}

TEST(padding_and_addresses_do_not_reach_the_bytes)
{
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        reopen_world();
        Look look;
        memset(&look, i, sizeof look);
        look.mood = 1;
        look.skin.id = 0;
        look.caption = "same";
        tecs_spawn(world, TECS_FROM(Look, &look));
        save();
        hashes[i] = tecs_hash(bytes.data, bytes.size);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TECS_STRUCT(Span, (float, low), (float, high, 5));
TECS_COMPONENT(UnitBefore, (float, speed), (int, gone), (int, level), (double, huge), (float, odd), (Position, aim),
               TECS_ARRAY(short, stock, 3), (tecs_string, kind), (int64_t, exact));
TECS_COMPONENT(UnitAfter, (uint64_t, exact), (uint8_t, level), (int, added, 11), (double, speed), (int16_t, huge),
               (int, odd), (Span, aim), TECS_ARRAY(int, stock, 4), (int, kind, 6), TECS_SPARSE, TECS_REQUIRES(Health));

TEST(fields_migrate_by_name)
{
    const UnitBefore before = {2.5F, 1, -4, 1e9, NAN, {1, 2}, {7, -8, 9}, "orc", INT64_MAX - 1};
    tecs_entity unit = tecs_spawn(world, (tecs_value){redeclare(UnitBefore, "Unit"), .data = &before});
    save();
    reopen_world();
    const tecs_type *type = redeclare(UnitAfter, "Unit");
    assert_true(restore());
    const UnitAfter *after = tecs_get_raw(world, unit, type);
    assert_true(after->speed == 2.5 && after->level == 0 && after->huge == INT16_MAX && after->odd == 0);
    assert_true(after->added == 11 && after->kind == 6 && after->exact == INT64_MAX - 1);
    assert_memory_equal(after->stock, ((int[]){7, -8, 9, 0}), sizeof after->stock);
    assert_int_equal(tecs_get(world, unit, Health)->points, 100);

    save();
    reopen_world();
    type = redeclare(UnitBefore, "Unit");
    assert_true(restore());
    assert_true(((const UnitBefore *)tecs_get_raw(world, unit, type))->speed == 2.5F);
}

static bool save_word(tecs_world *in, tecs_buffer *out, void *word)
{
    (void)in;
    return *(char *)word ? tecs_buffer_append(out, word, strlen(word) + 1) : tecs_fail("nothing to say");
}

static bool check_word(tecs_world *in, const void *data, size_t size, void *word)
{
    (void)in, (void)size;
    return !strcmp(data, word) || tecs_fail("wrong word");
}

static void load_word(tecs_world *in, const void *data, size_t size, void *word)
{
    (void)word;
    note("%s:%zu:%zu", data ? (const char *)data : "absent", size, tecs_stats(in).entities);
}

TEST(handlers_add_data_and_may_refuse)
{
    char word[] = "owl";
    save();
    tecs_add_snapshot_handler(world, "word", save_word, check_word, load_word, .user = word);
    assert_true(restore());
    tecs_spawn(world, TECS(Enemy));
    assert_true(tecs_save(world, &bytes, &(tecs_save_options){.blobs = &(tecs_blob){"title", "Cave", 5}, 1}));
    assert_true(restore());
    assert_trail("absent:0:0 owl:4:1");
    tecs_blob title;
    assert_true(tecs_snapshot_blob(bytes.data, bytes.size, "title", &title));
    assert_string_equal(title.data, "Cave");
    *word = 0;
    assert_refused(restore(), "word: wrong word");
    assert_refused(tecs_save(world, &bytes, NULL), "word: nothing to say");
}

TEST(a_failed_save_leaves_the_old_file)
{
    tecs_spawn(world, TECS(Enemy));
    assert_true(tecs_save_file(world, "kept.snapshot", NULL));
    tecs_entity entity = tecs_spawn(world, TECS(Raw));
    assert_refused(tecs_save_file(world, "kept.snapshot", NULL), "kept.snapshot: Raw.bytes is a pointer");
    tecs_despawn(world, entity);
    tecs_spawn(world, TECS(Look, .skin = {9}));
    assert_refused(tecs_save_file(world, "kept.snapshot", NULL), "Look.skin holds picture 9");
    assert_true(tecs_restore_file(world, "kept.snapshot"));
    assert_int_equal(tecs_stats(world).entities, 1);
    assert_refused(tecs_save_file(world, "no/such/folder", NULL), "no/such/folder");
    assert_refused(tecs_restore_file(world, "no such file"), "no such file");
}

static void assert_unchanged(void)
{
    tecs_buffer again = {0};
    assert_true(tecs_save(world, &again, NULL));
    assert_int_equal(again.size, bytes.size);
    assert_memory_equal(again.data, bytes.data, bytes.size);
    tecs_buffer_free(&again);
}

static void assert_file_refused(const uint8_t *data, size_t size, const char *cause)
{
    FILE *file = fopen("bad.snapshot", "wb");
    assert_true(file && fwrite(data, 1, size, file) == size);
    assert_false(file && fclose(file));
    assert_refused(tecs_restore_file(world, "bad.snapshot"), cause);
    assert_unchanged();
}

TEST(a_damaged_file_is_refused_and_changes_nothing)
{
    populate();
    save();
    tecs_buffer file = {0};
    assert_true(tecs_save_file(world, "good.snapshot", NULL) && tecs_os_read_file("good.snapshot", &file));
    assert_file_refused(file.data, 0, "bad.snapshot: the snapshot is empty");
    for (size_t size = 1; size < file.size; size += size + 20 < file.size ? 13 : 1)
        assert_file_refused(file.data, size, "bad.snapshot: the snapshot is truncated");
    for (size_t at = 20; file.data && at < file.size; at += 7) {
        file.data[at] ^= 1 << at % 8;
        assert_file_refused(file.data, file.size, "checksum");
        file.data[at] ^= 1 << at % 8;
    }
    file.data[8] = 3; // NOLINT(clang-analyzer-core.NullDereference): a failed assertion does not return
    assert_file_refused(file.data, file.size, "version 3, newer");
    tecs_buffer_free(&file);
}

TEST(a_handle_that_names_nothing_is_noted_and_none)
{
    populate();
    save();
    const char *others[] = {"a.png", "b.png"};
    name_pictures(others);
    assert_true(restore());
    assert_int_equal(tecs_get(world, tecs_by_key(world, "hero"), Look)->skin.id, 0);
    assert_string_equal(tecs_restore_note_at(world, 0),
                        "the picture \"héro.png\" is left out: héro.png: no such picture");
    assert_null(tecs_restore_note_at(world, 1));
    name_pictures(in_order);
    assert_true(restore());
    assert_null(tecs_restore_note_at(world, 0));
}

// Bytes in memory have no checksum, so damage may go unnoticed, but it must never harm the process.
TEST(damage_in_memory_is_refused_or_harmless)
{
    populate();
    save();
    uint8_t *damaged = malloc(bytes.size);
    size_t refusals = 0;
    for (uint64_t round = 1; damaged && round <= 4000; round++) {
        memcpy(damaged, bytes.data, bytes.size);
        uint64_t random = tecs_hash_word(tecs_hash_word(round));
        damaged[random % bytes.size] = round % 2 ? random >> 32 : (random >> 32) % 4;
        start_elsewhere();
        tecs_on_restore_note(world, NULL, NULL);
        tecs_entity old = tecs_spawn(world, TECS(Name, .value = "old"));
        if (tecs_restore(world, damaged, bytes.size)) {
            tecs_update(world, 0.1);
            tecs_despawn_all(world);
            assert_int_equal(tecs_stats(world).entities, 0);
        } else {
            assert_string_equal(tecs_get(world, old, Name)->value, "old");
            refusals += ++expected_errors;
        }
    }
    assert_in_range(refusals, 1000, 3900);
    free(damaged);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(all_comes_back_in_another_world),
        CASE(a_file_of_version_1_opens_whole),
        CASE(a_restore_keeps_what_is_not_entity_data),
        CASE(a_restore_in_a_system_waits_for_the_barrier),
        CASE(large_restores_in_a_system_equal_those_outside),
        CASE(entities_can_be_left_out),
        CASE(padding_and_addresses_do_not_reach_the_bytes),
        CASE(fields_migrate_by_name),
        CASE(handlers_add_data_and_may_refuse),
        CASE(a_failed_save_leaves_the_old_file),
        CASE(a_damaged_file_is_refused_and_changes_nothing),
        CASE(a_handle_that_names_nothing_is_noted_and_none),
        CASE(damage_in_memory_is_refused_or_harmless),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    tecs_buffer_free(&bytes);
    return failures;
}
