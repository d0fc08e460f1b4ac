-- What the hook of `tecs dev` needs of a running game. Games need nothing from here.
local ffi = require("ffi")
local C = require("tecs.ffi.native").C
local loop = require("tecs2d.loop")
local pump = require("tecs.world.pump")
local replug = require("tecs.world.replug")
local screen = require("tecs2d.screen")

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
    local ok, fault = pcall(pump.attend, world, path) -- a map's factories run now
    return outcome > 0, failure or not ok and tostring(fault) or nil
end

---While a fault has stopped the game, input is followed but none of its observers is called.
---@param suspended boolean
function reload.suspend(suspended)
    C.tecs_app_suspend(loop.game.app, suspended)
end

---Draws the entities without running any of the game's code.
function reload.drawPaused()
    local world = loop.game.world
    screen.aim(world)
    for _, name in ipairs({ "gfx.begin", "gfx.scene", "gfx.overlay" }) do
        C.tecs_run_system(world._handle, name, 0)
    end
    world._bridge.failed = false
end

---Comes before the process ends for a restart.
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
    local miss, misses = ffi.new("tecs_replug_miss"), {}
    while C.tecs_replug_take_miss(loop.game.world._handle, miss) do
        misses[#misses + 1] = { kind = MISSES[miss.kind], name = ffi.string(miss.name) }
    end
    return misses
end

---Comes before the process ends for a fresh start, which no world from an earlier restart may reach.
function reload.forget()
    os.remove(ffi.string(C.tecs_app_snapshot_path(loop.game.app)))
end

return reload
