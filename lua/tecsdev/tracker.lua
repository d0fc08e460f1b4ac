-- Finds what a run writes into objects that were there before it, by copying them first and comparing afterwards.
--
-- A copy of the whole heap for each module would make loading quadratic. So only the likely objects are copied: those
-- that the running code names, and the state of each function that it calls, such as a library's list of handlers.
local code = require("tecsdev.code")
local heap = require("tecsdev.heap")
local rule = require("tecs.rule")
local slots = require("tecsdev.slots")

local next, type, rawequal, same = next, type, rawequal, rule.same

jit.off(true, true) -- each call of the debug library would end a trace, which costs more than compiling gains

local NEARBY_DEPTH, NEARBY_VALUES = 2, 400 -- of the tables below a function's state that are copied though not named
local GAME_CALLS, ENGINE_CALLS = 20000, 256 -- of one function, whose arguments are looked at

---@class tecsdev.Tracker
---@field serial integer later trackers have higher ones
---@field older tecsdev.Objects? every object that existed before the run, if the heap has been walked
---@field known tecsdev.Set otherwise: the objects that have been seen to be older
---@field before table<table, table> the copies
---@field cells table<userdata, {holder: function, name: string, value: any}> upvalues of older functions, by id
---@field words table<string, true> those of the run's own top level
---@field called table<function, table<string, true>|false> the words of each function; false for the engine's
---@field calls table<function, {count: integer, parameters: integer}>
---@field followed table<table, tecsdev.Set> for each set of words, the tables in which it has been looked up
---@field givenToEngine tecsdev.Set functions, such as a map's factories
---@field opened tecsdev.Set the tables whose small subtables have been copied too
local Tracker = {}
Tracker.__index = Tracker

---Tables whose writes a reload neither reverts nor merges.
Tracker.ignored = heap.privateTable()
Tracker.ignored[package.loaded] = true

---For each table and function that a finished run has made, that run.
---@type table<any, tecsdev.Run>
Tracker.creators = setmetatable(heap.privateTable(), { __mode = "kv" })
local creators = Tracker.creators

local serial = 0

---@param object table
---@return boolean # whether it is ignored, or a type of Tecs's, which changes when it is declared again
function Tracker.isIgnored(object)
    local kinds = package.loaded["tecs.kinds"]
    return Tracker.ignored[object] or type(kinds) == "table" and rawget(kinds.byType, object) ~= nil
end

---@param object table
---@return boolean # whether it is a query, a camera or the like
function Tracker.isEngineObject(object)
    local class = debug.getmetatable(object)
    return class and rawget(class, "_shown") and not creators[object] or false
end

---@param chunk function
---@param older tecsdev.Objects?
---@return tecsdev.Tracker
function Tracker.new(chunk, older)
    serial = serial + 1
    local self = { serial = serial, older = older, words = code.words(chunk), givenToEngine = {}, calls = {} }
    self.known, self.before, self.cells, self.called, self.followed, self.opened = {}, {}, {}, {}, {}, {}
    setmetatable(self, Tracker):add(_G)
    return self
end

---@param value any
---@return boolean # whether it is certain that the run has not made it
function Tracker:isOlder(value)
    return creators[value] ~= nil or self.known[value] or self.older and self.older[value] or false
end

---A module that was loaded during the run may hold tables that the run made.
---@param object any
---@return boolean # whether all that it holds is older too
function Tracker:holdsOlder(object)
    return not self.older and not (creators[object] and creators[object].serial > self.serial)
end

---@param object any
---@return table? # its copy, if it is a table that can be watched
function Tracker:copy(object)
    if type(object) ~= "table" or self.before[object] then
        return self.before[object]
    elseif not self:isOlder(object) or Tracker.isIgnored(object) or Tracker.isEngineObject(object) then
        return nil
    end
    local values = slots.copy(object)
    self.before[object] = values
    if self:holdsOlder(object) then
        for _, value in next, values do
            if type(value) == "table" or type(value) == "function" then
                self.known[value] = true
            end
        end
    end
    return values
end

---Watches a table, and those below it that the words lead to.
---@param object any
---@param words table<string, true>
function Tracker:follow(object, words)
    local values, followed = self:copy(object), slots.tableAt(self.followed, words)
    if values and not followed[object] then
        followed[object] = true
        for word in next, words do
            if type(values[word]) == "table" then
                self:follow(values[word], words)
            end
        end
    end
end

---Watches a value that the caller knows to be older, such as a module that the run requires.
---@param object any
function Tracker:add(object)
    if type(object) == "table" then
        self.known[object] = true
        self:follow(object, self.words)
    end
end

---@param object table
---@param limit integer
---@return integer # how many values it has, counted no further than the limit
local function countUpTo(object, limit)
    local count = 0
    for _ in next, object do
        count = count + 1
        if count >= limit then
            break
        end
    end
    return count
end

---Watches a table that a function works on, and the small ones near it, for which it may compute the keys.
---@param object table
---@param words table<string, true>
function Tracker:open(object, words)
    self:follow(object, words)
    if self.opened[object] or not self.before[object] or object == _G then
        return
    end
    self.opened[object] = true
    local level, left = { object }, NEARBY_VALUES
    for _ = 1, NEARBY_DEPTH do
        local below = {}
        for _, parent in ipairs(level) do
            for key, value in next, self.before[parent] do
                if left > 0 and type(value) == "table" and not rawequal(key, slots.META) and value ~= _G then
                    local count = countUpTo(value, left)
                    below[#below + 1] = count < left and self:copy(value) and value or nil
                    left = left - (count < left and count or 0) - 1
                end
            end
        end
        level = below
    end
end

---Watches an upvalue of an older function.
---@param holder function
---@param name string
---@return any # its value when it was first seen
function Tracker:addCell(holder, name)
    local index, value = slots.upvalue(holder, name)
    if index then
        local id = debug.upvalueid(holder, index)
        if not self.cells[id] then
            self.cells[id] = { holder = holder, name = name, value = value }
            if self:holdsOlder(holder) and (type(value) == "table" or type(value) == "function") then
                self.known[value] = true
            end
        end
        return self.cells[id].value
    end
end

---Watches what a function can write to without being given it.
---@param func function
---@return table<string, true>|false # its words
function Tracker:trackFunction(func)
    local words = code.isGame(func) and code.words(func)
    self.called[func] = words
    if words then
        self:follow(_G, words)
        for index = 1, debug.getinfo(func, "u").nups do
            local name, value = debug.getupvalue(func, index)
            if name ~= "" and self:isOlder(func) then
                value = self:addCell(func, name)
            end
            if type(value) == "table" then
                self:open(value, words)
            end
        end
    end
    return words
end

---A string that is given to a function may be a key in its tables, as the name of a signal is.
---@param words table<string, true>
---@param word string
function Tracker:addWord(words, word)
    local named = {}
    words[word] = true
    for object in next, self.followed[words] do
        named[#named + 1] = type(self.before[object][word]) == "table" and self.before[object][word] or nil
    end
    for _, object in ipairs(named) do
        self:follow(object, words)
    end
end

---To be called straight from a call hook.
---@param func function that is about to run
function Tracker:onCall(func)
    local words = self.called[func]
    if words == nil then
        words = self:trackFunction(func)
    end
    local calls = self.calls[func] or { count = 0, parameters = debug.getinfo(func, "u").nparams }
    self.calls[func], calls.count = calls, calls.count + 1
    for index = 1, calls.count <= (words and GAME_CALLS or ENGINE_CALLS) and calls.parameters or 0 do
        local _, argument = debug.getlocal(3, index)
        if not words then
            self.givenToEngine[type(argument) == "function" and argument] = true
        elseif type(argument) == "table" then
            self:open(argument, words)
        elseif type(argument) == "string" and not words[argument] then
            self:addWord(words, argument)
        end
    end
end

---Used once calls are no longer followed: assumes that the top level calls every function that it names.
function Tracker:guessCalls()
    local callees = {}
    for object in next, self.followed[self.words] do
        local class = self.before[object][slots.META]
        for word in next, self.words do
            local callee = self.before[object][word] or class and rawget(class, word)
            callees[#callees + 1] = type(callee) == "function" and { callee, object } or nil
        end
    end
    for _, call in ipairs(callees) do
        self:open(call[2], self.called[call[1]] or self:trackFunction(call[1]) or self.words)
    end
end

---Accepts a write that was not the run's.
---@param object table|function
---@param key any
---@param value any
---@return boolean # false if the place is not watched
function Tracker:ignoreWrite(object, key, value)
    local index = type(object) == "function" and slots.upvalue(object, key)
    local cell = index and self.cells[debug.upvalueid(object --[[@as function]], index)]
    if cell then
        cell.value = value
    elseif self.before[object] then
        self.before[object][key] = value
    end
    return (cell or self.before[object]) and true or false
end

---@return table<table, table<string, true>> # by each module's table that the code has named, the keys that it has
function Tracker:inputs()
    local inputs = heap.privateTable()
    for words, followed in next, self.followed do
        for object in next, followed do
            if creators[object] or object == _G then
                local named = slots.tableAt(inputs, object)
                for word in next, words do
                    named[word] = not rawequal(self.before[object][word], nil) or nil
                end
            end
        end
    end
    return inputs
end

---@return {object: table|function, key: any, was: any, now: any}[]
function Tracker:writes()
    local writes = {}
    local function compare(object, key, was, now)
        if not same(was, now) then
            writes[#writes + 1] = { object = object, key = key, was = was, now = now }
        end
    end
    for object, before in next, self.before do
        for key, was in next, before do
            compare(object, key, was, slots.get(object, key))
        end
        for key, now in next, object do
            if rawequal(before[key], nil) then
                compare(object, key, nil, now)
            end
        end
        if not before[slots.META] then
            compare(object, slots.META, nil, debug.getmetatable(object))
        end
    end
    for _, cell in next, self.cells do
        compare(cell.holder, cell.name, cell.value, slots.get(cell.holder, cell.name))
    end
    return writes
end

return Tracker
