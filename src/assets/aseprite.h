// What a sheet's file says: the JSON that Aseprite and TexturePacker export, or one of Aseprite's own documents.
#pragma once

#include "assets/sheet.h"

// Its `width` by `height` pixels at (x, y) of the image belong at (left, top) of the whole frame. A number that is not
// a whole one is negative, and so is any of the first four that the file lacks.
typedef struct tecs_aseprite_frame {
    int x, y, width, height;
    int left, top, whole_width, whole_height;
    int unpadded_width, unpadded_height; // 0 if the file does not say
    int milliseconds;
    bool rotated; // it lies in the image a quarter turn clockwise
    tecs_frame_label label;
} tecs_aseprite_frame;

typedef struct tecs_aseprite_tag {
    tecs_sheet_tag range;
    int repeats; // 0 if it has no count
} tecs_aseprite_tag;

typedef struct tecs_aseprite {
    const char *image; // its path, as written
    ARRAY(tecs_aseprite_frame) cels;
    ARRAY(tecs_aseprite_tag) tags;
    tecs_slices slices;
    tecs_arena texts;
} tecs_aseprite;

bool tecs_aseprite_parse(tecs_aseprite *sheet, const char *path, const tecs_buffer *file); // JSON, into a {0}
void tecs_aseprite_free(tecs_aseprite *sheet);

// For the readers. The last three fail at the limits of a sheet. A slice takes the keys that were added before it.
const char *tecs_aseprite_text(tecs_aseprite *sheet, const void *text, size_t length);
bool tecs_aseprite_add_tag(tecs_aseprite *sheet, tecs_aseprite_tag tag);
bool tecs_aseprite_add_slice(tecs_aseprite *sheet, const char *name);
bool tecs_aseprite_add_slice_key(tecs_aseprite *sheet, tecs_slice_key key);

// In aseprite_tags.c. Makes the tags of an export count its own frames, and drops those that it has no frames of.
bool tecs_aseprite_match_tags(tecs_aseprite *sheet, const char *path);
bool tecs_has_aseprite_extension(const char *path);
