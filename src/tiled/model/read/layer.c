// Reads layers, and flattens their groups.
#include "tiled/model/read/reader.h"

#include <limits.h>
#include <math.h>

static void read_children(tecs_reader *reader, const tecs_node *parent, const tecs_tiled_layer *group);

static tecs_tiled_layer read_common(tecs_reader *reader, const tecs_node *node, tecs_tiled_layer_kind kind)
{
    static const char *const modes[] = {"normal",     "add",        "multiply",    "screen",     "overlay",
                                        "darken",     "lighten",    "color-dodge", "color-burn", "hard-light",
                                        "soft-light", "difference", "exclusion",   NULL};
    int mode = tecs_read_choice(node, "mode", modes);
    uint32_t tint = tecs_read_color(reader, node, "tintcolor", UINT32_MAX);
    // Before there were offsets, an image layer was placed by x and y.
    bool placed = kind == TECS_TILED_IMAGE && !tecs_node_child(node, "offsetx");
    tecs_tiled_layer layer = {
        .id = tecs_read_int(reader, node, "id", 0, INT_MIN, INT_MAX),
        .name = tecs_read_text(reader, node, "name"),
        .class_name = tecs_read_text(reader, node, "class"),
        .kind = kind,
        .visible = tecs_read_bool(reader, node, "visible", true),
        .offset = {tecs_read_length(reader, node, placed ? "x" : "offsetx", 0),
                   tecs_read_length(reader, node, "offsety", placed ? tecs_read_length(reader, node, "y", 0) : 0)},
        .parallax = {tecs_read_length(reader, node, "parallaxx", 1), tecs_read_length(reader, node, "parallaxy", 1)},
        .opacity = (float)fmin(fmax(tecs_read_number(reader, node, "opacity", 1), 0), 1),
        .blend = mode < 0 ? TECS_TILED_NORMAL : (tecs_tiled_blend)mode,
        .image.path = "",
    };
    static const int shifts[] = {16, 8, 0, 24};
    for (int i = 0; i < 4; i++)
        layer.tint[i] = (float)(tint >> shifts[i] & 255) / 255;
    layer.properties = tecs_read_properties(reader, node, layer.class_name);
    return layer;
}

static void join_group(tecs_tiled_layer *layer, const tecs_tiled_layer *group)
{
    layer->group = group;
    layer->visible = layer->visible && group->visible;
    layer->offset = (tecs_point){layer->offset.x + group->offset.x, layer->offset.y + group->offset.y};
    layer->parallax = (tecs_point){layer->parallax.x * group->parallax.x, layer->parallax.y * group->parallax.y};
    layer->opacity *= group->opacity;
    for (int i = 0; i < 4; i++)
        layer->tint[i] *= group->tint[i];
}

static void read_group(tecs_reader *reader, const tecs_node *node, const tecs_tiled_layer *layer)
{
    tecs_tiled_layer *group = tecs_keep_zeroed(reader, node, 1, sizeof *group);
    if (!group)
        return;
    *group = *layer;
    read_children(reader, node, group);
}

static void read_contents(tecs_reader *reader, const tecs_node *node, tecs_tiled_layer *layer)
{
    if (layer->kind == TECS_TILED_TILES) {
        tecs_plan_cells(reader, node, layer);
    } else if (layer->kind == TECS_TILED_OBJECTS) {
        layer->top_down = strcmp(tecs_node_text(node, "draworder", ""), "index") != 0;
        layer->objects = tecs_read_objects(reader, node, true, &layer->object_count);
    } else {
        layer->image = tecs_read_image(reader, tecs_node_child(node, "image"));
        layer->repeat_x = tecs_read_bool(reader, node, "repeatx", false);
        layer->repeat_y = tecs_read_bool(reader, node, "repeaty", false);
    }
}

static void read_layer(tecs_reader *reader, const tecs_node *node, tecs_tiled_layer_kind kind,
                       const tecs_tiled_layer *group)
{
    tecs_model *model = reader->model;
    tecs_tiled_layer layer = read_common(reader, node, kind);
    if (group)
        join_group(&layer, group);
    if (fmax(fabs(layer.parallax.x), fabs(layer.parallax.y)) > TECS_MAX_PIXELS)
        tecs_refuse(reader, node, "with that of its groups, the parallax is more than %d", TECS_MAX_PIXELS);
    if (kind == TECS_TILED_GROUP)
        read_group(reader, node, &layer);
    else if (model->layers.count == TECS_MAX_LAYERS)
        tecs_refuse(reader, node, "the map has more than %d layers", TECS_MAX_LAYERS);
    else if (tecs_check(reader, node, ARRAY_PUSH(model->layers, layer)))
        read_contents(reader, node, &model->layers.at[model->layers.count - 1]);
}

static void read_children(tecs_reader *reader, const tecs_node *parent, const tecs_tiled_layer *group)
{
    static const char *const kinds[] = {"layer", "objectgroup", "imagelayer", "group"};
    for (const tecs_node *node = parent->first; node && !reader->failed; node = node->next)
        for (size_t kind = 0; kind < COUNT_OF(kinds); kind++)
            if (tecs_node_is(node, kinds[kind]))
                read_layer(reader, node, (tecs_tiled_layer_kind)kind, group);
}

static void stack_layers(tecs_tiled_layer *layers, int count)
{
    for (int i = count - 1; i >= 0; i--) {
        tecs_tiled_layer *layer = &layers[i];
        layer->y_sort = layer->cells && tecs_tiled_bool(layer->properties, "ySort", false);
        bool joins = layer->y_sort && i + 1 < count && (layer[1].y_sort || layer[1].kind == TECS_TILED_OBJECTS);
        layer->z = joins ? layer[1].z : i + 1;
    }
}

void tecs_read_layers(tecs_reader *reader, const tecs_node *map)
{
    tecs_model *model = reader->model;
    read_children(reader, map, NULL);
    stack_layers(model->layers.at, (int)model->layers.count);
    tecs_find_owners(reader, map); // only now, since templates add tilesets
    tecs_fill_cells(reader, map);
}
