// Menus and HUDs. A game declares its interface in every frame, from any phase but the fixed ones, and what it no
// longer declares is gone. The engine remembers the rest: focus, scrolling, layout and what is on the GPU.
//
//     tecs_ui_menu(world, "Glimmer");
//     if (tecs_ui_button(world, "Play"))
//         start(world);
//     tecs_ui_end(world);
//
// Each call takes the fields of tecs_ui_style as further arguments. Lengths are in the theme's units.
#pragma once

#include <tecs/gfx/text.h>

TECS_BEGIN_C

// ---- The theme. Whatever is zero takes its default. ----

typedef struct tecs_ui_look {
    tecs_color color, outline, text; // `color` fills the box, or tints the image
    tecs_image image;                // in place of a rounded box; by default that of the look `normal`, for a state
    int border;                      // the pixels at the image's edges that are not stretched
    tecs_font font;
    const char *sound; // an asset, which plays when a control is hovered, focused or pressed, or refuses as disabled
} tecs_ui_look;

// What the options screen and the on-screen keyboard say.
typedef struct tecs_ui_words {
    const char *options, *master, *music, *sound, *fullscreen, *controls, *reset, *back, *listening;
    const char *letters, *capitals, *shift, *space, *erase, *done; // ten letters to a row
} tecs_ui_words;

typedef struct tecs_ui_theme {
    float height; // units along the picture's shorter side; default 720. TECS_UI_NONE: the units are the window's
    tecs_font font;
    float font_size;                         // default height / 32. The other lengths follow it by default
    float title_size, padding, gap, radius;  // the last three may be TECS_UI_NONE
    float value_width;                       // of the part of a control that shows its value
    float typing_speed;                      // of a dialogue, in characters a second; default 40
    bool right_to_left;                      // mirrors everything
    tecs_color accent, shade;                // fills bars and marks; dims what lies behind a modal panel
    tecs_ui_look panel, track, fill, handle; // the last three are the parts of bars, sliders, toggles and fields
    tecs_ui_look normal, hovered, focused, pressed, disabled;
    tecs_ui_words words;
} tecs_ui_theme;

// Call it in the plugin, and again to change the theme. The first call loads the player's settings.
#define tecs_ui_install(...) TECS_UI_INSTALL_(__VA_ARGS__, )
bool tecs_ui_install_raw(tecs_world *world, const tecs_ui_theme *theme);

// ---- Styles ----

enum {
    TECS_UI_NONE = -1 // for a length whose zero would mean the default
};

typedef enum tecs_ui_align {
    TECS_UI_AUTO,
    TECS_UI_START,
    TECS_UI_CENTER,
    TECS_UI_END,
    TECS_UI_STRETCH, // as `justify`: spreads the children out
} tecs_ui_align;

typedef enum tecs_ui_anchor {
    TECS_UI_IN_FLOW,
    TECS_UI_TOP_LEFT,
    TECS_UI_TOP,
    TECS_UI_TOP_RIGHT,
    TECS_UI_LEFT,
    TECS_UI_MIDDLE,
    TECS_UI_RIGHT,
    TECS_UI_BOTTOM_LEFT,
    TECS_UI_BOTTOM,
    TECS_UI_BOTTOM_RIGHT,
} tecs_ui_anchor;

typedef struct tecs_ui_style {
    const char *id;     // tells it from its siblings; by default a control's label does, or else their order
    tecs_entity entity; // outside any box: it stands above this entity, moved by x and y in world units

    float width, height;             // by default it fits its contents
    float width_share, height_share; // of the parent, from 0 to 1
    float min_width, min_height, max_width, max_height;
    float grow;           // its weight in sharing out the parent's spare length
    float padding, gap;   // around and between its children
    float x, y;           // inwards from its anchor
    float row_height;     // of a list; by default a button's
    float min, max, step; // of a slider, by default from 0 to 1. `max` also limits a field's characters
    float font_size;
    tecs_color color; // of a box, a label, an image or a bar

    tecs_ui_anchor anchor; // takes it out of its parent's flow
    tecs_ui_align align;   // its children across the flow; or the text of a label or a button
    tecs_ui_align justify; // its children along the flow
    int columns;           // makes a box a grid
    int player;            // of a binding; by default all
    uint32_t revision;     // see tecs_ui_box
    tecs_font font;
    tecs_image image; // on a button
    tecs_rect region; // of an image; by default all of it

    bool clip, scroll; // a row scrolls sideways, and any other box up and down
    bool takes_focus;  // outside any box: the keyboard and gamepads work it, as they do a menu
    bool disabled;     // with all that is in it
    bool markup;       // the text has coloured spans. Without this, no character is special
} tecs_ui_style;

// ---- Boxes. Each needs a tecs_ui_end. ----

// These return whether the contents have to be declared. That is always so, unless a box has the same nonzero
// `revision` as in the last frame, and the player has not used it: then it may be left empty, and keeps what it had.
#define tecs_ui_box(...) TECS_UI_0_(box, __VA_ARGS__, )                   // a column
#define tecs_ui_row(...) TECS_UI_0_(row, __VA_ARGS__, )                   // side by side
#define tecs_ui_panel(...) TECS_UI_0_(panel, __VA_ARGS__, )               // a column on the theme's panel
#define tecs_ui_menu(world, ...) TECS_UI_1_(menu, world, __VA_ARGS__, )   // a panel in the middle, with the focus
#define tecs_ui_modal(world, ...) TECS_UI_1_(modal, world, __VA_ARGS__, ) // a menu that shuts off all the rest
bool tecs_ui_box_raw(tecs_world *world, const tecs_ui_style *style);
bool tecs_ui_row_raw(tecs_world *world, const tecs_ui_style *style);
bool tecs_ui_panel_raw(tecs_world *world, const tecs_ui_style *style);
bool tecs_ui_menu_raw(tecs_world *world, const char *title, const tecs_ui_style *style); // the title may be NULL
bool tecs_ui_modal_raw(tecs_world *world, const char *title, const tecs_ui_style *style);

// A scrolling box of `count` rows. Declare one control or box for each from `first` up to `end`.
typedef struct tecs_ui_rows {
    int first, end;
} tecs_ui_rows;

#define tecs_ui_list(world, count, ...) TECS_UI_2_(list, world, count, __VA_ARGS__, )
bool tecs_ui_list_raw(tecs_world *world, int count, tecs_ui_rows *rows, const tecs_ui_style *style);

void tecs_ui_end(tecs_world *world);

// ---- Controls. Each that takes a pointer shows that value, and returns whether the player has changed it. ----

#define tecs_ui_label(world, ...) TECS_UI_1_(label, world, __VA_ARGS__, )
#define tecs_ui_image(world, ...) TECS_UI_1_(image, world, __VA_ARGS__, )
#define tecs_ui_progress(world, ...) TECS_UI_1_(progress, world, __VA_ARGS__, )
#define tecs_ui_button(world, ...) TECS_UI_1_(button, world, __VA_ARGS__, )
#define tecs_ui_toggle(world, label, ...) TECS_UI_2_(toggle, world, label, __VA_ARGS__, )
#define tecs_ui_slider(world, label, ...) TECS_UI_2_(slider, world, label, __VA_ARGS__, )
#define tecs_ui_choice(world, label, chosen, names, ...) TECS_UI_4_(choice, world, label, chosen, names, __VA_ARGS__, )
#define tecs_ui_field(world, label, text, ...) TECS_UI_3_(field, world, label, text, __VA_ARGS__, )
#define tecs_ui_binding(world, label, ...) TECS_UI_2_(binding, world, label, __VA_ARGS__, )
#define tecs_ui_dialogue(world, speaker, ...) TECS_UI_2_(dialogue, world, speaker, __VA_ARGS__, )
void tecs_ui_label_raw(tecs_world *world, const char *text, const tecs_ui_style *style); // wraps where it must
void tecs_ui_image_raw(tecs_world *world, tecs_image image, const tecs_ui_style *style);
void tecs_ui_progress_raw(tecs_world *world, float share, const tecs_ui_style *style);
bool tecs_ui_button_raw(tecs_world *world, const char *label, const tecs_ui_style *style); // whether it was pressed
bool tecs_ui_toggle_raw(tecs_world *world, const char *label, bool *on, const tecs_ui_style *style);
bool tecs_ui_slider_raw(tecs_world *world, const char *label, float *value, const tecs_ui_style *style);
bool tecs_ui_choice_raw(tecs_world *world, const char *label, int *chosen, const char *const *names, int count,
                        const tecs_ui_style *style);
bool tecs_ui_field_raw(tecs_world *world, const char *label, char *text, size_t capacity, const tecs_ui_style *style);

// Shows an action's control, and lets the player choose another, which the settings keep. Returns true when they have.
bool tecs_ui_binding_raw(tecs_world *world, const char *label, const char *action, const tecs_ui_style *style);

// Types the text out. A press shows the rest at once, and the next returns true. The speaker may be NULL.
bool tecs_ui_dialogue_raw(tecs_world *world, const char *speaker, const char *text, const tecs_ui_style *style);

// ---- About the control that was just declared, or the box that was just ended ----

void tecs_ui_focus(tecs_world *world); // gives it the focus, and scrolls to it
bool tecs_ui_focused(tecs_world *world);
bool tecs_ui_hovered(tecs_world *world);
bool tecs_ui_submitted(tecs_world *world);     // the player has finished a field, as with Return
tecs_bounds tecs_ui_bounds(tecs_world *world); // as of the last frame, in screen positions

// Within a menu: whether the player wants to leave it, with Escape or a gamepad's B. A menu that does not ask leaves
// those to the game.
bool tecs_ui_back(tecs_world *world);
void tecs_ui_scroll_to(tecs_world *world, int child); // within a scrolling box or a list: shows that child, from 0

// ---- The player's settings, which are kept in settings.txt in the save folder, with their bindings ----

typedef struct tecs_ui_settings {
    float master, music, sound; // the volumes of those buses
    bool fullscreen;
} tecs_ui_settings;

tecs_ui_settings *tecs_ui_settings_of(tecs_world *world); // what is written here is applied and saved
bool tecs_ui_options(tecs_world *world); // declares the whole options screen; true when the player leaves it

// Whole numbers of the game's own, such as its language, which are kept with those. A name has no spaces.
int tecs_ui_own_setting(tecs_world *world, const char *name, int otherwise);
bool tecs_ui_set_own_setting(tecs_world *world, const char *name, int value);

// ---- For hosts, and for tests. tecs_ui_install does this for a C game. ----

// Needs input and the renderer. Tells whether it has added its systems, and so the host should add its own.
bool tecs_ui_attach(tecs_world *world, const tecs_ui_theme *theme, bool *add_host_system);
bool tecs_ui_load_settings(tecs_world *world, const char *path, bool fullscreen); // only the first call counts

typedef struct tecs_ui_request {
    const char *sound; // to play; or else NULL, and the settings have changed
    tecs_ui_settings settings, before;
} tecs_ui_request;

bool tecs_ui_next_request(tecs_world *world, tecs_ui_request *request);

// ---- Behind the macros ----

#define TECS_UI_INSTALL_(world, ...) tecs_ui_install_raw(world, TECS_OPTIONS_(tecs_ui_theme, __VA_ARGS__))
#define TECS_UI_STYLE_(...) TECS_OPTIONS_(tecs_ui_style, __VA_ARGS__)
#define TECS_UI_0_(name, world, ...) tecs_ui_##name##_raw(world, TECS_UI_STYLE_(__VA_ARGS__))
#define TECS_UI_1_(name, world, a, ...) tecs_ui_##name##_raw(world, a, TECS_UI_STYLE_(__VA_ARGS__))
#define TECS_UI_2_(name, world, a, b, ...) tecs_ui_##name##_raw(world, a, b, TECS_UI_STYLE_(__VA_ARGS__))
#define TECS_UI_3_(name, world, a, b, c, ...) tecs_ui_##name##_raw(world, a, b, c, TECS_UI_STYLE_(__VA_ARGS__))
#define TECS_UI_4_(name, world, a, b, c, d, ...) tecs_ui_##name##_raw(world, a, b, c, d, TECS_UI_STYLE_(__VA_ARGS__))

TECS_END_C
