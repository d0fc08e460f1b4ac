// Painting the tree into one list of pieces. A node that would paint the same pieces into the same slots is skipped.
#include "ui/paint.h"

// ---- Pieces ----

// Edges lie on whole pixels, so that they are sharp at any scale.
static float to_pixels(const ui_state *ui, float units)
{
    return ui->whole_units ? floorf(units + 0.5F) * ui->scale : floorf(units * ui->scale + 0.5F);
}

static tecs_bounds box_in_pixels(const ui_state *ui, tecs_bounds box)
{
    tecs_bounds pixels = {to_pixels(ui, box.left), to_pixels(ui, box.top), to_pixels(ui, box.right),
                          to_pixels(ui, box.bottom)};
    return bounds_moved(pixels, ui->frame.left, ui->frame.top);
}

static float stroke_width(const ui_state *ui)
{
    return larger(to_pixels(ui, ui->theme.font_size / 12), ui->whole_units ? ui->scale : 1);
}

static void put(const ui_painter *painter, tecs_bounds box, tecs_piece *piece, const char *text)
{
    ui_state *ui = painter->ui;
    piece->box = box_in_pixels(ui, box);
    piece->clip = painter->clip_pixels;
    bool has_area = piece->kind == PIECE_LINE || piece->kind == PIECE_TEXT || !bounds_empty(piece->box);
    if (piece->color.a <= 0 || !has_area)
        return;
    if (tecs_pieces_put(&ui->gfx->pieces, ui->next_piece, piece, text))
        ui->next_piece++;
    else
        ui->paint_failed = true;
}

ui_painter tecs_ui_clipped(const ui_painter *painter, tecs_bounds box)
{
    tecs_bounds clip = bounds_shared(painter->clip, box);
    return (ui_painter){painter->ui, clip, box_in_pixels(painter->ui, clip)};
}

void tecs_ui_paint_shape(const ui_painter *painter, tecs_bounds box, tecs_color color, float radius)
{
    put(painter, box, &(tecs_piece){.kind = PIECE_BOX, .color = color, .radius = radius * painter->ui->scale}, NULL);
}

void tecs_ui_paint_look(const ui_painter *painter, tecs_bounds box, const tecs_ui_look *look, float radius)
{
    const ui_state *ui = painter->ui;
    tecs_piece image = {
        .kind = PIECE_IMAGE, .color = look->color, .scale = ui->scale, .image = look->image, .border = look->border};
    tecs_piece outline = {
        .kind = PIECE_BOX, .color = look->outline, .radius = radius * ui->scale, .line_width = stroke_width(ui)};
    if (look->image.id)
        put(painter, box, &image, NULL);
    else
        tecs_ui_paint_shape(painter, box, look->color, radius);
    put(painter, box, &outline, NULL);
}

void tecs_ui_paint_line(const ui_painter *painter, tecs_vec2 from, tecs_vec2 to, tecs_color color)
{
    tecs_piece line = {.kind = PIECE_LINE, .color = color, .line_width = stroke_width(painter->ui)};
    put(painter, (tecs_bounds){from.x, from.y, to.x, to.y}, &line, NULL);
}

void tecs_ui_paint_image(const ui_painter *painter, tecs_bounds box, const tecs_ui_style *style)
{
    tecs_piece image = {.kind = PIECE_IMAGE,
                        .color = color_or(style->color, (tecs_color){1, 1, 1, 1}),
                        .scale = painter->ui->scale,
                        .image = style->image,
                        .region = style->region};
    put(painter, box, &image, NULL);
}

void tecs_ui_paint_text(const ui_painter *painter, tecs_vec2 corner, const Text *text, tecs_color color)
{
    tecs_piece piece = {.kind = PIECE_TEXT,
                        .color = color,
                        .scale = painter->ui->scale,
                        .font = text->font,
                        .font_size = text->size,
                        .wrap_width = text->wrap_width,
                        .hidden_from = text->typewriter ? floorf(text->visible) + 1 : 0,
                        .align = text->align,
                        .markup = text->markup};
    if (*text->text)
        put(painter, (tecs_bounds){corner.x, corner.y, corner.x, corner.y}, &piece, text->text);
}

// ---- Nodes ----

static void paint_node(const ui_painter *painter, ui_node *node, tecs_bounds box, bool anew);

static void paint_scrollbar(const ui_painter *painter, const ui_node *node, tecs_bounds box)
{
    const ui_state *ui = painter->ui;
    bool focused = ui->scope && ui->scope->focus == node;
    float inset = tecs_ui_scrollbar_width(ui) * 0.3F;
    tecs_ui_paint_shape(painter, bounds_grown(tecs_ui_thumb_box(ui, node, box), -inset, -inset),
                        focused ? ui->theme.accent : faded(ui->theme.panel.text, 0.35F),
                        smaller(ui->theme.radius, inset * 0.6F));
}

static void paint_box(const ui_painter *painter, ui_node *node, tecs_bounds box, bool anew)
{
    const ui_state *ui = painter->ui;
    if (node->kind == UI_MODAL)
        tecs_ui_paint_shape(painter, painter->clip, ui->theme.shade, 0);
    if (has_panel(node)) {
        tecs_ui_look look = ui->theme.panel;
        look.color = color_or(node->style.color, look.color);
        tecs_ui_paint_look(painter, box, &look, ui->theme.radius * 1.75F);
    } else if (node->style.color.a > 0) {
        tecs_ui_paint_shape(painter, box, node->style.color, 0);
    }
    ui_painter inner = *painter;
    float frame = has_panel(node) ? node->padding / 2 : 0; // contents scroll away under a panel's frame
    if (node->style.clip || scrolls(node))
        inner = tecs_ui_clipped(painter, bounds_grown(box, -frame, -frame));
    for (ui_node *child = node->first; child; child = child->next)
        paint_node(&inner, child, tecs_ui_child_box(ui, box, child), anew);
    if (scroll_range(node) > 0)
        paint_scrollbar(painter, node, box);
}

// `anew` says that an ancestor was not painted last time, so the node's slots may have gone to others since.
static void paint_node(const ui_painter *painter, ui_node *node, tecs_bounds box, bool anew)
{
    ui_state *ui = painter->ui;
    if (node->hidden || !bounds_overlap(bounds_grown(box, 1, 1), painter->clip)) {
        node->first_piece = UINT32_MAX;
        return;
    }
    anew |= node->first_piece == UINT32_MAX;
    if (!anew && !node->repaint && node->first_piece == ui->next_piece &&
        same_bits(&node->painted_box, &box, sizeof box) && same_bits(&node->painted_clip, &painter->clip, sizeof box)) {
        ui->next_piece += node->piece_count;
        return;
    }
    node->first_piece = ui->next_piece;
    node->painted_box = box;
    node->painted_clip = painter->clip;
    node->repaint = false;
    if (is_box(node))
        paint_box(painter, node, box, anew);
    else
        tecs_ui_paint_leaf(painter, node, box);
    node->piece_count = ui->next_piece - node->first_piece;
}

void tecs_ui_paint(ui_state *ui)
{
    if (!ui->screen.repaint)
        return;
    ui_painter painter = {ui, tecs_ui_box_of(ui, &ui->screen), ui->frame};
    ui->next_piece = 0;
    ui->screen.repaint = ui->paint_failed = false;
    for (int rank = 0; rank < RANK_COUNT; rank++)
        for (ui_node *root = ui->screen.first; root; root = root->next)
            if (rank_of(root) == rank)
                paint_node(&painter, root, tecs_ui_child_box(ui, painter.clip, root), false);
    ui->gfx->pieces.count = ui->next_piece;
    if (ui->paint_failed) {
        tecs_gfx_report_once(ui->gfx);
        tecs_ui_invalidate(&ui->screen);
    }
}
