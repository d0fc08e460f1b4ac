#include "tiled/model/document.h"

#include <string.h>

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

tecs_node *tecs_node_add(tecs_document *document, tecs_node *parent, const char *name, const char *text)
{
    tecs_node *node = name && text ? tecs_arena_alloc(&document->arena, sizeof *node, _Alignof(tecs_node)) : NULL;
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
    node->payload = tecs_arena_copy(&document->arena, &(tecs_buffer){0}, sizeof(tecs_buffer));
    return node->payload && ARRAY_PUSH(document->payloads, node->payload);
}

// Tiled writes either format under several extensions, so the first character decides.
static bool parse(tecs_document *document, tecs_stream *stream)
{
    uint8_t bytes[4096];
    tecs_buffer head = {.data = bytes};
    if (!tecs_stream_read(stream, bytes, sizeof bytes - 1, &head.size))
        return false;
    bytes[head.size] = 0;
    size_t mark = strncmp((char *)bytes, "\xef\xbb\xbf", 3) ? 0 : 3;
    size_t blank = mark + strspn((char *)bytes + mark, " \t\r\n");
    if (blank == stream->size)
        return tecs_fail("%s:1: the file is empty", document->path);
    if (strchr("<\xfe\xff", bytes[blank])) // or the mark of UTF-16, or nothing but blanks so far
        return tecs_parse_xml(document, stream, &head);
    if (bytes[blank] != '{')
        return tecs_fail("%s:1: this is no file of Tiled's, which start with < or {", document->path);
    memset(bytes, ' ', mark);
    return tecs_parse_json(document, stream, &head) && tecs_reshape_json(document);
}

bool tecs_document_read(tecs_document *document, const tecs_root *root, const char *path)
{
    *document = (tecs_document){.path = path, .top.name = ""};
    tecs_stream stream;
    bool read = tecs_stream_open(&stream, root, path) && parse(document, &stream);
    tecs_stream_close(&stream);
    return read;
}

void tecs_document_free(tecs_document *document)
{
    ARRAY_EACH (payload, document->payloads)
        tecs_buffer_free(*payload);
    free(document->payloads.at);
    tecs_arena_free(&document->arena);
    *document = (tecs_document){0};
}
