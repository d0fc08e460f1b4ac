// Once Glimmer is in a cave, its frames compile no shader, and allocate only for what is new: the first spark, a
// larger crowd than before, a new letter, a corner of the cave that nothing has touched.
#include <setjmp.h>
#include <stdarg.h>

#include "base/hash.h"
#include "ecs/snapshot/digest.h"
#include "glimmer.h"
#include "support/allocations.h"
#include "support/opengl.h"

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// It changes with the game, and with any change to the ids, the order of rows or the arithmetic that the game meets.
// Those make players' recordings depart, so they need a line in the changelog.
#define GOLDEN_HASH 0x6b28819893bc09
#define HASHED_FRAMES 100

#ifdef __EMSCRIPTEN__
#define FRAMES_PER_ALLOCATION 15 // the libraries are static there, so their allocations count too
#else
#define FRAMES_PER_ALLOCATION 25
#endif

static struct {
    int frames, allocating, compiling;
    int quiet, longest_quiet; // frames in a row without an allocation
    tecs_world_stats world;
    uint64_t hash; // of the world, every HASHED_FRAMES
} played;

static int programs;
static PFNGLCREATEPROGRAMPROC create_program;

static GLuint count_program(void)
{
    programs++;
    return create_program();
}

// WebAssembly checks a function's type at each call, so these two, which the web uses, have their own.
static void skip_draw(GLenum mode, GLsizei count, GLenum type, const void *indices)
{
    (void)mode, (void)count, (void)type, (void)indices;
}

static void skip_clear(GLenum buffer, GLint index, const GLfloat *value)
{
    (void)buffer, (void)index, (void)value;
}

static void do_nothing(void)
{
}

// The engine does all its work, but the driver fills no pixels, which would take minutes without a GPU.
static void intercept_opengl(void)
{
    create_program = tecs_gl.CreateProgram;
    tecs_gl.CreateProgram = count_program;
    tecs_gl.DrawElements = skip_draw;
    tecs_gl.MultiDrawElementsIndirect = (PFNGLMULTIDRAWELEMENTSINDIRECTPROC)do_nothing;
    tecs_gl.DispatchCompute = (PFNGLDISPATCHCOMPUTEPROC)do_nothing;
    tecs_gl.ClearBufferfv = skip_clear;
}

static void watch(tecs_world *world, float dt)
{
    (void)dt;
    static size_t made;
    static int frames_in_cave;
    static uint32_t cave;
    frames_in_cave = cave == tecs_resource(world, Cave)->map.id ? frames_in_cave + 1 : 0;
    cave = tecs_resource(world, Cave)->map.id;
    if (frames_in_cave > 1 && strcmp(tecs_peek_state(world), "Play") == 0) {
        played.frames++;
        played.compiling += programs > 0;
        played.allocating += allocations_made() > made;
        played.quiet = allocations_made() > made ? 0 : played.quiet + 1;
        played.longest_quiet = played.quiet > played.longest_quiet ? played.quiet : played.longest_quiet;
    }
    played.world = tecs_stats(world);
    made = allocations_made();
    programs = 0;
}

static void add_hash(const char *name, uint64_t hash, void *sum)
{
    *(uint64_t *)sum += tecs_hash_word(tecs_hash_text(name) ^ hash);
}

static void hash_world(tecs_world *world, float dt)
{
    (void)dt;
    uint64_t sum = 0;
    if (tecs_time(world)->frames % HASHED_FRAMES == 0) {
        tecs_digest(world, 0, 1, add_hash, &sum);
        played.hash = tecs_hash_word(played.hash + sum);
    }
}

static void watched(tecs_world *world)
{
    intercept_opengl(); // the host has loaded the table by now
    game(world);
    tecs_add_system(world, .phase = TECS_LAST, .run = hash_world);
    tecs_add_system(world, .phase = TECS_LAST, .run = watch);
}

static void a_whole_game_is_played_without_a_hitch(void **state)
{
    (void)state;
    char folder[4096];
    assert_non_null(getcwd(folder, sizeof folder));
    setenv("XDG_DATA_HOME", folder, true);
    setenv("TECS_HEADLESS", "1", true);
    setenv("TECS_REPLAY", TECS_SOURCE_DIR "/tests/glimmer/win.rec", true);
    tecs_config config = {
        .game = watched, .root = TECS_SOURCE_DIR "/examples/glimmer", .window = {.width = 427, .height = 240}};
    assert_int_equal(tecs_main(&config, 0, NULL), 0);
    print_message("of %d frames, %d allocate and %d compile; %d in a row do neither\n", played.frames,
                  played.allocating, played.compiling, played.longest_quiet);
    assert_true(played.frames > 5000);
    assert_int_equal(played.hash, GOLDEN_HASH);
    assert_int_equal(played.compiling, 0);
    assert_in_range(played.allocating, 1, played.frames / FRAMES_PER_ALLOCATION);
    assert_true(played.longest_quiet >= 300);

    // Only the first spawn or move of each kind searches for its archetype.
    print_message("of %zu spawns, %zu are slow; %zu moves are\n", played.world.spawns, played.world.slow_spawns,
                  played.world.slow_moves);
    assert_true(played.world.spawns > 1000);
    assert_in_range(played.world.slow_spawns, 1, played.world.spawns / 20);
    assert_in_range(played.world.slow_moves, 1, 300);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_whole_game_is_played_without_a_hitch)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
