// What all steps of reading share: errors, memory, and the files that have been opened.
#include "tiled/model/read/reader.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    MAX_PROBLEMS = 100,

    // Templates and classes can multiply what a small file holds.
    FREELY_KEPT = 64 << 20,
    KEPT_PER_BYTE_READ = 8,
    BYTES_PER_NODE = 14,
};

static __attribute__((format(TECS_PRINTF_STYLE_, 4, 0))) void describe(char *out, size_t size, const tecs_node *at,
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
    if (!reader->failed) {
        describe(reader->error, sizeof reader->error, at, format, arguments);
        reader->error_code = TECS_ERROR_INVALID;
        reader->error_has_place = at != NULL;
    }
    va_end(arguments);
    reader->failed = true;
}

void tecs_note_problem(tecs_reader *reader, const tecs_node *at, const char *format, ...)
{
    if (reader->model->problems.count == MAX_PROBLEMS)
        return;
    char problem[sizeof reader->error];
    va_list arguments;
    va_start(arguments, format);
    describe(problem, sizeof problem, at, format, arguments);
    va_end(arguments);
    tecs_check(reader, at, ARRAY_PUSH(reader->model->problems, tecs_keep_text(reader, at, problem)));
}

bool tecs_check(tecs_reader *reader, const tecs_node *at, bool succeeded)
{
    if (!succeeded && !reader->failed) {
        tecs_refuse(reader, at, "%s", tecs_error());
        reader->error_code = tecs_error_code();
    }
    return !reader->failed;
}

void *tecs_keep_zeroed(tecs_reader *reader, const tecs_node *at, size_t count, size_t size)
{
    reader->bytes_kept += count * size;
    if (reader->bytes_kept > FREELY_KEPT + KEPT_PER_BYTE_READ * reader->bytes_read)
        tecs_refuse(reader, at, "classes and templates multiply the map's properties to more than %zu MiB",
                    reader->bytes_kept >> 20);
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

const char *tecs_resolve(tecs_reader *reader, const tecs_node *attribute, tecs_path *room)
{
    if (!attribute || !*attribute->text)
        return "";
    if (strstr(attribute->text, "://"))
        return attribute->text;
    return tecs_check(reader, attribute, tecs_path_beside(room, attribute->file, attribute->text)) ? room->text : "";
}

const char *tecs_keep_path(tecs_reader *reader, const tecs_node *attribute)
{
    tecs_path room;
    return tecs_keep_text(reader, attribute, tecs_resolve(reader, attribute, &room));
}

// ---- Catalogs ----

void *tecs_catalog_add(tecs_reader *reader, const tecs_node *at, tecs_catalog *catalog, const char *name,
                       const void *thing, size_t size)
{
    void *copy = tecs_keep_zeroed(reader, at, 1, size);
    bool added = copy && ARRAY_PUSH(catalog->entries, (struct tecs_entry){name, memcpy(copy, thing, size)}) &&
                 tecs_index_add(&catalog->index, tecs_hash_text(name), catalog->entries.count);
    return tecs_check(reader, at, added) ? copy : NULL;
}

void *tecs_catalog_find(const tecs_catalog *catalog, const char *name)
{
    uint64_t hash = tecs_hash_text(name);
    for (uint32_t probe = 0, found; (found = tecs_index_next(&catalog->index, hash, &probe));)
        if (strcmp(catalog->entries.at[found - 1].name, name) == 0)
            return catalog->entries.at[found - 1].thing;
    return NULL;
}

// ---- Documents ----

// Estimates the bytes of the file that a node came from, leaving out its cells.
static size_t size_of(const tecs_node *node, bool in_image)
{
    size_t size = BYTES_PER_NODE + strlen(node->name) + strlen(node->text);
    if (in_image && node->payload)
        size += node->payload->bytes.size;
    for (const tecs_node *child = node->first; child; child = child->next)
        size += size_of(child, tecs_node_is(node, "image"));
    return size;
}

// The sources are a list of: a path, a 64-bit size, a packed document.
void tecs_list_saved(tecs_reader *reader, tecs_span sources)
{
    reader->restoring = true;
    tecs_span packed;
    for (const char *path; (path = tecs_span_text(&sources)) && tecs_span_part(&sources, &packed);)
        if (!tecs_catalog_find(&reader->saved, path))
            tecs_catalog_add(reader, NULL, &reader->saved, path, &packed, sizeof packed);
}

static bool load_document(const tecs_reader *reader, tecs_document *document, const char *path)
{
    if (!reader->restoring)
        return tecs_document_read(document, reader->root, path);
    const tecs_span *packed = tecs_catalog_find(&reader->saved, path);
    return packed ? tecs_document_unpack(document, path, packed->at, packed->left)
                  : tecs_fail("%s: the snapshot has no copy of it", path);
}

static const tecs_document *add_document(tecs_reader *reader, const tecs_node *from, const char *path)
{
    path = tecs_keep_text(reader, from, path);
    tecs_document *document =
        tecs_catalog_add(reader, from, &reader->documents, path, &(tecs_document){0}, sizeof *document);
    if (!document)
        return NULL;
    // An error inside the file already names its line. A missing file is reported at the line that refers to it.
    if (!load_document(reader, document, path)) {
        char cause[sizeof reader->error];
        snprintf(cause, sizeof cause, "%s", tecs_error());
        tecs_error_kind code = tecs_error_code();
        const tecs_node *at = tecs_root_has(reader->root, path) ? NULL : from;
        tecs_check(reader, at, tecs_fail_with(code, "%s", cause));
        reader->error_has_place = true;
        return NULL;
    }
    reader->bytes_read += size_of(document->top.first, false);
    return tecs_check(reader, document->top.first, ARRAY_PUSH(reader->model->files, document->path)) ? document : NULL;
}

const tecs_node *tecs_open_document(tecs_reader *reader, const tecs_node *from, const char *path, const char *kind)
{
    const tecs_document *document = tecs_catalog_find(&reader->documents, path);
    if (reader->failed || (!document && !(document = add_document(reader, from, path))))
        return NULL;
    const tecs_node *root = document->top.first;
    if (kind && *root->name && !tecs_node_is(root, kind)) // old JSON files do not say what they are
        tecs_refuse(reader, root, "expected a Tiled %s, but found \"%s\"", kind, root->name);
    return reader->failed ? NULL : root;
}

void tecs_reader_free(tecs_reader *reader)
{
    ARRAY_EACH (entry, reader->documents.entries)
        tecs_document_free(entry->thing);
    tecs_catalog *catalogs[] = {&reader->saved,    &reader->documents, &reader->images,
                                &reader->tilesets, &reader->templates, &reader->classes};
    for (size_t i = 0; i < COUNT_OF(catalogs); i++) {
        tecs_free(catalogs[i]->entries.at);
        tecs_index_free(&catalogs[i]->index);
    }
    tecs_free(reader->pending_layers.at);
    tecs_free(reader->areas.at);
}
