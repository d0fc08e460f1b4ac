-- Many entities at a time.
local ffi = require("ffi")
local check = require("tecs.check")
local C = require("tecs.ffi.native").C
local kinds = require("tecs.kinds")
local marshal = require("tecs.ffi.marshal")
local pump = require("tecs.world.pump")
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
        for needed, prototype in pairs(kinds.ofValue(value, "").needs or {}) do
            all[#all + 1], given[needed.type] = not given[needed.type] and prototype or nil, true
        end
    end
    return all
end

---@param world tecs.World
---@param value any
---@param count integer
---@return any # an array with the value in each row
local function repeated(world, value, count)
    local kind = kinds.ofValue(value, "")
    if count * kind.size >= 2 ^ 31 then
        check.raise("world:batchSpawn: %d of %s would take 2 GB or more", count, kind.name)
    end
    local rows, size = ffi.new("uint64_t[?]", math.ceil(count * kind.size / 8)), assert(kind.size)
    local at, bytes = ffi.cast("char *", rows), nil
    for row = 0, count - 1 do
        if row == 0 or kind.meta then
            bytes = select(2, kinds.stage(world, fresh(value), ""))
        end
        ffi.copy(at + row * size, bytes, size)
    end
    return rows
end

---@param ids any
---@param count integer
---@return integer? first
---@return integer[]? all
local function listIds(ids, count)
    local all, consecutive = {}, count > 0
    for index = 1, count do
        all[index] = tonumber(ids[index - 1])
        consecutive = consecutive and all[index] == all[1] + index - 1
    end
    if consecutive then
        return all[1], nil
    end
    return nil, all
end

---What `fill` is given. It reads like an archetype.
local Batch = {}
local batchMeta = { __index = Batch, _shown = "a batch" }

for _, name in ipairs({ "get", "getMut", "read" }) do
    local label = "archetype:" .. name
    Batch[name] = function(batch, Type)
        local kind = kinds.of(check.self(batch, batchMeta, label) and Type, label .. ": the argument")
        if batch._count == 0 then
            check.raise("%s: the batch has been spawned", label)
        end
        local rows = batch._arrays[kind.type]
        return rows and kinds.column(batch._world, kind, marshal.integer(ffi.cast("intptr_t", rows)), batch._count)
    end
end

---@param world tecs.World
---@param count integer
---@param components any[]
---@param fill function?
---@return any ids
local function spawnBatch(world, count, components, fill)
    local values, arrays = ffi.new("tecs_value[?]", #components), {}
    for index, component in ipairs(components) do
        local kind, value = kinds.ofValue(component, ""), values[index - 1]
        arrays[kind.type] = kind.size > 0 and repeated(world, component, count) or nil
        value.type, value.data, value.each = kind.c, arrays[kind.type], kind.size > 0
    end
    if fill and count > 0 then
        local batch = setmetatable({ _world = world, _arrays = arrays, _count = count }, batchMeta)
        store.addSweep(world, function() -- a column is good until the system ends, but does not keep its array
            batch._arrays = nil
        end)
        fill(batch, 1, count, count)
        batch._count = 0
    end
    local ids = ffi.new("tecs_entity[?]", count)
    C.tecs_spawn_batch_raw(world._handle, count, ids, values, #components)
    return ids
end

jit.off(spawnBatch) -- as marshal.fill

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
    return listIds(pump.asSystem(self, label, spawnBatch, self, count, components, fill), count)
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
        return pump.attend(self, label)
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
    pump.attend(self, label)
end

---@param query tecs.Query
function World:batchDespawn(query)
    C.tecs_despawn_batch(queryOf(self, query, "world:batchDespawn"))
    pump.attend(self, "world:batchDespawn")
end
