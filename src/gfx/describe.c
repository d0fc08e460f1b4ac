#include "gfx/describe.h"

#include "gfx/material.h"

#include <string.h>

enum {
    LARGEST_GLYPH = 256, // pixels; larger text is enlarged from this
    MOST_COLUMNS = 1 << POSITION_BITS,
};

static const tecs_bounds UNIT_SQUARE = {0, 0, 1, 1};

// A piece as it should be. Its first values are those that all the pieces of a drawable share.
typedef struct draft {
    tecs_form form;
    tecs_outline outline;
    tecs_state state;
    tecs_vec2 parallax, anchor;
    uint32_t traits;
    uint8_t order;
    bool simple;
} draft;

typedef struct writer {
    const tecs_describer *describer;
    const tecs_subject *subject;
    const struct tecs_layer_setting *layer;
    uint32_t first, last, reusable; // the chain so far, and the rest of the old one
} writer;

void tecs_describer_set(tecs_describer *describer, const tecs_render_config *config, const tecs_view *view)
{
    tecs_setting *setting = &describer->setting;
    *setting = (tecs_setting){.atlas_generation = describer->scene->atlas->generation,
                              .parallax = view->parallax,
                              .rough = config->rough_geometry};
    for (int i = 1; i <= TECS_LAYERS; i++) {
        const tecs_layer *layer = &config->layers[i];
        setting->layers[i] = (struct tecs_layer_setting){.parallax = {layer->parallax_x, layer->parallax_y},
                                                         .space = tecs_space_of(layer),
                                                         .sort_mode = layer->sort_mode,
                                                         .unlit = layer->unlit};
    }
    memcpy(describer->text.scale, view->scale, sizeof view->scale);
    describer->text.turned = view->scene[TECS_SPACE_WORLD].axes.x.y != 0;
}

static uint8_t order_of(const struct tecs_layer_setting *layer, bool flat)
{
    if (layer->sort_mode == TECS_SORT_ISOMETRIC)
        return flat ? BENEATH_DIAGONALS : BY_DIAGONAL;
    return flat || layer->sort_mode == TECS_SORT_Z ? TECS_BY_SPAWN : TECS_BY_Y;
}

// Layers in screen space come after all others.
static uint32_t layer_key(const tecs_setting *setting, int layer)
{
    return (uint32_t)layer - 1 + (setting->layers[layer].space == TECS_SPACE_SCREEN ? TECS_LAYERS : 0);
}

tecs_key tecs_key_of(const tecs_setting *setting, int layer, float x, float y, float z)
{
    tecs_key key = {.layer = layer_key(setting, tecs_layer_number(layer))};
    tecs_key_place(&key, order_of(&setting->layers[tecs_layer_number(layer)], false), x, y, z);
    return key;
}

static void draft_tint(draft *out, const Tint *tint)
{
    const float channels[4] = {tint->r, tint->g, tint->b, smaller(tint->a, 1)};
    for (int i = 0; i < 4; i++) {
        out->form.tint[i] = (uint16_t)(clamped(channels[i] * 4096, 0, UINT16_MAX - 1) + 0.5F);
        out->traits |= channels[i] != 1 ? TRAIT_TINTED : 0;
    }
    out->traits |= channels[3] < 1 ? TRAIT_TRANSLUCENT : 0;
}

static void draft_parallax(draft *out, const writer *to)
{
    const Parallax *own = to->subject->look->parallax;
    out->parallax = to->layer->parallax;
    if (to->layer->space != TECS_SPACE_WORLD) {
        out->parallax = (tecs_vec2){0, 0};
    } else if (!to->describer->setting.parallax) {
        out->parallax = (tecs_vec2){1, 1};
    } else if (own) {
        out->parallax = (tecs_vec2){out->parallax.x * own->x, out->parallax.y * own->y};
        out->outline.shift = (tecs_vec2){own->origin_x * (out->parallax.x - 1), own->origin_y * (out->parallax.y - 1)};
    }
}

static void draft_material(draft *out, const Material *material)
{
    const tecs_material_record *code = tecs_asset_at(&tecs_materials, material->id.id);
    if (!code)
        return;
    out->state.material = material->id.id;
    out->traits |= TRAIT_TRANSLUCENT | TRAIT_NORMALS | TRAIT_ORM | TRAIT_UNLIT | (code->emits ? TRAIT_EMISSION : 0);
    memcpy(out->form.params, (float[]){material->p0, material->p1, material->p2, material->p3},
           sizeof out->form.params);
}

static void draft_common(draft *out, const writer *to, bool flat)
{
    const tecs_look *look = to->subject->look;
    *out = (draft){
        .outline = {.entity = to->subject->entity, .box = UNIT_SQUARE},
        .state = {.space = to->layer->space, .clip = look->clip ? look->clip->index : 0},
        .order = order_of(to->layer, flat),
        .traits = flat ? 0 : TRAIT_SPRITES,
        .simple = !flat,
    };
    if (look->order) {
        out->order = look->order->by <= TECS_BY_SPAWN ? look->order->by : TECS_BY_Y;
        out->anchor = (tecs_vec2){look->order->x, look->order->y};
    }
    out->outline.stands = !look->order && out->order == TECS_BY_Y;
    if (look->blend && look->blend->mode <= TECS_BLEND_SUBTRACT)
        out->state.blend = look->blend->mode;
    if (look->unlit || to->layer->unlit || to->layer->space == TECS_SPACE_SCREEN) {
        out->form.flags |= FORM_UNLIT;
        out->traits |= TRAIT_UNLIT;
    }
    if (look->occluder && look->occluder->height > 0) {
        out->form.occluder = look->occluder->height;
        out->traits |= TRAIT_OCCLUDER;
    }
    if (look->tiled_tint)
        out->form.flags |= FORM_TILED_TINT;
    if (look->material)
        draft_material(out, look->material);
    draft_tint(out, look->tint ? look->tint : TECS_TYPE(Tint)->defaults);
    draft_parallax(out, to);
}

static uint32_t next_piece(writer *to, bool chunk)
{
    tecs_scene *scene = to->describer->scene;
    if (to->reusable && (scene->pieces.at[to->reusable].chunk != 0) != chunk) {
        tecs_scene_remove(scene, to->reusable);
        to->reusable = 0;
    }
    uint32_t id = to->reusable ? to->reusable : tecs_scene_add(scene);
    if (!id)
        return 0;
    to->reusable = scene->pieces.at[id].next;
    scene->pieces.at[id].next = 0;
    *(to->last ? &scene->pieces.at[to->last].next : &to->first) = id;
    return to->last = id;
}

static bool write_piece(writer *to, uint32_t id, const draft *wanted)
{
    tecs_scene *scene = to->describer->scene;
    const tecs_subject *subject = to->subject;
    const Transform2D *at = subject->look->at;
    uint32_t state = id ? scene->keys.at[id].state : 0,
             layer = layer_key(&to->describer->setting, tecs_layer_number(at->layer));
    if (!id || !tecs_scene_state(scene, wanted->state, &state))
        return false;

    tecs_piece *piece = &scene->pieces.at[id];
    tecs_key *key = &scene->keys.at[id];
    tecs_place *place = &scene->places.at[id];
    tecs_marks *marks = &scene->marks.at[id / 64];
    uint32_t traits = wanted->traits | (key->traits & TRAIT_OBLONG); // that one is kept by tecs_scene_turn
    bool reformed = piece->chunk || memcmp((const void *)&scene->forms.at[id], &wanted->form, sizeof wanted->form) != 0;
    bool shifted = place->parallax.x != wanted->parallax.x || place->parallax.y != wanted->parallax.y;
    marks->form |= (uint64_t)reformed << id % 64;
    marks->place |= (uint64_t)shifted << id % 64;
    scene->stale |= reformed || shifted;
    scene->reorder |= tecs_is_near(scene, id) && (key->layer != layer || key->state != state || key->traits != traits ||
                                                  piece->order != wanted->order);
    scene->traits |= wanted->traits;
    scene->parallax = bounds_union(
        scene->parallax, (tecs_bounds){wanted->parallax.x, wanted->parallax.y, wanted->parallax.x, wanted->parallax.y});

    scene->forms.at[id] = wanted->form;
    scene->outlines.at[id] = wanted->outline;
    if (wanted->state.space != TECS_SPACE_WORLD)
        scene->outlines.at[id].box.right = INFINITY;
    place->parallax = wanted->parallax;
    key->layer = layer;
    key->state = state;
    key->traits = traits;
    piece->layer = at->layer;
    piece->rank = subject->rank;
    piece->anchor = wanted->anchor;
    piece->order = wanted->order;
    piece->simple = wanted->simple;
    tecs_scene_turn(scene, id, subject->pose.rotation, at->scale_x, at->scale_y);
    tecs_scene_move(scene, id, subject->pose.x, subject->pose.y, at->z);
    return true;
}

static tecs_vec2 pivot_of(const tecs_look *look, float fallback)
{
    return look->pivot ? (tecs_vec2){look->pivot->x, look->pivot->y} : (tecs_vec2){fallback, fallback};
}

static void draft_box(draft *out, const tecs_look *look, float width, float height)
{
    tecs_vec2 pivot = pivot_of(look, 0.5F);
    out->outline.corner = (tecs_vec2){-pivot.x * width, -pivot.y * height};
    out->outline.axes = (tecs_axes){{width, 0}, {0, height}};
}

static void draft_patch(draft *out, tecs_patch patch)
{
    out->form.source = (uint32_t)patch.y << 16 | patch.x;
    out->form.size = (uint32_t)patch.height << 16 | patch.width;
    out->state.page = patch.page;
}

static void draft_flips(tecs_outline *outline, const Sprite *sprite)
{
    tecs_axes *axes = &outline->axes;
    if (sprite->flip_x) {
        outline->corner.x += axes->x.x;
        axes->x.x = -axes->x.x;
    }
    if (sprite->flip_y) {
        outline->corner.y += axes->y.y;
        axes->y.y = -axes->y.y;
    }
    if (sprite->flip_diagonal)
        *axes = (tecs_axes){axes->y, axes->x};
}

static void draft_wrapping(draft *out, const tecs_look *look, tecs_address address, float width, float height)
{
    const Sprite *sprite = look->sprite;
    memcpy(out->form.measures, (float[]){sprite->x, sprite->y, width, height}, sizeof out->form.measures);
    out->traits |= TRAIT_WRAPPED;
    out->form.flags |= FORM_WRAPPED | (address == TECS_REPEAT   ? FORM_REPEATED
                                       : address == TECS_MIRROR ? FORM_MIRRORED
                                                                : 0);
    if (look->repeat && look->repeat->x)
        out->form.flags |= sprite->flip_diagonal ? FORM_ENDLESS_Y : FORM_ENDLESS_X;
    if (look->repeat && look->repeat->y)
        out->form.flags |= sprite->flip_diagonal ? FORM_ENDLESS_X : FORM_ENDLESS_Y;
    if (out->form.flags & (FORM_ENDLESS_X | FORM_ENDLESS_Y))
        out->outline.box.right = INFINITY;
}

static bool write_sprite(writer *to)
{
    const tecs_look *look = to->subject->look;
    const Sprite *sprite = look->sprite;
    const tecs_resident *resident = tecs_atlas_image(to->describer->scene->atlas, sprite->image);
    if (!resident)
        return false;
    tecs_patch patch = resident->patch;
    int64_t width = sprite->width ? sprite->width : resident->white ? 1 : (int64_t)patch.width - sprite->x;
    int64_t height = sprite->height ? sprite->height : resident->white ? 1 : (int64_t)patch.height - sprite->y;
    if (width <= 0 || height <= 0)
        return true;

    draft out;
    draft_common(&out, to, false);
    draft_box(&out, look, (float)(sprite->flip_diagonal ? height : width),
              (float)(sprite->flip_diagonal ? width : height));
    draft_flips(&out.outline, sprite);
    out.traits |= resident->traits;
    out.form.flags |= resident->traits & TRAIT_SMOOTH ? FORM_SMOOTH : 0;
    bool inside =
        sprite->x >= 0 && sprite->y >= 0 && sprite->x + width <= patch.width && sprite->y + height <= patch.height;
    if (look->repeat || !(inside || resident->white)) {
        const tecs_image_record *image = tecs_asset_at(&tecs_images, sprite->image.id);
        draft_wrapping(&out, look, image ? image->address : TECS_CLAMP, (float)width, (float)height);
    } else if (!resident->white) {
        patch = (tecs_patch){patch.x + sprite->x, patch.y + sprite->y, (uint16_t)width, (uint16_t)height, patch.page};
    }
    draft_patch(&out, patch);
    return write_piece(to, next_piece(to, false), &out);
}

// Every shape is a rectangle with round corners, of which a band along the edge is filled.
static bool write_shape(writer *to, tecs_vec2 size, float line_width, float radius, const Line *line)
{
    if (!(size.x > 0 && size.y > 0))
        return true;
    draft out;
    draft_common(&out, to, false);
    draft_box(&out, to->subject->look, size.x, size.y);
    draft_patch(&out, WHITE_PATCH);
    if (line) {
        tecs_vec2 along = {line->x2 - line->x1, line->y2 - line->y1};
        tecs_vec2 across = {-along.y * size.y / size.x, along.x * size.y / size.x};
        out.outline.corner = (tecs_vec2){line->x1 - across.x / 2, line->y1 - across.y / 2};
        out.outline.axes = (tecs_axes){along, across};
    }
    float narrowest = smaller(size.x, size.y);
    float thickness = line_width > 0 && line_width < narrowest / 2 ? line_width : narrowest;
    memcpy(out.form.measures, (float[]){size.x, size.y, thickness, clamped(radius, 0, narrowest / 2)},
           sizeof out.form.measures);
    out.form.flags |= FORM_SHAPE | (to->describer->setting.rough ? FORM_ROUGH : 0);
    out.traits |= TRAIT_SHAPES | TRAIT_TRANSLUCENT;
    return write_piece(to, next_piece(to, false), &out);
}

static bool write_shapes(writer *to)
{
    const Rectangle *box = to->subject->look->rectangle;
    const Circle *circle = to->subject->look->circle;
    const Line *line = to->subject->look->line;
    return (!box || write_shape(to, (tecs_vec2){box->width, box->height}, box->line_width, box->corner_radius, NULL)) &&
           (!circle || write_shape(to, (tecs_vec2){2 * circle->radius, 2 * circle->radius}, circle->line_width,
                                   circle->radius, NULL)) &&
           (!line ||
            write_shape(to, (tecs_vec2){hypotf(line->x2 - line->x1, line->y2 - line->y1), line->width}, 0, 0, line));
}

// Upright text has a texel for each pixel, and its glyphs lie whole pixels apart, so that they are rounded alike.
static bool write_text(writer *to)
{
    const tecs_look *look = to->subject->look;
    tecs_scene *scene = to->describer->scene;
    if (!(look->text->size > 0))
        return true;
    if (!tecs_text_lay_out(look->text, &scene->layout))
        return false;
    float scale_x = fabsf(look->at->scale_x), scale_y = fabsf(look->at->scale_y);
    float wanted = look->text->size * to->describer->text.scale[to->layer->space] * larger(scale_x, scale_y);
    float pixel_size = clamped(wanted, 1, LARGEST_GLYPH), texel = look->text->size / pixel_size;
    tecs_vec2 pivot = pivot_of(look, 0), size = {scene->layout.size.width, scene->layout.size.height};
    tecs_bounds box = bounds_moved((tecs_bounds){0, 0, size.x, size.y}, -pivot.x * size.x, -pivot.y * size.y);

    draft out;
    draft_common(&out, to, false);
    if (out.outline.stands) {
        tecs_axes transform = axes_of(look->at->rotation, look->at->scale_x, look->at->scale_y);
        out.anchor.y = bounds_mapped(box, transform, (tecs_vec2){0, 0}).bottom;
    }
    out.simple = out.outline.stands = false;
    out.traits |= TRAIT_TRANSLUCENT;
    if (pixel_size != wanted || scale_x != scale_y || to->subject->pose.rotation != 0 ||
        (to->describer->text.turned && to->layer->space == TECS_SPACE_WORLD)) {
        out.traits |= TRAIT_SMOOTH;
        out.form.flags |= FORM_SMOOTH;
    }
    ARRAY_EACH (glyph, scene->layout.glyphs) {
        float x = roundf((box.left + glyph->x) / texel * 4) / 4, y = roundf((box.top + glyph->y) / texel);
        const tecs_letter *letter = tecs_atlas_letter(scene->atlas, look->text->font, glyph->index,
                                                      (int)roundf(pixel_size), (int)clamped((x - floorf(x)) * 4, 0, 3));
        if (!letter)
            return false;
        draft_patch(&out, letter->patch);
        out.outline.corner = (tecs_vec2){(floorf(x) + (float)letter->left) * texel, (y + (float)letter->top) * texel};
        out.outline.axes = axes_of(0, (float)letter->patch.width * texel, (float)letter->patch.height * texel);
        if (letter->patch.width && !write_piece(to, next_piece(to, false), &out))
            return false;
    }
    return true;
}

static bool is_sound(const TileChunk *chunk)
{
    if (chunk->tile_width <= 0 || chunk->tile_height <= 0 || chunk->columns <= 0 || chunk->columns > MOST_COLUMNS)
        return tecs_fail(
            "a TileChunk has tiles of %dx%d in %d columns; sizes must be above 0, and columns from 1 to %d",
            chunk->tile_width, chunk->tile_height, chunk->columns, MOST_COLUMNS);
    if (chunk->spacing < 0 || chunk->margin < 0)
        return tecs_fail("a TileChunk has spacing %d and margin %d; neither may be negative", chunk->spacing,
                         chunk->margin);
    if (!(chunk->cell_width >= 0 && chunk->cell_height >= 0 && chunk->draw_width >= 0 && chunk->draw_height >= 0))
        return tecs_fail("a TileChunk has a negative cell size or drawn size");
    return true;
}

// Returns whether the tiles fill their cells side by side.
static bool draft_grid(draft *out, const TileChunk *chunk)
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

static bool write_chunk(writer *to)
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
    uint32_t id = next_piece(to, true);
    tecs_chunk *chunk = id ? chunk_of(scene, &scene->pieces.at[id]) : NULL;
    if (!chunk)
        return false;

    draft out;
    draft_common(&out, to, true);
    chunk->regular = draft_grid(&out, source);
    chunk->sketch = to->subject->entity ? NULL : source;
    scene->reorder |=
        chunk->ordered != (look->order != NULL) || (tecs_is_near(scene, id) && (chunk->ordered || chunk->overlaps));
    chunk->ordered = look->order;
    chunk->z = look->at->z;
    chunk->first_anchor = axes_apply(axes_of(look->at->rotation, look->at->scale_x, look->at->scale_y), 0,
                                     out.outline.corner.y - source->offset_y);
    out.state.page = resident->patch.page;
    out.traits |= resident->traits & ~TRAIT_TRANSLUCENT;
    out.form.flags |= resident->traits & TRAIT_SMOOTH ? FORM_SMOOTH : 0;
    out.form.source = chunk->grid ? chunk->grid - 1 : 0;
    if (!resident->white) {
        const tecs_image_record *image = tecs_asset_at(&tecs_images, source->tileset.id);
        out.form.size = (uint32_t)source->tile_height << 16 | (uint32_t)source->tile_width;
        out.traits |= image->occluders.count ? TRAIT_OCCLUDER : 0;
    }
    return write_piece(to, id, &out);
}

bool tecs_describe(const tecs_describer *describer, const tecs_subject *subject, uint32_t *chain)
{
    const tecs_look *look = subject->look;
    writer to = {describer, subject, &describer->setting.layers[tecs_layer_number(look->at->layer)], 0, 0, *chain};
    bool ok = (!look->chunk || write_chunk(&to)) && (!look->sprite || write_sprite(&to)) && write_shapes(&to) &&
              (!look->text || write_text(&to));
    tecs_scene_remove(describer->scene, to.reusable);
    tecs_scene_remove(describer->scene, ok ? 0 : to.first);
    *chain = ok ? to.first : 0;
    return ok;
}
