-- Makes the Lua table that stands for a type. The game calls it for an instance, names it in queries, or passes it as
-- it is for the default value.
local ffi = require("ffi")
local check = require("tecs.check")
local kinds = require("tecs.kinds")
local C = require("tecs.ffi.native").C
local named = require("tecs.ffi.named")
local hostcalls = require("tecs.world.hostcalls")
local store = require("tecs.world.store")

---A component, tag, relationship or event. Calling it makes an instance.
---@class tecs.Component
---@field new fun(values?: table): any makes an instance from fields by name
---@field [string] any
---@overload fun(...: any): any

local define = {}

---By the type that they return.
local getters = {}

---Under `tecs dev`, a name in use means that its module or plugin is running again.
---@param name string
---@return Kind?
function define.previousKind(name)
    return package.loaded.tecsdev and kinds.byName[name] or nil
end

---The table that becomes the type. After a reload that is still the first one, with the new one's methods.
---@param name string
---@param container table?
---@return table
function define.container(name, container)
    local former = define.previousKind(name)
    if not former then
        return container or {}
    end
    for key, value in pairs(container or {}) do
        if type(value) == "function" or former.type[key] == nil then
            former.type[key] = value
        end
    end
    return former.type
end

---The `new` of a type whose constructor takes these fields in order.
---@param kind Kind
---@param names string[]
---@param construct function
---@return fun(values: table): any
function define.named(kind, names, construct)
    local known = {}
    for _, name in ipairs(names) do
        known[name] = true
    end
    return named(names, construct, function(values)
        local arguments = {}
        check.keys(values, known, kind.name)
        for index, name in ipairs(names) do
            arguments[index] = values[name]
        end
        return (construct(kind.type, unpack(arguments, 1, #names)))
    end)
end

---Has the world check each new entity of this kind, to create the table components that the kind requires.
---@param kind Kind
local function stageNeeds(kind)
    local stage = kind.stage
    kind.stage = function(instance, world)
        world._needy[kind], world._bridge.wanted = true, true
        if stage then
            return (stage(instance, world))
        end
        return instance
    end
end

---@param kind Kind
---@param construct function
---@return Kind # of the bare type as a value
local function bareKind(kind, construct)
    local bare = setmetatable({}, { __index = kind })
    local stage = kind.stage
    -- C takes NULL for the defaults too, but not on its quick path.
    local defaults = kind.c.defaults ~= nil and kind.c.defaults or ffi.new("char[?]", kind.size + 1)
    bare.c = kind.c
    if kind.meta or kind.initialises then
        bare.makes = function(type, world)
            local instance = construct(type)
            hostcalls.bridge(world, kind.name) -- which the game's `init` may have destroyed
            return instance, kind
        end
    end
    bare.stage = function(type, world)
        if bare.makes then
            local instance = bare.makes(type, world)
            return stage and stage(instance, world) or instance
        elseif kind.needs then
            world._needy[kind], world._bridge.wanted = true, true
        end
        return defaults
    end
    return bare
end

---@param kind Kind complete but for its getters
---@param construct function the type's __call
---@param byName? fun(values: table): any
---@param alias? table another table that stands for the type
---@return tecs.Component
function define.type(kind, construct, byName, alias)
    local Type, former = kind.type, not kind.ofEngine and define.previousKind(kind.name)
    kind.pointer = kind.pointer or ffi.typeof("char *")
    kind.rows = ffi.typeof("const $", kind.pointer)
    local id = tostring(kind.pointer)
    local getter = getters[id] or ffi.typeof("$ (*)(tecs_lua *, double, const tecs_type *)", kind.pointer)
    getters[id] = getter
    kind.get, kind.getMut = ffi.cast(getter, C.tecs_lua_get), ffi.cast(getter, C.tecs_lua_get_mut)
    if kind.needs then
        stageNeeds(kind)
    end

    local meta = former and getmetatable(former.type) or {}
    for name, method in pairs(getmetatable(Type) or {}) do
        meta[name] = method
    end
    meta.__call, meta._shown = construct, "the type " .. kind.name
    meta.__tostring = function()
        return kind.name
    end
    Type.new = function(values)
        return byName and byName(values or {}) or check.raise("%s has no fields to give by name", kind.name)
    end
    kinds.byMetatable[meta], kinds.byType[setmetatable(Type, meta)] = bareKind(kind, construct), kind
    kind.key = kind.ofEngine and "tecs." .. kind.name or kind.name
    kinds.byName[kind.key], kinds.byIndex[kind.c.index] = kind, kind

    kind.aliases = former and former.aliases or {}
    if alias and alias ~= Type then
        kind.aliases[alias] = setmetatable(alias, { __index = Type, __newindex = Type })
    end
    for other in pairs(kind.aliases) do
        getmetatable(other).__call = construct
        kinds.byType[other], kinds.byMetatable[getmetatable(other)] = kind, kinds.byMetatable[meta]
    end
    if former then
        kinds.clearCaches()
    end
    for world in pairs(former and store.bridges or {}) do
        C.tecs_migrate(world._handle)
    end
    for _, name in ipairs(kind.formerNames or {}) do
        kinds.renamed[name] = name ~= kind.key and kind.key or nil
    end
    if kinds.onDeclared then
        kinds.onDeclared(kind)
    end
    return Type
end

return define
