-- Types whose instances are Lua tables. C stores a number for each, by which the world finds the table.
local ffi = require("ffi")
local check = require("tecs.check")
local columns = require("tecs.world.columns")
local compile = require("tecs.ffi.compile")
local define = require("tecs.types.define")
local describe = require("tecs.types.describe")
local kinds = require("tecs.kinds")
local rule = require("tecs.rule")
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
    -- A component that C has added by itself, as when a restore brings back a required transient one, has no table yet.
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

---@param value any
---@return boolean
local function isPlain(value)
    return type(value) == "table" and not getmetatable(value)
end

---Gives an instance the shape of edited defaults. Its values were set when it was made, so those stay as they are.
---@param live table
---@param was table
---@param now table
---@param stays table<string, true> fields that are still declared, with or without a default
---@param seen table<table, true>
---@return boolean # whether anything has changed
local function reshape(live, was, now, stays, seen)
    seen[live] = true
    local changed, isResized = false, rule.isResized(live, was)
    rule.merge(live, was, now, function(key, value)
        if type(value) ~= type(was[key]) and not (value == nil and stays[key]) then
            live[key], changed = tables.copyDefault(value), true
        end
    end, function(key)
        local isOwn = isResized and type(key) == "number" or seen[rawget(live, key)]
        if isPlain(rawget(live, key)) and isPlain(was[key]) and isPlain(now[key]) and not isOwn then
            changed = reshape(live[key], was[key], now[key], {}, seen) or changed
        end
    end)
    return changed
end

---What reloads could not apply to the instances that exist, or keep in them. `tecs dev` takes these and prints them.
---@type { kind: string, name: string }[]
tables.misses = {}

---@param kind Kind
---@param was table the former defaults
---@return { kind: string, name: string }[]
local function listMisses(kind, was)
    local misses = {}
    for field, before in pairs(was) do
        local now = kind.defaults[field]
        local miss = not kind.fields[field] and "removed" or now ~= nil and type(now) ~= type(before) and "retyped"
            or not (rule.isObject(before) or type(before) == "function" or rule.same(before, now)) and "default"
        misses[#misses + 1] = miss and { kind = miss, name = kind.name .. "." .. field } or nil
    end
    return misses
end

---@param kind Kind
---@param field string
---@param formerName string
local function renameField(kind, field, formerName)
    for world in pairs(store.bridges) do
        for _, instance in ipairs(world._values) do
            if getmetatable(instance) == kind.meta then
                instance[field], instance[formerName] = rawget(instance, formerName), nil
            end
        end
    end
end

---After a reload, moves the values and the former defaults of renamed fields.
---@param kind Kind
---@param former Kind
local function renameFields(kind, former)
    for field, names in pairs(former.fields and kind.formerFields or {}) do
        for _, name in ipairs(names) do
            if former.fields[name] and not former.fields[field] then
                renameField(kind, field, name)
                former.defaults[field], former.defaults[name] = former.defaults[name], nil
            end
        end
    end
end

---After a reload, for the instances in every world.
---@param kind Kind
---@param former Kind
local function reshapeInstances(kind, former)
    local was, exist = former.defaults or {}, false
    local misses = listMisses(kind, was)
    local isEdited = reshape(tables.copy(was), was, kind.defaults, kind.fields, {}) or misses[1]
    for world in pairs(isEdited and store.bridges or {}) do
        for _, instance in ipairs(world._values) do
            if getmetatable(instance) == kind.meta then
                reshape(instance, was, kind.defaults, kind.fields, {})
                exist = true
            end
        end
    end
    for _, miss in ipairs(exist and package.loaded.tecsdev and misses or {}) do
        table.insert(tables.misses, miss)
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

    local former = define.previousKind(kind.name)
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
        renameFields(kind, former)
        reshapeInstances(kind, former)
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
