// The state of the C library's rand. Only glibc gives it away, so with any other library these do nothing.
#pragma once

#include <stdint.h>

typedef struct tecs_rand_state {
    int32_t words[32]; // all zero if the state is not known
} tecs_rand_state;

void tecs_os_save_rand(tecs_rand_state *state);
void tecs_os_restore_rand(const tecs_rand_state *state); // ignores one that is unknown or damaged
