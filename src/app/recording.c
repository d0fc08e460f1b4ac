// After the signature and the seed, each record starts with a byte: 0 for a frame, whose dt follows; an event's number
// in the list below, whose fields follow; or, from format 2 on, the kind of a block, whose u32 size and bytes follow.
// Numbers are as they lie in a little-endian machine, and text ends in a zero.
#include "app/recording.h"

#include "app/save_folder.h"
#include "base/array.h"
#include "base/assert.h"
#include "files/root.h"
#include "os/os.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <tecs/input.h>

static const char signature[8] = {'T', 'E', 'C', 'S', 'R', 'E', 'C', '2'}; // it ends with the format's number

// Files hold these numbers, so new events go at the end.
static const tecs_types events = TECS_TYPES(
    KeyPressed, KeyReleased, TextInput, TextEdited, MousePressed, MouseReleased, MouseMoved, WheelMoved, TouchPressed,
    TouchReleased, TouchMoved, JoystickAdded, JoystickRemoved, JoystickPressed, JoystickReleased, JoystickAxis,
    JoystickHat, GamepadPressed, GamepadReleased, GamepadAxis, Focus, MouseFocus, Visible, Resize, FileDropped,
    DirectoryDropped, KeyLabelChanged, ClipboardRead, PreloadStepped);

enum {
    FRAME = 0
};

static bool is_text(const tecs_field *field)
{
    return field->size == sizeof(tecs_string) && !strcmp(field->type_name, "tecs_string");
}

// ---- Recording ----

void tecs_recorder_stop(tecs_recorder *recorder)
{
    if (recorder->file)
        fclose(recorder->file);
    tecs_buffer_free(&recorder->waiting);
    recorder->file = NULL;
    recorder->is_on = false;
}

bool tecs_recorder_give_up(tecs_recorder *recorder, tecs_error_kind code, const char *cause)
{
    tecs_fail_with(code, "%s: the recording ends here: %s", recorder->path.text, cause);
    tecs_recorder_stop(recorder);
    return false;
}

static bool write_bytes(tecs_recorder *recorder, const void *data, size_t size)
{
    return tecs_buffer_append(&recorder->waiting, data, size) ||
           tecs_recorder_give_up(recorder, tecs_error_code(), tecs_error());
}

static bool create_file(tecs_recorder *recorder)
{
    const char *path = recorder->path.text;
    if (tecs_os_replace_file(path, recorder->waiting.data, recorder->waiting.size))
        return (recorder->file = tecs_os_fopen(path, 'a')) ||
               tecs_recorder_give_up(recorder, TECS_ERROR_SYSTEM, strerror(errno));
    tecs_recorder_stop(recorder);
    return false;
}

static bool append_to_file(tecs_recorder *recorder)
{
    return (fwrite(recorder->waiting.data, recorder->waiting.size, 1, recorder->file) && !fflush(recorder->file)) ||
           tecs_recorder_give_up(recorder, TECS_ERROR_SYSTEM, strerror(errno));
}

static bool flush(tecs_recorder *recorder)
{
    if (!*recorder->path.text)
        return true;
    if (recorder->written + recorder->waiting.size > (size_t)MAX_RECORDING_MEGABYTES * 1000 * 1000)
        return tecs_recorder_give_up(recorder, TECS_ERROR_INVALID, "the file is as large as a recording may be");
    if (!(recorder->file ? append_to_file(recorder) : create_file(recorder)))
        return false;
    recorder->written += recorder->waiting.size;
    recorder->waiting.size = 0;
    return true;
}

bool tecs_recorder_start(tecs_recorder *recorder, const char *path, uint64_t seed)
{
    *recorder = (tecs_recorder){0};
    recorder->is_on = (!path || tecs_path_normalise(&recorder->path, path)) &&
                      write_bytes(recorder, signature, sizeof signature) && write_bytes(recorder, &seed, sizeof seed);
    return recorder->is_on;
}

bool tecs_recorder_put_frame(tecs_recorder *recorder, double dt)
{
    return write_bytes(recorder, &(uint8_t){FRAME}, 1) && write_bytes(recorder, &dt, sizeof dt) && flush(recorder);
}

static bool write_field(tecs_recorder *recorder, const tecs_field *field, const char *event)
{
    if (!is_text(field))
        return write_bytes(recorder, event + field->offset, field->size);
    tecs_string text = *(const tecs_string *)(event + field->offset);
    return write_bytes(recorder, text ? text : "", text ? strlen(text) + 1 : 1);
}

bool tecs_recorder_put_event(tecs_recorder *recorder, tecs_value event)
{
    uint8_t number = 0;
    while (event.type && events.at[number] && strcmp(events.at[number]->name, event.type->name) != 0)
        number++;
    ASSERT(number + 1 < BLOCK_SAVES);
    const tecs_type *type = events.at[number++];
    if (!event.type || !type || type->size != event.type->size)
        return true;
    bool ok = write_bytes(recorder, &number, 1);
    for (const tecs_field *field = type->fields; ok && field->name; field++)
        ok = write_field(recorder, field, event.data ? event.data : type->defaults);
    return ok && (!recorder->file || flush(recorder));
}

bool tecs_recorder_put_block(tecs_recorder *recorder, tecs_recording_block_kind kind, const tecs_buffer *bytes)
{
    return write_bytes(recorder, &(uint8_t){kind}, 1) && write_bytes(recorder, &(uint32_t){bytes->size}, 4) &&
           write_bytes(recorder, bytes->data, bytes->size) && (!recorder->file || flush(recorder));
}

// ---- Replaying ----

// If the file ends too early, this leaves the position past its end, which count_frames looks for.
static bool read_bytes(tecs_recording *recording, void *out, size_t size)
{
    recording->at += size;
    return recording->at <= recording->bytes.size && memcpy(out, recording->bytes.data + recording->at - size, size);
}

static bool read_field(tecs_recording *recording, const tecs_field *field)
{
    uint8_t *out = (uint8_t *)recording->event + field->offset;
    if (is_text(field)) {
        const char *text = (const char *)recording->bytes.data + recording->at; // a zero follows the file's last byte
        memcpy(out, &text, sizeof text);
        recording->at += strlen(text) + 1;
        return recording->at <= recording->bytes.size;
    }
    if (!read_bytes(recording, out, field->size))
        return false;
    float number = 0;
    if (field->kind == TECS_FIELD_FLOAT)
        memcpy(&number, out, sizeof number);
    return isfinite(number) && (field->kind != TECS_FIELD_BOOL || *out <= 1);
}

static const tecs_type *read_event(tecs_recording *recording)
{
    size_t number = recording->bytes.data[recording->at++] - 1U;
    const tecs_type *type = number < COUNT_OF(events.at) ? events.at[number] : NULL;
    for (const tecs_field *field = type ? type->fields : NULL; field && field->name; field++)
        if (!read_field(recording, field))
            return NULL;
    return type;
}

static bool read_frame(tecs_recording *recording, double *dt)
{
    recording->at++;
    return read_bytes(recording, dt, sizeof *dt) && *dt >= 0 && *dt <= 1;
}

static bool is_at_block(const tecs_recording *recording)
{
    uint8_t kind = recording->bytes.data[recording->at];
    return recording->version >= 2 && kind >= BLOCK_SAVES && kind <= BLOCK_MOMENT;
}

static bool read_block(tecs_recording *recording)
{
    uint8_t kind = recording->bytes.data[recording->at++];
    tecs_recording_block *block = kind == BLOCK_SAVES        ? &recording->saves
                                  : kind == BLOCK_CHECKPOINT ? &recording->checkpoint
                                                             : &recording->moment;
    uint32_t size;
    if (!read_bytes(recording, &size, sizeof size))
        return false;
    recording->at += size < recording->bytes.size ? size : recording->bytes.size; // so that 32 bits do not wrap
    if (recording->at > recording->bytes.size)
        return false;
    *block = (tecs_recording_block){recording->bytes.data + recording->at - size, size};
    return true;
}

// A last record that is cut short, by a full disk or a killed game, is dropped.
static bool count_frames(tecs_recording *recording, const char *path)
{
    for (size_t start; (start = recording->at) < recording->bytes.size;) {
        bool is_frame = recording->bytes.data[start] == FRAME;
        if (is_frame                 ? read_frame(recording, &(double){0})
            : is_at_block(recording) ? read_block(recording)
                                     : read_event(recording) != NULL)
            recording->frames += is_frame;
        else if (recording->at > recording->bytes.size)
            recording->bytes.size = start;
        else
            return tecs_fail("%s: the recording is damaged after frame %llu", path,
                             (unsigned long long)recording->frames);
    }
    return recording->frames || tecs_fail("%s: the recording has no frames", path);
}

bool tecs_recording_open(tecs_recording *recording, const char *path)
{
    char found[sizeof signature];
    *recording = (tecs_recording){0};
    if (!tecs_root_read_within(&(tecs_root){0}, path, MAX_RECORDING_MEGABYTES, &recording->bytes))
        return false;
    if (!read_bytes(recording, found, sizeof found) || memcmp(found, signature, sizeof found - 1) != 0 ||
        found[7] < '1' || !read_bytes(recording, &recording->seed, sizeof recording->seed))
        return tecs_fail("%s: not a recording of `tecs run --record`", path);
    if (found[7] > signature[7])
        return tecs_fail("%s: the recording is of a newer format than this program reads", path);
    recording->version = found[7] - '0';
    size_t start = recording->at;
    bool whole = count_frames(recording, path) &&
                 (tecs_save_folder_check(recording->saves.data, recording->saves.size) || tecs_wrap_error("%s", path));
    recording->at = recording->frame_start = start;
    recording->checkpoint = recording->moment = (tecs_recording_block){0};
    return whole;
}

void tecs_recording_close(tecs_recording *recording)
{
    tecs_buffer_free(&recording->bytes);
    *recording = (tecs_recording){0};
}

tecs_value tecs_recording_next_event(tecs_recording *recording)
{
    while (recording->at < recording->bytes.size && is_at_block(recording))
        read_block(recording);
    bool is_event = recording->at < recording->bytes.size && recording->bytes.data[recording->at] != FRAME;
    return (tecs_value){.type = is_event ? read_event(recording) : NULL, .data = recording->event};
}

double tecs_recording_next_frame(tecs_recording *recording)
{
    double dt = 0;
    while (tecs_recording_next_event(recording).type)
        continue;
    recording->checkpoint = (tecs_recording_block){0};
    bool has_frame = recording->at < recording->bytes.size && read_frame(recording, &dt);
    recording->frame_start = recording->at;
    return has_frame ? dt : 0;
}

static bool is_named(tecs_value event, const char *name)
{
    return !strcmp(event.type->name, name);
}

bool tecs_is_for_the_app(tecs_value event)
{
    return is_named(event, "ClipboardRead") || is_named(event, "PreloadStepped");
}

int tecs_recording_preload_steps(const tecs_recording *recording)
{
    tecs_recording frame = *recording;
    frame.at = frame.frame_start;
    PreloadStepped found = {0};
    for (tecs_value event; (event = tecs_recording_next_event(&frame)).type;)
        if (is_named(event, "PreloadStepped"))
            memcpy(&found, event.data, sizeof found);
    return found.steps;
}

const char *tecs_recording_clipboard(const tecs_recording *recording, int read)
{
    tecs_recording frame = *recording;
    frame.at = frame.frame_start;
    for (tecs_value event; (event = tecs_recording_next_event(&frame)).type;) {
        ClipboardRead found;
        memcpy(&found, event.data, sizeof found);
        if (is_named(event, "ClipboardRead") && found.read == read)
            return found.text;
    }
    return NULL;
}
