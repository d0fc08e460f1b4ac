// The calls that Lua makes most often, in forms that LuaJIT can compile.
#include "hosts/love/bridge.h"

#include "base/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <tecs/gfx/draw.h>

// No entity has this id, since no generation gets that high.
static const tecs_entity no_such_entity = UINT64_MAX;

static tecs_entity entity_of(double number)
{
    if (!(fabs(number) < 0x1p53)) // a negative number passes, and also becomes an id that no entity has
        return no_such_entity;
    int64_t whole = (int64_t)number;
    return (double)whole == number ? (tecs_entity)whole : no_such_entity;
}

bool tecs_lua_due(const tecs_lua *lua)
{
    return lua->failed | lua->wanted | *lua->stalled;
}

bool tecs_lua_stalled(const tecs_lua *lua)
{
    return *lua->stalled;
}

static void keep_error(tecs_world *world, const char *message, void *user)
{
    (void)world;
    tecs_lua *lua = user;
    if (lua->iterating) {
        tecs_log("%s", message);
    } else if (!lua->failed) {
        lua->failed = true;
        snprintf(lua->message, sizeof lua->message, "%s", message);
    }
}

tecs_lua *tecs_lua_open(tecs_world *world, bool owns_world)
{
    if (!world)
        return NULL;
    tecs_lua *lua = tecs_calloc(1, sizeof *lua);
    if (!lua) {
        tecs_out_of_memory(NULL);
        return NULL;
    }
    lua->world = world;
    lua->owns_world = owns_world;
    lua->stalled = tecs_stalled(world);
    if (!tecs_lua_join_snapshots(lua)) {
        tecs_free(lua);
        return NULL;
    }
    tecs_on_error(world, keep_error, lua);
    tecs_keep_memory(world);
    tecs_limit_ids(world, 100000000000000); // Lua prints 14 digits of a number
    return lua;
}

void tecs_lua_close(tecs_lua *lua)
{
    tecs_on_error(lua->world, NULL, NULL);
    tecs_on_restore_note(lua->world, NULL, NULL);
    if (lua->owns_world)
        tecs_world_destroy(lua->world);
    tecs_free(lua);
}

static size_t list_values(tecs_lua *lua, size_t count, const tecs_type *a, const void *a_data, const tecs_type *b,
                          const void *b_data)
{
    if (a)
        lua->values[count++] = (tecs_value){.type = a, .data = a_data};
    if (b)
        lua->values[count++] = (tecs_value){.type = b, .data = b_data};
    return count;
}

double tecs_lua_spawn(tecs_lua *lua, int count, const tecs_type *a, const void *a_data, const tecs_type *b,
                      const void *b_data)
{
    tecs_entity entity = tecs_spawn_raw(lua->world, lua->values, list_values(lua, count, a, a_data, b, b_data));
    return (double)(tecs_lua_due(lua) ? -(int64_t)entity : (int64_t)entity);
}

double tecs_lua_draw(tecs_lua *lua, int count, const tecs_type *a, const void *a_data, const tecs_type *b,
                     const void *b_data)
{
    tecs_draw_raw(lua->world, lua->values, list_values(lua, count, a, a_data, b, b_data));
    return tecs_lua_due(lua) ? -1 : 1;
}

bool tecs_lua_set(tecs_lua *lua, double entity, const tecs_type *type, const void *data)
{
    tecs_set_raw(lua->world, entity_of(entity), type, data);
    return tecs_lua_due(lua);
}

bool tecs_lua_remove(tecs_lua *lua, double entity, const tecs_type *type)
{
    tecs_remove_raw(lua->world, entity_of(entity), type);
    return tecs_lua_due(lua);
}

bool tecs_lua_despawn(tecs_lua *lua, double entity)
{
    tecs_despawn(lua->world, entity_of(entity));
    return tecs_lua_due(lua);
}

bool tecs_lua_emit(tecs_lua *lua, double address, const tecs_type *type, const void *data)
{
    tecs_emit(lua->world, entity_of(address), (tecs_value){.type = type, .data = data});
    return tecs_lua_due(lua);
}

bool tecs_lua_alive(tecs_lua *lua, double entity)
{
    return tecs_alive(lua->world, entity_of(entity));
}

double tecs_lua_by_key(tecs_lua *lua, const char *key)
{
    return (double)tecs_by_key(lua->world, key);
}

bool tecs_lua_has(tecs_lua *lua, double entity, const tecs_type *type)
{
    return tecs_lua_get(lua, entity, type) != NULL;
}

bool tecs_lua_observed(tecs_lua *lua, double address, const tecs_type *type)
{
    return tecs_observed_raw(lua->world, entity_of(address), type);
}

const void *tecs_lua_get(tecs_lua *lua, double entity, const tecs_type *type)
{
    return tecs_find_(lua->world, entity_of(entity), type, type->size, false, TECS_READ_CACHE_);
}

void *tecs_lua_get_mut(tecs_lua *lua, double entity, const tecs_type *type)
{
    return tecs_find_(lua->world, entity_of(entity), type, type->size, false, TECS_WRITE_CACHE_);
}

void tecs_lua_begin(tecs_query *query, tecs_lua_run *run)
{
    run->rows = tecs_rows_begin(query);
}

int tecs_lua_advance(tecs_lua_run *run)
{
    if (!tecs_rows_next(&run->rows))
        tecs_lua_end(run);
    return run->rows.count;
}

void tecs_lua_end(tecs_lua_run *run)
{
    run->rows.count = 0;
    tecs_rows_end(&run->rows);
}

double tecs_lua_column(const tecs_lua_run *run, const tecs_type *type, bool writing)
{
    return (double)(intptr_t)(writing ? tecs_column_mut_(&run->rows, type, type->size)
                                      : tecs_column_(&run->rows, type, type->size));
}

tecs_condition tecs_lua_both(const tecs_condition *a, const tecs_condition *b)
{
    return tecs_both(*a, *b);
}

tecs_condition tecs_lua_either(const tecs_condition *a, const tecs_condition *b)
{
    return tecs_either(*a, *b);
}

tecs_condition tecs_lua_negate(const tecs_condition *a)
{
    return tecs_negate(*a);
}

bool tecs_lua_next(tecs_lua *lua, tecs_call_iterator *iterator)
{
    lua->iterating = true;
    bool more = tecs_calls_next(lua->world, iterator);
    lua->iterating = false;
    return more;
}
