// Reading JSON into a value, by the description of its type. Nothing is rounded, wrapped or cut to make it fit.
#include "devtools/inspect/entities.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

// The path of a field, for errors, as in "Polygon2D.points[2].x".
typedef struct field_path {
    char text[256];
} field_path;

static bool read_struct(tecs_ask *ask, const tecs_type *type, const tecs_json *given, uint8_t *value, const char *path);

static bool read_integer(const tecs_field *field, const tecs_json *given, uint8_t *element)
{
    bool is_signed = field->kind == TECS_FIELD_INT, is_negative;
    uint64_t most = UINT64_MAX >> (64 - 8 * field->size + is_signed), least = is_signed ? most + 1 : 0, magnitude;
    if (!tecs_json_whole(given, &magnitude, &is_negative) || magnitude > (is_negative ? least : most))
        return tecs_fail("must be a whole number from %s%" PRIu64 " to %" PRIu64, is_signed ? "-" : "", least, most);
    uint64_t bits = is_negative ? -magnitude : magnitude;
    memcpy(element, &bits, field->size);
    return true;
}

static bool read_float(const tecs_field *field, const tecs_json *given, uint8_t *element)
{
    double number, most = field->size == sizeof(float) ? FLT_MAX * (1 + 0x1p-25) : DBL_MAX; // or it rounds to infinity
    if (!tecs_json_real(given, &number) || (given->kind == TECS_JSON_NUMBER && fabs(number) > most))
        return tecs_fail("must be a number that a %s holds", field->size == sizeof(float) ? "float" : "double");
    if (field->size == sizeof(float))
        *(float *)element = (float)number;
    else
        *(double *)element = number;
    return true;
}

// A field may keep the id of a dead entity that it has, so that a value which was read can be written back.
static bool read_entity(const tecs_world *world, const tecs_json *given, tecs_entity *entity)
{
    uint64_t id = 0;
    bool is_negative = false;
    if (given->kind != TECS_JSON_NULL && (!tecs_json_whole(given, &id, &is_negative) || is_negative))
        return tecs_fail("must be an entity's id, or null");
    if (id && id != *entity && !tecs_alive(world, id))
        return tecs_fail("entity %" PRIu64 " is not alive", id);
    *entity = id;
    return true;
}

static bool read_leaf(tecs_ask *ask, const tecs_field *field, const tecs_json *given, uint8_t *element)
{
    switch (field->kind) {
    case TECS_FIELD_BOOL:
        *element = given->number != 0;
        return given->kind == TECS_JSON_BOOL || tecs_fail("must be true or false");
    case TECS_FIELD_INT:
    case TECS_FIELD_UINT:
        return read_integer(field, given, element);
    case TECS_FIELD_FLOAT:
        return read_float(field, given, element);
    case TECS_FIELD_ENTITY:
        return read_entity(ask->world, given, (tecs_entity *)element);
    case TECS_FIELD_STRING:
        *(tecs_string *)element = given->text;
        return given->kind == TECS_JSON_TEXT || given->kind == TECS_JSON_NULL || tecs_fail("must be a text, or null");
    case TECS_FIELD_HANDLE:
        return tecs_read_handle(ask, field->nested, given, (uint32_t *)element);
    default:
        return given->kind == TECS_JSON_NULL || tecs_fail("cannot be set, since its type is not described");
    }
}

static bool read_element(tecs_ask *ask, const tecs_field *field, const tecs_json *given, uint8_t *element,
                         const char *path)
{
    if (field->kind == TECS_FIELD_STRUCT)
        return read_struct(ask, field->nested, given, element, path);
    return read_leaf(ask, field, given, element) || tecs_wrap_error("%s", path);
}

bool tecs_read_index(const char *key, uint32_t count, uint32_t *index)
{
    uint64_t number;
    bool is_negative;
    if (!tecs_json_whole(&(tecs_json){.kind = TECS_JSON_TEXT, .text = key}, &number, &is_negative) || is_negative ||
        number >= count)
        return tecs_fail("has %u elements, counted from 0, and none called %.100s", count, key);
    *index = (uint32_t)number;
    return true;
}

static bool read_array(tecs_ask *ask, const tecs_field *field, const tecs_json *given, uint8_t *array, const char *path)
{
    if (given->kind != TECS_JSON_OBJECT && (given->kind != TECS_JSON_LIST || given->count != field->count))
        return tecs_fail("%s: must be a list of %u elements, or an object with some of them by index", path,
                         field->count);
    uint32_t index = 0;
    JSON_EACH (item, given) {
        if (item->key && !tecs_read_index(item->key, field->count, &index))
            return tecs_wrap_error("%s", path);
        field_path inner;
        snprintf(inner.text, sizeof inner.text, "%.200s[%u]", path, index);
        if (!read_element(ask, field, item, array + (size_t)index++ * field->size, inner.text))
            return false;
    }
    return true;
}

static bool fail_unknown_field(const tecs_type *type, const char *path, const char *name)
{
    char known[512] = "";
    for (const tecs_field *field = type->fields; field->name; field++)
        snprintf(known + strlen(known), sizeof known - strlen(known), "%s%s", *known ? ", " : "", field->name);
    return tecs_fail("%s has no field `%.100s`; it has %s", path, name, *known ? known : "none");
}

static bool read_struct(tecs_ask *ask, const tecs_type *type, const tecs_json *given, uint8_t *value, const char *path)
{
    if (given->kind != TECS_JSON_OBJECT)
        return tecs_fail("%s: must be an object of fields", path);
    JSON_EACH (member, given) {
        const tecs_field *field = type->fields;
        while (field->name && strcmp(field->name, member->key) != 0)
            field++;
        if (!field->name)
            return fail_unknown_field(type, path, member->key);
        field_path inner;
        snprintf(inner.text, sizeof inner.text, "%.150s.%.100s", path, field->name);
        bool is_array = field->count && field->kind != TECS_FIELD_OPAQUE;
        if (!(is_array ? read_array : read_element)(ask, field, member, value + field->offset, inner.text))
            return false;
    }
    return true;
}

bool tecs_read_value(tecs_ask *ask, const tecs_type *type, const tecs_json *given, void *value)
{
    if (!tecs_is_host_table(type) || given->kind != TECS_JSON_OBJECT)
        return read_struct(ask, type, given, value, type->name);
    const tecs_json *target = type->flags & TECS_TYPE_RELATIONSHIP ? tecs_json_member(given, "target") : NULL;
    if (target && !read_entity(ask->world, target, value))
        return tecs_wrap_error("%s.target", type->name);
    tecs_ask_host(ask, (tecs_host_question){TECS_TOPIC_PLAN_TABLE, .type = type, .value = value, .given = given});
    return true;
}

// The world keeps a text only while a component or a resource of its own points to it, so these stay as they are.
bool tecs_inspector_read_struct(tecs_app *app, const tecs_type *type, const tecs_json *given, void *copy)
{
    const tecs_inspector *inspector = tecs_inspector_of(app);
    tecs_ask *ask = &inspector->asks.at[inspector->next_ask]->ask;
    const uint8_t *before = tecs_arena_copy(ask->arena, copy, type->size);
    if (!before || !read_struct(ask, type, given, copy, type->name))
        return false;
    EACH_ELEMENT (leaf, element, tecs_schema_of(type), TECS_FIELD_STRING) {
        tecs_string *text = (tecs_string *)((uint8_t *)copy + element), old = *(const tecs_string *)(before + element);
        if (!tecs_texts_equal(*text, old))
            return tecs_fail("%s.%s: can be set only in an entity's component", type->name, leaf->path);
        *text = old;
    }
    return true;
}
