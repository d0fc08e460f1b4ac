// The window and its OpenGL context, or the headless picture that stands in for them.
#include "hosts/sdl/native.h"

#include <tecs/input.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

enum {
    MAX_WINDOW_SIDE = 16384 // SDL's own limit
};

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
    if (SDL_Init(SDL_INIT_VIDEO))
        return tecs_fail("cannot open a window: %s (`tecs run --headless` needs none)", SDL_GetError());

    // Without a display SDL falls back on a driver that shows nothing, and the game would seem to hang.
    const char *driver = SDL_GetCurrentVideoDriver();
    if (!SDL_getenv("SDL_VIDEODRIVER") && (!strcmp(driver, "offscreen") || !strcmp(driver, "dummy")))
        return tecs_fail("cannot open a window: there is no display (`tecs run --headless` needs none)");
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER))
        fprintf(stderr, "gamepads will not work: %s\n", SDL_GetError());
    return true;
}

static bool set_vsync(tecs_native *native, bool vsync)
{
    bool accepted = !SDL_GL_SetSwapInterval(vsync);
    native->vsync = SDL_GL_GetSwapInterval() != 0;
    return accepted || native->vsync == vsync;
}

// SDL wants the attributes of a context before its window is made.
static bool open_window(tecs_native *native, const tecs_window_config *config, int major, int minor)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, major);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minor);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG); // macOS has no other kind
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_ALLOW_HIGHDPI | (config->fixed_size ? 0 : SDL_WINDOW_RESIZABLE) |
                   (config->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    SDL_Window *earlier = native->window; // goes after the next has come, so that the driver stays loaded
    native->window = SDL_CreateWindow(config->title ? config->title : "Tecs", SDL_WINDOWPOS_CENTERED,
                                      SDL_WINDOWPOS_CENTERED, native->width, native->height, flags);
    if (earlier)
        SDL_DestroyWindow(earlier);
    if (!native->window)
        return tecs_fail("cannot open a window with OpenGL: %s", SDL_GetError());

    if (!(native->context = SDL_GL_CreateContext(native->window)))
        return tecs_fail("the game needs OpenGL 3.3 or later, which the graphics driver lacks: %s", SDL_GetError());
    set_vsync(native, !config->no_vsync);
    return true;
}

bool tecs_window_open(tecs_native *native, const tecs_window_config *config)
{
    native->width = native->wanted_width = config->width ? config->width : 1280;
    native->height = native->wanted_height = config->height ? config->height : 720;
    if (!check_size(native->width, native->height))
        return false;
    if (tecs_app_headless())
        return (native->headless = tecs_headless_open(native->width, native->height));
    return start_sdl() && (open_window(native, config, 4, 3) || open_window(native, config, 3, 3));
}

void tecs_window_close(tecs_native *native)
{
#ifdef __SANITIZE_ADDRESS__
    // In place of the check at exit: SDL unloads the drivers, and whatever they hold would then count as leaked.
    if (native->window)
        __lsan_do_leak_check();
#endif
    if (native->headless)
        tecs_headless_close(native->headless);
    if (native->context)
        SDL_GL_DeleteContext(native->context);
    if (native->window)
        SDL_DestroyWindow(native->window);
    SDL_Quit();
}

// ---- Each frame ----

static tecs_target measure(tecs_native *native, int *width, int *height)
{
    tecs_target target = {0};
    if (native->headless) {
        target = tecs_headless_target(native->headless);
        *width = target.width;
        *height = target.height;
    } else {
        *width = native->wanted_width; // in a replay, whatever becomes of the window
        *height = native->wanted_height;
        if (!tecs_app_replaying(native->app))
            SDL_GetWindowSize(native->window, width, height);
        SDL_GL_GetDrawableSize(native->window, &target.width, &target.height);
    }
    target.density = *width > 0 ? (float)target.width / (float)*width : 1;
    return target;
}

static void resize_headless(tecs_native *native)
{
    if (native->wanted_width == native->width && native->wanted_height == native->height)
        return;
    if (tecs_headless_resize(native->headless, native->wanted_width, native->wanted_height))
        return;
    tecs_report(native->world, "tecs_set_window_size: %s", tecs_error());
    native->wanted_width = native->width;
    native->wanted_height = native->height;
}

bool tecs_window_resize(tecs_native *native, int width, int height)
{
    if (!check_size(width, height))
        return false;
    native->wanted_width = width;
    native->wanted_height = height;
    if (native->window)
        SDL_SetWindowSize(native->window, width, height);
    return true;
}

void tecs_window_follow_size(tecs_native *native)
{
    if (native->headless)
        resize_headless(native);
    int width, height;
    tecs_target target = measure(native, &width, &height);
    bool resized = width != native->width || height != native->height;
    bool same = !resized && target.width == native->target.width && target.height == native->target.height;
    if (same || target.width < 1 || target.height < 1)
        return;
    native->width = width;
    native->height = height;
    native->target = target;
    tecs_gfx_set_target(native->world, &target);
    if (resized)
        tecs_app_feed(native->app, TECS(Resize, .width = width, .height = height));
}

bool tecs_window_waits(const tecs_native *native)
{
    return native->vsync && !(SDL_GetWindowFlags(native->window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN));
}

void tecs_window_present(const tecs_native *native)
{
    if (native->window)
        SDL_GL_SwapWindow(native->window);
}

// ---- What a game may ask for. Without a window, only the size has any effect. ----

tecs_window_info tecs_window(tecs_world *world)
{
    const tecs_native *native = tecs_native_of(world, __func__);
    if (!native)
        return (tecs_window_info){0};
    bool fullscreen = native->window && SDL_GetWindowFlags(native->window) & SDL_WINDOW_FULLSCREEN;
    return (tecs_window_info){.width = native->width,
                              .height = native->height,
                              .density = native->target.density,
                              .fullscreen = fullscreen,
                              .vsync = native->vsync,
                              .headless = !native->window};
}

bool tecs_set_window_size(tecs_world *world, int width, int height)
{
    tecs_native *native = tecs_native_of(world, __func__);
    if (!native)
        return false;
    // A replay has the resizing that came of this among its events.
    return (tecs_app_replaying(native->app) ? check_size(width, height) : tecs_window_resize(native, width, height)) ||
           tecs_report(world, "%s: %s", __func__, tecs_error());
}

bool tecs_set_fullscreen(tecs_world *world, bool fullscreen)
{
    const tecs_native *native = tecs_native_of(world, __func__);
    if (native && native->window &&
        SDL_SetWindowFullscreen(native->window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0))
        return tecs_report(world, "%s: %s", __func__, SDL_GetError());
    return native;
}

bool tecs_set_vsync(tecs_world *world, bool vsync)
{
    tecs_native *native = tecs_native_of(world, __func__);
    if (!native)
        return false;
    return (native->window ? set_vsync(native, vsync) : !vsync) || tecs_fail("%s: the driver refuses", __func__);
}

void tecs_set_window_title(tecs_world *world, const char *title)
{
    const tecs_native *native = tecs_native_of(world, __func__);
    if (native && native->window)
        SDL_SetWindowTitle(native->window, title);
}

void tecs_show_cursor(tecs_world *world, bool shown)
{
    const tecs_native *native = tecs_native_of(world, __func__);
    if (native && native->window)
        SDL_ShowCursor(shown ? SDL_ENABLE : SDL_DISABLE);
}
