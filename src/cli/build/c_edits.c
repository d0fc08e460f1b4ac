// Compares the definitions of a C game with those of its last build, and finds the callers of the edited functions.
#include "cli/build/c_edits.h"

#include "base/hash.h"
#include "base/memory.h"

// Each list costs several passes over all definitions. A save that edits more functions than this is probably a change
// of branch, for which the hints are of no use.
enum {
    MAX_LISTS = 64
};

typedef struct definition_node {
    const tecs_c_outline *file;
    const tecs_c_definition *definition;
    uint64_t name; // a hash
    bool is_edited;
    uint32_t visit; // the last search that reached it
} definition_node;

typedef struct definition_graph {
    ARRAY(definition_node) nodes;
    ARRAY(definition_node *) reached;
    uint32_t visit;
} definition_graph;

static bool is_used_by(const definition_node *used, const definition_node *user)
{
    const tecs_c_definition *definition = user->definition;
    if (user->file != used->file && !used->definition->is_exported &&
        !strcmp(tecs_path_extension(used->file->path), ".c"))
        return false;
    for (uint32_t i = 0; i < definition->reference_count; i++)
        if (definition->references[i].name == used->name &&
            (definition->references[i].is_call || !used->definition->is_function))
            return true;
    return false;
}

// Collects `start` and every definition that uses it, directly or not, in `reached`.
static bool collect_users(definition_graph *code, definition_node *start, bool through_functions)
{
    code->reached.count = 0;
    start->visit = ++code->visit;
    bool found = ARRAY_PUSH(code->reached, start);
    for (uint32_t i = 0; found && i < code->reached.count; i++) {
        const definition_node *used = code->reached.at[i];
        if (used->definition->is_function && !through_functions)
            continue;
        ARRAY_EACH (user, code->nodes)
            if (user->visit != code->visit && is_used_by(used, user)) {
                user->visit = code->visit;
                found = found && ARRAY_PUSH(code->reached, user);
            }
    }
    return found;
}

static bool add_file(definition_graph *code, const tecs_c_outline *file, const tecs_index *known, tecs_index *now)
{
    if (!file)
        return false;
    bool added = true;
    uint64_t path = tecs_hash_word(tecs_hash_text(file->path));
    ARRAY_EACH (definition, file->definitions) {
        uint64_t name = tecs_hash(definition->name, strlen(definition->name));
        uint64_t key = tecs_hash_word(path + name) + definition->digest;
        definition_node each = {file, definition, name, .is_edited = known->count && !tecs_index_find(known, key)};
        added = added && ARRAY_PUSH(code->nodes, each) && tecs_index_add(now, key, 1);
    }
    return added;
}

static bool mark_users_of_values(definition_graph *code)
{
    int searches = 0;
    ARRAY_EACH (value, code->nodes) {
        if (!value->is_edited || value->definition->is_function || searches++ >= MAX_LISTS)
            continue;
        if (!collect_users(code, value, false))
            return false;
        ARRAY_EACH (user, code->reached)
            (*user)->is_edited |= (*user)->definition->is_function;
    }
    return true;
}

static bool print_lists(definition_graph *code, tecs_buffer *lists)
{
    bool printed = true;
    int count = 0;
    ARRAY_EACH (function, code->nodes) {
        if (!function->is_edited || !function->definition->is_function || count++ >= MAX_LISTS)
            continue;
        printed = printed && collect_users(code, function, true);
        ARRAY_EACH (caller, code->reached)
            if ((*caller)->definition->is_function)
                printed = printed &&
                          tecs_text_print(lists, "%s%s", *caller == function ? "" : " ", (*caller)->definition->name);
        printed = printed && tecs_text_append(lists, "", 1);
    }
    return printed;
}

bool tecs_c_find_edits(tecs_c_edits *edits, const tecs_c_plan *plan, tecs_c_outlines *outlines)
{
    const char *folder = plan->project->folder.text;
    definition_graph code = {0};
    tecs_index now = {0};
    bool found = true;
    ARRAY_EACH (source, plan->sources)
        found = found && add_file(&code, tecs_c_outline_of(outlines, folder, *source), &edits->known, &now);
    ARRAY_EACH (header, plan->headers)
        found = found && add_file(&code, tecs_c_outline_of(outlines, folder, *header), &edits->known, &now);
    edits->lists.size = 0;
    found = found && mark_users_of_values(&code) && print_lists(&code, &edits->lists);
    tecs_index_free(&edits->known);
    edits->known = now;
    tecs_free(code.nodes.at);
    tecs_free(code.reached.at);
    return found;
}

void tecs_c_edits_free(tecs_c_edits *edits)
{
    tecs_index_free(&edits->known);
    tecs_buffer_free(&edits->lists);
}
