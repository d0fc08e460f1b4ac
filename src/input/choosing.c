// Waiting for the next control that a player presses, to rebind an action.
#include "input/input.h"

#include <tecs/ecs/event.h>
#include <tecs/ecs/system.h>

// Players may share the keyboard, so it serves whoever is listening.
void tecs_input_offer_control(input_state *input, joystick_state *joystick, input_control control)
{
    int player = input->listener;
    if (!input->is_listening || (joystick && player && input->players[player].joystick != joystick->number))
        return;
    tecs_control_format(control, input->chosen);
    tecs_input_consume(input, joystick, control);
    input->is_listening = false;
    input->chooser = player;
    input->frame.has_chosen = input->step.has_chosen = input->chosen_is_news = true;
}

void tecs_input_announce_choice(tecs_world *world, input_state *input)
{
    if (!input->chosen_is_news)
        return;
    input->chosen_is_news = false;
    tecs_emit(world, 0, TECS(ControlChosen, .player = input->chooser, .control = input->chosen));
}

bool tecs_listen_for_control(tecs_world *world, int player)
{
    input_state *input = tecs_input_to_change(world, __func__);
    if (!input || !tecs_input_check_player(world, player, TECS_ANY_PLAYER, __func__))
        return false;
    input->is_listening = true;
    input->listener = player;
    return true;
}

void tecs_stop_listening(tecs_world *world)
{
    input_state *input = tecs_input_to_change(world, __func__);
    if (input)
        input->is_listening = false;
}

bool tecs_listening_for_control(tecs_world *world)
{
    const input_state *input = tecs_input_of(world, __func__);
    return input && input->is_listening;
}

const char *tecs_chosen_control(tecs_world *world)
{
    const input_state *input = tecs_input_of(world, __func__);
    return input && (tecs_time(world)->in_fixed_step ? input->step : input->frame).has_chosen ? input->chosen : NULL;
}
