// When the next frame is due, and how much time it stands for. It reads no clock itself.
#pragma once

#include <stdbool.h>

typedef struct tecs_pacer {
    double interval; // seconds between frames where there is no vsync
    double last;     // the time on the clock up to which frames have been given their dt
    bool started;
    int quick_frames;
    double doubted_until;
    double began;         // when the last frame began, or was due to
    double average_frame; // seconds between recent frames with vsync
} tecs_pacer;

typedef struct tecs_pace {
    double wait, dt; // seconds
} tecs_pace;

tecs_pace tecs_pacer_next(tecs_pacer *pacer, double now, bool vsync);
