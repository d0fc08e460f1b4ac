// Keeps the list of pieces, and draws it. Only the pieces that have changed are built and uploaded again.
#include "render/renderer.h"

bool tecs_pieces_put(tecs_piece_list *list, uint32_t index, const tecs_piece *piece, const char *text)
{
    if (!ARRAY_COVER(list->slots, index))
        return false;
    tecs_piece_slot *slot = &list->slots.at[index];
    bool same_text = !text || (slot->text.size && !strcmp((const char *)slot->text.data, text));
    if (same_text && same_bits(&slot->piece, piece, sizeof *piece))
        return true;
    slot->piece = *piece;
    slot->changed = list->changed = true;
    if (same_text)
        return true;
    slot->text.size = 0;
    return tecs_buffer_append(&slot->text, text, strlen(text) + 1);
}

void tecs_pieces_free(tecs_piece_list *list)
{
    ARRAY_EACH (slot, list->slots)
        tecs_buffer_free(&slot->text);
    ARRAY_FREE(list->slots);
}

static bool build_piece(const tecs_instance_builder *builder, const tecs_piece_slot *slot, uint32_t order,
                        uint32_t *chain)
{
    const tecs_piece *piece = &slot->piece;
    float width = piece->box.right - piece->box.left, height = piece->box.bottom - piece->box.top;
    float scale = or_default(piece->scale, 1);
    int border = piece->border;
    Transform2D at = {.x = piece->box.left, .y = piece->box.top, .layer = 1, .scale_x = scale, .scale_y = scale};
    Tint tint = {piece->color.r, piece->color.g, piece->color.b, piece->color.a};
    ClipBounds clip = {piece->clip.left, piece->clip.top, piece->clip.right, piece->clip.bottom};
    Rectangle box = {width, height, piece->line_width, piece->radius};
    Line line = {0, 0, width, height, piece->line_width};
    Sprite sprite = {.image = piece->image,
                     .x = piece->region.x,
                     .y = piece->region.y,
                     .width = piece->region.width,
                     .height = piece->region.height};
    NineSlice slices = {width / scale, height / scale, border, border, border, border, false};
    Text text = {.text = slot->text.size ? (const char *)slot->text.data : NULL,
                 .font = piece->font,
                 .size = piece->font_size,
                 .align = piece->align,
                 .wrap_width = piece->wrap_width,
                 .markup = piece->markup,
                 .typewriter = piece->hidden_from > 0,
                 .visible = piece->hidden_from - 1};
    tecs_drawable_components components = {.at = &at,
                                           .tint = &tint,
                                           .pivot = &(Pivot){0, 0},
                                           .clip_bounds = &clip,
                                           .rectangle = piece->kind == PIECE_BOX ? &box : NULL,
                                           .line = piece->kind == PIECE_LINE ? &line : NULL,
                                           .sprite = piece->kind == PIECE_IMAGE ? &sprite : NULL,
                                           .nine_slice = piece->kind == PIECE_IMAGE ? &slices : NULL,
                                           .text = piece->kind == PIECE_TEXT ? &text : NULL};
    return tecs_build_instances(builder, &(tecs_drawable){&components, 0, order, {at.x, at.y, 0}}, chain);
}

// The view's screen space is the target's pixels, wherever the game's cameras look.
static bool aim(tecs_piece_view *pieces, const tecs_target *target)
{
    bool resized = pieces->view.target.width != target->width || pieces->view.target.height != target->height;
    tecs_scaling scaling = tecs_scaling_of((tecs_rect){0, 0, target->width, target->height}, 1, (tecs_vec2){0}, false);
    tecs_projection projection = tecs_projection_of(&scaling, &(Camera){.zoom = 1});
    pieces->view.target = *target;
    tecs_view_aim(&pieces->view, &projection, 0);
    return resized;
}

static bool update(tecs_gfx *gfx, tecs_piece_view *pieces)
{
    tecs_piece_list *list = &gfx->pieces;
    bool resized = aim(pieces, &gfx->target);
    tecs_instance_builder builder = {.scene = &pieces->scene};
    tecs_instance_builder_configure(&builder, &gfx->config);
    builder.settings.layers[1] = (struct tecs_layer_settings){.space = TECS_SPACE_SCREEN, .sort_mode = TECS_SORT_Z};
    if (resized || !same_bits(&builder.settings, &pieces->settings, sizeof builder.settings)) {
        tecs_scene_clear(&pieces->scene);
        tecs_scene_fit_regions(&pieces->scene);
        pieces->chains.count = 0;
        pieces->settings = builder.settings;
    }
    while (pieces->chains.count > list->count)
        tecs_scene_remove(&pieces->scene, pieces->chains.at[--pieces->chains.count]);
    for (uint32_t i = list->changed ? 0 : pieces->chains.count; i < list->count; i++) {
        bool is_new = i == pieces->chains.count;
        if (is_new && !ARRAY_PUSH(pieces->chains, 0))
            return false;
        if ((is_new || list->slots.at[i].changed) &&
            !build_piece(&builder, &list->slots.at[i], i, &pieces->chains.at[i]))
            tecs_gfx_report_once(gfx);
        list->slots.at[i].changed = false;
    }
    list->changed = false;
    return true;
}

void tecs_gfx_draw_pieces(tecs_gfx *gfx)
{
    tecs_renderer *renderer = gfx->pieces.count && tecs_gfx_shows(gfx) ? tecs_renderer_enter(gfx) : NULL;
    if (!renderer)
        return;
    if (!tecs_atlas_refresh(&renderer->atlas) || !update(gfx, &renderer->pieces) ||
        !tecs_draw_flat_view(renderer, &renderer->pieces.view))
        tecs_gfx_report_once(gfx);
    tecs_renderer_leave(renderer);
}
