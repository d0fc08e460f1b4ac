// Loading a build of the game's code, and listing its symbols from its debug information.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dlinfo

#include "hosts/sdl/dev/library.h"

#include "base/hash.h"
#include "base/memory.h"
#include "hosts/sdl/dev/types.h"

#include "base/error.h"
#include <dlfcn.h>
#include <dwarf.h>
#include <errno.h>
#include <gelf.h>
#include <link.h>
#include <string.h>

// ---- Reading the debug information ----

static bool find_variable(Dwarf_Die *entry, Dwarf_Addr *address, size_t *size)
{
    Dwarf_Attribute location, indexed;
    Dwarf_Op *steps;
    size_t step_count;
    Dwarf_Die type;
    if (!dwarf_attr(entry, DW_AT_location, &location) || dwarf_getlocation(&location, &steps, &step_count) ||
        step_count != 1)
        return false;
    *address = steps->number;
    bool is_static = steps->atom == DW_OP_addr ||
                     (steps->atom == DW_OP_addrx && !dwarf_getlocation_attr(&location, steps, &indexed) &&
                      !dwarf_formaddr(&indexed, address));
    return is_static && tecs_dwarf_type(entry, &type) && (*size = tecs_dwarf_size(&type));
}

static uint64_t key_of(Dwarf_Die *entry, uint64_t scope)
{
    const char *name = dwarf_diename(entry);
    bool global = dwarf_hasattr_integrate(entry, DW_AT_external);
    return tecs_hash_word((global ? 0 : scope) + tecs_hash_text(name ? name : ""));
}

static bool add_symbol(tecs_library *library, tecs_symbol symbol)
{
    while (
        tecs_index_find(&library->by_key, symbol.key)) // statics of the same name in one function match by their order
        symbol.key++;
    return ARRAY_PUSH(library->symbols, symbol) && tecs_index_add(&library->by_key, symbol.key, 1);
}

// The engine's headers put small functions into each file, and none has the game's state. They are known by their
// names, since asking for an entry's file would read the whole table of lines.
static bool is_engine_inline(Dwarf_Die *function)
{
    const char *name = dwarf_diename(function);
    return name && !strncmp(name, "tecs_", 5) && name[strlen(name) - 1] == '_';
}

static bool read_scope(tecs_library *library, Dwarf_Die *parent, uint64_t scope)
{
    Dwarf_Die entry;
    bool read = true;
    for (int end = dwarf_child(parent, &entry); read && !end; end = dwarf_siblingof(&entry, &entry)) {
        Dwarf_Addr address;
        size_t size;
        int tag = dwarf_tag(&entry);
        if (tag == DW_TAG_subprogram && is_engine_inline(&entry))
            continue;
        if (tag == DW_TAG_variable && find_variable(&entry, &address, &size) && address) {
            read =
                add_symbol(library, (tecs_symbol){library->base + address, size, key_of(&entry, scope), entry, false});
        } else if (tag == DW_TAG_lexical_block) {
            read = read_scope(library, &entry, scope);
        } else if (tag == DW_TAG_subprogram) {
            uint64_t key = key_of(&entry, scope);
            bool has_code =
                !dwarf_lowpc(&entry, &address) && tecs_memory_span_holds(library->code, library->base + address);
            read = (!has_code || add_symbol(library, (tecs_symbol){library->base + address, 0, key, entry, false})) &&
                   read_scope(library, &entry, key);
        }
    }
    return read;
}

static int compare_addresses(const void *a, const void *b)
{
    const uint8_t *first = ((const tecs_symbol *)a)->address, *second = ((const tecs_symbol *)b)->address;
    return (first > second) - (first < second);
}

static bool read_symbols(tecs_library *library)
{
    Dwarf_Die file;
    for (Dwarf_CU *unit = NULL; !dwarf_get_units(library->dwarf, unit, &unit, NULL, NULL, &file, NULL);)
        if (!read_scope(library, &file, key_of(&file, 0)))
            return false;
    if (library->symbols.count)
        qsort(library->symbols.at, library->symbols.count, sizeof(tecs_symbol), compare_addresses);
    tecs_index_clear(&library->by_key);
    for (uint32_t i = 0; i < library->symbols.count; i++)
        tecs_index_add(&library->by_key, library->symbols.at[i].key, i + 1);
    return true;
}

static void read_segments(tecs_library *library)
{
    GElf_Phdr segment;
    uint8_t *data_start = NULL, *data_end = NULL, *constant_end = NULL;
    for (int i = 0; gelf_getphdr(dwarf_getelf(library->dwarf), i, &segment); i++) {
        uint8_t *start = library->base + segment.p_vaddr, *end = start + segment.p_memsz;
        if (segment.p_type == PT_LOAD && segment.p_flags & PF_X) {
            library->code = (tecs_memory_span){start, segment.p_memsz};
        } else if (segment.p_type == PT_LOAD && segment.p_flags & PF_W) {
            data_start = start;
            data_end = end;
        } else if (segment.p_type == PT_GNU_RELRO) { // this segment is made read-only once it is loaded
            constant_end = end;
        }
    }
    if (constant_end > data_start && constant_end <= data_end)
        data_start = constant_end;
    library->data = (tecs_memory_span){data_start, (size_t)(data_end - data_start)};
}

// ---- Opening and closing ----

static bool load(tecs_library *library, const char *path)
{
    struct link_map *mapping;
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!handle || dlinfo(handle, RTLD_DI_LINKMAP, &mapping))
        return tecs_fail("%s", dlerror());
    library->base = (uint8_t *)mapping->l_addr; // NOLINT(performance-no-int-to-ptr)
    library->main = (int (*)(int, char **))dlsym(handle, "main");
    return library->main || tecs_fail("src/main.c: the game has no main function; TECS_MAIN defines one");
}

static bool inspect(tecs_library *library, const char *path)
{
    if (!(library->file = fopen(path, "rbe")))
        return tecs_fail_errno(path);
    if (!(library->dwarf = dwarf_begin(fileno(library->file), DWARF_C_READ)))
        return tecs_fail("%s: reloading needs the debug information: %s", path, dwarf_errmsg(-1));
    read_segments(library);
    if (!library->data.start)
        return tecs_fail("%s: the library has no data", path);
    library->loaded = tecs_malloc(library->data.size + 1);
    library->after_plugin = tecs_malloc(library->data.size + 1);
    if (!library->loaded || !library->after_plugin)
        return tecs_out_of_memory(NULL);
    memcpy(library->loaded, library->data.start, library->data.size);
    return read_symbols(library);
}

bool tecs_library_open(tecs_library *library, const char *path)
{
    *library = (tecs_library){0};
    if (load(library, path) && inspect(library, path))
        return true;
    tecs_library_close(library);
    return false;
}

void tecs_library_close(tecs_library *library)
{
    tecs_free(library->symbols.at);
    tecs_index_free(&library->by_key);
    tecs_free(library->loaded);
    tecs_free(library->after_plugin);
    dwarf_end(library->dwarf);
    if (library->file)
        fclose(library->file);
    *library = (tecs_library){0};
}

// ---- Looking up ----

const tecs_symbol *tecs_library_find_match(const tecs_library *library, const tecs_symbol *other)
{
    uint32_t found = tecs_index_find(&library->by_key, other->key);
    const tecs_symbol *match = found ? &library->symbols.at[found - 1] : NULL;
    return match && !match->size == !other->size ? match : NULL;
}

const tecs_symbol *tecs_library_symbol_at(const tecs_library *library, const void *address)
{
    if ((uintptr_t)address < (uintptr_t)library->base ||
        (uintptr_t)address > (uintptr_t)library->data.start + library->data.size)
        return NULL;
    uint32_t low = 0, high = library->symbols.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (library->symbols.at[middle].address <= (const uint8_t *)address)
            low = middle + 1;
        else
            high = middle;
    }
    const tecs_symbol *symbol = low ? &library->symbols.at[low - 1] : NULL;
    return symbol && (const uint8_t *)address <= symbol->address + symbol->size ? symbol : NULL;
}
