-- Lua's share of the input loop of F5: saving the world at its start, and restoring it for each round.
local C = require("tecs.ffi.native").C
local current = require("tecs.world.current")
local tools = require("tecs2d.dev.tools")

---`pressed` says whether F5 was pressed in this frame.
local inputLoop = { pressed = false }

---@type tecs.Snapshot
local start

---@param world tecs.World
---@param task any a tecs_loop_task
local function perform(world, task)
    if task == C.TECS_LOOP_SAVE then
        start = world:saveSnapshot()
    else
        world:loadSnapshot(start)
    end
end

---Comes at the end of each frame.
---@param world tecs.World
function inputLoop.update(world)
    local pressed = inputLoop.pressed
    inputLoop.pressed = false
    local task = tools.tecs_input_loop_update(world._app, pressed, pressed and current.root() .. "/.tecs-loop" or nil)
    if task ~= C.TECS_LOOP_NOTHING then
        local ok, failure = pcall(perform, world, task)
        if not ok then
            tools.tecs_input_loop_leave(world._app, tostring(failure))
        end
    end
end

return inputLoop
