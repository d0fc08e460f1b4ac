#include "tiled/model/reader.h"

#include "base/hash.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    MAX_PROBLEMS = 100,
    MAX_BYTES_KEPT = 1 << 30, // templates and classes can multiply what a small file holds
};

static __attribute__((format(printf, 4, 0))) void describe(char *out, size_t size, const tecs_node *at,
                                                           const char *format, va_list arguments)
{
    size_t used = at ? (size_t)snprintf(out, size, "%s:%u: ", at->file, at->line) : 0;
    if (used < size)
        vsnprintf(out + used, size - used, format, arguments);
}

void tecs_refuse(tecs_reader *reader, const tecs_node *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!reader->failed)
        describe(reader->error, sizeof reader->error, at, format, arguments);
    va_end(arguments);
    reader->failed = true;
}

void tecs_note_problem(tecs_reader *reader, const tecs_node *at, const char *format, ...)
{
    char problem[sizeof reader->error];
    va_list arguments;
    va_start(arguments, format);
    describe(problem, sizeof problem, at, format, arguments);
    va_end(arguments);
    if (reader->model->problems.count < MAX_PROBLEMS)
        tecs_check(reader, at, ARRAY_PUSH(reader->model->problems, tecs_keep_text(reader, at, problem)));
}

bool tecs_check(tecs_reader *reader, const tecs_node *at, bool succeeded)
{
    if (!succeeded)
        tecs_refuse(reader, at, "%s", tecs_error());
    return !reader->failed;
}

void *tecs_keep_zeroed(tecs_reader *reader, const tecs_node *at, size_t count, size_t size)
{
    reader->bytes_kept += count * size;
    if (reader->bytes_kept > MAX_BYTES_KEPT)
        tecs_refuse(reader, at, "the map's objects and properties take more than 1 GiB");
    if (reader->failed || !count)
        return NULL;
    void *memory = tecs_arena_alloc(&reader->model->arena, count * size, size == 1 ? 1 : _Alignof(max_align_t));
    tecs_check(reader, at, memory != NULL);
    return memory ? memset(memory, 0, count * size) : NULL;
}

const char *tecs_keep_text(tecs_reader *reader, const tecs_node *at, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = *text ? tecs_keep_zeroed(reader, at, size, 1) : NULL;
    return copy ? memcpy(copy, text, size) : "";
}

const char *tecs_keep_path(tecs_reader *reader, const tecs_node *attribute)
{
    tecs_path path;
    if (!attribute || !*attribute->text)
        return "";
    if (strstr(attribute->text, "://"))
        return tecs_keep_text(reader, attribute, attribute->text);
    if (!tecs_check(reader, attribute, tecs_path_beside(&path, attribute->file, attribute->text)))
        return "";
    return tecs_keep_text(reader, attribute, path.text);
}

// The model's sources are a list of: a path, a 64-bit size, a packed document.
static bool keep_source(tecs_model *model, const tecs_document *document)
{
    size_t start = tecs_named_part_begin(&model->sources, document->path);
    return start && tecs_document_pack(document, &model->sources) && tecs_part_end(&model->sources, start) &&
           ARRAY_PUSH(model->files, document->path);
}

static bool load_document(const tecs_reader *reader, tecs_document *document, const char *path)
{
    if (!reader->saved.at)
        return tecs_document_read(document, reader->root, path);
    tecs_span rest = reader->saved, packed;
    for (const char *name; (name = tecs_span_text(&rest)) && tecs_span_part(&rest, &packed);)
        if (strcmp(name, path) == 0)
            return tecs_document_unpack(document, path, packed.at, packed.left);
    return tecs_fail("%s: the snapshot has no copy of it", path);
}

static const tecs_document *add_document(tecs_reader *reader, const tecs_node *from, const char *path)
{
    tecs_document *document = tecs_keep_zeroed(reader, from, 1, sizeof *document);
    if (!document || !tecs_check(reader, from, ARRAY_PUSH(reader->documents, document)))
        return NULL;
    if (!load_document(reader, document, tecs_keep_text(reader, from, path))) {
        // A fault inside the file has its own place; a missing file is placed where it is named.
        tecs_refuse(reader, tecs_root_has(reader->root, path) ? NULL : from, "%s", tecs_error());
        return NULL;
    }
    bool added = keep_source(reader->model, document) &&
                 tecs_index_add(&reader->documents_by_path, tecs_hash_text(path), reader->documents.count);
    return tecs_check(reader, from, added) ? document : NULL;
}

static const tecs_document *find_document(const tecs_reader *reader, const char *path)
{
    uint64_t hash = tecs_hash_text(path);
    for (uint32_t probe = 0, found; (found = tecs_index_next(&reader->documents_by_path, hash, &probe));)
        if (strcmp(reader->documents.at[found - 1]->path, path) == 0)
            return reader->documents.at[found - 1];
    return NULL;
}

const tecs_node *tecs_open_document(tecs_reader *reader, const tecs_node *from, const char *path, const char *kind)
{
    const tecs_document *document = find_document(reader, path);
    if (!document)
        document = add_document(reader, from, path);
    if (!document)
        return NULL;
    const tecs_node *root = document->top.first;
    if (kind && *root->name && !tecs_node_is(root, kind)) // old JSON files do not say what they are
        tecs_refuse(reader, root, "expected a Tiled %s, but found \"%s\"", kind, root->name);
    return reader->failed ? NULL : root;
}

void tecs_reader_free(tecs_reader *reader)
{
    ARRAY_EACH (document, reader->documents)
        tecs_document_free(*document);
    free(reader->documents.at);
    free(reader->classes.at);
    free(reader->layer_nodes.at);
    tecs_index_free(&reader->documents_by_path);
    tecs_buffer_free(&reader->inflated);
}
