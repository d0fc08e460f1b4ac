// A virtual X display of 640 by 480 with a window manager, for the jobs that are started after it.
#pragma once

#include "command/session.h"

void open_screen(void);
unsigned long await_window(const char *title);                        // and gives it the keyboard
void close_window(unsigned long window);                              // as its button does
void await_pixel(unsigned long window, int x, int y, uint32_t color); // 0xRRGGBB
