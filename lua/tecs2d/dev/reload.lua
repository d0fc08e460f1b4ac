-- What the hook of `tecs dev` needs of a running game. Games need nothing from here.
local ffi = require("ffi")
local C = require("tecs.ffi.native").C
local dispatch = require("tecs2d.dispatch")
local loop = require("tecs2d.loop")
local factories = require("tecs.tiled.factories")
local hostcalls = require("tecs.world.hostcalls")
local inspector = require("tecs2d.dev.inspector")
local renderConfig = require("tecs.gfx.config")
local replug = require("tecs.world.replug")
local mergeRender = require("tecs2d.dev.merge_render")
local screen = require("tecs2d.screen")
local tables = require("tecs.types.tables")
local timeline = require("tecs2d.dev.timeline")
local tools = require("tecs2d.dev.tools")

local reload = {}

---@return Game?
function reload.game()
    return loop.game
end

---@param plugin fun(world: tecs.World)
---@return boolean kept
---@return string? why only a restart can be right
function reload.replug(plugin)
    return replug(loop.game.world, plugin)
end

---@param path string
---@return boolean # whether anything was made from that file
---@return string? failure
function reload.asset(path)
    local world = loop.game.world
    local outcome = C.tecs_app_reload_asset(loop.game.app, path)
    local failure = outcome < 0 and ffi.string(C.tecs_error()) or nil
    local ok, fault = pcall(hostcalls.flushCallbacks, world, path) -- a map's factories run now
    return outcome > 0, failure or not ok and tostring(fault) or nil
end

---@param before tecs.RenderConfig
---@param edited tecs.RenderConfig
---@return string? # what is wrong with the edited settings
function reload.changeRender(before, edited)
    local what = "main.lua: render"
    local isValid, failure = pcall(renderConfig.render, ffi.new("tecs_render_config"), edited, what)
    if isValid then
        isValid, failure = pcall(mergeRender, loop.game.world, before, edited)
    end
    return not isValid and (tostring(failure):match(what .. ".*") or ("main.lua: %s"):format(failure)) or nil
end

---@param a any
---@param b any
---@return boolean
local function isEqual(a, b)
    if type(a) ~= "table" or type(b) ~= "table" then
        return a == b
    end
    for _, side in ipairs({ a, b }) do
        for key in pairs(side) do
            if not isEqual(a[key], b[key]) then
                return false
            end
        end
    end
    return true
end

local followedRender ---@type tecs.RenderConfig?

---Applies edits to the table of render settings, which may be a module's and is then changed in place by a reload.
---@return string? # what is wrong with it
function reload.followRender()
    local render = loop.game.config.render or {}
    local failure
    if followedRender and not isEqual(followedRender, render) then
        failure = reload.changeRender(followedRender, render)
    end
    followedRender = failure and followedRender or tables.copy(render)
    return failure
end

local STARTUP_PHASES = { PreStartup = "startup", Startup = "startup", PostStartup = "poststartup" }

---@return { kind: string, name: string, run: function }[] # the game's functions that have done their work for good
function reload.runOnceCode()
    local world, found = loop.game.world, {}
    for _, system in pairs(loop.game.started and world._systems or {}) do
        local phase = ffi.string(C.tecs_phase_name(world._handle, system.phase))
        if STARTUP_PHASES[phase] then
            found[#found + 1] = { kind = STARTUP_PHASES[phase], name = ("a %s system"):format(phase), run = system.run }
        end
    end
    for class in pairs(factories.used) do
        found[#found + 1] = { kind = "factory", name = "the factory for " .. class, run = factories.byClass[class] }
    end
    return found
end

---While a fault has stopped the game, input is followed but none of its observers is called.
---@param suspended boolean
function reload.suspend(suspended)
    C.tecs_app_suspend(loop.game.app, suspended)
end

---Answers the inspector's requests.
---@param mailbox any a tecs_dev_mailbox
function reload.answerRequests(mailbox)
    timeline.catchUp(loop.game.world)
    inspector.serve(loop.game, mailbox)
end

---Takes the picture that is about to be presented, if the inspector wants it.
function reload.capture()
    love.graphics.flushBatch()
    tools.tecs_inspector_capture(loop.game.app)
end

---Comes before each reload, and endReload after it.
function reload.beginReload()
    timeline.beginReload(loop.game.world)
end

reload.endReload, reload.leavesFault = timeline.endReload, timeline.leavesFault

---Shows the timeline an event of LÖVE's, while a fault has stopped the game.
---@param ... any its name and arguments
---@return boolean # whether the timeline will tell the game what it has to know of that
function reload.takesEvent(...)
    return timeline.isOn() and dispatch.withholds(loop.game.world, ...)
end

---Draws the entities without running any of the game's code.
function reload.drawPaused()
    local world = loop.game.world
    screen.clear()
    screen.updateTarget(world)
    tools.tecs_draw_paused(loop.game.app, nil)
    world._bridge.failed = false
end

---Saves the world before the process ends for a restart.
---@param force? boolean saves the world even if the game has not enabled hotReload
function reload.leave(force)
    local hotReload = loop.game.config.hotReload
    if loop.game.started and (force or hotReload and hotReload.enabled) then
        loop.saveForRestart(loop.game)
    end
end

local MISSES = {
    [C.TECS_MISS_SPAWNS] = "plugin",
    [C.TECS_MISS_DEFAULT] = "default",
    [C.TECS_MISS_RETYPED] = "retyped",
    [C.TECS_MISS_REMOVED] = "removed",
}

---@return { kind: string, name: string }[] # what the reloads since the last call could not apply to the world, or keep
function reload.misses()
    ---@type any
    local miss, misses = ffi.new("tecs_replug_miss"), tables.misses
    tables.misses = {}
    while C.tecs_replug_take_miss(loop.game.world._handle, miss) do
        misses[#misses + 1] = { kind = MISSES[miss.kind], name = ffi.string(miss.name) }
    end
    return misses
end

---Deletes the world that an earlier restart saved, before the process ends for a fresh start.
function reload.forget()
    os.remove(ffi.string(C.tecs_app_snapshot_path(loop.game.app)))
end

return reload
