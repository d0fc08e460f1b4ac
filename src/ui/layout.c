// Layout, one axis at a time. Widths are gathered from the leaves up and shared out from the screen down. Text can then
// wrap, and heights follow in the same way. A node that is clean and keeps its size is skipped with all that is in it.
#include "ui/state.h"

enum {
    USUAL_LIST_ROWS = 6,
    LEAST_SCROLLED_ROWS = 2
};

static ui_node *in_flow(ui_node *node)
{
    while (node && node->style.anchor)
        node = node->next;
    return node;
}

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define EACH_IN_FLOW(child, box) for (ui_node *child = in_flow((box)->first); child; child = in_flow(child->next))

static float fixed_length(const ui_node *node, int axis)
{
    return axis == AXIS_X ? node->style.width : node->style.height;
}

static float share_of(const ui_node *node, int axis)
{
    return axis == AXIS_X ? node->style.width_share : node->style.height_share;
}

static float limited(const ui_node *node, int axis, float length)
{
    float least = axis == AXIS_X ? node->style.min_width : node->style.min_height;
    float most = axis == AXIS_X ? node->style.max_width : node->style.max_height;
    return larger(larger(most > 0 ? smaller(length, most) : length, least), 0);
}

static float length_or(float given, float usual)
{
    return larger(or_default(given, usual), 0);
}

float tecs_ui_row_step(const ui_state *ui, const ui_node *list)
{
    float height = list->style.row_height > 0 ? list->style.row_height : tecs_ui_control_height(ui);
    return larger(height, 1) + length_or(list->style.gap, ui->theme.gap);
}

// What a box keeps free along an axis: its padding on both sides, and room for a scrollbar if that does not fit there.
static float margins(const ui_state *ui, const ui_node *box, int axis)
{
    float bar = scrolls(box) && axis != flow_axis(box) ? tecs_ui_scrollbar_width(ui) : 0;
    return box->padding + larger(box->padding, bar);
}

// ---- Gathering ----

// The height of a grid's row, which begins with `cell`.
static float row_height(ui_node *cell, int columns)
{
    float height = 0;
    for (; cell && columns--; cell = in_flow(cell->next))
        height = larger(height, cell->fit[AXIS_Y]);
    return height;
}

static void gather_box(const ui_state *ui, ui_node *box, int axis)
{
    int columns = box->style.columns, count = 0;
    bool adds_up = axis == flow_axis(box);
    float fit = 0, least = 0;
    EACH_IN_FLOW (child, box) {
        if (!adds_up) {
            fit = larger(fit, child->fit[axis]);
            least = larger(least, child->least[axis]);
        } else if (columns <= 0) {
            fit += child->fit[axis] + box->gap;
            least += child->least[axis] + box->gap;
        } else if (count++ % columns == 0) {
            least = fit += row_height(child, columns) + box->gap;
        }
    }
    if (adds_up) {
        fit = larger(fit - box->gap, 0);
        least = larger(least - box->gap, 0);
    } else if (columns > 0) {
        fit = (fit + box->gap) * (float)columns - box->gap;
        least = (least + box->gap) * (float)columns - box->gap;
    }
    if (box->kind == UI_LIST) // its size may not depend on which rows are declared
        least = fit = axis == AXIS_X ? ui->theme.value_width : tecs_ui_row_step(ui, box) * USUAL_LIST_ROWS - box->gap;
    if (adds_up && scrolls(box))
        least = smaller(least, tecs_ui_control_height(ui) * LEAST_SCROLLED_ROWS);
    box->fit[axis] = fit + margins(ui, box, axis);
    box->least[axis] = least + margins(ui, box, axis);
}

static void gather(ui_state *ui, ui_node *node, int axis)
{
    if (axis == AXIS_X) {
        float usual = has_panel(node) ? roundf(ui->theme.padding * 1.5F) : is_control(node) ? ui->theme.padding : 0;
        node->padding = length_or(node->style.padding, usual);
        node->gap = length_or(node->style.gap, ui->theme.gap);
    }
    for (ui_node *child = node->first; child; child = child->next)
        if (child->dirty)
            gather(ui, child, axis);
    if (is_box(node))
        gather_box(ui, node, axis);
    else
        tecs_ui_measure_leaf(ui, node, axis);
    if (fixed_length(node, axis) > 0)
        node->fit[axis] = node->least[axis] = fixed_length(node, axis);
    node->fit[axis] = limited(node, axis, node->fit[axis]);
    node->least[axis] = limited(node, axis, node->least[axis]);
}

// ---- Sharing out ----

static void arrange(ui_state *ui, ui_node *box, int axis);

static void place(ui_state *ui, ui_node *node, int axis, float at, float size)
{
    node->at[axis] = at;
    if (!node->dirty && node->size[axis] == size)
        return;
    node->size[axis] = size;
    if (is_box(node))
        arrange(ui, node, axis);
    node->repaint = true;
    node->dirty = axis == AXIS_X;
}

static float share_before(tecs_ui_align align)
{
    return align == TECS_UI_CENTER ? 0.5F : align == TECS_UI_END ? 1 : 0;
}

static float length_within(const ui_node *node, int axis, float room, bool stretch)
{
    if (fixed_length(node, axis) > 0)
        return node->fit[axis];
    if (share_of(node, axis) > 0)
        return limited(node, axis, room * share_of(node, axis));
    if (stretch && node->kind != UI_IMAGE)
        return limited(node, axis, room);
    return larger(smaller(node->fit[axis], room), node->least[axis]);
}

static void place_in_cell(ui_state *ui, ui_node *node, int axis, float start, float room, tecs_ui_align align)
{
    float size = length_within(node, axis, room, align == TECS_UI_STRETCH);
    bool centred = align == TECS_UI_STRETCH && node->kind == UI_IMAGE;
    place(ui, node, axis, start + (room - size) * (centred ? 0.5F : share_before(align)), size);
}

static void place_anchored(ui_state *ui, ui_node *node, int axis, float start, float room)
{
    int anchor = larger_int((int)node->style.anchor - TECS_UI_TOP_LEFT, 0);
    int side = axis == AXIS_X ? anchor % 3 : anchor / 3;
    float offset = axis == AXIS_X ? node->style.x : node->style.y;
    float size = length_within(node, axis, room, false);
    place(ui, node, axis, start + (room - size) * (float)side / 2 + (side == 2 ? -offset : offset), size);
}

// Growing children get lengths in proportion to their weights. One that would break its limits is settled at the limit,
// and the others share again.
static void grow(ui_node *box, int axis, float room)
{
    for (bool again = true; again;) {
        float spare = room, weights = 0;
        EACH_IN_FLOW (child, box) {
            spare -= child->settled ? child->given : 0;
            weights += child->settled ? 0 : child->style.grow;
        }
        bool too_short = false;
        EACH_IN_FLOW (child, box)
            too_short |= !child->settled && spare * child->style.grow / weights < child->fit[axis];
        again = false;
        EACH_IN_FLOW (child, box) {
            if (child->settled)
                continue;
            float due = spare * child->style.grow / weights;
            child->given = larger(limited(child, axis, due), child->fit[axis]);
            child->settled = too_short ? child->given > due : child->given < due;
            again |= child->settled;
        }
    }
}

// Sets each child's `given`, and returns what is left of the room, or else lacks.
static float share_out(ui_node *box, int axis, float room)
{
    float wanted = 0, slack = 0;
    bool grows = false;
    EACH_IN_FLOW (child, box) {
        bool is_set = fixed_length(child, axis) > 0 || share_of(child, axis) > 0;
        child->given = is_set ? length_within(child, axis, room, false) : child->fit[axis];
        child->settled = is_set || child->style.grow <= 0;
        grows |= !child->settled;
        wanted += child->given;
        slack += is_set ? 0 : child->given - child->least[axis];
    }
    if (grows && wanted < room)
        grow(box, axis, room);
    float squeeze = wanted > room && slack > 0 ? smaller((wanted - room) / slack, 1) : 0;
    EACH_IN_FLOW (child, box) {
        if (squeeze > 0 && share_of(child, axis) <= 0)
            child->given -= (child->given - child->least[axis]) * squeeze;
        room -= child->given;
    }
    return room;
}

static void arrange_flow(ui_state *ui, ui_node *box, int axis, float room)
{
    float gaps = -1;
    EACH_IN_FLOW (child, box)
        gaps++;
    float spare = share_out(box, axis, room - box->gap * larger(gaps, 0));
    box->content = box->size[axis] + (spare < -0.1F ? -spare : 0); // rounding alone must not make it scroll
    spare = larger(spare, 0);
    float at = box->padding + spare * share_before(box->style.justify);
    float gap = box->gap + (box->style.justify == TECS_UI_STRETCH && gaps > 0 ? spare / gaps : 0);
    EACH_IN_FLOW (child, box) {
        place(ui, child, axis, at, child->given);
        at += child->given + gap;
    }
}

static void arrange_grid(ui_state *ui, ui_node *grid, int axis, float room)
{
    int columns = grid->style.columns, count = 0;
    tecs_ui_align align = grid->style.align ? grid->style.align : TECS_UI_STRETCH;
    float width = larger((room + grid->gap) / (float)columns - grid->gap, 0);
    float top = grid->padding, height = -grid->gap;
    EACH_IN_FLOW (cell, grid) {
        int column = count++ % columns;
        if (axis == AXIS_X) {
            place_in_cell(ui, cell, axis, grid->padding + (float)column * (width + grid->gap), width, align);
            continue;
        }
        if (column == 0) {
            top += height + grid->gap;
            height = row_height(cell, columns);
        }
        place_in_cell(ui, cell, axis, top, height, align);
    }
    if (axis == AXIS_Y)
        grid->content = top + height + grid->padding;
}

// Rows count from the first that is declared, so that floats stay exact far down the list.
static void arrange_list(ui_state *ui, ui_node *list)
{
    float step = tecs_ui_row_step(ui, list), at = list->padding;
    EACH_IN_FLOW (row, list) {
        place(ui, row, AXIS_Y, at, step - list->gap);
        at += step;
    }
    list->content = (float)list->count * step - list->gap + list->padding * 2;
}

static void scroll_to_wanted_child(ui_node *box, int axis)
{
    const ui_node *child = box->first;
    while (child && child->next && --box->wanted_child)
        child = child->next;
    if (child)
        box->scroll = child->at[axis] + (child->size[axis] - box->size[axis]) / 2;
    box->wanted_child = 0;
}

static void arrange(ui_state *ui, ui_node *box, int axis)
{
    float room = larger(box->size[axis] - margins(ui, box, axis), 0);
    tecs_ui_align usual = box->kind == UI_ROW ? TECS_UI_CENTER : TECS_UI_STRETCH;
    if (box->style.columns > 0)
        arrange_grid(ui, box, axis, room);
    else if (box->kind == UI_LIST && axis == AXIS_Y)
        arrange_list(ui, box);
    else if (axis == flow_axis(box))
        arrange_flow(ui, box, axis, room);
    else
        EACH_IN_FLOW (child, box)
            place_in_cell(ui, child, axis, box->padding, room, box->style.align ? box->style.align : usual);
    for (ui_node *child = box->first; child; child = child->next)
        if (child->style.anchor)
            place_anchored(ui, child, axis, box->padding, room);
    if (axis != flow_axis(box) || !scrolls(box))
        return;
    if (box->wanted_child && box->kind != UI_LIST)
        scroll_to_wanted_child(box, axis);
    box->scroll = fmax(fmin(box->scroll, scroll_range(box)), 0);
}

// ---- The screen ----

// The middle of the box's bottom edge goes where the entity is drawn.
static void pin(ui_state *ui, ui_node *root)
{
    const Transform2D *at = tecs_get(ui->world, root->style.entity, Transform2D);
    ui->screen.repaint = true;
    root->hidden = !at || tecs_has(ui->world, root->style.entity, Disabled);
    if (root->hidden)
        return;
    tecs_pose pose = tecs_drawn_pose(ui->gfx, root->style.entity, at, tecs_gfx_lag(ui->gfx));
    tecs_vec2 point = tecs_to_screen(ui->world, pose.x + root->style.x, pose.y + root->style.y);
    point = tecs_ui_from_screen(ui, point.x, point.y);
    root->at[AXIS_X] = (ui->theme.right_to_left ? ui->screen.size[AXIS_X] - point.x : point.x) - root->size[AXIS_X] / 2;
    root->at[AXIS_Y] = point.y - root->size[AXIS_Y];
}

void tecs_ui_lay_out(ui_state *ui)
{
    ui_node *screen = &ui->screen;
    for (ui_node *root = screen->first; root; root = root->next) {
        for (int axis = AXIS_X; axis <= AXIS_Y && screen->dirty; axis++) {
            if (root->dirty)
                gather(ui, root, axis);
            place_anchored(ui, root, axis, 0, screen->size[axis]);
        }
        if (root->style.entity)
            pin(ui, root);
    }
    screen->repaint |= screen->dirty;
    screen->dirty = false;
}
