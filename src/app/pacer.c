// Frame pacing, with and without vsync.
#include "app/pacer.h"

#include <math.h>

// A longer frame, as after a breakpoint or a sleeping laptop, counts as this long.
static const double longest_frame = 0.25;

static const double quickest_display = 0.0008; // seconds; a frame of a 1000 Hz display is longer
static const double most_jitter = 0.002;       // seconds by which the game's time may differ from the clock's
static const double rate_tolerance = 0.02;     // the share by which a display's rate may be off and count as in step
static const double averaged_frames = 32;

// Some drivers claim vsync and then do not wait, as for a covered window. After a run of frames that are quicker than
// any display's, vsync is doubted for some seconds.
static bool trusts_vsync(tecs_pacer *pacer, double now)
{
    if (now < pacer->doubted_until)
        return false;
    pacer->quick_frames = now - pacer->began < quickest_display ? pacer->quick_frames + 1 : 0;
    if (pacer->quick_frames == 8) {
        pacer->quick_frames = 0;
        pacer->doubted_until = now + 2;
    }
    return true;
}

// The whole multiple of the interval, or the whole fraction of it, that is nearest to `seconds`.
static double nearest_in_step(double seconds, double interval)
{
    return seconds > interval ? interval * round(seconds / interval) : interval / round(interval / seconds);
}

// A display's frames are even, but the program wakes a little late for each. Passed on as dt, that jitter would give
// some frames no fixed step and others two. So on a display that keeps in step with the interval, dt is exact. The
// difference from the clock is carried over, and is paid in one frame once it is more than jitter can explain.
static double even_dt(const tecs_pacer *pacer, double owed)
{
    double even = nearest_in_step(pacer->average_frame, pacer->interval);
    bool in_step = fabs(pacer->average_frame - even) < even * rate_tolerance;
    return in_step && fabs(owed - even) < fmin(most_jitter, even / 2) ? even : fmax(owed, 0);
}

tecs_pace tecs_pacer_next(tecs_pacer *pacer, double now, bool vsync)
{
    if (!pacer->started) {
        pacer->started = true;
        pacer->last = pacer->began = now;
        pacer->average_frame = pacer->interval;
        return (tecs_pace){0, pacer->interval};
    }
    double owed = now - pacer->last, frame = now - pacer->began;
    tecs_pace pace = {0};
    if (vsync && trusts_vsync(pacer, now)) {
        pacer->average_frame += (fmin(frame, longest_frame) - pacer->average_frame) / averaged_frames;
        double elapsed = even_dt(pacer, owed);
        pacer->last += elapsed;
        pace.dt = fmin(elapsed, longest_frame);
    } else {
        // Counting from when a frame was due, not from when the sleep ended, keeps the rate exact and dt even.
        double elapsed = fmax(owed, pacer->interval);
        pacer->last += elapsed;
        pace = (tecs_pace){fmax(pacer->last - now, 0), fmin(elapsed, fmax(longest_frame, pacer->interval))};
    }
    pacer->began = now + pace.wait;
    return pace;
}
