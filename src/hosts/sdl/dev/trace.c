// Turning a fault into a message with a backtrace.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dladdr

#include "hosts/sdl/dev/trace.h"

#include "files/path.h"

#include <dlfcn.h>
#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <stdio.h>
#include <string.h>

typedef struct frame {
    const char *function, *file; // without debug information, the file is the library and the line 0
    int line;
    bool in_game;
} frame;

// Only debug information inside the libraries is read, because the standard search may contact a server.
static int no_debug_file(Dwfl_Module *module, void **user, const char *name, Dwarf_Addr base, const char *file,
                         const char *link, GElf_Word checksum, char **found)
{
    (void)module, (void)user, (void)name, (void)base, (void)file, (void)link, (void)checksum, (void)found;
    return -1;
}

static const char *from_folder(const char *path, const char *folder)
{
    size_t length = folder ? strlen(folder) : 0;
    return length && !strncmp(path, folder, length) && path[length] == '/' ? path + length + 1 : path;
}

static Dwfl_Module *module_at(Dwfl *process, const char *address)
{
    Dl_info library;
    Dwfl_Module *module = dwfl_addrmodule(process, (uintptr_t)address);
    if (module || !dladdr(address, &library))
        return module;
    dwfl_report_begin_add(process);
    module = dwfl_report_elf(process, library.dli_fname, library.dli_fname, -1, (uintptr_t)library.dli_fbase, false);
    dwfl_report_end(process, NULL, NULL);
    return module;
}

// Clang leaves out the table that dwfl_module_getsrc would search.
static void find_line(Dwfl_Module *module, Dwarf_Addr address, frame *found)
{
    Dwarf_Addr bias;
    Dwarf_Attribute folder;
    for (Dwarf_Die *unit = NULL; (unit = dwfl_module_nextcu(module, unit, &bias));) {
        Dwarf_Line *line = dwarf_haspc(unit, address - bias) > 0 ? dwarf_getsrc_die(unit, address - bias) : NULL;
        const char *file = dwarf_linesrc(line, NULL, NULL);
        if (file && !dwarf_lineno(line, &found->line))
            found->file = from_folder(file, dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &folder)));
    }
}

static frame look_up(Dwfl *process, const tecs_fault *fault, int index)
{
    const char *code = (const char *)fault->frames[index] - (index > 0); // a return address lies after its call
    Dwarf_Addr address = (uintptr_t)code;
    Dwfl_Module *module = process ? module_at(process, code) : NULL;
    if (!module)
        return (frame){"?", "?", 0, false};
    const char *function = dwfl_module_addrname(module, address);
    const char *library = tecs_path_name(dwfl_module_info(module, NULL, NULL, NULL, NULL, NULL, NULL, NULL));
    frame found = {function ? function : "?", library, 0, !strncmp(library, "game-", 5)};
    if (found.in_game)
        find_line(module, address, &found);
    return found;
}

static void print_frames(FILE *out, const frame *frames, int count)
{
    for (int i = 0, repeats; i < count; i += repeats) {
        for (repeats = 1; i + repeats < count; repeats++)
            if (frames[i + repeats].function != frames[i].function || frames[i + repeats].line != frames[i].line)
                break;
        fprintf(out, "\n    in %s at %s", frames[i].function, frames[i].file);
        if (frames[i].line)
            fprintf(out, ":%d", frames[i].line);
        if (repeats > 1)
            fprintf(out, " (%d times)", repeats);
    }
}

static void print_fault(FILE *out, Dwfl *process, const tecs_fault *fault)
{
    // The frames beyond the game's outermost are the host's, which tell the user nothing.
    frame frames[sizeof fault->frames / sizeof *fault->frames];
    const frame *culprit = NULL;
    int shown = 0;
    for (int i = 0; i < fault->frame_count; i++) {
        frames[i] = look_up(process, fault, i);
        if (!strcmp(frames[i].function, "tecs_os_guard"))
            break;
        if (!culprit && frames[i].line)
            culprit = &frames[i];
        if (frames[i].in_game || !culprit)
            shown = i + 1;
    }
    if (culprit)
        fprintf(out, "%s:%d: ", culprit->file, culprit->line);
    fputs(fault->cause, out);
    print_frames(out, frames, shown);
}

void tecs_describe_fault(const tecs_fault *fault, char *text, size_t capacity)
{
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = no_debug_file};
    snprintf(text, capacity, "%s", fault->cause);
    FILE *out = fmemopen(text, capacity, "w");
    if (!out)
        return;
    Dwfl *process = dwfl_begin(&callbacks);
    print_fault(out, process, fault);
    dwfl_end(process);
    fclose(out);
}
