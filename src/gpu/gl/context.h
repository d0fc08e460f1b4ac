// An OpenGL context that needs no window, from whatever the platform has for that. Each platform has a context_*.c.
#pragma once

#include <stdbool.h>

typedef struct tecs_gl_context {
    void *display, *handle; // the platform's own; `handle` is NULL while there is no context
} tecs_gl_context;

// Makes a context, makes it current, and loads the table of functions. Close it even after a failure.
bool tecs_gl_context_open(tecs_gl_context *context);
void tecs_gl_context_close(tecs_gl_context *context);

bool tecs_gl_load_from_platform(void); // fills the table of functions, for a host that gives no loader
