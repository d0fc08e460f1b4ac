-- Many entities at a time.
local ffi = require("ffi")
local check = require("tecs.check")
local C = require("tecs.ffi.native").C
local kinds = require("tecs.kinds")
local marshal = require("tecs.ffi.marshal")
local hostcalls = require("tecs.world.hostcalls")
local queries = require("tecs.world.queries")
local store = require("tecs.world.store")
local tables = require("tecs.types.tables")

---@class tecs.World
local World = require("tecs.world.class").World

---@param value any an instance, or a bare type
---@return any # the same value, but never the same table
local function fresh(value)
    return kinds.byType[value] and value or tables.copy(value)
end

---The table components that `values` require and do not give, which C cannot supply.
---@param values any[]
---@return any[]
local function withNeeds(values)
    local given, all = {}, { unpack(values) }
    for _, value in ipairs(values) do
        given[kinds.ofValue(value, "world:batchSpawn: each component").type] = true
    end
    for _, value in ipairs(values) do
        for _, need in ipairs(kinds.ofValue(value, "").needs or {}) do
            all[#all + 1], given[need.kind.type] = not given[need.kind.type] and need.prototype or nil, true
        end
    end
    return all
end

local canPresize, newTable = pcall(require, "table.new") -- LuaJIT 2.0 lacks it
local Words, Values = ffi.typeof("uint64_t[?]"), ffi.typeof("tecs_value[?]")
local Bytes, Ids = ffi.typeof("char *"), ffi.typeof("int64_t *")

---The arrays of the last batch, until the collector takes them. A new one costs more to get than to fill.
---@type table<Kind|string, any>
local arrayPool = setmetatable({}, { __mode = "v" })

---@class Batch
---@field _world tecs.World
---@field _count integer 0 once it has been spawned
---@field _values any a tecs_value for each component
---@field _places table<Kind, integer> among those, of each that is no tag
---@field _arrays table<Kind|string, any> what the batch has borrowed
---@field _cells table<integer, any> by place: what the value points to

---@param batch Batch
---@param key Kind|string
---@param size integer in bytes
---@return any
local function borrowArray(batch, key, size)
    local array = arrayPool[key]
    if not (array and ffi.sizeof(array) >= size) then
        array = Words(math.ceil(size / 8))
    end
    arrayPool[key], batch._arrays[key] = nil, array
    return array
end

---Gives a component a value for each row, in place of the one that they share.
---@param batch Batch
---@param kind Kind
---@return any rows
local function spread(batch, kind)
    local place = batch._places[kind]
    local value, filled, size = batch._values[place], assert(kind.size), batch._count * kind.size
    if size >= 2 ^ 31 then
        check.raise("world:batchSpawn: %d of %s would take 2 GB or more", batch._count, kind.name)
    end
    local array = borrowArray(batch, kind, size)
    local rows = ffi.cast(Bytes, array)
    ffi.copy(rows, value.data, filled)
    while filled < size do
        ffi.copy(rows + filled, rows, math.min(filled, size - filled))
        filled = filled * 2
    end
    value.data, value.each, batch._cells[place] = rows, true, array
    return rows
end

---@param batch Batch
---@param place integer
---@param component any
local function addComponent(batch, place, component)
    local world, value = batch._world, batch._values[place]
    local kind = kinds.byType[kinds.ofValue(component, "").type]
    value.type = kind.c
    if kind.size == 0 or batch._count == 0 then
        return
    end
    local cell = Words(math.ceil(kind.size / 8))
    ffi.copy(cell, select(2, kinds.stage(world, fresh(component), "")), kind.size)
    value.data, batch._cells[place], batch._places[kind] = cell, cell, place
    if kind.meta then -- no two rows may share a table
        local rows = spread(batch, kind)
        for row = 1, batch._count - 1 do
            local _, bytes = kinds.stage(world, fresh(component), "")
            ffi.copy(rows + row * kind.size, bytes, kind.size)
        end
    end
end

---What `fill` is given. It reads like an archetype.
local Batch = {}
local batchMeta = { __index = Batch, _shown = "a batch" }

for _, name in ipairs({ "get", "getMut", "read" }) do
    local label = "archetype:" .. name
    local what = label .. ": the argument"
    Batch[name] = function(batch, Type)
        local kind = kinds.of(check.self(batch, batchMeta, label) and Type, what)
        if batch._count == 0 then
            check.raise("%s: the batch has been spawned", label)
        elseif not batch._places[kind] then
            return nil
        end
        local rows = batch._arrays[kind] or spread(batch, kind)
        return (kinds.column(batch._world, kind, marshal.integer(ffi.cast("intptr_t", rows)), batch._count))
    end
end

---@param ids any
---@param count integer
---@return integer? first
---@return integer[]? all
local function listIds(ids, count)
    local consecutive = math.min(count, 1)
    while consecutive < count and ids[consecutive] == ids[0] + consecutive do
        consecutive = consecutive + 1
    end
    if consecutive == count and count > 0 then
        return marshal.integer(ids[0]), nil
    end
    local all = canPresize and newTable(count, 0) or {}
    for index = 1, count do
        all[index] = tonumber(ids[index - 1])
    end
    return nil, all
end

---@param batch Batch
---@param components any[]
---@param fill function?
---@return any ids
local function spawnBatch(batch, components, fill)
    local world, count = batch._world, batch._count
    for index = 1, #components do
        addComponent(batch, index - 1, components[index])
    end
    if fill and count > 0 then
        store.addSweep(world, function() -- a column is good until the system ends, but does not keep its array
            batch._arrays = nil
        end)
        fill(batch, 1, count, count)
    end
    local ids = borrowArray(batch, "ids", count * 8)
    C.tecs_spawn_batch_raw(world._handle, count, ids, batch._values, #components)
    batch._count = 0 -- which also keeps the batch, and all that its values point to, alive through that call
    return ids
end

---Spawns `count` entities, all or none. `fill` writes their columns first, as in a query's callback.
---@param count integer
---@param components any[] types or instances
---@param fill? fun(archetype: tecs.Archetype, firstRow: integer, lastRow: integer, count: integer)
---@return integer? first if the ids follow one another
---@return integer[]? ids otherwise
function World:batchSpawn(count, components, fill)
    local label = "world:batchSpawn"
    check.integer(count, 0, 2 ^ 26, label .. ": the count")
    check.optional(fill, "function", label .. ": 'fill'")
    components = withNeeds(check.sequence(components, C.TECS_LUA_MAX_VALUES, label .. ": the components"))
    local arrays = {}
    local batch = { _world = self, _count = count, _values = Values(#components), _places = {}, _cells = {} }
    batch._arrays = arrays
    local ids = hostcalls.asSystem(self, label, spawnBatch, setmetatable(batch, batchMeta), components, fill)
    local first, all = listIds(ffi.cast(Ids, ids), count)
    for key, array in pairs(arrays) do
        arrayPool[key] = array
    end
    return first, all
end

---@param world tecs.World
---@param query tecs.Query
---@param label string
---@return any
local function queryOf(world, query, label)
    local handle = queries.handleOf(query, label)
    return query._world == world and handle or check.raise("%s: the query belongs to another world", label)
end

---Adds or replaces a component on every entity that matches.
---@param query tecs.Query
---@param component any
---@param excess? nil
function World:batchSet(query, component, excess)
    local label = "world:batchSet"
    local handle, kind = queryOf(self, query, label), kinds.ofValue(component, label .. ": the second argument")
    check.type(excess, "nil", label .. ": the third argument")
    if not (kind.meta or kind.needs) then
        local value = ffi.new("tecs_value")
        value.type, value.data = kinds.stage(self, component, label)
        C.tecs_set_batch(handle, value)
        return hostcalls.flushCallbacks(self, label)
    end
    for _, count, entities in query:iter() do
        for row = 1, count do
            self:set(entities[row], fresh(component))
        end
    end
end

---@param query tecs.Query
---@param Type tecs.Component
function World:batchRemove(query, Type)
    local label = "world:batchRemove"
    C.tecs_remove_batch_raw(queryOf(self, query, label), kinds.of(Type, label .. ": the second argument").c)
    hostcalls.flushCallbacks(self, label)
end

---@param query tecs.Query
function World:batchDespawn(query)
    C.tecs_despawn_batch(queryOf(self, query, "world:batchDespawn"))
    hostcalls.flushCallbacks(self, "world:batchDespawn")
end
