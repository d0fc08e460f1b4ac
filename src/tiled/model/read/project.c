// A map stores only those members of a class that were set. The rest are in the nearest .tiled-project file, in the
// map's folder or above it.
#include "tiled/model/read/reader.h"

#include <stdio.h>

static bool is_project(const char *path)
{
    return strcmp(tecs_path_extension(path), ".tiled-project") == 0;
}

static bool keep_first_project(const char *name, void *user)
{
    tecs_path *first = user;
    if (is_project(name) && (!*first->text || strcmp(name, first->text) < 0))
        snprintf(first->text, sizeof first->text, "%s", name);
    return true;
}

static bool find_on_disk(const tecs_root *root, const char *map_path, tecs_path *project)
{
    tecs_path folder, name = {""};
    for (bool going = tecs_path_beside(&folder, map_path, "."); going;
         going = tecs_path_join(&folder, folder.text, "..")) {
        if (tecs_root_list(root, folder.text, keep_first_project, &name) && *name.text)
            return tecs_path_join(project, folder.text, name.text);
        const char *last = tecs_path_name(folder.text);
        if (!*last || strcmp(last, ".") == 0 || strcmp(last, "..") == 0)
            break;
    }
    return false;
}

static const char *find_project(const tecs_reader *reader, tecs_path *room)
{
    if (!reader->restoring)
        return find_on_disk(reader->root, reader->model->map.path, room) ? room->text : NULL;
    ARRAY_EACH (entry, reader->saved.entries)
        if (is_project(entry->name))
            return entry->name;
    return NULL;
}

static void list_classes(tecs_reader *reader)
{
    reader->project_sought = true;
    tecs_path room;
    const char *path = find_project(reader, &room);
    const tecs_node *project = path ? tecs_open_document(reader, NULL, path, NULL) : NULL;
    for (const tecs_node *type = tecs_node_child(project, "propertytype"); type; type = tecs_node_sibling(type)) {
        const char *name = tecs_node_text(type, "name", "");
        if (strcmp(tecs_node_text(type, "type", ""), "class") == 0 && !tecs_catalog_find(&reader->classes, name))
            tecs_catalog_add(reader, type, &reader->classes, name, &(tecs_class){.node = type}, sizeof(tecs_class));
    }
}

// Classes share their members, so a few nested classes can expand to more members than could ever be walked.
static bool is_within_limits(tecs_tiled_properties members, int depth, int *count)
{
    *count += members.count;
    bool modest = *count <= TECS_MAX_PROPERTIES && (!members.count || depth < TECS_MAX_CLASS_DEPTH);
    for (int i = 0; modest && i < members.count; i++)
        modest = is_within_limits(members.at[i].members, depth + 1, count);
    return modest;
}

static void read_class(tecs_reader *reader, tecs_class *class)
{
    class->read = true; // so a class that holds itself finds no members there
    bool shallow = reader->class_depth++ < TECS_MAX_CLASS_DEPTH;
    if (shallow)
        class->defaults = tecs_read_properties(reader, class->node, "");
    reader->class_depth--;
    if (!shallow || !is_within_limits(class->defaults, 0, &(int){0}))
        tecs_refuse(reader, class->node, "classes are nested more than %d deep, or to more than %d members",
                    TECS_MAX_CLASS_DEPTH, TECS_MAX_PROPERTIES);
}

tecs_tiled_properties tecs_class_defaults(tecs_reader *reader, const char *class_name)
{
    if (*class_name && !reader->project_sought)
        list_classes(reader);
    tecs_class *class = *class_name ? tecs_catalog_find(&reader->classes, class_name) : NULL;
    if (class && !class->read)
        read_class(reader, class);
    return class ? class->defaults : (tecs_tiled_properties){0};
}
