// Building text in a buffer, which stays terminated by a zero byte that its size does not count.
#pragma once

#include "base/array.h"

#include <string.h>
#include <tecs/base.h>

typedef ARRAY(const char *) tecs_words;

bool tecs_text_append(tecs_buffer *text, const char *characters, size_t length);
TECS_PRINTF(2) bool tecs_text_print(tecs_buffer *text, const char *format, ...);
bool tecs_text_quote(tecs_buffer *text, const char *word); // as one word for the shell, whatever it holds

static inline bool tecs_starts_with(const char *text, const char *start)
{
    return !strncmp(text, start, strlen(start));
}

static inline const char *tecs_text_of(const tecs_buffer *text)
{
    return text->size ? (const char *)text->data : "";
}
