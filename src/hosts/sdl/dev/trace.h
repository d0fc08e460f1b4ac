// The message for a fault in the game.
#pragma once

#include "os/dev.h"

// Describes a fault as "file:line: cause" and a backtrace. The line is that of the innermost frame in the game's code.
void tecs_describe_fault(const tecs_fault *fault, char *text, size_t capacity);
