// Systems that run on all cores.
#include "base/hash.h"
#include "os/jobs.h"
#include "support.h"

#include <tecs/ecs/embed.h>

TECS_COMPONENT(Aim, (tecs_entity, target), (uint32_t, seed));
TECS_COMPONENT(Shot, (tecs_entity, owner));
TECS_COMPONENT(Stunned, (int, frames), TECS_SPARSE);
TECS_COMPONENT(Unheard, (int, value));
TECS_EVENT(Hit, (tecs_entity, victim), (tecs_string, weapon));

static tecs_query *everyone;
static uint64_t generator;

static uint32_t roll(tecs_world *in, uint32_t sides)
{
    return tecs_hash_word(++*tecs_random_state(in, &generator)) % sides;
}

// Each unit reads the position of another, which some other job is writing.
static void fight(tecs_rows *rows)
{
    Position *at = tecs_column_mut(rows, Position);
    for (int i = 0; i < rows->count; i++) {
        tecs_entity self = rows->entities[i];
        Aim *aim = tecs_get_mut(rows->world, self, Aim);
        const Position *there = tecs_get(rows->world, aim->target, Position);
        at[i].x = there ? (at[i].x + there->x) / 2 + 1 : 0;
        char name[32];
        snprintf(name, sizeof name, "unit %u", aim->seed++);
        switch (roll(rows->world, 40)) {
        case 0:
            aim->target = tecs_spawn(rows->world, TECS(Position, .x = at[i].x), TECS(Health), TECS(Name, .value = name),
                                     TECS(Aim, .target = self, .seed = aim->seed * 7));
            tecs_set(rows->world, aim->target, TECS(Shot, .owner = self));
            break;
        case 1:
            tecs_despawn(rows->world, aim->target);
            break;
        case 2:
            tecs_set(rows->world, aim->target, TECS(Stunned, .frames = (int)aim->seed));
            break;
        case 3:
            tecs_set(rows->world, self, TECS(Enemy));
            break;
        case 4:
            tecs_remove(rows->world, aim->target, Enemy);
            break;
        case 5:
            tecs_emit(rows->world, 0, TECS(Hit, .victim = aim->target, .weapon = name));
            break;
        default:
            at[i].y += tecs_has(rows->world, aim->target, Stunned) + tecs_has(rows->world, self, Unheard);
        }
    }
}

static void take_hit(tecs_world *in, const void *event, void *user)
{
    (void)user;
    const Hit *hit = event;
    Health *health = tecs_get_mut(in, hit->victim, Health);
    if (health)
        health->points -= (int)strlen(hit->weapon);
    tecs_spawn(in, TECS(TTL, .remaining = 0.05F));
}

static void wake(tecs_rows *rows)
{
    Stunned *stunned = tecs_column_mut(rows, Stunned);
    for (int i = 0; i < rows->count; i++)
        if (--stunned[i].frames % 4 == 0)
            tecs_remove(rows->world, rows->entities[i], Stunned);
}

static void add_battle(void)
{
    tecs_observe(world, 0, Hit, .call = take_hit);
    tecs_add_system(world, .phase = TECS_UPDATE, .each = fight, .include = TECS_TYPES(Position, Aim), .parallel = true);
    tecs_add_system(world, .phase = TECS_UPDATE, .each = wake, .include = TECS_TYPES(Stunned), .parallel = true);
}

static void play(int frames, tecs_buffer *snapshot)
{
    while (frames--)
        tecs_update(world, 1.0 / 60);
    assert_true(tecs_save(world, snapshot, NULL));
}

static void start_battle(int threads, uint32_t units)
{
    reopen_world();
    tecs_jobs_set_threads(threads);
    generator = 1;
    add_battle();
    tecs_entity last = 0;
    for (uint32_t i = 0; i < units; i++)
        last = tecs_spawn(world, TECS(Position, .x = (float)i), TECS(Health), TECS(Aim, .target = last, .seed = i));
}

static void assert_same(const tecs_buffer *a, const tecs_buffer *b)
{
    assert_int_equal(a->size, b->size);
    assert_memory_equal(a->data, b->data, a->size);
}

TEST(the_world_comes_out_the_same_on_any_number_of_threads)
{
    tecs_buffer alone = {0}, together = {0};
    for (uint32_t units = 20; units <= 20000; units *= 1000) {
        start_battle(1, units);
        play(20, &alone);
        assert_true(tecs_stats(world).spawns > units + units / 10);
        for (int threads = 2; threads <= 7; threads += 5) {
            start_battle(threads, units);
            play(20, &together);
            assert_same(&alone, &together);
        }
    }
    tecs_buffer_free(&alone);
    tecs_buffer_free(&together);
}

TEST(a_restored_world_goes_on_alike)
{
    tecs_buffer halfway = {0}, original = {0}, restored = {0};
    start_battle(3, 1000);
    play(10, &halfway);
    uint64_t saved_generator = generator;
    play(10, &original);

    start_battle(2, 0);
    assert_true(tecs_restore(world, halfway.data, halfway.size));
    generator = saved_generator;
    play(10, &restored);
    assert_same(&original, &restored);
    tecs_buffer_free(&halfway);
    tecs_buffer_free(&original);
    tecs_buffer_free(&restored);
}

static void count_others_and_shoot(tecs_rows *rows)
{
    Position *at = tecs_column_mut(rows, Position);
    Aim *aim = tecs_column_mut(rows, Aim);
    for (int i = 0; i < rows->count; i++) {
        tecs_each (others, everyone)
            for (int j = 0; j < others->count; j++)
                at[i].x += tecs_column(others, Position)[j].x;
        aim[i].target = tecs_spawn(rows->world, TECS(Shot, .owner = rows->entities[i]));
    }
}

TEST(reads_show_the_world_as_it_was_and_ids_come_true)
{
    tecs_entity units[200];
    tecs_jobs_set_threads(4);
    tecs_spawn_batch(world, 200, units, TECS(Position, .x = 1), TECS(Aim));
    for (int i = 0; i < 200; i += 4)
        tecs_despawn(world, units[i]);
    everyone = tecs_query_create(world, .include = TECS_TYPES(Position));
    tecs_query *moved = tecs_query_create(world, .include = TECS_TYPES(Position), .changed = TECS_TYPES(Position));
    tecs_query_forget_changes(moved);
    tecs_add_system(world, .phase = TECS_UPDATE, .each = count_others_and_shoot, .include = TECS_TYPES(Position, Aim),
                    .parallel = true);
    tecs_update(world, 0);

    int visited = 0;
    tecs_each (rows, moved) {
        for (int i = 0; i < rows->count; i++, visited++) {
            assert_near(tecs_column(rows, Position)[i].x, 151);
            assert_int_equal(tecs_get(world, tecs_column(rows, Aim)[i].target, Shot)->owner, rows->entities[i]);
        }
    }
    assert_int_equal(visited, 150);
    assert_int_equal(tecs_stats(world).entities, 300);
}

static void misbehave(tecs_rows *rows)
{
    const tecs_entity *victim = rows->user;
    switch (tecs_get(rows->world, *victim, Health)->points) {
    case 0:
        tecs_get_mut(rows->world, *victim, Health)->points = 99;
        break;
    case 1:
        tecs_query_create(rows->world, .include = TECS_TYPES(Health));
        break;
    case 2:
        tecs_each (others, everyone)
            tecs_column_mut(others, Health)->points = 99;
        break;
    case 3:
        tecs_set_resource(rows->world, TECS(Unheard));
        break;
    default:
        tecs_update(rows->world, 0);
    }
}

TEST(misuse_is_named_once_and_changes_nothing)
{
    static const char *const complaints[] = {
        "rogue: tecs_get_mut: a parallel system can write only the columns of its own rows",
        "rogue: tecs_query_create: a parallel system cannot call this",
        "rogue: tecs_column_mut: a parallel system can write only its own rows of Health",
        "rogue: tecs_set_resource: a parallel system cannot", "rogue: tecs_update: a parallel system cannot"};
    tecs_jobs_set_threads(4);
    tecs_entity victim = tecs_spawn(world, TECS(Health));
    everyone = tecs_query_create(world, .include = TECS_TYPES(Health));
    tecs_spawn_batch(world, 500, NULL, TECS(Position));
    tecs_add_system(world, .name = "rogue", .phase = TECS_UPDATE, .each = misbehave, .include = TECS_TYPES(Position),
                    .user = &victim, .parallel = true);
    for (int kind = 0; kind < 5; kind++) {
        tecs_set(world, victim, TECS(Health, .points = kind));
        tecs_update(world, 0);
        assert_reported(complaints[kind]);
        assert_int_equal(tecs_get(world, victim, Health)->points, kind);
    }
    assert_refused(tecs_add_system(world, .phase = TECS_UPDATE, .run = note_user, .parallel = true),
                   "goes with `each`");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(the_world_comes_out_the_same_on_any_number_of_threads),
        CASE(a_restored_world_goes_on_alike),
        CASE(reads_show_the_world_as_it_was_and_ids_come_true),
        CASE(misuse_is_named_once_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
