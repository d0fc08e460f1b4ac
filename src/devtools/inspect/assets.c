// The request `assets`. Memory is what the engine holds of an asset on the CPU; an image that is drawn takes as much
// again on the GPU.
#include "assets/image.h"
#include "assets/snapshot.h"
#include "devtools/inspect/entities.h"
#include "tiled/maps.h"

enum {
    DEFAULT_LIMIT = 1000
};

typedef struct listed_asset {
    const char *kind, *name;
    size_t bytes;
    const tecs_image_record *image;
} listed_asset;

typedef struct asset_list {
    ARRAY(listed_asset) all;
    const char *search;
    size_t bytes;
} asset_list;

static bool add_asset(asset_list *list, listed_asset asset)
{
    if (list->search && !tecs_text_holds(asset.name, list->search))
        return true;
    list->bytes += asset.bytes;
    return ARRAY_PUSH(list->all, asset);
}

static bool add_store(asset_list *list, const tecs_assets *store)
{
    ARRAY_EACH (record, store->records) {
        const tecs_asset *asset = *record;
        if (asset->state == ASSET_LOADED &&
            !add_asset(list, (listed_asset){store->kind->noun, asset->name,
                                            store->kind->bytes ? store->kind->bytes(asset) : 0,
                                            store == &tecs_images ? (const tecs_image_record *)asset : NULL}))
            return false;
    }
    return true;
}

// Its cells and its objects, which outweigh the rest.
static size_t bytes_of_map(const tecs_model *model)
{
    size_t bytes = 0;
    ARRAY_EACH (layer, model->layers) {
        bytes += sizeof *layer + (size_t)layer->object_count * sizeof(tecs_tiled_object);
        if (layer->cells)
            bytes += layer->cells->blocks.capacity * sizeof(tecs_cell_block) +
                     layer->cells->originals.count * sizeof(tecs_original_block);
    }
    return bytes;
}

static bool list_assets(const tecs_world *world, asset_list *list)
{
    ARRAY_EACH (component, world->components.all) {
        const tecs_assets *store = tecs_assets_of_handle(world, &(*component)->schema->type);
        if (store && !add_store(list, store))
            return false;
    }
    const tecs_maps *maps = tecs_maps_if_any(world);
    for (uint32_t i = 0; maps && i < maps->records.count; i++) {
        const tecs_map_record *map = maps->records.at[i];
        if (map->model && !add_asset(list, (listed_asset){"map", map->path, bytes_of_map(map->model), NULL}))
            return false;
    }
    return true;
}

static int larger_first(const void *first, const void *second)
{
    const listed_asset *a = first, *b = second;
    int by_name = strcmp(a->name, b->name);
    return a->bytes != b->bytes ? (a->bytes < b->bytes ? 1 : -1) : by_name ? by_name : strcmp(a->kind, b->kind);
}

static void write_asset(tecs_json_writer *out, const listed_asset *asset)
{
    tecs_json_begin_object(out, NULL);
    tecs_json_put_text(out, "kind", asset->kind);
    tecs_json_put_text(out, "name", asset->name);
    tecs_json_put_uint(out, "bytes", asset->bytes);
    if (asset->image) {
        tecs_json_put_int(out, "width", asset->image->width);
        tecs_json_put_int(out, "height", asset->image->height);
    }
    tecs_json_end_object(out);
}

bool tecs_answer_assets(tecs_ask *ask, void *inspector)
{
    (void)inspector;
    asset_list list = {.search = tecs_json_text_at(ask->arguments, "search")};
    bool listed = list_assets(ask->world, &list);
    if (list.all.count)
        qsort(list.all.at, list.all.count, sizeof *list.all.at, larger_first);
    uint64_t first = (uint64_t)tecs_json_number_at(ask->arguments, "offset", 0);
    uint64_t end = first + (uint64_t)tecs_json_number_at(ask->arguments, "limit", DEFAULT_LIMIT);
    tecs_json_put_uint(ask->out, "total", list.all.count);
    tecs_json_put_uint(ask->out, "bytes", list.bytes);
    tecs_json_begin_list(ask->out, "assets");
    for (uint64_t i = first; i < end && i < list.all.count; i++)
        write_asset(ask->out, &list.all.at[i]);
    tecs_json_end_list(ask->out);
    tecs_free(list.all.at);
    return listed;
}
