-- The state of math.random and of love.math.random, which the running game's snapshots hold.
local ffi = require("ffi")

local random = {}

-- LuaJIT has no call for this. Its generator is the upvalue of math.randomseed, and starts with four 64-bit words.
local _, generator = debug.getupvalue(math.randomseed, 1)
local SIZE = 32

---@return { lua: string?, love: string?, seed: integer[]? }
function random.state()
    local state = { lua = type(generator) == "userdata" and ffi.string(ffi.cast("void *", generator), SIZE) or nil }
    if love and love.math then
        state.love, state.seed = love.math.getRandomState(), { love.math.getRandomSeed() }
    end
    return state
end

---@param state any what `state` gave, unless it is damaged
---@return boolean # false if it is
function random.restore(state)
    return (pcall(function()
        if state.lua and type(generator) == "userdata" and state.lua:find("%Z") then
            assert(#state.lua == SIZE)
            math.random() -- LuaJIT 2.0 seeds the generator at its first use
            ffi.copy(ffi.cast("void *", generator), state.lua, SIZE)
        end
        if state.love and love and love.math then
            love.math.setRandomSeed(state.seed[1], state.seed[2])
            love.math.setRandomState(state.love)
        end
    end))
end

---LÖVE makes normal numbers in pairs, and the one that it keeps is not part of its state. A restore drops that, so a
---save does too, and both go on alike.
---@return table state
function random.save()
    local state = random.state()
    random.restore({ love = state.love, seed = state.seed })
    return state
end

return random
