// The clipboard and the keyboard's layout on a desktop, where SDL knows both. A browser has ../web/system.c instead.
#include "hosts/sdl/host.h"

void tecs_sdl_open_system(const tecs_sdl_host *host)
{
    tecs_app_use_clipboard(host->app, SDL_GetClipboardText, SDL_SetClipboardText, SDL_free);
}

int32_t tecs_sdl_character_at(SDL_Scancode scancode)
{
    return SDL_GetKeyFromScancode(scancode);
}
