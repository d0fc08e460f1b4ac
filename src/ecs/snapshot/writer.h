// Writing numbers, text and the values of components. After the first failure nothing more is written.
#pragma once

#include "ecs/world.h"

typedef struct tecs_written_type {
    const tecs_component *component;
    ARRAY(uint32_t) gaps; // the bytes that belong to no saved field
    bool has_names;       // strings or handles
} tecs_written_type;

typedef struct tecs_snapshot_writer {
    tecs_world *world;
    tecs_buffer *out;
    bool failed;
    ARRAY(tecs_written_type) types;
    tecs_index type_numbers;
    tecs_buffer texts; // each ends with a zero
    ARRAY(size_t) text_starts;
    tecs_index text_numbers;
    tecs_index handle_numbers; // from a handle's type and id to its name's number
} tecs_snapshot_writer;

void tecs_put(tecs_snapshot_writer *writer, const void *data, size_t size);
void tecs_put_number(tecs_snapshot_writer *writer, uint64_t number, size_t size);
void tecs_put_text(tecs_snapshot_writer *writer, const char *text);
// Overwrites a number that was written before.
void tecs_put_at(tecs_snapshot_writer *writer, size_t offset, uint64_t number, size_t size);

void tecs_writer_use(tecs_snapshot_writer *writer, const tecs_component *component); // before tecs_put_types
void tecs_put_types(tecs_snapshot_writer *writer);
const tecs_written_type *tecs_put_type(tecs_snapshot_writer *writer, const tecs_component *component); // its number
void tecs_put_values(tecs_snapshot_writer *writer, const tecs_written_type *type, const void *values, size_t count);
void tecs_put_texts(tecs_snapshot_writer *writer); // those that the values refer to

void tecs_writer_free(tecs_snapshot_writer *writer);
