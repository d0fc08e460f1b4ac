local tecs = require("tecs")

local sounds = { sources = {} }

---@param world tecs.World whose options screen has the volume
---@param name string of a WAV file in assets/
function sounds.play(world, name)
    if not sounds.sources[name] then
        sounds.sources[name] = love.audio.newSource("assets/" .. name .. ".wav", "static")
        tecs.ui.addSource(world, sounds.sources[name], "sound")
    end
    sounds.sources[name]:stop()
    sounds.sources[name]:play()
end

return sounds
