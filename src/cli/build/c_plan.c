// Prints build.ninja and compile_commands.json for a C game.
#include "cli/build/c_plan.h"

#include "base/assert.h"
#include "base/hash.h"
#include "cli/platform.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

// As in the engine, float results do not depend on whether the processor has fused multiply-add.
static const char common_flags[] = "-std=gnu17 -g -Wall -Werror=implicit-function-declaration -ffp-contract=off";

// An optimiser would inline functions and take statics apart, so that a replug could not find them.
// Each function also has padding before it, where a reload puts a jump to its new version.
static const char dev_flags[] = "-O0 -fPIC -fno-semantic-interposition -fpatchable-function-entry=16,16 -pipe";

typedef bool quote_fn(tecs_buffer *text, const char *word);

static bool print_flags(const tecs_c_plan *plan, tecs_buffer *line, quote_fn *quote)
{
    return tecs_text_print(line, "%s %s -Isrc -I", common_flags, plan->dev ? dev_flags : "-O2") &&
           quote(line, plan->include.text) && tecs_text_print(line, " %s", plan->project->flags);
}

// ---- Names in build.ninja ----

// Ninja has no way to write a line break, so the shell makes it.
static bool quote_in_one_line(tecs_buffer *text, const char *word)
{
    if (!strpbrk(word, "\r\n"))
        return tecs_text_quote(text, word);
    bool written = tecs_text_print(text, "\"$(printf '");
    for (; written && *word; word++)
        written = tecs_text_print(text, "\\%03o", (unsigned char)*word);
    return written && tecs_text_print(text, "')\"");
}

// Whether Ninja can parse this name in a compiler's list of dependencies, and it is short enough to take an extension.
static bool is_plain(const char *path)
{
    for (const char *at = path; *at; at++)
        if (!isalnum((unsigned char)*at) && !strchr(" +,-./@_", *at) && (unsigned char)*at < 128)
            return false;
    return strlen(tecs_path_name(path)) < 240;
}

// Puts a dollar before each of the `special` characters.
static bool escape(tecs_buffer *text, const char *value, const char *special)
{
    bool written = !strpbrk(value, "\r\n") || tecs_fail("%s: a command cannot hold a line break", value);
    for (size_t length; written && *value; value += length) {
        length = 1 + strcspn(value + 1, special);
        written = (!strchr(special, *value) || tecs_text_append(text, "$", 1)) && tecs_text_append(text, value, length);
    }
    return written;
}

static bool print_variable(tecs_buffer *text, const char *name, const char *value)
{
    return tecs_text_print(text, "%s = ", name) && escape(text, value, "$") && tecs_text_append(text, "\n", 1);
}

static bool print_object(tecs_buffer *text, const char *source)
{
    if (!is_plain(source))
        return tecs_text_print(text, " $builddir/%016" PRIx64 ".o", tecs_hash_text(source));
    return tecs_text_print(text, " $builddir/") && escape(text, source, " ") && tecs_text_append(text, ".o", 2);
}

// ---- build.ninja ----

static bool print_sdk_file(const tecs_c_plan *plan, tecs_buffer *line, const char *name)
{
    tecs_path path;
    return tecs_path_in(&path, plan->sdk.text, name) && quote_in_one_line(line, path.text);
}

static bool print_variables(const tecs_c_plan *plan, tecs_buffer *text)
{
    tecs_buffer compiler = {0}, compile = {0}, link = {0};
    bool written = (plan->foreign ? print_sdk_file(plan, &compiler, "cc")
                                  : tecs_text_print(&compiler, "%s", plan->tools->compiler)) &&
                   tecs_text_print(&compile, "%s ", plan->tools->quiet_macro_flags) &&
                   print_flags(plan, &compile, quote_in_one_line) &&
                   (plan->foreign || tecs_text_print(&link, "%s", TECS_GAME_LINK_FLAGS)) &&
                   tecs_text_print(&link, " %s -L", plan->project->flags) && quote_in_one_line(&link, plan->lib.text) &&
                   tecs_text_print(text, "builddir = build/%s\nengine = %" PRIx64 "\n", plan->folder, plan->engine) &&
                   print_variable(text, "cc", tecs_text_of(&compiler)) &&
                   print_variable(text, "flags", tecs_text_of(&compile)) &&
                   print_variable(text, "link", tecs_text_of(&link)) &&
                   print_variable(text, "libraries", plan->project->libraries);
    tecs_buffer_free(&compiler);
    tecs_buffer_free(&compile);
    tecs_buffer_free(&link);
    return written;
}

// Ninja takes a source that is older than its object to be unchanged, which is wrong for one that was put back from a
// copy or saved while it was being compiled. A changed command always runs, so each has its input's version in it.
// A product is linked under another name and renamed, so that it is never there in part.
static const char rules[] =
    "rule compile\n"
    "  command = TECS_INPUT=$version $cc $flags $prelude -MMD -MF $out.d -c $source -o $out\n"
    "  depfile = $out.d\n"
    "  deps = gcc\n"
    "  description = " TECS_COMPILE_MARK "\n"
    "rule precompile\n"
    "  command = TECS_INPUT=$version $cc $flags -w -MMD -MF $out.d -x c-header $source -o $out\n"
    "  depfile = $out.d\n"
    "  deps = gcc\n"
    "  description = precompile\n"
    "rule link\n"
    "  command = TECS_INPUT=$engine $cc $linker $link $before @$out.objects $libraries $after $last -o $out.new"
    " && mv -f $out.new $out\n"
    "  rspfile = $out.objects\n"
    "  rspfile_content = $in\n"
    "  description = link\n"
    "rule link_foreign\n"
    "  command = TECS_INPUT=$engine $cc -O2 $link @$out.objects $libraries -ltecs @$options -o $out\n"
    "  rspfile = $out.objects\n"
    "  rspfile_content = $in\n"
    "  description = link\n";

// Where Ninja would misread a list of dependencies, the source depends on all of the project's headers instead.
typedef struct all_headers {
    bool are_plain;
    uint64_t version;
} all_headers;

static all_headers survey_headers(const tecs_c_plan *plan)
{
    all_headers all = {is_plain(plan->include.text), plan->engine};
    ARRAY_EACH (header, plan->headers) {
        all.are_plain &= is_plain((*header)->path);
        all.version += (*header)->version;
    }
    return all;
}

static bool print_input(tecs_buffer *text, const tecs_file *source, all_headers all)
{
    tecs_buffer word = {0};
    bool is_tracked = all.are_plain && is_plain(source->path);
    bool written =
        quote_in_one_line(&word, source->path) && print_variable(text, "  source", tecs_text_of(&word)) &&
        tecs_text_print(text, "  version = %" PRIx64 "\n%s", source->version + (is_tracked ? 0 : all.version),
                        is_tracked ? "" : "  depfile =\n  deps =\n");
    tecs_buffer_free(&word);
    return written;
}

bool tecs_c_plan_is_first_use(const tecs_c_plan *plan, uint32_t source)
{
    ASSERT(source < plan->preludes.count);
    uint32_t first = 0;
    while (plan->preludes.at[first] != plan->preludes.at[source])
        first++;
    return first == source;
}

// GCC and Clang both look for a precompiled header beside the header that -include names.
static bool print_precompiled_headers(const tecs_c_plan *plan, tecs_buffer *text)
{
    bool written = true;
    for (uint32_t i = 0; written && i < plan->preludes.count; i++) {
        char path[128];
        snprintf(path, sizeof path, "build/" TECS_DEV_FOLDER "/" TECS_PRELUDE_NAME, plan->preludes.at[i]);
        if (plan->preludes.at[i] && tecs_c_plan_is_first_use(plan, i))
            written = tecs_text_print(text, "build %s.gch: precompile\n", path) &&
                      print_input(text, &(tecs_file){.path = path, .version = plan->engine},
                                  (all_headers){.are_plain = is_plain(plan->include.text)});
    }
    return written;
}

// A precompiled header of GCC's loses the engine's pragma against a warning that TECS() would set off.
static bool print_rule_of_object(tecs_buffer *text, uint64_t prelude)
{
    if (!prelude)
        return tecs_text_print(text, ": compile\n");
    return tecs_text_print(text,
                           ": compile | $builddir/" TECS_PRELUDE_NAME ".gch\n"
                           "  prelude = -Wno-override-init -include $builddir/" TECS_PRELUDE_NAME "\n",
                           prelude, prelude);
}

static bool print_objects(const tecs_c_plan *plan, tecs_buffer *text, tecs_buffer *objects)
{
    all_headers all = survey_headers(plan);
    bool written = true;
    ARRAY_EACH (source, plan->sources)
        written = written && print_object(objects, (*source)->path) && tecs_text_print(text, "build") &&
                  print_object(text, (*source)->path) &&
                  print_rule_of_object(text, plan->dev ? plan->preludes.at[source - plan->sources.at] : 0) &&
                  print_input(text, *source, all);
    return written;
}

// The linker lists what it has read, so that a changed library of the game's own is linked again.
static const char tracking[] = " -Wl,--dependency-file=$builddir/libraries.d\n"
                               "  depfile = $builddir/libraries.d\n"
                               "  deps = gcc";

// The game's own libraries go into an image that is loaded once, so that they keep their state.
static bool print_persistent_libraries(const tecs_c_plan *plan, tecs_buffer *text, tecs_buffer *objects)
{
    const char *libraries = plan->project->libraries;
    char name[64];
    snprintf(name, sizeof name, "libraries-%016" PRIx64 ".so", tecs_hash_text(libraries));
    return !*libraries || (tecs_text_print(objects, " $builddir/%s", name) &&
                           tecs_text_print(text,
                                           "build $builddir/%s: link\n"
                                           "  before = -shared -Wl,-soname,%s -Wl,--no-as-needed -Wl,--whole-archive\n"
                                           "  after = -Wl,--no-whole-archive%s\n",
                                           name, name, tracking));
}

static bool print_library(const tecs_c_plan *plan, tecs_buffer *text, const char *objects)
{
    return tecs_text_print(text,
                           "build build/" TECS_DEV_LIBRARY ": link%s\n"
                           "  linker = %s\n"
                           "  before = -shared -Wl,-Bsymbolic,-z,defs,--build-id=none '-Wl,-rpath,$$ORIGIN'\n"
                           "  after = -ltecs-dev -lm\n",
                           objects, plan->tools->linker);
}

// DT_RPATH (--disable-new-dtags), unlike DT_RUNPATH, also applies to the libraries that the game's libraries need.
static bool print_executable(const tecs_c_plan *plan, tecs_buffer *text, const char *product, const char *objects,
                             const char *search_path)
{
    static const char profiler[] = " -Wl,--whole-archive -ltecs_profiler -Wl,--no-whole-archive";
    return tecs_text_print(text,
                           "build build/%s: link%s\n"
                           "  before = -Wl,--as-needed -Wl,--disable-new-dtags '-Wl,-rpath,%s'%s\n"
                           "  after = -ltecs %s%s\n",
                           product, objects, search_path, plan->profiled ? profiler : "", TECS_GAME_LIBRARIES,
                           *plan->project->libraries ? tracking : "");
}

// A package has its libraries in lib/. Those in lib/spare/ are loaded only if the player's system lacks them.
#define OWN_LIBRARIES "$$ORIGIN/lib"
#define SHIPPED_LIBRARIES OWN_LIBRARIES ":/usr/lib/" TECS_ARCHITECTURE ":/usr/lib64:/usr/lib:$$ORIGIN/lib/spare"

static bool print_executables(const tecs_c_plan *plan, tecs_buffer *text, tecs_buffer *objects)
{
    return print_executable(plan, text, TECS_EXECUTABLE, tecs_text_of(objects), OWN_LIBRARIES) &&
           tecs_text_print(objects, " | build/" TECS_SHIPPED_OPTIONS) &&
           print_executable(plan, text, TECS_SHIPPED, tecs_text_of(objects), SHIPPED_LIBRARIES) &&
           tecs_text_print(text, "  last = -s -Wl,--build-id=none,--gc-sections @build/" TECS_SHIPPED_OPTIONS "\n"
                                 "default build/" TECS_EXECUTABLE "\n");
}

static bool print_foreign_product(const tecs_c_plan *plan, tecs_buffer *text, const char *objects)
{
    tecs_buffer options = {0};
    bool written = print_sdk_file(plan, &options, "link-options") &&
                   tecs_text_print(text, "build $builddir/%s: link_foreign%s\n", plan->foreign->product, objects) &&
                   print_variable(text, "  options", tecs_text_of(&options));
    tecs_buffer_free(&options);
    return written;
}

static bool print_products(const tecs_c_plan *plan, tecs_buffer *text, tecs_buffer *objects)
{
    if (plan->foreign)
        return (!plan->foreign->resources || tecs_text_print(objects, " $builddir/" TECS_RESOURCES)) &&
               print_foreign_product(plan, text, tecs_text_of(objects));
    if (plan->dev)
        return print_persistent_libraries(plan, text, objects) && print_library(plan, text, tecs_text_of(objects));
    return print_executables(plan, text, objects);
}

bool tecs_c_plan_ninja(const tecs_c_plan *plan, tecs_buffer *text)
{
    tecs_buffer objects = {0};
    bool written = print_variables(plan, text) && tecs_text_print(text, "%s", rules) &&
                   print_precompiled_headers(plan, text) && print_objects(plan, text, &objects) &&
                   print_products(plan, text, &objects);
    tecs_buffer_free(&objects);
    return written;
}

// ---- compile_commands.json ----

static bool print_member(tecs_buffer *text, const char *before, const char *name, const char *value)
{
    bool written = tecs_text_print(text, "%s\"%s\": \"", before, name);
    for (; written && *value; value++)
        if ((unsigned char)*value < ' ' || *value == '"' || *value == '\\')
            written = tecs_text_print(text, "\\u%04x", *value);
        else
            written = tecs_text_append(text, value, 1);
    return written && tecs_text_append(text, "\"", 1);
}

bool tecs_c_plan_database(const tecs_c_plan *plan, tecs_buffer *text)
{
    tecs_buffer line = {0};
    bool written = tecs_text_print(text, "[");
    ARRAY_EACH (source, plan->sources) {
        line.size = 0;
        written = written && tecs_text_print(&line, "%s ", plan->tools->compiler) &&
                  print_flags(plan, &line, tecs_text_quote) && tecs_text_print(&line, " -c ") &&
                  tecs_text_quote(&line, (*source)->path) &&
                  print_member(text, source == plan->sources.at ? "\n  {" : ",\n  {", "directory",
                               plan->project->folder.text) &&
                  print_member(text, ", ", "file", (*source)->path) &&
                  print_member(text, ", ", "command", tecs_text_of(&line)) && tecs_text_print(text, "}");
    }
    tecs_buffer_free(&line);
    return written && tecs_text_print(text, "\n]\n");
}
