-- Calls a C function whose last parameters are an array of entities and its capacity, and gives a Lua list.
local ffi = require("ffi")
local marshal = require("tecs.ffi.marshal")

local capacity = 64
local found = ffi.new("tecs_entity[?]", capacity)

---@param list function of C's
---@param a any its other arguments: two to six
---@param b any
---@param c? any
---@param d? any
---@param e? any
---@param f? any
---@return integer
local function fill(list, a, b, c, d, e, f)
    if f then
        return (marshal.integer(list(a, b, c, d, e, f, found, capacity)))
    elseif e then
        return (marshal.integer(list(a, b, c, d, e, found, capacity)))
    elseif d then
        return (marshal.integer(list(a, b, c, d, found, capacity)))
    elseif c then
        return (marshal.integer(list(a, b, c, found, capacity)))
    end
    return (marshal.integer(list(a, b, found, capacity)))
end

---@param list function of C's
---@param a any its other arguments, as above
---@param b any
---@param c? any
---@param d? any
---@param e? any
---@param f? any
---@return integer[]
return function(list, a, b, c, d, e, f)
    local count = fill(list, a, b, c, d, e, f)
    if count <= 1 then -- the usual case, which then needs no loop
        return count == 1 and { tonumber(found[0]) } or {}
    elseif count > capacity then
        capacity, found = count, ffi.new("tecs_entity[?]", count)
        fill(list, a, b, c, d, e, f)
    end
    local entities = {}
    for index = 1, count do
        entities[index] = tonumber(found[index - 1])
    end
    return entities
end
