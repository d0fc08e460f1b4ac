-- The functions that are written in a file, whether or not its code has made closures of them.
local util = require("jit.util")
local code = require("tecsdev.code")
local entries = require("tecsdev.entries")

local prototypes = {}

jit.off(true, true) -- each call of jit.util would end a trace

---@class tecsdev.Prototype
---@field digest string
---@field line integer
---@field parameters integer
---@field upvalues table<string, true> by name
---@field parent tecsdev.Prototype?
---@field children tecsdev.Prototype[]
---@field dump string of the whole file
---@field header string of that dump
---@field first integer where its bytecode lies in the dump, with its children's
---@field last integer

---@param dump string
---@param at integer
---@return integer # an unsigned LEB128 number
---@return integer # the position after it
local function readNumber(dump, at)
    local number, scale = 0, 1
    repeat
        local byte = dump:byte(at)
        number, scale, at = number + byte % 128 * scale, scale * 128, at + 1
    until byte < 128
    return number, at
end

---A dump has a header that ends in the chunk's name, and then each function after its children, behind its length.
---@param chunk function with its debug information
---@return tecsdev.Prototype
function prototypes.of(chunk)
    local dump = string.dump(chunk)
    local nameLength, at = readNumber(dump, select(2, readNumber(dump, #"\27LJ\2" + 1)))
    at = at + nameLength
    local header = dump:sub(1, at - 1)
    local function read(func, parent)
        local info = util.funcinfo(func)
        local self = { digest = code.digestOfPrototype(func), line = info.linedefined, upvalues = {} }
        self.parameters = info.params
        self.parent, self.children, self.dump, self.header, self.first = parent, {}, dump, header, at
        for index = 0, info.upvalues - 1 do
            self.upvalues[util.funcuvname(func, index)] = true
        end
        for constant in code.constants(func) do
            self.children[#self.children + 1] = type(constant) == "proto" and read(constant, self) or nil
        end
        local length, after = readNumber(dump, at)
        at = after + length
        self.last = at - 1
        return self
    end
    return read(assert(loadstring(dump)))
end

---@param prototype tecsdev.Prototype
---@return function # whose upvalues are all nil
function prototypes.instantiate(prototype)
    return (assert(loadstring(prototype.header .. prototype.dump:sub(prototype.first, prototype.last) .. "\0")))
end

---@param prototype tecsdev.Prototype
---@param visit fun(inner: tecsdev.Prototype)
function prototypes.eachInner(prototype, visit)
    for _, child in ipairs(prototype.children) do
        visit(child)
        prototypes.eachInner(child, visit)
    end
end

---@param olds tecsdev.Prototype[]
---@param news tecsdev.Prototype[]
---@return table<tecsdev.Prototype, tecsdev.Prototype> # for each that has not changed, the old one, or itself
local function findUnchanged(olds, news)
    local unchanged = {}
    local function pair(old, new)
        unchanged[old], unchanged[new] = old, old
    end
    -- Positions go first, since two functions may have the same code.
    for index, old in ipairs(#olds == #news and olds or {}) do
        if old.digest == news[index].digest then
            pair(old, news[index])
        end
    end
    entries.align(olds, news, function(item) return not unchanged[item] and item.digest or nil end, pair)
    return unchanged
end

---Edited functions are paired if as many of them follow the same unchanged one in both versions.
---@param old tecsdev.Prototype
---@param new tecsdev.Prototype
---@param edits table<tecsdev.Prototype, tecsdev.Prototype|false> gains each old one that has changed, with the new one
function prototypes.compare(old, new, edits)
    local unchanged = findUnchanged(old.children, new.children)
    local function groups(children)
        local byAnchor, anchor = {}, old
        for _, child in ipairs(children) do
            anchor = unchanged[child] or anchor
            byAnchor[anchor] = byAnchor[anchor] or {}
            byAnchor[anchor][#byAnchor[anchor] + 1] = not unchanged[child] and child or nil
        end
        return byAnchor
    end
    local newGroups = groups(new.children)
    for anchor, group in pairs(groups(old.children)) do
        local others = newGroups[anchor] or {}
        for index, child in ipairs(group) do
            edits[child] = #others == #group and others[index].parameters == child.parameters and others[index]
            prototypes.compare(child, edits[child] or { children = {} }, edits)
        end
    end
end

return prototypes
