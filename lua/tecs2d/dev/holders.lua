-- Finds what holds the game's own variables: its globals, its modules, the world's resources, its functions with their
-- upvalues, and the tables that those lead to.
local kinds = require("tecs.kinds")

local holders = {}

jit.off(true, true) -- walking arbitrary tables would only fill the compiler's memory with traces

local ENGINE = debug.getinfo(1, "S").source:match("^(.*)tecs2d/dev/holders%.lua$")

---@alias Owner "game"|"engine"|"neither"

local owners = setmetatable({}, { __mode = "k" }) ---@type table<any, Owner> of functions and metatables

---@param func function
---@return Owner
local function ownerOf(func)
    if not owners[func] then
        local source = debug.getinfo(func, "S").source
        local isEngine = source:find("/tecsdev/", 1, true)
            or source:sub(1, #ENGINE) == ENGINE and (source:find("^tecs[/.]", #ENGINE + 1)
                or source:find("^tecs2d[/.]", #ENGINE + 1))
        owners[func] = isEngine and "engine" or source:find("^@") and "game" or "neither"
    end
    return owners[func]
end

---@param object any
---@return boolean
local function holdsEngineCode(object)
    for _, value in next, type(object) == "table" and object or {} do
        if type(value) == "function" and ownerOf(value) == "engine" then
            return true
        end
    end
    return false
end

---Components are the snapshot's own business, and a weak table is a cache.
---@param object table
---@return boolean
local function isOfForeignClass(object)
    local class = debug.getmetatable(object)
    if class and not owners[class] then
        local isForeign = kinds.byMetatable[class] or rawget(class, "__mode") or holdsEngineCode(class)
            or holdsEngineCode(rawget(class, "__index"))
        owners[class] = isForeign and "engine" or "game"
    end
    return class and owners[class] == "engine" or false
end

local LIBRARIES = { bit = true, coroutine = true, debug = true, ffi = true, io = true, jit = true, love = true,
    math = true, os = true, package = true, string = true, table = true, tecs = true, tecs2d = true, utf8 = true }

---@param value any
---@return boolean
function holders.isHolder(value)
    if type(value) == "table" then
        return not (isOfForeignClass(value) or holdsEngineCode(value))
    end
    return type(value) == "function" and ownerOf(value) == "game"
end

---@param world tecs.World
---@return any[] roots some of which may be no holders
---@return table<any, true> excluded
function holders.roots(world)
    local roots, excluded = {}, { [world] = true }
    for name, module in pairs(package.loaded) do
        excluded[module] = excluded[module] or LIBRARIES[tostring(name):match("^[^.]*")]
        roots[#roots + 1] = module
    end
    for _, functions in ipairs({ love, world._callbacks }) do
        for _, value in pairs(functions) do
            roots[#roots + 1] = type(value) == "function" and value or nil
        end
    end
    for _, system in pairs(world._systems) do
        roots[#roots + 1] = system.run
    end
    return roots, excluded
end

---A table's fields, or a function's upvalues by name.
---@param holder table|function
---@param visit fun(key: any, value: any)
function holders.each(holder, visit)
    if type(holder) == "table" then
        for key, value in next, holder do
            visit(key, value)
        end
        return
    end
    for index = 1, math.huge do
        local name, value = debug.getupvalue(holder, index)
        if not name then
            return
        end
        visit(name, value)
    end
end

---@param holder table|function
---@param key any
---@param value any
function holders.set(holder, key, value)
    if type(holder) == "table" then
        rawset(holder, key, value)
        return
    end
    for index = 1, debug.getinfo(holder, "u").nups do
        if debug.getupvalue(holder, index) == key then
            debug.setupvalue(holder, index, value)
        end
    end
end

return holders
