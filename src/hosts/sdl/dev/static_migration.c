#include "hosts/sdl/dev/static_migration.h"

#include "base/memory.h"
#include "hosts/sdl/dev/statics.h"
#include "os/dev.h"

#include <dwarf.h>
#include <string.h>

void *tecs_succession_follow(const tecs_succession *builds, void *pointer, const tecs_shape *type)
{
    const tecs_symbol *old = tecs_library_symbol_at(builds->from, pointer);
    const tecs_symbol *twin = old ? tecs_library_twin(builds->to, old) : NULL;
    if (!twin)
        return pointer;
    if (!old->size)
        return tecs_dwarf_same_call(old->entry, twin->entry) ? twin->address : pointer;
    size_t offset = (size_t)((uint8_t *)pointer - old->address);
    tecs_shape from, to, target;
    bool knows_target = type && tecs_shape_of(type->type, &target);
    bool found = tecs_shape_of(old->entry, &from) && tecs_shape_of(twin->entry, &to) &&
                 tecs_shape_relocate(from, to, knows_target ? &target : NULL, &offset);
    return found ? twin->address + offset : pointer;
}

void *tecs_succession_moved(void *pointer, void *succession)
{
    return tecs_succession_follow(succession, pointer, NULL);
}

bool tecs_succession_redirect(const tecs_succession *succession)
{
    tecs_memory_span code = succession->from->code;
    if (!tecs_os_unlock_code(code.start, code.size, true))
        return false;
    ARRAY_EACH (old, succession->from->symbols) {
        if (old->size || old->is_settled)
            continue;
        void *successor = tecs_succession_moved(old->address, (void *)succession);
        if (successor != old->address)
            tecs_os_redirect(old->address, successor);
    }
    return tecs_os_unlock_code(code.start, code.size, false);
}

// ---- Variables ----

// Whether it is a variable that the game has changed, and that no build since has taken over.
static bool has_legacy(const tecs_library *library, const tecs_symbol *old, const uint8_t *live,
                       const uint8_t *baseline)
{
    Dwarf_Die entry = old->entry, type;
    size_t offset = (uintptr_t)old->address - (uintptr_t)library->data.start;
    if (old->is_settled || offset >= library->data.size || !memcmp(live + offset, baseline + offset, old->size) ||
        !tecs_dwarf_type(&entry, &type))
        return false;
    const char *type_name = dwarf_diename(&type);
    return !type_name || strcmp(type_name, "tecs_type") != 0; // a component's description, which the engine changed
}

// False unless it is such a variable, and the new build has a twin of it.
static bool find_heir(tecs_static *variable, const tecs_succession *succession, const tecs_symbol *old,
                      const uint8_t *live, const uint8_t *baseline)
{
    if (!has_legacy(succession->from, old, live, baseline))
        return false;
    ptrdiff_t offset = old->address - succession->from->data.start;
    *variable =
        (tecs_static){succession, old, tecs_library_twin(succession->to, old), baseline + offset, live + offset};
    return variable->twin && tecs_memory_span_holds(succession->to->data, variable->twin->address);
}

void tecs_succession_keep(const tecs_succession *succession, const uint8_t *live, const uint8_t *baseline,
                          uint8_t *into)
{
    tecs_static variable;
    ARRAY_EACH (old, succession->from->symbols)
        if (find_heir(&variable, succession, old, live, baseline))
            tecs_static_keep(&variable, into + (variable.twin->address - succession->to->data.start));
}

void tecs_succession_report(const tecs_succession *succession)
{
    tecs_static variable;
    ARRAY_EACH (old, succession->from->symbols)
        if (find_heir(&variable, succession, old, succession->from->data.start, succession->from->loaded))
            tecs_static_report(&variable);
}

bool tecs_succession_settle(tecs_library *from, const tecs_library *to)
{
    bool has_variables = false, has_functions = false;
    ARRAY_EACH (old, from->symbols) {
        old->is_settled = old->is_settled || tecs_library_twin(to, old) ||
                          (old->size && !has_legacy(from, old, from->data.start, from->loaded));
        *(old->size ? &has_variables : &has_functions) |= !old->is_settled;
    }
    if (!has_variables) {
        tecs_free(from->loaded);
        tecs_free(from->plugged);
        from->loaded = from->plugged = NULL;
    }
    return !has_variables && !has_functions;
}
