// The calls that differ between operating systems. Paths are in UTF-8. Errors name the file and the cause.
#pragma once

#include <stdio.h>
#include <tecs/base.h>

// ---- The process ----

double tecs_os_seconds(void); // a monotonic clock
void tecs_os_sleep(double seconds);
void tecs_os_trim_heap(void); // hands the pages of freed blocks back to the system

const char *tecs_os_getenv(const char *name);        // in UTF-8; valid until the variable changes
double tecs_os_strtod(const char *text, char **end); // with a decimal point, whatever locale the game has set
bool tecs_os_has_standard_error(void);               // false in a Windows game that the player has started

bool tecs_os_executable(char *path, size_t capacity); // the absolute path of this program

// Runs the program at `path` in place of this one, with this one's arguments. Returns only if that fails.
bool tecs_os_restart(const char *path, char *const *arguments);

// ---- Files ----

// Replaces the contents of `out` with the file's. A zero byte follows them, which `size` does not count.
bool tecs_os_read_file(const char *path, tecs_buffer *out);

// Writes the file whole or not at all, even if the process or the machine stops meanwhile.
bool tecs_os_replace_file(const char *path, const void *data, size_t size);

// A number that changes whenever the file is written, touched or replaced, however quickly. 0 if there is no file.
uint64_t tecs_os_file_version(const char *path);
double tecs_os_file_time(const char *path);   // when it was last written, in seconds since 1970
uint64_t tecs_os_file_size(const char *path); // 0 for a folder, or if there is no file
bool tecs_os_is_absolute(const char *path);   // it starts with a slash, or on Windows with a drive

// ---- Folders ----

bool tecs_os_is_folder(const char *path);
bool tecs_os_make_folder(const char *path); // unless it is there; its parent must be

// Calls `visit` with the name of each file and folder directly in `path`, sorted, until it gives false.
bool tecs_os_list_folder(const char *path, bool (*visit)(const char *name, void *user), void *user);

// ---- In place of libc's calls, which on Windows take no UTF-8. As those do, they set only errno when they fail. ----

typedef struct tecs_file_status {
    bool is_file, is_folder; // a pipe or a device is neither
    uint64_t size;
    double time;      // as tecs_os_file_time
    uint64_t version; // as tecs_os_file_version
} tecs_file_status;

bool tecs_os_stat(const char *path, tecs_file_status *status);
bool tecs_os_realpath(const char *path, char *resolved, size_t capacity);
FILE *tecs_os_fopen(const char *path, char mode);      // 'r' or 'a'; binary, and not inherited by other programs
bool tecs_os_remove(const char *path);                 // a file, a link or an empty folder
bool tecs_os_rename(const char *from, const char *to); // replaces what is there

// ---- For the command, which runs only on POSIX systems ----

bool tecs_os_is_being_written(const char *path); // a process has it open for that; false if the system does not tell

// Keeps others who lock this folder waiting, until it is unlocked or this process and all that it has started have
// ended. Gives false only if another has the lock and `wait` is false.
bool tecs_os_lock(const char *folder, bool wait, int *lock);
void tecs_os_unlock(int lock);

// Replaces this process with another program, which is looked for on PATH if its name has no folder. Returns only if
// that fails.
bool tecs_os_exec(const char *program, char *const *arguments);
