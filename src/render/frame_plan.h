// A frame is planned as a list of steps before any is taken. C never calls into a host, so a frame in which the host
// draws has to stop for that, and go on afterwards.
#pragma once

#include "render/view_passes.h"

// Most are the functions of view_passes.h.
typedef enum tecs_step_kind {
    STEP_CLEAR_WINDOW,
    STEP_BEGIN_VIEW,
    STEP_DRAW_DIRECTLY,
    STEP_BEGIN_SURFACES,
    STEP_DRAW_SURFACES,
    STEP_RESOLVE,
    STEP_BEGIN_LAYER,
    STEP_END_LAYER,
    STEP_EFFECT,
    STEP_EXPORT,
    STEP_IMPORT,
    STEP_PRESENT_VIEW,
    STEP_HOST,
} tecs_step_kind;

typedef struct tecs_frame_step {
    tecs_step_kind kind;
    tecs_view_passes *passes;
    uint32_t first, end; // of the batches to draw
    int number;          // of the effect's layer, or of the textures that the host has lent
    tecs_host_step host;
} tecs_frame_step;

typedef ARRAY(tecs_frame_step) tecs_frame_plan;

// Both return false after tecs_fail. The first comes before the view is sorted, and the second after that.
bool tecs_find_breaks(const tecs_gfx *gfx, tecs_view_passes *passes);
bool tecs_plan_view(tecs_frame_plan *plan, tecs_view_passes *passes);
