// Types, values and entities as the handlers see them.
#pragma once

#include "devtools/inspect/state.h"
#include "ecs/world.h"

// ---- types.c ----

// The type of that name, which the world need not have used yet. NULL after tecs_fail.
const tecs_type *tecs_inspected_type(const tecs_world *world, const char *name);

bool tecs_is_host_table(const tecs_type *type); // its values only stand for tables of the host's
bool tecs_has_several_targets(const tecs_type *type);
bool tecs_text_holds(const char *text, const char *part); // whatever the case; a NULL text holds nothing

// The names of the host's resources, as a list. NULL if there is no host, or no answer yet.
const tecs_json *tecs_host_resource_names(tecs_ask *ask, const tecs_inspector *inspector);
bool tecs_json_lists(const tecs_json *list, const char *text);

// ---- handles.c ----

void tecs_write_handle(tecs_ask *ask, const char *key, const tecs_type *type, uint32_t id);
bool tecs_read_handle(tecs_ask *ask, const tecs_type *type, const tecs_json *given, uint32_t *id);

// ---- write_value.c and read_value.c ----

void tecs_write_value(tecs_ask *ask, const char *key, const tecs_type *type, const void *value);

// Writes the given fields into `value`, which is a draft: after a failure some of them may have been written. Its texts
// then point into the request.
bool tecs_read_value(tecs_ask *ask, const tecs_type *type, const tecs_json *given, void *value);
bool tecs_read_index(const char *key, uint32_t count, uint32_t *index); // of an element, from an object's key

// ---- get.c ----

bool tecs_living_argument(const tecs_ask *ask, const char *name, tecs_entity *entity); // false after tecs_fail
const char *tecs_entity_label(const tecs_world *world, tecs_entity entity);            // its Name, its Key or NULL
void tecs_write_heading(tecs_ask *ask, tecs_entity entity);                            // id, name, parent and children

// Writes the object "components": those that `names` lists, or all if that is NULL.
bool tecs_write_components(tecs_ask *ask, tecs_entity entity, const tecs_json *names);

// The entity's types, in the request's memory, up to a NULL. NULL after tecs_fail.
const tecs_type **tecs_list_types_of(tecs_ask *ask, tecs_entity entity);
bool tecs_check_type_names(const tecs_world *world, const tecs_json *names);

// ---- pick.c ----

void tecs_write_bounds(tecs_ask *ask, tecs_entity entity); // on the picture, as "bounds"
