// Some editors start a UTF-8 file with a byte order mark, which every reader of text has to skip.
#pragma once

#include <string.h>

// Returns 3 if the text, which ends at a zero byte, starts with the mark, and otherwise 0.
static inline size_t tecs_bom_length(const char *text)
{
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}
