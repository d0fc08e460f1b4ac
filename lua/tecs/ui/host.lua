-- The interface in LÖVE: this plays its sounds, and applies the player's settings.
local ffi = require("ffi")
local C = require("tecs.ffi.native").C
local hostcalls = require("tecs.world.hostcalls")
local phases = require("tecs.world.phases").builtin

local host = {}

local request = ffi.new("tecs_ui_request")

---By Source: its bus, and its own volume.
local mixed = setmetatable({}, { __mode = "k" })

---The theme's Sources, by path.
local sounds = {}

---@param world tecs.World
---@param label string
---@return any # the tecs_ui_settings in use
function host.settings(world, label)
    local settings = C.tecs_ui_settings_of(hostcalls.handle(world, label))
    hostcalls.flushCallbacks(world, label)
    return settings
end

---@param settings any
---@param source any
---@param bus string
function host.addSource(settings, source, bus)
    mixed[source] = { bus = bus, volume = mixed[source] and mixed[source].volume or source:getVolume() }
    source:setVolume(mixed[source].volume * settings[bus])
end

---@param now any
---@param before any
local function apply(now, before)
    if love.audio and now.master ~= before.master then
        love.audio.setVolume(now.master)
    end
    for source, mix in pairs(mixed) do
        if not pcall(source.setVolume, source, mix.volume * now[mix.bus]) then -- the game has released it
            mixed[source] = nil
        end
    end
    if love.window and now.fullscreen ~= before.fullscreen and not C.tecs_app_headless() then
        love.window.setFullscreen(now.fullscreen, "desktop")
    end
end

---@param world tecs.World
---@param path string
local function play(world, path)
    if not sounds[path] then
        sounds[path] = love.audio.newSource(path, "static")
        host.addSource(host.settings(world, "tecs.ui"), sounds[path], "sound")
    end
    sounds[path]:stop()
    sounds[path]:play()
end

---@param _ number
---@param world tecs.World
local function serve(_, world)
    while C.tecs_ui_next_request(world._handle, request) do
        if request.sound == nil then
            apply(request.settings, request.before)
        elseif love.audio then
            play(world, ffi.string(request.sound))
        end
    end
end

---Only the world of tecs2d.run has a player, and so settings and sounds.
---@param world tecs.World
function host.install(world)
    if not world._app then
        return
    end
    love.filesystem.createDirectory("") -- which has LÖVE make the save folder
    local path = love.filesystem.getSaveDirectory() .. "/settings.txt"
    C.tecs_ui_load_settings(world._handle, path, love.window and love.window.getFullscreen() or false)
    hostcalls.flushCallbacks(world, "tecs.ui.install")
    serve(0, world)
    world:addSystem({ name = "ui.host", phase = phases.Last, run = serve })
end

return host
