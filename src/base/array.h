// Growable arrays of any type. One starts as {0}, and is freed with tecs_free(array.at).
#pragma once

#include "base/memory.h"

#include "base/memory.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define ARRAY(T)                                        \
    struct {                                            \
        T *at; /* NOLINT(bugprone-macro-parentheses) */ \
        uint32_t count, capacity;                       \
    }

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof((fixed_array)[0]))

// These give false, with tecs_error() set and the array as it was, when memory runs out.
#define ARRAY_RESERVE(array, wanted) \
    ((wanted) <= (array).capacity || \
     tecs_array_grow(&(array).at, &(array).capacity, wanted, sizeof(__typeof__(*(array).at))))
#define ARRAY_PUSH(array, ...) \
    (ARRAY_RESERVE(array, (size_t)(array).count + 1) && ((array).at[(array).count] = (__VA_ARGS__), ++(array).count))
// Lengthens the array, with zeros, to hold at least `index`.
#define ARRAY_COVER(array, index) \
    ((index) < (array).count ||   \
     tecs_array_cover(&(array).at, &(array).count, &(array).capacity, index, sizeof(__typeof__(*(array).at))))

// Frees the array, and leaves it empty.
#define ARRAY_FREE(array) (tecs_free((array).at), (array).at = NULL, (void)((array).count = (array).capacity = 0))

// Removes `value` from an array, if it is there, and keeps the order.
#define ARRAY_DROP(array, value)                        \
    do {                                                \
        uint32_t kept_ = 0;                             \
        for (uint32_t i_ = 0; i_ < (array).count; i_++) \
            if ((array).at[i_] != (value))              \
                (array).at[kept_++] = (array).at[i_];   \
        (array).count = kept_;                          \
    } while (0)

// `item` points to each element in turn. The array must not grow meanwhile.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define ARRAY_EACH(item, array) \
    for (__typeof__(*(array).at) *item = (array).at; (array).count && item < (array).at + (array).count; item++)
// NOLINTEND(bugprone-macro-parentheses)

bool tecs_array_grow(void *address_of_pointer, uint32_t *capacity, size_t wanted, size_t element_size);
bool tecs_array_cover(void *address_of_pointer, uint32_t *count, uint32_t *capacity, size_t index, size_t element_size);
