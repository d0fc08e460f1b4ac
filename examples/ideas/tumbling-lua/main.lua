-- Rigid bodies: a ball on a rope swings into a pile of crates. Space gives it another push. Under `tecs dev`, F3 shows
-- the shapes.
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local gfx, physics, Transform2D = tecs.gfx, tecs.physics, tecs.ecs.Transform2D

local function game(world)
    physics.install(world, { gravityY = 400 })
    world:spawn(Transform2D(0, 80), physics.Collider2D(1000, 20), gfx.Rectangle(1000, 20), gfx.Tint(0.4, 0.45, 0.6))
    for row = 0, 6 do
        for i = 0, 6 - row do
            world:spawn(Transform2D(-10 + 14 * i + 7 * row, 64 - 12 * row), physics.RigidBody2D(),
                physics.Collider2D(12, 12), gfx.Rectangle(12, 12), gfx.Tint(1, 0.5 + row / 16, 0.3))
        end
    end

    local rope = world:spawn(gfx.Line())
    local ball = world:spawn(Transform2D(-64, 16), gfx.Circle(12),
        physics.RigidBody2D({ mass = 20, velocityX = 270, velocityY = 180 }), physics.Collider2D({ radius = 12 }),
        physics.Joint2D({ kind = "rope", otherY = -80 }))

    world:addSystem({ phase = tecs.phases.FixedUpdate, run = function()
        if tecs2d.input.isKeyPressed("space") then
            physics.impulse(world, ball, 6000, 0)
        end
    end })
    world:addSystem({ phase = tecs.phases.FixedLast, run = function()
        local at = world:get(ball, Transform2D)
        world:set(rope, gfx.Line({ y1 = -80, x2 = at.x, y2 = at.y, width = 1 }))
    end })
end

love.run = tecs2d.run({ game = game, render = { virtualHeight = 180 } })
