// Arrays that are indexed by an entity's slot, or by another small id, and are zero where nothing was written.
#pragma once

#include "base/array.h"

#include <string.h>

// Lengthens the array to hold `index`. False if memory runs out.
#define SLOTS_COVER(array, index)                                                                       \
    ((index) < (array).count ||                                                                         \
     (ARRAY_RESERVE(array, (size_t)(index) + 1) &&                                                      \
      memset((array).at + (array).count, 0, ((array).capacity - (array).count) * sizeof *(array).at) && \
      ((array).count = (array).capacity)))
