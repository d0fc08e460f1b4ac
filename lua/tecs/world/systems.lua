-- Systems and plugins.
local ffi = require("ffi")
local check = require("tecs.check")
local C = require("tecs.ffi.native").C
local identify = require("tecs.world.identity")
local phases = require("tecs.world.phases")
local hostcalls = require("tecs.world.hostcalls")
local runif = require("tecs.world.runif")
local store = require("tecs.world.store")

---@class tecs.World
local World = require("tecs.world.class").World

---@class tecs.SystemOptions
---@field phase tecs.Phase
---@field run fun(dt: number, world: tecs.World)
---@field name? string unique in the world
---@field runIf? any a condition of tecs.runif, or a function of dt, the world and the system's name
---@field before? string[] names of systems of the same phase
---@field after? string[]
---@field order? integer a phase's systems run by rising order, and then as they were added

local OPTIONS = { phase = "any", run = "function", name = "string?", runIf = "any", order = "number?" }
OPTIONS.before, OPTIONS.after = "table?", "table?"

---@class System
---@field run function
---@field predicates? function[] if it has a condition
---@field name string
---@field functionName? string
---@field label string
---@field hostCallback integer
---@field phase integer

---@param world tecs.World
---@param system System
---@param call any
---@return boolean
local function passes(world, system, call)
    local answers, predicates = 0, assert(system.predicates)
    for index = 1, #predicates do
        answers = answers + (predicates[index](call.dt, world, system.name) and 2 ^ (index - 1) or 0)
    end
    return (C.tecs_calls_system_passes(world._handle, call, answers))
end

---@param world tecs.World
---@param system System
local function forget(world, system)
    world._callbacks[system.hostCallback], world._pluginRunOf[system.hostCallback] = nil, nil
    world._systems[system.name] = nil
end

---@param list any
---@param names string[]?
---@param what string
local function listNames(list, names, what)
    for index, name in ipairs(check.sequence(names, C.TECS_MAX_NEIGHBOURS, what)) do
        list[index - 1] = check.text(name, what .. ": each name")
    end
end

---@param options tecs.SystemOptions
---@return string name made up if none was given
function World:addSystem(options)
    local label = "world:addSystem"
    local handle, c = hostcalls.handle(self, label), ffi.new("tecs_system_options")
    local system = { run = check.options(options, OPTIONS, label).run }
    c.phase = phases.idOf(self, options.phase, label .. ": 'phase'")
    c.name = options.name and check.text(options.name, label .. ": 'name'")
    local written = debug.getinfo(system.run, "S")
    system.label = ("%s:%d"):format(written.short_src, written.linedefined)
    c.label = system.label
    c.order = check.integer(options.order or 0, -2 ^ 31, 2 ^ 31 - 1, label .. ": 'order'")
    listNames(c.before, options.before, label .. ": 'before'")
    listNames(c.after, options.after, label .. ": 'after'")
    if options.runIf ~= nil then
        system.predicates = {}
        c.runIf = runif.makerOf(options.runIf, label .. ": 'runIf'")(system.predicates)
        system.functionName = not options.name and identify(system.run) or nil
        c.functionName = system.functionName
    end
    c.hostCallback = store.addCallback(self, function(call)
        if system.predicates then
            if not passes(self, system, call) then
                return
            elseif C.tecs_lua_last_run(self._bridge) then
                forget(self, system)
            end
        end
        system.run(call.dt, self)
        if self._afterSystem then
            self._afterSystem()
        end
    end)
    local name = C.tecs_add_system_raw(handle, c)
    if name == nil then
        self._callbacks[c.hostCallback] = nil
    else
        system.name, system.hostCallback, system.phase = ffi.string(name), c.hostCallback, tonumber(c.phase)
        self._systems[system.name] = system
    end
    hostcalls.flushCallbacks(self, label)
    return system.name
end

jit.off(World.addSystem) -- as marshal.fill

---A system may remove itself.
---@param name string
function World:removeSystem(name)
    local label = "world:removeSystem"
    C.tecs_remove_system(hostcalls.handle(self, label), check.text(name, label .. ": the name"))
    if self._systems[name] then
        forget(self, self._systems[name])
    end
    hostcalls.flushCallbacks(self, label)
end

---Runs `plugin` as if it were a system.
---@param plugin fun(world: tecs.World)
function World:addPlugin(plugin)
    hostcalls.bridge(self, "world:addPlugin")
    hostcalls.asSystem(self, "world:addPlugin", check.type(plugin, "function", "world:addPlugin: the plugin"), self)
end

---@class tecs.SystemInfo
---@field name string
---@field label string its name, or if that is made up, where its function is written
---@field phase string
---@field runs integer while profiling
---@field seconds number all those runs together

---@return tecs.SystemInfo[] # in the order in which they were added
function World:getSystems()
    local handle, systems = hostcalls.handle(self, "world:getSystems"), {}
    local count = tonumber(C.tecs_list_systems(handle, nil, 0))
    local infos = ffi.new("tecs_system_info[?]", count)
    C.tecs_list_systems(handle, infos, count)
    for index = 1, count do
        local info = infos[index - 1]
        local phase = ffi.string(C.tecs_phase_name(handle, info.phase))
        systems[index] = { name = ffi.string(info.name), phase = phase, runs = tonumber(info.runs) }
        systems[index].seconds, systems[index].label = info.seconds, ffi.string(info.label)
    end
    return systems
end
