-- Types whose instances are Lua tables. C stores a number for each, by which the world finds the table.
local ffi = require("ffi")
local check = require("tecs.check")
local columns = require("tecs.world.columns")
local compile = require("tecs.ffi.compile")
local define = require("tecs.types.define")
local describe = require("tecs.types.describe")
local kinds = require("tecs.kinds")
local store = require("tecs.world.store")

local tables = {}

local Stored = ffi.typeof("struct { int32_t value; }")
local StoredLink = ffi.typeof("struct { int64_t target; int32_t value; }")
local put = store.put

---Copies the plain tables within a value too, at any depth, so that no two instances share a default.
---@param value any
---@return any
function tables.copy(value)
    if type(value) ~= "table" then
        return value
    end
    local copies, queue = { [value] = {} }, { value }
    for _, original in ipairs(queue) do
        for key, item in pairs(original) do
            if type(item) == "table" and not (copies[item] or getmetatable(item)) then
                copies[item], queue[#queue + 1] = {}, item
            end
            copies[original][key] = copies[item] or item
        end
    end
    return setmetatable(copies[value], getmetatable(value))
end

---@param default any
---@return any # an object with a metatable is shared
function tables.copyDefault(default)
    return getmetatable(default) and default or tables.copy(default)
end

---@param kind Kind
---@param fields string[]
---@param options tecs.ComponentOptions
---@return function
local function constructor(kind, fields, options)
    local lines, arguments, entries, defaults = { "" }, {}, {}, {}
    for index, field in ipairs(fields) do
        local default = kind.defaults[field]
        local value = type(default) == "table" and not getmetatable(default) and "copy(defaults[#])" or "defaults[#]"
        arguments[index], defaults[index] = "a" .. index .. ", ", default
        entries[index] = ("[%q] = %s"):format(field, options.__call and value:gsub("#", index) or "a" .. index)
        if default ~= nil and not options.__call then
            lines[#lines + 1] = (("if a# == nil then a# = %s end"):format(value):gsub("#", index))
        end
    end
    local init = options.__call or options.init
    local list = table.concat(arguments) .. (init and "..." or "excess")
    lines[1] = ("function(_, %s)"):format(list)
    lines[#lines + 1] = ("local instance = setmetatable({ %s }, meta)"):format(table.concat(entries, ", "))
    lines[#lines + 1] = init and ("init(instance, %s)"):format(list)
        or "if excess ~= nil then overflow(instance, excess) end"
    lines[#lines + 1] = "return instance end"

    local function overflow(instance, values)
        if fields[1] or type(values) ~= "table" then
            check.raise("%s takes at most %d values", kind.name, #fields)
        elseif getmetatable(values) ~= kind.meta then
            check.type(values, "table", kind.name .. ": the argument")
        end
        for key, value in pairs(values) do
            instance[key] = value
        end
    end
    local upvalues = { setmetatable = setmetatable, copy = tables.copy, overflow = overflow, init = init or false }
    upvalues.meta, upvalues.defaults = kind.meta, defaults
    return compile(lines, upvalues)
end

---@param kind Kind
---@param former Kind?
local function addStorage(kind, former)
    local stored = kind.relationship and StoredLink() or Stored()
    kind.pointer = ffi.typeof("$ *", ffi.typeof(stored))
    kind.stage = function(instance, world)
        if kind.relationship then
            local target = check.entity(instance.target, "the link's target")
            return (StoredLink(target, put(world, instance)))
        end
        stored.value = put(world, instance)
        return stored
    end
    -- What C has added by itself, as after a restore without a transient component, has no table yet.
    local function make(world, pointer)
        if store.catchUp(world) and world._values[pointer.value] then
            return world._values[pointer.value]
        end
        local instance = kind.type()
        pointer.value = put(world, instance)
        return instance
    end
    kind.read = function(world, pointer)
        return world._values[pointer.value] or make(world, pointer)
    end
    kind.copy = function(world, pointer)
        return world._values[ffi.cast(kind.pointer, pointer).value]
    end
    if former and former.pointer == kind.pointer then
        kind.column = former.column
        return
    end
    kind.column = columns.define(kind.pointer, function(world, rows, index)
        return world._values[rows[index].value] or make(world, rows + index)
    end, function(world, rows, index, instance)
        if getmetatable(instance) ~= kind.meta then
            check.refuse(instance, "the row", "a " .. kind.name)
        end
        rows[index].value = put(world, instance)
    end)
end

---After a reload, gives the instances in every world the fields that have got a default.
---@param kind Kind
---@param former Kind
local function addNewDefaults(kind, former)
    for field, default in pairs(kind.defaults) do
        for world in pairs((former.defaults or {})[field] == nil and store.bridges or {}) do
            for _, instance in ipairs(world._values) do
                if getmetatable(instance) == kind.meta and rawget(instance, field) == nil then
                    instance[field] = tables.copyDefault(default)
                end
            end
        end
    end
end

---@param kind Kind with a name
---@param options tecs.ComponentOptions
---@param flags integer
---@return tecs.Component
function tables.define(kind, options, flags)
    local fields, known, stored = {}, {}, { { "table", "tecs_lua_value" } }
    if kind.relationship then
        fields[1], known.target, stored = "target", true, { { "target", "entity" }, stored[1] }
    end
    local own = check.sequence(options.fields, 128, kind.name .. ": 'fields'")
    for index, field in ipairs(own) do
        fields[#fields + 1] = check.type(field, "string", ("%s: field %d"):format(kind.name, index))
        known[field] = true
    end
    kind.fields, kind.defaults = known, {}
    for key, value in pairs(options.defaults or {}) do
        local field = own[key] or known[key] and key or check.raise("%s has no field for default %s", kind.name, key)
        kind.defaults[field] = value
    end
    describe.register(kind, describe.type(kind.name, stored, flags), options.requires)

    local former = define.former(kind.name)
    kind.type, kind.meta = define.container(kind.name, options.container), former and former.meta or {}
    kind.serialize, kind.deserialize = options.serialize, options.deserialize
    kind.meta.__index, kind.meta._shown = kind.type, "a " .. kind.name
    for _, source in ipairs({ kind.type, options.metatable }) do
        for name, method in pairs(source) do
            kind.meta[name] = type(name) == "string" and name:find("^__") and method or kind.meta[name]
        end
    end
    kinds.byMetatable[kind.meta] = kind
    if former then
        addNewDefaults(kind, former)
    end

    local construct = constructor(kind, fields, options)
    addStorage(kind, former)
    local byName = fields[1] and define.named(kind, fields, construct)
        or function(values)
            return (construct(kind.type, values))
        end
    return define.type(kind, construct, options.new or byName, options.container)
end

return tables
