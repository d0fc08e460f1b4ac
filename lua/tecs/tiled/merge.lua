-- When a restore finds an object changed, its factory makes two samples, from the old object and from the new. C merges
-- their differences into the saved entity, but cannot look into table components.
local ffi = require("ffi")
local kinds = require("tecs.kinds")
local marshal = require("tecs.ffi.marshal")
local C = require("tecs.ffi.native").C

local merge = {}

---@param a any
---@param b any
---@param seen table<table, table> the pairs that are being compared, so that a cycle ends
---@return boolean
local function same(a, b, seen)
    if rawequal(a, b) or (a ~= a and b ~= b) or (type(a) == "table" and seen[a] == b) then
        return true
    elseif type(a) == "cdata" and type(b) == "cdata" and tostring(ffi.typeof(a)):find("^ctype<struct [^*]*$") then
        return ffi.istype(a, b) and ffi.string(a, ffi.sizeof(a)) == ffi.string(b, ffi.sizeof(b))
    elseif type(a) == "cdata" and type(b) == "cdata" then
        return a == b
    elseif type(a) ~= "table" or type(b) ~= "table" or getmetatable(a) ~= getmetatable(b) then
        return false
    end
    seen[a] = b
    for key, value in next, a do
        if not same(value, rawget(b, key), seen) then
            return false
        end
    end
    for key in next, b do
        if rawget(a, key) == nil then
            return false
        end
    end
    return true
end

---@param own table
---@param before table
---@param after table
---@param merged table<table, boolean>
local function mergeTables(own, before, after, merged)
    merged[own] = true
    for _, sample in ipairs({ before, after }) do
        for key in next, sample do
            local value, old, new = rawget(own, key), rawget(before, key), rawget(after, key)
            local nested = type(value) == "table" and type(old) == "table" and type(new) == "table"
            if not same(old, new, {}) then
                if same(value, old, {}) then
                    rawset(own, key, new)
                elseif nested and not merged[value] then
                    mergeTables(value, old, new, merged)
                end
            end
        end
    end
end

---@param world tecs.World
---@param set any a tecs_tiled_merge
function merge.entities(world, set)
    local entity, before, after = marshal.integer(set.entity), marshal.integer(set.before), marshal.integer(set.after)
    local count = tonumber(C.tecs_types_of(world._handle, before, nil, 0))
    local types = ffi.new("const tecs_type *[?]", count)
    C.tecs_types_of(world._handle, before, types, count)
    for index = 0, count - 1 do
        local kind = kinds.byIndex[types[index].index]
        local own = kind and kind.meta and not kind.relationship and world:get(entity, kind.type)
        if type(own) == "table" then
            local old, new = world:get(before, kind.type), world:get(after, kind.type)
            if not new and same(own, old, {}) then
                world:remove(entity, kind.type)
            elseif new and not same(old, new, {}) then
                mergeTables(world:getMut(entity, kind.type), old, new, {})
            end
        end
    end
end

return merge
