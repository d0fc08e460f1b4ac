// The default theme, and filling a game's theme in with it.
#include "ui/state.h"

#define HEX(rgb, alpha)                                                                  \
    {                                                                                    \
        ((rgb) >> 16) / 255.0F, ((rgb) >> 8 & 255) / 255.0F, ((rgb)&255) / 255.0F, alpha \
    }

static const tecs_color WHITE = {1, 1, 1, 1};

static const tecs_ui_theme usual = {
    .height = 720,
    .typing_speed = 40,
    .accent = HEX(0xffc15e, 1),
    .shade = HEX(0x05060c, 0.65F),
    .panel = {.color = HEX(0x181c2b, 0.97F), .outline = HEX(0x343c59, 1), .text = HEX(0xeceff8, 1)},
    .track = {.color = HEX(0x0e111b, 1)},
    .handle = {.color = HEX(0xf7f8fc, 1)},
    .normal = {.color = HEX(0x293049, 1), .text = HEX(0xd9deee, 1)},
    .words = {.options = "Options",
              .master = "Volume",
              .music = "Music",
              .sound = "Sounds",
              .fullscreen = "Fullscreen",
              .controls = "Controls",
              .reset = "Reset controls",
              .back = "Back",
              .listening = "Press a button",
              .letters = "1234567890qwertyuiopasdfghjkl'zxcvbnm,.-",
              .capitals = "!?@#&+/()_QWERTYUIOPASDFGHJKL\"ZXCVBNM;:=",
              .shift = "Shift",
              .space = "Space",
              .erase = "Erase",
              .done = "Done"},
};

static bool is_length(float value)
{
    return value == TECS_UI_NONE || (value >= 0 && value <= 1e5F);
}

static bool fill_lengths(tecs_ui_theme *theme)
{
    if (!is_length(theme->height) || !is_length(theme->font_size) || !is_length(theme->title_size) ||
        !is_length(theme->padding) || !is_length(theme->gap) || !is_length(theme->radius) ||
        !is_length(theme->value_width) || !is_length(theme->typing_speed))
        return tecs_fail("a number of the theme is not from 0 to 100000");
    theme->height = theme->height < 0 ? 0 : larger(or_default(theme->height, usual.height), 1);
    float fitting = or_default(tecs_font_native_size(theme->font), floorf(or_default(theme->height, 720) / 32));
    float em = theme->font_size = larger(or_default(theme->font_size, fitting), 1);
    theme->title_size = larger(or_default(theme->title_size, theme->font.id ? em * 2 : roundf(em * 1.6F)), 1);
    theme->padding = larger(or_default(theme->padding, roundf(em * 0.72F)), 0);
    theme->gap = larger(or_default(theme->gap, roundf(em * 0.36F)), 0);
    theme->radius = larger(or_default(theme->radius, roundf(em * 0.36F)), 0);
    theme->value_width = larger(or_default(theme->value_width, em * 11), 1);
    theme->typing_speed = theme->typing_speed < 0 ? HUGE_AMOUNT : or_default(theme->typing_speed, usual.typing_speed);
    return true;
}

// An image of the look's own keeps its colours, and needs no outline.
static void fill_look(tecs_ui_look *look, tecs_ui_look from)
{
    look->color = color_or(look->color, look->image.id ? WHITE : from.color);
    look->outline = look->image.id ? look->outline : color_or(look->outline, from.outline);
    look->text = color_or(look->text, from.text);
    look->font = look->font.id ? look->font : from.font;
    look->border = look->border ? look->border : from.border;
    look->image = look->image.id ? look->image : from.image;
}

static tecs_color mixed(tecs_color from, tecs_color to, float share)
{
    return (tecs_color){from.r + (to.r - from.r) * share, from.g + (to.g - from.g) * share,
                        from.b + (to.b - from.b) * share, from.a};
}

// The states follow the normal look, so that a theme may give only that.
static void fill_states(tecs_ui_theme *theme)
{
    tecs_ui_look state = theme->normal;
    tecs_color base = state.color;
    tecs_color brighter = {smaller(base.r * 4, 1), smaller(base.g * 4, 1), smaller(base.b * 4, 1), 1};
    tecs_color highlight = state.image.id ? theme->accent : brighter; // a tint cannot brighten an image
    state.color = mixed(base, highlight, 0.12F);
    fill_look(&theme->hovered, state);
    state.color = mixed(base, highlight, 0.16F);
    state.outline = theme->accent;
    fill_look(&theme->focused, state);
    state.color = mixed(base, highlight, 0.32F);
    fill_look(&theme->pressed, state);
    state = theme->normal;
    state.color.a *= 0.45F;
    state.text.a *= 0.4F;
    fill_look(&theme->disabled, state);
}

static void fill_looks(tecs_ui_theme *theme)
{
    tecs_ui_look panel = usual.panel, normal = usual.normal;
    panel.font = normal.font = theme->font;
    theme->accent = color_or(theme->accent, usual.accent);
    theme->shade = color_or(theme->shade, usual.shade);
    fill_look(&theme->panel, panel);
    fill_look(&theme->normal, normal);
    fill_look(&theme->track, (tecs_ui_look){.color = usual.track.color, .text = usual.panel.text});
    fill_look(&theme->fill, (tecs_ui_look){.color = theme->accent});
    fill_look(&theme->handle, usual.handle);
    fill_states(theme);
}

static bool keep_text(tecs_arena *arena, const char **text, const char *otherwise)
{
    const char *given = *text;
    *text = given ? tecs_arena_text(arena, given) : otherwise;
    return !given || *text;
}

static bool keep_texts(tecs_ui_theme *theme, tecs_arena *arena)
{
    enum {
        WORD_COUNT = sizeof(tecs_ui_words) / sizeof(const char *)
    };
    const char *words[WORD_COUNT], *usual_words[WORD_COUNT];
    memcpy(words, &theme->words, sizeof words);
    memcpy(usual_words, &usual.words, sizeof words);
    bool ok = true;
    for (int i = 0; ok && i < WORD_COUNT; i++)
        ok = keep_text(arena, &words[i], usual_words[i]);
    memcpy(&theme->words, words, sizeof words);
    return ok && keep_text(arena, &theme->hovered.sound, NULL) && keep_text(arena, &theme->focused.sound, NULL) &&
           keep_text(arena, &theme->pressed.sound, NULL) && keep_text(arena, &theme->disabled.sound, NULL);
}

bool tecs_ui_set_theme(ui_state *ui, const tecs_ui_theme *given)
{
    tecs_ui_theme theme = given ? *given : (tecs_ui_theme){0};
    tecs_arena texts = {0};
    if (!fill_lengths(&theme) || !keep_texts(&theme, &texts)) {
        tecs_arena_free(&texts);
        return false;
    }
    fill_looks(&theme);
    tecs_arena_free(&ui->theme_texts);
    ui->theme = theme;
    ui->theme_texts = texts;
    ui->sound = NULL;
    return true;
}

const tecs_ui_look *tecs_ui_look_of(const ui_state *ui, const ui_node *control)
{
    if (tecs_ui_is_disabled(control))
        return &ui->theme.disabled;
    if (ui->pointer.pressed == control && control->kind != UI_FIELD)
        return &ui->theme.pressed;
    if (ui->editing == control || (ui->scope && ui->scope->focus == control))
        return &ui->theme.focused;
    return ui->pointer.hovered == control ? &ui->theme.hovered : &ui->theme.normal;
}

void tecs_ui_play(ui_state *ui, const tecs_ui_look *look)
{
    ui->sound = look->sound ? look->sound : ui->sound;
}
