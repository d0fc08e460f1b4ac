// Sharing work among the processor's cores.
#pragma once

#include <stddef.h>

// Calls `work` once with each index below `count`, in no order, on this thread and on one more for each further core,
// and returns when all are done. It cannot fail, but starting a thread takes some tens of microseconds.
// Each thread has a tecs_error() of its own.
void tecs_os_parallel(size_t count, void (*work)(size_t index, void *user), void *user);
