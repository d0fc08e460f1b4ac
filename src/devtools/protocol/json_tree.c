// Building the tree from yajl's callbacks, and reading it.
#include "devtools/protocol/json_tree.h"

#include "devtools/protocol/decimal.h"
#include "files/json.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct tree_builder {
    tecs_arena *arena;
    const unsigned char *source;
    size_t size;
    tecs_json *root;
    struct {
        tecs_json *node, *last;
    } open[TECS_MAX_JSON_DEPTH];
    int depth;
    const char *key; // of the next value
} tree_builder;

static const char *copy_text(tree_builder *builder, const void *text, size_t length)
{
    if (memchr(text, 0, length)) {
        tecs_fail("a text may not hold the character U+0000");
        return NULL;
    }
    char *copy = tecs_arena_alloc(builder->arena, length + 1, 1);
    if (copy) {
        memcpy(copy, text, length);
        copy[length] = 0;
    }
    return copy;
}

static tecs_json *add_node(tree_builder *builder, tecs_json value)
{
    value.key = builder->key;
    builder->key = NULL;
    tecs_json *node = tecs_arena_copy(builder->arena, &value, sizeof value);
    if (!node || !builder->depth)
        return builder->root = node;
    tecs_json *parent = builder->open[builder->depth - 1].node, **last = &builder->open[builder->depth - 1].last;
    *(*last ? &(*last)->next : &parent->first) = node;
    parent->count++;
    return *last = node;
}

static int on_null(void *builder)
{
    return add_node(builder, (tecs_json){.kind = TECS_JSON_NULL}) != NULL;
}

static int on_bool(void *builder, int truth)
{
    return add_node(builder, (tecs_json){.kind = TECS_JSON_BOOL, .number = truth != 0}) != NULL;
}

static int on_number(void *builder, const char *digits, size_t length)
{
    const char *text = copy_text(builder, digits, length);
    return text &&
           add_node(builder, (tecs_json){.kind = TECS_JSON_NUMBER, .text = text, .number = tecs_decimal_read(text)});
}

static int on_text(void *builder, const unsigned char *bytes, size_t length)
{
    const char *text = copy_text(builder, bytes, length);
    return text && add_node(builder, (tecs_json){.kind = TECS_JSON_TEXT, .text = text});
}

static int on_key(void *user, const unsigned char *bytes, size_t length)
{
    tree_builder *builder = user;
    builder->key = copy_text(builder, bytes, length);
    return builder->key != NULL;
}

static bool open_node(tree_builder *builder, tecs_json_kind kind)
{
    if (builder->depth == TECS_MAX_JSON_DEPTH)
        return tecs_fail("lists and objects may be nested at most %d deep", TECS_MAX_JSON_DEPTH);
    tecs_json *node = add_node(builder, (tecs_json){.kind = kind});
    builder->open[builder->depth].node = node;
    builder->open[builder->depth++].last = NULL;
    return node;
}

static int on_object(void *builder)
{
    return open_node(builder, TECS_JSON_OBJECT);
}

static int on_list(void *builder)
{
    return open_node(builder, TECS_JSON_LIST);
}

static int on_end(void *user)
{
    ((tree_builder *)user)->depth--;
    return true;
}

static bool parse(yajl_handle json, void *user)
{
    const tree_builder *builder = user;
    yajl_status status = yajl_parse(json, builder->source, builder->size);
    if (status == yajl_status_ok)
        status = yajl_complete_parse(json);
    if (status != yajl_status_error)
        return status == yajl_status_ok; // a callback that cancels has set the error
    const char *cause = (const char *)yajl_get_error(json, false, NULL, 0);
    return tecs_fail("this is not valid JSON: %.*s", (int)strcspn(cause, "\n"), cause);
}

const tecs_json *tecs_json_parse(tecs_arena *arena, const char *text, size_t size)
{
    static const yajl_callbacks callbacks = {.yajl_null = on_null,
                                             .yajl_boolean = on_bool,
                                             .yajl_number = on_number,
                                             .yajl_string = on_text,
                                             .yajl_start_map = on_object,
                                             .yajl_map_key = on_key,
                                             .yajl_end_map = on_end,
                                             .yajl_start_array = on_list,
                                             .yajl_end_array = on_end};
    tree_builder builder = {.arena = arena, .source = (const unsigned char *)text, .size = size};
    return tecs_json_run(NULL, &callbacks, parse, &builder) ? builder.root : NULL;
}

// ---- Reading ----

const tecs_json *tecs_json_member(const tecs_json *object, const char *key)
{
    JSON_EACH (member, object)
        if (member->key && !strcmp(member->key, key))
            return member;
    return NULL;
}

const tecs_json *tecs_json_given(const tecs_json *object, const char *key)
{
    const tecs_json *member = tecs_json_member(object, key);
    return member && member->kind != TECS_JSON_NULL ? member : NULL;
}

const char *tecs_json_text_at(const tecs_json *object, const char *key)
{
    const tecs_json *member = tecs_json_member(object, key);
    return member && member->kind == TECS_JSON_TEXT ? member->text : NULL;
}

double tecs_json_number_at(const tecs_json *object, const char *key, double otherwise)
{
    const tecs_json *member = tecs_json_member(object, key);
    return member && member->kind == TECS_JSON_NUMBER ? member->number : otherwise;
}

bool tecs_json_bool_at(const tecs_json *object, const char *key, bool otherwise)
{
    const tecs_json *member = tecs_json_member(object, key);
    return member && member->kind == TECS_JSON_BOOL ? member->number != 0 : otherwise;
}

uint64_t tecs_json_entity_at(const tecs_json *object, const char *key)
{
    uint64_t id;
    bool is_negative;
    return tecs_json_whole(tecs_json_member(object, key), &id, &is_negative) && !is_negative ? id : 0;
}

bool tecs_json_whole(const tecs_json *value, uint64_t *magnitude, bool *is_negative)
{
    if (!value || !value->text)
        return false;
    const char *digits = value->text + (*value->text == '-');
    if (*digits && !digits[strspn(digits, "0123456789")]) {
        errno = 0;
        *magnitude = strtoull(digits, NULL, 10);
        if (errno)
            return false;
    } else if (value->kind == TECS_JSON_NUMBER && fabs(value->number) < 0x1p53 &&
               value->number == floor(value->number)) {
        *magnitude = (uint64_t)fabs(value->number); // as in 1e3 or 2.0
    } else {
        return false;
    }
    *is_negative = *magnitude && *value->text == '-';
    return true;
}

bool tecs_json_real(const tecs_json *value, double *number)
{
    if (!value || !value->text)
        return false;
    *number = tecs_decimal_read(value->text);
    return value->kind == TECS_JSON_NUMBER || !strcmp(value->text, "NaN") || !strcmp(value->text, "Infinity") ||
           !strcmp(value->text, "-Infinity");
}
