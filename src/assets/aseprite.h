// The JSON that Aseprite exports with a sheet.
#pragma once

#include "assets/sheet.h"

// Its `width` by `height` pixels at (x, y) of the image belong at (left, top) of the whole frame. A number that is not
// a whole one of 0 or more is -1, and so is any of the first four that the file lacks.
typedef struct tecs_aseprite_frame {
    int x, y, width, height;
    int left, top, whole_width, whole_height;
    int milliseconds;
} tecs_aseprite_frame;

typedef struct tecs_aseprite {
    const char *image; // its path, as written
    ARRAY(tecs_aseprite_frame) cels;
    ARRAY(tecs_sheet_tag) tags;
    tecs_arena texts;
} tecs_aseprite;

bool tecs_aseprite_parse(tecs_aseprite *sheet, const char *path, const tecs_buffer *file); // into a {0}
void tecs_aseprite_free(tecs_aseprite *sheet);
