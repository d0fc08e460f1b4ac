// The keyboard's layout: what is printed on each key, and the names of keys that have no Latin letter.
#include "input/input.h"

#include <stdio.h>
#include <string.h>

// USB usage ids.
enum {
    SCANCODE_A = 4,
    SCANCODE_Z = 29,
    SCANCODE_0 = 39,
    SCANCODE_MINUS = 45,
    SCANCODE_SLASH = 56,
    SCANCODE_NON_US_BACKSLASH = 100,
};

static bool prints_a_character(int scancode)
{
    return (scancode >= SCANCODE_A && scancode <= SCANCODE_0) ||
           (scancode >= SCANCODE_MINUS && scancode <= SCANCODE_SLASH) || scancode == SCANCODE_NON_US_BACKSLASH;
}

// Keys show capitals. This covers the letters that Latin, Greek and Cyrillic layouts have without a modifier.
static int32_t capital_of(int32_t letter)
{
    static const struct {
        int32_t first, last, stride, distance;
    } ranges[] = {
        {'a', 'z', 1, 0x20},     {0xe0, 0xf6, 1, 0x20},   {0xf8, 0xfe, 1, 0x20},   {0x101, 0x12f, 2, 1},
        {0x13a, 0x148, 2, 1},    {0x14b, 0x177, 2, 1},    {0x17a, 0x17e, 2, 1},    {0x219, 0x21b, 2, 1},
        {0x3b1, 0x3c1, 1, 0x20}, {0x3c3, 0x3c9, 1, 0x20}, {0x430, 0x44f, 1, 0x20}, {0x450, 0x45f, 1, 0x50},
        {0x48b, 0x4bf, 2, 1},
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (letter >= ranges[i].first && letter <= ranges[i].last && (letter - ranges[i].first) % ranges[i].stride == 0)
            return letter - ranges[i].distance;
    return letter;
}

// Layouts have only characters of the basic plane.
static void write_utf8(int32_t character, char *out)
{
    if (character >= 0x800)
        *out++ = (char)(0xe0 | character >> 12);
    if (character >= 0x80)
        *out++ = (char)(character >= 0x800 ? 0x80 | (character >> 6 & 0x3f) : 0xc0 | character >> 6);
    *out++ = (char)(character >= 0x80 ? 0x80 | (character & 0x3f) : character);
    *out = 0;
}

bool tecs_input_relabels(const input_state *input, int scancode, int32_t character, char label[KEY_LABEL_SIZE])
{
    if (!prints_a_character(scancode))
        return false;
    const char *american = tecs_key_names[scancode];
    *label = 0;
    if (character > ' ' && character <= 0xffff && (american[1] || character != american[0]))
        write_utf8(capital_of(character), label);
    return strcmp(label, input->key_labels[scancode]) != 0;
}

void tecs_input_set_key_label(input_state *input, const KeyLabelChanged *change)
{
    int scancode = tecs_key_position(input, change->scancode);
    if (prints_a_character(scancode))
        snprintf(input->key_labels[scancode], KEY_LABEL_SIZE, "%s", change->label ? change->label : "");
}

// In UTF-8, Greek and all later scripts begin with a byte of 0xcd or more.
static bool is_latin_layout(const input_state *input)
{
    int foreign = 0;
    for (int scancode = SCANCODE_A; scancode <= SCANCODE_Z; scancode++)
        foreign += (unsigned char)input->key_labels[scancode][0] >= 0xcd;
    return foreign <= (SCANCODE_Z - SCANCODE_A) / 2;
}

static bool has_moved(const input_state *input, int letter_scancode)
{
    for (int scancode = 0; scancode < TECS_LAYOUT_SCANCODES; scancode++)
        if (input->key_labels[scancode][0] == 'A' + letter_scancode - SCANCODE_A)
            return true;
    return false;
}

// Keyboards for other scripts have the American letters printed on them too. Single letters fall back as well, since a
// system may send them before it tells of a new layout.
const char *tecs_input_key_name(tecs_world *world, const char *key, const char *scancode)
{
    const input_state *input = tecs_input_of(world, __func__);
    int place = input && key ? tecs_key_position(input, scancode) : -1;
    if (place < 0 || !prints_a_character(place))
        return key;
    bool is_nameless_letter = !strcmp(key, "unknown") && place <= SCANCODE_Z && !has_moved(input, place);
    return is_nameless_letter || !is_latin_layout(input) ? tecs_key_names[place] : key;
}
