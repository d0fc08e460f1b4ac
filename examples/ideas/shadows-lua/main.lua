-- A light among pillars that cast shadows. Drag it with the mouse.
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local gfx, input, Transform2D = tecs.gfx, tecs2d.input, tecs.ecs.Transform2D

local function game(world)
    world:spawn(gfx.Rectangle(400, 180))
    for i = 0, 6 do
        local at = Transform2D(50 * math.cos(i * 0.9), 50 * math.sin(i * 0.9), 1)
        world:spawn(at, gfx.Circle(7), gfx.Tint(0.4, 1, 1), gfx.Occluder2D)
    end
    local lamp = world:spawn(gfx.PointLight2D({ radius = 200, height = 40, b = 0.5 }))

    local function drag()
        if input.isMouseDown(1) then
            world:set(lamp, Transform2D(world.resources[gfx.PIPELINE]:getCamera():toWorld(input.mouseX, input.mouseY)))
        end
    end
    world:addSystem({ phase = tecs.phases.Update, run = drag })
end

love.run = tecs2d.run({ game = game, render = { virtualHeight = 180, ambientLight = { 0.01, 0.01, 0.03 } } })
