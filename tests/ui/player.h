// A world with an interface, and a player who works it. Each of the player's deeds ends with a frame.
#pragma once

#include "gfx/fixture.h"

#include <tecs/input.h>
#include <tecs/ui.h>

// The window is 1280 by 720 and draws nothing, so a unit of the default theme is one of the window.
int open_interface(void **state);
#define UI_TEST(name) cmocka_unit_test_setup_teardown(name, open_interface, close_world)

#define use_theme(...) use_theme_raw(TECS_OPTIONS_(tecs_ui_theme, __VA_ARGS__))
void use_theme_raw(const tecs_ui_theme *theme);
void resize(int width, int height, float density);
void show(void (*declare)(void)); // from now on, in each frame
void wait_frames(int count);

extern int swings; // how often the game has seen its action, which every control of a menu is bound to

// Notes where the latest node is, and whether it has the focus.
extern tecs_bounds boxes[16];
extern int focused; // -1 if none of the noted has it
void note(int number);
tecs_vec2 point_in(int number, float x, float y); // from (0, 0) at its top left to (1, 1)

void key_down(const char *key);
void key_up(const char *key);
void key(const char *key);
void chord(const char *modifier, const char *name);
void type(const char *text);
void pad(const char *button);
void stick(const char *axis, float value); // pushes it, and lets go
void drag(tecs_vec2 from, tecs_vec2 to, bool touch);
void click(tecs_vec2 at, bool touch);
void wheel(tecs_vec2 at, float notches);
