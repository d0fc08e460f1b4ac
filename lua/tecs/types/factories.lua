-- The functions by which a game declares its components, relationships and events.
local ffi = require("ffi")
local check = require("tecs.check")
local define = require("tecs.types.define")
local describe = require("tecs.types.describe")
local kinds = require("tecs.kinds")
local C = require("tecs.ffi.native").C
local scalars = require("tecs.types.scalars")
local sites = require("tecs.sites")
local structs = require("tecs.types.structs")
local tables = require("tecs.types.tables")

local factories = {}

---@class tecs.TagOptions
---@field name string by which snapshots know it
---@field container? table becomes the type, and gives the instances their methods
---@field requires? any[] types or instances, which are added where they are missing
---@field transient? boolean snapshots leave it out
---@field sparse? boolean quicker to add and remove, slower to query
---@field formerName? any by which older snapshots know it, or a list of such names

local TAG = { name = "string", container = "any", requires = "table?", transient = "boolean?", sparse = "boolean?" }
TAG.formerName = "any"

---@param base table<string, string>
---@param more table<string, string>
---@return table<string, string>
local function extend(base, more)
    for key, rule in pairs(base) do
        more[key] = rule
    end
    return more
end

---@class tecs.ComponentOptions : tecs.TagOptions
---@field fields? any[] names; of an FFI component, pairs such as {"x", "float"}
---@field defaults? table in the order of the fields, or by name
---@field formerFields? table<string, any> by a field's name, the one that it has in older snapshots, or a list
---@field init? fun(instance: any, ...: any) runs once the fields are set
---@field __call? fun(instance: any, ...: any) takes the arguments in place of the fields and `init`
---@field new? fun(values: table): any replaces Type.new
---@field metatable? table methods under __index, and metamethods
---@field serialize? fun(instance: any): any what a snapshot keeps of a table component
---@field deserialize? fun(world: tecs.World, data: any): any

local FFI = extend(TAG, { fields = "table?", defaults = "table?", init = "function?", metatable = "table?" })
FFI.__call, FFI.new, FFI.formerFields = "function?", "function?", "table?"
local TABLE = extend(FFI, { serialize = "function?", deserialize = "function?" })

---@class tecs.RelationshipOptions : tecs.ComponentOptions
---@field exclusive? boolean a new target replaces the old one
---@field cascadeDelete? boolean exclusive, and the source is despawned with its target
---@field reverseIndex? boolean makes no difference: every relationship can be followed both ways

local LINK = { exclusive = "boolean?", cascadeDelete = "boolean?", reverseIndex = "boolean?" }
local FFI_LINK, TABLE_LINK = extend(FFI, extend(LINK, {})), extend(TABLE, extend(LINK, {}))

---@class tecs.ScalarOptions : tecs.TagOptions
---@field kind string "number", "boolean" or "string"
---@field default? any

local SCALAR = extend(TAG, { kind = "string", default = "any" })

local FLAGS = {
    transient = C.TECS_TYPE_TRANSIENT,
    sparse = C.TECS_TYPE_SPARSE,
    exclusive = C.TECS_TYPE_EXCLUSIVE,
    cascadeDelete = C.TECS_TYPE_CASCADE,
}

---@param container any
---@param name string of the type that it is to become
---@param label string
local function checkContainer(container, name, label)
    local kind = kinds.byType[container]
    if not (kind and kind.name == name) then
        check.type(container, "table", label .. ": the container")
        if getmetatable(container) ~= debug.getmetatable(container) then
            check.refuse(container, label .. ": the container", "a table whose metatable is not protected")
        end
    end
end

---@param options tecs.ComponentOptions
---@return table<string, string[]>?
local function formerFieldsOf(options)
    local what, declared, formerFields = options.name .. ": 'formerFields'", {}, {}
    for _, field in pairs(options.fields or {}) do
        declared[type(field) == "table" and tostring(field[1]) or tostring(field)] = true
    end
    check.keys(options.formerFields or {}, declared, what)
    for name, former in pairs(options.formerFields or {}) do
        formerFields[name] = check.names(former, what)
    end
    return next(formerFields) and formerFields
end

---@param options any
---@param schema table<string, string>
---@param label string
---@return Kind kind as yet only named
---@return integer flags
local function begin(options, schema, label)
    check.options(options, schema, label)
    if check.text(options.name, label .. ": 'name'") == "" then
        check.raise("%s: 'name' must not be empty", label)
    elseif options.transient and options.serialize then
        check.raise("%s is transient, so it cannot have 'serialize'", options.name)
    end
    checkContainer(type(options.container) == "nil" and {} or options.container, options.name, label)
    local relationship = schema.exclusive ~= nil
    local flags = relationship and C.TECS_TYPE_RELATIONSHIP or 0
    for key, flag in pairs(FLAGS) do
        flags = flags + (options[key] and flag or 0)
    end
    local kind = { name = options.name, relationship = relationship, formerFields = formerFieldsOf(options) }
    kind.formerNames = check.names(options.formerName, label .. ": 'formerName'")
    return kind, flags
end

---Declares a component whose instances are Lua tables, which hold any value.
---@param options tecs.ComponentOptions
---@return tecs.Component
function factories.newComponent(options)
    local kind, flags = begin(options, TABLE, "tecs.newComponent")
    return (tables.define(kind, options, flags))
end

---Declares a component whose instances are C structs, stored side by side.
---@param options tecs.ComponentOptions
---@return tecs.Component
function factories.newFFIComponent(options)
    local kind, flags = begin(options, FFI, "tecs.newFFIComponent")
    return (structs.define(kind, options, options.fields or {}, flags))
end

---Declares a component without data.
---@param options tecs.TagOptions
---@return tecs.Component
function factories.newTagComponent(options)
    local kind, flags = begin(options, TAG, "tecs.newTagComponent")
    describe.register(kind, describe.type(kind.name, {}, flags), options.requires)
    kind.type = define.container(kind.name, options.container)
    return (scalars.tag(kind, options.container))
end

---Declares a component that is one number, boolean or string.
---@param options tecs.ScalarOptions
---@return tecs.Component
function factories.newScalarComponent(options)
    local kind, flags = begin(options, SCALAR, "tecs.newScalarComponent")
    local storage = scalars.STORAGE[options.kind]
        or check.refuse(options.kind, kind.name .. ": 'kind'", "one of " .. check.list(scalars.STORAGE))
    local default = check.optional(options.default, options.kind, kind.name .. ": 'default'") or storage[2]
    local description = describe.type(kind.name, { { "value", options.kind } }, flags)
    description.keep.default = ffi.new(storage[1] .. "[1]", { default })
    description.c.defaults = description.keep.default
    describe.register(kind, description, options.requires)
    kind.type = define.container(kind.name, options.container)
    return (scalars.scalar(kind, options.kind, default))
end

---@param kind Kind
---@param options tecs.RelationshipOptions
---@param flags integer
---@return tecs.Component
local function structRelationship(kind, options, flags)
    local fields = check.sequence(options.fields, 127, kind.name .. ": 'fields'")
    return (structs.define(kind, options, { { "target", "entity" }, unpack(fields) }, flags))
end

---Declares a link from one entity to another: `Likes(target, ...)`. Its fields, if any, are those of a Lua table.
---@param options tecs.RelationshipOptions
---@return tecs.Component
function factories.newRelationship(options)
    local kind, flags = begin(options, TABLE_LINK, "tecs.newRelationship")
    local defineAs = (options.fields or options.init) and tables.define or structRelationship
    return (defineAs(kind, options, flags))
end

---Declares a relationship whose fields are those of a C struct.
---@param options tecs.RelationshipOptions
---@return tecs.Component
function factories.newFFIRelationship(options)
    local kind, flags = begin(options, FFI_LINK, "tecs.newFFIRelationship")
    return (structRelationship(kind, options, flags))
end

local unnamedEvents = 0

---@param event table
---@param name? string
---@param label string
---@return string
local function eventName(event, name, label)
    unnamedEvents = unnamedEvents + 1
    name = name or type(event) == "table" and rawget(event, "name") or sites.next("event") or "event " .. unnamedEvents
    checkContainer(event, check.text(name, "the event's name"), label)
    return name
end

---Makes a table an event. Its `init(event, ...)` fills in each instance.
---@param event table
---@return tecs.Component
function factories.newEvent(event)
    local name = eventName(event, nil, "tecs.newEvent")
    local init = check.optional(event.init, "function", "the event's 'init'")
    return (tables.define({ name = name }, { name = name, container = event, init = init }, 0))
end

---Makes a table an event whose instances are C structs. Its arguments are its fields.
---@param event table
---@param fields any[] pairs such as {"x", "float"}
---@param name? string
---@return tecs.Component
function factories.newFFIEvent(event, fields, name)
    name = eventName(event, name, "tecs.newFFIEvent")
    check.type(fields, "table", "tecs.newFFIEvent: 'fields'")
    return (structs.define({ name = name }, { name = name, container = event }, fields, 0))
end

return factories
