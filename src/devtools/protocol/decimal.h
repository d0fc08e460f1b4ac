// Numbers as decimal text, with a point whatever locale the game has set.
#pragma once

#include <stdbool.h>

typedef struct tecs_decimal {
    char text[40];
} tecs_decimal;

double tecs_decimal_read(const char *text);

// The shortest of the usual precisions that reads back as the same finite number, or as the same float.
tecs_decimal tecs_decimal_of(double number, bool is_float);
