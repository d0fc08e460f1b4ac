// Turns the tree of a JSON file, in today's form or that of Tiled 1.0, into the tree of its XML twin.
#include "tiled/model/parse/document.h"

#include <string.h>

enum {
    MAX_KEYS = 1000 // of a map, a layer or the like, which are searched for each other
};

static bool reshape(tecs_document *document, tecs_node *node);
static bool reshape_properties(tecs_document *document, tecs_node *properties, const tecs_node *types);

static bool copy_attribute(tecs_document *document, tecs_node *to, const char *name, const tecs_node *from)
{
    return !from || tecs_node_add(document, to, name, from->text);
}

// Moves what the node holds one level down, into a child of the given name.
static tecs_node *push_down(tecs_document *document, tecs_node *node, const char *name)
{
    tecs_node held = *node;
    node->first = node->last = NULL;
    node->kind = TECS_NODE_ELEMENT;
    node->text = "";
    tecs_node *child = tecs_node_add(document, node, name, held.text);
    if (child) {
        child->first = held.first;
        child->last = held.last;
        child->kind = held.kind;
    }
    return child;
}

// Puts the children of `*link` in its place, and returns the link that follows them.
static tecs_node **splice(tecs_node *parent, tecs_node **link)
{
    tecs_node *list = *link;
    if (!list->first)
        return &list->next;
    *link = list->first;
    list->last->next = list->next;
    if (parent->last == list)
        parent->last = list->last;
    return &list->last->next;
}

// ---- Properties ----

// Old files list types in the order of their properties, so the search goes on from `*latest`.
static const tecs_node *type_named(const tecs_node *types, const char *name, const tecs_node **latest)
{
    const tecs_node *next = *latest ? (*latest)->next : NULL;
    return *latest = next && tecs_node_is(next, name) ? next : tecs_node_child(types, name);
}

static const char *guess_type(const tecs_node *value)
{
    static const char *const types[] = {
        [TECS_NODE_TEXT] = "string",   [TECS_NODE_NUMBER] = "int", [TECS_NODE_BOOL] = "bool",
        [TECS_NODE_ELEMENT] = "class", [TECS_NODE_ARRAY] = "list",
    };
    return value->kind == TECS_NODE_NUMBER && strpbrk(value->text, ".eE") ? "float" : types[value->kind];
}

static bool reshape_value(tecs_document *document, tecs_node *property)
{
    tecs_node **link = &property->first;
    while (*link && !tecs_node_is(*link, "value"))
        link = &(*link)->next;
    tecs_node *value = *link;
    if (!value)
        return true;
    if (!tecs_node_add(document, property, "guessedtype", guess_type(value)))
        return false;
    if (value->kind == TECS_NODE_ELEMENT) {
        value->name = "properties";
        return reshape_properties(document, value, NULL);
    }
    for (tecs_node *item = value->first; item; item = item->next) {
        item->name = "item";
        if ((item->kind != TECS_NODE_ELEMENT && !push_down(document, item, "value")) || !reshape_value(document, item))
            return false;
    }
    splice(property, link);
    return true;
}

// The members of a class, and all properties in old files, are {"name": value}, with any types beside them.
static bool reshape_properties(tecs_document *document, tecs_node *properties, const tecs_node *types)
{
    const tecs_node *type = NULL;
    for (tecs_node *property = properties->first; property; property = property->next) {
        if (properties->kind == TECS_NODE_ELEMENT &&
            !(push_down(document, property, "value") && tecs_node_add(document, property, "name", property->name) &&
              copy_attribute(document, property, "type", type_named(types, property->name, &type))))
            return false;
        property->name = "property";
        if (!reshape_value(document, property))
            return false;
    }
    return true;
}

// Old tilesets keep {"id": properties} apart from their tiles.
static bool reshape_tile_properties(tecs_document *document, tecs_node *list, const tecs_node *types)
{
    const tecs_node *own_types = NULL;
    for (tecs_node *tile = list->first; tile; tile = tile->next) {
        tecs_node *properties = push_down(document, tile, "properties");
        if (!properties || !reshape_properties(document, properties, type_named(types, tile->name, &own_types)) ||
            !tecs_node_add(document, tile, "id", tile->name))
            return false;
        tile->name = "tile";
    }
    return true;
}

// ---- Everything else ----

static const char *element_name(const tecs_node *list, const tecs_node *element)
{
    static const char *const singulars[][2] = {
        {"tilesets", "tileset"}, {"tiles", "tile"},       {"objects", "object"},
        {"maps", "map"},         {"patterns", "pattern"}, {"propertyTypes", "propertytype"},
    };
    if (tecs_node_is(list, "layers")) {
        const char *type = tecs_node_text(element, "type", "");
        return strcmp(type, "tilelayer") == 0 ? "layer" : type;
    }
    for (size_t i = 0; i < COUNT_OF(singulars); i++)
        if (tecs_node_is(list, singulars[i][0]))
            return singulars[i][1];
    return NULL;
}

static bool reshape_list(tecs_document *document, tecs_node *list)
{
    for (tecs_node *element = list->first; element; element = element->next) {
        if (list->kind == TECS_NODE_ELEMENT && !tecs_node_add(document, element, "id", element->name))
            return false;
        element->name = element_name(list, element);
        if (!reshape(document, element))
            return false;
    }
    return true;
}

static bool reshape_points(tecs_document *document, tecs_node *list)
{
    tecs_buffer text = {0};
    bool joined = true;
    for (const tecs_node *point = list->first; point && joined; point = point->next) {
        const char *x = tecs_node_text(point, "x", "0"), *y = tecs_node_text(point, "y", "0");
        joined = tecs_buffer_append(&text, x, strlen(x)) && tecs_buffer_append(&text, ",", 1) &&
                 tecs_buffer_append(&text, y, strlen(y)) && tecs_buffer_append(&text, " ", 1);
    }
    list->first = list->last = NULL;
    joined = joined && tecs_node_add(document, list, "points", tecs_document_copy(document, text.data, text.size));
    tecs_buffer_free(&text);
    return joined;
}

static bool reshape_data(tecs_document *document, tecs_node *data, const tecs_node *layer)
{
    data->name = "data";
    for (tecs_node *chunk = data->first; chunk; chunk = chunk->next) {
        const tecs_node *cells = tecs_node_child(chunk, "data");
        chunk->name = "chunk";
        chunk->payload = cells ? cells->payload : NULL;
    }
    static const char *const shared[] = {"encoding", "compression", "startx", "starty"};
    for (size_t i = 0; i < COUNT_OF(shared); i++)
        if (!copy_attribute(document, data, shared[i], tecs_node_child(layer, shared[i])))
            return false;
    return true;
}

static bool reshape_member(tecs_document *document, const tecs_node *node, tecs_node *member)
{
    if (tecs_node_is(member, "image"))
        return push_down(document, member, "source") &&
               copy_attribute(document, member, "trans", tecs_node_child(node, "transparentcolor"));
    if (tecs_node_is(member, "data") || tecs_node_is(member, "chunks"))
        return reshape_data(document, member, node);
    if (tecs_node_is(member, "polygon") || tecs_node_is(member, "polyline"))
        return reshape_points(document, member);
    if (tecs_node_is(member, "properties") || tecs_node_is(member, "members")) {
        member->name = "properties";
        return reshape_properties(document, member, tecs_node_child(node, "propertytypes"));
    }
    if (tecs_node_is(member, "text"))
        member->text = tecs_node_text(member, "text", "");
    else if (tecs_node_is(member, "animation"))
        for (tecs_node *frame = member->first; frame; frame = frame->next)
            frame->name = "frame";
    else if (tecs_node_is(member, "objectgroup") || tecs_node_is(member, "object") || tecs_node_is(member, "tileset"))
        return reshape(document, member);
    return true;
}

static bool reshape(tecs_document *document, tecs_node *node)
{
    int keys = 0;
    for (const tecs_node *member = node->first; member; member = member->next)
        if (++keys > MAX_KEYS)
            return tecs_fail("a JSON object has more than %d keys", MAX_KEYS);
    for (tecs_node **link = &node->first; *link;) {
        tecs_node *member = *link;
        bool reshaped, is_list = true;
        if (tecs_node_is(member, "tileproperties")) {
            reshaped = reshape_tile_properties(document, member, tecs_node_child(node, "tilepropertytypes"));
        } else if (element_name(member, NULL)) {
            reshaped = reshape_list(document, member);
        } else {
            reshaped = reshape_member(document, node, member);
            is_list = false;
        }
        if (!reshaped)
            return false;
        link = is_list ? splice(node, link) : &member->next;
    }
    return true;
}

bool tecs_json_to_tmx(tecs_document *document)
{
    tecs_node *root = document->top.first;
    root->name = tecs_node_text(root, "type", "");
    return reshape(document, root) || tecs_wrap_error("%s", document->path);
}
