// Appends to text buffers.
#include "cli/text.h"

#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static char *lengthen(tecs_buffer *text, size_t length)
{
    char *end = (char *)tecs_buffer_extend(text, length + 1);
    if (end)
        text->data[--text->size] = 0;
    return end;
}

bool tecs_text_append(tecs_buffer *text, const char *characters, size_t length)
{
    char *end = lengthen(text, length);
    if (end)
        memcpy(end, characters, length);
    return end;
}

bool tecs_text_print(tecs_buffer *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *end = lengthen(text, length);
    va_start(arguments, format);
    if (end)
        vsnprintf(end, length + 1, format, arguments);
    va_end(arguments);
    return end;
}

bool tecs_text_quote(tecs_buffer *text, const char *word)
{
    bool written = tecs_text_append(text, "'", 1);
    for (size_t length; written && *word; word += length) {
        length = *word == '\'' ? 1 : strcspn(word, "'");
        written = *word == '\'' ? tecs_text_append(text, "'\\''", 4) : tecs_text_append(text, word, length);
    }
    return written && tecs_text_append(text, "'", 1);
}
