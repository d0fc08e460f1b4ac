// Writing a snapshot's numbers, type descriptions, values and strings.
#include "ecs/snapshot/writer.h"

#include "base/buffer.h"
#include "base/hash.h"
#include "base/memory.h"
#include "ecs/snapshot/format.h"

enum {
    BYTES_FOR_A_THREAD = 2 << 20
};

typedef struct transfer {
    uint8_t *to;
    const uint8_t *from;
} transfer;

static bool copy_part(size_t first, size_t end, void *user)
{
    const transfer *bytes = user;
    memcpy(bytes->to + first, bytes->from + first, end - first);
    return true;
}

void tecs_put(tecs_snapshot_writer *writer, const void *data, size_t size)
{
    uint8_t *end = writer->failed ? NULL : tecs_buffer_extend(writer->out, size);
    writer->failed = !end;
    if (end && size > BYTES_FOR_A_THREAD)
        tecs_parallel(size, BYTES_FOR_A_THREAD, copy_part, &(transfer){end, data});
    else if (end && size)
        memcpy(end, data, size);
}

void tecs_put_number(tecs_snapshot_writer *writer, uint64_t number, size_t size)
{
    tecs_put(writer, &number, size);
}

void tecs_put_text(tecs_snapshot_writer *writer, const char *text)
{
    tecs_put(writer, text, strlen(text) + 1);
}

void tecs_put_at(tecs_snapshot_writer *writer, size_t offset, uint64_t number, size_t size)
{
    if (!writer->failed)
        memcpy(writer->out->data + offset, &number, size);
}

// ---- Types ----

static bool examine(tecs_written_type *written)
{
    const tecs_schema *schema = written->component->schema;
    if (schema->type.size && !schema->leaf_count)
        return tecs_fail("%s describes no fields, so it cannot be saved", schema->type.name);
    uint8_t *saved = tecs_calloc(schema->type.size + 1, 1); // by byte
    bool ok = saved || tecs_out_of_memory(NULL);
    for (const tecs_leaf *leaf = schema->leaves; ok && leaf < schema->leaves + schema->leaf_count; leaf++) {
        if (leaf->unsaved)
            continue;
        if (leaf->kind == TECS_FIELD_OPAQUE)
            ok = tecs_fail("%s.%s is a pointer or of an undeclared type, and cannot be saved: declare its type with "
                           "TECS_STRUCT, or leave it out with TECS_UNSAVED or TECS_TRANSIENT",
                           schema->type.name, leaf->path);
        written->has_names |= tecs_saved_by_name(leaf);
        memset(saved + leaf->offset, 1, (size_t)leaf->size * leaf->count);
    }
    for (uint32_t byte = 0; ok && byte < schema->type.size; byte++)
        ok = saved[byte] || ARRAY_PUSH(written->gaps, byte);
    tecs_free(saved);
    return ok;
}

void tecs_writer_use(tecs_snapshot_writer *writer, const tecs_component *component)
{
    if (!writer->failed && !tecs_index_find(&writer->type_numbers, (uintptr_t)component))
        writer->failed = !ARRAY_PUSH(writer->types, (tecs_written_type){.component = component}) ||
                         !tecs_index_add(&writer->type_numbers, (uintptr_t)component, writer->types.count) ||
                         !examine(&writer->types.at[writer->types.count - 1]);
}

static void put_leaves(tecs_snapshot_writer *writer, const tecs_schema *schema)
{
    size_t count_at = writer->out->size, count = 0;
    tecs_put_number(writer, 0, 4);
    for (const tecs_leaf *leaf = schema->leaves; leaf < schema->leaves + schema->leaf_count; leaf++) {
        if (leaf->unsaved)
            continue;
        tecs_put_text(writer, leaf->path);
        tecs_put_number(writer, leaf->kind, 1);
        tecs_put(writer, (uint32_t[]){leaf->offset, leaf->size, leaf->count}, 3 * sizeof(uint32_t));
        if (leaf->kind == TECS_FIELD_HANDLE)
            tecs_put_text(writer, leaf->handle->name);
        tecs_put_at(writer, count_at, ++count, 4);
    }
}

// A restore adds the required components that are not listed here: the transient ones, and those required since.
static void put_required(tecs_snapshot_writer *writer, const tecs_component *component)
{
    size_t count_at = writer->out->size, count = 0;
    tecs_put_number(writer, 0, 4);
    ARRAY_EACH (required, component->required) {
        if (!tecs_component_is(required->component, TECS_TYPE_TRANSIENT)) {
            tecs_put_text(writer, tecs_component_name(required->component));
            tecs_put_at(writer, count_at, ++count, 4);
        }
    }
}

void tecs_put_types(tecs_snapshot_writer *writer)
{
    tecs_put_number(writer, writer->types.count, 4);
    ARRAY_EACH (type, writer->types) {
        tecs_put_text(writer, tecs_component_name(type->component));
        tecs_put_number(writer, !type->component->renamed && tecs_type_renamed_to(tecs_component_name(type->component)),
                        1);
        tecs_put_number(writer, type->component->size, 4);
        put_leaves(writer, type->component->schema);
        put_required(writer, type->component);
    }
}

const tecs_written_type *tecs_put_type(tecs_snapshot_writer *writer, const tecs_component *component)
{
    uint32_t number = tecs_index_find(&writer->type_numbers, (uintptr_t)component) - 1;
    tecs_put_number(writer, number, 4);
    return writer->failed ? NULL : &writer->types.at[number];
}

// ---- Values ----

// Counts from 1; 0 after a failure.
static uint32_t number_of(tecs_snapshot_writer *writer, const char *text)
{
    size_t length = strlen(text);
    uint64_t hash = tecs_hash(text, length);
    for (uint32_t probe = 0, found; (found = tecs_index_next(&writer->text_numbers, hash, &probe));)
        if (!strcmp((const char *)writer->texts.data + writer->text_starts.at[found - 1], text))
            return found;
    writer->failed = !ARRAY_PUSH(writer->text_starts, writer->texts.size) ||
                     !tecs_buffer_append(&writer->texts, text, length + 1) ||
                     !tecs_index_add(&writer->text_numbers, hash, writer->text_starts.count);
    return writer->failed ? 0 : writer->text_starts.count;
}

// Each handle is named once, since a name that carries a definition may be long.
static uint32_t number_of_handle(tecs_snapshot_writer *writer, const tecs_schema *schema, const tecs_leaf *leaf,
                                 uint32_t id)
{
    uint64_t key = (uint64_t)leaf->handle->index << 32 | id;
    uint32_t number = tecs_index_find(&writer->handle_numbers, key);
    if (number)
        return number;
    const tecs_component *handle = tecs_component_known(writer->world, leaf->handle);
    const char *name =
        handle && handle->handle_names.name_of ? handle->handle_names.name_of(id, handle->handle_names.user) : NULL;
    if (!name) {
        writer->failed = !tecs_fail("%s.%s holds %s %u, which has no name to be saved under", schema->type.name,
                                    leaf->path, leaf->handle->name, id);
        return 0;
    }
    number = number_of(writer, name);
    writer->failed = !number || !tecs_index_add(&writer->handle_numbers, key, number);
    return number;
}

// Each of these goes over one field of many values. Neighbours mostly hold the same, which is then looked up once.

static void replace_strings(tecs_snapshot_writer *writer, uint8_t *field, size_t count, size_t stride)
{
    tecs_string last = NULL, text;
    uint64_t number = 0;
    for (; count--; field += stride) {
        memcpy(&text, field, sizeof text);
        if (text != last)
            number = (last = text) && !writer->failed ? number_of(writer, text) : 0;
        memcpy(field, &number, sizeof text);
    }
}

static void replace_handles(tecs_snapshot_writer *writer, const tecs_schema *schema, const tecs_leaf *leaf,
                            uint8_t *field, size_t count)
{
    uint32_t last = 0, number = 0, id;
    for (size_t stride = schema->type.size; count--; field += stride) {
        memcpy(&id, field, sizeof id);
        if (id != last)
            number = (last = id) && !writer->failed ? number_of_handle(writer, schema, leaf, id) : 0;
        memcpy(field, &number, sizeof id);
    }
}

static void make_portable(tecs_snapshot_writer *writer, const tecs_written_type *type, uint8_t *values, size_t count)
{
    const tecs_schema *schema = type->component->schema;
    const size_t size = schema->type.size;
    ARRAY_EACH (gap, type->gaps)
        for (size_t at = *gap; at < count * size; at += size)
            values[at] = 0;
    for (const tecs_leaf *leaf = schema->leaves; type->has_names && leaf < schema->leaves + schema->leaf_count;
         leaf++) {
        for (size_t i = 0; tecs_saved_by_name(leaf) && i < leaf->count; i++) {
            if (leaf->kind == TECS_FIELD_STRING)
                replace_strings(writer, values + leaf->offset + i * leaf->size, count, size);
            else
                replace_handles(writer, schema, leaf, values + leaf->offset + i * leaf->size, count);
        }
    }
}

void tecs_put_values(tecs_snapshot_writer *writer, const tecs_written_type *type, const void *values, size_t count)
{
    if (writer->failed)
        return;
    size_t size = type->component->size;
    if (!type->gaps.count && !type->has_names) {
        tecs_put(writer, values, count * size);
        return;
    }
    uint8_t *out = tecs_buffer_extend(writer->out, count * size);
    writer->failed = !out;
    for (size_t done = 0; !writer->failed && done < count; done += ROWS_IN_CACHE) {
        size_t rows = count - done < ROWS_IN_CACHE ? count - done : ROWS_IN_CACHE;
        memcpy(out + done * size, (const uint8_t *)values + done * size, rows * size);
        make_portable(writer, type, out + done * size, rows);
    }
}

void tecs_put_texts(tecs_snapshot_writer *writer)
{
    tecs_put_number(writer, writer->text_starts.count, 4);
    tecs_put(writer, writer->texts.data, writer->texts.size);
}

void tecs_writer_free(tecs_snapshot_writer *writer)
{
    ARRAY_EACH (type, writer->types)
        tecs_free(type->gaps.at);
    tecs_free(writer->types.at);
    tecs_free(writer->text_starts.at);
    tecs_index_free(&writer->type_numbers);
    tecs_index_free(&writer->text_numbers);
    tecs_index_free(&writer->handle_numbers);
    tecs_buffer_free(&writer->texts);
}
