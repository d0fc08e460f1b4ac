// Matching the symbols of two builds, to carry over static variables and pointers.
#include "hosts/sdl/dev/static_migration.h"

#include "base/memory.h"
#include "hosts/sdl/dev/statics.h"
#include "os/dev.h"

#include <dwarf.h>
#include <string.h>

void *tecs_migrate_typed_pointer(const tecs_static_migration *migration, void *pointer, const tecs_type_layout *type)
{
    const tecs_symbol *old = tecs_library_symbol_at(migration->from, pointer);
    const tecs_symbol *match = old ? tecs_library_find_match(migration->to, old) : NULL;
    if (!match)
        return pointer;
    if (!old->size)
        return tecs_dwarf_same_call(old->entry, match->entry) ? match->address : pointer;
    size_t offset = (size_t)((uint8_t *)pointer - old->address);
    tecs_type_layout from, to, target;
    bool knows_target = type && tecs_layout_of(type->type, &target);
    bool found = tecs_layout_of(old->entry, &from) && tecs_layout_of(match->entry, &to) &&
                 tecs_layout_relocate(from, to, knows_target ? &target : NULL, &offset);
    return found ? match->address + offset : pointer;
}

void *tecs_migrate_pointer(void *pointer, void *migration)
{
    return tecs_migrate_typed_pointer(migration, pointer, NULL);
}

bool tecs_redirect_functions(const tecs_static_migration *migration)
{
    tecs_memory_span code = migration->from->code;
    if (!tecs_os_unlock_code(code.start, code.size, true))
        return false;
    ARRAY_EACH (old, migration->from->symbols) {
        if (old->size || old->is_migrated)
            continue;
        void *new_function = tecs_migrate_pointer(old->address, (void *)migration);
        if (new_function != old->address)
            tecs_os_redirect(old->address, new_function);
    }
    return tecs_os_unlock_code(code.start, code.size, false);
}

// ---- Variables ----

// Whether the symbol is a variable that the game has changed, and that no later build has taken over.
static bool needs_migration(const tecs_library *library, const tecs_symbol *old, const uint8_t *live,
                            const uint8_t *baseline)
{
    Dwarf_Die entry = old->entry, type;
    size_t offset = (uintptr_t)old->address - (uintptr_t)library->data.start;
    if (old->is_migrated || offset >= library->data.size || !memcmp(live + offset, baseline + offset, old->size) ||
        !tecs_dwarf_type(&entry, &type))
        return false;
    const char *type_name = dwarf_diename(&type);
    return !type_name || strcmp(type_name, "tecs_type") != 0; // the engine changes those, not the game
}

// Returns false unless the variable needs migration and the new build has a match for it.
static bool find_new_symbol(tecs_static *variable, const tecs_static_migration *migration, const tecs_symbol *old,
                            const uint8_t *live, const uint8_t *baseline)
{
    if (!needs_migration(migration->from, old, live, baseline))
        return false;
    ptrdiff_t offset = old->address - migration->from->data.start;
    *variable =
        (tecs_static){migration, old, tecs_library_find_match(migration->to, old), baseline + offset, live + offset};
    return variable->match && tecs_memory_span_holds(migration->to->data, variable->match->address);
}

void tecs_migrate_statics(const tecs_static_migration *migration, const uint8_t *live, const uint8_t *baseline,
                          uint8_t *into)
{
    tecs_static variable;
    ARRAY_EACH (old, migration->from->symbols)
        if (find_new_symbol(&variable, migration, old, live, baseline))
            tecs_static_keep(&variable, into + (variable.match->address - migration->to->data.start));
}

void tecs_report_lost_statics(const tecs_static_migration *migration)
{
    tecs_static variable;
    ARRAY_EACH (old, migration->from->symbols)
        if (find_new_symbol(&variable, migration, old, migration->from->data.start, migration->from->loaded))
            tecs_static_report(&variable);
}

bool tecs_mark_migrated(tecs_library *from, const tecs_library *to)
{
    bool has_variables = false, has_functions = false;
    ARRAY_EACH (old, from->symbols) {
        old->is_migrated = old->is_migrated || tecs_library_find_match(to, old) ||
                           (old->size && !needs_migration(from, old, from->data.start, from->loaded));
        *(old->size ? &has_variables : &has_functions) |= !old->is_migrated;
    }
    if (!has_variables) {
        tecs_free(from->loaded);
        tecs_free(from->after_plugin);
        from->loaded = from->after_plugin = NULL;
    }
    return !has_variables && !has_functions;
}
