// What players have rebound, as text. Each line has a player, or 0 for all, then an action, and then its controls:
//
//     0 jump scancode:k gamepad:b
//     2 move%20left scancode:left
//
// In the action's name, "%" and two hexadecimal digits stand for a space, a control character or "%".
#include "base/bom.h"
#include "input/input.h"

#include <ctype.h>
#include <stdio.h>

enum {
    LONGEST_TEXT = 100000, // bytes
    LONGEST_LINE = 1000,
};

// ---- Writing ----

static bool write_line(tecs_buffer *text, int player, const char *name, const input_binding *binding)
{
    char piece[CONTROL_TEXT_SIZE];
    snprintf(piece, sizeof piece, *name ? "%d " : "%d %%00", player);
    bool ok = tecs_input_append_text(text, piece);
    for (const unsigned char *byte = (const unsigned char *)name; ok && *byte; byte++) {
        snprintf(piece, sizeof piece, *byte <= ' ' || *byte == '%' ? "%%%02X" : "%c", *byte);
        ok = tecs_input_append_text(text, piece);
    }
    for (int i = 0; ok && i < binding->count; i++) {
        tecs_control_format(binding->controls[i], piece);
        ok = tecs_input_append_text(text, " ") && tecs_input_append_text(text, piece);
    }
    return ok && tecs_input_append_text(text, "\n");
}

const char *tecs_bindings_text(tecs_world *world)
{
    input_state *input = tecs_input_to_change(world, __func__);
    if (!input)
        return NULL;
    tecs_buffer *text = &input->bindings_text;
    text->size = 0;
    ARRAY_EACH (action, input->actions) {
        for (int player = 0; player <= TECS_MAX_PLAYERS; player++) {
            const input_binding *rebound = action->players[player].rebound;
            if (rebound && !write_line(text, player, action->name, rebound)) {
                tecs_report_error(world, __func__);
                return NULL;
            }
        }
    }
    return text->size ? (const char *)text->data : "";
}

// ---- Reading ----

typedef struct stored_binding {
    int player;
    uint32_t action; // its position, since the list may still grow
    input_binding *binding;
} stored_binding;

typedef ARRAY(stored_binding) stored_bindings;

static void unescape(const char *word, size_t length, char *name)
{
    for (const char *end = word + length; word < end; word++, name++) {
        *name = *word;
        if (*word == '%' && isxdigit((unsigned char)word[1]) && isxdigit((unsigned char)word[2])) {
            *name = (char)strtol((char[]){word[1], word[2], 0}, NULL, 16);
            word += 2;
        }
    }
    *name = 0;
}

// The game may declare an action only later, so one that is unknown is kept.
static bool read_line(input_state *input, const char *line, stored_bindings *read)
{
    size_t length = tecs_next_word(&line);
    if (!length)
        return true;
    int player = *line++ - '0';
    if (length > 1 || player < 0 || player > TECS_MAX_PLAYERS || !(length = tecs_next_word(&line)))
        return tecs_fail("a line has a player from 0 to %d, an action and its controls", TECS_MAX_PLAYERS);
    char name[LONGEST_LINE + 1];
    unescape(line, length, name);
    line += length;
    tecs_next_word(&line);

    input_binding *binding = tecs_binding_parse(input, line);
    const input_action *action = binding ? tecs_input_add_action(input, name) : NULL;
    if (action && ARRAY_PUSH(*read, (stored_binding){player, (uint32_t)(action - input->actions.at), binding}))
        return true;
    tecs_free(binding);
    return false;
}

static bool read_lines(input_state *input, const char *text, stored_bindings *read)
{
    if (!text || strlen(text) > LONGEST_TEXT)
        return tecs_fail("it takes a text of at most %d bytes", LONGEST_TEXT);
    text += tecs_bom_length(text);
    for (int number = 1; *text; number++) {
        char line[LONGEST_LINE + 1];
        size_t length = strcspn(text, "\r\n");
        snprintf(line, sizeof line, "%.*s", (int)length, text);
        if (!((length <= LONGEST_LINE || tecs_fail("it is too long")) && read_line(input, line, read)))
            return tecs_wrap_error("line %d", number);
        text += length;
        text += *text == '\r';
        text += *text == '\n';
    }
    return true;
}

static void forget_rebound(input_state *input)
{
    ARRAY_EACH (action, input->actions) {
        for (int player = 0; player <= TECS_MAX_PLAYERS; player++) {
            tecs_free(action->players[player].rebound);
            action->players[player].rebound = NULL;
        }
    }
}

bool tecs_input_read_bindings(input_state *input, const char *text)
{
    stored_bindings read = {0};
    uint32_t known_actions = input->actions.count;
    bool ok = read_lines(input, text, &read);
    if (ok)
        forget_rebound(input);
    else
        input->actions.count = known_actions;
    ARRAY_EACH (stored, read) {
        input_binding **place = ok ? &input->actions.at[stored->action].players[stored->player].rebound : NULL;
        tecs_free(place ? *place : stored->binding);
        if (place)
            *place = stored->binding;
    }
    tecs_free(read.at);
    input->rebindings += ok;
    tecs_input_settle_actions(input);
    return ok;
}

bool tecs_set_bindings_text(tecs_world *world, const char *text)
{
    input_state *input = tecs_input_to_change(world, __func__);
    return input && (tecs_input_read_bindings(input, text) || tecs_report_error(world, __func__));
}
