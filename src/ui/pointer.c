// The mouse, and touches, which hosts also report as the mouse.
#include "ui/state.h"

enum {
    ROWS_PER_NOTCH = 2 // of the wheel
};

// ---- What lies under the pointer ----

// The deepest node at the point that shows something. A box without a background lets the pointer through.
static ui_node *hit(const ui_state *ui, ui_node *node, tecs_bounds box, tecs_vec2 point)
{
    if (node->hidden || !contains_point(box, point))
        return NULL;
    bool solid = is_control(node) || has_panel(node) || scrolls(node) || (is_box(node) && node->style.color.a > 0);
    ui_node *found = solid ? node : NULL;
    for (ui_node *child = node->first; child; child = child->next) {
        ui_node *inner = hit(ui, child, tecs_ui_child_box(ui, box, child), point);
        found = inner ? inner : found;
    }
    return found;
}

static bool is_modal(const ui_state *ui)
{
    return ui->scope && ui->scope->kind == UI_MODAL;
}

static ui_node *node_under_pointer(const ui_state *ui)
{
    ui_node *top = NULL;
    for (ui_node *root = ui->screen.first; root; root = root->next) {
        bool may_win = is_modal(ui) ? root == ui->scope : !top || rank_of(root) >= rank_of(top->root);
        ui_node *found = may_win ? hit(ui, root, tecs_ui_box_of(ui, root), ui->pointer.at) : NULL;
        top = found ? found : top;
    }
    return top;
}

void tecs_ui_update_hover(ui_state *ui)
{
    ui_pointer *pointer = &ui->pointer;
    ui_node *hovered = pointer->present ? node_under_pointer(ui) : NULL;
    if (hovered == pointer->hovered)
        return;
    tecs_ui_mark_stale(pointer->hovered);
    tecs_ui_mark_stale(hovered);
    pointer->hovered = hovered;
}

// ---- Dragging ----

// How far the pointer lies along a control's value, from 0 at its start to 1 at its end.
static float share_along(const ui_state *ui, const ui_node *control, float margin)
{
    tecs_bounds value = bounds_grown(tecs_ui_value_box(ui, control, tecs_ui_box_of(ui, control)), -margin, 0);
    float share = bounds_fraction(value, ui->pointer.at).x;
    return ui->theme.right_to_left ? 1 - share : share;
}

static void drag_control(ui_state *ui, bool selecting)
{
    ui_node *control = ui->pointer.pressed;
    if (control && control->kind == UI_SLIDER)
        tecs_ui_slide(control, share_along(ui, control, ui->theme.font_size / 2));
    if (control && control->kind == UI_FIELD)
        tecs_ui_point_caret(ui, control, ui->pointer.at.x, selecting);
}

// How far the pointer has moved since its press, in the direction in which the box's contents run.
static float dragged_along(const ui_state *ui, const ui_node *box)
{
    const ui_pointer *pointer = &ui->pointer;
    float x = pointer->at.x - pointer->pressed_at.x;
    return flow_axis(box) == AXIS_Y ? pointer->at.y - pointer->pressed_at.y : ui->theme.right_to_left ? -x : x;
}

static float scroll_per_unit_of_thumb(const ui_state *ui, const ui_node *box)
{
    tecs_bounds thumb = tecs_ui_thumb_box(ui, box, tecs_ui_box_of(ui, box));
    float length = flow_axis(box) == AXIS_Y ? thumb.bottom - thumb.top : thumb.right - thumb.left;
    return scroll_range(box) / larger(box->size[flow_axis(box)] - box->padding * 2 - length, 1);
}

static void let_go(ui_pointer *pointer)
{
    tecs_ui_mark_repaint(pointer->pressed);
    pointer->pressed = NULL;
}

static void decide_what_finger_does(ui_state *ui)
{
    ui_pointer *pointer = &ui->pointer;
    float threshold = ui->theme.font_size / 2;
    if (pointer->pressed && pointer->pressed->kind == UI_SLIDER &&
        fabsf(pointer->at.x - pointer->pressed_at.x) >
            larger(threshold, fabsf(pointer->at.y - pointer->pressed_at.y))) {
        pointer->drag = DRAG_CONTROL;
    } else if (pointer->scrolled && fabsf(dragged_along(ui, pointer->scrolled)) > threshold) {
        pointer->drag = DRAG_CONTENT;
        let_go(pointer);
    }
}

static void follow_drag(ui_state *ui)
{
    ui_pointer *pointer = &ui->pointer;
    ui_node *box = pointer->scrolled;
    if (pointer->drag == DRAG_UNDECIDED)
        decide_what_finger_does(ui);
    if (pointer->drag == DRAG_CONTROL)
        drag_control(ui, true);
    if (pointer->drag == DRAG_CONTENT && box)
        tecs_ui_scroll(box, pointer->scroll_at_press - dragged_along(ui, box));
    if (pointer->drag == DRAG_SCROLLBAR && box && scroll_range(box) > 0)
        tecs_ui_scroll(box, pointer->scroll_at_press + dragged_along(ui, box) * scroll_per_unit_of_thumb(ui, box));
}

// A press beside the thumb first brings the thumb there.
static void grab_scrollbar(ui_state *ui, ui_node *box)
{
    ui_pointer *pointer = &ui->pointer;
    tecs_bounds thumb = tecs_ui_thumb_box(ui, box, tecs_ui_box_of(ui, box));
    bool upright = flow_axis(box) == AXIS_Y;
    if (!contains_point(bounds_grown(thumb, upright ? 0 : HUGE_AMOUNT, upright ? HUGE_AMOUNT : 0), pointer->at))
        return;
    if (!contains_point(thumb, pointer->at))
        pointer->pressed_at = centre_of(thumb);
    pointer->drag = DRAG_SCROLLBAR;
    follow_drag(ui);
}

// ---- Events ----

static void press_control(ui_state *ui, ui_node *control, const MousePressed *press)
{
    ui_pointer *pointer = &ui->pointer;
    if (tecs_ui_is_disabled(control)) {
        tecs_ui_play(ui, &ui->theme.disabled);
        return;
    }
    tecs_ui_set_focus(ui, control);
    tecs_ui_mark_repaint(control);
    if (control->kind == UI_SLIDER && share_along(ui, control, 0) < 0) // that is its label
        return;
    pointer->pressed = control;
    if (press->is_touch)
        return;
    drag_control(ui, tecs_key_down(ui->world, "lshift") || tecs_key_down(ui->world, "rshift"));
    if (control->kind == UI_FIELD && press->presses > 1) {
        tecs_ui_edit(ui, control, UI_SELECT_ALL, false, false);
        pointer->drag = DRAG_NONE;
    }
}

static void move_to(ui_state *ui, float x, float y, bool is_touch)
{
    ui->pointer.at = tecs_ui_from_screen(ui, finite_or(x, -1), finite_or(y, -1));
    ui->pointer.present = !is_touch;
    tecs_ui_update_hover(ui);
}

static void on_press(tecs_world *world, const void *event, void *user)
{
    ui_state *ui = user;
    const MousePressed *press = event;
    ui_pointer *pointer = &ui->pointer;
    move_to(ui, press->x, press->y, press->is_touch);
    ui_node *node = node_under_pointer(ui);
    if (node || is_modal(ui) || ui->listening)
        tecs_consume_controls(world, TECS_ANY_JOYSTICK, "mouse");
    if (ui->listening) {
        if (press->is_touch) // a button of the mouse is the player's choice
            tecs_ui_cancel_listening(ui);
        return;
    }
    if (press->button != TECS_MOUSE_LEFT)
        return;
    if (ui->editing && ui->editing != node && ui->editing->root != ui->scope)
        tecs_ui_set_editing(ui, NULL);

    let_go(pointer);
    pointer->pressed_at = pointer->at;
    pointer->scrolled = scrolling_box_of(node);
    pointer->scroll_at_press = pointer->scrolled ? pointer->scrolled->scroll : 0;
    pointer->drag = press->is_touch ? DRAG_UNDECIDED : DRAG_CONTROL;
    if (node && is_control(node))
        press_control(ui, node, press);
    else if (pointer->scrolled)
        grab_scrollbar(ui, pointer->scrolled);
}

static void click(ui_state *ui, ui_node *control, bool is_touch)
{
    float share = control->kind == UI_CHOICE ? share_along(ui, control, 0) : 1;
    if (control->kind == UI_SLIDER)
        drag_control(ui, false);
    else if (share >= 0 && share < 0.5F)
        tecs_ui_adjust(ui, control, -1);
    else if (control->kind != UI_FIELD || is_touch)
        tecs_ui_activate(ui, control);
}

static void on_release(tecs_world *world, const void *event, void *user)
{
    (void)world;
    ui_state *ui = user;
    const MouseReleased *release = event;
    ui_pointer *pointer = &ui->pointer;
    if (release->button != TECS_MOUSE_LEFT)
        return;
    move_to(ui, release->x, release->y, release->is_touch);
    ui_node *control = pointer->pressed;
    if (control && control == node_under_pointer(ui) && !tecs_ui_is_disabled(control))
        click(ui, control, release->is_touch);
    let_go(pointer);
    pointer->drag = DRAG_NONE;
}

static void on_move(tecs_world *world, const void *event, void *user)
{
    (void)world;
    ui_state *ui = user;
    const MouseMoved *moved = event;
    const ui_node *before = ui->pointer.hovered;
    move_to(ui, moved->x, moved->y, moved->is_touch);
    const ui_node *hovered = ui->pointer.hovered;
    if (hovered && hovered != before && is_control(hovered) && !tecs_ui_is_disabled(hovered))
        tecs_ui_play(ui, &ui->theme.hovered);
    follow_drag(ui);
}

// A box that has reached its end leaves the wheel to the one around it.
static void on_wheel(tecs_world *world, const void *event, void *user)
{
    (void)world;
    ui_state *ui = user;
    const WheelMoved *wheel = event;
    for (ui_node *box = scrolling_box_of(node_under_pointer(ui)); box; box = scrolling_box_of(box->parent)) {
        float sideways = flow_axis(box) == AXIS_Y ? 0 : ui->theme.right_to_left ? -wheel->x : wheel->x;
        float notches = finite_or(sideways - wheel->y, 0);
        if (tecs_ui_scroll(box, box->scroll + notches * ROWS_PER_NOTCH * tecs_ui_control_height(ui)))
            return;
    }
}

static void on_mouse_focus(tecs_world *world, const void *event, void *user)
{
    (void)world;
    ((ui_state *)user)->pointer.present &= ((const MouseFocus *)event)->focus;
}

// The release of the button will go to another window.
static void on_window_focus(tecs_world *world, const void *event, void *user)
{
    (void)world;
    ui_pointer *pointer = &((ui_state *)user)->pointer;
    if (((const Focus *)event)->focus)
        return;
    let_go(pointer);
    pointer->drag = DRAG_NONE;
}

bool tecs_ui_observe_pointer(ui_state *ui)
{
    return tecs_observe(ui->world, 0, MousePressed, .call = on_press, .user = ui) &&
           tecs_observe(ui->world, 0, MouseReleased, .call = on_release, .user = ui) &&
           tecs_observe(ui->world, 0, MouseMoved, .call = on_move, .user = ui) &&
           tecs_observe(ui->world, 0, WheelMoved, .call = on_wheel, .user = ui) &&
           tecs_observe(ui->world, 0, MouseFocus, .call = on_mouse_focus, .user = ui) &&
           tecs_observe(ui->world, 0, Focus, .call = on_window_focus, .user = ui);
}
