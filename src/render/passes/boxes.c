// Choosing the quads that are drawn in boxes, a segment at a time.
#include "render/passes/boxes.h"

#include "render/scene/shape_masks.h"

enum {
    FEWEST_QUADS = 256,   // in a batch; fewer do not repay another texture and another shader
    BOX_PIXELS = 256,     // a box saves as much time as so many of its pixels take, whatever its size
    PIXELS_FOR_PIXEL = 2, // and a pixel off the quick path costs at least as much as so many of a box
};

static const float WIDEST_RECTANGLE = (PROFILES - 1) / 2.0F; // pixels
static const float WIDEST_DISC = 30;                         // the last of the DISCS is the nearest up to here
static const float ROUNDNESS_TOLERANCE = 1.0F / 64;          // pixels

// A quad's sides on the target.
typedef struct quad_sides {
    tecs_axes axes;
    tecs_vec2 lengths;
    tecs_vec2 box;
    float area;
} quad_sides;

static quad_sides sides_of(const tecs_scene *scene, uint32_t id, tecs_axes to_pixels)
{
    tecs_axes axes = axes_product(to_pixels, scene->transforms.at[id].axes);
    tecs_vec2 x = axes.x, y = axes.y;
    return (quad_sides){.axes = axes,
                        .lengths = {sqrtf(x.x * x.x + x.y * x.y), sqrtf(y.x * y.x + y.y * y.y)},
                        .box = {fabsf(x.x) + fabsf(y.x), fabsf(x.y) + fabsf(y.y)},
                        .area = fabsf(x.x * y.y - x.y * y.x)};
}

// How much drawing it in its box saves, in the time of a box's pixel.
static float gain_of(const quad_sides *sides)
{
    return sides->area * PIXELS_FOR_PIXEL + BOX_PIXELS - sides->box.x * sides->box.y;
}

static uint32_t instance_at(const tecs_view *view, const tecs_segment *segment, uint32_t index)
{
    return view->draw_list.items.at[segment->first_item + index] >> CELL_BITS;
}

// ---- Sprites ----

// Whether the corners of the box stay within the clear room around the sprite's copy.
static bool fits_padding(const quad_sides *sides, int width, int height)
{
    tecs_vec2 x = sides->axes.x, y = sides->axes.y, box = sides->box;
    float across = (box.x * fabsf(y.y) + box.y * fabsf(y.x)) / sides->area; // in the sprite's widths
    float down = (box.x * fabsf(x.y) + box.y * fabsf(x.x)) / sides->area;
    float room = 2 * (float)(tecs_padding_of(width, height) - 1);
    return (across - 1) * (float)width <= room && (down - 1) * (float)height <= room;
}

// The upright sprites of the segment are drawn from copies too, so none may be too large for that.
static tecs_boxing boxing_of_sprites(const tecs_view *view, const tecs_segment *segment, tecs_axes to_pixels)
{
    const tecs_scene *scene = view->scene;
    float gain = 0;
    for (uint32_t i = 0; i < segment->count; i++) {
        uint32_t id = instance_at(view, segment, i);
        const tecs_axes *axes = &scene->transforms.at[id].axes;
        if (axes->x.x * axes->x.y == 0 && axes->y.x * axes->y.y == 0)
            continue;
        const tecs_instance_style *style = &scene->styles.at[id];
        quad_sides sides = sides_of(scene, id, to_pixels);
        if (style->flags & STYLE_SLICED ||
            !fits_padding(&sides, (int)(style->size & UINT16_MAX), (int)(style->size >> 16)))
            return BOXING_NONE;
        gain += gain_of(&sides);
    }
    for (uint32_t i = 0; gain > 0 && i < segment->count; i++) {
        uint32_t size = scene->styles.at[instance_at(view, segment, i)].size;
        if ((size & UINT16_MAX) > LARGEST_PADDED || size >> 16 > LARGEST_PADDED)
            return BOXING_NONE;
    }
    return gain > 0 ? BOXING_SPRITES : BOXING_NONE;
}

typedef struct id_range {
    uint32_t first, end;
} id_range;

// Notes the places of the segment's copies in the scene, and widens `changed` to the instances that have got another.
static bool place_copies(const tecs_view *view, const tecs_segment *segment, uint16_t page, id_range *changed,
                         bool *full)
{
    tecs_scene *scene = view->scene;
    for (uint32_t i = 0; !*full && i < segment->count; i++) {
        uint32_t id = instance_at(view, segment, i), place;
        const tecs_instance_style *style = &scene->styles.at[id];
        if (!tecs_padded_sprites_place(&scene->atlas->padded, page, style->source, style->size, &place))
            return false;
        *full = !place;
        if (place != scene->padded_places.at[id])
            *changed = (id_range){id < changed->first ? id : changed->first, id < changed->end ? changed->end : id + 1};
        scene->padded_places.at[id] = place;
    }
    return true;
}

// If the sheet fills up, the run is drawn without boxes, and the next one begins with an empty sheet.
static bool prepare_copies(const tecs_view *view, uint16_t page, tecs_segment_run *run)
{
    tecs_scene *scene = view->scene;
    tecs_atlas *atlas = scene->atlas;
    if (!ARRAY_COVER(scene->padded_places, scene->instances.count) ||
        !tecs_gpu_buffer_reserve(atlas->device, &scene->padded_buffer, GPU_R32UI,
                                 scene->padded_places.count * sizeof(uint32_t)))
        return false;
    id_range changed = {UINT32_MAX, 0};
    bool ok = true, full = false;
    for (uint32_t i = run->first; ok && !full && i < run->end; i++)
        ok = place_copies(view, &view->draw_list.segments.at[i], page, &changed, &full);
    if (changed.end)
        tecs_gpu_buffer_write(&scene->padded_buffer, changed.first * sizeof(uint32_t),
                              scene->padded_places.at + changed.first,
                              (changed.end - changed.first) * sizeof(uint32_t));
    if (full) {
        tecs_padded_sprites_clear(&atlas->padded);
        run->boxing = BOXING_NONE;
    }
    return ok && tecs_padded_sprites_copy(&atlas->padded, atlas);
}

// ---- Shapes ----

// There are masks for filled rectangles with sharp corners and for filled discs, from one pixel wide.
static bool has_mask(const tecs_instance_style *style, const quad_sides *sides)
{
    float width = style->measures[0], height = style->measures[1], thickness = style->measures[2],
          radius = style->measures[3];
    float narrowest = sides->area / larger(sides->lengths.x, sides->lengths.y);
    float widest = sides->area / smaller(sides->lengths.x, sides->lengths.y);
    if ((style->flags & ~(STYLE_UNLIT | STYLE_ADDITIVE | STYLE_OWN_TINT)) != STYLE_SHAPE ||
        thickness != smaller(width, height) || !(narrowest >= 1))
        return false;
    if (radius == 0)
        return widest <= WIDEST_RECTANGLE;
    return 2 * radius == larger(width, height) && widest <= WIDEST_DISC &&
           larger(sides->lengths.x, sides->lengths.y) - narrowest < ROUNDNESS_TOLERANCE;
}

static tecs_boxing boxing_of_shapes(const tecs_view *view, const tecs_segment *segment, tecs_axes to_pixels)
{
    float gain = 0;
    for (uint32_t i = 0; i < segment->count; i++) {
        uint32_t id = instance_at(view, segment, i);
        quad_sides sides = sides_of(view->scene, id, to_pixels);
        if (!has_mask(&view->scene->styles.at[id], &sides))
            return BOXING_NONE;
        gain += gain_of(&sides);
    }
    return gain > 0 ? BOXING_SHAPES : BOXING_NONE;
}

// ---- Either ----

// Under a turned camera, sprites that lie side by side have to meet exactly, which only triangles do.
static bool may_have_boxes(const tecs_view *view, const tecs_pass *pass, const tecs_batch *batch)
{
    const tecs_scene *scene = view->scene;
    const tecs_draw_state *state = &scene->states.at[batch->state];
    const tecs_segment *first = &view->draw_list.segments.at[batch->first_segment],
                       *last = first + batch->segment_count - 1;
    if (!pass->quick || pass->features || scene->features & FEATURE_BRIGHT || batch->backdrop || state->material ||
        batch->features & (FEATURE_TILES | FEATURE_DISTANT) ||
        last->first_quad + last->count - first->first_quad < FEWEST_QUADS)
        return false;
    return batch->features & FEATURE_SHAPES ||
           (scene->has_turned && !(batch->features & FEATURES_OF_DETAIL) && pass->mappings[state->space].axes.x.y == 0);
}

static tecs_boxing boxing_of(const tecs_view *view, const tecs_pass *pass, const tecs_batch *batch, uint32_t index)
{
    const tecs_segment *segment = &view->draw_list.segments.at[index];
    tecs_axes to_pixels = pass->mappings[segment->space].axes;
    return batch->features & FEATURE_SHAPES ? boxing_of_shapes(view, segment, to_pixels)
                                            : boxing_of_sprites(view, segment, to_pixels);
}

bool tecs_prepare_run(const tecs_view *view, const tecs_pass *pass, const tecs_batch *batch, tecs_segment_run *run)
{
    const uint32_t end = batch->first_segment + batch->segment_count;
    *run = (tecs_segment_run){run->first, end, BOXING_NONE};
    if (!may_have_boxes(view, pass, batch))
        return true;
    run->boxing = boxing_of(view, pass, batch, run->first);
    for (run->end = run->first + 1; run->end < end && boxing_of(view, pass, batch, run->end) == run->boxing;)
        run->end++;
    if (run->boxing == BOXING_SPRITES)
        return prepare_copies(view, view->scene->states.at[batch->state].page, run);
    return run->boxing == BOXING_NONE || tecs_paint_shape_masks(view->scene->atlas);
}
