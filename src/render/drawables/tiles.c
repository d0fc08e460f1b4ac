// Chunks of tiles: one instance for a whole grid. Its cells are uploaded when it comes near (scene/chunk_cells.c).
#include "render/drawables/instance_desc.h"

#include <float.h>

enum {
    PREFETCHED_CHUNKS = 8 // each lies a kilobyte after the last, which is too far for the processor to guess
};

static const float LARGEST_CELL = 1e6F;

static bool validate(const TileChunk *chunk)
{
    if (chunk->tile_width <= 0 || chunk->tile_height <= 0 || chunk->columns <= 0 || chunk->columns > LARGEST_IMAGE)
        return tecs_fail(
            "a TileChunk has tiles of %dx%d in %d columns; sizes must be above 0, and columns from 1 to %d",
            chunk->tile_width, chunk->tile_height, chunk->columns, LARGEST_IMAGE);
    if (chunk->spacing < 0 || chunk->margin < 0)
        return tecs_fail("a TileChunk has spacing %d and margin %d; neither may be negative", chunk->spacing,
                         chunk->margin);
    if (!(chunk->cell_width >= 0 && chunk->cell_height >= 0 && chunk->draw_width >= 0 && chunk->draw_height >= 0))
        return tecs_fail("a TileChunk has a negative cell size or drawn size");
    const tecs_tile_grid *grid = &chunk->grid;
    const float lengths[] = {chunk->cell_width, chunk->cell_height, chunk->draw_width, chunk->draw_height,
                             grid->column_x,    grid->column_y,     grid->row_x,       grid->row_y,
                             grid->odd_row_x,   grid->odd_column_y};
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        if (!(fabsf(lengths[i]) <= LARGEST_CELL))
            return tecs_fail("a TileChunk's sizes and steps must be numbers up to %.0f", LARGEST_CELL);
    return true;
}

// Returns whether the tiles fill their cells side by side.
static bool apply_grid(tecs_instance_desc *desc, const TileChunk *chunk)
{
    const tecs_tile_grid *grid = &chunk->grid;
    tecs_vec2 cell = {or_default(chunk->cell_width, (float)chunk->tile_width),
                      or_default(chunk->cell_height, (float)chunk->tile_height)};
    tecs_vec2 drawn = {or_default(chunk->draw_width, (float)chunk->tile_width),
                       or_default(chunk->draw_height, (float)chunk->tile_height)};
    tecs_axes steps = {{grid->column_x, grid->column_y}, {grid->row_x, grid->row_y}};
    if (steps.x.x == 0 && steps.x.y == 0 && steps.y.x == 0 && steps.y.y == 0)
        steps = axes_of(0, cell.x, cell.y);
    memcpy(desc->style.measures, &steps, sizeof steps);
    memcpy(desc->style.tile, (float[]){drawn.x, drawn.y, grid->odd_row_x, grid->odd_column_y}, sizeof desc->style.tile);
    desc->style.flags |= STYLE_CHUNK | (grid->hexagonal ? STYLE_HEXAGONAL : 0);

    const float last = TECS_TILE_CHUNK_SIZE - 1;
    tecs_bounds corners = bounds_mapped((tecs_bounds){0, 0, last, last}, steps, (tecs_vec2){0, 0});
    tecs_bounds tile = tecs_tile_box(&desc->style);
    corners = bounds_union(corners, bounds_moved(corners, grid->odd_row_x, grid->odd_column_y));
    desc->geometry.box =
        bounds_union(bounds_moved(corners, tile.left, tile.top), bounds_moved(corners, tile.right, tile.bottom));
    desc->geometry.corner = (tecs_vec2){chunk->offset_x, cell.y + chunk->offset_y};
    desc->geometry.axes = axes_of(0, 1, 1);
    return steps.x.x == drawn.x && steps.y.y == drawn.y && steps.x.y == 0 && steps.y.x == 0 && grid->odd_row_x == 0 &&
           grid->odd_column_y == 0 && !grid->hexagonal;
}

static bool is_exact_in_8_bits(float number)
{
    return number * 256 == rintf(number * 256);
}

// Neighbouring chunks each compute their shared edge from their own position, so rounding can open a gap. Unless the
// arithmetic is exact, a chunk is therefore drawn larger by the most that rounding can lose. A translucent one is not,
// since its overlap would show as much as the gap.
static float spill_of(const tecs_drawable *drawable, const tecs_instance_style *style)
{
    const Transform2D *at = drawable->components->at;
    bool exact = at->rotation == 0 && is_exact_in_8_bits(at->x) && is_exact_in_8_bits(at->y) &&
                 is_exact_in_8_bits(at->scale_x) && is_exact_in_8_bits(at->scale_y);
    float scale = smaller(fabsf(at->scale_x), fabsf(at->scale_y)), side = larger(style->tile[0], style->tile[1]);
    if (exact || scale == 0 || (drawable->components->tint && drawable->components->tint->a < 1))
        return 0;
    return 2 * FLT_EPSILON * (larger(fabsf(at->x), fabsf(at->y)) / scale + side * TECS_TILE_CHUNK_SIZE);
}

static tecs_chunk *require_chunk(tecs_scene *scene, tecs_instance *instance)
{
    if (instance->chunk)
        return &scene->chunks.at[instance->chunk];
    if (scene->free_chunks.count) {
        instance->chunk = scene->free_chunks.at[--scene->free_chunks.count];
    } else {
        uint32_t count = scene->chunks.count ? scene->chunks.count + 1 : 2;
        if (!ARRAY_RESERVE(scene->chunks, count) || !ARRAY_RESERVE(scene->free_chunks, count))
            return NULL;
        instance->chunk = count - 1;
        scene->chunks.count = count;
    }
    scene->chunk_count++;
    return memset(&scene->chunks.at[instance->chunk], 0, sizeof(tecs_chunk));
}

// Returns the image of a valid chunk, and notes what shaders need for it. Returns NULL after tecs_fail.
static const tecs_atlas_image *image_of(tecs_scene *scene, const TileChunk *chunk, uint32_t *features)
{
    const tecs_atlas_image *entry = validate(chunk) ? tecs_atlas_find_image(scene->atlas, chunk->tileset) : NULL;
    if (!entry)
        return NULL;
    const tecs_image_record *image = tecs_asset_at(&tecs_images, chunk->tileset.id);
    *features =
        (entry->features & ~FEATURE_TRANSLUCENT) | (!entry->white && image->occluders.count ? FEATURE_OCCLUDER : 0);
    return entry;
}

static bool build_chunk(tecs_instance_writer *writer)
{
    const tecs_drawable_components *components = writer->drawable->components;
    const TileChunk *source = components->chunk;
    tecs_scene *scene = writer->builder->scene;
    uint32_t features;
    const tecs_atlas_image *entry = image_of(scene, source, &features);
    if (!entry)
        return false;
    if (!entry->white && (source->tile_width > entry->rect.width || source->tile_height > entry->rect.height))
        return true;
    uint32_t id = tecs_next_instance(writer);
    tecs_chunk *chunk = id ? require_chunk(scene, &scene->instances.at[id]) : NULL;
    if (!chunk)
        return false;

    tecs_instance_desc desc;
    tecs_instance_desc_init(&desc, writer);
    chunk->regular = apply_grid(&desc, source);
    desc.style.spill = spill_of(writer->drawable, &desc.style);
    chunk->immediate_source = writer->drawable->entity ? NULL : source;
    scene->order_dirty |= chunk->ordered != (components->order != NULL) ||
                          (tecs_is_near(scene, id) && (chunk->ordered || chunk->overlaps));
    chunk->ordered = components->order;
    chunk->z = components->at->z;
    chunk->first_anchor =
        axes_apply(axes_of(components->at->rotation, components->at->scale_x, components->at->scale_y), 0,
                   desc.geometry.corner.y - source->offset_y);
    desc.state.page = entry->rect.page;
    desc.features |= features;
    desc.style.flags |= entry->features & FEATURE_SMOOTH ? STYLE_SMOOTH : 0;
    desc.style.source = chunk->grid ? chunk->grid - 1 : 0;
    if (!entry->white)
        desc.style.size = (uint32_t)source->tile_height << 16 | (uint32_t)source->tile_width;

    // Views stack and cover chunks by how their cells lie.
    if (tecs_is_near(scene, id) &&
        !(same_bits(&scene->styles.at[id], &desc.style, sizeof desc.style) &&
          same_bits(&scene->transforms.at[id].parallax, &desc.parallax, sizeof desc.parallax)))
        tecs_scene_reorder(scene, id);
    return tecs_write_instance(writer, id, &desc);
}

// Most chunks of a large map are out of sight when it is spawned.
static bool estimate_chunk(tecs_scene *scene, const tecs_drawable_components *columns, size_t row, float *extent)
{
    const TileChunk *source = &columns->chunk[row];
    uint32_t features;
    if (!image_of(scene, source, &features))
        return false;
    scene->features |= features | FEATURE_TILES | (columns->tiled_tint ? FEATURE_BRIGHT : 0);
    tecs_instance_desc desc = {0};
    __builtin_prefetch(source + PREFETCHED_CHUNKS);
    __builtin_prefetch(&source[PREFETCHED_CHUNKS].grid);
    apply_grid(&desc, source);
    *extent = tecs_extent_of_quad(&desc.geometry);
    return true;
}

const tecs_drawable_kind tecs_chunk_kind = {
    .build = build_chunk, .estimate_extent = estimate_chunk, .is_tile_grid = true};
