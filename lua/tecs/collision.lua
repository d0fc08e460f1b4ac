-- Collision with a level's boundaries, in world coordinates.
local bind = require("tecs.ffi.bind")
local engine = require("tecs.types.engine")

return {
    Body2D = engine.type("Body2D"),
    raycast = bind("tecs_raycast", "tecs.collision.raycast"),
    overlaps = bind("tecs_overlaps", "tecs.collision.overlaps"),
    moveAndSlide = bind("tecs_move_and_slide", "tecs.collision.moveAndSlide"),
    outlines = bind("tecs_collision_outlines", "tecs.collision.outlines"),
}
