// Installing input, and forgetting edges when their frame or step is over.
#include "input/input.h"

#include "base/hash.h"
#include "base/memory.h"

#include <string.h>
#include <tecs/ecs/embed.h>
#include <tecs/ecs/order.h>
#include <tecs/ecs/system.h>

static const char attachment[] = "tecs.input";

input_state *tecs_input_of(tecs_world *world, const char *caller)
{
    input_state *input = tecs_attached(world, attachment);
    if (!input)
        tecs_report(world, "%s: the world has no input; see tecs_input_install", caller);
    return input;
}

input_state *tecs_input_to_change(tecs_world *world, const char *caller)
{
    return tecs_refuse_in_parallel(world, caller) ? NULL : tecs_input_of(world, caller);
}

joystick_state *tecs_input_joystick(const input_state *input, int number)
{
    ARRAY_EACH (joystick, input->joysticks)
        if (joystick->number == number)
            return joystick;
    return NULL;
}

int tecs_key_position(const input_state *input, const char *name)
{
    int position = name ? (int)tecs_index_find(&input->key_positions, tecs_hash_text(name)) - 1 : -1;
    return position >= 0 && !strcmp(tecs_key_names[position], name) ? position : -1;
}

// Eight at a time, since each frame and each step clears over a thousand.
static void clear_edges(uint8_t *buttons, size_t count, int edges)
{
    size_t i = 0;
    for (uint64_t eight; i + sizeof eight <= count; i += sizeof eight) {
        memcpy(&eight, buttons + i, sizeof eight);
        eight &= ~(UINT64_MAX / 0xff * (uint8_t)edges);
        memcpy(buttons + i, &eight, sizeof eight);
    }
    for (; i < count; i++)
        buttons[i] &= ~edges;
}

static void end_period(input_state *input, int edges, input_totals *totals)
{
    clear_edges(input->keys, sizeof input->keys, edges);
    clear_edges(input->scancodes, sizeof input->scancodes, edges);
    clear_edges(input->mouse_buttons, sizeof input->mouse_buttons, edges);
    ARRAY_EACH (joystick, input->joysticks) {
        clear_edges(joystick->gamepad_buttons, sizeof joystick->gamepad_buttons, edges);
        clear_edges(joystick->buttons, sizeof joystick->buttons, edges);
        clear_edges(joystick->axis_halves, sizeof joystick->axis_halves, edges);
    }
    ARRAY_EACH (action, input->actions)
        for (int player = 0; player <= TECS_MAX_PLAYERS; player++)
            action->players[player].button &= ~edges;
    totals->has_chosen = false;
    totals->wheel_x = totals->wheel_y = 0;
    totals->text.size = 0;
}

void tecs_input_skip_step(tecs_world *world)
{
    input_state *input = tecs_input_of(world, __func__);
    if (input)
        end_period(input, STEP_EDGES, &input->step);
}

void tecs_input_begin_frame(tecs_world *world)
{
    input_state *input = tecs_input_of(world, __func__);
    if (!input)
        return;
    end_period(input, FRAME_EDGES, &input->frame);
    if (!tecs_phase_enabled(world, TECS_FIXED_UPDATE_GROUP))
        end_period(input, STEP_EDGES, &input->step);
}

static void end_step(tecs_world *world, float dt)
{
    (void)dt;
    tecs_input_skip_step(world);
}

static void release(void *object)
{
    input_state *input = object;
    tecs_index_free(&input->key_positions);
    tecs_buffer_free(&input->frame.text);
    tecs_buffer_free(&input->step.text);
    tecs_free(input->joysticks.at);
    tecs_buffer_free(&input->bindings_text);
    tecs_buffer_free(&input->clipboard.text);
    ARRAY_EACH (label, input->labels)
        tecs_free(*label);
    tecs_free(input->labels.at);
    tecs_input_free_actions(input);
    tecs_input_free_requests(&input->requests);
    tecs_free(input);
}

static bool index_keys(input_state *input)
{
    for (uint32_t i = 0; i < TECS_KEY_COUNT; i++)
        if (tecs_key_names[i] && !tecs_index_add(&input->key_positions, tecs_hash_text(tecs_key_names[i]), i + 1))
            return false;
    return true;
}

bool tecs_input_install(tecs_world *world)
{
    if (tecs_attached(world, attachment))
        return true;
    input_state *input = tecs_calloc(1, sizeof *input);
    if (!input)
        return tecs_out_of_memory(__func__) || tecs_report_error(world, NULL);
    input->player_count = TECS_MAX_PLAYERS;
    bool indexed = index_keys(input) || tecs_report_error(world, __func__);
    if (!indexed || !tecs_attach(world, attachment, input, release)) {
        release(input);
        return false;
    }
    return tecs_add_system(world, .name = "input.end_step", .phase = TECS_FIXED_LAST, .order = TECS_ORDER_END_STEP,
                           .run = end_step);
}
