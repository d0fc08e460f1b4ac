#pragma once

#include "os/os.h"

#include <tecs/tecs.h>

#define require(condition) ((condition) ? (void)0 : give_up(#condition))
_Noreturn void give_up(const char *condition);

typedef struct comparison {
    const char *name, *size, *limit_name;
    double (*ours)(void *user), (*limit)(void *user); // each gives the seconds of one round; there may be no limit
    void *user;
    int rounds;
    double scale; // from seconds to the case's unit
} comparison;

void compare(comparison sides); // in turn, and prints the best of each

void time_start(void);
int open_context_only(void); // the limit of that, as a process
void time_images(void);
void time_animation(void);
void time_recording(void);
