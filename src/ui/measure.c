// The sizes that texts and controls want.
#include "ui/state.h"

Text tecs_ui_text(const ui_state *ui, const ui_node *node, const char *string)
{
    const tecs_ui_look *look = is_control(node) && !has_panel(node) ? &ui->theme.normal : &ui->theme.panel;
    return (Text){.text = string,
                  .font = node->style.font.id ? node->style.font : look->font,
                  .size = node->style.font_size > 0 ? node->style.font_size : ui->theme.font_size,
                  .markup = node->style.markup && node->kind != UI_FIELD};
}

// Unlike tecs_text_measure, it allocates nothing once it has seen a text as long.
tecs_vec2 tecs_ui_text_size(ui_state *ui, const Text *text)
{
    if (!tecs_text_lay_out(text, &ui->layout)) {
        tecs_gfx_report_once(ui->gfx);
        return (tecs_vec2){0, 0};
    }
    return (tecs_vec2){ceilf(ui->layout.size.width), ceilf(ui->layout.size.height)};
}

static void measure_text(ui_state *ui, const ui_node *node, ui_text *text)
{
    if (text->measured)
        return;
    Text whole = tecs_ui_text(ui, node, text_of(text));
    whole.markup &= text == &node->text; // names and values may come from players
    text->size = tecs_ui_text_size(ui, &whole);
    text->measured = true;
}

static float wrapped_height(ui_state *ui, const ui_node *node)
{
    if (wrap_width_of(node) == 0)
        return node->text.size.y;
    Text wrapped = tecs_ui_text(ui, node, text_of(&node->text));
    wrapped.wrap_width = wrap_width_of(node);
    return tecs_ui_text_size(ui, &wrapped).y;
}

float tecs_ui_control_height(const ui_state *ui)
{
    return ui->line_height + roundf(ui->theme.padding * 1.25F);
}

// With one side given, the other keeps the image's proportions.
static float image_length(const ui_node *node, int axis)
{
    const tecs_ui_style *style = &node->style;
    float width = (float)style->region.width, height = (float)style->region.height;
    if (width <= 0 || height <= 0)
        return 0;
    if (axis == AXIS_X)
        return style->height > 0 ? style->height * width / height : width;
    return node->size[AXIS_X] * height / width;
}

static float content_width(const ui_state *ui, const ui_node *node)
{
    const tecs_ui_theme *theme = &ui->theme;
    float label = node->text.size.x, after_label = label > 0 ? label + theme->padding : 0;
    switch (node->kind) {
    case UI_IMAGE:
        return image_length(node, AXIS_X);
    case UI_PROGRESS:
        return theme->value_width;
    case UI_LABEL:
        return label;
    case UI_DIALOGUE:
        return larger(label, node->detail.size.x);
    case UI_BUTTON:
        return node->style.image.id ? after_label + ui->line_height : label;
    case UI_TOGGLE:
        return after_label + theme->font_size * 2;
    default:
        return after_label + theme->value_width;
    }
}

static float leaf_height(ui_state *ui, const ui_node *node)
{
    switch (node->kind) {
    case UI_IMAGE:
        return image_length(node, AXIS_Y);
    case UI_PROGRESS:
        return roundf(ui->theme.font_size * 0.6F);
    case UI_LABEL:
        return wrapped_height(ui, node) + node->padding * 2;
    case UI_DIALOGUE:
        return wrapped_height(ui, node) + (length_of(&node->detail) ? node->detail.size.y : 0) + node->padding * 2;
    default:
        return tecs_ui_control_height(ui) - ui->line_height + node->text.size.y;
    }
}

void tecs_ui_measure_leaf(ui_state *ui, ui_node *node, int axis)
{
    if (axis == AXIS_Y) {
        node->fit[AXIS_Y] = node->least[AXIS_Y] = leaf_height(ui, node);
        return;
    }
    if (node->kind != UI_IMAGE && node->kind != UI_PROGRESS)
        measure_text(ui, node, &node->text);
    if (node->kind == UI_DIALOGUE)
        measure_text(ui, node, &node->detail);
    float width = content_width(ui, node) + node->padding * 2;
    bool shrinks = node->kind != UI_IMAGE && node->kind != UI_BUTTON && node->kind != UI_TOGGLE;
    node->fit[AXIS_X] = width;
    node->least[AXIS_X] = shrinks ? smaller(width, ui->theme.font_size * 4 + node->padding * 2) : width;
}
