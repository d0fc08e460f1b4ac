// Reads the input as a recording, replays it into a world's input, and records that again, which must give the same.
#include "app/tape.h"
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

static void replay(tecs_tape *tape, tecs_world *world, tecs_recorder *again)
{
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
    }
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
    replay(&tape, world, &again);
    tecs_recorder_stop(&again);

    tecs_buffer copy = {0};
    REQUIRE(tecs_os_read_file(in_memory("again.rec"), &copy) && copy.size == tape.bytes.size &&
            !memcmp(copy.data, data, copy.size));
    tecs_buffer_free(&copy);
    tecs_world_destroy(world);
    tecs_tape_close(&tape);
    return 0;
}
