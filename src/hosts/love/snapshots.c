// Lua's part in a snapshot: naming its values, and hearing of a restore.
#include "ecs/types/schema.h"
#include "ecs/world.h"
#include "hosts/love/bridge.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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

// LuaJIT keeps its other types in the spare bits of a NaN, and would take one from a file for a pointer.
static void canonicalise_nans(const tecs_type *type, void *values, size_t count, void *user)
{
    (void)user;
    EACH_ELEMENT (leaf, element, (const tecs_schema *)type, TECS_FIELD_FLOAT) {
        for (size_t row = 0; row < count; row++) {
            void *at = (char *)values + row * type->size + element;
            if (leaf->size == sizeof(float) && isnan(*(float *)at))
                *(float *)at = NAN;
            else if (leaf->size == sizeof(double) && isnan(*(double *)at))
                *(double *)at = NAN;
        }
    }
}

static void announce_restore(tecs_world *world, const void *data, size_t size, void *user)
{
    (void)data, (void)size;
    const tecs_lua *lua = user;
    tecs_visit_all(world, canonicalise_nans, NULL);
    if (lua->restored)
        tecs_request(world, lua->restored, NULL, 0);
}

static bool is_carried(const char *type_name, void *user)
{
    const tecs_lua *lua = user;
    for (const char **name = lua->carried; name && *name; name++)
        if (!strcmp(*name, type_name))
            return true;
    return false;
}

static void print_note(tecs_world *world, const char *line, void *user)
{
    const tecs_lua *lua = user;
    if (!lua->quiet)
        tecs_notes_print(world, line, NULL);
}

bool tecs_lua_join_snapshots(tecs_lua *lua)
{
    tecs_on_restore_note(lua->world, print_note, lua);
    return tecs_name_handles(lua->world, tecs_lua_value, .name_of = name_of_value, .id_of = value_named, .user = lua) &&
           tecs_add_snapshot_handler(lua->world, .name = "lua.restored", .load = announce_restore, .adopts = is_carried,
                                     .user = lua);
}
