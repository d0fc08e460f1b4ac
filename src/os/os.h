// The calls that differ between operating systems. Errors name the file and the cause.
#pragma once

#include <tecs/base.h>

double tecs_os_seconds(void); // a monotonic clock
void tecs_os_sleep(double seconds);

// Replaces the contents of `out` with the file's. A zero byte follows them, which `size` does not count.
bool tecs_os_read_file(const char *path, tecs_buffer *out);

// Writes the file whole or not at all, even if the process or the machine stops meanwhile.
bool tecs_os_replace_file(const char *path, const void *data, size_t size);
