// Reads attributes as numbers, booleans, colours and choices.
#include "os/os.h"
#include "tiled/model/read/reader.h"

#include <inttypes.h>
#include <math.h>

// Up to 15 digits and their power of ten are both exact in a double, so their quotient is rounded as strtod does it.
static bool parse_plain_number(const char *text, char **end, double *number)
{
    const char *at = text + strspn(text, " "), *point = NULL;
    bool negative = *at == '-';
    int64_t digits = 0, scale = 1;
    int count = 0;
    for (at += negative; count <= 15 && ((*at >= '0' && *at <= '9') || (*at == '.' && !point)); at++) {
        if (*at == '.') {
            point = at;
            continue;
        }
        digits = digits * 10 + (*at - '0');
        scale *= point ? 10 : 1;
        count++;
    }
    *end = (char *)at;
    *number = (negative ? -(double)digits : (double)digits) / (double)scale;
    return count && count <= 15 && (!*at || *at == ',' || *at == ' ');
}

double tecs_parse_number(const char *text, char **end)
{
    double number;
    if (parse_plain_number(text, end, &number))
        return number;
    number = tecs_os_strtod(text, end);
    return isnan(number) ? NAN : number; // "nan(...)" chooses its bits, which LuaJIT would take for a pointer
}

static const tecs_node *given(const tecs_node *node, const char *name)
{
    const tecs_node *attribute = tecs_node_child(node, name);
    return attribute && *attribute->text ? attribute : NULL;
}

const char *tecs_read_text(tecs_reader *reader, const tecs_node *node, const char *name)
{
    return tecs_keep_text(reader, node, tecs_node_text(node, name, ""));
}

double tecs_read_number(tecs_reader *reader, const tecs_node *node, const char *name, double otherwise)
{
    const tecs_node *attribute = given(node, name);
    if (!attribute)
        return otherwise;
    char *end;
    double number = tecs_parse_number(attribute->text, &end);
    if (end > attribute->text && !end[strspn(end, " \t\r\n")])
        return number;
    tecs_refuse(reader, attribute, "%s is \"%s\", which is not a number%s", name, attribute->text,
                *end == ',' ? "; write it with a decimal point" : "");
    return otherwise;
}

double tecs_read_length(tecs_reader *reader, const tecs_node *node, const char *name, double otherwise)
{
    double number = tecs_read_number(reader, node, name, otherwise);
    if (fabs(number) <= TECS_MAX_PIXELS)
        return number;
    tecs_refuse(reader, tecs_node_child(node, name), "%s is %s, but must lie within %d of zero", name,
                tecs_node_text(node, name, ""), TECS_MAX_PIXELS);
    return otherwise;
}

int64_t tecs_read_int(tecs_reader *reader, const tecs_node *node, const char *name, int64_t otherwise, int64_t least,
                      int64_t most)
{
    double number = tecs_read_number(reader, node, name, (double)otherwise);
    if (number >= (double)least && number <= (double)most && number == floor(number))
        return (int64_t)number;
    const tecs_node *attribute = given(node, name);
    if (attribute)
        tecs_refuse(reader, attribute, "%s is %s, but must be a whole number from %" PRId64 " to %" PRId64, name,
                    attribute->text, least, most);
    else
        tecs_refuse(reader, node, "%s is missing", name);
    return least;
}

bool tecs_read_bool(tecs_reader *reader, const tecs_node *node, const char *name, bool otherwise)
{
    static const char *const spellings[] = {"0", "1", "false", "true", "False", "True", NULL};
    const tecs_node *attribute = given(node, name);
    if (!attribute)
        return otherwise;
    int spelling = tecs_read_choice(node, name, spellings);
    if (spelling < 0)
        tecs_refuse(reader, attribute, "%s is \"%s\", which is neither true nor false", name, attribute->text);
    return spelling < 0 ? otherwise : spelling % 2;
}

uint32_t tecs_read_color(tecs_reader *reader, const tecs_node *node, const char *name, uint32_t otherwise)
{
    const tecs_node *attribute = given(node, name);
    if (!attribute)
        return otherwise;
    const char *digits = attribute->text + (attribute->text[0] == '#');
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (!digits[count] && (count == 6 || count == 8))
        return (uint32_t)strtoul(digits, NULL, 16) | (count == 6 ? 0xff000000 : 0);
    tecs_refuse(reader, attribute, "%s is \"%s\", but a colour is #RRGGBB or #AARRGGBB", name, attribute->text);
    return otherwise;
}

int tecs_read_choice(const tecs_node *node, const char *name, const char *const *choices)
{
    const char *text = tecs_node_text(node, name, "");
    for (int i = 0; choices[i]; i++)
        if (strcmp(text, choices[i]) == 0)
            return i;
    return -1;
}

const char *tecs_class_of(const tecs_node *node, const char *otherwise)
{
    const tecs_node *attribute = given(node, "class");
    attribute = attribute ? attribute : given(node, "type");
    return attribute ? attribute->text : otherwise;
}
