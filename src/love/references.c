// The Lua values and strings that components refer to: finding them, and naming the values in snapshots.
#include "love/bridge.h"

#include <stdlib.h>
#include <string.h>

typedef struct search {
    tecs_lua *lua;
    bool *marks;
    uint32_t mark_count;
    size_t text_count;
    bool failed;
} search;

static void ignore_values(const tecs_type *type, void *values, size_t count, void *user)
{
    (void)type, (void)values, (void)count, (void)user;
}

bool tecs_lua_idle(tecs_lua *lua)
{
    return !*lua->stalled && tecs_visit_values(lua->world, ignore_values, NULL);
}

static void mark_values(const tecs_type *type, void *values, size_t count, void *user)
{
    search *found = user;
    for (const tecs_field *field = type->fields; field->name; field++) {
        if (field->kind != TECS_FIELD_HANDLE || field->nested->index != TECS_TYPE(tecs_lua_value)->index)
            continue;
        for (size_t row = 0; row < count; row++) {
            uint32_t number;
            memcpy(&number, (char *)values + row * type->size + field->offset, sizeof number);
            if (number <= found->mark_count)
                found->marks[number] = true;
        }
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): written through `search`
void tecs_lua_mark(tecs_lua *lua, bool *marks, uint32_t count)
{
    tecs_visit_values(lua->world, mark_values, &(search){.marks = marks, .mark_count = count});
}

static bool adopt(tecs_world *world, tecs_string *texts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        tecs_string copy = texts[i] ? tecs_intern(world, texts[i]) : NULL;
        if (texts[i] && !copy)
            return false;
        texts[i] = copy;
    }
    return true;
}

static void adopt_texts(const tecs_type *type, void *values, size_t count, void *user)
{
    search *found = user;
    for (const tecs_field *field = type->fields; field->name; field++) {
        if (field->kind != TECS_FIELD_STRING && field->kind != TECS_FIELD_STRUCT)
            continue;
        size_t length = field->count ? field->count : 1;
        found->text_count += count;
        for (size_t row = 0; row < count; row++) {
            void *at = (char *)values + row * type->size + field->offset;
            if (field->kind == TECS_FIELD_STRUCT)
                adopt_texts(field->nested, at, length, user);
            else if (!adopt(found->lua->world, at, length))
                found->failed = true;
        }
    }
}

double tecs_lua_adopt_texts(tecs_lua *lua)
{
    search found = {.lua = lua};
    tecs_visit_values(lua->world, adopt_texts, &found);
    return found.failed ? -1 : (double)found.text_count;
}

static const char *name_of_value(uint32_t number, void *user)
{
    tecs_lua *lua = user;
    if (number >= lua->place_count)
        return NULL;
    if (!lua->places[number])
        lua->places[number] = ++lua->last_place;
    char *name = lua->name + sizeof lua->name - 1;
    for (uint32_t rest = lua->surveying ? 0 : lua->places[number]; rest; rest /= 10)
        *--name = (char)('0' + rest % 10);
    return name;
}

static uint32_t value_named(const char *name, void *user)
{
    const tecs_lua *lua = user;
    unsigned long place = strtoul(name, NULL, 10);
    uint32_t number = place < lua->number_count ? lua->numbers[place] : 0;
    if (!number)
        tecs_fail("the snapshot lacks the table of a Lua component");
    return number;
}

static void announce_restore(tecs_world *world, const void *data, size_t size, void *user)
{
    (void)data, (void)size;
    const tecs_lua *lua = user;
    if (lua->restored)
        tecs_request(world, lua->restored, NULL, 0);
}

bool tecs_lua_join_snapshots(tecs_lua *lua)
{
    return tecs_name_handles(lua->world, tecs_lua_value, .name_of = name_of_value, .id_of = value_named, .user = lua) &&
           tecs_add_snapshot_handler(lua->world, .name = "lua.restored", .load = announce_restore, .user = lua);
}
