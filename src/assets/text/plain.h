// Most labels are plain Latin, in which HarfBuzz would only kern pairs. A table of what it gave for each pair sets such
// text in a fraction of the time.
#pragma once

#include "assets/text/face.h"

#include <stdatomic.h>

// The table has a slot for each Latin letter up to Latin Extended-A, and for the dashes, the quotes and the ellipsis.
enum {
    LATIN_END = 0x180,
    PUNCTUATION_START = 0x2010,
    PUNCTUATION_END = 0x2027,
    PLAIN_SLOTS = LATIN_END + PUNCTUATION_END - PUNCTUATION_START,

    REMEMBERED_WORDS = 256,

    KERNING_BIAS = 1 << 15, // is added to each pair's kerning, so that 0 can mean that it is not known yet
    NOT_A_PLAIN_PAIR = 1,   // shaping the pair does more than kern it
};

typedef struct tecs_plain_character {
    int32_t advance;
    uint16_t glyph;  // 0 if the face lacks it, or it is invisible
    bool contextual; // it may join a ligature, or otherwise depend on more than its neighbours' kerning
} tecs_plain_character;

typedef struct tecs_plain_table {
    tecs_plain_character characters[PLAIN_SLOTS];
    _Atomic uint16_t pairs[PLAIN_SLOTS][PLAIN_SLOTS]; // filled as they turn up, on any thread
    // The hashes of words with a contextual character in which it turned out to do nothing, as the f does in "Life".
    _Atomic uint64_t harmless_words[REMEMBERED_WORDS];
} tecs_plain_table;

bool tecs_plain_prepare(tecs_face *face, const char *name);
uint16_t tecs_plain_shape_pair(const tecs_face *face, uint32_t left, uint32_t right); // by slots

// Slot 0, which has no glyph, stands for all other characters.
static inline uint32_t plain_slot(uint32_t code)
{
    if (code < LATIN_END)
        return code;
    return code >= PUNCTUATION_START && code < PUNCTUATION_END ? code - PUNCTUATION_START + LATIN_END : 0;
}

static inline uint16_t plain_pair(const tecs_face *face, uint32_t left, uint32_t right)
{
    uint16_t known = atomic_load_explicit(&face->plain->pairs[left][right], memory_order_relaxed);
    return known ? known : tecs_plain_shape_pair(face, left, right);
}
