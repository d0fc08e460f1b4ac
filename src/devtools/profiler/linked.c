// Starts the profiler in a C game that it has been linked into.
#include "devtools/profiler/profiler.h"
#include "os/os.h"

#include <signal.h>

static volatile sig_atomic_t caught;

static void remember(int signal)
{
    caught = signal;
}

// A second signal ends a game that hangs.
static void catch_unless_handled(int signal)
{
    struct sigaction action;
    if (!sigaction(signal, NULL, &action) && action.sa_handler == SIG_DFL)
        sigaction(signal, &(struct sigaction){.sa_handler = remember, .sa_flags = SA_RESETHAND | SA_RESTART}, NULL);
}

// Ctrl-C would end a C game at once, so it is put off until the next frame, when the profile can be written.
static void trace(tecs_trace_mark mark, const char *name)
{
    if (mark == TECS_TRACE_FRAME && caught) {
        tecs_profiler_finish();
        raise(caught);
    }
    tecs_profiler_mark(mark, name);
}

__attribute__((constructor)) static void start(void)
{
    const char *path = tecs_os_getenv("TECS_PROFILE");
    if (path && *path) {
        tecs_profiler_start(path);
        tecs_tracer = trace;
        catch_unless_handled(SIGINT);
        catch_unless_handled(SIGTERM);
    }
}
