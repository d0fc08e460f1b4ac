-- Finds edits to code that has run once and will not run again: a Startup system, a map's factory, or a function that
-- love.load calls. Such an edit cannot show, so the console names it.
local Tracker = require("tecsdev.tracker")
local channel = require("tecsdev.channel")
local code = require("tecsdev.code")
local heap = require("tecsdev.heap")
local tecs = require("tecsdev.tecs")

local runOnce = {}

jit.off(true, true) -- each call of the debug library would end a trace

local TABLE_DEPTH = 3
local MAX_DATA = 1000 -- values of a table; a larger one is taken for the game's state

---A table loses its creator when the next run only finds it again, as it does a named key. That is no edit.
local hadCreator = setmetatable(heap.privateTable(), { __mode = "k" })

---@param object table
---@return boolean # whether it is a level, a list of waves or the like, all of which matters to code that names it
local function isData(object)
    local count = 0
    for _, value in next, object do
        count = count + 1
        if type(value) == "function" or count > MAX_DATA then
            return false
        end
    end
    hadCreator[object] = hadCreator[object] or Tracker.creators[object] ~= nil
    return hadCreator[object] and not debug.getmetatable(object)
end

---Shows `visit` each value that a function names, and what the functions among those name in turn.
---@param root function
---@param maxCalls number how many calls deep to go
---@param visit fun(key: any, value: any)
local function eachReferenced(root, maxCalls, visit)
    local queue, calls = { root }, { [root] = 0 }
    for _, func in ipairs(queue) do
        local words, seen = code.words(func, true), {}
        local function visitValue(key, value, depth)
            visit(key, value)
            if code.isGame(value) and not calls[value] then
                calls[value] = calls[func] + 1
                queue[#queue + 1] = calls[value] < maxCalls and value or nil
            elseif type(value) == "table" and depth > 0 and not seen[value] and not Tracker.isEngineObject(value) then
                seen[value] = true
                for inner in next, isData(value) and value or words do
                    visitValue(inner, rawget(value, inner), depth - 1)
                end
            end
        end
        visitValue("_G", _G, TABLE_DEPTH + 1)
        for index = 1, debug.getinfo(func, "u").nups do
            local name, value = debug.getupvalue(func, index)
            visitValue(name, value, TABLE_DEPTH)
        end
    end
end

---@param func function
---@param maxCalls number
---@return string # which changes with its code, and with the code and the constants that it uses
local function summarise(func, maxCalls)
    local parts = { code.digest(func) }
    eachReferenced(func, maxCalls, function(key, value)
        if code.isGame(value) then
            parts[#parts + 1] = maxCalls > 1 and code.digest(value) or nil
        elseif not rawequal(value, nil) then
            parts[#parts + 1] = code.literal(key) .. "=" .. code.literal(value)
        end
    end)
    table.sort(parts)
    return table.concat(parts, "\n")
end

---@alias tecsdev.RunOnce {kind: string, name: string, run: function, summary: string?}

local SETUP_WORDS = { "load", "init", "setup", "create" }

---@param name any
---@return boolean
local function hasSetupName(name)
    for _, word in ipairs(SETUP_WORDS) do
        if code.literal(name):lower():find(word, 1, true) then
            return true
        end
    end
    return false
end

---Bytecode does not show which methods are called, so a function may have callers that we cannot see. To avoid false
---reports, only one with a name such as `load` or `init` is listed.
---@return tecsdev.RunOnce[] # the functions that love.load calls, and no other callback does
local function calledByLoad()
    local names, found = {}, {}
    if code.isGame(love.load) then
        eachReferenced(love.load, 1, function(key, value)
            if code.isGame(value) and value ~= love.load and hasSetupName(key) then
                names[value] = key
            end
        end)
    end
    for name, callback in next, next(names) and love or {} do
        if name ~= "load" and name ~= "conf" and code.isGame(callback) then
            eachReferenced(callback, math.huge, function(_, value) names[type(value) == "function" and value] = nil end)
        end
    end
    for func, name in pairs(names) do
        found[#found + 1] = { kind = "load", name = ("%s (%s)"):format(name, code.place(func)), run = func }
    end
    return found
end

---@return tecsdev.RunOnce[] # to be given to `report` once the reload is done
function runOnce.survey()
    local found = calledByLoad()
    for _, item in ipairs(tecs.callEngine("runOnceCode") or {}) do
        if code.isGame(item.run) then
            item.name = ("%s (%s)"):format(item.name, code.place(item.run))
            found[#found + 1] = item
        end
    end
    for _, item in ipairs(found) do
        item.summary = item.kind .. summarise(item.run, item.kind == "load" and 1 or math.huge)
    end
    return found
end

---@param before tecsdev.RunOnce[]
function runOnce.report(before)
    local known, lines = {}, {}
    for _, item in ipairs(before) do
        known[item.summary] = true
    end
    for _, item in ipairs(runOnce.survey()) do
        lines[#lines + 1] = not known[item.summary] and item or nil
    end
    table.sort(lines, function(a, b) return a.name < b.name end)
    for _, item in ipairs(lines) do
        channel.cannotShow(item.kind, item.name)
    end
end

return runOnce
