-- Hands each event, from LÖVE or from a recording, to the input state, the observers and LÖVE's callback.
local ffi = require("ffi")
local C = require("tecs.ffi.native").C
local events = require("tecs2d.events")
local input = require("tecs2d.input")
local kinds = require("tecs.kinds")
local hostcalls = require("tecs.world.hostcalls")
local system = require("tecs2d.system")

local timeline = package.loaded.tecsdev and require("tecs2d.dev.timeline")

local dispatch = {}

local byLoveName = {}
for name, Event in pairs(events) do
    byLoveName[name:lower()] = Event
end

---@param world tecs.World
---@param name string
---@param ... any
local function deliver(world, name, ...)
    if byLoveName[name] then
        input.feed(byLoveName[name](...))
    end
    if name ~= "keylabelchanged" then -- the one event in a recording that LÖVE does not know
        hostcalls.asSystem(world, "love." .. name, love.handlers[name], ...)
    end
end

local value = ffi.new("tecs_value")

---@param world tecs.World
---@param nextEvent fun(app: any, value: any): boolean
local function deliverAll(world, nextEvent)
    while nextEvent(world._app, value) do
        local kind, arguments = kinds.byIndex[value.type.index], {}
        local event, fields = kind.copy(world, value.data), assert(kind.eventFields)
        for index, field in ipairs(fields) do
            arguments[index] = event[field]
        end
        deliver(world, kind.name:lower(), unpack(arguments, 1, #fields))
    end
end

---Delivers what the recording has for this frame, if one is being replayed.
---@param world tecs.World
function dispatch.replayed(world)
    if C.tecs_app_replaying(world._app) then
        deliverAll(world, C.tecs_app_next_replayed)
    end
end

---Delivers what the timeline has kept back for this frame.
---@param world tecs.World
function dispatch.waiting(world)
    if timeline then
        deliverAll(world, timeline.nextEvent)
    end
end

---@param world tecs.World
---@param name string
---@param ... any
---@return boolean # whether the game must not get this event of LÖVE's, because of the timeline or a replay
function dispatch.withholds(world, name, ...)
    local Event = byLoveName[name]
    if not (Event and kinds.byType[Event].ofEngine) then
        return false
    elseif timeline and timeline.isOn() then
        return timeline.takes(world, Event(...))
    end
    return C.tecs_app_replaying(world._app)
end

---@param world tecs.World
---@param quit fun(status: any)
function dispatch.polled(world, quit)
    local replaying = C.tecs_app_replaying(world._app)
    for name, a, b, c, d, e, f in love.event.poll() do
        if not replaying and (name == "keypressed" or name == "keyreleased" or name == "focus") then
            system.feedLayout(world) -- LÖVE has no event for a change of it
            if name ~= "focus" then
                a = system.keyName(world, a, b)
            end
        end
        if name == "quit" then
            quit(a)
        elseif not dispatch.withholds(world, name, a, b, c, d, e, f) then
            deliver(world, name, a, b, c, d, e, f)
        end
    end
end

return dispatch
