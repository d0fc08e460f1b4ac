// A game under `tecs dev`: the saves that it has yet to apply, whether it is paused or has to restart, and what the red
// bar says. The C host and the hook in LÖVE both use this. LuaJIT's FFI reads the header too, so it has no macros.
#pragma once

#include <stdbool.h>

typedef struct tecs_dev_session tecs_dev_session;

tecs_dev_session *tecs_dev_open(void); // greets the command; NULL after tecs_fail
void tecs_dev_close(tecs_dev_session *session);

// ---- Saves ----

typedef enum tecs_dev_task {
    TECS_DEV_NOTHING,
    TECS_DEV_RELOAD,         // apply the files and the library, resume if that may help, and call tecs_dev_done
    TECS_DEV_ASSETS,         // the code did not build: apply only the files, and call tecs_dev_done
    TECS_DEV_RESTART,        // call tecs_dev_leave, save the world, and exit
    TECS_DEV_RESTART_AFRESH, // the same, but delete any saved world
    TECS_DEV_EXIT,           // the command has gone
} tecs_dev_task;

// Call this between frames. It never waits, and several saves become one.
tecs_dev_task tecs_dev_poll(tecs_dev_session *session);

// What has changed. Paths count from build/, and the lists give NULL past their last.
const char *tecs_dev_file(const tecs_dev_session *session, unsigned index);
const char *tecs_dev_edit(const tecs_dev_session *session, unsigned index); // see channel.h
const char *tecs_dev_library(const tecs_dev_session *session);              // NULL if there is no new one

// Records why a file could not be loaded, or with NULL that it could. A file that failed is offered again with every
// later save, since it may depend on another. For the same reason, its failure shows only after half a second.
void tecs_dev_loaded(tecs_dev_session *session, const char *path, const char *failure);

void tecs_dev_refuse(tecs_dev_session *session, const char *why); // refuses the whole save, whose files come again
void tecs_dev_done(tecs_dev_session *session);

// What a reload could not apply, or could not keep.
typedef enum tecs_dev_notice {
    TECS_DEV_STARTUP,      // an edit to a Startup system, love.load and the like
    TECS_DEV_POST_STARTUP, // an edit to a system that runs once, after the world is restored
    TECS_DEV_FACTORY,      // an edit to a factory for a map's objects
    TECS_DEV_SPAWNS,       // an edit to what the plugin spawns
    TECS_DEV_DEFAULT,      // an edit to the default of a component's field
    TECS_DEV_RETYPED,      // the value of a field or a variable whose type has changed
    TECS_DEV_REMOVED,      // the value of a field that is gone
} tecs_dev_notice;

void tecs_dev_print_notice(tecs_dev_notice notice, const char *name); // prints a line, which says how to see the edit

// ---- Pausing and ending ----

void tecs_dev_pause(tecs_dev_session *session, const char *fault);
void tecs_dev_resume(tecs_dev_session *session);
bool tecs_dev_paused(const tecs_dev_session *session);

// For a game that shows an error screen in place of a pause, so that the inspector can tell. Only the first cause
// counts.
void tecs_dev_note_crash(tecs_dev_session *session, const char *cause);

void tecs_dev_press(tecs_dev_session *session, const char *key); // by LÖVE's name: "f8" and "f9" ask for restarts
void tecs_dev_restart(tecs_dev_session *session, const char *why);
bool tecs_dev_restarting(const tecs_dev_session *session);
void tecs_dev_leave(tecs_dev_session *session); // tells the command that the coming exit is no crash

// ---- The inspector's requests, which tecs_dev_poll collects ----

const struct tecs_dev_mailbox *tecs_dev_mailbox_of(tecs_dev_session *session); // for tecs_inspector_serve

// In place of that, for a game without a world: answers what needs none, and gives this error for the rest.
void tecs_dev_serve_without_world(tecs_dev_session *session, const char *why);

// ---- The bar ----

// A rectangle across the top of the window, with white text that the host wraps.
typedef struct tecs_dev_bar {
    char text[2048]; // valid UTF-8
    float red, green, blue;
    float margin; // around the text
} tecs_dev_bar;

const tecs_dev_bar *tecs_dev_bar_of(tecs_dev_session *session, bool has_world); // NULL while all is well
