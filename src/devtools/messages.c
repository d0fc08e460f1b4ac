// What the game's maker is told: the text of the red bar, and why an edit does not show.
#include "devtools/protocol/utf8.h"
#include "devtools/state.h"

#include <stdio.h>
#include <string.h>

void tecs_dev_print_notice(tecs_dev_notice notice, const char *name)
{
    static const char *const explanations[] = {
        [TECS_DEV_STARTUP] = "runs only at startup, so the edit does not show: F9 restarts afresh",
        [TECS_DEV_POST_STARTUP] = "runs only at startup, so the edit does not show: F8 restarts with the world kept",
        [TECS_DEV_FACTORY] = "has already made its entities, so the edit shows only in new ones: F9 restarts afresh",
        [TECS_DEV_SPAWNS] = "has already spawned its entities, so the edit does not show in them: F9 restarts afresh",
        [TECS_DEV_DEFAULT] = "has a new default, which shows only in new entities: F9 restarts afresh",
        [TECS_DEV_RETYPED] = "starts afresh, since its type changed",
        [TECS_DEV_REMOVED] = "is no longer declared, so its value is dropped",
    };
    printf("[tecs dev] %s %s\n", name, explanations[notice]);
}

// ---- The bar ----

enum {
    MAX_LINES = 14
};

static const char ellipsis[] = "\n...";

typedef struct bar_writer {
    char *at, *end;
    int lines;
    bool is_cut;
} bar_writer;

static void put(bar_writer *writer, const char *bytes, size_t length)
{
    writer->lines += *bytes == '\n';
    writer->is_cut |= writer->lines > MAX_LINES || length > (size_t)(writer->end - writer->at);
    if (!writer->is_cut)
        writer->at = (char *)memcpy(writer->at, bytes, length) + length;
}

// Adds lines, without a terminal's colours and the white space at their end.
static void put_paragraph(bar_writer *writer, const char *text)
{
    if (text)
        put(writer, "\n", 1);
    while (text && text[strspn(text, " \t\r\n")] && !writer->is_cut) {
        size_t length = tecs_utf8_length(text, SIZE_MAX); // LÖVE refuses to print any other bytes
        if (!strncmp(text, "\033[", 2)) {
            length = 2 + strspn(text + 2, "0123456789;");
            length += text[length] != 0;
        } else if (*text == '\t') {
            put(writer, "    ", 4);
        } else if (length) {
            put(writer, text, length);
        } else {
            put(writer, "?", length = 1);
        }
        text += length;
    }
}

const char *tecs_dev_trouble(const tecs_dev_session *session)
{
    if (session->diagnostics || session->refusal)
        return session->diagnostics ? session->diagnostics : session->refusal;
    ARRAY_EACH (file, session->broken)
        if (file->is_shown)
            return file->cause;
    return NULL;
}

const tecs_dev_bar *tecs_dev_bar_of(tecs_dev_session *session, bool has_world)
{
    const char *trouble = tecs_dev_trouble(session);
    if (!trouble && !session->is_paused)
        return NULL;
    tecs_dev_bar *bar = &session->bar;
    *bar = (tecs_dev_bar){.red = 0.7F, .green = 0.08F, .blue = 0.08F, .margin = 10};
    int heading = snprintf(bar->text, sizeof bar->text, "%s %s",
                           session->is_paused ? "Paused until you save a fix." : "Still running the last good version.",
                           has_world ? "F8 restarts with the world kept, and F9 afresh." : "F9 restarts.");
    bar_writer writer = {.at = bar->text + heading, .end = bar->text + sizeof bar->text - sizeof ellipsis};
    put_paragraph(&writer, trouble);
    put_paragraph(&writer, session->fault);
    if (writer.is_cut)
        memcpy(writer.at, ellipsis, sizeof ellipsis);
    return bar;
}
