// Frame pacing, with and without vsync.
#include "app/pacer.h"

#include <math.h>

// A longer frame, as after a breakpoint or a sleeping laptop, counts as this long.
static const double longest_frame = 0.25;

// Some drivers claim vsync and then do not wait, as for a covered window. After a run of frames that are quicker than
// any display's, vsync is doubted for some seconds.
static bool trusts_vsync(tecs_pacer *pacer, double now)
{
    if (now < pacer->doubted_until)
        return false;
    pacer->quick_frames = now - pacer->last < 0.0018 ? pacer->quick_frames + 1 : 0;
    if (pacer->quick_frames == 8) {
        pacer->quick_frames = 0;
        pacer->doubted_until = now + 2;
    }
    return true;
}

tecs_pace tecs_pacer_next(tecs_pacer *pacer, double now, bool vsync)
{
    if (!pacer->started) {
        pacer->started = true;
        pacer->last = now;
        return (tecs_pace){0, pacer->interval};
    }
    // Counting from when a frame was due, not from when the sleep ended, keeps the rate exact and dt even.
    double interval = vsync && trusts_vsync(pacer, now) ? 0 : pacer->interval;
    double elapsed = fmax(now - pacer->last, interval);
    pacer->last += elapsed;
    return (tecs_pace){fmax(pacer->last - now, 0), fmin(elapsed, fmax(longest_frame, interval))};
}
