// The player's settings, and their file. That is text, with volumes in percent, and the lines of tecs_bindings_text:
//
//     master 80
//     music 100
//     sound 100
//     fullscreen 0
//     bind 0 jump scancode:k gamepad:b
#include "base/bom.h"
#include "input/input.h"
#include "os/os.h"
#include "ui/state.h"

enum {
    LARGEST_FILE = 1000 * 1000
};

enum {
    MASTER,
    MUSIC,
    SOUND,
    FULLSCREEN,
    SETTING_COUNT
};

static const char *const names[SETTING_COUNT] = {"master", "music", "sound", "fullscreen"};

static bool is_same(const tecs_ui_settings *a, const tecs_ui_settings *b)
{
    return a->master == b->master && a->music == b->music && a->sound == b->sound && a->fullscreen == b->fullscreen;
}

static void bring_into_range(tecs_ui_settings *settings)
{
    settings->master = clamped(settings->master, 0, 1);
    settings->music = clamped(settings->music, 0, 1);
    settings->sound = clamped(settings->sound, 0, 1);
}

// ---- Reading ----

static bool read_line(const char *line, int *values, tecs_buffer *bindings)
{
    size_t length = strcspn(line, " \t");
    const char *rest = line + length + strspn(line + length, " \t");
    if (length == 4 && !memcmp(line, "bind", length))
        return tecs_buffer_append(bindings, rest, strlen(rest)) && tecs_buffer_append(bindings, "\n", 1);
    for (int i = 0; i < SETTING_COUNT; i++) {
        if (length != strlen(names[i]) || memcmp(line, names[i], length) != 0)
            continue;
        char *end;
        long value = strtol(rest, &end, 10), most = i == FULLSCREEN ? 1 : 100;
        if (end == rest || end[strspn(end, " \t")] || value < 0 || value > most)
            return tecs_fail("%s is not a number from 0 to %ld", names[i], most);
        values[i] = (int)value;
        return true;
    }
    return !line[strspn(line, " \t")] || tecs_fail("this is no setting");
}

static bool read_lines(const char *path, char *text, int *values, tecs_buffer *bindings)
{
    int number = 1;
    for (char *line = text + tecs_bom_length(text), *next; *line; line = next, number++) {
        char *end = line + strcspn(line, "\r\n");
        next = end + (*end != 0) + (end[0] == '\r' && end[1] == '\n');
        *end = 0;
        if (!read_line(line, values, bindings))
            return tecs_wrap_error("%s:%d", path, number);
    }
    for (int i = 0; i < SETTING_COUNT; i++)
        if (values[i] < 0)
            return tecs_fail("%s: %s is missing", path, names[i]);
    return tecs_buffer_append(bindings, "", 1);
}

// The player's file is no fault of the game's, so the world's handler does not hear of it.
static bool apply_bindings(ui_state *ui, const char *path, const tecs_buffer *bindings)
{
    input_state *input = tecs_input_of(ui->world, __func__);
    return bindings->size <= 1 || tecs_input_read_bindings(input, (const char *)bindings->data) ||
           tecs_wrap_error("%s", path);
}

// Changes nothing unless all of the file is good.
static bool read_file(ui_state *ui, const char *path)
{
    tecs_buffer file = {0}, bindings = {0};
    int values[SETTING_COUNT] = {-1, -1, -1, -1};
    bool ok = (tecs_os_file_size(path) <= LARGEST_FILE || tecs_fail("%s: it is too large", path)) &&
              tecs_os_read_file(path, &file) &&
              (strlen((const char *)file.data) == file.size || tecs_fail("%s: it is not text", path)) &&
              read_lines(path, (char *)file.data, values, &bindings) && apply_bindings(ui, path, &bindings);
    if (ok)
        ui->settings.now = (tecs_ui_settings){(float)values[MASTER] / 100, (float)values[MUSIC] / 100,
                                              (float)values[SOUND] / 100, values[FULLSCREEN]};
    tecs_buffer_free(&file);
    tecs_buffer_free(&bindings);
    return ok;
}

// The next save would replace what the player may want to mend.
static void set_aside(ui_state *ui, const char *path)
{
    static const char ending[] = ".damaged";
    ui->scratch.size = 0;
    bool moved = tecs_error_code() == TECS_ERROR_INVALID && tecs_buffer_append(&ui->scratch, path, strlen(path)) &&
                 tecs_buffer_append(&ui->scratch, ending, sizeof ending) &&
                 tecs_os_rename(path, (const char *)ui->scratch.data);
    tecs_log("tecs: %s; the default settings are used%s", tecs_error(),
             moved ? ", and the file's name now ends in .damaged" : "");
}

bool tecs_ui_load_settings(tecs_world *world, const char *path, bool fullscreen)
{
    ui_state *ui = tecs_ui_of(world, __func__);
    if (!ui || ui->settings.path)
        return ui;
    ui_stored_settings *settings = &ui->settings;
    if (!path)
        return tecs_report(world, "%s: no path was given", __func__);
    if (!(settings->path = tecs_strdup(path)))
        return tecs_out_of_memory(NULL) || tecs_report_error(world, __func__);
    settings->now.fullscreen = settings->applied.fullscreen = fullscreen;
    if (tecs_os_file_version(path) && !read_file(ui, path))
        set_aside(ui, path);
    settings->saved = settings->now;
    return true;
}

// ---- Writing ----

static bool write_text(tecs_buffer *text, const tecs_ui_settings *settings, const char *bindings)
{
    const float values[SETTING_COUNT] = {settings->master * 100, settings->music * 100, settings->sound * 100,
                                         settings->fullscreen};
    bool ok = bindings;
    for (int i = 0; ok && i < SETTING_COUNT; i++) {
        char line[32];
        ok = tecs_buffer_append(text, line, snprintf(line, sizeof line, "%s %d\n", names[i], (int)roundf(values[i])));
    }
    for (size_t length; ok && *bindings; bindings += length) {
        length = strcspn(bindings, "\n") + 1;
        ok = tecs_buffer_append(text, "bind ", 5) && tecs_buffer_append(text, bindings, length);
    }
    return ok;
}

// A slider that is being dragged or held is saved once it is let go.
void tecs_ui_save_settings(ui_state *ui)
{
    ui_stored_settings *settings = &ui->settings;
    bring_into_range(&settings->now);
    if (!settings->path || ui->pointer.pressed || ui->repeat.shortcut ||
        (is_same(&settings->now, &settings->saved) && !settings->bindings_changed))
        return;
    settings->saved = settings->now;
    settings->bindings_changed = false;
    ui->scratch.size = 0;
    if (!write_text(&ui->scratch, &settings->now, tecs_bindings_text(ui->world)) ||
        !tecs_os_replace_file(settings->path, ui->scratch.data, ui->scratch.size))
        tecs_log("tecs: the settings were not saved: %s", tecs_error());
}

// ---- For the game and its host ----

tecs_ui_settings *tecs_ui_settings_of(tecs_world *world)
{
    ui_state *ui = tecs_ui_of(world, __func__);
    return ui ? &ui->settings.now : NULL;
}

bool tecs_ui_next_request(tecs_world *world, tecs_ui_request *request)
{
    ui_state *ui = tecs_ui_of(world, __func__);
    if (!ui)
        return false;
    ui_stored_settings *settings = &ui->settings;
    bring_into_range(&settings->now);
    if (!is_same(&settings->now, &settings->applied)) {
        *request = (tecs_ui_request){.settings = settings->now, .before = settings->applied};
        settings->applied = settings->now;
        return true;
    }
    request->sound = ui->sound;
    ui->sound = NULL;
    return request->sound;
}
