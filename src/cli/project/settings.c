// Reads tecs.ini, with inih.
#include "cli/project/settings.h"
#include "base/bom.h"

#include "os/os.h"

#include <ini.h>
#include <string.h>

#define TEAL "tl gen --check --gen-target 5.1 --gen-compat off -I build/tecs/editors/teal "

// A project with a tlconfig.lua says there where its modules are, and what declares `love`.
static const char configured_teal[] = TEAL "-o {output} {input}";
static const char plain_teal[] =
    TEAL "-I build/tecs/editors/love -I src -I . --global-env-def love -o {output} {input}";

enum {
    LONGEST_LINE = 1 << 16
};

typedef struct ini_parser {
    tecs_project *project;
    const char *rest;
    int line;
    size_t indent;        // of the latest setting's line; SIZE_MAX if a section has begun since
    bool is_continuation; // the current line is more of that setting
    bool has_failed;      // with the cause in tecs_error()
} ini_parser;

// ---- Lines ----

// Left to itself, inih cuts a long line in two, and takes any indented line for more of the setting before.
static char *next_line(char *line, int capacity, void *user)
{
    ini_parser *parser = user;
    const char *text = parser->rest;
    if (!*text)
        return NULL;
    size_t length = strcspn(text, "\r\n"), indent = strspn(text, " \t");
    parser->rest += length + (tecs_starts_with(text + length, "\r\n") ? 2 : text[length] != 0);
    parser->line++;
    if (length >= (size_t)capacity - 1) {
        parser->has_failed = !tecs_fail("the line is longer than %d bytes", capacity - 2);
        return NULL;
    }
    parser->is_continuation = indent > parser->indent;
    if (!parser->is_continuation && indent < length && !strchr(";#", text[indent]))
        parser->indent = text[indent] == '[' ? SIZE_MAX : indent;
    size_t skipped = parser->is_continuation ? 0 : indent;
    memcpy(line, text + skipped, length - skipped);
    line[length - skipped] = 0;
    return line;
}

// ---- Settings ----

// Options are put into the middle of a command, where a comment would swallow the rest.
static int length_before_comment(const char *value)
{
    char quote = 0;
    const char *at = value;
    for (; *at && (quote || !strchr(";#", *at) || (at > value && !strchr(" \t", at[-1]))); at++)
        if (*at == '\\' && quote != '\'' && at[1])
            at++;
        else if (quote ? *at == quote : *at == '"' || *at == '\'')
            quote = quote ? '\0' : *at;
    return (int)(at - value);
}

// Appends to a setting that is given a second time, or is continued in an indented line.
static bool extend(tecs_project *project, const char **setting, const char *separator, const char *value, int length)
{
    tecs_buffer text = {0};
    bool first = !*setting || !**setting;
    if (!length)
        return true;
    bool joined = tecs_text_print(&text, "%s%s%.*s", first ? "" : *setting, first ? "" : separator, length, value);
    *setting = joined ? tecs_arena_text(&project->memory, tecs_text_of(&text)) : NULL;
    tecs_buffer_free(&text);
    return *setting;
}

static bool set_compiler(tecs_project *project, const char *extension, const char *command, bool is_continuation)
{
    tecs_compiler *compiler = NULL;
    extension += *extension == '.';
    ARRAY_EACH (known, project->compilers)
        if (!strcmp(known->extension, extension))
            compiler = known;
    if (!compiler) {
        if (!(extension = tecs_arena_text(&project->memory, extension)) ||
            !ARRAY_PUSH(project->compilers, (tecs_compiler){extension, ""}))
            return false;
        compiler = &project->compilers.at[project->compilers.count - 1];
    }
    if (!is_continuation)
        compiler->command = "";
    return extend(project, &compiler->command, " && ", command, (int)strlen(command));
}

static bool set_locals(tecs_project *project, const char *value, int length)
{
    while (length && strchr(" \t", value[length - 1]))
        length--;
    project->fresh_locals = length == strlen("fresh") && tecs_starts_with(value, "fresh");
    return project->fresh_locals || (length == strlen("kept") && tecs_starts_with(value, "kept")) ||
           tecs_fail("[lua] locals is kept or fresh, not \"%.*s\"", length, value);
}

// Spaces and commas part the patterns, unless they are in double quotes. A backslash is Windows' slash.
static bool add_excluded(tecs_project *project, const char *value, int length)
{
    char *rest = tecs_arena_text(&project->memory, value);
    if (!rest)
        return false;
    rest[length] = 0;
    for (char *slash = rest; (slash = strchr(slash, '\\'));)
        *slash = '/';
    while (*(rest += strspn(rest, " \t,"))) {
        bool is_quoted = *rest == '"';
        char *pattern = rest + is_quoted, *end = pattern + strcspn(pattern, is_quoted ? "\"" : " \t,");
        if (is_quoted && !*end)
            return tecs_fail("[package] exclude has a quote that is not closed");
        rest = end + (*end != 0);
        *end = 0;
        pattern += tecs_starts_with(pattern, "./");
        if (*pattern && !ARRAY_PUSH(project->excluded, pattern))
            return false;
    }
    return true;
}

static bool set(const ini_parser *parser, const char *section, const char *name, const char *value)
{
    tecs_project *project = parser->project;
    if (!strcmp(section, "c") && !strcmp(name, "flags"))
        return extend(project, &project->flags, " ", value, length_before_comment(value));
    if (!strcmp(section, "c") && !strcmp(name, "libraries"))
        return extend(project, &project->libraries, " ", value, length_before_comment(value));
    if (!strcmp(section, "build") && !strcmp(name, "command"))
        return extend(project, &project->build_command, " && ", value, (int)strlen(value));
    if (!strcmp(section, "lua") && !strcmp(name, "locals"))
        return set_locals(project, value, length_before_comment(value));
    if (!strcmp(section, "package") && !strcmp(name, "exclude"))
        return add_excluded(project, value, length_before_comment(value));
    if (!strcmp(section, "compilers") && *name)
        return set_compiler(project, name, value, parser->is_continuation);
    return tecs_fail("unknown setting \"%s\" in [%s]; there are [c] flags, [c] libraries, [lua] locals, "
                     "[build] command, [package] exclude and [compilers] EXTENSION",
                     name, section);
}

static int read_setting(void *user, const char *section, const char *name, const char *value)
{
    ini_parser *parser = user;
    parser->has_failed = !set(parser, section, name, value);
    return !parser->has_failed;
}

static bool parse(tecs_project *project, const char *path, const tecs_buffer *text)
{
    const char *characters = tecs_text_of(text);
    if (strlen(characters) != text->size)
        return tecs_fail("%s: not text in UTF-8; save it in that encoding", path);

    // Debian's inih takes its options at run time. A semicolon in a command is the shell's.
    ini_allow_inline_comments = false;
    ini_stop_on_first_error = true;
    ini_max_line = LONGEST_LINE;

    ini_parser parser = {project, characters + tecs_bom_length(characters), .indent = SIZE_MAX};
    return (!ini_parse_stream(next_line, &parser, read_setting, &parser) && !parser.has_failed) ||
           tecs_fail("%s:%d: %s", path, parser.line,
                     parser.has_failed ? tecs_error() : "expected [section] or name = value");
}

bool tecs_read_settings(tecs_project *project, const char *folder)
{
    tecs_path path;
    tecs_buffer text = {0};
    bool has_config = tecs_path_in(&path, folder, "tlconfig.lua") && tecs_os_file_version(path.text);
    bool read =
        set_compiler(project, "tl", has_config ? configured_teal : plain_teal, false) &&
        tecs_path_in(&path, folder, "tecs.ini") &&
        (!tecs_os_file_version(path.text) || (tecs_os_read_file(path.text, &text) && parse(project, path.text, &text)));
    tecs_buffer_free(&text);
    return read;
}
