// Reads zip archives with zlib's minizip. That has one position for each handle and finds a name by a scan, so the
// directory is indexed here, and each open file has a handle of its own.
#include "files/zip_reader.h"

#include "base/arena.h"
#include "base/array.h"
#include "base/hash.h"
#include "base/index.h"
#include "os/os.h"

#include <minizip/unzip.h>
#include <string.h>
#include <tecs/base.h>

enum {
    LARGEST_READ = 1 << 30, // minizip counts in an int
};

struct tecs_zip {
    const char *path;
    ARRAY(tecs_zip_entry) entries;
    tecs_index by_name;
    tecs_arena names;
};

struct tecs_zip_file {
    unzFile handle;
    uint64_t left; // bytes; the checksum is verified when the last has been read
};

static void *open_file(void *unused, const void *path, int mode)
{
    (void)unused, (void)mode;
    return tecs_os_fopen(path, 'r');
}

// minizip's own fopen takes no UTF-8 on Windows.
static unzFile open_handle(const char *path)
{
    zlib_filefunc64_def functions;
    fill_fopen64_filefunc(&functions);
    functions.zopen64_file = open_file;
    return unzOpen2_64(path, &functions);
}

static bool check(int status, const char *path)
{
    if (status == UNZ_INTERNALERROR || status == Z_MEM_ERROR)
        return tecs_out_of_memory(path);
    return status >= 0 || tecs_fail("%s: %s", path,
                                    status == UNZ_CRCERROR ? "its size or checksum in the archive is wrong"
                                                           : "the archive is damaged, or not compressed with Deflate");
}

static bool add_current_entry(tecs_zip *zip, unzFile handle)
{
    unz_file_info64 info;
    unz64_file_pos position;
    if (!check(unzGetCurrentFileInfo64(handle, &info, NULL, 0, NULL, 0, NULL, 0), zip->path) ||
        !check(unzGetFilePos64(handle, &position), zip->path))
        return false;
    char *name = tecs_arena_alloc(&zip->names, info.size_filename + 1, 1);
    tecs_zip_entry entry = {name, info.uncompressed_size, position.pos_in_zip_directory, position.num_of_file};
    return name &&
           check(unzGetCurrentFileInfo64(handle, NULL, name, info.size_filename + 1, NULL, 0, NULL, 0), zip->path) &&
           ARRAY_PUSH(zip->entries, entry) && tecs_index_add(&zip->by_name, tecs_hash_text(name), zip->entries.count);
}

static bool read_directory(tecs_zip *zip)
{
    unzFile handle = open_handle(zip->path);
    if (!handle)
        return tecs_fail("%s: Not a zip archive", zip->path);
    unz_global_info64 info;
    bool read = check(unzGetGlobalInfo64(handle, &info), zip->path);
    for (uint64_t i = 0; read && i < info.number_entry; i++)
        read =
            check(i ? unzGoToNextFile(handle) : unzGoToFirstFile(handle), zip->path) && add_current_entry(zip, handle);
    unzClose(handle);
    return read;
}

tecs_zip *tecs_zip_open(const char *path)
{
    tecs_zip *zip = tecs_calloc(1, sizeof *zip);
    if (!zip)
        tecs_out_of_memory(path);
    else if ((zip->path = tecs_arena_text(&zip->names, path)) && read_directory(zip))
        return zip;
    tecs_zip_close(zip);
    return NULL;
}

void tecs_zip_close(tecs_zip *zip)
{
    if (!zip)
        return;
    tecs_free(zip->entries.at);
    tecs_index_free(&zip->by_name);
    tecs_arena_free(&zip->names);
    tecs_free(zip);
}

const tecs_zip_entry *tecs_zip_entry_at(const tecs_zip *zip, uint32_t index)
{
    return index < zip->entries.count ? &zip->entries.at[index] : NULL;
}

const tecs_zip_entry *tecs_zip_find(const tecs_zip *zip, const char *name)
{
    uint64_t hash = tecs_hash_text(name);
    for (uint32_t probe = 0, found; (found = tecs_index_next(&zip->by_name, hash, &probe));)
        if (strcmp(zip->entries.at[found - 1].name, name) == 0)
            return &zip->entries.at[found - 1];
    return NULL;
}

tecs_zip_file *tecs_zip_file_open(const tecs_zip *zip, const tecs_zip_entry *entry, const char *path)
{
    tecs_zip_file *file = tecs_malloc(sizeof *file);
    if (!file) {
        tecs_out_of_memory(path);
        return NULL;
    }
    *file = (tecs_zip_file){open_handle(zip->path), entry->size};
    if ((file->handle || tecs_fail_with(TECS_ERROR_SYSTEM, "%s: the archive can no longer be opened", path)) &&
        check(unzGoToFilePos64(file->handle, &(unz64_file_pos){entry->offset, entry->number}), path) &&
        check(unzOpenCurrentFile(file->handle), path) &&
        (entry->size || check(unzCloseCurrentFile(file->handle), path)))
        return file;
    tecs_zip_file_close(file);
    return NULL;
}

bool tecs_zip_file_read(tecs_zip_file *file, void *out, size_t capacity, size_t *count, const char *path)
{
    for (*count = 0; *count < capacity && file->left;) {
        size_t wanted = capacity - *count < LARGEST_READ ? capacity - *count : LARGEST_READ;
        int read = unzReadCurrentFile(file->handle, (char *)out + *count, (unsigned)wanted);
        if (!check(read ? read : UNZ_BADZIPFILE, path))
            return false;
        *count += (size_t)read;
        file->left -= (uint64_t)read;
        if (!file->left && !check(unzCloseCurrentFile(file->handle), path))
            return false;
    }
    return true;
}

void tecs_zip_file_close(tecs_zip_file *file)
{
    if (file && file->handle)
        unzClose(file->handle);
    tecs_free(file);
}
