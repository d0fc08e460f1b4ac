// Objects as a snapshot keeps them, so that a later version of the file can be compared with what the factories saw.
#pragma once

#include "tiled/model/summary.h"

// Its position and rotation are rounded to floats, and its gid is that of the summary.
typedef struct tecs_saved_object {
    tecs_tiled_object object;
    int layer;
    tecs_point center; // with the layer's offset
} tecs_saved_object;

// Texts point into the bytes.
typedef struct tecs_object_list {
    ARRAY(tecs_saved_object) objects;
    tecs_index by_id;
    tecs_arena arena;
} tecs_object_list;

// Writes the objects that have an id and are `wanted`; nothing if there are none.
typedef bool tecs_object_test_fn(const tecs_tiled_object *object, const void *user);
bool tecs_object_list_write(const tecs_model *model, tecs_object_test_fn *wanted, const void *user, tecs_buffer *out);

// Free the list whether or not this succeeds.
bool tecs_object_list_read(tecs_object_list *list, tecs_span bytes, const tecs_tiled_map *summary);

void tecs_object_list_free(tecs_object_list *list);
tecs_saved_object *tecs_object_list_find(const tecs_object_list *list, int id); // or NULL

tecs_point tecs_object_center(const tecs_tiled_map *map, const tecs_tiled_object *object);
tecs_saved_object tecs_object_as_saved(const tecs_tiled_map *map, const tecs_listed_object *listed);

// Whether two objects are alike in all but their ids, their places and their tiles.
bool tecs_objects_alike(const tecs_tiled_object *a, const tecs_tiled_object *b);

bool tecs_properties_write(tecs_tiled_properties properties, tecs_buffer *out);
