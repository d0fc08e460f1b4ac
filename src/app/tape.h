// A recording of a run: its random seed, and then its frames' times and its input, in the order in which they came.
#pragma once

#include <stdio.h>
#include <tecs/ecs/type.h>

// ---- Recording. All is written at once, so the run that ends in a crash is kept too. ----

FILE *tecs_tape_create(const char *path, uint64_t seed);
bool tecs_tape_put_frame(FILE *tape, double dt);
bool tecs_tape_put_event(FILE *tape, tecs_value event); // one that input.h does not declare is left out

// ---- Replaying ----

typedef struct tecs_tape {
    tecs_buffer bytes;
    size_t at;
    uint64_t seed, frames;
    uint64_t event[8]; // the latest; its text points into `bytes`
} tecs_tape;

bool tecs_tape_open(tecs_tape *tape, const char *path); // checks all of it; free `bytes` either way
tecs_value tecs_tape_next_event(tecs_tape *tape);       // has no type if a frame comes next, or nothing
double tecs_tape_next_frame(tecs_tape *tape);           // skips the events before it; 0 at the end
