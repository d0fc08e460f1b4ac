// Builds a request's JSON from words.
#include "cli/inspector/words.h"

#include "cli/disk.h"
#include "cli/inspector/json_print.h"

#include <ctype.h>
#include <string.h>

typedef struct request_builder {
    const tecs_request_info *request;
    tecs_json object;
    tecs_arena arena;
} request_builder;

static char *copy_part(tecs_arena *arena, const char *text, size_t length)
{
    char *copy = tecs_arena_text(arena, text);
    if (copy)
        copy[length] = 0;
    return copy;
}

static tecs_json *append(request_builder *builder, tecs_json *parent, const char *key, tecs_json value)
{
    value.key = key;
    tecs_json **end = &parent->first;
    while (*end)
        end = &(*end)->next;
    return *end = tecs_arena_copy(&builder->arena, &value, sizeof value);
}

// ---- Values ----

static bool is_json_container(const char *word)
{
    return *word == '{' || *word == '[';
}

// A word that is not JSON is a text, unless it begins as an object or a list does.
static bool read_json_or_text(request_builder *builder, const char *word, tecs_json *value)
{
    const tecs_json *parsed = tecs_json_parse(&builder->arena, word, strlen(word));
    *value = parsed ? *parsed : (tecs_json){TECS_JSON_TEXT, .text = word};
    return parsed || !is_json_container(word) || tecs_wrap_error("%.100s", word);
}

static bool read_list(request_builder *builder, const char *word, tecs_json *list)
{
    *list = (tecs_json){.kind = TECS_JSON_LIST};
    for (size_t length; *word; word += length + (word[length] == ',')) {
        length = strcspn(word, ",");
        const char *item = copy_part(&builder->arena, word, length);
        if (!item || !append(builder, list, NULL, (tecs_json){TECS_JSON_TEXT, .text = item}))
            return false;
    }
    return true;
}

// The game may run in another folder than this command does.
static bool read_path(request_builder *builder, const char *word, tecs_json *value)
{
    tecs_path full;
    return tecs_absolute_path(&full, word) && (value->text = tecs_arena_text(&builder->arena, full.text));
}

static bool add_argument(request_builder *builder, const tecs_argument_info *argument, const char *word)
{
    tecs_json value = {TECS_JSON_TEXT, .text = word};
    bool read = true;
    if (argument->kind == TECS_ARGUMENT_TEXTS && !is_json_container(word))
        read = read_list(builder, word, &value);
    else if (argument->kind == TECS_ARGUMENT_BOOL && (!strcmp(word, "on") || !strcmp(word, "off")))
        value = (tecs_json){TECS_JSON_BOOL, .number = !strcmp(word, "on")};
    else if (!strcmp(argument->name, "path"))
        read = read_path(builder, word, &value);
    else if (argument->kind != TECS_ARGUMENT_TEXT)
        read = read_json_or_text(builder, word, &value);
    return read && append(builder, &builder->object, argument->name, value);
}

// `path` is names with dots between them.
static bool add_at_path(request_builder *builder, tecs_json *parent, const char *path, const char *word)
{
    size_t length = strcspn(path, ".");
    const char *key = copy_part(&builder->arena, path, length);
    if (!key)
        return false;
    tecs_json *member = (tecs_json *)tecs_json_member(parent, key), value;
    if (member && (!path[length] || member->kind != TECS_JSON_OBJECT))
        return tecs_fail("`%s` is given twice", key);
    if (!path[length])
        return read_json_or_text(builder, word, &value) && append(builder, parent, key, value);
    return (member || (member = append(builder, parent, key, (tecs_json){.kind = TECS_JSON_OBJECT}))) &&
           add_at_path(builder, member, path + length + 1, word);
}

// ---- Words ----

static const tecs_argument_info *argument_named(const tecs_request_info *request, const char *name, size_t length)
{
    for (const tecs_argument_info *argument = request->arguments; argument->name; argument++)
        if (strlen(argument->name) == length && !strncmp(argument->name, name, length))
            return argument;
    return NULL;
}

static const tecs_argument_info *first_object(const tecs_request_info *request)
{
    const tecs_argument_info *argument = request->arguments;
    while (argument->name && argument->kind != TECS_ARGUMENT_OBJECT)
        argument++;
    return argument->name ? argument : NULL;
}

static bool add_named(request_builder *builder, const char *name, const char *word)
{
    size_t length = strcspn(name, ".");
    const tecs_argument_info *argument = argument_named(builder->request, name, length);
    const tecs_argument_info *object = first_object(builder->request);
    if (argument && !name[length])
        return add_argument(builder, argument, word);
    char path[1024];
    bool is_implied = !argument && object;
    if (snprintf(path, sizeof path, "%s%s%s", is_implied ? object->name : "", is_implied ? "." : "", name) >=
        (int)sizeof path)
        return tecs_fail("%.60s...: the name is too long", name);
    return add_at_path(builder, &builder->object, path, word);
}

static bool add_unnamed(request_builder *builder, const char *word)
{
    const tecs_argument_info *flag = argument_named(builder->request, word, strlen(word));
    if (flag && flag->kind == TECS_ARGUMENT_BOOL)
        return add_argument(builder, flag, "true");
    for (const tecs_argument_info *argument = builder->request->arguments; argument->name; argument++)
        if (!tecs_json_member(&builder->object, argument->name))
            return add_argument(builder, argument, word);
    return tecs_fail("%s: unexpected argument \"%s\"", builder->request->name, word);
}

static bool add_word(request_builder *builder, const char *word)
{
    const char *equals = isalpha((unsigned char)*word) || *word == '_' ? strchr(word, '=') : NULL;
    if (!equals)
        return add_unnamed(builder, word);
    const char *name = copy_part(&builder->arena, word, equals - word);
    return name && add_named(builder, name, equals + 1);
}

bool tecs_request_from_words(tecs_json_writer *out, const tecs_request_info *request, char *const *words, int count)
{
    request_builder builder = {.request = request, .object.kind = TECS_JSON_OBJECT};
    bool built = append(&builder, &builder.object, "request", (tecs_json){TECS_JSON_TEXT, .text = request->name});
    for (int i = 0; built && i < count; i++)
        built = add_word(&builder, words[i]);
    if (built)
        tecs_json_put_tree(out, NULL, &builder.object);
    tecs_arena_free(&builder.arena);
    return built;
}
