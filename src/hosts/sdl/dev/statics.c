// Merging one static variable into its new version, field by field.
#include "hosts/sdl/dev/statics.h"

#include "base/hash.h"
#include "base/memory.h"
#include "devtools/session.h"
#include "ecs/reload/merge.h"
#include "ecs/types/convert.h"
#include "hosts/sdl/dev/types.h"

#include <dwarf.h>

// One pass over a variable's fields.
typedef struct field_pass {
    const tecs_static *variable;
    uint8_t *edited;
    bool reports;           // lost values are printed
    tecs_index reported;    // the hashes of paths
    bool has_stale_pointer; // it points to memory in the old layout of a type, which nothing can convert
} field_pass;

// A field in both builds. It has several places if it lies in an array.
typedef struct field {
    field_pass *pass;
    tecs_type_layout from, to;
    size_t old_offset, new_offset;
    size_t count, old_stride, new_stride;
    char path[160];
    bool is_removed, is_same_type;
} field;

// ---- Keeping one value ----

static void report(const field *lost)
{
    uint64_t hash = tecs_hash_text(lost->path);
    if (lost->pass->reports && !tecs_index_find(&lost->pass->reported, hash) &&
        tecs_index_add(&lost->pass->reported, hash, 1))
        tecs_dev_print_notice(lost->is_removed ? TECS_DEV_REMOVED : TECS_DEV_RETYPED, lost->path);
}

static void lose(void *edited, const void *live, void *lost)
{
    (void)edited, (void)live;
    report(lost);
}

static void keep_pointer(void *edited, const void *live, void *user)
{
    field *kept = user;
    void *pointer;
    memcpy(&pointer, live, sizeof pointer);
    void *moved = tecs_migrate_typed_pointer(kept->pass->variable->migration, pointer, &kept->from);
    kept->pass->has_stale_pointer |= pointer && moved == pointer && !kept->is_same_type;
    memcpy(edited, &moved, sizeof moved);
}

// A union is copied whole, and each of its words is migrated as if it were a pointer, since any may be one.
static void keep_union(void *edited, const void *live, void *user)
{
    const field *kept = user;
    memcpy(edited, live, kept->from.size);
    for (size_t word = 0; word + sizeof(void *) <= kept->from.size; word += sizeof(void *)) {
        void *pointer;
        memcpy(&pointer, (const uint8_t *)live + word, sizeof pointer);
        pointer = tecs_migrate_typed_pointer(kept->pass->variable->migration, pointer, NULL);
        memcpy((uint8_t *)edited + word, &pointer, sizeof pointer);
    }
}

static void keep_text(void *edited, const void *live, void *user)
{
    const field *kept = user;
    memset(edited, 0, kept->to.size);
    memcpy(edited, live, kept->from.size <= kept->to.size ? kept->from.size : kept->to.size - 1);
}

static void keep_number(void *edited, const void *live, void *user)
{
    const field *kept = user;
    tecs_convert_number(&(tecs_leaf){.kind = tecs_layout_number(kept->to), .size = kept->to.size}, edited,
                        &(tecs_leaf){.kind = tecs_layout_number(kept->from), .size = kept->from.size}, live);
}

static void keep_constant(void *edited, const void *live, void *user)
{
    const field *kept = user;
    uint64_t value = 0;
    memcpy(&value, live, kept->from.size);
    if (tecs_layout_renumber(kept->from, kept->to, &value))
        memcpy(edited, &value, kept->to.size);
    else
        report(kept);
}

typedef void keep_fn(void *edited, const void *live, void *user);

// Returns NULL if a copy of the bytes will do.
static keep_fn *converter_for(const field *kept)
{
    int from = tecs_layout_tag(kept->from), to = tecs_layout_tag(kept->to);
    if (kept->is_removed)
        return lose;
    if (from == DW_TAG_pointer_type && to == from)
        return keep_pointer;
    if (kept->is_same_type)
        return from == DW_TAG_union_type ? keep_union : NULL;
    if (tecs_layout_is_text(kept->from) && tecs_layout_is_text(kept->to))
        return keep_text;
    if (from == DW_TAG_enumeration_type && to == from)
        return keep_constant;
    return tecs_layout_number(kept->from) && tecs_layout_number(kept->to) ? keep_number : lose;
}

// ---- Going through the fields ----

static tecs_merge merge_of(field *kept)
{
    const field_pass *pass = kept->pass;
    kept->is_same_type = !kept->is_removed && tecs_layout_is_same(kept->from, kept->to);
    return (tecs_merge){pass->variable->initial + kept->old_offset,
                        pass->variable->live + kept->old_offset,
                        pass->edited + kept->new_offset,
                        kept->from.size,
                        kept->count,
                        kept->old_stride,
                        kept->new_stride,
                        converter_for(kept),
                        kept};
}

// A bit-field is taken out of its neighbours, merged like any other value, and put back.
static void merge_bits(field *kept)
{
    const tecs_merge places = merge_of(kept);
    for (size_t i = 0; i < places.count; i++) {
        uint8_t *place = places.edited + i * places.new_stride;
        uint64_t initial = tecs_layout_read(kept->from, places.initial + i * places.old_stride);
        uint64_t live = tecs_layout_read(kept->from, places.live + i * places.old_stride);
        uint64_t edited = kept->is_removed ? 0 : tecs_layout_read(kept->to, place);
        tecs_merge_field(&(tecs_merge){(uint8_t *)&initial, (uint8_t *)&live, (uint8_t *)&edited, sizeof live,
                                       .count = 1, .keep = places.keep, .user = kept});
        if (!kept->is_removed)
            tecs_layout_write(kept->to, place, edited);
    }
}

static void merge_value(field *kept)
{
    bool fits_a_word = kept->from.size <= sizeof(uint64_t) && kept->to.size <= sizeof(uint64_t);
    tecs_merge merge = merge_of(kept);
    if ((kept->from.bit_count || kept->to.bit_count) && fits_a_word)
        merge_bits(kept);
    else
        tecs_merge_field(&merge);
}

static void merge_any(field *kept);

static void merge_members(const field *whole)
{
    for (tecs_member old = {0}, match; tecs_layout_next_member(whole->from, &old);) {
        field part = *whole;
        part.is_removed = !tecs_layout_find_member(whole->to, &old, &match);
        part.from = old.layout;
        part.old_offset += old.offset;
        part.to = part.is_removed ? old.layout : match.layout;
        part.new_offset += part.is_removed ? 0 : match.offset;
        size_t length = strlen(part.path);
        if (old.name)
            snprintf(part.path + length, sizeof part.path - length, ".%s", old.name);
        (part.is_removed ? merge_value : merge_any)(&part);
    }
}

// tecs_merge_field loops over one array quickly, without reading types. So it gets the longer of this array and the one
// around it, and the loop here takes the other.
static void merge_elements(const field *whole)
{
    field part = *whole;
    size_t old_length = tecs_layout_elements(whole->from, &part.from);
    size_t new_length = tecs_layout_elements(whole->to, &part.to);
    size_t length = old_length < new_length ? old_length : new_length;
    bool is_inner = whole->count < length;
    if (is_inner) {
        part.count = length;
        part.old_stride = part.from.size;
        part.new_stride = part.to.size;
    }
    for (size_t i = 0; i < (is_inner ? whole->count : length); i++) {
        part.old_offset = whole->old_offset + i * (is_inner ? whole->old_stride : part.from.size);
        part.new_offset = whole->new_offset + i * (is_inner ? whole->new_stride : part.to.size);
        merge_any(&part);
    }
    if (old_length > length) {
        field rest = *whole;
        rest.is_removed = true;
        rest.old_offset += length * part.from.size;
        rest.from.size -= length * part.from.size;
        size_t used = strlen(rest.path);
        snprintf(rest.path + used, sizeof rest.path - used, "[%zu...]", length);
        merge_value(&rest);
    }
}

static void merge_any(field *kept)
{
    int tag = tecs_layout_tag(kept->from);
    if (tag == DW_TAG_structure_type && tag == tecs_layout_tag(kept->to))
        merge_members(kept);
    else if (tag == DW_TAG_array_type && tag == tecs_layout_tag(kept->to) && !tecs_layout_is_text(kept->from))
        merge_elements(kept);
    else
        merge_value(kept);
}

// ---- The whole variable ----

static bool find_whole(field_pass *pass, field *whole)
{
    Dwarf_Die old = pass->variable->old->entry;
    *whole = (field){pass, .count = 1};
    snprintf(whole->path, sizeof whole->path, "%s", dwarf_diename(&old) ? dwarf_diename(&old) : "a static");
    return tecs_layout_of(old, &whole->from) && tecs_layout_of(pass->variable->match->entry, &whole->to);
}

// Tries the merge on a copy. A variable with a stale pointer starts afresh as a whole, since its other fields may
// describe what the pointer led to, as a count does.
static bool can_be_kept(const tecs_static *variable, bool reports)
{
    field whole;
    field_pass trial = {variable, .reports = reports};
    if (!find_whole(&trial, &whole))
        return false;
    if (tecs_layout_is_same(whole.from, whole.to))
        return true;
    trial.edited = tecs_calloc(1, variable->match->size);
    if (!trial.edited)
        return false;
    merge_any(&whole);
    if (trial.has_stale_pointer)
        report(&whole);
    tecs_free(trial.edited);
    tecs_index_free(&trial.reported);
    return !trial.has_stale_pointer;
}

void tecs_static_keep(const tecs_static *variable, uint8_t *edited)
{
    field whole;
    field_pass keeping = {.variable = variable};
    keeping.edited = edited;
    if (can_be_kept(variable, false) && find_whole(&keeping, &whole))
        merge_any(&whole);
}

void tecs_static_report(const tecs_static *variable)
{
    can_be_kept(variable, true);
}
