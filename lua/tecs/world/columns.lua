-- Columns whose rows are not what C stores: entities as numbers, tables and strings. Rows count from 1.
local ffi = require("ffi")
local check = require("tecs.check")

local columns = {}

---A C struct cannot point to a Lua value, so it holds the world's number.
---@type table<integer, tecs.World>
local worlds = setmetatable({}, { __mode = "v" })
local lastWorld = 0

---@param world tecs.World
function columns.enrol(world)
    lastWorld = lastWorld + 1
    worlds[lastWorld], world._number = world, lastWorld
end

---@param column any
---@return integer
local function length(column)
    return column._count
end

---@param pointer ffi.ctype* of the rows
---@param read fun(world: tecs.World, rows: any, index: integer): any
---@param write? fun(world: tecs.World, rows: any, index: integer, value: any)
---@param zeroIsLength? boolean
---@return fun(world: tecs.World, rows: any, count: integer): any
function columns.define(pointer, read, write, zeroIsLength)
    local Column = ffi.metatype(ffi.typeof("struct { $ _rows; int _count, _world; }", pointer), {
        __len = length,
        __index = function(column, row)
            if row >= 1 and row <= column._count then
                return (read(worlds[column._world], column._rows, row - 1))
            end
            return zeroIsLength and row == 0 and column._count or nil
        end,
        __newindex = function(column, row, value)
            if not write then
                return check.raise("this column cannot be written")
            end
            write(worlds[column._world], column._rows, check.integer(row, 1, column._count, "the row") - 1, value)
        end,
    })
    return function(world, rows, count)
        return (Column(rows, count, world._number))
    end
end

columns.entities = columns.define(ffi.typeof("const uint64_t *"), function(_, rows, index)
    return (tonumber(ffi.cast("const int64_t *", rows)[index]))
end, nil, true)

return columns
