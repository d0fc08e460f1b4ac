-- Rigid bodies, colliders and joints.
---@diagnostic disable: undefined-doc-name -- tecs.Hit is declared by the build, from the header
local ffi = require("ffi")
local check = require("tecs.check")
local engine = require("tecs.types.engine")
local listed = require("tecs.ffi.listed")
local C = require("tecs.ffi.native").C
local part = require("tecs.ffi.part")
local readPoints = require("tecs.ffi.points")
local hostcalls = require("tecs.world.hostcalls")

engine.refinements.Collider2D = {
    layout = function(members)
        members.points.fill = function(collider, list)
            local points, count = readPoints(list, "Collider2D.points")
            if count > C.TECS_MAX_COLLIDER_POINTS then
                check.raise("Collider2D.points may have %d points, and has %d", C.TECS_MAX_COLLIDER_POINTS, count)
            end
            ffi.copy(collider.points, points, ffi.sizeof(points) --[[@as integer]])
            collider.pointCount = collider.pointCount > 0 and collider.pointCount or count
        end
    end,
}

local physics = part.module("physics")
local pick, raycast = physics.pick, physics.raycast

---@param world tecs.World
---@param x number
---@param y number
---@param mask? integer all layers by default
---@return integer? # the collider at that point
function physics.pick(world, x, y, mask)
    return (pick(world, x, y, mask or 0))
end

---@param world tecs.World
---@param x number
---@param y number
---@param toX number
---@param toY number
---@param mask? integer all layers by default
---@return tecs.Hit? # on the first collider between the two points
function physics.raycast(world, x, y, toX, toY, mask)
    return (raycast(world, x, y, toX, toY, mask or 0))
end

---@param world tecs.World
---@param x number
---@param y number
---@param radius number
---@param mask? integer all layers by default
---@return integer[] # the colliders that reach into the circle, nearest first
function physics.within(world, x, y, radius, mask)
    local label = "tecs.physics.within"
    local handle = hostcalls.settle(world, label)
    check.type(x, "number", label .. ": x")
    check.type(y, "number", label .. ": y")
    check.type(radius, "number", label .. ": the radius")
    mask = check.integer(mask or 0, 0, 2 ^ 32 - 1, label .. ": the mask")
    local entities = listed(C.tecs_physics_within, handle, x, y, radius, mask)
    hostcalls.flushCallbacks(world, label)
    return entities
end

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
