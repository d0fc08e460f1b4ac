// After the signature and the seed, each record starts with a byte: 0 for a frame, whose dt follows, or an event's
// place in the list below, whose fields follow. Numbers are as they lie in a little-endian machine, and text ends in a
// zero.
#include "app/tape.h"

#include "base/array.h"
#include "os/os.h"

#include <errno.h>
#include <string.h>
#include <tecs/input.h>

static const char signature[8] = "TECSREC1";

// Files hold these places, so new events go at the end.
static const tecs_types events =
    TECS_TYPES(KeyPressed, KeyReleased, TextInput, TextEdited, MousePressed, MouseReleased, MouseMoved, WheelMoved,
               TouchPressed, TouchReleased, TouchMoved, JoystickAdded, JoystickRemoved, JoystickPressed,
               JoystickReleased, JoystickAxis, JoystickHat, GamepadPressed, GamepadReleased, GamepadAxis, Focus,
               MouseFocus, Visible, Resize, FileDropped, DirectoryDropped);

enum {
    FRAME = 0
};

static bool is_text(const tecs_field *field)
{
    return !strcmp(field->type_name, "tecs_string");
}

// ---- Recording ----

static bool flush(FILE *tape)
{
    return (!fflush(tape) && !ferror(tape)) || tecs_fail("%s", strerror(errno));
}

FILE *tecs_tape_create(const char *path, uint64_t seed)
{
    FILE *tape = fopen(path, "wbe");
    if (tape && fwrite(signature, sizeof signature, 1, tape) && fwrite(&seed, sizeof seed, 1, tape) && flush(tape))
        return tape;
    tecs_fail("%s: %s", path, strerror(errno));
    if (tape)
        fclose(tape);
    return NULL;
}

bool tecs_tape_put_frame(FILE *tape, double dt)
{
    fputc(FRAME, tape);
    fwrite(&dt, sizeof dt, 1, tape);
    return flush(tape);
}

bool tecs_tape_put_event(FILE *tape, tecs_value event)
{
    int place = 0;
    while (event.type && events.at[place] && strcmp(events.at[place]->name, event.type->name) != 0)
        place++;
    const tecs_type *type = events.at[place];
    if (!event.type || !type || type->size != event.type->size)
        return true;
    fputc(place + 1, tape);
    for (const tecs_field *field = type->fields; field->name; field++) {
        const char *value = (const char *)(event.data ? event.data : type->defaults) + field->offset;
        if (is_text(field))
            fprintf(tape, "%s%c", *(const tecs_string *)value ? *(const tecs_string *)value : "", 0);
        else
            fwrite(value, field->size, 1, tape);
    }
    return flush(tape);
}

// ---- Replaying ----

static bool take(tecs_tape *tape, void *out, size_t size)
{
    if (size > tape->bytes.size - tape->at)
        return false;
    memcpy(out, tape->bytes.data + tape->at, size);
    tape->at += size;
    return true;
}

static bool take_field(tecs_tape *tape, const tecs_field *field)
{
    uint8_t *out = (uint8_t *)tape->event + field->offset;
    if (!is_text(field))
        return take(tape, out, field->size) && (field->kind != TECS_FIELD_BOOL || *out <= 1);
    const char *text = (const char *)tape->bytes.data + tape->at; // a zero follows the file's last byte
    memcpy(out, &text, sizeof text);
    tape->at += strlen(text) + 1;
    return tape->at <= tape->bytes.size;
}

static const tecs_type *take_event(tecs_tape *tape)
{
    size_t place = tape->bytes.data[tape->at++] - 1U;
    const tecs_type *type = place < COUNT_OF(events.at) ? events.at[place] : NULL;
    for (const tecs_field *field = type ? type->fields : NULL; field && field->name; field++)
        if (!take_field(tape, field))
            return NULL;
    return type;
}

static bool take_frame(tecs_tape *tape, double *dt)
{
    tape->at++;
    return take(tape, dt, sizeof *dt) && *dt >= 0 && *dt <= 1;
}

bool tecs_tape_open(tecs_tape *tape, const char *path)
{
    char found[sizeof signature];
    *tape = (tecs_tape){0};
    if (!tecs_os_read_file(path, &tape->bytes))
        return false;
    if (!take(tape, found, sizeof found) || memcmp(found, signature, sizeof found) != 0 ||
        !take(tape, &tape->seed, sizeof tape->seed))
        return tecs_fail("%s: not a recording of `tecs run --record`", path);
    size_t start = tape->at;
    while (tape->at < tape->bytes.size) {
        bool is_frame = tape->bytes.data[tape->at] == FRAME;
        if (is_frame ? !take_frame(tape, &(double){0}) : !take_event(tape))
            return tecs_fail("%s: the recording is damaged after frame %llu", path, (unsigned long long)tape->frames);
        tape->frames += is_frame;
    }
    tape->at = start;
    return tape->frames || tecs_fail("%s: the recording has no frames", path);
}

tecs_value tecs_tape_next_event(tecs_tape *tape)
{
    bool is_event = tape->at < tape->bytes.size && tape->bytes.data[tape->at] != FRAME;
    return (tecs_value){.type = is_event ? take_event(tape) : NULL, .data = tape->event};
}

double tecs_tape_next_frame(tecs_tape *tape)
{
    double dt = 0;
    while (tecs_tape_next_event(tape).type)
        continue;
    return tape->at < tape->bytes.size && take_frame(tape, &dt) ? dt : 0;
}
