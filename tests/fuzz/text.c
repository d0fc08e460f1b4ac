// Any bytes can be laid out as text, and a caret can walk through them. The first byte chooses the options.
#include "fuzz.h"

#include <math.h>
#include <string.h>
#include <tecs/gfx/text.h>

static void walk_with_caret(const Text *text)
{
    int end = (int)strlen(text->text);
    for (int offset = 0, next; offset < end; offset = next) {
        next = tecs_grapheme_next(text->text, offset);
        REQUIRE(next > offset && next <= end && tecs_grapheme_previous(text->text, next) < next);
        tecs_caret caret = tecs_text_caret(text, offset);
        int found = tecs_text_offset_at(text, caret.x, caret.y + caret.height / 2);
        REQUIRE(isfinite(caret.x) && found >= 0 && found <= end);
    }
    tecs_bounds boxes[4];
    REQUIRE(tecs_text_selection(text, end / 3, end, boxes, 4) >= 0);
}

// Escaped, it takes as many characters with markup as it does without.
static void escape(const char *plain)
{
    size_t size = tecs_text_escape(NULL, 0, plain) + 1;
    char *escaped = malloc(size);
    REQUIRE(escaped && tecs_text_escape(escaped, size, plain) == size - 1);
    REQUIRE(tecs_text_length(&(Text){.text = escaped, .size = 16, .markup = true}) ==
            tecs_text_length(&(Text){.text = plain, .size = 16}));
    free(escaped);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size || size > 400)
        return 0;
    char *string = strndup((const char *)data + 1, size - 1);
    REQUIRE(string);
    Text text = {.text = string,
                 .size = 16,
                 .markup = data[0] & 1,
                 .wrap_width = (float)(data[0] >> 1 & 3) * 25,
                 .direction = (data[0] >> 3 & 3) % 3,
                 .align = (data[0] >> 5) % 5};
    tecs_text_size measured = tecs_text_measure(&text);
    REQUIRE(isfinite(measured.width) && isfinite(measured.height) && measured.lines <= (int)size);
    walk_with_caret(&text);
    escape(string);
    free(string);
    return 0;
}
