// Reads custom properties, and merges them with their defaults.
#include "tiled/model/read/reader.h"

static tecs_tiled_properties read_members(tecs_reader *reader, const tecs_node *parent, const char *name,
                                          tecs_tiled_properties declared);

// In JSON, the members of a class state no type: it comes from their declaration, or failing that from their value.
static void read_type(tecs_reader *reader, const tecs_node *node, const tecs_tiled_property *declared,
                      tecs_tiled_property *property)
{
    static const char *const types[] = {"string", "int",    "float", "bool", "color",
                                        "file",   "object", "class", "list", NULL};
    int stated = tecs_read_choice(node, "type", types), guessed = tecs_read_choice(node, "guessedtype", types);
    if (stated < 0 && guessed >= 0 && declared) {
        property->type = declared->type;
        property->type_name = declared->type_name;
        return;
    }
    int type = stated >= 0 ? stated : guessed;
    property->type = type >= 0 ? (tecs_tiled_type)type : TECS_TILED_STRING;
    property->type_name =
        tecs_read_text(reader, node, tecs_node_child(node, "propertyType") ? "propertyType" : "propertytype");
}

static void read_value(tecs_reader *reader, const tecs_node *node, tecs_tiled_property *property)
{
    switch (property->type) {
    case TECS_TILED_STRING:
        property->text = tecs_keep_text(reader, node, tecs_node_text(node, "value", node->text));
        return;
    case TECS_TILED_FILE:
        property->text = tecs_keep_path(reader, tecs_node_child(node, "value"));
        return;
    case TECS_TILED_CLASS:
        property->members = tecs_read_properties(reader, node, property->type_name);
        break;
    case TECS_TILED_LIST:
        property->members = read_members(reader, node, "item", (tecs_tiled_properties){0});
        break;
    case TECS_TILED_BOOL:
        property->number = tecs_read_bool(reader, node, "value", false);
        break;
    case TECS_TILED_COLOR:
        property->number = tecs_read_color(reader, node, "value", 0);
        break;
    default:
        property->number = tecs_read_number(reader, node, "value", 0);
    }
    property->text = tecs_read_text(reader, node, "value");
}

static tecs_tiled_properties read_members(tecs_reader *reader, const tecs_node *parent, const char *name,
                                          tecs_tiled_properties declared)
{
    int count = tecs_node_count(parent, name);
    tecs_tiled_property *members = tecs_keep_zeroed(reader, parent, (size_t)count, sizeof *members);
    if (!members)
        return (tecs_tiled_properties){0};
    tecs_tiled_property *member = members;
    for (const tecs_node *node = tecs_node_child(parent, name); node; node = tecs_node_sibling(node), member++) {
        member->name = tecs_read_text(reader, node, "name");
        read_type(reader, node, tecs_node_child(node, "type") ? NULL : tecs_tiled_find(declared, member->name), member);
        read_value(reader, node, member);
    }
    return (tecs_tiled_properties){members, count};
}

tecs_tiled_properties tecs_read_properties(tecs_reader *reader, const tecs_node *owner, const char *class_name)
{
    const tecs_node *list = tecs_node_child(owner, "properties");
    if (tecs_node_count(list, "property") > TECS_MAX_PROPERTIES)
        tecs_refuse(reader, list, "there are more than %d properties", TECS_MAX_PROPERTIES);
    tecs_tiled_properties defaults = tecs_class_defaults(reader, class_name);
    return tecs_inherit(reader, owner, read_members(reader, list, "property", defaults), defaults);
}

tecs_tiled_properties tecs_inherit(tecs_reader *reader, const tecs_node *at, tecs_tiled_properties own,
                                   tecs_tiled_properties defaults)
{
    if (!own.count || !defaults.count)
        return own.count ? own : defaults;
    tecs_tiled_property *all = tecs_keep_zeroed(reader, at, (size_t)own.count + (size_t)defaults.count, sizeof *all);
    if (!all)
        return own;
    memcpy(all, own.at, (size_t)own.count * sizeof *all);
    int count = own.count;
    for (int i = 0; i < defaults.count; i++)
        if (!tecs_tiled_find(own, defaults.at[i].name))
            all[count++] = defaults.at[i];
    if (count > TECS_MAX_PROPERTIES)
        tecs_refuse(reader, at, "there are more than %d properties", TECS_MAX_PROPERTIES);
    return (tecs_tiled_properties){all, count};
}
