#include "native/dev/succession.h"

#include "native/dev/types.h"
#include "os/dev.h"

#include <dwarf.h>
#include <string.h>

void *tecs_succession_moved(void *pointer, void *succession)
{
    const tecs_succession *builds = succession;
    const tecs_symbol *old = tecs_library_symbol_at(builds->from, pointer);
    const tecs_symbol *twin = old ? tecs_library_twin(builds->to, old) : NULL;
    if (!twin)
        return pointer;
    if (!old->size)
        return tecs_dwarf_same_call(old->entry, twin->entry) ? twin->address : pointer;
    size_t offset = (size_t)((uint8_t *)pointer - old->address);
    return twin->address + (offset < twin->size || twin->size == old->size ? offset : 0);
}

bool tecs_succession_redirect(const tecs_succession *succession)
{
    tecs_span code = succession->from->code;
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

// ---- One variable ----

typedef struct variable {
    const tecs_succession *succession;
    const uint8_t *live, *baseline;
    uint8_t *successor;
} variable;

// The places of one value in a variable: several, if it lies in an array.
typedef struct places {
    size_t offset, count, stride;
} places;

static void keep_values(const variable *kept, places at, size_t size, bool may_point)
{
    for (size_t i = 0, offset = at.offset; i < at.count; i++, offset += at.stride) {
        if (!memcmp(kept->live + offset, kept->baseline + offset, size))
            continue;
        memcpy(kept->successor + offset, kept->live + offset, size);
        for (size_t word = offset; may_point && word + sizeof(void *) <= offset + size; word += sizeof(void *)) {
            void *pointer;
            memcpy(&pointer, kept->live + word, sizeof pointer);
            pointer = tecs_succession_moved(pointer, (void *)kept->succession);
            memcpy(kept->successor + word, &pointer, sizeof pointer);
        }
    }
}

static void keep_typed(const variable *kept, places at, Dwarf_Die *type);

static void keep_members(const variable *kept, places at, Dwarf_Die *type)
{
    Dwarf_Die member, member_type;
    for (int end = dwarf_child(type, &member); !end; end = dwarf_siblingof(&member, &member)) {
        if (dwarf_tag(&member) != DW_TAG_member || !tecs_dwarf_type(&member, &member_type))
            continue;
        size_t bit = tecs_dwarf_number(&member, DW_AT_data_bit_offset);
        places inner = at;
        inner.offset += tecs_dwarf_number(&member, DW_AT_data_member_location) + bit / 8;
        if (dwarf_hasattr(&member, DW_AT_data_bit_offset))
            keep_values(kept, inner, (bit % 8 + tecs_dwarf_number(&member, DW_AT_bit_size) + 7) / 8, false);
        else
            keep_typed(kept, inner, &member_type);
    }
}

static void keep_elements(const variable *kept, places at, Dwarf_Die *type)
{
    Dwarf_Die element;
    size_t size = tecs_dwarf_type(type, &element) ? tecs_dwarf_size(&element) : 0;
    size_t length = size ? tecs_dwarf_size(type) / size : 0;
    const char *name = size ? dwarf_diename(&element) : NULL;
    if (name && !strcmp(name, "char")) // text is one value
        keep_values(kept, at, length, false);
    else if (at.count < length)
        for (size_t i = 0; i < at.count; i++)
            keep_typed(kept, (places){at.offset + i * at.stride, length, size}, &element);
    else
        for (size_t i = 0; i < length; i++)
            keep_typed(kept, (places){at.offset + i * size, at.count, at.stride}, &element);
}

static void keep_typed(const variable *kept, places at, Dwarf_Die *type)
{
    int tag = dwarf_tag(type);
    if (tag == DW_TAG_structure_type)
        keep_members(kept, at, type);
    else if (tag == DW_TAG_array_type)
        keep_elements(kept, at, type);
    else
        keep_values(kept, at, tecs_dwarf_size(type), tag == DW_TAG_pointer_type || tag == DW_TAG_union_type);
}

// ---- All of them ----

// Whether it is a variable that the game has changed, and that no build since has taken over.
static bool has_legacy(const tecs_library *library, const tecs_symbol *old, const uint8_t *live,
                       const uint8_t *baseline, Dwarf_Die *type)
{
    Dwarf_Die entry = old->entry;
    size_t offset = (uintptr_t)old->address - (uintptr_t)library->data.start;
    if (old->is_settled || offset >= library->data.size || !memcmp(live + offset, baseline + offset, old->size) ||
        !tecs_dwarf_type(&entry, type))
        return false;
    const char *type_name = dwarf_diename(type);
    return !type_name || strcmp(type_name, "tecs_type") != 0; // a component's description, which the engine changed
}

// The new build's twin of such a variable; otherwise NULL.
static const tecs_symbol *heir_of(const tecs_succession *succession, const tecs_symbol *old, const uint8_t *live,
                                  const uint8_t *baseline, Dwarf_Die *type)
{
    if (!has_legacy(succession->from, old, live, baseline, type))
        return NULL;
    const tecs_symbol *twin = tecs_library_twin(succession->to, old);
    return twin && tecs_span_holds(succession->to->data, twin->address) ? twin : NULL;
}

void tecs_succession_keep(const tecs_succession *succession, const uint8_t *live, const uint8_t *baseline,
                          uint8_t *into)
{
    ARRAY_EACH (old, succession->from->symbols) {
        Dwarf_Die type;
        const tecs_symbol *heir = heir_of(succession, old, live, baseline, &type);
        if (!heir || !tecs_dwarf_same_type(old->entry, heir->entry))
            continue;
        ptrdiff_t offset = old->address - succession->from->data.start;
        variable kept = {succession, live + offset, baseline + offset,
                         into + (heir->address - succession->to->data.start)};
        keep_typed(&kept, (places){.count = 1}, &type);
    }
}

void tecs_succession_report(const tecs_succession *succession)
{
    ARRAY_EACH (old, succession->from->symbols) {
        Dwarf_Die type, entry = old->entry;
        const tecs_symbol *heir =
            heir_of(succession, old, succession->from->data.start, succession->from->loaded, &type);
        if (heir && !tecs_dwarf_same_type(old->entry, heir->entry))
            printf("[tecs dev] %s starts afresh, since its type changed\n", dwarf_diename(&entry));
    }
}

bool tecs_succession_settle(tecs_library *from, const tecs_library *to)
{
    bool has_variables = false, has_functions = false;
    ARRAY_EACH (old, from->symbols) {
        Dwarf_Die type;
        old->is_settled = old->is_settled || tecs_library_twin(to, old) ||
                          (old->size && !has_legacy(from, old, from->data.start, from->loaded, &type));
        *(old->size ? &has_variables : &has_functions) |= !old->is_settled;
    }
    if (!has_variables) {
        free(from->loaded);
        free(from->plugged);
        from->loaded = from->plugged = NULL;
    }
    return !has_variables && !has_functions;
}
