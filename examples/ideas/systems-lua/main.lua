-- A component of your own, and a system that runs over all that have it: a thousand balls in a box.
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local gfx, Transform2D = tecs.gfx, tecs.ecs.Transform2D

local Velocity = tecs.newFFIComponent({ name = "Velocity", fields = { { "x", "float" }, { "y", "float" } } })

local function game(world)
    for i = 0, 999 do
        world:spawn(gfx.Circle(1.5), gfx.Tint(1, i / 1000, 0.3), Velocity(math.cos(i) * i / 4, math.sin(i) * i / 4))
    end

    local balls = world:query({ include = { Transform2D, Velocity } })
    local function bounce(dt)
        for archetype, count in balls:iter() do
            local at, velocity = archetype:get(Transform2D), archetype:get(Velocity)
            for i = 1, count do
                at[i].x = at[i].x + velocity[i].x * dt
                at[i].y = at[i].y + velocity[i].y * dt
                if math.abs(at[i].x) > 150 and at[i].x * velocity[i].x > 0 then
                    velocity[i].x = -velocity[i].x
                end
                if math.abs(at[i].y) > 80 and at[i].y * velocity[i].y > 0 then
                    velocity[i].y = -velocity[i].y
                end
            end
        end
    end
    world:addSystem({ phase = tecs.phases.FixedUpdate, run = bounce })
end

love.run = tecs2d.run({ game = game, render = { virtualHeight = 180 } })
