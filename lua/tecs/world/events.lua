-- Events go to an address: 0 for the world, or an entity, whose observers last until it is despawned.
local ffi = require("ffi")
local check = require("tecs.check")
local C = require("tecs.ffi.native").C
local kinds = require("tecs.kinds")
local hostcalls = require("tecs.world.hostcalls")
local store = require("tecs.world.store")

---@class tecs.World
local World = require("tecs.world.class").World

local events = {}

---An observer can be called, so it is stored as its own host callback.
---@class Observer
---@field world tecs.World
---@field kind Kind
---@field call function
---@field id? string
---@field hostCallback integer

local observerMeta = {
    __call = function(observer, pulled)
        observer.call(observer.kind.copy(observer.world, pulled.event))
    end,
}

local options = ffi.new("tecs_observer")

---@param world tecs.World
---@param address integer
local function forget(world, address)
    for _, observer in ipairs(world._observers[address] or {}) do
        world._callbacks[observer.hostCallback] = nil
    end
    world._observers[address] = nil
end

---C drops the observers of entities in a restore.
---@param world tecs.World
function events.forgetEntityObservers(world)
    for address in pairs(world._observers) do
        if address ~= 0 then
            forget(world, address)
        end
    end
end

---@param world tecs.World
local function sweepTheDead(world)
    store.addSweep(world, function()
        local left = 0
        for address in pairs(world._observers) do
            if address == 0 or world:isAlive(address) then
                left = left + 1
            else
                forget(world, address)
            end
        end
        return left
    end)
end

---@param world tecs.World
---@param address integer
---@param observer Observer
local function remember(world, address, observer)
    local observers = world._observers[address]
    if observers then
        observers[#observers + 1] = observer
        return
    elseif not world._sweepsObservers then
        world._sweepsObservers = true
        sweepTheDead(world)
    end
    world._observers[address] = { observer }
    store.charge(world, 1)
end

---@param world any
---@param address any
---@param Event any
---@param label string
---@return Kind
local function checked(world, address, Event, label)
    hostcalls.bridge(world, label)
    if not check.isEntity(address) then
        check.entity(address, label .. ": the address")
    end
    return kinds.byType[Event] or check.refuse(Event, label .. ": the second argument", "an event type")
end

---@generic T
---@param address integer
---@param Event T
---@param call fun(event: T)
---@param id? string for stopObserving
function World:observe(address, Event, call, id)
    local label = "world:observe"
    local kind = checked(self, address, Event, label)
    if not kind.copy then
        check.raise("%s: %s cannot be an event", label, kind.name)
    end
    check.type(call, "function", "world:observe: the observer")
    local observer = setmetatable({ world = self, kind = kind, call = call, id = id, hostCallback = 0 }, observerMeta)
    observer.hostCallback = store.addCallback(self, observer)
    options.hostCallback = observer.hostCallback
    if C.tecs_observe_raw(self._handle, address, kind.c, options) then
        remember(self, address, observer)
    else
        self._callbacks[observer.hostCallback] = nil
    end
    hostcalls.flushCallbacks(self, label)
end

---@param address integer
---@param Event tecs.Component
---@param callOrId any the function, or the id, that was given to observe
function World:stopObserving(address, Event, callOrId)
    local kind, observers = checked(self, address, Event, "world:stopObserving"), self._observers[address] or {}
    if callOrId == nil then
        check.refuse(callOrId, "world:stopObserving: the third argument", "a function or an id")
    end
    for index = #observers, 1, -1 do
        local observer = observers[index]
        if observer.kind.c == kind.c and (observer.call == callOrId or observer.id == callOrId) then
            options.hostCallback = observer.hostCallback
            C.tecs_stop_observing_raw(self._handle, address, kind.c, options)
            self._callbacks[table.remove(observers, index).hostCallback] = nil
        end
    end
end

---@param address integer
function World:clearObservers(address)
    local label = "world:clearObservers"
    C.tecs_clear_observers(hostcalls.handle(self, label), check.entity(address, label .. ": the address"))
    forget(self, address)
end

---@param address integer
---@param Event tecs.Component
---@return boolean
function World:hasObservers(address, Event)
    local kind = checked(self, address, Event, "world:hasObservers")
    return (C.tecs_lua_observed(self._bridge, address, kind.c))
end

---Calls the observers before it returns. Given a type and arguments, it makes the event only if there are any.
---@param address integer
---@param event any an instance or a type
---@param ... any
function World:emit(address, event, ...)
    local bridge, kind = hostcalls.bridge(self, "world:emit"), kinds.byType[event]
    check.entity(address, "world:emit: the address")
    if kind then
        if not C.tecs_lua_observed(bridge, address, kind.c) then
            return
        end
        event = event(...)
        bridge = hostcalls.bridge(self, "world:emit")
    end
    if C.tecs_lua_emit(bridge, address, kinds.stage(self, event, "world:emit: the event")) then
        hostcalls.flushCallbacks(self, "world:emit")
    end
end

return events
