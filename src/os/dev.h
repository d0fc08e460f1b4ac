// What the dev host needs of the operating system and the processor. Shipped games link none of it.
#pragma once

#include <tecs/base.h>

// ---- Surviving faults ----

typedef struct tecs_fault {
    char cause[96];
    void *frames[64]; // the faulting instruction, then return addresses
    int frame_count;
} tecs_fault;

// Calls the function, and returns false if a bad access, an abort, a division by zero or a stack overflow cut it
// short, also in a job that it ran. Calls may nest, on one thread. A fault anywhere else ends the process as usual.
bool tecs_os_guard(void (*call)(void *user), void *user, tecs_fault *fault);

// A fault may leave a lock of the C library held, so that the next use of it never returns. Unless this is called in
// the ten seconds after a fault, the process ends.
void tecs_os_recovered(void);

// ---- Code ----

// Opens code for tecs_os_redirect, or closes it again.
bool tecs_os_unlock_code(void *start, size_t size, bool unlocked);

// Makes a function, compiled with -fpatchable-function-entry=16,16, jump to another.
void tecs_os_redirect(void *function, const void *replacement);

// ---- Output ----

// For the rest of the process, hands the listener a copy of what any thread prints through stdout or stderr. Only the
// first call counts.
typedef void tecs_output_fn(bool is_error, const char *bytes, size_t size);
void tecs_os_listen_to_output(tecs_output_fn *listener);

// ---- An inherited socket ----

bool tecs_os_receive(int socket, tecs_buffer *received); // appends what is waiting; false once the other end has gone

// Never waits. Returns how many bytes have fitted, which is all of them once the other end has gone.
size_t tecs_os_send(int socket, const void *data, size_t size);
bool tecs_os_await_room(int socket, int milliseconds); // false if the time runs out
void tecs_os_keep_private(int socket);                 // keeps programs that this one starts from inheriting it
