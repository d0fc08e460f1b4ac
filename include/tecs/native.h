// Running a C game: its main function and its window.
#pragma once

#include <tecs/app.h>

TECS_BEGIN_C

// Defines main, from the fields of tecs_config: TECS_MAIN(.game = game, .fps = 60, .render.virtual_height = 180);
#define TECS_MAIN(...)                                                         \
    int main(int argc, char **argv)                                            \
    {                                                                          \
        return tecs_main(TECS_OPTIONS_(tecs_config, __VA_ARGS__), argc, argv); \
    }                                                                          \
    struct tecs_config

// Opens the window, runs the game to its end, and returns its exit code.
int tecs_main(const tecs_config *config, int argc, char **argv);

const char *tecs_argument(tecs_world *world, int index); // of the command line, from 1; NULL past the last

// The path of a file in this game's folder for this user, such as ~/.local/share/IDENTITY/, which is made if need be.
// It is good until the next call. NULL on failure, or if `name` leads out of that folder.
const char *tecs_save_path(tecs_world *world, const char *name);
bool tecs_save_exists(tecs_world *world, const char *name); // whether that file is there, as "Continue" needs to know
bool tecs_make_save_folder(tecs_world *world,
                           const char *name); // such as "slots", unless it is there; its parent must be

typedef struct tecs_window_info {
    int width, height; // in the window's units, as the mouse's position is
    float density;     // pixels to a unit: above 1 on a high-DPI display
    bool fullscreen, vsync;
    bool headless; // there is no window, only a picture of that size
} tecs_window_info;

tecs_window_info tecs_window(tecs_world *world);

// A new size comes with a Resize event, at the start of a later frame.
bool tecs_set_window_size(tecs_world *world, int width, int height);
bool tecs_set_fullscreen(tecs_world *world, bool fullscreen); // at the desktop's resolution
bool tecs_set_vsync(tecs_world *world, bool vsync);           // false if the driver refuses
void tecs_set_window_title(tecs_world *world, const char *title);
void tecs_show_cursor(tecs_world *world, bool shown);

TECS_END_C
