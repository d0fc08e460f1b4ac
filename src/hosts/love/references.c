// The Lua values, functions and strings that the world refers to.
#include "base/hash.h"
#include "ecs/schedule/system.h"
#include "ecs/storage/relation.h"
#include "ecs/storage/slots.h"
#include "hosts/love/bridge.h"

#include <string.h>

typedef struct value_search {
    tecs_lua *lua;
    bool *marks;
    uint32_t mark_count;
    size_t text_count;
    bool failed;
} value_search;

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
    value_search *found = user;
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

// NOLINTNEXTLINE(readability-non-const-parameter): written through the value_search
void tecs_lua_mark(tecs_lua *lua, bool *marks, uint32_t count)
{
    tecs_visit_values(lua->world, mark_values, &(value_search){.marks = marks, .mark_count = count});
}

uint32_t tecs_lua_list_values(tecs_lua *lua, const tecs_type *type, uint32_t *numbers, uint32_t capacity)
{
    const tecs_component *component = tecs_component_known(lua->world, type);
    if (!component)
        return 0;
    uint32_t count = 0;
    EACH_EDGE (edge, component->edges, RING_ALL) // a link's number follows its target
        if (count < capacity)
            memcpy(&numbers[count++], (const tecs_entity *)edge->value + 1, sizeof *numbers);
    for (uint32_t slot = 1; !component->relationship && slot < lua->world->slots.count && count < capacity; slot++) {
        const uint32_t *number = tecs_get_raw(lua->world, tecs_entity_in(lua->world, slot), type);
        if (number)
            numbers[count++] = *number;
    }
    return count;
}

uint64_t tecs_lua_hash(const char *bytes, size_t size)
{
    return tecs_hash(bytes, size);
}

bool tecs_lua_last_run(const tecs_lua *lua)
{
    return lua->world->schedule.running && lua->world->schedule.running->status == SYSTEM_REMOVED;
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
    value_search *found = user;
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
    value_search found = {.lua = lua};
    tecs_visit_values(lua->world, adopt_texts, &found);
    return found.failed ? -1 : (double)found.text_count;
}
