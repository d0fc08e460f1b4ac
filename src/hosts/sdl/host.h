// The SDL host: a window or a headless picture, the devices, and the app that they serve.
#pragma once

#include "app/parts.h"
#include "audio/audio.h"
#include "base/array.h"
#include "files/path.h"

#include <SDL.h>
#include <stdlib.h>
#include <string.h>
#include <tecs/gfx/host.h>
#include <tecs/native.h>

typedef struct tecs_joystick {
    SDL_Joystick *joystick; // NULL while this number is free
    SDL_GameController *gamepad;
} tecs_joystick;

// Where the dev host steps into a frame. Each function gets `user`.
typedef struct tecs_frame_hooks {
    bool (*guard)(void *user, void (*step)(void *host)); // runs a step of the frame; returns false if that faulted
    bool (*before_frame)(void *user);                    // returns false to end the game without the rest of the frame
    bool (*after_input)(void *user);                     // likewise
    void (*draw_paused)(void *user);                     // in place of the systems, if they may not run or have faulted

    // The timeline's.
    bool (*next_event)(void *user, tecs_value *event); // that the frame is to begin with
    bool (*takes_event)(void *user, tecs_value event); // a device's, which the game then does not get
    const char *(*save_folder)(void *user);            // the one to use in place of the host's; empty after tecs_fail

    void *user;
} tecs_frame_hooks;

typedef struct tecs_sdl_host {
    tecs_app *app;
    tecs_world *world;
    int argc;
    char **argv;
    tecs_path identity, save_path;
    tecs_path save_folder; // empty until the game first asks for a path in it
    bool is_replay;
    tecs_path executable; // as it was at the start, since a build may replace the file

    SDL_Window *window;
    SDL_GLContext context;
    tecs_headless *headless;
    int wanted_width, wanted_height; // as last asked for
    int width, height;               // as the game was last told
    tecs_target target;
    bool vsync, hidden;

    ARRAY(tecs_joystick) devices; // joystick n is at n - 1
    SDL_Cursor *cursor;           // NULL while it is the default one

    tecs_audio *audio;              // the world's
    SDL_AudioDeviceID audio_device; // 0 while there is none
    bool may_open_audio;            // a device is to be opened when the game next plays something

    tecs_frame_hooks hooks; // {0} in a shipped game
    double dt;              // of this frame
    tecs_app_status status; // after the latest frame
} tecs_sdl_host;

// host.c
bool tecs_sdl_open(tecs_sdl_host *host, const tecs_config *config, int argc, char **argv); // logs a failure
void tecs_sdl_save(tecs_sdl_host *host);                                                   // for a restart
int tecs_sdl_close(tecs_sdl_host *host);                                                   // gives the exit code
tecs_sdl_host *tecs_sdl_of(tecs_world *world, const char *caller); // NULL, after a report, if it has no such host

// The name of the save folder, which is the same on every platform. `given` is the configuration's, or NULL.
bool tecs_sdl_identity(tecs_path *identity, const char *given, const char *executable);

// frame.c
bool tecs_sdl_frame(tecs_sdl_host *host);         // returns whether another frame is wanted
double tecs_sdl_begin_frame(tecs_sdl_host *host); // its first step: waits, takes the input, and returns dt

// audio_device.c
bool tecs_sdl_audio_install(tecs_sdl_host *host, const tecs_config *config);
void tecs_sdl_audio_unplugged(tecs_sdl_host *host, SDL_AudioDeviceID device); // tries another, if that was in use
void tecs_sdl_audio_close(tecs_sdl_host *host);

// window.c
bool tecs_window_open(tecs_sdl_host *host, const tecs_window_config *config);
bool tecs_window_resize(tecs_sdl_host *host, int width, int height);
void tecs_window_update_size(tecs_sdl_host *host); // tells the renderer and the game if the size has changed
bool tecs_window_waits(const tecs_sdl_host *host); // whether presenting waits for the display
void tecs_window_present(const tecs_sdl_host *host);
void tecs_window_close(tecs_sdl_host *host);

// events.c
void tecs_sdl_feed(const tecs_sdl_host *host, tecs_value event); // what a device has said
void tecs_sdl_poll(tecs_sdl_host *host);
void tecs_sdl_replay(tecs_sdl_host *host); // feeds the recorded events that are due

// saves.c
bool tecs_sdl_find_replay_folder(tecs_path *path, const tecs_path *identity); // false after tecs_fail

// requests.c
void tecs_sdl_open_devices(tecs_sdl_host *host);
void tecs_sdl_serve_requests(tecs_sdl_host *host); // does what the game has asked of the devices

// system.c, or that of the web host
void tecs_sdl_open_system(const tecs_sdl_host *host);
int32_t tecs_sdl_character_at(SDL_Scancode scancode); // what the layout has there, or 0 if that is not known

// joysticks.c
void tecs_joysticks_handle(tecs_sdl_host *host, const SDL_Event *event);
void tecs_joysticks_close(tecs_sdl_host *host);

// keys.c: LÖVE's names
void tecs_sdl_feed_layout(const tecs_sdl_host *host);
const char *tecs_keycode_name(SDL_Keycode key);
const char *tecs_scancode_name(SDL_Scancode scancode);
