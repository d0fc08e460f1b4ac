// Recording and looking up the older names of types and fields.
#include "ecs/types/former_names.h"

#include <stdio.h>
#include <string.h>

bool tecs_leaf_was_called(const tecs_leaf *leaf, const char *path)
{
    for (uint32_t i = 0; i < leaf->former_count; i++)
        if (!strcmp(leaf->former_paths[i], path))
            return true;
    return false;
}

bool tecs_type_was_called(const tecs_type *type, const char *name)
{
    for (const tecs_former_name *former = type->former_names; former && former->name; former++)
        if (!former->field && !strcmp(former->name, name))
            return true;
    return false;
}

// What follows `field` in a path that leads through it, such as ".x" or ""; NULL for any other path.
static const char *path_after(const char *path, const char *field)
{
    size_t length = strlen(field);
    return !strncmp(path, field, length) && strchr(".[", path[length]) ? path + length : NULL;
}

bool tecs_leaf_add_former_path(tecs_arena *arena, tecs_leaf *leaf, const char *head, const char *tail)
{
    char path[MAX_LEAF_PATH];
    snprintf(path, sizeof path, "%s%s", head, tail);
    const char **paths = tecs_arena_alloc(arena, (leaf->former_count + 1) * sizeof *paths, sizeof *paths);
    if (!paths || !(paths[leaf->former_count] = tecs_arena_text(arena, path)))
        return false;
    for (uint32_t i = 0; i < leaf->former_count; i++)
        paths[i] = leaf->former_paths[i];
    leaf->former_paths = paths;
    leaf->former_count++;
    return true;
}

// The paths that a leaf had by the former names inside its struct change with the struct's own name too.
bool tecs_leaves_add_former_name(tecs_arena *arena, const tecs_type *type, tecs_leaf_list *leaves,
                                 const tecs_former_name *former)
{
    bool found = false;
    ARRAY_EACH (leaf, *leaves) {
        for (uint32_t i = 0, count = leaf->former_count; i <= count; i++) {
            const char *tail = path_after(i ? leaf->former_paths[i - 1] : leaf->path, former->field);
            if (tail && !tecs_leaf_add_former_path(arena, leaf, former->name, tail))
                return false;
            found |= tail != NULL;
        }
    }
    return found || tecs_fail("%s has no field %s, which is said to have been called %s", type->name, former->field,
                              former->name);
}

bool tecs_former_names_copy(tecs_arena *arena, tecs_type *type, const tecs_former_name *source)
{
    size_t count = 0;
    while (source && source[count].name)
        count++;
    tecs_former_name *copy = tecs_arena_alloc(arena, (count + 1) * sizeof *copy, sizeof(void *));
    if (!copy)
        return false;
    memset(copy, 0, (count + 1) * sizeof *copy);
    for (size_t i = 0; i < count; i++)
        if (!(copy[i].name = tecs_arena_text(arena, source[i].name)) ||
            (source[i].field && !(copy[i].field = tecs_arena_text(arena, source[i].field))))
            return false;
    type->former_names = copy;
    return true;
}

bool tecs_same_former_names(const tecs_former_name *known, const tecs_former_name *other)
{
    for (; known->name && other && other->name; known++, other++)
        if (!tecs_texts_equal(known->name, other->name) || !tecs_texts_equal(known->field, other->field))
            return false;
    return !known->name && !(other && other->name);
}
