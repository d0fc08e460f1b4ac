-- The tree of phases, and running them.
local ffi = require("ffi")
local check = require("tecs.check")
local native = require("tecs.ffi.native")
local hostcalls = require("tecs.world.hostcalls")
local resources = require("tecs.snapshot.resources")
local store = require("tecs.world.store")

---@class tecs.World
local World = require("tecs.world.class").World
local C = native.C

---@class tecs.Phase
---@field name string
---@field children? tecs.Phase[] of a group that is being registered
---@field parent? tecs.Phase where to register it: as the last child of this one
---@field before? tecs.Phase or before this one
---@field after? tecs.Phase or after this one; without a place, it runs only by runPhase

local phases = {}

---@type table<string, tecs.Phase>
phases.builtin = {}

local builtinIds = {}
for key, constant in pairs(native.enums.tecs_phase) do
    local id, name = C[constant], key:gsub("^%l", string.upper)
    if id > C.TECS_NO_PHASE and id < C.TECS_FIRST_CUSTOM_PHASE then
        phases.builtin[name] = { name = name }
        builtinIds[phases.builtin[name]] = id
    end
end

setmetatable(phases.builtin, {
    __index = function(builtin, name)
        check.raise("tecs.phases has no phase '%s'; it has %s", tostring(name), check.list(builtin))
    end,
})

---@param world tecs.World
---@param phase any
---@param what string
---@return integer
function phases.idOf(world, phase, what)
    local name = type(phase) == "table" and rawget(phase, "name")
    local id = builtinIds[phase] or world._phases[name]
    if not id and type(name) == "string" then
        check.raise("%s: the phase '%s' has not been registered with this world", what, name)
    end
    return id or check.refuse(phase, what, "a phase, such as tecs.phases.Update")
end

---@param world tecs.World
---@param phase tecs.Phase
---@param seen table<tecs.Phase, true>
---@param parent? tecs.Phase
local function register(world, phase, seen, parent)
    local label = "world:registerPhase"
    local name = check.text(rawget(check.type(phase, "table", label .. ": the phase"), "name"), label .. ": 'name'")
    seen[phase] = not seen[phase] or check.raise("%s: '%s' is among the children twice", label, name)
    if not world._phases[name] then
        local options = ffi.new("tecs_phase_options", { name = name })
        for key, place in pairs({ parent = parent or phase.parent, before = phase.before, after = phase.after }) do
            options[key] = phases.idOf(world, place, ("%s: '%s'"):format(label, key))
        end
        local id = tonumber(C.tecs_register_phase_raw(world._handle, options))
        hostcalls.flushCallbacks(world, label)
        world._phases[name] = id
    end
    for _, child in ipairs(check.sequence(phase.children, 256, label .. ": 'children'")) do
        register(world, child, seen, phase)
    end
end

---Adds a phase of your own, with its children. Registering a name again does nothing.
---@param phase tecs.Phase
function World:registerPhase(phase)
    hostcalls.bridge(self, "world:registerPhase")
    register(self, phase, {})
end

---Enables the phase and all below it.
---@param phase tecs.Phase
function World:enablePhase(phase)
    C.tecs_enable_phase(hostcalls.handle(self, "world:enablePhase"), phases.idOf(self, phase, "world:enablePhase"))
end

---Disables the phase and all below it.
---@param phase tecs.Phase
function World:disablePhase(phase)
    C.tecs_disable_phase(hostcalls.handle(self, "world:disablePhase"), phases.idOf(self, phase, "world:disablePhase"))
end

---@param phase tecs.Phase
---@return boolean
function World:isPhaseEnabled(phase)
    local label = "world:isPhaseEnabled"
    return (C.tecs_phase_enabled(hostcalls.handle(self, label), phases.idOf(self, phase, label)))
end

---@param world tecs.World
---@param label string
---@param begin function
---@param ... any
function phases.run(world, label, begin, ...)
    hostcalls.settle(world, label)
    hostcalls.run(world, begin, ...)
    hostcalls.flushCallbacks(world, label)
end

---Runs the phase even if it is disabled, and those below it that are enabled.
---@param phase tecs.Phase
---@param dt? number 0 by default
function World:runPhase(phase, dt)
    local label = "world:runPhase"
    hostcalls.bridge(self, label)
    dt = check.optional(dt, "number", label .. ": 'dt'") or 0
    phases.run(self, label, C.tecs_calls_begin_phase, phases.idOf(self, phase, label), dt)
end

---Runs the startup group.
function World:startup()
    phases.run(self, "world:startup", C.tecs_calls_begin_group, C.TECS_STARTUP_GROUP)
end

---Runs one frame: the main group.
---@param dt number seconds
function World:update(dt)
    hostcalls.bridge(self, "world:update")
    resources.noteInitial(self)
    phases.run(self, "world:update", C.tecs_calls_begin_update, check.type(dt, "number", "world:update: 'dt'"))
    store.endFrame(self)
end

---Runs the shutdown group.
function World:shutdown()
    phases.run(self, "world:shutdown", C.tecs_calls_begin_group, C.TECS_SHUTDOWN_GROUP)
end

---@return number timestep
---@return number accumulator
---@return number alpha how far this frame lies between the last fixed step and the next, from 0 to 1
function World:getFixedTiming()
    local timing = C.tecs_time(hostcalls.handle(self, "world:getFixedTiming"))
    return timing.timestep, timing.accumulator, timing.alpha
end

return phases
