// Prints trees of JSON, compactly or laid out.
#include "cli/inspector/json_print.h"

#include <string.h>

enum {
    LINE_WIDTH = 100,
    INDENT = 2,
};

void tecs_json_put_tree(tecs_json_writer *out, const char *key, const tecs_json *value)
{
    bool is_object = value->kind == TECS_JSON_OBJECT;
    if (value->kind == TECS_JSON_NULL) {
        tecs_json_put_null(out, key);
    } else if (value->kind == TECS_JSON_BOOL) {
        tecs_json_put_bool(out, key, value->number != 0);
    } else if (value->kind == TECS_JSON_NUMBER) {
        tecs_json_put_raw(out, key, value->text);
    } else if (value->kind == TECS_JSON_TEXT) {
        tecs_json_put_text(out, key, value->text);
    } else {
        (is_object ? tecs_json_begin_object : tecs_json_begin_list)(out, key);
        JSON_EACH (item, value)
            tecs_json_put_tree(out, item->key, item);
        (is_object ? tecs_json_end_object : tecs_json_end_list)(out);
    }
}

static bool print_value(FILE *out, const tecs_json *value, int indent);

static bool print_items(FILE *out, const tecs_json *parent, int indent)
{
    bool is_object = parent->kind == TECS_JSON_OBJECT, printed = true;
    fputs(is_object ? "{\n" : "[\n", out);
    JSON_EACH (item, parent) {
        fprintf(out, "%*s", indent + INDENT, "");
        if (is_object)
            printed = printed && print_value(out, &(tecs_json){TECS_JSON_TEXT, .text = item->key}, 0) &&
                      fputs(": ", out) >= 0;
        printed = printed && print_value(out, item, indent + INDENT);
        fputs(item->next ? ",\n" : "\n", out);
    }
    fprintf(out, "%*s%c", indent, "", is_object ? '}' : ']');
    return printed;
}

static bool print_value(FILE *out, const tecs_json *value, int indent)
{
    tecs_json_writer line = {0};
    tecs_json_put_tree(&line, NULL, value);
    const char *text = tecs_json_finish(&line);
    bool fits = text && (!value->first || indent + strlen(text) <= LINE_WIDTH);
    bool printed = text && (fits ? fputs(text, out) >= 0 : print_items(out, value, indent));
    tecs_json_writer_free(&line);
    return printed;
}

bool tecs_json_print_tree(FILE *out, const tecs_json *value)
{
    return print_value(out, value, 0) && fputc('\n', out) != EOF;
}
