-- Children move with their parents: a sun, a planet and its moon.
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local gfx, ChildOf, RelativeTransform = tecs.gfx, tecs.ecs.ChildOf, tecs.ecs.RelativeTransform

local function game(world)
    local sun = world:spawn(gfx.Circle(20), gfx.Tint(1, 1, 0))
    local planet = world:spawn(gfx.Circle(7), gfx.Tint(0, 1, 1), ChildOf(sun), RelativeTransform(60, 0))
    world:spawn(gfx.Circle(3), ChildOf(planet), RelativeTransform(16, 0))

    local function turn(dt)
        local year, month = world:getMut(sun, tecs.ecs.Transform2D), world:getMut(planet, RelativeTransform)
        year.rotation = year.rotation + dt
        month.rotation = month.rotation + 4 * dt
    end
    world:addSystem({ phase = tecs.phases.Update, run = turn })
end

love.run = tecs2d.run({ game = game, render = { virtualHeight = 180 } })
