// Declaring boxes, menus and lists.
#include "ui/state.h"

enum {
    MAX_ROWS = 1000 * 1000,
    SPARE_ROWS = 2, // beyond each end of a list's view, for the focus to move to
};

// Returns NULL after reporting. The box then still takes its tecs_ui_end, and its contents are ignored.
static ui_node *open_box(tecs_world *world, const char *caller, ui_kind kind, const tecs_ui_style *style,
                         ui_state **found)
{
    ui_node *box = tecs_ui_declare(world, caller, kind, NULL, style, found);
    ui_state *ui = *found;
    if (box && ui->depth == MAX_BOX_DEPTH) {
        tecs_report(world, "%s: boxes may lie %d deep; was one not ended?", caller, MAX_BOX_DEPTH);
        box = NULL;
    }
    if (!box) {
        if (ui)
            ui->failed_boxes++;
        return NULL;
    }
    box->kept = style->revision && !box->stale && kind != UI_LIST;
    box->takes_back &= box->kept;
    box->stale = false;
    box->last = NULL;
    return ui->open[ui->depth++] = box;
}

static bool open_plain_box(tecs_world *world, const char *caller, ui_kind kind, const tecs_ui_style *style)
{
    ui_state *ui;
    const ui_node *box = open_box(world, caller, kind, style, &ui);
    return box && !box->kept;
}

bool tecs_ui_box_raw(tecs_world *world, const tecs_ui_style *style)
{
    return open_plain_box(world, "tecs_ui_box", UI_BOX, style);
}

bool tecs_ui_row_raw(tecs_world *world, const tecs_ui_style *style)
{
    return open_plain_box(world, "tecs_ui_row", UI_ROW, style);
}

bool tecs_ui_panel_raw(tecs_world *world, const tecs_ui_style *style)
{
    return open_plain_box(world, "tecs_ui_panel", UI_PANEL, style);
}

// A menu is not known by its title, so that an edit to the title keeps the focus. If the focused control goes with the
// title, it is another menu, and starts at its first control.
static bool open_menu(tecs_world *world, const char *caller, ui_kind kind, const char *title, tecs_ui_style style)
{
    ui_state *ui = tecs_ui_of(world, caller);
    if (!ui)
        return false;
    const tecs_ui_theme *theme = &ui->theme;
    style.id = style.id ? style.id : "tecs.menu";
    style.takes_focus = style.scroll = true;
    style.min_width = or_default(style.min_width, style.width > 0 ? 0 : theme->value_width * 1.5F);
    if (!style.anchor && (kind == UI_MODAL || !ui->depth))
        style.anchor = TECS_UI_MIDDLE;
    ui_node *menu = open_box(world, caller, kind, &style, &ui);
    if (!menu)
        return false;
    if (tecs_ui_set_text(ui, menu, &menu->text, title))
        menu->kept = menu->had_focus = false;
    if (title && *title && !menu->kept)
        tecs_ui_label(world, title, .font_size = theme->title_size, .align = TECS_UI_CENTER,
                      .min_height = roundf(theme->title_size * 1.6F), .markup = style.markup);
    return !menu->kept;
}

bool tecs_ui_menu_raw(tecs_world *world, const char *title, const tecs_ui_style *style)
{
    return open_menu(world, "tecs_ui_menu", UI_PANEL, title, *style);
}

bool tecs_ui_modal_raw(tecs_world *world, const char *title, const tecs_ui_style *style)
{
    return open_menu(world, "tecs_ui_modal", UI_MODAL, title, *style);
}

// ---- Lists ----

// Before its first layout, a list may be as high as the screen.
static tecs_ui_rows choose_rows(const ui_state *ui, ui_node *list)
{
    float screen = ui->screen.size[AXIS_Y];
    double step = tecs_ui_row_step(ui, list);
    double height = list->style.height > 0 ? list->style.height : or_default(list->size[AXIS_Y], screen);
    if (list->wanted_child)
        list->scroll = (list->wanted_child - 0.5) * step - height / 2;
    list->wanted_child = 0;
    double top = fmax(fmin(list->scroll, list->count * step - height), 0), bottom = top + fmin(height, screen * 4);
    return (tecs_ui_rows){(int)fmax(floor(top / step) - SPARE_ROWS, 0),
                          (int)fmin(ceil(bottom / step) + SPARE_ROWS, list->count)};
}

bool tecs_ui_list_raw(tecs_world *world, int count, tecs_ui_rows *rows, const tecs_ui_style *style)
{
    tecs_ui_style scrolling = *style;
    scrolling.scroll = true;
    scrolling.columns = 0;
    ui_state *ui;
    ui_node *list = open_box(world, "tecs_ui_list", UI_LIST, &scrolling, &ui);
    *rows = (tecs_ui_rows){0, 0};
    if (!list)
        return false;
    if (count < 0 || count > MAX_ROWS)
        return tecs_report(world, "tecs_ui_list: a list has from 0 to %d rows, not %d", MAX_ROWS, count);
    bool changed = list->count != count || list->wanted_child;
    list->count = count;
    *rows = choose_rows(ui, list);
    if (changed || list->first_row != rows->first)
        tecs_ui_mark_dirty(list);
    list->first_row = list->next_row = rows->first;
    return true;
}

// ---- Within a box ----

static ui_node *innermost_box(ui_state *ui, const char *caller)
{
    if (ui && !ui->depth && !ui->failed_boxes)
        tecs_report(ui->world, "%s: no box is open", caller);
    return ui && ui->depth && !ui->failed_boxes ? ui->open[ui->depth - 1] : NULL;
}

void tecs_ui_end(tecs_world *world)
{
    ui_state *ui = tecs_ui_of(world, __func__);
    ui_node *box = innermost_box(ui, __func__);
    if (ui && ui->failed_boxes)
        ui->failed_boxes--;
    if (!box)
        return;
    if (!box->kept || box->last)
        tecs_ui_prune(ui, box);
    ui->depth--;
    ui->latest = box;
}

bool tecs_ui_back(tecs_world *world)
{
    const ui_node *box = innermost_box(tecs_ui_of(world, __func__), __func__);
    if (!box)
        return false;
    bool going_back = box->root->going_back;
    box->root->takes_back = true;
    box->root->going_back = false;
    return going_back;
}

void tecs_ui_scroll_to(tecs_world *world, int child)
{
    ui_node *box = innermost_box(tecs_ui_of(world, __func__), __func__);
    if (!box)
        return;
    box->wanted_child = smaller_int(larger_int(child, 0), MAX_ROWS) + 1;
    tecs_ui_mark_stale(box);
    tecs_ui_mark_dirty(box);
}
