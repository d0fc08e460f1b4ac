-- Keeps a snapshot's values of components that are not declared, since their module may be required later. They go
-- into each later snapshot too, and become instances when the component is declared.
local ffi = require("ffi")
local check = require("tecs.check")
local C = require("tecs.ffi.native").C
local instances = require("tecs.snapshot.instances")
local kinds = require("tecs.kinds")
local hostcalls = require("tecs.world.hostcalls")
local report = require("tecs.snapshot.report")
local store = require("tecs.world.store")

local unclaimed = {}

---Until its component is declared, an instance is a plain table of the saved fields.
---@class Unclaimed
---@field groups table<string, UnclaimedGroup> by the component's saved name
---@field typeOf table<table, SavedType> of each such table; without a name if it stands for the bare type
---@field holders table<table, true> the other tables that refer to one

---@class UnclaimedGroup
---@field name string
---@field objects table<table, integer> the plain tables, each with its place in the order of loading
---@field count integer of those
---@field rows any[] entities and their instances, in turn

local WEAK = { __mode = "k" }

---@return Unclaimed
function unclaimed.new()
    return { groups = {}, typeOf = setmetatable({}, WEAK), holders = setmetatable({}, WEAK) }
end

---@param held Unclaimed
---@param name string
---@return UnclaimedGroup
local function groupOf(held, name)
    held.groups[name] = held.groups[name] or { name = name, objects = setmetatable({}, WEAK), count = 0, rows = {} }
    return held.groups[name]
end

---@param held Unclaimed
---@param name string
---@param object table
---@param saved SavedType
---@return table object
function unclaimed.addObject(held, name, object, saved)
    local group = groupOf(held, name)
    group.count = group.count + 1
    group.objects[object], held.typeOf[object] = group.count, saved
    return object
end

---@param held Unclaimed
---@param name string
---@param entity integer
---@param object any an instance, or what `addObject` was given; nil in a damaged snapshot
function unclaimed.addRow(held, name, entity, object)
    local rows = groupOf(held, name).rows
    if type(object) ~= "nil" then
        rows[#rows + 1], rows[#rows + 2] = entity, object
    end
end

-- ---- In snapshots ----

---@param world tecs.World
---@return table<string, any[]> # the rows of the entities that still live, by the component's name
function unclaimed.save(world)
    local saved = {}
    for name, group in pairs(world._unclaimed and world._unclaimed.groups or {}) do
        local rows = {}
        for index = 1, #group.rows, 2 do
            if C.tecs_lua_alive(world._bridge, group.rows[index]) then
                rows[#rows + 1], rows[#rows + 2] = group.rows[index], group.rows[index + 1]
            end
        end
        group.rows, saved[name] = rows, rows[1] and rows
    end
    return saved
end

---@param held Unclaimed
---@param saved any what `save` gave, unless it is damaged
function unclaimed.load(held, saved)
    for name, rows in pairs(type(saved) == "table" and saved or {}) do
        for index = 1, type(rows) == "table" and #rows or 0, 2 do
            if check.isEntity(rows[index]) then
                unclaimed.addRow(held, tostring(name), rows[index], rows[index + 1])
            end
        end
    end
end

-- ---- Claiming ----

---Makes the group's instances, and puts them where the game's tables have the plain ones.
---@param world tecs.World
---@param held Unclaimed
---@param group UnclaimedGroup
---@param kind Kind
---@return table<table, any> # by the plain table
local function makeInstances(world, held, group, kind)
    local objects, made, notes = {}, {}, report.collector()
    for object in pairs(group.objects) do
        objects[#objects + 1] = object
    end
    table.sort(objects, function(a, b)
        return group.objects[a] < group.objects[b]
    end)
    for _, object in ipairs(objects) do
        local saved = held.typeOf[object]
        made[object] = saved.name and instances.make(world, kind, object, saved, notes.add) or kind.type
        held.typeOf[object] = nil
    end
    for holder in pairs(objects[1] and held.holders or {}) do
        local moved = {}
        for key, value in next, holder do
            rawset(holder, key, made[value] or value)
            moved[key] = made[key]
        end
        for key, instance in pairs(moved) do
            local value = rawget(holder, key)
            rawset(holder, key, nil)
            rawset(holder, instance, value)
        end
    end
    notes.publish(world)
    return made
end

---@param world tecs.World
---@param kind Kind of a table component
---@param entity integer
---@param target? integer of a link
---@return any # where C keeps the number of the entity's table; NULL if it lacks the component
local function storageOf(world, kind, entity, target)
    if target then
        return (ffi.cast(kind.pointer, C.tecs_link_raw(world._handle, entity, kind.c, target)))
    end
    return (kind.getMut(world._bridge, entity, kind.c))
end

---Leaves out what has died meanwhile, and despawns an entity that would have gone with the target of its link.
---@param world tecs.World
---@param group UnclaimedGroup
---@param kind Kind
---@return { entity: integer, object: any, target: integer? }[]
local function livingRows(world, group, kind)
    local rows = {}
    for index = 1, #group.rows, 2 do
        local entity, object = group.rows[index], group.rows[index + 1]
        local fits = group.objects[object] or (kinds.find(object) or {}).type == kind.type
        local target = fits and kind.relationship and object.target or nil
        if not fits or kind.relationship and not check.isEntity(target) then
            report.add(world, "%s no longer fits what was saved under that name, which is dropped", kind.name)
        elseif target and not world:isAlive(target) then
            if bit.band(kind.c.flags, C.TECS_TYPE_CASCADE) ~= 0 then
                world:despawn(entity)
            end
        elseif world:isAlive(entity) then
            rows[#rows + 1] = { entity = entity, object = object, target = target }
        end
    end
    return rows
end

---Gives the entities a table component at once, and returns the function that makes its tables.
---@param world tecs.World
---@param held Unclaimed
---@param group UnclaimedGroup
---@param kind Kind
---@return function
local function addTables(world, held, group, kind)
    local rows, blank = livingRows(world, group, kind), ffi.new("int64_t[2]")
    for _, row in ipairs(rows) do
        blank[0] = row.target or 0
        if storageOf(world, kind, row.entity, row.target) == nil then
            C.tecs_set_raw(world._handle, row.entity, kind.c, blank)
        end
    end
    return function()
        local made = makeInstances(world, held, group, kind)
        for _, row in ipairs(rows) do
            local stored = storageOf(world, kind, row.entity, row.target)
            if stored ~= nil and stored.value == 0 then
                local instance = made[row.object] or row.object
                stored.value = store.put(world, kinds.byType[instance] and instance() or instance)
            end
        end
    end
end

---@param world tecs.World
---@param held Unclaimed
---@param group UnclaimedGroup
---@param kind Kind
---@param isBeingDeclared boolean so its `deserialize` cannot use the variable that is to hold the type yet
local function claim(world, held, group, kind, isBeingDeclared)
    held.groups[group.name] = nil
    if kind.meta then
        local makeTables = addTables(world, held, group, kind)
        if isBeingDeclared and instances.needGameCode(kind) then
            return store.postpone(world, makeTables)
        end
        return makeTables()
    end
    local rows = livingRows(world, group, kind)
    local made = makeInstances(world, held, group, kind)
    for _, row in ipairs(rows) do
        if world:isAlive(row.entity) then
            world:set(row.entity, made[row.object] or row.object)
        end
    end
end

---@param held Unclaimed
---@return UnclaimedGroup[] # by name
local function sortedGroups(held)
    local groups = {}
    for _, group in pairs(held.groups) do
        groups[#groups + 1] = group
    end
    table.sort(groups, function(a, b)
        return a.name < b.name
    end)
    return groups
end

---Once the entities are back: hands over what is declared by now, and keeps the rest.
---@param world tecs.World
---@param held Unclaimed
function unclaimed.restore(world, held)
    world._unclaimed, world._postponed = held, nil
    for _, group in ipairs(sortedGroups(held)) do
        local kind = kinds.saved(group.name)
        if kind then
            claim(world, held, group, kind, false)
        else
            report.add(world, "%s is not declared; its values are kept until it is", group.name)
        end
    end
end

---@param kind Kind
function kinds.onDeclared(kind)
    local worlds = {}
    for world in pairs(store.bridges) do
        worlds[#worlds + 1] = world._unclaimed and next(world._unclaimed.groups) and world or nil
    end
    for _, world in ipairs(worlds) do
        for _, group in ipairs(sortedGroups(world._unclaimed)) do
            if kinds.saved(group.name) == kind then
                hostcalls.asSystem(world, kind.name, claim, world, world._unclaimed, group, kind, true)
            end
        end
    end
end

return unclaimed
