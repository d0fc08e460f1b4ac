-- The settings of one of LÖVE's objects: each value for which it has both a getter and a setter.
local rule = require("tecs.rule")

local settings = {}

---@alias tecsdev.Values {n: integer, [integer]: any}
---@alias tecsdev.Settings table<string, tecsdev.Values>
---@alias tecsdev.Accessors table<string, {get: function, set: function}>

---@param ... any
---@return tecsdev.Values
function settings.pack(...)
    return { n = select("#", ...), ... }
end

---@param succeeded boolean
---@param ... any
---@return tecsdev.Values?
local function packResults(succeeded, ...)
    return succeeded and settings.pack(...) or nil
end

---@param start function
---@param stop function
---@return fun(object: any, isOn: boolean)
local function switch(start, stop)
    return function(object, isOn) (isOn and start or stop)(object) end
end

local accessorsByClass = {}

---@param object any
---@return tecsdev.Accessors
local function accessorsOf(object)
    local methods = debug.getmetatable(object)
    if not accessorsByClass[methods] then
        local accessors = {}
        for key, set in pairs(methods) do
            local name = key:match("^set(%u.*)")
            local get = name and (methods["get" .. name] or methods["is" .. name] or methods["are" .. name]
                or methods["has" .. name])
            if get and name ~= "AreaSpread" then -- an old name of EmissionArea, which prints a warning
                accessors[name] = { get = get, set = set }
            end
        end
        if methods.isPlaying then
            accessors.Playing = { get = methods.isPlaying, set = switch(methods.play, methods.pause) }
        elseif methods.emit then
            accessors.Emitting = { get = methods.isActive, set = switch(methods.start, methods.stop) }
        end
        accessorsByClass[methods] = accessors
    end
    return accessorsByClass[methods]
end

---@param object any
---@param accessors tecsdev.Accessors? in place of its own
---@return tecsdev.Settings # without those whose getters fail: they take an argument, or the object is destroyed
function settings.read(object, accessors)
    local values = {}
    for name, accessor in pairs(accessors or accessorsOf(object)) do
        values[name] = packResults(pcall(accessor.get, object))
    end
    return values
end

---@param a any
---@param b any
---@param depth integer? how far to look into tables, which getters make anew for each call
---@return boolean
local function equal(a, b, depth)
    if rule.same(a, b) or depth == 0 or type(a) ~= "table" or type(b) ~= "table" then
        return rule.same(a, b)
    end
    for key, value in next, a do
        if not equal(value, rawget(b, key), depth - 1) then
            return false
        end
    end
    return #a == #b
end

---@param name string
---@param a tecsdev.Values?
---@param b tecsdev.Values?
---@return boolean
local function isSame(name, a, b)
    return equal(a, b, name == "UserData" and 1 or 2)
end

---@param object any
---@param wanted tecsdev.Settings
---@param accessors tecsdev.Accessors?
function settings.write(object, wanted, accessors)
    accessors = accessors or accessorsOf(object)
    for name, values in pairs(wanted) do
        local accessor = accessors[name]
        if accessor and not isSame(name, packResults(pcall(accessor.get, object)), values) then
            pcall(accessor.set, object, unpack(values, 1, values.n))
        end
    end
end

---The rule for state, for settings.
---@param was tecsdev.Settings
---@param live tecsdev.Settings
---@param now tecsdev.Settings
---@return tecsdev.Settings edits that the object is to take
---@return tecsdev.Settings changes that the game has made
---@return string[] overruled the names of the edits that it is not to take
function settings.compare(was, live, now)
    local edits, changes, overruled = {}, {}, {}
    for name, values in pairs(live) do
        -- The rule goes by identity, so equal lists are made one.
        local before = isSame(name, was[name], values) and values or was[name]
        local isEdited = now[name] and not isSame(name, was[name], now[name])
        if not rule.takesEdit(before, values, now[name]) then
            changes[name] = values
            overruled[#overruled + 1] = isEdited and not isSame(name, values, now[name]) and name or nil
        elseif isEdited then
            edits[name] = now[name]
        end
    end
    return edits, changes, overruled
end

---@param values tecsdev.Settings
---@param replacements table
---@return tecsdev.Settings # a copy that holds the replacements
function settings.replace(values, replacements)
    local result = {}
    for name, list in pairs(values) do
        result[name] = { n = list.n }
        for index = 1, list.n do
            result[name][index] = replacements[list[index]] or list[index]
        end
    end
    return result
end

return settings
