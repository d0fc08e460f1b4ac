-- What the binding knows about each component, tag, event and relationship, and how it finds that from a Lua value.
local ffi = require("ffi")
local check = require("tecs.check")
local native = require("tecs.ffi.native")

---@class Kind
---@field name string
---@field key? string its name, after "tecs." if it is the engine's
---@field fromFields? fun(values: table): any makes a struct without the game's constructor
---@field type? any what the game holds
---@field c any the engine's description
---@field size? integer 0 for a tag
---@field stage? fun(instance: any, world: tecs.World): any the bytes for C; without it, the instance itself
---@field makes? fun(Type: any, world: tecs.World): any, Kind of a bare type whose defaults take a constructor
---@field read? fun(world: tecs.World, pointer: any): any the value for Lua; without it, the pointer itself
---@field column? fun(world: tecs.World, pointer: any, count: integer): any without it, a one-based pointer
---@field copy? fun(world: tecs.World, pointer: any): any a value that outlasts the pointer, for observers
---@field pointer? ffi.ctype*
---@field rows? ffi.ctype* the pointer of a column, whose type differs so that it cannot pass for a view
---@field get? any C's getters, declared to return this kind's own pointer
---@field getMut? any
---@field layout? Layout of an FFI struct
---@field meta? table of its instances, if they are Lua tables
---@field defaults? table<string, any> of a table's fields
---@field needs? Need[] the table components that it requires
---@field bytes? fun(instance: any): any like `stage`, without a world
---@field aliases? table<table, table> the containers that reloads have brought, which stand for `type`
---@field initialises? function the game's own part of the constructor
---@field scalar? string the Lua type of its value
---@field eventFields? string[] of one of LÖVE's events
---@field stored? Kind of the struct that C holds, if its instances are something else
---@field computed? table<string, string> the types of fields that only its views have
---@field readOnly? boolean it is changed by `set` alone
---@field ofEngine? boolean
---@field relationship? boolean
---@field fields? table<string, true> those that a table component declares
---@field formerNames? string[]
---@field formerFields? table<string, string[]> by a field's name, those that it had
---@field serialize? fun(instance: any): any
---@field deserialize? fun(world: tecs.World, data: any): any

---@class Need
---@field kind Kind
---@field prototype any the instance to copy, or the type

local kinds = {}

---@type table<any, Kind>
kinds.byType = {}

---For values that are tables: instances, and bare types, which stand for their defaults.
---@type table<any, Kind>
kinds.byMetatable = {}

---By the engine's number for it.
---@type table<integer, Kind>
kinds.byIndex = {}

---The latest kind of each key.
---@type table<string, Kind>
kinds.byName = {}

---By a former name, the present one.
---@type table<string, string>
kinds.renamed = {}

---Is called once each kind has its type.
---@type fun(kind: Kind)?
kinds.onDeclared = nil

---In a snapshot, follows a name that was another component's former name already.
kinds.REUSED = " (the new one)"

---@param kind Kind
---@return string # by which a snapshot's Lua data knows it
function kinds.savedName(kind)
    return kinds.renamed[kind.key] and kind.key .. kinds.REUSED or kind.key --[[@as string]]
end

---@param name string in a snapshot
---@return Kind?
function kinds.saved(name)
    return kinds.byName[kinds.renamed[name] or name]
        or name:sub(-#kinds.REUSED) == kinds.REUSED and kinds.byName[name:sub(1, -#kinds.REUSED - 1)]
        or nil
end

---A game is free to have a Sprite or a Name of its own.
---@param name string of a game's type
---@return string
function kinds.nameInC(name)
    return (native.described[name] or name:find("^tecs_")) and "game." .. name or name
end

---@param cName string of a game's type
---@return string
function kinds.nameInLua(cName)
    local name = cName:match("^game%.(.*)")
    return name and kinds.nameInC(name) == cName and name or cName
end

---For loops whose order the game can notice, since that of `pairs` differs from run to run.
---@generic K
---@param set table<K, any> by types, or by kinds
---@return K[] # by name
function kinds.sorted(set)
    local list = {}
    for key in pairs(set) do
        list[#list + 1] = key
    end
    if list[2] then
        table.sort(list, function(a, b)
            return (kinds.byType[a] or a).key < (kinds.byType[b] or b).key
        end)
    end
    return list
end

---@param value any
---@param what string
---@return Kind
function kinds.of(value, what)
    return kinds.byType[value] or check.refuse(value, what, "a component type")
end

local byMetatable, byCType = kinds.byMetatable, {}
local type, getmetatable, tonumber, typeof, cast = type, getmetatable, tonumber, ffi.typeof, ffi.cast

---@param value any
---@return Kind
local function ownKind(value)
    return value._kind
end

-- Compiled code would take `_kind` for a constant, which after a reload it is not.
jit.off(ownKind)

local caches = { byCType }

---A table by type, which makes each entry when it is first read. Any other key gives nil.
---@param make fun(kind: Kind): any
---@return table<any, any>
function kinds.newCache(make)
    caches[#caches + 1] = setmetatable({}, {
        __index = function(cache, Type)
            local kind = kinds.byType[Type]
            if kind then
                cache[Type] = make(kind)
                return cache[Type]
            end
        end,
    })
    return caches[#caches]
end

---After a reload has given a type another kind.
function kinds.clearCaches()
    for _, cache in ipairs(caches) do
        for key in pairs(cache) do
            cache[key] = nil
        end
    end
end

---@param world tecs.World
---@param kind Kind
---@param address number of the first row
---@param count integer
---@return any # with rows from 1
function kinds.column(world, kind, address, count)
    if kind.column then
        return (kind.column(world, cast(kind.pointer, address), count))
    end
    return (cast(kind.rows, address - kind.size))
end

---@param value any an instance, a view of one, or a bare type
---@return Kind?
function kinds.find(value)
    if type(value) ~= "cdata" then
        return byMetatable[getmetatable(value)]
    end
    local id = tonumber(typeof(value)) or 0
    if not byCType[id] then
        local known, kind = pcall(ownKind, value)
        byCType[id] = known and type(kind) == "table" and id ~= tonumber(kind.rows) and kind or nil
    end
    return byCType[id]
end

-- Asking for a struct's type is free in compiled code, but takes the interpreter longer than making the struct did. An
-- instance is mostly used at once, so without the JIT the constructors note the last two.
if not jit.status() then
    local search, rawequal, latest, latestKind, earlier, earlierKind = kinds.find, rawequal, nil, nil, nil, nil

    ---@param instance any
    ---@param kind Kind
    function kinds.note(instance, kind)
        latest, latestKind, earlier, earlierKind = instance, kind, latest, latestKind
    end

    ---@param value any
    ---@return Kind?
    function kinds.find(value)
        return rawequal(value, latest) and latestKind or rawequal(value, earlier) and earlierKind or search(value)
    end
end

local find = kinds.find

---@param value any an instance, or a bare type
---@param what string
---@return Kind
function kinds.ofValue(value, what)
    return find(value) or check.refuse(value, what, "a component or a tag")
end

---@param value any
---@param name string of one of the engine's components
---@param what string
---@return any # its struct, if it is an instance or a view of that
function kinds.struct(value, name, what)
    local kind = find(value)
    if kind and kind.ofEngine and kind.name == name and not rawequal(value, kind.type) then
        return (kind.bytes(value))
    end
    return check.refuse(value, what, "a " .. name)
end

---Gives an instance, or a bare type, as C takes it. The bytes hold until the next of its kind is staged.
---@param world tecs.World
---@param value any
---@param what string
---@return any type
---@return any bytes
function kinds.stage(world, value, what)
    local kind = kinds.ofValue(value, what)
    local stage = kind.stage
    if stage then
        return kind.c, (stage(value, world))
    end
    return kind.c, value
end

---@param world tecs.World
---@param kind Kind
---@param pointer any to a stored value, or NULL
---@return any
function kinds.read(world, kind, pointer)
    if pointer == nil then
        return nil
    end
    pointer = kind.pointer(pointer)
    if kind.read then
        return kind.read(world, pointer)
    end
    return pointer
end

---Fills a tecs_types.
---@param list any
---@param types tecs.Component[]?
---@param what string
function kinds.list(list, types, what)
    for index, Type in ipairs(check.sequence(types, 32, what)) do
        list.at[index - 1] = kinds.of(Type, ("%s[%d]"):format(what, index)).c
    end
end

return kinds
