// Carries out what the game asks of the devices: text input, rumble, the cursor and the icon.
#include "hosts/sdl/host.h"

#include <tecs/input.h>

void tecs_sdl_open_devices(tecs_sdl_host *host)
{
    if (!host->window)
        return;
    SDL_StopTextInput(); // SDL starts with it on
    tecs_sdl_open_system(host);
    tecs_sdl_feed_layout(host);
}

// Starting again would drop what is being composed, so a new area alone must not do that.
static void set_text_input(const tecs_device_request *request)
{
    tecs_rect area = request->area;
    if (request->on && !SDL_IsTextInputActive())
        SDL_StartTextInput();
    if (request->on && area.height > 0)
        SDL_SetTextInputRect(&(SDL_Rect){area.x, area.y, area.width, area.height});
    if (!request->on)
        SDL_StopTextInput();
}

// A replay opens no joysticks, so it shakes none.
static void rumble(const tecs_sdl_host *host, const tecs_device_request *request)
{
    uint32_t index = (uint32_t)request->joystick - 1;
    if (index < host->devices.count && host->devices.at[index].joystick)
        SDL_JoystickRumble(host->devices.at[index].joystick, (Uint16)(request->low * UINT16_MAX),
                           (Uint16)(request->high * UINT16_MAX), (Uint32)(request->seconds * 1000 + 0.5F));
}

static SDL_Surface *surface_of(const tecs_device_request *request)
{
    tecs_rect area = request->area;
    return SDL_CreateRGBSurfaceWithFormatFrom((void *)request->pixels, area.width, area.height, 32, area.width * 4,
                                              SDL_PIXELFORMAT_RGBA32);
}

// The shapes are in SDL's order. A system that lacks a cursor keeps the one that it has.
static void set_cursor(tecs_sdl_host *host, const tecs_device_request *request)
{
    SDL_Surface *surface = request->pixels ? surface_of(request) : NULL;
    SDL_Cursor *cursor = surface ? SDL_CreateColorCursor(surface, request->area.x, request->area.y)
                                 : SDL_CreateSystemCursor((SDL_SystemCursor)request->shape);
    SDL_FreeSurface(surface);
    if (!cursor)
        return;
    SDL_SetCursor(cursor);
    SDL_FreeCursor(host->cursor);
    host->cursor = cursor;
}

static void set_icon(const tecs_sdl_host *host, const tecs_device_request *request)
{
    SDL_Surface *surface = surface_of(request);
    SDL_SetWindowIcon(host->window, surface);
    SDL_FreeSurface(surface);
}

void tecs_sdl_serve_requests(tecs_sdl_host *host)
{
    for (tecs_device_request request; host->window && tecs_input_next_request(host->world, &request);) {
        switch (request.kind) {
        case TECS_REQUEST_TEXT_INPUT:
            set_text_input(&request);
            break;
        case TECS_REQUEST_RUMBLE:
            rumble(host, &request);
            break;
        case TECS_REQUEST_CURSOR:
            set_cursor(host, &request);
            break;
        case TECS_REQUEST_ICON:
            set_icon(host, &request);
            break;
        }
    }
}
