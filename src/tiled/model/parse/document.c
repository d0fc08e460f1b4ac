// The tree of a parsed file, and the choice between the XML and the JSON parser.
#include "tiled/model/parse/document.h"
#include "base/bom.h"

#include "base/buffer.h"
#include "base/memory.h"

#include <string.h>

enum {
    READ_SIZE = 1 << 17,
    MANY_NODES = 1 << 20,
};

bool tecs_node_is(const tecs_node *node, const char *name)
{
    return node->name[0] == name[0] && strcmp(node->name, name) == 0;
}

static tecs_node *first_named(tecs_node *node, const char *name)
{
    while (node && !tecs_node_is(node, name))
        node = node->next;
    return node;
}

tecs_node *tecs_node_child(const tecs_node *node, const char *name)
{
    return node ? first_named(node->first, name) : NULL;
}

tecs_node *tecs_node_sibling(const tecs_node *node)
{
    return node ? first_named(node->next, node->name) : NULL;
}

const char *tecs_node_text(const tecs_node *node, const char *name, const char *otherwise)
{
    const tecs_node *child = tecs_node_child(node, name);
    return child ? child->text : otherwise;
}

int tecs_node_count(const tecs_node *node, const char *name)
{
    int count = 0;
    for (const tecs_node *child = tecs_node_child(node, name); child; child = tecs_node_sibling(child))
        count++;
    return count;
}

// Looks ahead through all of the file, so that too many nodes are refused before they fill the memory.
static bool count_marks(const tecs_document *document, size_t *count)
{
    tecs_stream stream;
    bool read = tecs_stream_open(&stream, document->root, document->path), is_mark[256] = {0};
    for (const char *mark = document->node_marks; *mark; mark++)
        is_mark[(uint8_t)*mark] = true;
    uint8_t bytes[4096];
    for (size_t size = 1; read && size && *count <= TECS_MAX_NODES;) {
        read = tecs_stream_read(&stream, bytes, sizeof bytes, &size);
        for (size_t i = 0; i < size; i++)
            *count += is_mark[bytes[i]];
    }
    tecs_stream_close(&stream);
    return read;
}

static bool count_node(tecs_document *document)
{
    size_t count = ++document->node_count;
    if (count == MANY_NODES && document->node_marks && !count_marks(document, &count))
        return false;
    return count <= TECS_MAX_NODES || tecs_fail("the file has more than %d elements and attributes", TECS_MAX_NODES);
}

tecs_node *tecs_node_add(tecs_document *document, tecs_node *parent, const char *name, const char *text)
{
    if (!name || !text || !count_node(document))
        return NULL;
    tecs_node *node = tecs_arena_alloc(&document->arena, sizeof *node, _Alignof(tecs_node));
    if (!node)
        return NULL;
    *node = (tecs_node){.name = name, .text = text, .file = document->path, .line = parent->line};
    *(parent->last ? &parent->last->next : &parent->first) = node;
    return parent->last = node;
}

const char *tecs_document_copy(tecs_document *document, const void *text, size_t length)
{
    char *copy = tecs_arena_alloc(&document->arena, length + 1, 1);
    if (!copy)
        return NULL;
    copy[length] = 0;
    return length ? memcpy(copy, text, length) : copy;
}

bool tecs_document_add_payload(tecs_document *document, tecs_node *node)
{
    node->payload = tecs_arena_copy(&document->arena, &(tecs_payload){0}, sizeof(tecs_payload));
    return node->payload && ARRAY_PUSH(document->payloads, node->payload);
}

bool tecs_feed_next(tecs_feed *feed)
{
    feed->wanted = feed->advanced ? READ_SIZE : feed->wanted * 2;
    feed->advanced = false;
    if (feed->wanted > feed->stream.size)
        feed->wanted = feed->stream.size + 1;
    size_t size = feed->wanted;
    feed->buffer.size = 0;
    if (!tecs_buffer_extend(&feed->buffer, size + 1))
        return tecs_wrap_error("%s", feed->stream.path);
    bool read = tecs_stream_read(&feed->stream, feed->buffer.data, size, &feed->buffer.size);
    feed->buffer.data[feed->buffer.size] = 0;
    return read;
}

// Tiled writes either format under several extensions, so the first character decides.
static bool parse(tecs_document *document, tecs_feed *feed)
{
    if (feed->stream.size > (uint64_t)TECS_MAX_FILE_MIB << 20)
        return tecs_fail("%s:1: the file is larger than %d MiB", document->path, TECS_MAX_FILE_MIB);
    if (!tecs_feed_next(feed))
        return false;
    char *text = (char *)feed->buffer.data;
    size_t mark = tecs_bom_length(text), blank = mark + strspn(text + mark, " \t\r\n");
    if (blank == feed->stream.size)
        return tecs_fail("%s:1: the file is empty", document->path);
    if (strchr("<\xfe\xff", text[blank])) { // or the mark of UTF-16, or nothing but blanks so far
        document->node_marks = "<=";
        return tecs_parse_xml(document, feed);
    }
    if (text[blank] != '{')
        return tecs_fail("%s:1: this is no file of Tiled's, which start with < or {", document->path);
    memset(text, ' ', mark);
    document->node_marks = "{[:";
    return tecs_parse_json(document, feed) && tecs_json_to_tmx(document);
}

bool tecs_document_read(tecs_document *document, const tecs_root *root, const char *path)
{
    *document = (tecs_document){.path = path, .top.name = "", .root = root};
    tecs_feed feed = {.advanced = true};
    bool read = tecs_stream_open(&feed.stream, root, path) && parse(document, &feed);
    tecs_stream_close(&feed.stream);
    tecs_buffer_free(&feed.buffer);
    return read;
}

void tecs_document_free(tecs_document *document)
{
    ARRAY_EACH (payload, document->payloads) {
        tecs_buffer_free(&(*payload)->bytes);
        tecs_cells_free(&(*payload)->cells);
    }
    tecs_free(document->payloads.at);
    tecs_arena_free(&document->arena);
    *document = (tecs_document){0};
}
