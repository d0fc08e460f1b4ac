#include "cli/c_plan.h"

#include "base/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

// As in the engine, float results do not depend on whether the processor has fused multiply-add.
static const char common_flags[] = "-std=gnu17 -g -Wall -Werror=implicit-function-declaration -ffp-contract=off";

// An optimiser would drop the statics of code that is unused for the moment, and their values with them.
// Each function has room before it, where a replug puts a jump to its successor.
static const char dev_flags[] = "-O0 -fPIC -fno-semantic-interposition -fpatchable-function-entry=16,16 -pipe";

static const char *compiler(void)
{
    const char *chosen = getenv("CC");
    return chosen && *chosen ? chosen : "cc";
}

static bool print_flags(const tecs_c_plan *plan, tecs_buffer *line)
{
    return tecs_text_print(line, "%s %s -Isrc -I", common_flags, plan->dev ? dev_flags : "-O2") &&
           tecs_text_quote(line, plan->include.text) && tecs_text_print(line, " %s", plan->project->flags);
}

static bool print_linker(const tecs_c_plan *plan, tecs_buffer *line)
{
    return tecs_text_print(line, "%s %s %s -L", compiler(), TECS_GAME_LINK_FLAGS, plan->project->flags) &&
           tecs_text_quote(line, plan->lib.text);
}

bool tecs_c_plan_object(const tecs_c_plan *plan, const char *source, tecs_path *object)
{
    char name[sizeof object->text + 2];
    snprintf(name, sizeof name, "%s.o", source);
    return tecs_path_join(object, plan->work, name);
}

// ---- build.ninja ----

// Puts a dollar before each of the `special` characters.
static bool escape(tecs_buffer *text, const char *value, const char *special)
{
    if (strpbrk(value, "\r\n") || (strchr(special, ':') && strchr(value, '|')))
        return tecs_fail("%s: Ninja cannot build with a line break or a | in a name", value);
    bool written = true;
    for (; written && *value; value++)
        written = (!strchr(special, *value) || tecs_text_append(text, "$", 1)) && tecs_text_append(text, value, 1);
    return written;
}

static bool print_path(tecs_buffer *text, const char *path)
{
    return tecs_text_append(text, " ", 1) && escape(text, path, "$ :");
}

static bool print_variable(tecs_buffer *text, const char *name, const char *value)
{
    return tecs_text_print(text, "%s = ", name) && escape(text, value, "$") && tecs_text_append(text, "\n", 1);
}

static bool print_variables(const tecs_c_plan *plan, tecs_buffer *text)
{
    tecs_buffer compile = {0}, link = {0};
    bool written = print_flags(plan, &compile) && print_linker(plan, &link) &&
                   print_variable(text, "builddir", plan->work) && print_variable(text, "cc", compiler()) &&
                   print_variable(text, "flags", tecs_text_of(&compile)) &&
                   print_variable(text, "link", tecs_text_of(&link)) &&
                   print_variable(text, "libraries", plan->project->libraries);
    tecs_buffer_free(&compile);
    tecs_buffer_free(&link);
    return written;
}

// A product is linked under another name and renamed, since a running game may have the old one mapped.
static const char rules[] = "rule compile\n"
                            "  command = $cc $precompiled $flags -MMD -MF $out.d -c $in -o $out\n"
                            "  depfile = $out.d\n"
                            "  deps = gcc\n"
                            "  description = " TECS_COMPILE_MARK "$in\n"
                            "rule precompile\n"
                            "  command = $cc $flags -w -MMD -MF $out.d -x c-header $in -o $out\n"
                            "  depfile = $out.d\n"
                            "  deps = gcc\n"
                            "  description = precompile\n"
                            "rule link\n"
                            "  command = $link $before $in $libraries $after $last -o $builddir/linked && "
                            "mv -f $builddir/linked $out\n"
                            "  description = link\n";

// Most of the time that a small file takes to compile goes to the engine's headers. GCC takes this in their place
// where <tecs/tecs.h> comes first in a file, and other compilers ignore it.
static bool print_precompiled_header(const tecs_c_plan *plan, tecs_buffer *text)
{
    tecs_path header;
    return tecs_path_join(&header, plan->include.text, "tecs/tecs.h") &&
           tecs_text_print(text, "precompiled = -I$builddir/include\n"
                                 "build $builddir/include/tecs/tecs.h.gch: precompile") &&
           print_path(text, header.text) && tecs_text_print(text, "\n");
}

static bool print_objects(const tecs_c_plan *plan, tecs_buffer *text, tecs_buffer *objects)
{
    ARRAY_EACH (source, plan->sources) {
        tecs_path object;
        if (!tecs_c_plan_object(plan, *source, &object) || !print_path(objects, object.text) ||
            !tecs_text_print(text, "build") || !print_path(text, object.text) || !tecs_text_print(text, ": compile") ||
            !print_path(text, *source) ||
            !tecs_text_print(text, "%s\n", plan->dev ? " | $builddir/include/tecs/tecs.h.gch" : ""))
            return false;
    }
    return true;
}

// The game's own libraries go into an image that is loaded once, so that they keep their state.
static bool print_lasting_libraries(const tecs_c_plan *plan, tecs_buffer *text, tecs_buffer *objects)
{
    const char *libraries = plan->project->libraries;
    char name[64];
    snprintf(name, sizeof name, "libraries-%016" PRIx64 ".so", tecs_hash_text(libraries));
    return !*libraries ||
           (tecs_text_print(objects, " $builddir/%s", name) &&
            tecs_text_print(text,
                            "build $builddir/%s: link\n"
                            "  before = -shared -Wl,-soname,%s -Wl,--no-as-needed -Wl,--whole-archive\n"
                            "  after = -Wl,--no-whole-archive -Wl,--dependency-file=$builddir/libraries.d\n"
                            "  depfile = $builddir/libraries.d\n"
                            "  deps = gcc\n",
                            name, name));
}

// A package has its libraries in lib/, and in lib/spare/ those that count only where the system has none.
#define OWN_LIBRARIES "$$ORIGIN/lib"
#define SHIPPED_LIBRARIES OWN_LIBRARIES ":/usr/lib/" TECS_ARCHITECTURE ":/usr/lib64:/usr/lib:$$ORIGIN/lib/spare"

static bool print_link(const tecs_c_plan *plan, tecs_buffer *text, const char *product, const char *objects,
                       const char *search_path)
{
    tecs_path engine;
    if (!tecs_path_join(&engine, plan->lib.text, plan->dev ? "libtecs-dev.so" : "libtecs.a") ||
        !tecs_text_print(text, "build") || !print_path(text, product) ||
        !tecs_text_print(text, ": link%s |", objects) || !print_path(text, engine.text))
        return false;
    if (plan->dev)
        return tecs_text_print(text,
                               "\n  before = -shared -Wl,-Bsymbolic -Wl,-z,defs '-Wl,-rpath,%s'\n"
                               "  after = -ltecs-dev -lm\n",
                               search_path);

    // The older kind of search path also holds for the libraries that these need in turn.
    return tecs_text_print(text,
                           "\n  before = -Wl,--as-needed -Wl,--disable-new-dtags '-Wl,-rpath,%s'\n"
                           "  after = -ltecs %s%s\n",
                           search_path, TECS_GAME_LIBRARIES,
                           *plan->project->libraries ? " -Wl,--dependency-file=$builddir/libraries.d\n"
                                                       "  depfile = $builddir/libraries.d\n"
                                                       "  deps = gcc"
                                                     : "");
}

static bool print_product(const tecs_c_plan *plan, tecs_buffer *text, const char *objects)
{
    return print_link(plan, text, plan->product.text, objects, plan->dev ? "$$ORIGIN" : OWN_LIBRARIES) &&
           (plan->dev || (print_link(plan, text, TECS_SHIPPED, objects, SHIPPED_LIBRARIES) &&
                          tecs_text_print(text, "  last = @" TECS_SHIPPED_OPTIONS "\n"))) &&
           tecs_text_print(text, "default") && print_path(text, plan->product.text) && tecs_text_print(text, "\n");
}

bool tecs_c_plan_ninja(const tecs_c_plan *plan, tecs_buffer *text)
{
    tecs_buffer objects = {0};
    bool written = print_variables(plan, text) && tecs_text_print(text, "%s", rules) &&
                   (!plan->dev || print_precompiled_header(plan, text)) && print_objects(plan, text, &objects) &&
                   (!plan->dev || print_lasting_libraries(plan, text, &objects)) &&
                   print_product(plan, text, tecs_text_of(&objects));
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
        written = written && tecs_text_print(&line, "%s ", compiler()) && print_flags(plan, &line) &&
                  tecs_text_print(&line, " -c ") && tecs_text_quote(&line, *source) &&
                  print_member(text, source == plan->sources.at ? "\n  {" : ",\n  {", "directory",
                               plan->project->folder.text) &&
                  print_member(text, ", ", "file", *source) &&
                  print_member(text, ", ", "command", tecs_text_of(&line)) && tecs_text_print(text, "}");
    }
    tecs_buffer_free(&line);
    return written && tecs_text_print(text, "\n]\n");
}
