-- Inspects a function's bytecode: the names that it uses, and a digest that changes only when its code does.
local util = require("jit.util")
local heap = require("tecsdev.heap")

local code = {}

jit.off(true, true) -- each call of jit.util would end a trace

---@param value any
---@return boolean # whether it is a Lua function of the game's or of one of its libraries
function code.isGame(value)
    if type(value) ~= "function" then
        return false
    end
    local info = debug.getinfo(value, "S")
    local source = info.source
    local isOurs = source:find("^@tecs2?d?[/.]") or source:find("/tecsdev/", 1, true) or source:find("^=?%[love ")
    return info.what ~= "C" and not isOurs
end

---@param func any a function or a prototype
---@return fun(): any # which gives its strings, table templates and inner prototypes
function code.constants(func)
    local index, count = 0, util.funcinfo(func).gcconsts
    return function()
        index = index + 1
        return index <= count and util.funck(func, -index) or nil
    end
end

---@param func any a function or a prototype
---@param withInner boolean? also those of the functions in it
---@return table<string, true> # the fields, globals and strings that it names
function code.words(func, withInner)
    local words = {}
    for constant in code.constants(func) do
        if type(constant) == "string" then
            words[constant] = true
        elseif withInner and type(constant) == "proto" then
            for word in next, code.words(constant, true) do
                words[word] = true
            end
        end
    end
    return words
end

---@param func any a function or a prototype
---@param visit fun(inner: any) called with the prototype of each function that is written in it, at any depth
local function eachInner(func, visit)
    for constant in code.constants(func) do
        if type(constant) == "proto" then
            visit(constant)
            eachInner(constant, visit)
        end
    end
end

---@param old function
---@param new function
---@return boolean # whether the new one has lost statements of its own, or inner functions
function code.hasShrunk(old, new)
    local gained = 0
    eachInner(old, function() gained = gained - 1 end)
    eachInner(new, function() gained = gained + 1 end)
    return gained < 0 or util.funcinfo(new).bytecodes < util.funcinfo(old).bytecodes
end

---@param value any
---@return string # which is the same for equal plain values; of an object, only its type
function code.literal(value)
    if type(value) == "string" or type(value) == "number" or type(value) == "boolean" then
        return tostring(value)
    end
    return type(value)
end

---@param prototype any whose bytecode has never run
---@return string # its digest
function code.digestOfPrototype(prototype)
    local info, parts = util.funcinfo(prototype), {}
    for position = 1, info.bytecodes - 1 do
        parts[#parts + 1] = util.funcbc(prototype, position)
    end
    for index = 0, info.nconsts - 1 do
        parts[#parts + 1] = util.funck(prototype, index)
    end
    for index = 0, info.upvalues - 1 do
        parts[#parts + 1] = util.funcuvname(prototype, index)
    end
    for constant in code.constants(prototype) do
        if type(constant) == "table" then
            local fields = {}
            for key, value in next, constant do
                fields[#fields + 1] = tostring(key) .. "=" .. code.literal(value)
            end
            table.sort(fields)
            constant = table.concat(fields, ",")
        end
        parts[#parts + 1] = type(constant) == "proto" and code.digestOfPrototype(constant) or tostring(constant)
    end
    return table.concat(parts, " ")
end

local digests = heap.privateTable()

---@param func function written in Lua
---@return string # which is the same for the same code, on whatever lines and with whatever comments
function code.digest(func)
    -- A dump lacks the changes that the JIT compiler makes to bytecode as it runs.
    digests[func] = digests[func] or code.digestOfPrototype(assert(loadstring(string.dump(func))))
    return digests[func]
end

---@param func function
---@return string # such as "enemy.lua:12"
function code.place(func)
    local info = debug.getinfo(func, "S")
    return ("%s:%d"):format(info.source:gsub("^@", ""), info.linedefined)
end

return code
