// The rule for state in a reload: what the game has changed is kept, and a value that it never changed takes the edit.
// Resources and the statics of a C game both go through here.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

// One field of `count` structs, such as those of an array, in three versions.
typedef struct tecs_merge {
    const uint8_t *initial; // as the old code set it
    const uint8_t *live;    // as the game has it now
    uint8_t *edited;        // as the new code sets it, which becomes the result
    size_t size;            // of the old field
    size_t count, old_stride, new_stride;

    // Stores a value that is kept, in place of a copy of its bytes.
    void (*keep)(void *edited, const void *live, void *user);
    void *user;
} tecs_merge;

static inline void tecs_merge_field(const tecs_merge *merge)
{
    for (size_t i = 0; i < merge->count; i++) {
        const uint8_t *live = merge->live + i * merge->old_stride;
        if (!memcmp(live, merge->initial + i * merge->old_stride, merge->size))
            continue;
        if (merge->keep)
            merge->keep(merge->edited + i * merge->new_stride, live, merge->user);
        else
            memcpy(merge->edited + i * merge->new_stride, live, merge->size);
    }
}
