#pragma once

#include "base/arena.h"
#include "gfx/asset.h"

#include <tecs/gfx/sheet.h>

typedef struct tecs_frame {
    int x, y, width, height;
    double seconds;
} tecs_frame;

// A tag, unrolled into the frames that it shows one after another.
typedef struct tecs_reel {
    const char *name;
    struct tecs_reel_step {
        int frame;
        double end; // seconds from the reel's start
    } * steps;
    int count;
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

// Call it once the frames are there, first with NULL for the whole sheet. `sheet` names it in errors.
bool tecs_sheet_add_reel(tecs_sheet_content *content, const char *sheet, const tecs_sheet_tag *tag);
void tecs_sheet_free(tecs_sheet_content *content);
uint32_t tecs_sheet_store(const char *name, tecs_sheet_content *content);          // empties `content` if it succeeds
const tecs_reel *tecs_sheet_reel(const tecs_sheet_record *sheet, const char *tag); // NULL after tecs_fail

uint32_t tecs_sheet_read(tecs_world *world, const char *path); // as tecs_sheet_load, without a report
int tecs_sheets_reload(tecs_world *world, const char *path);   // after the images
const char *tecs_sheet_name(uint32_t id, void *world);
uint32_t tecs_sheet_named(const char *name, void *world);
bool tecs_sheets_install(tecs_world *world);
