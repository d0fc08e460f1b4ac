// Keeps each world's root, and reads the game's files from it.
#include "files/assets.h"

#include "base/memory.h"

#include <stdlib.h>
#include <tecs/ecs/embed.h>

static const char attachment[] = "tecs.root";

static void release_root(void *root)
{
    tecs_root_close(root);
    tecs_free(root);
}

static tecs_root *attached_root(tecs_world *world)
{
    tecs_root *root = tecs_attached(world, attachment);
    if (root)
        return root;
    root = tecs_calloc(1, sizeof *root);
    if (!root) {
        tecs_out_of_memory("tecs_set_root");
        tecs_report_error(world, NULL);
    } else if (tecs_attach(world, attachment, root, release_root)) {
        return root;
    }
    tecs_free(root);
    return NULL;
}

bool tecs_set_root(tecs_world *world, const char *root)
{
    if (tecs_refuse_in_parallel(world, __func__))
        return false;
    tecs_root opened, *current = attached_root(world);
    if (!current)
        return false;
    if (!root)
        return tecs_report(world, "tecs_set_root: no path was given");
    if (current->is_pinned)
        return tecs_report(world,
                           "tecs_set_root: files are being preloaded; wait for them, or call tecs_preload_cancel");
    if (!tecs_root_open(&opened, root))
        return tecs_report_error(world, NULL);
    tecs_root_close(current);
    *current = opened;
    return true;
}

const tecs_root *tecs_root_of(const tecs_world *world)
{
    static const tecs_root current_folder;
    const tecs_root *root = tecs_attached(world, attachment);
    return root ? root : &current_folder;
}

void tecs_pin_root(tecs_world *world, bool pinned)
{
    tecs_root *root = tecs_attached(world, attachment);
    if (root)
        root->is_pinned = pinned;
}

bool tecs_read_asset(tecs_world *world, const char *path, tecs_buffer *out)
{
    if (tecs_refuse_in_parallel(world, __func__))
        return false;
    if (!path)
        return tecs_report(world, "tecs_read_asset: no path was given");
    return tecs_root_read(tecs_root_of(world), path, out) || tecs_report_error(world, NULL);
}

bool tecs_has_asset(tecs_world *world, const char *path)
{
    if (tecs_refuse_in_parallel(world, __func__))
        return false;
    return path && tecs_root_has(tecs_root_of(world), path);
}
