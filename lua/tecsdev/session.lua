-- The game's side of `tecs dev`: what the command has sent, and what is wrong at the moment.
local channel = require("tecsdev.channel")
local patch = require("tecsdev.patch")
local reload = require("tecsdev.reload")
local tecs = require("tecsdev.tecs")

local session = {}

---The error under which the game is paused.
---@type string?
session.fault = nil

local pending = {} -- the files that were saved and that the game does not have yet
local refusal -- why the latest save was not taken
local brokenAssets = {} -- for each, why

---@param fault string?
function session.setFault(fault)
    session.fault = fault
    if fault then
        patch.complain("paused:\n" .. fault)
    end
end

---@return string? heading
---@return string? text for the red bar
function session.trouble()
    if session.fault then
        local text = refusal and refusal .. "\n\n" .. session.fault or session.fault
        return "Paused. Save a fix to go on, or press F9 to restart.", text
    end
    local text = refusal or select(2, next(brokenAssets))
    return text and "Still running the last good version. Save a fix, or press F9 to restart.", text
end

local function leave()
    if love.quit then
        patch.try(love.quit)
    end
    channel.exit()
end

---Ends the process, for the command to start another. LÖVE's own restart fails while a thread is alive, and keeps
---native modules loaded.
---@param reason string
function session.restart(reason)
    channel.send("restart", reason)
    leave()
end

local function apply()
    local outcome = reload(pending)
    if outcome.restart then
        patch.try(tecs.tell, "leave", outcome.needsSnapshot)
        session.restart(outcome.restart)
    end
    refusal = outcome.refused
    if refusal then
        return patch.complain("not reloaded:\n" .. refusal)
    end
    for path in pairs(pending) do
        brokenAssets[path] = outcome.failures[path]
        if brokenAssets[path] then
            patch.complain("not reloaded:\n" .. brokenAssets[path])
        end
    end
    pending = {}
    session.setFault(outcome.fault)
end

---Acts on the messages that are waiting. Several reloads become one.
---@param isAlive fun(): boolean false on an error screen, where there is no game to reload
function session.poll(isAlive)
    local generation, diagnostics
    for verb, text in channel.receive do
        if verb == "file" then
            pending[text] = true
        elseif verb == "reload" then
            generation, diagnostics = text, nil
        elseif verb == "error" then
            diagnostics = text
        elseif verb == "closed" then
            leave()
        end
    end
    if generation and not isAlive() then
        session.restart("it had stopped with an error")
    elseif generation then
        apply()
        channel.send("done", generation)
    end
    refusal = diagnostics or refusal
end

function session.install()
    local exit = os.exit
    rawset(os, "exit", function(...)
        channel.send("quit")
        return exit(...)
    end)
    io.stdout:setvbuf("line")
    channel.send("hello")
end

return session
