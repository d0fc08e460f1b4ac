// How labels, bars and controls look.
#include "ui/paint.h"

// A bar of this height through the middle of the box.
static tecs_bounds strip(tecs_bounds box, float height)
{
    float top = centre_of(box).y - height / 2;
    return (tecs_bounds){box.left, top, box.right, top + height};
}

static tecs_bounds square_at(tecs_vec2 centre, float side)
{
    return bounds_grown((tecs_bounds){centre.x, centre.y, centre.x, centre.y}, side / 2, side / 2);
}

// Bars and handles have round ends, unless the theme has no round corners at all.
static void paint_round(const ui_painter *painter, tecs_bounds box, tecs_ui_look look, float alpha)
{
    float half = smaller(box.right - box.left, box.bottom - box.top) / 2;
    look.color = faded(look.color, alpha);
    tecs_ui_paint_look(painter, box, &look, smaller(half, painter->ui->theme.radius * 2));
}

static void paint_chevron(const ui_painter *painter, tecs_vec2 centre, tecs_vec2 direction, tecs_color color)
{
    float size = painter->ui->theme.font_size / 7, x = direction.x * size, y = direction.y * size;
    tecs_vec2 tip = {centre.x + x, centre.y + y};
    tecs_ui_paint_line(painter, (tecs_vec2){centre.x - x - y * 2, centre.y - y - x * 2}, tip, color);
    tecs_ui_paint_line(painter, (tecs_vec2){centre.x - x + y * 2, centre.y - y + x * 2}, tip, color);
}

// ---- Texts ----

// The share of the spare width that lies to the left of a text.
static float share_on_left(const ui_state *ui, tecs_ui_align align)
{
    if (align == TECS_UI_CENTER)
        return 0.5F;
    return (align == TECS_UI_END) != ui->theme.right_to_left ? 1 : 0;
}

static tecs_align alignment_of(float share)
{
    return share == 0 ? TECS_ALIGN_START : share == 1 ? TECS_ALIGN_RIGHT : TECS_ALIGN_CENTER;
}

static void paint_wrapped(const ui_painter *painter, const ui_node *node, tecs_bounds area, Text text, tecs_color color)
{
    float share = share_on_left(painter->ui, node->style.align);
    tecs_vec2 corner = {area.left, area.top};
    text.align = alignment_of(share);
    text.wrap_width = wrap_width_of(node);
    if (text.wrap_width == 0) {
        corner.x += (area.right - area.left - node->text.size.x) * share;
        corner.y += node->kind == UI_LABEL ? (area.bottom - area.top - node->text.size.y) / 2 : 0;
    }
    tecs_ui_paint_text(painter, corner, &text, color);
}

// Unwrapped, in the font of the control's state. If it is too long, its end is cut off.
static void paint_caption(const ui_painter *painter, const ui_node *node, const ui_text *caption, tecs_bounds area,
                          tecs_ui_align align, const tecs_ui_look *look)
{
    ui_state *ui = painter->ui;
    Text text = tecs_ui_text(ui, node, text_of(caption));
    bool other_font = !node->style.font.id && look->font.id != text.font.id;
    text.font = other_font ? look->font : text.font;
    text.markup &= caption == &node->text;
    tecs_vec2 size = caption->measured && !other_font ? caption->size : tecs_ui_text_size(ui, &text);
    float spare = area.right - area.left - size.x;
    ui_painter inner = spare < -1 ? tecs_ui_clipped(painter, area) : *painter;
    float share = share_on_left(ui, spare < 0 ? TECS_UI_START : align);
    tecs_vec2 corner = {area.left + spare * share, centre_of(area).y - size.y / 2};
    text.align = alignment_of(share); // of its lines, if it has several
    tecs_ui_paint_text(&inner, corner, &text, look->text);
}

static void paint_dialogue(const ui_painter *painter, const ui_node *node, tecs_bounds box)
{
    const ui_state *ui = painter->ui;
    const tecs_ui_theme *theme = &ui->theme;
    tecs_ui_look look = theme->panel;
    if (node->root != node && ui->scope && ui->scope->focus == node)
        look.outline = theme->accent;
    tecs_ui_paint_look(painter, box, &look, theme->radius * 1.75F);
    tecs_bounds area = bounds_grown(box, -node->padding, -node->padding);
    if (length_of(&node->detail)) {
        tecs_bounds heading = {area.left, area.top, area.right, area.top + node->detail.size.y};
        look.text = theme->accent;
        paint_caption(painter, node, &node->detail, bounds_moved(heading, 0, -node->padding / 4), TECS_UI_START, &look);
        area.top = heading.bottom;
    }
    Text words = tecs_ui_text(ui, node, text_of(&node->text));
    words.typewriter = node->value < (float)node->count;
    words.visible = node->value;
    paint_wrapped(painter, node, area, words, color_or(node->style.color, theme->panel.text));
    tecs_bounds corner = square_at((tecs_vec2){area.right - node->padding / 4, area.bottom}, 0);
    if (!words.typewriter)
        paint_chevron(painter, centre_of(tecs_ui_mirrored(ui, corner, box)), (tecs_vec2){0, 1}, theme->accent);
}

// ---- Values ----

static void paint_bar(const ui_painter *painter, const ui_node *node, tecs_bounds bar, float share, float alpha)
{
    const ui_state *ui = painter->ui;
    tecs_ui_look fill = ui->theme.fill;
    fill.color = color_or(node->style.color, fill.color);
    tecs_bounds filled = {bar.left, bar.top, bar.left + (bar.right - bar.left) * share, bar.bottom};
    paint_round(painter, bar, ui->theme.track, alpha);
    paint_round(painter, tecs_ui_mirrored(ui, filled, bar), fill, alpha);
}

static void paint_handle(const ui_painter *painter, tecs_bounds area, float share, float side, float alpha)
{
    const ui_state *ui = painter->ui;
    tecs_vec2 centre = {area.left + (area.right - area.left) * share, centre_of(area).y};
    paint_round(painter, tecs_ui_mirrored(ui, square_at(centre, side), area), ui->theme.handle, alpha);
}

// What an input method is composing stands at the caret.
static const char *with_composition(ui_state *ui, const ui_node *field)
{
    const char *text = text_of(&field->detail);
    ui->scratch.size = 0;
    bool ok = tecs_buffer_append(&ui->scratch, text, (size_t)field->caret) &&
              tecs_buffer_append(&ui->scratch, text_of(&ui->composition), (size_t)length_of(&ui->composition)) &&
              tecs_buffer_append(&ui->scratch, text + field->caret, strlen(text + field->caret) + 1);
    ui->paint_failed |= !ok;
    return ok ? (const char *)ui->scratch.data : text;
}

static void paint_range(const ui_painter *painter, const Text *text, tecs_vec2 corner, int from, int to, bool underline)
{
    const tecs_ui_theme *theme = &painter->ui->theme;
    tecs_bounds boxes[16];
    int count = tecs_text_selection(text, from, to, boxes, COUNT_OF(boxes));
    for (int i = 0; i < smaller_int(count, COUNT_OF(boxes)); i++) {
        tecs_bounds box = bounds_moved(boxes[i], corner.x, corner.y);
        if (underline)
            tecs_ui_paint_line(painter, (tecs_vec2){box.left, box.bottom}, (tecs_vec2){box.right, box.bottom},
                               theme->accent);
        else
            tecs_ui_paint_shape(painter, box, faded(theme->accent, 0.4F), 0);
    }
}

static void paint_field(const ui_painter *painter, ui_node *field, tecs_bounds area, tecs_color color)
{
    ui_state *ui = painter->ui;
    bool editing = ui->editing == field;
    int composed = editing ? length_of(&ui->composition) : 0;
    Text text = tecs_ui_text(ui, field, composed ? with_composition(ui, field) : text_of(&field->detail));
    tecs_vec2 size = tecs_ui_text_size(ui, &text);
    float caret = editing ? tecs_text_caret(&text, field->caret + composed).x : 0;
    float inset = ui->theme.padding / 2, room = area.right - area.left - inset * 2;
    float spare = room - larger(size.x, caret);
    if (spare >= 0 || !editing)
        field->text_shift = inset + spare * share_on_left(ui, TECS_UI_START);
    else
        field->text_shift = inset + clamped(clamped(field->text_shift - inset, spare, 0), -caret, room - caret);

    ui_painter inner = tecs_ui_clipped(painter, bounds_grown(area, -inset / 2, 0));
    tecs_vec2 corner = {area.left + field->text_shift, centre_of(area).y - size.y / 2};
    if (composed)
        paint_range(&inner, &text, corner, field->caret, field->caret + composed, true);
    else if (editing && field->caret != field->mark)
        paint_range(&inner, &text, corner, smaller_int(field->caret, field->mark),
                    larger_int(field->caret, field->mark), false);
    tecs_ui_paint_text(&inner, corner, &text, color);
    if (editing)
        tecs_ui_paint_line(&inner, (tecs_vec2){corner.x + caret, corner.y},
                           (tecs_vec2){corner.x + caret, corner.y + size.y}, ui->theme.accent);
}

static void paint_value(const ui_painter *painter, ui_node *node, tecs_bounds area, tecs_ui_look look, float alpha)
{
    const ui_state *ui = painter->ui;
    float em = ui->theme.font_size;
    if (node->kind == UI_TOGGLE) {
        paint_bar(painter, node, strip(area, em * 1.1F), node->value, alpha);
        paint_handle(painter, bounds_grown(area, -em * 0.55F, 0), node->value, em * 0.8F, alpha);
    } else if (node->kind == UI_SLIDER) {
        tecs_bounds travel = bounds_grown(area, -em / 2, 0);
        paint_bar(painter, node, strip(travel, em * 0.36F), tecs_ui_slider_share(node), alpha);
        paint_handle(painter, travel, tecs_ui_slider_share(node), em * 0.9F, alpha);
    } else if (node->kind == UI_CHOICE) {
        tecs_color color = faded(ui->theme.accent, alpha);
        paint_chevron(painter, (tecs_vec2){area.left + em / 2, centre_of(area).y}, (tecs_vec2){-1, 0}, color);
        paint_chevron(painter, (tecs_vec2){area.right - em / 2, centre_of(area).y}, (tecs_vec2){1, 0}, color);
        paint_caption(painter, node, &node->detail, bounds_grown(area, -em, 0), TECS_UI_CENTER, &look);
    } else {
        tecs_ui_paint_look(painter, area, &ui->theme.track, ui->theme.radius * 0.6F);
        look.text = ui->listening == node ? ui->theme.accent : faded(ui->theme.track.text, alpha);
        if (node->kind == UI_FIELD)
            paint_field(painter, node, area, look.text);
        else
            paint_caption(painter, node, &node->detail, area, TECS_UI_CENTER, &look);
    }
}

// ---- Controls ----

// An image without a label fills the button, as far as its proportions let it.
static void paint_button(const ui_painter *painter, const ui_node *node, tecs_bounds box, const tecs_ui_look *look)
{
    const ui_state *ui = painter->ui;
    float margin = clamped((node->size[AXIS_X] - node->text.size.x) / 2, node->padding / 4, node->padding);
    tecs_bounds area = bounds_grown(box, -margin, 0);
    tecs_rect region = node->style.region;
    if (node->style.image.id && region.width > 0 && region.height > 0) {
        bool alone = !length_of(&node->text);
        float side = alone ? smaller(node->size[AXIS_X], node->size[AXIS_Y]) - node->padding : ui->line_height;
        float zoom = side / (float)larger_int(region.width, region.height) / 2;
        tecs_vec2 centre = {alone ? centre_of(box).x : area.left + side / 2, centre_of(box).y};
        tecs_bounds icon = bounds_grown(square_at(centre, 0), (float)region.width * zoom, (float)region.height * zoom);
        tecs_ui_paint_image(painter, tecs_ui_mirrored(ui, icon, box), &node->style);
        area.left += side + ui->theme.padding;
    }
    paint_caption(painter, node, &node->text, tecs_ui_mirrored(ui, area, box),
                  node->style.align ? node->style.align : TECS_UI_CENTER, look);
}

static void paint_control(const ui_painter *painter, ui_node *node, tecs_bounds box)
{
    const ui_state *ui = painter->ui;
    const tecs_ui_look *look = tecs_ui_look_of(ui, node);
    tecs_ui_paint_look(painter, box, look, ui->theme.radius);
    if (node->kind == UI_BUTTON) {
        paint_button(painter, node, box, look);
        return;
    }
    tecs_bounds value = tecs_ui_value_box(ui, node, box), label = bounds_grown(box, -node->padding, 0);
    label.right -= value.right - value.left;
    paint_caption(painter, node, &node->text, tecs_ui_mirrored(ui, label, box), TECS_UI_START, look);
    paint_value(painter, node, value, *look, look == &ui->theme.disabled ? 0.4F : 1);
}

void tecs_ui_paint_leaf(const ui_painter *painter, ui_node *node, tecs_bounds box)
{
    const ui_state *ui = painter->ui;
    if (node->kind == UI_LABEL)
        paint_wrapped(painter, node, bounds_grown(box, -node->padding, -node->padding),
                      tecs_ui_text(ui, node, text_of(&node->text)), color_or(node->style.color, ui->theme.panel.text));
    else if (node->kind == UI_IMAGE)
        tecs_ui_paint_image(painter, box, &node->style);
    else if (node->kind == UI_PROGRESS)
        paint_bar(painter, node, box, node->value, 1);
    else if (node->kind == UI_DIALOGUE)
        paint_dialogue(painter, node, box);
    else
        paint_control(painter, node, box);
}
