// Follows each source's includes to find which of the engine's headers it reaches, and writes its prelude.
#include "cli/build/c_prelude.h"

#include "base/hash.h"
#include "base/memory.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <strings.h>

// The state of the walk through one source's includes.
typedef struct include_walk {
    const tecs_c_plan *plan;
    tecs_c_outlines *outlines;
    tecs_words folders; // the include path, from the project's folder
    tecs_arena memory;

    tecs_index visited;
    tecs_buffer defines, includes, undefines;
    bool is_done, has_failed;
} include_walk;

// ---- Finding headers ----

static bool read_include_path(include_walk *walk)
{
    char *flags = tecs_arena_text(&walk->memory, walk->plan->project->flags), *rest = NULL;
    bool read = flags && ARRAY_PUSH(walk->folders, "src");
    for (char *word; read && (word = strtok_r(rest ? NULL : flags, " \t\n'\"", &rest));) {
        const char *folder = !tecs_starts_with(word, "-I") ? NULL
                             : word[2]                     ? word + 2
                                                           : strtok_r(NULL, " \t\n'\"", &rest);
        read = !folder || ARRAY_PUSH(walk->folders, folder);
    }
    return read;
}

// A header above the project's folder, such as one that several games share, is in no listing.
static bool find_file(include_walk *walk, const char *path, tecs_file *found)
{
    const tecs_file *listed = tecs_listing_find(walk->plan->files, path);
    tecs_path full;
    if (listed)
        *found = *listed;
    return listed || (tecs_starts_with(path, "../") && tecs_path_in(&full, walk->plan->project->folder.text, path) &&
                      !tecs_file_stat(found, full.text) && (found->path = tecs_arena_text(&walk->memory, path)));
}

// Returns false for a header of the system's or the engine's.
static bool find_header(include_walk *walk, const char *includer, const tecs_c_directive *include, tecs_file *found)
{
    tecs_path path;
    if (include->kind == TECS_INCLUDE_QUOTED && tecs_path_beside(&path, includer, include->name) &&
        find_file(walk, path.text, found))
        return true;
    ARRAY_EACH (folder, walk->folders)
        if (tecs_path_join(&path, *folder, include->name) && find_file(walk, path.text, found))
            return true;
    return false;
}

// ---- What comes before the engine ----

// A macro such as _GNU_SOURCE has to precede the C library's headers, some of which the engine includes.
static bool selects_features(const char *macro)
{
    return *macro == '_' && (strstr(macro, "_SOURCE") || strstr(macro, "_BITS") || strstr(macro, "_WANT_"));
}

// A macro such as `#define Key EngineKey` may be meant to change the engine's headers, so the prelude must end before
// it.
static bool may_alter_engine(const tecs_c_directive *define)
{
    const char *name = define->name;
    bool is_like_a_type = isupper((unsigned char)*name) && !strchr(name, '_') &&
                          (strpbrk(name, "abcdefghijklmnopqrstuvwxyz") || !strcmp(name, "TTL"));
    return !define->is_guard && (is_like_a_type || !strncasecmp(name, "tecs_", 5));
}

static void take_define(include_walk *walk, const tecs_c_directive *define, bool is_conditional)
{
    if (selects_features(define->name) && !is_conditional && !walk->includes.size)
        walk->has_failed |= !tecs_text_print(&walk->defines, "#define %s%s\n", define->name, define->value) ||
                            !tecs_text_print(&walk->undefines, "#undef %s\n", define->name);
    else
        walk->is_done |= selects_features(define->name) || may_alter_engine(define);
}

static void take_engine_header(include_walk *walk, const char *name)
{
    tecs_path path;
    if (!tecs_path_in(&path, walk->plan->include.text, name) || tecs_file_stat(&(tecs_file){0}, path.text))
        return; // the compiler's message should name the game's file
    walk->is_done = !strcmp(name, "tecs/tecs.h");
    if (walk->is_done) // it includes the others
        walk->includes.size = 0;
    if (!strstr(tecs_text_of(&walk->includes), name))
        walk->has_failed |= !tecs_text_print(&walk->includes, "#include <%s>\n", name);
}

static void visit(include_walk *walk, const tecs_file *file, bool is_conditional)
{
    uint64_t key = tecs_hash_text(file->path) + is_conditional;
    if (tecs_index_find(&walk->visited, key))
        return;
    const tecs_c_outline *outline = tecs_c_outline_of(walk->outlines, walk->plan->project->folder.text, file);
    walk->has_failed |= !outline || !tecs_index_add(&walk->visited, key, 1);
    for (uint32_t i = 0; !walk->has_failed && !walk->is_done && i < outline->directives.count; i++) {
        const tecs_c_directive *directive = &outline->directives.at[i];
        bool is_uncertain = is_conditional || directive->is_conditional;
        tecs_file header;
        if (directive->kind == TECS_DEFINE_VALUE)
            take_define(walk, directive, is_uncertain);
        else if (find_header(walk, file->path, directive, &header))
            visit(walk, &header, is_uncertain);
        else if (tecs_starts_with(directive->name, "tecs/") && !is_uncertain)
            take_engine_header(walk, directive->name);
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

static bool write_prelude(tecs_c_plan *plan, const include_walk *walk, const char *folder)
{
    if (!walk->includes.size)
        return ARRAY_PUSH(plan->preludes, 0);
    tecs_buffer text = {0};
    bool written = tecs_text_print(&text, prelude_format, tecs_text_of(&walk->defines), tecs_text_of(&walk->includes),
                                   tecs_text_of(&walk->undefines));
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
    include_walk walk = {plan, .outlines = outlines};
    bool written = read_include_path(&walk);
    for (uint32_t i = 0; written && i < plan->sources.count; i++) {
        tecs_index_clear(&walk.visited);
        walk.defines.size = walk.includes.size = walk.undefines.size = 0;
        walk.is_done = false;
        visit(&walk, plan->sources.at[i], false);
        written = !walk.has_failed && write_prelude(plan, &walk, folder);
    }
    tecs_free(walk.folders.at);
    tecs_arena_free(&walk.memory);
    tecs_index_free(&walk.visited);
    tecs_buffer_free(&walk.defines);
    tecs_buffer_free(&walk.includes);
    tecs_buffer_free(&walk.undefines);
    return written;
}
