-- Puts the values of a new run into the live game, by the rule for state.
local Run = require("tecsdev.run")
local cdata = require("tecsdev.cdata")
local code = require("tecsdev.code")
local entries = require("tecsdev.entries")
local heap = require("tecsdev.heap")
local match = require("tecsdev.match")
local objects = require("tecsdev.objects")
local rule = require("tecs.rule")
local slots = require("tecsdev.slots")
local hostState = require("tecsdev.hoststate")

local next, type, rawequal, same, META = next, type, rawequal, rule.same, slots.META

jit.off(true, true) -- each call of the debug library would end a trace, which costs more than compiling gains

---@class tecsdev.Merge
---@field swap tecsdev.Swap
---@field old tecsdev.Run
---@field new tecsdev.Run
---@field found tecsdev.Match
---@field isGuarded boolean whether the new run may have skipped code that is meant to run once
---@field resized {from: integer, to: integer}[] the lengths of lists whose entries have come or gone
local Merge = {}
Merge.__index = Merge

---Records an edited value that does not apply because the game has changed it, for the console.
---@param owner any the table, if it is in one
---@param key any
---@param was any
---@param live any
---@param now any
function Merge:noteKept(owner, key, was, live, now)
    local isPlain = not (rule.isObject(now) or type(now) == "function" or rawequal(was, nil))
    if isPlain and not same(was, now) and not same(live, now) then
        local prefix = self.found.names[owner]
        if type(key) == "string" then
            self.swap:noteKept(prefix and prefix .. "." .. key or key)
        elseif prefix then
            self.swap:noteKept(prefix)
        end
    end
end

-- ---- Entries ----

---@param list table
---@param value any
---@return any # its key; a list's may have changed since it was added
local function keyOf(list, value)
    for key, held in next, list do
        if type(key) == "number" and same(held, value) then
            return key
        end
    end
end

---@param object table
---@param entry tecsdev.Entry
---@return any # nil if the game has taken it out
local function liveKey(object, entry)
    if entry.isListed then
        return same(rawget(object, entry.key), entry.value) and entry.key or keyOf(object, entry.value)
    end
    return not rawequal(rawget(object, entry.key), nil) and entry.key or nil
end

---For an entry that the new run did not make: whether the edit removed it, as opposed to a run-once guard having
---skipped it.
---@param collection tecsdev.Collection
---@param entry tecsdev.Entry
---@return boolean
function Merge:wasRemovedByEdit(collection, entry)
    if not entry.callback then
        local isOwn = self.old.made[entry.subject] or type(entry.subject) == "userdata"
        return isOwn and collection.news[1] ~= nil or false
    end
    for made in next, self.isGuarded and self.new.functions or {} do
        if code.digest(made) == code.digest(entry.callback) and not self.found.previous[made] then
            return true -- the same code has been given elsewhere
        end
    end
    return not self.isGuarded
end

---@param object table
---@param entry tecsdev.Entry
function Merge:removeEntry(object, entry)
    local key = liveKey(object, entry)
    for place = entry.isListed and key or 1, entry.isListed and key and #object - 1 or 0 do
        self.swap:set(object, place, rawget(object, place + 1))
        key = place + 1
    end
    if key then
        self.swap:set(object, key, nil)
    end
end

---@param object table
---@param entry tecsdev.Entry
function Merge:addEntry(object, entry)
    local newToOld, key = self.found.newToOld, entry.key
    local first = self.new.appended[object] or math.huge
    if entry.isListed and (key >= first or not rawequal(rawget(object, key), nil)) then
        key = #object + 1
    end
    self.swap:set(object, newToOld[key] or key, newToOld[entry.value] or entry.value)
end

---A paired entry keeps its position. If the game has removed it, as it does a timer that has fired, it is not added
---again.
---@param object table
---@param was table
---@param now table gains the old entries that still stand
---@return table was
---@return table now both without their entries
function Merge:updateEntries(object, was, now)
    local collection = self.found.collections[object]
    if not collection then
        return was, now
    end
    local length, otherWas, otherNow = #object, slots.copy(was), slots.copy(now)
    otherWas[META], otherNow[META] = was[META], now[META]
    for _, entry in ipairs(collection.news) do
        otherNow[self.found.newToOld[entry.key] or entry.key] = nil
    end
    for _, entry in ipairs(collection.olds) do
        local partner, key = collection.partners[entry], liveKey(object, entry)
        otherWas[entry.key] = nil
        if partner and key then
            if not entry.isListed and same(rawget(object, key), entry.value) then
                self.swap:set(object, key, self.found.newToOld[partner.value] or partner.value)
            end
            table.insert(self.swap.keptEntries, { object = object, key = key, value = rawget(object, key) })
        elseif not partner and self:wasRemovedByEdit(collection, entry) then
            self:removeEntry(object, entry)
        elseif not partner and not (entry.isListed and collection.news[1]) then
            now[entry.key] = entry.value
            self.new.appended[object] = self.new.appended[object] or self.old.appended[object]
        end
    end
    for _, entry in ipairs(collection.news) do
        if not collection.partners[entry] then
            self:addEntry(object, entry)
        end
    end
    self.resized[#self.resized + 1] = #object ~= length and { from = length, to = #object } or nil
    return otherWas, otherNow
end

---A library may keep the length of its list in a variable, which has to follow.
---@param counts tecsdev.Count[] as they were before the merge
function Merge:recount(counts)
    for _, list in ipairs(self.resized) do
        for _, count in ipairs(counts) do
            if count.value == list.from then
                self.swap:set(count.object, count.key, list.to)
            end
        end
    end
end

-- ---- Tables ----

---@param object table|function
---@param was table
---@param key any
---@param value any
function Merge:take(object, was, key, value)
    if not (rule.isObject(value) or type(value) == "function" or same(slots.get(object, key), value)) then
        slots.tableAt(self.swap.edited, object)[key] = true
    end
    self.swap:set(object, key, value)
    if type(value) == "function" and type(key) == "string" and rawequal(was[key], nil) then
        slots.tableAt(self.swap.addedMethods, was)[key] = value
    end
end

---@param object table that the old run made, and that is paired with one of the new run's
---@param was table
---@param now table
function Merge:updateOwn(object, was, now)
    if same(debug.getmetatable(object), was[META]) then
        self.swap:set(object, META, now[META])
    end
    was, now = self:updateEntries(object, was, now)
    local hasListEntries = self.found.collections[object] and rule.isResized(object, self.old.initial[object])
    rule.merge(object, was, now, function(key, value)
        if not (rawequal(key, META) or hasListEntries and type(key) == "number") then
            self:take(object, was, key, value)
        end
    end, function(key) self:noteKept(object, key, was[key], rawget(object, key), now[key]) end)
end

---Deals with a slot that the old run wrote and the new one has not.
---@param object table|function
---@param key any
---@param value any
function Merge:updateUnwritten(object, key, value)
    local old, new = self.old, self.new
    local overwritten = old.overwritten[object] and old.overwritten[object][key]
    if rawequal(overwritten, nil) or self.isGuarded and object ~= _G then
        new.initial[object][key] = value -- writing the value that is there already leaves no trace
        if not rawequal(overwritten, nil) then
            slots.tableAt(new.overwritten, object)[key] = overwritten
        end
    elseif same(slots.get(object, key), value) then
        self.swap:set(object, key, old:originalValue(object, key))
    end
end

---@param object table|function that was there before both runs
---@param was table
---@param now table the new run's writes
function Merge:updateShared(object, was, now)
    was, now = self:updateEntries(object --[[@as table]], was, now)
    for key, value in next, now do
        local before, live = was[key], slots.get(object, key)
        if rawequal(before, nil) and not rawequal(live, nil) then
            before = Run.original(object, key)
        end
        if rule.takesEdit(before, live, value) then
            self:take(object, was, key, value)
        else
            self:noteKept(object, key, was[key], live, value)
        end
    end
    for key, value in next, was do
        if rawequal(now[key], nil) then
            self:updateUnwritten(object, key, value)
        end
    end
end

---With `freshLocals`, existing objects still have the old local table as their __index, so that table gets the new
---methods.
function Merge:updateResetTables()
    for was, now in next, self.found.resetTables do
        for key, value in next, now do
            if self.new.functions[value] and type(key) == "string" and rawequal(self.old.initial[was][key], nil) then
                self.swap:set(was, key, rawget(was, key) or value)
            end
        end
    end
end

function Merge:updateLocals()
    local swap = self.swap
    for now, was in next, self.found.cells do
        local _, live = debug.getupvalue(was.holder, was.index)
        local isReset = self.found.freshLocals and self.new.functions[now.holder]
        local isKept = not isReset and not rule.takesEdit(was.value, live, now.value)
        if isKept then
            debug.setupvalue(now.holder, now.index, swap.replacements[live] or live)
            self:noteKept(nil, now.name, was.value, live, now.value)
        end
        local id = debug.upvalueid(was.holder, was.index)
        swap.cells[id] = now
        swap.unedited[id] = isKept or not isReset and same(swap.replacements[was.value] or was.value, now.value) or nil
    end
    for func in next, self.old.functions do
        swap.oldFunctions[func] = true
    end
end

-- ---- The whole ----

---Gives the new run an empty set of writes for each older object that the old run wrote to, so that the merge sees
---which writes are gone. That includes a library's list of handlers, if a call by the old run created it.
---@param old tecsdev.Run
---@param new tecsdev.Run
local function inheritShared(old, new)
    local function inheritLists(values, written, depth)
        for key, value in next, values do
            if old.made[value] and not new.initial[value] and not written[key] and not rawequal(key, META) then
                for inner, held in next, old.initial[value] do
                    local isEntry = type(inner) ~= "string" and not rawequal(inner, META)
                    if isEntry and old.functions[entries.callbackIn(old, inner) or entries.callbackIn(old, held)] then
                        new.initial[value] = {}
                    end
                end
                if depth > 1 then
                    inheritLists(old.initial[value], {}, depth - 1)
                end
            end
        end
    end
    for object, values in next, old.initial do
        if not old.made[object] then
            inheritLists(values, slots.tableAt(new.initial, object), 2)
        end
    end
end

---Code under `if not done then done = true` runs only the first time. A flag of the old run's that the new one has
---not written is a sign of that, unless the edit has taken code away.
---@param old tecsdev.Run
---@param new tecsdev.Run
---@return boolean
local function isGuarded(old, new)
    for object, was in next, old.initial do
        for key, value in next, not old.made[object] and was or {} do
            local isFlag = type(key) == "string" and (value == true or object == _G and type(value) ~= "function")
            if isFlag and rawequal(new.initial[object][key], nil) then
                return not code.hasShrunk(old.chunk, new.chunk)
            end
        end
    end
    return false
end

---Merges a run that has been captured, and whose writes to older objects have been taken back.
---@param swap tecsdev.Swap
---@param old tecsdev.Run
---@param new tecsdev.Run
---@param freshLocals boolean? the rule is not to apply to its locals
return function(swap, old, new, freshLocals)
    inheritShared(old, new)
    local found = match(old, new, swap.older, freshLocals)
    local self = { swap = swap, old = old, new = new, found = found, isGuarded = isGuarded(old, new), resized = {} }
    setmetatable(self, Merge)
    objects.merge(swap, found, self.isGuarded)
    cdata.merge(swap, found)
    for _, pairing in ipairs({ found.newToOld, found.oldToNew }) do
        for from, to in next, pairing do
            swap.replacements[from] = to
        end
    end
    new:takeOverFrom(old, found.newToOld)
    heap.rewrite(heap.reach(new, swap.older), found.newToOld)

    local oldCounts, newCounts = old:counts(), new:counts()
    for object, now in next, new.initial do
        if not new.made[object] then
            self:updateShared(object, old.initial[object] or {}, now)
        elseif old.made[object] then
            self:updateOwn(object, old.initial[object], now)
        end
    end
    self:recount(oldCounts)
    self:recount(newCounts)
    self:updateResetTables()
    self:updateLocals()
    hostState.merge(swap, old, new)
    swap.merged[#swap.merged + 1] = { old = old, new = new }
end
