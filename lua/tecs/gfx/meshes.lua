-- Meshes, which belong to the process as images do, and the points of polygons.
local ffi = require("ffi")
local bind = require("tecs.ffi.bind")
local check = require("tecs.check")
local current = require("tecs.world.current")
local engine = require("tecs.types.engine")
local hostcalls = require("tecs.world.hostcalls")
local marshal = require("tecs.ffi.marshal")
local readPoints = require("tecs.ffi.points")
local C = require("tecs.ffi.native").C

local meshes = { unload = bind("tecs_mesh_unload", "tecs.gfx.meshes.unload") }

local OPTIONS = { name = true, points = true, uvs = true, colors = true, indices = true, mode = true }

---@param colors any a list of colours, whose alpha is 1 if it is left out
---@param what string
---@return any # an array of tecs_color
---@return integer count
local function readColors(colors, what)
    local array = ffi.new("tecs_color[?]", #check.type(colors, "table", what))
    for index = 1, #colors do
        array[index - 1].a = 1
        marshal.fill(array[index - 1], "tecs_color", colors[index], what)
    end
    return array, #colors
end

---@param read fun(list: any, what: string): any, integer
---@param list any
---@param count integer of points
---@param what string
---@return any # nil without a list
local function readForEachPoint(read, list, count, what)
    if list == nil then
        return nil
    end
    local array, given = read(list, what)
    return given == count and array or check.raise("%s has %d items, and there are %d points", what, given, count)
end

---@param indices any
---@param count integer of points
---@param what string
---@return any # an array that counts from 0
local function readIndices(indices, count, what)
    local array, each = ffi.new("uint32_t[?]", #check.type(indices, "table", what)), "each of " .. what
    for at = 1, #indices do
        array[at - 1] = check.integer(indices[at], 1, count, each) - 1
    end
    return array
end

---@class tecs.MeshOptions
---@field name string a name in use keeps its id, and gets the new triangles
---@field points table[]|number[] pairs, or x1, y1, x2, y2 and so on
---@field uvs? table[]|number[] one for each point; by default the image spans all points
---@field colors? table[] one for each point
---@field indices? integer[] of points, from 1
---@field mode? "triangles"|"strip"|"fan"|"outline"

---@param options tecs.MeshOptions
---@return integer mesh
function meshes.create(options)
    local label, world, c = "tecs.gfx.meshes.create", current.world(), ffi.new("tecs_mesh_options")
    check.keys(check.type(options, "table", label), OPTIONS, label)
    local points, count = readPoints(options.points, label .. ": 'points'")
    local uvs = readForEachPoint(readPoints, options.uvs, count, label .. ": 'uvs'")
    local colors = readForEachPoint(readColors, options.colors, count, label .. ": 'colors'")
    local indices = options.indices ~= nil and readIndices(options.indices, count, label .. ": 'indices'") or nil
    c.name, c.points, c.count = check.text(options.name, label .. ": 'name'"), count > 0 and points or nil, count
    c.uvs, c.colors, c.indices, c.indexCount = uvs, colors, indices, indices and #options.indices or 0
    c.mode = marshal.writers.tecs_mesh_mode(options.mode or "triangles", label .. ": 'mode'")
    local mesh = C.tecs_mesh_create_raw(world._handle, c)
    hostcalls.flushCallbacks(world, label)
    return (marshal.readers.tecs_mesh(mesh))
end

-- Compiled code lets go of an array after its last use in Lua, even while the options still point to it.
jit.off(meshes.create)

engine.refinements.Polygon2D = {
    layout = function(members)
        members.points.fill = function(polygon, list)
            local points, count = readPoints(list, "Polygon2D.points")
            if count > C.TECS_MAX_POLYGON_POINTS then
                local message = "Polygon2D.points may have %d points, and has %d; give it a mesh as its 'outline'"
                check.raise(message, C.TECS_MAX_POLYGON_POINTS, count)
            end
            ffi.copy(polygon.points, points, ffi.sizeof(points) --[[@as integer]])
            polygon.count = polygon.count > 0 and polygon.count or count
        end
    end,
}

return meshes
