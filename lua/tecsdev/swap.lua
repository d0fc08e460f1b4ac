-- One reload as a transaction: a change to the live game that is either committed whole or rolled back.
local Run = require("tecsdev.run")
local heap = require("tecsdev.heap")
local patch = require("tecsdev.patch")
local rule = require("tecs.rule")
local slots = require("tecsdev.slots")

local next = next

---@class tecsdev.Swap
---@field older tecsdev.Objects every object that existed before it
---@field replacements table what `commit` replaces throughout the game
---@field undo function[] in the order of the changes
---@field unloads {unload: function, table: table}[] the modules whose `__unload` is due
---@field finish function[] to be called once the game has the new code
---@field keptEntries {object: table, key: any, value: any}[] entries that both runs have made
---@field cells table<userdata, tecsdev.Cell> the new local for each old one, by upvalueid
---@field unedited table<userdata, true> those of them that go on with the old one's value
---@field oldFunctions tecsdev.Set the old runs' functions
---@field merged {old: tecsdev.Run, new: tecsdev.Run}[]
---@field addedMethods table<table, table> for a table's old values, the functions that the table has gained
---@field held tecsdev.Objects? what Lua can reach after the change; found when first needed
---@field edited table<table, table<any, true>> the keys whose plain values have changed
---@field kept table<string, true> names whose edit does not apply, since the game has changed them
local Swap = {}
Swap.__index = Swap

jit.off(true, true) -- each call of the debug library would end a trace, which costs more than compiling gains

---@param replacements table? that are known already
---@return tecsdev.Swap
function Swap.begin(replacements)
    local self = { undo = {}, unloads = {}, finish = {}, keptEntries = {}, cells = {}, unedited = {} }
    self.oldFunctions, self.merged, self.addedMethods, self.edited, self.kept = {}, {}, {}, {}, {}
    self.older, self.replacements = heap.allReachable(), replacements or {}
    return setmetatable(self, Swap)
end

---Notes a write that has been made, so that it can be taken back.
---@param object table|function
---@param key any
---@param was any
function Swap:note(object, key, was)
    self.undo[#self.undo + 1] = function() slots.put(object, key, was) end
end

---@param object table|function
---@param key any
---@param value any
function Swap:set(object, key, value)
    local was = slots.get(object, key)
    if not rule.same(was, value) then
        self:note(object, key, was)
        slots.put(object, key, value)
        Run.markForeignWrite(object, key, value)
    end
end

---@param name string
function Swap:noteKept(name)
    self.kept[name] = true
end

---@param list table
---@param value any
---@return boolean
local function contains(list, value)
    for _, held in next, list do
        if rawequal(held, value) then
            return true
        end
    end
    return false
end

---Calls the modules' `__unload`. That removes the old run's entries, which by now stand for the new run's too, so the
---paired ones are put back.
function Swap:unload()
    for _, module in ipairs(self.unloads) do
        patch.try(module.unload, module.table)
    end
    for _, entry in ipairs(self.unloads[1] and self.keptEntries or {}) do
        local object, key, value = entry.object, entry.key, entry.value
        if type(key) ~= "number" then
            rawset(object, key, value)
        elseif not contains(object, value) then
            table.insert(object, math.min(key, #object + 1), value)
        end
    end
end

---Some class libraries copy methods into a subclass when it is defined. This gives a subclass the methods that its
---parent has gained; a subclass is recognised by holding one of the parent's old methods.
---@param class table
function Swap:inherit(class)
    for parent, added in next, self.addedMethods do
        for key, method in next, parent do
            if self.oldFunctions[method] and rawequal(rawget(class, key), method) then
                for name, gained in next, added do
                    rawset(class, name, rawget(class, name) or gained)
                end
                break
            end
        end
    end
end

---Lets a closure of the old code share the new code's locals. A function that the old top level made, and that the game
---still holds, keeps its own of those that were edited.
---@param closure function
function Swap:rejoin(closure)
    local index = 1
    while debug.getupvalue(closure, index) do
        local id = debug.upvalueid(closure, index)
        local cell = self.cells[id]
        if cell and (self.unedited[id] or not self.oldFunctions[closure]) then
            debug.upvaluejoin(closure, index, cell.holder, cell.index)
        end
        index = index + 1
    end
end

function Swap:commit()
    self:unload()
    for _, class in ipairs(next(self.addedMethods) and heap.list(self.older, "table") or {}) do
        if rawget(class, "__index") then
            self:inherit(class)
        end
    end
    heap.rewrite(self.older, self.replacements)
    for _, closure in ipairs(next(self.cells) and heap.sharing(self.older, self.cells) or {}) do
        if not self.replacements[closure] then
            self:rejoin(closure)
        end
    end
    for _, finish in ipairs(self.finish) do
        finish()
    end
    jit.flush() -- compiled traces take upvalues and the metatables of C types for constants
end

function Swap:rollBack()
    for index = #self.undo, 1, -1 do
        self.undo[index]()
    end
    jit.flush()
end

return Swap
