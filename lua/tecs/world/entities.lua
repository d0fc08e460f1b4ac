-- Spawning, despawning, and components by id. These are the hot paths: each makes one call of C's.
local ffi = require("ffi")
local check = require("tecs.check")
local C = require("tecs.ffi.native").C
local compile = require("tecs.ffi.compile")
local kinds = require("tecs.kinds")
local hostcalls = require("tecs.world.hostcalls")
local store = require("tecs.world.store")
local tables = require("tecs.types.tables")
local variadic = require("tecs.ffi.variadic")

---@class tecs.World
local World = require("tecs.world.class").World

local type, select = type, select
local bridges, byType, find = store.bridges, kinds.byType, kinds.find
local set, remove, despawn = C.tecs_lua_set, C.tecs_lua_remove, C.tecs_lua_despawn
local has, alive = C.tecs_lua_has, C.tecs_lua_alive

---Raises the first thing that is wrong with the arguments.
---@param label string
---@param world any
---@param entity any
---@param Type any
local function refuse(label, world, entity, Type)
    hostcalls.bridge(world, label)
    check.entity(entity, label .. ": the first argument")
    kinds.of(Type, label .. ": the second argument")
end

---Gives the entity its own copy of each table component that was added only because another requires it.
---@param world tecs.World
---@param entity integer
local function fillNeeds(world, entity)
    local needy = world._needy
    world._needy = {}
    for _, kind in ipairs(kinds.sorted(needy)) do
        for _, need in ipairs(kind.needs) do
            local needed, prototype = need.kind, need.prototype
            local stored = needed.get(world._bridge, entity, needed.c)
            if stored ~= nil and stored.value == 0 then
                stored.value = store.put(world, byType[prototype] and prototype() or tables.copy(prototype))
            end
        end
    end
end

---@param world tecs.World
---@param entity integer
---@param label string
---@return integer entity
local function finish(world, entity, label)
    if next(world._needy) then
        fillNeeds(world, entity)
    end
    hostcalls.flushCallbacks(world, label)
    return entity
end

local spawners = variadic("world:spawn", C.tecs_lua_spawn, finish)

---@param ... any instances, and bare types, which stand for their defaults
---@return integer entity
function World:spawn(...)
    return (spawners[select("#", ...)](self, ...))
end

---Removes the entity and its children. A dead one is no error.
---@param entity integer
function World:despawn(entity)
    local bridge = bridges[self]
    if not (bridge and type(entity) == "number") then
        refuse("world:despawn", self, entity)
    end
    if despawn(bridge, entity) then
        hostcalls.flushCallbacks(self, "world:despawn")
    end
end

---@param entity integer
---@return boolean
function World:isAlive(entity)
    local bridge = bridges[self]
    if not (bridge and type(entity) == "number") then
        refuse("world:isAlive", self, entity)
    end
    return (alive(bridge, entity))
end

---Adds or replaces a component.
---@param entity integer
---@param component any an instance, or a bare type
---@param value? any of a scalar, after its bare type
function World:set(entity, component, value)
    local bridge = bridges[self]
    if not (bridge and type(entity) == "number") then
        refuse("world:set", self, entity)
    end
    if value ~= nil then
        local scalar = kinds.of(component, "world:set: before a value, the component").scalar
        component = scalar and component(value) or check.raise("world:set: %s is no scalar", component)
    end
    local kind = find(component) or kinds.ofValue(component, "world:set: the second argument")
    local stage = kind.stage
    if stage then
        component = stage(component, self)
    end
    if set(bridge, entity, kind.c, component) then
        if bridge.failed and not alive(bridge, entity) then
            bridge.failed = false
            check.raise("world:set: Entity ID not found: %.17g, so %s cannot be set", entity, kind.name)
        end
        finish(self, entity, "world:set")
    end
end

---@param world tecs.World
---@param entity integer
---@param link any
---@param label string
---@return Kind
---@return integer target
local function kindOfLink(world, entity, link, label)
    local kind = find(link)
    if not (bridges[world] and check.isEntity(entity) and kind and kind.relationship and not byType[link]) then
        refuse(label, world, entity, link)
    end
    return kind --[[@as Kind]], (check.entity(link.target, "the link's target"))
end

---@param world tecs.World
---@param entity integer
---@param link any an instance of a relationship, which gives the target
---@param label string
---@return any
local function getLink(world, entity, link, label)
    local kind, target = kindOfLink(world, entity, link, label)
    return (kinds.read(world, kind, C.tecs_link_raw(world._handle, entity, kind.c, target)))
end

---Each type has a getter of its own, in which compiled code finds constants where it would look up the kind's fields.
---@param name "get"|"getMut"
---@return table<any, fun(world: tecs.World, bridge: any, entity: integer): any>
local function newGetters(name)
    return kinds.newCache(function(kind)
        return compile({
            "function(world, bridge, entity) local pointer = get(bridge, entity, c)",
            "if pointer == nil then return nil end",
            kind.read and "return (read(world, pointer)) end" or "return pointer end",
        }, { get = kind[name], c = kind.c, read = kind.read })
    end)
end

local getters, mutableGetters = newGetters("get"), newGetters("getMut")

---The entity's own component, or nil. To have a change of an FFI component noticed, use getMut.
---@generic T
---@param entity integer
---@param Type T a type; or `Likes(target)` for that link
---@return T
function World:get(entity, Type)
    local bridge, get = bridges[self], getters[Type]
    if bridge and get and type(entity) == "number" then
        return (get(self, bridge, entity))
    end
    return (getLink(self, entity, Type, "world:get"))
end

---Like get, and records a change.
---@generic T
---@param entity integer
---@param Type T
---@return T
function World:getMut(entity, Type)
    local bridge, get = bridges[self], mutableGetters[Type]
    if bridge and get and type(entity) == "number" then
        return (get(self, bridge, entity))
    end
    return (getLink(self, entity, Type, "world:getMut"))
end

---@param entity integer
---@param Type any
---@return boolean
function World:has(entity, Type)
    local bridge, kind = bridges[self], byType[Type]
    if not (bridge and kind and type(entity) == "number") then
        return getLink(self, entity, Type, "world:has") ~= nil
    end
    return (has(bridge, entity, kind.c))
end

---@param entity integer
---@param Type any a type; or `Likes(target)` for that link alone
function World:remove(entity, Type)
    local bridge, kind = bridges[self], byType[Type]
    if not (bridge and kind and type(entity) == "number") then
        local relationship, target = kindOfLink(self, entity, Type, "world:remove")
        C.tecs_unlink_raw(self._handle, entity, relationship.c, target)
        hostcalls.flushCallbacks(self, "world:remove")
    elseif remove(bridge, entity, kind.c) then
        hostcalls.flushCallbacks(self, "world:remove")
    end
end

---Records a change that was made through `get`.
---@param entity integer
---@param Type tecs.Component
function World:markComponentDirty(entity, Type)
    World.getMut(self, entity, Type)
end

---@param entity integer
---@return tecs.Component[]
function World:getComponentTypes(entity)
    local handle, types = hostcalls.handle(self, "world:getComponentTypes"), {}
    local count = tonumber(C.tecs_types_of(handle, check.entity(entity, "world:getComponentTypes"), nil, 0))
    local found = ffi.new("const tecs_type *[?]", count)
    C.tecs_types_of(handle, entity, found, count)
    for index = 0, count - 1 do
        local kind = kinds.byIndex[found[index].index]
        types[#types + 1] = kind and kind.type
    end
    return types
end

---@param key string
---@return integer? entity that has this Key
function World:byKey(key)
    local entity = C.tecs_lua_by_key(hostcalls.bridge(self, "world:byKey"), check.text(key, "world:byKey: the key"))
    return entity ~= 0 and entity or nil
end

---@param key string
---@return integer entity
function World:requireKey(key)
    return World.byKey(self, key) or check.raise("world:requireKey: no entity has the key '%s'", key)
end

return { fillNeeds = fillNeeds }
