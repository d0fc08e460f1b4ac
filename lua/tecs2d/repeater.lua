-- Under `tecs dev`, F5 marks the start of a loop, then its end, and then leaves it. A loop puts the world back and
-- replays the input.
local C = require("tecs.ffi.native").C
local current = require("tecs.world.current")

local repeater = { asked = false }

---@type tecs.Snapshot
local marked

---@param world tecs.World
---@param task any a tecs_loop_task
local function perform(world, task)
    if task == C.TECS_LOOP_SAVE then
        marked = world:saveSnapshot()
    else
        world:loadSnapshot(marked)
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
