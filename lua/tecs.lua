-- The entity component system, and all else of Tecs that needs no window. See docs/lua.md.
require("tecs.jit_guard")

local current = require("tecs.world.current")
local keys = require("tecs.keys")

for part in ("entities batches bundles systems events relations states snapshots upkeep"):gmatch("%a+") do
    require("tecs.world." .. part)
end

local tecs = {
    builtins = require("tecs.builtins"),
    collision = require("tecs.collision"),
    ecs = require("tecs.builtins"),
    gfx = require("tecs.gfx"),
    math = require("tecs.math"),
    particles = require("tecs.particles"),
    phases = require("tecs.world.phases").builtin,
    physics = require("tecs.physics"),
    runif = require("tecs.world.runif").public,
    tiled = require("tecs.tiled"),
    tween = require("tecs.tween"),
    ui = require("tecs.ui"),
}

-- A part that has no module written by hand gets one made from its header. That of input is tecs2d.input.
for _, name in ipairs(require("tecs.ffi.native").parts) do
    if not tecs[name] and name ~= "input" then
        tecs[name] = require("tecs.ffi.part").module(name)
    end
end

for name, factory in pairs(require("tecs.types.factories")) do
    tecs[name] = factory
end

if package.loaded.tecsdev then
    require("tecs.checked")
end

---@class tecs.WorldOptions
---@field timestep? number seconds in a fixed step; 1/60 by default
---@field maxFixedSteps? integer in one update, after which the time still owed is dropped; 10 by default

---@param options? tecs.WorldOptions
---@return tecs.World
function tecs.newWorld(options)
    return (current.newWorld(options))
end

---A key for `world.resources`. One name always gives the same key.
---@param name? string
---@param options? tecs.KeyOptions
---@return tecs.Key
function tecs.newKey(name, options)
    return (keys.new(name, options))
end

return tecs
