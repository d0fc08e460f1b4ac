// What the engine needs of tecs_buffer beyond the public functions.
#pragma once

#include <tecs/base.h>

// Lengthens the buffer by `size` bytes, not yet written, and returns the first of them. NULL if memory runs out.
uint8_t *tecs_buffer_extend(tecs_buffer *buffer, size_t size);
