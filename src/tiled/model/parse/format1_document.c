// Snapshots of format 1 hold documents. A packed node is its header, its name, its text, its payload and its children.
#include "tiled/model/parse/document.h"

#include "base/buffer.h"
#include "base/span.h"

#include <string.h>

#define DAMAGED "its copy in the snapshot is damaged"

typedef struct packed_header {
    uint32_t line, children, payload_size;
} packed_header;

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
    return unpack_node(document, &document->top, &(tecs_span){bytes, size}, 0) || tecs_wrap_error("%s", path);
}
