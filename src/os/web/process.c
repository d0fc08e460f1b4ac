// The clock, the heap, the environment and the program itself in a browser. Its files are Emscripten's, and POSIX.
#include "os/os.h"
#include "os/web/sleep.h"

#include <emscripten.h>
#include <emscripten/html5.h>
#include <stdlib.h>

static double wake_time;

// The page's own clock starts at zero and is coarse, so a seed taken from it alone would repeat from player to player.
double tecs_os_seconds(void)
{
    static double page_start;
    if (!page_start)
        page_start = emscripten_date_now() - emscripten_get_now();
    return (page_start + emscripten_get_now()) / 1000;
}

void tecs_os_sleep(double seconds)
{
    wake_time = tecs_os_seconds() + seconds;
}

bool tecs_os_is_asleep(void)
{
    return tecs_os_seconds() < wake_time;
}

void tecs_os_trim_heap(void)
{
    // WebAssembly's memory cannot shrink.
}

const char *tecs_os_getenv(const char *name)
{
    return getenv(name);
}

double tecs_os_strtod(const char *text, char **end)
{
    return strtod(text, end); // musl's knows only the decimal point
}

bool tecs_os_has_standard_error(void)
{
    return true;
}

// The page names the program, as if it lay among the game's files. Emscripten puts that into this variable.
bool tecs_os_executable(char *path, size_t capacity)
{
    const char *program = getenv("_");
    return (program && (size_t)snprintf(path, capacity, "%s", program) < capacity) ||
           tecs_fail("the page has given the program no name that fits");
}
