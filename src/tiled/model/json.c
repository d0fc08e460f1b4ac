#include "base/buffer.h"
#include "tiled/model/document.h"
#include "tiled/model/encoding.h"

#include <string.h>
#include <yajl/yajl_parse.h>

enum {
    PIECE_SIZE = 1 << 17
};

typedef struct json_parser {
    yajl_handle yajl;
    tecs_document *document;
    tecs_node *open[TECS_MAX_DEPTH + 1];
    int depth;
    const char *key; // of the next value
    const tecs_buffer *piece;
    size_t counted; // how much of the piece `line` accounts for
    uint32_t line;
    bool advanced; // a token has ended in this piece
} json_parser;

static uint32_t line_at(json_parser *parser, size_t offset)
{
    const uint8_t *end = parser->piece->data + offset;
    for (const uint8_t *at = parser->piece->data + parser->counted; at < end && (at = memchr(at, '\n', end - at)); at++)
        parser->line++;
    parser->counted = offset;
    return parser->line;
}

static uint32_t current_line(json_parser *parser)
{
    size_t offset = yajl_get_bytes_consumed(parser->yajl);
    return offset > parser->counted && offset <= parser->piece->size ? line_at(parser, offset) : parser->line;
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
    parser->advanced = true;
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
    tecs_buffer *cells = parser->open[parser->depth]->payload;
    parser->advanced = true;
    return cells ? tecs_decode_gid(text, length, cells) : add_node(parser, TECS_NODE_NUMBER, text, length) != NULL;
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
           tecs_decode_base64(&(tecs_decoder){0}, (const char *)text, length, node->payload);
}

static bool open_node(json_parser *parser, tecs_node_kind kind)
{
    if (parser->depth == TECS_MAX_DEPTH)
        return tecs_fail("values are nested more than %d deep", TECS_MAX_DEPTH);
    bool cells = kind == TECS_NODE_ARRAY && cells_come_next(parser);
    tecs_node *node = add_node(parser, kind, "", 0);
    parser->open[++parser->depth] = node;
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

static bool check_status(json_parser *parser, yajl_status status)
{
    if (status == yajl_status_ok)
        return true;
    const char *path = parser->document->path;
    if (status == yajl_status_client_canceled)
        return tecs_fail("%s:%u: %s", path, current_line(parser), tecs_error());
    unsigned char *message = yajl_get_error(parser->yajl, false, NULL, 0);
    const char *cause = message ? (const char *)message : "";
    tecs_fail("%s:%u: invalid JSON: %.*s", path, current_line(parser), (int)strcspn(cause, "\n"), cause);
    yajl_free_error(parser->yajl, message);
    return false;
}

static bool parse_piece(json_parser *parser, const tecs_buffer *piece)
{
    parser->piece = piece;
    parser->counted = 0;
    parser->advanced = false;
    if (!check_status(parser, yajl_parse(parser->yajl, piece->data, piece->size)))
        return false;
    line_at(parser, piece->size);
    return true;
}

static bool feed(json_parser *parser, tecs_stream *stream, tecs_buffer *piece)
{
    for (size_t wanted = PIECE_SIZE;;) {
        piece->size = 0;
        if (!tecs_buffer_extend(piece, wanted) || !tecs_stream_read(stream, piece->data, wanted, &piece->size) ||
            !parse_piece(parser, piece))
            return false;
        if (piece->size < wanted)
            return check_status(parser, yajl_complete_parse(parser->yajl));
        // yajl scans an unfinished token again with every piece, which for a layer in base64 would take quadratic time.
        if (!parser->advanced)
            wanted *= 4;
    }
}

bool tecs_parse_json(tecs_document *document, tecs_stream *stream, const tecs_buffer *head)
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
    json_parser parser = {.document = document, .open = {&document->top}, .key = "", .line = 1};
    parser.yajl = yajl_alloc(&callbacks, NULL, &parser);
    if (!parser.yajl)
        return tecs_fail("%s: out of memory", document->path);
    tecs_buffer piece = {0};
    bool parsed = parse_piece(&parser, head) && feed(&parser, stream, &piece);
    tecs_buffer_free(&piece);
    yajl_free(parser.yajl);
    return parsed;
}
