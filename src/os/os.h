// The calls that differ between operating systems. Errors name the file and the cause.
#pragma once

#include <tecs/base.h>

double tecs_os_seconds(void); // a monotonic clock
void tecs_os_sleep(double seconds);
void tecs_os_trim_heap(void); // hands the pages of freed blocks back to the system

// Replaces the contents of `out` with the file's. A zero byte follows them, which `size` does not count.
bool tecs_os_read_file(const char *path, tecs_buffer *out);

// A number that changes whenever the file is written, touched or replaced, however quickly. 0 if there is no file.
uint64_t tecs_os_file_version(const char *path);
double tecs_os_file_time(const char *path); // when it was last written, in seconds since 1970
bool tecs_os_is_folder(const char *path);
bool tecs_os_is_being_written(const char *path); // a process has it open for that; false if the system does not tell

// Writes the file whole or not at all, even if the process or the machine stops meanwhile.
bool tecs_os_replace_file(const char *path, const void *data, size_t size);

// Keeps others who lock this folder waiting, until it is unlocked or this process and all that it has started have
// ended. Gives false only if another has the lock and `wait` is false.
bool tecs_os_lock(const char *folder, bool wait, int *lock);
void tecs_os_unlock(int lock);

bool tecs_os_executable(char *path, size_t capacity); // the absolute path of this program

// Replaces this process with another program, which is looked for on PATH if its name has no folder. Returns only if
// that fails.
bool tecs_os_exec(const char *program, char *const *arguments);
