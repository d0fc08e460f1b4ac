-- Wraps the game's love.run, or LÖVE's default one, to reload between frames and to pause on an error.
local Run = require("tecsdev.run")
local assets = require("tecsdev.assets")
local bar = require("tecsdev.bar")
local channel = require("tecsdev.channel")
local modules = require("tecsdev.modules")
local patch = require("tecsdev.patch")
local session = require("tecsdev.session")
local tecs = require("tecsdev.tecs")

local loop = {}

local PAUSED_FRAME_SECONDS = 1 / 60

-- The events that are delivered after a pause. Without them the game would think that keys are still held, or that the
-- window has its old size.
local kept = { keyreleased = true, mousereleased = true, touchreleased = true, joystickreleased = true,
    gamepadreleased = true, joystickadded = true, joystickremoved = true, resize = true }

local gameFrame -- what the game's love.run gave
local errorScreen -- the frame function of love.errorhandler, once that has taken over
local crashed, inCallback, polled = false, false, false
local pause -- while paused: the events kept, the state of the mouse, and whether love.draw still works

---Leaves whatever a love.draw that failed was in the middle of.
local function unwindGraphics()
    local graphics = love.graphics
    if graphics and graphics.isActive() then
        pcall(graphics.stencil, function() end) -- ends one that was interrupted
        while graphics.getStackDepth() > 0 do
            graphics.pop()
        end
        graphics.setCanvas()
    end
end

---@param failure any
---@return string? # the text for the red bar
local function onError(failure)
    if inCallback or love.quit and patch.innermost({ [love.quit] = true }) then
        crashed = true
        session.noteCrash(failure)
        errorScreen = (love.errorhandler or love.errhand)(failure)
    else
        return patch.traceback(failure)
    end
end

local function beginPause()
    unwindGraphics()
    tecs.callEngine("suspend", true)
    pause = { events = {}, draws = true }
    if love.mouse then
        pause.mouse = { love.mouse.isVisible(), love.mouse.isGrabbed(), love.mouse.getRelativeMode() }
        love.mouse.setVisible(true)
        love.mouse.setGrabbed(false)
        love.mouse.setRelativeMode(false)
    end
end

local function endPause()
    if pause.mouse then
        love.mouse.setVisible(pause.mouse[1])
        love.mouse.setGrabbed(pause.mouse[2])
        love.mouse.setRelativeMode(pause.mouse[3])
    end
    for _, event in ipairs(pause.events) do
        love.event.push(unpack(event, 1, 7))
    end
    pause = nil
    tecs.callEngine("suspend", false)
end

---@return any? # the exit status, if the player has closed the game
local function pausedFrame()
    if not pause then
        beginPause()
    end
    if love.event then
        love.event.pump()
        for name, a, b, c, d, e, f in love.event.poll() do
            if name == "quit" then
                if love.quit then
                    patch.try(love.quit)
                end
                return a or 0
            end
            if not tecs.callEngine("takesEvent", name, a, b, c, d, e, f) and kept[name] then
                pause.events[#pause.events + 1] = { name, a, b, c, d, e, f }
            end
        end
    end
    if love.graphics and love.graphics.isActive() then
        love.graphics.origin()
        love.graphics.clear(love.graphics.getBackgroundColor())
        tecs.callEngine("drawPaused")
        pause.draws = pause.draws and pcall(love.draw)
        unwindGraphics()
        love.graphics.present()
    end
    if love.timer then
        love.timer.sleep(PAUSED_FRAME_SECONDS)
    end
end

local frame, start

---@return boolean
local function isAlive()
    local running = { [frame] = true, [start] = true, [love.errorhandler or love.errhand or onError] = false }
    return not crashed and patch.innermost(running) or false
end

local function poll()
    for index = #Run.active, 1, -1 do
        Run.active[index] = nil -- loads that an error has cut short
    end
    session.poll(isAlive)
end

---@return any? # the exit status
local function step()
    if pause and session.isPaused() and tecs.callEngine("leavesFault") then
        session.resume()
    end
    if crashed then
        return not errorScreen and 1 or errorScreen()
    elseif session.isPaused() then
        return pausedFrame()
    elseif pause then
        endPause()
        if love.timer then
            love.timer.step() -- the pause is not the game's time
        end
    end
    inCallback = false
    local ran, status = xpcall(gameFrame, onError)
    if ran then
        return status
    elseif not crashed then
        session.pause(tostring(status))
        beginPause() -- at once, or the timeline would take what the fault has left for a whole frame
    end
end

function frame()
    poll()
    polled = true
    local status = step()
    if status and status ~= "restart" and (errorScreen or not crashed) then
        channel.leave()
    end
    return status
end

local function markCallbacks()
    for name, handler in pairs(love.handlers or {}) do
        love.handlers[name] = function(...)
            inCallback = true
            local result = handler(...)
            inCallback = false
            return result
        end
    end
end

local gameRun

function start(...)
    assets.starting = true
    tecs.watchPlugin()
    local result = gameRun(...)
    assets.starting = false
    markCallbacks()
    if type(result) ~= "function" then -- a love.run with a loop of its own has ended
        channel.leave()
        return result
    end
    gameFrame = result
    return frame
end

local onErrorScreen = false
local RESTART_KEYS = { "f9", "f8" }
local wasDown = { f8 = true, f9 = true } -- the key that asked for this process may still be held

---For a game whose loop asks the keyboard and takes no events.
local function watchHeldKeys()
    for _, key in ipairs(RESTART_KEYS) do
        local isDown = love.keyboard and love.keyboard.isDown(key)
        if isDown and not wasDown[key] then
            session.press(key)
        end
        wasDown[key] = isDown
    end
end

---Sees each event on its way to the game, and so a key that is pressed and released within one frame.
---@param name string?
---@param ... any for a key: its name, its scancode and whether it repeats
---@return string?, any ...
local function watchEvent(name, ...)
    if name == "keypressed" and not select(3, ...) then
        session.press(tostring((...)))
    end
    return name, ...
end

function loop.install()
    modules.onMain = function() gameRun, love.run = love.run, start end

    local showError = love.errhand -- LÖVE's own
    love.errhand = showError and function(failure)
        session.noteCrash(failure)
        return showError(failure)
    end

    -- An error screen, or a love.run with a loop of its own, makes no call of `frame`, but must pump events.
    patch.whenLoaded("love.event", function(event)
        local pump, nextEvent = event.pump, event.poll()
        local function nextWatchedEvent() return watchEvent(nextEvent()) end
        event.poll = function() return nextWatchedEvent end
        event.pump = function()
            pump()
            watchHeldKeys()
            if not polled and not modules.isLoading() then
                if not (onErrorScreen or isAlive()) then
                    onErrorScreen = true
                    session.noteCrash("the game shows its error screen")
                    channel.leave() -- the player alone can end this process now
                end
                poll()
            end
            polled = false
        end
    end)
    patch.whenLoaded("love.graphics", function(graphics)
        local present = graphics.present
        graphics.present = function()
            bar.draw(tecs.callEngine("game") ~= nil)
            tecs.callEngine("capture")
            return present()
        end
    end)
end

return loop
