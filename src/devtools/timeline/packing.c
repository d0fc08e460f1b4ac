// Compressing small snapshots with zstd.
#include "devtools/timeline/packing.h"

#include "base/array.h"
#include "base/buffer.h"
#include "base/hash.h"

#include <zstd.h>

enum {
    LARGEST_PACKED = 256 << 10, // bytes; a larger one would take more than a few percent of a frame
    LEVEL = 1,
    FEWEST_USERS = 16, // of a dictionary, before it may be replaced for being out of date
    POOR_RATIO = 8,
};

typedef struct tecs_dictionary {
    uint32_t users; // the snapshots, and the packer
    tecs_buffer bytes;
} tecs_dictionary;

static tecs_buffer *buffer_at(tecs_snapshot_contents *contents, int index)
{
    tecs_buffer *all[] = {&contents->world,        &contents->variables, &contents->input,
                          &contents->surroundings, &contents->interface, NULL};
    return all[index];
}

static void free_buffers(tecs_snapshot_contents *contents)
{
    tecs_buffer *buffer;
    for (int i = 0; (buffer = buffer_at(contents, i)); i++)
        tecs_buffer_free(buffer);
}

static void release_dictionary(tecs_packer *packer, tecs_dictionary *dictionary)
{
    if (!dictionary || --dictionary->users)
        return;
    packer->dictionary_bytes -= dictionary->bytes.capacity;
    tecs_buffer_free(&dictionary->bytes);
    tecs_free(dictionary);
}

static void drop_contents(tecs_timeline_snapshot *snapshot)
{
    if (snapshot->contents)
        free_buffers(snapshot->contents);
    tecs_free(snapshot->contents);
    snapshot->contents = NULL;
}

// ---- Snapshots ----

tecs_timeline_snapshot *tecs_snapshot_create(void)
{
    tecs_timeline_snapshot *snapshot = tecs_calloc(1, sizeof *snapshot);
    if (snapshot && (snapshot->contents = tecs_calloc(1, sizeof(tecs_snapshot_contents))))
        return snapshot;
    tecs_free(snapshot);
    tecs_out_of_memory(NULL);
    return NULL;
}

void tecs_snapshot_free(tecs_packer *packer, tecs_timeline_snapshot *snapshot)
{
    drop_contents(snapshot);
    release_dictionary(packer, snapshot->dictionary);
    tecs_free(snapshot->packed);
    tecs_free(snapshot);
}

size_t tecs_snapshot_bytes(const tecs_timeline_snapshot *snapshot)
{
    size_t bytes = sizeof *snapshot + snapshot->packed_size;
    tecs_buffer *buffer;
    for (int i = 0; snapshot->contents && (buffer = buffer_at(snapshot->contents, i)); i++)
        bytes += buffer->capacity;
    return bytes;
}

bool tecs_snapshots_agree(const tecs_timeline_snapshot *a, const tecs_timeline_snapshot *b)
{
    if (a->contents && b->contents)
        return tecs_span_equal(tecs_span_of(&a->contents->world), tecs_span_of(&b->contents->world));
    return !a->contents && !b->contents && a->world_hash == b->world_hash;
}

// ---- Packing ----

static void shrink(tecs_buffer *buffer)
{
    uint8_t *data = buffer->size ? tecs_realloc(buffer->data, buffer->size) : NULL;
    if (data)
        *buffer = (tecs_buffer){.data = data, .size = buffer->size, .capacity = buffer->size};
}

static bool renew_dictionary(tecs_packer *packer)
{
    release_dictionary(packer, packer->dictionary);
    ZSTD_freeCDict(packer->prepared);
    packer->prepared = NULL;
    tecs_dictionary *dictionary = packer->dictionary = tecs_calloc(1, sizeof *dictionary);
    if (!dictionary)
        return false;
    dictionary->users = 1;
    if (!tecs_append_span(&dictionary->bytes, tecs_span_of(&packer->plain)))
        return false;
    packer->dictionary_bytes += dictionary->bytes.capacity;
    return (packer->prepared = ZSTD_createCDict(dictionary->bytes.data, dictionary->bytes.size, LEVEL));
}

static bool compress(tecs_packer *packer)
{
    tecs_buffer *out = &packer->packed;
    out->size = 0;
    if (!packer->context && !(packer->context = ZSTD_createCCtx()))
        return false;
    if (!tecs_buffer_extend(out, ZSTD_compressBound(packer->plain.size)))
        return false;
    size_t size = ZSTD_compress_usingCDict(packer->context, out->data, out->size, packer->plain.data,
                                           packer->plain.size, packer->prepared);
    out->size = ZSTD_isError(size) ? 0 : size;
    return out->size;
}

static bool pack(tecs_packer *packer, tecs_timeline_snapshot *snapshot)
{
    const tecs_span world = tecs_span_of(&snapshot->contents->world);
    packer->plain.size = 0;
    tecs_buffer *buffer;
    for (int i = 0; (buffer = buffer_at(snapshot->contents, i)); i++)
        if (packer->plain.size + buffer->size > LARGEST_PACKED ||
            !tecs_append_part(&packer->plain, tecs_span_of(buffer)))
            return false;
    bool is_stale = !packer->prepared ||
                    (packer->dictionary->users > FEWEST_USERS && packer->packed.size > packer->plain.size / POOR_RATIO);
    if ((is_stale && !renew_dictionary(packer)) || !compress(packer) ||
        !(snapshot->packed = tecs_malloc(packer->packed.size)))
        return false;
    snapshot->packed_size = packer->packed.size;
    memcpy(snapshot->packed, packer->packed.data, snapshot->packed_size);
    snapshot->world_hash = tecs_hash(world.at, world.left);
    snapshot->dictionary = packer->dictionary;
    snapshot->dictionary->users++;
    return true;
}

void tecs_snapshot_pack(tecs_packer *packer, tecs_timeline_snapshot *snapshot)
{
    if (pack(packer, snapshot)) {
        drop_contents(snapshot);
        return;
    }
    tecs_buffer *buffer;
    for (int i = 0; (buffer = buffer_at(snapshot->contents, i)); i++)
        shrink(buffer);
}

// ---- Unpacking ----

static bool decompress(tecs_buffer *out, const tecs_timeline_snapshot *snapshot)
{
    const tecs_buffer *dictionary = &snapshot->dictionary->bytes;
    ZSTD_DCtx *context = ZSTD_createDCtx();
    out->size = 0;
    bool ok = context && tecs_buffer_extend(out, ZSTD_getFrameContentSize(snapshot->packed, snapshot->packed_size)) &&
              ZSTD_decompress_usingDict(context, out->data, out->size, snapshot->packed, snapshot->packed_size,
                                        dictionary->data, dictionary->size) == out->size;
    ZSTD_freeDCtx(context);
    return ok || tecs_out_of_memory(NULL);
}

tecs_snapshot_contents *tecs_snapshot_contents_of(tecs_packer *packer, const tecs_timeline_snapshot *snapshot)
{
    if (snapshot->contents)
        return snapshot->contents;
    if (!decompress(&packer->plain, snapshot))
        return NULL;
    tecs_span rest = tecs_span_of(&packer->plain), part;
    tecs_buffer *buffer;
    for (int i = 0; (buffer = buffer_at(&packer->unpacked, i)); i++) {
        buffer->size = 0;
        if (!tecs_span_part(&rest, &part) || !tecs_append_span(buffer, part))
            return NULL;
    }
    return &packer->unpacked;
}

void tecs_packer_free(tecs_packer *packer)
{
    release_dictionary(packer, packer->dictionary);
    ZSTD_freeCDict(packer->prepared);
    ZSTD_freeCCtx(packer->context);
    tecs_buffer_free(&packer->plain);
    tecs_buffer_free(&packer->packed);
    free_buffers(&packer->unpacked);
}
