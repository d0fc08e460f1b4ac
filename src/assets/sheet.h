// Sprite sheets as assets: frames within an image, and the clips that play them.
#pragma once

#include "assets/registry.h"
#include "base/arena.h"

#include <tecs/gfx/sheet.h>

enum {
    MAX_FRAMES = 1 << 18,
    MAX_TAGS = 1 << 14,
};

typedef struct tecs_frame {
    int x, y, width, height;
    double start, end; // in seconds, if the whole sheet is played
} tecs_frame;

// A tag, ready to be played.
typedef struct tecs_clip {
    const char *name;
    int first, last;
    bool backwards;
    double turn, length; // seconds until the far end, and until it is back if it returns
} tecs_clip;

typedef struct tecs_sheet_content {
    tecs_image image;
    ARRAY(tecs_frame) frames;
    ARRAY(tecs_clip) clips; // the first is nameless, and holds every frame
    tecs_arena memory;
} tecs_sheet_content;

// How a sheet is cut from its image.
typedef struct tecs_sheet_grid_source {
    tecs_sheet_options options;
    tecs_arena tag_names;
    int width, height; // of the image, when it was last cut
} tecs_sheet_grid_source;

typedef struct tecs_sheet_record {
    tecs_asset asset;
    tecs_sheet_content content;
    tecs_image source; // the image of its file. If frames were trimmed, `content.image` is pieced together from it.
    tecs_sheet_grid_source *grid; // NULL unless it is cut from a grid
} tecs_sheet_record;

extern tecs_assets tecs_sheets;

// First the frames, then all tags at once. `sheet` names it in errors.
bool tecs_sheet_add_frame(tecs_sheet_content *content, const char *sheet, tecs_frame region, double seconds);
bool tecs_sheet_add_clips(tecs_sheet_content *content, const char *sheet, const tecs_sheet_tag *tags, size_t count);
void tecs_sheet_free(tecs_sheet_content *content);
void tecs_sheet_store(tecs_sheet_record *sheet, tecs_sheet_content *content);      // empties `content`
const tecs_clip *tecs_sheet_clip(const tecs_sheet_record *sheet, const char *tag); // NULL after tecs_fail

// In sheet_file.c.
bool tecs_sheet_read(tecs_world *world, void *record, const char *path);
bool tecs_sheet_depends_on(const tecs_sheet_record *sheet, const tecs_world *world, const char *path);

// Loads the sheet that makes that image, if any.
bool tecs_sheet_of_untrimmed(tecs_world *world, const char *image_name);

// In sheet_grid.c.
bool tecs_grid_cut(tecs_sheet_record *sheet);
int tecs_grid_recut(tecs_sheet_record *sheet); // cuts it again if its image has another size; as a reload
bool tecs_grids_recut(tecs_image image);       // all that are cut from this image
void tecs_grid_free(tecs_sheet_record *sheet);
bool tecs_grid_write_definition(void *record, tecs_buffer *out);
bool tecs_grid_read_definition(tecs_world *world, void *record, tecs_span *from);
