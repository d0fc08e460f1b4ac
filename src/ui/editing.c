// Editing the text of a field: the caret, the selection, the clipboard and input methods.
#include "base/buffer.h"
#include "ui/state.h"

// ---- Changing the text ----

static int count_graphemes(const char *text)
{
    int count = 0;
    for (int offset = 0; text[offset]; offset = tecs_grapheme_next(text, offset))
        count++;
    return count;
}

static void erase_selection(ui_node *field)
{
    int from = smaller_int(field->caret, field->mark), to = larger_int(field->caret, field->mark);
    tecs_buffer *bytes = &field->detail.bytes;
    if (from == to)
        return;
    memmove(bytes->data + from, bytes->data + to, bytes->size - (size_t)to);
    bytes->size -= (size_t)(to - from);
    field->caret = field->mark = from;
    tecs_ui_fire(field);
}

// The length of as many whole graphemes of `text` as the field has room for.
static int length_that_fits(const ui_node *field, const char *text)
{
    int bytes = field->count - length_of(&field->detail), length = 0;
    float characters = field->style.max > 0 ? field->style.max - (float)count_graphemes(text_of(&field->detail)) : 1e6F;
    for (int next; text[length] && characters-- >= 1 && (next = tecs_grapheme_next(text, length)) <= bytes;)
        length = next;
    return length;
}

// A field has one line, so each break and tab becomes a space.
static bool copy_as_one_line(tecs_buffer *line, const char *text, size_t most)
{
    line->size = 0;
    bool ok = true;
    for (; ok && *text && line->size < most; text++)
        if (*text != '\r' || text[1] != '\n')
            ok = tecs_buffer_append(line, (unsigned char)*text < ' ' || *text == '\x7f' ? " " : text, 1);
    return ok && tecs_buffer_append(line, "", 1);
}

void tecs_ui_insert(ui_state *ui, ui_node *field, const char *text)
{
    const size_t overhang = 256; // so that a grapheme which crosses the limit is seen whole
    tecs_buffer *bytes = &field->detail.bytes;
    if (!text || !*text)
        return;
    erase_selection(field);
    bool ok = copy_as_one_line(&ui->scratch, text, (size_t)field->count + overhang) &&
              (bytes->size || tecs_buffer_append(bytes, "", 1));
    size_t length = ok ? (size_t)length_that_fits(field, (const char *)ui->scratch.data) : 0;
    if (!ok || (length && !tecs_buffer_extend(bytes, length))) {
        tecs_report_error(ui->world, "a text field");
    } else if (length) {
        uint8_t *at = bytes->data + field->caret;
        memmove(at + length, at, bytes->size - length - (size_t)field->caret);
        memcpy(at, ui->scratch.data, length);
        field->caret = field->mark = field->caret + (int)length;
        tecs_ui_fire(field);
    }
}

static void copy_selection(ui_state *ui, const ui_node *field)
{
    int from = smaller_int(field->caret, field->mark), length = larger_int(field->caret, field->mark) - from;
    ui->scratch.size = 0;
    if (length && tecs_buffer_append(&ui->scratch, text_of(&field->detail) + from, (size_t)length) &&
        tecs_buffer_append(&ui->scratch, "", 1))
        tecs_set_clipboard(ui->world, (const char *)ui->scratch.data);
}

// ---- The caret ----

static int stepped(const ui_node *field, bool forwards, bool by_word)
{
    const char *text = text_of(&field->detail);
    int at = field->caret, end = forwards ? length_of(&field->detail) : 0, look = forwards ? 0 : -1;
    if (!by_word)
        return forwards ? tecs_grapheme_next(text, at) : tecs_grapheme_previous(text, at);
    while (at != end && text[at + look] == ' ')
        at += forwards ? 1 : -1;
    while (at != end && text[at + look] != ' ')
        at += forwards ? 1 : -1;
    return at;
}

static void move_caret(ui_node *field, int to, bool selecting)
{
    field->caret = to;
    field->mark = selecting ? field->mark : to;
    tecs_ui_mark_repaint(field);
}

// The arrows follow the direction in which the text begins, so that each keeps going one way through mixed text.
static void move_sideways(const ui_state *ui, ui_node *field, bool rightwards, bool selecting, bool by_word)
{
    Text text = tecs_ui_text(ui, field, text_of(&field->detail));
    bool forwards = rightwards != tecs_text_caret(&text, 0).right_to_left;
    if (selecting || field->caret == field->mark)
        move_caret(field, stepped(field, forwards, by_word), selecting);
    else
        move_caret(field, (forwards ? larger_int : smaller_int)(field->caret, field->mark), false);
}

void tecs_ui_point_caret(ui_state *ui, ui_node *field, float x, bool selecting)
{
    Text text = tecs_ui_text(ui, field, text_of(&field->detail));
    float start = tecs_ui_value_box(ui, field, tecs_ui_box_of(ui, field)).left + field->text_shift;
    move_caret(field, tecs_text_offset_at(&text, x - start, 0), selecting);
}

bool tecs_ui_edit(ui_state *ui, ui_node *field, ui_command command, bool selecting, bool by_word)
{
    switch (command) {
    case UI_LEFT:
    case UI_RIGHT:
        move_sideways(ui, field, command == UI_RIGHT, selecting, by_word);
        return true;
    case UI_HOME:
    case UI_END:
        move_caret(field, command == UI_END ? length_of(&field->detail) : 0, selecting);
        return true;
    case UI_SELECT_ALL:
        field->mark = 0;
        move_caret(field, length_of(&field->detail), true);
        return true;
    case UI_BACKSPACE:
    case UI_DELETE:
        if (field->caret == field->mark)
            field->caret = stepped(field, command == UI_DELETE, by_word);
        erase_selection(field);
        return true;
    case UI_COPY:
    case UI_CUT:
        copy_selection(ui, field);
        if (command == UI_CUT)
            erase_selection(field);
        return true;
    case UI_PASTE:
        tecs_ui_insert(ui, field, tecs_clipboard(ui->world));
        return true;
    default:
        return false;
    }
}

// ---- Typing ----

void tecs_ui_set_editing(ui_state *ui, ui_node *field)
{
    if (ui->editing == field)
        return;
    tecs_ui_mark_stale(ui->editing);
    tecs_ui_mark_stale(field);
    ui->editing = field;
    ui->composition.bytes.size = 0;
}

static void on_text(tecs_world *world, const void *event, void *user)
{
    (void)world;
    ui_state *ui = user;
    ui->composition.bytes.size = 0;
    tecs_ui_mark_repaint(ui->editing);
    if (ui->editing)
        tecs_ui_insert(ui, ui->editing, ((const TextInput *)event)->text);
}

static void on_composition(tecs_world *world, const void *event, void *user)
{
    (void)world;
    ui_state *ui = user;
    if (ui->editing)
        tecs_ui_set_text(ui, ui->editing, &ui->composition, ((const TextEdited *)event)->text);
}

// Observing these events turns text input on, unless the game switches that itself.
static void take_text(ui_state *ui, bool on)
{
    tecs_world *world = ui->world;
    ui->takes_text = on;
    if (on) {
        tecs_observe(world, 0, TextInput, .call = on_text, .user = ui);
        tecs_observe(world, 0, TextEdited, .call = on_composition, .user = ui);
        ui->switched_text_on = !tecs_text_input_active(world);
    } else {
        tecs_stop_observing(world, 0, TextInput, .call = on_text, .user = ui);
        tecs_stop_observing(world, 0, TextEdited, .call = on_composition, .user = ui);
        ui->composition.bytes.size = 0;
    }
    if (ui->switched_text_on)
        tecs_set_text_input(world, on);
}

void tecs_ui_request_text(ui_state *ui)
{
    if (ui->takes_text != (ui->editing != NULL))
        take_text(ui, ui->editing);
    if (!ui->editing)
        return;
    tecs_bounds box = tecs_ui_to_screen(ui, tecs_ui_value_box(ui, ui->editing, tecs_ui_box_of(ui, ui->editing)));
    box = bounds_shared(box, tecs_ui_to_screen(ui, tecs_ui_box_of(ui, &ui->screen)));
    if (!bounds_empty(box))
        tecs_set_text_input_area(ui->world, (tecs_rect){(int)box.left, (int)box.top, (int)(box.right - box.left),
                                                        (int)(box.bottom - box.top)});
}
