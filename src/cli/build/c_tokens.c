// The tokenizer for C source.
#include "cli/build/c_tokens.h"
#include "base/bom.h"

#include <ctype.h>

// The length of a backslash that joins two lines, with the line break; otherwise 0.
static size_t splice_at(const char *at)
{
    return !strncmp(at, "\\\n", 2) ? 2 : !strncmp(at, "\\\r\n", 3) ? 3 : 0;
}

static const char *skip_space(const char *at, bool *is_new_line)
{
    for (;;) {
        if (isspace((unsigned char)*at)) {
            *is_new_line |= *at++ == '\n';
        } else if (splice_at(at)) {
            at += splice_at(at);
        } else if (!strncmp(at, "//", 2)) {
            while (*at && *at != '\n')
                at += splice_at(at) ? splice_at(at) : 1;
        } else if (!strncmp(at, "/*", 2)) {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

static bool is_in_word(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c > 127;
}

static tecs_token token_from(const char *at, bool starts_line)
{
    at = skip_space(at, &starts_line);
    tecs_token token = {*at ? TECS_TOKEN_MARK : TECS_TOKEN_END, at, *at != 0, starts_line || !*at};
    if (is_in_word(*at)) {
        token.kind = TECS_TOKEN_WORD;
        while (is_in_word(at[token.length]))
            token.length++;
    } else if (*at == '"' || *at == '\'') {
        token.kind = TECS_TOKEN_QUOTED;
        while (at[token.length] && at[token.length] != '\n' && at[token.length] != *at)
            token.length += at[token.length] == '\\' && at[token.length + 1] ? 2 : 1;
        token.length += at[token.length] == *at;
    }
    return token;
}

tecs_token tecs_token_first(const char *source)
{
    return token_from(source + tecs_bom_length(source), true);
}

tecs_token tecs_token_after(tecs_token token)
{
    return token_from(token.text + token.length, false);
}
