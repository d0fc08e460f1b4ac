// Where nodes and their parts lie, after scrolling and mirroring.
#include "ui/state.h"

tecs_bounds tecs_ui_mirrored(const ui_state *ui, tecs_bounds part, tecs_bounds whole)
{
    float sum = whole.left + whole.right;
    return ui->theme.right_to_left ? (tecs_bounds){sum - part.right, part.top, sum - part.left, part.bottom} : part;
}

tecs_bounds tecs_ui_child_box(const ui_state *ui, tecs_bounds parent, const ui_node *child)
{
    const ui_node *box = child->parent;
    float left = parent.left + child->at[AXIS_X], top = parent.top + child->at[AXIS_Y];
    if (scrolls(box) && !child->style.anchor) {
        double skipped = box->kind == UI_LIST ? (double)box->first_row * tecs_ui_row_step(ui, box) : 0;
        float shift = (float)(skipped - box->scroll);
        left += flow_axis(box) == AXIS_X ? shift : 0;
        top += flow_axis(box) == AXIS_Y ? shift : 0;
    }
    tecs_bounds placed = {left, top, left + child->size[AXIS_X], top + child->size[AXIS_Y]};
    return tecs_ui_mirrored(ui, placed, parent);
}

tecs_bounds tecs_ui_box_of(const ui_state *ui, const ui_node *node)
{
    if (!node->parent)
        return (tecs_bounds){0, 0, node->size[AXIS_X], node->size[AXIS_Y]};
    return tecs_ui_child_box(ui, tecs_ui_box_of(ui, node->parent), node);
}

// Without a label, the value has the whole control. With one, it gives way down to half of it.
tecs_bounds tecs_ui_value_box(const ui_state *ui, const ui_node *control, tecs_bounds box)
{
    tecs_bounds part = bounds_grown(box, -control->padding, -roundf(ui->theme.padding * 0.35F));
    float room = part.right - part.left, beside_label = room - control->text.size.x - ui->theme.padding;
    if (control->kind == UI_TOGGLE)
        part.left = part.right - ui->theme.font_size * 2;
    else if (length_of(&control->text))
        part.left = part.right - smaller(ui->theme.value_width, larger(beside_label, room / 2));
    return tecs_ui_mirrored(ui, part, box);
}

float tecs_ui_scrollbar_width(const ui_state *ui)
{
    return roundf(ui->theme.font_size * 0.75F);
}

tecs_bounds tecs_ui_thumb_box(const ui_state *ui, const ui_node *scrolling, tecs_bounds box)
{
    int axis = flow_axis(scrolling);
    float view = scrolling->size[axis], track = view - scrolling->padding * 2, width = tecs_ui_scrollbar_width(ui);
    float length = smaller(larger(track * view / scrolling->content, width * 2), track * 0.9F);
    float start = scrolling->padding + (track - length) * (float)(scrolling->scroll / scroll_range(scrolling));
    tecs_bounds upright = {box.right - width, box.top + start, box.right, box.top + start + length};
    tecs_bounds level = {box.left + start, box.bottom - width, box.left + start + length, box.bottom};
    return tecs_ui_mirrored(ui, axis == AXIS_Y ? upright : level, box);
}

tecs_vec2 tecs_ui_from_screen(const ui_state *ui, float x, float y)
{
    return (tecs_vec2){(x * ui->density - ui->frame.left) / ui->scale, (y * ui->density - ui->frame.top) / ui->scale};
}

tecs_bounds tecs_ui_to_screen(const ui_state *ui, tecs_bounds box)
{
    float unit = ui->scale / ui->density;
    return bounds_mapped(box, axes_of(0, unit, unit),
                         (tecs_vec2){ui->frame.left / ui->density, ui->frame.top / ui->density});
}

bool tecs_ui_scroll(ui_node *box, double to)
{
    to = fmax(fmin(to, scroll_range(box)), 0);
    if (to == box->scroll)
        return false;
    box->scroll = to;
    if (box->kind == UI_LIST)
        tecs_ui_mark_stale(box);
    tecs_ui_mark_repaint(box);
    return true;
}
