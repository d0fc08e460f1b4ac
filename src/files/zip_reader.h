// Reading the files of a zip archive. Any number of them may be open at once, on any threads.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct tecs_zip tecs_zip;

typedef struct tecs_zip_entry {
    const char *name; // a folder's ends in a slash
    uint64_t size;
    uint64_t offset, number; // in the archive's directory
} tecs_zip_entry;

// The archive may follow other bytes, as it does in a game that is fused with LÖVE. NULL sets the error.
tecs_zip *tecs_zip_open(const char *path);
void tecs_zip_close(tecs_zip *zip);

const tecs_zip_entry *tecs_zip_entry_at(const tecs_zip *zip, uint32_t index); // NULL past the last
const tecs_zip_entry *tecs_zip_find(const tecs_zip *zip, const char *name);   // NULL if there is none

// Errors begin with `path`, which is what the caller knows the file as.
typedef struct tecs_zip_file tecs_zip_file;
tecs_zip_file *tecs_zip_file_open(const tecs_zip *zip, const tecs_zip_entry *entry, const char *path);
bool tecs_zip_file_read(tecs_zip_file *file, void *out, size_t capacity, size_t *count, const char *path);
void tecs_zip_file_close(tecs_zip_file *file);
