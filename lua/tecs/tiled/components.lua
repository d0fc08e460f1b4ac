-- The components that refer to a map. C holds a number that is good in one world; Lua sees the map object.
local ffi = require("ffi")
local check = require("tecs.check")
local columns = require("tecs.world.columns")
local data = require("tecs.tiled.data")
local define = require("tecs.types.define")
local engine = require("tecs.types.engine")
local kinds = require("tecs.kinds")
local maps = require("tecs.tiled.maps")
local C = require("tecs.ffi.native").C

local components = {}

---@param name string
---@param computed table<string, fun(world: tecs.World, stored: any): any> fields besides `map` that differ from C's
---@param added? table<string, string> the types of those that C lacks
---@return Kind
local function withViews(name, computed, added)
    local kind = kinds.byType[engine.type(name)]
    kind.computed = added
    local meta = {
        __index = function(view, key)
            if key == "map" then
                return maps.of(view._world, view._stored.map)
            elseif computed[key] then
                return computed[key](view._world, view._stored)
            end
            return view._stored[key]
        end,
        __newindex = function(view, key, value)
            view._stored[key] = key == "map" and maps.bring(value, view._world, name) or value
        end,
    }
    kind.read = function(world, stored)
        return setmetatable({ _world = world, _stored = stored }, meta)
    end
    kind.column = columns.define(kind.pointer, function(world, rows, index)
        return kind.read(world, rows + index)
    end)
    return kind
end

---@param world tecs.World
---@param source any a TileSource
---@return any # its tecs_tiled_tile
local function tileOf(world, source)
    return C.tecs_tiled_tile_of(maps.data(maps.of(world, source.map), "TileSource"), source.gid)
end

components.TileSource = withViews("TileSource", {
    class = function(_, source)
        return source.className
    end,
    layer = function(_, source)
        return source.layer + 1
    end,
    properties = function(world, source)
        return data.properties(tileOf(world, source).properties)
    end,
}, { class = "string", properties = "table<string, any>" }).type

components.TiledObject = withViews("TiledObject", {
    object = function(world, placed)
        local map = maps.of(world, placed.map)
        return map and map.objectsById[placed.id]
    end,
}, { object = "tecs.MapObject" }).type

---@param install fun(world: tecs.World)
---@return tecs.Component
function components.defineTilemap(install)
    local stored = withViews("Tilemap", {})
    local kind, meta = { name = "Tilemap", ofEngine = true, type = {}, initialises = true }, { _shown = "a Tilemap" }
    kind.stored, kind.c, kind.size = stored, stored.c, stored.size
    kind.pointer, kind.read, kind.column = stored.pointer, stored.read, stored.column
    kind.stage = function(instance, world)
        install(world)
        local map = maps.bring(instance.map, world, "Tilemap")
        return ffi.new("tecs_Tilemap", map, instance.collision)
    end
    local function construct(_, options)
        check.options(options, { path = "string?", map = "any", collision = "boolean?" }, "Tilemap")
        local map = options.map or maps.load(options.path or check.raise("Tilemap needs 'map' or 'path'"), "Tilemap")
        maps.data(map, "Tilemap")
        return setmetatable({ map = map, collision = options.collision or false }, meta)
    end
    kinds.byMetatable[meta] = kind
    return define.type(kind, construct, function(options)
        return construct(nil, options)
    end)
end

return components
