-- Catches the use of an FFI view or column that has outlived its rows, and an index out of range. `tecs dev` loads
-- this, and a test may. It puts a proxy in front of each raw pointer; a game without it pays nothing.
local ffi = require("ffi")
local C = require("tecs.ffi.native").C
local check = require("tecs.check")
local columns = require("tecs.world.columns")
local compile = require("tecs.ffi.compile")
local kinds = require("tecs.kinds")
local loops = require("tecs.world.loops")
local hostcalls = require("tecs.world.hostcalls")
local World = require("tecs.world.class").World

local type, rawget, setmetatable = type, rawget, setmetatable

---How long some rows are good.
---@class Lease
---@field world tecs.World
---@field number integer of the world's columns, which changes whenever those are voided
---@field name string of the component
---@field isInPlace? fun(): boolean for a view from outside any system, which lasts until its entity moves

---@class Proxy
---@field _raw any
---@field _index integer|false within that. LuaJIT drops a proxy's allocation only if it holds no new pointer.
---@field _lease Lease

-- ---- When rows go ----

local protected, forget = hostcalls.protected, loops.forget

---@param world tecs.World
local function voidIfOutside(world)
    if world._depth == 0 and not world._loops[1] then
        columns.void(world)
    end
end

---@param world tecs.World
---@param call function
---@param ... any
---@return boolean ok
---@return any result
function hostcalls.protected(world, call, ...)
    local ok, result = protected(world, call, ...)
    voidIfOutside(world)
    return ok, result
end

---@param world tecs.World
---@param loop Loop
function loops.forget(world, loop)
    forget(world, loop)
    voidIfOutside(world)
end

---@param proxy Proxy
---@return any # what it stands for
local function open(proxy)
    local lease = proxy._lease
    local world = lease.world
    if lease.isInPlace then
        local handle = hostcalls.handle(world, "this " .. lease.name)
        if not (lease.number == world._number and C.tecs_staging(handle) or lease.isInPlace()) then
            check.raise("this %s has moved or gone since it was got; keep the entity, and get it anew", lease.name)
        end
    elseif lease.number ~= world._number then
        check.raise("this %s was kept after its system or loop ended; keep the entity, and get it anew", lease.name)
    end
    return proxy._index and proxy._raw[proxy._index] or proxy._raw
end

---@param value any
---@return any
local function unwrap(value)
    if type(value) == "table" and rawget(value, "_lease") then
        return (open(value))
    end
    return value
end

-- ---- Proxies ----

---What every proxy's metatable has. Arithmetic gives the raw pointer, for code that needs one.
local forwarded = {}

local OPERATORS = { add = "a + b", sub = "a - b", mul = "a * b", div = "a / b", mod = "a % b", pow = "a ^ b" }
OPERATORS.eq, OPERATORS.lt, OPERATORS.le, OPERATORS.unm = "a == b", "a < b", "a <= b", "-a"
OPERATORS.concat, OPERATORS.tostring = "a .. b", "tostring(a)"
for name, expression in pairs(OPERATORS) do
    local lines = { "function(a, b) a, b = unwrap(a), unwrap(b)", "return (" .. expression .. ") end" }
    forwarded["__" .. name] = compile(lines, { unwrap = unwrap })
end

---@param view Proxy
---@param ... any
---@return any ...
function forwarded.__call(view, ...)
    return open(view)(...)
end

---@param meta table
---@return table meta
local function withOperators(meta)
    for name, method in pairs(forwarded) do
        meta[name] = method
    end
    return meta
end

local load = compile({ "function(raw, key) return raw[key] end" }, {})
local store = compile({ "function(raw, key, value) raw[key] = value end" }, {})

---Raises what the FFI has against an access at the game's line, as it would without the proxy.
---@param ok boolean
---@param result any
---@return any
local function passed(ok, result)
    if not ok then
        check.raise("%s", (tostring(result):gsub("^.-:%d+: ", "")))
    end
    return result
end

---Refuses an entity that is too large for the field, which the FFI would cut short.
---@param member Member|false|nil
---@param value any
---@return any # for the FFI to store
local function fitting(member, value)
    if member and member.limit and type(value) == "number" and value >= member.limit then
        return (member.write(value, member.label))
    end
    return (unwrap(value))
end

---@param raw any
---@param index integer|false
---@param lease Lease
---@param meta table
---@return table
local function newView(raw, index, lease, meta)
    return (setmetatable({ _raw = raw, _index = index, _lease = lease }, meta))
end

---@param array any a proxy of a column, or of a field that is an array
---@param index any
---@return any raw
local function openAt(array, index)
    local raw = open(array)
    if not (type(index) == "number" and index >= array._first and index <= array._last and index % 1 == 0) then
        check.integer(index, array._first, array._last, "an index of " .. array._label)
    end
    return raw
end

local arrayMeta = withOperators({
    _shown = "a column or an array",
    __index = function(array, index)
        local raw, meta = openAt(array, index), array._itemMeta
        return meta and newView(raw, index, array._lease, meta) or raw[index]
    end,
    __newindex = function(array, index, value)
        passed(pcall(store, openAt(array, index), index, fitting(array._member, value)))
    end,
})

---@param raw any
---@param lease Lease
---@param first integer
---@param last integer
---@param member Member? of a field; nil for a column
---@param itemMeta table|false
---@return table
local function newArray(raw, lease, first, last, member, itemMeta)
    local array = { _raw = raw, _index = false, _lease = lease, _first = first, _last = last }
    array._label, array._member, array._itemMeta = member and member.label or "the column", member or false, itemMeta
    return (setmetatable(array, arrayMeta))
end

---@param layout Layout
---@return table
local function newViewMeta(layout)
    local byName, nested = layout.byName, {}
    for name, member in pairs(byName) do
        nested[name] = member.nested and newViewMeta(member.nested) or false
    end
    local function checkKey(key)
        if type(key) ~= "string" and key ~= 0 then
            check.raise("a %s is one value, and has no index %s", layout.name, tostring(key))
        end
        return key
    end
    return withOperators({
        _shown = "a " .. layout.name,
        __index = function(view, key)
            if key == 0 then -- what the pointer points to
                return (newView(passed(pcall(load, open(view), 0)), false, view._lease, getmetatable(view)))
            end
            local member, value = byName[key], passed(pcall(load, open(view), checkKey(key)))
            if member and member.count > 0 then
                return (newArray(value, view._lease, 0, member.count - 1, member, nested[key]))
            end
            return nested[key] and newView(value, false, view._lease, nested[key]) or value
        end,
        __newindex = function(view, key, value)
            passed(pcall(store, open(view), checkKey(key), fitting(byName[key], value)))
        end,
    })
end

---By kind: the metatable of its views, which pass for instances; false if its values are no views.
---@type table<Kind, table|false>
local viewMetas = setmetatable({}, {
    __index = function(viewMetas, kind)
        local layout = (kind.stored or kind).layout
        viewMetas[kind] = layout and newViewMeta(layout) or false
        if layout and not kind.read then
            local function stage(view, world)
                return kind.stage and kind.stage(open(view), world) or open(view)
            end
            kinds.byMetatable[viewMetas[kind]] = setmetatable({ stage = stage, bytes = open }, { __index = kind })
        end
        return viewMetas[kind]
    end,
})

-- ---- The calls that give views ----

---@param view any a pointer, or a table that holds one
---@return any
local function pointerOf(view)
    return ffi.cast("void *", type(view) == "table" and view._stored or view)
end

local get = World.get

---@param world tecs.World
---@param entity integer
---@param Type any a type, or a link
---@param view any
---@return fun(): boolean
local function locator(world, entity, Type, view)
    local key = kinds.byType[Type] and Type or kinds.find(Type).type(Type.target)
    return function()
        local now = get(world, entity, key)
        return now ~= nil and pointerOf(now) == pointerOf(view)
    end
end

for _, name in ipairs({ "get", "getMut" }) do
    local fetch = World[name]
    World[name] = function(world, entity, Type)
        local raw = fetch(world, entity, Type)
        local kind = raw and (kinds.byType[Type] or kinds.find(Type))
        local meta = kind and viewMetas[kinds.byType[kind.type]]
        if not meta then
            return raw
        end
        local lease = { world = world, number = world._number, name = kind.name }
        if world._depth == 0 then
            lease.isInPlace = locator(world, entity, Type, raw)
        end
        return (newView(raw, false, lease, meta))
    end
end

-- Every column is made here, for a loop, a callback or a batch.
local column = kinds.column

---@param world tecs.World
---@param kind Kind
---@param address number
---@param count integer
---@return any
function kinds.column(world, kind, address, count)
    local raw = column(world, kind, address, count)
    if kind.column and not viewMetas[kind] then
        return raw -- a column of tables or strings checks itself
    end
    local lease = { world = world, number = world._number, name = kind.name }
    return (newArray(raw, lease, 1, count, nil, viewMetas[kind]))
end
