-- What a game has only under `tecs dev`.
package.loaded.tecsdev = true
local harness = require("harness")
local play = require("play")
local reload = require("tecs2d.dev.reload")
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local equal = harness.equal

local function press(key)
    love.event.push("keypressed", key, key, false)
    love.event.push("keyreleased", key, key)
end

play("a paused game keeps the background of its map", {}, function(game, world)
    game:frame()
    require("tecs.ffi.native").C.tecs_pipeline(world._handle).background.g = 1 -- as spawning such a map does
    local green
    love.graphics.captureScreenshot(function(image) green = select(2, image:getPixel(5, 5)) end)
    love.graphics.clear(0, 0, 0)
    reload.drawPaused()
    love.graphics.present()
    equal(green, 1)
end)

play("F5 records a loop, plays it again and again, and leaves it", {}, function(game, world)
    local Typed = tecs.newComponent({ name = "Typed", fields = { "text" } })
    local entity, seen = world:spawn(Typed("")), {}
    love.keypressed = function(key)
        local typed = world:get(entity, Typed)
        typed.text = typed.text .. key .. love.math.random(1e6)
        seen[#seen + 1] = typed.text
    end
    for _, key in ipairs({ "f5", "a", "b", "f5" }) do
        press(key)
        game:frame()
    end
    press("x")
    game:frame(6)
    equal(seen, { seen[1], seen[2], seen[1], seen[2], seen[1], seen[2] })
    press("f5")
    game:frame()
    press("z")
    game:frame()
    assert(seen[#seen]:find("z%d+$"))
end)

play("F3 shows the overlay's panel", { render = { background = { 1, 1, 1 } } }, function(game)
    equal(game:picture()(2, 2), { 255, 255, 255 })
    press("f3")
    equal(game:picture()(2, 2), { 64, 64, 64 }, 1)
end)

local bodies = {}
local function withChains(world) bodies[#bodies + 1] = tecs2d.physics.keepChains(world, love.physics.newWorld()) end

play("chains outlast a replug, and a paused game is still drawn", { game = withChains }, function(game, world)
    equal({ reload.replug(withChains), bodies[1] == bodies[2] }, { true, true })
    world:spawn(tecs.gfx.Rectangle(900, 900))
    local red
    love.graphics.captureScreenshot(function(image) red = image:getPixel(5, 5) end)
    reload.drawPaused()
    love.graphics.present()
    equal({ red, game:frame() }, { 1 })
end)

play("F6 pauses, the arrows step, and Enter takes over", { fps = 60 }, function(game, world)
    local count, heard = 0, ""
    game:on("Update", function() count = count + 1 end)
    love.keypressed = function(key) heard = heard .. key end
    -- The timeline takes this test's variables back too, so it keeps its results where no snapshot looks.
    local results = setmetatable({}, { __mode = "k" })
    local function try(key)
        press(key)
        game:frame(3)
        results[#results + 1] = ("%d %d %s"):format(count, world:getTiming().frames, heard)
    end
    for _, key in ipairs({ "a", "f6", "b", "left", "home", "right", "end", "left", "return" }) do
        try(key)
    end
    equal(results, { "3 3 a", "4 4 a", "4 4 a", "3 3 a", "0 0 ", "1 1 a", "4 4 a", "3 3 a", "5 5 a" })
end)

play("tables go back in place, and one that was collected is made again", { fps = 60 }, function(game)
    local Enemy = { __index = { kind = "bat" } }
    local level = { enemies = { setmetatable({ name = "a;.\0", speed = 0.1, die = function() return 7 end }, Enemy) } }
    local enemies, isOver = level.enemies, false
    game:on("Update", function()
        if isOver then
            level.enemies[1], level.score = nil, 5
        end
    end)
    game:frame(3)
    isOver = true
    press("f6")
    game:frame(2)
    collectgarbage()
    equal({ #enemies, level.score }, { 0, 5 })
    press("home")
    game:frame(2)
    local enemy = level.enemies[1]
    equal({ rawequal(level.enemies, enemies), isOver, level.score == nil }, { true, false, true })
    equal({ enemy.name, enemy.speed, enemy.kind, enemy.die() }, { "a;.\0", 0.1, "bat", 7 })
end)

local function withInterface(world) tecs.ui.install(world) end

play("going back brings back a menu that is gone, with its focus", { fps = 60, game = withInterface },
function(game, world)
    local chosen
    game:on("Update", function()
        if not chosen then
            tecs.ui.menu(world, "Menu")
            for _, label in ipairs({ "One", "Two", "Three" }) do
                chosen = tecs.ui.button(world, label) and label or chosen
            end
            tecs.ui.finish(world)
        end
    end)
    local function pressAll(...)
        for _, key in ipairs({ ... }) do
            press(key)
            game:frame(2)
        end
    end
    pressAll("a", "down", "return", "f6")
    equal(chosen, "Two")
    pressAll("left", "left", "left")
    equal(chosen, nil)
    pressAll("f6")
    equal(chosen, "Two")
end)
