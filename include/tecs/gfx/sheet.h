// Sprite sheets, and animations that play them. Like images, sheets belong to the process and are known by name.
#pragma once

#include <tecs/gfx/drawable.h>

TECS_BEGIN_C

TECS_HANDLE(tecs_sheet);

enum {
    TECS_MAX_GRID_TAGS = 64
};

typedef enum tecs_direction {
    TECS_FORWARD,
    TECS_REVERSE,
    TECS_PINGPONG, // there and back; the frames at the ends are not doubled
    TECS_PINGPONG_REVERSE,
} tecs_direction;

// A run of `count` frames. A sheet's frames count from 0, row by row.
typedef struct tecs_sheet_tag {
    const char *name;
    int first, count;
    tecs_direction direction;
} tecs_sheet_tag;

// Reads an .aseprite file, or the JSON that Aseprite or TexturePacker exports and its image; once for each path.
tecs_sheet tecs_sheet_load(tecs_world *world, const char *path);

typedef struct tecs_sheet_options {
    const char *name; // default: the image's. A name in use keeps its handle, and gets the new frames
    tecs_image image;
    int frame_width, frame_height, margin, spacing;
    bool by_columns;                         // frames count down each column, and not along each row
    double frame_seconds;                    // default 0.1
    tecs_sheet_tag tags[TECS_MAX_GRID_TAGS]; // up to the first without a name
} tecs_sheet_options;

// tecs_sheet_grid(world, .image = hero, .frame_width = 16, .frame_height = 24, .tags = {{"walk", .count = 4}})
#define tecs_sheet_grid(world, ...) tecs_sheet_grid_raw(world, TECS_OPTIONS_(tecs_sheet_options, __VA_ARGS__))
tecs_sheet tecs_sheet_grid_raw(tecs_world *world, const tecs_sheet_options *options);

// Frees the frames, and the image unless something else uses it. The handle works again once the sheet is loaded again.
void tecs_sheet_unload(tecs_sheet sheet);

int tecs_sheet_length(tecs_sheet sheet);                 // in frames
Sprite tecs_sheet_sprite(tecs_sheet sheet, int frame);   // without an image if there is no such frame
int tecs_sheet_find(tecs_sheet sheet, const char *name); // the frame of that name in the JSON, or -1

// A part of a frame that was marked and named in Aseprite. Where it has no pivot of its own, that is its centre.
typedef struct tecs_slice {
    tecs_rect bounds;     // in pixels from the frame's top left
    Sprite sprite;        // shows that part alone
    NineSlice nine_slice; // the borders around its centre, for that sprite; all 0 if it has none
    Pivot pivot;          // for that sprite
    Pivot frame_pivot;    // the same point, for a sprite that shows the whole frame
} tecs_slice;

// False if there is no such slice in that frame, which is not reported: a hit box may be in only some frames.
bool tecs_sheet_slice(tecs_sheet sheet, const char *name, int frame, tecs_slice *slice);

// At the end of PostUpdate, moves `time` on and shows the frame in the entity's Sprite, whose flips stay. Without a
// tag it plays the whole sheet. Without `loop` it stays on the last frame, and `playing` turns false. A tag
// with a repeat count from Aseprite plays that often and then ends, whatever `loop` says.
TECS_COMPONENT(Animation, (tecs_sheet, sheet), (tecs_string, tag), (float, speed, 1), (bool, loop, true),
               (bool, playing, true), (double, time), // seconds into the tag
               (int32_t, frame),                      // of the sheet, that it showed last
               TECS_REQUIRES(Sprite));

// Keeps the entity's Pivot on the pivot of this slice, in each frame of its Animation and however it is flipped.
TECS_COMPONENT(AnimationPivot, (tecs_string, slice), TECS_REQUIRES(Animation, Pivot));

// Plays a tag of the entity's sheet from its start, unless it is playing already: so it may be called every frame.
bool tecs_play(tecs_world *world, tecs_entity entity, const char *tag);

// At the entity, then at address 0, once in a frame.
TECS_EVENT(AnimationLooped, (tecs_entity, entity), (tecs_string, tag));
TECS_EVENT(AnimationCompleted, (tecs_entity, entity), (tecs_string, tag));

TECS_END_C
