-- Columns whose rows are not what C stores: entities as numbers, tables and strings. Rows count from 1.
local ffi = require("ffi")
local check = require("tecs.check")

local columns = {}

local type = type

---A C struct cannot point to a Lua value, so it holds the world's number.
---@type table<integer, tecs.World>
local worlds = setmetatable({}, { __mode = "v" })
local lastNumber = 0

---Makes every column that the world has handed out so far invalid.
---@param world tecs.World
function columns.void(world)
    lastNumber = lastNumber + 1
    worlds[world._number] = nil
    worlds[lastNumber], world._number = world, lastNumber
end

---@return any # never
local function refuseStale()
    return check.raise("this column was kept after its system or loop ended; get it anew in each loop")
end

---@param pointer ffi.ctype* of the rows
---@param read fun(world: tecs.World, rows: any, index: integer): any
---@param write? fun(world: tecs.World, rows: any, index: integer, value: any)
---@return fun(world: tecs.World, rows: any, count: integer): any
function columns.define(pointer, read, write)
    local Column = ffi.metatype(ffi.typeof("struct { $ _rows; int _count, _world; }", pointer), {
        __len = function(column)
            return column._count
        end,
        __index = function(column, row)
            if type(row) == "number" and row >= 1 and row <= column._count then
                return (read(worlds[column._world] or refuseStale(), column._rows, row - 1))
            end
        end,
        __newindex = function(column, row, value)
            if not write then
                return check.raise("this column cannot be written")
            end
            local index = check.integer(row, 1, column._count, "the row") - 1
            write(worlds[column._world] or refuseStale(), column._rows, index, value)
        end,
    })
    return function(world, rows, count)
        return (Column(rows, count, world._number))
    end
end

---The C struct that holds a loop's position. Indexing it gives the entities of the current run.
columns.Run = ffi.metatype("tecs_lua_run", {
    __len = function(run)
        return run.rows.count
    end,
    __index = function(run, row)
        local rows = run.rows
        if type(row) == "number" and row >= 1 and row <= rows.count then
            return worlds[run.world] and tonumber(ffi.cast("const int64_t *", rows.entities)[row - 1]) or refuseStale()
        end
        return row == 0 and rows.count or nil
    end,
    __newindex = function()
        check.raise("this column cannot be written")
    end,
})

return columns
