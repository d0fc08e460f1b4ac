// Putting streams of our own in the place of glibc's stdout and stderr, which are plain variables.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for fopencookie
#include "os/dev.h"

#include <stdio.h>

typedef struct output_tap {
    FILE *original;
    bool is_error;
    tecs_output_fn *listener;
} output_tap;

static ssize_t pass_on(void *cookie, const char *bytes, size_t size)
{
    const output_tap *tap = cookie;
    fwrite(bytes, 1, size, tap->original);
    fflush(tap->original);
    tap->listener(tap->is_error, bytes, size);
    return (ssize_t)size;
}

static void replace(FILE **stream, output_tap *tap, bool is_error, tecs_output_fn *listener)
{
    if (tap->original)
        return;
    *tap = (output_tap){*stream, is_error, listener};
    FILE *replacement = fopencookie(tap, "w", (cookie_io_functions_t){.write = pass_on});
    if (!replacement)
        return;
    setvbuf(replacement, NULL, is_error ? _IONBF : _IOLBF, 0);
    // Without these, fileno and freopen would not work on the replacement.
    replacement->_fileno = fileno(*stream);
    replacement->_wide_data = (*stream)->_wide_data;
    *stream = replacement;
}

void tecs_os_listen_to_output(tecs_output_fn *listener)
{
    static output_tap output, errors;
    replace(&stdout, &output, false, listener);
    replace(&stderr, &errors, true, listener);
}
