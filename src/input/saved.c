// The state of the controls as bytes, which mean something only to the same world.
#include "input/input.h"

#include "base/assert.h"

#include <string.h>

// The controls lie together in the state, and the joysticks follow them.
static const size_t start = offsetof(input_state, keys),
                    size = offsetof(input_state, frame) - offsetof(input_state, keys);

bool tecs_input_save(tecs_world *world, tecs_buffer *saved)
{
    const input_state *input = tecs_input_of(world, __func__);
    saved->size = 0;
    return input && tecs_buffer_append(saved, (const char *)input + start, size) &&
           tecs_buffer_append(saved, input->joysticks.at, input->joysticks.count * sizeof(joystick_state));
}

void tecs_input_restore(tecs_world *world, const tecs_buffer *saved)
{
    input_state *input = tecs_input_of(world, __func__);
    if (!input)
        return;
    ASSERT(!saved || (saved->size >= size && saved->size - size <= input->joysticks.count * sizeof(joystick_state)));
    input_player players[TECS_MAX_PLAYERS + 1];
    memcpy(players, input->players, sizeof players);
    memset((char *)input + start, 0, size);
    memcpy(input->players, players, sizeof players); // at rest, players keep their gamepads
    ARRAY_EACH (joystick, input->joysticks)
        *joystick =
            (joystick_state){.number = joystick->number, .connected = joystick->connected, .style = joystick->style};
    if (saved)
        memcpy((char *)input + start, saved->data, size);
    if (saved && saved->size > size) // the list of joysticks only grows
        memcpy(input->joysticks.at, saved->data + size, saved->size - size);
    tecs_input_update_actions(input);
    tecs_input_skip_step(world);
}
