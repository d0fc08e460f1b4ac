-- Types whose instances are C structs: the engine's own, and a game's FFI components.
local ffi = require("ffi")
local check = require("tecs.check")
local compile = require("tecs.ffi.compile")
local define = require("tecs.types.define")
local describe = require("tecs.types.describe")
local makers = require("tecs.ffi.makers")
local named = require("tecs.ffi.named")
local struct = require("tecs.ffi.struct")

local structs = {}

---The same constructor, followed by `init` with the same arguments.
---@param construct function
---@param init function
---@return function
local function thenInit(construct, init)
    return compile({
        "function(first, ...) local instance = construct(first, ...)",
        "init(instance, ...) return instance end",
    }, { construct = construct, init = init })
end

---@param kind Kind with a name, a type, a description and a layout
---@param options tecs.ComponentOptions
---@param validate? fun(instance: any)
---@return tecs.Component
function structs.finish(kind, options, validate)
    local layout, Type = assert(kind.layout), kind.type
    local metamethods = options.metatable or {}
    for name, method in pairs(check.optional(metamethods.__index, "table", "metatable.__index") or {}) do
        Type[name] = method
    end
    if not layout.methods then
        -- LuaJIT compiles method calls only for what is directly in this table. If the type has had another layout,
        -- this one gets a table of its own, so that old structs keep their old kind.
        layout.methods = rawget(Type, "_kind") and setmetatable({}, { __index = Type }) or Type
        struct.finish(layout, layout.methods, metamethods)
    end
    layout.methods._kind = kind
    local ctype = ffi.typeof(layout.ctype)
    local blank, copy = makers.blank(layout, ctype), makers.copier(layout, ctype)
    -- One spawn may have several links of a kind, so those cannot share a copy.
    kind.pointer, kind.stage = ffi.typeof("$ *", ctype), not kind.relationship and makers.stager(layout, ctype) or nil
    kind.initialises = options.init or options.__call
    kind.bytes = function(instance)
        return instance
    end
    kind.copy = function(_, pointer)
        return (copy(pointer))
    end

    local function fromFields(values)
        return (struct.fill(blank(), layout, values))
    end
    local names = {}
    for index, member in ipairs(layout.members) do
        names[index] = member.name
    end
    local compiled -- when it is first needed, which for most types is never
    local function byName(values)
        compiled = compiled or named(names, makers.constructor(layout, ctype, nil, false), fromFields)
        return (compiled(values))
    end
    kind.fromFields = fromFields

    local construct = makers.constructor(layout, ctype, byName, false)
    if options.__call then
        construct = thenInit(blank, options.__call)
    elseif options.init then
        construct = thenInit(makers.constructor(layout, ctype, nil, true), options.init)
    end
    if validate then
        construct, byName = thenInit(construct, validate), thenInit(byName, validate)
    end
    if kind.initialises then
        byName = define.named(kind, names, construct)
    end
    return define.type(kind, construct, options.new or byName, options.container)
end

---@param kind Kind with a name
---@param options tecs.ComponentOptions
---@param fields table[]
---@param flags integer
---@return tecs.Component
function structs.define(kind, options, fields, flags)
    if not fields[1] then
        check.raise("%s needs 'fields'; a type without any is a tag", kind.name)
    end
    local description = describe.type(kind.name, fields, flags)
    local former = define.previousKind(kind.name)
    local layout = struct.layout(description.c, kind.name, former and former.layout)
    local given = {}
    for key, value in pairs(options.defaults or {}) do
        given[type(key) == "number" and kind.relationship and key + 1 or key] = value
    end
    layout.defaults = struct.fill(ffi.new(layout.ctype), layout, given)
    description.c.defaults = layout.defaults
    describe.register(kind, description, options.requires)
    kind.layout, kind.type = layout, define.container(kind.name, options.container)
    return structs.finish(kind, options)
end

return structs
