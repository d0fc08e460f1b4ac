// The one way from the engine to standard error, or to the function that a game has put in its place.
#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <tecs/base.h>

static tecs_log_fn *hook;
static void *hook_user;

void tecs_set_log(tecs_log_fn *write, void *user)
{
    hook = write;
    hook_user = user;
}

// NOLINTBEGIN(clang-analyzer-valist.Uninitialized): it loses va_start when it reads a file for a second target
void tecs_log(const char *format, ...)
{
    char line[4096];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    // A compiler's complaints or a traceback may be longer. Without memory for them, the start is logged.
    char *whole = length >= (int)sizeof line ? tecs_malloc((size_t)length + 1) : NULL;
    if (whole) {
        va_start(arguments, format);
        vsnprintf(whole, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    if (hook)
        hook(whole ? whole : line, hook_user);
    else if (fprintf(stderr, "%s\n", whole ? whole : line) > 0)
        fflush(stderr); // which Windows buffers
    tecs_free(whole);
}
// NOLINTEND(clang-analyzer-valist.Uninitialized)
