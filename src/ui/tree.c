// Matching what the game declares with the nodes of the last frame.
#include "base/hash.h"
#include "ui/state.h"

// ---- Marks ----

void tecs_ui_mark_dirty(ui_node *node)
{
    for (; node && !node->dirty; node = node->parent)
        node->dirty = true;
}

void tecs_ui_mark_repaint(ui_node *node)
{
    for (; node; node = node->parent)
        node->repaint = true;
}

void tecs_ui_mark_stale(ui_node *node)
{
    for (; node; node = node->parent)
        node->stale = node->repaint = true;
}

void tecs_ui_invalidate(ui_node *node)
{
    node->dirty = node->repaint = node->stale = true;
    node->text.measured = node->detail.measured = false;
    for (ui_node *child = node->first; child; child = child->next)
        tecs_ui_invalidate(child);
}

void tecs_ui_fire(ui_node *node)
{
    node->fired = true;
    tecs_ui_mark_stale(node);
}

bool tecs_ui_is_disabled(const ui_node *node)
{
    while (node && !node->style.disabled)
        node = node->parent;
    return node;
}

// ---- Freeing ----

static void forget(ui_state *ui, const ui_node *node)
{
    if (ui->listening == node)
        tecs_ui_cancel_listening(ui);
    ui_node **references[] = {&node->root->focus,   &node->root->focus_within,
                              &node->root->awaited, &ui->latest,
                              &ui->scope,           &ui->editing,
                              &ui->to_reveal,       &ui->pointer.hovered,
                              &ui->pointer.pressed, &ui->pointer.scrolled};
    for (size_t i = 0; i < COUNT_OF(references); i++)
        if (*references[i] == node)
            *references[i] = NULL;
}

void tecs_ui_free_node(ui_node *node)
{
    tecs_buffer_free(&node->text.bytes);
    tecs_buffer_free(&node->detail.bytes);
    tecs_free(node);
}

static void free_nodes(ui_state *ui, ui_node *node)
{
    for (ui_node *next; node; node = next) {
        next = node->next;
        free_nodes(ui, node->first);
        forget(ui, node);
        tecs_ui_free_node(node);
    }
}

static ui_node **next_place(ui_node *box)
{
    return box->last ? &box->last->next : &box->first;
}

void tecs_ui_prune(ui_state *ui, ui_node *box)
{
    ui_node **place = next_place(box), *rest = *place;
    if (!rest)
        return;
    *place = NULL;
    free_nodes(ui, rest);
    tecs_ui_mark_dirty(box);
}

// ---- Declaring ----

// A row of a list is known by its number, so that it keeps the focus while the list scrolls.
static uint64_t key_of(ui_node *parent, const char *label, const tecs_ui_style *style)
{
    const char *name = style->id ? style->id : label;
    if (parent->kind == UI_LIST)
        return (uint64_t)parent->next_row++;
    return (name ? tecs_hash_text(name) : 0) + tecs_hash_word(style->entity);
}

static ui_node *make_node(const ui_state *ui, ui_node *parent, ui_kind kind, uint64_t key)
{
    ui_node *node = tecs_malloc(sizeof *node);
    if (node)
        *node = (ui_node){.parent = parent,
                          .root = parent->root ? parent->root : node,
                          .key = key,
                          .kind = kind,
                          .dirty = true,
                          .stale = true,
                          .first_piece = UINT32_MAX,
                          .first_frame = ui->frames};
    return node;
}

// Moves the first of the remaining children with this key, or else a new one, to the next place.
static ui_node *claim(const ui_state *ui, ui_node *parent, ui_kind kind, uint64_t key)
{
    ui_node **place = next_place(parent), **link = place;
    while (*link && ((*link)->key != key || (*link)->kind != kind))
        link = &(*link)->next;
    ui_node *node = *link;
    if (node && link == place)
        return parent->last = node;
    if (node)
        *link = node->next;
    else if (!(node = make_node(ui, parent, kind, key)))
        return NULL;
    node->next = *place;
    *place = node;
    tecs_ui_mark_dirty(parent);
    return parent->last = node;
}

// From `entity` to `markup`, the style has no padding.
static bool is_same_style(const tecs_ui_style *a, const tecs_ui_style *b)
{
    size_t start = offsetof(tecs_ui_style, entity), end = offsetof(tecs_ui_style, markup) + sizeof a->markup;
    return same_bits((const char *)a + start, (const char *)b + start, end - start);
}

// From `width` up to `anchor`, the style has only floats.
static bool check_style(const tecs_ui_style *style)
{
    float numbers[(offsetof(tecs_ui_style, anchor) - offsetof(tecs_ui_style, width)) / sizeof(float)];
    memcpy(numbers, (const char *)style + offsetof(tecs_ui_style, width), sizeof numbers);
    int in_range = 1;
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        in_range &= fabsf(numbers[i]) <= 1e9F;
    if (!in_range)
        return tecs_fail("a number of the style is not between -1e9 and 1e9");
    return ((unsigned)style->anchor <= TECS_UI_BOTTOM_RIGHT && (unsigned)style->align <= TECS_UI_STRETCH &&
            (unsigned)style->justify <= TECS_UI_STRETCH) ||
           tecs_fail("the style has no such anchor or alignment");
}

static bool set_style(ui_node *node, const tecs_ui_style *style)
{
    const tecs_ui_style *old = &node->style;
    if (!check_style(style))
        return false;
    tecs_ui_mark_dirty(node);
    if (old->disabled != style->disabled)
        tecs_ui_invalidate(node);
    if (old->font.id != style->font.id || old->font_size != style->font_size || old->markup != style->markup)
        node->text.measured = node->detail.measured = false;
    node->stale |= old->revision != style->revision;
    node->hidden = false;
    node->style = *style;
    node->style.id = NULL;
    return true;
}

ui_node *tecs_ui_declare(tecs_world *world, const char *caller, ui_kind kind, const char *label,
                         const tecs_ui_style *style, ui_state **found)
{
    ui_state *ui = *found = tecs_ui_of(world, caller);
    if (!ui || ui->failed_boxes)
        return NULL;
    if (!ui->depth && tecs_time(world)->in_fixed_step) {
        tecs_report(world, "%s: a frame may have no fixed step or several; declare the interface in Update", caller);
        return NULL;
    }
    ui_node *open = ui->depth ? ui->open[ui->depth - 1] : &ui->screen;
    ui_node *parent = kind == UI_MODAL ? &ui->screen : open;
    if (parent != open) // a box that was left empty for its revision would not keep the modal panel
        tecs_ui_mark_stale(open);
    ui_node *node = claim(ui, parent, kind, key_of(parent, label, style));
    if (node ? is_same_style(&node->style, style) || set_style(node, style) : tecs_out_of_memory(NULL))
        return ui->latest = node;
    tecs_report_error(world, caller);
    return ui->latest = NULL;
}

bool tecs_ui_set_text(ui_state *ui, ui_node *node, ui_text *text, const char *string)
{
    if (!strcmp(text_of(text), string ? string : ""))
        return false;
    text->bytes.size = 0;
    text->measured = false;
    if (string && !tecs_buffer_append(&text->bytes, string, strlen(string) + 1))
        tecs_report_error(ui->world, "the interface");
    tecs_ui_mark_dirty(node);
    return true;
}
