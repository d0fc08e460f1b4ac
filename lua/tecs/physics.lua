-- Rigid bodies, colliders and joints.
local check = require("tecs.check")
local listed = require("tecs.ffi.listed")
local C = require("tecs.ffi.native").C
local part = require("tecs.ffi.part")
local hostcalls = require("tecs.world.hostcalls")

local physics = part.module("physics")

---@param world tecs.World
---@param entity integer
---@return integer[] # the entities whose contact with it has begun and not ended
function physics.touching(world, entity)
    local label = "tecs.physics.touching"
    local entities =
        listed(C.tecs_physics_touching, hostcalls.settle(world, label), check.entity(entity, label .. ": the entity"))
    hostcalls.flushCallbacks(world, label)
    return entities
end

return physics
