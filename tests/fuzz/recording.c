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
static void unpack_saves(const tecs_recording *recording)
{
    char folder[256];
    snprintf(folder, sizeof folder, "%s", in_memory("saves"));
    tecs_save_folder_unpack(folder, recording->saves.data, recording->saves.size);
    REQUIRE(tecs_save_folder_unpack(folder, NULL, 0) && !rmdir(folder));
}

// Returns whether there were checkpoints.
static bool replay(tecs_recording *recording, tecs_world *world, tecs_recorder *again)
{
    tecs_checkpoints points = {0};
    bool has_checkpoints = false;
    for (uint64_t frame = 0; frame <= recording->frames; frame++) {
        if (frame) {
            tecs_input_begin_frame(world);
            REQUIRE(tecs_recorder_put_frame(again, tecs_recording_next_frame(recording)));
        }
        for (tecs_value event; (event = tecs_recording_next_event(recording)).type;) {
            tecs_input_feed(world, event);
            REQUIRE(tecs_recorder_put_event(again, event));
        }
        ask(world, recording->bytes.size);
        tecs_update(world, 0.01);
        char different[64];
        has_checkpoints |= recording->checkpoint.data != NULL;
        if (recording->checkpoint.data &&
            tecs_checkpoint_compare(&points, world, recording->checkpoint.data, recording->checkpoint.size, different,
                                    sizeof different))
            REQUIRE(strlen(different) < sizeof different);
    }
    tecs_checkpoints_free(&points);
    return has_checkpoints;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    write_input("run.rec", data, size);
    tecs_recording recording;
    if (!tecs_recording_open(&recording, in_memory("run.rec"))) {
        REQUIRE(strstr(tecs_error(), "run.rec: "));
        tecs_recording_close(&recording);
        return 0;
    }
    tecs_world *world = tecs_world_create();
    tecs_recorder again;
    REQUIRE(world && tecs_input_install(world) && tecs_recorder_start(&again, in_memory("again.rec"), recording.seed));
    REQUIRE(tecs_bind_action(world, "go", "key:a scancode:w mouse:1 gamepad:a axis:leftx- axis:triggerleft+"));
    bool has_blocks = replay(&recording, world, &again) || recording.saves.data;
    tecs_recorder_stop(&again);

    if (recording.saves.data)
        unpack_saves(&recording);

    tecs_recording copy; // it has today's signature, and no blocks
    REQUIRE(tecs_recording_open(&copy, in_memory("again.rec")) && copy.frames == recording.frames);
    REQUIRE(has_blocks ||
            (copy.bytes.size == recording.bytes.size && !memcmp(copy.bytes.data + 8, data + 8, copy.bytes.size - 8)));
    tecs_recording_close(&copy);
    tecs_world_destroy(world);
    tecs_recording_close(&recording);
    return 0;
}
