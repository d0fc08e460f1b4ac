// Reads the directives and the top-level definitions of a C file from its tokens.
#include "cli/build/c_outline.h"

#include "base/hash.h"
#include "base/memory.h"
#include "cli/build/c_tokens.h"
#include "os/os.h"

// A definition that is being read.
typedef struct partial_definition {
    tecs_token name;
    uint64_t digest;
    ARRAY(tecs_c_reference) references;
    bool has_value, is_function, is_local;
} partial_definition;

typedef struct outline_reader {
    tecs_c_outline *outline;
    tecs_token token, previous, next;
    bool has_failed;

    partial_definition code, macro;
    int nesting; // of brackets of all kinds
    bool is_enum_head;

    int conditions;      // open #if blocks, not counting include guards
    uint64_t guard_bits; // for each open #if, the innermost lowest: whether it is a guard
    tecs_token tested;   // the macro that an #ifndef on the line before has tested
} outline_reader;

static void advance(outline_reader *in)
{
    in->previous = in->token;
    in->token = in->next;
    in->next = tecs_token_after(in->next);
}

static const char *copy_text(outline_reader *in, const char *text, size_t length)
{
    char *copy = tecs_arena_alloc(&in->outline->memory, length + 1, 1);
    in->has_failed |= !copy;
    if (!copy)
        return "";
    copy[length] = 0;
    return memcpy(copy, text, length);
}

// ---- Definitions ----

static void take_token(outline_reader *in, partial_definition *into)
{
    uint64_t hash = tecs_hash(in->token.text, in->token.length);
    into->digest = tecs_hash_word(into->digest) + hash;
    bool is_member =
        tecs_token_is(in->previous, ".") || (tecs_token_is(in->previous, ">") && in->previous.text[-1] == '-');
    if (in->token.kind == TECS_TOKEN_WORD && !is_member)
        in->has_failed |= !ARRAY_PUSH(into->references, (tecs_c_reference){hash, tecs_token_is(in->next, "(")});
}

static void finish(outline_reader *in, partial_definition *done)
{
    if (done->name.length && (done->has_value || done->is_function)) {
        size_t size = done->references.count * sizeof(tecs_c_reference);
        tecs_c_definition definition = {copy_text(in, done->name.text, done->name.length),
                                        done->digest,
                                        size ? tecs_arena_copy(&in->outline->memory, done->references.at, size) : NULL,
                                        done->references.count,
                                        done->is_function,
                                        !done->is_local};
        in->has_failed |= (size && !definition.references) || !ARRAY_PUSH(in->outline->definitions, definition);
    }
    done->references.count = 0;
    *done = (partial_definition){.references = done->references};
}

// A name stands before its parameters, its array's length or its value.
static void read_declarator(outline_reader *in, char mark)
{
    bool follows_name = in->previous.kind == TECS_TOKEN_WORD && !tecs_token_is(in->previous, "__attribute__") &&
                        !(mark == '(' && tecs_token_is(in->next, "*"));
    if (follows_name && !in->code.has_value)
        in->code.name = in->previous;
    in->code.has_value |= mark == '=';
}

// The constants of an enum, and what stands in extern "C" { }, count as top level too.
static void read_top_level(outline_reader *in, char mark)
{
    partial_definition *code = &in->code;
    bool is_local = code->is_local || tecs_token_is(in->token, "static") || in->is_enum_head;
    code->is_local = is_local;
    if (mark == '(' || mark == '[' || mark == '=') {
        read_declarator(in, mark);
        in->nesting += mark != '=';
    } else if (mark == '{' && !in->is_enum_head && in->previous.kind != TECS_TOKEN_QUOTED) {
        code->is_function = tecs_token_is(in->previous, ")") && !code->has_value;
        in->nesting++;
    } else if (mark == ',' || mark == ';' || mark == '{' || mark == '}') {
        finish(in, code);
        code->is_local = is_local && (mark == ',' || mark == '{');
    }
    in->is_enum_head = tecs_token_is(in->token, "enum") || (!mark && tecs_token_is(in->previous, "enum"));
}

static void read_code(outline_reader *in)
{
    char mark = (char)(in->token.kind == TECS_TOKEN_MARK ? *in->token.text : 0);
    if (in->nesting || (mark != ',' && mark != ';' && mark != '}'))
        take_token(in, &in->code);
    if (!in->nesting)
        read_top_level(in, mark);
    else if (mark == '(' || mark == '[' || mark == '{')
        in->nesting++;
    else if ((mark == ')' || mark == ']' || mark == '}') && !--in->nesting && in->code.is_function)
        finish(in, &in->code);
}

// ---- Directives. Each function starts at the directive's name. ----

static void add_directive(outline_reader *in, tecs_c_directive directive)
{
    directive.is_conditional = in->conditions > 0;
    in->has_failed |= !ARRAY_PUSH(in->outline->directives, directive);
}

static void read_include(outline_reader *in)
{
    const char *start = in->next.text;
    if (*start == '<' || *start == '"')
        add_directive(in, (tecs_c_directive){*start == '<' ? TECS_INCLUDE_ANGLED : TECS_INCLUDE_QUOTED,
                                             .name = copy_text(in, start + 1, strcspn(start + 1, ">\"\n"))});
}

static void read_define(outline_reader *in, tecs_token tested)
{
    advance(in);
    tecs_token name = in->token;
    bool is_guard = tested.length && tested.length == name.length && !memcmp(tested.text, name.text, name.length);
    in->conditions -= is_guard;
    in->guard_bits |= is_guard;
    in->macro.name = name;
    in->macro.has_value = in->macro.is_local = true;
    while (!in->next.starts_line) {
        advance(in);
        take_token(in, &in->macro);
    }
    finish(in, &in->macro);
    const char *value = name.text + name.length, *end = in->token.text + in->token.length;
    if (*value != '(')
        add_directive(in, (tecs_c_directive){TECS_DEFINE_VALUE, copy_text(in, name.text, name.length),
                                             copy_text(in, value, (size_t)(end - value)), .is_guard = is_guard});
}

// Notes the name in `#ifndef NAME` and `#if !defined(NAME)`.
static void read_condition(outline_reader *in)
{
    in->conditions++;
    in->guard_bits <<= 1;
    if (!tecs_token_is(in->token, "ifndef") && !tecs_token_is(in->next, "!"))
        return;
    int words = 0;
    while (!in->next.starts_line) {
        advance(in);
        if (in->token.kind == TECS_TOKEN_WORD && !tecs_token_is(in->token, "defined"))
            in->tested = words++ ? (tecs_token){0} : in->token;
    }
}

static void read_directive(outline_reader *in)
{
    tecs_token before = in->previous, tested = in->tested;
    in->tested = (tecs_token){0};
    if (!in->next.starts_line)
        advance(in);
    if (tecs_token_is(in->token, "include")) {
        read_include(in);
    } else if (tecs_token_is(in->token, "define") && !in->next.starts_line) {
        read_define(in, tested);
    } else if (!strncmp(in->token.text, "if", 2)) {
        read_condition(in);
    } else if (!strncmp(in->token.text, "el", 2) && in->guard_bits & 1) {
        in->conditions++;
        in->guard_bits ^= 1;
    } else if (tecs_token_is(in->token, "endif")) {
        in->conditions -= !(in->guard_bits & 1);
        in->guard_bits >>= 1;
    }
    while (!in->next.starts_line)
        advance(in);
    in->token = before; // for the code around it, the directive is not there
}

// ---- Files ----

static bool read_outline(tecs_c_outline *outline, const char *source)
{
    outline_reader in = {outline, .next = tecs_token_first(source)};
    for (advance(&in); in.token.kind != TECS_TOKEN_END; advance(&in))
        (in.token.starts_line && tecs_token_is(in.token, "#") ? read_directive : read_code)(&in);
    tecs_free(in.code.references.at);
    tecs_free(in.macro.references.at);
    return !in.has_failed;
}

static tecs_c_outline *find_or_add(tecs_c_outlines *outlines, const char *path)
{
    uint64_t hash = tecs_hash_text(path);
    uint32_t found = tecs_index_find(&outlines->by_path, hash);
    if (found)
        return outlines->files.at[found - 1];
    tecs_c_outline *added = tecs_calloc(1, sizeof *added);
    if (!(added || tecs_out_of_memory(NULL)) || !ARRAY_PUSH(outlines->files, added)) {
        tecs_free(added);
        return NULL;
    }
    return tecs_index_add(&outlines->by_path, hash, outlines->files.count) ? added : NULL;
}

const tecs_c_outline *tecs_c_outline_of(tecs_c_outlines *outlines, const char *folder, const tecs_file *file)
{
    tecs_c_outline *outline = find_or_add(outlines, file->path);
    if (!outline || outline->version == file->version)
        return outline;
    tecs_arena_reset(&outline->memory);
    outline->directives.count = outline->definitions.count = 0;
    tecs_path full;
    tecs_buffer source = {0};
    bool is_readable = tecs_path_in(&full, folder, file->path) && tecs_os_read_file(full.text, &source);
    outline->path = tecs_arena_text(&outline->memory, file->path);
    bool read = outline->path && read_outline(outline, is_readable ? tecs_text_of(&source) : "");
    tecs_buffer_free(&source);
    outline->version = read ? file->version : 0;
    return read ? outline : NULL;
}

void tecs_c_outlines_free(tecs_c_outlines *outlines)
{
    ARRAY_EACH (outline, outlines->files) {
        tecs_free((*outline)->directives.at);
        tecs_free((*outline)->definitions.at);
        tecs_arena_free(&(*outline)->memory);
        tecs_free(*outline);
    }
    tecs_free(outlines->files.at);
    tecs_index_free(&outlines->by_path);
}
