-- Collision with a level's boundaries, and overlap between entities, in world coordinates.
local bind = require("tecs.ffi.bind")
local check = require("tecs.check")
local engine = require("tecs.types.engine")
local kinds = require("tecs.kinds")
local listed = require("tecs.ffi.listed")
local C = require("tecs.ffi.native").C
local part = require("tecs.ffi.part")
local hostcalls = require("tecs.world.hostcalls")

local collision = part.functions("collision")
collision.Body2D = engine.type("Body2D")

-- From overlap.h.
collision.Hitbox2D = engine.type("Hitbox2D")
collision.OverlapEnter = engine.type("OverlapEnter")
collision.OverlapLeave = engine.type("OverlapLeave")
collision.hitboxesOverlap = bind("tecs_hitboxes_overlap", "tecs.collision.hitboxesOverlap")
collision.install = bind("tecs_overlap_install", "tecs.collision.install")

---@param world tecs.World
---@param trigger integer
---@return integer[] # the entities that have entered it and not left, by rising id
function collision.sensed(world, trigger)
    local label = "tecs.collision.sensed"
    local entities =
        listed(C.tecs_sensed, hostcalls.settle(world, label), check.entity(trigger, label .. ": the trigger"))
    hostcalls.flushCallbacks(world, label)
    return entities
end

---@param world tecs.World
---@param x number
---@param y number
---@param hitbox any a Hitbox2D
---@return integer[] # the entities that it would sense at that place now, by rising id
function collision.sense(world, x, y, hitbox)
    local label = "tecs.collision.sense"
    local handle, shape = hostcalls.settle(world, label), kinds.struct(hitbox, "Hitbox2D", label .. ": the hitbox")
    check.type(x, "number", label .. ": x")
    check.type(y, "number", label .. ": y")
    local entities = listed(C.tecs_sense, handle, x, y, shape)
    hostcalls.flushCallbacks(world, label)
    return entities
end

return collision
