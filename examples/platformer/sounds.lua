local sounds = { sources = {} }

---@param name string of a WAV file in assets/
function sounds.play(name)
    local source = sounds.sources[name] or love.audio.newSource("assets/" .. name .. ".wav", "static")
    sounds.sources[name] = source
    source:stop()
    source:play()
end

return sounds
