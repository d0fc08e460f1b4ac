// The last error of each thread.
#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local struct {
    tecs_error_kind code;
    char message[2048];
} last;

const char *tecs_error(void)
{
    return last.message;
}

tecs_error_kind tecs_error_code(void)
{
    return last.code;
}

static __attribute__((format(TECS_PRINTF_STYLE_, 2, 0))) void set_error(tecs_error_kind code, const char *format,
                                                                        va_list arguments)
{
    char next[sizeof last.message]; // the old message may be an argument
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it loses va_start when it reads a file for a second target
    vsnprintf(next, sizeof next, format, arguments);
    memcpy(last.message, next, strlen(next) + 1);
    last.code = code;
}

bool(tecs_fail)(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(TECS_ERROR_INVALID, format, arguments);
    va_end(arguments);
    return false;
}

bool(tecs_fail_with)(tecs_error_kind code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(code, format, arguments);
    va_end(arguments);
    return false;
}

bool(tecs_wrap_error)(const char *format, ...)
{
    char context[sizeof last.message];
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): as above
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    return tecs_fail_with(last.code ? last.code : TECS_ERROR_INVALID, "%s: %s", context, last.message);
}

bool(tecs_out_of_memory)(const char *context)
{
    return tecs_fail_with(TECS_ERROR_OUT_OF_MEMORY, "%s%sout of memory", context ? context : "", context ? ": " : "");
}

bool tecs_fail_errno(const char *path)
{
    tecs_error_kind code = TECS_ERROR_SYSTEM;
    if (errno == ENOENT || errno == ENOTDIR)
        code = TECS_ERROR_NOT_FOUND;
    else if (errno == ENOMEM)
        code = TECS_ERROR_OUT_OF_MEMORY;
    return tecs_fail_with(code, "%s: %s", path, strerror(errno));
}
