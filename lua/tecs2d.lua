-- Runs a Tecs world as a LÖVE game. See docs/lua.md.
local ffi = require("ffi")
local tecs = require("tecs")
local bind = require("tecs.ffi.bind")
local check = require("tecs.check")
local class = require("tecs.world.class")
local current = require("tecs.world.current")
local loop = require("tecs2d.loop")
local marshal = require("tecs.ffi.marshal")
local native = require("tecs.ffi.native")
local pipeline = require("tecs.gfx.pipeline")
local renderConfig = require("tecs.gfx.config")
local settings = require("tecs.ffi.settings")

local C = native.C

if package.loaded.tecsdev then
    require("tecs2d.dev.reload") -- for the hook, which looks for it in package.loaded
end

require("tecs2d.identity")
if love and love.filesystem then
    require("tecs2d.saves").prepare()
end

local tecs2d = {
    events = require("tecs2d.events"),
    gfx = tecs.gfx,
    input = require("tecs2d.input"),
    loading = require("tecs2d.loading"),
    physics = require("tecs2d.physics"),
    tiled = tecs.tiled,
}

for name, Event in pairs(tecs2d.events) do
    tecs2d[name] = Event
end

---When the stamp file changes, the game saves a snapshot, restarts, and restores it between Startup and PostStartup.
---@class tecs2d.HotReloadConfig
---@field [string] any the fields of tecs_hot_reload_config

settings.define("tecs2d.HotReloadConfig", "tecs_hot_reload_config")

---@class tecs2d.RunConfig
---@field game fun(world: tecs.World) the plugin that sets the game up
---@field [string] any the other fields of tecs_config

local CONFIG = settings.define("tecs2d.RunConfig", "tecs_config", {
    omit = { "identity", "root", "window" }, -- LÖVE decides these
    extra = { game = "function" },
})

---@param config tecs2d.RunConfig
---@return any app
local function createApp(config)
    local root = current.root()
    local c = ffi.new("tecs_config", { fps = 60, root = root })
    for _, field in ipairs(native.structs.tecs_config) do
        local key, value = field.name, config[field.name]
        if key == "render" then
            renderConfig.render(c.render, value or {}, "tecs2d.run: render")
        elseif native.structs[field.type] then
            marshal.fill(c[key], field.type, value or {}, "tecs2d.run: " .. key)
        elseif key ~= "game" then
            marshal.fill(c, "tecs_config", { [key] = value }, "tecs2d.run")
        end
    end
    -- `tecs dev` may carry the world across any restart.
    c.hotReload.enabled = c.hotReload.enabled or package.loaded.tecsdev ~= nil
    if c.fps <= 0 then
        check.refuse(config.fps, "tecs2d.run: 'fps'", "above 0")
    elseif loop.game or not love then
        check.raise("tecs2d.run: %s", love and "a game is running already" or "this needs LÖVE")
    end
    local app = C.tecs_app_create(c)
    return app ~= nil and app or check.raise("tecs2d.run: %s", ffi.string(C.tecs_error()))
end

---`love.run = tecs2d.run({game = plugin})`
---@param config tecs2d.RunConfig
---@return function
function tecs2d.run(config)
    local app = createApp(check.options(config, CONFIG, "tecs2d.run"))
    local world = class.wrap(C.tecs_app_world(app), false)
    local game = { world = world, app = app, config = config }
    world._app = app
    pipeline.attach(world, config.render or {})
    tecs.tween.install(world)
    loop.install(game)
    return function()
        loop.start(game)
        return function()
            return (loop.frame(game))
        end
    end
end

---Ends the game after this frame, unless love.quit returns true. The shutdown phases run first.
---@param exitCode? integer 0 by default
function tecs2d.quit(exitCode)
    exitCode = check.integer(exitCode or 0, -2 ^ 31, 2 ^ 31 - 1, "tecs2d.quit: the exit code")
    if loop.game then
        loop.game.quitRequest = loop.game.quitRequest or exitCode
    elseif love and love.event then
        love.event.quit(exitCode)
    end
end

local IN_GAME = {
    world = function()
        return current.game or check.raise("this needs a game of tecs2d.run")
    end,
}

tecs2d.freeze = bind("tecs_freeze", "tecs2d.freeze", IN_GAME)
tecs2d.getFreezeLeft = bind("tecs_freeze_left", "tecs2d.getFreezeLeft", IN_GAME)

---@return number # this frame's seconds, whatever the time scale or a freeze
function tecs2d.getUnscaledDt()
    return C.tecs_time(IN_GAME.world()._handle).unscaledDt
end

---@return number # the sum of those so far
function tecs2d.getUnscaledTime()
    return C.tecs_time(IN_GAME.world()._handle).unscaledTime
end

return tecs2d
