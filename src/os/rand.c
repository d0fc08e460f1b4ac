// glibc's rand shares its table with random, whose setstate hands that table over.
#include "os/rand.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__

// A table's first word is its kind, plus KINDS times the position in the words that follow.
enum {
    KINDS = 5,
    DEFAULT_KIND = 3,
    POSITIONS = 31,
};

static bool is_default_kind(int32_t first_word)
{
    return first_word % KINDS == DEFAULT_KIND && first_word / KINDS < POSITIONS;
}

// Leaving a table writes its first word, and coming back to it reads that.
static void copy_table(tecs_rand_state *saved, const tecs_rand_state *restored)
{
    tecs_rand_state spare = {{DEFAULT_KIND}};
    int32_t *table = (int32_t *)(void *)setstate((char *)spare.words);
    if (is_default_kind(*table))
        memcpy(saved ? saved->words : table, saved ? table : restored->words, sizeof spare);
    setstate((char *)table);
}

void tecs_os_save_rand(tecs_rand_state *state)
{
    *state = (tecs_rand_state){0};
    copy_table(state, NULL);
}

void tecs_os_restore_rand(const tecs_rand_state *state)
{
    if (is_default_kind(state->words[0]))
        copy_table(NULL, state);
}

#else

void tecs_os_save_rand(tecs_rand_state *state)
{
    *state = (tecs_rand_state){0};
}

void tecs_os_restore_rand(const tecs_rand_state *state)
{
    (void)state;
}

#endif
