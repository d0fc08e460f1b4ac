#include "cli/build/c_prelude.h"

#include "base/hash.h"
#include "base/memory.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <strings.h>

// Following the includes of one source.
typedef struct search {
    const tecs_c_plan *plan;
    tecs_c_outlines *outlines;
    tecs_words folders; // the include path, from the project's folder
    tecs_arena memory;

    tecs_index visited;
    tecs_buffer defines, includes, undefines;
    bool is_over, has_failed;
} search;

// ---- Finding headers ----

static bool read_include_path(search *along)
{
    char *flags = tecs_arena_text(&along->memory, along->plan->project->flags), *rest = NULL;
    bool read = flags && ARRAY_PUSH(along->folders, "src");
    for (char *word; read && (word = strtok_r(rest ? NULL : flags, " \t\n'\"", &rest));) {
        const char *folder = !tecs_starts_with(word, "-I") ? NULL
                             : word[2]                     ? word + 2
                                                           : strtok_r(NULL, " \t\n'\"", &rest);
        read = !folder || ARRAY_PUSH(along->folders, folder);
    }
    return read;
}

// A header above the project's folder, such as one that several games share, is in no listing.
static bool find_file(search *along, const char *path, tecs_file *found)
{
    const tecs_file *listed = tecs_listing_find(along->plan->files, path);
    tecs_path full;
    if (listed)
        *found = *listed;
    return listed || (tecs_starts_with(path, "../") && tecs_path_in(&full, along->plan->project->folder.text, path) &&
                      !tecs_file_behind(found, full.text) && (found->path = tecs_arena_text(&along->memory, path)));
}

// False for one of the system's or the engine's.
static bool find_header(search *along, const char *includer, const tecs_c_directive *include, tecs_file *found)
{
    tecs_path path;
    if (include->kind == TECS_INCLUDE_QUOTED && tecs_path_beside(&path, includer, include->name) &&
        find_file(along, path.text, found))
        return true;
    ARRAY_EACH (folder, along->folders)
        if (tecs_path_join(&path, *folder, include->name) && find_file(along, path.text, found))
            return true;
    return false;
}

// ---- What comes before the engine ----

// One such as _GNU_SOURCE has to precede the C library's headers, of which the engine includes some.
static bool selects_features(const char *macro)
{
    return *macro == '_' && (strstr(macro, "_SOURCE") || strstr(macro, "_BITS") || strstr(macro, "_WANT_"));
}

// One such as `#define Key EngineKey` may be meant for the engine's headers.
static bool may_alter_engine(const tecs_c_directive *define)
{
    const char *name = define->name;
    bool is_like_a_type = isupper((unsigned char)*name) && !strchr(name, '_') &&
                          (strpbrk(name, "abcdefghijklmnopqrstuvwxyz") || !strcmp(name, "TTL"));
    return !define->is_guard && (is_like_a_type || !strncasecmp(name, "tecs_", 5));
}

static void take_define(search *along, const tecs_c_directive *define, bool is_conditional)
{
    if (selects_features(define->name) && !is_conditional && !along->includes.size)
        along->has_failed |= !tecs_text_print(&along->defines, "#define %s%s\n", define->name, define->value) ||
                             !tecs_text_print(&along->undefines, "#undef %s\n", define->name);
    else
        along->is_over |= selects_features(define->name) || may_alter_engine(define);
}

static void take_engine_header(search *along, const char *name)
{
    tecs_path path;
    if (!tecs_path_in(&path, along->plan->include.text, name) || tecs_file_behind(&(tecs_file){0}, path.text))
        return; // the compiler's message should name the game's file
    along->is_over = !strcmp(name, "tecs/tecs.h");
    if (along->is_over) // it includes the others
        along->includes.size = 0;
    if (!strstr(tecs_text_of(&along->includes), name))
        along->has_failed |= !tecs_text_print(&along->includes, "#include <%s>\n", name);
}

static void visit(search *along, const tecs_file *file, bool is_conditional)
{
    uint64_t key = tecs_hash_text(file->path) + is_conditional;
    if (tecs_index_find(&along->visited, key))
        return;
    const tecs_c_outline *outline = tecs_c_outline_of(along->outlines, along->plan->project->folder.text, file);
    along->has_failed |= !outline || !tecs_index_add(&along->visited, key, 1);
    for (uint32_t i = 0; !along->has_failed && !along->is_over && i < outline->directives.count; i++) {
        const tecs_c_directive *directive = &outline->directives.at[i];
        bool is_uncertain = is_conditional || directive->is_conditional;
        tecs_file header;
        if (directive->kind == TECS_DEFINE_VALUE)
            take_define(along, directive, is_uncertain);
        else if (find_header(along, file->path, directive, &header))
            visit(along, &header, is_uncertain);
        else if (tecs_starts_with(directive->name, "tecs/") && !is_uncertain)
            take_engine_header(along, directive->name);
    }
}

// ---- Writing ----

// See TECS_DESCRIPTION_ in tecs/ecs/macros.h.
static const char prelude_format[] = "%s"
                                     "#include <tecs/ecs/macros.h>\n"
                                     "#undef TECS_DESCRIPTION_\n"
                                     "#define TECS_DESCRIPTION_ TECS_IMPORTED_\n"
                                     "%s"
                                     "#undef TECS_DESCRIPTION_\n"
                                     "#define TECS_DESCRIPTION_ TECS_PRIVATE_\n"
                                     "%s";

static bool write_prelude(tecs_c_plan *plan, const search *along, const char *folder)
{
    if (!along->includes.size)
        return ARRAY_PUSH(plan->preludes, 0);
    tecs_buffer text = {0};
    bool written = tecs_text_print(&text, prelude_format, tecs_text_of(&along->defines), tecs_text_of(&along->includes),
                                   tecs_text_of(&along->undefines));
    uint64_t number = tecs_hash(text.data, text.size) | 1;
    char name[64];
    snprintf(name, sizeof name, TECS_PRELUDE_NAME, number);
    tecs_path path;
    written = written && ARRAY_PUSH(plan->preludes, number) &&
              (!tecs_c_plan_is_first_use(plan, plan->preludes.count - 1) ||
               (tecs_path_in(&path, folder, name) && tecs_update_file(path.text, &text)));
    tecs_buffer_free(&text);
    return written;
}

bool tecs_c_write_preludes(tecs_c_plan *plan, tecs_c_outlines *outlines, const char *folder)
{
    search along = {plan, .outlines = outlines};
    bool written = read_include_path(&along);
    for (uint32_t i = 0; written && i < plan->sources.count; i++) {
        tecs_index_clear(&along.visited);
        along.defines.size = along.includes.size = along.undefines.size = 0;
        along.is_over = false;
        visit(&along, plan->sources.at[i], false);
        written = !along.has_failed && write_prelude(plan, &along, folder);
    }
    tecs_free(along.folders.at);
    tecs_arena_free(&along.memory);
    tecs_index_free(&along.visited);
    tecs_buffer_free(&along.defines);
    tecs_buffer_free(&along.includes);
    tecs_buffer_free(&along.undefines);
    return written;
}
