// Milliseconds of a whole process that draws the example game's first frame, against one that only clears a picture.
#include "bench.h"
#include "gpu/gl/functions.h"

#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <tecs/gfx/host.h>

extern char **environ;

int open_context_only(void)
{
    tecs_headless *headless = tecs_headless_open(1280, 720);
    require(headless);
    tecs_gl.ClearBufferfv(GL_COLOR, 0, (float[]){0, 0, 0, 0});
    tecs_gl.Finish();
    tecs_headless_close(headless);
    return 0;
}

static double run(char *program, char *argument)
{
    double started = tecs_os_seconds();
    pid_t child;
    int status;
    require(!posix_spawn(&child, program, NULL, NULL, (char *[]){program, argument, NULL}, environ));
    require(waitpid(child, &status, 0) == child && !status);
    return tecs_os_seconds() - started;
}

static double run_game(void *unused)
{
    (void)unused;
    setenv("TECS_HEADLESS", "1", true);
    setenv("TECS_FRAMES", "1", true);
    return run(GAME, NULL);
}

static double run_context(void *unused)
{
    (void)unused;
    return run("/proc/self/exe", "--context");
}

void time_start(void)
{
    compare((comparison){"app.start", "1", "context", run_game, run_context, NULL, 8, 1e3});
}
