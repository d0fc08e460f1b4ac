// One of Tiled's files as a tree. XML and JSON give the same tree, shaped and named as in TMX, so whatever reads it is
// written once. Cells and embedded images, which are nearly all of a large file, are decoded as they stream in.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "files/root.h"
#include "tiled/model/cells.h"

// What a "data" or a "chunk" holds.
typedef struct tecs_payload {
    tecs_buffer bytes; // the gids, or what base64 stood for

    // If a file gives a large layer's size before its gids, they are written to `cells` as they are decoded.
    tecs_cell_writer writer;
    tecs_tiled_cells cells;
} tecs_payload;

typedef enum tecs_node_kind {
    TECS_NODE_TEXT,
    TECS_NODE_NUMBER, // only JSON tells these two from text
    TECS_NODE_BOOL,
    TECS_NODE_ELEMENT,
    TECS_NODE_ARRAY,
} tecs_node_kind;

// An element, or an attribute: that is a child with text.
typedef struct tecs_node {
    const char *name, *text, *file;
    struct tecs_node *first, *last, *next;
    tecs_payload *payload;
    uint32_t line;
    tecs_node_kind kind;
} tecs_node;

typedef struct tecs_document {
    const char *path;
    tecs_node top; // its only child is the file's root element
    tecs_arena arena;
    ARRAY(tecs_payload *) payloads;

    const tecs_root *root;
    const char *node_marks; // characters that occur about once for each node, for estimating their number
    uint32_t node_count;
} tecs_document;

// The document keeps `path`, and must be freed whether or not this succeeds.
bool tecs_document_read(tecs_document *document, const tecs_root *root, const char *path);
void tecs_document_free(tecs_document *document);

// From a snapshot of format 1. The document has no cells, and points into the bytes.
bool tecs_document_unpack(tecs_document *document, const char *path, const uint8_t *bytes, size_t size);

// `node` may be NULL, as may the results.
tecs_node *tecs_node_child(const tecs_node *node, const char *name);
tecs_node *tecs_node_sibling(const tecs_node *node); // the next of the same name
const char *tecs_node_text(const tecs_node *node, const char *name, const char *otherwise);
int tecs_node_count(const tecs_node *node, const char *name);
bool tecs_node_is(const tecs_node *node, const char *name);

// ---- For the parsers ----

// Appends a child. The strings are not copied; a NULL one, as from a failed copy, makes it fail.
tecs_node *tecs_node_add(tecs_document *document, tecs_node *parent, const char *name, const char *text);
const char *tecs_document_copy(tecs_document *document, const void *text, size_t length);
bool tecs_document_add_payload(tecs_document *document, tecs_node *node);

// Feeds a file to a parser. expat and yajl scan an unfinished token again whenever they get more of it, which would
// take quadratic time. So each read is twice as long as the last until the parser has `advanced`.
typedef struct tecs_feed {
    tecs_stream stream;
    tecs_buffer buffer;
    size_t wanted;
    bool advanced;
} tecs_feed;

bool tecs_feed_next(tecs_feed *feed);

static inline bool tecs_feed_is_last(const tecs_feed *feed)
{
    return feed->buffer.size < feed->wanted;
}

// The caller has already read the feed's first buffer.
bool tecs_parse_xml(tecs_document *document, tecs_feed *feed);
bool tecs_parse_json(tecs_document *document, tecs_feed *feed);
bool tecs_json_to_tmx(tecs_document *document);
