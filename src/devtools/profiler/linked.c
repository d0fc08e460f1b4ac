// Starts the profiler in a C game that it has been linked into, and has it write its file when a signal ends the game.
#include "base/array.h"
#include "devtools/profiler/profiler.h"
#include "os/os.h"

#include <signal.h>

static volatile sig_atomic_t interruption;

static void finish_and_die(int number)
{
    signal(number, SIG_DFL);
    tecs_profiler_finish();
    raise(number);
}

// Ctrl-C waits for the end of the frame. A second one also ends a game that hangs.
static void on_signal(int number)
{
    if (!interruption && (number == SIGINT || number == SIGTERM))
        interruption = number;
    else
        finish_and_die(number);
}

static void trace(tecs_trace_mark mark, const char *name)
{
    if (mark == TECS_TRACE_FRAME && interruption)
        finish_and_die(interruption);
    tecs_profiler_mark(mark, name);
}

static void catch_unless_handled(int number)
{
    struct sigaction action;
    if (!sigaction(number, NULL, &action) && action.sa_handler == SIG_DFL)
        sigaction(number, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, NULL);
}

__attribute__((constructor)) static void start(void)
{
    static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    const char *path = tecs_os_getenv("TECS_PROFILE");
    if (!path || !*path)
        return;
    tecs_profiler_start(path);
    tecs_tracer = trace;
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
        catch_unless_handled(ending_signals[i]);
}
