-- Map objects. In C a map belongs to one world. A Lua map names none, so it is loaded into each world that shows it.
local ffi = require("ffi")
local check = require("tecs.check")
local current = require("tecs.world.current")
local data = require("tecs.tiled.data")
local C = require("tecs.ffi.native").C
local hostcalls = require("tecs.world.hostcalls")
local store = require("tecs.world.store")

local maps = {}

---A loaded map. Its fields are for reading; tecs.tiled.setTile edits it.
---@class tecs.Map
---@field source string
---@field class string
---@field orientation string "orthogonal", "isometric", "staggered", "hexagonal" or "oblique"
---@field width integer in cells
---@field height integer
---@field tileWidth integer
---@field tileHeight integer
---@field infinite boolean
---@field background? number[]
---@field properties table<string, any>
---@field tilesets tecs.Tileset[]
---@field layers tecs.MapLayer[] bottom first, without the groups
---@field parts table[] the maps of a .world file
---@field problems string[] faults that did not keep it from loading
---@field revision integer rises with every edit, reload and restore
---@field [string] any

local meta = { _shown = "a map" }

---@param value any
---@return boolean
function maps.is(value)
    return getmetatable(value) == meta
end

---@param map any
---@param label string
---@return any # its tecs_tiled_map
function maps.data(map, label)
    if getmetatable(map) ~= meta then
        check.refuse(map, label .. ": the map", "what tecs.tiled.load returned")
    end
    local world = map._world
    local c = store.bridges[world] and C.tecs_tiled_data(world._handle, map._ids[world])
    return c and c ~= nil and c or check.raise("%s: %s has been unloaded", label, map._path)
end

function meta.__index(map, key)
    local c = maps.data(map, "reading a map")
    if key == "revision" then
        return c.revision
    elseif map._revision ~= c.revision then
        map._fields, map._revision = data.read(c, "tecs_tiled_map", c), c.revision
    end
    return map._fields[key]
end

---@param world tecs.World
---@param id integer
---@return tecs.Map? # also for one that C has loaded by itself, as for a snapshot
function maps.of(world, id)
    local c = not world._maps[id] and C.tecs_tiled_data(hostcalls.handle(world, "reading a map"), id)
    if c and c ~= nil then
        local map = { _path = ffi.string(c.path), _world = world, _revision = -1, _private = false }
        map._ids, map._guests = { [world] = id }, {}
        world._maps[id] = setmetatable(map, meta)
    end
    return world._maps[id]
end

---@param world tecs.World
---@param path string
---@param label string
---@return integer id
local function loadInto(world, path, label)
    local id = C.tecs_tiled_load(hostcalls.handle(world, label), path)
    if id ~= 0 and world._bridge.failed then -- a problem that did not keep the map from loading
        world._bridge.failed = false
        C.tecs_log("%s", ffi.string(world._bridge.message))
    end
    hostcalls.flushCallbacks(world, label)
    return id
end

---@param path string
---@param label string
---@param home? tecs.World by default the running game's, or else one of the map's own
---@return tecs.Map
function maps.load(path, label, home)
    local world = home or current.game or current.newWorld()
    local map = assert(maps.of(world, loadInto(world, check.text(path, label .. ": the path"), label)))
    map._private = not home and world ~= current.game
    return map
end

---@param map tecs.Map
---@param world tecs.World
---@param label string
---@return integer id of the map in that world, with all the edits so far
function maps.bring(map, world, label)
    maps.data(map, label)
    if map._ids[world] then
        return map._ids[world]
    end
    local id = loadInto(world, map._path, label)
    C.tecs_tiled_copy_edits(world._handle, id, maps.data(map, label))
    if map._private then
        map._world:destroy()
        map._ids[map._world], map._world, map._private, map._revision = nil, world, false, -1
    else
        table.insert(map._guests, world)
    end
    map._ids[world], world._maps[id] = id, world._maps[id] or map
    hostcalls.flushCallbacks(world, label)
    if rawget(map, "_configure") then
        map._configure(world, id)
    end
    return id
end

---Calls `configure` for each world that has the map, and for each that gets it, until another takes its place.
---@param map tecs.Map
---@param configure fun(world: tecs.World, id: integer)
function maps.configure(map, configure)
    rawset(map, "_configure", configure)
    configure(map._world, map._ids[map._world])
    for _, world in ipairs(map._guests) do
        if store.bridges[world] then
            configure(world, map._ids[world])
        end
    end
end

---@param map tecs.Map
---@param layer integer from 0
---@param x integer
---@param y integer
---@param gid integer
---@param label string
function maps.edit(map, layer, x, y, gid, label)
    local c, home = maps.data(map, label), map._world
    local fresh = map._revision == c.revision
    C.tecs_tiled_set_tile(home._handle, map._ids[home], layer, x, y, gid)
    if fresh then
        map._revision = c.revision
        data.measure(map._fields.layers[layer + 1], c.layers[layer])
    end
    hostcalls.flushCallbacks(home, label)
    for index = 1, #map._guests do
        local world = map._guests[index]
        if store.bridges[world] then
            C.tecs_tiled_set_tile(world._handle, map._ids[world], layer, x, y, gid)
            hostcalls.flushCallbacks(world, label)
        end
    end
end

---The maps of a .world go with it. Their objects stay, and work again when they are loaded again.
---@param world tecs.World
local function forgetUnloadedFields(world)
    for id, map in pairs(world._maps) do
        if map._world == world and C.tecs_tiled_data(world._handle, id) == nil then
            map._fields, map._revision = nil, -1
        end
    end
end

---@param map tecs.Map
---@param label string
function maps.unload(map, label)
    maps.data(map, label)
    for world, id in pairs(map._ids) do
        map._ids[world], world._maps[id] = 0, nil
        if store.bridges[world] then
            C.tecs_tiled_unload(world._handle, id)
            forgetUnloadedFields(world)
            hostcalls.flushCallbacks(world, label)
        end
    end
end

-- Compiled by LuaJIT 2.1 of 2022, that loop reads `id` from the table only after it has been set to 0.
jit.off(maps.unload)

return maps
