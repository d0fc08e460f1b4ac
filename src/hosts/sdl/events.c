// SDL's events, turned into those of input.h.
#include "hosts/sdl/host.h"
#include "os/os.h"

#include <tecs/input.h>

void tecs_sdl_feed(const tecs_sdl_host *host, tecs_value event)
{
    if (!host->hooks.takes_event || !host->hooks.takes_event(host->hooks.user, event))
        tecs_app_feed(host->app, event);
}

static void feed_key(const tecs_sdl_host *host, const SDL_KeyboardEvent *event)
{
    const char *key = tecs_keycode_name(event->keysym.sym), *scancode = tecs_scancode_name(event->keysym.scancode);
    key = tecs_input_key_name(host->world, key, scancode);
    if (event->state == SDL_PRESSED)
        tecs_sdl_feed(host, TECS(KeyPressed, .key = key, .scancode = scancode, .is_repeat = event->repeat));
    else
        tecs_sdl_feed(host, TECS(KeyReleased, .key = key, .scancode = scancode));
}

static void feed_click(const tecs_sdl_host *host, const SDL_MouseButtonEvent *event)
{
    int button = event->button == SDL_BUTTON_RIGHT    ? TECS_MOUSE_RIGHT
                 : event->button == SDL_BUTTON_MIDDLE ? TECS_MOUSE_MIDDLE
                                                      : event->button;
    MousePressed click = {(float)event->x, (float)event->y, button, event->which == SDL_TOUCH_MOUSEID, event->clicks};
    const tecs_type *type = event->state == SDL_PRESSED ? TECS_TYPE(MousePressed) : TECS_TYPE(MouseReleased);
    tecs_sdl_feed(host, (tecs_value){.type = type, .data = &click});
}

static void feed_motion(const tecs_sdl_host *host, const SDL_MouseMotionEvent *event)
{
    tecs_sdl_feed(host, TECS(MouseMoved, .x = event->x, .y = event->y, .dx = event->xrel, .dy = event->yrel,
                             .is_touch = event->which == SDL_TOUCH_MOUSEID));
}

static void feed_touch(const tecs_sdl_host *host, const SDL_TouchFingerEvent *event)
{
    float width = (float)host->width, height = (float)host->height;
    TouchMoved touch = {event->fingerId,   event->x * width,   event->y * height,
                        event->dx * width, event->dy * height, event->pressure};
    const tecs_type *type = event->type == SDL_FINGERDOWN ? TECS_TYPE(TouchPressed)
                            : event->type == SDL_FINGERUP ? TECS_TYPE(TouchReleased)
                                                          : TECS_TYPE(TouchMoved);
    tecs_sdl_feed(host, (tecs_value){.type = type, .data = &touch});
}

static void feed_drop(const tecs_sdl_host *host, const char *path)
{
    tecs_sdl_feed(host,
                  tecs_os_is_folder(path) ? TECS(DirectoryDropped, .path = path) : TECS(FileDropped, .path = path));
}

// Some systems hide a window that is minimised, and others do not; and one that was maximised is "restored" too.
static void feed_visibility(tecs_sdl_host *host, bool visible)
{
    if (visible == host->hidden)
        tecs_sdl_feed(host, TECS(Visible, .visible = visible));
    host->hidden = !visible;
}

static void feed_window(tecs_sdl_host *host, SDL_WindowEventID change)
{
    if (change == SDL_WINDOWEVENT_FOCUS_GAINED || change == SDL_WINDOWEVENT_FOCUS_LOST)
        tecs_sdl_feed(host, TECS(Focus, .focus = change == SDL_WINDOWEVENT_FOCUS_GAINED));
    else if (change == SDL_WINDOWEVENT_ENTER || change == SDL_WINDOWEVENT_LEAVE)
        tecs_sdl_feed(host, TECS(MouseFocus, .focus = change == SDL_WINDOWEVENT_ENTER));
    else if (change == SDL_WINDOWEVENT_HIDDEN || change == SDL_WINDOWEVENT_MINIMIZED)
        feed_visibility(host, false);
    else if (change == SDL_WINDOWEVENT_SHOWN || change == SDL_WINDOWEVENT_RESTORED ||
             change == SDL_WINDOWEVENT_MAXIMIZED)
        feed_visibility(host, true);
}

static void feed(tecs_sdl_host *host, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_WINDOWEVENT:
        feed_window(host, event->window.event);
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        feed_key(host, &event->key);
        break;
    case SDL_KEYMAPCHANGED:
        tecs_sdl_feed_layout(host);
        break;
    case SDL_TEXTINPUT:
        tecs_sdl_feed(host, TECS(TextInput, .text = event->text.text));
        break;
    case SDL_TEXTEDITING:
        tecs_sdl_feed(
            host, TECS(TextEdited, .text = event->edit.text, .start = event->edit.start, .length = event->edit.length));
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        feed_click(host, &event->button);
        break;
    case SDL_MOUSEMOTION:
        feed_motion(host, &event->motion);
        break;
    case SDL_MOUSEWHEEL:
        tecs_sdl_feed(host, TECS(WheelMoved, .x = event->wheel.preciseX, .y = event->wheel.preciseY));
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERUP:
    case SDL_FINGERMOTION:
        feed_touch(host, &event->tfinger);
        break;
    case SDL_DROPFILE:
        feed_drop(host, event->drop.file);
        break;
    default:
        tecs_joysticks_handle(host, event);
    }
}

void tecs_sdl_replay(tecs_sdl_host *host)
{
    for (tecs_value event; tecs_app_next_replayed(host->app, &event);) {
        const Resize *resize = strcmp(event.type->name, "Resize") ? NULL : event.data;
        if (!resize)
            tecs_app_feed(host->app, event);
        else if (tecs_window_resize(host, resize->width, resize->height))
            tecs_window_update_size(host);
    }
}

void tecs_sdl_poll(tecs_sdl_host *host)
{
    for (tecs_value event; host->hooks.next_event && host->hooks.next_event(host->hooks.user, &event);)
        tecs_app_feed(host->app, event);
    for (SDL_Event event; host->window && SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT)
            tecs_quit(host->world, 0);
        else if (event.type == SDL_AUDIODEVICEREMOVED && !event.adevice.iscapture)
            tecs_sdl_audio_unplugged(host, event.adevice.which);
        else if (!host->is_replay)
            feed(host, &event);
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT)
            SDL_free(event.drop.file);
    }
    tecs_sdl_replay(host);
    tecs_window_update_size(host);
}
