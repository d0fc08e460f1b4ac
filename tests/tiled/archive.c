#include "archive.h"

#include <string.h>
#include <zlib.h>

// What a member's own header and its entry in the directory have in common.
typedef struct __attribute__((packed)) description {
    uint16_t version, flags, method, time, date;
    uint32_t checksum, size, inflated_size;
    uint16_t name_length, extra_length;
} description;

typedef struct __attribute__((packed)) header {
    uint32_t signature;
    description member;
} header;

typedef struct __attribute__((packed)) entry {
    uint32_t signature;
    uint16_t version;
    description member;
    uint8_t unused[10];
    uint32_t offset;
} entry;

typedef struct __attribute__((packed)) ending {
    uint32_t signature, disks;
    uint16_t count_here, count;
    uint32_t size, offset;
    uint16_t comment_length;
} ending;

bool write_archive(tecs_buffer *out, const member *members, size_t count)
{
    tecs_buffer directory = {0};
    bool written = true;
    out->size = 0;
    for (const member *m = members; written && m < members + count; m++) {
        description about = {.version = 20,
                             .method = m->inflated_size ? Z_DEFLATED : 0,
                             .checksum = crc32(0, m->data, m->size),
                             .size = m->size,
                             .inflated_size = m->inflated_size ? m->inflated_size : m->size,
                             .name_length = strlen(m->name)};
        written = tecs_buffer_append(&directory, &(entry){0x02014b50, 20, about, {0}, out->size}, sizeof(entry)) &&
                  tecs_buffer_append(&directory, m->name, about.name_length) &&
                  tecs_buffer_append(out, &(header){0x04034b50, about}, sizeof(header)) &&
                  tecs_buffer_append(out, m->name, about.name_length) && tecs_buffer_append(out, m->data, m->size);
    }
    ending end = {0x06054b50, 0, count, count, directory.size, out->size, 0};
    written =
        written && tecs_buffer_append(out, directory.data, directory.size) && tecs_buffer_append(out, &end, sizeof end);
    tecs_buffer_free(&directory);
    return written;
}
