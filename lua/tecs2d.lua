-- Runs a Tecs world as a LÖVE game. See docs/lua.md.
local ffi = require("ffi")
local tecs = require("tecs")
local check = require("tecs.check")
local class = require("tecs.world.class")
local current = require("tecs.world.current")
local loop = require("tecs2d.loop")
local marshal = require("tecs.ffi.marshal")
local C = require("tecs.ffi.native").C
local pipeline = require("tecs.gfx.pipeline")
local renderConfig = require("tecs.gfx.config")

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
    physics = require("tecs2d.physics"),
    tiled = tecs.tiled,
}

for name, Event in pairs(tecs2d.events) do
    tecs2d[name] = Event
end

---When the stamp file changes, the game saves a snapshot, restarts, and restores it between Startup and PostStartup.
---@class tecs2d.HotReloadConfig
---@field enabled? boolean
---@field snapshotPath? string from the folder that the game runs from; ".tecs-hot-reload.snapshot" by default
---@field stampPath? string ".tecs-reload-stamp" by default

---@class tecs2d.RunConfig
---@field game fun(world: tecs.World) the plugin that sets the game up
---@field fps? number fixed steps a second, and frames a second where there is no vsync; 60 by default
---@field render? tecs.RenderConfig
---@field hotReload? tecs2d.HotReloadConfig

local CONFIG = { game = "function", fps = "number?", render = "table?", hotReload = "table?" }

---@param config tecs2d.RunConfig
---@return any app
local function createApp(config)
    local root = current.root()
    local c = ffi.new("tecs_config", { fps = config.fps or 60, root = root })
    renderConfig.render(c.render, config.render or {}, "tecs2d.run: render")
    marshal.fill(c.hotReload, "tecs_hot_reload_config", config.hotReload or {}, "tecs2d.run: hotReload")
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
        loop.game.wanted = loop.game.wanted or exitCode
    elseif love and love.event then
        love.event.quit(exitCode)
    end
end

return tecs2d
