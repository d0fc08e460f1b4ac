// Writes and reads the summary of a map's layers and tilesets.
#include "tiled/model/summary.h"

#include "base/hash.h"

// The bytes are the header, the layers and the tilesets. Each layer and tileset is followed by its strings.
typedef struct summary_header {
    uint64_t other_files; // a hash, which only tells two summaries apart
    int32_t width, height;
} summary_header;

typedef struct saved_layer {
    int32_t id, kind, z;
} saved_layer;

typedef struct saved_tileset {
    uint32_t first_gid, id_end, columns, tile_width, tile_height, spacing, margin;
} saved_tileset;

// ---- Writing ----

// The maps of a .world with their places, and the images of collections.
static uint64_t hash_other_files(const tecs_tiled_map *map)
{
    uint64_t hash = 0;
    for (int i = 0; i < map->part_count; i++)
        hash = tecs_hash_word(hash + tecs_hash_text(map->parts[i].path)) +
               tecs_hash(&map->parts[i].rect, sizeof(tecs_rect));
    for (int i = 0; i < map->tileset_count; i++)
        for (int t = 0; !*map->tilesets[i].image.path && t < map->tilesets[i].tile_count; t++)
            hash = tecs_hash_word(hash + tecs_hash_text(map->tilesets[i].tiles[t].image.path));
    return hash;
}

static bool write_layer(const tecs_tiled_layer *layer, tecs_buffer *out)
{
    saved_layer saved = {layer->id, layer->kind, layer->z};
    return tecs_buffer_append(out, &saved, sizeof saved) && tecs_append_text(out, layer->name);
}

static bool write_tileset(const tecs_tiled_tileset *tileset, tecs_buffer *out)
{
    saved_tileset saved = {tileset->first_gid,   tecs_id_end(tileset), tileset->columns, tileset->tile_width,
                           tileset->tile_height, tileset->spacing,     tileset->margin};
    return tecs_buffer_append(out, &saved, sizeof saved) && tecs_append_text(out, tileset->name) &&
           tecs_append_text(out, tileset->path) && tecs_append_text(out, tileset->image.path);
}

bool tecs_summary_write(const tecs_tiled_map *map, tecs_buffer *out)
{
    summary_header head = {hash_other_files(map), map->width, map->height};
    bool written = tecs_buffer_append(out, &head, sizeof head) && tecs_append_u32(out, map->layer_count);
    for (int i = 0; written && i < map->layer_count; i++)
        written = write_layer(&map->layers[i], out);
    written = written && tecs_append_u32(out, map->tileset_count);
    for (int i = 0; written && i < map->tileset_count; i++)
        written = write_tileset(&map->tilesets[i], out);
    return written;
}

// ---- Reading ----

static bool read_layers(tecs_summary *summary, tecs_span *bytes)
{
    uint32_t count;
    if (!tecs_span_count(bytes, sizeof(saved_layer), &count) || count > TECS_MAX_LAYERS)
        return tecs_span_damaged();
    tecs_tiled_layer *layers = tecs_arena_alloc(&summary->arena, count * sizeof *layers, _Alignof(tecs_tiled_layer));
    if (!layers)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        saved_layer saved;
        const char *name = tecs_span_read(bytes, &saved, sizeof saved) ? tecs_span_text(bytes) : NULL;
        if (!name || (uint32_t)saved.kind > TECS_TILED_IMAGE || (uint32_t)saved.z > TECS_MAX_LAYERS)
            return tecs_span_damaged();
        layers[i] = (tecs_tiled_layer){.id = saved.id, .name = name, .kind = saved.kind, .z = saved.z};
    }
    summary->map.layers = layers;
    summary->map.layer_count = (int)count;
    return true;
}

static bool read_tileset(tecs_tiled_tileset *tileset, tecs_span *bytes)
{
    saved_tileset saved;
    if (!tecs_span_read(bytes, &saved, sizeof saved) || saved.first_gid > TECS_MAX_GID || saved.id_end > TECS_MAX_GID ||
        saved.columns > TECS_MAX_IMAGE_SIDE || saved.tile_width > TECS_MAX_TILE_SIDE ||
        saved.tile_height > TECS_MAX_TILE_SIDE || saved.spacing > TECS_MAX_TILE_SIDE ||
        saved.margin > TECS_MAX_TILE_SIDE)
        return false;
    *tileset = (tecs_tiled_tileset){.first_gid = saved.first_gid,
                                    .count = (int)saved.id_end,
                                    .columns = (int)saved.columns,
                                    .tile_width = (int)saved.tile_width,
                                    .tile_height = (int)saved.tile_height,
                                    .spacing = (int)saved.spacing,
                                    .margin = (int)saved.margin};
    return (tileset->name = tecs_span_text(bytes)) && (tileset->path = tecs_span_text(bytes)) &&
           (tileset->image.path = tecs_span_text(bytes));
}

static bool read_tilesets(tecs_summary *summary, tecs_span *bytes)
{
    uint32_t count;
    if (!tecs_span_count(bytes, sizeof(saved_tileset), &count) || count > TECS_MAX_TILESETS)
        return tecs_span_damaged();
    tecs_tiled_tileset *tilesets =
        tecs_arena_alloc(&summary->arena, count * sizeof *tilesets, _Alignof(tecs_tiled_tileset));
    if (!tilesets)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (!read_tileset(&tilesets[i], bytes) || (i && tilesets[i].first_gid < tilesets[i - 1].first_gid))
            return tecs_span_damaged();
    summary->map.tilesets = tilesets;
    summary->map.tileset_count = (int)count;
    return true;
}

bool tecs_summary_read(tecs_summary *summary, tecs_span bytes)
{
    *summary = (tecs_summary){0};
    summary_header head;
    if (!tecs_span_read(&bytes, &head, sizeof head) || (uint32_t)head.width > TECS_MAX_CELL ||
        (uint32_t)head.height > TECS_MAX_CELL)
        return tecs_span_damaged();
    summary->map.width = head.width;
    summary->map.height = head.height;
    return read_layers(summary, &bytes) && read_tilesets(summary, &bytes);
}

void tecs_summary_free(tecs_summary *summary)
{
    tecs_arena_free(&summary->arena);
}
