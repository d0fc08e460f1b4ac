#include "tiled/model/reader.h"

#include <limits.h>
#include <math.h>

// An object takes whatever it leaves out from its template.
typedef struct object_nodes {
    const tecs_node *own, *template, *template_tileset;
} object_nodes;

static const tecs_node *holder(const object_nodes *nodes, const char *attribute)
{
    return *tecs_node_text(nodes->own, attribute, "") ? nodes->own : nodes->template;
}

static object_nodes open_template(tecs_reader *reader, const tecs_node *own)
{
    const char *path = tecs_keep_path(reader, tecs_node_child(own, "template"));
    const tecs_node *file = *path ? tecs_open_document(reader, own, path, "template") : NULL;
    object_nodes nodes = {own, tecs_node_child(file, "object"), tecs_node_child(file, "tileset")};
    if (file && !nodes.template)
        tecs_refuse(reader, file, "the template has no object");
    if (tecs_node_child(nodes.template, "template"))
        tecs_refuse(reader, nodes.template, "a template cannot have a template of its own");
    return nodes;
}

static bool parse_coordinate(const char **text, double *coordinate)
{
    char *end;
    *coordinate = tecs_parse_number(*text, &end);
    bool parsed = end > *text && fabs(*coordinate) <= TECS_MAX_PIXELS;
    *text = end;
    return parsed;
}

static void read_points(tecs_reader *reader, const tecs_node *shape, tecs_tiled_object *object)
{
    const char *text = tecs_node_text(shape, "points", "");
    size_t count = 0;
    for (const char *comma = text; (comma = strchr(comma, ',')); comma++)
        count++;
    tecs_tiled_point *points = tecs_keep_zeroed(reader, shape, count, sizeof *points);
    bool parsed = true;
    for (size_t i = 0; points && parsed && i < count; i++)
        parsed = parse_coordinate(&text, &points[i].x) && *text++ == ',' && parse_coordinate(&text, &points[i].y);
    if (!parsed || text[strspn(text, " \t\r\n")])
        tecs_refuse(reader, shape, "the points of a %s must be pairs such as \"0,0 1.5,8\"", shape->name);
    object->points = points;
    object->point_count = points ? (int)count : 0;
}

static const tecs_tiled_label *read_label(tecs_reader *reader, const tecs_node *node)
{
    tecs_tiled_label *label = tecs_keep_zeroed(reader, node, 1, sizeof *label);
    if (label)
        *label = (tecs_tiled_label){
            .text = tecs_keep_text(reader, node, node->text),
            .font_family = tecs_keep_text(reader, node, tecs_node_text(node, "fontfamily", "sans-serif")),
            .horizontal_align = tecs_keep_text(reader, node, tecs_node_text(node, "halign", "left")),
            .vertical_align = tecs_keep_text(reader, node, tecs_node_text(node, "valign", "top")),
            .pixel_size = (int)tecs_read_length(reader, node, "pixelsize", 16),
            .color = tecs_read_color(reader, node, "color", 0xff000000),
            .wrap = tecs_read_bool(reader, node, "wrap", false),
            .bold = tecs_read_bool(reader, node, "bold", false),
            .italic = tecs_read_bool(reader, node, "italic", false),
            .underline = tecs_read_bool(reader, node, "underline", false),
            .strikeout = tecs_read_bool(reader, node, "strikeout", false),
            .kerning = tecs_read_bool(reader, node, "kerning", true),
        };
    return label;
}

static bool read_shape(tecs_reader *reader, const tecs_node *node, tecs_tiled_object *object)
{
    static const char *const names[] = {
        [TECS_TILED_ELLIPSE] = "ellipse", [TECS_TILED_CAPSULE] = "capsule",   [TECS_TILED_POINT] = "point",
        [TECS_TILED_POLYGON] = "polygon", [TECS_TILED_POLYLINE] = "polyline", [TECS_TILED_TEXT] = "text",
    };
    for (tecs_tiled_shape shape = TECS_TILED_ELLIPSE; shape <= TECS_TILED_TEXT; shape++) {
        const tecs_node *child = tecs_node_child(node, names[shape]);
        if (!child || (shape != TECS_TILED_TEXT && strcmp(child->text, "false") == 0))
            continue;
        object->shape = shape;
        if (shape == TECS_TILED_TEXT)
            object->label = read_label(reader, child);
        if (shape == TECS_TILED_POLYGON || shape == TECS_TILED_POLYLINE)
            read_points(reader, child, object);
        return true;
    }
    return false;
}

// A template's gid counts in the template's own tileset.
static tecs_tiled_tile read_tile(tecs_reader *reader, const object_nodes *nodes, tecs_tiled_object *object)
{
    const tecs_node *node = holder(nodes, "gid");
    uint32_t written = tecs_read_int(reader, node, "gid", 0, 0, UINT32_MAX), gid = written & TECS_TILED_GID_MASK;
    uint32_t id = gid;
    tecs_tiled_tile tile = {.id = -1, .class_name = ""};
    if (!gid)
        return tile;
    if (node == nodes->own) {
        gid = gid < reader->listed_gid_end ? gid : 0;
    } else {
        uint32_t first = tecs_read_int(reader, nodes->template_tileset, "firstgid", 1, 1, TECS_TILED_GID_MASK);
        bool held = nodes->template_tileset && gid >= first;
        gid = held ? tecs_template_first_gid(reader, nodes->template_tileset) + (gid - first) : 0;
    }
    tile = tecs_tiled_tile_of(&reader->model->map, gid);
    if (tile.id < 0) {
        tecs_note_problem(reader, node, "object %d: no tileset holds tile %u", object->id, id);
        return tile;
    }
    object->shape = TECS_TILED_TILE;
    object->gid = gid | (written & ~TECS_TILED_GID_MASK);
    object->width = object->width != 0 ? object->width : tile.rect.width;
    object->height = object->height != 0 ? object->height : tile.rect.height;
    return tile;
}

static tecs_tiled_object read_object(tecs_reader *reader, const tecs_node *node, bool in_map)
{
    object_nodes nodes = open_template(reader, node);
    tecs_tiled_object object = {
        .id = tecs_read_int(reader, node, "id", 0, INT_MIN, INT_MAX),
        .name = tecs_read_text(reader, holder(&nodes, "name"), "name"),
        .x = tecs_read_length(reader, node, "x", 0),
        .y = tecs_read_length(reader, node, "y", 0),
        .width = tecs_read_length(reader, holder(&nodes, "width"), "width", 0),
        .height = tecs_read_length(reader, holder(&nodes, "height"), "height", 0),
        .rotation = tecs_read_length(reader, holder(&nodes, "rotation"), "rotation", 0),
        .opacity = (float)tecs_read_length(reader, holder(&nodes, "opacity"), "opacity", 1),
        .visible = tecs_read_bool(reader, holder(&nodes, "visible"), "visible", true),
    };
    if (!read_shape(reader, node, &object))
        read_shape(reader, nodes.template, &object);
    tecs_tiled_tile tile = in_map ? read_tile(reader, &nodes, &object) : (tecs_tiled_tile){.class_name = ""};
    object.class_name =
        tecs_keep_text(reader, node, tecs_class_of(node, tecs_class_of(nodes.template, tile.class_name)));

    tecs_tiled_properties properties = tecs_read_properties(reader, node, "");
    properties = tecs_inherit(reader, node, properties, tecs_read_properties(reader, nodes.template, ""));
    properties = tecs_inherit(reader, node, properties, tile.properties);
    object.properties = tecs_inherit(reader, node, properties, tecs_class_defaults(reader, object.class_name));
    return object;
}

const tecs_tiled_object *tecs_read_objects(tecs_reader *reader, const tecs_node *group, bool in_map, int *count)
{
    tecs_tiled_object *objects = tecs_keep_zeroed(reader, group, tecs_node_count(group, "object"), sizeof *objects);
    *count = 0;
    for (const tecs_node *node = tecs_node_child(group, "object"); node && objects && !reader->failed;
         node = tecs_node_sibling(node))
        objects[(*count)++] = read_object(reader, node, in_map);
    return objects;
}
