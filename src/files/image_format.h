// Names the formats of images that the engine does not read.
#pragma once

#include <tecs/base.h>

// Fails if `start`, the first bytes of a file or all of them, belongs to such a format. The error begins with `name`,
// and says what to save the image as.
bool tecs_check_image_format(const char *name, const uint8_t *start, size_t size);
