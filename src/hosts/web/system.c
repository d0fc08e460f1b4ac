// The clipboard and the keyboard's layout in a browser, where SDL knows neither.
#include "hosts/sdl/host.h"

#include <emscripten.h>

EMSCRIPTEN_KEEPALIVE void tecs_web_note_character(int scancode, int32_t character);

static int32_t characters[TECS_LAYOUT_SIZE]; // 0 where the browser has not told of one

// clang-format off
EM_JS_DEPS(tecs_web_system, "$stringToNewUTF8,$UTF8ToString");

// A page sees the clipboard only when the player pastes, and SDL would cancel the keys that do that.
EM_JS(void, tecs_page_follow_clipboard, (void), {
    Module.clipboard = "";
    addEventListener("keydown", event => {
        const isShortcut = (event.ctrlKey || event.metaKey) && event.keyCode == "V".charCodeAt(0);
        if (isShortcut || (event.shiftKey && event.key == "Insert"))
            event.preventDefault = () => {};
    }, true);
    addEventListener("paste", event => { Module.clipboard = event.clipboardData.getData("text/plain"); });
});

EM_JS(char *, tecs_page_get_clipboard, (void), { return stringToNewUTF8(Module.clipboard); });

// If the browser refuses, the game can still paste the text itself.
EM_JS(int, tecs_page_set_clipboard, (const char *text), {
    Module.clipboard = UTF8ToString(text);
    navigator.clipboard?.writeText(Module.clipboard).catch(() => {});
    return 0;
});

// Only some browsers tell the whole layout. In the others, each key is known from its first press.
EM_JS(void, tecs_page_follow_layout, (void), {
    const scancodes = { Minus: 45, Equal: 46, BracketLeft: 47, BracketRight: 48, Backslash: 49, Semicolon: 51,
                        Quote: 52, Backquote: 53, Comma: 54, Period: 55, Slash: 56, IntlBackslash: 100 };
    for (let letter = 0; letter < 26; letter++)
        scancodes["Key" + String.fromCharCode(65 + letter)] = 4 + letter;
    const note = (key, code) => {
        if (scancodes[code] && key.length == 1)
            _tecs_web_note_character(scancodes[code], key.toLowerCase().charCodeAt(0));
    };
    navigator.keyboard?.getLayoutMap().then(layout => layout.forEach(note), () => {});
    addEventListener("keydown", event => {
        if (!event.shiftKey && !event.altKey && !event.ctrlKey && !event.metaKey && !event.getModifierState("AltGraph"))
            note(event.key, event.code);
    }, true);
});
// clang-format on

void tecs_web_note_character(int scancode, int32_t character)
{
    if (characters[scancode] == character)
        return;
    characters[scancode] = character;
    SDL_PushEvent(&(SDL_Event){.type = SDL_KEYMAPCHANGED});
}

static char *get_clipboard(void)
{
    return tecs_page_get_clipboard();
}

static int set_clipboard(const char *text)
{
    return tecs_page_set_clipboard(text);
}

void tecs_sdl_open_system(const tecs_sdl_host *host)
{
    tecs_page_follow_clipboard();
    tecs_page_follow_layout();
    tecs_app_use_clipboard(host->app, get_clipboard, set_clipboard, free);
}

int32_t tecs_sdl_character_at(SDL_Scancode scancode)
{
    return characters[scancode];
}
