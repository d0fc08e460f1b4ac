// A ring of lines. Any thread may print, so it has a lock, and it allocates nothing.
#include "devtools/log.h"

#include "os/dev.h"

#include <pthread.h>

enum {
    KEPT_LINES = 1000,
    LONGEST_LINE = 1000, // in bytes; the rest is dropped
    DEFAULT_LIMIT = 200,
};

typedef struct log_line {
    bool is_error;
    uint16_t size;
    char text[LONGEST_LINE];
} log_line;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static log_line lines[KEPT_LINES];
static log_line unfinished[2]; // of each stream
static uint64_t line_count;

static void take_output(bool is_error, const char *bytes, size_t size)
{
    pthread_mutex_lock(&lock);
    log_line *line = &unfinished[is_error];
    line->is_error = is_error;
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '\n') {
            lines[line_count++ % KEPT_LINES] = *line;
            line->size = 0;
        } else if (line->size < LONGEST_LINE) {
            line->text[line->size++] = bytes[i];
        }
    }
    pthread_mutex_unlock(&lock);
}

void tecs_dev_log_start(void)
{
    tecs_os_listen_to_output(take_output);
}

uint64_t tecs_dev_log_size(void)
{
    pthread_mutex_lock(&lock);
    uint64_t count = line_count;
    pthread_mutex_unlock(&lock);
    return count;
}

// The lock is not held while the answer is written, since a game's allocator may print.
static log_line copy_line(uint64_t number)
{
    pthread_mutex_lock(&lock);
    log_line line = lines[number % KEPT_LINES];
    pthread_mutex_unlock(&lock);
    return line;
}

void tecs_dev_log_write(const tecs_json *arguments, tecs_json_writer *out)
{
    uint64_t end = tecs_dev_log_size(), first = (uint64_t)tecs_json_number_at(arguments, "since", 0);
    uint64_t limit = (uint64_t)tecs_json_number_at(arguments, "limit", DEFAULT_LIMIT); // at most KEPT_LINES
    tecs_json_begin_list(out, "lines");
    for (uint64_t number = first + limit < end ? end - limit : first; number < end; number++) {
        log_line line = copy_line(number);
        tecs_json_begin_object(out, NULL);
        tecs_json_put_uint(out, "number", number);
        tecs_json_put_text(out, "stream", line.is_error ? "err" : "out");
        tecs_json_put_bytes(out, "text", line.text, line.size);
        tecs_json_end_object(out);
    }
    tecs_json_end_list(out);
    tecs_json_put_uint(out, "next", end);
}
