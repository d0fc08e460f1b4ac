// When the engine's own systems run. Within a phase, systems run by rising `order`, and those with the same order as
// they were added. A game's systems have order 0 unless they ask for another, such as TECS_ORDER_OVERLAPS + 1.
#pragma once

#include <limits.h>

enum {
    // PostStartup
    TECS_ORDER_RESTORE = INT_MIN, // the world from before a restart comes back

    // First
    TECS_ORDER_UI_INPUT = -1000, // the interface repeats held keys, and begins its frame

    // FixedFirst
    TECS_ORDER_BEGIN_STEP = INT_MIN, // interpolation notes where entities were
    TECS_ORDER_NEW_SOLIDS = -1000,   // solids that are new, or have moved between steps, are noted

    // FixedUpdate and Update
    TECS_ORDER_TWEENS = -100, // tweens write their fields, and then those that have ended say so

    // FixedUpdate
    TECS_ORDER_AGENTS = 500, // agents walk, after the game has told them where to
    TECS_ORDER_TTL = 1000,   // entities whose time is up are despawned

    // FixedPostUpdate
    TECS_ORDER_PHYSICS = 800,   // rigid bodies move, and contact events are sent
    TECS_ORDER_SOLIDS = 900,    // solids that have moved carry and push bodies
    TECS_ORDER_OVERLAPS = 1000, // overlap events are sent

    // FixedLast
    TECS_ORDER_END_STEP = INT_MAX, // input forgets the step's presses, and interpolation notes where entities are

    // Update
    TECS_ORDER_LOVE_PHYSICS = -1, // love.physics steps, before the game reads its bodies

    // PostUpdate
    TECS_ORDER_RELATIVE_TRANSFORMS = 1000, // children follow their parents
    TECS_ORDER_SHEET_ANIMATION = 1000,     // sprites get their next frames
    TECS_ORDER_PARTICLES = 1100,           // particles move, and are born where their emitters have ended up

    // RenderFirst
    TECS_ORDER_CAMERA = INT_MIN, // the camera moves, so all drawing sees the same view

    // Render
    TECS_ORDER_BEGIN_SCENE = -2000, // the Draw phase runs right after this system, once for each camera
    TECS_ORDER_SKIP_FRAME = -1001,  // `tecs run --fast` decides whether this frame is drawn
    TECS_ORDER_DRAW_SCENE = -1000,  // entities are drawn and lit; what the game draws later lies on top

    // PostRender, under `tecs dev`
    TECS_ORDER_DEV_OVERLAY = 1 << 30, // the figures and outlines of F3
    TECS_ORDER_DEV_BAR = INT_MAX,     // the red bar, over everything

    // RenderLast
    TECS_ORDER_UI_LAYOUT = -1100,   // the interface that the game has declared is laid out
    TECS_ORDER_DRAW_ON_TOP = -1000, // what was drawn since the scene reaches the picture
    TECS_ORDER_PRESENT = INT_MAX,   // the screenshot is taken, and the window shows the frame

    // In LÖVE, the host's systems bracket the game's in PostStartup (restore, restart the timer), RenderFirst (clear),
    // Draw (bind and unbind the canvas) and RenderLast (present).
    TECS_ORDER_LOVE_FIRST = -10000,
    TECS_ORDER_LOVE_LAST = 10000,
};
