// Keeps slices in a ring. Its memory is static, since it starts before the game can choose an allocator.
#include "devtools/profiler/profiler.h"

#include "base/hash.h"
#include "devtools/profiler/trace_file.h"
#include "os/os.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_SLICES = 1 << 19,
    DEEPEST = 64,
    MOST_NAMES = 1 << 13,
    NAME_SLOTS = 2 * MOST_NAMES,
    LONGEST_NAME = 127, // bytes
    LEAST_GAP = 4,      // nanoseconds
};

static _Thread_local bool is_profiled_thread;

static struct {
    FILE *file;
    char path[FILENAME_MAX], file_buffer[1 << 16];
    bool is_finished;
    double started;
    int64_t latest_time;
    uint32_t frames;

    tecs_slice ring[MOST_SLICES]; // in the order of their starts
    uint64_t count, oldest;       // of all slices so far; and the first that the ring still holds
    uint64_t open[DEEPEST];
    int depth; // may exceed DEEPEST; such slices are not kept

    char names[MOST_NAMES][LONGEST_NAME + 1];
    uint32_t name_count;
    const char *name_slots[NAME_SLOTS];
} profiler;

// Perfetto may read a start or a duration one nanosecond short. Slices still nest if no two marks are that close.
static int64_t now(void)
{
    int64_t time = (int64_t)((tecs_os_seconds() - profiler.started) * 1e9), earliest = profiler.latest_time + LEAST_GAP;
    return profiler.latest_time = time > earliest ? time : earliest;
}

// A system's own name goes when the system does.
static const char *keep_name(const char *name)
{
    size_t length = strnlen(name, LONGEST_NAME), slot = tecs_hash(name, length) % NAME_SLOTS;
    while (profiler.name_slots[slot] && strncmp(profiler.name_slots[slot], name, LONGEST_NAME) != 0)
        slot = (slot + 1) % NAME_SLOTS;
    if (!profiler.name_slots[slot] && profiler.name_count < MOST_NAMES)
        profiler.name_slots[slot] = memcpy(profiler.names[profiler.name_count++], name, length);
    return profiler.name_slots[slot] ? profiler.name_slots[slot] : "(one name too many)";
}

static void begin_slice(tecs_trace_mark kind, const char *name)
{
    int depth = profiler.depth++;
    if (depth >= DEEPEST)
        return;
    profiler.frames += kind == TECS_TRACE_FRAME;
    profiler.oldest += profiler.count - profiler.oldest == MOST_SLICES;
    profiler.open[depth] = profiler.count;
    tecs_slice *slice = &profiler.ring[profiler.count++ % MOST_SLICES];
    *slice = (tecs_slice){.name = keep_name(name), .frame = profiler.frames, .kind = kind, .depth = (uint8_t)depth};
    slice->start = now();
}

static void end_slice(bool drops)
{
    if (!profiler.depth || --profiler.depth >= DEEPEST || profiler.open[profiler.depth] < profiler.oldest)
        return;
    uint64_t number = profiler.open[profiler.depth];
    profiler.ring[number % MOST_SLICES].end = now();
    if (drops && number + 1 == profiler.count)
        profiler.count--;
}

void tecs_profiler_mark(tecs_trace_mark mark, const char *name)
{
    if (!is_profiled_thread)
        return;
    if (mark == TECS_TRACE_END || mark == TECS_TRACE_DROP)
        end_slice(mark == TECS_TRACE_DROP);
    else
        begin_slice(mark, name);
}

// ---- The file ----

// This may run inside exit, which must not be called twice.
static void exit_with_error(void)
{
    fprintf(stderr, "%s: %s\n", profiler.path, strerror(errno));
    fflush(NULL);
    _Exit(1);
}

// Passes over what is left of a frame whose start the ring has lost, unless there is nothing else.
static uint64_t first_to_write(void)
{
    uint64_t first = profiler.oldest;
    while (first < profiler.count && profiler.ring[first % MOST_SLICES].depth)
        first++;
    return first < profiler.count ? first : profiler.oldest;
}

// A crash may have left the heap locked, so this neither allocates nor frees, and leaves the file open.
void tecs_profiler_finish(void)
{
    if (profiler.is_finished)
        return;
    profiler.is_finished = true;
    while (profiler.depth)
        end_slice(false);
    is_profiled_thread = false;
    tecs_trace_file_begin(profiler.file);
    for (uint64_t i = first_to_write(); i < profiler.count; i++)
        tecs_trace_file_add(profiler.file, &profiler.ring[i % MOST_SLICES]);
    tecs_trace_file_end(profiler.file);
    if (fflush(profiler.file) || ferror(profiler.file))
        exit_with_error();
    if (profiler.oldest)
        fprintf(stderr, "%s: the run was long, so this holds only its end\n", profiler.path);
}

// LÖVE unloads this library, and the file's buffer with it, before the process closes its files.
static void finish_and_close(void)
{
    tecs_profiler_finish();
    fclose(profiler.file);
}

void tecs_profiler_start(const char *path)
{
    if (profiler.file)
        return;
    snprintf(profiler.path, sizeof profiler.path, "%s", path);
    if (!(profiler.file = fopen(path, "we")) || atexit(finish_and_close))
        exit_with_error();
    setvbuf(profiler.file, profiler.file_buffer, _IOFBF, sizeof profiler.file_buffer);
    profiler.started = tecs_os_seconds();
    is_profiled_thread = true;
}
