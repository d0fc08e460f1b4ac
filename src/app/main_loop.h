// The main loop of a C game. A host is three functions and holds no loop itself, so that a platform which owns the
// loop, as a browser does, needs only another tecs_run_host. In LÖVE, love.run calls the same three of tecs2d.loop.
#pragma once

#include <stdbool.h>

typedef struct tecs_host {
    bool (*init)(void *user);  // returns false, with nothing left open, after it has logged why
    bool (*frame)(void *user); // returns whether another frame is wanted
    int (*quit)(void *user);   // returns the exit code
    void *user;
} tecs_host;

int tecs_run_host(const tecs_host *host); // returns the exit code
