// Joysticks come and go. Each gets the lowest free number, so a gamepad that is plugged in again is the same player.
#include "base/memory.h"
#include "hosts/sdl/host.h"
#include "input/names.h"

#include <math.h>
#include <tecs/input.h>

// Returns the joystick's number, or 0 if it is not open.
static int number_of(const tecs_sdl_host *host, SDL_JoystickID id)
{
    ARRAY_EACH (device, host->devices)
        if (device->joystick && SDL_JoystickInstanceID(device->joystick) == id)
            return (int)(device - host->devices.at) + 1;
    return 0;
}

static tecs_joystick *free_device(tecs_sdl_host *host)
{
    ARRAY_EACH (device, host->devices)
        if (!device->joystick)
            return device;
    return ARRAY_PUSH(host->devices, (tecs_joystick){0}) ? &host->devices.at[host->devices.count - 1] : NULL;
}

// A device that is gone again before it can be opened is never announced.
static void plug_in(tecs_sdl_host *host, int index)
{
    tecs_joystick *device = number_of(host, SDL_JoystickGetDeviceInstanceID(index)) ? NULL : free_device(host);
    if (!device)
        return;
    device->joystick = SDL_JoystickOpen(index);
    if (!device->joystick)
        return;
    device->gamepad = SDL_IsGameController(index) ? SDL_GameControllerOpen(index) : NULL;
    const char *name = SDL_JoystickName(device->joystick);
    tecs_sdl_feed(host, TECS(JoystickAdded, .joystick = (int)(device - host->devices.at) + 1, .name = name ? name : "",
                             .is_gamepad = device->gamepad != NULL));
}

static void close_device(tecs_joystick *device)
{
    if (device->gamepad)
        SDL_GameControllerClose(device->gamepad);
    if (device->joystick)
        SDL_JoystickClose(device->joystick);
    *device = (tecs_joystick){0};
}

static float axis_value(Sint16 value)
{
    return fmaxf((float)value / SDL_JOYSTICK_AXIS_MAX, -1);
}

// SDL counts gamepad buttons and axes in the order of their names, and has some later ones that LÖVE lacks.
static void feed_gamepad_button(const tecs_sdl_host *host, int number, const SDL_ControllerButtonEvent *event)
{
    if (event->button >= TECS_GAMEPAD_BUTTON_COUNT)
        return;
    const char *button = tecs_gamepad_button_names[event->button];
    tecs_sdl_feed(host, event->state == SDL_PRESSED ? TECS(GamepadPressed, .joystick = number, .button = button)
                                                    : TECS(GamepadReleased, .joystick = number, .button = button));
}

static void feed_control(const tecs_sdl_host *host, int number, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_JOYBUTTONDOWN:
        tecs_sdl_feed(host, TECS(JoystickPressed, .joystick = number, .button = event->jbutton.button + 1));
        break;
    case SDL_JOYBUTTONUP:
        tecs_sdl_feed(host, TECS(JoystickReleased, .joystick = number, .button = event->jbutton.button + 1));
        break;
    case SDL_JOYAXISMOTION:
        tecs_sdl_feed(host, TECS(JoystickAxis, .joystick = number, .axis = event->jaxis.axis + 1,
                                 .value = axis_value(event->jaxis.value)));
        break;
    case SDL_JOYHATMOTION:
        if (event->jhat.value < TECS_HAT_COUNT && tecs_hat_names[event->jhat.value])
            tecs_sdl_feed(host, TECS(JoystickHat, .joystick = number, .hat = event->jhat.hat + 1,
                                     .direction = tecs_hat_names[event->jhat.value]));
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        feed_gamepad_button(host, number, &event->cbutton);
        break;
    case SDL_CONTROLLERAXISMOTION:
        if (event->caxis.axis < TECS_GAMEPAD_AXIS_COUNT)
            tecs_sdl_feed(host,
                          TECS(GamepadAxis, .joystick = number, .axis = tecs_gamepad_axis_names[event->caxis.axis],
                               .value = axis_value(event->caxis.value)));
        break;
    default:
        break;
    }
}

void tecs_joysticks_handle(tecs_sdl_host *host, const SDL_Event *event)
{
    if (event->type == SDL_JOYDEVICEADDED) {
        plug_in(host, event->jdevice.which);
        return;
    }
    // Every event of a joystick or a gamepad has `which` in the same place.
    bool of_joystick = event->type >= SDL_JOYAXISMOTION && event->type <= SDL_CONTROLLERBUTTONUP;
    int number = of_joystick ? number_of(host, event->jdevice.which) : 0;
    if (number && event->type == SDL_JOYDEVICEREMOVED) {
        close_device(&host->devices.at[number - 1]);
        tecs_sdl_feed(host, TECS(JoystickRemoved, .joystick = number));
    } else if (number) {
        feed_control(host, number, event);
    }
}

void tecs_joysticks_close(tecs_sdl_host *host)
{
    ARRAY_EACH (device, host->devices)
        close_device(device);
    tecs_free(host->devices.at);
}
