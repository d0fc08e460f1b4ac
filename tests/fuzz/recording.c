// Reads the input as a recording, replays it into a world's input, and records that again, which must give the same.
#include "app/recording.h"
#include "app/checkpoints.h"
#include "app/save_folder.h"
#include "folder.h"
#include "fuzz.h"
#include "os/os.h"

#include <math.h>
#include <string.h>
#include <tecs/ecs.h>
#include <tecs/input.h>

static void ask(tecs_world *world, size_t size)
{
    float value = tecs_action_value(world, "go");
    REQUIRE(value >= 0 && value <= 1 && tecs_action_down(world, "go") == (value > 0.5F));
    REQUIRE(isfinite(tecs_mouse_x(world)) && fabsf(tecs_joystick_axis(world, TECS_ANY_JOYSTICK, 1)) <= 1);
    REQUIRE(strlen(tecs_joystick_hat(world, TECS_ANY_JOYSTICK, 1)) <= 2 && tecs_list_joysticks(world, NULL, 0) <= 256);
    REQUIRE(strlen(tecs_text_input(world)) < size && !tecs_stats(world).errors);
}

// What a recording carries can be unpacked, as far as the file system lets it, and deleted again.
static void unpack_saves(const tecs_tape *tape)
{
    char folder[256];
    snprintf(folder, sizeof folder, "%s", in_memory("saves"));
    tecs_save_folder_unpack(folder, tape->saves.data, tape->saves.size);
    REQUIRE(tecs_save_folder_unpack(folder, NULL, 0) && !rmdir(folder));
}

// Returns whether there were checkpoints.
static bool replay(tecs_tape *tape, tecs_world *world, tecs_recorder *again)
{
    tecs_checkpoints points = {0};
    bool has_checkpoints = false;
    for (uint64_t frame = 0; frame <= tape->frames; frame++) {
        if (frame) {
            tecs_input_begin_frame(world);
            REQUIRE(tecs_recorder_put_frame(again, tecs_tape_next_frame(tape)));
        }
        for (tecs_value event; (event = tecs_tape_next_event(tape)).type;) {
            tecs_input_feed(world, event);
            REQUIRE(tecs_recorder_put_event(again, event));
        }
        ask(world, tape->bytes.size);
        tecs_update(world, 0.01);
        char different[64];
        has_checkpoints |= tape->checkpoint.data != NULL;
        if (tape->checkpoint.data && tecs_checkpoint_compare(&points, world, tape->checkpoint.data,
                                                             tape->checkpoint.size, different, sizeof different))
            REQUIRE(strlen(different) < sizeof different);
    }
    tecs_checkpoints_free(&points);
    return has_checkpoints;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    write_input("run.rec", data, size);
    tecs_tape tape;
    if (!tecs_tape_open(&tape, in_memory("run.rec"))) {
        REQUIRE(strstr(tecs_error(), "run.rec: "));
        tecs_tape_close(&tape);
        return 0;
    }
    tecs_world *world = tecs_world_create();
    tecs_recorder again;
    REQUIRE(world && tecs_input_install(world) && tecs_recorder_start(&again, in_memory("again.rec"), tape.seed));
    REQUIRE(tecs_bind_action(world, "go", "key:a scancode:w mouse:1 gamepad:a axis:leftx- axis:triggerleft+"));
    bool has_blocks = replay(&tape, world, &again) || tape.saves.data;
    tecs_recorder_stop(&again);

    if (tape.saves.data)
        unpack_saves(&tape);

    tecs_tape copy; // it has today's signature, and no blocks
    REQUIRE(tecs_tape_open(&copy, in_memory("again.rec")) && copy.frames == tape.frames);
    REQUIRE(has_blocks ||
            (copy.bytes.size == tape.bytes.size && !memcmp(copy.bytes.data + 8, data + 8, copy.bytes.size - 8)));
    tecs_tape_close(&copy);
    tecs_world_destroy(world);
    tecs_tape_close(&tape);
    return 0;
}
