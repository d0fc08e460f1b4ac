// The player's save folder as bytes, which a recording carries, and a replay's own copy of it.
#pragma once

#include <tecs/base.h>

enum {
    MAX_PACKED_MEGABYTES = 64,
    MAX_PACKED_FILES = 10000,
};

// Each of these gives false after tecs_fail. A folder that is not there counts as an empty one.
bool tecs_save_folder_pack(const char *folder, tecs_buffer *out);
bool tecs_save_folder_check(const uint8_t *packed, size_t size); // no path in it may lead out of the folder

// A number that changes whenever a file in the folder does, or 0 if it cannot be listed. It also adds up what is there.
uint64_t tecs_save_folder_version(const char *folder, uint32_t *files, uint64_t *bytes);

// Writes the files of `packed` that the folder lacks or has otherwise, and deletes nothing.
bool tecs_save_folder_repair(const char *folder, const uint8_t *packed, size_t size);

// Both first delete what `folder` holds.
bool tecs_save_folder_unpack(const char *folder, const uint8_t *packed,
                             size_t size); // `packed` must have passed the check
bool tecs_save_folder_copy(const char *folder, const char *original);
