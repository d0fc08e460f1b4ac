-- The part of a reload for a game that uses Tecs: an edited plugin runs again against the live world.
local Run = require("tecsdev.run")
local Swap = require("tecsdev.swap")
local Tracker = require("tecsdev.tracker")
local heap = require("tecsdev.heap")
local merge = require("tecsdev.merge")
local modules = require("tecsdev.modules")
local objects = require("tecsdev.objects")
local patch = require("tecsdev.patch")
local slots = require("tecsdev.slots")

local tecs = {}

local pluginRun ---@type tecsdev.Run? the plugin's latest complete run
local isDue = false -- whether the plugin has been edited since

---@return table? # tecs2d.dev.reload, if tecs2d.run is running a game
local function engine()
    local reload = package.loaded["tecs2d.dev.reload"]
    return type(reload) == "table" and reload.game() and reload or nil
end

---Calls a function of tecs2d.dev.reload, if there is a game.
---@param name string
---@param ... any
---@return any ...
function tecs.callEngine(name, ...)
    local reload = engine()
    if reload then
        return reload[name](...)
    end
end

---Runs the plugin as if it were a file: all of the game's code that it calls counts as its own.
---@param plugin function
---@param older tecsdev.Objects
---@return tecsdev.Run
local function begin(plugin, older)
    local run = Run.begin("plugin", plugin, pluginRun, older)
    run.mayOwn, run.callsLeft = {}, math.huge
    for _, module in pairs(modules.runs) do
        run.mayOwn[next(module.sources)] = true
    end
    Run.followCalls(true)
    return run
end

---Notes the closures that the plugin has left with the world, and through them its locals.
---@param run tecsdev.Run
---@param world any
---@param older tecsdev.Set
local function capture(run, world, older)
    -- A query, or any other object of the engine's, is not merged into its predecessor but takes its place.
    local foreign = setmetatable({}, {
        __index = function(_, value)
            local class = type(value) == "table" and debug.getmetatable(value)
            return older[value] or older[class] and not Tracker.creators[class]
        end,
    })
    for _, object in ipairs(heap.list(heap.reach(world, heap.private), "function")) do
        if not older[object] and run:owns(object) then
            run.exports[object] = object -- under no key that another run has
        end
    end
    run.exports.resources, world._givenResources = world._givenResources, nil
    run:capture(foreign)
end

---Lets the hook see the plugin's first run.
function tecs.watchPlugin()
    local game = tecs.callEngine("game")
    local plugin = game and game.config.game
    if plugin then
        game.config.game = function(world)
            game.config.game = plugin
            tecs.callEngine("followRender")
            Tracker.ignored[world], Tracker.ignored[world.resources] = true, true -- the engine's replug merges those
            local older = heap.allReachable()
            local run = begin(plugin, older)
            plugin(world)
            run:stop(function() end)
            capture(run, world, older)
            pluginRun = run
        end
    end
end

---@param run tecsdev.Run
---@return boolean # whether one of its functions has made a closure that is a system, as a Startup system may
local function madeSystems(run)
    for _, system in pairs(tecs.callEngine("game").world._systems) do
        if run:owns(system.run) and not run.functions[system.run] then
            return true
        end
    end
    return false
end

---@param run tecsdev.Run of the plugin
---@param module tecsdev.Run
---@param edited table<table, table>
---@return boolean # whether the plugin has looked into the module, and values have changed anywhere in that
local function usesEditedData(run, module, edited)
    local isNamed, isEdited = false, false
    for object in next, module.made do
        isNamed, isEdited = isNamed or run.inputs[object] ~= nil, isEdited or edited[object] ~= nil
    end
    return isNamed and isEdited
end

---Notes whether a reload touches the plugin. A module that is itself a plugin is replaced where it was captured.
---@param swap tecsdev.Swap
function tecs.checkPlugin(swap)
    isDue = isDue or pluginRun ~= nil and pluginRun:hasRead(swap.edited)
    for _, runs in ipairs(pluginRun and swap.merged or {}) do
        isDue = isDue or usesEditedData(assert(pluginRun), runs.new, swap.edited)
        local was, now = runs.old.exports.value, runs.new.exports.value
        if assert(pluginRun).sources[next(runs.old.sources)] or madeSystems(runs.old) then
            isDue = true
            if runs.old:owns(was) and type(now) == "function" then
                swap.replacements[was] = now
            end
        end
    end
end

---Has the plugin run again if it has read one of these files.
---@param files table<string, true>
---@param used table<string, true> gains those that it has
function tecs.checkPluginFiles(files, used)
    for path in pairs(pluginRun and pluginRun.reads or {}) do
        if files[path] then
            isDue, used[path] = true, true
        end
    end
end

---@return boolean # whether the plugin is to run again
function tecs.isDue()
    return isDue
end

---@return string? fault the plugin's error
---@return string? restart why the world cannot be kept as it is
---@return tecsdev.Swap? # if the plugin has run
function tecs.replug()
    local reload = engine()
    if not (isDue and reload and pluginRun) then
        return
    end
    local game, swap, run = reload.game(), Swap.begin(), nil
    local reapplyWrites = pluginRun:revertWrites()
    local ran, kept, why = xpcall(reload.replug, patch.traceback, function(world)
        run = begin(game.config.game, swap.older)
        game.config.game(world)
        Run.followCalls(false)
    end)
    if run then
        run:stop(slots.put)
    end
    reapplyWrites()
    if not (ran and kept and run) then
        objects.discard(run)
        return not ran and kept or nil, why
    end
    capture(run, game.world, swap.older)
    local merged, failure = xpcall(merge, patch.traceback, swap, pluginRun, run)
    if not merged then
        return nil, tostring(failure):match("[^\n]*")
    end
    pluginRun, isDue = run, false
    swap:commit()
    return nil, nil, swap
end

return tecs
