-- Does to a LÖVE game what the session asks for: reloads it, restarts it or ends it.
local ffi = require("ffi")
local channel = require("tecsdev.channel")
local patch = require("tecsdev.patch")
local reload = require("tecsdev.reload")
local tecs = require("tecsdev.tecs")

local C, handle = channel.C, channel.session

local session = {}

---@param fault string
function session.pause(fault)
    C.tecs_dev_pause(handle, fault)
end

function session.resume()
    C.tecs_dev_resume(handle)
end

---@param failure any that has led to an error screen
function session.noteCrash(failure)
    C.tecs_dev_note_crash(handle, select(2, pcall(tostring, failure)) or "?")
end

---@return boolean
function session.isPaused()
    return C.tecs_dev_paused(handle)
end

---@param key string
function session.press(key)
    C.tecs_dev_press(handle, key)
end

---A restart ends the process too, for the command to start another. LÖVE's own restart fails while a thread is alive,
---and keeps native modules loaded.
local function exit()
    channel.leave()
    if love.quit then
        patch.try(love.quit)
    end
    channel.exit()
end

---@return table<string, true>
local function savedFiles()
    local files = {}
    for index = 0, math.huge do
        local path = C.tecs_dev_file(handle, index)
        if path == nil then
            break
        end
        files[ffi.string(path)] = true
    end
    return files
end

local function apply()
    local files = savedFiles()
    local outcome = reload(files)
    if outcome.restart then
        C.tecs_dev_restart(handle, outcome.restart)
        patch.try(tecs.callEngine, "leave", outcome.needsSnapshot)
        exit()
    elseif outcome.refused then
        return C.tecs_dev_refuse(handle, outcome.refused)
    end
    for path in pairs(files) do
        C.tecs_dev_loaded(handle, path, outcome.failures[path])
    end
    for _, miss in ipairs(tecs.callEngine("misses") or {}) do
        channel.cannotShow(miss.kind, miss.name)
    end
    if outcome.fault then
        session.pause(outcome.fault)
    else
        session.resume()
    end
end

local NO_WORLD = "this game has no world to inspect, since tecs2d.run does not run it: only log and errors work"

local function answerRequests()
    if not tecs.callEngine("game") then
        return C.tecs_dev_serve_without_world(handle, NO_WORLD)
    end
    local answered, fault = xpcall(tecs.callEngine, patch.traceback, "answerRequests", C.tecs_dev_mailbox_of(handle))
    if not answered then
        session.pause(tostring(fault))
    end
end

---@param isAlive fun(): boolean false on an error screen, where there is no game to reload
function session.poll(isAlive)
    local task = C.tecs_dev_poll(handle)
    if task == C.TECS_DEV_RELOAD and isAlive() then
        tecs.callEngine("beginReload")
        apply()
        tecs.callEngine("endReload")
        C.tecs_dev_done(handle)
    elseif task == C.TECS_DEV_RELOAD then
        C.tecs_dev_restart(handle, "it had stopped with an error")
        exit()
    elseif task == C.TECS_DEV_RESTART then
        patch.try(tecs.callEngine, "leave", true)
        exit()
    elseif task == C.TECS_DEV_RESTART_AFRESH then
        tecs.callEngine("forget")
        exit()
    elseif task == C.TECS_DEV_EXIT then
        exit()
    end
    answerRequests()
end

function session.install()
    local exitProcess = os.exit
    rawset(os, "exit", function(...)
        channel.leave()
        return exitProcess(...)
    end)
    io.stdout:setvbuf("line")
end

return session
