// Sprite sheets as assets: frames within an image, and the clips that play them.
#pragma once

#include "assets/registry.h"
#include "base/arena.h"

#include <tecs/gfx/sheet.h>

enum {
    MAX_FRAMES = 1 << 18,
    MAX_TAGS = 1 << 14,
    MAX_SLICES = 1 << 14,
    MAX_SLICE_KEYS = 1 << 18,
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
    double duration;     // of all its repeats; 0 if it has no count of them
} tecs_clip;

// What the file calls a frame.
typedef struct tecs_frame_label {
    const char *name;
    int source; // its number in the sprite that it was exported from
} tecs_frame_label;

// A slice, from one frame of the sprite on. The centre and the pivot count from the top left of the bounds.
typedef struct tecs_slice_key {
    int frame;
    tecs_rect bounds, center;
    bool has_pivot;
    int pivot_x, pivot_y;
} tecs_slice_key;

typedef struct tecs_slice_keys {
    const char *name;
    uint32_t first, end;
} tecs_slice_keys;

typedef struct tecs_slices {
    ARRAY(tecs_slice_keys) named;
    ARRAY(tecs_slice_key) keys;
} tecs_slices;

typedef struct tecs_sheet_content {
    tecs_image image;
    ARRAY(tecs_frame) frames;
    ARRAY(tecs_clip) clips;         // the first is nameless, and holds every frame
    ARRAY(tecs_frame_label) labels; // of each frame; a grid has none
    tecs_slices slices;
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
    tecs_image source; // the image of its file. `content.image` is pieced together from it if frames are packed.
    tecs_sheet_grid_source *grid; // NULL unless it is cut from a grid
} tecs_sheet_record;

extern tecs_assets tecs_sheets;

// First the frames, then a grid's tags at once, then any others. `sheet` names it in errors.
bool tecs_sheet_add_frame(tecs_sheet_content *content, const char *sheet, tecs_frame region, double seconds);
bool tecs_sheet_add_clips(tecs_sheet_content *content, const char *sheet, const tecs_sheet_tag *tags, size_t count);
bool tecs_sheet_add_clip(tecs_sheet_content *content, const char *sheet, const tecs_sheet_tag *tag, int repeats);
void tecs_sheet_free(tecs_sheet_content *content);
void tecs_sheet_store(tecs_sheet_record *sheet, tecs_sheet_content *content);      // empties `content`
const tecs_clip *tecs_sheet_clip(const tecs_sheet_record *sheet, const char *tag); // NULL after tecs_fail

// In sheet_file.c.
bool tecs_sheet_read(tecs_world *world, void *record, const char *path);
bool tecs_sheet_depends_on(const tecs_sheet_record *sheet, const tecs_world *world, const char *path);

// Loads the sheet that makes that image, if any.
bool tecs_sheet_of_untrimmed(tecs_world *world, const char *image_name);

// In sheet_slices.c. The first two give NULL if there is none.
const tecs_slice_keys *tecs_sheet_slice_keys(const tecs_sheet_content *content, const char *name);
const tecs_slice_key *tecs_slice_key_at(const tecs_sheet_content *content, const tecs_slice_keys *slice, int frame);
Pivot tecs_slice_pivot_in(const tecs_slice_key *key, tecs_rect area); // for a sprite that shows that area of the frame

// In sheet_grid.c.
bool tecs_grid_cut(tecs_sheet_record *sheet);
int tecs_grid_recut(tecs_sheet_record *sheet); // cuts it again if its image has another size; as a reload
bool tecs_grids_recut(tecs_image image);       // all that are cut from this image
void tecs_grid_free(tecs_sheet_record *sheet);
bool tecs_grid_write_definition(void *record, tecs_buffer *out);
bool tecs_grid_read_definition(tecs_world *world, void *record, tecs_span *from);
