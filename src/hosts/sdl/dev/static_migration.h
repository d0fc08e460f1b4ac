// Handing a game's state from one build of its code to the next.
#pragma once

#include "hosts/sdl/dev/library.h"
#include "hosts/sdl/dev/types.h"

typedef struct tecs_succession {
    const tecs_library *from, *to;
} tecs_succession;

// Copies each value in a static variable that differs between `live` and `baseline`, which are the old build's data or
// copies of it, to `into`, which is the new build's or a copy of that.
void tecs_succession_keep(const tecs_succession *succession, const uint8_t *live, const uint8_t *baseline,
                          uint8_t *into);

// Prints what the game had changed, and the new build cannot keep.
void tecs_succession_report(const tecs_succession *succession);

// Notes what has found its heir. False while a function, or a variable that the game has changed, has none.
bool tecs_succession_settle(tecs_library *from, const tecs_library *to);

// Where something of the old build lies in the new one. Any other pointer comes back as it is.
void *tecs_succession_moved(void *pointer, void *succession);
void *tecs_succession_follow(const tecs_succession *builds, void *pointer, const tecs_shape *type); // if that is known

// Makes the old functions jump to the new, for the pointers to them that nothing here can find.
bool tecs_succession_redirect(const tecs_succession *succession);
