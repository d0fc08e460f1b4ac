-- Under `tecs dev`, F5 marks the start of a loop, then its end, and then leaves it. A loop puts the world back and
-- replays the input.
local C = require("tecs.ffi.native").C
local current = require("tecs.world.current")

local repeater = { asked = false }

---@type { snapshot: tecs.Snapshot, seed: integer }
local marked

---@param world tecs.World
---@param task any a tecs_loop_task
local function perform(world, task)
    if task == C.TECS_LOOP_SAVE then
        marked = { snapshot = world:saveSnapshot(), seed = math.random(2 ^ 30) }
    else
        world:loadSnapshot(marked.snapshot)
    end
    math.randomseed(marked.seed)
    if love.math then
        love.math.setRandomSeed(marked.seed)
    end
end

---Comes at the end of each frame.
---@param world tecs.World
function repeater.follow(world)
    local asked = repeater.asked
    repeater.asked = false
    local task = C.tecs_app_follow_loop(world._app, asked, asked and current.root() .. "/.tecs-loop" or nil)
    if task ~= C.TECS_LOOP_NOTHING then
        local ok, failure = pcall(perform, world, task)
        if not ok then
            C.tecs_app_leave_loop(world._app, tostring(failure))
        end
    end
end

return repeater
