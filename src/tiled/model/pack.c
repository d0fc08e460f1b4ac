// A packed node is its header, its name, its text, its payload, and then its children.
#include "tiled/model/document.h"

#include "base/buffer.h"
#include "tiled/model/span.h"

#include <string.h>

#define DAMAGED "its copy in the snapshot is damaged"

typedef struct packed_header {
    uint32_t line, children, payload_size;
} packed_header;

static bool pack_node(const tecs_node *node, bool in_image, tecs_buffer *out)
{
    packed_header header = {node->line, 0, in_image && node->payload ? node->payload->bytes.size : 0};
    for (const tecs_node *child = node->first; child; child = child->next)
        header.children++;
    size_t name = strlen(node->name) + 1, text = strlen(node->text) + 1;
    uint8_t *at = tecs_buffer_extend(out, sizeof header + name + text);
    if (!at)
        return false;
    memcpy(at, &header, sizeof header);
    memcpy(at + sizeof header, node->name, name);
    memcpy(at + sizeof header + name, node->text, text);
    bool packed = !header.payload_size || tecs_buffer_append(out, node->payload->bytes.data, header.payload_size);
    for (const tecs_node *child = node->first; child && packed; child = child->next)
        packed = pack_node(child, tecs_node_is(node, "image"), out);
    return packed;
}

bool tecs_document_pack(const tecs_document *document, tecs_buffer *out)
{
    return pack_node(document->top.first, false, out);
}

static bool unpack_node(tecs_document *document, tecs_node *parent, tecs_span *span, int depth)
{
    packed_header header;
    // Reshaping JSON adds a level for each one that it had.
    if (depth > 2 * TECS_MAX_DEPTH || !tecs_span_read(span, &header, sizeof header))
        return tecs_fail(DAMAGED);
    const char *name = tecs_span_text(span), *text = tecs_span_text(span);
    const uint8_t *payload = tecs_span_take(span, header.payload_size);
    if (!name || !text || !payload)
        return tecs_fail(DAMAGED);
    tecs_node *node = tecs_node_add(document, parent, name, text);
    if (!node)
        return false;
    node->line = header.line;
    if (header.payload_size && !(tecs_document_add_payload(document, node) &&
                                 tecs_buffer_append(&node->payload->bytes, payload, header.payload_size)))
        return false;
    for (uint32_t i = 0; i < header.children; i++)
        if (!unpack_node(document, node, span, depth + 1))
            return false;
    return true;
}

bool tecs_document_unpack(tecs_document *document, const char *path, const uint8_t *bytes, size_t size)
{
    *document = (tecs_document){.path = path, .top.name = ""};
    return unpack_node(document, &document->top, &(tecs_span){bytes, size}, 0) ||
           tecs_fail("%s: %s", path, tecs_error());
}
