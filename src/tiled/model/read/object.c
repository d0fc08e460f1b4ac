// Reads objects, with what they inherit from templates, tiles and classes.
#include "tiled/model/read/reader.h"

#include <limits.h>
#include <math.h>

// A template gives the defaults for whatever an object leaves out.
typedef struct template
{
    tecs_tiled_object object;
    const tecs_node *node, *tileset;
    uint32_t written_gid; // counts in the template's own tileset
    bool resolved;        // `gid` is the map's for it, or 0 if there is no such tile
    uint32_t gid;
}
template;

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
    tecs_point *points = tecs_keep_zeroed(reader, shape, count, sizeof *points);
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

static void read_shape(tecs_reader *reader, const tecs_node *node, tecs_tiled_object *object)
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
        object->label = shape == TECS_TILED_TEXT ? read_label(reader, child) : NULL;
        object->points = NULL;
        object->point_count = 0;
        if (shape == TECS_TILED_POLYGON || shape == TECS_TILED_POLYLINE)
            read_points(reader, child, object);
        return;
    }
}

// A size of 0 is one that is left out.
static double read_size(tecs_reader *reader, const tecs_node *node, const char *name, double otherwise)
{
    double size = tecs_read_length(reader, node, name, 0);
    return size != 0 ? size : otherwise;
}

// Reads an object's own attributes over those of `base`. The caller adds its tile, and what it inherits from tile and
// class.
static tecs_tiled_object read_over(tecs_reader *reader, const tecs_node *node, const tecs_tiled_object *base)
{
    const char *name = tecs_read_text(reader, node, "name"), *class_name = tecs_class_of(node, "");
    tecs_tiled_object object = *base;
    object.id = tecs_read_int(reader, node, "id", 0, INT_MIN, INT_MAX);
    object.name = *name ? name : base->name;
    object.class_name = *class_name ? tecs_keep_text(reader, node, class_name) : base->class_name;
    object.x = tecs_read_length(reader, node, "x", 0);
    object.y = tecs_read_length(reader, node, "y", 0);
    object.width = read_size(reader, node, "width", base->width);
    object.height = read_size(reader, node, "height", base->height);
    object.rotation = tecs_read_length(reader, node, "rotation", base->rotation);
    object.opacity = (float)fmin(fmax(tecs_read_length(reader, node, "opacity", base->opacity), 0), 1);
    object.visible = tecs_read_bool(reader, node, "visible", base->visible);
    object.properties = tecs_inherit(reader, node, tecs_read_properties(reader, node, ""), base->properties);
    read_shape(reader, node, &object);
    return object;
}

static const tecs_tiled_object plain = {.name = "", .class_name = "", .opacity = 1, .visible = true};

static uint32_t read_gid(tecs_reader *reader, const tecs_node *node)
{
    return (uint32_t)tecs_read_int(reader, node, "gid", 0, 0, UINT32_MAX);
}

// NULL if the object has none.
static template *template_of(tecs_reader *reader, const tecs_node *instance)
{
    tecs_path room;
    const char *path = tecs_resolve(reader, tecs_node_child(instance, "template"), &room);
    template *known = *path ? tecs_catalog_find(&reader->templates, path) : NULL;
    const tecs_node *file = *path && !known ? tecs_open_document(reader, instance, path, "template") : NULL;
    if (!file)
        return known;
    const tecs_node *node = tecs_node_child(file, "object");
    if (!node)
        tecs_refuse(reader, file, "the template has no object");
    if (tecs_node_child(node, "template"))
        tecs_refuse(reader, node, "a template cannot have a template of its own");
    template read = {.object = read_over(reader, node, &plain),
                     .node = node,
                     .tileset = tecs_node_child(file, "tileset"),
                     .written_gid = read_gid(reader, node)};
    return tecs_catalog_add(reader, file, &reader->templates, file->file, &read, sizeof read);
}

// Only a template whose tile is used adds its tileset to the map.
static uint32_t resolve_gid(tecs_reader *reader, template *from)
{
    if (from->resolved)
        return from->gid;
    from->resolved = true;
    uint32_t first = tecs_read_int(reader, from->tileset, "firstgid", 1, 1, TECS_TILED_GID_MASK);
    uint32_t gid = from->written_gid & TECS_TILED_GID_MASK;
    if (from->tileset && gid >= first && gid - first < TECS_MAX_GID)
        from->gid = tecs_template_first_gid(reader, from->tileset) + (gid - first);
    return from->gid;
}

// A tile's properties end in those that it has from its class, which share their names' memory with the class.
static tecs_tiled_properties set_on_tile(tecs_reader *reader, const tecs_tiled_tile *tile)
{
    tecs_tiled_properties own = tile->properties, defaults = tecs_class_defaults(reader, tile->class_name);
    for (int i = defaults.count; i-- && own.count;)
        own.count -= own.at[own.count - 1].name == defaults.at[i].name;
    return own;
}

// As in Tiled, an object has one class: its own, or else its tile's.
static void read_tile(tecs_reader *reader, const tecs_node *node, template *from, tecs_tiled_object *object)
{
    uint32_t written = read_gid(reader, node), gid = written & TECS_TILED_GID_MASK;
    if (gid >= reader->listed_gid_end)
        gid = 0;
    if (!written && from && from->written_gid & TECS_TILED_GID_MASK) {
        node = from->node;
        written = from->written_gid;
        gid = resolve_gid(reader, from);
    }
    if (!(written & TECS_TILED_GID_MASK))
        return;
    tecs_tiled_tile tile = tecs_tiled_tile_of(&reader->model->map, gid);
    if (tile.id < 0) {
        tecs_note_problem(reader, node, "object %d: no tileset holds tile %u", object->id,
                          written & TECS_TILED_GID_MASK);
        return;
    }
    object->shape = TECS_TILED_TILE;
    object->gid = gid | (written & ~TECS_TILED_GID_MASK);
    object->width = object->width != 0 ? object->width : tile.rect.width;
    object->height = object->height != 0 ? object->height : tile.rect.height;
    object->properties = tecs_inherit(reader, node, object->properties,
                                      *object->class_name ? set_on_tile(reader, &tile) : tile.properties);
    object->class_name = *object->class_name ? object->class_name : tile.class_name;
}

static tecs_tiled_object read_object(tecs_reader *reader, const tecs_node *node, bool in_map)
{
    template *from = template_of(reader, node);
    tecs_tiled_object object = read_over(reader, node, from ? &from->object : &plain);
    if (in_map)
        read_tile(reader, node, from, &object);
    object.properties = tecs_inherit(reader, node, object.properties, tecs_class_defaults(reader, object.class_name));
    return object;
}

// The object belongs to the layer that was added last.
static bool list_by_id(tecs_model *model, const tecs_tiled_object *object)
{
    return !object->id || tecs_model_object(model, object->id) ||
           (ARRAY_PUSH(model->objects, (tecs_listed_object){(int)model->layers.count - 1, object}) &&
            tecs_index_add(&model->objects_by_id, (uint32_t)object->id, model->objects.count));
}

const tecs_tiled_object *tecs_read_objects(tecs_reader *reader, const tecs_node *group, bool in_map, int *count)
{
    tecs_tiled_object *objects = tecs_keep_zeroed(reader, group, tecs_node_count(group, "object"), sizeof *objects);
    *count = 0;
    for (const tecs_node *node = tecs_node_child(group, "object"); node && objects && !reader->failed;
         node = tecs_node_sibling(node)) {
        tecs_tiled_object *object = &objects[(*count)++];
        *object = read_object(reader, node, in_map);
        tecs_check(reader, node, !in_map || list_by_id(reader->model, object));
    }
    return objects;
}
