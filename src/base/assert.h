// Assertions of the engine's own invariants, never of what a game or a file gives it. They are checked where the build
// defines TECS_ASSERTIONS, as a sanitized or a debug one does. Elsewhere the condition is compiled but not evaluated.
#pragma once

#ifdef TECS_ASSERTIONS
#define ASSERTIONS_ON 1
#else
#define ASSERTIONS_ON 0
#endif

#define ASSERT(condition) \
    (ASSERTIONS_ON && !(condition) ? tecs_assertion_failed(#condition, __FILE__, __LINE__) : (void)0)

_Noreturn void tecs_assertion_failed(const char *condition, const char *file, int line);
