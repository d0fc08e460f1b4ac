#include "tiled/model/document.h"
#include "tiled/model/encoding.h"

#include <expat.h>
#include <string.h>

enum {
    PIECE_SIZE = 1 << 17
};

typedef struct xml_parser {
    XML_Parser expat;
    tecs_document *document;
    tecs_node *open[TECS_MAX_DEPTH + 1]; // NULL for a <tile> that is a cell
    int depth;
    tecs_buffer text;       // of the innermost element
    tecs_decode_fn *decode; // of the <data> being read, unless it holds <tile> elements
    tecs_decoder decoder;
    bool failed;

    // Counts of what expat was given: all of it, and up to the end of the latest plain text in a <data>.
    XML_Index bytes_fed, bytes_decoded;
    uint32_t lines_bypassed;
} xml_parser;

static uint32_t current_line(const xml_parser *parser)
{
    return (uint32_t)XML_GetCurrentLineNumber(parser->expat) + parser->lines_bypassed;
}

static bool fail_here(const xml_parser *parser)
{
    return tecs_fail("%s:%u: %s", parser->document->path, current_line(parser), tecs_error());
}

static void stop(xml_parser *parser)
{
    fail_here(parser);
    parser->failed = true;
    XML_StopParser(parser->expat, XML_FALSE);
}

static bool add_cell(tecs_node *data, const char **attributes)
{
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], "gid") == 0)
            return tecs_decode_gid(attributes[1], strlen(attributes[1]), data->payload);
    return tecs_decode_gid("", 0, data->payload);
}

static bool choose_decoder(xml_parser *parser, const tecs_node *data)
{
    const char *encoding = tecs_node_text(data, "encoding", "");
    parser->decode = NULL;
    if (strcmp(encoding, "csv") == 0)
        parser->decode = tecs_decode_csv;
    else if (strcmp(encoding, "base64") == 0)
        parser->decode = tecs_decode_base64;
    return parser->decode || !*encoding || tecs_fail("unknown encoding \"%s\"", encoding);
}

static tecs_node *add_copy(tecs_document *document, tecs_node *parent, const char *name, const char *text)
{
    return tecs_node_add(document, parent, tecs_arena_text(&document->arena, name),
                         tecs_arena_text(&document->arena, text));
}

static bool open_element(xml_parser *parser, const char *name, const char **attributes)
{
    if (parser->depth == TECS_MAX_DEPTH)
        return tecs_fail("elements are nested more than %d deep", TECS_MAX_DEPTH);
    tecs_node *parent = parser->open[parser->depth++];
    parser->open[parser->depth] = NULL;
    if (!parent)
        return true;
    if (parent->payload && strcmp(name, "tile") == 0)
        return add_cell(parent, attributes);

    tecs_node *node = parser->open[parser->depth] = add_copy(parser->document, parent, name, "");
    if (!node)
        return false;
    node->kind = TECS_NODE_ELEMENT;
    node->line = current_line(parser);
    for (; *attributes; attributes += 2)
        if (!add_copy(parser->document, node, attributes[0], attributes[1]))
            return false;

    parser->text.size = 0;
    parser->decoder = (tecs_decoder){0};
    if (tecs_node_is(node, "data") && (tecs_node_is(parent, "layer") || tecs_node_is(parent, "image")))
        return choose_decoder(parser, node) && tecs_document_add_payload(parser->document, node);
    return !parent->payload || !tecs_node_is(node, "chunk") || tecs_document_add_payload(parser->document, node);
}

static bool add_text(xml_parser *parser, const char *text, size_t length)
{
    const tecs_node *node = parser->open[parser->depth];
    if (node && node->payload)
        return !parser->decode || parser->decode(&parser->decoder, text, length, node->payload);
    return tecs_buffer_append(&parser->text, text, length);
}

static bool close_element(xml_parser *parser)
{
    tecs_node *node = parser->open[parser->depth];
    bool closed = true;
    if (node && node->payload)
        closed = add_text(parser, " ", 1);
    else if (node && (tecs_node_is(node, "property") || tecs_node_is(node, "item") || tecs_node_is(node, "text")))
        closed = (node->text = tecs_document_copy(parser->document, parser->text.data, parser->text.size)) != NULL;
    parser->text.size = 0;
    parser->depth--;
    return closed;
}

// expat may make a few more calls after it was stopped.
static void on_start(void *user, const char *name, const char **attributes)
{
    xml_parser *parser = user;
    if (!parser->failed && !open_element(parser, name, attributes))
        stop(parser);
}

static void on_text(void *user, const char *text, int length)
{
    xml_parser *parser = user;
    if (!parser->failed && !add_text(parser, text, (size_t)length))
        stop(parser);
    const tecs_node *node = parser->failed ? NULL : parser->open[parser->depth];
    if (node && node->payload && XML_GetCurrentByteCount(parser->expat) == length)
        parser->bytes_decoded = XML_GetCurrentByteIndex(parser->expat) + length;
}

static void on_end(void *user, const char *name)
{
    (void)name;
    xml_parser *parser = user;
    if (!parser->failed && !close_element(parser))
        stop(parser);
}

static bool give_to_expat(xml_parser *parser, const char *text, size_t size, bool last)
{
    parser->bytes_fed += (XML_Index)size;
    if (XML_Parse(parser->expat, text, (int)size, last))
        return true;
    if (parser->failed)
        return false;
    enum XML_Error error = XML_GetErrorCode(parser->expat);
    bool cut_short = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN;
    tecs_fail("invalid XML: %s", cut_short ? "the file ends too early" : XML_ErrorString(error));
    return fail_here(parser);
}

// Where expat has stopped in the middle of cell data, what follows up to any markup goes straight to the decoder.
// That halves the time for a large map. `text` ends in a zero.
static bool parse_piece(xml_parser *parser, const char *text, size_t size)
{
    const char *at = text, *markup = text + (parser->bytes_decoded == parser->bytes_fed ? strcspn(text, "<&]") : 0);
    while (at < markup) {
        const char *newline = memchr(at, '\n', (size_t)(markup - at)), *end = newline ? newline + 1 : markup;
        if (!add_text(parser, at, (size_t)(end - at)))
            return fail_here(parser);
        parser->lines_bypassed += newline != NULL;
        at = end;
    }
    return give_to_expat(parser, at, size - (size_t)(at - text), size < PIECE_SIZE);
}

static bool feed(xml_parser *parser, tecs_stream *stream, const tecs_buffer *head)
{
    char *piece = malloc(PIECE_SIZE + 1);
    if (!piece)
        return tecs_fail("%s: out of memory", parser->document->path);
    bool parsed = give_to_expat(parser, (const char *)head->data, head->size, false);
    for (size_t size = PIECE_SIZE; parsed && size == PIECE_SIZE;) {
        parsed = tecs_stream_read(stream, piece, PIECE_SIZE, &size);
        piece[size] = 0;
        parsed = parsed && parse_piece(parser, piece, size);
    }
    free(piece);
    return parsed;
}

bool tecs_parse_xml(tecs_document *document, tecs_stream *stream, const tecs_buffer *head)
{
    xml_parser parser = {.expat = XML_ParserCreate(NULL), .document = document, .open = {&document->top}};
    if (!parser.expat)
        return tecs_fail("%s: out of memory", document->path);
    XML_SetUserData(parser.expat, &parser);
    XML_SetElementHandler(parser.expat, on_start, on_end);
    XML_SetCharacterDataHandler(parser.expat, on_text);
    bool parsed = feed(&parser, stream, head);
    XML_ParserFree(parser.expat);
    tecs_buffer_free(&parser.text);
    return parsed;
}
