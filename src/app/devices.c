// The keyboard's layout and the clipboard, which a recording must hold although neither comes as an event.
#include "app/app.h"
#include "input/input.h"

#include <string.h>

_Static_assert((int)TECS_LAYOUT_SIZE == (int)TECS_LAYOUT_SCANCODES, "hosts give all scancodes that print a character");

void tecs_app_feed_layout(tecs_app *app, const int32_t *characters)
{
    const input_state *input = tecs_input_of(app->world, __func__);
    char label[KEY_LABEL_SIZE];
    for (int scancode = 0; input && !tecs_app_replaying(app) && scancode < TECS_LAYOUT_SIZE; scancode++)
        if (tecs_input_relabels(input, scancode, characters[scancode], label))
            tecs_app_feed(app, TECS(KeyLabelChanged, .scancode = tecs_key_names[scancode], .label = label));
}

// ---- The clipboard. It is read, and so recorded, only when the game asks for it. ----

static void remove_carriage_returns(char *text)
{
    char *out = text;
    for (; *text; text++)
        if (text[0] != '\r' || text[1] != '\n')
            *out++ = *text;
    *out = 0;
}

static bool replace_text(tecs_buffer *text, const char *found)
{
    text->size = 0;
    return tecs_input_append_text(text, found);
}

static bool read_clipboard(void *user, tecs_buffer *text)
{
    tecs_app *app = user;
    int read = app->clipboard.reads++;
    if (tecs_app_replaying(app)) {
        const char *recorded = tecs_recording_clipboard(&app->replay, read);
        return !recorded || replace_text(text, recorded);
    }
    char *found = app->clipboard.get ? app->clipboard.get() : NULL;
    if (!found)
        return true;
    remove_carriage_returns(found);
    // The timeline of `tecs dev` does not restore the clipboard, so it records every read.
    bool is_news = app->has_timeline || strcmp(found, text->size ? (const char *)text->data : "") != 0;
    if (is_news && app->recorder.is_on &&
        !tecs_recorder_put_event(&app->recorder, TECS(ClipboardRead, .read = read, .text = found)))
        tecs_app_fail_recording(app);
    bool ok = !is_news || replace_text(text, found);
    app->clipboard.release(found);
    return ok;
}

// A replay leaves the clipboard of whoever watches it alone.
static void write_clipboard(void *user, const char *text)
{
    const tecs_app *app = user;
    if (app->clipboard.set && !tecs_app_replaying(app))
        app->clipboard.set(text);
}

bool tecs_app_install_clipboard(tecs_app *app)
{
    input_state *input = tecs_input_of(app->world, __func__);
    if (input)
        input->clipboard = (input_clipboard){.read = read_clipboard, .write = write_clipboard, .user = app};
    return input;
}

void tecs_app_use_clipboard(tecs_app *app, tecs_get_clipboard_fn *get, tecs_set_clipboard_fn *set,
                            tecs_free_clipboard_fn *release)
{
    app->clipboard = (tecs_system_clipboard){.get = get, .set = set, .release = release};
}
