// Migrating a game's static variables and function pointers from one build of its code to the next.
#pragma once

#include "hosts/sdl/dev/library.h"
#include "hosts/sdl/dev/types.h"

typedef struct tecs_static_migration {
    const tecs_library *from, *to;
} tecs_static_migration;

// Copies each value in a static variable that differs between `live` and `baseline`, which are the old build's data or
// copies of it, to `into`, which is the new build's or a copy of that.
void tecs_migrate_statics(const tecs_static_migration *migration, const uint8_t *live, const uint8_t *baseline,
                          uint8_t *into);

// Prints what the game had changed, and the new build cannot keep.
void tecs_report_lost_statics(const tecs_static_migration *migration);

// Marks the symbols that `to` has taken over. Returns false while a function, or a variable that the game has changed,
// has no match there.
bool tecs_mark_migrated(tecs_library *from, const tecs_library *to);

// Both return the address in the new build of what the pointer leads to in the old one, and any other pointer as it is.
void *tecs_migrate_pointer(void *pointer, void *migration);
void *tecs_migrate_typed_pointer(const tecs_static_migration *migration, void *pointer,
                                 const tecs_type_layout *type); // may be NULL

// Makes the old functions jump to the new, for the pointers to them that nothing here can find.
bool tecs_redirect_functions(const tecs_static_migration *migration);
