-- Tiled maps. Layers and tilesets count from 1; cells and tile ids from 0. A layer may also be given by its name.
local ffi = require("ffi")
local check = require("tecs.check")
local components = require("tecs.tiled.components")
local data = require("tecs.tiled.data")
local define = require("tecs.types.define")
local engine = require("tecs.types.engine")
local factories = require("tecs.tiled.factories")
local maps = require("tecs.tiled.maps")
local marshal = require("tecs.ffi.marshal")
local merge = require("tecs.tiled.merge")
local C = require("tecs.ffi.native").C
local hostcalls = require("tecs.world.hostcalls")
local store = require("tecs.world.store")

local tiled = {}
engine.export(tiled, "^tiled")

local Placement, Question = ffi.typeof("tecs_tiled_placement"), ffi.typeof("const tecs_tiled_question *")
local Merge = ffi.typeof("const tecs_tiled_merge *")
local INT = 2 ^ 31 - 1

---@param world tecs.World
---@param call any
local function runFactory(world, call)
    local placement = Placement(ffi.cast("const tecs_tiled_placement *", call.event)[0])
    if not world:isAlive(marshal.integer(placement.root)) then
        return -- an earlier factory has removed the map
    end
    local c = C.tecs_tiled_data(world._handle, placement.map)
    local object, outer = data.read(c, "tecs_tiled_object", placement.object), world._placement
    world._placement = placement
    factories.used[object.class] = true
    C.tecs_tiled_begin_object(world._handle, placement)
    local entity = factories.byClass[object.class](world, object, maps.of(world, placement.map))
    world._placement = outer
    if entity then
        local label = ("the factory for '%s'"):format(object.class)
        C.tecs_tiled_adopt(world._handle, check.entity(entity, "the result of " .. label), placement)
        hostcalls.flushCallbacks(world, label)
    end
end

---@param world tecs.World
---@param class string
local function offerFactory(world, class)
    local factory = ffi.new("tecs_tiled_factory", { className = class })
    factory.hostCallback, factory.hostMerge = world._factoryCallback, world._mergeCallback
    C.tecs_tiled_register_object_raw(world._handle, factory)
    hostcalls.flushCallbacks(world, "tecs.tiled.registerObject")
end

---Readies a world for maps. Showing one does so too, and so does restoring a snapshot that has one.
---@param world tecs.World
function tiled.install(world)
    local handle = hostcalls.handle(world, "tecs.tiled.install")
    if not world._factoryCallback then
        C.tecs_tiled_install(handle)
        world._factoryCallback = store.addCallback(world, function(call)
            runFactory(world, call)
        end)
        world._mergeCallback = store.addCallback(world, function(call)
            merge.entities(world, ffi.cast(Merge, call.event))
        end)
        for class in pairs(factories.byClass) do
            offerFactory(world, class)
        end
        hostcalls.flushCallbacks(world, "tecs.tiled.install")
    end
end

tiled.Tilemap = components.defineTilemap(tiled.install)

---Makes an entity of each object of this class, in every map that is shown from now on. The entity becomes a child of
---the map's, and is moved to the object's centre.
---@param class string
---@param factory fun(world: tecs.World, object: tecs.MapObject, map: tecs.Map): integer?
function tiled.registerObject(class, factory)
    if check.text(class, "tecs.tiled.registerObject: the class") == "" then
        check.raise("tecs.tiled.registerObject: the class must not be empty")
    end
    factories.byClass[class] = check.type(factory, "function", "tecs.tiled.registerObject: the factory")
    for world in pairs(store.bridges) do
        if world._factoryCallback then
            offerFactory(world, class)
        end
    end
end

---In a factory: gives an entity the picture, size and animation of the tile object.
---@param world tecs.World
---@param entity integer
function tiled.dress(world, entity)
    local label = "tecs.tiled.dress"
    local handle = hostcalls.handle(world, label)
    local placement = world._placement or check.raise("%s can be called only in a factory", label)
    C.tecs_tiled_dress(handle, check.entity(entity, label .. ": the entity"), placement)
    hostcalls.flushCallbacks(world, label)
end

---Reads a map or a .world file, in any of Tiled's formats. In a running game, one path always gives the same map.
---@param path string
---@return tecs.Map
function tiled.load(path)
    return (maps.load(path, "tecs.tiled.load"))
end

---Despawns the map's instances, and forgets its edits.
---@param map tecs.Map
function tiled.unload(map)
    maps.unload(map, "tecs.tiled.unload")
end

---@alias tecs.MapFilter fun(data: tecs.TileData, layer: tecs.MapLayer, tile: tecs.Tile): any

---@param world tecs.World
---@param filter tecs.MapFilter
---@return integer hostCallback
local function filterCallback(world, filter)
    local hostCallback = store.addCallback(world, function(call)
        local question = ffi.cast(Question, call.event)
        local map = maps.of(world, question.map)
        local tile = map and data.tile(maps.data(map, "the filter"), question.gid)
        if map and tile and filter(tiled.getTileData(map, tile), map.layers[question.layer + 1], tile) then
            C.tecs_tiled_affirm(world._handle, question)
        end
    end)
    store.addSweep(world, function()
        if C.tecs_tiled_asks(world._handle, hostCallback) then
            return 1
        end
        world._callbacks[hostCallback], world._pluginRunOf[hostCallback] = nil, nil
    end)
    return hostCallback
end

---Replaces the map's collision filter, in every world that has the map.
---@param map tecs.Map
---@param filter? tecs.MapFilter nil leaves it none
function tiled.setFilter(map, filter)
    local label = "tecs.tiled.setFilter"
    maps.data(map, label)
    if type(filter) ~= "nil" then
        check.type(filter, "function", label .. ": the filter")
    end
    maps.configure(map, function(world, id)
        local c = ffi.new("tecs_tiled_filter", { hostCallback = filter and filterCallback(world, filter) or 0 })
        C.tecs_tiled_set_filter(world._handle, id, c)
        hostcalls.flushCallbacks(world, label)
    end)
end

---@class tecs.MapOptions
---@field x? number
---@field y? number
---@field z? number
---@field layer? integer
---@field collision? boolean from the tiles' shapes and from `collides` properties
---@field filter? tecs.MapFilter collision where this is true

local SPAWN = { x = "number?", y = "number?", z = "number?", layer = "number?", collision = "boolean?" }
SPAWN.filter = "function?"

---Shows a map. Its chunks, sprites and objects come at the barrier.
---@param world tecs.World
---@param map tecs.Map
---@param options? tecs.MapOptions
---@return integer entity that has the Tilemap
function tiled.spawn(world, map, options)
    local label = "tecs.tiled.spawn"
    options = check.options(options or {}, SPAWN, label)
    hostcalls.settle(world, label)
    tiled.install(world)
    local id = maps.bring(map, world, label)
    local c = ffi.new("tecs_tiled_options", options.x or 0, options.y or 0, options.z or 0, options.layer or 1)
    c.collision, c.filter.hostCallback =
        options.collision or false, options.filter and filterCallback(world, options.filter) or 0
    local entity = marshal.integer(C.tecs_tiled_spawn(world._handle, id, c))
    hostcalls.flushCallbacks(world, label)
    return entity
end

-- ---- Tiles ----

---@param c any a tecs_tiled_map
---@param layer any
---@param label string
---@return integer? index from 0
local function findLayer(c, layer, label)
    if type(layer) ~= "string" and not (type(layer) == "number" and layer == bit.tobit(layer)) then
        check.refuse(layer, label .. ": the layer", "its number or its name")
    end
    local index = type(layer) == "string" and C.tecs_tiled_layer_named(c, layer) or layer - 1
    return index >= 0 and index < c.layerCount and index or nil
end

---@param map tecs.Map
---@param name string
---@return tecs.MapLayer? layer the first of that name
---@return integer? index
function tiled.getLayer(map, name)
    local label = "tecs.tiled.getLayer"
    local index = findLayer(maps.data(map, label), check.text(name, label .. ": the name"), label)
    return index and map.layers[index + 1], index and index + 1
end

---@param map tecs.Map
---@param nameOrId any
---@return tecs.MapObject? # the first of that name
function tiled.getObject(map, nameOrId)
    local c = maps.data(map, "tecs.tiled.getObject")
    if type(nameOrId) == "number" then
        return map.objectsById[nameOrId]
    end
    local object = C.tecs_tiled_object_named(c, check.text(nameOrId, "tecs.tiled.getObject: the name"))
    return object ~= nil and data.read(c, "tecs_tiled_object", object) or nil
end

---@param map tecs.Map
---@param layer any
---@param x integer
---@param y integer
---@return tecs.Tile? # nil for an empty cell, and where there is no such cell or layer
function tiled.getTile(map, layer, x, y)
    local c = maps.data(map, "tecs.tiled.getTile")
    local index = findLayer(c, layer, "tecs.tiled.getTile")
    check.integer(x, -INT, INT, "tecs.tiled.getTile: 'x'")
    check.integer(y, -INT, INT, "tecs.tiled.getTile: 'y'")
    local tile = index and data.tile(c, C.tecs_tiled_get_tile(c, index, x, y))
    if tile then
        tile.x, tile.y = x, y
    end
    return tile
end

local TILE = { "tileset", "id", "flipH", "flipV", "flipD", "turn120", "x", "y" }
local FLAGS = data.FLAGS

---Gives the tileset, the id and the flags of a tecs.Tile.
local unpackTile = define.named({ name = "the tile" }, TILE, function(_, tileset, id, flipH, flipV, flipD, turn120)
    local flips = (flipH and FLAGS.flipH or 0) + (flipV and FLAGS.flipV or 0) + (flipD and FLAGS.flipD or 0)
    return { tileset, id, flips + (turn120 and FLAGS.turn120 or 0) }
end)

---@param c any a tecs_tiled_map
---@param tile tecs.Tile
---@param label string
---@return integer gid
---@return integer flags
local function gidOf(c, tile, label)
    local parts = unpackTile(tile)
    local tileset = type(parts[1]) == "string" and C.tecs_tiled_tileset_named(c, parts[1])
        or check.integer(parts[1], 1, c.tilesetCount, "the tile's 'tileset'") - 1
    local gid = C.tecs_tiled_gid(c, tileset, check.integer(parts[2], 0, INT, "the tile's 'id'"))
    return gid ~= 0 and gid or check.raise("%s: tileset %s has no tile %d", label, parts[1], parts[2]), parts[3]
end

---What its tileset says about a tile: class, properties, collision shapes and animation.
---@param map tecs.Map
---@param tile tecs.Tile
---@return tecs.TileData
function tiled.getTileData(map, tile)
    local c = maps.data(map, "tecs.tiled.getTileData")
    return (data.read(c, "tecs_tiled_tile", C.tecs_tiled_tile_of(c, (gidOf(c, tile, "tecs.tiled.getTileData")))))
end

---Changes the map's data, all its instances and their boundaries.
---@param map tecs.Map
---@param layer any
---@param x integer
---@param y integer
---@param tile? tecs.Tile its `tileset` may be a name; nil clears the cell
function tiled.setTile(map, layer, x, y, tile)
    local label, gid, flags = "tecs.tiled.setTile", 0, 0
    local c = maps.data(map, label)
    local index = findLayer(c, layer, label) or check.raise("%s: %s has no layer %s", label, map._path, layer)
    if tile ~= nil then
        gid, flags = gidOf(c, tile, label)
    end
    check.integer(x, -INT, INT, "tecs.tiled.setTile: 'x'")
    maps.edit(map, index, x, check.integer(y, -INT, INT, "tecs.tiled.setTile: 'y'"), gid + flags, label)
end

-- ---- Coordinates: "world" is pixels from the map's origin ----

---@param convert function of C's
---@param label string
---@param map tecs.Map
---@param x number
---@param y number
---@return number x
---@return number y
local function converted(convert, label, map, x, y)
    local c = maps.data(map, label)
    if type(x) ~= "number" or type(y) ~= "number" then
        check.type(x, "number", label .. ": 'x'")
        check.type(y, "number", label .. ": 'y'")
    end
    local point = convert(c, x, y)
    return point.x, point.y
end

---@param map tecs.Map
---@param x number
---@param y number
---@return integer x
---@return integer y
function tiled.worldToTile(map, x, y)
    local column, row = converted(C.tecs_tiled_world_to_tile, "tecs.tiled.worldToTile", map, x, y)
    return column, row
end

---@param map tecs.Map
---@param x integer
---@param y integer
---@return number x of the top left of the cell's box
---@return number y
function tiled.tileToWorld(map, x, y)
    local left, top = converted(C.tecs_tiled_tile_to_world, "tecs.tiled.tileToWorld", map, x, y)
    return left, top
end

---@param map tecs.Map
---@param x integer
---@param y integer
---@return number x
---@return number y
function tiled.tileCenter(map, x, y)
    local across, down = converted(C.tecs_tiled_tile_center, "tecs.tiled.tileCenter", map, x, y)
    return across, down
end

---For an object's own x and y, which on an isometric map run along the grid.
---@param map tecs.Map
---@param x number
---@param y number
---@return number x
---@return number y
function tiled.objectToWorld(map, x, y)
    local across, down = converted(C.tecs_tiled_object_to_world, "tecs.tiled.objectToWorld", map, x, y)
    return across, down
end

---@param map tecs.Map
---@return integer left of all that the map holds, in pixels
---@return integer top
---@return integer right
---@return integer bottom
function tiled.getBounds(map)
    local box = C.tecs_tiled_bounds(maps.data(map, "tecs.tiled.getBounds"))
    return box.x, box.y, box.x + box.width, box.y + box.height
end

return tiled
