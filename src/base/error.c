#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <tecs/base.h>

static _Thread_local char message[2048];

const char *tecs_error(void)
{
    return message;
}

bool(tecs_fail)(const char *format, ...)
{
    char next[sizeof message]; // the old message may be an argument
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it loses va_start when it reads a file for a second target
    vsnprintf(next, sizeof next, format, arguments);
    va_end(arguments);
    memcpy(message, next, strlen(next) + 1);
    return false;
}
