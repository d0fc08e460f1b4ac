// Building a Lua game: build/ becomes a folder that LÖVE runs. What lies in src/ moves to its top.
#include "base/bom.h"
#include "base/hash.h"
#include "base/memory.h"
#include "cli/build/lua_source.h"
#include "cli/project/engine.h"
#include "os/os.h"

#include <stdio.h>
#include <string.h>

// A build that needs a hook puts this ahead of conf.lua, on its first line so that no line moves.
static const char hook[] = "if os.getenv('TECS_DEV_HOOK') then assert(loadfile(os.getenv('TECS_DEV_HOOK')))";

// A game that uses the engine gets this there too, since LÖVE 12 would choose Vulkan or Metal. LÖVE 11 never calls it.
static const char ask_for_opengl[] = "function love._getDefaultRenderers() return {'opengl'} end; ";

// The low bits of an output's version remember these, so that a source which has not changed need not be read.
enum {
    USES_TECS = 1,
    HAS_HOOK = 2,
    ASKS_FOR_OPENGL = 4,
    PREFIXES = HAS_HOOK | ASKS_FOR_OPENGL,
    FLAGS = USES_TECS | PREFIXES
};

typedef struct game_file {
    const tecs_file *source; // a conf.lua may have none
    const char *output;      // from build/
    int rank;                // of several for one output, the highest is used
    bool is_code, is_teal, needs_writing, is_unedited;
    uint64_t version;
    tecs_buffer lua; // the output, if it needs writing
} game_file;

typedef struct lua_plan {
    const tecs_project *project;
    tecs_build *build;
    ARRAY(game_file) files;
    tecs_index by_output;
    tecs_arena names;
    uint64_t declarations; // the versions of what compilers read besides their input
    bool needs_hook, uses_tecs, has_teal;
} lua_plan;

// ---- Which file gives which output ----

static game_file *find(const lua_plan *plan, const char *output)
{
    uint64_t hash = tecs_hash_text(output);
    for (uint32_t probe = 0, found; plan->files.count && (found = tecs_index_next(&plan->by_output, hash, &probe));)
        if (!strcmp(plan->files.at[found - 1].output, output))
            return &plan->files.at[found - 1];
    return NULL;
}

static bool add_output(lua_plan *plan, game_file file)
{
    game_file *existing = find(plan, file.output);
    if (existing && file.rank > existing->rank)
        *existing = file;
    return existing || (ARRAY_PUSH(plan->files, file) &&
                        tecs_index_add(&plan->by_output, tecs_hash_text(file.output), plan->files.count));
}

static bool add_source(lua_plan *plan, const tecs_file *listed)
{
    const tecs_project *project = plan->project;
    const char *source = listed->path;
    const char *extension = tecs_path_extension(source), *compiler = tecs_project_compiler(project, source);
    bool declares = compiler && extension - source > 2 && !strncmp(extension - 2, ".d", 2);
    if (declares || !strcmp(source, "tlconfig.lua")) {
        plan->declarations += listed->version;
        return true;
    }
    if (!compiler && !strcmp(extension, ".tua"))
        return tecs_fail("%s: no compiler is set for .tua; give its command under [compilers] in tecs.ini", source);
    if (!strcmp(source, "tecs.ini"))
        return true;

    // A library may come with both x.tl and the x.lua made from it: the game's own language decides.
    bool in_sources = tecs_starts_with(source, project->sources);
    game_file file = {.source = listed,
                      .output = source + (in_sources ? strlen(project->sources) : 0),
                      .rank = 4 * in_sources + 2 * !strcmp(extension, tecs_path_extension(project->main)) + !compiler,
                      .is_code = compiler || !strcmp(extension, ".lua")};
    if (compiler) {
        file.is_teal = !strcmp(extension, ".tl");
        plan->has_teal |= file.is_teal;
        char output[sizeof(tecs_path) + 4];
        snprintf(output, sizeof output, "%.*s.lua", (int)(extension - file.output), file.output);
        file.output = tecs_arena_text(&plan->names, output);
    }
    return file.output && add_output(plan, file);
}

// ---- Code ----

static bool put_prefixes_ahead(const tecs_project *project, uint64_t prefixes, tecs_buffer *lua)
{
    const char *text = tecs_text_of(lua);
    size_t mark = tecs_bom_length(text);
    tecs_buffer whole = {0};
    bool joined = (!(prefixes & HAS_HOOK) ||
                   tecs_text_print(&whole, "%s(%s) end; ", hook, project->fresh_locals ? "'fresh'" : "")) &&
                  tecs_text_print(&whole, "%s%s", prefixes & ASKS_FOR_OPENGL ? ask_for_opengl : "",
                                  text[mark] == '#' ? "--" : "") &&
                  tecs_text_append(&whole, text + mark, lua->size - mark);
    tecs_buffer_free(lua);
    *lua = whole;
    return joined;
}

// A library may include templates, or files for another version of Lua, which must not fail the build. A file is taken
// for one of those if it lies in a subfolder, has never parsed, and no other file names it.
static bool is_unused_invalid_file(const lua_plan *plan, const game_file *file)
{
    tecs_path path;
    tecs_buffer lua = {0};
    bool is_unused = strchr(file->output, '/') && tecs_path_in(&path, plan->project->build.text, file->output) &&
                     !(tecs_os_read_file(path.text, &lua) && tecs_lua_parses(&lua, NULL, NULL));
    ARRAY_EACH (other, plan->files)
        if (is_unused && other != file && other->is_code && other->source &&
            tecs_path_in(&path, plan->project->folder.text, other->source->path) && tecs_os_read_file(path.text, &lua))
            is_unused = !tecs_lua_mentions_module(&lua, file->output);
    tecs_buffer_free(&lua);
    return is_unused;
}

static bool read_code(lua_plan *plan, game_file *file)
{
    tecs_buffer *diagnostics = &plan->build->diagnostics;
    const char *path = file->source->path;
    if (!tecs_lua_translate(plan->project, plan->build, path, &file->lua))
        return false;
    if (tecs_lua_parses(&file->lua, path, diagnostics))
        return true;
    if (!is_unused_invalid_file(plan, file))
        return tecs_build_fail_with_diagnostics(plan->build);
    return tecs_text_print(diagnostics, "%s: copied all the same, since no other file names it\n", path);
}

static uint64_t prefixes_of_conf(const lua_plan *plan)
{
    return (plan->needs_hook ? HAS_HOOK : 0) | (plan->uses_tecs ? ASKS_FOR_OPENGL : 0);
}

static bool prepare_code(lua_plan *plan, game_file *file)
{
    const char *compiler = file->source ? tecs_project_compiler(plan->project, file->source->path) : NULL;
    bool is_conf = !strcmp(file->output, "conf.lua");
    uint64_t inputs[] = {file->source ? file->source->version : 0,
                         compiler ? tecs_hash_text(compiler) + plan->declarations : 0,
                         is_conf && plan->project->fresh_locals};
    file->version = tecs_hash(inputs, sizeof inputs) & ~(uint64_t)FLAGS;
    uint64_t made_from = tecs_outputs_source(&plan->build->outputs, file->output), flags = made_from & FLAGS;
    uint64_t prefixes = is_conf ? prefixes_of_conf(plan) : 0;
    bool is_current = made_from - flags == file->version;
    file->is_unedited = is_current || !file->source; // only a prefix comes or goes
    file->needs_writing = !is_current || (flags & PREFIXES) != prefixes;
    if (file->needs_writing) {
        if (file->source && !read_code(plan, file))
            return false;
        flags = prefixes | (tecs_lua_mentions_tecs(&file->lua) ? USES_TECS : 0);
        file->version |= flags;
    }
    plan->uses_tecs |= flags & USES_TECS;
    return !file->needs_writing || !prefixes || put_prefixes_ahead(plan->project, prefixes, &file->lua);
}

// Teal checks a file against the modules that it requires, so an edit to one of those may be an error in it.
static bool requires_edited_teal(const lua_plan *plan, const game_file *file)
{
    tecs_path path;
    tecs_buffer text = {0};
    bool requires = false;
    if (tecs_path_in(&path, plan->project->folder.text, file->source->path) && tecs_os_read_file(path.text, &text))
        ARRAY_EACH (other, plan->files)
    requires = requires || (other->is_teal && !other->is_unedited && tecs_lua_requires(&text, other->output));
    tecs_buffer_free(&text);
    return requires;
}

static bool check_teal_again(lua_plan *plan)
{
    bool is_edited = false;
    ARRAY_EACH (file, plan->files)
        is_edited |= file->is_teal && !file->is_unedited;
    ARRAY_EACH (file, plan->files)
        if (is_edited && file->is_teal && !file->needs_writing && requires_edited_teal(plan, file) &&
            !read_code(plan, file))
            return false;
    return true;
}

// A fault in the file only clears `valid`, so that those of all files are reported.
static bool try_code(lua_plan *plan, game_file *file, bool *valid)
{
    if (!file || !file->is_code || prepare_code(plan, file))
        return true;
    if (!plan->build->cause_in_diagnostics)
        return false;
    *valid = plan->build->cause_in_diagnostics = false;
    return true;
}

// conf.lua comes last, since its prefixes depend on the other files.
static bool prepare_all_code(lua_plan *plan)
{
    bool valid = true;
    ARRAY_EACH (file, plan->files)
        if (strcmp(file->output, "conf.lua") != 0 && !try_code(plan, file, &valid))
            return false;
    game_file empty_conf = {.output = "conf.lua", .rank = -1, .is_code = true};
    if ((prefixes_of_conf(plan) && !add_output(plan, empty_conf)) || !try_code(plan, find(plan, "conf.lua"), &valid))
        return false;
    return valid ? check_teal_again(plan) : tecs_build_fail_with_diagnostics(plan->build);
}

// ---- Writing ----

static bool write_file(lua_plan *plan, const game_file *file)
{
    tecs_outputs *outputs = &plan->build->outputs;
    uint32_t before = outputs->temp_files.count;
    bool written = file->is_code ? !file->needs_writing || tecs_outputs_write(outputs, file->output, file->version,
                                                                              file->lua.data, file->lua.size)
                                 : tecs_outputs_copy(outputs, file->output, plan->project->folder.text, file->source);
    plan->build->built += !file->is_unedited && outputs->temp_files.count > before;
    return written;
}

static bool is_for_players(const char *path)
{
    return strcmp(path, "tecsdev") != 0 && *tecs_path_name(path) != '.';
}

static bool is_declaration(const char *path)
{
    return tecs_starts_with("tecs/editors", path) || tecs_starts_with(path, "tecs/editors/");
}

// Adds the versions of the chosen files to `version`.
static bool copy_engine(lua_plan *plan, bool (*is_chosen)(const char *path), uint64_t *version)
{
    tecs_path folder;
    tecs_listing engine = {0};
    bool copied = tecs_engine_path(&folder, "share/tecs/lua") && tecs_list_files(&engine, folder.text, is_chosen, NULL);
    ARRAY_EACH (file, engine.files) {
        *version += file->version;
        copied = copied &&
                 (find(plan, file->path) || tecs_outputs_copy(&plan->build->outputs, file->path, folder.text, file));
    }
    tecs_listing_free(&engine);
    return copied;
}

static bool write_declarations(lua_plan *plan)
{
    return copy_engine(plan, is_declaration, &plan->declarations) && tecs_outputs_flush(&plan->build->outputs);
}

// Nothing but the declarations for Teal is written until all code has passed, so build/ always holds the last good
// build.
bool tecs_lua_build(const tecs_project *project, const tecs_listing *files, tecs_build *build)
{
    lua_plan plan = {.project = project, .build = build, .needs_hook = build->dev || build->for_run};
    bool built = true;
    ARRAY_EACH (source, files->files)
        built = built && add_source(&plan, source);
    built = built && (!plan.has_teal || write_declarations(&plan)) && prepare_all_code(&plan);
    ARRAY_EACH (file, plan.files) {
        built = built && write_file(&plan, file);
        tecs_buffer_free(&file->lua);
    }
    built = built && (!plan.uses_tecs || copy_engine(&plan, is_for_players, &(uint64_t){0})) &&
            tecs_outputs_commit(&build->outputs);
    tecs_free(plan.files.at);
    tecs_index_free(&plan.by_output);
    tecs_arena_free(&plan.names);
    return built;
}
