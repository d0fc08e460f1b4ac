-- The components and events that the C headers declare.
local ffi = require("ffi")
local check = require("tecs.check")
local kinds = require("tecs.kinds")
local native = require("tecs.ffi.native")
local scalars = require("tecs.types.scalars")
local struct = require("tecs.ffi.struct")
local structs = require("tecs.types.structs")

local C = native.C
local engine = {}

---What a declaration in C does not say.
---@class Refinement
---@field validate? fun(instance: any)
---@field layout? fun(members: table<string, Member>)
---@field methods? table<string, function>
---@field text? boolean it is a string scalar
---@field readOnly? boolean

---@type table<string, Refinement>
engine.refinements = {}

---@param description any a tecs_type
---@return tecs.Component
function engine.wrap(description)
    if kinds.byIndex[description.index] then
        return kinds.byIndex[description.index].type
    end
    local name = ffi.string(description.name)
    local refinement = engine.refinements[name] or {}
    local kind = { name = name, ofEngine = true, c = description, size = description.size, type = {} }
    kind.relationship = bit.band(description.flags, C.TECS_TYPE_RELATIONSHIP) ~= 0
    if kind.size == 0 then
        scalars.tag(kind)
    elseif refinement.text then
        kind.readOnly = refinement.readOnly
        scalars.scalar(kind, "string", "")
    else
        kind.layout = struct.layout(description, name)
        if refinement.layout then
            refinement.layout(kind.layout.byName)
        end
        structs.finish(kind, { name = name, metatable = { __index = refinement.methods } }, refinement.validate)
    end
    return kind.type
end

---@param name string
---@return tecs.Component
function engine.type(name)
    local description = C.tecs_type_find(name)
    return description ~= nil and engine.wrap(description) or check.raise("the library has no type '%s'", name)
end

---Adds the components and events of the headers whose paths match.
---@param module table
---@param pattern string
function engine.export(module, pattern)
    for name, header in pairs(native.described) do
        if header:find(pattern) and name:find("^%u") then
            module[name] = engine.type(name)
        end
    end
end

return engine
