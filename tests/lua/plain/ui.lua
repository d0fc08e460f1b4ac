local harness = require("harness")
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local ui, input, test, equal, raises = tecs.ui, tecs2d.input, harness.test, harness.equal, harness.raises

local function newWorld(declare)
    local world = tecs.newWorld()
    tecs.gfx.newPipeline({ world = world, width = 1280, height = 720 })
    input.install(world)
    ui.install(world, { accent = { 1, 0, 0 }, words = { back = "Zurück" } })
    world:addSystem({ phase = tecs.phases.Update, run = declare })
    world:update(1 / 60)
    return world
end

local function press(world, keys)
    for key in keys:gmatch("%S+") do
        input.feed(tecs2d.KeyPressed(key, key))
        input.feed(tecs2d.KeyReleased(key, key))
        world:update(1 / 60)
    end
end

local CHOICES, RANGE = { "a", "b", "c" }, { step = 0.1 }
local PLACE = { anchor = "topRight", width = 500, color = { 0, 0, 1 } }

local function menuOf(game)
    return function(_, world)
        ui.menu(world, "Menu", PLACE)
        game.on = ui.toggle(world, "Toggle", game.on)
        game.value = ui.slider(world, "Slider", game.value, RANGE)
        game.chosen = ui.choice(world, "Choice", game.chosen, CHOICES)
        game.name = ui.field(world, "Field", game.name)
        local first, last = ui.list(world, 10000)
        for row = first, last do
            game.row = ui.button(world, "Row") and row or game.row
        end
        ui.finish(world)
        ui.finish(world)
    end
end

test("controls give their values back", function()
    local game = { on = false, value = 0, chosen = 1, name = "An" }
    local world = newWorld(menuOf(game))
    press(world, "return down right right right down left down")
    input.feed(tecs2d.TextInput("né"))
    press(world, "down end return")
    equal(game, { on = true, value = 0.3, chosen = 3, name = "Anné", row = 10000 })
end)

test("a still interface makes no garbage, even when it is not compiled", function()
    local declare, made = menuOf({ on = false, value = 0.3, chosen = 1, name = "An" }), nil
    jit.off()
    jit.flush()
    collectgarbage("stop")
    local world = newWorld(function(dt, world)
        local before = collectgarbage("count")
        declare(dt, world)
        made = collectgarbage("count") - before
    end)
    world:update(1 / 60)
    collectgarbage("restart")
    jit.on()
    equal(made, 0)
end)

test("mistakes are named", function()
    local world = newWorld(function() end)
    raises("has no key 'widht'", function() ui.label(world, "a", { widht = 1 }) end)
    raises("'anchor' must be one of", function() ui.label(world, "a", { anchor = "north" }) end)
    raises("no box is open", function() ui.finish(world) end)
    raises("has no interface", function() ui.label(tecs.newWorld(), "a") end)
end)
