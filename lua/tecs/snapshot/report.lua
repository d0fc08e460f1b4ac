-- The lines in which a restore says what it dropped or could not match. C keeps them, and prints them.
local ffi = require("ffi")
local C = require("tecs.ffi.native").C

local report = {}

---@param world tecs.World
---@param format string
---@param ... any
function report.add(world, format, ...)
    C.tecs_restore_note(world._handle, "%s", format:format(...))
end

---@class Collector
---@field add Note
---@field publish fun(world: tecs.World) adds the lines in alphabetical order, since `pairs` has found them

---@return Collector # for lines that have to wait until the snapshot is in
function report.collector()
    local seen, lines = {}, {}
    local function add(format, ...)
        local line = format:format(...)
        lines[#lines + 1], seen[line] = not seen[line] and line or nil, true
    end
    local function publish(world)
        table.sort(lines)
        for _, line in ipairs(lines) do
            report.add(world, "%s", line)
        end
    end
    return { add = add, publish = publish }
end

---@param world tecs.World
---@return string[]
function report.lines(world)
    local lines, line = {}, C.tecs_restore_note_at(world._handle, 0)
    while line ~= nil do
        lines[#lines + 1] = ffi.string(line)
        line = C.tecs_restore_note_at(world._handle, #lines)
    end
    return lines
end

return report
