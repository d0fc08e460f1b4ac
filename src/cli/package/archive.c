// Writes reproducible zip files. libdeflate compresses the entries on all cores, and libzip writes the container.
#include "cli/package/archive.h"

#include "base/buffer.h"
#include "base/hash.h"
#include "base/memory.h"
#include "cli/build/outputs.h"
#include "os/os.h"

#include <inttypes.h>
#include <libdeflate.h>
#include <stdio.h>
#include <strings.h>
#include <zip.h>

enum {
    LEVEL = 6,
    LARGEST_IN_MEMORY = 64 << 20, // libzip compresses a larger file itself, piece by piece
    NEW_YEAR_1980 = 1 << 5 | 1,   // the first date that a zip can hold
    READABLE_FILE = 0100644,
    CHECKSUM_SIZE = 32,
};

typedef struct tecs_archive_entry {
    const char *name, *file;
    uint64_t size;
    uint32_t crc;
    tecs_buffer deflated; // empty if the file goes in as it is
    size_t bytes_read;    // how much of `deflated` libzip has read
} entry;

bool tecs_archive_add(tecs_archive *archive, const char *name, const char *file, uint64_t digest)
{
    tecs_file status = {0};
    return tecs_check_uv(tecs_file_stat(&status, file), file) && (digest || tecs_digest_file(file, &digest)) &&
           (name = tecs_arena_text(&archive->memory, name)) && (file = tecs_arena_text(&archive->memory, file)) &&
           ARRAY_PUSH(archive->entries, (entry){name, file, status.size, .crc = digest >> 32});
}

void tecs_archive_free(tecs_archive *archive)
{
    ARRAY_EACH (each, archive->entries)
        tecs_buffer_free(&each->deflated);
    tecs_free(archive->entries.at);
    tecs_arena_free(&archive->memory);
}

// ---- The checksum ----

static uint64_t fingerprint(const char *name, uint64_t size, uint32_t crc)
{
    return tecs_hash((uint64_t[]){tecs_hash_text(name), size, crc}, 3 * sizeof(uint64_t));
}

static void print_checksum(char checksum[static CHECKSUM_SIZE], uint64_t sum)
{
    snprintf(checksum, CHECKSUM_SIZE, "tecs %016" PRIx64, sum);
}

static bool has_checksum(zip_t *zip, const char *checksum)
{
    const char *comment = zip ? zip_get_archive_comment(zip, NULL, ZIP_FL_ENC_RAW) : NULL;
    return comment && !strcmp(comment, checksum);
}

// Leaves `earlier` NULL if there is no file.
static bool open_earlier(const char *path, zip_t **earlier)
{
    tecs_file file = {0};
    if (tecs_file_lstat(&file, path))
        return true;
    *earlier = file.kind == TECS_FILE_REGULAR ? zip_open(path, ZIP_RDONLY, NULL) : NULL;
    uint64_t sum = 0;
    zip_stat_t status;
    for (zip_uint64_t i = 0; *earlier && !zip_stat_index(*earlier, i, ZIP_FL_ENC_RAW, &status); i++)
        sum += fingerprint(status.name, status.size, status.crc);
    char checksum[CHECKSUM_SIZE];
    print_checksum(checksum, sum);
    return has_checksum(*earlier, checksum) || tecs_fail_file_exists(path);
}

// ---- Compressing ----

static bool is_compressed_already(const entry *each)
{
    static const char *const extensions[] = {".png", ".jpg",  ".jpeg", ".webp", ".ogg", ".oga", ".ogv",
                                             ".mp3", ".flac", ".zip",  ".gz",   ".zst", ".love"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (!strcasecmp(tecs_path_extension(each->name), extensions[i]))
            return true;
    return false;
}

static bool is_for_deflating(const entry *each)
{
    return each->size && each->size <= LARGEST_IN_MEMORY && !is_compressed_already(each);
}

static void reuse_deflated(entry *each, zip_t *earlier)
{
    zip_stat_t status;
    if (!is_for_deflating(each) || zip_stat(earlier, each->name, 0, &status) || status.comp_method != ZIP_CM_DEFLATE ||
        status.crc != each->crc || status.size != each->size || status.comp_size >= each->size)
        return;
    zip_file_t *file = zip_fopen_index(earlier, status.index, ZIP_FL_COMPRESSED);
    if (!file)
        return;
    if (!tecs_buffer_extend(&each->deflated, status.comp_size) ||
        zip_fread(file, each->deflated.data, status.comp_size) != (zip_int64_t)status.comp_size)
        each->deflated.size = 0;
    zip_fclose(file);
}

typedef struct deflate_context {
    struct libdeflate_compressor *compressor;
    struct libdeflate_decompressor *decompressor;
    tecs_buffer plain;
} deflate_context;

static bool is_deflated_intact(deflate_context *context, const entry *each)
{
    context->plain.size = 0;
    return each->deflated.size && tecs_buffer_extend(&context->plain, each->size) &&
           !libdeflate_deflate_decompress(context->decompressor, each->deflated.data, each->deflated.size,
                                          context->plain.data, each->size, NULL) &&
           libdeflate_crc32(0, context->plain.data, each->size) == each->crc;
}

static bool deflate_entry(deflate_context *context, entry *each)
{
    if (!is_for_deflating(each) || is_deflated_intact(context, each))
        return true;
    each->deflated.size = 0;
    if (!tecs_os_read_file(each->file, &context->plain) || !tecs_buffer_extend(&each->deflated, each->size))
        return false;
    if (context->plain.size != each->size || libdeflate_crc32(0, context->plain.data, each->size) != each->crc)
        return tecs_fail("%s: changed while it was being packed", each->file);
    each->deflated.size = libdeflate_deflate_compress(context->compressor, context->plain.data, each->size,
                                                      each->deflated.data, each->size - 1);
    return true;
}

static bool deflate_part(size_t first, size_t end, void *entries)
{
    deflate_context context = {libdeflate_alloc_compressor(LEVEL), libdeflate_alloc_decompressor(), {0}};
    bool done = (context.compressor && context.decompressor) || tecs_out_of_memory(NULL);
    for (size_t i = first; done && i < end; i++)
        done = deflate_entry(&context, (entry *)entries + i);
    libdeflate_free_compressor(context.compressor);
    libdeflate_free_decompressor(context.decompressor);
    tecs_buffer_free(&context.plain);
    return done;
}

// ---- Writing ----

// libzip copies the bytes of a source that says they are deflated.
static zip_int64_t read_deflated(void *user, void *data, zip_uint64_t room, zip_source_cmd_t command)
{
    entry *each = user;
    size_t left = each->deflated.size - each->bytes_read, count = room < left ? room : left;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_READABLE;
    case ZIP_SOURCE_READ:
        memcpy(data, each->deflated.data + each->bytes_read, count);
        each->bytes_read += count;
        return (zip_int64_t)count;
    case ZIP_SOURCE_STAT:
        *(zip_stat_t *)data =
            (zip_stat_t){.valid = ZIP_STAT_SIZE | ZIP_STAT_COMP_SIZE | ZIP_STAT_CRC | ZIP_STAT_COMP_METHOD,
                         .size = each->size,
                         .comp_size = each->deflated.size,
                         .crc = each->crc,
                         .comp_method = ZIP_CM_DEFLATE};
        return sizeof(zip_stat_t);
    default:
        return 0;
    }
}

static bool add_entry(zip_t *zip, entry *each)
{
    zip_source_t *source =
        each->deflated.size ? zip_source_function(zip, read_deflated, each) : zip_source_file(zip, each->file, 0, -1);
    zip_int64_t index = source ? zip_file_add(zip, each->name, source, ZIP_FL_ENC_GUESS) : -1;
    bool is_stored = !each->deflated.size && (each->size <= LARGEST_IN_MEMORY || is_compressed_already(each));
    if (index < 0)
        zip_source_free(source);
    return (index >= 0 && !zip_set_file_compression(zip, index, is_stored ? ZIP_CM_STORE : ZIP_CM_DEFAULT, LEVEL) &&
            !zip_file_set_dostime(zip, index, 0, NEW_YEAR_1980, 0) &&
            !zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, (zip_uint32_t)READABLE_FILE << 16)) ||
           tecs_fail("%s: %s", each->file, zip_strerror(zip));
}

static bool write_temp_file(const tecs_archive *archive, const char *path, const char *temp_file, const char *checksum)
{
    zip_t *zip = zip_open(temp_file, ZIP_CREATE | ZIP_EXCL, NULL);
    if (!zip)
        return tecs_fail("%s: cannot be written", path);
    bool added = true;
    ARRAY_EACH (each, archive->entries)
        added = added && add_entry(zip, each);
    if (added && !zip_set_archive_comment(zip, checksum, strlen(checksum)) && !zip_close(zip))
        return true;
    if (added)
        tecs_fail("%s: %s", path, zip_strerror(zip));
    zip_discard(zip);
    return false;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const entry *)a)->name, ((const entry *)b)->name);
}

bool tecs_archive_write(tecs_archive *archive, const char *path, const char *temp_file)
{
    char checksum[CHECKSUM_SIZE];
    uint64_t sum = 0;
    ARRAY_EACH (each, archive->entries)
        sum += fingerprint(each->name, each->size, each->crc);
    print_checksum(checksum, sum);

    zip_t *earlier = NULL;
    bool may_write = open_earlier(path, &earlier), is_current = may_write && has_checksum(earlier, checksum);
    ARRAY_EACH (each, archive->entries)
        if (may_write && earlier && !is_current)
            reuse_deflated(each, earlier);
    if (earlier)
        zip_discard(earlier);
    if (!may_write || is_current)
        return may_write;

    qsort(archive->entries.at, archive->entries.count, sizeof(entry), by_name);
    return tecs_parallel(archive->entries.count, 1 + archive->entries.count / 256, deflate_part, archive->entries.at) &&
           write_temp_file(archive, path, temp_file, checksum) && tecs_move_file(temp_file, path);
}
