-- One reload: puts the new runs of some files into the live game, whole or not at all.
--
-- The rule for state compares three values: what the old run gave a key, what the game has there now, and what the
-- new run gave it. Only where the first two agree does the third take over.
local Run = require("tecsdev.run")
local heap = require("tecsdev.heap")
local lasting = require("tecsdev.lasting")
local match = require("tecsdev.match")

local next, type, same = next, type, Run.same
local getupvalue, upvalueid = debug.getupvalue, debug.upvalueid

---@class tecsdev.Swap
---@field older tecsdev.Objects all that was there before it
---@field replacements table what `commit` replaces throughout the game
---@field undo function[] in the order of the changes
---@field finish function[] to be called once it is certain to apply
---@field cells table<userdata, tecsdev.Local> the new local for each old one, by upvalueid
---@field retired tecsdev.Set the old runs' functions
---@field merged {old: tecsdev.Run, new: tecsdev.Run}[]
---@field grown {was: table, added: table}[] tables that gained functions
local Swap = {}
Swap.__index = Swap

jit.off(true, true) -- each call of the debug library would end a trace, which costs more than compiling gains

---@param replacements table? that are known already
---@return tecsdev.Swap
function Swap.begin(replacements)
    local self = { undo = {}, finish = {}, cells = {}, retired = {}, grown = {}, merged = {} }
    self.older, self.replacements = heap.census(), replacements or {}
    return setmetatable(self, Swap)
end

---Notes a write that has been made, so that it can be taken back.
---@param object table
---@param key any
---@param was any
function Swap:note(object, key, was)
    self.undo[#self.undo + 1] = function() Run.put(object, key, was) end
end

---@param object table
---@param key any
---@param value any
function Swap:set(object, key, value)
    local was = Run.get(object, key)
    if not same(was, value) then
        self:note(object, key, was)
        Run.put(object, key, value)
        Run.disown(object, key, value)
    end
end

---@param was any what the old run gave
---@param live any
---@param now any what the new run gives
---@return boolean
local function takesEdit(was, live, now)
    if same(was, live) then
        return true
    end
    -- New code cannot use a value of the type that it has just given up. False is how Lua says "none yet".
    return was and now and type(was) ~= type(now) and type(live) == type(was) or false
end

---@param value any
---@return boolean # whether it may hold state that the game has changed
local function isObject(value)
    return type(value) == "table" or type(value) == "userdata" or type(value) == "cdata" or type(value) == "thread"
end

---@param values table
---@return integer[] # its positive whole keys, in order
local function positions(values)
    local keys = {}
    for key in next, values do
        if type(key) == "number" and key >= 1 and key % 1 == 0 then
            keys[#keys + 1] = key
        end
    end
    table.sort(keys)
    return keys
end

---Moves what a run has appended to somebody else's list to where the run before put its entries.
---@param list table without the new run's writes
---@param was table
---@param now table
local function realign(list, was, now)
    local length, appended, places, plain = #list, {}, {}, {}
    for _, key in ipairs(positions(was)) do
        if isObject(was[key]) or type(was[key]) == "function" then
            places[#places + 1] = rawequal(now[key], nil) and key or nil
        elseif was[key] == was[key] then
            plain[was[key]] = true
        end
    end
    while not rawequal(now[length + #appended + 1], nil) do
        local key = length + #appended + 1
        appended[#appended + 1], now[key] = now[key], nil
    end
    for _, value in ipairs(appended) do
        if places[1] and type(was[places[1]]) == type(value) then
            now[table.remove(places, 1)] = value
        elseif not plain[value] then
            length = length + 1
            now[length] = value
        end
    end
end

---Gives the keys of a table that the new run has set their new values, by the rule.
---@param object table
---@param was table
---@param now table
---@param skipList boolean
function Swap:assign(object, was, now, skipList)
    local added = {}
    for key, value in next, now do
        if not (skipList and type(key) == "number") and takesEdit(was[key], Run.get(object, key), value) then
            self:set(object, key, value)
            if type(value) == "function" and type(key) == "string" and rawequal(was[key], nil) then
                added[key] = value
            end
        end
    end
    if next(added) then
        self.grown[#self.grown + 1] = { was = was, added = added }
    end
end

---@param object table that the old run made, and whose twin the new run has made
---@param was table
---@param now table
function Swap:update(object, was, now)
    local rearranged = #object ~= #was -- a list that the game has added to or taken from is the game's as a whole
    self:assign(object, was, now, rearranged)
    for key, value in next, was do
        local listed = type(key) == "number"
        local stays = listed and rearranged or not listed and isObject(value) and not rawequal(key, Run.META)
        if rawequal(now[key], nil) and not stays and same(Run.get(object, key), value) then
            self:set(object, key, nil)
        end
    end
end

---@param old tecsdev.Run
---@param object table that was there before both runs
---@param now table the new run's writes, to which what still holds of the old run's is added
function Swap:updateShared(old, object, now)
    local was = old.initial[object] or {}
    self:assign(object, was, now, false)
    for key, value in next, was do
        if rawequal(now[key], nil) and not old.functions[value] then
            now[key] = value -- writing the value that is there already leaves no trace
        elseif rawequal(now[key], nil) and type(key) ~= "number" and same(Run.get(object, key), value) then
            self:set(object, key, old.covered[object] and old.covered[object][key])
        end
    end
    local keys = positions(was)
    for index = #keys, 1, -1 do
        local key = keys[index]
        if rawequal(now[key], nil) and same(rawget(object, key), was[key]) then
            for place = key, math.max(key, #object) do
                self:set(object, place, rawget(object, place + 1))
            end
        end
    end
end

---@param old tecsdev.Run
---@param new tecsdev.Run whose locals hold twins no longer
---@param keep boolean? whether the rule for state applies to them
function Swap:updateLocals(old, new, keep)
    for name, now in next, new.locals do
        local was = old.locals[name]
        if was and now then
            local _, live = getupvalue(was.holder, was.index)
            if keep and not takesEdit(was.value, live, now.value) then
                debug.setupvalue(now.holder, now.index, self.replacements[live] or live)
            end
            self.cells[upvalueid(was.holder, was.index)] = now
        end
    end
    for retired in next, old.functions do
        self.retired[retired] = true
    end
end

---Merges a run that has been captured, and whose writes to older tables have been taken back.
---@param old tecsdev.Run
---@param new tecsdev.Run
---@param keepLocals boolean?
function Swap:merge(old, new, keepLocals)
    for object, now in next, new.initial do
        if not new.made[object] and old.initial[object] then
            realign(object, old.initial[object], now)
        end
    end
    local found = match(old, new, self.older, keepLocals)
    for _, pairing in ipairs({ found.twins, found.successors }) do
        for from, to in next, pairing do
            self.replacements[from] = to
        end
    end
    new:succeed(old, found.twins)
    heap.rewrite(heap.reach(new, self.older), found.twins)

    for object in next, old.initial do
        if not old.made[object] then
            new.initial[object] = new.initial[object] or {}
        end
    end
    for object, now in next, new.initial do
        if not new.made[object] then
            self:updateShared(old, object, now)
        elseif old.made[object] then
            self:update(object, old.initial[object], now)
        end
    end
    for was, now in next, found.kin do -- for the objects that have `was` as their __index
        for key, value in next, now do
            if new.functions[value] and type(key) == "string" and rawequal(old.initial[was][key], nil) then
                self:set(was, key, rawget(was, key) or value)
            end
        end
    end
    self:updateLocals(old, new, keepLocals)
    self.merged[#self.merged + 1] = { old = old, new = new }
end

---Class libraries that copy methods into subclasses do so once. A subclass is known by the copies that it holds.
---@param class table
function Swap:inherit(class)
    for _, parent in ipairs(self.grown) do
        for key, method in next, parent.was do
            if self.retired[method] and rawequal(rawget(class, key), method) then
                for name, added in next, parent.added do
                    rawset(class, name, rawget(class, name) or added)
                end
                break
            end
        end
    end
end

---Lets a closure that old code made while the game ran share the new code's locals.
---@param closure function
function Swap:rejoin(closure)
    local index = 1
    while getupvalue(closure, index) do
        local cell = self.cells[upvalueid(closure, index)]
        if cell then
            debug.upvaluejoin(closure, index, cell.holder, cell.index)
        end
        index = index + 1
    end
end

function Swap:commit()
    for _, finish in ipairs(self.finish) do
        finish()
    end
    for _, class in ipairs(self.grown[1] and heap.list(self.older, "table") or {}) do
        if rawget(class, "__index") then
            self:inherit(class)
        end
    end
    heap.rewrite(self.older, self.replacements)
    for _, closure in ipairs(next(self.cells) and heap.sharing(self.older, self.cells) or {}) do
        if not self.retired[closure] then
            self:rejoin(closure)
        end
    end
    lasting.settle(self.merged)
    jit.flush() -- compiled traces take upvalues and the metatables of C types for constants
end

function Swap:rollBack()
    for index = #self.undo, 1, -1 do
        self.undo[index]()
    end
    jit.flush()
end

return Swap
