-- Collision with a level's boundaries, and overlap between entities, in world coordinates.
local ffi = require("ffi")
local bind = require("tecs.ffi.bind")
local check = require("tecs.check")
local engine = require("tecs.types.engine")
local kinds = require("tecs.kinds")
local listed = require("tecs.ffi.listed")
local marshal = require("tecs.ffi.marshal")
local C = require("tecs.ffi.native").C
local part = require("tecs.ffi.part")
local hostcalls = require("tecs.world.hostcalls")

local collision = part.functions("collision")
collision.Body2D = engine.type("Body2D")
collision.Solid2D = engine.type("Solid2D")
collision.BodyCrushed = engine.type("BodyCrushed")

-- From overlap.h.
collision.Hitbox2D = engine.type("Hitbox2D")
collision.SweptHitbox2D = engine.type("SweptHitbox2D")
collision.OverlapEnter = engine.type("OverlapEnter")
collision.OverlapLeave = engine.type("OverlapLeave")
collision.hitboxesOverlap = bind("tecs_hitboxes_overlap", "tecs.collision.hitboxesOverlap")
collision.senseRay = bind("tecs_sense_ray", "tecs.collision.senseRay")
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

---@param world tecs.World
---@param x number
---@param y number
---@param toX number
---@param toY number
---@param hitbox any a Hitbox2D
---@return integer[] # the entities that it would sense on its way, in the order in which it reaches them
function collision.senseAlong(world, x, y, toX, toY, hitbox)
    local label = "tecs.collision.senseAlong"
    local handle, shape = hostcalls.settle(world, label), kinds.struct(hitbox, "Hitbox2D", label .. ": the hitbox")
    check.type(x, "number", label .. ": x")
    check.type(y, "number", label .. ": y")
    check.type(toX, "number", label .. ": toX")
    check.type(toY, "number", label .. ": toY")
    local entities = listed(C.tecs_sense_along, handle, x, y, toX, toY, shape)
    hostcalls.flushCallbacks(world, label)
    return entities
end

local nearest, nearestCapacity = ffi.new("tecs_entity[?]", 16), 16

---@param world tecs.World
---@param x number
---@param y number
---@param range number may be math.huge
---@param groups integer
---@param count? integer 1 by default
---@return integer[] # up to `count` entities of those groups, nearest first
function collision.senseNearest(world, x, y, range, groups, count)
    local label = "tecs.collision.senseNearest"
    local handle = hostcalls.settle(world, label)
    check.type(x, "number", label .. ": x")
    check.type(y, "number", label .. ": y")
    check.type(range, "number", label .. ": the range")
    check.integer(groups, 0, 2 ^ 32 - 1, label .. ": the groups")
    count = check.integer(count or 1, 0, 2 ^ 20, label .. ": the count")
    if count > nearestCapacity then
        nearest, nearestCapacity = ffi.new("tecs_entity[?]", count), count
    end
    local entities = {}
    for index = 1, marshal.integer(C.tecs_sense_nearest(handle, x, y, range, groups, nearest, count)) do
        entities[index] = marshal.integer(nearest[index - 1])
    end
    hostcalls.flushCallbacks(world, label)
    return entities
end

return collision
