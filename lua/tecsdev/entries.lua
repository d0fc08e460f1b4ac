-- Finds and pairs entries: the items that a run puts into a set or a list, such as the callbacks that it gives to a
-- library. They have no names and their keys differ from run to run, so they are paired by their code and data.
local code = require("tecsdev.code")
local slots = require("tecsdev.slots")

local next, type, rawequal = next, type, rawequal

local entries = {}

local DEPTH = 2 -- how far below an entry its callback is looked for

---@class tecsdev.Entry
---@field key any
---@field value any
---@field subject any the value in a list, and the key in a set
---@field isListed boolean
---@field callback function? the first that it is or holds

---@param run tecsdev.Run
---@param value any
---@return boolean
local function isMadeBy(run, value)
    return run.made[value] or run.functions[value] or run.closures[value] or false
end

---@param func function
---@return integer
local function lineOf(func)
    return debug.getinfo(func, "S").linedefined
end

---@param run tecsdev.Run
---@param value any
---@param depth integer?
---@return function? # the first of the run's functions that the value is or holds
function entries.callbackIn(run, value, depth)
    depth = depth or DEPTH
    if run.functions[value] or run.closures[value] then
        return value
    end
    local first
    for key, inner in next, depth > 0 and run.made[value] and run.initial[value] or {} do
        local found = not rawequal(key, slots.META) and entries.callbackIn(run, inner, depth - 1)
        if found and not (first and lineOf(first) <= lineOf(found)) then
            first = found
        end
    end
    return first
end

---@param run tecsdev.Run
---@param values table what the run gave a table
---@param isListed fun(index: integer, value: any): boolean which of its numbered values count
---@return tecsdev.Entry[] # in the order of the list, or else of their callbacks in the file
function entries.of(run, values, isListed)
    local found = {}
    for key, value in next, values do
        local listed = type(key) == "number" and key >= 1 and key % 1 == 0 and isListed(key, value)
        if listed or type(key) == "userdata" or type(key) ~= "string" and isMadeBy(run, key) then
            local entry = { key = key, value = value, subject = key, isListed = listed and true or false }
            if listed then
                entry.subject = value
            end
            entry.callback = entries.callbackIn(run, entry.subject) or entries.callbackIn(run, value)
            entry.rank = listed and key or entry.callback and lineOf(entry.callback) or 0
            found[#found + 1] = entry
        end
    end
    table.sort(found, function(a, b) return a.rank < b.rank end)
    return found
end

---@param run tecsdev.Run
---@param entry tecsdev.Entry
---@return string # its plain fields, and the plain upvalues of its callback
local function describeData(run, entry)
    local parts = { code.literal(entry.value) }
    for key, value in next, run.made[entry.subject] and run.initial[entry.subject] or {} do
        parts[#parts + 1] = code.literal(key) .. "=" .. code.literal(value)
    end
    for index = 1, entry.callback and debug.getinfo(entry.callback, "u").nups or 0 do
        local name, value = debug.getupvalue(entry.callback, index)
        parts[#parts + 1] = name .. "=" .. code.literal(value)
    end
    table.sort(parts)
    return table.concat(parts, ",")
end

---@param entry tecsdev.Entry
---@return string
local function describeKind(entry)
    return type(entry.subject) .. (entry.callback and debug.getinfo(entry.callback, "S").source or "")
end

---@param entry tecsdev.Entry
---@return string
local function describeCode(entry)
    return describeKind(entry) .. (entry.callback and code.digest(entry.callback) or "")
end

---Two entries are paired if one of these describes them alike. The strictest comes first.
---@type (fun(run: tecsdev.Run, entry: tecsdev.Entry): string)[]
entries.comparisons = {
    function(run, entry) return describeCode(entry) .. describeData(run, entry) end,
    function(_, entry) return describeCode(entry) end,
    function(_, entry) return describeKind(entry) end,
}

---Pairs, in order, the items of two lists that have the same signature.
---@generic T
---@param olds T[]
---@param news T[]
---@param signature fun(item: T, isNew: boolean): any nil leaves the item out
---@param pair fun(old: T, new: T)
function entries.align(olds, news, signature, pair)
    local waiting = {}
    for index = #olds, 1, -1 do
        local sign = signature(olds[index], false)
        if not rawequal(sign, nil) then
            table.insert(slots.tableAt(waiting, sign), olds[index])
        end
    end
    for _, new in ipairs(next(waiting) and news or {}) do
        local alike = waiting[signature(new, true)]
        if alike and alike[1] then
            pair(table.remove(alike), new)
        end
    end
end

return entries
