-- Loading in the background, for a loading screen or for the next level. See docs/assets.md.
local bind = require("tecs.ffi.bind")
local check = require("tecs.check")
local current = require("tecs.world.current")
local sounds = require("tecs2d.preloaded_sounds")

local GAME = { world = current.world }
local preload = bind("tecs_preload", "tecs2d.loading.preload", GAME)
local cancel = bind("tecs_preload_cancel", "tecs2d.loading.cancel", GAME)

local loading = {
    progress = bind("tecs_preload_progress", "tecs2d.loading.progress", GAME),
}

---Starts to load images, sheets, fonts, maps and sounds. Afterwards the calls that load them return at once.
---@param paths string|string[]
function loading.preload(paths)
    local label = "tecs2d.loading.preload"
    local list = type(paths) == "table" and check.sequence(paths, 2 ^ 20, label .. ": the paths") or { paths }
    for _, path in ipairs(list) do
        if sounds.isSound(check.text(path, label .. ": each path")) then
            sounds.preload(path)
        else
            preload(path)
        end
    end
end

---What has been loaded stays.
function loading.cancel()
    cancel()
    sounds.cancel()
end

---Hands over a sound, for `love.audio.newSource`. One that has not been preloaded is loaded now.
---@param path string
---@return any soundData
function loading.takeSound(path)
    return (sounds.take(check.text(path, "tecs2d.loading.takeSound: the path")))
end

return loading
