// Collecting the saves that `tecs dev` reports, and deciding whether to reload, pause or restart.
#include "base/hash.h"
#include "base/memory.h"
#include "devtools/log.h"
#include "devtools/state.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

// A file may fail in silence for this long, because a tool that exports several files writes them one after another.
static const double grace_seconds = 0.5;

static double seconds(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void set_text(char **field, const char *text)
{
    char *copy = text ? tecs_strdup(text) : NULL;
    tecs_free(*field);
    *field = copy;
}

static void add_text(tecs_dev_texts *texts, const char *text)
{
    char *copy = tecs_strdup(text);
    if (copy && !ARRAY_PUSH(*texts, copy))
        tecs_free(copy);
}

static void clear_texts(tecs_dev_texts *texts)
{
    while (texts->count)
        tecs_free(texts->at[--texts->count]);
}

// ---- Files that could not be loaded ----

static tecs_broken_file *find_broken(const tecs_dev_session *session, const char *path)
{
    ARRAY_EACH (file, session->broken)
        if (!strcmp(file->path, path))
            return file;
    return NULL;
}

static void drop_broken(tecs_dev_session *session, tecs_broken_file *file)
{
    tecs_free(file->path);
    tecs_free(file->cause);
    *file = session->broken.at[--session->broken.count];
}

void tecs_dev_loaded(tecs_dev_session *session, const char *path, const char *failure)
{
    tecs_broken_file *known = find_broken(session, path);
    if (known && failure && !strcmp(known->cause, failure))
        return;
    if (known)
        drop_broken(session, known);
    if (!failure)
        return;
    tecs_broken_file file = {tecs_strdup(path), tecs_strdup(failure), seconds() + grace_seconds, false};
    if (!file.path || !file.cause || !ARRAY_PUSH(session->broken, file)) {
        tecs_free(file.path);
        tecs_free(file.cause);
    }
}

static void show_lasting_failures(tecs_dev_session *session)
{
    ARRAY_EACH (file, session->broken)
        if (!file->is_shown && seconds() >= file->shows_at) {
            file->is_shown = true;
            tecs_log("[tecs dev] not reloaded:\n%s", file->cause);
        }
}

// ---- Saves ----

static void add_file(tecs_dev_session *session, const char *path)
{
    uint64_t hash = tecs_hash_text(path);
    if (!tecs_index_find(&session->file_hashes, hash) && tecs_index_add(&session->file_hashes, hash, 1))
        add_text(&session->files, path);
}

static void handle_message(tecs_dev_session *session, tecs_message message)
{
    if (!strcmp(message.verb, "file")) {
        tecs_dev_loaded(session, message.text, NULL);
        add_file(session, message.text);
    } else if (!strcmp(message.verb, "edit")) {
        add_text(&session->edits, message.text);
    } else if (!strcmp(message.verb, "library")) {
        set_text(&session->library, message.text);
    } else if (!strcmp(message.verb, "reload")) {
        set_text(&session->generation, message.text);
        set_text(&session->diagnostics, NULL);
        set_text(&session->refusal, NULL);
        set_text(&session->engine_error, NULL);
    } else if (!strcmp(message.verb, "error")) {
        set_text(&session->diagnostics, message.text);
    } else if (!strcmp(message.verb, "ask")) {
        tecs_dev_queue_ask(session, message.text);
    }
}

tecs_dev_task tecs_dev_poll(tecs_dev_session *session)
{
    bool has_failed = false;
    for (tecs_message message; tecs_channel_take(&session->channel, &message);) {
        has_failed |= !strcmp(message.verb, "error");
        handle_message(session, message);
    }
    if (session->channel.closed)
        return TECS_DEV_EXIT;
    if (session->restart)
        return session->restart;
    if (!session->generation && !(has_failed && session->files.count)) {
        show_lasting_failures(session);
        return TECS_DEV_NOTHING;
    }
    if (session->files.count)
        ARRAY_EACH (file, session->broken)
            add_file(session, file->path);
    return session->generation ? TECS_DEV_RELOAD : TECS_DEV_ASSETS;
}

const char *tecs_dev_file(const tecs_dev_session *session, unsigned index)
{
    return index < session->files.count ? session->files.at[index] : NULL;
}

const char *tecs_dev_edit(const tecs_dev_session *session, unsigned index)
{
    return index < session->edits.count ? session->edits.at[index] : NULL;
}

const char *tecs_dev_library(const tecs_dev_session *session)
{
    return session->library;
}

void tecs_dev_refuse(tecs_dev_session *session, const char *why)
{
    set_text(&session->refusal, why);
    tecs_log("[tecs dev] not reloaded:\n%s", why);
}

void tecs_dev_done(tecs_dev_session *session)
{
    if (!session->refusal) {
        clear_texts(&session->files);
        clear_texts(&session->edits);
        tecs_index_clear(&session->file_hashes);
    }
    session->reloads++;
    if (session->generation)
        tecs_channel_say(&session->channel, "done", session->generation);
    set_text(&session->generation, NULL);
    set_text(&session->library, NULL);
}

// ---- Pausing and ending ----

void tecs_dev_pause(tecs_dev_session *session, const char *fault)
{
    session->is_paused = true;
    set_text(&session->fault, fault);
    tecs_log("[tecs dev] paused:\n%s", fault);
}

void tecs_dev_resume(tecs_dev_session *session)
{
    if (session->is_paused)
        puts("[tecs dev] resumed");
    session->is_paused = false;
    set_text(&session->fault, NULL);
}

bool tecs_dev_paused(const tecs_dev_session *session)
{
    return session->is_paused;
}

void tecs_dev_note_crash(tecs_dev_session *session, const char *cause)
{
    if (!session->crash)
        set_text(&session->crash, cause);
}

static void ask_for_restart(tecs_dev_session *session, tecs_dev_task kind, const char *why)
{
    if (session->restart)
        return;
    session->restart = kind;
    snprintf(session->restart_cause, sizeof session->restart_cause, "%s", why);
}

void tecs_dev_press(tecs_dev_session *session, const char *key)
{
    if (!strcmp(key, "f8"))
        ask_for_restart(session, TECS_DEV_RESTART, "F8 was pressed");
    else if (!strcmp(key, "f9"))
        ask_for_restart(session, TECS_DEV_RESTART_AFRESH, "F9 was pressed");
}

void tecs_dev_restart(tecs_dev_session *session, const char *why)
{
    ask_for_restart(session, TECS_DEV_RESTART, why);
}

bool tecs_dev_restarting(const tecs_dev_session *session)
{
    return session->restart;
}

void tecs_dev_leave(tecs_dev_session *session)
{
    tecs_channel_say(&session->channel, session->restart ? "restart" : "quit", session->restart_cause);
    tecs_channel_drain(&session->channel);
}

// ---- Opening and closing ----

tecs_dev_session *tecs_dev_open(void)
{
    tecs_dev_session *session = tecs_calloc(1, sizeof *session);
    if (!session) {
        tecs_out_of_memory(NULL);
        return NULL;
    }
    session->run = (uint64_t)(seconds() * 1e6);
    tecs_channel_open(&session->channel);
    if (session->channel.socket >= 0)
        tecs_dev_log_start();
    tecs_channel_say(&session->channel, "hello", "");
    return session;
}

void tecs_dev_close(tecs_dev_session *session)
{
    if (!session)
        return;
    tecs_channel_close(&session->channel);
    tecs_dev_free_asks(session);
    clear_texts(&session->files);
    clear_texts(&session->edits);
    while (session->broken.count)
        drop_broken(session, &session->broken.at[session->broken.count - 1]);
    tecs_free(session->files.at);
    tecs_free(session->edits.at);
    tecs_free(session->broken.at);
    tecs_index_free(&session->file_hashes);
    tecs_free(session->library);
    tecs_free(session->generation);
    tecs_free(session->diagnostics);
    tecs_free(session->refusal);
    tecs_free(session->fault);
    tecs_free(session->crash);
    tecs_free(session);
}
