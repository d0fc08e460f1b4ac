// Fonts as assets. A font is one face, or a stack of other fonts.
#pragma once

#include "assets/registry.h"

#include <tecs/gfx/text.h>

enum {
    MAX_FONT_MB = 100 // of a file
};

extern tecs_assets tecs_fonts;

typedef struct tecs_face tecs_face;

// The faces that a font's characters are looked for in. The last is the built-in one.
typedef struct tecs_face_list {
    tecs_face *at[TECS_MAX_STACKED_FONTS + 1];
    uint32_t count;
} tecs_face_list;

bool tecs_font_faces(tecs_font font, tecs_face_list *faces);
