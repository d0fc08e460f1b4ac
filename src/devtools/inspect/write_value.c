// Writing a value as JSON, by the description of its type.
#include "devtools/inspect/entities.h"

static void write_struct(tecs_ask *ask, const char *key, const tecs_type *type, const uint8_t *value);

static void write_integer(tecs_json_writer *out, const char *key, const tecs_field *field, const uint8_t *element)
{
    uint64_t bits = 0, sign = (uint64_t)1 << (8 * field->size - 1);
    memcpy(&bits, element, field->size); // the engine runs only where the lowest byte comes first
    if (field->kind == TECS_FIELD_INT)
        tecs_json_put_int(out, key, (int64_t)((bits ^ sign) - sign));
    else
        tecs_json_put_uint(out, key, bits);
}

static void write_element(tecs_ask *ask, const char *key, const tecs_field *field, const uint8_t *element)
{
    switch (field->kind) {
    case TECS_FIELD_BOOL:
        tecs_json_put_bool(ask->out, key, *element);
        break;
    case TECS_FIELD_INT:
    case TECS_FIELD_UINT:
        write_integer(ask->out, key, field, element);
        break;
    case TECS_FIELD_FLOAT:
        if (field->size == sizeof(float))
            tecs_json_put_float(ask->out, key, *(const float *)element);
        else
            tecs_json_put_number(ask->out, key, *(const double *)element);
        break;
    case TECS_FIELD_ENTITY:
        tecs_json_put_entity(ask->out, key, *(const tecs_entity *)element);
        break;
    case TECS_FIELD_STRING:
        tecs_json_put_text(ask->out, key, *(const tecs_string *)element);
        break;
    case TECS_FIELD_HANDLE:
        tecs_write_handle(ask, key, field->nested, *(const uint32_t *)element);
        break;
    case TECS_FIELD_STRUCT:
        write_struct(ask, key, field->nested, element);
        break;
    default:
        tecs_json_put_null(ask->out, key);
    }
}

static void write_struct(tecs_ask *ask, const char *key, const tecs_type *type, const uint8_t *value)
{
    tecs_json_begin_object(ask->out, key);
    for (const tecs_field *field = type->fields; field->name; field++) {
        if (!field->count || field->kind == TECS_FIELD_OPAQUE) {
            write_element(ask, field->name, field, value + field->offset);
            continue;
        }
        tecs_json_begin_list(ask->out, field->name);
        for (size_t i = 0; i < field->count && !ask->out->failure; i++)
            write_element(ask, NULL, field, value + field->offset + i * field->size);
        tecs_json_end_list(ask->out);
    }
    tecs_json_end_object(ask->out);
}

void tecs_write_value(tecs_ask *ask, const char *key, const tecs_type *type, const void *value)
{
    tecs_host_question question = {.topic = TECS_TOPIC_TABLE, .type = type, .value = (void *)value};
    if (tecs_is_host_table(type))
        tecs_json_put_raw(ask->out, key, tecs_ask_host(ask, question));
    else
        write_struct(ask, key, type, value);
}

void tecs_inspector_write_struct(tecs_app *app, const char *key, const tecs_type *type, const void *value)
{
    tecs_ask ask = {.world = tecs_app_world(app), .out = &tecs_inspector_of(app)->host_out};
    write_struct(&ask, key, type, value);
}
