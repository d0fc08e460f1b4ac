// SDL's keycodes and scancodes under LÖVE's names.
#include "hosts/sdl/host.h"
#include "input/names.h"

const char *tecs_scancode_name(SDL_Scancode scancode)
{
    const char *name = (unsigned)scancode < TECS_KEY_APP_SEARCH ? tecs_key_names[scancode] : NULL;
    return name ? name : tecs_key_names[SDL_SCANCODE_UNKNOWN];
}

static const char *character_name(SDL_Keycode key)
{
    switch (key) {
    case SDLK_RETURN:
        return "return";
    case SDLK_ESCAPE:
        return "escape";
    case SDLK_BACKSPACE:
        return "backspace";
    case SDLK_TAB:
        return "tab";
    case SDLK_SPACE:
        return "space";
    case SDLK_DELETE:
        return "delete";
    default: {
        int position = key < 128 ? tecs_name_position(tecs_key_names, TECS_KEY_COUNT, (char[]){(char)key, 0}) : -1;
        return tecs_key_names[position < 0 ? SDL_SCANCODE_UNKNOWN : position];
    }
    }
}

// A keycode is either a character or a scancode with SDLK_SCANCODE_MASK set.
const char *tecs_keycode_name(SDL_Keycode key)
{
    if (!(key & SDLK_SCANCODE_MASK))
        return character_name(key);
    if (key >= SDLK_AC_SEARCH && key <= SDLK_AC_BOOKMARKS)
        return tecs_key_names[TECS_KEY_APP_SEARCH + key - SDLK_AC_SEARCH];
    return tecs_scancode_name(key & ~SDLK_SCANCODE_MASK);
}

void tecs_sdl_feed_layout(const tecs_sdl_host *host)
{
    int32_t characters[TECS_LAYOUT_SIZE];
    for (int scancode = 0; scancode < TECS_LAYOUT_SIZE; scancode++)
        characters[scancode] = tecs_sdl_character_at(scancode);
    tecs_app_feed_layout(host->app, characters);
}
