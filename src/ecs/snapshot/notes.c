// Collecting and announcing the notes of a restore.
#include "ecs/snapshot/notes.h"

#include "base/hash.h"
#include "base/memory.h"
#include "ecs/world.h"

#include <stdarg.h>
#include <stdio.h>

static bool has_line(const tecs_notes *notes, const char *line)
{
    uint64_t hash = tecs_hash_text(line);
    for (uint32_t probe = 0, found; (found = tecs_index_next(&notes->by_hash, hash, &probe));)
        if (!strcmp(notes->lines.at[found - 1], line))
            return true;
    return false;
}

static bool keep_line(tecs_notes *notes, const char *line)
{
    const char *copy = tecs_arena_text(&notes->text, line);
    return copy && ARRAY_RESERVE(notes->lines, (size_t)notes->lines.count + 1) &&
           tecs_index_add(&notes->by_hash, tecs_hash_text(line), notes->lines.count + 1) &&
           ARRAY_PUSH(notes->lines, copy);
}

static void announce(tecs_world *world, const char *line)
{
    if (world->snapshot.log.on_note)
        world->snapshot.log.on_note(world, line, world->snapshot.log.user);
}

void tecs_restore_note(tecs_world *world, const char *format, ...)
{
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    tecs_restore_log *log = &world->snapshot.log;
    tecs_notes *notes = log->held_back ? log->held_back : &log->latest;
    if (has_line(notes, line))
        return;
    if (!keep_line(notes, line) || !log->held_back) // a line that there is no memory for is at least announced
        announce(world, line);
}

const char *tecs_restore_note_at(const tecs_world *world, size_t index)
{
    const tecs_notes *notes = &world->snapshot.log.latest;
    return index < notes->lines.count ? notes->lines.at[index] : NULL;
}

void tecs_on_restore_note(tecs_world *world, tecs_note_fn *handler, void *user)
{
    world->snapshot.log.on_note = handler;
    world->snapshot.log.user = user;
}

uint32_t tecs_restore_version(const tecs_world *world)
{
    const tecs_restore_log *log = &world->snapshot.log;
    return log->held_back ? log->held_back->version : log->latest.version;
}

void tecs_notes_print(tecs_world *world, const char *line, void *user)
{
    (void)world, (void)user;
    tecs_log("tecs: restore: %s", line);
}

void tecs_notes_publish(tecs_world *world, tecs_notes *notes)
{
    tecs_notes *latest = &world->snapshot.log.latest;
    tecs_notes_free(latest);
    *latest = *notes;
    *notes = (tecs_notes){0};
    for (uint32_t i = 0, count = latest->lines.count; i < count; i++)
        announce(world, latest->lines.at[i]);
}

void tecs_notes_free(tecs_notes *notes)
{
    tecs_free(notes->lines.at);
    tecs_index_free(&notes->by_hash);
    tecs_arena_free(&notes->text);
}
