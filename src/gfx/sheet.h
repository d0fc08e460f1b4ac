#pragma once

#include "base/arena.h"
#include "gfx/asset.h"

#include <tecs/gfx/sheet.h>

enum {
    MOST_FRAMES = 1 << 18,
    MOST_TAGS = 1 << 14,
};

typedef struct tecs_frame {
    int x, y, width, height;
    double start, end; // in seconds, if the whole sheet is played
} tecs_frame;

// A tag, ready to be played.
typedef struct tecs_reel {
    const char *name;
    int first, last;
    bool backwards;
    double turn, length; // seconds until the far end, and until it is back if it returns
} tecs_reel;

typedef struct tecs_sheet_content {
    tecs_image image;
    ARRAY(tecs_frame) frames;
    ARRAY(tecs_reel) reels; // the first is nameless, and holds every frame
    tecs_arena memory;
} tecs_sheet_content;

typedef struct tecs_sheet_record {
    tecs_asset asset;
    tecs_sheet_content content;
    tecs_image trimmed; // if the frames were trimmed, the image that `content.image` was pieced together from
} tecs_sheet_record;

extern tecs_assets tecs_sheets;

// First the frames, then all tags at once. `sheet` names it in errors.
bool tecs_sheet_add_frame(tecs_sheet_content *content, const char *sheet, tecs_frame region, double seconds);
bool tecs_sheet_add_reels(tecs_sheet_content *content, const char *sheet, const tecs_sheet_tag *tags, size_t count);
void tecs_sheet_free(tecs_sheet_content *content);
void tecs_sheet_store(tecs_sheet_record *sheet, tecs_sheet_content *content);      // empties `content`
const tecs_reel *tecs_sheet_reel(const tecs_sheet_record *sheet, const char *tag); // NULL after tecs_fail

uint32_t tecs_sheet_read(tecs_world *world, const char *path); // as tecs_sheet_load, without a report
int tecs_sheets_reload(tecs_world *world, const char *path);   // after the images
const char *tecs_sheet_name(uint32_t id, void *world);
uint32_t tecs_sheet_named(const char *name, void *world);
bool tecs_sheets_install(tecs_world *world);
