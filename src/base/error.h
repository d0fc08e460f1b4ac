// Shorthands for the commonest failures. Each returns false.
#pragma once

#include <tecs/base.h>

bool tecs_fail_errno(const char *path); // "path: " and the text of errno, with the code that suits it
