// Random operations on a world and on a naive model of it, which must always agree.
#include "model.h"

#include "base/hash.h"

#include <stdlib.h>

static model now, saved;
static probe probes[QUERIES];
static uint64_t random_state;
static int depth; // of staging
static bool observing;
static tecs_buffer snapshot;

static unsigned roll(unsigned sides)
{
    return tecs_hash_word(tecs_hash_word(++random_state)) % sides;
}

// Mostly a recent one, which is likely to be alive.
static being *pick(void)
{
    return &now.beings[now.count - 1 - roll(roll(4) && now.count > 60 ? 60 : now.count)];
}

// ---- The model's rules ----

// The low bits of `written` say which queries must visit it, the high ones which may.
static void mark(being *it, int kind, bool certainly)
{
    for (int i = 0; i < QUERIES; i++)
        it->written |= certainly && (probes[i].changed & BIT(kind)) ? BIT(i) : certainly ? 0 : BIT(i + QUERIES);
}

static void model_set(being *it, int kind, int value)
{
    static const int needs[KINDS] = {[NEEDY] = SMALL + 1, [RARE_NEEDY] = WIDE + 1, [LABELLED] = RARE + 1};
    int required = needs[kind] - 1;
    if (!(it->has & BIT(kind)) && required >= 0 && !(it->has & BIT(required)))
        model_set(it, required, required + 1);
    mark(it, kind, true);
    if (!(it->has & BIT(kind)) || kind == CHILD_OF)
        mark(it, kind, false);
    it->has |= BIT(kind);
    if (kind < VALUED)
        it->values[kind] = value;
}

static void model_remove(being *it, int kind)
{
    if (it->has & BIT(kind))
        mark(it, kind, false);
    for (int i = 0; i < QUERIES; i++)
        if (it->written & BIT(i) && probes[i].changed & BIT(kind)) // a write that is removed again need not count
            it->written ^= BIT(i) | (~it->written & BIT(i + QUERIES));
    it->has &= ~BIT(kind);
}

static void model_despawn(being *it)
{
    if (!it->alive)
        return;
    it->alive = false;
    for (being *child = now.beings; child < now.beings + now.count; child++)
        if ((child->has & BIT(CHILD_OF)) && child->parent == it->id)
            model_despawn(child);
}

static void model_barrier(void)
{
    for (being *it = now.beings; it < now.beings + now.count; it++) {
        it->was_alive = it->alive;
        it->shown = it->has;
    }
}

static bool descends_from(const being *it, const being *ancestor)
{
    while (it != ancestor && (it->has & BIT(CHILD_OF)))
        it = being_of(&now, it->parent);
    return it == ancestor;
}

// ---- Operations on both ----

typedef union any_value {
    int value;
    Wide wide;
    Labelled labelled;
    ChildOf child_of;
} any_value;

static tecs_value value_of(int kind, int number, any_value *room, char *label)
{
    memset(room, 0, sizeof *room);
    room->value = number;
    if (kind == LABELLED) {
        snprintf(label, 32, "label %d", number);
        room->labelled.label = label;
    }
    return (tecs_value){.type = type_of_kind(kind), .data = room};
}

static void spawn(size_t count)
{
    if (now.count + count > MAX_BEINGS - 1)
        return;
    being born = {.alive = true, .written = BIT(QUERIES) - 1};
    any_value rooms[4];
    tecs_value values[4];
    char labels[4][32];
    size_t value_count = roll(4);
    for (size_t i = 0; i < value_count; i++) {
        int kind = (int)roll(roll(8) ? DISABLED : CHILD_OF), number = (int)roll(100000);
        values[i] = value_of(kind, number, &rooms[i], labels[i]);
        model_set(&born, kind, number);
    }
    const being *parent = now.count && !roll(3) ? pick() : NULL;
    if (parent && parent->alive) {
        rooms[3].child_of.target = born.parent = parent->id;
        values[value_count++] = TECS_FROM(ChildOf, &rooms[3].child_of);
        born.has |= BIT(CHILD_OF);
    }

    tecs_entity ids[40];
    if (count == 1)
        ids[0] = tecs_spawn_raw(world, values, value_count);
    else
        assert_true(tecs_spawn_batch_raw(world, count, ids, values, value_count));
    for (size_t i = 0; i < count; i++) {
        for (int other = 0; other < now.count; other++)
            assert_int_not_equal(now.beings[other].id, ids[i]);
        born.id = ids[i];
        now.beings[now.count++] = born;
    }
}

static void set(being *it, int kind)
{
    any_value room;
    char label[32];
    int number = (int)roll(100000);
    tecs_value value = value_of(kind, number, &room, label);
    assert_int_equal(kind == RARE ? tecs_set(world, it->id, TECS(Rare, .value = number))
                                  : tecs_set(world, it->id, value),
                     it->alive);
    expected_errors += !it->alive;
    model_set(it, kind, number);
}

static void reparent(being *child, const being *parent)
{
    bool allowed = child->alive && parent->alive && !descends_from(parent, child);
    assert_int_equal(tecs_set(world, child->id, TECS(ChildOf, .target = parent->id)), allowed);
    expected_errors += !allowed;
    if (allowed) {
        model_set(child, CHILD_OF, 0);
        child->parent = parent->id;
    }
}

static void write_in_place(being *it)
{
    Small *small = tecs_get_mut(world, it->id, Small);
    if (small)
        model_set(it, SMALL, small->value = (int)roll(100000));
}

static void batch(const probe *query)
{
    any_value room;
    char label[32];
    int kind = (int)roll(DISABLED), number = (int)roll(100000), action = (int)roll(observing ? 8 : 9) / 4;
    for (being *it = now.beings; it < now.beings + now.count; it++) {
        if (!it->was_alive || !it->alive || !probe_matches(query, it->shown))
            continue;
        if (action == 0)
            model_set(it, kind, number);
        else if (action == 1)
            model_remove(it, kind);
        else
            model_despawn(it);
    }
    if (action == 0)
        assert_true(tecs_set_batch(query->query, value_of(kind, number, &room, label)));
    else if (action == 1)
        tecs_remove_batch_raw(query->query, type_of_kind(kind));
    else
        tecs_despawn_batch(query->query);
}

// The entity is still there, and its children are not. Half the time it leaves something behind.
static void on_despawn(tecs_world *in, const void *event, void *user)
{
    (void)user;
    being *it = being_of(&now, ((const OnDespawn *)event)->entity);
    it->alive = true;
    check_by_id(in, it);
    it->alive = false;
    assert_int_equal(tecs_sources(in, it->id, ChildOf, NULL, 0), 0);
    if (roll(2))
        spawn(1);
}

static void check_all(void)
{
    if (!depth)
        assert_valid(world);
    size_t living = 0;
    for (being *it = now.beings; it < now.beings + now.count; it++) {
        check_by_id(world, it);
        living += it->alive;
    }
    assert_int_equal(tecs_stats(world).entities, living);
    for (int i = 0; i < QUERIES; i++)
        if (!depth || !probes[i].changed)
            check_query(&now, &probes[i], i, depth > 0);
}

static void operate(void);

// What is pointed to when staging begins must stay readable, which AddressSanitizer checks.
static void stage_some(void)
{
    being *it = pick();
    const Wide *held = tecs_get(world, it->id, Wide);
    depth++;
    if (roll(2)) {
        tecs_defer(world);
        for (unsigned steps = roll(30); steps--;)
            operate();
        if (held && it->alive && (it->has & BIT(WIDE)))
            assert_int_equal(held->value, it->values[WIDE]);
        tecs_commit(world);
    } else {
        tecs_each (rows, probes[0].query) {
            operate();
            if (!roll(8))
                break;
        }
    }
    depth--;
}

static void restore(void)
{
    assert_true(tecs_restore(world, snapshot.data, snapshot.size));
    now = saved;
    for (being *it = now.beings; it < now.beings + now.count; it++)
        it->written = BIT(QUERIES) - 1;
}

static void operate(void)
{
    being *it = pick();
    unsigned choice = roll(200);
    int kind = (int)roll(CHILD_OF);
    if (choice < 40) {
        spawn(roll(20) ? 1 : 1 + roll(40));
    } else if (choice < 85) {
        set(it, kind == DISABLED && roll(2) ? SMALL : kind);
    } else if (choice < 120) {
        if ((kind = (int)roll(KINDS)) == RARE)
            tecs_remove(world, it->id, Rare);
        else
            tecs_remove_raw(world, it->id, type_of_kind(kind));
        model_remove(it, kind);
    } else if (choice < 145) {
        model_despawn(it);
        tecs_despawn(world, it->id);
    } else if (choice < 160) {
        reparent(it, pick());
    } else if (choice < 175) {
        write_in_place(it);
    } else if (choice < 180) {
        batch(&probes[roll(QUERIES)]);
    } else if (choice < 188 && depth < 2) {
        stage_some();
    } else if (choice < 190) {
        assert_true(tecs_save(world, &snapshot, NULL));
        saved = now;
    } else if (choice < 191 && snapshot.size && !depth) {
        restore();
    } else if (choice < 192) {
        tecs_compact(world);
    } else if (choice < 195) {
        check_all();
    }
    if (!depth)
        model_barrier();
    check_by_id(world, pick());
}

// Some worlds have no callbacks or no tracking of changes, for those take other paths.
static void begin(uint64_t seed)
{
    random_state = seed << 32;
    now.count = 0;
    snapshot.size = 0;
    for (int i = 0; i < QUERIES; i++) {
        probe *query = &probes[i];
        query->include = i ? BIT(roll(KINDS)) | BIT(roll(KINDS + 10)) : 0;
        query->exclude = i ? BIT(roll(KINDS + 5)) & ~query->include : 0;
        query->any = i && !roll(3) ? BIT(roll(KINDS)) | BIT(roll(VALUED)) : 0;
        query->changed = i && (seed & 1) && roll(2) ? BIT(roll(VALUED)) | BIT(SMALL) : 0;
        query->notices = (seed & 2) && !roll(3);
        query->include &= BIT(KINDS) - 1;
        query->exclude &= BIT(KINDS) - 1;
        probe_open(world, query);
    }
    observing = seed & 4;
    if (observing)
        tecs_observe(world, 0, OnDespawn, .call = on_despawn);
    spawn(2);
    model_barrier();
}

static void play(int steps)
{
    while (steps--)
        operate();
    check_all();
}

TEST(world_agrees_with_the_model)
{
    const char *wanted = getenv("TECS_SEEDS");
    for (uint64_t seed = 0, seeds = wanted ? strtoull(wanted, NULL, 10) : 40; seed < seeds; seed++) {
        reopen_world();
        begin(seed);
        play(700);
    }
}

static uint64_t hash_of_world(void)
{
    tecs_buffer bytes = {0};
    assert_true(tecs_save(world, &bytes, NULL));
    uint64_t hash = tecs_hash(bytes.data, bytes.size);
    tecs_buffer_free(&bytes);
    for (int i = 0; i < QUERIES; i++)
        if (!probes[i].changed)
            tecs_each (rows, probes[i].query)
                for (int row = 0; row < rows->count; row++)
                    hash = tecs_hash_word(hash + rows->entities[row]);
    return hash;
}

// The fresh world has met its types and archetypes in another order.
TEST(a_restored_world_goes_on_like_the_original)
{
    static model halfway;
    for (uint64_t seed = 0; seed < 16; seed++) {
        reopen_world();
        begin(seed);
        play(300);
        tecs_buffer start = {0};
        assert_true(tecs_save(world, &start, NULL));
        halfway = now;
        uint64_t random_halfway = random_state, at_start = hash_of_world();
        snapshot.size = 0;
        play(300);
        uint64_t at_end = hash_of_world();

        reopen_world();
        begin(seed);
        saved = halfway;
        assert_true(tecs_buffer_append(&snapshot, start.data, start.size));
        restore();
        assert_int_equal(hash_of_world(), at_start);
        random_state = random_halfway;
        snapshot.size = 0;
        play(300);
        assert_int_equal(hash_of_world(), at_end);
        tecs_buffer_free(&start);
    }
    tecs_buffer_free(&snapshot);
}

int main(void)
{
    const struct CMUnitTest tests[] = {CASE(world_agrees_with_the_model),
                                       CASE(a_restored_world_goes_on_like_the_original)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
