-- Reads a list of points, as meshes, polygons and colliders take them.
local ffi = require("ffi")
local check = require("tecs.check")
local marshal = require("tecs.ffi.marshal")

---@param points any a list of pairs, each by position or as x and y; or x1, y1, x2, y2 and so on, as LÖVE has them
---@param what string
---@return any # an array of tecs_vec2
---@return integer count
return function(points, what)
    local flat = type(check.type(points, "table", what)[1]) == "number"
    if flat and #points % 2 == 1 then
        check.raise("%s has %d numbers, and each point takes two", what, #points)
    end
    local count, each = flat and #points / 2 or #points, "each coordinate of " .. what
    local array = ffi.new("tecs_vec2[?]", count)
    for index = 1, count do
        local x, y = points[2 * index - 1], points[2 * index]
        if not flat then
            local point = check.type(points[index], "table", what)
            x, y = point.x or point[1], point.y or point[2]
        end
        array[index - 1].x, array[index - 1].y = marshal.number(x, each), marshal.number(y, each)
    end
    return array, count
end
