// The hooks for the allocator and the log, and the codes of errors. Each test runs in a process that has not allocated.
#include "child.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <tecs/tecs.h>

#define ASSETS TECS_SOURCE_DIR "/examples/glimmer/assets"

static void require(bool condition)
{
    if (!condition) {
        fprintf(stderr, "%s\n", tecs_error());
        abort();
    }
}

// ---- An allocator that tags its blocks ----

enum {
    TAG = 0x7ec5b10c
};

// It stands before each block, so libc would refuse the block, and a block from libc has no tag.
typedef struct header {
    _Alignas(64) uint64_t tag;
    size_t size;
} header;

// Shared with the parent, since the engine frees its last blocks as the process ends.
typedef struct counts {
    atomic_long made, live, foreign;
} counts;

static void *allocate(size_t size, size_t alignment, void *user)
{
    counts *count = user;
    void *block;
    if (alignment > _Alignof(header) || posix_memalign(&block, _Alignof(header), sizeof(header) + size))
        return NULL;
    *(header *)block = (header){TAG, size};
    count->made++;
    count->live++;
    return (header *)block + 1;
}

static bool is_tagged(const void *memory, counts *count)
{
    bool tagged = (uintptr_t)memory % _Alignof(header) == 0 && ((const header *)memory)[-1].tag == TAG;
    count->foreign += !tagged;
    return tagged;
}

static void release(void *memory, void *user)
{
    counts *count = user;
    if (!is_tagged(memory, count))
        return;
    header *block = (header *)memory - 1;
    block->tag = 0;
    count->live--;
    free(block);
}

static void *reallocate(void *memory, size_t size, void *user)
{
    void *moved = is_tagged(memory, user) ? allocate(size, 1, user) : NULL;
    if (moved) {
        size_t old_size = ((header *)memory)[-1].size;
        memcpy(moved, memory, old_size < size ? old_size : size);
        release(memory, user);
    }
    return moved;
}

// ---- A game that uses a little of everything ----

static void play(tecs_world *world, float dt)
{
    (void)dt;
    static int frame;
    if (++frame == 2) {
        static const uint8_t pixel[4] = {1, 2, 3, 255};
        tecs_image dot = tecs_image_upload(world, .name = "dot", .pixels = pixel, .width = 1, .height = 1);
        require(dot.id && tecs_spawn(world, TECS(Transform2D), TECS(Sprite, .image = dot)));
        require(tecs_raycast(world, 40, 40, 40, 4000, NULL));
        require(tecs_sound_play(world, tecs_sound_load(world, "sounds/coin.wav")));
        require(tecs_music_play(world, "sounds/mine.ogg"));
    } else if (frame == 4) {
        require(tecs_save_file(world, "hooks.save", NULL));
    } else if (frame == 6) {
        require(tecs_restore_file(world, "hooks.save"));
    } else if (frame == 8) {
        tecs_quit(world, tecs_stats(world).errors ? 1 : 0);
    }
}

static void game(tecs_world *world)
{
    // Types that come after main has begun make the registry grow, which was first filled before it.
    for (int i = 0; i < 500; i++) {
        char name[16];
        snprintf(name, sizeof name, "Late%d", i);
        require(tecs_type_register(&(tecs_type){.name = name}));
    }
    require(tecs_spawn(world, TECS(Tilemap, .map = tecs_tiled_load(world, "mine.tmx"), .collision = true)));
    require(tecs_spawn(world, TECS(Transform2D), TECS(Text, .text = "Tagged")));
    Sprite hero = tecs_sheet_sprite(tecs_sheet_load(world, "hero.json"), 0);
    require(hero.image.id && tecs_spawn(world, TECS(Transform2D), TECS_FROM(Sprite, &hero)));
    require(tecs_add_system(world, .name = "play", .phase = TECS_UPDATE, .run = play));
}

static int play_on_tagged_blocks(const void *count)
{
    require(tecs_set_allocator(&(tecs_allocator){allocate, reallocate, release, (void *)count}));
    setenv("TECS_HEADLESS", "1", 1);
    exit(tecs_main(&(tecs_config){.game = game, .root = ASSETS, .window = {.width = 64, .height = 64}}, 0, NULL));
}

static void every_block_goes_back_to_its_allocator(void **state)
{
    (void)state;
    counts *count = mmap(NULL, sizeof *count, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    assert_ptr_not_equal(count, MAP_FAILED);
    assert_int_equal(in_child(play_on_tagged_blocks, count), 0);
    assert_true(count->made > 1000);
    assert_int_equal(count->foreign, 0);
    assert_int_equal(count->live, 0);
    munmap(count, sizeof *count);
}

static int set_allocator_late(const void *unused)
{
    (void)unused;
    tecs_buffer buffer = {0};
    require(tecs_buffer_append(&buffer, "x", 1));
    bool set = tecs_set_allocator(&(tecs_allocator){allocate, reallocate, release, &(counts){0}});
    fputs(tecs_error(), stderr);
    tecs_buffer_free(&buffer);
    return set;
}

static void a_late_allocator_is_refused(void **state)
{
    (void)state;
    assert_int_equal(in_child(set_allocator_late, NULL), 0);
    assert_said("has allocated memory already");
}

// ---- The log, and codes ----

static void keep_message(const char *message, void *kept)
{
    require(tecs_buffer_append(kept, message, strlen(message) + 1));
}

static int log_to_a_hook(const void *unused)
{
    (void)unused;
    tecs_buffer kept = {0};
    tecs_set_log(keep_message, &kept);
    tecs_report(tecs_world_create(), "hooked %d", 1);
    require(kept.size && !strcmp((const char *)kept.data, "tecs: hooked 1"));
    kept.size = 0;
    tecs_log("%9999s", "long");
    require(kept.size == 10000);
    tecs_set_log(NULL, NULL);
    tecs_log("printed");
    return 0;
}

static void the_log_can_be_replaced(void **state)
{
    (void)state;
    assert_int_equal(in_child(log_to_a_hook, NULL), 0);
    assert_did_not_say("hooked");
    assert_said("printed\n");
}

static void keep_code(tecs_world *world, const char *message, void *code)
{
    (void)world, (void)message;
    *(tecs_error_kind *)code = tecs_error_code();
    tecs_fail("the handler's own failure");
}

static bool run_out(size_t first, size_t end, void *unused)
{
    (void)end, (void)unused;
    return first != 5 || tecs_out_of_memory("part 5");
}

static int fail_in_many_ways(const void *unused)
{
    (void)unused;
    tecs_error_kind handled = TECS_ERROR_NONE;
    tecs_world *world = tecs_world_create();
    tecs_on_error(world, keep_code, &handled);
    require(tecs_set_root(world, ASSETS));

    require(!tecs_tiled_load(world, "nowhere.tmx").id && handled == TECS_ERROR_NOT_FOUND);
    require(tecs_error_code() == TECS_ERROR_NOT_FOUND);
    require(!tecs_image_load(world, "hero.json").id && handled == TECS_ERROR_INVALID);
    require(!tecs_image_load(world, "out of memory.png").id && handled == TECS_ERROR_NOT_FOUND);

    require(!tecs_parallel(8, 1, run_out, NULL) && !tecs_wrap_error("level %d", 2) &&
            !tecs_report_error(world, "load"));
    require(handled == TECS_ERROR_OUT_OF_MEMORY && !strcmp(tecs_error(), "load: level 2: part 5: out of memory"));
    return 0;
}

static void codes_outlast_added_context(void **state)
{
    (void)state;
    assert_int_equal(in_child(fail_in_many_ways, NULL), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_block_goes_back_to_its_allocator),
        cmocka_unit_test(a_late_allocator_is_refused),
        cmocka_unit_test(the_log_can_be_replaced),
        cmocka_unit_test(codes_outlast_added_context),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
