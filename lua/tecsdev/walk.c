// The passes over a game's Lua objects that a reload makes, as a Lua module. heap.lua describes its functions.
#include "base/array.h"
#include "base/hash.h"
#include "base/index.h"

#include <lauxlib.h>
#include <lua.h>

int luaopen_tecsdev_walk(lua_State *L);

// ---- Sets of objects ----

// A bit for each eight bytes of address, so that objects which lie together are looked up together.
enum {
    PAGE_SHIFT = 15
};

typedef struct page {
    uint64_t bits[(1 << PAGE_SHIFT) / 8 / 64];
} page;

// As a userdata, a set has the list of its objects for its environment, which keeps their addresses from being reused.
typedef struct set {
    ARRAY(page) pages;
    tecs_index by_number;
    uintptr_t last_number;
    uint32_t last_found;
    ARRAY(const char *) addresses; // in the order of the list; NULL for a function that holds nothing of its own
} set;

static const char set_class[] = "tecsdev.Objects";

static uint64_t *word_of(set *objects, const void *address)
{
    uintptr_t number = (uintptr_t)address >> PAGE_SHIFT;
    if (number != objects->last_number)
        objects->last_found = tecs_index_find(&objects->by_number, objects->last_number = number);
    return objects->last_found
               ? &objects->pages.at[objects->last_found - 1].bits[(uintptr_t)address % (1 << PAGE_SHIFT) / 8 / 64]
               : NULL;
}

static uint64_t bit_of(const void *address)
{
    return (uint64_t)1 << (uintptr_t)address / 8 % 64;
}

static bool has(set *objects, const void *address)
{
    const uint64_t *word = word_of(objects, address);
    return word && *word & bit_of(address);
}

static void add(lua_State *L, set *objects, const void *address)
{
    if (!word_of(objects, address)) {
        if (!ARRAY_PUSH(objects->pages, (page){0}) ||
            !tecs_index_add(&objects->by_number, objects->last_number, objects->pages.count))
            luaL_error(L, "not enough memory");
        objects->last_found = objects->pages.count;
    }
    *word_of(objects, address) |= bit_of(address);
}

static set *push_set(lua_State *L)
{
    set *objects = lua_newuserdata(L, sizeof *objects);
    *objects = (set){0};
    luaL_getmetatable(L, set_class);
    lua_setmetatable(L, -2);
    return objects;
}

static bool is_object(lua_State *L, int index)
{
    return lua_type(L, index) > LUA_TSTRING;
}

// Pushes a set of the keys of a table. Only that table keeps them alive.
static set *push_keys(lua_State *L, int table)
{
    luaL_checktype(L, table, LUA_TTABLE);
    set *keys = push_set(L);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        if (is_object(L, -2))
            add(L, keys, lua_topointer(L, -2));
    return keys;
}

static int index_set(lua_State *L)
{
    if (!is_object(L, 2) || !has(lua_touserdata(L, 1), lua_topointer(L, 2)))
        return 0;
    lua_pushboolean(L, true);
    return 1;
}

static int free_set(lua_State *L)
{
    set *objects = lua_touserdata(L, 1);
    tecs_free(objects->pages.at);
    tecs_free(objects->addresses.at);
    tecs_index_free(&objects->by_number);
    return 0;
}

// Pushes an object of the list, and prefetches a later one, since a pass spends most of its time on cache misses.
static int push_object(lua_State *L, const set *objects, int list, uint32_t index)
{
    enum {
        AHEAD = 8
    };
    const char *ahead = index + AHEAD < objects->addresses.count ? objects->addresses.at[index + AHEAD] : NULL;
    for (int offset = 0; ahead && offset < 256; offset += 64)
        __builtin_prefetch(ahead + offset);
    lua_rawgeti(L, list, (int)index + 1);
    return lua_type(L, -1);
}

// ---- What an object holds ----

// A visitor is shown a value on top of the stack, and gives true if it has put another in its place.
typedef struct visitor {
    bool (*visit)(lua_State *L, struct visitor *self);
    set *objects, *known;
    int list, replacements; // places on the stack
    set *cells;             // the upvalues that have been visited
    const void *globals;
} visitor;

static bool replaces(lua_State *L, visitor *by)
{
    return is_object(L, -1) && by->visit(L, by);
}

// Moves each value of `table` to the key that the table on top of the stack gives for its own.
static void rename_keys(lua_State *L, int table)
{
    for (lua_pushnil(L); lua_next(L, -2);) {
        lua_pushvalue(L, -2);
        lua_rawget(L, table);
        lua_rawset(L, table);
        lua_pushvalue(L, -1);
        lua_pushnil(L);
        lua_rawset(L, table);
    }
}

// New keys wait in a table above this one, since a table that is being traversed must gain none.
static void visit_table(lua_State *L, int table, visitor *by)
{
    int renamed = table + 1, key = table + 2;
    lua_settop(L, key);
    for (; lua_next(L, table); lua_settop(L, key)) {
        if (replaces(L, by)) {
            lua_pushvalue(L, key);
            lua_insert(L, -2);
            lua_rawset(L, table);
        }
        if (!is_object(L, key))
            continue;
        lua_pushvalue(L, key);
        lua_pushvalue(L, key);
        if (!by->visit(L, by))
            continue;
        if (lua_isnil(L, renamed)) {
            lua_newtable(L);
            lua_replace(L, renamed);
        }
        lua_rawset(L, renamed);
    }
    if (!lua_isnil(L, renamed))
        rename_keys(L, table);
}

static int count_upvalues(lua_State *L)
{
    lua_Debug function;
    lua_pushvalue(L, -1);
    lua_getinfo(L, ">u", &function);
    return function.nups;
}

// A file's functions share a few locals, each of which is visited once. Gives false if there was nothing to visit.
static bool visit_function(lua_State *L, int function, visitor *by)
{
    bool has_own = false;
    for (int index = count_upvalues(L); index; index--) {
        const void *cell = lua_upvalueid(L, function, index);
        if (has(by->cells, cell))
            continue;
        add(L, by->cells, cell);
        has_own = lua_getupvalue(L, function, index);
        if (replaces(L, by))
            lua_setupvalue(L, function, index);
        lua_settop(L, function);
    }
    lua_getfenv(L, function);
    if (lua_topointer(L, -1) == by->globals)
        return has_own;
    if (replaces(L, by))
        lua_setfenv(L, function);
    return true;
}

// A function that is in the middle of a call keeps running its old code.
static void visit_coroutine(lua_State *L, lua_State *coroutine, visitor *by)
{
    lua_Debug frame;
    for (int level = 0; lua_status(coroutine) == LUA_YIELD && lua_getstack(coroutine, level, &frame); level++) {
        lua_getinfo(coroutine, "f", &frame);
        lua_xmove(coroutine, L, 1);
        replaces(L, by);
        lua_pop(L, 1);
        for (int index = 1; lua_getlocal(coroutine, &frame, index); index++) {
            lua_xmove(coroutine, L, 1);
            if (replaces(L, by)) {
                lua_xmove(L, coroutine, 1);
                lua_setlocal(coroutine, &frame, index);
            } else {
                lua_pop(L, 1);
            }
        }
    }
}

// The list may grow meanwhile.
static void visit_all(lua_State *L, set *objects, visitor *by)
{
    by->cells = push_set(L);
    by->globals = lua_topointer(L, LUA_GLOBALSINDEX);
    int object = lua_gettop(L) + 1;
    for (uint32_t index = 0; index < objects->addresses.count; index++, lua_settop(L, object - 1)) {
        if (!objects->addresses.at[index])
            continue;
        int kind = push_object(L, objects, by->list, index);
        if (kind == LUA_TTABLE)
            visit_table(L, object, by);
        else if (kind == LUA_TFUNCTION && !visit_function(L, object, by))
            objects->addresses.at[index] = NULL;
        else if (kind == LUA_TTHREAD)
            visit_coroutine(L, lua_tothread(L, object), by);
        if ((kind == LUA_TTABLE || kind == LUA_TUSERDATA) && lua_getmetatable(L, object) && replaces(L, by) &&
            kind == LUA_TTABLE)
            lua_setmetatable(L, object);
    }
    lua_pop(L, 1);
}

// ---- The passes ----

static bool collect(lua_State *L, visitor *self)
{
    const void *address = lua_topointer(L, -1);
    if (lua_type(L, -1) > LUA_TTHREAD || has(self->objects, address) || has(self->known, address))
        return false;
    add(L, self->objects, address);
    if (!ARRAY_PUSH(self->objects->addresses, address))
        luaL_error(L, "not enough memory");
    lua_pushvalue(L, -1);
    lua_rawseti(L, self->list, (int)self->objects->addresses.count);
    return false;
}

static int reach(lua_State *L)
{
    set *known = lua_istable(L, 2) ? push_keys(L, 2) : luaL_checkudata(L, 2, set_class), *found = push_set(L);
    int result = lua_gettop(L);
    lua_newtable(L);
    visitor collector = {.visit = collect, .objects = found, .known = known, .list = lua_gettop(L)};
    lua_pushvalue(L, 1);
    replaces(L, &collector);
    lua_pop(L, 1);
    visit_all(L, found, &collector);
    lua_setfenv(L, result);
    return 1;
}

static bool replace(lua_State *L, visitor *self)
{
    if (!has(self->known, lua_topointer(L, -1)))
        return false;
    lua_pushvalue(L, -1);
    lua_rawget(L, self->replacements);
    bool is_replaced = lua_toboolean(L, -1);
    lua_remove(L, is_replaced ? -2 : -1);
    return is_replaced;
}

static int rewrite(lua_State *L)
{
    set *objects = luaL_checkudata(L, 1, set_class), *replaced = push_keys(L, 2);
    lua_getfenv(L, 1);
    if (replaced->pages.count)
        visit_all(L, objects, &(visitor){replace, .known = replaced, .list = lua_gettop(L), .replacements = 2});
    return 0;
}

// Gives a list of those objects of the set in the first argument that are of this kind and pass the test.
static int choose(lua_State *L, int kind, bool (*passes)(lua_State *L))
{
    const set *objects = luaL_checkudata(L, 1, set_class);
    lua_getfenv(L, 1);
    lua_newtable(L);
    for (int number = 1, count = 0; number <= (int)objects->addresses.count; number++) {
        lua_rawgeti(L, -2, number);
        if (lua_type(L, -1) == kind && (!passes || passes(L)))
            lua_rawseti(L, -2, ++count);
        else
            lua_pop(L, 1);
    }
    return 1;
}

static int list(lua_State *L)
{
    static const char *const kinds[] = {"table", "function", "userdata", "thread", NULL};
    return choose(L, LUA_TTABLE + luaL_checkoption(L, 2, NULL, kinds), NULL);
}

static bool has_a_cell(lua_State *L)
{
    bool found = false;
    for (int index = count_upvalues(L); !found && index; index--) {
        lua_pushlightuserdata(L, lua_upvalueid(L, -1, index));
        lua_rawget(L, 2);
        found = lua_toboolean(L, -1);
        lua_pop(L, 1);
    }
    return found;
}

static int sharing(lua_State *L)
{
    luaL_checktype(L, 2, LUA_TTABLE);
    return choose(L, LUA_TFUNCTION, has_a_cell);
}

static int hash(lua_State *L)
{
    size_t size;
    const char *text = luaL_checklstring(L, 1, &size);
    uint64_t digest = tecs_hash(text, size);
    lua_pushlstring(L, (const char *)&digest, sizeof digest);
    return 1;
}

__attribute__((visibility("default"))) int luaopen_tecsdev_walk(lua_State *L)
{
    luaL_newmetatable(L, set_class);
    luaL_register(L, NULL, (const luaL_Reg[]){{"__index", index_set}, {"__gc", free_set}, {0}});
    lua_newtable(L);
    static const luaL_Reg functions[] = {{"reach", reach},     {"rewrite", rewrite}, {"list", list},
                                         {"sharing", sharing}, {"hash", hash},       {0}};
    luaL_register(L, NULL, functions);
    return 1;
}
