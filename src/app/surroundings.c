// What a snapshot leaves alone, and yet decides how the next frame runs. The timeline of `tecs dev` keeps it beside
// each snapshot, and so do the recordings that it saves.
//
// The bytes are the struct below, and then the names of the disabled phases.
#include "app/app.h"
#include "ecs/schedule/phase.h"
#include "input/input.h"
#include "os/rand.h"

#include <math.h>

typedef struct surroundings {
    double time_scale, freeze_left, unscaled_time;
    tecs_rand_state rand;
    int32_t joysticks[TECS_MAX_PLAYERS + 1], last_used[TECS_MAX_PLAYERS + 1]; // by player
} surroundings;

bool tecs_app_save_surroundings(const tecs_app *app, tecs_buffer *out)
{
    const input_state *input = tecs_input_of(app->world, __func__);
    surroundings saved = {.time_scale = app->time_scale,
                          .freeze_left = app->freeze_left,
                          .unscaled_time = tecs_time(app->world)->unscaled_time};
    tecs_os_save_rand(&saved.rand);
    for (int player = 0; player <= TECS_MAX_PLAYERS; player++) {
        saved.joysticks[player] = input->players[player].joystick;
        saved.last_used[player] = input->players[player].last_used;
    }
    bool ok = tecs_buffer_append(out, &saved, sizeof saved);
    for (tecs_phase phase = TECS_STARTUP_GROUP; ok && tecs_phase_name(app->world, phase); phase++)
        ok = tecs_phase_enabled(app->world, phase) || tecs_append_text(out, tecs_phase_name(app->world, phase));
    return ok;
}

static bool is_amount(double number)
{
    return isfinite(number) && number >= 0;
}

static bool is_listed(tecs_span names, const char *wanted)
{
    for (const char *name; (name = tecs_span_text(&names));)
        if (!strcmp(name, wanted))
            return true;
    return false;
}

static void load_players(input_state *input, const surroundings *saved)
{
    for (int player = 0; player <= TECS_MAX_PLAYERS; player++) {
        int joystick = saved->joysticks[player], last_used = saved->last_used[player];
        if (player != TECS_ANY_PLAYER && tecs_input_joystick(input, joystick))
            input->players[player].joystick = input->players[player].announced = joystick;
        input->players[player].last_used = tecs_input_joystick(input, last_used) ? last_used : 0;
    }
    tecs_input_settle_actions(input);
}

bool tecs_app_load_surroundings(tecs_app *app, tecs_span saved)
{
    tecs_world *world = app->world;
    surroundings found;
    if (!tecs_span_read(&saved, &found, sizeof found) || !is_amount(found.time_scale) ||
        !is_amount(found.freeze_left) || !is_amount(found.unscaled_time))
        return tecs_fail("its clock is damaged");
    app->time_scale = found.time_scale;
    app->freeze_left = found.freeze_left;
    world->schedule.timing.unscaled_time = found.unscaled_time;
    tecs_os_restore_rand(&found.rand);
    load_players(tecs_input_of(world, __func__), &found);
    for (tecs_phase phase = TECS_STARTUP_GROUP; tecs_phase_name(world, phase); phase++)
        tecs_phase_at(world, phase)->enabled = !is_listed(saved, tecs_phase_name(world, phase));
    return true;
}
