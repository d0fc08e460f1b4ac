-- Types that hold one plain value, or none.
local ffi = require("ffi")
local check = require("tecs.check")
local columns = require("tecs.world.columns")
local define = require("tecs.types.define")
local kinds = require("tecs.kinds")
local struct = require("tecs.ffi.struct")
local texts = require("tecs.ffi.texts")

local scalars = {}

---By Lua type: what C stores, and its zero.
scalars.STORAGE = { number = { "double", 0 }, boolean = { "bool", false }, string = { "const char *", "" } }

---@param _ tecs.World
---@param rows any
---@param index integer
---@return string
local function readString(_, rows, index)
    return (struct.readText(rows[index]))
end

local Strings = ffi.typeof("const char **")
local readOnlyColumn = columns.define(Strings, readString)
local stringColumn = columns.define(Strings, readString, function(_, rows, index, text)
    rows[index] = check.text(text, "the row")
    texts.hold(text)
end)

---@param kind Kind with a name, a type and a description
---@param container? table
---@return tecs.Component
function scalars.tag(kind, container)
    kind.read = function()
        return kind.type
    end
    kind.copy = kind.read
    return define.type(kind, function(Type, excess)
        return excess == nil and Type or check.raise("%s is a tag, and takes no values", kind.name)
    end, nil, container)
end

---@param kind Kind with a name, a type and a description
---@param luaType string
---@param default any
---@return tecs.Component
function scalars.scalar(kind, luaType, default)
    local Cell, meta = ffi.typeof(scalars.STORAGE[luaType][1] .. "[1]"), { _shown = "a " .. kind.name }
    local cell, isText = Cell(), luaType == "string"
    kind.scalar, kind.pointer = luaType, ffi.typeof(scalars.STORAGE[luaType][1] .. " *")
    kind.column = kind.readOnly and readOnlyColumn or isText and stringColumn or nil
    kind.stage = function(instance)
        cell[0] = instance.value
        return cell
    end
    kind.bytes = kind.stage
    kind.read = function(_, pointer)
        return isText and struct.readText(pointer[0]) or pointer[0]
    end
    kinds.byMetatable[meta] = kind
    local function construct(_, value)
        if type(value) == "nil" then
            value = default
        elseif isText then
            check.text(value, kind.name)
        end
        return (setmetatable({ value = check.type(value, luaType, kind.name) }, meta))
    end
    return define.type(kind, construct, function(values)
        check.keys(values, { value = true }, kind.name)
        return construct(nil, values.value)
    end)
end

return scalars
