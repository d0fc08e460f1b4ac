-- Goes at the end of a game's main.lua: presses space, and prints the garbage of the median frame once LuaJIT is warm.
local run = love.run

function love.run()
    local step, sizes = run(), {}
    step() -- the title menu is there from the first frame on
    for _, event in ipairs({ "keypressed", "keyreleased" }) do
        love.event.push(event, "space", "space")
        step()
    end
    for _ = 1, 1000 do
        step()
    end
    collectgarbage("stop")
    for frame = 1, 101 do
        local before = collectgarbage("count")
        step()
        sizes[frame] = (collectgarbage("count") - before) * 1024
    end
    table.sort(sizes)
    print(("lua.platformer_garbage\t1\t%.0f\t-\t-\t-"):format(sizes[51]))
    return function() return 0 end
end
