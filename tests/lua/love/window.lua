-- On a display: real keys and clicks, and windows that are made anew.
local harness = require("harness")
local play = require("play")
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local input = require("tecs2d.input")
local equal = harness.equal

local function xdotool(words) assert(os.execute("LD_PRELOAD= xdotool " .. words) == 0, words) end

local function await(game, condition)
    local deadline = love.timer.getTime() + 60
    repeat
        game:frame()
        assert(love.timer.getTime() < deadline, "it never came")
    until condition()
end

love.window.setTitle("tecs tests")
play("a key from the window system", { fps = 200 }, function(game, world)
    local seen = { Update = 0, FixedUpdate = 0 }
    for phase in pairs(seen) do
        game:on(phase, function() seen[phase] = seen[phase] + (input.isKeyPressed("w") and 1 or 0) end)
    end
    world:observe(0, tecs2d.KeyPressed, function(event) seen.event = event.key end)
    world:observe(0, tecs2d.MousePressed, function(event) seen.click = { event.x, event.y, event.button } end)
    love.keypressed = function(key) seen.callback = key end
    xdotool("search --sync --name 'tecs tests' windowfocus --sync mousemove --window %1 20 30")
    await(game, love.window.hasFocus)
    game:frame(5)
    xdotool("keydown w")
    await(game, function() return seen.FixedUpdate > 0 end)
    equal({ input.isKeyDown("w"), love.keyboard.isDown("w") }, { true, true })
    xdotool("keyup w click 3")
    await(game, function() return seen.click end)
    equal(seen, { Update = 1, FixedUpdate = 1, event = "w", callback = "w", click = { 20, 30, 2 } })
    equal(input.isKeyDown("w"), false)

    game:on("Update", function() return input.isKeyReleased("escape") and tecs2d.quit(3) end)
    xdotool("key Escape")
    await(game, function() return game.status end)
    equal(game.status, 3)
end)

play("the picture survives setMode and MSAA", { render = { ambientLight = { 0, 1, 1 } } }, function(game, world)
    tecs.tiled.spawn(world, tecs.tiled.load("../assets/room.tmx"))
    game:on("Draw", function() love.graphics.rectangle("fill", -8, -8, 4, 4) end)
    love.draw = function() love.graphics.rectangle("fill", 0, 0, 4, 4) end
    for _, mode in ipairs({ { 128, 96, 0 }, { 200, 100, 4 }, { 160, 120, 0 } }) do
        love.window.setMode(mode[1], mode[2], { msaa = mode[3], vsync = 0 })
        equal(select(3, love.window.getMode()).msaa, mode[3])
        local pixel, x, y = game:picture(), mode[1] / 2, mode[2] / 2
        equal(
            { pixel(x + 28, y + 20), pixel(x - 6, y - 6), pixel(1, 1) },
            { { 0, 255, 0 }, { 0, 255, 255 }, { 255, 255, 255 } }
        )
    end
end)
