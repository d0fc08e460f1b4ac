// Loads maps in the background, with their images and the maps of a .world.
#include "files/letter_case.h"
#include "tiled/maps.h"

typedef struct map_state {
    tecs_model *model;
} map_state;

// Tiled writes a map's keys in the order of the alphabet, so these come early, and no sheet starts with them.
static bool claims(const tecs_root *root, const char *path)
{
    static const char *const keys[] = {"\"compressionlevel\"", "\"infinite\"", "\"orientation\"",
                                       "\"tilelayer\"",        "\"tilesets\"", "\"layers\""};
    if (!tecs_same_but_for_case(tecs_path_extension(path), ".json"))
        return true;
    char start[4096] = {0};
    size_t size;
    tecs_stream stream;
    if (tecs_stream_open(&stream, root, path))
        tecs_stream_read(&stream, start, sizeof start - 1, &size);
    tecs_stream_close(&stream);
    char *frames = strstr(start, "\"frames\""); // a sheet may list its layers after these
    if (frames)
        *frames = 0;
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strstr(start, keys[i]))
            return true;
    return false;
}

static bool is_loaded(tecs_world *world, const tecs_preload_file *file)
{
    tecs_maps *maps = tecs_maps_if_any(world);
    const tecs_map_record *record = maps ? tecs_map_named(maps, file->path) : NULL;
    return record && record->model;
}

static bool read_model(void *user, const tecs_root *root, const tecs_preload_file *file)
{
    map_state *state = user;
    state->model = tecs_model_read(root, file->path);
    return false;
}

static void need_image(tecs_preload_needs *needs, const tecs_model *model, const tecs_tiled_image *image)
{
    if (*image->path && !image->bytes && !tecs_image_is_missing(model, image->path))
        needs->add(needs, (tecs_preload_file){&tecs_image_preloader, image->path, image->color_key});
}

static void list_needs(void *user, const tecs_preload_file *file, tecs_preload_needs *needs)
{
    const tecs_model *model = ((map_state *)user)->model;
    if (!model)
        return;
    ARRAY_EACH (part, model->parts)
        needs->add(needs, (tecs_preload_file){.preloader = file->preloader, .path = part->path});
    ARRAY_EACH (layer, model->layers)
        need_image(needs, model, &layer->image);
    ARRAY_EACH (tileset, model->tilesets) {
        need_image(needs, model, &tileset->image);
        for (int i = 0; !*tileset->image.path && i < tileset->tile_count; i++)
            need_image(needs, model, &tileset->tiles[i].image);
    }
}

static bool finish(void *user, tecs_world *world, const tecs_preload_file *file, tecs_asset_uses *uses)
{
    (void)uses; // the maps of a .world stay until it is unloaded
    map_state *state = user;
    tecs_maps *maps = state->model ? tecs_maps_of(world) : NULL;
    tecs_map_record *record = maps ? tecs_map_named(maps, file->path) : NULL;
    if (!record || record->model)
        return tecs_tiled_load(world, file->path).id;
    tecs_model *model = state->model;
    state->model = NULL;
    return tecs_map_adopt(record, model);
}

static void release(void *state)
{
    tecs_model_free(((map_state *)state)->model);
}

const tecs_preloader tecs_map_preloader = {
    .extensions = (const char *const[]){".tmx", ".tmj", ".world", ".json", ".xml", NULL},
    .state_size = sizeof(map_state),
    .claims = claims,
    .is_loaded = is_loaded,
    .work = read_model,
    .list_needs = list_needs,
    .finish = finish,
    .release = release,
};
