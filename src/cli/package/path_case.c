// Finds paths with the wrong capitals in the quoted strings of a game's code and data.
#include "cli/package/path_case.h"

#include "files/letter_case.h"
#include "os/os.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unistr.h>

typedef struct syntax {
    const char *extensions; // each followed by a space
    const char *line_comment, *comment, *comment_end;
    bool is_code; // any string may be a path, and counts from the root
    bool is_xml;  // has entities in place of escapes
} syntax;

static const syntax syntaxes[] = {
    {".c .h ", "//", "/*", "*/", .is_code = true},
    {".lua .tl ", "--", "--[[", "]]", .is_code = true},
    {".tmx .tsx .tx .xml .fnt ", NULL, "<!--", "-->", .is_xml = true},
    {.extensions = ".tmj .tsj .tj .json .world .tiled-project "},
};

// In data, other strings may look like paths too: TexturePacker names its frames after their files.
static const char path_keys[] = " source template image fileName file value ";

typedef struct search {
    tecs_root root;
    tecs_buffer *diagnostics;
    size_t count;

    const char *file, *text;
    const syntax *syntax;
} search;

static const syntax *syntax_of(const char *path)
{
    char word[32];
    int length = snprintf(word, sizeof word, "%s ", tecs_path_extension(path));
    for (size_t i = 0; length > 1 && length < (int)sizeof word && i < COUNT_OF(syntaxes); i++)
        for (const char *at = syntaxes[i].extensions; *at; at = strchr(at, ' ') + 1)
            if (!strncasecmp(at, word, (size_t)length))
                return &syntaxes[i];
    return NULL;
}

// ---- Strings ----

static const char *read_entity(const char *at, ucs4_t *character)
{
    char *end = (char *)at + 1;
    *character = '&';
    if (at[1] == '#')
        *character = (ucs4_t)strtoul(at + 2 + (at[2] == 'x'), &end, at[2] == 'x' ? 16 : 10);
    else if (tecs_starts_with(at, "&apos;"))
        *character = '\'';
    end += strspn(end, "amops");
    return end + (*end == ';');
}

static const char *read_escape(const char *at, ucs4_t *character)
{
    char digits[5] = {0};
    if (at[1] == 'u' && strspn(at + 2, "0123456789abcdefABCDEF") >= 4) {
        *character = (ucs4_t)strtoul(memcpy(digits, at + 2, 4), NULL, 16);
        return at + 6;
    }
    *character = (unsigned char)at[1];
    return at + 1 + (at[1] != 0);
}

// Returns what follows the string that opens at `at`. One that is too long for a path is read as empty.
static const char *read_string(const syntax *s, const char *at, tecs_path *out)
{
    const size_t room = sizeof out->text - 4; // a character takes up to four bytes
    size_t length = 0;
    char quote = *at++;
    while (*at && *at != quote && *at != '\n') {
        uint8_t *next = (uint8_t *)out->text + (length < room ? length : room);
        ucs4_t character;
        if (*at == (s->is_xml ? '&' : '\\')) {
            at = (s->is_xml ? read_entity : read_escape)(at, &character);
            int added = u8_uctomb(next, character, 4);
            length += added > 0 ? (size_t)added : 0;
        } else {
            *next = (uint8_t)*at++;
            length++;
        }
    }
    out->text[length < room ? length : 0] = 0;
    return at + (*at == quote);
}

// Whether the word before the string is among `words`, which have a space on either side.
static bool follows(const search *s, const char *string, const char *words)
{
    const char *end = string;
    while (end > s->text && strchr("=:(\" \t\r\n", end[-1]))
        end--;
    const char *start = end;
    while (start > s->text && isalpha((unsigned char)start[-1]))
        start--;
    char word[32];
    snprintf(word, sizeof word, " %.*s ", (int)(end - start), start);
    return strstr(words, word);
}

// ---- Paths ----

static bool check_path(search *s, const char *string, const char *path)
{
    tecs_path match;
    if (!tecs_root_near_match(&s->root, path, &match))
        return true;
    int line = 1;
    for (const char *at = s->text; at < string; at++)
        line += *at == '\n';
    s->count++;
    return tecs_text_print(s->diagnostics, "%s:%d: %s: there is only %s, whose letter case differs\n", s->file, line,
                           path, match.text);
}

static bool check_module(search *s, const char *string, tecs_path *name)
{
    char path[sizeof *name + sizeof ".lua"];
    for (char *dot = name->text; (dot = strchr(dot, '.'));)
        *dot = '/';
    snprintf(path, sizeof path, "%s.lua", name->text);
    return check_path(s, string, path);
}

// Of a path that is put together as the game runs, such as "art/enemy%d.png" or "art/" .. name, only the folder is
// known.
static bool check_code_string(search *s, const char *string, tecs_path *text)
{
    if (follows(s, string, " require "))
        return check_module(s, string, text);
    char *format = strchr(text->text, '%');
    if (format)
        *format = 0;
    char *name = text->text + (tecs_path_name(text->text) - text->text);
    if (!format && *name)
        return strlen(tecs_path_extension(name)) < 2 || check_path(s, string, text->text);
    *name = 0;
    return !*text->text || check_path(s, string, text->text);
}

static bool check_string(search *s, const char *string, tecs_path *text)
{
    if (s->syntax->is_code)
        return check_code_string(s, string, text);
    return !*tecs_path_extension(text->text) || !follows(s, string, path_keys) ||
           !tecs_path_beside(text, s->file, text->text) || check_path(s, string, text->text);
}

static const char *skip_past(const char *at, const char *end)
{
    const char *found = strstr(at, end);
    return found ? found + strlen(end) : at + strlen(at);
}

static bool check_text(search *s)
{
    const syntax *rules = s->syntax;
    bool checked = true;
    for (const char *at = s->text; checked && *at;) {
        if (rules->comment && *at == *rules->comment && tecs_starts_with(at, rules->comment)) {
            at = skip_past(at, rules->comment_end);
        } else if (rules->line_comment && tecs_starts_with(at, rules->line_comment)) {
            at = skip_past(at, "\n");
        } else if (*at == '"' || *at == '\'') {
            tecs_path text;
            const char *string = at;
            at = read_string(rules, at, &text);
            checked = check_string(s, string, &text);
        } else {
            at++;
        }
    }
    return checked;
}

static bool check_file(search *s, const char *folder, const char *file, bool as_code)
{
    s->syntax = syntax_of(file);
    if (!s->syntax || s->syntax->is_code != as_code)
        return true;
    tecs_path path;
    tecs_buffer text = {0};
    bool read = tecs_path_in(&path, folder, file) && tecs_os_read_file(path.text, &text);
    s->file = file;
    s->text = tecs_text_of(&text);
    bool checked = read && check_text(s);
    tecs_buffer_free(&text);
    return checked;
}

bool tecs_find_wrong_case(const tecs_project *project, tecs_build *build, size_t *count)
{
    search s = {.diagnostics = &build->diagnostics};
    tecs_listing sources = {0};
    bool checked = tecs_root_open(&s.root, project->build.text) && tecs_project_files(project->folder.text, &sources);
    ARRAY_EACH (file, sources.files) {
        const tecs_manifest_entry *copy = tecs_manifest_find(&build->manifest, file->path);
        checked = checked && ((copy && copy->is_left_out) || check_file(&s, project->folder.text, file->path, true));
    }
    ARRAY_EACH (entry, build->manifest.entries)
        checked = checked &&
                  (!entry->digest || entry->is_left_out || check_file(&s, project->build.text, entry->path, false));
    tecs_listing_free(&sources);
    tecs_root_close(&s.root);
    *count = s.count;
    return checked;
}
