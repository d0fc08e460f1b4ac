-- Pairs each table, function, local and LÖVE object of a new run with its counterpart in the run before.
local entries = require("tecsdev.entries")
local objects = require("tecsdev.objects")
local rule = require("tecs.rule")
local slots = require("tecsdev.slots")

local next, type, rawequal = next, type, rawequal

jit.off(true, true) -- each call of the debug library would end a trace, which costs more than compiling gains

---The entries that the two runs gave one table.
---@class tecsdev.Collection
---@field olds tecsdev.Entry[]
---@field news tecsdev.Entry[]
---@field partners table<tecsdev.Entry, tecsdev.Entry> both ways

---@class tecsdev.Match
---@field old tecsdev.Run
---@field new tecsdev.Run
---@field older tecsdev.Set every object that existed before the new run
---@field previous table for each new value that is paired, the old one
---@field newToOld table each new table or object, and the old one that is used in its place
---@field oldToNew table each old function or object, and the new one that is used in its place
---@field resetTables table<table, table> with `freshLocals`: each old local table, and the new one of that name
---@field cells table<tecsdev.Cell, tecsdev.Cell> each new upvalue, and the old one
---@field collections table<table, tecsdev.Collection> by the live table
---@field names table<any, string> of old values, for messages
---@field freshLocals boolean? only the classes among the locals are kept
---@field [string] any
local Match = {}
Match.__index = Match

---@param object table
---@return boolean
local function isClass(object)
    for key in next, object do
        if type(key) == "string" and key:sub(1, 2) == "__" then
            return true
        end
    end
    return false
end

---@param value any
---@return boolean # whether it has state that Lua cannot look into
local function isOpaque(value)
    if type(value) == "function" then -- made by coroutine.wrap
        return debug.getinfo(value, "S").what == "C" and type(select(2, debug.getupvalue(value, 1))) == "thread"
    end
    return rule.isObject(value) and type(value) ~= "table"
end

---Queues a possible pair. A pair that is found under a list index, or whose values have several names, is less certain,
---so it waits in `weakPairs` until the others have been tried.
---@param was any
---@param now any
---@param key any under which both were found
---@param isReset boolean?
function Match:propose(was, now, key, isReset)
    if type(was) == type(now) and (type(now) == "function" or rule.isObject(now)) then
        local isWeak = type(key) == "number" or self.old.aliased[was] and self.new.aliased[now]
        local queue = isWeak and self.weakPairs or self.strongPairs
        table.insert(queue, { was = was, now = now, key = key, isReset = isReset })
    end
end

---@param object table|function the live one
---@param was table
---@param now table
---@param isReset boolean?
function Match:proposeValues(object, was, now, isReset)
    local isEntry = not isReset and type(object) == "table" and self:collect(object, was, now) or {}
    for key, value in next, now do
        if not isEntry[key] then
            self:propose(was[key], value, key, isReset and not rawequal(key, slots.META))
        end
    end
end

---Sets aside the entries of a table, to be paired once all that has a name is.
---@param object table
---@param was table
---@param now table
---@return tecsdev.Set? # the keys of the new ones
function Match:collect(object, was, now)
    local old, new = self.old, self.new
    -- In a list of the run's own that nobody else has touched, positions are as good as names.
    local isShared = now == new.initial[object] or rule.isResized(object, was)
    local function lister(run)
        local first = run.appended[object] or math.huge
        return function(index, value)
            -- An index that both runs write identifies its value as a name does, unless a library's counter chose it.
            local isNamed = not (rawequal(was[index], nil) or rawequal(now[index], nil) or self.hasCounts)
                and index < (new.appended[object] or math.huge)
            return not isNamed and (index >= first or isShared and entries.callbackIn(run, value) ~= nil)
        end
    end
    local olds, news, keys = {}, {}, {}
    for _, entry in ipairs(entries.of(new, now, lister(new))) do
        if entry.isListed or not self.older[entry.key] then
            news[#news + 1], keys[entry.key] = entry, true
        end
    end
    for _, entry in ipairs(entries.of(old, was, lister(old))) do
        olds[#olds + 1] = (keys[entry.key] or rawequal(now[entry.key], nil)) and entry or nil
    end
    if olds[1] or news[1] then
        self.collections[object] = { olds = olds, news = news, partners = {} }
        table.insert(self.unaligned, self.collections[object])
        return keys
    end
end

---@param collection tecsdev.Collection
function Match:align(collection)
    local partners = collection.partners
    local function pair(old, new)
        partners[old], partners[new] = new, old
        self:tryPair(old.subject, new.subject)
        self:propose(old.value, new.value)
    end
    entries.align(collection.olds, collection.news, function(entry, isNew)
        local subject = entry.subject
        return isNew and self.previous[subject] or subject == subject and subject or tostring(subject)
    end, pair)
    for _, describe in ipairs(entries.comparisons) do
        entries.align(collection.olds, collection.news, function(entry, isNew)
            local run, subject = isNew and self.new or self.old, entry.subject
            local isFree = not (partners[entry] or self.taken[subject]) and (run.made[subject] or entry.callback)
            return isFree and describe(run, entry) or nil
        end, pair)
    end
end

---@param was tecsdev.Cell?
---@param now tecsdev.Cell?
function Match:pairCells(was, now)
    if was and now and not (self.taken[was] or self.taken[now]) then
        self.taken[was], self.taken[now] = true, true
        if debug.upvalueid(was.holder, was.index) ~= debug.upvalueid(now.holder, now.index) then
            self.cells[now] = was
            table.insert(self.pendingCells, now)
        end
    end
end

---@param was function
---@param now function
function Match:pairFunctions(was, now)
    self.oldToNew[was] = now
    for index = 1, debug.getinfo(now, "u").nups do
        local before = slots.upvalue(was, (debug.getupvalue(now, index)))
        if before then
            self:pairCells(self.oldCells[debug.upvalueid(was, before)], self.newCells[debug.upvalueid(now, index)])
        end
    end
end

---Pairs two values if they can be.
---@param was any
---@param now any
---@param key any
---@param isReset boolean?
function Match:tryPair(was, now, key, isReset)
    local old, new = self.old, self.new
    if self.taken[was] or self.taken[now] or self.older[now] or rawequal(was, now) then
        return
    elseif old.functions[was] and new.functions[now] then
        self:pairFunctions(was, now)
    elseif old.closures[was] and new.closures[now] then
        self:pairFunctions(was, now)
    elseif old.made[was] and new.made[now] then
        isReset = isReset and not isClass(was)
        if isReset then
            self.resetTables[was] = now
        else
            self.newToOld[now] = was
        end
        self:proposeValues(was, old.initial[was], new.initial[now], isReset)
    elseif isReset or not (isOpaque(was) and isOpaque(now)) or not objects.pair(self, was, now) then
        return
    end
    self.taken[was], self.taken[now], self.previous[now] = true, true, was
    self.names[was] = type(key) == "string" and key or nil
end

---Tries all queued pairs, and those that they lead to.
function Match:drain()
    while self.strongPairs[1] or self.weakPairs[1] or self.pendingCells[1] do
        -- A local that holds a table is often a second name for it, so fields and functions go first.
        local queue = self.strongPairs[1] and "strongPairs" or self.weakPairs[1] and "weakPairs" or "pendingCells"
        local batch = self[queue]
        self[queue] = {}
        for _, item in ipairs(batch) do
            if queue == "pendingCells" then
                local isReset = self.freshLocals and self.new.functions[item.holder]
                self:propose(self.cells[item].value, item.value, item.name, isReset)
            else
                self:tryPair(item.was, item.now, item.key, item.isReset)
            end
        end
    end
end

---@param run tecsdev.Run
---@return table<string, tecsdev.Cell[]> # its own locals that are not paired yet, by file and name, from the top down
function Match:localsOf(run)
    local byName, lines = {}, {}
    for _, cell in ipairs(run.cells) do
        if run.functions[cell.holder] and not self.taken[cell] then
            local info = debug.getinfo(cell.holder, "S")
            lines[cell] = info.linedefined
            table.insert(slots.tableAt(byName, info.source .. " " .. cell.name), cell)
        end
    end
    for name, cells in next, byName do
        table.sort(cells, function(a, b) return lines[a] < lines[b] end)
        for index = 2, #cells do
            if lines[cells[index]] == lines[cells[index - 1]] then
                byName[name] = nil -- made in a loop, in an order that is not known
            end
        end
    end
    return byName
end

function Match:pairLocalsByName()
    local olds = self:localsOf(self.old)
    for name, cells in next, self:localsOf(self.new) do
        for index, cell in ipairs(olds[name] and #olds[name] == #cells and cells or {}) do
            self:pairCells(olds[name][index], cell)
        end
    end
end

---Excludes from pairing what only the old run has stored by name in another module's table. It is probably a cached
---object, which must keep its identity.
function Match:reserveCached()
    for object, was in next, self.old.initial do
        if not self.old.made[object] and object ~= _G then
            local now = self.new.initial[object] or {}
            for key, value in next, was do
                if type(key) == "string" and rule.isObject(value) and rawequal(now[key], nil) then
                    self.taken[value] = true
                end
            end
        end
    end
end

function Match:alignCollections()
    while self.unaligned[1] do
        self:align(table.remove(self.unaligned))
        self:drain()
    end
end

---@param old tecsdev.Run
---@param new tecsdev.Run
---@param older tecsdev.Set
---@param freshLocals boolean?
---@return tecsdev.Match
return function(old, new, older, freshLocals)
    local self = setmetatable({ old = old, new = new, older = older, freshLocals = freshLocals }, Match)
    self.previous, self.newToOld, self.oldToNew, self.resetTables, self.cells, self.collections = {}, {}, {}, {}, {}, {}
    self.names, self.taken, self.strongPairs, self.weakPairs, self.pendingCells, self.unaligned = {}, {}, {}, {}, {}, {}
    self.oldCells, self.newCells = old:cellsById(), new:cellsById()
    self.hasCounts = old:counts()[1] ~= nil
    objects.index(self)

    for key, value in next, new.exports do
        if type(value) ~= "function" and type(old.exports[key]) == type(value) then
            self:tryPair(old.exports[key], value)
        end
    end
    self:reserveCached()
    for object, values in next, new.initial do
        if not new.made[object] then
            self:proposeValues(object, old.initial[object] or {}, values)
        end
    end
    self:drain()
    self:pairLocalsByName()
    self:drain()
    self:alignCollections()
    objects.pairUnnamed(self)
    self:alignCollections()
    return self
end
