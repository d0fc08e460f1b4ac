// The player's settings, and their file. That is text, with volumes in percent, and the lines of tecs_bindings_text:
//
//     master 80
//     music 100
//     sound 100
//     fullscreen 0
//     own language 2
//     bind 0 jump scancode:k gamepad:b
#include "base/bom.h"
#include "input/input.h"
#include "os/os.h"
#include "ui/state.h"

#include <limits.h>

enum {
    LARGEST_FILE = 1000 * 1000,
    MOST_OWN_SETTINGS = 256,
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

static uint32_t rebindings_of(const ui_state *ui)
{
    return tecs_input_of(ui->world, __func__)->rebindings;
}

static void mark_saved(ui_state *ui)
{
    ui->settings.saved = ui->settings.now;
    ui->settings.own_changed = false;
    ui->settings.saved_rebindings = rebindings_of(ui);
}

// ---- The game's own ----

static ui_own_setting *find_own(const ui_own_settings *own, const char *name, size_t length)
{
    ARRAY_EACH (setting, *own)
        if (strlen(setting->name) == length && !memcmp(setting->name, name, length))
            return setting;
    return NULL;
}

static bool check_name(const char *name, size_t length)
{
    size_t most = sizeof(ui_own_setting){0}.name - 1;
    return (length > 0 && length <= most && strcspn(name, " \t\r\n") == length) ||
           tecs_fail("a setting's name has from 1 to %zu bytes, and no spaces", most);
}

static bool set_own(ui_own_settings *own, const char *name, size_t length, int value)
{
    ui_own_setting *known = find_own(own, name, length), added = {.value = value};
    if (known) {
        known->value = value;
        return true;
    }
    if (!check_name(name, length))
        return false;
    memcpy(added.name, name, length);
    return (own->count < MOST_OWN_SETTINGS || tecs_fail("a game has at most %d settings", MOST_OWN_SETTINGS)) &&
           ARRAY_PUSH(*own, added);
}

// ---- Reading ----

typedef struct file_contents {
    int values[SETTING_COUNT];
    ui_own_settings own;
    tecs_buffer bindings;
} file_contents;

static bool read_number(const char *text, const char *name, size_t length, int least, int most, int *number)
{
    char *end;
    long long value = strtoll(text, &end, 10);
    if (end == text || end[strspn(end, " \t")] || value < least || value > most)
        return tecs_fail("%.*s is not a number from %d to %d", (int)length, name, least, most);
    *number = (int)value;
    return true;
}

static bool read_own(const char *line, ui_own_settings *own)
{
    size_t length = strcspn(line, " \t");
    int value = 0;
    return read_number(line + length, line, length, INT_MIN, INT_MAX, &value) && set_own(own, line, length, value);
}

static bool read_line(const char *line, file_contents *read)
{
    size_t length = strcspn(line, " \t");
    const char *rest = line + length + strspn(line + length, " \t");
    if (length == 4 && !memcmp(line, "bind", length))
        return tecs_buffer_append(&read->bindings, rest, strlen(rest)) && tecs_buffer_append(&read->bindings, "\n", 1);
    if (length == 3 && !memcmp(line, "own", length))
        return read_own(rest, &read->own);
    for (int i = 0; i < SETTING_COUNT; i++)
        if (length == strlen(names[i]) && !memcmp(line, names[i], length))
            return read_number(rest, line, length, 0, i == FULLSCREEN ? 1 : 100, &read->values[i]);
    return !line[strspn(line, " \t")] || tecs_fail("this is no setting");
}

static bool read_lines(const char *path, char *text, file_contents *read)
{
    int number = 1;
    for (char *line = text + tecs_bom_length(text), *next; *line; line = next, number++) {
        char *end = line + strcspn(line, "\r\n");
        next = end + (*end != 0) + (end[0] == '\r' && end[1] == '\n');
        *end = 0;
        if (!read_line(line, read))
            return tecs_wrap_error("%s:%d", path, number);
    }
    for (int i = 0; i < SETTING_COUNT; i++)
        if (read->values[i] < 0)
            return tecs_fail("%s: %s is missing", path, names[i]);
    return tecs_buffer_append(&read->bindings, "", 1);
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
    tecs_buffer file = {0};
    file_contents read = {.values = {-1, -1, -1, -1}};
    const int *values = read.values;
    bool ok = (tecs_os_file_size(path) <= LARGEST_FILE || tecs_fail("%s: it is too large", path)) &&
              tecs_os_read_file(path, &file) &&
              (strlen((const char *)file.data) == file.size || tecs_fail("%s: it is not text", path)) &&
              read_lines(path, (char *)file.data, &read) && apply_bindings(ui, path, &read.bindings);
    if (ok) {
        ui->settings.now = (tecs_ui_settings){(float)values[MASTER] / 100, (float)values[MUSIC] / 100,
                                              (float)values[SOUND] / 100, values[FULLSCREEN]};
        ui_own_settings former = ui->settings.own;
        ui->settings.own = read.own;
        read.own = former;
    }
    tecs_buffer_free(&file);
    tecs_free(read.own.at);
    tecs_buffer_free(&read.bindings);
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
    mark_saved(ui);
    return true;
}

// ---- Writing ----

static bool write_text(tecs_buffer *text, const ui_stored_settings *stored, const char *bindings)
{
    const tecs_ui_settings *settings = &stored->now;
    const float values[SETTING_COUNT] = {settings->master * 100, settings->music * 100, settings->sound * 100,
                                         settings->fullscreen};
    bool ok = bindings;
    for (int i = 0; ok && i < SETTING_COUNT; i++) {
        char line[32];
        ok = tecs_buffer_append(text, line, snprintf(line, sizeof line, "%s %d\n", names[i], (int)roundf(values[i])));
    }
    ARRAY_EACH (own, stored->own) {
        char line[64];
        ok = ok && tecs_buffer_append(text, line, snprintf(line, sizeof line, "own %s %d\n", own->name, own->value));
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
        (is_same(&settings->now, &settings->saved) && !settings->own_changed &&
         settings->saved_rebindings == rebindings_of(ui)))
        return;
    mark_saved(ui);
    ui->scratch.size = 0;
    if (!write_text(&ui->scratch, settings, tecs_bindings_text(ui->world)) ||
        !tecs_os_replace_file(settings->path, ui->scratch.data, ui->scratch.size))
        tecs_log("tecs: the settings were not saved: %s", tecs_error());
}

// ---- For the game and its host ----

tecs_ui_settings *tecs_ui_settings_of(tecs_world *world)
{
    ui_state *ui = tecs_ui_of(world, __func__);
    return ui ? &ui->settings.now : NULL;
}

int tecs_ui_own_setting(tecs_world *world, const char *name, int otherwise)
{
    const ui_state *ui = tecs_ui_of(world, __func__);
    name = name ? name : "";
    if (!ui || !(check_name(name, strlen(name)) || tecs_report_error(world, __func__)))
        return otherwise;
    const ui_own_setting *known = find_own(&ui->settings.own, name, strlen(name));
    return known ? known->value : otherwise;
}

bool tecs_ui_set_own_setting(tecs_world *world, const char *name, int value)
{
    ui_state *ui = tecs_ui_of(world, __func__);
    if (!ui)
        return false;
    name = name ? name : "";
    const ui_own_setting *known = find_own(&ui->settings.own, name, strlen(name));
    if (known && known->value == value)
        return true;
    if (!set_own(&ui->settings.own, name, strlen(name), value))
        return tecs_report_error(world, __func__);
    return ui->settings.own_changed = true;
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
