// Which gamepad is whose, and which device each player used last.
#include "input/input.h"

#include <tecs/ecs/event.h>

bool tecs_input_check_player(tecs_world *world, int player, int least, const char *caller)
{
    return (player >= least && player <= TECS_MAX_PLAYERS) ||
           tecs_report(world, "%s: player %d is not between 1 and %d", caller, player, TECS_MAX_PLAYERS);
}

// Returns 0 if no player has that joystick. With TECS_ANY_JOYSTICK, this finds the first player who waits for one.
static int player_with(const input_state *input, int joystick)
{
    for (int player = 1; player <= input->player_count; player++)
        if (input->players[player].joystick == joystick)
            return player;
    return 0;
}

static void give(input_state *input, int player, int joystick)
{
    input->players[player].joystick = joystick;
    input->players[player].last_used = joystick > 0 ? joystick : 0;
}

// ---- Following the devices ----

void tecs_input_join(input_state *input, joystick_state *joystick)
{
    if (player_with(input, joystick->number))
        return;
    int former = joystick->former_player;
    bool is_missed = former && former <= input->player_count && input->players[former].joystick == TECS_ANY_JOYSTICK;
    int player = is_missed ? former : player_with(input, TECS_ANY_JOYSTICK);
    if (player)
        give(input, player, joystick->number);
}

void tecs_input_leave(input_state *input, joystick_state *joystick)
{
    int player = player_with(input, joystick->number);
    if (player) {
        joystick->former_player = player;
        give(input, player, TECS_ANY_JOYSTICK);
    }
    if (input->players[TECS_ANY_PLAYER].last_used == joystick->number)
        input->players[TECS_ANY_PLAYER].last_used = 0;
}

// The keyboard and the mouse count as player 1's.
void tecs_input_note_press(input_state *input, const joystick_state *joystick)
{
    int device = joystick ? joystick->number : 0;
    input->players[TECS_ANY_PLAYER].last_used = device;
    input->players[joystick ? player_with(input, device) : 1].last_used = device;
}

// An observer may assign gamepads itself, so each event is noted as sent before it is.
void tecs_input_announce_players(tecs_world *world, input_state *input)
{
    for (int player = 1; player <= TECS_MAX_PLAYERS; player++) {
        input_player *each = &input->players[player];
        int former = each->announced;
        if (former && former != each->joystick) {
            each->announced = 0;
            tecs_emit(world, 0, TECS(GamepadUnassigned, .player = player, .joystick = former));
        }
    }
    for (int player = 1; player <= TECS_MAX_PLAYERS; player++) {
        input_player *each = &input->players[player];
        if (!each->announced && each->joystick > 0) {
            each->announced = each->joystick;
            tecs_emit(world, 0, TECS(GamepadAssigned, .player = player, .joystick = each->joystick));
        }
    }
}

// ---- What a game may ask for ----

bool tecs_set_player_count(tecs_world *world, int count)
{
    input_state *input = tecs_input_to_change(world, __func__);
    if (!input)
        return false;
    if (count < 1 || count > TECS_MAX_PLAYERS)
        return tecs_report(world, "%s: the count must be between 1 and %d, not %d", __func__, TECS_MAX_PLAYERS, count);
    input->player_count = count;
    for (int player = count + 1; player <= TECS_MAX_PLAYERS; player++)
        give(input, player, TECS_ANY_JOYSTICK);
    tecs_input_settle_actions(input);
    tecs_input_announce_players(world, input);
    return true;
}

bool tecs_assign_gamepad(tecs_world *world, int player, int joystick)
{
    input_state *input = tecs_input_to_change(world, __func__);
    if (!input)
        return false;
    if (player < 1 || player > input->player_count)
        return tecs_report(world, "%s: player %d is not between 1 and %d", __func__, player, input->player_count);
    if (joystick != TECS_NO_JOYSTICK && joystick != TECS_ANY_JOYSTICK) {
        const joystick_state *state = tecs_input_joystick(input, joystick);
        if (!state || !state->connected)
            return tecs_report(world, "%s: joystick %d is not connected", __func__, joystick);
        int owner = player_with(input, joystick);
        if (owner)
            give(input, owner, TECS_ANY_JOYSTICK);
    }
    give(input, player, joystick);
    tecs_input_settle_actions(input);
    tecs_input_announce_players(world, input);
    return true;
}

int tecs_player_gamepad(tecs_world *world, int player)
{
    const input_state *input = tecs_input_of(world, __func__);
    bool has_one = input && tecs_input_check_player(world, player, 1, __func__) && input->players[player].joystick > 0;
    return has_one ? input->players[player].joystick : TECS_NO_JOYSTICK;
}

bool tecs_player_uses_gamepad(tecs_world *world, int player)
{
    const input_state *input = tecs_input_of(world, __func__);
    return input && tecs_input_check_player(world, player, TECS_ANY_PLAYER, __func__) &&
           input->players[player].last_used;
}
