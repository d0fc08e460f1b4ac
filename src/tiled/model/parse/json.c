// Parses a JSON file into a document with yajl.
#include "files/json.h"
#include "tiled/model/parse/document.h"
#include "tiled/model/parse/encoding.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct json_parser {
    yajl_handle yajl;
    tecs_document *document;
    tecs_feed *feed;
    tecs_node *open[TECS_MAX_DEPTH + 1];
    int depth;
    const char *key; // of the next value
    uint32_t tokens;

    const char *given, *given_end; // to yajl, in the call that is under way
    const char *counted;           // how far `line` accounts for that
    uint32_t line;

    // Within an array of cells that yajl has only seen the start of.
    bool bypassing;
    tecs_text_decoder decoder;
} json_parser;

// ---- Values ----

static uint32_t line_at(json_parser *parser, const char *place)
{
    if (place > parser->counted) {
        parser->line += tecs_count_lines(parser->counted, place);
        parser->counted = place;
    }
    return parser->line;
}

static uint32_t current_line(json_parser *parser)
{
    size_t offset = yajl_get_bytes_consumed(parser->yajl);
    return offset <= (size_t)(parser->given_end - parser->given) ? line_at(parser, parser->given + offset)
                                                                 : parser->line;
}

static tecs_node *add_node(json_parser *parser, tecs_node_kind kind, const void *text, size_t length)
{
    tecs_document *document = parser->document;
    tecs_node *node =
        tecs_node_add(document, parser->open[parser->depth], parser->key, tecs_document_copy(document, text, length));
    if (node) {
        node->kind = kind;
        node->line = current_line(parser);
    }
    parser->key = "";
    parser->tokens++;
    return node;
}

// A property may be called "data" too.
static bool cells_come_next(const json_parser *parser)
{
    if (parser->depth < 2 || strcmp(parser->key, "data") != 0)
        return false;
    const tecs_node *list = parser->open[parser->depth - 1];
    return list->kind == TECS_NODE_ARRAY && (tecs_node_is(list, "layers") || tecs_node_is(list, "chunks"));
}

static int on_key(void *user, const unsigned char *text, size_t length)
{
    json_parser *parser = user;
    parser->key = tecs_document_copy(parser->document, text, length);
    return parser->key != NULL;
}

static int on_null(void *user)
{
    json_parser *parser = user;
    parser->key = "";
    return true;
}

static int on_bool(void *user, int value)
{
    const char *text = value ? "true" : "false";
    return add_node(user, TECS_NODE_BOOL, text, strlen(text)) != NULL;
}

static int on_number(void *user, const char *text, size_t length)
{
    json_parser *parser = user;
    tecs_payload *cells = parser->open[parser->depth]->payload;
    parser->tokens++;
    return cells ? tecs_decode_gid(text, length, &cells->bytes)
                 : add_node(parser, TECS_NODE_NUMBER, text, length) != NULL;
}

static int on_string(void *user, const unsigned char *text, size_t length)
{
    json_parser *parser = user;
    if (parser->open[parser->depth]->payload)
        return on_number(user, (const char *)text, length);
    if (!cells_come_next(parser))
        return add_node(parser, TECS_NODE_TEXT, text, length) != NULL;
    tecs_node *node = add_node(parser, TECS_NODE_TEXT, "", 0);
    return node && tecs_document_add_payload(parser->document, node) &&
           tecs_decode_all(tecs_decode_base64, &(tecs_text_decoder){0}, (const char *)text, length,
                           &node->payload->bytes);
}

static bool open_node(json_parser *parser, tecs_node_kind kind)
{
    if (parser->depth == TECS_MAX_DEPTH)
        return tecs_fail("values are nested more than %d deep", TECS_MAX_DEPTH);
    bool cells = kind == TECS_NODE_ARRAY && cells_come_next(parser);
    tecs_node *node = add_node(parser, kind, "", 0);
    parser->open[++parser->depth] = node;
    parser->bypassing = cells && parser->given + yajl_get_bytes_consumed(parser->yajl) == parser->given_end;
    return node && (!cells || tecs_document_add_payload(parser->document, node));
}

static int on_object(void *user)
{
    return open_node(user, TECS_NODE_ELEMENT);
}

static int on_array(void *user)
{
    return open_node(user, TECS_NODE_ARRAY);
}

static int on_end(void *user)
{
    json_parser *parser = user;
    parser->depth--;
    return true;
}

// ---- Feeding ----

static bool check_status(json_parser *parser, yajl_status status)
{
    if (status == yajl_status_ok)
        return true;
    const char *path = parser->document->path;
    if (status == yajl_status_client_canceled)
        return tecs_wrap_error("%s:%u", path, current_line(parser));
    unsigned char *message = yajl_get_error(parser->yajl, false, NULL, 0);
    const char *cause = message ? (const char *)message : "";
    tecs_fail("%s:%u: invalid JSON: %.*s", path, current_line(parser), (int)strcspn(cause, "\n"), cause);
    yajl_free_error(parser->yajl, message);
    return false;
}

static bool give_to_yajl(json_parser *parser, const char *text, const char *end)
{
    parser->given = parser->counted = text;
    parser->given_end = end;
    if (!check_status(parser, yajl_parse(parser->yajl, (const unsigned char *)text, (size_t)(end - text))))
        return false;
    line_at(parser, end);
    parser->given = parser->counted = parser->given_end = "";
    return true;
}

// Sends an array's gids to the CSV decoder, which is much quicker than yajl. At the last gid, or at one that is not
// plain digits, yajl takes over and sees that as the array's first value.
static bool bypass(json_parser *parser, const char **text, const char *end)
{
    const char *start = *text;
    tecs_buffer *gids = &parser->open[parser->depth]->payload->bytes;
    bool decoded = tecs_decode_csv(&parser->decoder, text, tecs_find_byte(start, end, ']'), gids);
    parser->line += tecs_count_lines(start, *text);
    parser->tokens++;
    if (!decoded)
        return tecs_wrap_error("%s:%u", parser->document->path, parser->line);
    if (*text == end)
        return true;
    char digits[16];
    int length = parser->decoder.pending ? snprintf(digits, sizeof digits, "%" PRIu64, parser->decoder.value) : 0;
    parser->decoder = (tecs_text_decoder){0};
    parser->bypassing = false;
    return give_to_yajl(parser, digits, digits + length);
}

static bool parse_buffer(json_parser *parser)
{
    const char *text = (const char *)parser->feed->buffer.data, *end = text + parser->feed->buffer.size;
    uint32_t tokens_before = parser->tokens;
    for (bool stuck = false; text < end;) {
        if (parser->bypassing && !bypass(parser, &text, end))
            return false;
        const char *bracket = stuck ? end : tecs_find_byte(text, end, '['), *stop_at = bracket + (bracket < end);
        uint32_t tokens = parser->tokens;
        if (text < end && !give_to_yajl(parser, text, stop_at))
            return false;
        stuck = parser->tokens == tokens; // as within a long string
        text = stop_at;
    }
    parser->feed->advanced = parser->tokens != tokens_before;
    return !tecs_feed_is_last(parser->feed) || check_status(parser, yajl_complete_parse(parser->yajl));
}

static bool parse(yajl_handle yajl, void *user)
{
    json_parser *parser = user;
    parser->yajl = yajl;
    bool parsed = parse_buffer(parser);
    while (parsed && !tecs_feed_is_last(parser->feed))
        parsed = tecs_feed_next(parser->feed) && parse_buffer(parser);
    return parsed;
}

bool tecs_parse_json(tecs_document *document, tecs_feed *feed)
{
    static const yajl_callbacks callbacks = {
        .yajl_null = on_null,
        .yajl_boolean = on_bool,
        .yajl_number = on_number,
        .yajl_string = on_string,
        .yajl_start_map = on_object,
        .yajl_map_key = on_key,
        .yajl_end_map = on_end,
        .yajl_start_array = on_array,
        .yajl_end_array = on_end,
    };
    json_parser parser = {.document = document, .feed = feed, .open = {&document->top}, .key = "", .line = 1};
    return tecs_json_run(document->path, &callbacks, parse, &parser);
}
