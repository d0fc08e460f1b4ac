-- The LÖVE host's init (install and start), frame and quit (finish). love.run owns the loop around them. A frame has
-- the steps of src/hosts/sdl/frame.c, and the same C begins and ends it; Lua runs the steps because C never calls Lua.
local ffi = require("ffi")
local check = require("tecs.check")
local class = require("tecs.world.class")
local C = require("tecs.ffi.native").C
local current = require("tecs.world.current")
local dispatch = require("tecs2d.dispatch")
local hashes = require("tecs.snapshot.hashes")
local input = require("tecs2d.input")
local hostcalls = require("tecs.world.hostcalls")
local replug = require("tecs.world.replug")
local saves = require("tecs2d.saves")
local preloadedSounds = require("tecs2d.preloaded_sounds")
local screen = require("tecs2d.screen")
local system = require("tecs2d.system")
local tecs = require("tecs")

local timeline = package.loaded.tecsdev and require("tecs2d.dev.timeline")
local devTools = package.loaded.tecsdev and require("tecs2d.dev.tools")

---@class Loop2D
---@field game any the Game that is running, if any
local loop = {}

---LÖVE's generator as it was at the start, to tell whether the game has seeded it itself.
local untouchedRandom = love and love.math and love.math.getRandomState()

---@class Game
---@field world tecs.World
---@field app any
---@field config tecs2d.RunConfig
---@field quit? fun(status: any)
---@field started? boolean
---@field quitRequest? any the status of a tecs2d.quit that waits for the end of the frame
---@field status? any the exit status, once the game is ending

---@param game Game
---@param status any a number, or "restart"
local function quit(game, status)
    if game.status == nil and not (love.quit and hostcalls.asSystem(game.world, "love.quit", love.quit)) then
        game.status = status or 0
        C.tecs_quit(game.world._handle, type(status) == "number" and status or 0)
        hostcalls.flushCallbacks(game.world, "tecs2d.quit")
    end
end

---@param failure any
---@return string # without its file and line, which are the engine's
local function causeOf(failure)
    return (tostring(failure):gsub("^.-world:%a+Snapshot: ", ""))
end

---@param game Game
function loop.saveForRestart(game)
    local options = { path = ffi.string(C.tecs_app_snapshot_path(game.app)) }
    local ok, cause = pcall(game.world.saveSnapshot, game.world, options)
    if not ok then
        C.tecs_log("%s", ("%s: not saved, so the game starts afresh: %s"):format(options.path, causeOf(cause)))
    end
end

---@param game Game
local function restoreAfterRestart(game)
    if C.tecs_app_has_snapshot(game.app) then
        local source = { path = ffi.string(C.tecs_app_snapshot_path(game.app)) }
        local ok, cause = pcall(game.world.loadSnapshot, game.world, source)
        if not ok then
            C.tecs_app_refuse_snapshot(game.app, causeOf(cause))
        end
    end
end

local replayed = ffi.new("tecs_blob") --[[@as any]]

---A recording that the timeline has saved starts from a snapshot, and may have more.
---@param game Game
local function restoreReplayed(game)
    if C.tecs_lua_replayed_snapshot(game.app, replayed) then
        local ok, cause = pcall(game.world.loadSnapshot, game.world, ffi.string(replayed.data, replayed.size))
        if not ok then
            C.tecs_lua_fail_replay(game.app, causeOf(cause))
        end
    end
end

---@param game Game
---@return any status for LÖVE
local function finish(game)
    local world = game.world
    world:shutdown()
    local status = game.status == "restart" and "restart" or C.tecs_app_exit_code(game.app)
    if timeline then
        timeline.close()
    end
    class.close(world)
    C.tecs_app_destroy(game.app)
    preloadedSounds.clear()
    loop.game, current.game, input.joysticks = nil, nil, {}
    return status
end

---@param game Game
---@return any # LÖVE's exit status, once the game is over
function loop.frame(game)
    local world, app = game.world, game.app
    if loop.game ~= game or world._depth > 0 then
        check.raise("the game %s", loop.game == game and "cannot run a frame within another" or "has ended")
    end
    if timeline then
        timeline.beginFrame(world)
    end
    restoreReplayed(game)
    local presents = screen.isActive() and world:isPhaseEnabled(tecs.phases.RenderLast)
    preloadedSounds.poll()
    local dt = C.tecs_app_begin_frame(app, presents and screen.waits())
    if love.timer then
        love.timer.step()
    end
    dispatch.waiting(world)
    if love.event then
        system.serveRequests(world)
        love.event.pump()
        screen.updateTarget(world)
        dispatch.polled(world, game.quit)
    end
    dispatch.replayed(world)
    if game.status == nil or os.getenv("TECS_SCREENSHOT") then
        local ok, failure = pcall(timeline and timeline.update or world.update, world, dt)
        if not ok then
            screen.recover(world)
            error(failure, 0)
        end
    end
    if game.quitRequest then
        local status = game.quitRequest
        game.quitRequest = nil
        quit(game, status)
    end
    hashes.add(world)
    local outcome = C.tecs_app_end_frame(app)
    hostcalls.flushCallbacks(world, "the end of the frame")
    if outcome == C.TECS_APP_RUNNING then
        return nil
    elseif outcome == C.TECS_APP_RESTART then
        loop.saveForRestart(game)
        game.status = "restart"
    elseif game.status == nil and love.quit then -- the last of `tecs run --frames`
        hostcalls.asSystem(world, "love.quit", love.quit)
    end
    return (finish(game))
end

---@param game Game
function loop.install(game)
    local world, phases = game.world, tecs.phases
    local function add(name, phase, order, run)
        world:addSystem({ name = name, phase = phase, order = order, run = run })
    end
    add("love.restore", phases.PostStartup, C.TECS_ORDER_LOVE_FIRST, function()
        restoreAfterRestart(game)
    end)
    add("love.timer", phases.PostStartup, C.TECS_ORDER_LOVE_LAST, function()
        return love.timer and love.timer.step()
    end)
    add("love.update", phases.Update, 0, function(dt)
        return love.update and love.update(dt)
    end)
    loop.game, current.game = game, world
    game.quit = function(status)
        quit(game, status)
    end
    if untouchedRandom and love.math.getRandomState() == untouchedRandom then
        love.math.setRandomSeed(C.tecs_seed(world._handle))
    end
    if devTools then
        devTools.tecs_inspector_install(game.app)
        devTools.tecs_overlay_install(game.app)
        timeline.install(game.app)
    end
    tecs.tiled.install(world)
    screen.install(world, game.config.render and game.config.render.background)
end

---@param game Game
function loop.start(game)
    local world = game.world
    if current.game ~= world then
        check.raise("the function that tecs2d.run returns can be run only once")
    end
    saves.record(game.app)
    system.open(world)
    dispatch.replayed(world)
    if love.load then
        hostcalls.asSystem(world, "love.load", love.load, love.arg.parseGameArguments(arg), arg)
    end
    screen.updateTarget(world)
    if package.loaded.tecsdev then
        replug(world, game.config.game)
    else
        world:addPlugin(game.config.game)
    end
    world:startup()
    game.started = true
end

return loop
