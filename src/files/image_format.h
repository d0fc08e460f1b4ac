// Tells the formats of images apart, and names those that the engine does not read.
#pragma once

#include <tecs/base.h>

// Fails if `start`, the first bytes of a file or all of them, belongs to such a format. The error begins with `name`,
// and says what to save the image as.
bool tecs_check_image_format(const char *name, const uint8_t *start, size_t size);

// Whether these are the first bytes of one of Aseprite's own files; if so, gives the size of one of its frames.
bool tecs_aseprite_canvas_size(const uint8_t *start, size_t size, int *width, int *height);
