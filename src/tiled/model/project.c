// A map stores only those members of a class that were set. The rest are in the nearest .tiled-project file, in the
// map's folder or above it.
#include "tiled/model/reader.h"

#include <stdio.h>

enum {
    MAX_CLASS_DEPTH = 32
};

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

static bool find_among_saved(tecs_span saved, tecs_path *project)
{
    tecs_span packed;
    for (const char *path; (path = tecs_span_text(&saved)) && tecs_span_part(&saved, &packed);)
        if (is_project(path))
            return tecs_path_normalise(project, path);
    return false;
}

static void list_classes(tecs_reader *reader)
{
    tecs_path path;
    reader->project_sought = true;
    if (reader->saved.at ? !find_among_saved(reader->saved, &path)
                         : !find_on_disk(reader->root, reader->model->map.path, &path))
        return;
    const tecs_node *project = tecs_open_document(reader, NULL, path.text, NULL);
    for (const tecs_node *type = tecs_node_child(project, "propertytype"); type; type = tecs_node_sibling(type))
        if (strcmp(tecs_node_text(type, "type", ""), "class") == 0)
            tecs_check(reader, type, ARRAY_PUSH(reader->classes, (tecs_class){.node = type}));
}

tecs_tiled_properties tecs_class_defaults(tecs_reader *reader, const char *class_name)
{
    if (*class_name && !reader->project_sought)
        list_classes(reader);
    ARRAY_EACH (class, reader->classes) {
        if (!*class_name || strcmp(tecs_node_text(class->node, "name", ""), class_name) != 0)
            continue;
        if (!class->read && reader->class_depth == MAX_CLASS_DEPTH) {
            tecs_refuse(reader, class->node, "classes are nested more than %d deep", MAX_CLASS_DEPTH);
        } else if (!class->read) {
            class->read = true; // so a class that holds itself finds no members there
            reader->class_depth++;
            class->defaults = tecs_read_properties(reader, class->node, "");
            reader->class_depth--;
        }
        return class->defaults;
    }
    return (tecs_tiled_properties){0};
}
