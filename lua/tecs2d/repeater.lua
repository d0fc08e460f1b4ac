-- Under `tecs dev`, F5 marks the start of a loop, then its end, and then leaves it. A loop puts the world back and
-- replays the input.
local ffi = require("ffi")
local C = require("tecs.ffi.native").C
local current = require("tecs.world.current")

local repeater = { asked = false }

---@type { snapshot: tecs.Snapshot, seed: integer, playing: boolean? }?
local marked

---@param succeeded boolean
local function insist(succeeded)
    if not succeeded then
        error(ffi.string(C.tecs_error()), 0)
    end
end

---@param seed integer
local function reseed(seed)
    math.randomseed(seed)
    if love.math then
        love.math.setRandomSeed(seed)
    end
end

---@param world tecs.World
---@param why? string
local function leave(world, why)
    C.tecs_app_leave_loop(world._app)
    marked = nil
    print("[tecs dev] left the loop" .. (why and ": " .. why or ""))
end

---@param world tecs.World
---@param asked boolean
local function advance(world, asked)
    if not marked then
        print("[tecs dev] recording a loop; F5 plays it")
        marked = { snapshot = world:saveSnapshot(), seed = math.random(2 ^ 30) }
        insist(C.tecs_app_mark(world._app, current.root() .. "/.tecs-loop"))
        reseed(marked.seed)
    elseif asked and marked.playing then
        leave(world)
    else
        if asked then
            print("[tecs dev] playing the loop; F5 leaves it")
        end
        marked.playing = true
        insist(C.tecs_app_rewind(world._app))
        world:loadSnapshot(marked.snapshot)
        reseed(marked.seed)
    end
end

---Comes at the end of each frame.
---@param world tecs.World
function repeater.follow(world)
    local asked = repeater.asked
    repeater.asked = false
    if asked or (marked and marked.playing and C.tecs_app_played_out(world._app)) then
        local ok, failure = pcall(advance, world, asked)
        if not ok then
            leave(world, tostring(failure))
        end
    end
end

return repeater
