-- The engine's own objects, where a saved table refers to one. Each is saved as what it takes to find it again.
local keys = require("tecs.keys")
local kinds = require("tecs.kinds")
local maps = require("tecs.tiled.maps")

local objects = { TYPE = "tecs.type" }

---@param value any
---@return boolean
local function isGenerator(value)
    local known, fits = pcall(function()
        return value:typeOf("RandomGenerator") and value:getState()
    end)
    return known and fits and true
end

---@param world tecs.World
---@param value any
---@return string? label nil if it is none of those
---@return table? saved
function objects.describe(world, value)
    if kinds.byType[value] then
        return objects.TYPE, { kinds.savedName(kinds.byType[value]) }
    elseif keys.names[value] then
        return "tecs.key", { keys.names[value] }
    elseif rawequal(value, world) then
        return "tecs.world", {}
    elseif maps.is(value) then
        return "tecs.map", { value._path }
    elseif type(value) == "userdata" and isGenerator(value) then
        return "love.RandomGenerator", { value:getState(), value:getSeed() }
    end
end

---By label. Each raises an error if the object cannot be had.
---@type table<string, fun(world: tecs.World, saved: table): any>
objects.finders = {
    ["tecs.key"] = function(_, saved)
        return keys.named(tostring(saved[1]))
    end,
    ["tecs.world"] = function(world)
        return world
    end,
    ["tecs.map"] = function(world, saved)
        return (maps.load(saved[1], "loading it", world))
    end,
    ["love.RandomGenerator"] = function(_, saved)
        local generator = love.math.newRandomGenerator(saved[2], saved[3])
        generator:setState(saved[1])
        return generator
    end,
}

return objects
