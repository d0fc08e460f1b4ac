-- Which world a call uses when it takes none as an argument, as when an image is loaded.
local ffi = require("ffi")
local class = require("tecs.world.class")
local marshal = require("tecs.ffi.marshal")
local C = require("tecs.ffi.native").C
local hostcalls = require("tecs.world.hostcalls")

---@class Current
---@field game? tecs.World that tecs2d.run has made
local current = {}

---@return string # the folder or archive that asset paths count from
function current.root()
    return love and love.filesystem and love.filesystem.getSource() or "."
end

---@param options? tecs.WorldOptions
---@return tecs.World
function current.newWorld(options)
    local c = marshal.fill(ffi.new("tecs_world_options"), "tecs_world_options", options or {}, "tecs.newWorld")
    local world = class.wrap(C.tecs_world_create_raw(c), true)
    C.tecs_set_root(world._handle, current.root())
    C.tecs_lua_name_handles(world._handle)
    hostcalls.flushCallbacks(world, "tecs.newWorld")
    return world
end

local spare

---@return tecs.World # to read an asset through
function current.world()
    if current.game then
        return current.game
    end
    spare = spare or current.newWorld()
    return spare
end

return current
