// The state of the controls as bytes, which mean something only to the same program.
//
// They are the controls, what waits for the next fixed step, the joysticks, and the state of each action.
#include "input/input.h"

#include "base/span.h"

// The controls lie together in the state.
static const size_t start = offsetof(input_state, keys),
                    size = offsetof(input_state, frame) - offsetof(input_state, keys);

typedef struct saved_step {
    float wheel_x, wheel_y;
    uint32_t has_chosen;
} saved_step;

bool tecs_input_save(tecs_world *world, tecs_buffer *saved)
{
    const input_state *input = tecs_input_of(world, __func__);
    if (!input)
        return false;
    saved->size = 0;
    saved_step step = {input->step.wheel_x, input->step.wheel_y, input->step.has_chosen};
    tecs_span joysticks = {(const uint8_t *)input->joysticks.at, input->joysticks.count * sizeof(joystick_state)};
    bool ok = tecs_buffer_append(saved, (const char *)input + start, size) &&
              tecs_buffer_append(saved, &step, sizeof step) &&
              tecs_append_text(saved, input->step.text.size ? (const char *)input->step.text.data : "") &&
              tecs_append_part(saved, joysticks);
    ARRAY_EACH (action, input->actions)
        for (int player = 0; player <= TECS_MAX_PLAYERS; player++)
            ok = ok && tecs_buffer_append(saved, &action->players[player].button, 1);
    return ok;
}

static void put_at_rest(input_state *input)
{
    input_player players[TECS_MAX_PLAYERS + 1];
    memcpy(players, input->players, sizeof players);
    memset((char *)input + start, 0, size);
    memcpy(input->players, players, sizeof players); // at rest, players keep their gamepads
    ARRAY_EACH (joystick, input->joysticks)
        *joystick =
            (joystick_state){.number = joystick->number, .connected = joystick->connected, .style = joystick->style};
}

// The list of actions only grows, so each is where it was.
static bool load(input_state *input, tecs_span saved)
{
    saved_step step;
    tecs_span joysticks;
    const char *typed;
    if (!tecs_span_read(&saved, (char *)input + start, size) || !tecs_span_read(&saved, &step, sizeof step) ||
        !(typed = tecs_span_text(&saved)) || !tecs_span_part(&saved, &joysticks))
        return tecs_fail("these bytes are not those of tecs_input_save");
    input->step = (input_totals){step.wheel_x, step.wheel_y, input->step.text, step.has_chosen};
    uint32_t count = joysticks.left / sizeof(joystick_state);
    if (!tecs_input_append_text(&input->step.text, typed) || !ARRAY_RESERVE(input->joysticks, count))
        return false;
    for (input->joysticks.count = 0; input->joysticks.count < count;)
        tecs_span_read(&joysticks, &input->joysticks.at[input->joysticks.count++], sizeof(joystick_state));
    ARRAY_EACH (action, input->actions)
        for (int player = 0; player <= TECS_MAX_PLAYERS; player++)
            tecs_span_read(&saved, &action->players[player].button, 1);
    tecs_input_settle_actions(input);
    return true;
}

void tecs_input_restore(tecs_world *world, const tecs_buffer *saved)
{
    input_state *input = tecs_input_of(world, __func__);
    if (!input)
        return;
    put_at_rest(input);
    tecs_input_update_actions(input);
    tecs_input_skip_step(world);
    if (saved && !load(input, tecs_span_of(saved)))
        tecs_report_error(world, __func__);
}
