-- What one run of a file's top level did: the tables that it made, what it wrote into tables that were there
-- already, and its locals. The next run of the file is compared with this.
local heap = require("tecsdev.heap")
local util = require("jit.util")

local next, type, rawequal = next, type, rawequal

---@class tecsdev.Local
---@field holder function has it as an upvalue
---@field index integer
---@field value any at the end of the run

---@class tecsdev.Run
---@field name string of the module
---@field path string
---@field sources table<string, true> the chunk names of its own functions
---@field exports table what the module returned, under `value`, and whatever else is to be compared in order
---@field initial table<table, table> the values that it gave to each table's keys
---@field made tecsdev.Set the tables of `initial` that it created
---@field covered table<table, table> the functions that it overwrote
---@field functions tecsdev.Set its own, as far as they existed when it ended
---@field aliased tecsdev.Set tables and functions that it stored in more than one place
---@field locals table<string, tecsdev.Local|false> by file and name; false where several have one name
---@field reads table<string, true> files
---@field shaders table<string, tecsdev.Shader> by recipe
---@field declares boolean? whether it calls ffi.cdef
---@field forerunner tecsdev.Run? while it runs: the run that it is to replace
---@field words table<string, true>? while it runs: the names in its code
---@field before table<table, table>? while it runs: copies of the tables that those names lead to
---@field lent table<table, table>? while it runs: keys of its own tables that other files set
local Run = {}
Run.__index = Run

---Stands for a table's metatable among its keys.
Run.META = {}

---The runs in progress, innermost last.
---@type tecsdev.Run[]
Run.active = {}

---Tables whose writes are not for a reload to take back or to judge.
Run.unwatched = heap.privateTable()
Run.unwatched[package.loaded] = true

---The tables that some run has made.
Run.claimed = heap.privateTable()
local claimed = Run.claimed

---@param object table
---@return boolean # whether it is one of those, or a type of Tecs's, which changes when it is declared again
local function isLeftAlone(object)
    local kinds = package.loaded["tecs.kinds"]
    return Run.unwatched[object] or type(kinds) == "table" and rawget(kinds.byType, object) ~= nil
end

---@param object table
---@param key any
---@return any
function Run.get(object, key)
    if rawequal(key, Run.META) then
        return debug.getmetatable(object)
    end
    return rawget(object, key)
end

---@param object table
---@param key any
---@param value any
function Run.put(object, key, value)
    if rawequal(key, Run.META) then
        debug.setmetatable(object, value)
    else
        rawset(object, key, value)
    end
end

---@param a any
---@param b any
---@return boolean # rawequal, except that NaN is itself
function Run.same(a, b)
    return rawequal(a, b) or type(a) == "number" and type(b) == "number" and a ~= a and b ~= b
end

---@param tables table<table, table>
---@param object table
---@return table # its entry, which is added if need be
local function entry(tables, object)
    tables[object] = tables[object] or {}
    return tables[object]
end

---@param object table
---@return table
local function copy(object)
    local values = { [Run.META] = debug.getmetatable(object) }
    for key, value in next, object do
        values[key] = value
    end
    return values
end

---Tells the runs in progress that a write was not theirs.
---@param object table
---@param key any
---@param value any
function Run.disown(object, key, value)
    for _, outer in ipairs(Run.active) do
        if outer.before[object] then
            outer.before[object][key] = value
        else
            entry(outer.lent, object)[key] = true
        end
    end
end

---@param chunk function
---@return table<string, true>
local function wordsOf(chunk)
    local words = {}
    for index = 1, util.funcinfo(chunk).gcconsts do
        local constant = util.funck(chunk, -index)
        if type(constant) == "string" then
            words[constant] = true
        end
    end
    return words
end

---@param name string
---@param chunk function
---@param forerunner tecsdev.Run?
---@return tecsdev.Run
function Run.begin(name, chunk, forerunner)
    local source = debug.getinfo(chunk, "S").source
    local self = setmetatable({
        name = name,
        path = source:gsub("^@", ""):gsub("^%./", ""),
        sources = { [source] = true },
        exports = {},
        initial = {},
        made = {},
        covered = {},
        functions = {},
        aliased = {},
        locals = {},
        reads = {},
        shaders = {},
        words = wordsOf(chunk),
        before = {},
        lent = {},
        forerunner = forerunner,
    }, Run)
    for _, field in ipairs({ "made", "functions", "aliased", "locals", "reads", "sources" }) do
        heap.private[self[field]] = true
    end
    self:watch(_G)
    Run.active[#Run.active + 1] = self
    return self
end

---Notes the contents of a table that was there before this run, and of those in it that the code names.
---@param object any
---@param isNew boolean? it is another file's, made during this run, and so may lead back to this run's own tables
function Run:watch(object, isNew)
    if type(object) ~= "table" or self.before[object] or isLeftAlone(object) then
        return
    elseif isNew and not claimed[object] then
        return
    end
    self.before[object] = copy(object)
    for word in next, self.words do
        self:watch(rawget(object, word), isNew)
    end
end

---@param value any
---@return boolean # whether it is a function that was written in this file
function Run:owns(value)
    return type(value) == "function" and self.sources[debug.getinfo(value, "S").source] or false
end

---Ends the run, and any inside it that an error has cut short.
---@param visit fun(object: table, key: any, was: any) called for each write to a watched table
function Run:stop(visit)
    repeat
        local ended = table.remove(Run.active)
    until ended == self or not ended
    for object, before in next, self.before do
        local now = copy(object)
        for key, value in next, now do
            if not Run.same(before[key], value) then
                entry(self.initial, object)[key] = value
                if type(value) == "function" and type(before[key]) == "function" then
                    entry(self.covered, object)[key] = before[key]
                end
                visit(object, key, before[key])
            end
        end
        for key, value in next, before do
            if rawequal(now[key], nil) then
                visit(object, key, value)
            end
        end
    end
end

---@param holder function
---@param add fun(value: any)
function Run:noteLocals(holder, add)
    local info = debug.getinfo(holder, "Su")
    for index = 1, info.nups do
        local name, value = debug.getupvalue(holder, index)
        name = info.source .. " " .. name
        local known = self.locals[name]
        if not (known and debug.upvalueid(known.holder, known.index) == debug.upvalueid(holder, index)) then
            self.locals[name] = known == nil and { holder = holder, index = index, value = value }
            add(value)
        end
    end
end

---Copies all that the run made. Follows `stop`.
---@param older tecsdev.Set what is known to have been there before
function Run:capture(older)
    local waiting, stored = {}, {}
    local function add(value)
        if rawequal(value, nil) or older[value] or self.made[value] or self.functions[value] then
            return
        elseif type(value) == "table" and not (self.before[value] or claimed[value] or isLeftAlone(value)) then
            self.made[value], claimed[value] = true, true
            waiting[#waiting + 1] = value
        elseif self:owns(value) then
            self.functions[value] = true
            waiting[#waiting + 1] = value
        end
    end
    local function store(values)
        for _, value in next, values do
            if type(value) == "table" or type(value) == "function" then
                self.aliased[value], stored[value] = stored[value], true
                add(value)
            end
        end
    end
    store(self.exports)
    for _, values in next, self.initial do
        store(values)
    end
    while #waiting > 0 do
        local object = table.remove(waiting)
        if type(object) == "function" then
            self:noteLocals(object, add)
            if debug.getfenv(object) ~= _G then
                add(debug.getfenv(object))
            end
        else
            local values = copy(object)
            for key in next, self.lent[object] or {} do
                values[key] = nil
            end
            self.initial[object] = self.name ~= "main" and values or nil -- which never runs again
            store(values)
        end
    end
    self.words, self.before, self.lent, self.forerunner = nil, nil, nil, nil
end

---Puts back the functions that the run overwrote, so that the next does not wrap its own wrappers.
---@return function # which undoes that
function Run:uncover()
    local live = {}
    for object, covered in next, self.covered do
        for key, was in next, covered do
            live[#live + 1] = { object, key, rawget(object, key) }
            rawset(object, key, was)
        end
    end
    return function()
        for _, slot in ipairs(live) do
            rawset(slot[1], slot[2], slot[3])
        end
    end
end

---Takes over from the file's run before, whose tables stand in for their twins.
---@param old tecsdev.Run
---@param twins table
function Run:succeed(old, twins)
    for object in next, old.made do
        claimed[object] = nil
    end
    for object, twin in next, twins do
        if self.made[object] then
            self.made[object], claimed[object] = nil, nil
            self.made[twin], claimed[twin] = true, true
        end
    end
end

return Run
