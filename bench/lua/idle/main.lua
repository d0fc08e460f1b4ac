-- What a game pays for being a Tecs game: its start, and a frame in which nothing happens.
-- usage: love FOLDER; prints three rows
local FRAMES = 2000

---@param step function
---@return number microseconds of processor time in the median frame
---@return number bytes of garbage a frame
local function measure(step)
    local times = {}
    for frame = 1, FRAMES do
        times[frame] = 0
        step()
    end
    collectgarbage("stop")
    local before = collectgarbage("count")
    for frame = 1, FRAMES do
        local start = os.clock()
        step()
        times[frame] = os.clock() - start
    end
    local bytes = (collectgarbage("count") - before) * 1024 / FRAMES
    collectgarbage("restart")
    table.sort(times)
    return times[FRAMES / 2] * 1e6, bytes
end

local function plainFrame()
    love.event.pump()
    love.graphics.clear(0, 0, 0)
    love.graphics.present()
end

function love.errorhandler(message)
    io.stderr:write(message, "\n")
end

function love.run()
    local start = love.timer.getTime()
    local step = require("tecs2d").run({ fps = 10000, game = function() end })()
    step()
    print(("lua.start\t1\t%.1f\t-\t-\t-"):format((love.timer.getTime() - start) * 1e3))
    local ours, bytes = measure(step)
    local limit = measure(plainFrame)
    print(("lua.idle_frame\t1\t%.1f\t%.1f\tfloor\t%.2f"):format(ours, limit, limit / ours))
    print(("lua.idle_garbage\t1\t%.0f\t-\t-\t-"):format(bytes))
    return function() return 0 end
end
