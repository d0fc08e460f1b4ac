// Which control has the focus, and where that goes next. Nothing has to be set up: it follows from where controls lie.
#include "ui/state.h"

static bool holds_focusable(const ui_node *box);

// A box with nothing to focus takes the focus itself if it scrolls, so that keys can scroll it.
static bool is_focusable(const ui_node *node)
{
    return !node->style.disabled && (is_control(node) || (scroll_range(node) > 0 && !holds_focusable(node)));
}

static bool holds_focusable(const ui_node *box)
{
    for (const ui_node *child = box->first; child; child = child->next)
        if (!child->style.disabled && (is_control(child) || scroll_range(child) > 0 || holds_focusable(child)))
            return true;
    return false;
}

void tecs_ui_set_focus(ui_state *ui, ui_node *node)
{
    tecs_ui_set_editing(ui, node->kind == UI_FIELD ? node : NULL);
    node->root->awaited = NULL;
    if (node->root->focus == node)
        return;
    tecs_ui_mark_stale(node->root->focus);
    tecs_ui_mark_stale(node);
    node->root->focus = node;
}

// Scrolls each box around the node, so that a little of its neighbours shows too.
static void reveal(ui_state *ui, const ui_node *node)
{
    for (ui_node *box = scrolling_box_of(node->parent); box; box = scrolling_box_of(box->parent)) {
        tecs_bounds view = tecs_ui_box_of(ui, box), wanted = tecs_ui_mirrored(ui, tecs_ui_box_of(ui, node), view);
        bool upright = flow_axis(box) == AXIS_Y;
        float before = upright ? wanted.top - view.top : wanted.left - view.left;
        float after = upright ? view.bottom - wanted.bottom : view.right - wanted.right;
        float margin = clamped((before + after) / 2, 0, box->padding + tecs_ui_control_height(ui) / 2);
        if (before < margin)
            tecs_ui_scroll(box, box->scroll - (margin - before));
        else if (after < margin)
            tecs_ui_scroll(box, box->scroll + smaller(margin - after, before));
    }
}

// ---- Searching ----

typedef struct search {
    const ui_state *ui;
    tecs_bounds from;
    tecs_vec2 direction; // zero: whichever is nearest
    const ui_node *within;
    ui_node *best;
    float best_distance;
} search;

static float gap_between(float low, float high, float other_low, float other_high)
{
    return larger(larger(other_low - high, low - other_high), 0);
}

// A control that lies straight ahead wins over a nearer one to the side. INFINITY if it is not ahead at all.
static float distance_to(const search *s, tecs_bounds box)
{
    tecs_bounds from = s->from;
    float x = gap_between(from.left, from.right, box.left, box.right);
    float y = gap_between(from.top, from.bottom, box.top, box.bottom);
    tecs_vec2 here = centre_of(from), there = centre_of(box);
    if (s->direction.x != 0) {
        bool ahead = s->direction.x > 0 ? box.left >= from.right - 1 : box.right <= from.left + 1;
        return ahead ? x + y * 8 + fabsf(there.y - here.y) / 64 : INFINITY;
    }
    if (s->direction.y != 0) {
        bool ahead = s->direction.y > 0 ? box.top >= from.bottom - 1 : box.bottom <= from.top + 1;
        return ahead ? y + x * 8 + fabsf(there.x - here.x) / 1024 : INFINITY;
    }
    return x + y;
}

// What another box has scrolled out of view is no candidate.
static void search_in(search *s, ui_node *node, tecs_bounds box, tecs_bounds view)
{
    if (node->style.disabled)
        return;
    if (is_focusable(node) && node != node->root->focus && bounds_overlap(box, view)) {
        float distance = distance_to(s, box);
        if (distance < s->best_distance) {
            s->best = node;
            s->best_distance = distance;
        }
    }
    if (scrolls(node) && node != s->within)
        view = bounds_shared(view, box);
    for (ui_node *child = node->first; child; child = child->next)
        search_in(s, child, tecs_ui_child_box(s->ui, box, child), view);
}

static ui_node *find(const ui_state *ui, ui_node *within, tecs_bounds from, tecs_vec2 direction)
{
    bool has_direction = direction.x != 0 || direction.y != 0;
    search s = {ui, from, direction, has_direction ? within : NULL, NULL, INFINITY};
    search_in(&s, within, tecs_ui_box_of(ui, within), EVERYWHERE);
    return s.best;
}

// In the order of declaration.
typedef struct neighbours {
    ui_node *first, *before, *after, *last;
    bool passed;
} neighbours;

static void find_neighbours(ui_node *node, neighbours *found)
{
    if (node == node->root->focus) {
        found->passed = true;
    } else if (is_focusable(node)) {
        found->first = found->first ? found->first : node;
        found->before = found->passed ? found->before : node;
        found->after = found->passed && !found->after ? node : found->after;
        found->last = node;
    }
    for (ui_node *child = node->style.disabled ? NULL : node->first; child; child = child->next)
        find_neighbours(child, found);
}

// ---- Moving ----

static bool scroll_towards(const ui_state *ui, ui_node *box, tecs_vec2 direction)
{
    float way = flow_axis(box) == AXIS_Y ? direction.y : ui->theme.right_to_left ? -direction.x : direction.x;
    return tecs_ui_scroll(box, box->scroll + way * tecs_ui_control_height(ui));
}

// The focus leaves a scrolling box only at its end. Past the top or the bottom of a menu, it comes in at the other.
static ui_node *step(const ui_state *ui, ui_node *focus, tecs_vec2 direction)
{
    tecs_bounds from = tecs_ui_box_of(ui, focus);
    for (ui_node *box = scrolling_box_of(focus); box; box = scrolling_box_of(box->parent)) {
        ui_node *next = find(ui, box, from, direction);
        if (next || scroll_towards(ui, box, direction))
            return next;
    }
    ui_node *root = focus->root, *next = find(ui, root, from, direction);
    if (next || direction.y == 0)
        return next;
    float beyond = larger(root->content, root->size[AXIS_Y]) * 2;
    return find(ui, root, bounds_moved(from, 0, -direction.y * beyond), direction);
}

// A list has not declared the rows that come into view, so the focus waits for the next layout.
static void turn_page(ui_state *ui, ui_node *root, bool forwards, bool to_end)
{
    ui_node *scrolling = scrolling_box_of(root->focus), *box = scrolling ? scrolling : root;
    float page = to_end ? box->content : box->size[flow_axis(box)] * 0.8F;
    bool moved = tecs_ui_scroll(box, box->scroll + (forwards ? page : -page));
    if (box == root->focus)
        return;
    tecs_bounds view = tecs_ui_box_of(ui, box);
    tecs_vec2 end = forwards ? (tecs_vec2){view.right, view.bottom} : (tecs_vec2){view.left, view.top};
    if (to_end || !moved)
        root->focus_at = centre_of(tecs_ui_mirrored(ui, (tecs_bounds){end.x, end.y, end.x, end.y}, view));
    tecs_ui_mark_stale(root->focus);
    root->focus = NULL;
}

void tecs_ui_move_focus(ui_state *ui, ui_command command, bool backwards)
{
    static const tecs_vec2 directions[] = {
        [UI_LEFT] = {-1, 0}, [UI_RIGHT] = {1, 0}, [UI_UP] = {0, -1}, [UI_DOWN] = {0, 1}};
    ui_node *root = ui->scope, *next = NULL;
    if (command <= UI_DOWN) {
        next = step(ui, root->focus, directions[command]);
    } else if (command == UI_NEXT) {
        neighbours found = {0};
        find_neighbours(root, &found);
        next = backwards ? (found.before ? found.before : found.last) : (found.after ? found.after : found.first);
    } else {
        turn_page(ui, root, command == UI_PAGE_DOWN || command == UI_END, command == UI_HOME || command == UI_END);
    }
    if (!next)
        return;
    tecs_ui_set_focus(ui, next);
    reveal(ui, next);
    tecs_ui_play(ui, &ui->theme.focused);
}

// ---- After the layout ----

static bool has_older_control(const ui_state *ui, const ui_node *node)
{
    if ((is_control(node) || node->kind == UI_LIST) && node->first_frame != ui->frames)
        return true;
    for (const ui_node *child = node->first; child; child = child->next)
        if (has_older_control(ui, child))
            return true;
    return false;
}

static ui_node *first_control(ui_node *node)
{
    ui_node *found = is_control(node) ? node : NULL;
    for (ui_node *child = node->first; child && !found; child = child->next)
        found = first_control(child);
    return found;
}

// If the focused control has gone, its nearest neighbour takes over. If all have, this is another menu.
static void find_focus(ui_state *ui, ui_node *root)
{
    tecs_vec2 at = root->focus_at;
    bool goes_on = root->had_focus && has_older_control(ui, root);
    ui_node *within = root->focus_within ? root->focus_within : root;
    ui_node *next = goes_on ? find(ui, within, (tecs_bounds){at.x, at.y, at.x, at.y}, (tecs_vec2){0, 0}) : NULL;
    next = next && !tecs_ui_is_disabled(next) ? next : NULL;
    bool starts = !next;
    if (starts) {
        neighbours found = {0};
        find_neighbours(root, &found);
        next = found.first;
        ui->to_reveal = ui->to_reveal ? ui->to_reveal : next;
    }
    if (next)
        tecs_ui_set_focus(ui, next);
    ui_node *first = starts && next ? first_control(root) : NULL;
    root->awaited = first && tecs_ui_is_disabled(first) ? first : NULL;
}

static void choose_scope(ui_state *ui)
{
    ui_node *scope = NULL;
    for (ui_node *root = ui->screen.first; root; root = root->next)
        if (rank_of(root) >= (scope ? rank_of(scope) : RANK_MENU) && !root->hidden)
            scope = root;
    if (scope == ui->scope)
        return;
    tecs_ui_mark_stale(ui->scope ? ui->scope->focus : NULL);
    ui_node *focus = scope ? scope->focus : NULL;
    tecs_ui_mark_stale(focus);
    tecs_ui_set_editing(ui, focus && focus->kind == UI_FIELD ? focus : NULL);
    ui->scope = scope;
    ui->repeat.shortcut = NULL;
}

void tecs_ui_settle_focus(ui_state *ui)
{
    choose_scope(ui);
    if (ui->editing && (tecs_ui_is_disabled(ui->editing) || ui->editing->root->hidden))
        tecs_ui_set_editing(ui, NULL);
    ui_node *root = ui->scope;
    if (root && root->focus && (tecs_ui_is_disabled(root->focus) || !is_focusable(root->focus))) {
        tecs_ui_mark_stale(root->focus);
        root->focus = NULL;
    }
    if (root && !root->focus)
        find_focus(ui, root);
    if (root && root->awaited && !tecs_ui_is_disabled(root->awaited))
        tecs_ui_set_focus(ui, ui->to_reveal = root->awaited);
    if (ui->to_reveal)
        reveal(ui, ui->to_reveal);
    ui->to_reveal = NULL;
    if (root && root->focus) {
        root->had_focus = true;
        root->focus_within = scrolling_box_of(root->focus->parent);
        root->focus_at = centre_of(tecs_ui_box_of(ui, root->focus));
    }
}
