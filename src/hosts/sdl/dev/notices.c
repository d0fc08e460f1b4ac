// Saying which edits of a save the running game cannot show, and which values it could not keep.
#include "base/memory.h"
#include "ecs/schedule/system.h"
#include "ecs/world.h"
#include "hosts/sdl/dev/dev_host.h"
#include "tiled/maps.h"

#include <tecs/ecs/replug.h>
#include <tecs/tiled.h>

// A function of the game's that the engine calls.
typedef struct callback {
    const void *address;
    const char *name;
    bool has_finished; // it has run, and the engine will not call it again
    bool is_reported;
    tecs_dev_notice notice;
} callback;

typedef struct callbacks {
    const tecs_library *library;
    ARRAY(callback) all;
    tecs_index by_address;
} callbacks;

// Finds or adds the callback. Returns NULL if the address is not that of a function of the game's.
static callback *callback_at(callbacks *known, const void *address)
{
    uint32_t found = tecs_index_find(&known->by_address, (uintptr_t)address);
    if (found)
        return &known->all.at[found - 1];
    const tecs_symbol *symbol = tecs_library_symbol_at(known->library, address);
    if (!symbol || symbol->size)
        return NULL;
    Dwarf_Die entry = symbol->entry;
    callback added = {address, .name = dwarf_diename(&entry)};
    bool is_added = added.name && ARRAY_PUSH(known->all, added) &&
                    tecs_index_add(&known->by_address, (uintptr_t)address, known->all.count);
    return is_added ? &known->all.at[known->all.count - 1] : NULL;
}

static void *note_callback(void *pointer, void *known)
{
    callback_at(known, pointer);
    return pointer;
}

static void mark(callbacks *known, const void *address, bool has_finished, tecs_dev_notice notice)
{
    callback *marked = callback_at(known, address);
    if (marked) {
        marked->has_finished = has_finished;
        marked->notice = notice;
    }
}

static bool is_in_group(const tecs_world *world, tecs_phase phase, tecs_phase group)
{
    while (phase && phase != group)
        phase = world->schedule.phases.at[phase]->parent;
    return phase;
}

// A function that also serves as a system of every frame does show its edits, so call this for those systems last.
static void mark_systems(callbacks *known, const tecs_world *world, bool of_startup)
{
    ARRAY_EACH (each, world->schedule.systems) {
        const tecs_system *system = *each;
        if (system->status == SYSTEM_ACTIVE && is_in_group(world, system->phase, TECS_STARTUP_GROUP) == of_startup)
            mark(known, system->run ? (void *)system->run : (void *)system->each, of_startup,
                 is_in_group(world, system->phase, TECS_POST_STARTUP) ? TECS_DEV_POST_STARTUP : TECS_DEV_STARTUP);
    }
}

static void mark_factories_of(callbacks *known, const tecs_maps *maps, const tecs_tiled_map *map)
{
    for (int layer = 0; layer < map->layer_count; layer++)
        for (int i = 0; i < map->layers[layer].object_count; i++) {
            const tecs_tiled_factory *factory = tecs_factory_for(maps, &map->layers[layer].objects[i]);
            if (factory)
                mark(known, (void *)factory->call, true, TECS_DEV_FACTORY);
        }
}

// Marks the factories that have an object in a loaded map.
static void mark_factories(callbacks *known, tecs_world *world)
{
    const tecs_maps *maps = tecs_maps_of(world);
    for (uint32_t id = 1; maps && id <= maps->records.count; id++) {
        const tecs_tiled_map *map = tecs_tiled_data(world, (tecs_map){id});
        if (map)
            mark_factories_of(known, maps, map);
    }
}

// `edit` has names between spaces: see devtools/channel.h.
static bool edit_names(const char *edit, const char *function)
{
    size_t length = strlen(function);
    for (const char *at = edit; (at = strstr(at, function)); at++)
        if ((at == edit || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return true;
    return false;
}

// An edit takes effect if any function that the game still calls leads to it, even if finished code has called it too.
static bool takes_effect(const callbacks *known, const char *edit)
{
    ARRAY_EACH (each, known->all)
        if (!each->has_finished && edit_names(edit, each->name))
            return true;
    return false;
}

// Returns whether any edit is to code that the running game does not call.
static bool report_finished_code(const dev_host *host)
{
    tecs_world *world = host->sdl.world;
    callbacks known = {.library = &host->library};
    tecs_rebind(world, note_callback, &known);
    mark_systems(&known, world, true);
    mark_systems(&known, world, false);
    mark_factories(&known, world);

    bool has_idle_edit = false;
    const char *edit;
    for (unsigned i = 0; (edit = tecs_dev_edit(host->session, i)); i++) {
        if (takes_effect(&known, edit))
            continue;
        has_idle_edit = true;
        ARRAY_EACH (each, known.all)
            if (each->has_finished && !each->is_reported && edit_names(edit, each->name)) {
                tecs_dev_print_notice(each->notice, each->name);
                each->is_reported = true;
            }
    }
    tecs_free(known.all.at);
    tecs_index_free(&known.by_address);
    return has_idle_edit;
}

void tecs_dev_report_misses(const dev_host *host)
{
    static const tecs_dev_notice notices[] = {[TECS_MISS_SPAWNS] = TECS_DEV_SPAWNS,
                                              [TECS_MISS_DEFAULT] = TECS_DEV_DEFAULT,
                                              [TECS_MISS_RETYPED] = TECS_DEV_RETYPED,
                                              [TECS_MISS_REMOVED] = TECS_DEV_REMOVED};
    // A plugin that spawns at random places gives other values in each run, which is no edit.
    bool may_be_in_plugin = tecs_dev_edit(host->session, 0) && report_finished_code(host);
    for (tecs_replug_miss miss; tecs_replug_take_miss(host->sdl.world, &miss);)
        if (miss.kind != TECS_MISS_SPAWNS || may_be_in_plugin)
            tecs_dev_print_notice(notices[miss.kind], miss.name);
}
