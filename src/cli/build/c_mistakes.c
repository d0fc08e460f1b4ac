// Recognises common mistakes with the engine's macros in a compiler's output, and explains them.
#include "cli/build/c_mistakes.h"

#include "cli/build/c_tokens.h"
#include "os/os.h"

#include <regex.h>
#include <stdio.h>

enum {
    MAX_GROUPS = 6
};

typedef struct regex_match {
    const char *start;
    char groups[MAX_GROUPS][512];
} regex_match;

// The first error in a file.
typedef struct compile_error {
    regex_match head;   // see ERROR_LINE
    tecs_buffer report; // its lines, with its notes and the other errors of that line, in plain quotation marks
    tecs_buffer source;
    const char *line, *line_end; // in the source
    tecs_buffer advice;
    bool quotes_compiler; // the advice is general, so the compiler's message follows it
} compile_error;

#define NAME "([A-Za-z0-9_]+)"
#define PLACE "^(([^ \n][^\n]*):([0-9]+)):[0-9]+: "
#define ERROR_LINE PLACE "error: ([^\n]*)"
enum {
    PLACE_GROUP = 1,
    FILE_GROUP,
    LINE_GROUP,
    MESSAGE_GROUP
};

static bool find(regex_match *found, const char *text, const char *pattern)
{
    regex_t compiled;
    regmatch_t groups[MAX_GROUPS];
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NEWLINE))
        return false;
    bool is_found = !regexec(&compiled, text, MAX_GROUPS, groups, 0);
    regfree(&compiled);
    for (int i = 0; is_found && i < MAX_GROUPS; i++)
        snprintf(found->groups[i], sizeof found->groups[i], "%.*s", (int)(groups[i].rm_eo - groups[i].rm_so),
                 groups[i].rm_so < 0 ? "" : text + groups[i].rm_so);
    if (is_found)
        found->start = text + groups[0].rm_so;
    return is_found;
}

// ---- Reading the error ----

static bool copy_report(compile_error *error)
{
    regex_match next = error->head;
    bool has_more = true;
    while (has_more && !strcmp(next.groups[PLACE_GROUP], error->head.groups[PLACE_GROUP]))
        has_more = find(&next, next.start + strcspn(next.start, "\n"), ERROR_LINE);
    bool copied = true;
    for (const char *at = error->head.start; copied && *at && (!has_more || at < next.start);) {
        at += at[0] == '\\' && (at[1] == '\'' || at[1] == '"'); // as GCC prints an assertion's text
        bool is_quote = tecs_starts_with(at, "‘") || tecs_starts_with(at, "’");
        copied = tecs_text_append(&error->report, is_quote ? "'" : at, 1);
        at += is_quote ? strlen("‘") : 1;
    }
    return copied;
}

static bool read_source(const tecs_c_plan *plan, compile_error *error)
{
    const char *file = error->head.groups[FILE_GROUP];
    tecs_path path;
    if (!tecs_path_in(&path, *file == '/' ? "" : plan->project->folder.text, file) ||
        !tecs_os_read_file(path.text, &error->source))
        return false;
    const char *line = tecs_text_of(&error->source);
    for (long number = strtol(error->head.groups[LINE_GROUP], NULL, 10); number > 1 && strchr(line, '\n'); number--)
        line = strchr(line, '\n') + 1;
    error->line = line;
    error->line_end = line + strcspn(line, "\r\n");
    return true;
}

// ---- Mistakes that the compiler's words give away ----

typedef struct advice_rule {
    const char *pattern, *advice; // in the advice, \1 and so on stand for the pattern's groups
} advice_rule;

#define NAME_EACH_FIELD "write the name of each field, as in TECS(Transform2D, .x = 10, .y = 20)"
#define DECLARE_FIRST(name) \
    "declare " name " above this line with TECS_COMPONENT or TECS_TAG, or include the header that does"

// Errors that the macros raise on purpose. This list and the next end at a rule without a pattern.
static const advice_rule checks[] = {
    {"TECS_AT_MOST_32_ITEMS", "write at most 32 items in one list; a TECS_STRUCT groups fields into one"},
    {"tecs: .* has TECS_ARRAY\"", "write an array as TECS_ARRAY(type, name, length)"},
    {"error: static.assert.*[\" ]tecs: (.*[^\"])\"?$", "\1"},
    {0},
};

// Mistakes in the use of a type. After the error's line comes that of the source.
static const advice_rule uses[] = {
    {"undeclared identifier '" NAME "'\n.*TECS\\(.*, *\\1 *=[^=]", NAME_EACH_FIELD},
    {"unknown type name '" NAME "'.*\n.*tecs_(get|has|column|resource).*, *\\1 *\\)", DECLARE_FIRST("\1")},
    {"'" NAME "_literal' has no member named '" NAME "'(;.*)?", "write one of the fields of \1, which has no \2\3"},
    {"designator '" NAME "' does not refer to any field in type '" NAME "_literal'(;.*)?",
     "write one of the fields of \2, which has no \1\3"},
    {"tecs_not_by_position|flexible array member\n.*(TECS\\(|tecs_|\\(anonymous\\))", NAME_EACH_FIELD},
    {"(before|type name) '([A-Z][A-Za-z0-9_]*)'.*\n.*\\.(include|exclude|any|changed) *= *[{]? *\\2",
     "write a list of types as TECS_TYPES(\2, ...)"},
    {"(before|type name) '([A-Z][A-Za-z0-9_]*)'.*\n.*tecs_(spawn|set|emit).*, *\\2 *[,()]",
     "write a value as TECS(\2), or TECS(\2, .field = value)"},
    {"error: .*(incompatible type.*'(const )?(struct )?tecs_(value|type \\*)'|'(const )?tecs_(value|type "
     "\\*)'.*incompatible type|"
     "incompatible type for argument 3 of 'tecs_set_')",
     "write a value as TECS(Type, .field = value), or TECS_FROM(Type, &variable)"},
    {0},
};

static void advise(compile_error *error, const char *advice, const regex_match *found)
{
    for (const char *at = advice; *at; at++)
        if (*at > 0 && *at < MAX_GROUPS)
            tecs_text_print(&error->advice, "%s", found->groups[(int)*at]);
        else
            tecs_text_append(&error->advice, at, 1);
}

static bool explain_by_rule(compile_error *error, const advice_rule *rules)
{
    regex_match found;
    for (size_t i = 0; rules[i].pattern; i++)
        if (find(&found, tecs_text_of(&error->report), rules[i].pattern)) {
            advise(error, rules[i].advice, &found);
            return true;
        }
    return false;
}

// The macros generate names such as Hero_type. If the source spells out such a name, it is the game's own and needs no
// explanation.
static bool explain_undeclared(compile_error *error)
{
    regex_match found;
    if (!find(&found, tecs_text_of(&error->report),
              "error: (use of undeclared identifier )?'(" NAME "_(type|literal))'( undeclared|;|$)") ||
        strstr(tecs_text_of(&error->source), found.groups[2]))
        return false;
    advise(error, DECLARE_FIRST("\3"), &found);
    return true;
}

// A name of the game's clashes with one of the engine's if the error lies in the engine's headers and its note in the
// game, or the other way round.
static bool explain_clash(const tecs_c_plan *plan, compile_error *error)
{
    const char *report = tecs_text_of(&error->report);
    regex_match note, name;
    if (!find(&name, error->head.groups[MESSAGE_GROUP], "redefinition|redeclar|conflicting|kind of tag|tag type") ||
        !find(&note, report, PLACE "note: (previous|originally)"))
        return false;
    bool is_first = tecs_starts_with(error->head.groups[FILE_GROUP], plan->include.text);
    if (is_first == tecs_starts_with(note.groups[FILE_GROUP], plan->include.text) ||
        !(find(&name, report, "(TECS_[A-Z]+)\\(" NAME) || find(&name, report, "'(struct |enum |union )?" NAME "'")))
        return false;
    advise(error, "write another name, such as My\2: the engine has a \2 of its own", &name);
    if (is_first)
        error->head = note;
    return !is_first || read_source(plan, error);
}

// ---- Any other mistake in a declaration ----

typedef struct declaration {
    tecs_token macro, name, after; // the last follows its closing parenthesis
    bool is_in_function, is_closed;
} declaration;

static bool declares(tecs_token token)
{
    static const char *const macros[] = {"TECS_COMPONENT", "TECS_TAG",          "TECS_EVENT", "TECS_RESOURCE",
                                         "TECS_STRUCT",    "TECS_RELATIONSHIP", "TECS_HANDLE"};
    for (size_t i = 0; i < COUNT_OF(macros); i++)
        if (tecs_token_is(token, macros[i]))
            return true;
    return false;
}

// Finds the first declaration that extends to the error's line, or that lacks its semicolon just before that line.
static bool find_declaration(const compile_error *error, declaration *found)
{
    int braces = 0;
    bool is_directive = false;
    for (tecs_token token = tecs_token_first(tecs_text_of(&error->source)); token.kind && token.text < error->line_end;
         token = tecs_token_after(token)) {
        if (token.starts_line)
            is_directive = tecs_token_is(token, "#");
        if (is_directive)
            continue;
        braces += tecs_token_is(token, "{") - tecs_token_is(token, "}");
        tecs_token at = tecs_token_after(token);
        if (!declares(token) || !tecs_token_is(at, "("))
            continue;
        *found = (declaration){token, tecs_token_after(at), .is_in_function = braces > 0};
        for (int open = 1; open && at.kind; open += tecs_token_is(at, "(") - tecs_token_is(at, ")"))
            at = tecs_token_after(at);
        found->is_closed = at.kind;
        found->after = tecs_token_after(at);
        if (found->after.text >= error->line || !found->after.kind)
            return true;
    }
    return false;
}

static bool explain_declaration(compile_error *error)
{
    declaration wrong;
    regex_match found = {0};
    if (!find_declaration(error, &wrong))
        return false;
    bool is_repeated = find(&found, error->head.groups[MESSAGE_GROUP], "redefinition|conflicting|redeclar");
    snprintf(found.groups[1], sizeof found.groups[1], "%.*s", (int)wrong.macro.length, wrong.macro.text);
    snprintf(found.groups[2], sizeof found.groups[2], "%.*s", (int)wrong.name.length, wrong.name.text);
    if (wrong.is_in_function)
        advise(error, "write \1(\2...) outside of any function", &found);
    else if (wrong.name.kind != TECS_TOKEN_WORD)
        advise(error, "write the type's name first, without quotation marks: \1(Name, (type, name), ...)", &found);
    else if (!wrong.is_closed)
        advise(error, "write ); at the end of \1(\2...", &found);
    else if (!tecs_token_is(wrong.after, ";"))
        advise(error, "write a semicolon after \1(\2...)", &found);
    else if (is_repeated)
        advise(error, "write \1(\2...) only once, without a struct of that name; a header needs #pragma once", &found);
    else
        advise(error,
               "write \1(\2, (type, name), (type, name, default), ...), with known types, distinct names and "
               "constant defaults",
               &found);
    error->quotes_compiler = true;
    return true;
}

// ---- Putting it together ----

static bool print_explanation(const compile_error *error, tecs_buffer *text)
{
    const char *place = error->head.groups[PLACE_GROUP];
    return tecs_text_print(text, "%s: error: %s\n%5s | %.*s\n", place, tecs_text_of(&error->advice),
                           error->head.groups[LINE_GROUP], (int)(error->line_end - error->line), error->line) &&
           (!error->quotes_compiler ||
            tecs_text_print(text, "%s: note: %s\n", place, error->head.groups[MESSAGE_GROUP]));
}

static bool put_first(const compile_error *error, tecs_buffer *diagnostics)
{
    tecs_buffer text = {0};
    bool printed = print_explanation(error, &text);
    if (printed && !strstr(tecs_text_of(diagnostics), tecs_text_of(&text)) &&
        (printed = tecs_text_print(&text, "%s", tecs_text_of(diagnostics)))) {
        tecs_buffer older = *diagnostics;
        *diagnostics = text;
        text = older;
    }
    tecs_buffer_free(&text);
    return printed;
}

bool tecs_c_add_diagnostics(const tecs_c_plan *plan, const char *output, tecs_buffer *diagnostics)
{
    compile_error error = {0};
    if (!find(&error.head, output, ERROR_LINE))
        return tecs_text_print(diagnostics, "%s", output);
    if (strstr(tecs_text_of(diagnostics), error.head.groups[0]))
        return true;
    bool is_explained = copy_report(&error) && read_source(plan, &error) &&
                        (explain_clash(plan, &error) || explain_by_rule(&error, checks) || explain_undeclared(&error) ||
                         explain_declaration(&error) || explain_by_rule(&error, uses));
    bool added = is_explained ? put_first(&error, diagnostics) : tecs_text_print(diagnostics, "%s", output);
    tecs_buffer_free(&error.report);
    tecs_buffer_free(&error.source);
    tecs_buffer_free(&error.advice);
    return added;
}
