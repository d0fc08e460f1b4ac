-- Keeps LÖVE's audio silent while the timeline has the game paused or runs it unseen. What was playing waits. A sound
-- that the game starts meanwhile is dropped, unless it loops or streams, as music does.
local silence = {}

---The Sources that are to play when the silence ends, or nil while there is none.
---@type table<any, true>?
local waiting

---@param ... any Sources, or a list of them
---@return any[]
local function listOf(...)
    return type((...)) == "table" and (...) or { ... }
end

---@param functions table love.audio, or the methods of a Source
local function wrap(functions)
    local play, stop = functions.play, functions.stop
    function functions.play(...)
        if not waiting then
            return play(...)
        end
        for _, source in ipairs(listOf(...)) do
            waiting[source] = waiting[source] or source:isLooping() or source:getType() == "stream" or nil
        end
        return true
    end
    function functions.stop(...)
        for _, source in ipairs(waiting and listOf(...) or {}) do
            assert(waiting)[source] = nil
        end
        waiting = waiting and (... and waiting or {})
        return stop(...)
    end
end

local isWrapped = false

---@param isSilent boolean
function silence.set(isSilent)
    if not love.audio or isSilent == (waiting ~= nil) then
        return
    elseif not isWrapped then
        wrap(love.audio)
        wrap(debug.getregistry().Source)
        isWrapped = true
    end
    local resumed = waiting
    waiting = isSilent and {} or nil
    for _, source in ipairs(isSilent and love.audio.pause() or {}) do
        assert(waiting)[source] = true
    end
    for source in pairs(resumed or {}) do
        pcall(source.play, source) -- the game may have released it
    end
end

return silence
