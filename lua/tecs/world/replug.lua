-- Runs a game's plugin against the world that an earlier run has set up. C decides what replaces what (see
-- tecs/ecs/replug.h); this does the same for what only Lua holds: resources and functions.
local ffi = require("ffi")
local C = require("tecs.ffi.native").C
local hostcalls = require("tecs.world.hostcalls")
local rule = require("tecs.rule")
local sites = require("tecs.sites")
local tables = require("tecs.types.tables")

---@param value any
---@return boolean
local function isPlainTable(value)
    return type(value) == "table" and not getmetatable(value)
end

---Merges the plugin's edits into a live table. Tables are paired by key and not by identity, since a restore may have
---replaced them. Other objects stay: `tecs dev` pairs those with the ones in `world._givenResources`.
---@param live table
---@param was table a copy of what the earlier run gave
---@param now table what this run gives
---@param seen table<table, true>
local function merge(live, was, now, seen)
    seen[live] = true
    local isResized = rule.isResized(live, was)
    rule.merge(live, was, now, function(key, value)
        if not (rule.isObject(value) and type(live[key]) == type(value)) then
            live[key] = value
        end
    end, function(key)
        local areTables = isPlainTable(live[key]) and isPlainTable(was[key]) and isPlainTable(now[key])
        if areTables and not seen[live[key]] and not (isResized and type(key) == "number") then
            merge(live[key], was[key], now[key], seen)
        end
    end)
    for index = #now + 1, isResized and 0 or #was do
        if isPlainTable(live[index]) then -- `was` holds a copy, so the rule cannot see that the table is unchanged
            live[index] = nil
        end
    end
end

---Empties the table of resources meanwhile, so as to see every value that the plugin stores.
---@param world tecs.World
---@param isFirst boolean
---@return fun(isComplete: boolean) finish after a later run that is incomplete, the resources stay as they were
local function interceptResources(world, isFirst)
    local resources, older, live, given = world.resources, {}, {}, {}
    for key, value in pairs(resources) do
        older[key], live[key], resources[key] = value, value, nil
    end
    local before = world._pluginResources or {}
    world._givenResources = given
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
        if isComplete or isFirst then
            -- A resource that is not given again stays, since the plugin may give it only if it is missing.
            local was = {}
            for key in pairs(given) do
                was[key] = before[key]
            end
            merge(live, was, given, {})
        else
            live, given = older, {}
        end
        for key, value in pairs(live) do
            resources[key] = value
        end
        for key, value in pairs(given) do
            before[key] = isPlainTable(value) and tables.copy(value) or value
        end
        world._pluginResources = before
    end
end

---Lets go of the functions of earlier runs, which C no longer calls.
---@param world tecs.World
local function forgetEarlierRuns(world)
    local callbacks = world._callbacks
    for hostCallback, run in pairs(world._pluginRunOf) do
        if run < world._runs then
            callbacks[hostCallback], world._pluginRunOf[hostCallback] = nil, nil
        end
    end
    for name, system in pairs(world._systems) do
        world._systems[name] = callbacks[system.hostCallback] and system or nil
    end
    for _, observers in pairs(world._observers) do
        for index = #observers, 1, -1 do
            if not callbacks[observers[index].hostCallback] then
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
    local handle, why = hostcalls.settle(world, "the plugin"), nil
    if not C.tecs_replug_begin(handle) then
        return false, ffi.string(C.tecs_error())
    end
    world._runs = world._runs + 1
    hostcalls.asSystem(world, "the plugin", function()
        local finishResources = interceptResources(world, world._runs == 1)
        world._run = world._runs
        local ok, failure = xpcall(sites.runPlugin, hostcalls.addTraceback, plugin, world)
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
