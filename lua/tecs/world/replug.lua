-- Runs a game's plugin against the world that an earlier run has set up. C decides what replaces what (see
-- tecs/ecs/replug.h); this does the same for what only Lua holds: resources and functions.
local ffi = require("ffi")
local C = require("tecs.ffi.native").C
local pump = require("tecs.world.pump")
local sites = require("tecs.sites")
local tables = require("tecs.types.tables")

---@param value any
---@return boolean
local function isPlainTable(value)
    return type(value) == "table" and not getmetatable(value)
end

local REPLACEABLE = { ["nil"] = true, boolean = true, number = true, string = true, ["function"] = true }

---What the game has changed is kept; a plain value that it never changed takes the edited one.
---@param live table
---@param before table what the earlier run gave
---@param given table what this one does
---@param seen table<table, true>
local function merge(live, before, given, seen)
    seen[live] = true
    for key, value in pairs(given) do
        local now, was = live[key], before[key]
        if rawequal(now, was) and REPLACEABLE[type(now)] then
            live[key] = value
        elseif isPlainTable(now) and isPlainTable(was) and isPlainTable(value) and not seen[now] then
            merge(now, was, value, seen)
        end
    end
end

---Empties the table of resources meanwhile, so as to see every value that the plugin stores.
---@param world tecs.World
---@param isFirst boolean
---@return fun(isComplete: boolean) finish a later run that is not leaves the resources as they were
local function interceptResources(world, isFirst)
    local resources, older, live, given = world.resources, {}, {}, {}
    for key, value in pairs(resources) do
        older[key], live[key], resources[key] = value, value, nil
    end
    local before = world._pluggedResources or {}
    setmetatable(resources, {
        __index = live,
        __newindex = function(_, key, value)
            given[key] = value
            if isFirst or (live[key] == nil and before[key] == nil) then
                live[key] = value
            end
        end,
    })
    return function(isComplete)
        setmetatable(resources, nil)
        if not (isComplete or isFirst) then
            live, given = older, {}
        end
        merge(live, before, given, {})
        for key, value in pairs(live) do
            resources[key] = value
        end
        for key, value in pairs(given) do
            before[key] = isPlainTable(value) and tables.copy(value) or value
        end
        world._pluggedResources = before
    end
end

---Lets go of the functions of earlier runs, which C no longer calls.
---@param world tecs.World
local function forgetEarlierRuns(world)
    local scripts = world._scripts
    for script, run in pairs(world._plugged) do
        if run < world._runs then
            scripts[script], world._plugged[script] = nil, nil
        end
    end
    for name, system in pairs(world._systems) do
        world._systems[name] = scripts[system.script] and system or nil
    end
    for _, observers in pairs(world._observers) do
        for index = #observers, 1, -1 do
            if not scripts[observers[index].script] then
                table.remove(observers, index)
            end
        end
    end
end

---The plugin's own error is raised, and the world then stays usable.
---@param world tecs.World
---@param plugin fun(world: tecs.World)
---@return boolean kept false if only a restart can be right
---@return string? why
return function(world, plugin)
    local handle, why = pump.settle(world, "the plugin"), nil
    if not C.tecs_replug_begin(handle) then
        return false, ffi.string(C.tecs_error())
    end
    world._runs = world._runs + 1
    pump.asSystem(world, "the plugin", function()
        local finishResources = interceptResources(world, world._runs == 1)
        world._run = world._runs
        local ok, failure = xpcall(sites.runPlugin, pump.addTraceback, plugin, world)
        world._run = nil
        finishResources(ok)
        why = not (C.tecs_replug_end(handle, ok) and C.tecs_migrate(handle)) and ffi.string(C.tecs_error()) or nil
        if ok then
            forgetEarlierRuns(world)
        elseif not why then
            error(failure, 0)
        end
    end)
    return not why or world._runs == 1, why
end
