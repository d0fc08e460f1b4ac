// The interface of one world. The game's calls keep a tree of nodes in step with what it declares (tree.c, boxes.c,
// controls.c). At the end of the frame, what has changed is laid out and painted. Input arrives between frames, and
// acts on that tree; the game learns of it when it next declares the node.
#pragma once

#include "assets/text/layout.h"
#include "base/geometry.h"
#include "render/gfx.h"

#include <tecs/ecs.h>
#include <tecs/input.h>
#include <tecs/ui.h>

#define UI_ATTACHMENT "tecs.ui"

enum {
    AXIS_X,
    AXIS_Y
};

enum {
    MAX_BOX_DEPTH = 64
};

typedef enum ui_kind {
    UI_SCREEN,
    UI_BOX,
    UI_ROW,
    UI_LIST,
    UI_PANEL,
    UI_MODAL,
    UI_LABEL, // from here on they have no children
    UI_IMAGE,
    UI_PROGRESS,
    UI_DIALOGUE, // from here on they take input
    UI_BUTTON,
    UI_TOGGLE, // from here on they have a label on one side and a value on the other
    UI_SLIDER,
    UI_CHOICE,
    UI_FIELD,
    UI_BINDING,
} ui_kind;

typedef struct ui_text {
    tecs_buffer bytes; // with a final zero; empty stands for ""
    tecs_vec2 size;    // without wrapping
    bool measured;
} ui_text;

typedef struct ui_node ui_node;
struct ui_node {
    ui_node *parent, *first, *next;
    ui_node *root; // the ancestor that is a child of the screen, or the node itself
    ui_node *last; // the latest child that was declared in this frame
    uint64_t key;
    ui_kind kind;

    // Each of the first three is also set in all ancestors.
    bool dirty;   // it has to be laid out
    bool repaint; // it has to be painted
    bool stale;   // it has to be declared, whatever its revision
    bool kept;    // the game was told that it may leave the contents out
    bool fired;   // the player has pressed or changed it, which the game has not been told
    bool hidden;  // its entity is gone
    bool settled; // while its parent shares out a length: `given` is final

    // Layout, by axis.
    float fit[2], least[2]; // the size that it wants, and that to which it can shrink
    float size[2], at[2];   // `at` counts from the parent's start, before scrolling and mirroring
    float given;
    float padding, gap;
    float content; // the length that scrolls
    double scroll;

    tecs_bounds painted_box, painted_clip;
    uint32_t first_piece, piece_count; // with those of its descendants

    tecs_ui_style style;
    ui_text text;   // a label, a title, or the words of a dialogue
    ui_text detail; // the value of a choice, a field or a binding, or a dialogue's speaker
    float value;    // of a bar, a toggle, a slider or a choice; or the characters that a dialogue has typed
    int count;      // a list's rows, a choice's names, a dialogue's characters, or the bytes that a field may hold
    int first_row, next_row; // of a list: those that are declared
    int wanted_child;        // to scroll to, plus one
    bool finished;           // the player has submitted a field, or read a dialogue to its end
    uint64_t first_frame;

    // A field.
    int caret, mark;  // offsets in `detail`; the selection lies between them
    float text_shift; // keeps the caret in view
    bool has_keyboard, shifted;

    // A root.
    ui_node *focus;
    tecs_vec2 focus_at;    // if the focus is lost, it goes to the control that is nearest to this point
    ui_node *focus_within; // and in this scrolling box, if there is one
    ui_node *awaited;      // its first control, which gets the focus once it is enabled, unless the player acts before
    bool had_focus;
    bool takes_back, going_back;
};

// What a key or a gamepad's button means.
typedef enum ui_command {
    UI_LEFT,
    UI_RIGHT,
    UI_UP,
    UI_DOWN,
    UI_NEXT,
    UI_PAGE_UP,
    UI_PAGE_DOWN,
    UI_BACKSPACE,
    UI_DELETE,
    UI_HOME, // from here on they do not repeat
    UI_END,
    UI_ACCEPT,
    UI_BACK,
    UI_SELECT_ALL,
    UI_COPY,
    UI_CUT,
    UI_PASTE,
} ui_command;

typedef enum ui_drag {
    DRAG_NONE,
    DRAG_UNDECIDED, // a finger is down, and may yet tap, slide or scroll
    DRAG_CONTROL,
    DRAG_CONTENT,
    DRAG_SCROLLBAR
} ui_drag;

typedef struct ui_pointer {
    tecs_vec2 at, pressed_at; // in units
    bool present;             // a mouse is over the window
    ui_drag drag;
    ui_node *hovered, *pressed, *scrolled;
    double scroll_at_press;
} ui_pointer;

// The key, button or push of a stick that is being held.
typedef struct ui_repeat {
    const struct ui_shortcut *shortcut;
    int joystick;
    float wait;
} ui_repeat;

typedef struct ui_own_setting {
    char name[32];
    int value;
} ui_own_setting;

typedef ARRAY(ui_own_setting) ui_own_settings;

typedef struct ui_stored_settings {
    char *path;
    tecs_ui_settings now, applied, saved;
    ui_own_settings own;
    bool own_changed;
    uint32_t saved_rebindings; // input's count of them, as of the last save
} ui_stored_settings;

typedef struct ui_state {
    tecs_world *world;
    tecs_gfx *gfx;
    uint32_t plugin_run; // that has added the systems, plus one
    tecs_ui_theme theme; // with its defaults filled in
    tecs_arena theme_texts;
    float line_height; // of the theme's font
    uint32_t fonts_revision;

    tecs_bounds frame; // the part of the target that it covers, in pixels
    float scale;       // pixels to a unit
    float density;     // and to a unit of the window
    bool whole_units;  // edges lie on whole units, as pixel art needs

    ui_node screen;
    ui_node *open[MAX_BOX_DEPTH];
    int depth;
    int failed_boxes; // that could not be opened, and whose tecs_ui_end is still to come
    ui_node *latest;
    bool submitted; // the latest field was
    bool in_frame;
    bool decided; // a button or `back` has been pressed for this frame
    bool is_held; // see moment.h
    uint64_t frames;

    ui_node *scope;     // the root that the keyboard and gamepads work
    ui_node *editing;   // the field that takes typed text
    ui_node *listening; // the binding that waits for a control
    ui_node *to_reveal; // after the layout
    float listening_left;
    bool takes_text, switched_text_on;
    ui_text composition; // of an input method
    char chosen[64];     // the control that a binding has heard
    ui_pointer pointer;
    ui_repeat repeat;
    uint64_t pushed_sticks[4]; // by direction: a bit for each joystick
    const char *sound;         // that the host is to play

    ui_stored_settings settings;
    tecs_layout layout;
    tecs_buffer scratch;
    uint32_t next_piece;
    bool paint_failed;
} ui_state;

static inline const char *text_of(const ui_text *text)
{
    return text->bytes.size ? (const char *)text->bytes.data : "";
}

static inline int length_of(const ui_text *text)
{
    return text->bytes.size ? (int)text->bytes.size - 1 : 0;
}

static inline bool is_box(const ui_node *node)
{
    return node->kind < UI_LABEL;
}

static inline bool is_control(const ui_node *node)
{
    return node->kind >= UI_DIALOGUE;
}

static inline bool has_panel(const ui_node *node)
{
    return node->kind == UI_PANEL || node->kind == UI_MODAL || node->kind == UI_DIALOGUE;
}

static inline bool scrolls(const ui_node *node)
{
    return node->style.scroll && is_box(node);
}

static inline int flow_axis(const ui_node *box)
{
    return box->kind == UI_ROW && box->style.columns <= 0 ? AXIS_X : AXIS_Y;
}

static inline float scroll_range(const ui_node *box)
{
    return scrolls(box) ? larger(box->content - box->size[flow_axis(box)], 0) : 0;
}

// 0 if the text of a label or a dialogue has room as it is. Rounding alone must not wrap it.
static inline float wrap_width_of(const ui_node *node)
{
    float room = node->size[AXIS_X] - node->padding * 2;
    return room + 0.01F < node->text.size.x ? larger(room, 1) : 0;
}

// The node itself or its nearest ancestor that has more in it than it shows; NULL if there is none.
static inline ui_node *scrolling_box_of(ui_node *node)
{
    while (node && scroll_range(node) <= 0)
        node = node->parent;
    return node;
}

static inline tecs_vec2 centre_of(tecs_bounds box)
{
    return (tecs_vec2){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

static inline bool contains_point(tecs_bounds box, tecs_vec2 point)
{
    return point.x >= box.left && point.x < box.right && point.y >= box.top && point.y < box.bottom;
}

static inline tecs_color color_or(tecs_color color, tecs_color usual)
{
    return color.r == 0 && color.g == 0 && color.b == 0 && color.a == 0 ? usual : color;
}

// Roots are painted by rising rank, and then in the order of their declaration.
enum {
    RANK_PINNED,
    RANK_PLAIN,
    RANK_MENU,
    RANK_MODAL,
    RANK_COUNT
};

static inline int rank_of(const ui_node *root)
{
    if (root->kind == UI_MODAL)
        return RANK_MODAL;
    return root->style.takes_focus ? RANK_MENU : root->style.entity ? RANK_PINNED : RANK_PLAIN;
}

// ---- install.c, theme.c, settings.c ----

ui_state *tecs_ui_of(tecs_world *world, const char *caller); // NULL after reporting
bool tecs_ui_set_theme(ui_state *ui, const tecs_ui_theme *theme);
const tecs_ui_look *tecs_ui_look_of(const ui_state *ui, const ui_node *control);
void tecs_ui_play(ui_state *ui, const tecs_ui_look *look);
void tecs_ui_save_settings(ui_state *ui); // if they have changed

// ---- tree.c ----

// Finds or makes the next child of the open box. Returns NULL after reporting.
ui_node *tecs_ui_declare(tecs_world *world, const char *caller, ui_kind kind, const char *label,
                         const tecs_ui_style *style, ui_state **found);
void tecs_ui_free_node(ui_node *node);          // that is in no tree
void tecs_ui_prune(ui_state *ui, ui_node *box); // frees the children that were not declared
bool tecs_ui_set_text(ui_state *ui, ui_node *node, ui_text *text, const char *string); // returns whether it changed
void tecs_ui_mark_dirty(ui_node *node);
void tecs_ui_mark_repaint(ui_node *node);
void tecs_ui_mark_stale(ui_node *node); // these three ignore NULL
void tecs_ui_invalidate(ui_node *node); // sets all three marks in the node and its descendants
void tecs_ui_fire(ui_node *node);
bool tecs_ui_is_disabled(const ui_node *node);

// ---- measure.c, layout.c ----

Text tecs_ui_text(const ui_state *ui, const ui_node *node, const char *string); // in the node's font
tecs_vec2 tecs_ui_text_size(ui_state *ui, const Text *text);
float tecs_ui_control_height(const ui_state *ui);
float tecs_ui_row_step(const ui_state *ui, const ui_node *list);
void tecs_ui_measure_leaf(ui_state *ui, ui_node *node, int axis); // for AXIS_Y, its width is known
void tecs_ui_lay_out(ui_state *ui);

// ---- geometry.c. Boxes are in units, from the top left of the frame. ----

tecs_bounds tecs_ui_child_box(const ui_state *ui, tecs_bounds parent, const ui_node *child);
tecs_bounds tecs_ui_box_of(const ui_state *ui, const ui_node *node);
tecs_bounds tecs_ui_value_box(const ui_state *ui, const ui_node *control, tecs_bounds box);
tecs_bounds tecs_ui_thumb_box(const ui_state *ui, const ui_node *scrolling, tecs_bounds box);
float tecs_ui_scrollbar_width(const ui_state *ui);
tecs_bounds tecs_ui_mirrored(const ui_state *ui, tecs_bounds part, tecs_bounds whole);
tecs_vec2 tecs_ui_from_screen(const ui_state *ui, float x, float y);
tecs_bounds tecs_ui_to_screen(const ui_state *ui, tecs_bounds box);
bool tecs_ui_scroll(ui_node *box, double to); // returns whether it has moved

// ---- paint.c ----

void tecs_ui_paint(ui_state *ui);

// ---- focus.c, pointer.c, keys.c ----

void tecs_ui_set_focus(ui_state *ui, ui_node *node);
void tecs_ui_settle_focus(ui_state *ui); // after the layout
void tecs_ui_move_focus(ui_state *ui, ui_command command, bool backwards);
bool tecs_ui_observe_pointer(ui_state *ui);
void tecs_ui_update_hover(ui_state *ui);
bool tecs_ui_observe_keys(ui_state *ui);
void tecs_ui_repeat_keys(ui_state *ui, float dt);

// ---- actions.c: what the player does to a control, with whichever device ----

void tecs_ui_activate(ui_state *ui, ui_node *control);
bool tecs_ui_adjust(ui_state *ui, ui_node *control, int steps); // false if it has no value to step through
void tecs_ui_slide(ui_node *slider, float share);
float tecs_ui_slider_share(const ui_node *slider);
void tecs_ui_cancel_listening(ui_state *ui);
void tecs_ui_hear_control(tecs_world *world, const void *event, void *user);

// ---- editing.c, keyboard.c ----

void tecs_ui_set_editing(ui_state *ui, ui_node *field); // or NULL
void tecs_ui_request_text(ui_state *ui);                // tells the host whether and where text is typed
void tecs_ui_insert(ui_state *ui, ui_node *field, const char *text);
bool tecs_ui_edit(ui_state *ui, ui_node *field, ui_command command, bool selecting, bool by_word);
void tecs_ui_point_caret(ui_state *ui, ui_node *field, float x, bool selecting);
void tecs_ui_declare_keyboard(ui_state *ui, ui_node *field);
