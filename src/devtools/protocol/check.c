// Each argument must be known, given once, and of its kind. A null counts as an argument that is left out.
#include "devtools/protocol/check.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <tecs/base.h>

typedef struct name_list {
    char text[512];
} name_list;

static void add_name(name_list *list, const char *name)
{
    size_t length = strlen(list->text);
    snprintf(list->text + length, sizeof list->text - length, "%s%s", length ? ", " : "", name);
}

static bool check_text(const tecs_argument_info *argument, const tecs_json *value)
{
    if (!argument->choices)
        return value->kind == TECS_JSON_TEXT || tecs_fail("must be a text");
    name_list choices = {0};
    for (const char *const *choice = argument->choices; *choice; choice++) {
        if (value->kind == TECS_JSON_TEXT && !strcmp(value->text, *choice))
            return true;
        add_name(&choices, *choice);
    }
    return tecs_fail("must be one of %s", choices.text);
}

static bool check_number(const tecs_argument_info *argument, const tecs_json *value)
{
    bool is_whole = argument->kind == TECS_ARGUMENT_INTEGER;
    return (value->kind == TECS_JSON_NUMBER && value->number >= argument->least && value->number <= argument->most &&
            (!is_whole || value->number == floor(value->number))) ||
           tecs_fail("must be a %snumber from %.16g to %.16g", is_whole ? "whole " : "", argument->least,
                     argument->most);
}

static bool is_list_of_texts(const tecs_json *value)
{
    JSON_EACH (item, value)
        if (item->kind != TECS_JSON_TEXT)
            return false;
    return value->kind == TECS_JSON_LIST;
}

static bool check_value(const tecs_argument_info *argument, const tecs_json *value)
{
    uint64_t id;
    bool is_negative;
    switch (argument->kind) {
    case TECS_ARGUMENT_BOOL:
        return value->kind == TECS_JSON_BOOL || tecs_fail("must be true or false");
    case TECS_ARGUMENT_INTEGER:
    case TECS_ARGUMENT_NUMBER:
        return check_number(argument, value);
    case TECS_ARGUMENT_TEXT:
        return check_text(argument, value);
    case TECS_ARGUMENT_TEXTS:
        if (!is_list_of_texts(value))
            return tecs_fail("must be a list of texts");
        return value->count <= TECS_MAX_LISTED_TEXTS || tecs_fail("may list at most %d texts", TECS_MAX_LISTED_TEXTS);
    case TECS_ARGUMENT_ENTITY:
        return (tecs_json_whole(value, &id, &is_negative) && id && !is_negative) ||
               tecs_fail("must be an entity's id, such as \"12\"");
    default:
        return value->kind == TECS_JSON_OBJECT || tecs_fail("must be an object");
    }
}

static bool check_member(const tecs_request_info *request, const tecs_json *object, const tecs_json *member)
{
    if (tecs_json_member(object, member->key) != member)
        return tecs_fail("`%s` is given twice", member->key);
    if (!strcmp(member->key, "request"))
        return true;
    name_list known = {0};
    for (const tecs_argument_info *argument = request->arguments; argument->name; argument++) {
        if (!strcmp(argument->name, member->key))
            return member->kind == TECS_JSON_NULL || check_value(argument, member) ||
                   tecs_fail("`%s` %s", argument->name, tecs_error());
        add_name(&known, argument->name);
    }
    return tecs_fail("there is no argument `%.100s`; it takes %s", member->key, *known.text ? known.text : "none");
}

static bool check_arguments(const tecs_request_info *request, const tecs_json *object)
{
    JSON_EACH (member, object)
        if (!check_member(request, object, member))
            return false;
    for (const tecs_argument_info *argument = request->arguments; argument->name; argument++)
        if (argument->required && !tecs_json_given(object, argument->name))
            return tecs_fail("`%s` is needed", argument->name);
    return true;
}

static const tecs_request_info *find_request(const char *name)
{
    const tecs_request_info *request = name ? tecs_request_named(name) : NULL;
    if (request)
        return request;
    name_list known = {0};
    for (request = tecs_requests; request->name; request++)
        add_name(&known, request->name);
    if (name)
        tecs_fail("there is no request `%.100s`; there are %s", name, known.text);
    else
        tecs_fail("a request is an object whose `request` is one of %s", known.text);
    return NULL;
}

const tecs_request_info *tecs_request_parse(tecs_arena *arena, const char *text, const tecs_json **arguments)
{
    size_t size = strlen(text);
    if (size > TECS_MAX_REQUEST_SIZE) {
        tecs_fail("the request has %zu bytes, and may have at most %d", size, TECS_MAX_REQUEST_SIZE);
        return NULL;
    }
    *arguments = tecs_json_parse(arena, text, size);
    const tecs_request_info *request = *arguments ? find_request(tecs_json_text_at(*arguments, "request")) : NULL;
    return request && (check_arguments(request, *arguments) || tecs_wrap_error("%s", request->name)) ? request : NULL;
}
