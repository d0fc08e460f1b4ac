// The player's save folder. A replay gets copies of the files in a folder of its own, and so overwrites no save.
#include "base/hash.h"
#include "native/native.h"
#include "os/os.h"

#include <stdio.h>
#include <tecs/ecs.h>

static bool locate(tecs_path *path, const char *parent, const char *identity, const char *name)
{
    char *folder = SDL_GetPrefPath(parent, identity);
    bool joined = folder ? tecs_path_join(path, folder, name) : tecs_fail("%s", SDL_GetError());
    SDL_free(folder);
    return joined;
}

// Each file starts as the player has it, once in a run.
static bool borrow(tecs_native *native, const char *name)
{
    tecs_path original = native->save_path, *copy = &native->save_path;
    if (!locate(copy, "tecs-replays", native->identity.text, name))
        return false;
    if (tecs_index_find(&native->borrowed, tecs_hash_text(name)) || tecs_os_is_folder(original.text))
        return true;
    remove(copy->text);
    tecs_buffer bytes = {0};
    bool copied = !tecs_os_file_version(original.text) || (tecs_os_read_file(original.text, &bytes) &&
                                                           tecs_os_replace_file(copy->text, bytes.data, bytes.size));
    tecs_buffer_free(&bytes);
    return copied && tecs_index_add(&native->borrowed, tecs_hash_text(name), 1);
}

static bool lies_inside(const tecs_path *name)
{
    bool climbs = strncmp(name->text, "..", 2) == 0 && (!name->text[2] || name->text[2] == '/');
    bool has_drive = name->text[0] && name->text[1] == ':';
    return (name->text[0] != '/' && !has_drive && !climbs) || tecs_fail("%s lies outside the save folder", name->text);
}

const char *tecs_save_path(tecs_world *world, const char *name)
{
    tecs_native *native = tecs_native_of(world, __func__);
    tecs_path normal;
    if (!native)
        return NULL;
    if (tecs_path_normalise(&normal, name ? name : "") && lies_inside(&normal) &&
        locate(&native->save_path, "", native->identity.text, normal.text) &&
        (!native->is_replay || borrow(native, normal.text)))
        return native->save_path.text;
    tecs_report(world, "%s: %s", __func__, tecs_error());
    return NULL;
}
