-- A map's data as Lua tables. Layers and tilesets count from 1; cells and tile ids from 0.
local ffi = require("ffi")
local marshal = require("tecs.ffi.marshal")
local native = require("tecs.ffi.native")

local C, FLAGS = native.C, native.constants
local data = {}

---@param argb any a number
---@return number[] # red, green, blue and alpha, from 0 to 1
local function colour(argb)
    local function channel(shift)
        return math.floor(argb / 2 ^ shift) % 256 / 255
    end
    return { channel(16), channel(8), channel(0), channel(24) }
end

---@param properties any a tecs_tiled_properties
---@param isList? boolean
---@return table
function data.properties(properties, isList)
    local values = {}
    for index = properties.count, 1, -1 do -- what is set on the thing itself comes first, and wins
        local property = properties.at[index - 1]
        local kind, value = marshal.readers.tecs_tiled_type(property.type), property.number
        if kind == "string" or kind == "file" then
            value = ffi.string(property.text)
        elseif kind == "class" or kind == "list" then
            value = data.properties(property.members, kind == "list")
        elseif kind == "color" then
            value = colour(value)
        elseif kind == "bool" then
            value = value ~= 0
        end
        values[isList and index or ffi.string(property.name)] = value
    end
    return values
end

---@class tecs.Tile
---@field tileset integer
---@field id integer
---@field flipH? boolean
---@field flipV? boolean
---@field flipD? boolean
---@field turn120? boolean on a hexagonal map
---@field x? integer
---@field y? integer

data.FLAGS = {
    flipH = FLAGS.TECS_TILED_FLIP_H,
    flipV = FLAGS.TECS_TILED_FLIP_V,
    flipD = FLAGS.TECS_TILED_FLIP_D,
    turn120 = FLAGS.TECS_TILED_TURN_120,
}
local FLIP_H, FLIP_V, FLIP_D, TURN = data.FLAGS.flipH, data.FLAGS.flipV, data.FLAGS.flipD, data.FLAGS.turn120

-- LuaJIT compiles the difference of pointers only where their element's size is a power of two.
local Bytes, TILESET_SIZE = ffi.typeof("const char *"), ffi.sizeof("tecs_tiled_tileset")

---@param map any a tecs_tiled_map
---@param gid integer
---@return tecs.Tile?
function data.tile(map, gid)
    local tileset = C.tecs_tiled_tileset_of(map, gid)
    if tileset == nil then
        return nil
    end
    return {
        tileset = tonumber(ffi.cast(Bytes, tileset) - ffi.cast(Bytes, map.tilesets)) / TILESET_SIZE + 1,
        id = bit.band(gid, FLAGS.TECS_TILED_GID_MASK) - tileset.firstGid,
        flipH = bit.band(gid, FLIP_H) ~= 0,
        flipV = bit.band(gid, FLIP_V) ~= 0,
        flipD = bit.band(gid, FLIP_D) ~= 0,
        turn120 = bit.band(gid, TURN) ~= 0 or nil,
    }
end

---The map whose data is being read.
local reading

---Has a struct read as usual, and then gives its fields the names that they have in Lua.
---@param struct string
---@param rename table<string, string>
---@param refine? fun(values: table, source: any)
local function reader(struct, rename, refine)
    marshal.readers[struct] = function(source)
        local values = marshal.table(source, struct)
        rename.className = "class"
        for from, to in pairs(rename) do
            values[to], values[from] = values[from], nil
        end
        if refine then
            refine(values, source)
        end
        return values
    end
end

marshal.readers.tecs_tiled_properties = data.properties
marshal.readers.tecs_tiled_image = function(image)
    return image.path[0] ~= 0 and { path = ffi.string(image.path), width = image.width, height = image.height } or nil
end

reader("tecs_tiled_label", {}, function(label)
    label.color = colour(label.color)
end)

---@class tecs.MapObject
---@field id integer
---@field name string
---@field class string
---@field shape string "rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text" or "tile"
---@field x number
---@field y number
---@field width number
---@field height number
---@field rotation number degrees
---@field opacity number
---@field visible boolean
---@field points table[] each with x and y, from the object's own
---@field text? string
---@field label? table how the text is set
---@field tile? tecs.Tile
---@field properties table<string, any>

reader("tecs_tiled_object", {}, function(object)
    object.text, object.tile = object.label and object.label.text, data.tile(reading, object.gid)
end)

---@class tecs.TileData
---@field id integer
---@field class string
---@field properties table<string, any>
---@field image? table with path, width and height
---@field rect table x, y, width and height within the image
---@field collision tecs.MapObject[]
---@field animation table[] each with an id, and a duration in seconds

reader("tecs_tiled_tile", { shapes = "collision", frames = "animation" })

---@class tecs.Tileset
---@field name string
---@field class string
---@field source string
---@field tileWidth integer
---@field tileHeight integer
---@field columns integer
---@field count integer
---@field spacing integer
---@field margin integer
---@field image? table
---@field tiles table<integer, tecs.TileData> by id: those that the file describes
---@field properties table<string, any>

reader("tecs_tiled_tileset", { path = "source", offsetX = "x", offsetY = "y" }, function(tileset)
    local byId = {}
    for _, tile in ipairs(tileset.tiles) do
        byId[tile.id] = tile
    end
    tileset.tiles = byId
end)

---@class tecs.MapLayer
---@field id integer
---@field name string
---@field class string
---@field kind string "tiles", "objects" or "image"
---@field visible boolean
---@field x number its offset
---@field y number
---@field z integer above the map's
---@field width integer in cells
---@field height integer
---@field area table x, y, width and height, in cells
---@field parallaxX number
---@field parallaxY number
---@field opacity number
---@field tint number[] from 0 to 255
---@field objects tecs.MapObject[]
---@field image? table
---@field properties table<string, any>

reader("tecs_tiled_layer", {}, function(layer, source)
    layer.x, layer.y, layer.offset = layer.offset.x, layer.offset.y, nil
    layer.parallaxX, layer.parallaxY, layer.parallax = layer.parallax.x, layer.parallax.y, nil
    for channel = 1, 4 do
        layer.tint[channel] = math.floor(layer.tint[channel] * 255 + 0.5)
    end
    data.measure(layer, source)
end)

---An edit may widen a layer of an infinite map.
---@param layer table
---@param source any its tecs_tiled_layer
function data.measure(layer, source)
    local area = source.area
    layer.area.x, layer.area.y, layer.area.width, layer.area.height = area.x, area.y, area.width, area.height
    layer.width, layer.height = area.width, area.height
end

reader("tecs_tiled_map", { path = "source" }, function(map)
    map.parallaxX, map.parallaxY, map.parallaxOrigin = map.parallaxOrigin.x, map.parallaxOrigin.y, nil
    map.background = map.background ~= 0 and colour(map.background) or nil
    map.objectsById = {}
    for _, layer in ipairs(map.layers) do
        for _, object in ipairs(layer.objects) do
            map.objectsById[object.id] = map.objectsById[object.id] or object
        end
    end
end)

---@param map any a tecs_tiled_map
---@param struct string
---@param source any the map, or a part of it
---@return table
function data.read(map, struct, source)
    reading = map
    return marshal.readers[struct](source)
end

return data
