-- C never calls Lua. Whatever is due, be it a system, an observer or a factory, is pulled from here.
local ffi = require("ffi")
local check = require("tecs.check")
local C = require("tecs.ffi.native").C
local loops = require("tecs.world.loops")
local store = require("tecs.world.store")

local hostcalls = {}

---How deep callbacks may nest. Deeper ones wait for the enclosing iterator, well before Lua's stack runs out.
local MAX_DEPTH = 100

local bridges, nextCall, isDue = store.bridges, C.tecs_lua_next, C.tecs_lua_due

---@param world any
---@param label string
---@return any bridge
function hostcalls.bridge(world, label)
    local bridge = bridges[world]
    if bridge then
        return bridge
    elseif type(world) == "table" and rawget(world, "_destroyed") then
        check.raise("%s: the world has been destroyed", label)
    end
    return check.raise("%s needs a world, not %s; call methods with a colon", label, check.show(world))
end

---@param world any
---@param label string
---@return any # the world for C
function hostcalls.handle(world, label)
    if not bridges[world] then
        hostcalls.bridge(world, label)
    end
    return world._handle
end

---Adds the traceback now, since the stack is gone by the time that the error is raised again.
---@param failure any
---@return any
local function addTraceback(failure)
    if type(failure) == "string" and not failure:find("\nstack traceback:", 1, true) then
        return debug.traceback(failure, 2)
    end
    return failure
end
hostcalls.addTraceback = addTraceback

---Makes the next call of a call iterator. After an error no further system runs.
---@param world tecs.World
---@param call any the tecs_call_iterator
---@param failures? any[] holds the first error so far
---@return boolean # whether there was a call
---@return any[]? failures
local function callNext(world, call, failures)
    if not nextCall(world._bridge, call) then
        return false, failures
    end
    local hostCallback = world._callbacks[call.hostCallback]
    if hostCallback then
        local ok, result = hostcalls.protected(world, hostCallback, call)
        if not (ok or failures) then
            failures = { result }
            C.tecs_calls_skip_systems(world._handle, call)
        end
    end
    return true, failures
end

---Makes all the calls of an iterator. The first two are made without a loop: LuaJIT cannot compile a game's loop
---around another, and would give up on every loop that despawns once an observer has been called often enough.
---@param world tecs.World
---@param call any the tecs_call_iterator
---@return any[]? # holds the first error, if there was one
local function drain(world, call)
    local depth, run = world._depth, world._run
    world._run, world._iterating[depth] = nil, true -- what a callback registers is not the plugin's
    local called, failures = callNext(world, call)
    if called then
        called, failures = callNext(world, call, failures)
    end
    if called then
        called, failures = callNext(world, call, failures)
    end
    while called do
        called, failures = callNext(world, call, failures)
    end
    world._run, world._iterating[depth] = run, false
    return failures
end

---A coroutine has yielded in the middle of a call. C's iterators nest, so those that it had begun are finished here.
---@param world tecs.World
---@param depth integer of the call around it
local function finishYieldedCalls(world, depth)
    for inner = world._depth - 1, depth, -1 do
        world._calls[inner + 1], world._depth = false, inner
        if world._iterating[inner] then
            C.tecs_calls_skip_systems(world._handle, world._iterators[inner])
            drain(world, world._iterators[inner])
        end
    end
end

---Every call has a number of its own, by which an archetype can tell that the call which made it is over.
---@param world tecs.World
---@param call function
---@param ... any
---@return boolean ok
---@return any result
function hostcalls.protected(world, call, ...)
    local depth, number = world._depth + 1, world._lastCall + 1
    world._calls[depth], world._depth, world._lastCall = number, depth, number
    local ok, result = xpcall(call, addTraceback, ...)
    if world._calls[depth] ~= number then
        check.raise("a system or an observer cannot yield: its world has gone on without it")
    elseif world._depth > depth then
        finishYieldedCalls(world, depth)
    end
    world._calls[depth], world._depth = false, depth - 1
    return ok, result
end

---Makes every call that `begin` leads to, and at the end raises the first error.
---@param world tecs.World
---@param begin function one of the tecs_calls_begin_* functions
---@param ... any its arguments after the world and the iterator
function hostcalls.run(world, begin, ...)
    local call = world._iterators[world._depth] or ffi.new("tecs_call_iterator")
    world._iterators[world._depth] = call
    if begin(world._handle, call, ...) ~= false then
        local failures = drain(world, call)
        if failures then
            error(failures[1], 0)
        end
    end
end

---Call this after each call into C. It makes the callbacks that C left waiting, and raises the error that C reported.
---@param world tecs.World
---@param label string
function hostcalls.flushCallbacks(world, label)
    local bridge, message = world._bridge, nil
    if not isDue(bridge) then
        return
    end
    if bridge.failed then
        bridge.failed, message = false, ffi.string(bridge.message)
    end
    if bridge.wanted then
        bridge.wanted = false
        loops.watch(world)
        if world._credit < 0 then
            store.collect(world)
        end
    end
    if C.tecs_lua_stalled(bridge) and world._depth < MAX_DEPTH then
        hostcalls.run(world, C.tecs_calls_begin_waiting)
    end
    if message then
        check.raise("%s: %s", label, (message:gsub("^tecs_[%w_]+: ", "")))
    end
end

---Like `handle`, for a call that must see the changes which a loop left by `break` still holds back.
---@param world tecs.World
---@param label string
---@return any
function hostcalls.settle(world, label)
    local handle = hostcalls.handle(world, label)
    if world._depth == 0 and world._loops[1] and loops.closeAbandoned(world) then
        hostcalls.flushCallbacks(world, label)
    end
    return handle
end

---Calls a function as if it were a system: its changes are staged until it ends.
---@param world tecs.World
---@param label string
---@param call function
---@param ... any
---@return any # its first result
function hostcalls.asSystem(world, label, call, ...)
    local scope = C.tecs_scope_open(hostcalls.settle(world, label))
    local ok, result = hostcalls.protected(world, call, ...)
    C.tecs_scope_close(world._handle, scope)
    hostcalls.flushCallbacks(world, label)
    if not ok then
        error(result, 0)
    end
    return result
end

return hostcalls
