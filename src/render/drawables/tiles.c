#include "render/drawables/instance_desc.h"

#include <float.h>

static const float LARGEST_CELL = 1e6F;

static bool is_sound(const TileChunk *chunk)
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
static bool draft_grid(tecs_draft *out, const TileChunk *chunk)
{
    const tecs_tile_grid *grid = &chunk->grid;
    tecs_vec2 cell = {or_default(chunk->cell_width, (float)chunk->tile_width),
                      or_default(chunk->cell_height, (float)chunk->tile_height)};
    tecs_vec2 drawn = {or_default(chunk->draw_width, (float)chunk->tile_width),
                       or_default(chunk->draw_height, (float)chunk->tile_height)};
    tecs_axes steps = {{grid->column_x, grid->column_y}, {grid->row_x, grid->row_y}};
    if (steps.x.x == 0 && steps.x.y == 0 && steps.y.x == 0 && steps.y.y == 0)
        steps = axes_of(0, cell.x, cell.y);
    memcpy(out->form.measures, &steps, sizeof steps);
    memcpy(out->form.tile, (float[]){drawn.x, drawn.y, grid->odd_row_x, grid->odd_column_y}, sizeof out->form.tile);
    out->form.flags |= FORM_CHUNK | (grid->hexagonal ? FORM_HEXAGONAL : 0);

    const float last = TECS_TILE_CHUNK_SIZE - 1;
    tecs_bounds corners = bounds_mapped((tecs_bounds){0, 0, last, last}, steps, (tecs_vec2){0, 0});
    tecs_bounds tile = tecs_tile_box(&out->form);
    corners = bounds_union(corners, bounds_moved(corners, grid->odd_row_x, grid->odd_column_y));
    out->outline.box =
        bounds_union(bounds_moved(corners, tile.left, tile.top), bounds_moved(corners, tile.right, tile.bottom));
    out->outline.corner = (tecs_vec2){chunk->offset_x, cell.y + chunk->offset_y};
    out->outline.axes = axes_of(0, 1, 1);
    return steps.x.x == drawn.x && steps.y.y == drawn.y && steps.x.y == 0 && steps.y.x == 0 && grid->odd_row_x == 0 &&
           grid->odd_column_y == 0 && !grid->hexagonal;
}

static bool is_round(float number)
{
    return number * 256 == rintf(number * 256);
}

// Neighbours reckon the edge between them each from its own position. Unless that is exact, a chunk reaches a little
// further than rounding could leave it short. In a faded layer the overlap would show as much as the gap.
static float spill_of(const tecs_subject *subject, const tecs_form *form)
{
    const Transform2D *at = subject->look->at;
    bool exact =
        at->rotation == 0 && is_round(at->x) && is_round(at->y) && is_round(at->scale_x) && is_round(at->scale_y);
    float scale = smaller(fabsf(at->scale_x), fabsf(at->scale_y)), side = larger(form->tile[0], form->tile[1]);
    if (exact || scale == 0 || (subject->look->tint && subject->look->tint->a < 1))
        return 0;
    return 2 * FLT_EPSILON * (larger(fabsf(at->x), fabsf(at->y)) / scale + side * TECS_TILE_CHUNK_SIZE);
}

static tecs_chunk *chunk_of(tecs_scene *scene, tecs_piece *piece)
{
    if (piece->chunk)
        return &scene->chunks.at[piece->chunk];
    if (scene->free_chunks.count) {
        piece->chunk = scene->free_chunks.at[--scene->free_chunks.count];
    } else {
        uint32_t count = scene->chunks.count ? scene->chunks.count + 1 : 2;
        if (!ARRAY_RESERVE(scene->chunks, count) || !ARRAY_RESERVE(scene->free_chunks, count))
            return NULL;
        piece->chunk = count - 1;
        scene->chunks.count = count;
    }
    scene->chunk_count++;
    return memset(&scene->chunks.at[piece->chunk], 0, sizeof(tecs_chunk));
}

bool tecs_write_chunk(tecs_writer *to)
{
    const tecs_look *look = to->subject->look;
    const TileChunk *source = look->chunk;
    tecs_scene *scene = to->describer->scene;
    const tecs_resident *resident = is_sound(source) ? tecs_atlas_image(scene->atlas, source->tileset) : NULL;
    if (!resident)
        return false;
    if (!resident->white &&
        (source->tile_width > resident->patch.width || source->tile_height > resident->patch.height))
        return true;
    uint32_t id = tecs_next_piece(to, KIND_CHUNK);
    tecs_chunk *chunk = id ? chunk_of(scene, &scene->pieces.at[id]) : NULL;
    if (!chunk)
        return false;

    tecs_draft out;
    tecs_draft_begin(&out, to, true);
    chunk->regular = draft_grid(&out, source);
    out.form.spill = spill_of(to->subject, &out.form);
    chunk->sketch = to->subject->entity ? NULL : source;
    scene->reorder |=
        chunk->ordered != (look->order != NULL) || (tecs_is_near(scene, id) && (chunk->ordered || chunk->overlaps));
    chunk->ordered = look->order;
    chunk->z = look->at->z;
    chunk->first_anchor = axes_apply(axes_of(look->at->rotation, look->at->scale_x, look->at->scale_y), 0,
                                     out.outline.corner.y - source->offset_y);
    out.state.page = resident->patch.page;
    out.features |= resident->features & ~FEATURE_TRANSLUCENT;
    out.form.flags |= resident->features & FEATURE_SMOOTH ? FORM_SMOOTH : 0;
    out.form.source = chunk->grid ? chunk->grid - 1 : 0;
    if (!resident->white) {
        const tecs_image_record *image = tecs_asset_at(&tecs_images, source->tileset.id);
        out.form.size = (uint32_t)source->tile_height << 16 | (uint32_t)source->tile_width;
        out.features |= image->occluders.count ? FEATURE_OCCLUDER : 0;
    }
    return tecs_write_piece(to, id, &out);
}
