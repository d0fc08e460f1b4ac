// For hosts that reload a game's code into a running world. Games need nothing from here.
#pragma once

#include <tecs/ecs/world.h>

TECS_BEGIN_C

// Call these before and after every tecs_add_plugin of the game's plugin, including the first. In a later run:
//   - Systems replace their namesakes, and unnamed ones go by order. Observers replace those of their event and address
//     by order. A query with the same lists is the old one. The rest is removed, though a query stays valid.
//   - A spawn gives the entity of the earlier spawn with the same components. One that matches none is new.
//   - Changes to entities that were there before, to phases and to the state stack are dropped, and so are events.
//     A write through a pointer, as from tecs_get_mut, is not.
//   - A resource keeps each field that the game has changed since the plugin set it.
// Both give false, with the reason in tecs_error(), if only a restart can be right. `complete` is false if the plugin
// was cut short: then nothing older is removed, and its new entities are despawned.
bool tecs_replug_begin(tecs_world *world);
bool tecs_replug_end(tecs_world *world, bool complete);
bool tecs_replugging(const tecs_world *world); // a later run of the plugin is making this call

// Converts components and resources to their latest declarations, by the names of their fields. tecs_replug_begin does
// this too. False, with the reason in tecs_error(), if only a restart can do it.
bool tecs_migrate(tecs_world *world);

typedef enum tecs_replug_miss_kind {
    TECS_MISS_SPAWNS,  // the plugin spawns other values than before, or fewer entities, and the world has the old ones
    TECS_MISS_DEFAULT, // a field has another default, and the entities keep their values
    TECS_MISS_RETYPED, // a field's values do not convert to its new type
    TECS_MISS_REMOVED, // a field is gone
} tecs_replug_miss_kind;

typedef struct tecs_replug_miss {
    tecs_replug_miss_kind kind;
    char name[160];
} tecs_replug_miss;

// Gives, once each, what replugs and migrations could not apply or keep. False when there is no more.
bool tecs_replug_take_miss(tecs_world *world, tecs_replug_miss *miss);

// Passes through `moved` every callback and user pointer that the world holds, and every word of an opaque field.
void tecs_rebind(tecs_world *world, void *(*moved)(void *pointer, void *user), void *user);

// Errors between these calls do not reach the world's handler, since the host decides when to show them. The second
// gives false if there were any, with all of them in tecs_error().
void tecs_hold_errors(tecs_world *world);
bool tecs_release_errors(tecs_world *world);

// Makes the world usable after a jump out of a callback. Calls that were still due are dropped.
void tecs_unwind(tecs_world *world);

TECS_END_C
