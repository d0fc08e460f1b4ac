// How snapshots refer to assets.
#pragma once

#include "assets/registry.h"

// Has the world's snapshots save handles of `type` by their saved names.
bool tecs_assets_name_handles(tecs_world *world, tecs_assets *store, const tecs_type *type);
tecs_assets *tecs_assets_of_handle(const tecs_world *world, const tecs_type *type); // that store, or NULL

// The asset's name, followed by its definition if it has one. Good until any asset changes. NULL after a failure.
const char *tecs_asset_saved_name(tecs_asset *asset);

// The asset of a saved name, loaded if it can be. One that cannot is a line in the restore's report, and keeps its
// name. NULL only if memory runs out.
void *tecs_asset_restore(tecs_world *world, tecs_assets *store, const char *saved_name);

// Notes that the game has defined the asset in code. Equal digests mean equal definitions.
void tecs_asset_define(const tecs_world *world, tecs_asset *asset, uint64_t digest);
bool tecs_asset_in_play(const tecs_world *world); // false in the plugin, which every process runs before a restore

// ---- For the kinds' definitions ----

bool tecs_definition_put_asset(tecs_buffer *out, tecs_asset *asset); // by its saved name; "" for NULL

// These fail if the definition ends too soon.
bool tecs_definition_take(tecs_span *from, void *out, size_t size);
bool tecs_definition_take_text(tecs_span *from, const char **text);
