// Splitting C source into tokens, as far as outlining a file needs it: an operator is one token for each character.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef enum tecs_token_kind {
    TECS_TOKEN_END,
    TECS_TOKEN_WORD,   // a name or a number
    TECS_TOKEN_QUOTED, // a string or a character
    TECS_TOKEN_MARK,
} tecs_token_kind;

typedef struct tecs_token {
    tecs_token_kind kind;
    const char *text;
    size_t length;
    bool starts_line;
} tecs_token;

// The source ends at a zero byte. Comments are skipped.
tecs_token tecs_token_first(const char *source);
tecs_token tecs_token_after(tecs_token token);

static inline bool tecs_token_is(tecs_token token, const char *text)
{
    return token.length == strlen(text) && !memcmp(token.text, text, token.length);
}
