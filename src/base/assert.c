// What a failed ASSERT does.
#include "base/assert.h"

#include <stdlib.h>
#include <tecs/base.h>

void tecs_assertion_failed(const char *condition, const char *file, int line)
{
    tecs_log("%s:%d: the engine is at fault: %s does not hold", file, line, condition);
    abort();
}
