#include "base/assert.h"

#include <stdio.h>
#include <stdlib.h>

void tecs_assertion_failed(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: the engine is at fault: %s does not hold\n", file, line, condition);
    abort();
}
