// Reading a snapshot's columns for Lua, without restoring it.
#include "hosts/love/saved.h"

#include "base/memory.h"
#include "ecs/snapshot/format.h"

#include <math.h>
#include <stdlib.h>

static void *allocate(tecs_saved *parsed, size_t count, size_t size)
{
    return tecs_arena_alloc(&parsed->memory, count * size, sizeof(void *));
}

static bool is_state_tag(const tecs_saved *parsed, const char *name)
{
    for (uint32_t i = 0; i < parsed->state_count; i++) {
        size_t length = strlen(parsed->states[i].name);
        if (!strncmp(name, parsed->states[i].name, length) && !strcmp(name + length, "State"))
            return true;
    }
    return false;
}

static bool list_type(tecs_saved *parsed, const tecs_saved_type *from, tecs_lua_saved_type *type)
{
    *type = (tecs_lua_saved_type){.name = from->name,
                                  .name_reused = from->name_reused,
                                  .is_state = !from->size && is_state_tag(parsed, from->name),
                                  .size = from->size,
                                  .field_count = from->leaf_count,
                                  .fields = allocate(parsed, from->leaf_count, sizeof *type->fields)};
    for (uint32_t i = 0; type->fields && i < from->leaf_count; i++) {
        const tecs_leaf *leaf = &from->leaves[i];
        const char *handle = leaf->kind == TECS_FIELD_HANDLE ? leaf->handle->name : NULL;
        type->fields[i] = (tecs_lua_saved_field){leaf->path, handle, leaf->kind, leaf->offset, leaf->size, leaf->count};
        type->has_tables |= handle && !strcmp(handle, "tecs_lua_value");
    }
    return type->fields;
}

static void add_columns(tecs_lua_saved *saved, const tecs_saved_column *columns, uint32_t count)
{
    for (const tecs_saved_column *column = columns; column < columns + count; column++)
        saved->columns[saved->column_count++] =
            (tecs_lua_saved_column){column->type, column->count, column->ids, column->values};
}

static bool list_columns(tecs_saved *parsed, tecs_lua_saved *saved)
{
    size_t count = parsed->sparse_count;
    for (uint32_t i = 0; i < parsed->block_count; i++)
        count += parsed->blocks[i].column_count;
    if (!(saved->columns = allocate(parsed, count, sizeof *saved->columns)))
        return false;
    for (uint32_t i = 0; i < parsed->block_count; i++)
        add_columns(saved, parsed->blocks[i].columns, parsed->blocks[i].column_count);
    add_columns(saved, parsed->sparse, parsed->sparse_count);
    return true;
}

bool tecs_lua_saved_open(tecs_lua_saved *saved, const void *snapshot, size_t size)
{
    tecs_saved *parsed = tecs_calloc(1, sizeof *parsed);
    *saved = (tecs_lua_saved){.parsed = parsed};
    if (!parsed)
        return tecs_out_of_memory(NULL);
    if (!tecs_snapshot_parse(parsed, snapshot, size) || !list_columns(parsed, saved) ||
        !(saved->types = allocate(parsed, parsed->type_count, sizeof *saved->types)))
        return false;
    for (; saved->type_count < parsed->type_count; saved->type_count++)
        if (!list_type(parsed, &parsed->types[saved->type_count], &saved->types[saved->type_count]))
            return false;
    const tecs_blob *blob = tecs_saved_blob(parsed, "lua");
    saved->blob = blob ? *blob : (tecs_blob){0};
    const tecs_blob *maps = tecs_saved_blob(parsed, parsed->version == 1 ? "tecs.tiled" : "tecs.maps");
    saved->has_maps = maps && maps->size;
    saved->texts = parsed->texts;
    saved->text_count = parsed->text_count;
    return true;
}

void tecs_lua_saved_close(tecs_lua_saved *saved)
{
    tecs_saved *parsed = saved->parsed;
    if (parsed)
        tecs_arena_free(&parsed->memory);
    tecs_free(parsed);
    *saved = (tecs_lua_saved){0};
}

double tecs_lua_saved_float(const uint8_t *bytes, uint32_t size)
{
    union {
        float single;
        double twice;
    } value;
    memcpy(&value, bytes, size);
    double number = size == sizeof(float) ? value.single : value.twice;
    return isnan(number) ? NAN : number;
}
