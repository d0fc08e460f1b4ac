// The window and its OpenGL context, or the headless picture that stands in for them.
#include "hosts/sdl/host.h"

#include <tecs/input.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

enum {
    MAX_WINDOW_SIDE = 16384 // SDL's own limit
};

#ifdef __EMSCRIPTEN__
static const bool is_webgl = true; // which SDL knows as OpenGL ES 3.0
#else
static const bool is_webgl = false;
#endif

static bool check_size(int width, int height)
{
    return (width >= 1 && height >= 1 && width <= MAX_WINDOW_SIDE && height <= MAX_WINDOW_SIDE) ||
           tecs_fail("a window's sides must be between 1 and %d, not %d by %d", MAX_WINDOW_SIDE, width, height);
}

// ---- Opening and closing ----

static bool start_sdl(void)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); // Ctrl-C ends even a game that hangs
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1"); // sizes are in points and the picture is sharp, as elsewhere
    if (SDL_Init(SDL_INIT_VIDEO))
        return tecs_fail("cannot open a window: %s (`tecs run --headless` needs none)", SDL_GetError());

    // Without a display SDL falls back on a driver that shows nothing, and the game would seem to hang.
    const char *driver = SDL_GetCurrentVideoDriver();
    if (!SDL_getenv("SDL_VIDEODRIVER") && (!strcmp(driver, "offscreen") || !strcmp(driver, "dummy")))
        return tecs_fail("cannot open a window: there is no display (`tecs run --headless` needs none)");
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER))
        tecs_log("gamepads will not work: %s", SDL_GetError());
    return true;
}

static bool set_vsync(tecs_sdl_host *host, bool vsync)
{
    bool accepted = !SDL_GL_SetSwapInterval(vsync);
    host->vsync = SDL_GL_GetSwapInterval() != 0;
    return accepted || host->vsync == vsync;
}

// SDL wants the attributes of a context before its window is made.
static bool open_window(tecs_sdl_host *host, const tecs_window_config *config, int major, int minor)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, major);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minor);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        is_webgl ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    if (!is_webgl)
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG); // macOS has no other kind
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_ALLOW_HIGHDPI | (config->fixed_size ? 0 : SDL_WINDOW_RESIZABLE) |
                   (config->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    SDL_Window *earlier = host->window; // destroyed after the new one is made, so that the driver stays loaded
    host->window = SDL_CreateWindow(config->title ? config->title : "Tecs", SDL_WINDOWPOS_CENTERED,
                                    SDL_WINDOWPOS_CENTERED, host->width, host->height, flags);
    if (earlier)
        SDL_DestroyWindow(earlier);
    if (!host->window)
        return tecs_fail("cannot open a window with OpenGL: %s", SDL_GetError());

    if (!(host->context = SDL_GL_CreateContext(host->window)))
        return tecs_fail("the game needs OpenGL 3.3 or later, which the graphics driver lacks: %s", SDL_GetError());
    set_vsync(host, !config->no_vsync);
    return tecs_gfx_load_opengl(SDL_GL_GetProcAddress);
}

bool tecs_window_open(tecs_sdl_host *host, const tecs_window_config *config)
{
    host->width = host->wanted_width = config->width ? config->width : 1280;
    host->height = host->wanted_height = config->height ? config->height : 720;
    if (!check_size(host->width, host->height))
        return false;
    if (tecs_app_headless())
        return (host->headless = tecs_headless_open(host->width, host->height));
    if (is_webgl)
        return start_sdl() && open_window(host, config, 3, 0);
    return start_sdl() && (open_window(host, config, 4, 3) || open_window(host, config, 3, 3));
}

void tecs_window_close(tecs_sdl_host *host)
{
#ifdef __SANITIZE_ADDRESS__
    // Check for leaks now and not at exit: SDL unloads the drivers, and whatever they hold would then count as leaked.
    if (host->window)
        __lsan_do_leak_check();
#endif
    if (host->headless)
        tecs_headless_close(host->headless);
    if (host->cursor)
        SDL_FreeCursor(host->cursor);
    if (host->context)
        SDL_GL_DeleteContext(host->context);
    if (host->window)
        SDL_DestroyWindow(host->window);
    SDL_Quit();
}

// ---- Each frame ----

static tecs_target measure(tecs_sdl_host *host, int *width, int *height)
{
    tecs_target target = {0};
    if (host->headless) {
        target = tecs_headless_target(host->headless);
        *width = target.width;
        *height = target.height;
    } else {
        *width = host->wanted_width; // a replay keeps the recorded size, whatever the window does
        *height = host->wanted_height;
        if (!tecs_app_replaying(host->app))
            SDL_GetWindowSize(host->window, width, height);
        SDL_GL_GetDrawableSize(host->window, &target.width, &target.height);
    }
    target.density = *width > 0 ? (float)target.width / (float)*width : 1;
    return target;
}

static void resize_headless(tecs_sdl_host *host)
{
    if (host->wanted_width == host->width && host->wanted_height == host->height)
        return;
    if (tecs_headless_resize(host->headless, host->wanted_width, host->wanted_height))
        return;
    tecs_report_error(host->world, "tecs_set_window_size");
    host->wanted_width = host->width;
    host->wanted_height = host->height;
}

bool tecs_window_resize(tecs_sdl_host *host, int width, int height)
{
    if (!check_size(width, height))
        return false;
    host->wanted_width = width;
    host->wanted_height = height;
    if (host->window)
        SDL_SetWindowSize(host->window, width, height);
    return true;
}

void tecs_window_update_size(tecs_sdl_host *host)
{
    if (host->headless)
        resize_headless(host);
    int width, height;
    tecs_target target = measure(host, &width, &height);
    bool resized = width != host->width || height != host->height;
    bool same = !resized && target.width == host->target.width && target.height == host->target.height;
    if (same || target.width < 1 || target.height < 1)
        return;
    host->width = width;
    host->height = height;
    host->target = target;
    tecs_gfx_set_target(host->world, &target);
    if (resized)
        tecs_app_feed(host->app, TECS(Resize, .width = width, .height = height));
}

bool tecs_window_waits(const tecs_sdl_host *host)
{
    return host->vsync && !(SDL_GetWindowFlags(host->window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN));
}

void tecs_window_present(const tecs_sdl_host *host)
{
    if (host->window)
        SDL_GL_SwapWindow(host->window);
}

// ---- What a game may ask for. Without a window, only the size has any effect. ----

tecs_window_info tecs_window(tecs_world *world)
{
    const tecs_sdl_host *host = tecs_sdl_of(world, __func__);
    if (!host)
        return (tecs_window_info){0};
    bool fullscreen = host->window && SDL_GetWindowFlags(host->window) & SDL_WINDOW_FULLSCREEN;
    return (tecs_window_info){.width = host->width,
                              .height = host->height,
                              .density = host->target.density,
                              .fullscreen = fullscreen,
                              .vsync = host->vsync,
                              .headless = !host->window};
}

bool tecs_set_window_size(tecs_world *world, int width, int height)
{
    tecs_sdl_host *host = tecs_sdl_of(world, __func__);
    if (!host)
        return false;
    // A replay ignores this, because its recording holds the Resize event that followed.
    return (tecs_app_replaying(host->app) ? check_size(width, height) : tecs_window_resize(host, width, height)) ||
           tecs_report_error(world, __func__);
}

bool tecs_set_fullscreen(tecs_world *world, bool fullscreen)
{
    const tecs_sdl_host *host = tecs_sdl_of(world, __func__);
    if (host && host->window && SDL_SetWindowFullscreen(host->window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0))
        return tecs_report(world, "%s: %s", __func__, SDL_GetError());
    return host;
}

bool tecs_set_vsync(tecs_world *world, bool vsync)
{
    tecs_sdl_host *host = tecs_sdl_of(world, __func__);
    if (!host)
        return false;
    return (host->window ? set_vsync(host, vsync) : !vsync) || tecs_fail("%s: the driver refuses", __func__);
}

void tecs_set_window_title(tecs_world *world, const char *title)
{
    const tecs_sdl_host *host = tecs_sdl_of(world, __func__);
    if (host && host->window)
        SDL_SetWindowTitle(host->window, title);
}

void tecs_show_cursor(tecs_world *world, bool shown)
{
    const tecs_sdl_host *host = tecs_sdl_of(world, __func__);
    if (host && host->window)
        SDL_ShowCursor(shown ? SDL_ENABLE : SDL_DISABLE);
}
