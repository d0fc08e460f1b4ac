// Parses an XML file into a document with expat.
#include "tiled/model/parse/document.h"
#include "tiled/model/parse/encoding.h"

#include <expat.h>
#include <string.h>

enum {
    LONG_TEXT = 128,     // text of this many bytes is worth decoding without expat
    MANY_GIDS = 1 << 16, // bytes of gids that are gathered before they are written to the cells
};

typedef struct xml_parser {
    XML_Parser expat;
    tecs_document *document;
    tecs_feed *feed;
    tecs_node *open[TECS_MAX_DEPTH + 1]; // NULL for a <tile> that is a cell, and for what else lies among cells
    int depth;
    tecs_buffer text;       // of the innermost element
    tecs_decode_fn *decode; // of the <data> being read, unless it holds <tile> elements
    tecs_text_decoder decoder;
    const tecs_node *data_owner; // the element around that <data>
    bool failed;

    // Counts of what expat was given: all of it, and up to the end of the latest start tag or plain text.
    XML_Index bytes_fed, bytes_used;
    uint32_t lines_bypassed;
} xml_parser;

static uint32_t current_line(const xml_parser *parser)
{
    return (uint32_t)XML_GetCurrentLineNumber(parser->expat) + parser->lines_bypassed;
}

static bool fail_here(const xml_parser *parser)
{
    return tecs_wrap_error("%s:%u", parser->document->path, current_line(parser));
}

static void stop(xml_parser *parser)
{
    fail_here(parser);
    parser->failed = true;
    XML_StopParser(parser->expat, XML_FALSE);
}

static int side_of(const tecs_node *layer, const char *name)
{
    char *end;
    long side = strtol(tecs_node_text(layer, name, ""), &end, 10);
    return !*end && side > 0 && side < TECS_MAX_CELL ? (int)side : 0;
}

// Has the gids written to the cells as they are decoded, if they are uncompressed and the layer starts at the origin.
static void prepare_streaming(const tecs_node *layer, const tecs_node *data)
{
    tecs_rect area = {.width = side_of(layer, "width"), .height = side_of(layer, "height")};
    bool plain = !*tecs_node_text(data, "compression", "") && !tecs_node_child(layer, "x") &&
                 !tecs_node_child(layer, "y") && !tecs_node_child(data, "startx") && !tecs_node_child(data, "starty");
    if (plain && area.width >= TECS_BLOCK_SIDE && area.height >= TECS_BLOCK_SIDE)
        data->payload->writer = (tecs_cell_writer){.cells = &data->payload->cells, .area = area};
}

static bool drain(const xml_parser *parser, const tecs_node *data)
{
    tecs_payload *payload = data->payload;
    tecs_buffer *bytes = &payload->bytes;
    if (!payload->writer.cells || bytes->size < MANY_GIDS)
        return true;
    size_t rest = bytes->size % sizeof(uint32_t), whole = bytes->size - rest;
    if (!tecs_check_area(payload->writer.area) || !tecs_write_cells(&payload->writer, bytes->data, whole))
        return tecs_wrap_error("layer \"%s\"", tecs_node_text(parser->data_owner, "name", ""));
    memcpy(bytes->data, bytes->data + whole, rest);
    bytes->size = rest;
    return true;
}

static bool add_cell(const xml_parser *parser, const tecs_node *data, const char **attributes)
{
    while (*attributes && strcmp(attributes[0], "gid") != 0)
        attributes += 2;
    const char *gid = *attributes ? attributes[1] : "";
    return tecs_decode_gid(gid, strlen(gid), &data->payload->bytes) && drain(parser, data);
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

// Only the first <data> counts.
static bool open_data(xml_parser *parser, const tecs_node *parent, tecs_node *data)
{
    if (parent == parser->data_owner)
        return true;
    parser->data_owner = parent;
    if (!choose_decoder(parser, data) || !tecs_document_add_payload(parser->document, data))
        return false;
    if (tecs_node_is(parent, "layer"))
        prepare_streaming(parent, data);
    return true;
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
    if (parent->payload && strcmp(name, "chunk") != 0)
        return parser->decode || strcmp(name, "tile") != 0 || add_cell(parser, parent, attributes);

    tecs_node *node = parser->open[parser->depth] = add_copy(parser->document, parent, name, "");
    if (!node)
        return false;
    node->kind = TECS_NODE_ELEMENT;
    node->line = current_line(parser);
    for (; *attributes; attributes += 2)
        if (!add_copy(parser->document, node, attributes[0], attributes[1]))
            return false;

    parser->text.size = 0;
    parser->decoder = (tecs_text_decoder){0};
    if (tecs_node_is(node, "data") && (tecs_node_is(parent, "layer") || tecs_node_is(parent, "image")))
        return open_data(parser, parent, node);
    return !parent->payload || tecs_document_add_payload(parser->document, node);
}

static bool has_text(const tecs_node *node)
{
    return node && (tecs_node_is(node, "property") || tecs_node_is(node, "item") || tecs_node_is(node, "text"));
}

static bool add_text(xml_parser *parser, const char *text, size_t length)
{
    const tecs_node *node = parser->open[parser->depth];
    if (node && node->payload)
        return !parser->decode ||
               (tecs_decode_all(parser->decode, &parser->decoder, text, length, &node->payload->bytes) &&
                drain(parser, node));
    return !has_text(node) || tecs_buffer_append(&parser->text, text, length);
}

static bool close_element(xml_parser *parser)
{
    tecs_node *node = parser->open[parser->depth];
    bool closed = true;
    if (node && node->payload)
        closed = add_text(parser, " ", 1);
    else if (has_text(node))
        closed = (node->text = tecs_document_copy(parser->document, parser->text.data, parser->text.size)) != NULL;
    parser->text.size = 0;
    parser->depth--;
    return closed;
}

static void note_progress(xml_parser *parser)
{
    parser->bytes_used = XML_GetCurrentByteIndex(parser->expat) + XML_GetCurrentByteCount(parser->expat);
    parser->feed->advanced = true;
}

// expat may make a few more calls after it was stopped.
static void on_start(void *user, const char *name, const char **attributes)
{
    xml_parser *parser = user;
    if (!parser->failed && !open_element(parser, name, attributes))
        stop(parser);
    note_progress(parser);
}

// Text of another length than its bytes is UTF-16, or was written as a reference.
static void on_text(void *user, const char *text, int length)
{
    xml_parser *parser = user;
    if (!parser->failed && !add_text(parser, text, (size_t)length))
        stop(parser);
    if (XML_GetCurrentByteCount(parser->expat) == length)
        note_progress(parser);
}

static void on_end(void *user, const char *name)
{
    (void)name;
    xml_parser *parser = user;
    if (!parser->failed && !close_element(parser))
        stop(parser);
}

// Entities and default attributes can multiply a small file without end.
static void on_doctype(void *user, const char *name, const char *system, const char *public, int has_declarations)
{
    (void)name, (void)system, (void)public;
    if (has_declarations) {
        tecs_fail("the DOCTYPE declares entities or attributes, which Tiled's files do not");
        stop(user);
    }
}

static bool give_to_expat(xml_parser *parser, const char *text, const char *end, bool last)
{
    parser->bytes_fed += end - text;
    if (XML_Parse(parser->expat, text, (int)(end - text), last))
        return true;
    if (parser->failed)
        return false;
    enum XML_Error error = XML_GetErrorCode(parser->expat);
    bool cut_short = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN;
    if (error == XML_ERROR_NO_MEMORY)
        tecs_out_of_memory(NULL);
    else
        tecs_fail("invalid XML: %s", cut_short ? "the file ends too early" : XML_ErrorString(error));
    return fail_here(parser);
}

// The end of the next tag that much text follows.
static const char *find_long_text(const char *text, const char *end)
{
    for (const char *start; (start = tecs_find_byte(text, end, '>')) < end;)
        if ((text = tecs_find_byte(start, end, '<')) - start > LONG_TEXT)
            return start + 1;
    return end;
}

// Where expat has stopped within cell data, what follows goes straight to the decoder, as far as that can take it.
static bool bypass(xml_parser *parser, const char **text, const char *end)
{
    const tecs_node *node = parser->open[parser->depth];
    if (parser->bytes_used != parser->bytes_fed || !node || !node->payload || !parser->decode)
        return true;
    const char *start = *text;
    bool decoded = parser->decode(&parser->decoder, text, tecs_find_byte(start, end, '<'), &node->payload->bytes);
    parser->lines_bypassed += tecs_count_lines(start, *text);
    parser->feed->advanced = true;
    return (decoded && drain(parser, node)) || fail_here(parser);
}

static bool parse_buffer(xml_parser *parser)
{
    const char *text = (const char *)parser->feed->buffer.data, *end = text + parser->feed->buffer.size;
    for (bool stuck = false; text < end;) {
        if (!bypass(parser, &text, end))
            return false;
        const char *stop_at = stuck ? end : find_long_text(text, end);
        XML_Index used = parser->bytes_used;
        if (!give_to_expat(parser, text, stop_at, false))
            return false;
        stuck = parser->bytes_used == used; // as within a long comment
        text = stop_at;
    }
    return !tecs_feed_is_last(parser->feed) || give_to_expat(parser, end, end, true);
}

bool tecs_parse_xml(tecs_document *document, tecs_feed *feed)
{
    xml_parser parser = {.expat = XML_ParserCreate(NULL), .document = document, .feed = feed, .open = {&document->top}};
    if (!parser.expat)
        return tecs_out_of_memory(document->path);
    XML_SetUserData(parser.expat, &parser);
    XML_SetElementHandler(parser.expat, on_start, on_end);
    XML_SetCharacterDataHandler(parser.expat, on_text);
    XML_SetStartDoctypeDeclHandler(parser.expat, on_doctype);
    bool parsed = parse_buffer(&parser);
    while (parsed && !tecs_feed_is_last(feed))
        parsed = tecs_feed_next(feed) && parse_buffer(&parser);
    XML_ParserFree(parser.expat);
    tecs_buffer_free(&parser.text);
    return parsed;
}
