-- What a query's loop or callback is given: a run of rows, and its columns.
local check = require("tecs.check")
local columns = require("tecs.world.columns")
local C = require("tecs.ffi.native").C
local kinds = require("tecs.kinds")
local hostcalls = require("tecs.world.hostcalls")

local byType, getmetatable, addressOf = kinds.byType, getmetatable, C.tecs_lua_column

---A run of entities with the same components. It is good until its loop goes on, or its callback returns.
---@class tecs.Archetype
---@field entities integer[]
---@field [string] any
local Archetype = {}
local meta = { __index = Archetype, _shown = "an archetype" }

local archetypes = {}

---@param world tecs.World
---@return tecs.Archetype
function archetypes.new(world)
    local archetype = { _world = world, _count = 0, _depth = 0, _call = -1, _number = 0, _slot = 1, _columns = false }
    archetype.entities = columns.Run()
    return (setmetatable(archetype, meta))
end

---Ties the archetype to the call that is running.
---@param archetype any
function archetypes.begin(archetype)
    local world = archetype._world
    archetype._depth, archetype._call, archetype._slot = world._depth, world._calls[world._depth], -2
    if archetype._number ~= world._number then
        archetype._number, archetype.entities.world, archetype._columns = world._number, world._number, {}
    end
end

---A loop mostly gets the same columns as the last time, so those of its first runs are cached, each as three
---items: the address, the number of rows and the column.
local LAST_SLOT = 3 * 256 + 1

---@param archetype any
---@param count integer of the rows that it has come to
function archetypes.enter(archetype, count)
    archetype._count, archetype._slot = count, math.min(archetype._slot + 3, LAST_SLOT)
end

---@param archetype any
---@param label string
local function checkCurrent(archetype, label)
    if getmetatable(archetype) ~= meta then
        check.self(archetype, meta, label)
    elseif archetype._world._calls[archetype._depth] ~= archetype._call then
        check.raise("%s: the archetype's loop is over", label)
    end
end

---@param archetype any
---@param kind Kind
---@param address number
---@return any
local function newColumn(archetype, kind, address)
    local kept, slot, count = archetype._columns[kind] or {}, archetype._slot, archetype._count
    local column = kinds.column(archetype._world, kind, address, count)
    archetype._columns[kind], kept[slot], kept[slot + 1], kept[slot + 2] = kept, address, count, column
    return column
end

---@param archetype any
---@param Type any
---@param writing boolean
---@param label string
---@return any
local function column(archetype, Type, writing, label)
    checkCurrent(archetype, label)
    local kind = byType[Type] or kinds.of(Type, label .. ": the argument")
    local address = addressOf(archetype.entities, kind.c, writing and not kind.readOnly)
    local kept, slot = archetype._columns[kind], archetype._slot
    if kept and kept[slot] == address and kept[slot + 1] == archetype._count then
        return kept[slot + 2]
    elseif address == 0 or kind.size == 0 then
        hostcalls.flushCallbacks(archetype._world, label)
        return nil
    end
    return (newColumn(archetype, kind, address))
end

---The column of a component, with rows from 1, or nil if these entities lack it. All its rows count as changed.
---@generic T
---@param Type T
---@return T[]
function Archetype:get(Type)
    return (column(self, Type, true, "archetype:get"))
end

---The same as get.
---@generic T
---@param Type T
---@return T[]
function Archetype:getMut(Type)
    return (column(self, Type, true, "archetype:getMut"))
end

---Like get, for a column that is only read: no change is recorded.
---@generic T
---@param Type T
---@return T[]
function Archetype:read(Type)
    return (column(self, Type, false, "archetype:read"))
end

---@param Type tecs.Component
---@return boolean
function Archetype:has(Type)
    checkCurrent(self, "archetype:has")
    return (self._world:has(self.entities[1], Type))
end

---@param row integer
---@param component any
function Archetype:set(row, component)
    checkCurrent(self, "archetype:set")
    self._world:set(self.entities[check.integer(row, 1, self._count, "archetype:set: the row")], component)
end

return archetypes
