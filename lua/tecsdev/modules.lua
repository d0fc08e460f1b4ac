-- Watches the game load its modules, and runs them again.
local Run = require("tecsdev.run")
local merge = require("tecsdev.merge")
local objects = require("tecsdev.objects")
local patch = require("tecsdev.patch")
local slots = require("tecsdev.slots")
local hostState = require("tecsdev.hoststate")

local modules = {}

---The latest run of each module.
---@type table<string, tecsdev.Run>
modules.runs = {}

---Called when main.lua has run to its end.
---@type fun()
modules.onMain = nil

---Whether a module's top-level locals start afresh when it runs again, as tecs.ini may ask.
modules.freshLocals = false

local order, loads = {}, 0 -- for each module, when it first finished loading
local unfinished = {} -- modules whose first load has begun
local searchers = {} -- those that find Lua files

---The reload in progress, and the modules that it has yet to run.
---@type tecsdev.Swap?, table<string, true>
local swap, stale = nil, {}

---@param name string
---@param result any that its chunk gave
---@return any # what `require` makes of that
local function exported(name, result)
    if rawequal(result, nil) and type(package.loaded[name]) == "table" then
        return package.loaded[name] -- set by module(...), or by the file itself
    end
    return result
end

---@param name string
---@param chunk function
---@param ... any
---@return any
local function load(name, chunk, ...)
    unfinished[name] = true
    local run = Run.begin(name, chunk, nil, swap and swap.older)
    Run.followCalls(true)
    local result = chunk(...)
    unfinished[name] = nil
    run:stop(function(object, key, was)
        Run.markForeignWrite(object, key, slots.get(object, key))
        if swap then
            swap:note(object, key, was)
        end
    end)
    run.exports.value = exported(name, result)
    run:capture(swap and swap.older or {})
    if swap then
        swap:note(package.loaded, name, nil)
        swap:note(modules.runs, name, nil)
    end
    loads = loads + 1
    modules.runs[name], order[name] = run, loads
    local outer = Run.active[#Run.active]
    if outer then
        outer.tracker:follow(run.exports.value, outer.tracker.words)
    end
    if name == "main" then
        modules.onMain()
    end
    return result
end

---@return boolean # whether the caller is within a module's first load, and not within the handler of its error
function modules.isLoading()
    return Run.active[1] and patch.innermost({ [load] = true, [love.errorhandler or love.errhand] = false }) or false
end

---@param name string
---@return function? # nil if its file has gone
local function find(name)
    for _, search in ipairs(searchers) do
        local chunk = search(name)
        if type(chunk) == "function" then
            return chunk
        end
    end
end

---@param name string
local function rerun(name)
    stale[name] = nil
    local old, chunk = modules.runs[name], find(name)
    if not chunk or not swap then
        return
    end
    local live = package.loaded[name]
    local reapplyWrites = old:revertWrites()
    local new = Run.begin(name, chunk, old, swap.older)
    new.tracker:add(live)
    Run.followCalls(true)
    local ran, result = xpcall(chunk, patch.traceback, name)
    new:stop(slots.put)
    reapplyWrites()
    new.exports.value, package.loaded[name] = exported(name, result), live
    swap.undo[#swap.undo + 1] = function() objects.discard(new) end
    if not ran then
        error(result, 0)
    end
    local was = old.exports.value
    local now = new.exports.value
    local returnsNothing = rawequal(result, nil) and (rawequal(now, nil) or not new.initial[now])
    if returnsNothing and (type(was) == "table" or type(was) == "function") then
        error(("%s: the module no longer returns anything"):format(old.path), 0)
    end
    local unload = type(was) == "table" and rawget(was, "__unload")
    if unload then
        table.insert(swap.unloads, { unload = unload, table = was })
    end
    new:capture(swap.older)
    merge(swap, old, new, modules.freshLocals)
    if not rawequal(new.exports.value, nil) then
        swap:set(package.loaded, name, new.exports.value)
    end
    swap:set(modules.runs, name, new)
end

---@param names table<string, true>
local function rerunAll(names)
    local sorted = {}
    for name in pairs(names) do
        sorted[#sorted + 1], stale[name] = name, true
    end
    table.sort(sorted, function(a, b) return order[a] < order[b] end)
    for _, name in ipairs(sorted) do
        if stale[name] then
            rerun(name)
        end
    end
end

---Finds the modules whose top level may have copied an edited constant, as in `local SPEED = config.speed`.
---@param edited table
---@param done table<string, true> gains the result
---@return table<string, true>
local function findReaders(edited, done)
    local readers = {}
    for name, run in pairs(modules.freshLocals and {} or modules.runs) do
        if not done[name] and name ~= "main" and run:hasRead(edited) then
            readers[name], done[name] = true, true
        end
    end
    return readers
end

---Runs modules again in the order of their first loads, except that one which is required meanwhile goes first.
---@param within tecsdev.Swap
---@param names table<string, true> gains the modules that have had to follow
---@return string? # the error that stopped it
function modules.rerun(within, names)
    swap = within
    local ran, failure = pcall(function()
        local due = names
        while next(due) do
            rerunAll(due)
            due = findReaders(within.edited, names)
        end
    end)
    swap, stale = nil, {}
    return not ran and tostring(failure) or nil
end

---Forgets the modules that the game has unloaded, and the loads that ended in an error, after which `require` would
---refuse a module for good.
function modules.forgetUnloaded()
    for name in pairs(modules.runs) do
        if rawequal(package.loaded[name], nil) then
            modules.runs[name] = nil
        end
    end
    for name in pairs(unfinished) do
        package.loaded[name], unfinished[name] = nil, nil
    end
end

---@param search fun(name: string): any
---@return fun(name: string): any
local function watched(search)
    searchers[#searchers + 1] = search
    return function(name)
        local chunk = search(name)
        local isEngine = (name .. "."):find("^tecs%.") or (name .. "."):find("^tecs2d%.")
        if isEngine or type(chunk) ~= "function" or debug.getinfo(chunk, "S").what == "C" then
            return chunk
        end
        return function(...) return load(name, chunk, ...) end
    end
end

---@param run tecsdev.Run
---@param require function
---@param name string
---@return any
local function requireWithin(run, require, name)
    Run.followCalls(false)
    if stale[name] then
        rerun(name)
    end
    local isLoaded = package.loaded[name] ~= nil
    run.tracker:add(package.loaded[name])
    -- An error that nobody catches has to keep its stack. After any other, the run goes on.
    local isFound, module
    if patch.innermost({ [pcall] = true, [xpcall] = true, [run.chunk] = false }) then
        isFound, module = pcall(require, name)
        Run.abandonAbove(run)
    else
        isFound, module = true, require(name)
    end
    hostState.required(run, name, not isLoaded)
    Run.followCalls(true)
    if not isFound then
        error(module, 0)
    end
    return module
end

function modules.install()
    -- LÖVE puts its searchers for Lua files and for libraries between package.preload and package.path.
    for index = 2, 4 do
        package.loaders[index] = watched(package.loaders[index])
    end
    local require = _G.require
    _G.require = function(name)
        if Run.active[1] then
            return requireWithin(Run.active[#Run.active], require, name)
        end
        return require(name)
    end
end

return modules
