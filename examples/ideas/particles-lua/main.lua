-- A camp fire. Under `tecs dev`, change any number here and save. Click for a burst of sparks.
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local gfx, input, Transform2D, Emitter = tecs.gfx, tecs2d.input, tecs.ecs.Transform2D, tecs.particles.Emitter

local function game(world)
    world:spawn(Transform2D(0, 50), Emitter({
        rate = 30, prewarm = 4, lifetime = { 3, 4 }, direction = -1.57, spread = 0.5, speed = { 25, 35 },
        gravity = { 6, 0 }, size = { 8, 12 }, spin = { -1, 1 }, sizeCurve = { { 0, 0.5 }, { 1, 3 } },
        colorCurve = { { 0, 1, 0.5, 0.2, 0 }, { 0.25, 0.4, 0.4, 0.4, 0.2 }, { 1, 0.3, 0.3, 0.4, 0 } },
    }))
    world:spawn(Transform2D(0, 60, 1), gfx.Blend("add"), Emitter({
        rate = 400, prewarm = 1, lifetime = { 0.5, 1 }, shape = "disc", area = { 24, 6 }, speed = { 0, 8 },
        gravity = { 0, -110 }, size = { 4, 8 }, spin = { -4, 4 }, sizeCurve = { { 0, 1 }, { 1, 0.2 } },
        colorCurve = { { 0, 1, 0.5, 0.1, 0.3 }, { 1, 1, 0.1, 0, 0.2 } },
    }))
    tecs.particles.define(world, "sparks", Emitter({
        burst = 80, despawn = true, lifetime = { 0.4, 1 }, speed = { 30, 160 }, drag = 3, gravity = { 0, 150 },
        colorCurve = { { 0, 1, 1, 0.8, 1 }, { 1, 1, 0.3, 0, 0 } },
    }))

    local function spark()
        if input.isMousePressed(1) then
            local x, y = world.resources[gfx.PIPELINE]:getCamera():toWorld(input.mouseX, input.mouseY)
            world:spawn(Transform2D(x, y, 2), gfx.Blend("add"), Emitter({ preset = "sparks" }))
        end
    end
    world:addSystem({ phase = tecs.phases.Update, run = spark })
end

love.run = tecs2d.run({ game = game, render = { virtualHeight = 180 } })
