#include "command/screen.h"

#include "os/os.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <stdlib.h>

void open_screen(void)
{
    char name[32];
    job *server =
        start("printf 'display :'; exec Xvfb -displayfd 1 -screen 0 640x480x24 -nolisten tcp -noreset 2>/dev/null");
    snprintf(name, sizeof name, ":%s", await(server, "display :"));
    setenv("DISPLAY", name, 1);
    await(start("HOME=$PWD exec openbox --sm-disable --startup 'echo managing'"), "managing");
}

unsigned long await_window(const char *title)
{
    // A search fails if some window goes meanwhile, as those do that SDL opens to try the driver.
    const char *found = run("until xdotool search --onlyvisible --name '^%s$' 2>/dev/null; do sleep 0.1; done", title);
    unsigned long window = strtoul(found, NULL, 10);
    run("xdotool windowactivate --sync %lu", window);
    return window;
}

void close_window(unsigned long window)
{
    Display *display = XOpenDisplay(NULL);
    assert_non_null(display);
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = window,
                                .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
                                .format = 32,
                                .data.l = {(long)XInternAtom(display, "WM_DELETE_WINDOW", False)}}};
    assert_true(XSendEvent(display, window, False, NoEventMask, &event));
    XCloseDisplay(display);
}

static int ignore_error(Display *display, XErrorEvent *error)
{
    (void)display, (void)error; // as for a pixel that the window has not yet grown to hold
    return 0;
}

void await_pixel(unsigned long window, int x, int y, uint32_t color)
{
    Display *display = XOpenDisplay(NULL);
    assert_non_null(display);
    XSetErrorHandler(ignore_error);
    uint32_t seen = ~color;
    for (double deadline = tecs_os_seconds() + 60; seen != color && tecs_os_seconds() < deadline; tecs_os_sleep(0.02)) {
        XImage *image = XGetImage(display, window, x, y, 1, 1, AllPlanes, ZPixmap);
        if (image) {
            seen = XGetPixel(image, 0, 0) & 0xffffff;
            XDestroyImage(image);
        }
    }
    XCloseDisplay(display);
    if (seen != color)
        show_jobs();
    assert_int_equal(seen, color);
}
