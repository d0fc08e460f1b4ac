// Prints slices as complete events. It allocates nothing, since the game's allocator may have ended before it runs.
#include "devtools/profiler/trace_file.h"

#include "devtools/protocol/utf8.h"

#include <inttypes.h>

static void print_name(FILE *file, const char *name)
{
    for (size_t length; *name; name += length ? length : 1) {
        length = tecs_utf8_length(name, SIZE_MAX);
        if (!length || (unsigned char)*name < ' ' || *name == '"' || *name == '\\')
            fprintf(file, "\\u%04x", length ? *name : 0xfffd);
        else
            fwrite(name, 1, length, file);
    }
}

// The format counts in microseconds. "%f" would follow the game's locale.
static void print_time(FILE *file, const char *key, int64_t nanoseconds)
{
    fprintf(file, ",\"%s\":%" PRId64 ".%03d", key, nanoseconds / 1000, (int)(nanoseconds % 1000));
}

void tecs_trace_file_begin(FILE *file)
{
    fputs("{\"traceEvents\":[\n"
          "{\"ph\":\"M\",\"pid\":1,\"tid\":1,\"name\":\"thread_name\",\"args\":{\"name\":\"game\"}}",
          file);
}

void tecs_trace_file_add(FILE *file, const tecs_slice *slice)
{
    static const char *const categories[] = {
        [TECS_TRACE_FRAME] = "frame",
        [TECS_TRACE_PHASE] = "phase",
        [TECS_TRACE_SYSTEM] = "system",
        [TECS_TRACE_RENDER] = "render",
    };
    fprintf(file, ",\n{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"cat\":\"%s\",\"name\":\"", categories[slice->kind]);
    print_name(file, slice->name);
    fputc('"', file);
    print_time(file, "ts", slice->start);
    print_time(file, "dur", slice->end - slice->start);
    if (slice->kind == TECS_TRACE_FRAME)
        fprintf(file, ",\"args\":{\"frame\":%" PRIu32 "}", slice->frame);
    fputc('}', file);
}

void tecs_trace_file_end(FILE *file)
{
    fputs("\n]}\n", file);
}
