// Saved variables are the length of the log of edits at that time, and then each variable's key and a part with its
// bytes. The part is empty if the game has not changed the variable.
#include "hosts/sdl/dev/variables.h"

#include "base/hash.h"
#include "base/span.h"
#include "hosts/sdl/dev/types.h"

#include <dwarf.h>

enum {
    LARGEST_VARIABLE = 4 << 20 // bytes; a larger one is left alone
};

enum {
    WITHIN_FIELD,
    FIELD_START,
    POINTER_START,
};

// ---- Finding the variables ----

// Returns a hash of the type. The members of a union overlap, and a pointer among them wins.
static uint64_t mark_fields(tecs_type_layout layout, uint8_t *marks)
{
    int tag = tecs_layout_tag(layout);
    uint64_t hash = tecs_hash_word(layout.size << 8 | tecs_layout_number(layout));
    tecs_type_layout element;
    size_t count =
        tag == DW_TAG_array_type && !tecs_layout_is_text(layout) ? tecs_layout_elements(layout, &element) : 0;
    if (count && count * element.size == layout.size) {
        hash += mark_fields(element, marks);
        for (size_t at = element.size; at < layout.size; at++)
            marks[at] = marks[at] > marks[at - element.size] ? marks[at] : marks[at - element.size];
    } else if (tag == DW_TAG_structure_type || tag == DW_TAG_union_type) {
        for (tecs_member member = {0}; tecs_layout_next_member(layout, &member);)
            if (member.offset + member.layout.size <= layout.size)
                hash = tecs_hash_word(hash + tecs_hash_text(member.name ? member.name : "") + member.offset) +
                       mark_fields(member.layout, marks + member.offset);
    } else if (layout.size && *marks != POINTER_START) {
        *marks = tag == DW_TAG_pointer_type ? POINTER_START : FIELD_START;
    }
    return hash;
}

static void add_variable(tecs_variables *variables, const tecs_symbol *symbol)
{
    tecs_type_layout layout;
    if (!symbol->size || symbol->size > LARGEST_VARIABLE ||
        !tecs_memory_span_holds(variables->library->data, symbol->address) || !tecs_layout_of(symbol->entry, &layout) ||
        layout.size != symbol->size)
        return;
    const char *type_name = dwarf_diename(&layout.type);
    if (type_name && !strcmp(type_name, "tecs_type")) // the engine changes those, not the game
        return;
    tecs_variable variable = {.address = symbol->address, .size = symbol->size, .marks = tecs_calloc(symbol->size, 1)};
    variable.key = variable.marks ? symbol->key + mark_fields(layout, variable.marks) : 0;
    if (!variable.marks || !ARRAY_PUSH(variables->all, variable)) {
        tecs_free(variable.marks);
        return;
    }
    tecs_index_add(&variables->by_key, variable.key, variables->all.count);
    variables->bytes += variable.size;
}

static void forget_variables(tecs_variables *variables)
{
    ARRAY_EACH (variable, variables->all)
        tecs_free(variable->marks);
    ARRAY_FREE(variables->all);
    tecs_index_clear(&variables->by_key);
    variables->bytes = 0;
}

static const tecs_variable *variable_with(const tecs_variables *variables, uint64_t key)
{
    uint32_t found = tecs_index_find(&variables->by_key, key);
    return found ? &variables->all.at[found - 1] : NULL;
}

static const uint8_t *as_loaded(const tecs_variables *variables, const tecs_variable *variable)
{
    return variables->library->loaded + (variable->address - variables->library->data.start);
}

// ---- Saving ----

static bool save(const tecs_variables *variables, tecs_buffer *out, bool with_unchanged)
{
    out->size = 0;
    bool ok = tecs_buffer_append(out, &variables->edits.size, sizeof variables->edits.size);
    ARRAY_EACH (variable, variables->all) {
        bool is_saved =
            with_unchanged || memcmp(variable->address, as_loaded(variables, variable), variable->size) != 0;
        ok = ok && tecs_buffer_append(out, &variable->key, sizeof variable->key) &&
             tecs_append_part(out, (tecs_span){variable->address, is_saved ? variable->size : 0});
    }
    return ok;
}

bool tecs_variables_save(const tecs_variables *variables, tecs_buffer *out)
{
    return save(variables, out, false);
}

static bool read_variable(tecs_span *rest, uint64_t *key, tecs_span *bytes)
{
    return tecs_span_read(rest, key, sizeof *key) && tecs_span_part(rest, bytes);
}

// ---- Reloads ----

void tecs_variables_begin_reload(tecs_variables *variables)
{
    save(variables, &variables->before_reload, true);
}

void tecs_variables_end_reload(tecs_variables *variables, const tecs_library *library)
{
    forget_variables(variables);
    variables->library = library;
    ARRAY_EACH (symbol, library->symbols)
        add_variable(variables, symbol);

    uint64_t key;
    tecs_span rest = tecs_span_of(&variables->before_reload), before;
    for (tecs_span_take(&rest, sizeof(size_t)); read_variable(&rest, &key, &before);) {
        const tecs_variable *variable = variable_with(variables, key);
        size_t logged = variables->edits.size;
        if (variable && memcmp(variable->address, before.at, variable->size) != 0 &&
            !(tecs_buffer_append(&variables->edits, &key, sizeof key) && tecs_append_part(&variables->edits, before) &&
              tecs_buffer_append(&variables->edits, variable->address, variable->size)))
            variables->edits.size = logged;
    }
    tecs_buffer_free(&variables->before_reload);
}

// A field that had the value which an edit replaced takes that edit, as it would have done at the time.
static void apply_edits(const tecs_variable *variable, tecs_span edits, uint8_t *value)
{
    uint64_t key;
    for (tecs_span before; read_variable(&edits, &key, &before);) {
        const uint8_t *after = tecs_span_take(&edits, before.left);
        for (size_t start = 0, end; key == variable->key && start < variable->size; start = end) {
            for (end = start + 1; end < variable->size && variable->marks[end] == WITHIN_FIELD;)
                end++;
            if (!memcmp(value + start, before.at + start, end - start))
                memcpy(value + start, after + start, end - start);
        }
    }
}

// ---- Restoring ----

static bool has_safe_pointers(const tecs_variables *variables, const tecs_variable *variable, const uint8_t *value)
{
    const tecs_library *library = variables->library;
    tecs_memory_span image = {library->base, (size_t)(library->data.start + library->data.size - library->base)};
    for (size_t at = 0; at + sizeof(void *) <= variable->size; at++) {
        if (variable->marks[at] != POINTER_START)
            continue;
        void *then, *now;
        memcpy(&then, value + at, sizeof then);
        memcpy(&now, variable->address + at, sizeof now);
        if (then != now && !(tecs_memory_span_holds(image, then) || (!then && tecs_memory_span_holds(image, now))))
            return false;
    }
    return true;
}

void tecs_variables_restore(const tecs_variables *variables, const tecs_buffer *saved)
{
    tecs_span rest = tecs_span_of(saved), edits = tecs_span_of(&variables->edits), bytes;
    size_t logged;
    if (!tecs_span_read(&rest, &logged, sizeof logged))
        return;
    if (logged)
        tecs_span_take(&edits, logged);
    tecs_buffer value = {0};
    for (uint64_t key; read_variable(&rest, &key, &bytes); value.size = 0) {
        const tecs_variable *variable = variable_with(variables, key);
        if (!variable ||
            !tecs_buffer_append(&value, bytes.left ? bytes.at : as_loaded(variables, variable), variable->size))
            continue;
        if (bytes.left)
            apply_edits(variable, edits, value.data);
        if (memcmp(variable->address, value.data, value.size) != 0 &&
            has_safe_pointers(variables, variable, value.data))
            memcpy(variable->address, value.data, value.size);
    }
    tecs_buffer_free(&value);
}

void tecs_variables_free(tecs_variables *variables)
{
    forget_variables(variables);
    tecs_index_free(&variables->by_key);
    tecs_buffer_free(&variables->before_reload);
    tecs_buffer_free(&variables->edits);
}
