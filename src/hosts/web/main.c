// The tecs_main of a game in a browser. The browser owns the loop, so page/page.js calls the exported functions here.
#include "app/app.h"
#include "hosts/sdl/host.h"
#include "os/os.h"
#include "os/web/sleep.h"

#include <emscripten.h>
#include <tecs/ecs/system.h>

EMSCRIPTEN_KEEPALIVE bool tecs_web_open(void);         // returns false after it has logged why
EMSCRIPTEN_KEEPALIVE bool tecs_web_frame(bool urgent); // returns whether another frame is wanted
EMSCRIPTEN_KEEPALIVE void tecs_web_ask_to_quit(void);  // as the close button of a window does
EMSCRIPTEN_KEEPALIVE int tecs_web_close(void);         // returns the exit code
EMSCRIPTEN_KEEPALIVE void tecs_web_forget_gpu_objects(void);

// clang-format off
// SDL's sound calls these two, and does not say so. The page starts the sound itself.
EM_JS_DEPS(tecs_sdl_audio, "$dynCall");
EM_JS(void, autoResumeAudioContext, (void), {});

EM_JS(void, tecs_page_play, (const char *identity), { Module.page.play(UTF8ToString(identity)); });
EM_JS(void, tecs_page_keep_shape, (int width, int height), { Module.page.keepShape(width, height); });
EM_JS(void, tecs_page_fill, (void), { Module.page.fill(); });
EM_JS(bool, tecs_page_has_sound, (void), { return Module.page.hasSound(); });
// clang-format on

static struct {
    tecs_config config;
    int argc;
    char **argv;
    tecs_sdl_host sdl;
    int fitted_width, fitted_height; // the size that the game had asked for when the canvas was last fitted
} game;

// The page decides the size of a resizable game, whatever that asks for. Any other is scaled to fit in the page.
static void fit_canvas(void)
{
    const tecs_sdl_host *host = &game.sdl;
    if (!host->window || (host->wanted_width == game.fitted_width && host->wanted_height == game.fitted_height))
        return;
    game.fitted_width = host->wanted_width;
    game.fitted_height = host->wanted_height;
    if (game.config.window.fixed_size)
        tecs_page_keep_shape(host->wanted_width, host->wanted_height);
    else
        tecs_page_fill();
}

bool tecs_web_open(void)
{
    if (!tecs_sdl_open(&game.sdl, &game.config, game.argc, game.argv))
        return false;
    tecs_add_plugin(game.sdl.world, game.config.game);
    tecs_startup(game.sdl.world);
    fit_canvas();
    return true;
}

bool tecs_web_frame(bool urgent)
{
    tecs_sdl_host *host = &game.sdl;
    if (!urgent && tecs_os_is_asleep())
        return true;
    // Until the first click, the browser takes no samples. Sounds run their course meanwhile, and do not pile up.
    if (host->audio_device && !tecs_page_has_sound())
        tecs_audio_skip(host->audio, host->app->unscaled_dt);
    bool goes_on = tecs_sdl_frame(host);
    fit_canvas();
    return goes_on;
}

void tecs_web_ask_to_quit(void)
{
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
}

int tecs_web_close(void)
{
    tecs_shutdown(game.sdl.world);
    return tecs_sdl_close(&game.sdl);
}

void tecs_web_forget_gpu_objects(void)
{
    tecs_gfx_release(game.sdl.world, true);
}

// With nothing to show and no input, the page need not get its turn.
static int run_headless(void)
{
    if (!tecs_web_open())
        return 1;
    while (tecs_web_frame(false))
        continue;
    return tecs_web_close();
}

static bool find_identity(tecs_path *identity)
{
    tecs_path executable;
    return tecs_os_executable(executable.text, sizeof executable.text) &&
           tecs_sdl_identity(identity, game.config.identity, executable.text);
}

int tecs_main(const tecs_config *config, int argc, char **argv)
{
    game.config = *config;
    game.config.window.fixed_size |= getenv("TECS_REPLAY") != NULL; // a replay keeps the recorded size
    game.argc = argc;
    game.argv = argv;
    if (tecs_app_headless())
        return run_headless();

    tecs_path identity;
    if (!find_identity(&identity)) {
        tecs_log("%s", tecs_error());
        return 1;
    }
    tecs_page_play(identity.text);
    emscripten_exit_with_live_runtime(); // keeps main's stack, to which the configuration may point
}
