// A snapshot's columns as they were saved, for the values that Lua carries over by itself.
#pragma once

#include <tecs/ecs/snapshot.h>

typedef struct tecs_lua_saved_field {
    const char *path;
    const char *handle; // the name of its type, if the field is a handle
    int kind;           // a tecs_field_kind
    uint32_t offset, size, count;
} tecs_lua_saved_field;

typedef struct tecs_lua_saved_type {
    const char *name;
    bool name_reused; // it was another type's former name already
    bool is_state;    // the tag of a state
    bool has_tables;  // it was a table component
    uint32_t size, field_count;
    tecs_lua_saved_field *fields;
} tecs_lua_saved_type;

typedef struct tecs_lua_saved_column {
    uint32_t type, count;
    const uint8_t *ids, *values; // unaligned
} tecs_lua_saved_column;

// Points into the snapshot's bytes.
typedef struct tecs_lua_saved {
    uint32_t type_count, column_count, text_count;
    tecs_lua_saved_type *types;
    tecs_lua_saved_column *columns;
    const char **texts;
    tecs_blob blob; // Lua's, if it has any data
    bool has_maps;  // even if no entity shows one
    void *parsed;
} tecs_lua_saved;

bool tecs_lua_saved_open(tecs_lua_saved *saved, const void *snapshot, size_t size); // close it even if this fails
void tecs_lua_saved_close(tecs_lua_saved *saved);

double tecs_lua_saved_float(const uint8_t *bytes, uint32_t size); // of 4 or 8 bytes; never a NaN that harms LuaJIT
