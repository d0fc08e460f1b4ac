// Copies of sprites with clear room around them, for drawing turned ones in boxes; see passes/boxes.h. A sprite gets
// its place when it is first asked for, and is copied there from its page before it is drawn.
#pragma once

#include "base/array.h"
#include "base/index.h"
#include "gpu/device.h"

enum {
    PADDED_SHEET_SIDE = 2000, // no power of two, or the rows of a sprite would crowd each other out of the cache
    LARGEST_PADDED = 128,     // texels on a sprite's side
};

typedef struct tecs_padded_sprite {
    tecs_rect source;
    uint16_t page;
    uint16_t x, y; // of the copy's first texel
} tecs_padded_sprite;

typedef struct tecs_padded_sprites {
    tecs_gpu_texture sheet;
    ARRAY(tecs_padded_sprite) all;
    tecs_index by_source;
    uint32_t copied;       // so many of them are in the sheet
    int left, top, bottom; // the free part of the sheet's last row
    ARRAY(uint32_t) clear; // texels of zero
} tecs_padded_sprites;

struct tecs_atlas;

// The clear texels on each side of a sprite. They suffice for any turn, if it is not stretched.
static inline int tecs_padding_of(int width, int height)
{
    return (width > height ? width : height) / 2 + 2;
}

// `source` and `size` are those of a tecs_instance_style. Sets `place` to where the copy goes, packed as `source` is,
// or to 0 if the sheet is full.
bool tecs_padded_sprites_place(tecs_padded_sprites *padded, uint16_t page, uint32_t source, uint32_t size,
                               uint32_t *place);

// Copies those that are not in the sheet yet. It may be called within a pass.
bool tecs_padded_sprites_copy(tecs_padded_sprites *padded, const struct tecs_atlas *atlas);

void tecs_padded_sprites_clear(tecs_padded_sprites *padded); // also when texels that may have been copied change
void tecs_padded_sprites_free(tecs_padded_sprites *padded);
